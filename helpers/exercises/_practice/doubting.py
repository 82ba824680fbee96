"""Lessons 17 to 20: flawed evaluations, fair splits, and noisy judges."""

from .._kinds import Mistake
from .asking import choice, kind, number
from .dice import Dice, Setting, is_neat, require
from .page import Question

# What the rows are, and the plural of the thing that several rows share.
_REPEATED = [
    ("scans, several of each patient", "patients"),
    ("recordings, several of each speaker", "speakers"),
    ("sensor readings, many from each turbine", "turbines"),
    ("orders, many from each customer", "customers"),
    ("essays, several by each student", "students"),
    ("soil samples, many from each farm", "farms"),
]


@kind("17", "report_1_flaw", "report_2_flaw", "report_3_flaw", "report_4_flaw", "report_5_flaw")
def spotting_the_flaw(dice: Dice, s: Setting) -> Question:
    kept, tried = dice.pick([10, 20, 30]), dice.pick([40, 60, 100])
    # For each stage: sound ways with why they are sound, and flawed ways with why they are not.
    stages = {
        "columns": (
            [
                f"We used only what is known when a {s.row} is first seen.",
                f"We kept the {kept} columns that best predict the label in the training rows.",
            ],
            [
                (
                    f"We kept the {kept} of 5,000 columns that best predict the label in the whole"
                    " table.",
                    "The test rows helped to pick the columns, so chance patterns in them look"
                    " real.",
                ),
                (
                    f"Our best column is the cost of putting each {s.row} right afterwards.",
                    "That column is known only after the outcome, and no split can catch it.",
                ),
            ],
        ),
        "balance": (
            [
                f"After the split, we copied the {s.positive} training rows to even up the"
                " classes.",
                f"We gave the {s.positive} training rows a higher class weight.",
            ],
            [
                (
                    f"We copied the {s.positive} rows to even up the classes, and then split.",
                    "Copies of one row land on both sides, so the model has seen its test.",
                ),
                (
                    f"We dropped {s.negative} test rows until the classes were even.",
                    "The test no longer has the real mix, so its precision is far too high.",
                ),
            ],
        ),
        "choice": (
            [
                f"Of {tried} thresholds, we took the cheapest on the validation rows.",
                f"Of {tried} settings, we took the best by cross-validation on the training rows.",
            ],
            [
                (
                    f"Of {tried} models, we took the one that did best on the test rows.",
                    "The winner was partly lucky on those rows, so its result there is too good.",
                )
            ],
        ),
    }
    answer = dice.pick([*stages, *stages, "none"])
    options = {stage: dice.pick(sound) for stage, (sound, _) in stages.items()}
    replies = dict.fromkeys(
        stages, "That step does not use the test rows, or anything that is known only later."
    )
    if answer == "none":
        replies["none"] = "No step uses the test rows, or anything that is known only later."
    else:
        options[answer], replies[answer] = dice.pick(stages[answer][1])
        replies["none"] = "One step does make it too good. Ask what information each step uses."
    return Question(
        f"{s.opening} Its report gives a high precision on the test rows, and describes three"
        " steps.",
        "Which step, if any, makes that figure too good?",
        choice(
            answer,
            replies,
            [
                "Did anything learn from the test rows, or change their mix?",
                "Does any step rest on something that is known only afterwards?",
            ],
        ),
        options={stage: f"“{step}”" for stage, step in options.items()} | {"none": "all are fair"},
    )


