"""Find the handed-in notebooks, and work out whose each one is."""

import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from helpers import course
from helpers._resources import NOTEBOOKS

_LESSON_STEMS = [path.stem for path in NOTEBOOKS.glob("*.ipynb")]
_LESSON = re.compile(
    "|".join(
        [
            *(stem.replace("_", "[ _-]") for stem in _LESSON_STEMS),
            r"(?:lesson|\blab|(?<=_)lab)[ _-]?\d\d?(?:b(?![a-z]))?",
        ]
    ),
    re.IGNORECASE,
)
# Course platforms add a student's number and then an upload's number, which differs for each file.
_UPLOAD_NUMBER = re.compile(r"(?:_LATE)?(_\d{4,})_\d{4,}(?=_)")
_COPY_MARK = re.compile(r"^( ?\(\d+\)|-Copy\d+|-\d)$")


@dataclass
class Submission:
    """The code cells of one notebook, by their place in it. Saved outputs are never read."""

    lesson: str | None
    cells: dict[int, str]


def by_student(folder: Path) -> dict[str, list[Path]]:
    if not folder.is_dir():
        raise ValueError(f"{folder} is not a folder. If it is a zip file, unpack it first.")
    students: dict[str, list[Path]] = {}
    for entry in sorted(folder.iterdir()):
        if _is_clutter(entry.name) or not (entry.is_dir() or _is_notebook(entry)):
            continue
        name = unicodedata.normalize("NFC", entry.name if entry.is_dir() else _name_in(entry.stem))
        inside = sorted(entry.rglob("*")) if entry.is_dir() else [entry]
        students.setdefault(name, []).extend(
            path
            for path in inside
            if _is_notebook(path) and not any(map(_is_clutter, path.relative_to(folder).parts))
        )
    if not any(students.values()):
        raise ValueError(f"There are no .ipynb files in {folder} or the folders inside it.")
    return students


def _is_notebook(path: Path) -> bool:
    return path.suffix.lower() == ".ipynb" and path.is_file()


def _is_clutter(name: str) -> bool:
    return name.startswith(".") or name == "__MACOSX"


def _name_in(stem: str) -> str:
    """What is left of a file's name without the lesson's name and a download's copy number."""
    before, *after = _LESSON.split(_UPLOAD_NUMBER.sub(r"\1", stem), maxsplit=1)
    rest = [before, *(_COPY_MARK.sub("", part) for part in after)]
    return " ".join(filter(None, (part.strip(" _-") for part in rest))) or stem


def read(path: Path) -> Submission:
    notebook = course.read(path)
    cells = enumerate(notebook["cells"], start=1)
    code = {place: cell["source"] for place, cell in cells if cell["cell_type"] == "code"}
    return Submission(course.code_of(notebook), code)
