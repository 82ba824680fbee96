"""Which of a download's names prove a student, once the names beside them are seen too."""

from collections import Counter

from .names import Name
from .roster import Person, Roster
from .submission import File
from .words import Words, plain, words

Groups = dict[Name, list[File]]


def prove(
    groups: Groups, trimmed: dict[Name, Name], roster: Roster
) -> tuple[dict[Name, set[Person]], dict[Name, str]]:
    """Whom each name proves, and why a name with no id may be either of two people's."""
    by_id = {name: roster.by_id(trimmed[name]) for name in groups}
    proved = {name: by_id[name] or roster.by_name(trimmed[name]) for name in groups}
    done = Counter((p, n) for name in groups for p in proved[name] for n in _lessons(groups[name]))
    letters = {name: _letters(trimmed[name]) for name in groups if not by_id[name]}
    alike = Counter(filter(None, letters.values()))  # as Ann Lee, Lee Ann and Ann Lee (1) are
    spellings = [(plain(words(n)), p) for p in roster.people for n in (p.name, p.turned)]
    rivals = {}
    for name in letters:
        own, lessons = plain(trimmed[name].words), _lessons(groups[name])
        if alike[letters[name]] > 1:
            rivals[name] = "another file has the same name, and may be another's"
        elif proved[name] and letters[name]:
            longer = {p for spelt, p in spellings if spelt[: len(own)] == own} - proved[name]
            if idle := sorted(p.name for p in longer if not all(done[p, n] for n in lessons)):
                rivals[name] = f"it may be short for {' or '.join(idle)}"
            elif any(done[p, n] > 1 for p in proved[name] for n in lessons):
                rivals[name] = "this student has the same lesson under another name"
    return proved | {name: set() for name in rivals}, rivals


def _lessons(files: list[File]) -> set[str]:
    return {file.lesson for file in files if file.lesson and not file.reason}


def _letters(name: Name) -> Words:
    return tuple(sorted(word for word in plain(name.words) if not word.isdigit()))
