"""Naming the slip behind a wrong answer. A slip is named only if it accounts for the answer."""

from collections.abc import Sequence

from .._kinds import Mistake

SEVERAL = "More than one slip gives that, so see which fits your working."


def either(slips: Sequence[Mistake]) -> Mistake:
    """One diagnosis from slips that the answer cannot tell apart."""
    whys = {slip.code: slip.why for slip in slips}
    if len(whys) == 1:
        return slips[0]
    lines = [f"{'Or' if n else 'Either'}: {why}" for n, why in enumerate(whys.values())]
    return Mistake(" or ".join(whys), None, "\n".join([SEVERAL, *lines]))
