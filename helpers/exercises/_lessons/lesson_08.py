from .._kinds import Choice, Code, Mistake, Number


def precision_from_rates(recall: float, fpr: float, prevalence: float) -> float:
    real_alarms = recall * prevalence
    false_alarms = fpr * (1 - prevalence)
    return real_alarms / (real_alarms + false_alarms)


EXERCISES = [
    Number(
        id="false_alarms_for_each_catch",
        asked_with="10,000 200 70% 5%",
        answer=490 / 140,
        decimals=1,
        formula="0.05 * (10_000 - 200) / (0.7 * 200)",
        figures={
            490: "the false alarms in all",
            140: "the frauds caught",
            200: "all the frauds",
            60: "the frauds missed",
            9_800: "the honest payments",
            10_000: "all the payments",
        },
        mistakes=[
            Mistake(
                "all-positives-caught",
                490 / 200,
                "That divides by all the frauds. Only 70% of them are caught.",
            ),
            Mistake(
                "fpr-of-all-rows",
                500 / 140,
                "That takes 5% of all the payments. Only honest ones can be false alarms.",
            ),
            Mistake(
                "all-alarms-on-top",
                630 / 140,
                "That is all the alarms for each catch. Count only the false ones.",
            ),
            Mistake(
                "precision-for-ratio",
                140 / 630,
                "That is the precision. Divide the false alarms by the catches.",
            ),
            Mistake(
                "rates-for-counts",
                0.05 / 0.7,
                "That divides one rate by the other. Turn each into a count first.",
            ),
        ],
        hints=[
            "How many honest payments are there, and how many of them are flagged?",
            "How many frauds are caught? Divide the first count by the second.",
        ],
        reasoning=(
            "There are 490 false alarms and 140 catches, so 3.5 for each. The rate is small, but"
            " it applies to a very large group."
        ),
    ),
    Code(
        id="precision_from_rates",
        answer=precision_from_rates,
        cases=[
            (0.8, 0.1, 0.2),
            (0.9, 0.2, 0.5),
            (0.7, 0.0, 0.1),
            (1.0, 1.0, 0.3),
            (0.6, 0.05, 0.01),
            (0.713, 0.0237, 0.00419),
        ],
        mistakes=[
            Mistake(
                "prevalence-ignored",
                lambda r, f, p: r / (r + f),
                "That treats the classes as equal in size. Multiply recall by the prevalence, and"
                " FPR by the rest.",
            ),
            Mistake(
                "fpr-of-all-rows",
                lambda r, f, p: r * p / (r * p + f),
                "FPR applies to the negatives only, and they are `1 - prevalence` of the rows.",
            ),
            Mistake(
                "shares-swapped",
                lambda r, f, p: precision_from_rates(r, f, 1 - p),
                "The shares are swapped. Recall goes with `prevalence`, and FPR with the rest.",
            ),
            Mistake(
                "specificity-for-precision",
                lambda r, f, p: 1 - f,
                "That is the specificity. Precision compares real alarms with all alarms.",
            ),
            Mistake(
                "real-over-false",
                lambda r, f, p: r * p / (f * (1 - p)),
                "That is real alarms divided by false ones. Divide by all the alarms.",
            ),
        ],
        hints=[
            "Imagine 1,000 rows. How many are positive, and how many of those are flagged?",
            "How many are negative, and how many of those are flagged?",
            "Precision is the first number of alarms divided by both together.",
        ],
        reasoning=(
            "Each rate times its class's share gives that class's alarms. This is why a ROC curve"
            " and a prevalence together decide the PR curve."
        ),
    ),
    Choice(
        id="what_moves",
        answer="precision",
        wrong={
            "auc": (
                "AUC compares one random fraud with one random honest payment. The number of each"
                " does not matter."
            ),
            "recall": "Half as many frauds are caught, out of half as many. The share is the same.",
            "fpr": "FPR looks only at the honest payments, and nothing about those has changed.",
        },
        hints=[
            "Which cells of the matrix are halved?",
            "Which figure mixes a halved cell with one that is not?",
        ],
        reasoning=(
            "TP is halved while FP stays the same, so a smaller share of the alarms are real. The"
            " model is no worse than it was."
        ),
    ),
    Choice(
        id="pick_for_the_job",
        asked_with="30 10,000",
        answer="a",
        wrong={
            "b": (
                "B wins at high recall, but 30 files can hold at most 30 of the 100 frauds. Look at"
                " the left of the PR plot."
            ),
            "either": (
                "Their AUCs are equal, but that averages over the whole list. This team sees only"
                " the very top."
            ),
        },
        hints=[
            "What is the highest recall that 30 files could reach?",
            "Compare the two PR curves up to that recall.",
        ],
        reasoning=(
            "The team works at a recall of 0.3 at most, where nearly all of A's alarms are real and"
            " nearly all of B's are false."
        ),
    ),
]
