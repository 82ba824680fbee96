from functools import partial

import numpy as np

from helpers import metrics
from helpers._inputs import Array

from .._kinds import Choice, Code, Mistake, Number
from .cases import SCORES, each_with


def cheapest_threshold(y_true: Array, y_score: Array, miss_cost: float) -> float:
    lowest_cost = np.inf
    for threshold in np.unique(y_score):
        flagged = y_score >= threshold
        cost = flagged[y_true == 0].sum() + miss_cost * (~flagged[y_true == 1]).sum()
        if cost < lowest_cost:
            cheapest, lowest_cost = threshold, cost
    return float(cheapest)


def _lowest_cost(y_true: Array, y_score: Array, miss_cost: float) -> float:
    flagged = y_score >= cheapest_threshold(y_true, y_score, miss_cost)
    return float(np.where(y_true == 1, miss_cost * ~flagged, flagged).sum())


def threshold_for_recall(y_true: Array, y_score: Array, floor: float) -> float:
    for threshold in np.unique(y_score)[::-1]:
        flagged = y_score >= threshold
        if flagged[y_true == 1].mean() >= floor:
            return float(threshold)
    return 0.0  # flagging every row meets any floor


def _one_score_lower(y_true: Array, y_score: Array, floor: float) -> float:
    return float(y_score[y_score < threshold_for_recall(y_true, y_score, floor)].max())


def _on_a_grid(y_true: Array, y_score: Array, floor: float, grid: Array) -> float:
    return float(grid[grid <= threshold_for_recall(y_true, y_score, floor)][0])


def _beyond_floor(y_true: Array, y_score: Array, floor: float) -> float:
    return metrics.best_threshold(y_true, y_score, min_recall=floor + 1e-9).threshold


