"""Sort a download's files among the students, by the rules in docs/teaching/marking.md."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field

from .download import Entry, Place
from .names import Name, names_of
from .questions import Owners, Questions
from .roster import Person, Roster
from .submission import File, Submission
from .words import words


@dataclass
class Student:
    """Each of their files is in `notebooks`, in `set_aside` with a reason, or in `problems`."""

    name: str
    id: str = ""
    person: Person | None = None
    notebooks: list[tuple[str, Submission]] = field(default_factory=list)
    set_aside: list[tuple[str, str]] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


def find_students(
    entries: list[Entry], lessons: Collection[str] | None, roster: Roster | None, asking: Questions
) -> tuple[list[Student], dict[str, list[str]]]:
    """The students, and nobody's files by reason. With `lessons`, the others are set aside."""
    files = [File.opened(entry, lessons) for entry in entries]
    names = names_of(files, roster.holds_a_name if roster else lambda _: False)
    work = [file for file in files if file.is_work]
    is_one_copy = 2 * sum(not names[file].key for file in work) > len(work)
    groups: dict[Name, list[File]] = defaultdict(list)
    for file in work:
        name, folder = names[file], file.folders[0]
        if re.fullmatch(r"\(\d+\)", name.text) or not (name.key or is_one_copy):
            # It names nobody, so only a folder of its own ties it to another file.
            is_own = folder and all(names[f].key == name.key for f in work if folder in f.folders)
            text = "/".join(folder) if is_own else file.path
            name = Name((words(text),), text)
        groups[name].append(file)
    names |= {file: name for name in groups if not name.platform for file in groups[name]}
    whose = asking.with_list(groups, roster) if roster else asking.without_list(groups)

    in_folder: dict[Place, Counter[Owners]] = defaultdict(Counter)
    for file in work:
        for folder in file.folders:
            in_folder[folder][whose[names[file]]] += 1
    own: dict[Person | Name, list[File]] = {each: [] for each in roster.people} if roster else {}
    nobodys = defaultdict(list)
    for file in (each for each in files if each.entry.place not in in_folder):
        name = names[file]
        near = next((in_folder[each] for each in file.folders if each in in_folder), Counter())
        owners, is_top_folder = whose.get(name, Owners()), file.entry.is_folder and not name.key[1:]
        if name not in whose and len(near) == 1 and (near.total() < len(work) or is_one_copy):
            (owners,) = near  # what is not work goes with the work in its folder
        elif name not in whose and roster:
            owners |= roster.by_id(name) or roster.by_name(name)
        elif name not in whose and name.key and (file.lesson or name.platform or is_top_folder):
            owners |= {name}
        for each in owners:
            own.setdefault(each, []).append(file)
        if not owners and not file.entry.is_folder:
            nobodys[file.reason or asking.reason_for(name)].append(file.path)
    students = [_student(who, its_files, names) for who, its_files in own.items()]
    return sorted(students, key=lambda student: student.name), nobodys


def _student(who: Person | Name, files: list[File], names: dict[File, Name]) -> Student:
    shown = who.name if isinstance(who, Person) else who.text
    student = Student(shown, who.id, who if isinstance(who, Person) else None)
    uses = Counter(file.entry.place[-1] for file in files)
    for file in (each for each in files if not each.entry.is_folder):
        label = file.entry.place[-1] if uses[file.entry.place[-1]] == 1 else file.path
        later = (each for each in files if "" < names[file].attempt < names[each].attempt)
        if file.error:
            student.problems.append(f"{label}: not marked, because {file.error}")
        elif file.reason or not file.submission:
            student.set_aside.append((label, file.reason))
        elif any(each.repeats(file) for each in later):
            student.set_aside.append((label, "a later attempt replaces it"))
        else:
            student.notebooks.append((label, file.submission))
    if not (student.notebooks or student.problems or student.person):  # a gradebook says its own
        student.problems.append("no notebook has been marked under this name")
    return student
