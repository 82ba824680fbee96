"""Whose a file looks like. A suggestion is shown to the teacher, and never gives a mark."""

import difflib
from collections import Counter, defaultdict
from functools import cache

from .names import Name
from .roster import Person, Roster
from .submission import File
from .words import Words, plain, words


class Likeness:
    def __init__(self, roster: Roster) -> None:
        self._users: dict[str, set[Person]] = defaultdict(set)
        for person in roster.people:
            name = plain(words(person.name))
            run_together = ("".join(name[n:] + name[:n]) for n in range(len(name)))
            for word in [*name, *run_together, *(w for id in person.ids for w in words(id))]:
                if word[2:] or not word.isascii() or (word in name and word.isalpha()):
                    self._users[word].add(person)
        self._spellings = [word for word in self._users if not word.isdigit()]
        self._near = cache(self._nearest)

    def likeliest(self, text: Words) -> list[Person]:
        """Those who share the most with the text. A word that few have says the most."""
        scores: dict[Person, float] = defaultdict(float)
        for word in set(plain(text)):
            for known in [word] if word in self._users else self._near(word):
                for person in self._users[known]:
                    scores[person] += (1 if known == word else 0.5) / len(self._users[known])
        best = max(scores.values(), default=0) - 1e-9
        return sorted((each for each in scores if scores[each] > best), key=lambda p: p.name)

    def _nearest(self, word: str) -> list[str]:
        return difflib.get_close_matches(word, self._spellings, n=1, cutoff=0.75)


def to_join(groups: dict[Name, list[File]]) -> dict[Name, str]:
    """Without a list: a folder in which no lesson comes twice, or a shorter name in this one."""
    lessons: dict[tuple[Words, ...], Counter[str | None]] = defaultdict(Counter)
    for name, files in groups.items():
        lessons[name.key[:1]].update({file.lesson for file in files})
    sharers = Counter(name.key[:1] for name in groups)
    sets = {name: set(plain(name.words)) for name in groups if name.key}
    suggested = {}
    for name, own in sets.items():
        inside = (other for other, theirs in sets.items() if theirs <= own)
        shortest = min(inside, key=lambda other: (len(sets[other]), other.text))
        if shortest != name:
            suggested[name] = shortest.text
        elif name.key[1:] and sharers[name.key[:1]] > 1 == max(lessons[name.key[:1]].values()):
            suggested[name] = name.text.partition("/")[0]
    return suggested
