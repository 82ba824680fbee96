"""Lessons 17 to 20: flawed evaluations, fair splits, and noisy judges."""

from helpers.language import tr, tr_later

from .._kinds import Mistake
from .asking import choice, kind, number
from .dice import Dice, Setting, is_neat, require
from .page import Question

# Each is one text, as a Setting is: the rows, and the plural of the thing that several share.
_REPEATED = [
    tr_later("scans, several of each patient | patients"),
    tr_later("recordings, several of each speaker | speakers"),
    tr_later("sensor readings, many from each turbine | turbines"),
    tr_later("orders, many from each customer | customers"),
    tr_later("essays, several by each student | students"),
    tr_later("soil samples, many from each farm | farms"),
]


@kind(
    "17",
    tr_later("Spotting the flaw"),
    "report_1_flaw",
    "report_2_flaw",
    "report_3_flaw",
    "report_4_flaw",
    "report_5_flaw",
)
def spotting_the_flaw(dice: Dice, s: Setting) -> Question:
    kept, tried = dice.pick([10, 20, 30]), dice.pick([40, 60, 100])
    # For each stage: sound ways with why they are sound, and flawed ways with why they are not.
    stages = {
        "columns": (
            [
                tr("We used only what is known when a {s.row} is first seen.").format(s=s),
                tr("""We kept the {kept} columns that best predict the label in the
                    training rows.""").format(kept=kept),
            ],
            [
                (
                    tr("""We kept the {kept} of 5,000 columns that best predict the label in the
                        whole table.""").format(kept=kept),
                    tr("""The test rows helped to pick the columns, so chance patterns in them look
                        real."""),
                ),
                (
                    tr("""Our best column is the cost of putting each {s.row}
                        right afterwards.""").format(s=s),
                    tr("That column is known only after the outcome, and no split can catch it."),
                ),
            ],
        ),
        "balance": (
            [
                tr("""After the split, we copied the {s.positive} training rows to even up the
                    classes.""").format(s=s),
                tr("We gave the {s.positive} training rows a higher class weight.").format(s=s),
            ],
            [
                (
                    tr("""We copied the {s.positive} rows to even up the classes,
                        and then split.""").format(s=s),
                    tr("Copies of one row land on both sides, so the model has seen its test."),
                ),
                (
                    tr("""We dropped {s.negative} test rows until the
                        classes were even.""").format(s=s),
                    tr("The test no longer has the real mix, so its precision is far too high."),
                ),
            ],
        ),
        "choice": (
            [
                tr("""Of {tried} thresholds, we took the cheapest on the
                    validation rows.""").format(tried=tried),
                tr("""Of {tried} settings, we took the best by cross-validation on the training
                    rows.""").format(tried=tried),
            ],
            [
                (
                    tr("""Of {tried} models, we took the one that did best on
                        the test rows.""").format(tried=tried),
                    tr("""The winner was partly lucky on those rows, so its result there is too
                        good."""),
                )
            ],
        ),
    }
    answer = dice.pick([*stages, *stages, "none"])
    options = {stage: dice.pick(sound) for stage, (sound, _) in stages.items()}
    replies = dict.fromkeys(
        stages, tr("That step does not use the test rows, or anything that is known only later.")
    )
    if answer == "none":
        replies["none"] = tr("No step uses the test rows, or anything that is known only later.")
    else:
        options[answer], replies[answer] = dice.pick(stages[answer][1])
        replies["none"] = tr("One step does make it too good. Ask what information each step uses.")
    return Question(
        tr("""{s.opening} Its report gives a high precision on the test rows, and describes three
            steps.""").format(s=s),
        tr("Which step, if any, makes that figure too good?"),
        choice(
            answer,
            replies,
            [
                tr("Did anything learn from the test rows, or change their mix?"),
                tr("Does any step rest on something that is known only afterwards?"),
            ],
        ),
        options={stage: f"“{step}”" for stage, step in options.items()}
        | {"none": tr("all are fair")},
    )


