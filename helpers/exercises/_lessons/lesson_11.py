import numpy as np

from helpers._inputs import Array

from .._kinds import Choice, Code, Mistake, Number
from .cases import each_with


def paired_interval(by_new: Array, by_old: Array, draws: Array) -> tuple[float, float]:
    differences = []
    for rows in draws:
        differences.append(by_new[rows].mean() - by_old[rows].mean())
    low, high = np.quantile(differences, [0.025, 0.975])
    return low, high


def _ends(values: Array, resamples: Array, cut: float = 0.025) -> Array:
    return np.quantile(values[resamples].mean(axis=1), [cut, 1 - cut])


def middle_range(values: Array, confidence: float) -> tuple[float, float]:
    tail = (1 - confidence) / 2
    low, high = np.quantile(values, [tail, 1 - tail])
    return low, high


EXERCISES = [
    Choice(
        id="frozen_bootstrap",
        answer="replacement",
        wrong={
            "stable": (
                "Even an excellent model scores a little differently on different rows. Were the"
                " rows different?"
            ),
            "seed": (
                "A fixed seed repeats the whole run next time. Within a run, each draw is still"
                " different from the last."
            ),
        },
        hints=[
            "Which rows are in the test after it has been shuffled?",
            "Does recall depend on the order of the rows?",
        ],
        reasoning=(
            "A shuffle keeps every row exactly once, so it is the same test in a new order."
            " The variation comes from repeating some rows and leaving out others."
        ),
    ),
    Number(
        id="positives_needed",
        asked_with="50 0.24 0.06",
        answer=50 * 4 * 4,
        decimals=None,
        formula="50 * (0.24 / 0.06) ** 2",
        figures={
            16: "the factor by which the positives must grow",
            4: "the factor by which the width must shrink",
            50: "the positives that you have",
        },
        mistakes=[
            Mistake(
                "width-in-proportion",
                200,
                "Four times as many only halves the width, to 0.12. You need to halve it twice.",
            ),
            Mistake(
                "added-the-factors",
                400,
                "Each halving multiplies the count by four, and there are two halvings.",
            ),
            Mistake(
                "extra-for-total",
                750,
                "That is how many more you need. The question asks for the total.",
            ),
            Mistake(
                "doubled-once",
                100,
                "Doubling does not even halve the width. That takes four times as many.",
            ),
            Mistake(
                "halved-too-often",
                3_200,
                "That halves the width three times. From 0.24 to 0.06 is twice.",
            ),
            Mistake(
                "halved-too-often",
                12_800,
                "That halves the width four times. From 0.24 to 0.06 is twice.",
            ),
            Mistake(
                "width-in-proportion",
                150,
                "That is the extra if the width fell in proportion to the count. It takes four"
                " times as"
                " many to halve it.",
            ),
        ],
        hints=[
            "How many times must 0.24 be halved to reach 0.06?",
            "Multiply by four for each halving.",
        ],
        reasoning=(
            "Two halvings take 4 x 4 = 16 times the positives, which is 800. A narrow interval"
            " needs a lot of data."
        ),
    ),
    Code(
        id="paired_interval",
        asked_with="95%",
        answer=paired_interval,
        cases=[
            ([1, 1], [0, 1], [[0, 0], [0, 1], [1, 1]]),
            ([1, 1, 0, 0], [1, 0, 0, 1], [[0, 0, 1, 2], [1, 1, 1, 2], [0, 3, 2, 2], [0, 0, 0, 1]]),
        ],
        mistakes=[
            Mistake(
                "old-minus-new",
                lambda new, old, resamples: _ends(old - new, resamples),
                "That is old minus new. Subtract the other way round.",
            ),
            Mistake(
                "ends-subtracted",
                lambda new, old, resamples: _ends(new, resamples) - _ends(old, resamples),
                "You found two intervals, and then subtracted. Subtract on each resample first.",
            ),
            Mistake(
                "rows-ignored",
                lambda new, old, resamples: [(new - old).mean()] * 2,
                "Every difference is the same, because you measured the whole test each time. Use"
                " `by_new[rows]` and `by_old[rows]`.",
            ),
            Mistake(
                "count-for-share",
                lambda new, old, resamples: len(old) * _ends(new - old, resamples),
                "That is a number of emails. A recall is a share, so use `.mean()`.",
            ),
            Mistake(
                "nothing-cut",
                lambda new, old, resamples: _ends(new - old, resamples, 0),
                "Those are the lowest and the highest difference. Cut 2.5% from each end.",
            ),
            Mistake(
                "five-from-each-end",
                lambda new, old, resamples: _ends(new - old, resamples, 0.05),
                "You cut 5% from each end, which leaves 90%. Cut 2.5% from each end.",
            ),
        ],
        hints=[
            "On one resample, the difference is `by_new[rows].mean() - by_old[rows].mean()`.",
            "Keep the differences in a list, and give it to `np.quantile` as we did for the "
            "recalls.",
        ],
        reasoning="Only the line that measures a resample has changed. It could measure anything.",
    ),
    Choice(
        id="progress_or_luck",
        asked_with="0.70 0.76 -0.02 0.14",
        answer="unknown",
        wrong={
            "new": "It did better here. But could luck explain that? Look at the low end.",
            "equal": "They may be. But the interval also allows a large lead for the new one.",
        },
        hints=[
            "Does the interval include zero?",
            "Which other differences does it include? Would they matter to the bank?",
        ],
        reasoning=(
            "The interval includes zero, so these payments cannot tell. It also includes a lead of"
            " 0.14, so a larger test is worth the work."
        ),
    ),
    Code(
        id="middle_range",
        asked_with="0.95 0.025 0.9",
        answer=middle_range,
        cases=each_with(
            [([0.1, 0.2, 0.3, 0.4, 0.5],), ([0.7, 0.9, 0.6, 0.75, 0.8, 0.3, 0.65, 0.72, 0.85],)],
            (0.5,),
            (0.8,),
            (0.95,),
        ),
        mistakes=[
            Mistake(
                "tails-not-halved",
                lambda v, c: np.quantile(v, [1 - c, c]),
                "You cut the whole of `1 - confidence` from each end. The two ends share it.",
            ),
            Mistake(
                "confidence-ignored",
                lambda v, c: middle_range(v, 0.95),
                "That is the 95% range, whatever was asked for. Work the cut out from"
                " `confidence`.",
            ),
            Mistake(
                "percentile-for-quantile",
                lambda v, c: np.percentile(v, [(1 - c) / 2, (1 + c) / 2]),
                "`np.percentile` counts from 0 to 100. For fractions, use `np.quantile`.",
            ),
            Mistake(
                "extremes",
                lambda v, c: (v.min(), v.max()),
                "Those are the extremes. Cut a tail from each end first.",
            ),
            Mistake(
                "one-tail-at-confidence",
                lambda v, c: np.quantile(v, [(1 - c) / 2, c]),
                "The upper bound should leave out the same share as the lower: it is at `1 -"
                " tail`.",
            ),
            Mistake(
                "centred-on-confidence",
                lambda v, c: np.quantile(v, [(1 - c) / 2, 1 - c / 2]),
                "Your upper bound halves the confidence. Halve the share that is left out.",
            ),
            Mistake(
                "quantiles-not-taken",
                lambda v, c: [(1 - c) / 2, (1 + c) / 2],
                "Those are the two shares. Pass them to `np.quantile` to get the values there.",
            ),
        ],
        hints=[
            "To keep the middle 90%, how much goes from each end?",
            "Each tail is `(1 - confidence) / 2`. Ask for the quantiles at `tail` and `1 - tail`.",
        ],
        reasoning=(
            "What is left out is split between the two ends. A higher confidence leaves out less,"
            " so the interval is wider."
        ),
    ),
]
