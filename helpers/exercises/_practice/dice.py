"""Drawing a setting, and numbers that are friendly enough for paper."""

import random
from collections.abc import Iterable
from typing import NamedTuple, TypeVar

from helpers.language import tr, tr_later

T = TypeVar("T")


class Unsuitable(Exception):
    """These numbers make a poor question, so others should be drawn."""


def require(condition: object) -> None:
    if not condition:
        raise Unsuitable


def is_neat(value: float, decimals: int = 2) -> bool:
    return abs(round(value, decimals) - value) < 1e-9


class Setting(NamedTuple):
    owner: str
    row: str
    rows: str
    positive: str
    negative: str

    @property
    def opening(self) -> str:
        return tr("{s.owner}'s model flags {s.rows} that may be {s.positive}.").format(s=self)

    def label(self, truth: int) -> str:
        return self.positive if truth else self.negative


# A Setting's parts are one text, since each word's translation depends on the others.
SETTINGS = [
    tr_later("A bank | payment | payments | fraudulent | genuine"),
    tr_later("A glass factory | bottle | bottles | cracked | good"),
    tr_later("A clinic | patient | patients | ill | healthy"),
    tr_later("An orchard | pear | pears | bruised | perfect"),
    tr_later("A forum | comment | comments | rude | polite"),
    tr_later("A water company | sample | samples | polluted | clean"),
    tr_later("A courier | parcel | parcels | damaged | whole"),
    tr_later("A vineyard | vine | vines | diseased | healthy"),
    tr_later("A university | login | logins | hostile | harmless"),
    tr_later("A post office | banknote | banknotes | forged | genuine"),
    tr_later("A city | pipe | pipes | leaking | watertight"),
    tr_later("A factory | battery | batteries | faulty | good"),
    tr_later("A travel site | review | reviews | fake | honest"),
    tr_later("A railway | wheel | wheels | worn | safe"),
    tr_later("A bakery | cake | cakes | burnt | good"),
    tr_later("A newspaper | photo | photos | blurred | sharp"),
]


class Counts(NamedTuple):
    tp: int
    fp: int
    fn: int
    tn: int

    @property
    def positives(self) -> int:
        return self.tp + self.fn

    @property
    def negatives(self) -> int:
        return self.fp + self.tn

    @property
    def alarms(self) -> int:
        return self.tp + self.fp

    @property
    def total(self) -> int:
        return sum(self)


class Dice:
    """All is built on `random()`, the one method that Python keeps the same in every version."""

    def __init__(self, seed: str) -> None:
        self.random = random.Random(seed).random

    def pick(self, options: Iterable[T]) -> T:
        choices = list(options)
        return choices[int(self.random() * len(choices))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self.random())

    def some(self, items: Iterable[T], count: int) -> list[T]:
        return self.shuffled(items)[:count]

    def counts(self) -> Counts:
        """A confusion matrix with round totals, in which positives are the rarer class."""
        positives = self.pick([20, 40, 50, 60, 80, 100, 200])
        tp = positives * self.pick(range(3, 10)) // 10
        alarms = self.pick([20, 25, 30, 40, 50, 60, 75, 80, 100, 120, 150, 200])
        total = self.pick([200, 250, 300, 400, 500, 600, 1000])
        require(tp < alarms <= total / 2 and positives <= total / 3)
        require((alarms - tp) / (total - positives) < tp / positives / 2)  # better than guessing
        return Counts(tp, alarms - tp, positives - tp, total - positives - alarms + tp)

    def scored_rows(self, count: int, positives: int, ties: bool) -> list[tuple[float, int]]:
        """(score, label) from the highest score down. A tie is between unlike rows."""
        scores = sorted((tenths / 10 for tenths in self.some(range(1, 10), count)), reverse=True)
        labels = self.shuffled([1] * positives + [0] * (count - positives))
        require(sum(labels[: count // 2]) > positives / 2)
        if ties:
            place = self.pick(i for i in range(1, count) if labels[i] != labels[i - 1])
            scores[place] = scores[place - 1]
        return list(zip(scores, labels, strict=True))