@kind("18", tr_later("Workload"), "alarms_per_week")
def workload(dice: Dice, s: Setting) -> Question:
    total, rare = dice.pick([500, 1000, 2000, 5000]), dice.pick([2, 4, 5, 10, 20])
    recall, fpr = dice.pick([60, 70, 75, 80, 90]), dice.pick([1, 2, 5, 10])
    positives = total * rare // 100
    tp, fp = positives * recall / 100, (total - positives) * fpr / 100
    require(is_neat(tp, 0) and is_neat(fp, 0))
    return Question(
        tr("""{s.opening} Its recall is {recall}% and its false positive rate is {fpr}%. Each week
            brings {total:,} {s.rows}, of which {rare}%
            are {s.positive}.""").format(s=s, recall=recall, fpr=fpr, total=total, rare=rare),
        tr("""Every alarm is checked by hand. How many checks should the manager plan
            for each week?"""),
        number(
            tp + fp,
            None,
            figures={fp: tr("the false alarms"), tp: tr("the real alarms")},
            mistakes=[
                Mistake(
                    "fpr-of-all-rows",
                    tp + total * fpr / 100,
                    tr("""The false positive rate is a share of the {s.negative}
                        {s.rows} only.""").format(s=s),
                ),
                Mistake(
                    "recall-left-out", positives + fp, tr("That has the model find every one.")
                ),
            ],
            hints=[
                tr("Split the week's {s.rows} into the two classes.").format(s=s),
                tr("""Recall gives the alarms from one class, and the false positive rate from the
                    other."""),
            ],
            reasoning=tr("""{recall}% of {positives:,} is {tp:g} real alarms, and {fpr}% of
                {negatives:,} is {fp:g} false ones. That makes {answer:g} checks.""").format(
                recall=recall,
                positives=positives,
                tp=tp,
                fpr=fpr,
                negatives=total - positives,
                fp=fp,
                answer=tp + fp,
            ),
        ),
    )


@kind("19", tr_later("Which split"), "subscribers_split", "share_already_seen")
def which_split(dice: Dice, _: Setting) -> Question:
    rows, groups = tr(dice.pick(_REPEATED)).split(" | ")
    are_new, is_later = dice.pick([True, False]), dice.pick([True, False])
    whom = (
        tr("{groups} that it has never met").format(groups=groups)
        if are_new
        else tr("these same {groups}").format(groups=groups)
    )
    if is_later:
        years = dice.pick([tr("two"), tr("three"), tr("five")])
        history = tr("""They span {years} years, in which things have drifted. The model will be
            used next year, on {whom}.""").format(years=years, whom=whom)
    else:
        history = tr("""They are in no particular order, and nothing changes with time. The model
            will be used on {whom}.""").format(whom=whom)
    seen = tr("""It tests on {groups} that the model has met, and in use
        they will be new.""").format(groups=groups)
    ahead = tr("""It fits on rows from after those that it tests on, and in use the future is
        unknown.""")
    strangers = tr("""It tests on new {groups}, and in use the model will know them, so the test is
        too hard.""").format(groups=groups)
    needless = tr("Nothing changes with time here, so cutting by date gains nothing.")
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
        "shuffle": tr("only the rows"),
        "group": tr("the {groups}").format(groups=groups),
        "time": tr("the dates"),
        "both": tr("the {groups} and the dates").format(groups=groups),
    }
    right = tr("Hold out what will be new in use, and here that is {new}.").format(new=new[answer])
    return Question(
        tr("A team has {count:,} {rows}. {history}").format(
            count=dice.pick(range(4, 31, 2)) * 1000, rows=rows, history=history
        ),
        tr("Which is the simplest test that is like that job?"),
        choice(
            answer,
            {word: " ".join(found) or right for word, found in faults.items()},
            [
                tr("""In use, what will be new: the {groups}, the dates,
                    both or neither?""").format(groups=groups),
                tr("Hold out just that."),
            ],
        ),
        options={
            "shuffle": tr("hold out rows at random"),
            "group": tr("hold out some {groups}, with all their rows").format(groups=groups),
            "time": tr("hold out the latest rows"),
            "both": tr("""test on the latest rows of {groups} kept
                out of the fit""").format(groups=groups),
        },
    )


@kind("19", tr_later("Interval over groups"), "photographs_interval")
def interval_over_groups(dice: Dice, _: Setting) -> Question:
    groups = tr(dice.pick(_REPEATED)).split(" | ")[1]
    count, root, width = dice.pick(range(60, 301, 20)), dice.pick([3, 4, 5]), dice.pick([2, 3, 4])
    return Question(
        tr("""A model is tested on {rows:,} rows, which come in equal numbers from {count} {groups}.
            The rows in each group are so alike that they get the same label and score. Resampling
            single rows gives an interval that is {width}
            wide.""").format(rows=count * root**2, count=count, groups=groups, width=width / 100),
        tr("By lesson 11's rule, how wide should the interval be? Give two decimals."),
        number(
            width * root / 100,
            2,
            figures={root**2: tr("the rows in each group")},
            mistakes=[
                Mistake(
                    "no-root",
                    width * root**2 / 100,
                    tr("""That multiplies by {each}, and it takes only
                        its square root.""").format(each=root**2),
                ),
                Mistake(
                    "narrower", width / root / 100, tr("With less evidence, it must be wider.")
                ),
                Mistake(
                    "rows-as-they-are", width / 100, tr("That counts each near copy as a new row.")
                ),
            ],
            hints=[
                tr("""There are really only {count} things in this test. How many
                    rows has each?""").format(count=count),
                tr("The width grows by the square root of that."),
            ],
            reasoning=tr("""Each group has {each} rows, and the root of that is {root}. The right
                interval is {root} x {width} = {answer:.2f} wide.""").format(
                each=root**2, root=root, width=width / 100, answer=width * root / 100
            ),
        ),
    )


