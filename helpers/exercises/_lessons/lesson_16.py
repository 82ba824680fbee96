import numpy as np

from helpers._inputs import Array

from .._kinds import Choice, Code, Mistake, Number


def log_loss(y_true: Array, y_prob: Array) -> float:
    given_to_truth = np.where(y_true == 1, y_prob, 1 - y_prob)
    return float(np.mean(-np.log(given_to_truth)))


EXERCISES = [
    Choice(
        id="read_the_diagram",
        asked_with="200 0.3 25",
        answer="overstating",
        wrong={
            "understating": (
                "It predicted about 60 ill patients, and there were only 25. Understating would"
                " mean predicting fewer than there were."
            ),
            "misranking": (
                "One bin cannot tell you about the order. These may well be the riskiest rows there"
                " are."
            ),
        },
        hints=["Of these 200, how many does the model expect to be ill?", "How many were?"],
        reasoning=(
            "It predicted 0.3, and the observed share was 25 / 200 = 0.125. That point lies below"
            " the diagonal."
        ),
    ),
    Number(
        id="brier_by_hand",
        asked_with="0.9 0.3",
        answer=(0.1**2 + 0.7**2) / 2,
        decimals=2,
        formula="((1 - 0.9) ** 2 + (1 - 0.3) ** 2) / 2",
        figures={
            0.49: "the second client's squared gap",
            0.01: "the first client's squared gap",
            0.6: "the mean of the two probabilities",
        },
        mistakes=[
            Mistake("gaps-unsquared", 0.4, "That is the mean gap. Square each gap first."),
            Mistake("sum-for-mean", 0.5, "That is the sum of the squares. Take their mean."),
            Mistake(
                "wrong-outcome",
                0.45,
                "That measures the gaps from 0. Both clients defaulted, so measure them from 1.",
            ),
            Mistake("squared-the-mean", 0.16, "That averages and then squares. Square first."),
            Mistake(
                "second-did-not-default",
                0.05,
                "That takes the second client's outcome as 0. Both default.",
            ),
        ],
        hints=["How far is each probability from 1?", "Square both gaps, and take the mean."],
        reasoning=(
            "The squared gaps are 0.01 and 0.49, with a mean of 0.25. Nearly all of it comes from"
            " the one bad forecast."
        ),
    ),
    Choice(
        id="needs_calibration",
        answer="reserve",
        wrong={
            "queue": (
                "The top 100 are the same clients for any scores in the same order. That job needs"
                " only the ranking."
            ),
            "threshold": (
                "A search over real outcomes finds the best threshold whether or not the scores"
                " are calibrated. It"
                " is the break-even formula that needs calibration."
            ),
        },
        hints=[
            "Imagine dividing every score by ten.",
            "Which job would then come out differently?",
        ],
        reasoning=(
            "That job does arithmetic with the probabilities. If they are twice too high, so is"
            " the money that is kept."
        ),
    ),
    Code(
        id="log_loss",
        answer=log_loss,
        cases=[
            ([1, 1], [0.5, 0.8]),
            ([1, 0], [0.9, 0.3]),
            ([0, 0, 1], [0.2, 0.99, 0.6]),
            ([0, 1, 0, 1, 0], [0.1, 0.05, 0.4, 0.7, 0.25]),
        ],
        mistakes=[
            Mistake(
                "sign-lost",
                lambda y, p: -log_loss(y, p),
                "The minus sign is missing. The log of a probability is negative.",
            ),
            Mistake(
                "sum-for-mean",
                lambda y, p: log_loss(y, p) * len(y),
                "That is the total penalty. Take the mean.",
            ),
            Mistake(
                "negatives-ignored",
                lambda y, p: np.mean(-y * np.log(p)),
                "The negative rows add nothing in yours. Their penalty is `-np.log(1 - y_prob)`.",
            ),
            Mistake(
                "truth-ignored",
                lambda y, p: np.mean(-np.log(p)),
                "That treats every row as positive. A negative row was given `1 - y_prob`.",
            ),
            Mistake(
                "wrong-logarithm",
                lambda y, p: log_loss(y, p) / np.log(2),
                "That uses logarithms to base 2. Use the natural one, `np.log`.",
            ),
            Mistake(
                "wrong-logarithm",
                lambda y, p: log_loss(y, p) / np.log(10),
                "That uses logarithms to base 10. Use the natural one, `np.log`.",
            ),
            Mistake(
                "log-of-the-gap",
                lambda y, p: -np.log(np.abs(y - p)).mean(),
                "That takes the probability given to what did *not* happen. For a positive row use"
                " `y_prob` itself.",
            ),
            Mistake(
                "log-of-the-mean",
                lambda y, p: -np.log(np.where(y == 1, p, 1 - p).mean()),
                "You average first and take the logarithm afterwards. Take it of each row, and then"
                " average.",
            ),
        ],
        hints=[
            "A positive row was given `y_prob`, and a negative row `1 - y_prob`.",
            (
                "`np.where(y_true == 1, a, b)` picks between two arrays. Then take `-np.log` and"
                " the mean."
            ),
        ],
        reasoning=(
            "Only the probability given to the real outcome counts. A model does best, on average,"
            " by stating exactly the probability that it believes."
        ),
    ),
    Number(
        id="net_benefit_by_hand",
        asked_with="500 120 90 160 4",
        answer=(90 - 160 / 4) / 500,
        decimals=2,
        formula="(90 - 160 / 4) / 500",
        figures={
            40: "the price of the false alarms, counted in catches",
            90: "the catches",
            160: "the false alarms",
            500: "the patients",
            120: "the ill patients",
        },
        mistakes=[
            Mistake("total-for-mean", 50, "That is the total. Divide it by all the patients."),
            Mistake(
                "false-alarms-free",
                90 / 500,
                "That counts the catches alone. Take off the price of the false alarms.",
            ),
            Mistake(
                "prices-ignored",
                (90 - 160) / 500,
                "That makes a false alarm cancel a whole catch. Here it takes four to do so.",
            ),
            Mistake(
                "prices-swapped",
                (90 - 160 * 4) / 500,
                "That makes a false alarm the more expensive mistake. Divide the false alarms by"
                " 4.",
            ),
            Mistake(
                "counted-in-false-alarms",
                (90 * 4 - 160) / 500,
                "That is the saving counted in false alarms. Net benefit counts in catches, so"
                " leave them as they are and divide the false alarms by 4.",
            ),
            Mistake(
                "threshold-for-price",
                (90 - 160 / 5) / 500,
                "That divides the false alarms by 5, as in the threshold. Four of them cancel a"
                " catch.",
            ),
            Mistake(
                "divided-by-positives",
                50 / 120,
                "That divides by the ill patients. Divide by all the patients.",
            ),
            Mistake(
                "divided-by-flagged",
                50 / 250,
                "That divides by the flagged patients. Divide by all the patients.",
            ),
            Mistake(
                "misses-charged-twice",
                (90 - 30 - 40) / 500,
                "That takes off the misses too. A miss is already counted, as a catch not made.",
            ),
            Mistake(
                "everyone-flagged",
                (120 - 380 / 4) / 500,
                "That is the net benefit of flagging everyone. Use the model's counts.",
            ),
        ],
        hints=[
            "Four false alarms cancel one catch. How many catches do 160 cancel?",
            "Take that from the catches, and divide by all the patients.",
        ],
        reasoning=(
            "The false alarms cancel 40 of the 90 catches, which leaves 0.10 for each patient."
            " Flagging everyone would give 0.05, so at this price the model is worth using."
        ),
    ),
]
