import numpy as np

from helpers._inputs import Array

from .._kinds import Choice, Code, Mistake, Number


def baseline_accuracy(y_true: Array) -> float:
    share_of_ones = float(np.mean(y_true))
    return max(share_of_ones, 1 - share_of_ones)


EXERCISES = [
    Number(
        id="fraud_baseline",
        asked_with="10,000 100 0 1",
        answer=9_900 / 10_000,
        decimals=2,
        formula="(10_000 - 100) / 10_000",
        figures={
            9_900: "the honest payments",
            100: "the frauds",
            10_000: "all the payments",
            0.948: "the loans' baseline, from the lesson",
            0.947: "the loan model's accuracy, from the lesson",
        },
        mistakes=[
            Mistake(
                "error-rate",
                0.01,
                "That is the share it gets wrong. Accuracy is the share it gets right.",
            ),
            Mistake(
                "only-the-positives",
                0,
                "It finds no frauds, true. But accuracy also counts every honest payment that it"
                " lets through.",
            ),
            Mistake(
                "decimal-slip",
                0.9,
                "That would be right if one payment in ten were a fraud. Here it is one in a"
                " hundred.",
            ),
            Mistake(
                "always-right",
                1,
                "It is wrong about every fraud, so it cannot be right every time.",
            ),
            Mistake(
                "coin-toss",
                0.5,
                "That is what tossing a coin scores. This detector always says the same thing.",
            ),
        ],
        hints=[
            'On which payments is "not fraud" the right answer?',
            "Count those, and divide by all 10,000 payments.",
        ],
        reasoning=(
            "It is right on all 9,900 honest payments: 9,900 / 10,000 = 0.99, from a detector that"
            " has never caught a fraud."
        ),
    ),
    Choice(
        id="first_question",
        asked_with="97%",
        answer="prevalence",
        wrong={
            "size": (
                "A larger test makes the figure steadier, but not more impressive. A camera with"
                " its lens cap on could score 97% on a million parts. When would that happen?"
            ),
            "algorithm": (
                "Any kind of model can fall into the trap. You need something to compare the 97%"
                " with."
            ),
        },
        hints=[
            "What would a camera score if it passed every part?",
            "What do you need to know to work that out?",
        ],
        reasoning=(
            "The prevalence gives you the baseline. If half the parts were faulty, 97% is far above"
            " it. If 3% were, passing every part would score the same."
        ),
    ),
    Code(
        id="baseline_accuracy",
        answer=baseline_accuracy,
        cases=[
            ([0, 0, 0, 1],),
            ([1, 1, 0, 1, 1],),
            ([0, 0, 0, 0, 0],),
            ([1, 0, 1, 0, 0, 1],),
            ([1, 1, 1, 1, 1, 1],),
            ([0, 1, 0, 0, 1, 0, 0],),
        ],
        mistakes=[
            Mistake(
                "always-zero",
                lambda y: 1 - np.mean(y),
                "That is the accuracy of always answering 0, but here 1 is the commoner class.",
            ),
            Mistake(
                "prevalence-for-baseline",
                np.mean,
                "That is the share of 1s. Always answering the commoner class is right on the"
                " larger of the two shares.",
            ),
            Mistake(
                "rarer-class",
                lambda y: min(np.mean(y), 1 - np.mean(y)),
                "That is the share of the rarer class. The baseline answers with the commoner one.",
            ),
            Mistake(
                "count-for-share",
                lambda y: max(np.sum(y), np.sum(1 - y)),
                "That is how many rows it gets right. Divide by the number of rows.",
            ),
            Mistake(
                "class-for-share",
                lambda y: int(y.mean() > 0.5),
                "That is the commoner label. Return the share of the rows that have it.",
            ),
        ],
        hints=[
            (
                "Always answering 1 is right on the share of rows that are 1. What about always"
                " answering 0?"
            ),
            "`np.mean(y_true)` is the share of 1s.",
            "Work out both shares, and return the larger with `max`.",
        ],
        reasoning=(
            "A constant answer is right on exactly the rows of that class, so the baseline is the"
            " larger class's share. With two classes it is never below 0.5."
        ),
    ),
    Number(
        id="price_the_mistakes",
        asked_with="150 200 400 50 2",
        answer=50 * 50 + 400 * 2,
        decimals=None,
        formula="(200 - 150) * 50 + 400 * 2",
        figures={
            2_500: "the cost of the misses alone",
            800: "the cost of the false alarms alone",
            150: "the faulty parts found",
            200: "all the faulty parts",
            400: "the false alarms",
            880: "Jumpy's cost, from the lesson",
            9_520: "Sleepy's cost, from the lesson",
            10_000: "the cost with no inspector",
        },
        mistakes=[
            Mistake(
                "priced-the-finds",
                150 * 50 + 400 * 2,
                "That charges for the 150 parts that it found. Only the ones it missed cost 50.",
            ),
            Mistake(
                "costs-swapped",
                50 * 2 + 400 * 50,
                "The prices are the wrong way round: a miss costs 50 and a false alarm 2.",
            ),
            Mistake(
                "unpriced",
                50 + 400,
                "That is the number of mistakes. Multiply each kind by its price.",
            ),
            Mistake(
                "false-alarms-free",
                50 * 50,
                "That is the misses alone. The false alarms cost something too.",
            ),
        ],
        hints=[
            "How many of the 200 faulty parts does it miss?",
            "Add 50 for each miss to 2 for each false alarm.",
        ],
        reasoning=(
            "50 misses cost 2,500 and 400 false alarms cost 800, making 3,300. That is a third of"
            " the cost of no inspector, despite the lower accuracy."
        ),
    ),
    Choice(
        id="accuracy_is_fine",
        answer="photos",
        wrong={
            "airport": (
                "Weapons are so rare that waving every suitcase through would score almost 100%."
            ),
            "mushrooms": (
                "The classes are balanced, but the mistakes are not. One wastes a mushroom and the"
                " other poisons someone."
            ),
        },
        hints=[
            "There are two conditions, and both must hold.",
            "Two of the jobs are balanced. In which do the two mistakes cost the same?",
        ],
        reasoning=(
            "The classes are of similar size, and a photo in the wrong folder is the same small"
            " nuisance either way."
        ),
    ),
]
