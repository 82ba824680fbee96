"""Tell which cells of a learner's notebook are the course's, and which are their own work."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from helpers import course
from helpers.course import has_tag
from helpers.exercises import BY_ID, REPLACED


@dataclass(frozen=True)
class OldCell:
    """`place` is the id of the course's cell that this is or was. None if the learner added it."""

    cell: Any
    place: str | None
    is_untouched: bool  # its text is one that the course has shipped


def recognised(old: Any, new: Any, file: str) -> list[OldCell]:
    history = course.history()[file]
    return [
        OldCell(cell, place, course.fingerprint(cell["source"]) in history.get(place or "", []))
        for cell, place in zip(old["cells"], _places(old, new, file), strict=True)
    ]


def _places(old: Any, new: Any, file: str) -> list[str | None]:
    history = course.history()[file]
    by_text = {version: id for id, versions in history.items() for version in versions}
    by_exercise = {
        exercise_in(cell): cell["id"] for cell in new["cells"] if has_tag(cell, "exercise")
    }

    def place_of_its_exercise(cell: Any) -> str | None:
        exercise = exercise_in(cell)
        return by_exercise.get(REPLACED.get(exercise, exercise) or "")

    # Some editors drop ids, so a cell is also known by its text or by the exercise that it checks.
    clues: list[Callable[[Any], str | None]] = [
        lambda cell: str(cell.get("id")),
        lambda cell: by_text.get(course.fingerprint(cell["source"])),
        place_of_its_exercise,
    ]
    places: list[str | None] = [None] * len(old["cells"])
    for clue in clues:
        for index, cell in enumerate(old["cells"]):
            place = clue(cell)
            if places[index] is None and place in history and place not in places:
                places[index] = place
    return places


def exercise_in(cell: Any) -> str:
    """The first of the course's exercises, old or new, that a cell checks. Empty if none."""
    ids = course.checked_ids(cell["source"]) if cell["cell_type"] == "code" else []
    return next((id for id in ids if id in BY_ID or id in REPLACED), "")


def has_earlier_text(cells: list[OldCell], new: Any) -> bool:
    """Whether the course has since changed or removed one of these cells."""
    today = {cell["id"]: cell["source"].strip() for cell in new["cells"]}
    return any(
        each.is_untouched and each.cell["source"].strip() != today.get(each.place) for each in cells
    )


def is_outdated(old: Any, new: Any, file: str) -> bool:
    cells = recognised(old, new, file)
    lacks_a_cell = {cell["id"] for cell in new["cells"]} - {each.place for each in cells}
    has_an_old_question = any(exercise_in(each.cell) in REPLACED for each in cells)
    return bool(lacks_a_cell) or has_an_old_question or has_earlier_text(cells, new)
