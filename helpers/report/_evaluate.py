"""From arrays or a file to a Report."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from helpers._inputs import Label, as_labels, as_scores, as_weights, require_same_rows
from helpers.language import tr, tr_later

from ._aim import Aim
from ._case import Inputs
from ._column import CELL_START, Column, packed
from ._judge import judge
from ._progress import progress_line
from ._report import Report
from ._table import read_columns

_MODEL_NAMES = tr_later("first model"), tr_later("second model")
_NO_SOURCE: dict[str, str | None] = dict.fromkeys(
    ["file", "truth", "by", "group", "weight", "split"]
)


def evaluate(
    y_true: ArrayLike,
    y_score: ArrayLike | None = None,
    *,
    y_pred: ArrayLike | None = None,
    second_score: ArrayLike | None = None,
    second_pred: ArrayLike | None = None,
    model_names: Sequence[str] = _MODEL_NAMES,
    pos_label: Label | None = None,
    threshold: float | None = None,
    min_recall: float | None = None,
    cost_fp: float | None = None,
    cost_fn: float | None = None,
    min_precision: float | None = None,
    max_flagged: int | str | None = None,
    by: ArrayLike | None = None,
    group: ArrayLike | None = None,
    weight: ArrayLike | None = None,
    split: ArrayLike | None = None,
    abstain: bool = False,
    progress: bool = False,
) -> Report:
    """A report on scores (`y_score`, two classes) or on predictions (`y_pred`, any number).

    second_score, second_pred: another model's, on the same rows, for a paired comparison.
    min_recall, min_precision, max_flagged, or cost_fp with cost_fn: an aim for the threshold.
        max_flagged is a count, or a share such as "5%".
    by, group, weight, split: each row's slice, group, sampling weight and part of the split.
    abstain: a prediction that is none of the truth's labels is no answer.
    threshold: where to flag. By default the recommended one, or else 0.5 for scores from 0 to 1.
    progress: whether a job that takes over a second says what it is doing.

    >>> report = evaluate([0, 0, 1, 1], [0.1, 0.6, 0.4, 0.9])
    >>> report.to_dict()["models"][0]["confusion"]
    {'tn': 1, 'fp': 1, 'fn': 1, 'tp': 1}
    """
    if (y_score is None) == (y_pred is None) or (
        second_pred if y_pred is None else second_score
    ) is not None:
        raise ValueError(
            "Give either y_score (and perhaps second_score) or y_pred (and second_pred)."
        )
    if model_names is _MODEL_NAMES:
        model_names = list(map(tr, model_names))
    if isinstance(model_names, str) or len(model_names) != 2:
        raise ValueError(f"model_names is {model_names!r}. Pass a pair of names.")
    scores, predictions = (
        _given(y_score=y_score, second_score=second_score),
        _given(y_pred=y_pred, second_pred=second_pred),
    )
    sampling, weights = _given(by=by, group=group, split=split), as_weights(weight)
    columns = {"truth": y_true, **sampling, "weight": weight}
    headings = {role: getattr(each, "name", None) for role, each in columns.items()}
    inputs = Inputs(
        source=_NO_SOURCE
        | {role: name for role, name in headings.items() if isinstance(name, str)},
        truth=_as_text(as_labels(y_true, "y_true").tolist(), "y_true"),
        names=list(model_names) if len(scores | predictions) == 2 else [tr("the model")],
        scores=[as_scores(values, name) for name, values in scores.items()],
        predictions=[
            _as_text(v if abstain else as_labels(v, n).tolist(), n) for n, v in predictions.items()
        ],
        positive=None if pos_label is None else str(pos_label),
        from_a_file=False,
        notes=[],
        weight=None if weights is None else weights.astype(np.float64),
        abstain=abstain,
        **{name: _as_text(values, name) for name, values in sampling.items()},
    )
    require_same_rows(y_true=y_true, **scores, **predictions, **sampling, weight=weight)
    aim = Aim(threshold, min_recall, min_precision, max_flagged, cost_fp, cost_fn)
    with progress_line(progress) as show:
        return judge(inputs, aim, show)


def evaluate_file(
    path: str | PathLike[str],
    *,
    truth: str,
    score: str | Sequence[str] | None = None,
    prediction: str | Sequence[str] | None = None,
    positive: Label | None = None,
    threshold: float | None = None,
    min_recall: float | None = None,
    cost_fp: float | None = None,
    cost_fn: float | None = None,
    min_precision: float | None = None,
    max_flagged: int | str | None = None,
    by: str | None = None,
    group: str | None = None,
    weight: str | None = None,
    split: str | None = None,
    abstain: bool = False,
    sheet: str | None = None,
    encoding: str | None = None,
    progress: bool = False,
) -> Report:
    """The same report from a CSV, TSV or xlsx file, given the names of its columns.

    score, prediction: one column, or a list of two to compare. Keywords match the command's flags.

    >>> from helpers.data import SAMPLE_PREDICTIONS as sample
    >>> evaluate_file(sample, truth="diagnosis", score="knn", positive="ill").to_dict()["rows"]
    949
    """
    scores, predictions = (
        [each] if isinstance(each, str) else list(each or []) for each in (score, prediction)
    )
    if bool(scores) == bool(predictions) or len(scores + predictions) > 2:
        raise ValueError(
            tr("Name one or two score columns, or else one or two prediction columns.")
        )
    aim = Aim(threshold, min_recall, min_precision, max_flagged, cost_fp, cost_fn)
    sampling = _given(by=None if by == group else by, group=group, weight=weight, split=split)
    wanted = [truth, *predictions, *scores, *sampling.values()]
    with progress_line(progress) as show:
        (truth_column, *columns), notes = read_columns(
            Path(path), wanted, 1 + len(predictions), encoding, sheet, show
        )
        outputs = columns[: len(scores + predictions)]
        roles: dict[str, Any] = dict(zip(sampling, columns[len(outputs) :], strict=True))
        if by is not None and by == group:
            roles["by"] = roles["group"]
        headings = {role: column.name for role, column in roles.items()}
        inputs = Inputs(
            source=_NO_SOURCE | {"file": Path(path).name, "truth": truth_column.name} | headings,
            truth=truth_column,
            names=[each.name for each in outputs],
            scores=outputs if scores else [],
            predictions=outputs if predictions else [],
            positive=None if positive is None else str(positive),
            from_a_file=True,
            abstain=abstain,
            notes=notes,
            **roles,
        )
        return judge(inputs, aim, show)


def _given(**values: Any) -> dict[str, Any]:
    return {name: each for name, each in values.items() if each is not None}


def _as_text(values: Any, name: str) -> Column:
    if isinstance(values, str):
        raise ValueError(
            f"{name} is the text {values!r}. Pass the column itself, with a value for each row."
        )
    missing = {"None", "nan", "<NA>", "NaT"}
    cells = [
        each.replace(CELL_START, "\ufffd")
        if isinstance(each, str)
        else ("" if (text := str(each)) in missing else text)
        for each in values
    ]
    return Column(name, [packed(cells)], np.arange(1, len(cells) + 1))
