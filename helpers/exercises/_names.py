"""After each cell, say at once if it has taken the name of a tool, or one that later cells read."""

import builtins
import inspect
import pickle
from dataclasses import dataclass
from functools import cache
from types import ModuleType
from typing import Any

from helpers import course
from helpers._code import names_needed, names_set, shipped_in
from helpers._palette import WRONG
from helpers._resources import NOTEBOOKS
from helpers.language import tr, tr_later

from ._catalogue import BY_LESSON
from ._notebook import say, shell

_BUILT_INS = ["abs", "float", "int", "len", "list", "max", "min", "print", "range", "round", "set"]
_BUILT_INS += ["sorted", "str", "sum", "zip"]
_WAS_PYTHONS = tr_later("""You have given the name `{name}` to something of your own, so Python's
    own `{name}` no longer works here. Use another name for yours, and then run `del {name}`.""")
_WAS_A_TOOL = tr_later("""You have given the name `{name}` to something of your own, so the `{name}`
    that was imported no longer works here. Use another name for yours, and then choose Run → Run
    All Above Selected Cell.""")
_IS_NEEDED = tr_later("""You have changed `{name}`, which other cells of this lesson use. Use
    another name for yours, and then choose Run → Run All Above Selected Cell.""")


@dataclass(frozen=True)
class _Place:
    """One of the course's code cells, by its position among its notebook's."""

    file: str
    position: int

    @property
    def source(self) -> str:
        return str(_code_cells(self.file)[self.position]["source"])

    @property
    def needed_later(self) -> set[str]:
        sources = [cell["source"] for cell in _code_cells(self.file)]
        return names_needed(sources[self.position + 1 :], above=sources[: self.position + 1])


def watch_names() -> None:
    if shell() is not None:
        shell().events.register("post_run_cell", _Watcher(shell().user_ns).after_cell)


class _Watcher:
    """`_places` is the course's cell that ran last: several, if lessons share its text."""

    def __init__(self, names: dict[str, Any]) -> None:
        self._names = names
        self._before: dict[str, Any] = {}
        self._places: list[_Place] = []
        self._the_lessons: set[str] = set()

    def after_cell(self, result: Any) -> None:
        code = result.info.raw_cell if result else ""
        cell_id = getattr(result and result.info, "cell_id", None)
        places = _places_of(code, cell_id)
        is_earlier_text = not places and bool(shipped_in(code))
        if places or is_earlier_text:
            self._places = places
        expected = names_set(places[0].source if places else code if is_earlier_text else "")
        for name, value in list(self._names.items()):
            old = self._before.get(name, getattr(builtins, name) if name in _BUILT_INS else value)
            if old is not value and name not in expected and not name.startswith("_"):
                self._warn_if_harmed(name, old, value, may_be_an_edit=not cell_id)
        if course.checked_ids(code):
            self._the_lessons -= expected
        else:
            self._the_lessons |= expected
        self._before = dict(self._names)

    def _warn_if_harmed(self, name: str, old: Any, value: Any, may_be_an_edit: bool) -> None:
        message = ""
        if name in _BUILT_INS and name not in self._before:
            message = _WAS_PYTHONS
        elif _is_imported_tool(old):
            message = _WAS_A_TOOL
        elif name in self._the_lessons and self._places:
            message = _IS_NEEDED if all(name in each.needed_later for each in self._places) else ""
        if message and not _still_serves(old, value, may_be_an_edit):
            say(tr(message).format(name=name), colour=WRONG)
            self._the_lessons.discard(name)


@cache
def _code_cells(file: str) -> list[Any]:
    cells = course.read(NOTEBOOKS / file)["cells"] if (NOTEBOOKS / file).is_file() else []
    return [cell for cell in cells if cell["cell_type"] == "code"]


def _places_of(code: str, cell_id: str | None) -> list[_Place]:
    """A cell is known by its text or, once edited, by its id or by the exercise that it checks."""
    if files := shipped_in(code):
        same = {
            _Place(file, n): cell["id"]
            for file in files
            for n, cell in enumerate(_code_cells(file))
            if cell["source"].strip() == code.strip()
        }
        return [place for place in same if same[place] == cell_id] or list(same)
    checked = set(course.checked_ids(code))
    lessons = [key for key, asked in BY_LESSON.items() if checked & {each.id for each in asked}]
    return [
        _Place(file, n)
        for file, ids in course.history().items()
        if cell_id in ids or file.partition("_")[0] in lessons
        for n, cell in enumerate(_code_cells(file))
        if cell["id"] == cell_id or checked.intersection(course.checked_ids(cell["source"]))
    ]


def _is_imported_tool(value: Any) -> bool:
    is_from_helpers = str(getattr(value, "__module__", "")).startswith("helpers.")
    is_defined = inspect.isfunction(value) or inspect.isclass(value)
    return isinstance(value, ModuleType) or (is_defined and is_from_helpers)


def _still_serves(old: Any, value: Any, may_be_an_edit: bool) -> bool:
    """An equal value will do. Where cells have no ids, so will a function's edited form."""
    if inspect.isfunction(old) and inspect.isfunction(value):
        is_copy = len({(f.__code__.co_code, f.__code__.co_consts) for f in (old, value)}) == 1
        return (is_copy or may_be_an_edit) and inspect.signature(value) == inspect.signature(old)
    try:
        return pickle.dumps(old) == pickle.dumps(value)
    except Exception:  # a value can be any object at all
        return False
