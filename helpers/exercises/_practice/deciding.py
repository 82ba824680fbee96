"""Lessons 09 to 11: choosing a threshold, many classes, and how sure we are."""

from helpers.language import tr, tr_later

from .._kinds import Mistake
from .asking import choice, kind, number, one_of_several
from .dice import Dice, Setting, is_neat, require
from .page import Question, Table

Sweep = list[tuple[float, int, int]]  # threshold, misses, false alarms

# Each is one text, as a Setting is: the opening, what is sorted, and the three classes.
_SORTERS = [
    tr_later("""A recycling plant's model sorts items into three classes. | items | glass | metal |
        paper"""),
    tr_later("""A help desk's model sorts tickets into three classes. | tickets | billing | delivery
        | refund"""),
    tr_later("""A wildlife camera's model sorts photographs into three classes. | photographs |
        badger | deer | fox"""),
    tr_later("""A music service's model sorts tracks into three classes. | tracks | folk | jazz |
        rock"""),
    tr_later("""A newspaper's model sorts articles into three classes. | articles | business |
        science | sport"""),
    tr_later("A forester's model sorts leaves into three classes. | leaves | beech | maple | oak"),
]


def _sweep(dice: Dice) -> Sweep:
    thresholds = sorted(tenths / 10 for tenths in dice.some(range(1, 9), 5))
    misses = sorted(dice.some([2, 4, 5, 8, 10, 12, 15, 20, 25, 30], 5))
    alarms = sorted(dice.some([5, 10, 20, 30, 40, 60, 80, 120, 160, 250], 5), reverse=True)
    return list(zip(thresholds, misses, alarms, strict=True))


def _sweep_table(sweep: Sweep) -> Table:
    return [[tr("threshold"), tr("misses"), tr("false alarms")], *sweep]


@kind("09", tr_later("Cheapest threshold"), "cheapest_row")
def cheapest_threshold(dice: Dice, s: Setting) -> Question:
    sweep, alarm = _sweep(dice), dice.pick([1, 1, 2])
    miss = alarm * dice.pick([4, 5, 10, 20])
    costs = {t: fn * miss + fp * alarm for t, fn, fp in sweep}
    best = min(costs, key=costs.__getitem__)
    fewest_mistakes = min(sweep, key=lambda row: row[1] + row[2])[0]
    require(len(set(costs.values())) == 5 and best not in (fewest_mistakes, sweep[0][0], 0.5))
    sums = {t: f"{fn} x {miss} + {fp} x {alarm} = {costs[t]:,}" for t, fn, fp in sweep}
    return Question(
        tr("""{s.opening} A miss costs £{miss}, and a false alarm £{alarm}. Here is how it does on
            the validation rows.""").format(s=s, miss=miss, alarm=alarm),
        tr("Which of these thresholds should be used?"),
        number(
            best,
            None,
            mistakes=[
                Mistake(
                    "dearer-row",
                    t,
                    tr("That row costs {sum}, and another costs less.").format(sum=sums[t]),
                )
                for t in costs
                if t != best
            ],
            hints=[
                tr("The fewest mistakes need not be the cheapest."),
                tr("""For each row, work out misses x {miss} + false
                    alarms x {alarm}.""").format(miss=miss, alarm=alarm),
            ],
            reasoning=tr("""From the top, the rows cost {costs}. The least is
                {sum}, at {best}.""").format(
                costs=", ".join(map(str, costs.values())), sum=sums[best], best=best
            ),
        ),
        table=_sweep_table(sweep),
    )