@kind("18", "alarms_per_week")
def workload(dice: Dice, s: Setting) -> Question:
    total, rare = dice.pick([500, 1000, 2000, 5000]), dice.pick([2, 4, 5, 10, 20])
    recall, fpr = dice.pick([60, 70, 75, 80, 90]), dice.pick([1, 2, 5, 10])
    positives = total * rare // 100
    tp, fp = positives * recall / 100, (total - positives) * fpr / 100
    require(is_neat(tp, 0) and is_neat(fp, 0))
    return Question(
        f"{s.opening} Its recall is {recall}% and its false positive rate is {fpr}%. Each week"
        f" brings {total:,} {s.rows}, of which {rare}% are {s.positive}.",
        "Every alarm is checked by hand. How many checks should the manager plan for each week?",
        number(
            tp + fp,
            None,
            figures={fp: "the false alarms", tp: "the real alarms"},
            mistakes=[
                Mistake(
                    "fpr-of-all-rows",
                    tp + total * fpr / 100,
                    f"The false positive rate is a share of the {s.negative} {s.rows} only.",
                ),
                Mistake("recall-left-out", positives + fp, "That has the model find every one."),
            ],
            hints=[
                f"Split the week's {s.rows} into the two classes.",
                "Recall gives the alarms from one class, and the false positive rate from the"
                " other.",
            ],
            reasoning=f"{recall}% of {positives:,} is {tp:g} real alarms, and {fpr}% of"
            f" {total - positives:,} is {fp:g} false ones. That makes {tp + fp:g} checks.",
        ),
    )


@kind("19", "subscribers_split", "share_already_seen")
def which_split(dice: Dice, _: Setting) -> Question:
    rows, groups = dice.pick(_REPEATED)
    are_new, is_later = dice.pick([True, False]), dice.pick([True, False])
    whom = f"{groups} that it has never met" if are_new else f"these same {groups}"
    history = (
        f"They span {dice.pick(['two', 'three', 'five'])} years, in which things have drifted. The"
        f" model will be used next year, on {whom}."
        if is_later
        else f"They are in no particular order, and nothing changes with time. The model will be"
        f" used on {whom}."
    )
    seen = f"It tests on {groups} that the model has met, and in use they will be new."
    ahead = "It fits on rows from after those that it tests on, and in use the future is unknown."
    strangers = (
        f"It tests on new {groups}, and in use the model will know them, so the test is too hard."
    )
    needless = "Nothing changes with time here, so cutting by date gains nothing."
    # For each split, whether it holds out whole groups, and whether it holds out the latest rows.
    splits = {
        "shuffle": (False, False),
        "group": (True, False),
        "time": (False, True),
        "both": (True, True),
    }
    faults: dict[str, list[str]] = {word: [] for word in splits}
    for word, (by_group, by_time) in splits.items():
        if by_group != are_new:
            faults[word].append(seen if are_new else strangers)
        if by_time != is_later:
            faults[word].append(ahead if is_later else needless)
    answer = next(word for word, found in faults.items() if not found)
    new = {
        "shuffle": "only the rows",
        "group": f"the {groups}",
        "time": "the dates",
        "both": f"the {groups} and the dates",
    }
    right = f"Hold out what will be new in use, and here that is {new[answer]}."
    return Question(
        f"A team has {dice.pick(range(4, 31, 2)) * 1000:,} {rows}. {history}",
        "Which is the simplest test that is like that job?",
        choice(
            answer,
            {word: " ".join(found) or right for word, found in faults.items()},
            [
                f"In use, what will be new: the {groups}, the dates, both or neither?",
                "Hold out just that.",
            ],
        ),
        options={
            "shuffle": "hold out rows at random",
            "group": f"hold out some {groups}, with all their rows",
            "time": "hold out the latest rows",
            "both": f"test on the latest rows of {groups} kept out of the fit",
        },
    )


