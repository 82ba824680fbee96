"""Turn columns of text into the rows to judge, refusing whatever does not add up."""

from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from helpers._inputs import Array

from . import _sampling
from ._cells import NO_ANSWER, Labels, looks_like_a_score, read_labels, read_numbers
from ._rows import Rows
from ._table import Column, tidied


@dataclass
class Inputs:
    """What the caller gave. Scores may be numbers already, and all else is text."""

    truth: Column
    names: list[str]
    scores: list[Column] | list[Array]
    predictions: list[Column]
    positive: str | None
    positive_flag: str
    abstain: bool = False
    by: Column | None = None
    group: Column | None = None
    weight: Column | None = None
    split: Column | None = None


@dataclass
class Case:
    """`rows` are measured. `validation`, where there is a split, chooses the threshold."""

    rows: Rows
    validation: Rows | None
    labels: list[str]
    positive: int | None
    has_scores: bool
    slices: dict[str, Array]
    non_answers: list[Counter[str]]
    notes: list[str] = field(default_factory=list)


def prepare(given: Inputs) -> Case:
    parts = _sampling.read_split(given.split) if given.split else None
    groups = _sampling.read_groups(given.group, parts) if given.group else None
    used = (
        np.arange(len(given.truth.cells)) if parts is None else np.flatnonzero(parts != "training")
    )
    is_test = np.ones(len(used), dtype=bool) if parts is None else parts[used] == "test"

    columns = [column.only(used) for column in (given.truth, *given.predictions)]
    labels = read_labels(*columns, abstain=given.abstain)
    _check_classes(labels, columns, has_scores=bool(given.scores))
    two_classes = len(labels.names) == 2
    positive = labels.positive(given.positive, given.positive_flag) if two_classes else None
    scores = [
        read_numbers(s.only(used), "score") if isinstance(s, Column) else s[used]
        for s in given.scores
    ]
    every = Rows(
        labels.columns[0] == positive if two_classes else labels.columns[0],
        np.array(scores or labels.columns[1:]),
        _sampling.read_weights(given.weight.only(used)) if given.weight else None,
        None if groups is None else groups[used],
    )
    case = Case(
        rows=every[is_test],
        validation=None if is_test.all() else every[~is_test],
        labels=labels.names,
        positive=positive,
        has_scores=bool(scores),
        slices=_sampling.read_slices(given.by.only(used[is_test])) if given.by else {},
        non_answers=[
            Counter(
                tidied(column.cells[row]) for row in np.flatnonzero(is_test & (said == NO_ANSWER))
            )
            for column, said in zip(columns[1:], labels.columns[1:], strict=True)
            if given.abstain
        ],
        notes=list(labels.notes),
    )
    _check_rows(case.rows, "test rows" if given.split else "rows")
    if ignored := len(given.truth.cells) - len(used):
        case.notes.append(f"Ignored {ignored:,} training rows.")
    if not two_classes and given.positive is not None:
        case.notes.append(
            "There are more than two classes, so each takes a turn as the positive one."
        )
    return case


def _check_rows(rows: Rows, which: str) -> None:
    if not rows.has_two_classes:
        weighing = " that weigh anything" * (rows.weights is not None)
        raise ValueError(
            f"The {which}{weighing} are all of one class. A model needs two to be judged."
        )
    if rows.is_one_group:
        raise ValueError(
            f"The {which} are all in one group, so nothing shows how groups differ. Name a column"
            " with many groups, or leave --group out."
        )


def _check_classes(labels: Labels, columns: list[Column], has_scores: bool) -> None:
    truth = labels.columns[0]
    sizes = np.bincount(truth, minlength=len(labels.names))
    if np.count_nonzero(sizes) < 2:
        raise ValueError(
            f"Every row of {columns[0].name!r} is {labels.names[truth[0]]!r}. "
            "A model can only be judged on rows of at least two classes."
        )
    if has_scores and len(sizes) > 2:
        rarest = int(sizes.argmin())
        raise columns[0].error(
            int(np.argmax(truth == rarest)),
            f"{labels.names[rarest]!r} is one of {len(sizes)} labels "
            f"({', '.join(map(repr, labels.names[:10]))}), and scores need exactly two. "
            "Correct the labels, or use a prediction column for many classes.",
        )
    if not has_scores:
        for number, name in enumerate(labels.names):
            if not sizes[number] and looks_like_a_score(name):
                model = next(n for n, said in enumerate(labels.columns) if number in said)
                row = int(np.argmax(labels.columns[model] == number))
                raise columns[model].error(
                    row,
                    f"{name!r} looks like a score. Pass the column as scores, or --abstain if it is"
                    " no answer.",
                )
        for column, said in zip(columns, labels.columns, strict=True):
            if (said == NO_ANSWER).all():
                raise ValueError(
                    f"No prediction in {column.name!r} is one of the truth's labels"
                    f" ({', '.join(map(repr, labels.names[:10]))}). Write them in the same words."
                )