EXERCISES = [
    Number(
        id="cheapest_row",
        asked_with="4 1 False 0.1 300 20 0.2 120 45 0.3 60 70 0.5 10 95",
        answer=0.2,
        decimals=None,
        figures={
            380: "the cost of the first line",
            340: "the cost of the third line",
            390: "the cost of the last line",
            1 / 16: "the break-even point for the lesson's prices",
            0.047: "the lesson's threshold, for other prices",
        },
        mistakes=[
            Mistake(
                "fewest-misses",
                0.1,
                "That has the fewest misses, but it costs 300 + 4 x 20 = 380. Calculate the other"
                " costs too.",
            ),
            Mistake(
                "not-the-cheapest",
                0.3,
                "That costs 60 + 4 x 70 = 340. One of the others is cheaper.",
            ),
            Mistake(
                "unpriced",
                0.5,
                "That has the fewest mistakes, but nearly all of them are the expensive kind: 10 +"
                " 4 x"
                " 95 = 390.",
            ),
            Mistake(
                "cost-for-threshold",
                300,
                "That is the lowest cost. Answer with the threshold that gives it.",
            ),
            Mistake(
                "not-a-row",
                0.25,
                "That is not one of the table's thresholds. Calculate the cost of each of its four"
                " lines.",
            ),
            Mistake(
                "not-a-row",
                0.15,
                "That is not one of the table's thresholds. Calculate the cost of each of its four"
                " lines.",
            ),
            Mistake(
                "place-for-threshold",
                2,
                "That is the line's place in the table. Answer with its threshold.",
            ),
            Mistake(
                "place-for-threshold",
                1,
                "That is the line's place in a list. Answer with its threshold.",
            ),
        ],
        hints=[
            "For each line, add the false alarms to four times the misses.",
            "Answer with the threshold of the smallest total.",
        ],
        reasoning=(
            "The totals are 380, 300, 340 and 390, so 0.2 is cheapest. As in the picture, the cost"
            " falls and then rises."
        ),
    ),
    Number(
        id="break_even",
        asked_with="300 1,700",
        answer=300 / (300 + 1_700),
        decimals=2,
        formula="300 / (300 + 1_700)",
        figures={
            2_000: "the sum of the two costs",
            300: "the cost of a false alarm",
            1_700: "the cost of a miss",
            1 / 16: "the break-even point for the lesson's prices",
        },
        mistakes=[
            Mistake(
                "ratio-of-costs",
                300 / 1_700,
                "That is one cost divided by the other. Divide by their sum.",
            ),
            Mistake(
                "costs-swapped",
                0.85,
                "The costs are swapped. When a miss is expensive, you should act on a small"
                " probability.",
            ),
            Mistake(
                "default-threshold",
                0.5,
                "0.5 is the break-even point only when both mistakes cost the same.",
            ),
        ],
        hints=[
            "Which of the two costs goes on top of the fraction?",
            "Divide its cost by the sum of both costs.",
        ],
        reasoning=(
            "300 / (300 + 1,700) = 0.15. Of 100 such machines, 15 are failing: flagging the 85"
            " good ones and missing those 15 both cost 25,500."
        ),
    ),
    Choice(
        id="which_rows",
        answer="validation",
        wrong={
            "training": "The model was fitted on January. February was used for something else.",
            "test": (
                "The model was not fitted on them. But they picked the winner of fifty tries, so"
                " its cost there is partly luck."
            ),
        },
        hints=[
            "Was anything fitted on February? Was anything chosen on it?",
            "Rows get their name from what they were used for.",
        ],
        reasoning=(
            "They made a choice, so they were validation rows. For a fair test she needs March."
        ),
    ),
    Code(
        id="cheapest_threshold",
        answer=cheapest_threshold,
        # In each case one threshold is cheapest, and it is cheaper than flagging nothing.
        cases=each_with(
            [
                ([0, 1, 0, 0, 1], [0.1, 0.2, 0.4, 0.6, 0.9]),
                ([1, 0, 0, 1, 0, 0, 0, 1, 0], [0.8, 0.5, 0.05, 0.125, 0.3, 0.6, 0.3, 0.6, 0.2]),
            ],
            (1.5,),
            (5,),
        ),
        mistakes=[
            Mistake(
                "unpriced",
                lambda y, s, price: cheapest_threshold(y, s, 1.001),
                "That threshold makes the fewest mistakes. Multiply the misses by `miss_cost`.",
            ),
            Mistake(
                "price-ignored",
                lambda y, s, price: cheapest_threshold(y, s, 15),
                "That is the cheapest when a miss costs a lot. Use the price in `miss_cost`.",
            ),
            Mistake(
                "cost-for-threshold",
                _lowest_cost,
                "That is the lowest cost. Return the threshold that gave it.",
            ),
            Mistake(
                "strictly-above",
                lambda y, s, price: s[s < cheapest_threshold(y, s, price)].max(),
                "That is one score too low. A row whose score equals the threshold is flagged: "
                "use `>=`.",
            ),
            Mistake(
                "last-tried",
                lambda y, s, price: s.max(),
                "That is always the highest score. Keep a threshold only if its cost is the "
                "lowest so far.",
            ),
        ],
        hints=[
            "At each threshold, make `flagged = y_score >= threshold`, and count both mistakes.",
            "Start with `lowest_cost = np.inf`. When a cost is lower, keep it and its threshold.",
        ],
        reasoning=(
            "Nothing changes between two scores. `best_threshold` also tries flagging nobody."
        ),
    ),
    Code(
        id="threshold_for_recall",
        answer=threshold_for_recall,
        cases=each_with(SCORES, (0.5,), (0.7,), (1.0,)),
        mistakes=[
            Mistake(
                "lowest-threshold",
                lambda y, s, floor: s.min(),
                "That is the lowest score. It meets any floor by flagging everything. Search from"
                " the highest score down, and stop at the first that is enough.",
            ),
            Mistake(
                "strictly-above",
                _one_score_lower,
                "That is one score too low. A row whose score equals the threshold is flagged: use"
                " `>=`.",
            ),
            Mistake(
                "floor-exceeded",
                _beyond_floor,
                "A recall exactly on the floor is good enough: compare with `>=`.",
            ),
            Mistake(
                "floor-ignored",
                lambda y, s, floor: s[y == 1].min(),
                "That catches every positive. Stop as soon as recall reaches `floor`.",
            ),
            *(
                Mistake(
                    "fixed-grid",
                    partial(_on_a_grid, grid=grid),
                    "Your thresholds are evenly spaced, and miss the best score. Try the"
                    " scores themselves.",
                )
                for grid in [
                    np.linspace(1, 0, 101),
                    np.arange(100, -1, -1) / 100,
                    np.linspace(1, 0, 1001),
                ]
            ),
            Mistake(
                "precision-for-recall",
                lambda y, s, floor: next(
                    t for t in np.unique(s)[::-1] if y[s >= t].mean() >= floor
                ),
                "You measure the precision: the share of the flagged that are positive. Recall is"
                " the share of the positives that are flagged.",
            ),
            Mistake(
                "recall-for-threshold",
                lambda y, s, floor: (s[y == 1] >= threshold_for_recall(y, s, floor)).mean(),
                "That is the recall which was reached. Return the threshold that reached it.",
            ),
        ],
        hints=[
            "Try the scores from the highest down: `np.unique(y_score)[::-1]`.",
            "At each one, work out the recall.",
            "Return the first threshold whose recall is at least `floor`.",
        ],
        reasoning=(
            "Recall never falls as the threshold comes down, so the first score to reach the floor"
            " is the highest, and brings the fewest false alarms."
        ),
    ),
    Choice(
        id="promise_to_sellers",
        answer="fpr",
        wrong={
            "precision": (
                "Precision depends on how common fakes are. If fakes become very common, precision"
                " can stay high while more and more real items are removed."
            ),
            "recall": (
                "Recall is the share of the fakes that are removed. It says nothing about real"
                " items, and raising it removes more of them."
            ),
        },
        hints=[
            "Is a real item that is removed a miss, or a false alarm?",
            "Which metric is calculated from the real items alone?",
        ],
        reasoning=(
            "FPR is the share of the real items that are removed, which is what an honest seller"
            " cares about. It does not depend on how many fakes there are."
        ),
    ),
]
