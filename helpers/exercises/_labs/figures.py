"""Judge a figure by what its Axes hold, whatever style it was drawn in."""

import contextlib
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any
from unittest import mock

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PathCollection
from matplotlib.figure import Figure
from matplotlib.patches import StepPatch

from helpers import metrics
from helpers.language import tr

from .._kinds import Flaw
from .._running import crash_line, error_text

_NEAR = 2e-3
# In English and in Chinese, whichever the lesson is in. 精度 may be precision or accuracy.
_AXIS_WORDS = {
    "fpr": r"false.?(pos|alarm)|fpr|fall.?out|1\W+(specif|特异)|[假伪][正阳]|误报|虚警",
    "recall": r"recall|true.?positive.?rate|tpr|sensitiv|召回|查全|真[正阳][例类性]?率|灵敏|敏感",
    "precision": r"precision|ppv|精[确准]|查准|阳性预测",
    "other": r"specif|threshold|accuracy|false.?neg|\bkg\b|^price$|^[xy]$"
    r"|特异|阈值|准确率|假[负阴]|漏报",
}
_MATRIX_WORDS = {"predicted": "predict|预测", "truth": "true|truth|actual|真[实值]|实际"}


@dataclass(eq=False)
class Stroke:
    """A line or a set of marks: the `points` given, and the `path` that joins them, if any."""

    points: Any
    path: Any


@dataclass
class Curve:
    """What a ROC or PR plot should show. `across` and `up` are keys of _AXIS_WORDS."""

    name: str
    points: Any
    across: str
    up: str
    advice: str


def roc_of(positive: Any, scores: Any) -> Curve:
    points = np.column_stack(metrics.roc_curve(positive, scores)[:2])
    advice = tr("The false positive rate goes across, and recall goes up.")
    return Curve("ROC", points, "fpr", "recall", advice)


def pr_of(positive: Any, scores: Any) -> Curve:
    precision, recall, _ = metrics.precision_recall_curve(positive, scores)
    points = np.column_stack([recall, precision])[::-1]
    return Curve(
        "PR", points, "recall", "precision", tr("Recall goes across, and precision goes up.")
    )


def axes_of(figure: Any, name: str) -> Axes:
    """The Axes handed in, or those of a scikit-learn display or of a whole figure."""
    found = figure.axes[0] if isinstance(figure, Figure) and figure.axes else figure
    found = getattr(found, "ax_", found)
    if hasattr(found, "from_predictions"):
        raise Flaw(
            tr("`{name}` has not been drawn yet. Call `{name}.plot()`.").format(name=name),
            "nothing-drawn",
        )
    if not isinstance(found, Axes):
        raise Flaw(
            tr("""`{name}` should be what you drew on, and it is of type `{type}`. Hand in a display
                that has been plotted, or the `ax` from
                `plt.subplots()`.""").format(name=name, type=type(figure).__name__)
        )
    return found


@contextlib.contextmanager
def drawn_by(function: Callable[..., Any], *arguments: Any) -> Iterator[list[Axes]]:
    """The Axes that a function draws on. Nothing is shown, saved or left open."""
    before = plt.get_fignums()
    current = plt.gcf() if before else None
    plt.figure()  # or a bare plt.plot would land on the learner's own figure
    try:
        with contextlib.ExitStack() as patches:
            for owner, name in [(plt, "show"), (plt, "close"), (Figure, "savefig")]:
                patches.enter_context(mock.patch.object(owner, name))
            try:
                result = function(*arguments)
            except Exception as error:
                if "y_test" in getattr(getattr(function, "__code__", None), "co_names", ()):
                    raise Flaw(
                        tr("""Your function reads `y_test` from the notebook, so it fits no other
                            rows. Use its own arguments."""),
                        "notebook-variable",
                    ) from error
                stopped = tr("Called with two NumPy arrays, your function stopped with `{error}`.")
                if line := crash_line(error):
                    stopped = tr("""Called with two NumPy arrays, your function stopped at {where}
                        with `{error}`.""")
                raise Flaw(stopped.format(where=line, error=error_text(error))) from error
        figures = [plt.figure(number) for number in plt.get_fignums() if number not in before]
        if isinstance(result, Figure | Axes):
            figures.append(result.figure)  # type: ignore[arg-type]
        used = [ax for figure in figures for ax in figure.axes if ax.has_data()]
        if result is ... and not used:
            raise NotImplementedError
        if not used:
            raise Flaw(
                tr("""Your function drew nothing of its own. Start it with `fig, ax =
                    plt.subplots()`, and draw on that `ax`."""),
                "nothing-drawn",
            )
        yield used
    finally:
        for number in set(plt.get_fignums()) - set(before):
            plt.close(number)
        if current:
            plt.figure(current)


