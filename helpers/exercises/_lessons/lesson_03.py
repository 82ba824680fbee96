import numpy as np

from helpers._inputs import Array

from .._kinds import Choice, Code, Mistake, Number
from .cases import PREDICTIONS


def recall(y_true: Array, y_pred: Array) -> float:
    positive = y_true == 1
    return float((y_pred[positive] == 1).sum() / positive.sum())


def false_positive_rate(y_true: Array, y_pred: Array) -> float:
    negative = y_true == 0
    return float((y_pred[negative] == 1).sum() / negative.sum())


EXERCISES = [
    Number(
        id="spam_precision",
        asked_with="1,000 150 50 8",
        answer=150 / (150 + 8),
        decimals=2,
        formula="150 / (150 + 8)",
        figures={
            158: "all the emails blocked",
            150: "the spam caught",
            8: "the real emails blocked",
            50: "the spam let through",
            200: "all the spam",
            1_000: "all the emails",
            32 / 39: "the thyroid model's precision, from the lesson",
        },
        mistakes=[
            Mistake(
                "recall-for-precision",
                150 / 200,
                "That is the recall, which divides by all the spam. Precision divides by all that"
                " was blocked.",
            ),
            Mistake(
                "accuracy-for-precision",
                942 / 1000,
                "That is the accuracy. Precision looks only at the emails that were blocked.",
            ),
            Mistake(
                "divided-by-all",
                150 / 1000,
                "That divides by every email. Divide by the ones that were blocked.",
            ),
            Mistake(
                "misses-included",
                150 / 208,
                "The bottom of that includes the spam that got through, which was never blocked.",
            ),
            Mistake(
                "fpr-for-precision",
                8 / 800,
                "That is the false positive rate. Precision starts from the blocked emails.",
            ),
        ],
        hints=["How many emails did it block in all?", "Of those, what share were really spam?"],
        reasoning=(
            "It blocked 150 + 8 = 158 emails, and 150 / 158 = 0.95. Its recall is only 150 / 200 ="
            " 0.75: it lets some spam through so that it rarely loses a real email."
        ),
    ),
    Choice(
        id="screening_priority",
        answer="recall",
        wrong={
            "precision": (
                "High precision means few false alarms, and here those cost only a glance."
                " Precision cannot see the pictures that were never flagged."
            ),
            "accuracy": (
                "Nearly every picture is empty hillside, so flagging nothing is highly accurate,"
                " and finds nobody."
            ),
        },
        hints=[
            "Which is worse here, a false alarm or a miss?",
            "Which fraction has the misses in it?",
        ],
        reasoning=(
            "A miss could be fatal and a false alarm is cheap. Recall is the figure that falls with"
            " every miss."
        ),
    ),
    Code(
        id="recall",
        answer=recall,
        cases=PREDICTIONS,
        mistakes=[
            Mistake(
                "precision-for-recall",
                lambda y, p: recall(p, y),
                "That is the precision: you divided by the rows that were flagged. Recall divides"
                " by the rows that are positive.",
            ),
            Mistake(
                "wrong-positive-class",
                lambda y, p: recall(1 - y, 1 - p),
                "That is the recall of class 0, the specificity. The positive class is 1.",
            ),
            Mistake(
                "miss-rate",
                lambda y, p: 1 - recall(y, p),
                "That is the share of positives that were missed. Recall is the share that were"
                " found.",
            ),
            Mistake(
                "accuracy-for-recall",
                lambda y, p: np.mean(y == p),
                "That is the accuracy. Recall looks only at the rows that are positive.",
            ),
            Mistake(
                "divided-by-all",
                lambda y, p: np.mean(y * p),
                "You divided the true positives by all the rows. Divide by the positive rows.",
            ),
            Mistake(
                "all-alarms-on-top",
                lambda y, p: p.sum() / y.sum(),
                "The top of your fraction counts every alarm. Count only those on positive rows.",
            ),
        ],
        hints=[
            "Recall starts from the rows that are truly positive. Make a mask of those.",
            "Count the rows in that mask that were flagged, and divide by the size of the mask.",
        ],
        reasoning=(
            "Recall is TP / (TP + FN), and TP + FN is all the positive rows. It is precision with"
            " the roles of truth and prediction exchanged."
        ),
    ),
    Code(
        id="false_positive_rate",
        answer=false_positive_rate,
        cases=PREDICTIONS,
        mistakes=[
            Mistake(
                "one-minus-precision",
                lambda y, p: 1 - recall(p, y),
                "That is 1 - precision: you divided the false alarms by all the alarms. FPR divides"
                " them by all the negative rows.",
            ),
            Mistake(
                "specificity-for-fpr",
                lambda y, p: 1 - false_positive_rate(y, p),
                "That is the specificity, the share of negatives left alone. FPR is the share that"
                " were flagged.",
            ),
            Mistake(
                "miss-rate",
                lambda y, p: 1 - recall(y, p),
                "That is the share of positives that were missed. FPR is about the negative rows.",
            ),
            Mistake(
                "divided-by-all",
                lambda y, p: np.mean((1 - y) * p),
                "You divided the false alarms by all the rows. Divide by the negative rows.",
            ),
        ],
        hints=[
            "Which rows could ever be a false positive?",
            "Of the rows where `y_true` is 0, what share were flagged?",
        ],
        reasoning=(
            "FPR is FP / (FP + TN), and FP + TN is all the negative rows. It is the same"
            " calculation as recall, on the other class."
        ),
    ),
    Number(
        id="precision_in_a_new_town",
        asked_with="80% 10% 1,000 50",
        answer=40 / (40 + 95),
        decimals=2,
        formula="0.8 * 50 / (0.8 * 50 + 0.1 * (1_000 - 50))",
        figures={
            95: "the false alarms",
            40: "the real alarms",
            135: "all the alarms",
            50: "the ill",
            950: "the healthy",
            1_000: "all the people",
            0.05: "the prevalence",
            0.32: "the lesson's figure for the general public",
        },
        mistakes=[
            Mistake(
                "recall-for-precision",
                0.8,
                "That is the recall. Precision also depends on how many healthy people are"
                " flagged.",
            ),
            Mistake(
                "specificity-for-precision",
                0.9,
                "That is the specificity. 10% of the healthy are flagged, but that is not 10% of"
                " the alarms.",
            ),
            Mistake(
                "real-over-false",
                40 / 95,
                "That is real alarms divided by false ones. Divide by all the alarms.",
            ),
            Mistake(
                "fpr-of-all-rows",
                40 / 140,
                "That takes 10% of everybody. Only the 950 healthy people can be false alarms.",
            ),
            Mistake(
                "recall-ignored",
                50 / 145,
                "That counts all 50 ill people as flagged. The test finds only 80% of them.",
            ),
            Mistake(
                "prevalence-ignored",
                0.8 / 0.9,
                "That uses the two rates as if they were counts. Apply each to the size of its own"
                " class first.",
            ),
            Mistake(
                "divided-by-all",
                40 / 1_000,
                "That divides the real alarms by everybody. Divide by all the alarms.",
            ),
        ],
        hints=[
            "How many of the 50 ill people are flagged?",
            "How many of the 950 healthy people are flagged?",
            "Divide the real alarms by all the alarms.",
        ],
        reasoning=(
            "There are 40 real alarms and 95 false ones, and 40 / 135 = 0.30. Most people flagged"
            " by this decent test are healthy."
        ),
    ),
]
