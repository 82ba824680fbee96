import math

import numpy as np

from helpers._inputs import Array

from .._kinds import Choice, Code, Mistake, Number
from .cases import each_with


def logistic_predict(X: Array, coefficients: Array, intercept: float, threshold: float) -> Array:
    total = X @ coefficients + intercept
    probability = 1 / (1 + np.exp(-total))
    return np.where(probability >= threshold, 1, 0)


def _probability(X: Array, coefficients: Array, intercept: float) -> Array:
    return np.asarray(1 / (1 + np.exp(-(X @ coefficients + intercept))))


EXERCISES = [
    Number(
        id="score_one_loan",
        asked_with="0.5 -1.0 -2 4 1",
        answer=1 / (1 + math.exp(1)),
        decimals=2,
        figures={
            -1: "the total, before the sigmoid",
        },
        mistakes=[
            Mistake("sigmoid-forgotten", -1, "That is the total. Pass it through the sigmoid."),
            Mistake(
                "total-is-one",
                1 / (1 + math.exp(-1)),
                "That is the sigmoid of +1. Check the sign of your total, and that it includes the"
                " intercept.",
            ),
            Mistake(
                "intercept-sign",
                1 / (1 + math.exp(-3)),
                "That is the sigmoid of 3. The intercept is -2, and the second coefficient is"
                " negative too.",
            ),
            Mistake(
                "intercept-outside",
                1 / (1 + math.exp(-1)) - 2,
                "The intercept goes into the total, before the sigmoid.",
            ),
            Mistake(
                "term-left-out",
                0.5,
                "That is the sigmoid of 0. Add both features' points, and the intercept.",
            ),
            Mistake(
                "features-left-out",
                1 / (1 + math.exp(2.5)),
                "That adds the coefficients without multiplying them by the features.",
            ),
        ],
        hints=[
            "The total is 0.5 x 4, plus -1.0 x 1, plus the intercept.",
            "Now take the sigmoid of that.",
        ],
        reasoning=(
            "The total is 2 - 1 - 2 = -1, and its sigmoid is 0.27. A negative total always means"
            " a probability below one half."
        ),
    ),
    Number(
        id="where_springs_balance",
        asked_with="6",
        answer=12 / 20,
        decimals=2,
        figures={20: "the total of all the springs", 12: "the springs that pull up"},
        mistakes=[
            Mistake(
                "weight-ignored", 0.2, "That is their real risk. Count each bad loan six times."
            ),
            Mistake("one-bad-loan", 6 / 14, "There are two bad loans, and each counts six times."),
            Mistake(
                "total-not-weighted",
                1.2,
                "A score cannot be above 1. The extra springs belong in the total too.",
            ),
            Mistake("lessons-total", 12 / 18, "Here the total is those that pull up, plus eight."),
            Mistake("good-for-bad", 0.4, "That is the share of the springs that pull down."),
        ],
        hints=[
            "How many springs pull up, and how many pull down?",
            "Divide those that pull up by the total of both kinds.",
        ],
        reasoning=(
            "Twelve springs pull up and eight pull down, so they balance at 0.60. The loans are"
            " flagged, although only one in five of them goes bad."
        ),
    ),
    Number(
        id="weight_as_threshold",
        asked_with="4 0.5",
        answer=1 / (1 + 4),
        decimals=2,
        formula="1 / (1 + 4)",
        figures={
            5: "the loans in a group that just balances",
            0.1: "the lesson's figure, for weights of nine to one",
            0.5: "the weighted model's own threshold",
            1 / 6: "the break-even point for prices of five to one",
        },
        mistakes=[
            Mistake(
                "one-over-weight",
                0.25,
                "Close. In the lesson, a weight of 9 matched 1/10, not 1/9.",
            ),
            Mistake(
                "half-over-weight",
                0.125,
                "The weight does not divide 0.5. Think of it as the cost of a miss, and find the"
                " break-even point.",
            ),
            Mistake(
                "costs-swapped",
                0.8,
                "Weighting the positives flags more loans, so the matching threshold is below 0.5.",
            ),
        ],
        hints=[
            "A weight of 4 says that a miss costs four times a false alarm.",
            "Use lesson 09's break-even point.",
        ],
        reasoning=(
            "1 / (1 + 4) = 0.20. Moving the threshold needs no refitting, and leaves the"
            " probabilities as they were."
        ),
    ),
    Number(
        id="caught_with_a_weight",
        asked_with="0 1 1 9 1 9 0.5",
        answer=213,
        decimals=0,
        leeway=2,  # a score very near the threshold may fall on either side
        working="""
            his_model = LogisticRegression(class_weight={0: 1, 1: 9}).fit(nine_train, y_train)
            his_score = his_model.predict_proba(nine_valid)[:, 1]
            answer = (his_score[y_valid == 1] >= 0.5).sum()
        """,
        mistakes=[
            Mistake("no-weight", 50, "That is today's model. Take the scores from the new one."),
            Mistake("ten-questions", 220, "That is with all ten columns. Use `nine_train`."),
            Mistake("alarms-for-caught", 629, "Those are its false alarms. Count the bad loans."),
            Mistake(
                "all-flagged",
                213 + 629,
                "Those are all the loans that it flags. Keep only those that are really bad.",
            ),
        ],
        hints=[
            "Copy the line that made `plain_score`. Use a new name, and put the weights in the"
            " brackets of `LogisticRegression`.",
            "Then count as the `print` line above does.",
        ],
        reasoning="`plain_score` catches almost the same loans at `1 / (1 + 9)`, with no new fit.",
    ),
    Number(
        id="alarms_with_ten_questions",
        answer=137,
        decimals=0,
        leeway=2,  # a score very near the threshold may fall on either side
        working="""
            my_model = LogisticRegression().fit(X_train, y_train)
            answer = in_the_way(y_valid, my_model.predict_proba(X_valid)[:, 1])
        """,
        mistakes=[
            Mistake("nine-questions", 235, "That is with nine questions. Use all ten columns."),
            Mistake(
                "labels-for-scores",
                2710,
                "That is every good loan. `predict` gives only 0 and 1, so use the scores.",
            ),
        ],
        hints=[
            "Fit `LogisticRegression()` on `X_train`, and take its scores for `X_valid`.",
            "Give `y_valid` and those scores to `in_the_way`.",
        ],
        reasoning="The model is the same kind as before. Only its information has changed.",
    ),
    Choice(
        id="what_would_help",
        answer="features",
        wrong={
            "threshold": (
                "That catches more, but with more false alarms. It picks another point on the same"
                " ROC curve."
            ),
            "model": (
                "It is possible. But three very different models have reached the same limit, so"
                " the limit is probably in the table."
            ),
        },
        hints=[
            "Which of these could improve the whole ROC curve?",
            "What would it take to tell apart two loans with the same features?",
        ],
        reasoning=(
            "In real data, what looks like luck is often something that nobody measured. Only new"
            " information can separate rows that now look alike."
        ),
    ),
    Number(
        id="one_step_downhill",
        asked_with="-2 4 0 0.1",
        answer=0.1 * (-0.5 * -2 + 0.5 * 4) / 2,
        decimals=2,
        figures={3: "the sum of pull times debt"},
        mistakes=[
            Mistake(
                "uphill",
                -0.15,
                "A pull is the outcome minus the probability, and not the other way round.",
            ),
            Mistake("sum-for-mean", 0.3, "That uses the sum for the two loans. Take their mean."),
            Mistake("whole-step", 1.5, "That is a whole step. Multiply it by 0.1."),
            Mistake(
                "errors-unsigned",
                -0.05,
                "The loan that went bad pulls up: its pull is 1 minus its probability.",
            ),
            Mistake(
                "errors-alone",
                0,
                "The plain pulls cancel out, so the intercept stays. For the coefficient, "
                "multiply each pull by its debt.",
            ),
        ],
        hints=[
            "Both probabilities are one half. What are the two pulls?",
            "Multiply each pull by its debt, take the mean, and add 0.1 times that to 0.",
        ],
        reasoning=(
            "Both products are positive, so the coefficient rises to 0.15. The larger debt tilts"
            " it twice as hard."
        ),
    ),
    Code(
        id="logistic_predict",
        answer=logistic_predict,
        cases=[
            *each_with(
                [
                    ([[0.0], [2.0], [2.25], [5.0]], [1.0], -2.0),
                    (
                        [[1.0, 0.0], [0.0, 1.0], [2.0, 2.0], [3.0, 0.5], [-1.0, 2.0]],
                        [1.5, -1.0],
                        -0.75,
                    ),
                ],
                (0.5,),
                (0.1,),
                (0.8,),
            ),
            ([[1.99], [2.01]], [1.0], -2.0, 0.5),
        ],
        mistakes=[
            Mistake(
                "sigmoid-forgotten",
                lambda X, c, b, t: X @ c + b >= t,
                "You compared the total with the threshold. Turn it into a probability first.",
            ),
            Mistake(
                "intercept-forgotten",
                lambda X, c, b, t: logistic_predict(X, c, 0, t),
                "The intercept is missing from the total.",
            ),
            Mistake(
                "strictly-above",
                lambda X, c, b, t: _probability(X, c, b) > t,
                "A probability equal to the threshold is flagged: use `>=`.",
            ),
            Mistake(
                "threshold-ignored",
                lambda X, c, b, t: logistic_predict(X, c, b, 0.5),
                "That flags at 0.5. Use the `threshold` argument.",
            ),
            Mistake(
                "scores-for-labels",
                lambda X, c, b, t: _probability(X, c, b),
                "Those are the probabilities. Compare them with the threshold.",
            ),
            Mistake(
                "intercept-outside",
                lambda X, w, b, t: 1 / (1 + np.exp(-X @ w)) + b >= t,
                "The intercept is added after the sigmoid. It belongs in the total, before it.",
            ),
        ],
        hints=[
            "There are three steps: total, probability, flag.",
            "`X @ coefficients + intercept` gives every row's total at once.",
        ],
        reasoning=(
            "This is all that `predict` does, with the threshold fixed at 0.5. Only the first two"
            " steps were learnt from data, and the third is yours."
        ),
    ),
]
