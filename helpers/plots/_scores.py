"""Pictures of a model's scores: their spread, and the curves they make."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from helpers import metrics
from helpers._inputs import Array, scored_rows
from helpers._palette import INK, MUTED, NEGATIVE, POSITIVE
from helpers.language import tr

from ._canvas import axes, finish, in_language, legend, mark, plain, series_style
from ._labels import require_two_labels

_FEW_POINTS = 15


def scores(
    y_true: ArrayLike,
    y_score: ArrayLike,
    names: Sequence[str] = ("negative", "positive"),
    *,
    threshold: float | None = None,
    shares: bool = True,
    title: str = "",
    ax: Axes | None = None,
) -> Axes:
    """Each class's scores: positives above the line, negatives below. Few rows are single marks.

    y_true, y_score: each row's label, where 1 is positive, and its score.
    names: the legend's words for a negative and for a positive.
    threshold: where to draw a vertical line.
    shares: bars show the share of their own class. False shows counts, so a rare class is tiny.
    title, ax: the message above the plot, and the axes to draw on (by default, a new figure).
    """
    require_two_labels(y_true)
    is_positive, values, _ = scored_rows(y_true, y_score, None)
    few = len(values) <= _FEW_POINTS
    ax = axes(ax, height=2.9 if few else 4.2)
    edges = np.histogram_bin_edges(values, 50)
    for rows, side, colour, name in [
        (is_positive, 1, POSITIVE, in_language(*names)[1]),
        (~is_positive, -1, NEGATIVE, in_language(*names)[0]),
    ]:
        own, label = np.sort(values[rows]), f"{plain(name)} ({rows.sum():,})"
        if few:
            stacked = 1 + np.arange(len(own)) - np.searchsorted(own, own)
            ax.plot(own, side * stacked, "s" if side > 0 else "o", color=colour, ms=13, label=label)
        else:
            heights = np.histogram(own, edges)[0] / (max(len(own), 1) if shares else 1)
            ax.stairs(side * heights, edges, fill=True, color=colour, label=label)
    ax.axhline(0, color=INK, linewidth=0.8)
    if few:
        ax.set_yticks([])
        ax.margins(x=0.1, y=0.45)
        ax.spines["left"].set_visible(False)
    else:
        ax.yaxis.set_major_formatter(
            lambda y, _: f"{100 * abs(y):.3g}%" if shares else f"{abs(y):,.0f}"
        )
    if threshold is not None:
        mark(ax, {tr("threshold {threshold:.3g}").format(threshold=threshold): threshold})
    legend(
        finish(
            ax,
            title,
            tr("Score"),
            "" if few else tr("Share of its class") if shares else tr("Rows"),
        )
    )
    return ax


def roc(
    y_true: ArrayLike,
    y_score: ArrayLike,
    label: str = "model",
    *,
    shade: bool = False,
    sample_weight: ArrayLike | None = None,
    title: str = "",
    ax: Axes | None = None,
) -> Axes:
    """The ROC curve and the chance diagonal. Call again with the same `ax` to add a model.

    y_true, y_score: each row's label, where 1 is positive, and its score.
    label: the model's name in the legend.
    shade: fill the area under the curve, which is the AUC.
    sample_weight: how many rows each row stands for.
    title, ax: the message above the plot, and the axes to draw on (by default, a new figure).
    """
    require_two_labels(y_true)
    fpr, tpr, _ = metrics.roc_curve(y_true, y_score, sample_weight=sample_weight)
    ax = _square(ax)
    _diagonal(ax, tr("chance"))
    _curve(ax, fpr, tpr, label, shade, steps=False)
    legend(finish(ax, title, tr("False positive rate"), tr("Recall (true positive rate)")))
    return ax


def precision_recall(
    y_true: ArrayLike,
    y_score: ArrayLike,
    label: str = "model",
    *,
    shade: bool = False,
    sample_weight: ArrayLike | None = None,
    title: str = "",
    ax: Axes | None = None,
) -> Axes:
    """The precision-recall curve, as the steps whose area is AP, and its chance level.

    y_true, y_score: each row's label, where 1 is positive, and its score.
    label: the model's name in the legend.
    shade: fill the area under the steps.
    sample_weight: how many rows each row stands for.
    title, ax: the message above the plot, and the axes to draw on (by default, a new figure).
    """
    require_two_labels(y_true)
    precision, recall, _ = metrics.precision_recall_curve(
        y_true, y_score, sample_weight=sample_weight
    )
    ax = _square(ax)
    _chance_level(ax, precision[0])
    _curve(ax, recall, precision, label, shade, steps=True)
    legend(finish(ax, title, tr("Recall"), tr("Precision")))
    return ax


def calibration(
    y_true: ArrayLike,
    y_prob: ArrayLike,
    label: str = "model",
    *,
    n_bins: int = 10,
    sample_weight: ArrayLike | None = None,
    title: str = "",
    ax: Axes | None = None,
) -> Axes:
    """A reliability diagram: promised against observed, in bins of about equal count.

    y_true, y_prob: each row's label, where 1 is positive, and its predicted probability.
    label: the model's name in the legend.
    n_bins: how many bins, and so how many points.
    sample_weight: how many rows each row stands for.
    title, ax: the message above the plot, and the axes to draw on (by default, a new figure).
    """
    require_two_labels(y_true)
    observed, promised = metrics.calibration_curve(
        y_true, y_prob, n_bins=n_bins, strategy="quantile", sample_weight=sample_weight
    )
    ax = _square(ax)
    _diagonal(ax, tr("calibrated"))
    ax.plot(promised, observed, marker="o", label=plain(*in_language(label)), **series_style(ax))
    legend(finish(ax, title, tr("Mean predicted probability"), tr("Share that were positive")))
    return ax


def _square(ax: Axes | None) -> Axes:
    ax = axes(ax, 5.6, 5.2)
    ax.set(xlim=(-0.03, 1.03), ylim=(-0.03, 1.05))
    ax.grid(alpha=0.25)
    return ax


def _diagonal(ax: Axes, label: str) -> None:
    if label not in ax.get_legend_handles_labels()[1]:
        ax.plot([0, 1], [0, 1], color=MUTED, linestyle=":", linewidth=1.3, label=label)


def _chance_level(ax: Axes, prevalence: float) -> None:
    """A dotted line in the next curve's colour, which turns grey if curves share it."""
    drawn = [line for line in ax.lines if line.get_gid() == "chance"]
    for line in drawn:
        if np.ravel(line.get_ydata())[0] == prevalence:
            line.set_color(MUTED)
            return
    colour, label = series_style(ax)["color"], None if drawn else tr("chance")
    ax.axhline(prevalence, color=colour, linestyle=":", linewidth=1.1, label=label, gid="chance")


def _curve(ax: Axes, x: Array, y: Array, label: str, shade: bool, steps: bool) -> None:
    style = series_style(ax)
    marker = "o" if len(x) <= _FEW_POINTS else None
    drawstyle = "steps-post" if steps else "default"
    ax.plot(x, y, marker=marker, drawstyle=drawstyle, label=plain(*in_language(label)), **style)
    if shade:
        ax.fill_between(x, y, step="post" if steps else None, color=style["color"], alpha=0.13)
