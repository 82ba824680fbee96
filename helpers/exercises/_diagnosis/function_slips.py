"""Which slip makes this function fail?"""

import inspect
import itertools
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from types import FunctionType
from typing import Any

import numpy as np

from helpers.language import tr, tr_later

from .._kinds import Case, Mistake
from .._running import Run, Trial, as_array
from . import either, found, repairs
from .number_slips import COMPLEMENT, PERCENTAGE, SIGN_FLIPPED

# Python's own messages for these slips point a beginner the wrong way.
_CRASHES = {
    "could not be broadcast|boolean index did not match": found(
        "lengths-differ",
        tr_later("""Two arrays on that line have different lengths, so their items cannot be paired.
            Print the `len` of each."""),
    ),
    "can't multiply sequence|unsupported operand.*'list'|only integer scalar|list indices": found(
        "list-for-array",
        tr_later("""One of those is a plain list, which cannot do that. Turn it into an array with
            `np.array`."""),
    ),
    "truth value of an array": found(
        "array-as-condition",
        tr_later("""`and`, `or`, `if` and `a <= x <= b` cannot take a whole array. Join masks with
            `&` or `|`, and put round brackets around each comparison."""),
    ),
    r"for \^|bitwise_xor": found(
        "caret-for-power", tr_later("In Python, a power is written `**`, as in `beta**2`.")
    ),
    "for &|bitwise_(and|or)": found("lost-brackets", repairs.BRACKETS),
    "builtin_function_or_method": found("not-called", repairs.NOT_CALLED),
    r"(int|float)\d*' object is not callable": found(
        "times-sign-missing",
        tr_later("""A number stands right before a bracket. Either a `*` is missing there, or a name
            such as `sum` has been given to a number."""),
    ),
    "name '.*' is not defined|local variable": found(
        "name-not-defined",
        tr_later("""That name has no value at this point. Check its spelling, and set it before you
            use it."""),
    ),
}


def diagnose(trial: Trial) -> tuple[Mistake | None, int]:
    """The slip, if one can be shown, and the case that best shows the failure.

    The most telling kinds of evidence are tried first.
    """
    crashes = [case for case in trial.failing if trial.runs[case].error]
    shown = (crashes or trial.failing)[0]
    if (
        slip := _no_result(trial)
        or _len_of_mask(trial)
        or repairs.find(trial, only=repairs.MIX_UPS)
    ):
        return slip, shown

    runs = trial.runs
    if all(isinstance(run.error, AttributeError) for run in runs):  # written for lists, as .count
        runs = trial.run_all(trial.function, lambda argument: argument)
    if match := _matching(trial.exercise.mistakes, trial, runs):
        return match
    if slip := _labels_as_mask(trial) or repairs.find(trial):
        return slip, shown

    is_constant = all(trial.agree(run, runs[0]) for run in runs)  # and so would match by chance
    if not is_constant and (match := _matching(_general_slips(trial), trial, runs)):
        return match
    run = trial.runs[shown]
    slip = _from_the_error(run) or _wrong_kind(run, trial.expected[shown]) or _edge(trial, run)
    return slip, shown


def _matching(
    slips: Iterable[Mistake], trial: Trial, runs: list[Run]
) -> tuple[Mistake, int] | None:
    """The slips that give what the learner's function gave, and a case that shows the first."""
    matches = [(slip, cases) for slip in slips if (cases := _explained_by(slip, trial, runs))]
    if not matches:
        return None
    _, cases = matches[0]
    return either([slip for slip, _ in matches]), cases[0]


def _explained_by(slip: Mistake, trial: Trial, runs: list[Run]) -> list[int]:
    """The failing cases on which a slip is defined, provided that it matches wherever it is."""
    slipped = trial.run_all(slip.gives)
    defined = [
        case
        for case, run in enumerate(slipped)
        if run.numbers is not None and np.isfinite(run.numbers).all()
    ]
    always_agrees = all(trial.agree(runs[case], slipped[case]) for case in defined)
    if not always_agrees or len(defined) < len(runs) / 2:
        return []
    return [case for case in defined if case in trial.failing]


def _no_result(trial: Trial) -> Mistake | None:
    if any(run.value is not None or run.error for run in trial.runs):
        return None
    if any(run.printed for run in trial.runs):
        why = tr("Your function prints but returns nothing. Hand the result back with `return`.")
        return found("print-for-return", why)
    return found("missing-return", tr("Your function returns nothing. End it with `return`."))


def _len_of_mask(trial: Trial) -> Mistake | None:
    """The function would pass if `len` counted only a mask's Trues."""

    def counting(items: Any) -> int:
        return int(items.sum()) if getattr(items, "dtype", None) == np.bool_ else len(items)

    function = trial.function
    if not isinstance(function, FunctionType):
        return None
    names = function.__globals__ | {"len": counting}
    if not trial.is_solved_by(FunctionType(function.__code__, names, closure=function.__closure__)):
        return None
    why = tr("`len` counts every item of a mask, `True` or `False`. `.sum()` counts the `True`s.")
    return found("mask-measured", why)


