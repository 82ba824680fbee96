import numpy as np

from helpers import metrics
from helpers._inputs import Array

from .._kinds import Choice, Code, Mistake, Number
from .cases import SCORES


def average_precision(y_true: Array, y_score: Array) -> float:
    precisions = []
    for threshold in y_score[y_true == 1]:
        flagged = y_score >= threshold
        precisions.append(y_true[flagged].mean())
    return float(np.mean(precisions))


def _trapezoid(y_true: Array, y_score: Array) -> float:
    precision, recall, _ = metrics.precision_recall_curve(y_true, y_score)
    return metrics.auc(recall, precision)


def _row_by_row(y_true: Array, order: Array) -> float:
    return average_precision(y_true[order], -np.arange(len(order)))


def _without_first_step(y_true: Array, y_score: Array) -> float:
    table = metrics.threshold_table(y_true, y_score)
    return float(np.diff(table["recall"][1:]) @ table["precision"][2:])


_TIES = (
    "You went through tied rows one by one. Rows with the same score are flagged together, and"
    " share one precision."
)

EXERCISES = [
    Number(
        id="precision_when_all_found",
        asked_with="1 0 1 1 0 0 1 0 0 0",
        answer=4 / 7,
        decimals=2,
        formula="4 / 7",
        figures={
            7: "the files opened",
            4: "the positives",
            3: "the negatives opened",
            10: "all the files",
            0.7: "the share of the files opened",
        },
        mistakes=[
            Mistake(
                "read-to-the-end",
                4 / 10,
                "That is the precision after all ten files. She stops at the last positive.",
            ),
            Mistake(
                "recall-for-precision",
                1,
                "That is her recall. Precision divides by the files that she opened.",
            ),
            Mistake(
                "one-file-too-many",
                4 / 8,
                "That is the precision after eight files. Count again to the last positive.",
            ),
            Mistake(
                "one-file-too-few",
                4 / 6,
                "That divides by six files. She opens the last positive's file too.",
            ),
            Mistake(
                "stopped-early",
                3 / 4,
                "That is about the precision at the third positive, or the mean over all four. She"
                " needs it at the last.",
            ),
        ],
        hints=[
            "Where in the list is the last positive?",
            "How many files has she opened by then, and how many were positive?",
        ],
        reasoning=(
            "The last of the four positives is the seventh file, and 4 / 7 = 0.57. Precision is"
            " often lowest when you reach the last few positives."
        ),
    ),
    Number(
        id="ap_on_paper",
        asked_with="0 1 1 0 1",
        answer=(1 / 2 + 2 / 3 + 3 / 5) / 3,
        decimals=2,
        formula="(1 / 2 + 2 / 3 + 3 / 5) / 3",
        figures={
            1 / 2 + 2 / 3 + 3 / 5: "the sum of the precisions at the positives",
            29 / 36: "the AP of the lesson's five rows, or of this list read backwards",
        },
        mistakes=[
            Mistake(
                "plain-mean",
                (0 + 1 / 2 + 2 / 3 + 2 / 4 + 3 / 5) / 5,
                "That averages the precision after every file. Note it only at the positives.",
            ),
            Mistake(
                "divided-by-all",
                (1 / 2 + 2 / 3 + 3 / 5) / 5,
                "You have the right three precisions. Divide their sum by three, the number of"
                " positives.",
            ),
            Mistake(
                "last-precision",
                3 / 5,
                "That is the precision at the last positive. Average it with those at the other"
                " two.",
            ),
            Mistake(
                "recall-for-precision",
                2 / 3,
                "That is the mean of the recalls, or a single precision. Average the precision at"
                " each positive.",
            ),
            Mistake(
                "first-file-skipped",
                (1 + 1 + 3 / 4) / 3,
                "That leaves out the first file. She opened it, so it counts in every precision.",
            ),
            Mistake(
                "one-over-place",
                (1 / 2 + 1 / 3 + 1 / 5) / 3,
                "Each precision has all the positives found so far on top, and not just one.",
            ),
        ],
        hints=[
            "The positives are the second, third and fifth files.",
            "At the second file, precision is 1 / 2. Find the other two, and take the mean.",
        ],
        reasoning=(
            "The precisions at the three positives are 1/2, 2/3 and 3/5, and their mean is 0.59."
            " The one negative at the top lowered all three."
        ),
    ),
    Code(
        id="average_precision",
        answer=average_precision,
        cases=SCORES,
        mistakes=[
            Mistake(
                "ap-by-trapezoid",
                _trapezoid,
                "That is the trapezoid area. AP uses rectangles: recall gained times the precision"
                " at that point.",
            ),
            Mistake(
                "plain-mean",
                lambda y, s: metrics.threshold_table(y, s)["precision"][1:].mean(),
                "That is the plain mean over all thresholds. Only thresholds that find a positive"
                " should count, once for each positive found.",
            ),
            Mistake(
                "row-by-row", lambda y, s: _row_by_row(y, np.argsort(-s, kind="stable")), _TIES
            ),
            Mistake(
                "row-by-row", lambda y, s: _row_by_row(y, np.argsort(s, kind="stable")[::-1]), _TIES
            ),
            Mistake(
                "unsorted",
                lambda y, s: _row_by_row(y, np.arange(len(y))),
                "You took the rows in the order given. Work down from the highest score.",
            ),
            Mistake(
                "first-step-lost",
                _without_first_step,
                "The first rectangle is missing. Recall starts at 0, so the first threshold gains"
                " some too.",
            ),
            Mistake(
                "auc-for-ap", metrics.roc_auc_score, "That is the ROC AUC. AP averages precisions."
            ),
        ],
        hints=[
            "Loop over the scores of the positives: `y_score[y_true == 1]`.",
            (
                "With that score as the threshold, which rows are flagged? What share of them are"
                " positive?"
            ),
            "Collect one precision for each positive, and return their mean.",
        ],
        reasoning=(
            "Every positive adds the same amount of recall, so weighting by recall gained is the"
            " same as averaging over the positives. Flagging with `>=` keeps tied rows together."
        ),
    ),
    Choice(
        id="compare_aps",
        asked_with="0.45 40% 0.30 1%",
        answer="fraud",
        wrong={
            "cancel": (
                "Its AP is higher, but shuffling its rows would score about 0.40. Compare each AP"
                " with its own prevalence."
            ),
            "neither": (
                "They start from different chance levels. Compare each AP with its own chance"
                " level."
            ),
        },
        hints=[
            "What AP would random scores get on each test set?",
            "Compare 0.45 with 0.40, and 0.30 with 0.01.",
        ],
        reasoning=(
            "The fraud model is at thirty times its chance level, and the other is only just above"
            " its own. You cannot compare APs from different data without their prevalences."
        ),
    ),
]
