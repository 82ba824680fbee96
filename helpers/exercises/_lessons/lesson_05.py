import numpy as np

from helpers._inputs import Array

from .._kinds import Choice, Code, Mistake, Number
from .cases import SCORES, each_with


def misses_at(y_true: Array, y_score: Array, threshold: float) -> int:
    flagged = y_score >= threshold
    return int(((y_true == 1) & ~flagged).sum())


EXERCISES = [
    Number(
        id="price_of_recall",
        asked_with="124 155",
        answer=1102,  # read from the frozen loan scores; a test recounts it
        decimals=None,
        figures={
            124: "the bad loans caught",
            0.0398: "about the threshold. The question asks for the count in the FP cell",
            1_701: "the good loans that are not flagged",
            2_803: "all the good loans",
            1_102 / 2_803: "the false positive rate, not a count",
        },
        mistakes=[
            Mistake(
                "all-alarms",
                1102 + 124,
                "That is every loan flagged. Count only the good ones, in the FP cell.",
            ),
            Mistake(
                "misses-for-false-alarms",
                31,
                "Those are the bad loans that are still missed. The false alarms are in the FP"
                " cell.",
            ),
            Mistake(
                "threshold-not-moved",
                316,
                "That is the count at 0.1, where only 65 are caught. Move the line left until 124"
                " are.",
            ),
            Mistake(
                "threshold-too-low",
                1_112,
                "That threshold catches one more bad loan than you need. Move it up.",
            ),
            Mistake(
                "threshold-too-high",
                1_045,
                "That threshold catches only 123. Move it down to the next bad loan.",
            ),
        ],
        hints=[
            "Drag left until TP is about 124. The threshold will be near 0.04.",
            "Press the right arrow until TP drops to 123, then the left arrow once. Read FP.",
        ],
        reasoning=(
            "Catching 124 bad loans means turning down 1,102 good ones, about nine for each."
            " Whether that is worth it depends on the costs, which is lesson 09's subject."
        ),
    ),
    Choice(
        id="which_way",
        answer="lower",
        wrong={
            "raise": (
                "A higher threshold is harder to reach, so fewer patients are flagged and even more"
                " are missed."
            ),
            "keep": (
                "The threshold is not part of what the model learnt. You can move it without any"
                " training."
            ),
        },
        hints=[
            "To miss fewer patients, must the model flag more people or fewer?",
            "Try it in the explorer.",
        ],
        reasoning=(
            "A lower threshold flags more patients, so fewer are missed. The hospital will pay with"
            " more false alarms."
        ),
    ),
    Code(
        id="misses_at",
        answer=misses_at,
        cases=each_with(SCORES, (0.5,), (0.6,), (0.95,)),
        mistakes=[
            Mistake(
                "strictly-above",
                lambda y, s, t: np.sum(y * (s <= t)),
                "A score equal to the threshold is flagged, so it is not a miss.",
            ),
            Mistake(
                "caught-for-missed",
                lambda y, s, t: np.sum(y * (s >= t)),
                "Those are the positives that were caught. A miss is a positive below the"
                " threshold.",
            ),
            Mistake(
                "false-alarms-for-misses",
                lambda y, s, t: np.sum((1 - y) * (s >= t)),
                "Those are the false alarms. A miss is a positive that was not flagged.",
            ),
            Mistake(
                "all-unflagged",
                lambda y, s, t: np.sum(s < t),
                "That counts every row below the threshold. Only the positives among them are"
                " misses.",
            ),
            Mistake(
                "threshold-ignored",
                lambda y, s, t: misses_at(y, s, 0.5),
                "That is the count at 0.5. Use the `threshold` argument.",
            ),
        ],
        hints=[
            "First turn the scores into a mask of flagged rows.",
            "A miss is positive and not flagged.",
        ],
        reasoning=(
            "A threshold turns scores into predictions, and from there it is lesson 02's count of"
            " false negatives."
        ),
    ),
    Number(
        id="which_column",
        asked_with="0",
        answer=sorted(["spam", "normal", "advert"]).index("spam"),
        decimals=None,
        mistakes=[
            Mistake(
                "order-of-mention",
                0,
                "Spam is mentioned first, and the lesson's toy model had its score in column 0, but"
                " neither decides it. The columns follow this model's own labels, sorted.",
            ),
            Mistake(
                "column-one-by-habit",
                1,
                "Column 1 is the positive class only when that class sorts second.",
            ),
            Mistake("counted-from-one", 3, "It is the third column, but Python counts from 0."),
        ],
        hints=["The columns follow `classes_`.", "Put the three labels in alphabetical order."],
        reasoning=(
            "`classes_` is advert, normal, spam, so spam is column 2. In code,"
            ' `list(model.classes_).index("spam")` finds it without guessing.'
        ),
    ),
]
