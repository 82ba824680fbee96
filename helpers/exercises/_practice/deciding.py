"""Lessons 09 to 11: choosing a threshold, many classes, and how sure we are."""

from .._kinds import Mistake
from .asking import choice, kind, number, one_of_several
from .dice import Dice, Setting, is_neat, require
from .page import Question, Table

Sweep = list[tuple[float, int, int]]  # threshold, misses, false alarms

_SORTERS = [
    ("A recycling plant's model sorts items", ["glass", "metal", "paper"]),
    ("A help desk's model sorts tickets", ["billing", "delivery", "refund"]),
    ("A wildlife camera's model sorts photographs", ["badger", "deer", "fox"]),
    ("A music service's model sorts tracks", ["folk", "jazz", "rock"]),
    ("A newspaper's model sorts articles", ["business", "science", "sport"]),
    ("A forester's model sorts leaves", ["beech", "maple", "oak"]),
]


def _sweep(dice: Dice) -> Sweep:
    thresholds = sorted(tenths / 10 for tenths in dice.some(range(1, 9), 5))
    misses = sorted(dice.some([2, 4, 5, 8, 10, 12, 15, 20, 25, 30], 5))
    alarms = sorted(dice.some([5, 10, 20, 30, 40, 60, 80, 120, 160, 250], 5), reverse=True)
    return list(zip(thresholds, misses, alarms, strict=True))


def _sweep_table(sweep: Sweep) -> Table:
    return [["threshold", "misses", "false alarms"], *sweep]


@kind("09", "cheapest_row")
def cheapest_threshold(dice: Dice, s: Setting) -> Question:
    sweep, alarm = _sweep(dice), dice.pick([1, 1, 2])
    miss = alarm * dice.pick([4, 5, 10, 20])
    costs = {t: fn * miss + fp * alarm for t, fn, fp in sweep}
    best = min(costs, key=costs.__getitem__)
    fewest_mistakes = min(sweep, key=lambda row: row[1] + row[2])[0]
    require(len(set(costs.values())) == 5 and best not in (fewest_mistakes, sweep[0][0], 0.5))
    sums = {t: f"{fn} x {miss} + {fp} x {alarm} = {costs[t]:,}" for t, fn, fp in sweep}
    return Question(
        f"{s.opening} A miss costs £{miss}, and a false alarm £{alarm}. Here is how it does on the"
        " validation rows.",
        "Which of these thresholds should be used?",
        number(
            best,
            None,
            mistakes=[
                Mistake("dearer-row", t, f"That row costs {sums[t]}, and another costs less.")
                for t in costs
                if t != best
            ],
            hints=[
                "The fewest mistakes need not be the cheapest.",
                f"For each row, work out misses x {miss} + false alarms x {alarm}.",
            ],
            reasoning=f"From the top, the rows cost {', '.join(map(str, costs.values()))}. The"
            f" least is {sums[best]}, at {best}.",
        ),
        table=_sweep_table(sweep),
    )


@kind("09", "threshold_for_recall", "promise_to_sellers")
def threshold_for_an_aim(dice: Dice, s: Setting) -> Question:
    sweep, positives = _sweep(dice), dice.pick([40, 50, 80, 100])
    if dice.pick([True, False]):
        floor = dice.pick([60, 70, 75, 80, 90])
        aim = f"The model must find at least {floor}% of them, with as few false alarms as it can."
        shown = {t: f"finds {positives - fn} of {positives}" for t, fn, _ in sweep}
        allowed = [t for t, fn, _ in sweep if (positives - fn) * 100 >= floor * positives][::-1]
        limit, better = f"{floor}% is {positives * floor / 100:g}", "raises fewer false alarms"
    else:
        budget = dice.pick([60, 80, 100, 120, 150])
        aim = f"There is time to check {budget} {s.rows}, and it should find as many as it can."
        shown = {t: f"flags {positives - fn} + {fp} = {positives - fn + fp}" for t, fn, fp in sweep}
        allowed = [t for t, fn, fp in sweep if positives - fn + fp <= budget]
        require(len(allowed) < sum(fp <= budget for _, _, fp in sweep))
        limit, better = f"the limit is {budget}", "finds more"
    require(2 <= len(allowed) <= 4 and allowed[0] != 0.5)
    return Question(
        f"{s.opening} Among the validation rows, {positives} are {s.positive}. {aim}",
        "Which of these thresholds should be used?",
        number(
            allowed[0],
            None,
            mistakes=[
                Mistake("not-the-best", t, f"That is allowed, but so is another that {better}.")
                if t in allowed
                else Mistake("aim-not-met", t, f"That row {shown[t]}, and {limit}.")
                for t in shown
                if t != allowed[0]
            ],
            hints=[
                f"For each row, work out how many {s.positive} {s.rows} are found and flagged.",
                "Cross out the rows that break the rule, and take the best of the rest.",
            ],
            reasoning=f"At {allowed[0]} it {shown[allowed[0]]}, and {limit}. No other row that"
            f" keeps to the rule {better}.",
        ),
        table=_sweep_table(sweep),
    )


