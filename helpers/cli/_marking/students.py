"""Sort a download's files among the students, and choose the notebooks to run."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace

from . import names
from .download import NOTEBOOK_ENDING, Entry, Place, is_zip
from .names import Owner
from .submission import PRACTICE, Submission, read_submission

NOT_A_NOTEBOOK = "it is not a notebook"


@dataclass
class Student:
    """Each of their files is in `notebooks`, in `set_aside` with a reason, or in `problems`."""

    name: str
    id: str = ""
    platform: str = ""
    notebooks: list[tuple[str, Submission]] = field(default_factory=list)
    set_aside: list[tuple[str, str]] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


@dataclass
class _File:
    entry: Entry
    submission: Submission | None = None
    error: str = ""
    owner: Owner | None = None
    label: str = ""

    @property
    def is_work(self) -> bool:
        return bool(self.submission or self.error)


def find_students(
    entries: list[Entry], download_name: str, lessons: Collection[str] | None = None
) -> tuple[list[Student], list[str]]:
    """The students, and the files that are nobody's. With `lessons`, others are set aside."""
    files = [_opened(entry) for entry in entries]
    _share_out(files, (), download_name)
    _read_receipts(files)
    by_owner: dict[Owner | None, list[_File]] = defaultdict(list)
    for file in files:
        by_owner[file.owner].append(file)
    students = [_student(owner, own, lessons) for owner, own in by_owner.items() if owner]
    namesakes = Counter(student.name for student in students)
    for student in students:
        if namesakes[student.name] > 1 and student.id:
            student.name += f" ({student.id})"
    students.sort(key=lambda student: student.name)
    return students, [file.label for file in by_owner[None] if not file.entry.is_folder]


def _opened(entry: Entry) -> _File:
    try:
        if entry.path and entry.is_notebook:
            return _File(entry, read_submission(entry.path))
        return _File(entry, error=entry.error)
    except (ValueError, OSError) as error:
        return _File(entry, error=str(error))


def _children(files: list[_File], folder: Place) -> dict[str, list[_File]]:
    """Each name in the folder, with everything at it or under it."""
    children = defaultdict(list)
    for file in files:
        if len(file.entry.place) > len(folder):
            children[file.entry.place[len(folder)]].append(file)
    return children


def _is_folder(files: list[_File], place: Place) -> bool:
    return any(file.entry.is_folder or file.entry.place != place for file in files)


def _share_out(files: list[_File], folder: Place, folder_name: str) -> None:
    """Give an owner to each file in a folder that holds a class."""
    children = _children(files, folder)
    loose = []
    for name, own in children.items():
        place = (*folder, name)
        owner = names.platform_owner(name)
        if not owner and _is_folder(own, place):
            if _holds_a_class(own, place, folder_name, _is_alone(name, children, folder)):
                _share_out(own, place, name)
                continue
            owner = names.named(names.name_in(name) or name if is_zip(name) else name)
        elif not owner and own[0].is_work:
            owner = names.named(names.name_in(name) or NOTEBOOK_ENDING.sub("", name))
            loose += own
        for file in own:
            file.owner = owner
            file.label = "/".join(file.entry.place[len(place) :]) or name
    _drop_lesson_codes(loose)


def _is_alone(name: str, children: dict[str, list[_File]], folder: Place) -> bool:
    return not any(
        _is_folder(own, (*folder, other)) or own[0].is_work
        for other, own in children.items()
        if other != name
    )


def _holds_a_class(files: list[_File], folder: Place, parent_name: str, is_alone: bool) -> bool:
    """Whether a folder only wraps the students, rather than being one of them."""
    below = {name for file in files for name in file.entry.place[len(folder) :]}
    on_a_platform = set(filter(None, map(names.platform_owner, below)))
    if len(on_a_platform) > 1 or not is_alone:
        return len(on_a_platform) > 1
    children = _children(files, folder)
    # Zipping or unzipping a class wraps it in a folder of the same name.
    is_rewrapped = names.stem_of(folder[-1]) == names.stem_of(parent_name)
    people = set(_people(children, folder, is_rewrapped))
    return (
        bool(on_a_platform)
        or len(people) > 1
        or any(
            _holds_a_class(own, (*folder, name), folder[-1], is_alone=True)
            for name, own in children.items()
            if _is_folder(own, (*folder, name)) and _is_alone(name, children, folder)
        )
    )


def _people(children: dict[str, list[_File]], folder: Place, is_rewrapped: bool) -> Iterator[str]:
    for name, own in children.items():
        if not any(file.is_work for file in own):
            continue
        if _is_folder(own, (*folder, name)):
            person = name if names.could_be_a_student(name) else ""
        else:
            person = names.name_in(name) if is_rewrapped else names.name_before_lesson(name)
        if person:
            yield person


def _drop_lesson_codes(loose: list[_File]) -> None:
    """Ben_03 is Ben's lesson 03, unless the numbers are mostly not lessons, as in student_07."""
    numbered, shortened = 0, []
    for file in loose:
        name = file.owner.name if file.owner else ""
        short = names.without_code(name, file.submission.lesson if file.submission else None)
        numbered += short != name or any(map(str.isdigit, name))
        if short != name:
            shortened.append((file, short))
    if 2 * len(shortened) > numbered:
        for file, short in shortened:
            file.owner = names.named(short)


def _read_receipts(files: list[_File]) -> None:
    """Only Blackboard's receipt has the student's name, and says where the username begins."""
    known = {}
    for file in files:
        if file.owner and file.entry.path and names.is_receipt(file.entry.place[-1]):
            with file.entry.path.open(encoding="utf-8-sig", errors="replace") as receipt:
                if owner := names.on_receipt(receipt.readline(300), file.owner):
                    known[file.owner] = owner
    for file in files:
        if file.owner and file.owner in known:
            file.owner = replace(known[file.owner], attempt=file.owner.attempt)


def _student(owner: Owner, files: list[_File], lessons: Collection[str] | None) -> Student:
    student = Student(owner.name, owner.id, owner.platform)
    for file in files:
        if file.error:
            student.problems.append(f"{file.label}: not marked, because {file.error}")
        elif names.is_receipt(file.label):
            student.set_aside.append((file.label, "it is Blackboard's receipt"))
        elif file.submission is None:
            if not file.entry.is_folder:
                student.set_aside.append((file.label, NOT_A_NOTEBOOK))
        elif file.submission.lesson == PRACTICE:
            student.set_aside.append((file.label, "it is for practice"))
        elif lessons and file.submission.lesson not in {*lessons, None}:
            student.set_aside.append((file.label, "it is not one of the lessons that were set"))
        elif any(_replaces(other, file) for other in files):
            student.set_aside.append((file.label, "a later attempt replaces it"))
        else:
            student.notebooks.append((file.label, file.submission))
    if not student.notebooks and not student.problems:
        student.problems.append("handed in no notebook to mark")
    return student


def _replaces(later: _File, earlier: _File) -> bool:
    if not (later.owner and earlier.owner and later.submission and earlier.submission):
        return False
    return (
        later.owner.attempt > earlier.owner.attempt
        and later.submission.lesson == earlier.submission.lesson
        and bool(later.submission.checked & earlier.submission.checked)
    )
