"""Ask the teacher about the files that no path proves, in a CSV, and go by the answers."""

from collections import Counter
from dataclasses import astuple, dataclass, fields, replace
from pathlib import Path

from helpers._encoding import NAME_THE_ENCODING, UNREADABLE
from helpers.course import fingerprint

from .download import require_readable
from .names import CANVAS, Name
from .proofs import Groups, prove
from .roster import Person, Roster
from .sheet import Sheet, new_sheet, texts
from .submission import File
from .suggestions import WHOLE, Likeness, doubt, to_join
from .words import words

YES, NOBODY = "yes", "nobody"
Owners = frozenset[Person | Name]


@dataclass
class Question:
    """A row. `code` tells the name, and these very files, whatever a spreadsheet does to text."""

    files: str
    why: str
    suggestion: str
    student: str
    always: str
    code: str

    @property
    def answer(self) -> str:
        return self.suggestion if _is_yes(self.student) else self.student


_HEADINGS = [each.name for each in fields(Question)]


class Questions:
    """`waiting` has the open questions, and `reused` the files that an older answer has placed."""

    def __init__(self, path: Path, encoding: str | None = None) -> None:
        self.path = path
        self._saved = _read(path, encoding) if path.exists() else []
        self._answered = [row for row in self._saved if row.student]
        self.waiting: dict[Name, Question] = {}
        self.reused: list[str] = []

    def reason_for(self, name: Name) -> str:
        if name in self.waiting:
            return f"it waits for your answer in {self.path.name}"
        return f"{self.path.name} says that it is nobody's"

    def new_content(self) -> bytes | None:
        """The open questions, above every answer so far. None if the file has nothing to gain."""
        saved = {(row.code, row.why) for row in self._saved}
        if all((row.code, row.why) in saved for row in self.waiting.values()):
            return None
        waiting = sorted(
            self.waiting.values(), key=lambda r: (WHOLE not in r.why, not r.suggestion)
        )
        return new_sheet([_HEADINGS, *(list(astuple(row)) for row in waiting + self._answered)])

    def with_list(self, groups: Groups, roster: Roster) -> dict[Name, Owners]:
        trimmed = roster.trimmed(list(groups))
        said = ((words(row.files), _people_in(row.answer, roster)) for row in self._answered)
        likeness = Likeness(
            roster, [(text, each) for text, people in said for each in people or []]
        )
        proved, rivals = prove(groups, trimmed, roster)
        has_work = {person: groups[name][0].path for name in groups for person in proved[name]}
        owners = dict.fromkeys(groups, Owners())
        for name, files in groups.items():
            code = _code(trimmed[name], files)
            given, earlier = self._answers_to(code)
            known = _people_in(earlier.answer, roster) if earlier else None
            is_always = (
                earlier and _is_yes(earlier.always) and not (name.platform and name in rivals)
            )
            is_plain = known and name not in rivals and known == likeness.can_only_be(name.words)
            if given:
                owners[name] |= self._people_for(given, roster)
            elif proved[name] and known != set():  # unless someone unlisted has used the name
                owners[name] |= proved[name]
            elif earlier and known is not None and (is_always or is_plain) and not proved[name]:
                owners[name] |= known
                self.reused.append(f"{_listed(files)}: {earlier.answer}")
            elif any(not file.reason for file in files):
                require_readable(name.text)
                others = {p: path for p, path in has_work.items() if path != files[0].path}
                why, suggestion = doubt(name, likeness, others, rivals.get(name, ""))
                if earlier and known is not None:
                    why += f". For other files of this name, you said {earlier.answer}"
                    suggestion = suggestion if known or proved[name] else NOBODY
                self.waiting[name] = Question(_listed(files), why, suggestion, "", "", code)
        return owners

    def without_list(self, groups: Groups) -> dict[Name, Owners]:
        """Each name is a student, unless an answer calls it by another."""
        suggested, shown = to_join(groups), _shown(list(groups))
        by_text = {
            words(each): shown[name] for name in groups for each in (name.text, shown[name].text)
        }
        owners = dict.fromkeys(groups, Owners())
        for name, files in groups.items():
            code = _code(name, files)
            given, earlier = self._answers_to(code)
            if row := given or (earlier if earlier and _is_yes(earlier.always) else None):
                self.reused += [] if given else [f"{_listed(files)}: {row.answer}"]
                said = shown[name].text if row.answer.casefold() in ("no", "n") else row.answer
                called = [(words(each), each) for each in _names_in(said)]
                owners[name] |= {
                    by_text.setdefault(key, Name((key,), text)) for key, text in called
                }
                continue
            require_readable(shown[name].text)
            owners[name] |= {shown[name]}
            if not name.platform:
                suggestion = earlier.answer if earlier else suggested.get(name, "")
                why = f"marked as a student of its own, {shown[name].text}"
                self.waiting[name] = Question(_listed(files), why, suggestion, "", "", code)
        return owners

    def _answers_to(self, code: str) -> tuple[Question | None, Question | None]:
        """The answer about these very files, and the latest about others of the same name."""
        alike = [row for row in self._answered if row.code.split("-")[0] == code.split("-")[0]]
        return next((row for row in alike if row.code == code), None), next(iter(alike), None)

    def _people_for(self, row: Question, roster: Roster) -> set[Person]:
        if (people := _people_in(row.answer, roster)) is None:
            raise ValueError(
                f"{self.path} gives {row.files} to {row.answer!r}, which is not one student on the"
                f" list. Write their name or id as the list has it, or write {NOBODY}."
            )
        return people


