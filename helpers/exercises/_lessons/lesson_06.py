import numpy as np

from helpers._inputs import Array

from .._kinds import Choice, Code, Mistake, Number
from .cases import SCORES


def auc_by_pairs(y_true: Array, y_score: Array) -> float:
    positives, negatives = y_score[y_true == 1], y_score[y_true == 0]
    wins = 0.0
    for positive in positives:
        for negative in negatives:
            if positive > negative:
                wins += 1
            elif positive == negative:
                wins += 0.5
    return wins / (len(positives) * len(negatives))


def _margins(y_true: Array, y_score: Array) -> Array:
    return np.asarray(np.subtract.outer(y_score[y_true == 1], y_score[y_true == 0]))


def _ranks(y_score: Array) -> Array:
    return np.argsort(np.argsort(y_score, kind="stable"))


_ROW_ORDER = (
    "Tied rows are being ranked by their order in the list. A tied pair is half a win, whichever"
    " comes first."
)

EXERCISES = [
    Number(
        id="auc_on_paper",
        asked_with="0.8 0.4 0.6 0.5 0.3 0.1",
        answer=(4 + 2) / (2 * 4),
        decimals=2,
        formula="(4 + 2) / (2 * 4)",
        figures={
            8: "the number of pairs",
            2 / 3: "the AUC of the lesson's five rows",
        },
        mistakes=[
            Mistake(
                "one-minus-auc",
                2 / 8,
                "That is the share of pairs that the negative wins. Count the positive's wins.",
            ),
            Mistake("rows-for-pairs", 6 / 6, "There are six rows, but 2 x 4 = 8 pairs."),
            Mistake(
                "count-for-share", 6, "That is the number of wins. Divide by the number of pairs."
            ),
            Mistake(
                "one-pair-too-many",
                7 / 8,
                "That gives the positives seven wins. Which negatives does 0.4 really beat?",
            ),
            Mistake(
                "one-pair-too-few",
                5 / 8,
                "That gives the positives five wins. Count those of 0.8 and of 0.4 again.",
            ),
            Mistake(
                "one-positive-only",
                0.5,
                "That counts only the pairs of one positive, or only the wins of 0.8. Add up the"
                " wins of both.",
            ),
        ],
        hints=[
            "Each positive meets each negative. How many pairs is that?",
            "How many negatives does 0.8 beat? And 0.4?",
        ],
        reasoning=(
            "0.8 beats all four negatives, and 0.4 beats two. That is 6 wins in 8 pairs, or 0.75."
        ),
    ),
    Code(
        id="auc_by_pairs",
        answer=auc_by_pairs,
        cases=SCORES,
        mistakes=[
            Mistake(
                "ties-as-losses",
                lambda y, s: np.mean(_margins(y, s) > 0),
                "Your ties count for nothing. A tie is half a win.",
            ),
            Mistake(
                "ties-as-wins",
                lambda y, s: np.mean(_margins(y, s) >= 0),
                "Your ties count as full wins. A tie is half a win.",
            ),
            Mistake("ties-in-row-order", lambda y, s: auc_by_pairs(y, _ranks(s)), _ROW_ORDER),
            Mistake("ties-in-row-order", lambda y, s: auc_by_pairs(y, -_ranks(-s)), _ROW_ORDER),
            Mistake(
                "one-minus-auc",
                lambda y, s: 1 - auc_by_pairs(y, s),
                "That is 1 - AUC. A win is when the positive has the higher score.",
            ),
            Mistake(
                "hard-labels",
                lambda y, s: auc_by_pairs(y, s >= 0.5),
                "You turned the scores into 0s and 1s first. Compare the scores themselves.",
            ),
            Mistake(
                "rows-for-pairs",
                lambda y, s: auc_by_pairs(y, s) * _margins(y, s).size / len(y),
                "You divided by the number of rows. The number of pairs is positives times"
                " negatives.",
            ),
            Mistake(
                "pairs-zipped",
                lambda y, s: np.mean(
                    [(p > n) + (p == n) / 2 for p, n in zip(s[y == 1], s[y == 0])]
                ),
                "`zip` gives each positive one partner. Every positive must meet every negative:"
                " put one loop inside another.",
            ),
        ],
        hints=[
            "Split the scores in two: `y_score[y_true == 1]` and `y_score[y_true == 0]`.",
            "Put one loop inside another. Add 1 for a win and 0.5 for a tie.",
            "Divide by the number of pairs.",
        ],
        reasoning=(
            "Each pair is one tile of the ROC square: a win lies under the curve, and a tie is cut"
            " in half by it. The libraries get the same answer faster by sorting."
        ),
    ),
    Choice(
        id="what_auc_says",
        asked_with="1 0.4 0.5",
        answer="none",
        wrong={
            "all": (
                "Some threshold would catch them all with no false alarms. AUC does not say that"
                " 0.5 is that threshold."
            ),
            "half": (
                "A threshold of 0.5 is a score to reach, not a share to flag. Does any score"
                " reach it?"
            ),
        },
        hints=["Which rows are flagged at 0.5?", "Does AUC know where the threshold is?"],
        reasoning=(
            "The order is perfect, but no score reaches the threshold. AUC is not accuracy,"
            " precision or recall: it says only that a good threshold exists."
        ),
    ),
    Number(
        id="auc_after_squaring",
        asked_with="0 1 0.80",
        answer=0.8,
        decimals=2,
        mistakes=[
            Mistake(
                "auc-squared",
                0.64,
                "The scores were squared, but the AUC is not made from their sizes. Does any pair"
                " change its winner?",
            ),
            Mistake(
                "one-minus-auc",
                0.2,
                "That would happen if the order were reversed. Squaring makes these scores smaller,"
                " but does it reorder them?",
            ),
            Mistake(
                "auc-rooted",
                0.8**0.5,
                "That is the root of the AUC, but the AUC is not made from the scores' sizes. Does"
                " any pair change its winner?",
            ),
            Mistake(
                "ranking-lost",
                0.5,
                "That is the AUC of guessing. Squaring makes the scores smaller, but does it lose"
                " their order?",
            ),
            Mistake(
                "ranking-sharpened",
                1,
                "Squaring changes the gaps between scores, but does any pair change its winner?",
            ),
        ],
        hints=[
            "Take a pair, say 0.9 and 0.4. Which is larger after squaring?",
            "AUC depends only on who wins each pair.",
        ],
        reasoning=(
            "Squaring numbers between 0 and 1 keeps their order, so every pair has the same winner"
            " and the AUC is still 0.80."
        ),
    ),
]
