"""The words of each verdict."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from helpers.language import tr

from ._kinds import Choice, Code, Doubt, Exercise, Flaw, Mistake, Number
from ._running import Run, Trial, crash_line, error_text
from ._verdict import FAILED, NOT_ATTEMPTED, PASSED, Verdict


def correct(*lines: str) -> Verdict:
    return Verdict(PASSED, tr("Correct. {why}").format(why="\n".join(filter(None, lines))))


def untouched(exercise: Exercise | None = None) -> Verdict:
    """Work on the learner's own table is no exercise, and has no hint."""
    if exercise is None:
        said = tr("Not attempted yet. Replace the `...` and run the cell again.")
    elif exercise.is_on_a_page:
        said = tr("Not attempted yet. Replace the `...`, or open a hint.")
    else:
        said = tr("""Not attempted yet. Replace the `...` and run the cell again,
            or try `{call}`.""").format(call=exercise.call_of("hint"))
    return Verdict(NOT_ATTEMPTED, said)


def replaced() -> Verdict:
    return Verdict(
        NOT_ATTEMPTED,
        tr("""This question has been replaced, so it is no longer checked. To get today's lesson,
            close JupyterLab and run `beyond-accuracy update` in a terminal. It keeps what you have
            written."""),
    )


def about_own_work(found: Sequence[Flaw | str]) -> Verdict:
    """Every flaw and question at once. With none, what was seen, and no praise."""
    remarks = [each for each in found if isinstance(each, str)]
    doubts = [each for each in found if isinstance(each, Doubt)]
    flaws = [each for each in found if isinstance(each, Flaw) and each not in doubts]
    if not flaws and not doubts:
        return Verdict(PASSED, "\n".join([tr("Nothing found."), *filter(None, remarks)]))
    lines = [not_yet(str(flaw)).message for flaw in flaws]
    lines += [tr("Question. {question}").format(question=question) for question in doubts]
    return Verdict(FAILED, "\n".join(lines), [*flaws, *doubts][0].code)


def not_yet(message: str, mistake: str | None = None) -> Verdict:
    return Verdict(FAILED, tr("Not yet. {why}").format(why=message), mistake)


def unreadable(error: Exception) -> Verdict:
    return not_yet(
        tr("""That answer could not be read: `{error}`. Print each thing that you hand to `check`,
            and see whether it is what you meant.""").format(error=error_text(error))
    )


def _nudge(exercise: Exercise) -> str:
    if exercise.is_on_a_page:
        return tr("For a nudge, open a hint.")
    return tr("For a nudge, run `{call}`.").format(call=exercise.call_of("hint"))


def _paste(exercise: Exercise) -> str:
    if exercise.is_on_a_page:
        return tr("To try it yourself, paste that call below your function and check again.")
    return tr("Paste that call into a new cell to try it yourself.")


def not_a_number(answer: Any) -> Verdict:
    if isinstance(answer, str):
        return not_yet(tr("That is text. Write the number without quotes or signs, like `0.25`."))
    if isinstance(answer, tuple):
        return not_yet(
            tr("A comma makes two values in Python. Write `0.25` or `1500`, without one.")
        )
    if callable(answer):
        return not_yet(tr("That is a function. Call it, with round brackets."), "not-called")
    if np.ndim(answer):
        return not_yet(
            tr("That is {count} values. Combine them, or pick one.").format(count=np.size(answer)),
            "many-for-one",
        )
    if answer is None:
        return not_yet(tr("This needs one number, and got `None`. Was it printed instead of kept?"))
    return not_yet(
        tr("""This needs one number, and got something of
            type `{type}`.""").format(type=type(answer).__name__)
    )


def checkpoint(exercise: Number) -> float | None:
    """A figure to check on the way to the answer."""
    return next(iter(exercise.figures), None)


def wrong_number_forms(exercise: Number, to_check: float | None) -> dict[str, str]:
    """What a wrong number is told, with blanks for its {value} and for {why}, a slip's words."""
    otherwise = on_the_way = ""
    if to_check is not None:  # a number cannot prove how it was reached
        figure, what = round(to_check, 4), exercise.figures[to_check]
        otherwise = "\n" + tr("""If you got there another way, check that you have {amount:,g} for
            {what}.""").format(amount=figure, what=what)
        on_the_way = " " + tr("""On the way, you should find
            {amount:,g} for {what}.""").format(amount=figure, what=what)
    advice = f"{on_the_way} {_nudge(exercise)}"
    return {
        "named": tr("You answered {value}. {why}") + otherwise,
        "high": tr("{value} is too high.") + advice,
        "low": tr("{value} is too low.") + advice,
    }


