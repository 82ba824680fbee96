"""General charts for comparing figures."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from helpers._palette import ACCENT, INK, SERIES, WRONG
from helpers.language import tr
from helpers.metrics import Interval

from ._canvas import axes, finish, legend, mark, plain, series_style


def bars(
    values: Mapping[str, float],
    *,
    xlabel: str,
    fmt: str = ".2f",
    title: str = "",
    ax: Axes | None = None,
) -> Axes:
    """One bar for each name, from zero, with its value beside it.

    values: each bar's name and length, from the top down.
    xlabel: what the lengths measure.
    fmt: how to write a value, as in an f-string: ".2f", ".0%" or ",".
    title, ax: the message above the plot, and the axes to draw on (by default, a new figure).
    """
    ax = axes(ax, height=1.4 + 0.45 * len(values))
    drawn = ax.barh([plain(name) for name in values], list(values.values()), 0.62, color=SERIES[0])
    ax.bar_label(drawn, [f"{value:{fmt}}" for value in values.values()], padding=4, size=12)
    ax.invert_yaxis()
    ax.xaxis.set_major_formatter("{x:,g}")
    ax.margins(x=0.18)
    if fmt.endswith("%"):
        ax.xaxis.set_major_formatter(lambda x, _: f"{100 * x:.3g}%")
    if min(values.values()) >= 0 and 0.5 < max(values.values()) <= 1:  # show the whole scale
        ax.set(xlim=(0, 1.22), xticks=np.linspace(0, 1, 5))
    return finish(ax, title, xlabel)


def lines(
    x: ArrayLike,
    series: Mapping[str, ArrayLike],
    *,
    xlabel: str,
    ylabel: str,
    marks: Mapping[str, float] | None = None,
    joined: bool = True,
    title: str = "",
    ax: Axes | None = None,
) -> Axes:
    """A line, or unjoined dots, for each named series against x.

    x: the values along the bottom, which every series shares.
    series: each line's name, and its height at each x.
    xlabel, ylabel: what the two axes measure.
    marks: a name and a place on the x axis for each vertical line, such as {"chosen": 0.2}.
    joined: False draws dots and no line.
    title, ax: the message above the plot, and the axes to draw on (by default, a new figure).
    """
    ax = axes(ax, height=4.3)
    for name, y in series.items():
        style = series_style(ax)
        style["marker"] = "o" if np.size(x) <= 15 else None
        if not joined:
            style |= {"linestyle": "", "marker": ".", "alpha": 0.4}
        ax.plot(x, y, label=plain(name), **style)
    mark(ax, marks)
    ax.grid(alpha=0.25)
    if np.asarray(x).dtype.kind != "U":
        ax.locator_params(axis="x", nbins=6)
    finish(ax, title, xlabel, ylabel)
    if len(ax.lines) > 1:
        legend(ax)
    return ax


def histogram(
    values: ArrayLike,
    *,
    xlabel: str,
    ylabel: str,
    marks: Mapping[str, float] | None = None,
    title: str = "",
    ax: Axes | None = None,
) -> Axes:
    """How often each value came up.

    values: the numbers to count.
    xlabel, ylabel: what the values are, and what is being counted.
    marks: a name and a place on the x axis for each vertical line, such as {"chosen": 0.2}.
    title, ax: the message above the plot, and the axes to draw on (by default, a new figure).
    """
    ax = axes(ax, height=3.9)
    ax.hist(np.asarray(values), bins="auto", color=SERIES[0], alpha=0.55, edgecolor="white")
    ax.yaxis.get_major_locator().set_params(integer=True)  # type: ignore[call-arg]
    mark(ax, marks)
    legend(finish(ax, title, xlabel, ylabel))
    return ax


def intervals(
    estimates: Mapping[str, Interval],
    *,
    xlabel: str,
    marks: Mapping[str, float] | None = None,
    title: str = "",
    ax: Axes | None = None,
) -> Axes:
    """A dot for each value, on a line from its low bound to its high bound.

    estimates: each line's name and its Interval, from the top down.
    xlabel: what was estimated.
    marks: a name and a place on the x axis for each vertical line, such as {"chosen": 0.2}.
    title, ax: the message above the plot, and the axes to draw on (by default, a new figure).
    """
    ax = axes(ax, height=1.7 + 0.5 * len(estimates))
    for row, interval in enumerate(estimates.values()):
        ax.plot([interval.low, interval.high], [row, row], color=SERIES[0], linewidth=3)
        ax.plot(interval.value, row, "o", color=INK, markersize=8)
    ax.set_yticks(range(len(estimates)), [plain(name) for name in estimates])
    ax.set_ylim(len(estimates) - 0.4, -0.6)
    ax.grid(axis="x", alpha=0.25)
    mark(ax, marks)
    legend(finish(ax, title, xlabel))
    return ax


def coverage(
    estimates: Sequence[Interval],
    truth: float,
    *,
    xlabel: str,
    title: str = "",
    ax: Axes | None = None,
) -> Axes:
    """Many intervals in a stack, with those that miss the truth picked out.

    estimates: an Interval from each test set. They are stacked by their low bounds.
    truth: the figure that they should hold.
    xlabel: what was estimated.
    title, ax: the message above the plot, and the axes to draw on (by default, a new figure).
    """
    ax = axes(ax)
    lows, highs = np.array(sorted(map(tuple, estimates))).T
    holds = (lows <= truth) & (truth <= highs)
    kinds = [(holds, tr("right"), ACCENT, 1.0), (~holds, tr("wrong"), WRONG, 2.0)]
    for rows, label, colour, width in kinds:
        ax.hlines(np.flatnonzero(rows), lows[rows], highs[rows], colour, label=label, lw=width)
    mark(ax, {tr("the truth"): truth})
    ax.set_yticks([])
    ax.locator_params(axis="x", nbins=5)
    legend(finish(ax, title, xlabel, tr("Test sets")))
    return ax
