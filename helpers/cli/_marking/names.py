"""What a file's or a folder's name says about whose it is."""

import re
from dataclasses import dataclass, field

from helpers.course import outline

from .download import NOTEBOOK_ENDING

CANVAS, MOODLE, BLACKBOARD = "Canvas", "Moodle", "Blackboard"

_PLATFORMS = {
    MOODLE: re.compile(r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_"),
    BLACKBOARD: re.compile(
        r"[^_]*_(?P<name>.+?)_attempt_(?P<attempt>\d{4}(-\d\d){5})(_|\.txt$)",
    ),
    CANVAS: re.compile(
        r"(?:(?:LATE_)?(?=anon_)|(?P<name>.+?)_(?:LATE_|late_)?)(?P<id>anon_[A-Za-z\d]+|\d+)_"
        r"(?:LATE_)?(?:(?P<attempt>[1-9]\d{2,})_|(?:text|link)\.html$)"
    ),
}
_RECEIPT = re.compile(r"_attempt_[\d-]{19}\.txt$")
_DATE = re.compile(r"20\d\d([01]\d[0-3]\d)?")
_LESSON = re.compile(
    "|".join(
        [
            *(
                each.file.removesuffix(".ipynb").replace("_", "[ _-]")
                for each in outline().values()
            ),
            r"(?:lesson|\blab|(?<=_)lab)[ _-]?\d\d?(?:b(?![a-z]))?",
        ]
    ),
    re.IGNORECASE,
)
_COPY_MARK = re.compile(r"^Copy of |( ?\(\d\d?\)|-Copy\d+| (- )?copy( \d)?)+$", re.IGNORECASE)
_PART_OF_A_COURSE = re.compile(r"(week|part|unit|day|session)?[ _-]?\d\d?b?", re.IGNORECASE)


@dataclass(frozen=True)
class Owner:
    """Two are equal if they are one student. A later hand-in has a greater `attempt`."""

    key: str
    name: str = field(compare=False)
    platform: str = ""
    id: str = field(default="", compare=False)
    attempt: int = field(default=0, compare=False)


def named(name: str) -> Owner:
    return Owner(name.casefold(), name)


def platform_owner(name: str) -> Owner | None:
    """The student, if a course platform made this name."""
    for platform, pattern in _PLATFORMS.items():
        if not (match := pattern.match(name)):
            continue
        parts = match.groupdict()
        student, student_id = parts["name"], parts.get("id", parts["name"])
        attempt = int((parts.get("attempt") or "0").replace("-", ""))
        if platform == CANVAS:  # which runs the words of a name together, so the id helps
            student = f"{student}_{student_id}" if student else student_id
        # Plain names can look like Canvas's, and a date that several share is nobody's id.
        key = student if _DATE.fullmatch(student_id) and platform == CANVAS else student_id
        return Owner(key, student, platform, student_id, attempt)
    return None


def is_receipt(file_name: str) -> bool:
    return bool(_RECEIPT.search(file_name))


def on_receipt(first_line: str, owner: Owner) -> Owner | None:
    """The student in a line such as "Name: Ann Lee (alee)", if the file's name agrees."""
    match = re.fullmatch(r"[^:]+: (.+) \((.+)\)", first_line.strip())
    if match and owner.id.endswith(match[2]):
        return Owner(match[2], match[1], BLACKBOARD, match[2])
    return None


def stem_of(file_name: str) -> str:
    """Without its ending, or the mark that a second download gets."""
    return _COPY_MARK.sub("", re.sub(r"(?i)\.zip$", "", NOTEBOOK_ENDING.sub("", file_name)))


def name_in(file_name: str) -> str:
    """What is left of a file's name without the lesson's. It may be empty."""
    before, *after = _LESSON.split(stem_of(file_name), maxsplit=1)
    rest = [before, *(re.sub(r"^-\d$", "", part) for part in after)]
    return " ".join(filter(None, (part.strip(" _-") for part in rest)))


def name_before_lesson(file_name: str) -> str:
    before, *after = _LESSON.split(stem_of(file_name), maxsplit=1)
    return before.strip(" _-") if after else ""


def without_code(name: str, lesson: str | None) -> str:
    """Ben_03 without the 03, if that is the notebook's lesson."""
    return re.sub(rf"^{lesson}[ _-]+|[ _-]+{lesson}$", "", name) if lesson in outline() else name


def could_be_a_student(folder_name: str) -> bool:
    return bool(name_in(folder_name)) and not _PART_OF_A_COURSE.fullmatch(folder_name)