def _read(path: Path, encoding: str | None) -> list[Question]:
    sheet = Sheet(path, encoding)
    header = [title.casefold() for title in sheet.header]
    if not set(_HEADINGS) <= set(header):
        raise ValueError(
            f"{path} should have the headings {', '.join(_HEADINGS)}. Put them back, or name"
            " another file for grade's questions with --whose."
        )
    rows = [Question(*(texts(row)[header.index(h)] for h in _HEADINGS)) for row in sheet.rows]
    for row in rows:
        if UNREADABLE.search(row.answer):
            raise ValueError(f"A student's name in {path} is not Unicode. {NAME_THE_ENCODING}")
        if row.student and not row.code:
            raise ValueError(
                f"{path} has an answer with no code, for {row.files}. Only grade can add a row. To"
                " give a file to another student, put their name in the file's name."
            )
        if row.student and not row.answer:
            raise ValueError(
                f"{path} says {YES} for {row.files}, which has no suggestion. Write the student's"
                f" name, or {NOBODY}."
            )
    return rows


def _people_in(answer: str, roster: Roster) -> set[Person] | None:
    """None unless each name or id in it is one student's."""
    found = [
        {person for person in roster.people if person.name == each} or roster.exactly(words(each))
        for each in _names_in(answer)
    ]
    return set().union(*found) if all(len(each) == 1 for each in found) else None


def _names_in(answer: str) -> list[str]:
    names = (each.strip().removeprefix("'") for each in answer.split(";"))
    return [each for each in names if each and each.casefold() != NOBODY]


def _shown(names: list[Name]) -> dict[Name, Name]:
    """Where most folders hold one student, such a student is called after the folder."""
    sharers = Counter(name.key[:1] for name in names)
    alone = [name for name in names if name.key and sharers[name.key[:1]] == 1]
    short = {name: name.text.partition("/")[0] for name in alone if 2 * len(alone) > len(names)}
    namesakes = Counter(name.text for name in names)
    for name in (each for each in names if each.id and each.id != each.text):
        if name.platform == CANVAS:  # which runs the words of a name together, so the id helps
            short[name] = f"{name.text}_{name.id}"
        elif namesakes[name.text] > 1:
            short[name] = f"{name.text} ({name.id})"
    return {name: replace(name, text=short.get(name, name.text) or "no name") for name in names}


def _code(name: Name, files: list[File]) -> str:
    lasting = str([name.words, name.id if name.platform == CANVAS else ""])
    held = sorted(repr(file.submission or file.entry.place[-1]) for file in files)
    return f"n{fingerprint(lasting)}-{fingerprint(str([name.id, held]))}"


def _listed(files: list[File]) -> str:
    return " | ".join(file.path for file in files)


def _is_yes(cell: str) -> bool:
    return cell.casefold() in (YES, "y")
