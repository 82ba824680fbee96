import numpy as np

from helpers._inputs import Array

from .._kinds import Choice, Code, Mistake, Number


def paired_gaps(y_true: Array, pred_a: Array, pred_b: Array, draws: Array) -> list[float]:
    gaps = []
    for rows in draws:
        accuracy_a = np.mean(pred_a[rows] == y_true[rows])
        accuracy_b = np.mean(pred_b[rows] == y_true[rows])
        gaps.append(accuracy_a - accuracy_b)
    return gaps


EXERCISES = [
    Choice(
        id="saving_against_the_need",
        asked_with="25 36 6 66",
        answer="unsure",
        wrong={
            "change": (
                "The measured saving is enough, but the interval also includes savings that are "
                "too small."
            ),
            "luck": (
                "The interval is wide, but all of it is above zero. Luck is a poor explanation "
                "for that."
            ),
        },
        hints=[
            "Ask two questions. Is the whole interval above zero?",
            "And is the whole interval above what the bank needs?",
        ],
        reasoning=(
            "The interval is above zero, so the new model is probably cheaper. It crosses £25, so "
            "the bank needs more data before it can decide."
        ),
    ),
    Number(
        id="code_scored_too_high",
        asked_with="-1 0 1 2",
        answer=0,
        decimals=None,
        working="""
            for code in [-1, 0, 1, 2]:
                own = X_train["delay_sep"] == code
                print(code, old_scores[own].mean().round(2), y_train[own].mean().round(2))
            answer = 0
        """,
        mistakes=[
            Mistake("too-low", 2, "There the model is furthest out, but its scores are too low."),
            Mistake("also-too-low", -1, "There it expects fewer defaults than really happen."),
            Mistake("about-right", 1, "There it is about right."),
        ],
        hints=[
            "Put the two lines above in a loop: `for code in [-1, 0, 1, 2]:`.",
            "Look for a group whose mean score is clearly above its share of defaults.",
        ],
        reasoning="These clients are as safe as the first group, but they get far higher scores.",
    ),
    Number(
        id="cost_with_own_points",
        answer=565,
        decimals=0,
        leeway=1.5,  # the fit stops at a slightly different place with other settings
        working="""
            encoder = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
            my_steps = make_column_transformer((encoder, delays), remainder=StandardScaler())
            my_model = make_pipeline(my_steps, LogisticRegression(max_iter=1000))
            answer = cost_of(y_train, flags_of(my_model))
        """,
        mistakes=[
            Mistake(
                "scaler-after-encoder",
                588,
                "That is the cost with the other columns dropped. Did you put the scaler after"
                " the column transformer? Give it as `remainder=`.",
            ),
            Mistake("old-model", 616, "That is the old model's cost. Give `flags_of` the new one."),
            Mistake(
                "one-month-encoded",
                573,
                "That is the cost with only September repaired. Did you encode all six `delays`?",
            ),
            Mistake(
                "other-columns-dropped",
                584,
                "That is the cost with the delays alone. Did you give the other columns a step,"
                " with `remainder=`?",
            ),
        ],
        hints=[
            "Give `make_column_transformer` the pair `(encoder, delays)`, and"
            " `remainder=StandardScaler()`.",
            "Put that in a pipeline with the model. Then use `flags_of`, and `cost_of`.",
        ],
        reasoning="That is already cheaper than his KNN, with the same kind of model as before.",
    ),
    Number(
        id="highest_fair_saving",
        answer=10,
        decimals=0,
        figures={-1: "the saving itself"},
        working="""
            my_saving = metrics.bootstrap_difference(
                cost_of, y_train, repaired_logistic_flags, repaired_knn_flags
            )
            answer = my_saving.high
        """,
        mistakes=[
            Mistake("first-trial", 55, "That is before the repairs. Use the two repaired models."),
            Mistake("low-for-high", -11, "That is KNN's worst case. Which end is its best case?"),
            Mistake(
                "arguments-swapped",
                11,
                "That is what logistic regression saves. Give its flags first, and KNN's second.",
            ),
        ],
        hints=[
            "Copy the line that made `his_saving`, and give it the flags of the repaired models.",
            "The result has a `.low` and a `.high`.",
        ],
        reasoning="That is the most that KNN is likely to save.",
    ),
    Choice(
        id="change_or_keep",
        answer="keep",
        wrong={
            "unsure": (
                "We are unsure which model is cheaper. But the bank's line is not at zero. Does the"
                " interval cross that line?"
            ),
            "change": "That was the answer before the repairs. Where is the new interval?",
        },
        hints=[
            "Look again at the picture of three answers.",
            "Could KNN save what the bank needs, even in its best case?",
        ],
        reasoning="Even KNN's best case is far below what the bank needs.",
    ),
    Choice(
        id="a_fair_contest",
        answer="columns",
        wrong={
            "change": (
                "The gain is real, but it may all come from the blood tests. The old kind of model"
                " could use them too."
            ),
            "patients": (
                "More patients would narrow the interval. But it is already clear, so luck is"
                " not the doubt here."
            ),
        },
        hints=[
            "Go through the four steps. Which has the hospital left out?",
            "Two things differ between these models. Which of them caused the gain?",
        ],
        reasoning=(
            "An interval compares the two models that you gave it. To compare two kinds of model,"
            " give both the same information and the same effort."
        ),
    ),
    Number(
        id="cheapest_without_a_model",
        asked_with="9,000 1,991 5 1",
        answer=min(5 * 1_991, 9_000 - 1_991),
        decimals=None,
        formula="9_000 - 1_991",
        figures={
            9_955: "the cost of reviewing nobody",
            9_000: "all the clients",
            1_991: "the defaulters",
            7_009 + 9_955: "the two costs added together",
        },
        mistakes=[
            Mistake(
                "only-flag-nobody",
                5 * 1_991,
                "That is the cost of reviewing nobody. What does reviewing everybody cost?",
            ),
            Mistake(
                "true-alarms-charged",
                9_000,
                "Reviewing a client who would default is no mistake. Only the others cost 1.",
            ),
            Mistake(
                "unpriced",
                1_991,
                "That prices each miss at 1. A miss costs 5, and a false alarm 1.",
            ),
            Mistake(
                "costs-swapped",
                7_009 * 5,
                "That prices a false alarm at 5. It costs 1, and a miss costs 5.",
            ),
        ],
        hints=[
            "Reviewing nobody misses every default.",
            "If you review everybody, every client who pays is a false alarm.",
        ],
        reasoning=(
            "Reviewing nobody costs 5 x 1,991 = 9,955, and reviewing everybody costs 7,009. With"
            " costs, the baseline need not be the commoner answer."
        ),
    ),
    Code(
        id="paired_gaps",
        answer=paired_gaps,
        cases=[
            ([1, 0, 0], [1, 0, 1], [0, 0, 1], [[0, 0, 1], [1, 2, 2]]),
            ([1, 0, 1, 0], [1, 1, 1, 0], [0, 0, 0, 0], [[0, 2, 2, 3], [1, 1, 3, 0], [3, 1, 1, 1]]),
            ([0, 1, 1, 0, 0], [0, 0, 1, 1, 0], [1, 1, 1, 0, 0], [[4, 1, 1, 3, 0], [0, 0, 2, 4, 0]]),
        ],
        mistakes=[
            Mistake(
                "unpaired",
                lambda y, a, b, d: (a == y)[d].mean(axis=1) - np.mean(b == y),
                "Only A was resampled. Score both models on the same drawn rows.",
            ),
            Mistake(
                "truth-not-resampled",
                lambda y, a, b, d: (a[d] == y).mean(axis=1) - (b[d] == y).mean(axis=1),
                "The predictions were resampled and the truth was not, so they no longer line up."
                " Use `y_true[rows]`.",
            ),
            Mistake(
                "b-minus-a",
                lambda y, a, b, d: paired_gaps(y, b, a, d),
                "That is B minus A. The signs should be the other way.",
            ),
            Mistake(
                "absolute-gap",
                lambda *case: np.abs(paired_gaps(*case)),
                "Keep the signs. They say which model was ahead.",
            ),
            Mistake(
                "not-resampled",
                lambda y, a, b, d: [np.mean(a == y) - np.mean(b == y)] * len(d),
                "That is the difference on the original rows every time. Pick out each draw's "
                "rows first.",
            ),
            Mistake(
                "mean-of-gaps",
                lambda y, a, b, draws: np.mean(paired_gaps(y, a, b, draws)),
                "That is the mean of the differences. Return them all, one for each resample.",
            ),
            Mistake(
                "count-for-share",
                lambda y, a, b, draws: np.multiply(paired_gaps(y, a, b, draws), len(y)),
                "Those are differences in the number right. Accuracy is the share.",
            ),
        ],
        hints=[
            "Start with `for rows in draws:`.",
            "Use the same `rows` on all three arrays.",
            "Append one difference for each draw, and return the list.",
        ],
        reasoning=(
            "Rows on which the models agree cancel out of every difference. Only their"
            " disagreements are left, which is why pairing gives a narrower interval."
        ),
    ),
    Choice(
        id="new_prices",
        asked_with="2 5",
        answer="thresholds",
        wrong={
            "nothing": (
                "The curves are the same, but the cheapest point on each is not. The threshold"
                " would now be higher, and there a different model may be cheapest."
            ),
            "refit": (
                "The prices played no part in fitting, so you would get the same models back."
            ),
        },
        hints=[
            "At which step did the prices first come in?",
            "Change the cost of a miss in the explorer.",
        ],
        reasoning=(
            "Prices do not change a model's scores. Cheaper misses raise the thresholds, and the"
            " difference between the models has to be measured again there. A setting that was"
            " chosen by cost, such as K, needs another look too."
        ),
    ),
]
