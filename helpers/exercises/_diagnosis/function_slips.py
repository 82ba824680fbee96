"""Which slip makes this function fail?"""

import builtins
import dis
import inspect
import itertools
import re
from collections.abc import Callable, Iterable, Iterator
from types import FunctionType
from typing import Any

import numpy as np

from .._kinds import Case, Mistake
from .._running import Run, Trial, as_array
from . import either, repairs
from .number_slips import PERCENTAGE


def diagnose(trial: Trial) -> tuple[Mistake | None, int]:
    """The slip, if one can be shown, and the case that best shows the failure."""
    crashes = [i for i in trial.failing if trial.runs[i].error]
    shown = (crashes or trial.failing)[0]
    if slip := _overwritten(trial) or _no_result(trial) or _len_of_mask(trial):
        return slip, shown
    if slip := repairs.find(trial, only=repairs.MIX_UPS):
        return slip, shown
    # .count and the like crash on arrays, but the method behind them can still be recognised.
    for_lists = all(isinstance(run.error, AttributeError) for run in trial.runs)
    runs = trial.run_all(trial.function, lambda a: a) if for_lists else trial.runs
    if found := _matching(trial.exercise.mistakes, trial, runs):
        return found
    if slip := _labels_as_mask(trial) or _return_in_loop(trial) or repairs.find(trial):
        return slip, shown
    is_constant = all(trial.agree(run, runs[0]) for run in runs)  # and so matches by chance
    if not is_constant and (found := _matching(_general_slips(trial), trial, runs)):
        return found
    return _from_the_result(trial, trial.runs[shown], trial.expected[shown]), shown


def _matching(
    slips: Iterable[Mistake], trial: Trial, runs: list[Run]
) -> tuple[Mistake, int] | None:
    cases = [(slip, telling[0]) for slip in slips if (telling := _explained_by(slip, trial, runs))]
    return (either([slip for slip, _ in cases]), cases[0][1]) if cases else None


def _explained_by(slip: Mistake, trial: Trial, runs: list[Run]) -> list[int]:
    """The failing cases on which a slip is defined, provided that it matches wherever it is."""
    theirs = trial.run_all(slip.gives)
    defined = [
        i
        for i, run in enumerate(theirs)
        if run.numbers is not None and np.isfinite(run.numbers).all()
    ]
    if 2 * len(defined) < len(runs) or not all(trial.agree(runs[i], theirs[i]) for i in defined):
        return []
    return [i for i in defined if i in trial.failing]


def _named(code: str, why: str) -> Mistake:
    return Mistake(code, None, why)


def _instructions(function: Callable[..., Any]) -> list[dis.Instruction]:
    """The function's own, and those of the comprehensions inside it."""
    codes = [function.__code__] if hasattr(function, "__code__") else []
    found: list[dis.Instruction] = []
    for code in codes:
        found += dis.get_instructions(code)
        codes += [each for each in code.co_consts if inspect.iscode(each)]
    return found


def _globals_read(function: Callable[..., Any]) -> dict[str, Any]:
    names = [each.argval for each in _instructions(function) if each.opname == "LOAD_GLOBAL"]
    return {name: function.__globals__[name] for name in names if name in function.__globals__}


def _overwritten(trial: Trial) -> Mistake | None:
    if not any("not callable" in str(run.error) for run in trial.runs):
        return None
    for name, value in _globals_read(trial.function).items():
        if hasattr(builtins, name) and not callable(value):
            why = (
                f"An earlier cell has overwritten Python's own `{name}` with a value. Run"
                f" `del {name}` to get it back, and call that value something else."
            )
            return _named("built-in-overwritten", why)
    for name in getattr(getattr(trial.function, "__code__", None), "co_varnames", ()):
        if hasattr(builtins, name):
            why = f"Your variable `{name}` hides Python's own `{name}`. Call it something else."
            return _named("built-in-overwritten", why)
    return None


def _no_result(trial: Trial) -> Mistake | None:
    if any(run.value is not None or run.error for run in trial.runs):
        return None
    if any(run.printed for run in trial.runs):
        why = "Your function prints but returns nothing. Hand the result back with `return`."
        return _named("print-for-return", why)
    return _named("missing-return", "Your function returns nothing. End it with `return`.")


