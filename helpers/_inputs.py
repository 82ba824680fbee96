"""Turn what callers pass into clean arrays, or say what is wrong with it."""

import inspect
import numbers
import re
import warnings
from collections.abc import Callable, Collection
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .language import tr

Array: TypeAlias = NDArray[Any]
Label: TypeAlias = str | float | bool
Score: TypeAlias = Any  # a float, or an array with one value per class when average=None

MAX_CLASSES = 5_000  # a confusion matrix has a cell for each pair of classes


class MetricWarning(UserWarning):
    """A result is undefined or rests on something doubtful."""


def warn(message: str) -> None:
    """Warn at the caller's own line, however deep inside the metrics we are."""
    frame, depth = inspect.currentframe(), 1
    ours = (__name__, "helpers.metrics", "contextlib")
    while frame and str(frame.f_globals.get("__name__")).startswith(ours):
        frame, depth = frame.f_back, depth + 1
    warnings.warn(message, MetricWarning, stacklevel=depth)


def warn_if_no_rows(result: str, **totals: float) -> bool:
    """Warn, and answer True, if a class that the result needs has no rows."""
    for name, total in totals.items():
        if total == 0:
            warn(
                f"{result} is undefined (nan): y_true has no {name}. Check pos_label and the rows."
            )
            return True
    return False


def first_few(names: list[Any], most: int, write: Callable[[Any], str] = repr) -> str:
    """As a list in a sentence, which says how many are left out."""
    shown, count = tr(", ").join(map(write, names[:most])), len(names) - most
    return tr("{names} and {count} more").format(names=shown, count=count) if count > 0 else shown


def quoted_labels(labels: Array) -> str:
    return first_few(labels.tolist(), 10)


def require_one_of(name: str, value: object, allowed: Collection[object]) -> None:
    if value not in allowed:
        raise ValueError(f"{name} is {value!r}. Use one of {', '.join(map(repr, allowed))}.")


def require_within(name: str, value: float, low: float, high: float) -> None:
    if not isinstance(value, numbers.Real) or not low <= value <= high:
        said = tr("{name} is {value!r}. Pass a number from {low:g} to {high:g}.")
        if high == np.inf:
            said = tr("{name} is {value!r}. Pass a number of at least {low:g}.")
        raise ValueError(said.format(name=name, value=value, low=low, high=high))


def require_costs(cost_fp: float, cost_fn: float) -> None:
    require_within("cost_fp", cost_fp, 0, np.inf)
    require_within("cost_fn", cost_fn, 0, np.inf)
    if not 0 < float(cost_fp) + float(cost_fn) < np.inf:
        raise ValueError(tr("The costs must be finite, and at least one must be above 0."))


def as_whole_number(name: str, value: float, least: int) -> int:
    if not isinstance(value, numbers.Real) or not least <= value < np.inf or value % 1:
        raise ValueError(f"{name} is {value!r}. Pass a whole number of at least {least}.")
    return int(value)


def as_tail(confidence: float) -> float:
    """The share that an interval leaves out at each end."""
    if not 0 < confidence < 1:
        raise ValueError(f"confidence is {confidence}. Pass a fraction, such as 0.95.")
    return (1 - confidence) / 2


def as_budget(max_flagged: int | str, total: float) -> float:
    """How many of `total` rows may be flagged, from a count or from a share such as "5%"."""
    if isinstance(max_flagged, numbers.Real) and 1 <= max_flagged < np.inf and not max_flagged % 1:
        return max_flagged
    share = re.fullmatch(r"\s*(\d+\.?\d*|\.\d+)\s*%\s*", str(max_flagged))
    if not share or not 0 < float(share[1]) <= 100:
        raise ValueError(
            tr("""max_flagged is {value!r}. Pass a whole number of rows, or a share with its % sign,
                such as "5%".""").format(value=max_flagged)
        )
    return float(share[1]) / 100 * total * (1 + 1e-12)  # or 29% of 100 would be under 29


def reject_first(bad: Array, values: Array, name: str, advice: str) -> None:
    """Raise for the first entry marked in `bad`, naming its position."""
    if bad.any():
        position = int(bad.argmax())
        value = values[position : position + 1].tolist()[0]
        raise ValueError(f"{name} has {value!r} at position {position} (counting from 0). {advice}")