@kind("09", tr_later("Threshold for an aim"), "threshold_for_recall", "promise_to_sellers")
def threshold_for_an_aim(dice: Dice, s: Setting) -> Question:
    sweep, positives = _sweep(dice), dice.pick([40, 50, 80, 100])
    if dice.pick([True, False]):
        floor = dice.pick([60, 70, 75, 80, 90])
        aim = tr("""The model must find at least {floor}% of them, with as few false alarms as it
            can.""").format(floor=floor)
        allowed = [t for t, fn, _ in sweep if (positives - fn) * 100 >= floor * positives][::-1]
        limits = {"positives": positives, "floor": floor, "needed": positives * floor / 100}
        not_best = tr("That is allowed, but so is another that raises fewer false alarms.")
        not_met = tr("That row finds {found} of {positives}, and {floor}% is {needed:g}.")
        best = tr("""At {threshold} it finds {found} of {positives}, and {floor}% is {needed:g}. No
            other row that keeps to the rule raises fewer false alarms.""")
    else:
        budget = dice.pick([60, 80, 100, 120, 150])
        aim = tr("""There is time to check {budget} {s.rows}, and it should find as
            many as it can.""").format(budget=budget, s=s)
        allowed = [t for t, fn, fp in sweep if positives - fn + fp <= budget]
        require(len(allowed) < sum(fp <= budget for _, _, fp in sweep))
        limits = {"budget": budget}
        not_best = tr("That is allowed, but so is another that finds more.")
        not_met = tr("That row flags {found} + {fp} = {flagged}, and the limit is {budget}.")
        best = tr("""At {threshold} it flags {found} + {fp} = {flagged}, and the limit is {budget}.
            No other row that keeps to the rule finds more.""")
    require(2 <= len(allowed) <= 4 and allowed[0] != 0.5)
    rows = {
        t: {"found": positives - fn, "fp": fp, "flagged": positives - fn + fp, **limits}
        for t, fn, fp in sweep
    }
    return Question(
        tr("""{s.opening} Among the validation rows, {positives} are
            {s.positive}. {aim}""").format(s=s, positives=positives, aim=aim),
        tr("Which of these thresholds should be used?"),
        number(
            allowed[0],
            None,
            mistakes=[
                Mistake("not-the-best", t, not_best)
                if t in allowed
                else Mistake("aim-not-met", t, not_met.format(**rows[t]))
                for t in rows
                if t != allowed[0]
            ],
            hints=[
                tr("""For each row, work out how many {s.positive} {s.rows} are
                    found and flagged.""").format(s=s),
                tr("Cross out the rows that break the rule, and take the best of the rest."),
            ],
            reasoning=best.format(threshold=allowed[0], **rows[allowed[0]]),
        ),
        table=_sweep_table(sweep),
    )


@kind("09", tr_later("Break even point"), "break_even")
def break_even_point(dice: Dice, s: Setting) -> Question:
    alarm, miss = dice.pick(range(2, 61)), dice.pick(range(10, 500, 5))
    point = alarm / (alarm + miss)
    require(is_neat(point) and 0.04 <= point < 0.5)
    return Question(
        tr("""{s.opening} Its scores are trustworthy probabilities. Flagging one that is
            {s.negative} costs £{alarm}, and missing one that is {s.positive}
            costs £{miss}.""").format(s=s, alarm=alarm, miss=miss),
        tr("Above what score is a {s.row} worth flagging? Give two decimals.").format(s=s),
        number(
            point,
            2,
            figures={alarm + miss: tr("the two prices together")},
            mistakes=[
                Mistake(
                    "prices-swapped", 1 - point, tr("An expensive miss should lower the threshold.")
                ),
                Mistake("ratio-of-prices", alarm / miss, tr("Both prices belong on the bottom.")),
                Mistake(
                    "default-threshold", 0.5, tr("That is right only when the prices are equal.")
                ),
            ],
            hints=[
                tr("""At a score of p, leaving it costs p x {miss} on average. What does flagging
                    cost?""").format(miss=miss),
                tr("The two are equal at the false alarm's price over both prices together."),
            ],
            reasoning=tr("""The break-even point is {alarm} / ({alarm} + {miss}) = {point:.2f}.
                There, either choice costs £{cost:.2f}
                on average.""").format(alarm=alarm, miss=miss, point=point, cost=point * miss),
        ),
    )


