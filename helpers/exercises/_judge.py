"""Take an answer of each kind from running, through diagnosis, to its verdict."""

import inspect
import pkgutil
from collections.abc import Callable
from functools import singledispatch
from typing import Any

from helpers.language import tr

from . import _wording
from ._diagnosis import function_slips, number_slips
from ._kinds import Choice, Code, Exercise, Flaw, Number, Remarks, Step
from ._running import Trial, as_number, quietly
from ._verdict import Verdict


def judge(exercise: Exercise, answer: Any) -> Verdict:
    untouched = _wording.untouched(exercise)
    return untouched if answer is ... else _guarded(lambda: _judge(exercise, answer), untouched)


def is_an_answer(exercise: Number | Choice, answer: Any) -> bool:
    """Whether it has the form that was asked for, be it right or wrong."""
    if isinstance(exercise, Number):
        return as_number(answer) is not None
    return _word_in(answer) in {exercise.answer, *exercise.wrong}


def _word_in(answer: Any) -> str | None:
    return answer.strip().casefold() if isinstance(answer, str) else None


def _guarded(judging: Callable[[], Verdict], untouched: Verdict) -> Verdict:
    try:
        return judging()
    except NotImplementedError:
        return untouched
    except KeyboardInterrupt:
        return _wording.not_yet(tr("That was interrupted. Does it have a loop that never ends?"))
    except Exception as error:  # an answer can be any object at all, and must never crash a lesson
        return _wording.unreadable(error)


@singledispatch
def _judge(exercise: Exercise, answer: Any) -> Verdict:
    raise TypeError(f"{type(exercise).__name__} is not a kind of exercise")


@_judge.register
def _number(exercise: Number, answer: Any) -> Verdict:
    value = as_number(answer)
    if value is None:
        return _wording.not_a_number(answer)
    if number_slips.is_right(exercise, value):
        return _wording.correct(exercise.reasoning)
    return _wording.wrong_number(exercise, value, number_slips.diagnose(exercise, value))


@_judge.register
def _choice(exercise: Choice, answer: Any) -> Verdict:
    word = _word_in(answer)
    if word == exercise.answer:
        return _wording.correct(exercise.reasoning)
    slip = next((each for each in exercise.mistakes if each.gives == word), None)
    return _wording.not_yet(slip.why, slip.code) if slip else _wording.not_an_option(exercise)


@_judge.register
def _code(exercise: Code, answer: Any) -> Verdict:
    if not callable(answer):
        return _wording.not_a_function(exercise)
    trial = Trial(exercise, answer)
    if all(run.value is ... or isinstance(run.error, NotImplementedError) for run in trial.runs):
        return _wording.untouched(exercise)
    if trial.is_right():
        return _wording.correct(exercise.reasoning)
    return _wording.wrong_function(trial, *function_slips.diagnose(trial))


@_judge.register
def _step(exercise: Step, answer: Any) -> Verdict:
    inspector = pkgutil.resolve_name(f"{__package__}._labs.{exercise.inspector}")

    def verdict(*parts: Any) -> Verdict:
        return _wording.correct(inspector(*parts), exercise.reasoning)

    return _inspected(exercise.id, inspector, answer, verdict)


def judge_work(name: str, inspector: Callable[..., Remarks], answer: Any) -> Verdict:
    """The same for work on the learner's own table, which has no hints and no right answer."""

    def verdict(*parts: Any) -> Verdict:
        return _wording.about_own_work(list(inspector(*parts)))

    return _guarded(lambda: _inspected(name, inspector, answer, verdict), _wording.untouched())


def _inspected(
    name: str, inspector: Callable[..., Any], answer: Any, verdict: Callable[..., Verdict]
) -> Verdict:
    parameters = inspect.signature(inspector).parameters.values()
    wanted = [each.name for each in parameters if each.kind != each.KEYWORD_ONLY]
    parts = answer if len(wanted) > 1 and isinstance(answer, tuple | list) else [answer]
    if any(part is ... for part in parts):
        raise NotImplementedError
    if len(parts) != len(wanted):
        return _wording.parts_missing(name, wanted)
    try:
        with quietly():
            return verdict(*parts)
    except Flaw as flaw:
        return _wording.not_yet(str(flaw), flaw.code)