@kind("20", tr_later("Correcting a count"), "behind_the_count", "a_new_chatbot")
def correcting_a_count(dice: Dice, s: Setting) -> Question:
    recall, fpr, truth = (
        dice.pick(range(60, 96, 5)),
        dice.pick([5, 10, 15, 20]),
        dice.pick(range(4, 31)),
    )
    flagged = (recall * truth + fpr * (100 - truth)) / 100
    require(is_neat(flagged, 0))
    return Question(
        tr("""{s.opening} On {s.rows} that people have checked, its recall is {recall} and its false
            positive rate is {fpr}. This month, making the same kinds of mistake, it flags
            {flagged:g}%
            of all {s.rows}.""").format(s=s, recall=recall / 100, fpr=fpr / 100, flagged=flagged),
        tr("What share of them really are {s.positive}, to two decimals?").format(s=s),
        number(
            truth / 100,
            2,
            figures={(recall - fpr) / 100: tr("recall minus the false positive rate")},
            mistakes=[
                Mistake("not-corrected", flagged / 100, tr("That takes every answer as right.")),
                Mistake("misses-only", flagged / recall, tr("That allows for misses alone.")),
                Mistake(
                    "alarms-only", (flagged - fpr) / 100, tr("That allows for false alarms alone.")
                ),
            ],
            hints=[
                tr("""What share would it flag if none were {s.positive}?
                    And if all were?""").format(s=s),
                tr("""The true share is how far the flagged share lies from the first
                    to the second."""),
            ],
            reasoning=tr("""The corrected share is ({share} - {fpr}) / ({recall} - {fpr}) =
                {answer:.2f}.""").format(
                share=flagged / 100, fpr=fpr / 100, recall=recall / 100, answer=truth / 100
            ),
        ),
    )


@kind("20", tr_later("Kappa on paper"), "kappa")
def kappa_on_paper(dice: Dice, s: Setting) -> Question:
    first, second = dice.pick([10, 20, 30, 40, 50]), dice.pick([20, 30, 40, 50])
    both = dice.pick(range(5, min(first, second)))
    neither = 100 - first - second + both
    agreed, chance = (both + neither) / 100, (first * second + (100 - first) * (100 - second)) / 1e4
    kappa = (agreed - chance) / (1 - chance)
    require(kappa > 0.1)
    return Question(
        tr("Two people each label the same 100 {s.rows}.").format(s=s),
        tr("What is their kappa, to two decimals?"),
        number(
            kappa,
            2,
            figures={chance: tr("the agreement by chance")},
            mistakes=[
                Mistake("plain-agreement", agreed, tr("That is their agreement, luck included.")),
                Mistake("not-rescaled", agreed - chance, tr("Now divide by 1 - chance.")),
                Mistake(
                    "chance-as-half",
                    2 * agreed - 1,
                    tr("""That takes chance as one half. Work it out from how often each uses each
                        label."""),
                ),
            ],
            hints=[
                tr("""By chance, how often would both say {s.positive}? And
                    both {s.negative}?""").format(s=s),
                tr("Kappa is (agreement - chance) / (1 - chance)."),
            ],
            reasoning=tr("""They agree on {agreed:.2f}. Chance gives {first} x {second} +
                {not_first:.1f} x {not_second:.1f} = {chance:.2f}, so kappa is {top:.2f} /
                {bottom:.2f} = {kappa:.2f}.""").format(
                agreed=agreed,
                first=first / 100,
                second=second / 100,
                not_first=1 - first / 100,
                not_second=1 - second / 100,
                chance=chance,
                top=agreed - chance,
                bottom=1 - chance,
                kappa=kappa,
            ),
        ),
        table=[
            [
                "",
                tr("second says {s.positive}").format(s=s),
                tr("second says {s.negative}").format(s=s),
            ],
            [tr("first says {s.positive}").format(s=s), both, first - both],
            [tr("first says {s.negative}").format(s=s), second - both, neither],
        ],
    )
