"""Naming the slip behind a wrong answer. A slip is named only if it accounts for the answer."""

from collections.abc import Sequence

from .._kinds import Mistake

SEVERAL = "More than one slip gives that, so see which fits your working."


def found(code: str, why: str) -> Mistake:
    """A slip that the checker finds for itself, and that no exercise lists."""
    return Mistake(code, None, why)


def either(slips: Sequence[Mistake]) -> Mistake:
    """One diagnosis from slips that the answer cannot tell apart."""
    whys = {slip.code: slip.why for slip in slips}
    if len(whys) == 1:
        return slips[0]
    lines = [f"{'Or' if n else 'Either'}: {why}" for n, why in enumerate(whys.values())]
    return found(" or ".join(whys), "\n".join([SEVERAL, *lines]))
