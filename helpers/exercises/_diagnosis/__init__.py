"""Naming the slip behind a wrong answer. A slip is named only if it accounts for the answer."""

from collections.abc import Sequence

from helpers.language import tr

from .._kinds import Mistake


def forms_for_several() -> dict[str, str]:
    """The opening line, the first slip's, and each later one's, with a blank for {why}."""
    opening = tr("More than one slip gives that, so see which fits your working.")
    return {"opening": opening, "first": tr("Either: {why}"), "later": tr("Or: {why}")}


def found(code: str, why: str) -> Mistake:
    """A slip that the checker finds for itself, and that no exercise lists."""
    return Mistake(code, None, why)


def either(slips: Sequence[Mistake]) -> Mistake:
    """One diagnosis from slips that the answer cannot tell apart."""
    whys = {slip.code: slip.why for slip in slips}
    if len(whys) == 1:
        return slips[0]
    forms = forms_for_several()
    lines = [
        forms["later" if n else "first"].format(why=why) for n, why in enumerate(whys.values())
    ]
    return found(" or ".join(whys), "\n".join([forms["opening"], *lines]))
