from helpers._inputs import Array

from .._kinds import Choice, Code, Mistake, Number
from .cases import PREDICTIONS, from_counts


def confusion_counts(y_true: Array, y_pred: Array) -> tuple[int, int, int, int]:
    positive, flagged = y_true == 1, y_pred == 1
    tn = (~positive & ~flagged).sum()
    fp = (~positive & flagged).sum()
    fn = (positive & ~flagged).sum()
    tp = (positive & flagged).sum()
    return tn, fp, fn, tp


def _reordered(code: str, order: list[int], why: str) -> Mistake:
    return Mistake(code, lambda y, p: [confusion_counts(y, p)[i] for i in order], why)


EXERCISES = [
    Choice(
        id="name_the_outcome",
        answer="fp",
        wrong={
            "tp": (
                'The filter did say "positive", but a job offer is not spam, so it was not right.'
            ),
            "fn": (
                'It was a mistake, so "false" is right. The second word is what the filter said,'
                ' and it said "spam", the positive class.'
            ),
            "tn": (
                "That would be a real email left in the inbox. This one was sent to the spam"
                " folder."
            ),
        },
        hints=["Start with the second word. What did the filter say?", "Was it right to say that?"],
        reasoning='The filter said "spam" (positive) and was wrong (false): a false alarm.',
    ),
    Number(
        id="count_the_ill",
        asked_with="420 30 12 38",
        answer=12 + 38,
        decimals=None,
        formula="12 + 38",
        figures={
            12: "the ill who were missed",
            38: "the ill who were caught",
            30: "the healthy who were flagged",
            420: "the healthy who were cleared",
            42: "the mistakes of both kinds",
            458: "the diagonal, all who were judged rightly",
            432: "the column of those who were cleared",
            500: "all the patients",
            45: "the ill at the lesson's clinic",
        },
        mistakes=[
            Mistake(
                "column-for-row",
                30 + 38,
                "That is the right-hand column: everyone the model flagged. The truth is in the"
                " rows.",
            ),
            Mistake(
                "only-the-caught",
                38,
                "Those are the ill patients that it caught. The ones it missed are ill too.",
            ),
            Mistake("wrong-class", 420 + 30, "That is the top row, the healthy patients."),
            Mistake(
                "false-alarms-included", 80, "That includes the 30 false alarms, who were healthy."
            ),
            Mistake("share-for-count", 0.1, "That is the share who were ill. Give the count."),
        ],
        hints=["Rows are the truth. Which row is the ill one?", "Add both cells of that row."],
        reasoning="The bottom row is everyone who is ill: 12 missed and 38 caught make 50.",
    ),
    Code(
        id="confusion_counts",
        answer=confusion_counts,
        cases=[
            *PREDICTIONS[:3],
            from_counts(0, 0, 0, 5),
            from_counts(5, 0, 0, 0),
            *PREDICTIONS[3:],
        ],
        mistakes=[
            _reordered(
                "transposed",
                [0, 2, 1, 3],
                "FP and FN have changed places. A false positive is a row that is truly 0 and was"
                " flagged.",
            ),
            _reordered(
                "tp-first",
                [3, 1, 2, 0],
                "TP and TN have changed places. The order is `tn, fp, fn, tp`.",
            ),
            _reordered(
                "wrong-positive-class",
                [3, 2, 1, 0],
                "The order is reversed, as if 0 were the positive class. Start with TN.",
            ),
            _reordered(
                "textbook-order",
                [3, 0, 1, 2],
                "Those are the right counts in the order TP, TN, FP, FN. Return `tn, fp, fn, tp`.",
            ),
        ],
        hints=[
            "Make two masks: which rows are positive, and which were flagged.",
            "`(positive & flagged).sum()` is TP. Use `~` for the other three.",
            "Finish with `return tn, fp, fn, tp`.",
        ],
        reasoning=(
            "Each row is positive or not, and flagged or not, so it falls in exactly one of the"
            " four masks. The counts always add up to the number of rows."
        ),
    ),
    Number(
        id="read_a_strange_matrix",
        asked_with="200 50 45 20 5 130",
        answer=50 - 45,
        decimals=None,
        formula="50 - 45",
        figures={
            45: "the spam that was caught",
            50: "all the spam",
            130: "the real emails let through",
            25: "the mistakes of both kinds",
            135: "all the emails let through",
            65: "all the emails flagged",
            150: "all the real emails",
        },
        mistakes=[
            Mistake(
                "transposed",
                20,
                "That would make 45 + 20 = 65 spam emails, and there were 50. Which row or column"
                " adds up to 50?",
            ),
            Mistake(
                "caught-for-missed",
                45,
                "You have found the spam, but 45 is on the diagonal, so those were caught.",
            ),
            Mistake(
                "wrong-cell-subtracted",
                30,
                "That is 50 - 20, but the 20 are not spam. Find the line that adds up to 50.",
            ),
            Mistake(
                "share-for-count",
                0.1,
                "That is the share of the spam that was missed. Give the count.",
            ),
        ],
        hints=[
            "Add up each row and each column. Where is the 50?",
            "In that line, the cell on the diagonal was right, and the other was missed.",
        ],
        reasoning=(
            "The first column adds up to 50, so this report has the truth in the columns and spam"
            " first. Of those 50, 45 were caught and 5 missed."
        ),
    ),
]