_MISSING = "That is a missing or infinite value: fill it in, or drop the row from every input."


def as_column(values: ArrayLike, name: str) -> Array:
    """One value per row, all numbers or all text, with none missing."""
    array = np.asarray(values)
    if np.ma.is_masked(values):
        array = np.where(np.ma.asarray(values).mask, np.array(None), array)
    elif array.dtype.kind == "U" and not isinstance(values, np.ndarray):
        array = np.asarray(values, dtype=object)  # NumPy would turn 1 and nan into "1" and "nan"
    if array.ndim == 2 and array.shape[1] == 1:
        array = array[:, 0]
    if array.ndim != 1:
        got = f"has shape {array.shape}" if array.ndim else f"is a single {type(values).__name__}"
        raise ValueError(f"{name} {got}. Pass a list, array or column with one value per row.")
    if array.dtype.kind in "OT":
        array = _unboxed(array.astype(object), name)
    if array.dtype.kind not in "biufU":
        raise ValueError(f"{name} holds {array.dtype} values. Convert them to numbers or text.")
    if array.dtype.kind == "f":
        reject_first(~np.isfinite(array), array, name, _MISSING)
    return array


def _unboxed(array: Array, name: str) -> Array:
    is_text = np.array([isinstance(value, str) for value in array], dtype=bool)
    if not is_text.all():
        is_number = np.array([isinstance(v, numbers.Real | np.bool_) and v == v for v in array])
        reject_first(~is_text & ~is_number, array, name, _MISSING)
        reject_first(
            is_text != is_text[0], array, name, "It mixes text and numbers: use only one kind."
        )
    return np.array(array.tolist())


def as_labels(values: ArrayLike, name: str) -> Array:
    labels = as_column(values, name)
    if labels.dtype.kind == "f":
        advice = (
            "That looks like a score, not a label. Apply a threshold first: y_score >= 0.5."
            if name == "y_pred"
            else "That looks like a score, not a label. The true labels go first."
        )
        reject_first(labels != np.floor(labels), labels, name, advice)
    return labels


def as_numbers(values: ArrayLike, name: str) -> Array:
    """Numbers in their own dtype: converting them could make different scores equal."""
    array = as_column(values, name)
    if array.dtype.kind == "U":
        raise ValueError(
            f"{name} holds text, such as {quoted_labels(array[:1])}. It needs numbers. "
            "Scores come from predict_proba, not from predict."
        )
    return array.astype(np.uint8) if array.dtype.kind == "b" else array


def as_scores(values: ArrayLike, name: str) -> Array:
    shape = np.shape(values)
    if len(shape) == 2 and shape[1] > 1:
        raise ValueError(
            f"{name} has {shape[1]} columns, like the whole of predict_proba. Take the positive "
            f"class's column: {name}[:, 1] when that class is model.classes_[1]."
        )
    return as_numbers(values, name)