def _labels_as_mask(trial: Trial) -> Mistake | None:
    """The function would pass if its 0s and 1s were False and True."""

    def as_mask(argument: Any) -> Any:
        array = as_array(argument)
        is_labels = np.ndim(array) == 1 and array.dtype.kind == "i" and set(argument) <= {0, 1}
        return array.astype(bool) if is_labels else array

    if not trial.is_solved_by(trial.function, as_mask):
        return None
    why = tr("""An array of 0s and 1s is not a mask. In square brackets it picks items 0 and 1, and
        `~` turns it into -1 and -2. First make a mask, with `== 1`.""")
    return found("labels-as-mask", why)


def _general_slips(trial: Trial) -> Iterator[Mistake]:
    """Slips that any exercise invites, each as a function that makes it."""
    answer = trial.exercise.answer

    def swapped(first: int, second: int, *case: Any) -> Any:
        arguments = list(case)
        arguments[first], arguments[second] = case[second], case[first]
        return answer(*arguments)

    def spoilt(code: str, change: Callable[[Any, Case], Any], why: str) -> Mistake:
        return Mistake(code, lambda *case: change(np.array(answer(*case), dtype=float), case), why)

    names = list(inspect.signature(answer).parameters)
    for first, second in itertools.combinations(range(len(names)), 2):
        why = tr("""`{first}` and `{second}` have
            changed places.""").format(first=names[first], second=names[second])
        yield Mistake("arguments-swapped", partial(swapped, first, second), why)
    yield spoilt("sign-flipped", lambda right, _: -right, tr(SIGN_FLIPPED))
    why = tr("Your fraction is upside down. Swap top and bottom.")
    yield spoilt("upside-down", lambda right, _: 1 / right, why)
    why = tr("You divide by the number of rows, as `.mean()` does. Leave that out.")
    yield spoilt("share-for-count", lambda right, case: right / len(case[0]), why)
    why = tr("That is a total. Divide it by the number of rows.")
    yield spoilt("count-for-share", lambda right, case: right * len(case[0]), why)
    why = tr("The values are right, but sorted. Keep their order.")
    yield spoilt("result-sorted", lambda right, _: np.sort(right), why)
    why = tr("The values are right, but in reverse order.")
    yield spoilt("order-reversed", lambda right, _: right[::-1], why)
    if all(np.abs(run.numbers).max() <= 1 for run in trial.expected):
        yield spoilt("complement", lambda right, _: 1 - right, tr(COMPLEMENT))
        yield spoilt("percentage-for-fraction", lambda right, _: 100 * right, tr(PERCENTAGE))
    why = tr("Your method is right, but the result is rounded. Round only when you print.")
    for digits in range(1, 6):
        yield spoilt("rounded", partial(lambda n, right, _: right.round(n), digits), why)
    why = tr("""That is only one item of the answer. Collect them all, and return them after the
        loop.""")
    yield spoilt("only-one-item", lambda right, _: right[-1], why)
    yield spoilt("only-one-item", lambda right, _: right[0], why)


def _from_the_error(run: Run) -> Mistake | None:
    slips = [
        slip for sign, slip in _CRASHES.items() if run.error and re.search(sign, str(run.error))
    ]
    return found(slips[0].code, tr(slips[0].why)) if slips else None


def _wrong_kind(run: Run, expected: Run) -> Mistake | None:
    """The result is not numbers, or is a mask where a count belongs."""
    if isinstance(run.value, set):
        why = tr("Curly brackets make a set, which loses order and repeats. Leave them out.")
        return found("set-for-tuple", why)
    if isinstance(run.value, str) and run.value.endswith("%"):
        return found(
            "formatted", tr("That is text. Return the number, and format it only to print.")
        )
    if callable(run.value):
        return found("not-called", tr(repairs.NOT_CALLED))
    parts = run.value if isinstance(run.value, tuple | list) else [run.value]
    are_masks = all(np.ndim(part) and np.asarray(part).dtype.kind == "b" for part in parts)
    if are_masks and np.ndim(expected.value) < 2 and np.size(run.numbers) > expected.numbers.size:
        why = tr("That is a mask, with an item for each row. Count its `True`s with `.sum()`.")
        return found("mask-not-summed", why)
    return None


def _edge(trial: Trial, run: Run) -> Mistake | None:
    """It passes the ordinary cases, and fails only at ties or at a zero."""
    tied = {place for place, case in enumerate(trial.exercise.cases) if _has_tied_scores(case)}
    if set(trial.failing) <= tied and len(tied) < len(trial.runs) - 2 and not run.error:
        why = tr("""It is right whenever the scores all differ, and wrong only where they tie. No
            threshold can part tied rows, so treat them together.""")
        return found("ties", why)
    if sum(map(_divided_by_zero, trial.runs)) == len(trial.failing) < len(trial.runs):
        why = tr("""Something is divided by zero here, and the other cases pass. Find which figure
            is zero. If it is rightly zero, say what your function should do then.""")
        return found("zero-not-handled", why)
    return None


def _has_tied_scores(case: Case) -> bool:
    columns = [each for each in map(np.asarray, case) if each.ndim == 1 and each.dtype.kind == "f"]
    return any(len(set(column)) < len(column) for column in columns)


def _divided_by_zero(run: Run) -> bool:
    gave_nan = run.numbers is not None and bool(np.isnan(run.numbers).any())
    return gave_nan or isinstance(run.error, ZeroDivisionError)
