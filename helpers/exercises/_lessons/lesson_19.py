import numpy as np

from helpers._inputs import Array

from .._kinds import Choice, Code, Mistake, Number


def share_already_seen(train_groups: Array, test_groups: Array) -> float:
    return float(np.isin(test_groups, train_groups).mean())


EXERCISES = [
    Code(
        id="share_already_seen",
        answer=share_already_seen,
        cases=[
            ([1, 2, 2], [2, 2, 2, 3]),
            ([1, 1, 2], [3, 4]),
            ([4, 7, 7, 9, 5], [7, 8, 4, 7, 7, 6, 8]),
            ([3, 1, 2, 3, 5], [2, 1, 3, 3, 3]),
        ],
        mistakes=[
            Mistake(
                "sides-swapped",
                lambda train, test: share_already_seen(test, train),
                "That is the share of the *training* rows whose group is in the test. Ask it of"
                " each test row.",
            ),
            Mistake(
                "groups-for-rows",
                lambda train, test: share_already_seen(train, np.unique(test)),
                "That counts each group once. A group with three test rows should count three"
                " times.",
            ),
            Mistake(
                "groups-over-rows",
                lambda train, test: len(np.intersect1d(train, test)) / len(test),
                "That divides the shared *groups* by the test *rows*. Count rows on top as well.",
            ),
            Mistake(
                "count-for-share",
                lambda train, test: np.isin(test, train).sum(),
                "That is the number of such rows. Divide it by the number of test rows.",
            ),
            Mistake(
                "divided-by-training",
                lambda train, test: np.isin(test, train).sum() / len(train),
                "That divides by the training rows. The share is of the test rows.",
            ),
            Mistake(
                "divided-by-all",
                lambda train, test: np.isin(test, train).sum() / (len(train) + len(test)),
                "That divides by the rows of both sides. The share is of the test rows.",
            ),
        ],
        hints=[
            "Go through the test rows. For each, is its group anywhere in `train_groups`?",
            "`np.isin(a, b)` gives a mask: for each item of `a`, whether it is in `b`.",
        ],
        reasoning=(
            "Run this on any split that you are handed. If the model will meet only new groups in"
            " use, the share should be 0."
        ),
    ),
    Choice(
        id="subscribers_split",
        answer="months",
        wrong={
            "rows": (
                "The model would then learn from a subscriber's June to predict their March. In"
                " use it will have only the past."
            ),
            "people": (
                "That measures how it does on new people, in months that it has already seen. This"
                " model will meet people whom it knows, in a month that it does not."
            ),
        },
        hints=[
            "Imagine the first day on which the model is used. What has it seen before, and what"
            " is new?",
            "Hold out whatever will be new.",
        ],
        reasoning=(
            "The same people will be on both sides of this split, and that is right, because they"
            " will be in use too. What the model will never have seen is the month ahead. If it"
            " were to be sold to another firm, you would hold out people as well."
        ),
    ),
    Number(
        id="photographs_interval",
        asked_with="4,000 16 250 0.03",
        answer=0.03 * 4,
        decimals=2,
        formula="0.03 * 16**0.5",
        figures={
            4: "the factor by which the width grows",
            16: "the photographs of each mole",
            250: "the moles",
            4_000: "the photographs",
        },
        mistakes=[
            Mistake(
                "width-in-proportion",
                0.48,
                "That is 16 times as wide. It takes a quarter of the evidence to double the width.",
            ),
            Mistake(
                "doubled-once",
                0.06,
                "That doubles the width once, as for a quarter of the evidence. Here there is a"
                " sixteenth.",
            ),
            Mistake(
                "doubled-too-often",
                0.24,
                "That doubles the width three times. A sixteenth is a quarter of a quarter.",
            ),
            Mistake(
                "groups-ignored",
                0.03,
                "That is the width if every photograph were separate evidence. Only each mole is.",
            ),
            Mistake(
                "narrower-for-wider",
                0.0075,
                "That is narrower. There are fewer moles than photographs, so there is more doubt.",
            ),
        ],
        hints=[
            "How many times less evidence is there than the 4,000 rows suggest?",
            "By lesson 11's rule, a quarter of the evidence doubles the width.",
        ],
        reasoning=(
            "A sixteenth of the evidence doubles the width twice, to 0.12. That is the extreme"
            " case, in which a group's rows are copies. In other tables, the rows of a group may"
            " be less alike."
        ),
    ),
    Choice(
        id="three_new_columns",
        answer="airline",
        wrong={
            "route": (
                "That is made from outcomes, but they are those of earlier flights, which are"
                " known by the evening before. It is fair to use them."
            ),
            "snow": (
                "That is *about* the future, but the forecast is known before the warning. The"
                " real depth of snow would not be."
            ),
        },
        hints=[
            "Take a flight on the 3rd of March. Imagine that it is six in the evening on the 2nd.",
            "Which of the three could you not look up yet?",
        ],
        reasoning=(
            "A month's share is not known until the month is over, and it counts the very flight"
            " that we are predicting. The previous month's share would be fair. Totals and"
            " averages that"
            " are joined to a table later often hide a leak in this way."
        ),
    ),
    Number(
        id="a_calmer_month",
        asked_with="400 2,000 300 160 80 2,000",
        answer=60 / (60 + 192),
        decimals=2,
        formula="(300 / 400 * 80) / (300 / 400 * 80 + 160 / (2_000 - 400) * (2_000 - 80))",
        figures={
            192: "the false alarms in the calm month",
            60: "the cancellations caught in the calm month",
            252: "the warnings in the calm month",
            1_920: "the flights that left in the calm month",
            0.1: "the false positive rate",
            0.04: "the calm month's prevalence",
        },
        mistakes=[
            Mistake(
                "precision-carried-over",
                300 / 460,
                "That is the stormy month's precision. With fewer cancellations to catch, it"
                " cannot stay there.",
            ),
            Mistake(
                "recall-for-precision",
                0.75,
                "That is the recall. Precision divides the catches by all the warnings.",
            ),
            Mistake(
                "false-alarms-carried-over",
                60 / 220,
                "That keeps 160 false alarms. It is their *rate* that stays, and more flights"
                " now leave.",
            ),
            Mistake(
                "catches-carried-over",
                300 / 492,
                "That keeps 300 catches, in a month with only 80 cancellations.",
            ),
            Mistake(
                "warnings-carried-over",
                60 / 460,
                "That is a fifth of the old precision, as if there were still 460 warnings. Count"
                " the new catches and false alarms, and add them.",
            ),
            Mistake(
                "rate-of-all-flights",
                60 / 260,
                "That applies the false positive rate to all 2,000 flights. It applies only to"
                " those that leave.",
            ),
            Mistake(
                "rate-over-all-flights",
                60 / (60 + 0.08 * 1920),
                "That takes the false positive rate as 160 in 2,000. It is 160 in the 1,600 that"
                " left.",
            ),
            Mistake(
                "catches-left-out",
                60 / 192,
                "That divides by the false alarms alone. The warnings include the catches.",
            ),
        ],
        hints=[
            "Work out the recall and the false positive rate from the stormy month.",
            "Apply one to the 80 cancelled flights, and the other to the 1,920 that leave.",
        ],
        reasoning=(
            "It catches 60 and raises 192 false alarms, so precision falls from 0.65 to 0.24."
            " Nothing in the model has changed."
        ),
    ),
]
