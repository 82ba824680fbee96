"""Carry a learner's cells from their notebook into today's lesson."""

import builtins
import re
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell

from helpers import course
from helpers._code import names_needed, names_set
from helpers.course import has_tag
from helpers.exercises import REPLACED
from helpers.language import tr, tr_later

from . import UPDATE_NOTE
from .recognising import OldCell, exercise_in, has_earlier_text, is_outdated, recognised

_REPLACED = tr_later("""**An earlier question, and your answer to it.** It is no longer asked or
    checked.""")
_SET_ASIDE = tr_later("**Your version of the cell above,** which an update has since changed:")
_EARLIER_CODE = tr_later("""*You wrote the next cell for an earlier version of this lesson, which is
    kept in `{backup}`. The names that it uses may have changed.*""")
_NO_LONGER_MADE = tr_later("""**The next cell will stop with `NameError`.** It uses {names}, from
    code of yours that an update has turned into text. Find that text, and copy the lines that you
    need from it.""")
_ALWAYS_THE_SAME = {*dir(builtins), "np", "metrics", "check", "hint", "solution"}
_STANDARD_KEYS = {  # editors add others to cells and outputs, which JupyterLab complains of
    "markdown": "id cell_type metadata source attachments",
    "raw": "id cell_type metadata source attachments",
    "code": "id cell_type metadata source outputs execution_count",
    "stream": "output_type name text",
    "display_data": "output_type data metadata",
    "execute_result": "output_type data metadata execution_count",
    "error": "output_type ename evalue traceback",
}


@dataclass
class Carried:
    """The new lesson, how many of its cells are the learner's, and what they should look at."""

    notebook: Any
    cells: int = 0
    remarks: list[str] = field(default_factory=list)

    def remark(self, text: str) -> None:
        if text not in self.remarks:
            self.remarks.append(text)


def carry(old: Any, new: Any, file: str, backup: str) -> Carried:
    """`backup` is where the old notebook will be kept."""
    old_cells = recognised(nbformat.from_dict(old), new, file)
    code_has_changed = _code_has_changed(old_cells, new, file)
    is_current = not is_outdated(old_cells, new)
    result = Carried(new)
    lesson = {cell.id: cell for cell in new.cells}
    below: dict[str | None, list[Any]] = defaultdict(list)  # by the lesson's cell that they follow
    above, question = None, ""
    now_text: list[Any] = []
    for each in old_cells:
        cell, place = each.cell, each.place if each.place in lesson else None
        above = place or above
        if each.place and cell.cell_type == "markdown":
            question = cell.source if each.is_untouched else ""  # an edited one is kept as it is
        if each.is_untouched or not cell.source.strip():
            continue
        _standard(cell)
        result.cells += not has_tag(cell, UPDATE_NOTE)
        if exercise_in(cell) in REPLACED:
            below[above].append(_as_replaced(question if each.place else "", cell))
            now_text.append(cell)
            result.remark(tr("where a question was replaced, your answer is below the new one"))
        elif place and _takes_the_place(cell, lesson[place], file, is_current):
            cell.metadata = cell.metadata | lesson[place].metadata
            cell.id, lesson[place] = place, cell
        elif place and not has_tag(lesson[place], "exercise"):
            pictures = {"attachments": cell.attachments} if cell.get("attachments") else {}
            below[above].append(
                new_markdown_cell(f"{tr(_SET_ASIDE)}\n\n{_as_text(cell)}", **pictures)
            )
            now_text.append(cell)
            result.remark(tr("a cell that you had edited has changed, and yours is below it"))
        else:
            below[above].append(cell)

    _give_ids([cell for cells in below.values() for cell in cells], taken=set(lesson))
    new.cells = [*below[None], *(c for id, cell in lesson.items() for c in [cell, *below[id]])]
    if code_has_changed:
        _note_earlier_code(result, [each.cell for each in old_cells], backup)
    _note_lost_names(result, now_text)
    new.metadata = old.get("metadata", {}) | {"beyond_accuracy": new.metadata.beyond_accuracy}
    return result


