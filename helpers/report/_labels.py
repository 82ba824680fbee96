"""Turn the columns of true and predicted labels into class numbers."""

from collections import Counter, defaultdict
from dataclasses import dataclass

import numpy as np

from helpers._inputs import Array, first_few
from helpers.language import tr

from ._column import Column, quoted
from ._spellings import NO_AND_YES, is_kept_apart, key_of, name_for, no_and_yes, spelling_keys

MAX_CLASSES = 1_000
NO_ANSWER = -1  # the class number of a prediction that is none of the truth's labels
_EQUAL_IN_PYTHON = {"0": "false", "1": "true", "false": "0", "true": "1"}
_LOOKS_MISSING = {"na", "n/a", "#n/a", "nan", "null", "none", "?", "-", "#div/0!", "#value!"}


@dataclass
class Labels:
    """Label columns as numbers: a row's number is the position of its class in `names`."""

    names: list[str]
    columns: list[Array]
    notes: list[str]

    def positive(self, asked: str | None, how_to_ask: str) -> int:
        """The position of the positive class. If none is asked for, it must be a word for yes."""
        if asked in self.names:
            return self.names.index(asked)
        keys = [key_of(name) for name in self.names]
        if asked is None:
            pair = no_and_yes(set(keys))
            wanted = [pair[1]] if pair else []
        else:
            wanted = [key_of(asked), _EQUAL_IN_PYTHON.get(key_of(asked), "")]
        for key in wanted:
            if keys.count(key) == 1:
                return keys.index(key)
        problem = (
            tr("Which class is positive?")
            if asked is None
            else tr("No label is {asked!r}.").format(asked=asked)
        )
        raise ValueError(
            tr("{problem} The labels are {labels}. {how_to_ask}").format(
                problem=problem, labels=quoted(self.names), how_to_ask=how_to_ask
            )
        )


class _Distinct:
    """A column's distinct cells. `keys` has each one's key, unless it stands for no answer."""

    def __init__(self, column: Column) -> None:
        self.column = column
        self.cells, self.cell_of_row = column.distinct()
        counts = np.bincount(self.cell_of_row).tolist()
        self.counts = Counter(dict(zip(self.cells, counts, strict=True)))
        self.keys: dict[str, str] = {}

    def require_none_empty(self, advice: str) -> None:
        for cell in self.keys:
            if not cell.strip():
                row = int(np.argmax(self.cell_of_row == self.cells.index(cell)))
                raise self.column.error(
                    row, tr("the label is empty. {advice}").format(advice=advice)
                )

    def numbered(self, numbers: dict[str, int]) -> Array:
        of_cell = [numbers[self.keys[c]] if c in self.keys else NO_ANSWER for c in self.cells]
        return np.asarray(np.array(of_cell)[self.cell_of_row])


def read_labels(
    truth_column: Column, *predictions: Column, abstain: bool, exact: bool, expect_two: bool
) -> Labels:
    """Read the truth, and the predictions if any, merging spellings of one label.

    abstain: a prediction that is none of the truth's labels is NO_ANSWER, and not a new class.
    exact: labels that differ in the truth stay apart, unless only merging gives the two expected.
    """
    spellings: defaultdict[str, list[str]] = defaultdict(list)  # the truth's commonest comes first
    truth = _Distinct(truth_column)
    truth.keys = spelling_keys(truth.cells, exact, expect_two)
    truth.require_none_empty(tr("Fill it in, or delete the row."))
    _add_spellings(spellings, truth, tr("Does it hold scores or ids instead of classes?"))

    models = [_Distinct(column) for column in predictions]
    for model in models:
        model.keys = _keys_of_predictions(model, truth, abstain)
        model.require_none_empty(
            tr("Fill it in, or delete the row. If it means no answer, pass --abstain.")
        )
        advice = tr("Does it hold scores or ids instead of classes? For free text, pass --abstain.")
        _add_spellings(spellings, model, advice)

    names = {key: name_for(key, spellings[key][0]) for key in sorted(spellings, key=_natural_order)}
    numbers = {key: number for number, key in enumerate(names)}
    columns = [each.numbered(numbers) for each in [truth, *models]]
    return Labels(list(names.values()), columns, _notes(names, spellings))


def _add_spellings(spellings: dict[str, list[str]], found: _Distinct, advice: str) -> None:
    for cell, _ in found.counts.most_common():
        if cell in found.keys:
            spellings[found.keys[cell]].append(cell)
    if len(spellings) > MAX_CLASSES:
        raise ValueError(
            tr("""Column {name!r} brings the labels to {count:,}, and the limit is {max_classes:,}.
                {advice}""").format(
                name=found.column.name, count=len(spellings), max_classes=MAX_CLASSES, advice=advice
            )
        )


def _keys_of_predictions(model: _Distinct, truth: _Distinct, abstain: bool) -> dict[str, str]:
    keys = {cell: truth.keys.get(cell) or key_of(cell) for cell in model.cells}
    classes = set(truth.keys.values())
    if abstain:
        answers = _what_counts_as_an_answer(classes, keys, model.counts)
        keys = {cell: key for cell, key in keys.items() if key in answers}
    # Predictions saved as True and False, beside a truth of 0 and 1, mean the same two classes.
    truths_pair, models_pair = no_and_yes(classes), no_and_yes(set(keys.values()))
    if truths_pair and models_pair:
        return {cell: truths_pair[models_pair.index(key)] for cell, key in keys.items()}
    return keys


def _what_counts_as_an_answer(
    classes: set[str], keys: dict[str, str], counts: Counter[str]
) -> set[str]:
    """The truth's labels or, if those mean no and yes, the pair that most predictions use."""
    if not no_and_yes(classes):
        return classes
    pairs = [set(pair) for pair in NO_AND_YES]
    if classes <= set(keys.values()):  # beside answers of 0 and 1, a -1 means no answer
        pairs = [pair for pair in pairs if pair.isdisjoint(classes)]

    def rows_using(labels: set[str]) -> int:
        return sum(rows for cell, rows in counts.items() if keys[cell] in labels)

    return max([classes, *pairs], key=rows_using)


def _natural_order(key: str) -> tuple[bool, int, str]:
    """Numbers first, with 9 before 10."""
    return (False, len(key), key) if key.isdecimal() else (True, 0, key)


def _notes(names: dict[str, str], spellings: dict[str, list[str]]) -> list[str]:
    notes = [
        tr("Read {spellings} as one label, {name!r}.").format(
            spellings=quoted(sorted(set(spellings[key]))), name=name
        )
        for key, name in names.items()
        if len(set(spellings[key])) > 1
    ]
    if apart := [name for key, name in names.items() if is_kept_apart(key)]:
        notes.append(
            tr("""Some labels look alike, and each is counted as a class: {apart}. If any are one
                class, write them the same way.""").format(apart=named(apart))
        )
    return notes + [
        tr("""{name!r} is counted as a class. If it means missing,
            delete those rows.""").format(name=name)
        for key, name in names.items()
        if key in _LOOKS_MISSING
    ]


def named(names: list[str]) -> str:
    return first_few(names, 5)
