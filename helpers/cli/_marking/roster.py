"""Find the row of a gradebook that a name proves. Nothing here goes by a resemblance."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace

from .names import BLACKBOARD, CANVAS, Name
from .words import Words, plain, spans, words


@dataclass(eq=False)
class Person:
    """A student's row. `ids` include logins, `turned` is the name in its other order."""

    row: list[str]
    name: str
    id: str
    ids: list[str]
    turned: str = ""
    points: str = ""
    groups: tuple[str, ...] = ()  # Moodle's


class Roster:
    def __init__(self, people: list[Person], platform: str) -> None:
        self.people, self.platform = people, platform
        self._names: dict[str, set[Person]] = defaultdict(set)
        self._ids: dict[Words, set[Person]] = defaultdict(set)
        namesakes = Counter(person.name for person in people)
        for place, person in enumerate(people, 1):
            for name in filter(None, [person.name, person.turned]):
                self._names["".join(plain(words(name)))].add(person)  # Canvas leaves out spaces
            for id in filter(None, person.ids):
                self._ids[words(id)].add(person)
            if namesakes[person.name] > 1:
                person.name += f" ({person.id or f'row {place}'})"

    def exactly(self, text: Words) -> set[Person]:
        return _if_one(self._named(text) | self._ids.get(text, set())) if text else set()

    def holds_a_name(self, text: Words) -> bool:
        return any(self._named(text[a:b]) for a, b in spans(text))

    def by_id(self, name: Name) -> set[Person]:
        """The student whose id the platform wrote, or whose id and name are both in the path."""
        if name.platform == BLACKBOARD:
            return _if_one(self._ids.get(words(name.id), set()))
        text = name.words
        if name.platform and name.platform == self.platform:
            groups = {g for each in self.people for g in each.groups if words(g) == text}
            if len(groups) == 1:  # then the id is the group's, though it may be a student's too
                return {each for each in self.people if groups.intersection(each.groups)}
            rows, named = {each for each in self.people if each.id == name.id}, self._named(text)
            anonymous = self._ids.get((*text, name.id), set())
            return rows if self.platform == CANVAS and not named else rows & (named | anonymous)
        text += words(name.id)
        named_at = [(a, b) for a, b in spans(text) if self._named(text[a:b])]
        longest = [(a, b) for a, b in named_at if sum(c <= a and b <= d for c, d in named_at) == 1]
        ids = [
            self._ids.get(text[a:b], set())
            for a, b in spans(text)
            if "".join(text[a:b])[2:]  # a shorter one may be a date or a section
            and all(b <= c or d <= a for c, d in longest)
        ]
        named_rows = [self._named(text[a:b]) for a, b in longest]
        return _if_one(set().union(*ids).intersection(*named_rows)) if longest else set()

    def by_name(self, name: Name) -> set[Person]:
        """The student whose name or id is all of the path."""
        has_another_id = name.platform and name.platform in (BLACKBOARD, self.platform)
        return set() if has_another_id else self.exactly(name.words)

    def trimmed(self, names: list[Name]) -> dict[Name, Name]:
        """Without the words that all begin or end with, if that leaves several listed students.

        One would prove nothing: Mary Ann Lee and Mary Roy both begin with Mary.
        """
        texts = {name: name.words for name in names if not name.platform}
        lead, tail = (_agreeing([text[::way] for text in texts.values()]) for way in (1, -1))
        cuts = [slice(a, -b or None) for a in range(lead + 1) for b in range(tail + 1)]
        found = [len({p for t in texts.values() for p in self.exactly(t[cut])}) for cut in cuts]
        cut = cuts[found.index(max(found)) if max(found) > 1 else 0]
        return {n: replace(n, key=(texts[n][cut],)) if n in texts else n for n in names}

    def _named(self, text: Words) -> set[Person]:
        return self._names.get("".join(plain(text)), set())


def _agreeing(texts: list[Words]) -> int:
    return [*(len(set(each)) > 1 for each in zip(*texts, strict=False)), True].index(True)


def _if_one(people: set[Person]) -> set[Person]:
    return people if len(people) == 1 else set()
