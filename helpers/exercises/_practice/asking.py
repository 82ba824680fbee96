"""Turn a seed into a fair question of some kind."""

import contextlib
import itertools
import secrets
from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from helpers.course import outline
from helpers.language import tr

from .._kinds import Choice, Mistake, Number
from .dice import SETTINGS, Dice, Setting, Unsuitable, is_neat, require
from .page import Question

Writer = Callable[[Dice, Setting], Question]
SEEDS = 100_000
PRACTICE_WEIGHTS = {"missed": 9, "unpassed": 3, "passed": 1}  # how likely each kind of idea is


@dataclass(frozen=True)
class Kind:
    """`practises` names the lesson's exercises on the same idea. The first is where to reread."""

    name: str
    lesson: str
    idea: str
    practises: Sequence[str]
    write: Writer

    def ask(self, seed: int | str) -> Question:
        for attempt in itertools.count():
            dice = Dice(f"{self.name} {seed} {attempt}")
            with contextlib.suppress(Unsuitable):
                question = self.write(dice, Setting(*tr(dice.pick(SETTINGS)).split(" | ")))
                break
        lesson = outline()[self.lesson]
        section = lesson.sections[self.practises[0]]
        if question.reread:
            section = lesson.headings[question.reread]
        question.section = section
        question.lesson, question.exercise.id = self.lesson, f"{self.name}-{seed}"
        question.exercise.is_practice = True
        question.exercise.reasoning += "\n" + tr("""To reread it, see lesson {lesson}, from
            “{section}”.""").format(lesson=self.lesson, section=section)
        return question


QUESTION_KINDS: dict[str, Kind] = {}
_lately: list[Kind] = []  # the latest first


def kind(lesson: str, idea: str, *practises: str) -> Callable[[Writer], Writer]:
    def add(write: Writer) -> Writer:
        QUESTION_KINDS[write.__name__] = Kind(write.__name__, lesson, idea, practises, write)
        return write

    return add


def question(upto: str | int, seed: int) -> Question:
    """The question that this seed gives, from the lessons up to that one."""
    return _kind_for(upto, seed).ask(seed)


def leaning_seed(upto: str | int, passed: Container[str], missed: Container[str]) -> int:
    """A fresh seed, for a kind not met lately. `passed` are exercises, and `missed` are kinds."""
    too_soon = _lately[: len(_kinds_up_to(upto)) // 3]
    while True:
        seed = secrets.randbelow(SEEDS)
        drawn = _kind_for(upto, seed)
        is_known = all(each in passed for each in drawn.practises)
        standing = "missed" if drawn.name in missed else "passed" if is_known else "unpassed"
        lot = secrets.randbelow(max(PRACTICE_WEIGHTS.values()))
        if drawn not in too_soon and lot < PRACTICE_WEIGHTS[standing]:
            _lately.insert(0, drawn)
            return seed


def _kinds_up_to(upto: str | int) -> list[Kind]:
    code = str(upto).strip().lower()
    code = code if code in outline() else f"0{code}"
    kinds = [each for each in QUESTION_KINDS.values() if each.lesson <= code]
    if code not in outline() or not kinds:
        raise ValueError(
            tr("""Name the lesson that you have reached, from "01" to "{last}", as in
                practice("05"). Got {given!r}.""").format(last=max(outline()), given=upto)
        )
    return kinds


def _kind_for(upto: str | int, seed: int) -> Kind:
    """Each kind draws its own lot, so adding one changes the question of few seeds."""
    return max(_kinds_up_to(upto), key=lambda each: Dice(f"{each.name} {seed}").random())


def number(answer: float, decimals: int | None, **parts: Any) -> Number:
    """A Number, provided that its answer, each slip and each named figure can be told apart."""
    exercise = Number(id="", answer=answer, decimals=decimals, **parts)
    wrong = [*(slip.gives for slip in exercise.mistakes), *exercise.figures]
    if decimals is None:
        require(is_neat(answer))
        exercise.answer = round(answer, 2)
    else:
        require(
            is_neat(answer, decimals) or not is_neat(2 * answer, decimals)
        )  # no halves to round
        require(abs(answer - 0.5) > 0.011)  # or its complement would pass
    gap = 1e-6 if decimals is None else 1.01 * 10.0**-decimals
    require(all(high - low > gap for low, high in itertools.pairwise(sorted([answer, *wrong]))))
    return exercise


def one_of_several(
    wanted: str, results: Mapping[str, tuple[float, str]], advice: str
) -> list[Mistake]:
    """Each result but the wanted one, as a slip. `results` holds a value and what it is."""
    return [
        Mistake(
            f"{name}-for-{wanted}".replace(" ", "-").lower(),
            value,
            tr("That is {what}. {advice}").format(what=what, advice=advice),
        )
        for name, (value, what) in results.items()
        if name != wanted
    ]


def choice(answer: str, replies: Mapping[str, str], hints: Sequence[str]) -> Choice:
    """`replies` says, for each word, why it is right or wrong here."""
    wrong = {word: why for word, why in replies.items() if word != answer}
    return Choice(id="", answer=answer, wrong=wrong, hints=hints, reasoning=replies[answer])
