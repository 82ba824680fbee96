"""Tell a learner's cells from an old release's, and carry them into the new lesson."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell

from helpers import course
from helpers.exercises import BY_ID

from .old_names import code_for_lost_names

_RETIRED = (
    "**An earlier question, now retired.** The one above has taken its place. Your answer is kept"
    " here, and is still checked."
)
_SET_ASIDE = "**Your version of the cell above,** which an update has since changed:"


@dataclass
class Carried:
    """The new lesson, how many of its cells are the learner's, and what they should look at."""

    notebook: Any
    cells: int = 0
    remarks: list[str] = field(default_factory=list)


def _is_course_text(cell: Any, versions: list[str]) -> bool:
    return course.fingerprint(cell["source"]) in versions


def _places(old: Any, new: Any, file: str) -> list[str | None]:
    """For each old cell, the id of the course's cell that it is or was. None if it was added."""
    history = course.history()[file]
    by_text = {version: id for id, versions in history.items() for version in versions}
    by_exercise = {
        exercise: cell["id"]
        for cell in new["cells"]
        if "exercise" in cell["metadata"].get("tags", [])
        for exercise in course.checked_ids(cell["source"])
    }
    # Some editors drop ids, so a cell is also known by its text or by the exercise that it checks.
    guesses: list[Callable[[Any], str | None]] = [
        lambda cell: str(cell.get("id")),
        lambda cell: by_text.get(course.fingerprint(cell["source"])),
        lambda cell: next((by_exercise.get(id) for id in _successors(cell)), None),
    ]
    places: list[str | None] = [None] * len(old["cells"])
    for guess in guesses:
        for index, cell in enumerate(old["cells"]):
            if places[index] is None and (id := guess(cell)) in history and id not in places:
                places[index] = id
    return places


def _checked(cell: Any) -> list[str]:
    ids = course.checked_ids(cell["source"]) if cell["cell_type"] == "code" else []
    return [id for id in ids if id in BY_ID]


def _successors(cell: Any) -> list[str]:
    return [BY_ID[id].replaced_by or id for id in _checked(cell)]


def is_outdated(old: Any, new: Any, file: str) -> bool:
    """Whether it lacks one of this release's cells, or holds text that has since changed."""
    history = course.history()[file]
    now = {cell["id"]: [course.fingerprint(cell["source"])] for cell in new["cells"]}
    cells = dict(zip(_places(old, new, file), old["cells"], strict=True))
    return bool(now.keys() - cells.keys()) or any(
        id and _is_course_text(cell, history[id]) and not _is_course_text(cell, now.get(id, []))
        for id, cell in cells.items()
    )


def carry(old: Any, new: Any, file: str) -> Carried:
    history = course.history()[file]
    old_cells = nbformat.from_dict(old["cells"])
    # Each new cell heads a group, which gathers the learner's cells that belong after it.
    groups: dict[str | None, list[Any]] = {None: []} | {cell.id: [cell] for cell in new.cells}
    result, group = Carried(new), groups[None]
    theirs = []
    for index, (cell, id) in enumerate(zip(old_cells, _places(old, new, file), strict=True)):
        has_a_place = id is not None and id in groups
        group = groups[id] if has_a_place else group
        if not cell.source.strip() or (id and _is_course_text(cell, history[id])):
            continue
        theirs.append((cell, index))
        if not id or not has_a_place:
            group.append(cell)
        elif _takes_the_place(cell, group[0], history[id]):
            cell.metadata = cell.get("metadata", {}) | group[0].metadata
            cell.id, group[0] = id, cell
        elif any(BY_ID[each].replaced_by for each in _checked(cell)):
            question = old_cells[index - 1].source.replace("### Exercise", "#### Retired")
            group += [new_markdown_cell(f"{_RETIRED}\n\n{question}"), cell]
            cell.metadata = {}
            result.remarks.append(f"{_checked(cell)[0]} is retired, and has a new question")
        elif "exercise" in group[0].metadata.get("tags", []):
            group.append(cell)
        else:
            group.append(new_markdown_cell(f"{_SET_ASIDE}\n\n{_quoted(cell)}"))
            result.remarks.append("a cell that you had edited has changed, and yours is below it")

    new.cells = [cell for group in groups.values() for cell in group]
    for cell, index in theirs:
        _supply_lost_names(cell, old_cells[:index], new.cells)
    _give_ids(new.cells, [group[0] for id, group in groups.items() if id])
    new.metadata = old.get("metadata", {}) | {"beyond_accuracy": new.metadata.beyond_accuracy}
    result.cells, result.remarks = len(theirs), list(dict.fromkeys(result.remarks))
    return result


def _takes_the_place(cell: Any, new: Any, versions: list[str]) -> bool:
    """An answer or a piece of writing does, and so does an edit of text that never changed."""
    tags = new.metadata.get("tags", [])
    if "exercise" in tags:
        return _checked(new)[0] in _checked(cell)
    return "learner-writes" in tags or len(versions) == 1


def _quoted(cell: Any) -> str:
    """Old code is shown and not run, since it could change the new lesson's figures."""
    if cell.cell_type == "code":
        fence = "```" + max(re.findall("`+", cell.source), key=len, default="")
        return f"{fence}python\n{cell.source}\n{fence}"
    return str(cell.source)


def _supply_lost_names(cell: Any, old_above: list[Any], cells: list[Any]) -> None:
    def code_in(some: list[Any]) -> list[str]:
        return [each.source for each in some if each.cell_type == "code"]

    place = next((i for i, each in enumerate(cells) if each is cell), None)
    if place is not None and cell.cell_type == "code":
        code = code_for_lost_names(cell.source, code_in(old_above), code_in(cells[:place]))
        cells[place:place] = [new_code_cell(code)] if code else []


def _give_ids(cells: list[Any], the_courses: list[Any]) -> None:
    taken = {cell.id for cell in the_courses}
    for cell in cells:
        if not any(cell is each for each in the_courses):
            if cell.get("id") in taken or "id" not in cell:
                cell.id = new_code_cell().id
            taken.add(cell.id)
