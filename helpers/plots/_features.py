"""Pictures of a model at work on two features."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from numpy.typing import ArrayLike

from helpers._palette import INK, NEGATIVE, OUTCOME, POSITIVE
from helpers.language import tr

from ._canvas import axes, finish, in_language, legend, plain
from ._labels import positive_mask


def neighbours(
    X: ArrayLike,
    y: ArrayLike,
    new_row: ArrayLike,
    nearest: ArrayLike,
    names: Sequence[str] = ("negative", "positive"),
    *,
    features: Sequence[str] = ("Feature 1", "Feature 2"),
    title: str = "",
    ax: Axes | None = None,
) -> Axes:
    """Training rows, a new row, and a line to each of its neighbours.

    X, y: the rows, with two features each, and their labels, where 1 is positive.
    new_row: the two features of the row to be judged.
    nearest: the positions in X of its neighbours.
    names: the legend's words for a negative and for a positive.
    features: what the two axes measure.
    title, ax: the message above the plot, and the axes to draw on (by default, a new figure).
    """
    ax, (new_x, new_y) = axes(ax, 6.4, 5.2), np.asarray(new_row)
    for x, height in np.asarray(X)[np.asarray(nearest)]:
        ax.plot([new_x, x], [new_y, height], color=INK, linewidth=1.2, zorder=1)
    _classes(ax, X, y, names, size=70)
    ax.scatter(
        new_x, new_y, 330, INK, marker="*", edgecolors="white", label=tr("new row"), zorder=3
    )
    ax.set_aspect("equal", adjustable="datalim")  # so that what looks near is near
    legend(finish(ax, title, *in_language(*features)))
    return ax


def regions(
    model: Any,
    X: ArrayLike,
    y: ArrayLike,
    names: Sequence[str] = ("negative", "positive"),
    *,
    title: str = "",
    ax: Axes | None = None,
) -> Axes:
    """The rows, over a map that is warmer where a fitted model gives a higher score.

    model: anything fitted on two features that has predict_proba.
    X, y: the rows, with two features each, and their labels, where 1 is positive.
    names: the legend's words for a negative and for a positive.
    title, ax: the message above the plot, and the axes to draw on (by default, a new figure).
    """
    ax, rows = axes(ax, 5.6, 5.0), np.asarray(X)
    sides = np.linspace(rows.min(axis=0) - 0.3, rows.max(axis=0) + 0.3, 110)
    across, up = np.meshgrid(*sides.T)
    scores = model.predict_proba(np.column_stack([across.ravel(), up.ravel()]))[:, 1]
    shades = LinearSegmentedColormap.from_list("score", [OUTCOME["TN"], "white", OUTCOME["FN"]])
    ax.pcolormesh(across, up, scores.reshape(across.shape), cmap=shades, vmin=0, vmax=1)
    _classes(ax, X, y, names, size=14)
    legend(finish(ax, title, tr("Feature 1"), tr("Feature 2")))
    return ax


def _classes(ax: Axes, X: ArrayLike, y: ArrayLike, names: Sequence[str], size: float) -> None:
    is_positive = positive_mask(y, "y")
    for label, colour, marker in [(0, NEGATIVE, "o"), (1, POSITIVE, "s")]:
        across, up = np.asarray(X)[is_positive == label].T
        name = in_language(*names)[label]
        ax.scatter(across, up, size, colour, marker=marker, label=plain(name), zorder=2)
