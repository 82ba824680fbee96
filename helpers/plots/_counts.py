"""Pictures in which every row, or every count, can be pointed at."""

import math
from collections.abc import Iterable, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap, to_rgb
from numpy.typing import ArrayLike

from helpers import metrics
from helpers._inputs import Array, require_same_rows, scored_rows
from helpers._palette import COLOURS, INK, OUTCOME, OUTLINE, SERIES
from helpers.language import tr

from ._canvas import axes, finish, in_language, legend, plain
from ._labels import positive_mask, require_two_labels

_CELLS = [["TN", "FP"], ["FN", "TP"]]


def confusion(
    matrix: ArrayLike,
    names: Sequence[str] = ("negative", "positive"),
    *,
    highlight: Sequence[str] = ("TN", "FP", "FN", "TP"),
    title: str = "",
    ax: Axes | None = None,
) -> Axes:
    """A confusion matrix, truth in the rows.

    matrix: counts for two classes get the course's four colours. Shares, or more classes, become
        a heatmap.
    names: a name for each class, in the order of the rows.
    highlight: which of "TN", "FP", "FN" and "TP" keep their colour. The others fade.
    title, ax: the message above the plot, and the axes to draw on (by default, a new figure).
    """
    cells = np.asarray(matrix)
    if cells.shape != (len(names), len(names)):
        raise ValueError(f"The matrix has shape {cells.shape}. Pass one name for each of its rows.")
    ax = axes(ax, 4.6 + 0.45 * len(names), 3.0 + 0.45 * len(names))
    counted = cells.dtype.kind != "f"
    outcomes = counted and len(names) == 2
    if outcomes:
        shades = [[OUTCOME[cell] if cell in highlight else "#F5F5F5" for cell in r] for r in _CELLS]
        ax.imshow([[to_rgb(shade) for shade in row] for row in shades], aspect="auto")
    else:
        ax.imshow(cells, cmap="Purples", vmin=0, vmax=cells.max(), aspect="auto")
    for (row, column), value in np.ndenumerate(cells):
        text = f"{value:,}" if counted else f"{value:.2f}"
        colour = "white" if value > 0.55 * cells.max() else INK
        if outcomes:
            cell = _CELLS[row][column]
            text = f"{cell}\n{text}"
            colour = "#999999" if cell not in highlight else "white" if column else INK
        size = 16 if len(names) == 2 else 12
        ax.text(column, row, text, ha="center", va="center", color=colour, size=size)
    labels = [plain(name) for name in in_language(*names)]
    ax.set_xticks(range(len(names)), labels)
    ax.set_yticks(range(len(names)), labels)
    if len(names) > 3:
        ax.set_xticks(range(len(names)), labels, rotation=30, ha="right")
    return _ruled(finish(ax, title, tr("Prediction"), tr("Truth")), cells.shape)


