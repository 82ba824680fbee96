"""Turn cells of text into scores and labels, stopping at anything ambiguous."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from helpers._inputs import Array

from ._table import Column, folded, tidied

MAX_CLASSES = 1_000
NO_ANSWER = -1  # the class number of a prediction that is none of the truth's labels
_NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)([eE][+-]?\d{1,3})?")
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2},\d{3}")
_NO_AND_YES = [("0", "1"), ("-1", "1"), ("false", "true"), ("no", "yes"), ("n", "y")]
_LOOKS_MISSING = {"na", "n/a", "#n/a", "nan", "null", "none", "?"}
_MINUS = "\N{MINUS SIGN}"


def read_numbers(column: Column, kind: str) -> Array:
    """`kind` is "score" or "weight", for the messages."""
    scores = np.empty(len(column.cells))
    is_percent = np.zeros(len(scores), dtype=bool)
    commas, points = {}, []
    for row, cell in enumerate(column.cells):
        text = cell.strip().replace(_MINUS, "-")
        if text.endswith("%"):
            is_percent[row], text = True, text[:-1].rstrip()
        if not _NUMBER.fullmatch(text):
            what = f"{cell!r} is not a plain number" if text else f"the {kind} is empty"
            raise column.error(row, f"{what}. Correct it, or delete the row.")
        if "," in text:
            commas[row], text = bool(_THOUSANDS.fullmatch(text)), text.replace(",", ".")
        elif "." in text:
            points.append(row)
        # Decimal, so that 35.7% is exactly the number that 0.357 is.
        scores[row] = Decimal(text).scaleb(-2) if is_percent[row] else float(text)

    doubtful = [row for row, thousands in commas.items() if thousands]
    if doubtful and (points or len(doubtful) == len(commas)):
        raise column.error(
            doubtful[0],
            f"the comma in {column.cells[doubtful[0]]!r} could mark decimals or thousands. "
            f"Save the {kind}s with a decimal point and no thousands separator.",
        )
    unmarked = ~is_percent & (np.abs(scores) > 1)
    if is_percent.any() and unmarked.any():
        row = int(unmarked.argmax())
        raise column.error(
            row, f"{column.cells[row]!r} has no % sign, but other {kind}s do. Write them all alike."
        )
    if np.isinf(scores).any():
        raise column.error(
            int(np.isinf(scores).argmax()), f"the {kind} is too large. Rescale the {kind}s."
        )
    return scores


@dataclass
class Labels:
    """Label columns as numbers: a row's number is the position of its class in `names`."""

    names: list[str]
    columns: list[Array]
    notes: list[str]

    def positive(self, asked: str | None, flag: str) -> int:
        """The position of the positive class, which is guessed only for yes/no spellings."""
        keys = [_key(name) for name in self.names]
        pair = _no_and_yes(set(keys))
        if asked is not None and _key(asked) in keys:
            return keys.index(_key(asked))
        if asked is None and pair:
            return keys.index(pair[1])
        problem = "Which class is positive?" if asked is None else f"No label is {asked!r}."
        raise ValueError(
            f"{problem} The labels are {', '.join(map(repr, self.names))}. Name one with {flag}. "
            "If they look garbled, pass --encoding, such as --encoding cp1252."
        )


def read_labels(*columns: Column, abstain: bool = False) -> Labels:
    """Read the truth column, and the predictions if any, merging spellings of one label.

    abstain: a prediction that is none of the truth's labels is NO_ANSWER, and not a new class.
    """
    spellings: defaultdict[str, list[str]] = defaultdict(list)  # the truth's commonest comes first
    key_of: list[dict[str, str]] = []
    for column in columns:
        counts = Counter(column.cells)
        keys = {cell: _key(cell) for cell in counts}
        if key_of and abstain:
            keys = _answers_only(set(key_of[0].values()), keys, counts)
        for cell, key in keys.items():
            if not key:
                advice = " If it means no answer, pass --abstain." * bool(key_of)
                raise column.error(
                    column.cells.index(cell),
                    f"the label is empty. Fill it in, or delete the row.{advice}",
                )
        if key_of:
            keys = _in_words_of(set(key_of[0].values()), keys)
        for cell, _ in counts.most_common():
            if cell in keys:
                spellings[keys[cell]].append(cell)
        key_of.append(keys)
        if len(spellings) > MAX_CLASSES:
            raise ValueError(
                f"Column {column.name!r} brings the labels to {len(spellings):,}, and the limit is "
                f"{MAX_CLASSES:,}. Does it hold scores or ids instead of classes?"
                + " For free text, pass --abstain."
                * (len(key_of) > 1)
            )

    order = {key: number for number, key in enumerate(sorted(spellings, key=natural_order))}
    names = [tidied(spellings[key][0]) for key in order]
    notes = [
        f"Read {', '.join(map(repr, sorted(set(spellings[key]))))} as one label, {name!r}."
        for key, name in zip(order, names, strict=True)
        if len(set(spellings[key])) > 1
    ]
    notes += [
        f"{names[order[key]]!r} is counted as a class. If it means missing, delete those rows."
        for key in order
        if key in _LOOKS_MISSING
    ]
    numbered = [
        np.array([order[keys[cell]] if cell in keys else NO_ANSWER for cell in column.cells])
        for column, keys in zip(columns, key_of, strict=True)
    ]
    return Labels(names, numbered, notes)


def looks_like_a_score(label: str) -> bool:
    return bool(_NUMBER.fullmatch(label.rstrip("% "))) and not _key(label).lstrip("-").isdecimal()


def _key(cell: str) -> str:
    """pandas writes the label 1 as 1.0 when its column holds floats."""
    return re.sub(r"^(-?\d+)[.,]0$", r"\1", folded(cell).replace(_MINUS, "-"))


def natural_order(key: str) -> tuple[bool, int, str]:
    return (False, len(key), key) if key.isdecimal() else (True, 0, key)


def _no_and_yes(keys: set[str]) -> tuple[str, str] | None:
    return next((pair for pair in _NO_AND_YES if keys <= set(pair)), None)


def _answers_only(
    truth_keys: set[str], keys: dict[str, str], counts: Counter[str]
) -> dict[str, str]:
    """The cells that are the truth's labels or, for a no/yes truth, the commonest such pair."""
    options = [truth_keys, *(map(set, _NO_AND_YES) if _no_and_yes(truth_keys) else [])]
    labels = max(options, key=lambda each: sum(n for c, n in counts.items() if keys[c] in each))
    return {cell: key for cell, key in keys.items() if key in labels}


def _in_words_of(truth_keys: set[str], keys: dict[str, str]) -> dict[str, str]:
    """Predictions saved as True/False beside a truth of 0/1 mean the same two classes."""
    theirs, ours = _no_and_yes(truth_keys), _no_and_yes(set(keys.values()))
    if not theirs or not ours:
        return keys
    return {cell: theirs[ours.index(key)] for cell, key in keys.items()}
