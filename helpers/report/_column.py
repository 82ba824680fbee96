"""A column of cells as text, which can name the line that a bad cell came from."""

import itertools
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from helpers._inputs import Array
from helpers.language import tr

# Each cell is stored behind this character, in blocks of many. A string apiece would take several
# times the memory, and a pattern can search a whole block at once.
CELL_START = "\0"
_FAILED_FORMULA = rf"#(N/A|NAME\?|(DIV/0|VALUE|REF|NUM|NULL|SPILL|CALC)!)(?![^{CELL_START}])"
_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {0x3002: ord(".")}
_IN_A_NUMBER_OR_ROW = "0123456789.,;+-%"  # full-width brackets and letters belong in a name


def packed(cells: Iterable[str]) -> str:
    return CELL_START.join(["", *cells])


@dataclass
class Column:
    """`separator` is that of the text file it came from, which hints at the decimal mark."""

    name: str
    blocks: list[str]
    lines: Array
    separator: str | None = None

    def __len__(self) -> int:
        return len(self.lines)

    def __iter__(self) -> Iterator[str]:
        return itertools.chain.from_iterable(each.split(CELL_START)[1:] for each in self.blocks)

    def __getitem__(self, row: int) -> str:
        return next(itertools.islice(self, row, None))

    def error(self, row: int, problem: str) -> ValueError:
        said = tr("Line {line}, column {name!r}: {problem}").format(
            line=self.lines[row], name=self.name, problem=problem
        )
        return ValueError(said + about_full_width(self[row]))

    def require_no_failed_formula(self) -> None:
        """Such a cell would otherwise be read as a class, or as a group."""
        if self.holds("#") and (row := self.first_row(_FAILED_FORMULA)) is not None:
            raise self.error(
                row,
                tr("""the cell holds the error {cell}. Mend its formula, or
                    delete the row.""").format(cell=self[row]),
            )

    def only(self, kept: Array) -> "Column":
        """The rows that a mask marks."""
        if kept.all():
            return self
        cells = itertools.compress(self, kept)
        blocks = iter(lambda: packed(itertools.islice(cells, 10_000)), "")
        return replace(self, blocks=list(blocks), lines=self.lines[kept])

    def holds(self, character: str) -> bool:
        return any(character in block for block in self.blocks)

    def first_row(self, pattern: str) -> int | None:
        """The first row whose cell starts with a match for the regular expression."""
        search = re.compile(f"{CELL_START}(?:{pattern})").search
        for number, block in enumerate(self.blocks):
            if found := search(block):
                before = [*self.blocks[:number], block[: found.start()]]
                return sum(each.count(CELL_START) for each in before)
        return None

    def distinct(self) -> tuple[list[str], Array]:
        """The different cells in order of appearance, and each row's place among them."""
        place: defaultdict[str, int] = defaultdict(itertools.count().__next__)
        places = np.fromiter(map(place.__getitem__, self), np.int32, len(self))
        return list(place), places

    def count_distinct(self) -> int:
        hashes = np.sort(np.fromiter(map(hash, self), np.int64, len(self)))
        return 1 + int(np.count_nonzero(np.diff(hashes)))


def narrowed(text: str) -> str:
    """With the full-width signs of a Chinese or Japanese keyboard in their ordinary form."""
    return text.translate(_NARROW)


def about_full_width(text: str) -> str:
    """A sentence to end an error with, since such signs look almost like the ordinary ones."""
    if not any(narrowed(sign) in _IN_A_NUMBER_OR_ROW for sign in text if ord(sign) in _NARROW):
        return ""
    return " " + tr("""Here {text!r} has full-width characters, as a Chinese or Japanese keyboard
        types them. Type {narrow!r} instead.""").format(text=text, narrow=narrowed(text))


def quoted(names: Iterable[str]) -> str:
    return tr(", ").join(map(repr, names))


def tidied(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def caseless(text: str) -> str:
    """The form in which spaces and letter case make no difference."""
    return tidied(text).casefold()
