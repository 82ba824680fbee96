from functools import partial

import numpy as np

from helpers import metrics
from helpers._inputs import Array

from .._kinds import Choice, Code, Mistake, Number


def macro_f1(y_true: Array, y_pred: Array) -> float:
    scores = []
    for label in set(y_true) | set(y_pred):
        tp = np.sum((y_true == label) & (y_pred == label))
        fp = np.sum((y_true != label) & (y_pred == label))
        fn = np.sum((y_true == label) & (y_pred != label))
        scores.append(2 * tp / (2 * tp + fp + fn))
    return float(np.mean(scores))


def _f1_of_averages(y_true: Array, y_pred: Array) -> float:
    precision = metrics.precision_score(y_true, y_pred, average="macro")
    recall = metrics.recall_score(y_true, y_pred, average="macro")
    return float(2 * precision * recall / (precision + recall))


_macro = partial(metrics.f1_score, average="macro")

EXERCISES = [
    Number(
        id="cat_precision",
        answer=30 / (30 + 3 + 1),
        decimals=2,
        formula="30 / (30 + 3 + 1)",
        figures={
            34: "all the photos called cat",
            30: "the cats called cat",
            33: "all the real cats",
            4: "the other pets called cat",
            100: "all the photos",
            25 / 29: "the precision for dog, from the lesson",
            25 / 32: "the recall for dog, from the lesson",
            0.87: "the accuracy over all three classes",
        },
        mistakes=[
            Mistake(
                "recall-for-precision",
                30 / 33,
                "Either you read the cat row, which gives recall, or you left a cell out of the cat"
                " column. Precision reads the whole column.",
            ),
            Mistake(
                "divided-by-all",
                30 / 100,
                "That divides by all the photos. Divide by those that were called cats.",
            ),
            Mistake(
                "row-and-column",
                30 / 37,
                "That counts the cats that were missed as well. Precision reads only the column.",
            ),
        ],
        hints=[
            "How many photos did the model call cats?",
            "Divide the diagonal cell by that column's sum.",
        ],
        reasoning="The cat column holds 30 + 3 + 1 = 34 photos, and 30 / 34 = 0.88.",
    ),
    Choice(
        id="which_average",
        answer="macro",
        wrong={
            "weighted": (
                "The three common species would have nearly all the weight. The model could miss"
                " every rare bird and still score well."
            ),
            "micro": "Micro F1 is the accuracy, so it follows the common species.",
        },
        hints=["Should each recording count equally, or each species?", "Look at the table above."],
        reasoning=(
            "Macro gives each species the same weight. Report the supports beside it, since some"
            " species will have very few recordings."
        ),
    ),
    Number(
        id="weighted_by_hand",
        asked_with="0.90 900 0.30 100",
        answer=(0.9 * 900 + 0.3 * 100) / 1000,
        decimals=2,
        formula="(0.9 * 900 + 0.3 * 100) / (900 + 100)",
        figures={
            840: "the total of each F1 times its rows",
            1_000: "all the rows",
            2: "the number of classes",
            0.81: "the large class's part alone",
            0.944: "the weighted F1 in the lesson",
        },
        mistakes=[
            Mistake(
                "macro-for-weighted", 0.6, "That is the macro F1. Weight each class by its rows."
            ),
            Mistake(
                "weights-reversed",
                0.36,
                "That gives the rare class the large weight. Weighted F1 favours the common one.",
            ),
            Mistake(
                "averaged-twice",
                0.42,
                "That halves a weighted average. The weights already add up to one.",
            ),
            Mistake(
                "harmonic-mean",
                0.45,
                "That is the harmonic mean of the two. Weight each by its rows instead.",
            ),
        ],
        hints=["Multiply each F1 by its class's rows.", "Add them, and divide by all 1,000 rows."],
        reasoning=(
            "(0.90 x 900 + 0.30 x 100) / 1,000 = 0.84, while the macro F1 is 0.60. The gap is the"
            " sign of a weak rare class."
        ),
    ),
    Code(
        id="macro_f1",
        answer=macro_f1,
        cases=[
            ([0, 0, 0, 1], [0, 1, 1, 1]),
            ([0, 0, 1, 2], [0, 0, 1, 1]),
            ([0, 0, 1, 1], [0, 0, 1, 2]),
            ([1, 1, 1, 3, 3, 5], [1, 1, 3, 3, 5, 5]),
            ([0, 0, 0, 0, 0, 1, 1, 2, 3], [0, 0, 0, 1, 2, 1, 0, 2, 3]),
        ],
        mistakes=[
            Mistake(
                "micro-for-macro",
                metrics.accuracy_score,
                "That equals the micro F1, or accuracy. Work out an F1 for each class, once,"
                " and then average.",
            ),
            Mistake(
                "weighted-for-macro",
                partial(metrics.f1_score, average="weighted"),
                "That is the weighted F1. In a macro average every class counts the same.",
            ),
            Mistake(
                "f1-of-averages",
                _f1_of_averages,
                "That is the F1 of the average precision and recall. Take each class's F1 first.",
            ),
            Mistake(
                "unpredicted-class-dropped",
                lambda y, p: _macro(y, p, labels=np.unique(p)),
                "You left out a class that was never predicted. It scores 0, and it still counts.",
            ),
            Mistake(
                "predicted-only-class-dropped",
                lambda y, p: _macro(y, p, labels=np.unique(y)),
                "You left out a class that appears only in `y_pred`. Take the labels from both"
                " inputs.",
            ),
            Mistake(
                "recall-for-f1",
                partial(metrics.recall_score, average="macro"),
                "That is the macro recall. F1 counts each class's false alarms too.",
            ),
            Mistake(
                "two-on-top-only",
                lambda y, p: np.mean(
                    [
                        2 * np.sum((y == c) & (p == c)) / np.sum((y == c) | (p == c))
                        for c in {*y, *p}
                    ]
                ),
                "You double TP on the top only. It counts twice on the bottom too.",
            ),
            Mistake(
                "labels-counted-from-zero",
                lambda y, p: _macro(y, p, labels=np.arange(len({*y, *p})), zero_division=0),
                "That works only if the labels run 0, 1, 2 and so on. Loop over the labels that"
                " are there.",
            ),
        ],
        hints=[
            "`set(y_true) | set(y_pred)` holds every label.",
            (
                "For one label, `y_true == label` and `y_pred == label` are a two-class problem."
                " Count TP, FP and FN."
            ),
            "Collect 2 TP / (2 TP + FP + FN) for each label, and return the mean.",
        ],
        reasoning=(
            "Each class takes a turn as the positive one. Any class that appears has some TP, FP or"
            " FN, so the formula never divides by zero."
        ),
    ),
]
