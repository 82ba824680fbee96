"""Write a threshold briefly, without changing which rows it flags."""

from decimal import ROUND_FLOOR, Decimal


def shortest_threshold(score: float, too_low: float, fewest_digits: int) -> str:
    """The shortest decimal above `too_low` and at most `score`, so that it can be typed back in."""
    exact = Decimal(str(score))
    for digits in range(fewest_digits, 17):
        unit = Decimal(1).scaleb(exact.adjusted() + 1 - digits)
        shorter = float(exact.quantize(unit, ROUND_FLOOR))
        if too_low < shorter <= float(score):
            return repr(shorter).removesuffix(".0")
    return str(score).removesuffix(".0")