def _standard(cell: Any) -> None:
    for part in [cell, *(cell.get("outputs") or [])]:
        keys = _STANDARD_KEYS.get(part.get("cell_type") or part.output_type, "").split()
        for key in [key for key in part if key not in keys or part[key] is None]:
            del part[key]
        required: dict[str, Any] = {"metadata": {}, "outputs": [], "execution_count": None}
        for key, empty in required.items():
            if key in keys and key not in part:
                part[key] = empty


def _takes_the_place(cell: Any, new: Any, file: str, is_current: bool) -> bool:
    """An answer, settings or writing does, and so does an edit of text that never changed."""
    if has_tag(new, "exercise"):
        return cell.cell_type == "code" and exercise_in(new) in course.checked_ids(cell.source)
    is_theirs = has_tag(new, "learner-writes") or has_tag(new, "settings")
    return is_current or is_theirs or len(course.history()[file][new.id]) == 1


def _as_replaced(question: str, answer: Any) -> Any:
    parts = [tr(_REPLACED), question.lstrip("# "), _as_text(answer)]
    return new_markdown_cell("\n\n".join(filter(None, parts)))


def _as_text(cell: Any) -> str:
    """Old code is shown and not run, since it could change the new lesson's figures."""
    if cell.cell_type == "code":
        fence = "```" + max(re.findall("`+", cell.source), key=len, default="")
        return f"{fence}python\n{cell.source}\n{fence}"
    return str(cell.source)


def _give_ids(cells: list[Any], taken: set[str]) -> None:
    for cell in cells:
        if not re.fullmatch(r"[\w-]{1,64}", _id_of(cell), re.ASCII) or cell.id in taken:
            cell.id = new_code_cell().id
        taken.add(cell.id)


def _id_of(cell: Any) -> str:
    return cell.id if isinstance(cell.get("id"), str) else ""


def _code_has_changed(old_cells: list[OldCell], new: Any, file: str) -> bool:
    def code(cells: list[Any]) -> list[str]:
        return [c.source.strip() for c in cells if c.cell_type == "code" and not exercise_in(c)]

    # An edit of a cell that has had only one text is not a change of ours.
    constant = {cell.id: cell for cell in new.cells if len(course.history()[file][cell.id]) == 1}
    then = code([constant.get(each.place, each.cell) for each in old_cells if each.place])
    return has_earlier_text(old_cells, new) and then != code(new.cells)


def _note_earlier_code(result: Carried, old_cells: list[Any], backup: str) -> None:
    """A name may now mean something else, and then their code would run and mislead."""
    cells: list[Any] = []
    for cell in result.notebook.cells:
        is_their_code = cell.cell_type == "code" and any(cell is each for each in old_cells)
        if is_their_code and not _is_a_self_contained_answer(cell):
            result.remark(tr("the lesson's code has changed, so check your own cells"))
            if not (cells and has_tag(cells[-1], UPDATE_NOTE)):
                note = tr(_EARLIER_CODE).format(backup=backup)
                cells.append(new_markdown_cell(note, metadata={"tags": [UPDATE_NOTE]}))
        cells.append(cell)
    result.notebook.cells = cells


def _is_a_self_contained_answer(cell: Any) -> bool:
    needed = names_needed([cell.source])  # at least check, unless it is not plain Python
    return bool(exercise_in(cell) and needed) and needed <= _ALWAYS_THE_SAME


def _note_lost_names(result: Carried, now_text: list[Any]) -> None:
    lost = {
        name for cell in now_text if cell.cell_type == "code" for name in names_set(cell.source)
    }
    cells: list[Any] = []
    for cell in result.notebook.cells:
        if cell.cell_type == "code":
            if missed := sorted(lost & names_needed([cell.source]) - _ALWAYS_THE_SAME):
                note = tr(_NO_LONGER_MADE).format(
                    names=tr(", ").join(f"`{name}`" for name in missed)
                )
                cells.append(new_markdown_cell(note, metadata={"tags": [UPDATE_NOTE]}))
                result.remark(
                    tr("a cell of yours needs code that is now text, and a line above it says so")
                )
            lost -= names_set(cell.source)
        cells.append(cell)
    result.notebook.cells = cells