def inspect_roc(axes: list[Axes], positive: Any, scores: Any) -> None:
    _, others = _find(axes, roc_of, positive, scores)
    if not any(np.allclose(line[:, 0], line[:, 1], atol=0.01) for line in others):
        raise Flaw(
            tr("""The chance line is missing, so a reader cannot see what guessing would score. On
                this curve it is the diagonal from (0, 0) to (1, 1)."""),
            "no-chance-line",
        )


def inspect_pr(axes: list[Axes], positive: Any, scores: Any) -> None:
    stroke, others = _find(axes, pr_of, positive, scores)
    moves = np.diff(stroke.path, axis=0)
    if (np.abs(moves) > 1e-6).all(axis=1).any():
        raise Flaw(
            tr("""The points are joined by slopes, which promise precisions that no threshold gives.
                Draw steps, with `ax.step` or `drawstyle`."""),
            "joined-by-slopes",
        )
    if not any(np.allclose(line[:, 1], positive.mean(), atol=0.006) for line in others):
        raise Flaw(
            tr("""There is no line at the prevalence, so a reader cannot see what guessing would
                score. Work it out from the labels: for these rows it is level, at
                {prevalence:.2f}.""").format(prevalence=positive.mean()),
            "wrong-chance-line" if others else "no-chance-line",
        )
    right_ends = np.maximum(stroke.path[1:], stroke.path[:-1])[np.abs(moves[:, 0]) > _NEAR]
    points = pr_of(positive, scores).points
    if any(np.abs(points - end).max(axis=1).min() > _NEAR for end in right_ends):
        raise Flaw(
            tr("""The steps are on the wrong side. Each gain in recall should have the precision at
                which it was reached, or the area is not the AP. Try the other of `where="pre"` and
                `where="post"`."""),
            "steps-on-wrong-side",
        )


def _named_in(label: str, names: dict[str, str] = _AXIS_WORDS) -> str | None:
    """What a label names first. What follows may be its definition."""
    found = {name: re.search(words, label, re.IGNORECASE) for name, words in names.items()}
    places = {name: match.start() for name, match in found.items() if match}
    return min(places, key=places.__getitem__, default=None)


def inspect_matrix_labels(ax: Axes) -> None:
    across, up = (_named_in(label, _MATRIX_WORDS) for label in inspect_labels(ax))
    if up == "predicted" or across == "truth":
        raise Flaw(
            tr("""The cells are right, but the axes' labels have changed places. The rows are the
                truth, and the columns are the predictions."""),
            "axes-mislabelled",
        )


def has_shares(drawn: Any, shares: Any) -> bool:
    return any(
        np.allclose(drawn, shares.round(places) * unit)
        for unit in (1, 100)
        for places in (2, 3, 4, 12)
    )


def inspect_labels(ax: Axes) -> tuple[str, str]:
    across, up = ax.get_xlabel().strip(), ax.get_ylabel().strip()
    if not (across and up):
        raise Flaw(
            tr("""An axis has no label, so a reader has to guess what is plotted. Use
                `ax.set_xlabel` and `ax.set_ylabel`."""),
            "no-axis-labels",
        )
    return across, up