def wrong_number(exercise: Number, value: float, slip: Mistake | None) -> Verdict:
    if math.isnan(value):
        return not_yet(
            tr("""nan is not the answer. It comes of 0/0, or the mean of no rows: print how many you
                picked.""")
        )
    figure = checkpoint(exercise)
    is_given = figure is not None and math.isclose(figure, value, abs_tol=0.005)
    forms = wrong_number_forms(exercise, None if is_given else figure)
    form = forms["named" if slip else "high" if value > exercise.answer else "low"]
    message = form.replace("{value}", f"{value:,.6g}")  # a teacher's words may hold braces
    return not_yet(message.replace("{why}", slip.why), slip.code) if slip else not_yet(message)


def not_an_option(exercise: Choice) -> Verdict:
    options = tr(", ").join(
        f'`"{option}"`' for option in sorted([exercise.answer, *exercise.wrong])
    )
    return not_yet(
        tr("Answer with one of these words, in quotes: {options}.").format(options=options)
    )


def not_a_function(exercise: Code) -> Verdict:
    call = f'check("{exercise.id}", {exercise.id})'
    return not_yet(
        tr("Hand in the function itself, without calling it: `{call}`.").format(call=call)
    )


def parts_missing(name: str, wanted: Sequence[str]) -> Verdict:
    call = f'check("{name}", ({", ".join(wanted)}))'
    return not_yet(tr("Hand in all of these: `{call}`.").format(call=call))


def wrong_function(trial: Trial, slip: Mistake | None, case: int) -> Verdict:
    run, expected = trial.runs[case], trial.expected[case]
    arguments = [
        f"np.array({a})" if isinstance(a, list) else str(a) for a in trial.exercise.cases[case]
    ]
    name = getattr(trial.function, "__name__", "")
    call = f"{name if name.isidentifier() else trial.exercise.id}({', '.join(arguments)})"
    if run.error is None:
        lines = [
            tr("""`{call}` returned `{result}`, and the answer
                is `{answer}`.""").format(call=call, result=_result(run), answer=_result(expected))
        ]
    else:
        stopped = tr("`{call}` stopped with `{error}`.")
        if line := crash_line(run.error):
            stopped = tr("`{call}` stopped at {where} with `{error}`.")
        lines = [stopped.format(call=call, where=line, error=error_text(run.error))]
    if printed := run.printed.strip():
        lines.append(tr("It printed: `{printed}`").format(printed=_quotable(printed)))
    if slip:
        return not_yet("\n".join([*lines, slip.why]), slip.code)
    return not_yet("\n".join([*lines, _advice(trial, run, expected)]))


def _advice(trial: Trial, run: Run, expected: Run) -> str:
    paste = _paste(trial.exercise)
    if run.error is not None:
        if (
            isinstance(run.error, TypeError)
            and "argument" in str(run.error)
            and not crash_line(run.error)
        ):
            return tr("The checker calls it as `{signature}`.").format(
                signature=trial.exercise.signature
            )
        return tr("The inputs arrive as NumPy arrays.") + f" {paste}"
    if (
        run.numbers is None
        or run.numbers.squeeze().shape[:1] != expected.numbers.squeeze().shape[:1]
    ):
        if not expected.numbers.ndim:
            return tr("The function should return one number.") + f" {paste}"
        return (
            tr("""The function should return
                {count} values here.""").format(count=len(expected.numbers))
            + f" {paste}"
        )
    if all(trial.agree(each, run) for each in trial.runs):
        return tr("It returns the same for every input. Work the result out from the arguments.")
    return " ".join(
        [paste, tr("Print each step, and compare it with paper."), _nudge(trial.exercise)]
    )


def _quotable(text: str) -> str:
    one_line = " / ".join(text[:300].splitlines()).replace("`", "'")
    return f"{one_line} ..." if len(text) > 300 else one_line


def _result(run: Run) -> str:
    return _quotable(repr(run.value)) if run.numbers is None else _written(run.numbers)


def _written(numbers: Any) -> str:
    if numbers.ndim == 0:
        return f"{float(numbers):.6g}"
    return "[" + ", ".join(map(_written, numbers[:12])) + (", ...]" if len(numbers) > 12 else "]")