@kind("09", "break_even")
def break_even_point(dice: Dice, s: Setting) -> Question:
    alarm, miss = dice.pick(range(2, 61)), dice.pick(range(10, 500, 5))
    point = alarm / (alarm + miss)
    require(is_neat(point) and 0.04 <= point < 0.5)
    return Question(
        f"{s.opening} Its scores are trustworthy probabilities. Flagging one that is {s.negative}"
        f" costs £{alarm}, and missing one that is {s.positive} costs £{miss}.",
        f"Above what score is a {s.row} worth flagging? Give two decimals.",
        number(
            point,
            2,
            figures={alarm + miss: "the two prices together"},
            mistakes=[
                Mistake(
                    "prices-swapped", 1 - point, "An expensive miss should lower the threshold."
                ),
                Mistake("ratio-of-prices", alarm / miss, "Both prices belong on the bottom."),
                Mistake("default-threshold", 0.5, "That is right only when the prices are equal."),
            ],
            hints=[
                f"At a score of p, leaving it costs p x {miss} on average. What does flagging"
                " cost?",
                "The two are equal at the false alarm's price over both prices together.",
            ],
            reasoning=f"The break-even point is {alarm} / ({alarm} + {miss}) = {point:.2f}. There,"
            f" either choice costs £{point * miss:.2f} on average.",
        ),
    )


@kind("09", "which_rows")
def rows_for_the_job(dice: Dice, s: Setting) -> Question:
    uses = {
        "training": "The training rows are for fitting, which includes all that the model learns,"
        " even the averages that it scales by. A model looks too good on them to choose"
        " or to measure by.",
        "validation": "The validation rows are for choosing. What wins on them looks a little too"
        " good there, and the model is not fitted on them.",
        "test": "The test rows are for measuring once, after every choice is made. If anything is"
        " learnt or chosen from them, that result will be too good.",
    }
    answer, job = dice.pick(
        [
            ("training", "work out the averages by which each column is scaled"),
            ("training", f"let the model learn what {s.positive} {s.rows} look like"),
            (
                "validation",
                f"find the threshold for a recall of {dice.pick([70, 80, 90, 95])}%",
            ),
            ("validation", f"pick the best of {dice.pick(['three', 'five', 'ten'])} fitted models"),
            ("validation", "decide whether the model is better with a new column"),
            ("test", "tell the managers what recall to expect at the chosen threshold"),
            ("test", "estimate what the finished model will save next year"),
        ]
    )
    return Question(
        f"{s.opening} Its {dice.pick(range(3, 10)) * 1000:,} rows are split three ways. You want to"
        f" {job}.",
        "Which rows should you use?",
        choice(
            answer,
            uses,
            [
                "Is this job fitting, choosing or measuring?",
                "Each of the three has rows of its own, so that the final result is fair.",
            ],
        ),
        options={word: f"the {word} rows" for word in uses},
    )


