import math

from .._kinds import Choice, Code, Mistake, Number


def f_beta(precision: float, recall: float, beta: float) -> float:
    if precision == 0 and recall == 0:
        return 0.0
    return (1 + beta**2) * precision * recall / (beta**2 * precision + recall)


EXERCISES = [
    Number(
        id="f1_from_counts",
        asked_with="28 12 42 918",
        answer=2 * 28 / (2 * 28 + 12 + 42),
        decimals=2,
        formula="2 * 28 / (2 * 28 + 12 + 42)",
        figures={
            110: "the bottom of the fraction",
            28: "TP",
            12: "FP",
            42: "FN",
            918: "TN",
            0.7: "the precision",
            0.4: "the recall",
            64 / 84: "the thyroid model's F1, from the lesson",
        },
        mistakes=[
            Mistake(
                "arithmetic-mean",
                (0.7 + 0.4) / 2,
                "That is the ordinary mean of precision and recall. F1 is their harmonic mean.",
            ),
            Mistake(
                "geometric-mean",
                (0.7 * 0.4) ** 0.5,
                "That is the root of precision times recall, their geometric mean. F1 is the"
                " harmonic mean.",
            ),
            Mistake(
                "lost-the-two",
                28 / 110,
                "That is half of F1. The top of the fraction has a 2 in it.",
            ),
            Mistake(
                "lost-both-twos",
                28 / 82,
                "That is TP / (TP + FP + FN). TP counts twice, on the top and on the bottom.",
            ),
            Mistake(
                "one-tp-below",
                56 / 82,
                "That is 2 TP / (TP + FP + FN). The bottom has 2 TP as well, if precision and"
                " recall are right.",
            ),
            Mistake(
                "mistakes-only-below",
                28 / 54,
                "That is TP divided by the mistakes. The bottom has TP in it as well.",
            ),
            Mistake("accuracy-for-f1", 0.946, "That is the accuracy. F1 takes no notice of TN."),
        ],
        hints=[
            "You do not need TN.",
            "Use the form with counts: 2 TP / (2 TP + FP + FN).",
        ],
        reasoning=(
            "56 / 110 = 0.51. Precision is 0.70 and recall is 0.40, and F1 lies nearer the lower of"
            " the two."
        ),
    ),
    Choice(
        id="neat_or_eager",
        asked_with="20 15",
        answer="neat",
        wrong={
            "eager": (
                "Eager was cheaper at the first bank's prices. Price its 100 false alarms again."
            ),
            "either": (
                "Neat has 25 misses and 10 false alarms, and Eager has 5 and 100. At these prices"
                " the totals are far apart."
            ),
        },
        hints=[
            "Read each model's FN and FP from the figure.",
            "Work out 20 x FN + 15 x FP for both.",
        ],
        reasoning=(
            "Neat costs 650 and Eager 1,600. The F1 scores are what they were, and the winner has"
            " changed, so F1 cannot have told you which to take."
        ),
    ),
    Number(
        id="read_the_report",
        asked_with="0.50 0.75 0.60 80",
        answer=80 * (1 - 0.75),
        decimals=None,
        formula="80 * (1 - 0.75)",
        figures={
            60: "the frauds caught",
            0.25: "the share that was missed, not yet a count",
            80: "the support, which is all the frauds",
            0.75: "the recall",
            0.5: "the precision",
            120: "all the alarms",
            48: "F1 times the support",
        },
        mistakes=[
            Mistake(
                "caught-for-missed",
                60,
                "That is how many it caught. The rest of the 80 were missed.",
            ),
            Mistake(
                "precision-for-recall",
                40,
                "That uses the precision, which is a share of the alarms. Recall is the share of"
                " the 80.",
            ),
            Mistake(
                "f1-for-recall",
                32,
                "That uses the F1. Recall is the share of the 80 that were found.",
            ),
        ],
        hints=[
            "Support is the number of real frauds.",
            "Which column says what share of them were found?",
        ],
        reasoning=(
            "A recall of 0.75 on 80 frauds is 60 caught and 20 missed. With a precision of 0.50,"
            " there were also 60 false alarms."
        ),
    ),
    Code(
        id="f_beta",
        answer=f_beta,
        cases=[
            (0.5, 1.0, 2),
            (0.9, 0.1, 1),
            (0.8, 0.3, 0.5),
            (0.35, 0.7, 3),
            (0.0, 0.0, 2),
            (0.6, 0.6, 2),
        ],
        mistakes=[
            Mistake(
                "beta-reversed",
                lambda p, r, b: f_beta(r, p, b),
                "Yours leans towards precision as beta grows. In the bottom of the fraction, beta"
                " squared multiplies the precision.",
            ),
            Mistake(
                "beta-unsquared",
                lambda p, r, b: f_beta(p, r, math.sqrt(b)),
                "Beta needs squaring, in both places: `beta**2`.",
            ),
            Mistake(
                "beta-ignored",
                lambda p, r, b: f_beta(p, r, 1),
                "That is F1, whatever beta is. Beta belongs in the top and the bottom.",
            ),
            Mistake(
                "two-on-top",
                lambda p, r, b: 2 * p * r / (b**2 * p + r),
                "The 2 on top of F1 is really `1 + beta**2`.",
            ),
            Mistake(
                "arithmetic-mean",
                lambda p, r, b: (p + r) / 2,
                "That is the ordinary mean. Use the F-beta formula above.",
            ),
        ],
        hints=[
            "In Python, beta squared is `beta**2`.",
            "Put brackets around `1 + beta**2`, and around the whole bottom.",
            "Deal with the case of two zeros in an `if`, before you divide.",
        ],
        reasoning=(
            "Beta squared multiplies precision in the bottom, so a large beta cancels precision out"
            " and leaves recall. Two zeros would give 0/0, and a model that finds nothing"
            " deserves 0."
        ),
    ),
]
