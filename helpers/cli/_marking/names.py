"""What a path says about whose it is: a platform's id, or what is left without the lesson."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from helpers.course import outline

from .submission import File
from .words import Words, words

CANVAS, MOODLE, BLACKBOARD = "Canvas", "Moodle", "Blackboard"

_CANVAS_FILE = r"_(?:LATE_)?(?:(?P<upload>[1-9]\d{2,}_.*)|(?:text|link)\.html$)"
_PATTERNS = [
    (MOODLE, r"(?P<text>.+?)_(?P<id>\d*)_?assignsubmission_"),
    (BLACKBOARD, r"[^_]*_(?P<id>.+?)_attempt_(?P<attempt>\d{4}(-\d\d){5})(_|\.txt$)"),
    (CANVAS, r"(?P<text>\D+)(?P<id>\d+)_question_\d+" + _CANVAS_FILE),
    (CANVAS, r"(?:LATE_)?(?P<id>anon_[A-Za-z\d]+)" + _CANVAS_FILE),
    (CANVAS, r"(?P<text>[^\s_A-Z]*(_\d)?)_(?:LATE_|late_)?(?P<id>[1-9]\d*)" + _CANVAS_FILE),
]
_TITLES = [each.file.removesuffix(".ipynb").replace("_", "[ _-]") for each in outline().values()]
_NOT_A_NAME = "|".join([*_TITLES, r"\.zip$|\bmy-course\b|^notebooks$"])
_AT_AN_END = re.compile(r"^0?(\d\d?[ab]?)[ _-]|(?:[ _-]|(?<=[^ -~]))0?(\d\d?[ab]?)$")


@dataclass(frozen=True)
class Name:
    """Files with equal names are one student's. `key` has the words of each part of the path."""

    key: tuple[Words, ...]
    text: str = field(compare=False)
    platform: str = ""
    id: str = ""
    attempt: str = field(default="", compare=False)  # a later one sorts later
    upload: str = field(default="", compare=False)

    @property
    def words(self) -> Words:
        return sum(self.key, ()) or words(self.text)  # one student's files share every part


def names_of(files: list[File], is_listed: Callable[[Words], bool]) -> dict[File, Name]:
    """`is_listed` says whether some words hold the name of a student on the list."""
    written = _by_platform(files, is_listed)
    # In student_02 and student_03, the number is not a lesson's.
    ends = [(_AT_AN_END.split(file.stem), _number(file)) for file in files if file.lesson]
    numbered = {"".join(cut[::3]) for cut, code in ends if cut[1:] and code not in cut}
    parts = {file: _parts(file, numbered) for file in files if file not in written}
    work = [f for f in parts if f.is_work] or [f for f in parts if f.lesson]
    uses = Counter(part for file in work for part in parts[file])
    shared = {part for part in uses if uses[part] == len(work) and not is_listed(part)}
    for file, own in parts.items():
        kept = {key: text for key, text in own.items() if key not in shared}
        written[file] = Name(tuple(kept), "/".join((kept or own).values()))
    return written


def _number(file: File) -> str:
    return (file.lesson or "").removeprefix("0")


def _parts(file: File, numbered: set[str]) -> dict[Words, str]:
    stem, pattern = file.stem, _NOT_A_NAME
    if code := _number(file):
        pattern += rf"|(?<![a-z])(lesson|lab)[ _-]?0?{code}(?![a-z\d])"
        if not re.search(pattern, stem, re.I) and _AT_AN_END.sub("", stem) not in numbered:
            stem = re.sub(rf"^0?{code}([ _-]|$)|([ _-]|(?<=[^ -~]))0?{code}$", "", stem)
    cut = "/".join(
        re.sub(pattern, "/", each, flags=re.I) for each in [*file.entry.place[:-1], stem]
    )
    return {words(part): part.strip(" _-") for part in cut.split("/") if words(part)}


def _by_platform(files: list[File], is_listed: Callable[[Words], bool]) -> dict[File, Name]:
    named = {file: name for file in files if (name := _platforms_name(file))}
    # Only Blackboard's receipt has the name, and shows where the username begins.
    receipts = {name: file.receipt for file, name in named.items() if file.receipt}
    canvas = {file: name for file, name in named.items() if name.platform == CANVAS}
    fits = [file in canvas for file in files if file.is_work]
    is_canvas = 2 * sum(fits) >= len(fits) and _is_canvas(canvas)
    for file, name in list(named.items()):
        if name in receipts and name.id.endswith(receipts[name][1]):
            named[file] = replace(name, text=receipts[name][0], id=receipts[name][1])
        if file in canvas and not (is_canvas and (all(fits) or is_listed(name.key[0]))):
            del named[file]
    return named


def _platforms_name(file: File) -> Name | None:
    for part in file.entry.place:
        for platform, pattern in _PATTERNS:
            if match := re.match(pattern, part):
                found = match.groupdict("")
                text = found.pop("text", "") or found["id"]
                return Name((words(text),), text, platform, **found)
    return None


def _is_canvas(named: dict[File, Name]) -> bool:
    """A course code, a date or a student number can make any one name look like Canvas's."""
    uploads = {(name, name.upload) for name in named.values() if name.upload}
    names = set(named.values())
    copies = Counter((name, file.lesson) for file, name in named.items() if file.is_work)
    return (
        len({upload.partition("_")[0] for _, upload in uploads}) == len(uploads)
        and len({name.id for name in names}) == len(names)
        and (len({name.key for name in names}) > 1 or len(uploads) == 1)
        and 2 * len({name for (name, _), n in copies.items() if n > 1}) <= len(names)
    )