def _find(
    axes: list[Axes], curve_of: Callable[[Any, Any], Curve], positive: Any, scores: Any
) -> tuple[Stroke, list[Any]]:
    """The stroke that draws the curve, and the paths of the other long lines beside it."""
    curve = curve_of(positive, scores)
    drawn = [(ax, _strokes(ax)) for ax in axes]
    for ax, strokes in drawn:
        traces = [stroke for stroke in strokes if _traces(stroke.points, curve.points)]
        if not traces:
            continue
        stroke = max(traces, key=lambda each: len(each.path))
        across, up = map(_named_in, inspect_labels(ax))
        if across not in (curve.across, None) or up not in (curve.up, None):
            raise Flaw(
                tr("""The points are right, but the labels name other
                    axes. {advice}""").format(advice=curve.advice),
                "axes-mislabelled",
            )
        if curve.name == "ROC" and np.abs(stroke.points).sum(axis=1).min() > _NEAR:
            raise Flaw(
                tr("""The curve does not start at (0, 0), where nothing is flagged, so its first
                    stretch is missing."""),
                "no-origin",
            )
        lines = [each.path for each in strokes if each not in traces and len(each.path)]
        return stroke, [line for line in lines if np.ptp(line[:, 0]) > 0.5]

    other = roc_of if curve_of is pr_of else pr_of
    slips = {
        "axes-swapped": (
            curve.points[:, ::-1],
            tr("You get it by swapping the axes. {advice}").format(advice=curve.advice),
        ),
        "wrong-positive-class": (
            curve_of(positive == 0, scores).points,
            tr("You get it by taking the other class as positive, as `pos_label=0` does."),
        ),
        "other-class": (
            curve_of(positive == 0, -scores).points,
            tr("It is the curve for detecting the other class."),
        ),
        "hard-labels": (
            curve_of(positive, scores >= 0.5).points,
            tr("It was drawn from yes-or-no answers, so it has one real point. Use the scores."),
        ),
        "wrong-column": (
            curve_of(positive, -scores).points,
            tr("It ranks the rows backwards, as the other class's scores do."),
        ),
        "other-curve": (
            other(positive, scores).points,
            tr("It is the other curve. {advice}").format(advice=curve.advice),
        ),
    }
    found = {
        code: why
        for code, (points, why) in slips.items()
        if any(_traces(stroke.points, points) for _, strokes in drawn for stroke in strokes)
    }
    if found:
        first, *others = found.values()
        whys = "\n".join([first, *(tr("Or: {why}").format(why=why) for why in others)])
        raise Flaw(
            tr("That is not the {name} curve. {whys}").format(name=curve.name, whys=whys),
            " or ".join(found),
        )
    raise Flaw(
        tr("""No line there runs through the {name} curve of the labels and scores that it should be
            drawn from, so the picture tells of something else. {advice} Check that it uses those
            two and no other rows, with tied scores
            flagged together.""").format(name=curve.name, advice=curve.advice),
        "wrong-points",
    )


def _strokes(ax: Axes) -> list[Stroke]:
    def in_data(artist: Any, points: Any) -> Any:
        return (artist.get_transform() - ax.transData).transform(np.asarray(points, dtype=float))

    nothing = np.empty((0, 2))
    pairs: list[Any] = [
        (
            in_data(line, line.get_xydata()),
            nothing if line.get_linestyle() == "None" else in_data(line, line.get_path().vertices),
        )
        for line in ax.lines
    ]
    pairs += [(p.get_path().vertices,) * 2 for p in ax.patches if isinstance(p, StepPatch)]
    for collection in ax.collections:
        if isinstance(collection, LineCollection):
            pairs += [(in_data(collection, part),) * 2 for part in collection.get_segments()]
        elif isinstance(collection, PathCollection):
            pairs.append((np.asarray(collection.get_offsets()), nothing))
    pairs = [tuple(each[np.isfinite(each).all(axis=1)] for each in pair) for pair in pairs]
    unit = 100 if 50 < max(ax.get_xlim()) < 120 else 1  # drawn as percentages
    return [Stroke(points / unit, path / unit) for points, path in pairs if len(points) > 1]


def _traces(drawn: Any, curve: Any) -> bool:
    """Every corner of the curve is drawn, and nothing is drawn off its grid.

    The ends are let off, since conventions differ there.
    """
    on_grid = all(
        (np.abs(drawn[:, [axis]] - np.append(curve[:, axis], [0, 1])).min(axis=1) < _NEAR).all()
        for axis in (0, 1)
    )
    before, after = np.diff(curve, axis=0)[:-1], np.diff(curve, axis=0)[1:]
    turns = np.abs(before[:, 0] * after[:, 1] - before[:, 1] * after[:, 0]) > 1e-12
    corners = curve[1:-1][turns]
    reached = (np.abs(corners[:, None] - drawn).max(axis=2).min(axis=1) < _NEAR).all()
    return bool(on_grid and len(corners) and reached)


def grid_of(ax: Axes, size: int) -> Any:
    """The values in a heatmap."""
    for artist in [*ax.images, *ax.collections]:
        values = artist.get_array()
        if values is not None and values.size == size**2:
            return np.asarray(values, dtype=float).reshape(size, size)
    raise Flaw(
        tr("There is no heatmap of {size} by {size} cells in that picture.").format(size=size),
        "nothing-drawn",
    )