def _labels_as_mask(trial: Trial) -> Mistake | None:
    def as_mask(argument: Any) -> Any:
        array = as_array(argument)
        is_labels = np.ndim(array) == 1 and array.dtype.kind == "i" and set(argument) <= {0, 1}
        return array.astype(bool) if is_labels else array

    if not trial.is_solved_by(trial.function, as_mask):
        return None
    if any(each.opname == "UNARY_INVERT" for each in _instructions(trial.function)):
        why = "`~` turns 0 and 1 into -1 and -2. First make a mask, with `== 1`."
        return _named("tilde-on-numbers", why)
    why = (
        "An array of 0s and 1s in square brackets picks items 0 and 1, again and again. To pick the"
        " rows that hold a 1, first make a mask with `== 1`."
    )
    return _named("labels-as-index", why)


def _return_in_loop(trial: Trial) -> Mistake | None:
    """A loop whose body always returns is compiled with no jump back to its start."""
    code = getattr(trial.function, "__code__", None)
    names = [each.opname for each in dis.get_instructions(code)] if code else []
    never_repeats = names.count("FOR_ITER") > sum("BACKWARD" in name for name in names)
    return (
        repairs.RETURN_IN_LOOP
        if never_repeats and not any(run.error for run in trial.runs)
        else None
    )


def _argument_unused(trial: Trial) -> Mistake | None:
    loads = [
        each for each in _instructions(trial.function) if re.match("LOAD_(FAST|DEREF)", each.opname)
    ]
    used = {name for each in loads for name in np.atleast_1d(each.argval)}
    code = getattr(trial.function, "__code__", None)
    unused = (
        [name for name in code.co_varnames[: code.co_argcount] if name not in used] if code else []
    )
    outside = _globals_read(trial.function)
    data = [
        name for name, value in outside.items() if not (callable(value) or inspect.ismodule(value))
    ]
    if unused and data:
        why = f"Your function reads `{data[0]}` from the notebook, and never uses `{unused[0]}`."
        return _named("notebook-variable", f"{why} Work only from the arguments.")
    counts = [name for name in data if name in ("tp", "fp", "fn", "tn")]
    if counts:
        why = f"`{counts[0]}` is left over from the lesson. Count it afresh, from the arguments."
        return _named("notebook-variable", why)
    if unused and used and not any(run.error for run in trial.runs):
        why = f"Your function never uses `{unused[0]}`, and the answer depends on it."
        return _named("argument-unused", why)
    return None


def _len_of_mask(trial: Trial) -> Mistake | None:
    def counting(items: Any) -> int:
        return int(items.sum()) if getattr(items, "dtype", None) == np.bool_ else len(items)

    function = trial.function
    if not isinstance(function, FunctionType) or "len" not in function.__code__.co_names:
        return None
    names = function.__globals__ | {"len": counting}
    if not trial.is_solved_by(FunctionType(function.__code__, names, closure=function.__closure__)):
        return None
    why = "`len` counts every item of a mask, `True` or `False`. `.sum()` counts the `True`s."
    return _named("mask-measured", why)


def _general_slips(trial: Trial) -> Iterator[Mistake]:
    def after(change: Callable[..., Any]) -> Callable[..., Any]:
        return lambda *case: change(np.array(trial.exercise.answer(*case), dtype=float), *case)

    answer, names = trial.exercise.answer, list(inspect.signature(trial.exercise.answer).parameters)
    for i, j in itertools.combinations(range(len(names)), 2):

        def swapped(*case: Any, i: int = i, j: int = j) -> Any:
            return answer(*(case[{i: j, j: i}.get(k, k)] for k in range(len(case))))

        yield Mistake(
            "arguments-swapped", swapped, f"`{names[i]}` and `{names[j]}` have changed places."
        )
    changes = {
        "sign-flipped": (lambda x, *_: -x, "The size is right, but the sign is not."),
        "upside-down": (lambda x, *_: 1 / x, "Your fraction is upside down. Swap top and bottom."),
        "share-for-count": (
            lambda x, first, *_: x / len(first),
            "You divide by the number of rows, as `.mean()` does. Leave that out.",
        ),
        "count-for-share": (
            lambda x, first, *_: x * len(first),
            "That is a total. Divide it by the number of rows.",
        ),
        "result-sorted": (
            lambda x, *_: np.sort(x),
            "The values are right, but sorted. Keep their order.",
        ),
        "order-reversed": (lambda x, *_: x[::-1], "The values are right, but in reverse order."),
    }
    if all(np.abs(run.numbers).max() <= 1 for run in trial.expected):
        changes["complement"] = (
            lambda x, *_: 1 - x,
            "That is one minus the answer: the other share.",
        )
        changes["percentage-for-fraction"] = lambda x, *_: 100 * x, PERCENTAGE
    for code, (change, why) in changes.items():
        yield Mistake(code, after(change), why)
    for digits in range(1, 6):
        why = "Your method is right, but the result is rounded. Round only when you print."
        yield Mistake("rounded", after(lambda x, *_, digits=digits: x.round(digits)), why)
    why = (
        "That is only one item of the answer. Collect them all in a list, and return"
        " it after the loop."
    )
    yield Mistake("only-one-item", after(lambda x, *_: x[-1]), why)
    yield Mistake("only-one-item", after(lambda x, *_: x[0]), why)


