"""What a file's or a folder's name says about whose it is."""

import re
from dataclasses import dataclass, field

from helpers.course import outline

from .download import NOTEBOOK_ENDING, Place

CANVAS, MOODLE, BLACKBOARD = "Canvas", "Moodle", "Blackboard"

_CANVAS_FILE = r"_(?:LATE_)?(?:(?P<file>[1-9]\d{2,})_|(?:text|link)\.html$)"
_PATTERNS = [
    (MOODLE, r"(?P<name>.+?)_(?P<id>\d*)_?assignsubmission_"),
    (BLACKBOARD, r"[^_]*_(?P<id>.+?)_attempt_(?P<attempt>\d{4}(-\d\d){5})(_|\.txt$)"),
    (CANVAS, r"(?P<name>\D+)(?P<id>\d+)_question_\d+" + _CANVAS_FILE),
    (CANVAS, r"(?:LATE_)?(?P<id>anon_[A-Za-z\d]+)" + _CANVAS_FILE),
    (CANVAS, r"(?P<name>[^\s_A-Z]*(_\d)?)_(?:LATE_|late_)?(?P<id>[1-9]\d*)" + _CANVAS_FILE),
]
_TITLES = [each.file.removesuffix(".ipynb").replace("_", "[ _-]") for each in outline().values()]
_NUMBERED = r"(?<![a-z])(lesson|lab|week)[ _-]?\d\d?([ab](?![a-z]))?(?!\d)"
_LESSON = re.compile("|".join([*_TITLES, _NUMBERED]), re.IGNORECASE)
# Not the "(1)" of a second download, which may be another student's file of the same name.
_OWN_COPY = re.compile(r"^Copy of |(-Copy\d+)+$|\.zip$", re.IGNORECASE)
DRAFT = re.compile(
    r"((final|first|second|try|draft|(home)?work|hw|assignment|notebook|untitled|done|old|new|copy"
    r"|v|作业|实验)\d?[ _-]*)+",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Owner:
    """Two are equal if they are one student. `depth` is how much of a path is their name."""

    key: Place
    name: str = field(compare=False)
    depth: int = field(compare=False)
    id: str = field(default="", compare=False)
    platform: str = field(default="", compare=False)
    attempt: str = field(default="", compare=False)  # a later one sorts later
    file_id: str = field(default="", compare=False)


def platform_owner(place: Place) -> Owner | None:
    """The student, if a course platform could have made one of these names."""
    for depth, part in enumerate(place, 1):
        for platform, pattern in _PATTERNS:
            if match := re.match(pattern, part):
                found = {"name": "", "attempt": "", "file": ""} | match.groupdict("")
                name, id = found["name"] or found["id"], found["id"]
                # Canvas runs the words of a name together, so the id helps.
                shown = f"{name}_{id}" if platform == CANVAS and name != id else name
                return Owner(
                    (name, id), shown, depth, id, platform, found["attempt"], found["file"]
                )
    return None


def stem_of(name: str) -> str:
    return _OWN_COPY.sub("", NOTEBOOK_ENDING.sub("", name))


def without_lesson(name: str, code: str | None = None) -> str:
    """What is left of a name without a lesson's, or this bare code. Empty if it names nobody."""
    rest = _LESSON.sub("/", stem_of(name))
    if code and "/" not in rest:
        rest = re.sub(rf"^{code}[ _-]|[ _-]{code}$", "/", rest)
    rest = " ".join(filter(None, (part.strip(" _-") for part in rest.split("/"))))
    return "" if DRAFT.fullmatch(rest) else rest
