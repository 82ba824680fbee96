"""Which slips give this number?

docs/site/static/verdicts.js matches a value against these lists in the same way, for the site.
"""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace

from helpers.language import tr, tr_later

from .._kinds import Mistake, Number
from . import either, found

PERCENTAGE = tr_later("That is a percentage. Give the fraction instead: 0.25, not 25.")
SIGN_FLIPPED = tr_later("The size is right, but the sign is not.")
COMPLEMENT = tr_later("That is one minus the answer: the other share.")
_EXACT = 5  # a value with this many decimals was computed, and not typed


def _decimals(value: float) -> int:
    return next((d for d in range(_EXACT) if abs(round(value, d) - value) < 1e-7), _EXACT)


def _is_written_as(exercise: Number, figure: float, value: float) -> bool:
    """Whether the figure, rounded as far as the learner's value is, gives that value."""
    asked = 2 if exercise.decimals is None else exercise.decimals
    if exercise.decimals is None and (value % 1 == 0 or _decimals(figure) < _EXACT - 1):
        return math.isclose(value, figure)
    known = max(_decimals(figure), 3, asked)  # the figure may have been written down rounded
    places = min(max(_decimals(value), asked), known)
    return abs(value - figure) <= max(0.5 * 10.0**-places, exercise.leeway) + 1e-9


def is_right(exercise: Number, value: float) -> bool:
    is_exactly_a_slip = _decimals(value) == _EXACT and any(
        math.isclose(value, slip.gives) for slip in exercise.mistakes
    )
    return abs(value - exercise.answer) <= exercise.margin and not is_exactly_a_slip


def diagnose(exercise: Number, value: float) -> Mistake | None:
    """Every slip that gives the value."""
    if not math.isfinite(value):
        return None

    def giving(known: Iterable[Mistake], value: float) -> list[Mistake]:
        return [slip for slip in known if _is_written_as(exercise, slip.gives, value)]

    may_be_a_percentage = exercise.decimals and value > 1 >= exercise.answer
    slips = giving(distinct_slips(exercise), value)
    if may_be_a_percentage and is_right(exercise, value / 100):
        slips.append(percentage_slip())
    else:
        slips += [s for s in rounding_slips(exercise) if math.isclose(value, s.gives)][:1]
    if not slips and may_be_a_percentage:
        slips = giving(slips_as_percentages(exercise), value / 100)
    return either(slips) if slips else None


def distinct_slips(exercise: Number) -> list[Mistake]:
    """Of several slips with one result, the most telling speaks."""
    distinct: list[Mistake] = []
    for slip in _known_slips(exercise):
        if not any(_are_alike(exercise, slip.gives, each.gives) for each in distinct):
            distinct.append(slip)
    return distinct


def _are_alike(exercise: Number, one: float, other: float) -> bool:
    return math.isclose(one, other, abs_tol=5e-4 if exercise.decimals else 0)


def _known_slips(exercise: Number) -> Iterator[Mistake]:
    yield from exercise.listed_slips
    answer = exercise.answer
    yield Mistake("sign-flipped", -answer, tr(SIGN_FLIPPED))
    if exercise.decimals:
        if answer < 1:
            yield Mistake("complement", 1 - answer, tr(COMPLEMENT))
        yield Mistake("upside-down", 1 / answer, tr("That fraction is upside down."))


def rounding_slips(exercise: Number) -> Iterator[Mistake]:
    answer, asked = exercise.answer, exercise.decimals
    if not asked:
        return
    why = tr("The answer is cut short, where its last decimal should be rounded up.")
    yield Mistake("cut-short", math.floor(answer * 10**asked) / 10**asked, why)
    why = tr("That is close, but rounded further than the question asks.")
    for fewer in range(int(answer < 1), asked):
        yield Mistake("rounded", round(answer, fewer), why)


def slips_as_percentages(exercise: Number) -> Iterator[Mistake]:
    for slip in exercise.mistakes:
        why = tr("{why} Also, give a fraction and not a percentage.").format(why=slip.why)
        yield replace(slip, why=why)


def percentage_slip() -> Mistake:
    return found("percentage-for-fraction", tr(PERCENTAGE))