# Python's own messages for these slips point a beginner the wrong way.
_CRASHES = {
    "could not be broadcast|boolean index did not match": (
        "lengths-differ",
        "Two arrays on that line have different lengths, so their items cannot be paired. Print the"
        " `len` of each.",
    ),
    "can't multiply sequence|unsupported operand.*'list'|only integer scalar arrays|list indices": (
        "list-for-array",
        "One of those is a plain list, which cannot do that. Turn it into an array with"
        " `np.array`.",
    ),
    "truth value of an array": (
        "array-as-condition",
        "`and`, `or`, `if` and `a <= x <= b` cannot take a whole array. Join masks with `&` or `|`,"
        " and put round brackets around each comparison.",
    ),
    r"for \^|bitwise_xor": (
        "caret-for-power",
        "In Python, a power is written `**`, as in `beta**2`.",
    ),
    "for &|bitwise_(and|or)": ("lost-brackets", repairs.BRACKETS),
    "builtin_function_or_method": ("not-called", repairs.NOT_CALLED),
    "'(int|float)\\d*' object is not callable": (
        "times-sign-missing",
        "A number stands right before a bracket. Python needs the `*` written out.",
    ),
    "name '.*' is not defined|local variable": (
        "name-not-defined",
        "That name has no value at this point. Check its spelling, and set it before you use it.",
    ),
}


def _has_tied_scores(case: Case) -> bool:
    columns = [each for each in map(np.asarray, case) if each.ndim == 1 and each.dtype.kind == "f"]
    return any(len(set(column)) < len(column) for column in columns)


def _from_the_result(trial: Trial, run: Run, expected: Run) -> Mistake | None:
    if (unused := _argument_unused(trial)) and unused.code == "notebook-variable":
        return unused
    for sign, (code, why) in _CRASHES.items():
        if run.error and re.search(sign, str(run.error)):
            return _named(code, why)
    if isinstance(run.value, set):
        return _named(
            "set-for-tuple",
            "Curly brackets make a set, which loses order and repeats. Leave them out.",
        )
    if isinstance(run.value, str) and run.value.endswith("%"):
        return _named("formatted", "That is text. Return the number, and format it only to print.")
    if callable(run.value):
        return _named("not-called", repairs.NOT_CALLED)
    parts = run.value if isinstance(run.value, tuple | list) else [run.value]
    if (
        np.ndim(expected.value) < 2
        and all(np.ndim(p) and np.asarray(p).dtype.kind == "b" for p in parts)
        and np.size(run.numbers) > expected.numbers.size
    ):
        return _named(
            "mask-not-summed",
            "That is a mask, with an item for each row. Count its `True`s with `.sum()`.",
        )
    if unused:
        return unused
    tied = {i for i, case in enumerate(trial.exercise.cases) if _has_tied_scores(case)}
    if set(trial.failing) <= tied and len(tied) < len(trial.runs) - 2 and not run.error:
        why = "It is right whenever the scores all differ, and wrong only where they tie."
        return _named("ties", f"{why} No threshold can part tied rows, so treat them together.")
    by_zero = [
        each
        for each in trial.runs
        if isinstance(each.error, ZeroDivisionError)
        or (each.numbers is not None and np.isnan(each.numbers).any())
    ]
    if len(by_zero) == len(trial.failing) < len(trial.runs):
        why = (
            "Something is divided by zero here, and the other cases pass. Find which figure is"
            " zero. If it is rightly zero, say what your function should do then."
        )
        return _named("zero-not-handled", why)
    return None
