"""Round thresholds and counts, in one way for the report and the explorer."""

from decimal import ROUND_FLOOR, ROUND_HALF_UP, Context, Decimal


def shortest_threshold(score: float, too_low: float, fewest_digits: int) -> str:
    """The shortest decimal above `too_low` and at most `score`, so that it can be typed back in."""
    exact = Decimal(str(score))
    for digits in range(fewest_digits, 17):
        unit = Decimal(1).scaleb(exact.adjusted() + 1 - digits)
        shorter = float(exact.quantize(unit, ROUND_FLOOR))
        if too_low < shorter <= float(score):
            return repr(shorter).removesuffix(".0")
    return str(score).removesuffix(".0")


def rounded_count(amount: float, decimals: int) -> float:
    """A half goes up, as in the explorer's script. Ten digits leave out the noise of sums."""
    exact = Decimal(amount if amount % 1 == 0 else float(f"{amount:.10g}"))
    return float(exact.quantize(Decimal(1).scaleb(-decimals), ROUND_HALF_UP, Context(prec=400)))
