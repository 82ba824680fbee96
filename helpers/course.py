"""The course's notebooks as files: its outline, and reading a learner's copy of one."""

import hashlib
import itertools
import json
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from ._resources import NOTEBOOKS
from .language import tr

__all__ = [
    "BACKUP_FOLDER",
    "FORMAT",
    "PRACTICE",
    "YOUR_TABLE",
    "Lesson",
    "checked_ids",
    "code_of",
    "file_of",
    "fingerprint",
    "fingerprints_in",
    "has_tag",
    "history",
    "main_line",
    "outline",
    "read",
    "require_copy",
]

FORMAT = 1
MAX_MEGABYTES = 50
PRACTICE, YOUR_TABLE = "practice.ipynb", "your_table.ipynb"  # these two are not marked
BACKUP_FOLDER = "before-update"  # inside a learner's copy, where update keeps the old files
_CELLS_OF_A_COPY = 10  # fewer may be borrowed for a notebook of the learner's own
_CHECK_CALL = re.compile(r"""^[^#\n]*\bcheck\(\s*["'](\w+)["']""", re.MULTILINE)


@dataclass(frozen=True)
class Lesson:
    """`sections` gives, for each exercise's id, the heading under which it is explained.

    `optional` has the ids of the exercises under "Going further". `headings` has, for each cell's
    id, the heading that it stands under.
    """

    code: str
    file: str
    title: str
    sections: dict[str, str]
    optional: frozenset[str]
    headings: dict[str, str]


def checked_ids(source: str) -> list[str]:
    """The exercises that a cell's code checks."""
    return _CHECK_CALL.findall(source)


def has_tag(cell: Any, tag: str) -> bool:
    """False too where an editor has left the cell's metadata out of shape."""
    match cell:
        case {"metadata": {"tags": list(tags)}}:
            return tag in tags
    return False


def main_line(cells: list[Any]) -> list[Any]:
    """The cells above "Going further". Only they count in minutes, progress and marks."""
    return list(itertools.takewhile(lambda cell: not has_tag(cell, "going-further"), cells))


@cache
def outline() -> dict[str, Lesson]:
    """Each lesson and lab of this release, by its code, in order."""
    lessons = [_lesson(path) for path in sorted(NOTEBOOKS.glob("[0-9]*.ipynb"))]
    return {lesson.code: lesson for lesson in lessons}


def _lesson(path: Path) -> Lesson:
    cells = read(path)["cells"]
    heading = ""
    headings = {}
    for cell in cells:
        if cell["cell_type"] == "markdown":
            heading = [heading, *re.findall(r"^## (.+)", cell["source"], re.MULTILINE)][-1]
        headings[cell["id"]] = heading
    sections = {
        id: headings[cell["metadata"].get("reread", cell["id"])]
        for cell in cells
        if has_tag(cell, "exercise")
        for id in checked_ids(cell["source"])
    }
    code, _, title = cells[0]["source"].splitlines()[0].removeprefix("# ").partition(" · ")
    required = {id for cell in main_line(cells) for id in checked_ids(cell["source"])}
    return Lesson(code, path.name, title, sections, frozenset(sections.keys() - required), headings)


def read(path: Path) -> dict[str, Any]:
    """A notebook's JSON, with each cell's source as one text. ValueError says why it cannot be."""
    if path.stat().st_size > MAX_MEGABYTES * 1e6:
        raise ValueError(
            tr("it is over {limit} MB, so its outputs need clearing").format(limit=MAX_MEGABYTES)
        )
    try:
        notebook: dict[str, Any] = json.loads(path.read_bytes())
        for cell in notebook["cells"]:
            cell.update(cell_type=str(cell["cell_type"]), source="".join(cell["source"]))
        is_newer = _about(notebook).get("format", FORMAT) > FORMAT
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise ValueError(tr("it is not a readable notebook")) from None
    if is_newer:
        raise ValueError(tr("it comes from a newer release of the course than this one"))
    return notebook


def code_of(notebook: dict[str, Any]) -> str | None:
    """The lesson that a notebook is a copy of. If an editor dropped that note, its cells tell."""
    if not _about(notebook):
        marks = {fingerprint(cell["source"]) for cell in notebook["cells"]}
        held = {
            code: sum(not marks.isdisjoint(each) for each in history()[lesson.file].values())
            for code, lesson in outline().items()
        }
        codes = [code for code, cells in held.items() if cells >= _CELLS_OF_A_COPY]
        return codes[0] if len(codes) == 1 else None
    code = _about(notebook).get("lesson")
    return code if isinstance(code, str) and code in outline() else None


def file_of(notebook: dict[str, Any], name: str) -> str | None:
    """The course's notebook that this one, whose file is called `name`, is a copy of."""
    if code := code_of(notebook):
        return outline()[code].file
    names = (f"{_about(notebook).get('lesson')}.ipynb", name)
    return next((each for each in names if each in (PRACTICE, YOUR_TABLE)), None)


def require_copy(folder: Path) -> None:
    if not folder.is_dir() or not any(folder.glob("*.ipynb")):
        raise ValueError(
            tr("""There are no lessons in {folder}. Name the folder that holds your copy, or make
                one with: beyond-accuracy start""").format(folder=folder)
        )


def fingerprint(text: str) -> str:
    return hashlib.sha256(text.strip().encode(errors="replace")).hexdigest()[:10]


def fingerprints_in(folder: Path) -> dict[str, dict[str, str]]:
    """By file and then by cell id. A page of text is one cell, with an empty id."""
    pages = {path.name: {"": fingerprint(path.read_text("utf-8"))} for path in folder.glob("*.md")}
    return pages | {
        path.name: {cell["id"]: fingerprint(cell["source"]) for cell in read(path)["cells"]}
        for path in folder.glob("*.ipynb")
    }


@cache
def history() -> dict[str, dict[str, list[str]]]:
    """The fingerprint of every text that each cell has had, by file and then by cell id."""
    files = json.loads(Path(__file__).with_name("history.json").read_bytes())
    return {file: {id: each.split() for id, each in cells.items()} for file, cells in files.items()}


def _about(notebook: dict[str, Any]) -> Any:
    return notebook.get("metadata", {}).get("beyond_accuracy", {})
