"""Sort a download's files among the students, by the rules in docs/teaching/marking.md."""

import itertools
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

from helpers._encoding import UNREADABLE

from .download import Entry, is_zip
from .names import CANVAS, Owner, platform_owner, stem_of, without_lesson
from .roster import Person, Roster, telling_words
from .submission import PRACTICE, Submission, read_submission

NOT_A_NOTEBOOK = "it is not a notebook"
TWO_NAMES = "two names with the same lesson fit one row"
_RECEIPT = re.compile(r"_attempt_[\d-]{19}\.txt$")


@dataclass
class Student:
    """Each of their files is in `notebooks`, in `set_aside` with a reason, or in `problems`."""

    name: str
    id: str = ""
    person: Person | None = None
    notebooks: list[tuple[str, Submission]] = field(default_factory=list)
    set_aside: list[tuple[str, str]] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


@dataclass
class _File:
    entry: Entry
    submission: Submission | None = None
    error: str = ""
    owner: Owner | None = None

    @property
    def is_work(self) -> bool:
        return bool(self.submission or self.error)

    @property
    def lesson(self) -> str | None:
        lesson = self.submission.lesson if self.submission else None
        return None if lesson == PRACTICE else lesson

    @property
    def path(self) -> str:
        return "/".join(self.entry.place)


def find_students(
    entries: list[Entry], lessons: Collection[str] | None = None, roster: Roster | None = None
) -> tuple[list[Student], dict[str, list[str]]]:
    """The students, and nobody's files by reason. With `lessons`, the others are set aside."""
    files = [_opened(entry) for entry in entries]
    if not _by_platform(files):
        _by_folder(files, depth=0, above="")
        if roster:
            roster.learn_habits([file.path for file in files if file.is_work])
    own: dict[Owner | Person, list[_File]] = {each: [] for each in roster.people} if roster else {}
    nobodys = defaultdict(list)
    for file in files:
        whose: Sequence[Owner | Person] = [file.owner] if file.owner else []
        reason = NOT_A_NOTEBOOK
        if roster:
            whose, doubt = roster.rows_of(file.path, file.owner)
            reason = doubt if file.is_work else reason
        for each in whose:
            _require_readable(each.name)
            own.setdefault(each, []).append(file)
        if not whose and not file.entry.is_folder:
            _require_readable(file.path if file.is_work else "")
            nobodys[reason].append(file.path)
    for who, its_files in own.items():
        if roster and not roster.platform and _are_two_peoples(its_files, who.id):
            nobodys[TWO_NAMES] += [file.path for file in its_files if file.is_work]
            its_files.clear()
    students = [_student(who, its_files, lessons) for who, its_files in own.items()]
    namesakes = Counter(student.name for student in students)
    for student in students:
        if namesakes[student.name] > 1 and student.id:
            student.name += f" ({student.id})"
    return sorted(students, key=lambda student: student.name), nobodys


def _are_two_peoples(files: list[_File], id: str) -> bool:
    """Someone who is not on a class list may have the name of someone who is, or a longer one."""
    unsure = [file for file in files if file.lesson and not (id[2:] and id in file.path)]
    return any(
        a.lesson == b.lesson
        and a.owner != b.owner
        and ((a.owner and a.owner.platform) or telling_words(a.path) != telling_words(b.path))
        for a, b in itertools.combinations(unsure, 2)
    )


def _opened(entry: Entry) -> _File:
    try:
        if entry.path and entry.is_notebook:
            return _File(entry, read_submission(entry.path))
        return _File(entry, error=entry.error)
    except (ValueError, OSError) as error:
        return _File(entry, error=str(error))


def _require_readable(name: str) -> None:
    if UNREADABLE.search(name):
        raise ValueError(
            f"The name {UNREADABLE.sub('?', name)!r} is not Unicode. Say how the download's names"
            " are written: --encoding gbk for Chinese, --encoding cp850 for western European zips,"
            " and so on."
        )


def _by_platform(files: list[_File]) -> bool:
    """Give each file its owner, but only if all the work has one platform's names."""
    owners = [(platform_owner(file.entry.place), file) for file in files]
    platforms = {owner and owner.platform for owner, file in owners if file.is_work}
    named = [(owner, file) for owner, file in owners if owner and owner.platform in platforms]
    if len(platforms) != 1 or not named or (CANVAS in platforms and not _is_canvas(named)):
        return False
    receipts = {}
    for owner, file in named:  # only Blackboard's receipt has the name, and the whole username
        if file.entry.path and _RECEIPT.search(file.path):
            with file.entry.path.open(encoding="utf-8-sig", errors="replace") as receipt:
                line = re.fullmatch(r"[^:]+: (.+) \((.+)\)", receipt.readline(300).strip())
            if line and owner.id.endswith(line[2]):
                receipts[owner] = line.groups()
    for owner, file in named:
        name, id = receipts.get(owner, (owner.name, owner.id))
        file.owner = replace(owner, name=name, id=id)
    return True