@kind("09", tr_later("Rows for the job"), "which_rows")
def rows_for_the_job(dice: Dice, s: Setting) -> Question:
    uses = {
        "training": tr("""The training rows are for fitting, which includes all that the model
            learns, even the averages that it scales by. A model looks too good on them to choose or
            to measure by."""),
        "validation": tr("""The validation rows are for choosing. What wins on them looks a little
            too good there, and the model is not fitted on them."""),
        "test": tr("""The test rows are for measuring once, after every choice is made. If anything
            is learnt or chosen from them, that result will be too good."""),
    }
    recall, models = dice.pick([70, 80, 90, 95]), dice.pick([tr("three"), tr("five"), tr("ten")])
    answer, job = dice.pick(
        [
            ("training", tr("You want to work out the averages by which each column is scaled.")),
            (
                "training",
                tr("""You want to let the model learn what {s.positive}
                    {s.rows} look like.""").format(s=s),
            ),
            (
                "validation",
                tr("""You want to find the threshold for a
                    recall of {recall}%.""").format(recall=recall),
            ),
            (
                "validation",
                tr("You want to pick the best of {number} fitted models.").format(number=models),
            ),
            ("validation", tr("You want to decide whether the model is better with a new column.")),
            (
                "test",
                tr("You want to tell the managers what recall to expect at the chosen threshold."),
            ),
            ("test", tr("You want to estimate what the finished model will save next year.")),
        ]
    )
    rows = dice.pick(range(3, 10)) * 1000
    return Question(
        tr("""{s.opening} Its {rows:,} rows are split
            three ways. {job}""").format(s=s, rows=rows, job=job),
        tr("Which rows should you use?"),
        choice(
            answer,
            uses,
            [
                tr("Is this job fitting, choosing or measuring?"),
                tr("Each of the three has rows of its own, so that the final result is fair."),
            ],
        ),
        options={
            "training": tr("the training rows"),
            "validation": tr("the validation rows"),
            "test": tr("the test rows"),
        },
    )


@kind("09a", tr_later("Positives in the folds"), "positives_per_fit", "who_scored_it")
def positives_in_the_folds(dice: Dice, s: Setting) -> Question:
    folds, each, total = (
        dice.pick([4, 5, 10]),
        dice.pick(range(3, 13)),
        dice.pick([800, 1200, 2000]),
    )
    positives = folds * each
    return Question(
        tr("""{s.opening} It is cross-validated with {folds} stratified folds, on {total:,} {s.rows}
            of which {positives}
            are {s.positive}.""").format(s=s, folds=folds, total=total, positives=positives),
        tr("In one round, how far does recall fall for each miss? Give two decimals."),
        number(
            1 / each,
            2,
            figures={each: tr("the positives in one fold")},
            mistakes=[
                Mistake(
                    "every-positive",
                    1 / positives,
                    tr("""That shares it among all {positives}, and a round tests on
                        only one fold.""").format(positives=positives),
                ),
                Mistake("one-over-folds", 1 / folds, tr("That is the share of rows in a fold.")),
            ],
            hints=[
                tr("How many {s.positive} {s.rows} are held out in one round?").format(s=s),
                tr("Each of those is an equal part of that round's recall."),
            ],
            reasoning=tr("""A fold holds {positives} / {folds} = {each} positives, so each miss
                costs 1 / {each} = {answer:.2f}. That is why the folds' results vary
                so much.""").format(positives=positives, folds=folds, each=each, answer=1 / each),
        ),
    )


