"""A matplotlib figure as a picture, for a notebook or a page."""

import base64
from io import BytesIO

import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from matplotlib.figure import Figure

PIXELS_PER_INCH = 84
_SHARPNESS = 1.5


def figure_of(ax: Axes) -> Figure:
    figure = ax.get_figure(root=True)
    assert figure is not None
    return figure


def as_png(ax: Axes) -> str:
    """Close the figure that holds `ax`, and return it as base64 PNG."""
    figure, file = figure_of(ax), BytesIO()
    figure.savefig(
        file, dpi=PIXELS_PER_INCH * _SHARPNESS, facecolor="white", metadata={"Software": None}
    )
    plt.close(figure)
    return base64.b64encode(file.getvalue()).decode("ascii")