def _is_canvas(named: list[tuple[Owner, _File]]) -> bool:
    """A course code, a date or a student number can make any one name look like Canvas's."""
    uploads = {
        (each.file_id, file.entry.place[each.depth - 1]) for each, file in named if each.file_id
    }
    owners = {owner for owner, _ in named}
    copies = Counter((owner, file.lesson) for owner, file in named if file.lesson)
    return (
        len(dict(uploads)) == len(uploads)
        and len({owner.id for owner in owners}) == len(owners)
        and (len({owner.key[0] for owner in owners}) > 1 or len(uploads) == 1)
        and 2 * len({owner for (owner, _), n in copies.items() if n > 1}) <= len(owners)
    )


def _by_folder(files: list[_File], depth: int, above: str) -> None:
    """Each folder and each name in this folder is a student. `above` goes before their names."""
    folders, loose = defaultdict(list), []
    for file in files:
        name, *below = file.entry.place[depth:] or [""]
        if name and (below or file.entry.is_folder or is_zip(name)):
            folders[name].append(file)
        elif name and file.is_work:
            loose.append(file)
    worked = [name for name, own in folders.items() if any(file.is_work for file in own)]
    is_alone = len(worked) == 1 and not loose
    crowded = [name for name in worked if _shows_several(folders[name], depth + 1, is_alone)]
    are_sections = 2 * len(crowded) >= len(worked)
    for name, own in folders.items():
        shown = (without_lesson(name) or stem_of(name)) if is_zip(name) else name
        if name in (worked if are_sections else crowded):
            _by_folder(own, depth + 1, above if is_alone else f"{above}{shown}/")
        else:
            _give(own, above + shown, depth)
    for file, name in zip(loose, _names_in(loose), strict=True):
        _give([file], above + name, depth)


def _give(files: list[_File], name: str, depth: int) -> None:
    for file in files:
        file.owner = Owner((*file.entry.place[:depth], name.casefold()), name, depth + 1)


def _names_in(loose: list[_File]) -> list[str]:
    """Each file's name without its lesson, or whole if that could join two people."""
    stems = [stem_of(file.entry.place[-1]) for file in loose]
    names = [without_lesson(stem, file.lesson) for stem, file in zip(stems, loose, strict=True)]
    if any(map(str.__eq__, names, stems)):  # so a bare 03 may be a student's number
        names = list(map(without_lesson, stems))
    found = [(n.casefold(), f.lesson, stem) for n, f, stem in zip(names, loose, stems, strict=True)]
    copies = Counter(each[:2] for each in set(found))
    return [
        name if copies[key, lesson] == 1 and re.search(r"[^\W\d]|\d{3}", name) else stem
        for name, (key, lesson, stem) in zip(names, found, strict=True)
    ]


def _shows_several(files: list[_File], depth: int, is_alone: bool) -> bool:
    """Whether a folder has one lesson under two names, or the names of two people."""
    names_by_lesson, people = defaultdict(set), set()
    for file in files:
        if file.is_work and file.entry.place[depth:]:
            *folders, file_name = file.entry.place[depth:]
            parts = [*map(without_lesson, folders), without_lesson(file_name, file.lesson)]
            names_by_lesson[file.lesson].add((*folders, parts[-1]))
            has_no_lesson = parts == [*folders, stem_of(file_name)]
            if has_no_lesson and not (is_alone or re.search(r"\d{3}", file_name)):
                parts.pop()  # a topic, such as precision.ipynb
            people.add("".join(f"{part.casefold()}/" for part in parts if part))
    is_repeated = any(lesson and len(names) > 1 for lesson, names in names_by_lesson.items())
    return is_repeated or not all(map(max(people, key=len, default="").startswith, people))


def _student(who: Owner | Person, files: list[_File], lessons: Collection[str] | None) -> Student:
    student = Student(who.name, who.id, who if isinstance(who, Person) else None)
    for file in files:
        place = file.entry.place
        label = "/".join(place[file.owner.depth if file.owner else 0 :]) or place[-1]
        if file.error:
            student.problems.append(f"{label}: not marked, because {file.error}")
        elif _RECEIPT.search(label):
            student.set_aside.append((label, "it is Blackboard's receipt"))
        elif file.submission is None:
            if not file.entry.is_folder:
                student.set_aside.append((label, NOT_A_NOTEBOOK))
        elif file.submission.lesson == PRACTICE:
            student.set_aside.append((label, "it is for practice"))
        elif lessons and file.submission.lesson not in {*lessons, None}:
            student.set_aside.append((label, "it is not one of the lessons that were set"))
        elif any(_replaces(other, file) for other in files):
            student.set_aside.append((label, "a later attempt replaces it"))
        else:
            student.notebooks.append((label, file.submission))
    if not student.notebooks and not student.problems:
        student.problems.append("no notebook of theirs was found to mark")
    return student


def _replaces(later: _File, earlier: _File) -> bool:
    if not (later.owner and earlier.owner and later.submission and earlier.submission):
        return False
    return (
        later.owner.attempt > earlier.owner.attempt
        and later.submission.lesson == earlier.submission.lesson
        and bool(later.submission.checked & earlier.submission.checked)
    )