@kind("10", tr_later("One class of three"), "cat_precision")
def one_class_of_three(dice: Dice, _setting: Setting) -> Question:
    opening, _, *classes = tr(dice.pick(_SORTERS)).split(" | ")
    matrix = [
        [dice.pick(range(12, 49, 2) if i == j else range(9)) for j in range(3)] for i in range(3)
    ]
    i, wanted = dice.pick(range(3)), dice.pick(["precision", "recall"])
    name, right = classes[i], matrix[i][i]
    lines = {"recall": matrix[i], "precision": [row[i] for row in matrix]}
    among = {
        "recall": tr("all that really are {name}").format(name=name),
        "precision": tr("all that it called {name}").format(name=name),
    }
    results = {
        rate: (
            right / sum(lines[rate]),
            tr("the {rate}, over {among}").format(rate=tr(rate), among=among[rate]),
        )
        for rate in lines
    }
    require(is_neat(results[wanted][0]) and right < sum(lines[wanted]))
    table: list[list[str | float]] = [
        ["", *(tr("called {name}").format(name=each) for each in classes)]
    ]
    table += [
        [tr("really {name}").format(name=each), *row]
        for each, row in zip(classes, matrix, strict=True)
    ]
    return Question(
        opening,
        tr("""What is its {wanted} for {name},
            to two decimals?""").format(wanted=tr(wanted), name=name),
        number(
            results[wanted][0],
            2,
            figures={sum(lines[wanted]): among[wanted]},
            mistakes=[
                *one_of_several(wanted, results, tr("Add up the other way.")),
                Mistake(
                    "divided-by-all",
                    right / sum(map(sum, matrix)),
                    tr("That divides by the whole matrix."),
                ),
            ],
            hints=[
                tr("Treat {name} as positive, and the other two as negative.").format(name=name),
                tr("Read the labels, and add up {among}.").format(among=among[wanted]),
            ],
            reasoning=tr("""The {wanted} is a share of {among}: {right} / ({sum})
                = {answer:.2f}.""").format(
                wanted=tr(wanted),
                among=among[wanted],
                right=right,
                sum=" + ".join(map(str, lines[wanted])),
                answer=results[wanted][0],
            ),
        ),
        table=dice.pick([table, list(zip(*table, strict=True))]),
    )


@kind("10", tr_later("Averaging the classes"), "weighted_by_hand", "which_average", "macro_f1")
def averaging_the_classes(dice: Dice, _: Setting) -> Question:
    opening, items, *classes = tr(dice.pick(_SORTERS)).split(" | ")
    supports = dice.pick([(70, 20, 10), (80, 10, 10), (60, 30, 10), (150, 40, 10), (120, 60, 20)])
    recalls = sorted((tenths / 10 for tenths in dice.some(range(1, 10), 3)), reverse=True)
    found = [round(r * n) for r, n in zip(recalls, supports, strict=True)]
    results = {
        "macro": (sum(recalls) / 3, tr("the macro average, in which each class has equal weight")),
        "weighted": (
            sum(found) / sum(supports),
            tr("the weighted average, which follows big classes"),
        ),
    }
    wanted, ask = dice.pick(
        [
            (
                "macro",
                tr("Each class matters equally, however rare. What average recall do you quote?"),
            ),
            (
                "weighted",
                tr("""All the {items} matter equally. What average
                    recall do you quote?""").format(items=items),
            ),
            ("weighted", tr("What is its accuracy?")),
        ]
    )
    require(is_neat(results[wanted][0]) and results["weighted"][0] > 0.55)
    top, bottom = (recalls, 3) if wanted == "macro" else (found, sum(supports))
    rows = zip(dice.shuffled(classes), recalls, supports, strict=True)
    value, name = results[wanted]
    reasoning = tr("This is {name}: ({sum}) / {bottom} = {value:.2f}.").format(
        name=name, sum=" + ".join(map(str, top)), bottom=bottom, value=value
    )
    if wanted == "weighted":
        reasoning += " " + tr("""Recall x support counts a class's right answers, so it is also the
            accuracy.""")
    return Question(
        opening,
        tr("{question} Give two decimals.").format(question=ask),
        number(
            value,
            2,
            figures={sum(top): tr("the top of the fraction")},
            mistakes=one_of_several(
                wanted,
                results,
                tr("Do the classes count equally, or the {items}?").format(items=items),
            ),
            hints=[
                tr("""Is it the classes that count equally here,
                    or the {items}?""").format(items=items),
                tr("""For classes, take the plain mean. Otherwise, recall x support is how many are
                    right."""),
            ],
            reasoning=reasoning,
        ),
        table=[[tr("class"), tr("recall"), tr("support")], *sorted(rows)],
    )


