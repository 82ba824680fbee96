"""Whose a file looks like: for a suggestion, and for whether the teacher's answer may be reused."""

import difflib
from collections import Counter, defaultdict
from functools import cache

from helpers.course import outline

from .names import Name
from .roster import Person, Roster
from .submission import File
from .words import Words, plain, spans, words

WHOLE = "it has this student's name or id, and nobody else's"
_FILES = " ".join(each.file for each in outline().values())
_NOT_NAMES = set(words(f"{_FILES} my-course.zip lesson lab week untitled"))


class Likeness:
    """`learnt` has texts that the teacher has said are a student's."""

    def __init__(self, roster: Roster, learnt: list[tuple[Words, Person]]) -> None:
        self._users: dict[str, set[Person]] = defaultdict(set)
        self._wholes: dict[Person, list[set[str]]] = {}
        for person in roster.people:
            name = plain(words(person.name.partition(" (")[0]))
            run_together = [{"".join(name[n:] + name[:n])} for n in range(len(name))]
            ids = [set(words(id)) for id in person.ids if id[2:]]
            self._wholes[person] = [each for each in [set(name), *run_together, *ids] if each]
            for word in set().union(*self._wholes[person]):
                if word[1:] or not word.isascii():
                    self._users[word].add(person)
        self._nicknames: dict[str, set[Person]] = defaultdict(set)
        for text, person in learnt:
            for word in set(filter(str.isalpha, plain(text))) - _NOT_NAMES:
                self._nicknames[word].add(person)
        self._spellings = [word for word in self._users if not word.isdigit()]
        self._near = cache(self._nearest)

    def whole(self, text: Words) -> list[Person]:
        """Those whose whole name, in any order, or whose id is in the text."""
        said = plain(text)
        held = {"".join(said[a:b]) for a, b in spans(said)}
        return [p for p in self.resembling(text) if any(each <= held for each in self._wholes[p])]

    def resembling(self, text: Words) -> list[Person]:
        scores = self._scores(text)
        return sorted(scores, key=lambda person: (-scores[person], person.name))

    def can_only_be(self, text: Words) -> set[Person]:
        """The one student whom it names in full, or else the only one whom it resembles at all."""
        found = self.whole(text) or self.resembling(text)
        return set() if found[1:] else set(found)

    def likeliest(self, text: Words) -> list[Person]:
        scores = self._scores(text)
        if not scores:
            for users in (self._nicknames[word] for word in set(plain(text))):
                if len(users) == 1:
                    scores[next(iter(users))] += 1
        best = max(scores.values(), default=0) - 1e-9
        return sorted((each for each in scores if scores[each] > best), key=lambda p: p.name)

    def _scores(self, text: Words) -> dict[Person, float]:
        """A word that few students have says the most."""
        scores: dict[Person, float] = defaultdict(float)
        for word in set(plain(text)):
            for known in self._near(word) | ({word} & self._users.keys()):
                for person in self._users[known]:
                    scores[person] += (1 if known == word else 0.25) / len(self._users[known])
        return scores

    def _nearest(self, word: str) -> set[str]:
        """Spellings that begin alike, where one is the start of the other or close to it."""
        if word in _NOT_NAMES or not word[2:]:
            return set()
        alike = [each for each in self._spellings if each[0] == word[0]]
        starts = (w for w in alike if w.startswith(word) or (w[2:] and word.startswith(w)))
        return {*starts, *difflib.get_close_matches(word, alike, cutoff=0.8)}


def doubt(
    name: Name, likeness: Likeness, has_work: dict[Person, str], rival: str
) -> tuple[str, str]:
    """Why the teacher is asked, and the suggestion."""
    text = words(f"{name.text} {name.id}")
    likely = likeness.likeliest(text)
    if not likely:
        return "it is like no name on the list", ""
    whole, resembling = likeness.whole(text), likeness.resembling(text)
    free = [person for person in likely if person in whole and person not in has_work] or likely
    if (others := whole or resembling or likely)[1:]:
        why = f"it may be {' or '.join(person.name for person in others[:4])}"
    elif whole:
        why = rival or WHOLE
    elif resembling:
        why = "it has only a part of this student's name, or another spelling"
    else:
        why = "you gave this student a file with one of these words"
    if not free[1:] and free[0] in has_work:
        why += f". {free[0].name} has also handed in {has_work[free[0]]}"
    return why, "" if free[1:] else free[0].name


def to_join(groups: dict[Name, list[File]]) -> dict[Name, str]:
    """Without a list: a folder in which no lesson comes twice, or a shorter name in this one."""
    lessons: dict[tuple[Words, ...], Counter[str | None]] = defaultdict(Counter)
    for name, files in groups.items():
        lessons[name.key[:1]].update({file.lesson for file in files})
    sharers = Counter(name.key[:1] for name in groups)
    sets = {name: Counter(plain(name.words)) for name in groups if name.key}
    suggested = {}
    for name, own in sets.items():
        inside = (other for other, theirs in sets.items() if theirs <= own)
        shortest = min(inside, key=lambda other: (sets[other].total(), other.text))
        if shortest != name:
            suggested[name] = shortest.text
        elif name.key[1:] and sharers[name.key[:1]] > 1 == max(lessons[name.key[:1]].values()):
            suggested[name] = name.text.partition("/")[0]
    return suggested
