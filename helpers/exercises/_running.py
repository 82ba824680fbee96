"""Getting the result of a learner's answer, and leaving no trace of it."""

import contextlib
import copy
import io
import numbers
import sysconfig
import traceback
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from helpers.language import tr

from ._kinds import Case, Code

_NOT_THE_LEARNERS = (*sysconfig.get_paths().values(), str(Path(__file__).parents[1]))


@contextlib.contextmanager
def quietly() -> Iterator[io.StringIO]:
    """Hold back prints and warnings, and leave NumPy's shared random state as it was."""
    printed, random_state = io.StringIO(), np.random.get_state()
    try:
        with contextlib.redirect_stdout(printed), warnings.catch_warnings(action="ignore"):
            yield printed
    finally:
        np.random.set_state(random_state)


def error_text(error: BaseException) -> str:
    """An error's kind and its first line, short enough to quote."""
    first_line = str(error).strip().partition("\n")[0].replace("`", "'")
    return f"{type(error).__name__}: {first_line}"[:200]


def crash_line(error: BaseException) -> str:
    """Where in the learner's own code an error arose, such as "line 3, `a / b`,". Or else empty."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [
        f
        for f in frames
        if not f.filename.startswith(_NOT_THE_LEARNERS) and f.filename[-3:] != "pyx"
    ]
    if not own:
        return ""
    number, code = own[-1].lineno, own[-1].line
    return (
        tr("line {number}, `{code}`,").format(number=number, code=code)
        if code
        else tr("line {number}").format(number=number)
    )


def as_number(answer: Any) -> float | None:
    """The one real number in an answer, however it is wrapped."""
    if isinstance(answer, str | tuple):
        return None
    with contextlib.suppress(TypeError, ValueError, OverflowError):
        inside = answer if isinstance(answer, numbers.Number) else np.asarray(answer).item()
        return None if isinstance(inside, str) else float(inside)  # type: ignore[arg-type]
    return None


@dataclass(frozen=True)
class Run:
    """What one call of a function did."""

    value: Any = None
    error: BaseException | None = None
    printed: str = ""

    @cached_property
    def numbers(self) -> Any:
        """The result as an array of floats, or None if it is not made of numbers."""
        with contextlib.suppress(TypeError, ValueError, OverflowError):
            if self.value is not None and np.asarray(self.value).dtype.kind != "U":
                return np.asarray(self.value, dtype=float)
        return None


def as_array(argument: Any) -> Any:
    return np.array(argument) if isinstance(argument, list) else argument


def run(function: Callable[..., Any], case: Case, form: Callable[[Any], Any] = as_array) -> Run:
    """Call the function on its own copy of the case, with each argument put into `form`."""
    with quietly() as printed:
        try:
            value = function(*map(form, copy.deepcopy(case)))
            value = list(value) if isinstance(value, Iterator) else value
            return Run(value, None, printed.getvalue())
        except (Exception, SystemExit) as error:
            return Run(None, error, printed.getvalue())


class Trial:
    """A function, tried on each of an exercise's cases."""

    def __init__(self, exercise: Code, function: Callable[..., Any]) -> None:
        self.exercise, self.function = exercise, function
        self.runs = self.run_all(function)
        self.expected = self.run_all(exercise.answer)
        self.failing = [
            i
            for i, pair in enumerate(zip(self.runs, self.expected, strict=True))
            if not self.agree(*pair)
        ]

    def run_all(
        self, function: Callable[..., Any], form: Callable[[Any], Any] = as_array
    ) -> list[Run]:
        return [run(function, case, form) for case in self.exercise.cases]

    def agree(self, one: Run, other: Run) -> bool:
        if one.numbers is None or other.numbers is None:
            return False
        first, second = self.exercise.tidy(one.numbers), self.exercise.tidy(other.numbers)
        return first.shape == second.shape and np.allclose(first, second, rtol=1e-6, atol=1e-6)

    def is_solved_by(
        self, function: Callable[..., Any], form: Callable[[Any], Any] = as_array
    ) -> bool:
        pairs = zip(self.exercise.cases, self.expected, strict=True)
        return all(self.agree(run(function, case, form), expected) for case, expected in pairs)

    def is_right(self) -> bool:
        """Code written for lists, with .count or `if not y`, is a correct approach too."""
        crashed = any(each.error for each in self.runs)
        return not self.failing or (crashed and self.is_solved_by(self.function, lambda a: a))
