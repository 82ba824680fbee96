"""Turn cells of text into classes, matching the spellings of one label."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from helpers._inputs import Array

from ._column import CELL_START, Column, caseless, tidied
from ._numbers import MINUS, NUMBER, like_thousands

MAX_CLASSES = 1_000
NO_ANSWER = -1  # the class number of a prediction that is none of the truth's labels
_NO_AND_YES = [("0", "1"), ("-1", "1"), ("false", "true"), ("no", "yes"), ("n", "y")]
_EQUAL_IN_PYTHON = {"0": "false", "1": "true", "false": "0", "true": "1"}
_LOOKS_MISSING = {"na", "n/a", "#n/a", "nan", "null", "none", "?", "-", "#div/0!", "#value!"}
_DECIMAL = re.compile(r"-?(\d|[1-9]\d{1,17})([.,]\d{1,30})?(e[+-][01]\d)?")


@dataclass
class Labels:
    """Label columns as numbers: a row's number is the position of its class in `names`."""

    names: list[str]
    columns: list[Array]
    notes: list[str]

    def positive(self, asked: str | None, how_to_ask: str) -> int:
        """The position of the positive class, which is guessed only for yes/no spellings."""
        if asked in self.names:
            return self.names.index(asked)
        keys = [_key(name) for name in self.names]
        matches: tuple[str, ...]
        if asked is None:
            matches = (_no_and_yes(set(keys)) or ())[1:]
        else:
            matches = (_key(asked), _EQUAL_IN_PYTHON.get(_key(asked), ""))
        for key in matches:
            if keys.count(key) == 1:
                return keys.index(key)
        problem = "Which class is positive?" if asked is None else f"No label is {asked!r}."
        raise ValueError(
            f"{problem} The labels are {', '.join(map(repr, self.names))}. {how_to_ask}"
        )


def read_labels(*columns: Column, abstain: bool, exact: bool, expect_two: bool) -> Labels:
    """Read the truth column, and the predictions if any, merging spellings of one label.

    abstain: a prediction that is none of the truth's labels is NO_ANSWER, and not a new class.
    exact: labels that differ in the truth stay apart, unless only merging gives the two expected.
    """
    spellings: defaultdict[str, list[str]] = defaultdict(list)  # the truth's commonest comes first
    found: list[tuple[list[str | None], Array]] = []  # each distinct cell's key; each row's cell
    truth_keys: dict[str, str] = {}
    for column in columns:
        cells, places = column.distinct()
        counts = Counter(dict(zip(cells, np.bincount(places).tolist(), strict=True)))
        if found:
            keys = {cell: truth_keys.get(cell) or _key(cell) for cell in cells}
            if abstain:
                keys = _answers_only(set(truth_keys.values()), keys, counts)
            keys = _in_words_of(set(truth_keys.values()), keys)
        else:
            keys = truth_keys = spelling_keys(cells, exact, expect_two)
        if empty := [cell for cell in keys if not cell.strip()]:
            advice = " If it means no answer, pass --abstain." * bool(found)
            raise column.error(
                int(np.argmax(places == cells.index(empty[0]))),
                f"the label is empty. Fill it in, or delete the row.{advice}",
            )
        for cell, _ in counts.most_common():
            if cell in keys:
                spellings[keys[cell]].append(cell)
        if len(spellings) > MAX_CLASSES:
            raise ValueError(
                f"Column {column.name!r} brings the labels to {len(spellings):,}, and the limit is "
                f"{MAX_CLASSES:,}. Does it hold scores or ids instead of classes?"
                + " For free text, pass --abstain."
                * bool(found)
            )
        found.append(([keys.get(cell) for cell in cells], places))

    names = {
        key: spellings[key][0] if CELL_START in key else tidied(spellings[key][0])
        for key in sorted(spellings, key=_natural_order)
    }
    numbers = {None: NO_ANSWER} | {key: number for number, key in enumerate(names)}
    numbered = [np.array([numbers[key] for key in own])[places] for own, places in found]
    return Labels(list(names.values()), numbered, _notes(names, spellings))


def _notes(names: dict[str, str], spellings: dict[str, list[str]]) -> list[str]:
    notes = [
        f"Read {', '.join(map(repr, sorted(set(spellings[key]))))} as one label, {name!r}."
        for key, name in names.items()
        if len(set(spellings[key])) > 1
    ]
    if apart := [name for key, name in names.items() if CELL_START in key]:
        notes.append(
            f"Some labels look alike, and each is counted as a class: {named(apart)}. If any are"
            " one class, write them the same way."
        )
    return notes + [
        f"{name!r} is counted as a class. If it means missing, delete those rows."
        for key, name in names.items()
        if key in _LOOKS_MISSING
    ]


def named(names: list[str]) -> str:
    more = f" and {len(names) - 5} more" if len(names) > 5 else ""
    return ", ".join(map(repr, names[:5])) + more


def looks_like_a_score(label: str) -> bool:
    is_whole = _key(label).lstrip("-").isdecimal()
    return bool(re.fullmatch(NUMBER, label.rstrip("% "))) and not is_whole


def _key(cell: str) -> str:
    """What the spellings of one label share. Programs write 1 as 1.0, 1.00 or 1.000e+00."""
    text = caseless(cell).replace(MINUS, "-")
    if _DECIMAL.fullmatch(text) and (number := Decimal(text.replace(",", "."))) == int(number):
        return str(int(number))
    return text


def spelling_keys(cells: list[str], exact: bool, expect_two: bool = False) -> dict[str, str]:
    """Each cell's key. One that must stay apart from its lookalikes has its own spelling added."""
    keys = {cell: _key(cell) for cell in cells}
    sharing = Counter(keys.values())
    if expect_two and len(sharing) == 2:
        return keys
    return {
        cell: key + CELL_START + cell
        if sharing[key] > 1 and (exact or re.fullmatch(like_thousands(".,"), cell))
        else key
        for cell, key in keys.items()
    }


def _natural_order(key: str) -> tuple[bool, int, str]:
    return (False, len(key), key) if key.isdecimal() else (True, 0, key)


def _no_and_yes(keys: set[str]) -> tuple[str, str] | None:
    return next((pair for pair in _NO_AND_YES if keys <= set(pair)), None)


def _answers_only(
    truth_keys: set[str], keys: dict[str, str], counts: Counter[str]
) -> dict[str, str]:
    """The cells that are the truth's labels or, for a no/yes truth, the commonest such pair."""
    options = [truth_keys]
    if _no_and_yes(truth_keys):
        # Beside answers of 0 and 1, a -1 means no answer, however common it is.
        in_use = truth_keys if truth_keys <= set(keys.values()) else set()
        options += [set(pair) for pair in _NO_AND_YES if in_use.isdisjoint(pair)]
    labels = max(options, key=lambda each: sum(n for c, n in counts.items() if keys[c] in each))
    return {cell: key for cell, key in keys.items() if key in labels}


def _in_words_of(truth_keys: set[str], keys: dict[str, str]) -> dict[str, str]:
    """Predictions saved as True/False beside a truth of 0/1 mean the same two classes."""
    theirs, ours = _no_and_yes(truth_keys), _no_and_yes(set(keys.values()))
    if not theirs or not ours:
        return keys
    return {cell: theirs[ours.index(key)] for cell, key in keys.items()}
