import numpy as np

from helpers._inputs import Array

from .._kinds import Code, Mistake, Number


def count_between(values: Array, low: float, high: float) -> int:
    inside = (values >= low) & (values <= high)
    return int(inside.sum())


EXERCISES = [
    Number(
        id="first_sum",
        asked_with="True 1 False 0 True False True True False 5 2",
        answer=sum([True, False, True, True, False]),
        decimals=None,
        mistakes=[
            Mistake("counted-all", 5, "That is the length of the list. Each `False` adds nothing."),
            Mistake("counted-false", 2, "That counts the `False` items. It is `True` that adds 1."),
            Mistake(
                "share-for-count",
                3 / 5,
                "That is the share that are `True`, which `.mean()` gives. A sum counts them.",
            ),
            Mistake(
                "true-for-count", 1, "`True + True` is 2, and not `True`. Count every one of them."
            ),
        ],
        hints=["Write a 1 for each `True` and a 0 for each `False`.", "Add up 1 + 0 + 1 + 1 + 0."],
        reasoning="Three items are `True`. Summing `True` and `False` is a way of counting.",
    ),
    Code(
        id="count_between",
        answer=count_between,
        cases=[
            ([1, 5, 9], 2, 8),
            ([2, 5, 8], 2, 8),
            ([4, 4, 7], 5, 6),
            ([3, 3, 1, 6, 4, 9], 3, 6),
            ([12, 7, 30, 15, 11, 20, 18, 2], 10, 20),
        ],
        mistakes=[
            Mistake(
                "ends-left-out",
                lambda v, low, high: np.sum((v > low) & (v < high)),
                "You left out the values that equal `low` or `high`. Use `>=` and `<=`.",
            ),
            Mistake(
                "or-for-and",
                lambda v, low, high: len(v),
                "That counts every value. Both conditions must hold: join them with `&`, not `|`.",
            ),
            Mistake(
                "summed-the-values",
                lambda v, low, high: v[(v >= low) & (v <= high)].sum(),
                "You added up the values themselves. To count them, sum the mask.",
            ),
            Mistake(
                "mask-measured",
                lambda v, a, b: len(v),
                "That is the length of the mask, which has an item for every value. `.sum()` counts"
                " its `True`s.",
            ),
        ],
        hints=[
            "`values >= low` is one mask. What is the other?",
            "Join the two with `&`, each in its own round brackets, then take `.sum()`.",
        ],
        reasoning=(
            "Two comparisons make two masks, `&` keeps the rows in both, and `.sum()` counts them."
        ),
    ),
]