@kind("11", tr_later("Rows for a narrower interval"), "positives_needed")
def rows_for_a_narrower_interval(dice: Dice, s: Setting) -> Question:
    positives, one_in = dice.pick([20, 25, 30, 40, 50]), dice.pick([10, 20, 50])
    factor = dice.pick([2, 3, 4])
    width = round(1.6 / positives**0.5 / factor, 2)
    rows = positives * one_in
    return Question(
        tr("""{s.opening} Its test has {rows:,} {s.rows}, of which {positives} are {s.positive}, and
            the interval for recall is {width_now:.2f} wide. More {s.rows} will come in the same
            mix.""").format(s=s, rows=rows, positives=positives, width_now=width * factor),
        tr("""By lesson 11's rule, how many {s.rows} are needed in all for a width
            of {width:.2f}?""").format(s=s, width=width),
        number(
            rows * factor**2,
            None,
            figures={
                positives * factor**2: tr("the {s.positive} {s.rows} that are needed").format(s=s)
            },
            mistakes=[
                Mistake(
                    "not-squared",
                    rows * factor,
                    tr("That is too few. It takes four times the rows to halve the width."),
                ),
                Mistake(
                    "extra-rows-only", rows * (factor**2 - 1), tr("Those are only the new rows.")
                ),
            ],
            hints=[
                tr("By what must the width be divided?"),
                tr("It takes four times the rows to halve the width, and nine times for a third."),
            ],
            reasoning=tr("""Dividing the width by {factor} takes {factor} x {factor} = {squared}
                times the positives. In the same mix, that is {squared} x {rows:,} = {answer:,}
                {s.rows}.""").format(
                factor=factor, squared=factor**2, rows=rows, answer=rows * factor**2, s=s
            ),
        ),
    )


@kind("11", tr_later("Surest test set"), "positives_needed", "frozen_bootstrap", "middle_range")
def surest_test_set(dice: Dice, s: Setting) -> Question:
    few, some, many = dice.pick([20, 30]), dice.pick([40, 50, 60]), dice.pick([150, 200, 300])
    copies, big, small = (
        dice.pick([20, 25]),
        dice.pick([10, 20, 50]) * 1000,
        dice.pick([1000, 2000]),
    )
    sets = [
        (
            tr("""{small:,} {s.rows}, of which {many}
                are {s.positive}""").format(small=small, s=s, many=many),
            tr("""Recall sees only the {s.positive} {s.rows}, and this set has {many} different
                ones.""").format(s=s, many=many),
        ),
        (
            tr("""{big:,} {s.rows}, of which {some}
                are {s.positive}""").format(big=big, s=s, some=some),
            tr("""It is large, but recall sees only its {some}
                {s.positive} {s.rows}.""").format(some=some, s=s),
        ),
        (
            tr("""{small:,} {s.rows}, with its {few} {s.positive} ones then copied
                to make {copied}""").format(small=small, s=s, few=few, copied=few * copies),
            tr("""Copies tell you nothing new, so this is still a test on
                {few} positives.""").format(few=few),
        ),
    ]
    lettered = dict(zip(dice.shuffled("abc"), sets, strict=True))
    return Question(
        tr("""{s.opening} You may test it on one of three sets, all drawn from the same kind of
            {s.rows}.""").format(s=s),
        tr("Which will give the most trustworthy figure for its recall?"),
        choice(
            next(iter(lettered)),
            {letter: why for letter, (_, why) in lettered.items()},
            [
                tr("Which rows does recall look at?"),
                tr("Count the different positives in each set."),
            ],
        ),
        options={letter: lettered[letter][0] for letter in "abc"},
    )