@kind("09a", "positives_per_fit", "who_scored_it")
def positives_in_the_folds(dice: Dice, s: Setting) -> Question:
    folds, each, total = (
        dice.pick([4, 5, 10]),
        dice.pick(range(3, 13)),
        dice.pick([800, 1200, 2000]),
    )
    positives = folds * each
    return Question(
        f"{s.opening} It is cross-validated with {folds} stratified folds, on {total:,} {s.rows} of"
        f" which {positives} are {s.positive}.",
        "In one round, how far does recall fall for each miss? Give two decimals.",
        number(
            1 / each,
            2,
            figures={each: "the positives in one fold"},
            mistakes=[
                Mistake(
                    "every-positive",
                    1 / positives,
                    f"That shares it among all {positives}, and a round tests on only one fold.",
                ),
                Mistake("one-over-folds", 1 / folds, "That is the share of rows in a fold."),
            ],
            hints=[
                f"How many {s.positive} {s.rows} are held out in one round?",
                "Each of those is an equal part of that round's recall.",
            ],
            reasoning=f"A fold holds {positives} / {folds} = {each} positives, so each miss costs"
            f" 1 / {each} = {1 / each:.2f}. That is why the folds' results vary so much.",
        ),
    )


@kind("10", "cat_precision")
def one_class_of_three(dice: Dice, _: Setting) -> Question:
    opening, classes = dice.pick(_SORTERS)
    matrix = [
        [dice.pick(range(12, 49, 2) if i == j else range(9)) for j in range(3)] for i in range(3)
    ]
    i, wanted = dice.pick(range(3)), dice.pick(["precision", "recall"])
    name, right = classes[i], matrix[i][i]
    lines = {"recall": matrix[i], "precision": [row[i] for row in matrix]}
    among = {"recall": f"all that really are {name}", "precision": f"all that it called {name}"}
    results = {
        rate: (right / sum(lines[rate]), f"the {rate}, over {among[rate]}") for rate in lines
    }
    require(is_neat(results[wanted][0]) and right < sum(lines[wanted]))
    table: list[list[str | float]] = [["", *(f"called {each}" for each in classes)]]
    table += [[f"really {each}", *row] for each, row in zip(classes, matrix, strict=True)]
    return Question(
        f"{opening} into three classes.",
        f"What is its {wanted} for {name}, to two decimals?",
        number(
            results[wanted][0],
            2,
            figures={sum(lines[wanted]): among[wanted]},
            mistakes=[
                *one_of_several(wanted, results, "Add up the other way."),
                Mistake(
                    "divided-by-all",
                    right / sum(map(sum, matrix)),
                    "That divides by the whole matrix.",
                ),
            ],
            hints=[
                f"Treat {name} as positive, and the other two as negative.",
                f"Read the labels, and add up {among[wanted]}.",
            ],
            reasoning=f"The {wanted} is a share of {among[wanted]}: {right} /"
            f" ({' + '.join(map(str, lines[wanted]))}) = {results[wanted][0]:.2f}.",
        ),
        table=dice.pick([table, list(zip(*table, strict=True))]),
    )


@kind("10", "weighted_by_hand", "which_average", "macro_f1")
def averaging_the_classes(dice: Dice, _: Setting) -> Question:
    opening, classes = dice.pick(_SORTERS)
    items = opening.split()[-1]
    supports = dice.pick([(70, 20, 10), (80, 10, 10), (60, 30, 10), (150, 40, 10), (120, 60, 20)])
    recalls = sorted((tenths / 10 for tenths in dice.some(range(1, 10), 3)), reverse=True)
    found = [round(r * n) for r, n in zip(recalls, supports, strict=True)]
    results = {
        "macro": (sum(recalls) / 3, "the macro average, in which each class has equal weight"),
        "weighted": (sum(found) / sum(supports), "the weighted average, which follows big classes"),
    }
    wanted, ask = dice.pick(
        [
            (
                "macro",
                "Each class matters equally, however rare. What average recall do you quote?",
            ),
            ("weighted", f"All the {items} matter equally. What average recall do you quote?"),
            ("weighted", "What is its accuracy?"),
        ]
    )
    require(is_neat(results[wanted][0]) and results["weighted"][0] > 0.55)
    top, bottom = (recalls, 3) if wanted == "macro" else (found, sum(supports))
    rows = zip(dice.shuffled(classes), recalls, supports, strict=True)
    value, name = results[wanted]
    reasoning = f"This is {name}: ({' + '.join(map(str, top))}) / {bottom} = {value:.2f}."
    if wanted == "weighted":
        reasoning += " Recall x support counts a class's right answers, so it is also the accuracy."
    return Question(
        f"{opening} into three classes.",
        f"{ask} Give two decimals.",
        number(
            value,
            2,
            figures={sum(top): "the top of the fraction"},
            mistakes=one_of_several(
                wanted, results, f"Do the classes count equally, or the {items}?"
            ),
            hints=[
                f"Is it the classes that count equally here, or the {items}?",
                "For classes, take the plain mean. Otherwise, recall x support is how many are"
                " right.",
            ],
            reasoning=reasoning,
        ),
        table=[["class", "recall", "support"], *sorted(rows)],
    )


