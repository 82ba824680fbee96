import math

import numpy as np

from helpers._inputs import Array

from .._kinds import Choice, Code, Mistake, Number


def standardise(train: Array, test: Array) -> Array:
    mean, sd = float(train.mean()), float(train.std())
    return (test - mean) / sd


def _by_both(train: Array, test: Array) -> Array:
    return standardise(np.append(train, test), test)


EXERCISES = [
    Number(
        id="distance_by_hand",
        asked_with="1 2 3 3 5 9",
        answer=math.dist([1, 2, 3], [3, 5, 9]),
        decimals=1,
        formula="(2**2 + 3**2 + 6**2) ** 0.5",
        figures={
            49: "the sum of the squared differences",
            121: "the square of the summed differences",
        },
        mistakes=[
            Mistake("root-forgotten", 49, "That is the sum of the squares. Take its square root."),
            Mistake(
                "gaps-unsquared",
                11,
                "That is the plain sum of the differences. Square each one before you add, and "
                "take the"
                " root at the end.",
            ),
            Mistake(
                "root-without-squares",
                11**0.5,
                "That is the root of the plain differences. Square each one first.",
            ),
            Mistake(
                "mean-of-squares",
                (49 / 3) ** 0.5,
                "That averages the squared differences. Add them up.",
            ),
            Mistake(
                "values-squared",
                101**0.5,
                "That squares the values and then subtracts. Subtract first.",
            ),
            Mistake(
                "feature-left-out-or-caret",
                13**0.5,
                "You get that by leaving out the third feature, or by writing `^` for a power,"
                " which is `**`.",
            ),
        ],
        hints=["The differences are 2, 3 and 6.", "Square them, add them, and take the root."],
        reasoning=(
            "The squares are 4, 9 and 36, and the root of 49 is 7. Because of the squares, the"
            " largest difference counts the most."
        ),
    ),
    Code(
        id="standardise",
        answer=standardise,
        cases=[
            ([2.0, 6.0], [4.0, 10.0]),
            ([10.0, 20.0, 60.0], [5.0, 30.0, 35.0]),
            ([0.1, 0.4, 0.2, 0.9], [0.5]),
        ],
        mistakes=[
            Mistake(
                "scaled-by-test",
                lambda a, b: standardise(b, b),
                "You used the test values' own mean and SD. Both must come from `train`.",
            ),
            Mistake(
                "scaled-by-both",
                _by_both,
                "You pooled the two parts, which lets the test rows in. Use `train` alone.",
            ),
            Mistake(
                "unscaled",
                lambda a, b: b - a.mean(),
                "That is centred but not scaled, so a feature with large numbers would still"
                " decide the distance. Divide by"
                " the SD.",
            ),
            Mistake(
                "variance-for-sd",
                lambda a, b: (b - a.mean()) / a.var(),
                "You divided by the variance, which is the SD squared. Use `.std()`.",
            ),
            Mistake(
                "sample-sd",
                lambda a, b: (b - a.mean()) / a.std(ddof=1),
                "That SD divides by n - 1. It is a fair choice, but `StandardScaler` divides by n,"
                " as `.std()` does.",
            ),
            Mistake(
                "returned-train",
                lambda a, b: standardise(a, a),
                "Those are the scaled training values. Return the scaled `test` values.",
            ),
        ],
        hints=[
            "Which of the two arrays may you learn from?",
            "Subtract `train.mean()` from `test`, and then divide by `train.std()`.",
        ],
        reasoning=(
            "New rows must be scaled with the mean and SD of the training rows. A"
            " single new sample has no spread of its own to use."
        ),
    ),
    Number(
        id="caught_by_a_small_lab",
        asked_with="10 250",
        answer=143,
        decimals=None,
        figures={
            148: "all the cancers",
            8: "the false alarms of the right rule",
            5: "the cancers that the right rule misses",
        },
        mistakes=[
            Mistake(
                "budget-broken", 146, "That needs a rule of one vote, which raises 33 false alarms."
            ),
            Mistake(
                "majority-by-habit",
                138,
                "That is with three votes needed. The lab can accept more false alarms than that "
                "gives.",
            ),
            Mistake(
                "flag-everything",
                148,
                "To catch them all, the lab must flag every benign sample too.",
            ),
            Mistake(
                "threshold-for-count",
                0.4,
                "That is the right threshold. How many cancers does it catch?",
            ),
        ],
        hints=[
            "Lower the votes needed for as long as there are 10 false alarms or fewer.",
            "Then read the line under the picture.",
        ],
        reasoning=(
            "Two votes catch 143 cancers, with 8 false alarms. One vote catches only three more, "
            "and raises 33. Five neighbours give nothing in between."
        ),
    ),
    Choice(
        id="perfect_recall",
        answer="positive",
        wrong={
            "threshold": (
                "For a rare disease, a low threshold would raise recall and ruin precision. Here"
                " both are high."
            ),
            "scaling": (
                "Missing scaling usually makes KNN worse, so it would not explain perfect figures."
            ),
        },
        hints=[
            "Which of the two words comes first in the alphabet?",
            "What would a model that calls everyone healthy score, if healthy were positive?",
        ],
        reasoning=(
            "`LabelEncoder` makes diseased 0 and healthy 1, so the figures describe the healthy"
            " majority. A model that finds no disease at all would score about the same."
        ),
    ),
]
