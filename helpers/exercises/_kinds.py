"""What an exercise is made of. Nothing here judges an answer."""

import inspect
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import numpy as np

from helpers.language import tr

Case = tuple[Any, ...]


@dataclass(frozen=True)
class Mistake:
    """A known slip. `gives` is the wrong number or word, or a function that makes the slip."""

    code: str
    gives: Any
    why: str


class Flaw(Exception):
    """What is wrong with what a learner made, and what follows from it. `code` names the kind."""

    def __init__(self, message: str, code: str | None = None) -> None:
        super().__init__(message)
        self.code = code


class Doubt(Flaw):
    """A question that only the learner can answer. It says how to give either answer."""


# What a check of the learner's own table finds. It may also raise a Flaw that ends the check.
Remarks: TypeAlias = Iterator[Flaw | str]


@dataclass(kw_only=True)
class Exercise(ABC):
    """What every kind has.

    `asked_with` repeats the figures of the lesson's question, so that a test sees them change.
    """

    id: str
    asked_with: str = ""
    hints: Sequence[str]
    reasoning: str
    mistakes: Sequence[Mistake] = ()
    is_practice: bool = False
    is_on_a_page: bool = False  # of the site, which has no cells, and folds the hints below it

    def call_of(self, function: str) -> str:
        """What a learner types to get this exercise's "hint" or "solution"."""
        return f"question.{function}()" if self.is_practice else f'{function}("{self.id}")'

    @property
    def listed_slips(self) -> Sequence[Mistake]:
        return self.mistakes

    def explain(self, mistake: str) -> str:
        """What the listed slips in a verdict's code mean. Empty if the checker found its own."""
        whys = {known.code: known.why for known in self.listed_slips}
        return " ".join(whys[code] for code in mistake.split(" or ") if code in whys)

    @abstractmethod
    def solution_code(self) -> str:
        """Code that a learner could paste over the stub."""


@dataclass(kw_only=True)
class Number(Exercise):
    """A figure to work out, right to `decimals` places. None asks for it exactly.

    `figures` says what each number in or near the question is. The first is one to check on the
    way. `formula` is the sum that gives the answer, by which a test ties it to the question.
    `leeway` widens the margin, where honest methods differ.
    `working` is code that sets `answer`, for figures that take code to reach.
    """

    answer: float
    decimals: int | None
    formula: str = ""
    figures: Mapping[float, str] = field(default_factory=dict)
    leeway: float = 0.0
    working: str = ""

    @property
    def listed_slips(self) -> Sequence[Mistake]:
        """Giving one of `figures` as the answer is a slip too."""
        given = [
            Mistake(f"gave-{n:g}", n, tr("That is {what}.").format(what=what))
            for n, what in self.figures.items()
        ]
        return [*self.mistakes, *given]

    @property
    def margin(self) -> float:
        """How far from the answer a right one may be."""
        return max(
            1e-6 if self.decimals is None else 0.5 * 10.0**-self.decimals + 1e-9, self.leeway
        )

    @property
    def written(self) -> str:
        return f"{self.answer:g}" if self.decimals is None else f"{self.answer:.{self.decimals}f}"

    def solution_code(self) -> str:
        return inspect.cleandoc(self.working) or f"answer = {self.written}"


@dataclass(kw_only=True)
class Choice(Exercise):
    """A judgement, answered with a word. `wrong` explains each of the other words."""

    answer: str
    wrong: Mapping[str, str]
    mistakes: Sequence[Mistake] = field(init=False)

    def __post_init__(self) -> None:
        self.mistakes = [Mistake(f"chose-{word}", word, why) for word, why in self.wrong.items()]

    def solution_code(self) -> str:
        return f'answer = "{self.answer}"'


@dataclass(kw_only=True)
class Code(Exercise):
    """A function to write. `cases` run from the smallest up; the first to fail is shown.

    `tidy` puts a result into one form, where several are right.
    """

    answer: Callable[..., Any]
    cases: Sequence[Case]
    tidy: Callable[[Any], Any] = np.squeeze

    @property
    def signature(self) -> str:
        return f"{self.id}({', '.join(inspect.signature(self.answer).parameters)})"

    def solution_code(self) -> str:
        # The header is rewritten because its annotations name types that a lesson does not import.
        body = re.split(r"\)(?: -> .*)?:\n", inspect.getsource(self.answer), maxsplit=1)[1]
        return f"def {self.signature}:\n{body.rstrip()}"


@dataclass(kw_only=True)
class Step(Exercise):
    """A thing to make in a lab, judged by its properties, so that any sound route passes.

    `inspector` is a "module:function" in _labs, imported late because scikit-learn loads slowly.
    It takes what the learner hands in, and raises Flaw or returns a remark on sound work.
    `working` is a solution, which may use the names handed in at earlier steps.
    `figure` describes what the solution draws, if anything.
    """

    inspector: str
    working: str
    figure: str = ""

    def solution_code(self) -> str:
        return inspect.cleandoc(self.working)
