"""Tell which cells of a learner's notebook are the course's, and which are their own work."""

import itertools
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from typing import Any

from helpers import course
from helpers.course import has_tag
from helpers.exercises import BY_ID, REPLACED

_WORD = re.compile(r"[^\s\u3000-\u9fff]+|\S")  # Chinese has no spaces, so each character is one


@dataclass(frozen=True)
class OldCell:
    """`place` is the id of the course's cell that this is or was. None if the learner added it."""

    cell: Any
    place: str | None
    is_untouched: bool  # its text is one that the course has shipped


def recognised(old: Any, new: Any, file: str) -> list[OldCell]:
    history = course.history()[file]
    cells = [
        OldCell(cell, place, course.fingerprint(cell["source"]) in history.get(place or "", []))
        for cell, place in zip(old["cells"], _places(old, new, file), strict=True)
    ]
    if not any(each.place and each.place == each.cell.get("id") for each in cells):
        _place_additions(cells, history)
        _place_edits(cells, new)
    return cells


def _places(old: Any, new: Any, file: str) -> list[str | None]:
    history = course.history()[file]
    by_text = defaultdict(list)
    today = [(cell["id"], course.fingerprint(cell["source"])) for cell in new["cells"]]
    earlier = [(id, version) for id, versions in history.items() for version in versions]
    for id, version in today + earlier:
        by_text[version].append(id)
    by_exercise = {
        exercise_in(cell): [cell["id"]] for cell in new["cells"] if has_tag(cell, "exercise")
    }

    def place_of_its_exercise(cell: Any) -> list[str]:
        exercise = exercise_in(cell)
        return by_exercise.get(REPLACED.get(exercise, exercise) or "", [])

    # Some editors drop ids, so a cell is also known by its text or by the exercise that it checks.
    clues: list[Callable[[Any], list[str]]] = [
        lambda cell: [str(cell.get("id"))],
        lambda cell: by_text[course.fingerprint(cell["source"])],
        place_of_its_exercise,
    ]
    places: list[str | None] = [None] * len(old["cells"])
    for clue in clues:
        for index, cell in enumerate(old["cells"]):
            free = (place for place in clue(cell) if place in history and place not in places)
            places[index] = places[index] or next(free, None)
    return places


def _place_additions(cells: list[OldCell], history: dict[str, list[str]]) -> None:
    """Without ids, a cell that begins with the whole text of a missing one is that one."""
    for n, each in enumerate(cells):
        if not each.place:
            lines = each.cell["source"].splitlines(keepends=True)
            starts = set(map(course.fingerprint, itertools.accumulate(lines)))
            taken = {cell.place for cell in cells}
            fits = (id for id in history if id not in taken and starts.intersection(history[id]))
            cells[n] = replace(each, place=next(fits, None))


def _place_edits(cells: list[OldCell], new: Any) -> None:
    """Without ids, an edited cell is known by standing where one of the lesson's is missing."""
    is_current, today = not has_earlier_text(cells, new), [cell["id"] for cell in new["cells"]]

    def run_of_strangers(indices: range) -> Iterator[int]:
        return itertools.takewhile(lambda n: cells[n].place not in today, indices)

    for at, wanted in enumerate(new["cells"]):
        found = {each.place: n for n, each in enumerate(cells)}
        if wanted["id"] in found:
            continue
        above = [-1, *(found[id] for id in today[:at] if id in found)][-1]
        below = [*(found[id] for id in today[at:] if id in found), len(cells)][0]
        # The two runs are one, unless the lesson's order has changed.
        gap = [
            *run_of_strangers(range(above + 1, len(cells))),
            *run_of_strangers(range(below)[::-1]),
        ]
        likeness = {
            n: _likeness(cells[n].cell, wanted)
            for n in gap
            if not cells[n].place and _is_code(cells[n].cell) == _is_code(wanted)
        }
        # In an earlier lesson, the missing cell may be one that the learner has never seen.
        is_expected = is_current or has_tag(wanted, "learner-writes")
        if likeness and (is_expected or max(likeness.values()) > 0.5):
            best = max(likeness, key=likeness.__getitem__)
            cells[best] = replace(cells[best], place=wanted["id"])


def _is_code(cell: Any) -> bool:
    return bool(cell["cell_type"] == "code")


def _likeness(cell: Any, wanted: Any) -> float:
    if has_tag(cell, "learner-writes"):
        return has_tag(wanted, "learner-writes")
    theirs, ours = (_WORD.findall(each["source"]) for each in (cell, wanted))
    return SequenceMatcher(None, theirs, ours).ratio()


def exercise_in(cell: Any) -> str:
    """The first of the course's exercises, old or new, that a cell checks. Empty if none."""
    ids = course.checked_ids(cell["source"]) if _is_code(cell) else []
    return next((id for id in ids if id in BY_ID or id in REPLACED), "")


def has_earlier_text(cells: list[OldCell], new: Any) -> bool:
    """Whether the course has since changed or removed one of these cells."""
    today = {cell["id"]: cell["source"].strip() for cell in new["cells"]}
    return any(
        each.is_untouched and each.cell["source"].strip() != today.get(each.place) for each in cells
    )


def is_outdated(cells: list[OldCell], new: Any) -> bool:
    has_an_old_question = any(exercise_in(each.cell) in REPLACED for each in cells)
    return has_an_old_question or has_earlier_text(cells, new)


def lacks_a_cell(cells: list[OldCell], new: Any) -> bool:
    return bool({cell["id"] for cell in new["cells"]} - {each.place for each in cells})
