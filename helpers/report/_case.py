"""Turn columns of text into the rows to judge, refusing whatever does not add up."""

from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from helpers._inputs import Array
from helpers.language import tr, tr_later

from . import _sampling
from ._column import Column, quoted, tidied
from ._labels import NO_ANSWER, Labels, named, read_labels
from ._numbers import read_numbers
from ._progress import Progress
from ._rows import Rows
from ._spellings import looks_like_a_score

_HOW_TO_NAME_THE_POSITIVE = {
    True: tr_later("Name one with --positive (in Python, positive=...)."),
    False: tr_later("Name one with pos_label=..."),
}


@dataclass
class Inputs:
    """What the caller gave. Scores and weights may be numbers already, and all else is text."""

    source: dict[str, str | None]  # the names of the file and of its columns, where known
    truth: Column
    names: list[str]
    scores: list[Column] | list[Array]
    predictions: list[Column]
    positive: str | None
    from_a_file: bool
    notes: list[str]
    abstain: bool = False
    by: Column | None = None
    group: Column | None = None
    weight: Column | Array | None = None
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
    returning_groups: int  # test groups that also have rows in another part of the split
    notes: list[str] = field(default_factory=list)


def prepare(given: Inputs, progress: Progress) -> Case:
    progress(tr("Reading the labels"))
    parts = (
        _sampling.read_split(given.split)
        if given.split
        else np.full(len(given.truth), _sampling.TEST, dtype=np.int8)
    )
    used, tested = parts != _sampling.TRAINING, parts == _sampling.TEST
    is_test = tested[used]

    columns = [column.only(used) for column in (given.truth, *given.predictions)]
    for column in columns[: 1 if given.abstain else None]:
        column.require_no_failed_formula()
    labels = read_labels(
        *columns,
        abstain=given.abstain,
        exact=not given.from_a_file,
        expect_two=bool(given.scores) or given.positive is not None,
    )
    if given.from_a_file:
        _check_the_last_line(labels, columns[0])
    _check_classes(labels, columns, has_scores=bool(given.scores))
    two_classes = len(labels.names) == 2
    how_to_ask = tr(_HOW_TO_NAME_THE_POSITIVE[given.from_a_file])
    positive = labels.positive(given.positive, how_to_ask) if two_classes else None

    progress(tr("Reading the numbers"))
    notes = given.notes + labels.notes
    scores = [
        read_numbers(each.only(used), "score", notes) if isinstance(each, Column) else each[used]
        for each in given.scores
    ]
    if isinstance(given.weight, Column):
        weights: Array | None = _sampling.read_weights(given.weight.only(used), notes)
    else:
        weights = None if given.weight is None else given.weight[used]
    exact = not given.from_a_file
    groups = _sampling.read_groups(given.group, used, exact, notes) if given.group else None
    every = Rows(
        labels.columns[0] == positive if two_classes else labels.columns[0],
        np.array(scores or labels.columns[1:]),
        weights,
        None if groups is None else groups[used],
    )
    case = Case(
        rows=every if is_test.all() else every[is_test],
        validation=None if is_test.all() else every[~is_test],
        labels=labels.names,
        positive=positive,
        has_scores=bool(scores),
        slices=_sampling.read_slices(given.by.only(tested), exact, notes) if given.by else {},
        returning_groups=0
        if groups is None
        else len(np.intersect1d(groups[tested], groups[~tested])),
        non_answers=[
            Counter(map(tidied, column.only(is_test & (said == NO_ANSWER))))
            for column, said in zip(columns[1:], labels.columns[1:], strict=True)
            if given.abstain
        ],
        notes=notes,
    )
    _sampling.require_few_enough(len(case.slices), len(labels.names))
    _check_rows(case.rows, tr("test rows") if given.split else tr("rows"))
    if ignored := np.count_nonzero(~used):
        case.notes.append(tr("Ignored {ignored:,} training rows.").format(ignored=ignored))
    if not two_classes and given.positive is not None:
        case.notes.append(
            tr("There are more than two classes, so each takes a turn as the positive one.")
        )
    return case


def _check_rows(rows: Rows, which: str) -> None:
    if not rows.has_two_classes:
        if rows.weights is None:
            raise ValueError(
                tr("""The {which_rows} are all of one class. A model needs
                    two to be judged.""").format(which_rows=which)
            )
        raise ValueError(
            tr("""The {which_rows} that weigh anything are all of one class. A model needs two to be
                judged.""").format(which_rows=which)
        )
    if rows.is_one_group:
        raise ValueError(
            tr("""The {which_rows} are all in one group, so nothing shows how groups differ. Name a
                column with many groups, or leave --group out.""").format(which_rows=which)
        )


def _check_the_last_line(labels: Labels, truth: Column) -> None:
    """A line of totals would count as a case, and its cells as classes."""
    last = {int(each[-1]) for each in labels.columns} - {NO_ANSWER}
    stands_alone = not any(np.isin(each[:-1], list(last)).any() for each in labels.columns)
    # Among many classes, one row that is rightly predicted may well be a real and rare class.
    is_rare_class = len(last) == 1 and len(labels.names) != 3
    if stands_alone and not is_rare_class and len(truth) > len(labels.names):
        raise truth.error(
            len(truth) - 1,
            tr("""the last line's labels ({labels}) are on no other line. If it is a line of totals,
                delete it. If it is a real
                case, move it up.""").format(labels=named([labels.names[n] for n in sorted(last)])),
        )


def _check_classes(labels: Labels, columns: list[Column], has_scores: bool) -> None:
    truth = labels.columns[0]
    sizes = np.bincount(truth, minlength=len(labels.names))
    if np.count_nonzero(sizes) < 2:
        raise ValueError(
            tr("""Every row of {name!r} is {label!r}. A model can only be judged on rows of at least
                two classes.""").format(name=columns[0].name, label=labels.names[truth[0]])
        )
    if has_scores and len(sizes) > 2:
        rarest = int(sizes.argmin())
        raise columns[0].error(
            int(np.argmax(truth == rarest)),
            tr("""{label!r} is one of {count} labels ({labels}), and scores need exactly two.
                Correct the labels, or use a prediction column for many classes.""").format(
                label=labels.names[rarest], count=len(sizes), labels=quoted(labels.names[:10])
            ),
        )
    if not has_scores:
        for number, name in enumerate(labels.names):
            if not sizes[number] and looks_like_a_score(name):
                model = next(n for n, said in enumerate(labels.columns) if number in said)
                row = int(np.argmax(labels.columns[model] == number))
                raise columns[model].error(
                    row,
                    tr("""{name!r} looks like a score. Pass the column as scores, or --abstain if it
                        is no answer.""").format(name=name),
                )
        for column, said in zip(columns, labels.columns, strict=True):
            if (said == NO_ANSWER).all():
                raise ValueError(
                    tr("""No prediction in {name!r} is one of the truth's labels ({labels}). Write
                        them in the
                        same words.""").format(name=column.name, labels=quoted(labels.names[:10]))
                )
