"""Axes and display, shared by every figure."""

import html
import math
import textwrap
import unicodedata
from collections.abc import Mapping
from typing import Any

import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from matplotlib.transforms import ScaledTranslation

from helpers._palette import INK, SERIES
from helpers._pictures import PIXELS_PER_INCH, as_png, figure_of
from helpers.language import tr, tr_later

from ._fonts import use_fonts_that_fit

DASHES = ["-", "--", "-.", (0, (5, 1)), "-"]  # so that colour is never the only cue
_DEFAULT_NAMES = [
    (tr_later("negative"), tr_later("positive")),
    (tr_later("Feature 1"), tr_later("Feature 2")),
    (tr_later("model"),),
]


def panels(count: int = 2, height: float = 4.4) -> list[Axes]:
    """A new figure with `count` plots side by side, `height` inches tall.

    Returns their axes, to pass to other plots as `ax`.
    """
    figure = plt.figure(figsize=(min(5.0 * count, 10.5), height), layout="constrained")
    return list(figure.subplots(1, count, squeeze=False, gridspec_kw={"wspace": 0.08})[0])


def axes(ax: Axes | None, width: float = 7.5, height: float = 4.0) -> Axes:
    return ax or plt.figure(figsize=(width, height), layout="constrained").subplots()


def finish(ax: Axes, title: str, xlabel: str = "", ylabel: str = "") -> Axes:
    """Label the axes. A second call on the same axes keeps whatever it does not replace."""
    if title:
        letters = int(9.2 * _inches_wide(ax) * len(title) / _width(title))
        ax.set_title(
            plain(textwrap.fill(title, letters)),
            loc="left",
            size=13,
            weight="bold",
            pad=10,
            wrap=True,
        )
    ax.set_xlabel(plain(xlabel) or ax.get_xlabel(), size=12)
    ax.set_ylabel(plain(ylabel) or ax.get_ylabel(), size=12)
    ax.tick_params(labelsize=11)
    ax.spines[["top", "right"]].set_visible(False)
    use_fonts_that_fit(ax)
    return ax


def _width(text: str) -> int:
    """In Latin letters. A Chinese or Japanese one is about twice as wide."""
    return sum(1 + (unicodedata.east_asian_width(each) in "WF") for each in text)


def _inches_wide(ax: Axes) -> float:
    place = ax.get_subplotspec()
    return figure_of(ax).get_figwidth() / (place.get_geometry()[1] if place else 1) - 0.7


def legend(ax: Axes) -> None:
    """Put the legend under the plot, where it cannot cover data."""
    labels = ax.get_legend_handles_labels()[1]
    if labels:
        fitting = max(1, int(11 * _inches_wide(ax)) // (max(map(_width, labels)) + 6))
        gap = 40 if ax.get_xlabel() else 24 if ax.axison else 4
        below = ax.transAxes + ScaledTranslation(0, -gap / 72, ax.figure.dpi_scale_trans)
        ax.legend(
            loc="upper center",
            bbox_to_anchor=(0.5, 0),
            bbox_transform=below,
            borderaxespad=0,
            ncols=math.ceil(len(labels) / math.ceil(len(labels) / fitting)),  # rows of even length
            frameon=False,
            fontsize=11,
            columnspacing=1.2,
        )
        use_fonts_that_fit(ax)


def series_style(ax: Axes) -> dict[str, Any]:
    """The colour and dash for the next series on these axes."""
    turn = sum(line.get_gid() == "series" for line in ax.lines) % len(SERIES)
    return {"color": SERIES[turn], "linestyle": DASHES[turn], "linewidth": 2.2, "gid": "series"}


def mark(ax: Axes, marks: Mapping[str, float] | None) -> None:
    """Labelled vertical lines."""
    for turn, (name, x) in enumerate((marks or {}).items()):
        dash = ["--", ":", "-."][turn % 3]
        ax.axvline(x, color=INK, linestyle=dash, linewidth=1.3, label=plain(name))


def in_language(*names: str) -> tuple[str, ...]:
    """A plot's default names, in the learner's language. Any other names stay as they are."""
    return tuple(map(tr, names)) if names in _DEFAULT_NAMES else names


def plain(text: object) -> str:
    """Text that matplotlib will print as it is, not read as a formula."""
    return str(text).replace("$", r"\$")


def show(description: str) -> None:
    """Display the current figure, with `description` as its alt text."""
    from IPython.core.getipython import get_ipython  # slow to load, outside a notebook
    from IPython.display import display

    if get_ipython() is None:
        plt.show()
        return
    picture, details = take_picture(description)
    display(picture, raw=True, metadata={"image/png": details})


def reveal(description: str) -> None:
    """Like `show`, with `description` as the alt text, but folded until the reader clicks."""
    from IPython.display import display  # slow to load, outside a notebook

    picture, details = take_picture(description)
    advice = tr("Try the exercise first. Then click here to see our result.")
    page = (
        f'<details><summary style="display: list-item; cursor: pointer"><b>{advice}</b></summary>'
        f'<img src="data:image/png;base64,{picture["image/png"]}" alt="{html.escape(description)}"'
        f' width="{details["width"]}" style="max-width: 100%; height: auto"></details>'
    )
    display({"text/html": page} | picture, raw=True, metadata={"image/png": details})


def take_picture(description: str) -> tuple[dict[str, str], dict[str, Any]]:
    """Close the current figure, and return it as an output, with its alt text and width."""
    figure = plt.gcf()
    details = {"alt": description, "width": round(figure.get_figwidth() * PIXELS_PER_INCH)}
    return {
        "image/png": as_png(figure.gca()),
        "text/plain": tr("Figure: {description}").format(description=description),
    }, details
