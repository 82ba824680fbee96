"""Drawing a setting, and numbers that are friendly enough for paper."""

import random
from collections.abc import Iterable
from typing import NamedTuple, TypeVar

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
        return f"{self.owner}'s model flags {self.rows} that may be {self.positive}."

    def label(self, truth: int) -> str:
        return self.positive if truth else self.negative


SETTINGS = [
    Setting("A bank", "payment", "payments", "fraudulent", "genuine"),
    Setting("A glass factory", "bottle", "bottles", "cracked", "good"),
    Setting("A clinic", "patient", "patients", "ill", "healthy"),
    Setting("An orchard", "pear", "pears", "bruised", "perfect"),
    Setting("A forum", "comment", "comments", "rude", "polite"),
    Setting("A water company", "sample", "samples", "polluted", "clean"),
    Setting("A courier", "parcel", "parcels", "damaged", "whole"),
    Setting("A vineyard", "vine", "vines", "diseased", "healthy"),
    Setting("A university", "login", "logins", "hostile", "harmless"),
    Setting("A post office", "banknote", "banknotes", "forged", "genuine"),
    Setting("A city", "pipe", "pipes", "leaking", "watertight"),
    Setting("A factory", "battery", "batteries", "faulty", "good"),
    Setting("A travel site", "review", "reviews", "fake", "honest"),
    Setting("A railway", "wheel", "wheels", "worn", "safe"),
    Setting("A bakery", "cake", "cakes", "burnt", "good"),
    Setting("A newspaper", "photo", "photos", "blurred", "sharp"),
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