def dots(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    names: Sequence[str] = ("TN", "FP", "FN", "TP"),
    *,
    title: str = "",
    ax: Axes | None = None,
) -> Axes:
    """One mark for each row, sorted by outcome. Positives are squares and negatives are circles.

    y_true, y_pred: each row's true and predicted label, where 1 is positive.
    names: the legend's words for TN, FP, FN and TP, in that order.
    title, ax: the message above the plot, and the axes to draw on (by default, a new figure).
    """
    actual, flagged = positive_mask(y_true), positive_mask(y_pred, "y_pred")
    require_same_rows(y_true=y_true, y_pred=y_pred)
    counts = metrics.confusion_matrix(actual, flagged, labels=[0, 1]).ravel()
    height = max(1, round(math.sqrt(counts.sum() / 3)))
    width = math.ceil(counts.sum() / height)
    ax = axes(ax, 8.5, 4.1)
    start = 0
    for index in (3, 2, 1, 0):
        cell = _CELLS[index // 2][index % 2]
        columns, rows = np.divmod(np.arange(start, start + counts[index]), height)
        start += counts[index]
        marker, size = "s" if index > 1 else "o", min(26, 400 / width)
        look = {"color": OUTCOME[cell], "edgecolors": OUTLINE[cell], "lw": 0.5, "marker": marker}
        ax.scatter(columns, -rows, size**2, **look)  # type: ignore[arg-type]
        label = tr("{name}: {count:,}").format(name=plain(names[index]), count=counts[index])
        ax.scatter([], [], 90, label=label, **look)  # type: ignore[arg-type]
    ax.set(xlim=(-0.8, width - 0.2), ylim=(0.2 - height, 0.8))
    ax.axis("off")
    legend(finish(ax, title))
    return ax


def pairs(
    y_true: ArrayLike, y_score: ArrayLike, *, title: str = "", ax: Axes | None = None
) -> Axes:
    """Every positive against every negative, for a handful of rows: win, tie or loss.

    y_true, y_score: each row's label, where 1 is positive, and its score.
    title, ax: the message above the plot, and the axes to draw on (by default, a new figure).
    """
    require_two_labels(y_true)
    is_positive, scores, _ = scored_rows(y_true, y_score, None)
    positives, negatives = np.sort(scores[is_positive]), np.sort(scores[~is_positive])[::-1]
    results = (positives[:, None] > negatives).astype(int) + (positives[:, None] >= negatives)
    ax = axes(ax, 5.2, 4.2)
    shades = ListedColormap(["#F2F2F2", "#C3BBE0", SERIES[0]])
    ax.imshow(results, cmap=shades, vmin=0, vmax=2, aspect="auto")
    for (row, column), result in np.ndenumerate(results):
        word, colour = [(tr("loss"), INK), (tr("tie"), INK), (tr("win"), "white")][result]
        if len(negatives) <= 4:  # more columns leave no room for the reason
            word += f"\n{positives[row]:g} {'<=>'[result]} {negatives[column]:g}"
        ax.text(column, row, word, ha="center", va="center", color=colour, size=13)
    ax.set_xticks(range(len(negatives)), [f"{score:g}" for score in negatives])
    ax.set_yticks(range(len(positives)), [f"{score:g}" for score in positives])
    return _ruled(
        finish(ax, title, tr("The negative's score"), tr("The positive's score")), results.shape
    )


def folds(
    y_true: ArrayLike,
    held_out: Iterable[Array],
    *,
    fitted_on: Iterable[Array] | None = None,
    title: str = "",
    ax: Axes | None = None,
) -> Axes:
    """Which rows each round of cross-validation holds out, for a few dozen rows.

    y_true: each row's label. Rows labelled 1 are marked as positives.
    held_out: for each round, the numbers of the rows that it holds out.
    fitted_on: each round's training rows, if they are not all the rest. Unused rows stay blank.
    title, ax: the message above the plot, and the axes to draw on (by default, a new figure).
    """
    is_positive, rounds = np.asarray(y_true) == 1, list(held_out)
    every_row = np.arange(len(is_positive))
    training = [every_row] * len(rounds) if fitted_on is None else fitted_on
    ax = axes(ax, 8.5, 3.9)
    for turn, (rows, fitted) in enumerate(zip(rounds, training, strict=True)):
        is_held = np.isin(every_row, rows)
        for chosen, shade, name in [
            (np.isin(every_row, fitted) & ~is_held, COLOURS["fit"], tr("fit on")),
            (is_held, COLOURS["held out"], tr("held out")),
        ]:
            label = None if turn else name
            ax.bar(np.flatnonzero(chosen), 0.8, 0.9, turn - 0.4, color=shade, label=label)
        where = np.flatnonzero(is_positive)
        label = None if turn else tr("a positive row")
        ax.plot(where, np.full(len(where), turn), "s", color=OUTCOME["TP"], label=label)
    ax.set_yticks(
        range(len(rounds)),
        [tr("round {number}").format(number=number) for number in range(1, len(rounds) + 1)],
    )
    ax.set(xlim=(-0.7, len(is_positive) - 0.3), ylim=(len(rounds) - 0.4, -0.6))
    legend(finish(ax, title, tr("Row number")))
    return ax


def _ruled(ax: Axes, shape: tuple[int, ...]) -> Axes:
    ax.set_xticks(np.arange(shape[1] - 1) + 0.5, minor=True)
    ax.set_yticks(np.arange(shape[0] - 1) + 0.5, minor=True)
    ax.grid(which="minor", color="white", linewidth=3)
    ax.tick_params(which="both", length=0)
    ax.spines[:].set_visible(False)
    return ax
