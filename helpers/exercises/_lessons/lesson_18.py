from helpers.metrics import wilson_interval

from .._kinds import Choice, Mistake, Number

_RECALL = wilson_interval(44, 45)

EXERCISES = [
    Choice(
        id="which_figure_to_quote",
        answer="fixed",
        wrong={
            "validation": "Those rows chose the threshold, so their result is too good on average.",
            "retuned": (
                "Choosing again on the test file turns it into a second validation file, so its"
                " result is too good as well."
            ),
        },
        hints=["Which rows chose each threshold?", "You want rows that did not help to choose it."],
        reasoning=(
            "The test rows did not help to choose that threshold. The same will be true of the"
            " rows in real use."
        ),
    ),
    Number(
        id="recall_to_promise",
        answer=_RECALL.low,
        decimals=3,
        figures={
            0.978: "the recall itself, which lies between the two ends",
            0.384: "the low end for precision",
            0.550: "the low end for F1",
            0.646: "the low end for average precision",
            0.934: "the low end for accuracy",
            0.959: "the low end for AUC",
        },
        mistakes=[
            Mistake(
                "estimate-for-bound",
                _RECALL.value,
                "That is the measured recall. The true recall could easily be lower.",
            ),
            Mistake(
                "high-for-low",
                _RECALL.high,
                "That is the high end of the interval. A promise needs the low end.",
            ),
        ],
        hints=[
            "Find the Recall line in the table called The figures.",
            "Which end of the interval is the true recall very likely to be above?",
        ],
        reasoning=(
            "The interval runs from 0.884 to 0.999. We measured 0.978, but with only 45 positives"
            " we can promise much less."
        ),
    ),
    Choice(
        id="first_attempt",
        answer="dates",
        wrong={
            "simplify": (
                "An overfitted model is perfect on its training rows and worse on new ones. This"
                " one is perfect on rows that it never saw."
            ),
            "folds": (
                "More splits would show a lucky one. But a column that contains the answer is in"
                " every row, so every fold would be perfect too."
            ),
        },
        hints=[
            "Are customers really that predictable?",
            "What will the model be given on the day that it has to make a real prediction?",
        ],
        reasoning=(
            "A column such as the date of the final bill contains the answer, and it will be empty"
            " when you need a prediction. After that, look for rows that are in both training and"
            " test."
        ),
    ),
    Number(
        id="alarms_per_week",
        asked_with="2,000 5% 90% 3%",
        answer=0.9 * 100 + 0.03 * 1_900,
        decimals=None,
        formula="0.9 * 0.05 * 2_000 + 0.03 * (2_000 - 0.05 * 2_000)",
        figures={
            1_900: "the healthy patients",
            100: "the ill patients",
            2_000: "all the patients",
            60: "3% of all the patients",
        },
        mistakes=[
            Mistake(
                "only-real-alarms",
                90,
                "Those are the real alarms. The false ones need an appointment too.",
            ),
            Mistake(
                "only-false-alarms",
                57,
                "Those are the false alarms. Add the ill patients who are flagged.",
            ),
            Mistake(
                "fpr-of-all-rows",
                150,
                "The 3% applies to the 1,900 healthy patients, not to all 2,000.",
            ),
            Mistake(
                "recall-ignored",
                157,
                "That counts every ill patient as flagged. Only 90% of them are.",
            ),
            Mistake(
                "rates-added",
                1_860,
                "That applies both rates to everybody. Each applies to its own class.",
            ),
        ],
        hints=[
            "How many are ill, and how many healthy?",
            "Recall applies to the first group, and FPR to the second.",
        ],
        reasoning=(
            "90 ill and 57 healthy patients make 147 a week, with 10 ill patients missed. A clinic"
            " can make plans with numbers like these."
        ),
    ),
]