@kind("11", "positives_needed")
def rows_for_a_narrower_interval(dice: Dice, s: Setting) -> Question:
    positives, one_in = dice.pick([20, 25, 30, 40, 50]), dice.pick([10, 20, 50])
    factor = dice.pick([2, 3, 4])
    width = round(1.6 / positives**0.5 / factor, 2)
    rows = positives * one_in
    return Question(
        f"{s.opening} Its test has {rows:,} {s.rows}, of which {positives} are {s.positive}, and"
        f" the interval for recall is {width * factor:.2f} wide. More {s.rows} will come in the"
        " same mix.",
        f"By lesson 11's rule, how many {s.rows} are needed in all for a width of {width:.2f}?",
        number(
            rows * factor**2,
            None,
            figures={positives * factor**2: f"the {s.positive} {s.rows} that are needed"},
            mistakes=[
                Mistake(
                    "not-squared",
                    rows * factor,
                    "That is too few. It takes four times the rows to halve the width.",
                ),
                Mistake("extra-rows-only", rows * (factor**2 - 1), "Those are only the new rows."),
            ],
            hints=[
                "By what must the width be divided?",
                "It takes four times the rows to halve the width, and nine times for a third.",
            ],
            reasoning=f"Dividing the width by {factor} takes {factor} x {factor} = {factor**2}"
            f" times the positives. In the same mix, that is {factor**2} x {rows:,} ="
            f" {rows * factor**2:,} {s.rows}.",
        ),
    )


@kind("11", "positives_needed", "frozen_bootstrap", "middle_range")
def surest_test_set(dice: Dice, s: Setting) -> Question:
    few, some, many = dice.pick([20, 30]), dice.pick([40, 50, 60]), dice.pick([150, 200, 300])
    copies, big, small = (
        dice.pick([20, 25]),
        dice.pick([10, 20, 50]) * 1000,
        dice.pick([1000, 2000]),
    )
    sets = [
        (
            f"{small:,} {s.rows}, of which {many} are {s.positive}",
            f"Recall sees only the {s.positive} {s.rows}, and this set has {many} different ones.",
        ),
        (
            f"{big:,} {s.rows}, of which {some} are {s.positive}",
            f"It is large, but recall sees only its {some} {s.positive} {s.rows}.",
        ),
        (
            f"{small:,} {s.rows}, with its {few} {s.positive} ones then copied to make"
            f" {few * copies}",
            f"Copies tell you nothing new, so this is still a test on {few} positives.",
        ),
    ]
    lettered = dict(zip(dice.shuffled("abc"), sets, strict=True))
    return Question(
        f"{s.opening} You may test it on one of three sets, all drawn from the same kind of"
        f" {s.rows}.",
        "Which will give the most trustworthy figure for its recall?",
        choice(
            next(iter(lettered)),
            {letter: why for letter, (_, why) in lettered.items()},
            ["Which rows does recall look at?", "Count the different positives in each set."],
        ),
        options={letter: lettered[letter][0] for letter in "abc"},
    )
