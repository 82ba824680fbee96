"""Find the row of a gradebook that a file belongs to. In any doubt, there is none."""

import itertools
import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass

from .names import BLACKBOARD, DRAFT, MOODLE, Owner, without_lesson

NO_ROW = "its name fits no row of the gradebook"
SEVERAL_ROWS = "its name could be another student's"
_CHINESE_LABEL = re.compile("作业|实验|班|第.{1,3}?[次周章课]")  # these touch a name, with no space
_NAME_BESIDE_A_NUMBER = re.compile(r"([A-Z][a-z]+|[^ -~]+)(?=\d)|(?<=\d)([A-Z][a-z]+|[^ -~]+)")


@dataclass(eq=False)
class Person:
    """A student's row. `aliases` are their name, login and ids, and `groups` are Moodle's."""

    row: list[str]
    name: str
    id: str
    aliases: list[str]
    points: str = ""
    groups: tuple[str, ...] = ()


class Roster:
    def __init__(self, people: list[Person], platform: str) -> None:
        self.people, self.platform = people, platform
        self._known: dict[str, set[Person]] = defaultdict(set)
        self._doubted: set[str] = set()
        self._usual: set[str] = set()
        for person in people:
            for words in map(_words, person.aliases):
                for turn in range(len(words)):  # so that "Lee, Ann" is also "Ann Lee"
                    self._known[_key(words[turn:] + words[:turn])].add(person)
        self._name_words = {word for each in people for word in _words(each.name) if word[1:]}

    def learn_habits(self, paths: list[str]) -> None:
        """Find the numbers that may be a course's or a year, and the words that are no names."""
        each_held = list(map(self._held, paths))
        users: dict[str, set[Person]] = defaultdict(set)
        for path, held in zip(paths, each_held, strict=True):
            rows = set.intersection(*(self._known[key] for key in held)) if held else set()
            if held and not rows:
                self._doubted |= set(filter(str.isdigit, held))
            for word in telling_words(path):
                users[word] |= rows
        everywhere = set.intersection(*each_held or [set()])
        self._doubted |= {key for key in everywhere if re.fullmatch(r"\d{3,4}", key)}
        self._usual = {word for word, rows in users.items() if len(rows) > 1}

    def rows_of(self, path: str, owner: Owner | None) -> tuple[list[Person], str]:
        """One row, or a group's, or none. The reason is for when there is none."""
        platform, name, id = (owner.platform, owner.key[0], owner.id) if owner else ("", "", "")
        if owner and platform:  # which knows better than the name that the student gave the file
            path = f"{owner.name}/{id}" if platform == BLACKBOARD else name
        if platform == self.platform == MOODLE:
            groups = {g for each in self.people for g in each.groups if _words(g) == _words(name)}
            if groups:  # then the id is the group's, though it may be a student's too
                members = [each for each in self.people if groups.intersection(each.groups)]
                return members if len(groups) == 1 else [], SEVERAL_ROWS
            path = f"{name} {id}"  # as in "Participant 12", when the marking is anonymous
        held = self._held(path)
        fits = [self._known[key] for key in held - self._doubted]
        if platform and platform == self.platform:
            fits.append({each for each in self.people if each.id == id})
            if not fits[-1] or (platform == MOODLE and not held):
                return [], NO_ROW
        elif not held:
            return [], NO_ROW
        rows = list(set.intersection(*fits)) if fits else []
        if len(rows) != 1 or any(rows[0] not in self._known[key] for key in held):
            return [], SEVERAL_ROWS
        if not platform and self._is_anothers(path, held, rows[0]):
            return [], SEVERAL_ROWS
        return rows, SEVERAL_ROWS

    def _held(self, path: str) -> set[str]:
        """The aliases that it holds as whole words, less those that are inside a longer one."""
        held = set()
        for words in map(_words, path.split("/")):
            ends = itertools.combinations(range(len(words) + 1), 2)
            spans = [(a, b) for a, b in ends if _key(words[a:b]) in self._known]
            for a, b in spans:
                if sum(start <= a and b <= end for start, end in spans) == 1:
                    held.add(_key(words[a:b]))
        return {key for key in held if not re.fullmatch(r"\d\d?|[a-z]", key)}  # a date or a section

    def _is_anothers(self, path: str, held: set[str], person: Person) -> bool:
        """Whether it has what may be another name or id in place of this row's."""
        words, own = set(_words(path)), set(_words(" ".join(person.aliases)))
        ids = {word for word in own if re.fullmatch(r"\d{5,}", word)}
        numbers = {word for word in words if word.isdigit() and len(word) in map(len, ids)}
        strange = any(word[1:] for word in telling_words(path) - own - self._usual)
        names, has_only_numbers = words & self._name_words, all(map(str.isdigit, held))
        is_doubted = names or (strange and has_only_numbers)
        return bool((is_doubted and not names & own) or (numbers and not numbers & ids))


def telling_words(path: str) -> frozenset[str]:
    """Those that could be part of a name."""
    words = _words(" ".join(map(without_lesson, path.split("/"))))
    return frozenset(word for word in words if word.isalpha() and not DRAFT.fullmatch(word))


def _words(text: str) -> list[str]:
    """Without case or accents. A name may touch a number, but a login or a code may hold one."""
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))
    spaced = "".join(each if unicodedata.category(each)[0] in "LMN" else " " for each in plain)
    for pattern in (_CHINESE_LABEL, _NAME_BESIDE_A_NUMBER):
        spaced = pattern.sub(r" \g<0> ", spaced)
    return spaced.casefold().split()


def _key(words: list[str]) -> str:
    """Canvas runs a name's words together. A date's numbers must not make an id."""
    return ("-" if all(map(str.isdigit, words)) else "").join(words)
