"""Show an exercise's verdict, its hints and its solution."""

from collections import Counter
from typing import Any

from helpers.language import tr

from ._judge import judge
from ._kinds import Exercise
from ._notebook import say, show_verdict
from ._verdict import Verdict, record_of

_hints_given: Counter[str] = Counter()


def show_check(exercise: Exercise, answer: Any) -> Verdict:
    verdict = judge(exercise, answer)
    show_verdict(verdict, None if exercise.is_practice else record_of(exercise.id, verdict))
    return verdict


def show_hint(exercise: Exercise) -> None:
    hints = exercise.hints
    given = _hints_given[exercise.id] = min(_hints_given[exercise.id] + 1, len(hints))
    lines = [
        tr("Hint {number} of {count}. {text}").format(number=n, count=len(hints), text=text)
        for n, text in enumerate(hints[:given], start=1)
    ]
    stuck = tr("Still stuck? Run `{call}`.").format(call=exercise.call_of("solution"))
    say(
        "\n".join(
            [*lines, stuck if given == len(hints) else tr("Run this again for the next hint.")]
        )
    )


def show_solution(exercise: Exercise) -> None:
    say(exercise.reasoning, code=exercise.solution_code())