def as_curve(x: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    xs, ys = as_numbers(x, "x").astype(np.float64), as_numbers(y, "y").astype(np.float64)
    require_same_rows(x=x, y=y)
    steps = np.diff(xs)
    if len(steps) == 0 or steps.min() < 0 < steps.max():
        raise ValueError(
            "x needs two or more points, all rising or all falling. auc takes a curve, as in "
            "auc(fpr, tpr); for labels and scores, use roc_auc_score."
        )
    return xs, ys


def as_weights(values: ArrayLike | None) -> Array | None:
    if values is None:
        return None
    weights = as_numbers(values, "sample_weight")
    reject_first(weights < 0, weights, "sample_weight", "Weights must be 0 or more.")
    if not weights.any():
        raise ValueError("Every sample_weight is zero, so no row counts. Give some row a weight.")
    return weights.astype(np.float64 if weights.dtype.kind == "f" else np.int64, copy=False)


def as_groups(groups: ArrayLike) -> Array:
    """Each row's group as a number from 0. Days are a common kind of group."""
    is_dates = np.asarray(groups).dtype.kind == "M"
    names = as_column(np.asarray(groups).astype(str) if is_dates else groups, "groups")
    return np.unique(names, return_inverse=True)[1]


def require_same_rows(**inputs: Any) -> None:
    """Check that the inputs, as the caller passed them, describe the same rows."""
    given = {name: values for name, values in inputs.items() if values is not None}
    lengths = {len(values) for values in given.values()}
    if len(lengths) > 1 or 0 in lengths:
        sizes = ", ".join(f"{name} has {len(values)}" for name, values in given.items())
        raise ValueError(f"The inputs need the same number of rows, and at least one: {sizes}.")
    indexes = [values.index for values in given.values() if hasattr(values, "iloc")]
    if any(not index.equals(indexes[0]) for index in indexes[1:]):
        warn(
            "The pandas inputs have different indexes. Rows are paired by position, not by "
            "index: check that they are in the same order."
        )


def positive_label(classes: Array, pos_label: Label | None) -> Label:
    """Settle which of at most two classes is the positive one, without guessing."""
    present = set(classes.tolist())
    if len(present) > 2:
        raise ValueError(
            f"Found {len(present)} labels ({quoted_labels(classes)}) where two were expected. Check"
            " their spelling. For many classes, judge one against the rest (y_true == label), use "
            'average="macro" with predictions, or give ROC AUC and AP a score column per class.'
        )
    if pos_label is None:
        if present <= {0, 1} or present <= {-1, 1}:
            return 1
        raise ValueError(
            f"The labels are {quoted_labels(classes)}. Say which one is positive with pos_label=..."
        )
    other_kind = isinstance(pos_label, str) != (classes.dtype.kind == "U")
    if other_kind or (len(present) == 2 and pos_label not in present):
        raise ValueError(
            f"pos_label is {pos_label!r}. Use one of the labels: {quoted_labels(classes)}."
        )
    return pos_label


def classes_in(labels: Array) -> Array:
    """As np.unique, but small whole numbers need no sort."""
    if labels.dtype.kind != "U":
        low, high = labels.min(), labels.max()
        if int(high) - int(low) <= 1:
            return np.array([low] if low == high else [low, high])
        if low >= 0 and high < MAX_CLASSES:
            counts = np.bincount(labels.astype(np.intp, copy=False))
            return np.flatnonzero(counts).astype(labels.dtype)
    return np.unique(labels)


def positive_rows(y_true: Array, pos_label: Label | None) -> Array:
    """True for each row of the positive class."""
    return np.asarray(y_true == positive_label(classes_in(y_true), pos_label))


def scored_rows(
    y_true: ArrayLike,
    y_score: ArrayLike,
    pos_label: Label | None,
    sample_weight: ArrayLike | None = None,
    name: str = "y_score",
) -> tuple[Array, Array, Array | None]:
    """Checked (is_positive, scores, weights) for a two-class problem."""
    truth, scores = as_labels(y_true, "y_true"), as_scores(y_score, name)
    weights = as_weights(sample_weight)
    require_same_rows(y_true=y_true, **{name: y_score}, sample_weight=sample_weight)
    return positive_rows(truth, pos_label), scores, weights


def chosen_labels(labels: ArrayLike, classes: Array) -> Array:
    """The caller's `labels` argument, checked against the classes in the data."""
    chosen = as_column(labels, "labels")
    if len(np.unique(chosen)) < len(chosen):
        raise ValueError(f"labels repeats a label ({quoted_labels(chosen)}). List each one once.")
    if not set(chosen.tolist()) & set(classes.tolist()):
        raise ValueError(
            f"labels names none of the labels in the data. Use {quoted_labels(classes)}."
        )
    return chosen


def zero_over_zero_is_nan() -> np.errstate:
    """Inside this `with`, NumPy gives nan for 0/0 without its own warning. Ours say more."""
    return np.errstate(invalid="ignore")


def divide(top: ArrayLike, bottom: ArrayLike, undefined: float = np.nan) -> Array:
    """top / bottom in 64 bits, with `undefined` wherever bottom is 0."""
    result = np.full(np.broadcast(top, bottom).shape, undefined, dtype=np.float64)
    np.divide(top, bottom, out=result, where=np.not_equal(bottom, 0))
    return result
