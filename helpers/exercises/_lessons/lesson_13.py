import math

import numpy as np

from helpers._inputs import Array

from .._kinds import Choice, Code, Mistake, Number


def scores_as_k_grows(labels: Array, ks: Array) -> list[float]:
    scores = []
    for k in ks:
        scores.append(labels[:k].mean())
    return scores


def weighted_vote(distances: Array, labels: Array) -> float:
    votes = 1 / distances
    return float(votes[labels == 1].sum() / votes.sum())


def defaulters_reached(y_true: Array, y_score: Array, n_calls: int) -> int:
    rows = np.argsort(-y_score, kind="stable")
    return int(y_true[rows[:n_calls]].sum())


EXERCISES = [
    Choice(
        id="whose_k_is_too_large",
        asked_with="1 2 3 0.11 0.03 0.09 0.02 0.10 0.03 0.00 0.00 0.67 0.00 0.00 0.33 0.05 0.05"
        " 0.04 0.05 0.04 0.04",
        answer="c",
        wrong={
            "a": "Those scores are low, but steady, and always in the right order. That K is good.",
            "b": (
                "Those scores jump from sample to sample, which is variance. With fewer voters"
                " they would jump even more."
            ),
        },
        hints=[
            "Two colleagues often get the order wrong. Are their scores steady, or do they jump?",
            "When nearly all the rows vote, what happens to the difference between two borrowers?",
        ],
        reasoning=(
            "Those scores are steady, but both borrowers get about the average. That is bias. The"
            " scores that jump have variance, and need a larger K."
        ),
    ),
    Choice(
        id="reading_a_search",
        asked_with="3 5 7 9 11 11",
        answer="larger",
        wrong={
            "finer": (
                "Those values lie between the ones that he has tried. The AP was still rising at"
                " his largest K."
            ),
            "confirm": (
                "It may well beat those four and still be far from the best. And comparing settings"
                " on the test rows would leave him with no fair test."
            ),
        },
        hints=["Sketch his five scores against K.", "Has he seen the AP stop rising?"],
        reasoning=(
            "If the winner is at the edge of the list, a better value may be beyond it. Small steps"
            " mostly measure luck, so multiply K by two or three each time."
        ),
    ),
    Number(
        id="a_wider_search",
        asked_with="5 1,000",
        answer=405,
        decimals=0,
        working="""
            my_grid = {K_SETTING: [5, 15, 45, 135, 405, 1215]}
            my_search = GridSearchCV(knn, my_grid, cv=folds, scoring="average_precision")
            print(my_search.fit(X_train, y_train).cv_results_["mean_test_score"].round(2))
            answer = my_search.best_params_[K_SETTING]
        """,
        mistakes=[
            Mistake(
                "scoring-left-out",
                5,
                "Did you leave out `scoring`? Then the search uses accuracy, every K ties, and"
                " the first in the list is called the winner.",
            ),
            Mistake(
                "other-folds",
                135,
                "That is as good, and it wins on most other folds. Did you keep `cv=folds`,"
                " and go on until K was over 1,000?",
            ),
            Mistake("ap-for-k", 0.26, "That is the winner's AP. Which K has it?"),
        ],
        hints=[
            "Copy his search under a new name, and change only the list.",
            "The list begins with 5, 15 and 45, and has six values.",
        ],
        reasoning="Its AP is nearly twice his best, from the same model and the same rows.",
    ),
    Code(
        id="defaulters_reached",
        asked_with="0.2 0.9 0.5 1 2 0",
        answer=defaulters_reached,
        cases=[
            ([0, 1, 1, 1], [0.1, 0.9, 0.4, 0.7], 3),
            ([1, 0, 0, 1], [0.1, 0.3, 0.2, 0.4], 1),
            ([1, 0, 1, 0, 1, 0], [0.05, 0.3, 0.2, 0.1, 0.15, 0.02], 3),
            ([0, 0, 1, 0, 1], [0.3, 0.2, 0.1, 0.4, 0.6], 3),
        ],
        mistakes=[
            Mistake(
                "lowest-first",
                lambda y, score, n: defaulters_reached(y, -score, n),
                "Those are the lowest scores. `np.argsort` starts with the smallest, so keep the "
                "minus sign.",
            ),
            Mistake(
                "not-sorted",
                lambda y, score, n: y[:n].sum(),
                "Those are the first rows of the table. Put the rows in order of score first.",
            ),
            Mistake(
                "row-numbers-added",
                lambda y, score, n: np.argsort(-score)[:n].sum(),
                "That adds up the row numbers. Use them to pick the labels out of `y_true`.",
            ),
            Mistake(
                "everyone-phoned",
                lambda y, score, n: y.sum(),
                "Those are all the defaulters. She phones only the first `n_calls` rows.",
            ),
            Mistake(
                "share-for-count",
                lambda y, score, n: defaulters_reached(y, score, n) / n,
                "That is the share of her calls, or the precision. Return the count.",
            ),
        ],
        hints=[
            "`rows[:n_calls]` holds the row numbers of those whom she phones.",
            "Use those row numbers on `y_true`, and take the `.sum()`.",
        ],
        reasoning="This count needs no threshold. It depends only on the order of the scores.",
    ),
    Number(
        id="extra_defaulters",
        asked_with="105",
        answer=17,
        decimals=None,
        figures={29: "what the tuned model reaches", 12: "what five neighbours reach"},
        working="""
            with_tuning, without = (  # what defaulters_reached returns, for each score
                y_train[np.argsort(-each, kind="stable")[:105]].sum()
                for each in [tuned_score, five_score]
            )
            answer = with_tuning - without
        """,
        mistakes=[Mistake("subtracted-backwards", -17, "Subtract the other way round.")],
        hints=[
            "Call your function with `y_train` and `tuned_score`, and then with `five_score`.",
            'Subtract. If you are only a little out, check that you sort with `kind="stable"`.',
        ],
        reasoning="She makes the same number of calls, and only the order of her list has changed.",
    ),
    Choice(
        id="a_smaller_lead",
        answer="small",
        wrong={
            "undone": (
                "The interval includes no gain, but it also includes a large one. Nothing here"
                " says that five neighbours are better."
            ),
            "again": "If the test rows choose K, you have no test left. They are also far too few.",
        },
        hints=[
            "Does the interval rule out a large lead?",
            "Which result rests on more defaulters: cross-validation, or the test?",
        ],
        reasoning=(
            "The interval runs from a small loss to a large gain. Cross-validation had over twice"
            " as many defaulters, so it is still our best reason to choose."
        ),
    ),
    Code(
        id="weighted_vote",
        answer=weighted_vote,
        cases=[
            ([1.0, 4.0], [1, 0]),
            ([0.5, 2.0, 2.0], [0, 1, 1]),
            ([1.0, 2.0, 5.0], [0, 0, 0]),
            ([0.2, 0.5, 1.0, 2.5, 4.0], [0, 1, 0, 1, 1]),
        ],
        mistakes=[
            Mistake(
                "equal-votes",
                lambda d, y: np.mean(y),
                "That gives every neighbour the same vote. Weight each by 1 / distance.",
            ),
            Mistake(
                "far-counts-more",
                lambda d, y: weighted_vote(1 / d, y),
                "You weighted by the distance itself, so far neighbours count most. Use 1 /"
                " distance.",
            ),
            Mistake(
                "not-a-share",
                lambda d, y: np.sum(y / d),
                "That is class 1's total vote. Divide by the total of all the votes.",
            ),
            Mistake(
                "divided-by-k",
                lambda d, y: np.mean(y / d),
                "You divided by the number of neighbours. Divide by the total of their votes.",
            ),
            Mistake(
                "squared-distance",
                lambda d, y: weighted_vote(d**2, y),
                "That weights by 1 / distance squared. Use plain 1 / distance.",
            ),
        ],
        hints=[
            "`1 / distances` gives every neighbour's vote at once.",
            "Add up the votes where the label is 1, and divide by the sum of them all.",
        ],
        reasoning=(
            "Dividing by the total vote keeps the score between 0 and 1. If no neighbour is"
            " positive it is still exactly 0, so the weights cannot break that tie."
        ),
    ),
    Code(
        id="scores_as_k_grows",
        asked_with="0 0 1 1 2 4 0 0.5",
        answer=scores_as_k_grows,
        cases=[
            ([0, 0, 1, 1], [2, 4]),
            ([0, 1, 0, 0, 0], [1, 2, 5]),
            ([1, 0, 0, 0, 1, 1, 0, 0], [1, 4, 5, 8]),
        ],
        mistakes=[
            Mistake(
                "count-for-share",
                lambda y, ks: [y[:k].sum() for k in ks],
                "Those are the numbers of votes. A score is the share of the K votes.",
            ),
            Mistake(
                "one-neighbour",
                lambda y, ks: [y[k - 1] for k in ks],
                "That is the label of one neighbour. All of the first K neighbours vote.",
            ),
            Mistake(
                "one-too-many",
                lambda y, ks: scores_as_k_grows(y, ks + 1),
                "That lets one neighbour too many vote. `labels[:k]` has exactly K.",
            ),
            Mistake(
                "farthest-first",
                lambda y, ks: scores_as_k_grows(y[::-1], ks),
                "Those are the farthest neighbours. The nearest come first.",
            ),
            Mistake(
                "share-of-everyone",
                lambda y, ks: [y[:k].sum() / len(y) for k in ks],
                "That divides by all the neighbours. Divide by the K who voted.",
            ),
        ],
        hints=[
            "`labels[:k]` holds the labels of the K nearest.",
            "Their mean is the score. Append one mean for each `k` in `ks`.",
        ],
        reasoning=(
            "A larger K keeps the same voters, and adds some from further away. So the score "
            "moves towards the prevalence."
        ),
    ),
    Number(
        id="calls_by_chance",
        asked_with="900 39 45",
        answer=45 * 39 / 900,
        decimals=2,
        formula="45 * 39 / 900",
        figures={
            39 / 900: "the share of borrowers who default",
            45: "the calls",
            39: "the defaulters",
            900: "all the borrowers",
            861: "the good borrowers",
            0.05: "the share of borrowers who are phoned",
            13: "what the model's calls reached",
        },
        mistakes=[
            Mistake("share-for-count", 39 / 900, "That is the chance for one call. She makes 45."),
            Mistake(
                "coin-toss",
                22.5,
                "A random call does not succeed half the time. It reaches a defaulter as often as"
                " defaulters"
                " occur.",
            ),
            Mistake(
                "rounded-too-soon",
                0.04 * 45,
                "That rounds the prevalence to 0.04 first. Round only at the end.",
            ),
            Mistake(
                "ratio-of-classes",
                45 * 39 / 861,
                "That divides by the good borrowers. Divide by all of them.",
            ),
        ],
        hints=[
            "The precision of random picks is the prevalence.",
            "Multiply 39 / 900 by the number of calls.",
        ],
        reasoning=(
            "45 x 39 / 900 = 1.95. A precision that looks poor by itself can be several times"
            " better than having no model."
        ),
    ),
    Number(
        id="votes_for_threshold",
        asked_with="15 0.25",
        answer=math.ceil(0.25 * 15),
        decimals=None,
        figures={
            3.75: "a quarter of the votes, before rounding",
            4 / 15: "the share of the vote, not the count",
        },
        mistakes=[
            Mistake(
                "rounded-down", 3, "Three votes give a score of 0.2, which does not reach 0.25."
            ),
            Mistake(
                "part-of-a-vote",
                3.75,
                "You cannot have part of a neighbour. What is the first whole number that is"
                " enough?",
            ),
            Mistake(
                "majority-by-habit",
                8,
                "Eight is a majority, which is what a threshold of 0.5 needs.",
            ),
            Mistake("strictly-above", 5, "Four votes already give more than 0.25."),
            Mistake(
                "five-neighbours",
                2,
                "That is for the lesson's five neighbours. Here there are fifteen.",
            ),
        ],
        hints=[
            "The possible scores are 0/15, 1/15, 2/15 and so on.",
            "Which is the first to reach 0.25?",
        ],
        reasoning=(
            "4/15 is 0.267 and 3/15 is 0.2. Every threshold above 0.2 and up to 4/15 flags the same"
            " borrowers."
        ),
    ),
]
