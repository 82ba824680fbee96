"""The words of each verdict."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from ._kinds import Choice, Code, Doubt, Exercise, Flaw, Mistake, Number
from ._running import Run, Trial, crash_line, error_text
from ._verdict import FAILED, NOT_ATTEMPTED, PASSED, Verdict

_PASTE = "Paste that call into a new cell to try it yourself."
UNTOUCHED = Verdict(NOT_ATTEMPTED, "Not attempted yet. Replace the `...` and run the cell again.")
REPLACED = Verdict(
    NOT_ATTEMPTED,
    "This question has been replaced, so it is no longer checked. To get today's lesson, close"
    " JupyterLab and run `beyond-accuracy update` in a terminal. It keeps what you have written.",
)


def correct(*lines: str) -> Verdict:
    return Verdict(PASSED, "Correct. " + "\n".join(filter(None, lines)))


def untouched(exercise: Exercise) -> Verdict:
    advice = f"Replace the `...` and run the cell again, or try `{exercise.call_of('hint')}`."
    return Verdict(NOT_ATTEMPTED, f"Not attempted yet. {advice}")


def about_own_work(found: Sequence[Flaw | str]) -> Verdict:
    """Every flaw and question at once. With none, what was seen, and no praise."""
    remarks = [each for each in found if isinstance(each, str)]
    doubts = [each for each in found if isinstance(each, Doubt)]
    flaws = [each for each in found if isinstance(each, Flaw) and each not in doubts]
    if not flaws and not doubts:
        return Verdict(PASSED, "\n".join(["Nothing found.", *filter(None, remarks)]))
    lines = [*(f"Not yet. {each}" for each in flaws), *(f"Question. {each}" for each in doubts)]
    return Verdict(FAILED, "\n".join(lines), [*flaws, *doubts][0].code)


def not_yet(message: str, mistake: str | None = None) -> Verdict:
    return Verdict(FAILED, f"Not yet. {message}", mistake)


def unreadable(error: Exception) -> Verdict:
    return not_yet(
        f"That answer could not be read: `{error_text(error)}`. Print each thing that you hand to"
        " `check`, and see whether it is what you meant."
    )


def _nudge(exercise: Exercise) -> str:
    return f"For a nudge, run `{exercise.call_of('hint')}`."


def without_a_notebook(exercise: Exercise) -> dict[str, str]:
    """For each piece of advice that needs a notebook, what a web page says in its place."""
    return {
        untouched(exercise).message: "Not attempted yet. Replace the `...`, or open a hint.",
        _nudge(exercise): "For a nudge, open a hint.",
        _PASTE: "To try it yourself, paste that call below your function and check again.",
    }


def not_a_number(answer: Any) -> Verdict:
    if isinstance(answer, str):
        return not_yet("That is text. Write the number without quotes or signs, like `0.25`.")
    if isinstance(answer, tuple):
        return not_yet("A comma makes two values in Python. Write `0.25` or `1500`, without one.")
    if callable(answer):
        return not_yet("That is a function. Call it, with round brackets.", "not-called")
    if np.ndim(answer):
        return not_yet(
            f"That is {np.size(answer)} values. Combine them, or pick one.", "many-for-one"
        )
    if answer is None:
        return not_yet("This needs one number, and got `None`. Was it printed instead of kept?")
    return not_yet(f"This needs one number, and got something of type `{type(answer).__name__}`.")


def checkpoint(exercise: Number) -> tuple[float, str] | None:
    """A figure to check on the way to the answer, and the words for it."""
    for figure, what in exercise.figures.items():
        return figure, f"{round(figure, 4):,g} for {what}"
    return None


def wrong_number_forms(exercise: Number, to_check: str = "") -> dict[str, str]:
    """What a wrong number is told, with gaps for its {value} and {why} or {side}."""
    # A number cannot prove how it was reached.
    otherwise = to_check and f"\nIf you got there another way, check that you have {to_check}."
    on_the_way = to_check and f" On the way, you should find {to_check}."
    return {
        "named": "You answered {value}. {why}" + otherwise,
        "unnamed": "{value} is too {side}." + f"{on_the_way} {_nudge(exercise)}",
    }


def wrong_number(exercise: Number, value: float, slip: Mistake | None) -> Verdict:
    if math.isnan(value):
        return not_yet(
            "nan is not the answer. It comes of 0/0, or the mean of no rows: print how many you"
            " picked."
        )
    figure, words = checkpoint(exercise) or (value, "")
    forms = wrong_number_forms(
        exercise, "" if math.isclose(figure, value, abs_tol=0.005) else words
    )
    message = forms["named" if slip else "unnamed"].replace("{value}", f"{value:,.6g}")
    if slip:
        return not_yet(message.replace("{why}", slip.why), slip.code)
    return not_yet(message.replace("{side}", "high" if value > exercise.answer else "low"))


def not_an_option(exercise: Choice) -> Verdict:
    options = ", ".join(f'`"{option}"`' for option in sorted([exercise.answer, *exercise.wrong]))
    return not_yet(f"Answer with one of these words, in quotes: {options}.")


def not_a_function(exercise: Code) -> Verdict:
    call = f'check("{exercise.id}", {exercise.id})'
    return not_yet(f"Hand in the function itself, without calling it: `{call}`.")


def parts_missing(name: str, wanted: Sequence[str]) -> Verdict:
    return not_yet(f'Hand in all of these: `check("{name}", ({", ".join(wanted)}))`.')


def wrong_function(trial: Trial, slip: Mistake | None, case: int) -> Verdict:
    run, expected = trial.runs[case], trial.expected[case]
    arguments = [
        f"np.array({a})" if isinstance(a, list) else str(a) for a in trial.exercise.cases[case]
    ]
    name = getattr(trial.function, "__name__", "")
    call = f"{name if name.isidentifier() else trial.exercise.id}({', '.join(arguments)})"
    if run.error is None:
        lines = [f"`{call}` returned `{_result(run)}`, and the answer is `{_result(expected)}`."]
    else:
        lines = [f"`{call}` stopped{crash_line(run.error)} with `{error_text(run.error)}`."]
    if printed := run.printed.strip():
        lines.append(f"It printed: `{_quotable(printed)}`")
    if slip:
        return not_yet("\n".join([*lines, slip.why]), slip.code)
    return not_yet("\n".join([*lines, _advice(trial, run, expected)]))


def _advice(trial: Trial, run: Run, expected: Run) -> str:
    if run.error is not None:
        if (
            isinstance(run.error, TypeError)
            and "argument" in str(run.error)
            and not crash_line(run.error)
        ):
            return f"The checker calls it as `{trial.exercise.signature}`."
        return f"The inputs arrive as NumPy arrays. {_PASTE}"
    if (
        run.numbers is None
        or run.numbers.squeeze().shape[:1] != expected.numbers.squeeze().shape[:1]
    ):
        wanted = f"{len(expected.numbers)} values here" if expected.numbers.ndim else "one number"
        return f"The function should return {wanted}. {_PASTE}"
    if all(trial.agree(each, run) for each in trial.runs):
        return "It returns the same for every input. Work the result out from the arguments."
    return f"{_PASTE} Print each step, and compare it with paper. {_nudge(trial.exercise)}"


def _quotable(text: str) -> str:
    one_line = " / ".join(text[:300].splitlines()).replace("`", "'")
    return f"{one_line} ..." if len(text) > 300 else one_line


def _result(run: Run) -> str:
    return _quotable(repr(run.value)) if run.numbers is None else _written(run.numbers)


def _written(numbers: Any) -> str:
    if numbers.ndim == 0:
        return f"{float(numbers):.6g}"
    return "[" + ", ".join(map(_written, numbers[:12])) + (", ...]" if len(numbers) > 12 else "]")