@kind("19", "photographs_interval")
def interval_over_groups(dice: Dice, _: Setting) -> Question:
    groups = dice.pick(_REPEATED)[1]
    count, root, width = dice.pick(range(60, 301, 20)), dice.pick([3, 4, 5]), dice.pick([2, 3, 4])
    return Question(
        f"A model is tested on {count * root**2:,} rows, which come in equal numbers from {count}"
        f" {groups}. The rows in each group are so alike that they get the same label and score."
        f" Resampling single rows gives an interval that is {width / 100} wide.",
        "By lesson 11's rule, how wide should the interval be? Give two decimals.",
        number(
            width * root / 100,
            2,
            figures={root**2: "the rows in each group"},
            mistakes=[
                Mistake(
                    "no-root",
                    width * root**2 / 100,
                    f"That multiplies by {root**2}, and it takes only its square root.",
                ),
                Mistake("narrower", width / root / 100, "With less evidence, it must be wider."),
                Mistake(
                    "rows-as-they-are", width / 100, "That counts each near copy as a new row."
                ),
            ],
            hints=[
                f"There are really only {count} things in this test. How many rows has each?",
                "The width grows by the square root of that.",
            ],
            reasoning=f"Each group has {root**2} rows, and the root of that is {root}. The right"
            f" interval is {root} x {width / 100} = {width * root / 100:.2f} wide.",
        ),
    )


@kind("20", "behind_the_count", "a_new_chatbot")
def correcting_a_count(dice: Dice, s: Setting) -> Question:
    recall, fpr, truth = (
        dice.pick(range(60, 96, 5)),
        dice.pick([5, 10, 15, 20]),
        dice.pick(range(4, 31)),
    )
    flagged = (recall * truth + fpr * (100 - truth)) / 100
    require(is_neat(flagged, 0))
    return Question(
        f"{s.opening} On {s.rows} that people have checked, its recall is {recall / 100} and its"
        f" false positive rate is {fpr / 100}. This month, making the same kinds of mistake, it"
        f" flags {flagged:g}% of all {s.rows}.",
        f"What share of them really are {s.positive}, to two decimals?",
        number(
            truth / 100,
            2,
            figures={(recall - fpr) / 100: "recall minus the false positive rate"},
            mistakes=[
                Mistake("not-corrected", flagged / 100, "That takes every answer as right."),
                Mistake("misses-only", flagged / recall, "That allows for misses alone."),
                Mistake(
                    "alarms-only", (flagged - fpr) / 100, "That allows for false alarms alone."
                ),
            ],
            hints=[
                f"What share would it flag if none were {s.positive}? And if all were?",
                "The true share is how far the flagged share lies from the first to the second.",
            ],
            reasoning=f"The corrected share is ({flagged / 100} - {fpr / 100}) / ({recall / 100} -"
            f" {fpr / 100}) = {truth / 100:.2f}.",
        ),
    )


@kind("20", "kappa")
def kappa_on_paper(dice: Dice, s: Setting) -> Question:
    first, second = dice.pick([10, 20, 30, 40, 50]), dice.pick([20, 30, 40, 50])
    both = dice.pick(range(5, min(first, second)))
    neither = 100 - first - second + both
    agreed, chance = (both + neither) / 100, (first * second + (100 - first) * (100 - second)) / 1e4
    kappa = (agreed - chance) / (1 - chance)
    require(kappa > 0.1)
    return Question(
        f"Two people each label the same 100 {s.rows}.",
        "What is their kappa, to two decimals?",
        number(
            kappa,
            2,
            figures={chance: "the agreement by chance"},
            mistakes=[
                Mistake("plain-agreement", agreed, "That is their agreement, luck included."),
                Mistake("not-rescaled", agreed - chance, "Now divide by 1 - chance."),
                Mistake(
                    "chance-as-half",
                    2 * agreed - 1,
                    "That takes chance as one half. Work it out from how often each uses each"
                    " label.",
                ),
            ],
            hints=[
                f"By chance, how often would both say {s.positive}? And both {s.negative}?",
                "Kappa is (agreement - chance) / (1 - chance).",
            ],
            reasoning=f"They agree on {agreed:.2f}. Chance gives {first / 100} x {second / 100} +"
            f" {1 - first / 100:.1f} x {1 - second / 100:.1f} = {chance:.2f}, so kappa is"
            f" {agreed - chance:.2f} / {1 - chance:.2f} = {kappa:.2f}.",
        ),
        table=[
            ["", f"second says {s.positive}", f"second says {s.negative}"],
            [f"first says {s.positive}", both, first - both],
            [f"first says {s.negative}", second - both, neither],
        ],
    )
