"""Lessons 01 to 04: accuracy, the matrix, precision, recall and F-scores."""

from helpers.language import tr, tr_later

from .._kinds import Mistake
from .asking import choice, kind, number, one_of_several
from .dice import Counts, Dice, Setting, is_neat, require
from .page import Question, Table

# The cell of lesson 03 that explains each rate.
_ASKED_BY = {
    "precision": "l03-01",
    "recall": "l03-03",
    "false positive rate": "l03-10",
}


def _in_words(s: Setting, c: Counts) -> str:
    return tr("""{s.opening} Of {c.total:,} {s.rows}, {c.positives} are {s.positive}. The model
        flags {c.alarms} {s.rows}, and {c.tp} of those are {s.positive}.""").format(s=s, c=c)


def _matrix(dice: Dice, s: Setting, c: Counts) -> Table:
    """With either class first, and the truth along either side."""
    order = dice.pick([(0, 1), (1, 0)])
    truth, said = (
        [tr("really {s.negative}").format(s=s), tr("really {s.positive}").format(s=s)],
        [tr("not flagged"), tr("flagged")],
    )
    cells = [[c.tn, c.fp], [c.fn, c.tp]]
    table: list[list[str | float]] = [["", *(said[j] for j in order)]]
    table += [[truth[i], *(cells[i][j] for j in order)] for i in order]
    return dice.pick([table, list(zip(*table, strict=True))])


@kind(
    "01", tr_later("Beating the baseline"), "fraud_baseline", "baseline_accuracy", "first_question"
)
def beating_the_baseline(dice: Dice, s: Setting) -> Question:
    total, rare = dice.pick([200, 400, 500, 1000, 2000]), dice.pick(range(2, 21))
    accuracy = dice.pick(range(100 - rare + 1, min(100, 100 - rare + 7)))
    positives, right = total * rare // 100, total * accuracy // 100
    lazy = total - positives
    return Question(
        tr("""{s.opening} Its makers boast of {accuracy}% accuracy on {total:,} {s.rows}, of which
            {positives}
            are {s.positive}.""").format(s=s, accuracy=accuracy, total=total, positives=positives),
        tr("""On how many more {s.rows} is it right than a rule that always gives the commoner
            answer?""").format(s=s),
        number(
            right - lazy,
            None,
            figures={lazy: tr("the rule's right answers"), right: tr("the model's right answers")},
            mistakes=[
                Mistake(
                    "coin-for-baseline",
                    right - total // 2,
                    tr("""That compares it with a coin. Always saying {s.negative}
                        does far better.""").format(s=s),
                ),
                Mistake(
                    "rarer-answer",
                    right - positives,
                    tr("""That rule always says {s.positive}, which is
                        the rarer answer.""").format(s=s),
                ),
                Mistake(
                    "points-for-rows",
                    accuracy - (100 - rare),
                    tr("That is the lead in percentage points. Turn it into {s.rows}.").format(s=s),
                ),
                Mistake("mistakes-counted", total - right, tr("That counts the model's mistakes.")),
            ],
            hints=[
                tr("Which answer is commoner, and how many {s.rows} is it right for?").format(s=s),
                tr("""Work out {accuracy}% of {total:,}, and take the rule's
                    count from it.""").format(accuracy=accuracy, total=total),
            ],
            reasoning=tr("""The model is right on {right:,}. Always saying {s.negative} is right on
                {total:,} - {positives} = {lazy:,}, with no model at all. The
                lead is {lead}.""").format(
                right=right, s=s, total=total, positives=positives, lazy=lazy, lead=right - lazy
            ),
        ),
    )


@kind("01", tr_later("Accuracy from a story"), "price_the_mistakes", "accuracy_is_fine")
def accuracy_from_a_story(dice: Dice, s: Setting) -> Question:
    c = dice.counts()
    accuracy = (c.tp + c.tn) / c.total
    require(is_neat(accuracy))
    return Question(
        _in_words(s, c),
        tr("What share of all its answers are right, to two decimals?"),
        number(
            accuracy,
            2,
            figures={c.fp + c.fn: tr("its mistakes of both kinds")},
            mistakes=[
                Mistake("misses-left-out", 1 - c.fp / c.total, tr("That forgets the misses.")),
                Mistake(
                    "alarms-left-out", 1 - c.fn / c.total, tr("That forgets the false alarms.")
                ),
                Mistake(
                    "only-real-alarms",
                    c.tp / c.total,
                    tr("Leaving {s.negative} {s.rows} alone is a right answer too.").format(s=s),
                ),
                Mistake(
                    "baseline",
                    c.negatives / c.total,
                    tr("That is the accuracy of flagging nothing."),
                ),
                Mistake("only-the-flagged", c.tp / c.alarms, tr("That judges only the alarms.")),
            ],
            hints=[
                tr("It can be wrong in two ways. Count each."),
                tr("""How many {s.positive} {s.rows} were missed, and how many
                    alarms were false?""").format(s=s),
            ],
            reasoning=tr("""It misses {c.positives} - {c.tp} = {c.fn}, and raises {c.alarms} -
                {c.tp} = {c.fp} false alarms. The accuracy is 1 - {mistakes} / {c.total:,} =
                {accuracy:.2f}.""").format(c=c, mistakes=c.fp + c.fn, accuracy=accuracy),
        ),
    )


@kind("01", tr_later("Cost of the mistakes"), "price_the_mistakes")
def cost_of_the_mistakes(dice: Dice, s: Setting) -> Question:
    c, miss, alarm = dice.counts(), dice.pick([20, 50, 100, 200]), dice.pick([2, 3, 5, 10])
    cost = c.fn * miss + c.fp * alarm
    return Question(
        tr("""{story} A miss costs £{miss}, and a false
            alarm £{alarm}.""").format(story=_in_words(s, c), miss=miss, alarm=alarm),
        tr("What do its mistakes cost, in pounds?"),
        number(
            cost,
            None,
            figures={
                c.fn * miss: tr("the cost of the misses"),
                c.fp * alarm: tr("the false alarms' cost"),
            },
            mistakes=[
                Mistake(
                    "prices-swapped", c.fn * alarm + c.fp * miss, tr("The prices are swapped.")
                ),
                Mistake(
                    "every-alarm-charged",
                    cost + c.tp * alarm,
                    tr("That charges for every alarm, and the real ones are not mistakes."),
                ),
                Mistake(
                    "every-positive-charged",
                    cost + c.tp * miss,
                    tr("""That charges for every {s.positive} {s.row}, even those
                        that it found.""").format(s=s),
                ),
            ],
            hints=[
                tr("Neither kind of mistake is given, but each is one subtraction away."),
                tr("""Misses are {s.positive} and not flagged. False alarms are flagged and not
                    {s.positive}.""").format(s=s),
            ],
            reasoning=tr("""There are {c.fn} misses and {c.fp} false alarms, so the cost is {c.fn} x
                {miss} + {c.fp} x
                {alarm} = £{cost:,}.""").format(c=c, miss=miss, alarm=alarm, cost=cost),
        ),
    )


def _cells(s: Setting, c: Counts) -> dict[str, tuple[float, str]]:
    return {
        tr_later("true positives"): (
            c.tp,
            tr("the true positives: {s.positive}, and flagged").format(s=s),
        ),
        tr_later("false positives"): (
            c.fp,
            tr("the false positives: {s.negative}, but flagged").format(s=s),
        ),
        tr_later("false negatives"): (
            c.fn,
            tr("the false negatives: {s.positive}, but not flagged").format(s=s),
        ),
        tr_later("true negatives"): (
            c.tn,
            tr("the true negatives: {s.negative}, and not flagged").format(s=s),
        ),
    }


@kind("02", tr_later("Completing the matrix"), "name_the_outcome", "confusion_counts")
def completing_the_matrix(dice: Dice, s: Setting) -> Question:
    c = dice.counts()
    cells = _cells(s, c)
    wanted = dice.pick(["false positives", "false negatives", "true negatives"])
    return Question(
        _in_words(s, c),
        tr("How many {wanted} are there?").format(wanted=tr(wanted)),
        number(
            cells[wanted][0],
            None,
            figures={
                c.negatives: tr("all the {s.negative} {s.rows}").format(s=s),
                c.total - c.alarms: tr("all the {s.rows} that were not flagged").format(s=s),
                c.tn - c.tp: tr("what is left when the real alarms are taken away twice"),
            },
            mistakes=one_of_several(
                wanted, cells, tr("The question asks for the {wanted}.").format(wanted=tr(wanted))
            ),
            hints=[
                tr("""In “{wanted}”, the second word is what the model
                    said. Was it right?""").format(wanted=tr(wanted)),
                tr("""Draw the square, put {c.tp} in its place, and fill in the rest from the
                    totals.""").format(c=c),
            ],
            reasoning=tr("""TP is {c.tp}, so FP is {c.alarms} - {c.tp} = {c.fp} and FN is
                {c.positives} - {c.tp} = {c.fn}. TN is the rest: {c.total:,} - {c.tp} - {c.fp} -
                {c.fn} = {c.tn}.""").format(c=c),
        ),
    )


@kind("02", tr_later("Matrix without labels"), "read_a_strange_matrix", "count_the_ill")
def matrix_without_labels(dice: Dice, s: Setting) -> Question:
    c = dice.counts()
    require(c.positives != c.alarms)
    wanted = dice.pick(["false positives", "false negatives"])
    by_row = tr("""The second row adds up to {c.positives}, so the rows are the truth. In it are
        {c.tp} found and {c.fn} missed, which leaves {c.fp} false alarms.""")
    by_column = tr("""The second column adds up to {c.positives}, so the columns are the truth. In
        it are {c.tp} found and {c.fn} missed, which leaves {c.fp} false alarms.""")
    reasoning, table = dice.pick(
        [(by_row, [[c.tn, c.fp], [c.fn, c.tp]]), (by_column, [[c.tn, c.fn], [c.fp, c.tp]])]
    )
    return Question(
        tr("""{s.opening} A program prints its confusion matrix with no labels. You know that it
            puts {s.negative} before {s.positive}, and that {c.positives} {s.rows} really are
            {s.positive}. You do not know whether the truth is in the rows or
            in the columns.""").format(s=s, c=c),
        tr("How many false alarms were there?")
        if wanted == "false positives"
        else tr("How many {s.positive} {s.rows} were missed?").format(s=s),
        number(
            _cells(s, c)[wanted][0],
            None,
            mistakes=one_of_several(
                wanted, _cells(s, c), tr("Which line adds up to {c.positives}?").format(c=c)
            ),
            hints=[
                tr("Add up the second row, and then the second column."),
                tr("""The one that comes to {c.positives} holds the {s.positive} {s.rows}, found or
                    missed.""").format(c=c, s=s),
            ],
            reasoning=reasoning.format(c=c),
        ),
        table=table,
    )


@kind("03", tr_later("Rate from a matrix"), "spam_precision", "recall", "false_positive_rate")
def rate_from_a_matrix(dice: Dice, s: Setting) -> Question:
    c = dice.counts()
    rates = {
        tr_later("precision"): (c.tp, c.alarms, tr("the flagged {s.rows}").format(s=s)),
        tr_later("recall"): (c.tp, c.positives, tr("the {s.positive} {s.rows}").format(s=s)),
        tr_later("false positive rate"): (
            c.fp,
            c.negatives,
            tr("the {s.negative} {s.rows}").format(s=s),
        ),
        tr_later("accuracy"): (c.tp + c.tn, c.total, tr("all the {s.rows}").format(s=s)),
    }
    wanted, ask = dice.pick(
        [
            (
                "precision",
                tr("""A {s.row} has just been flagged. How likely is it to
                    be {s.positive}?""").format(s=s),
            ),
            ("precision", tr("What is the model's precision?")),
            (
                "recall",
                tr("A {s.row} is {s.positive}. How likely is the model to notice?").format(s=s),
            ),
            ("recall", tr("What is the model's recall?")),
            (
                "false positive rate",
                tr("A {s.row} is {s.negative}. How likely is it to be flagged?").format(s=s),
            ),
        ]
    )
    top, bottom, among = rates[wanted]
    require(is_neat(top / bottom))
    results = {
        name: (a / b, tr("the {name}, a share of {among}").format(name=tr(name), among=of))
        for name, (a, b, of) in rates.items()
    }
    return Question(
        tr("{s.opening} Here is how it did in a test.").format(s=s),
        tr("{question} Give a share, to two decimals.").format(question=ask),
        number(
            top / bottom,
            2,
            figures={bottom: among},
            mistakes=[
                *one_of_several(
                    wanted, results, tr("This question is about {among}.").format(among=among)
                ),
                Mistake(
                    "divided-by-all",
                    top / c.total,
                    tr("That divides by all the {s.rows}.").format(s=s),
                ),
            ],
            hints=[
                tr("""Which {s.rows} is the question about? Read the table's
                    labels with care.""").format(s=s),
                tr("Add up {among}. That goes on the bottom.").format(among=among),
            ],
            reasoning=tr("""This is the {wanted}, a share of {among}: {top} / ({top} + {rest}) =
                {answer:.2f}.""").format(
                wanted=tr(wanted), among=among, top=top, rest=bottom - top, answer=top / bottom
            ),
        ),
        table=_matrix(dice, s, c),
        reread=_ASKED_BY[wanted],
    )


@kind("03", tr_later("Base rate"), "precision_in_a_new_town")
def base_rate(dice: Dice, s: Setting) -> Question:
    rare, recall = dice.pick([1, 2, 4, 5, 10, 20]), dice.pick([50, 60, 70, 80, 90])
    fpr = dice.pick([5, 10, 20])
    positives = 10 * rare
    tp, fp = positives * recall / 100, (1000 - positives) * fpr / 100
    require(is_neat(tp, 0) and is_neat(fp, 0))
    return Question(
        tr("""{s.opening} It flags {recall}% of the {s.positive} ones and {fpr}% of the {s.negative}
            ones. It is used where {rare}% of {s.rows}
            are {s.positive}.""").format(s=s, recall=recall, fpr=fpr, rare=rare),
        tr("""A {s.row} is flagged. How likely is it to be {s.positive}? Give a share, to two
            decimals.""").format(s=s),
        number(
            tp / (tp + fp),
            2,
            mistakes=[
                Mistake(
                    "recall-for-precision",
                    recall / 100,
                    tr("""That is the share of {s.positive} {s.rows} that are flagged. The question
                        runs the other way.""").format(s=s),
                ),
                Mistake(
                    "prevalence-ignored",
                    recall / (recall + fpr),
                    tr("That would be right if both classes were equally common."),
                ),
                Mistake(
                    "false-alarms-on-the-bottom",
                    tp / fp,
                    tr("That divides by the false alarms alone. Divide by all the alarms."),
                ),
            ],
            hints=[
                tr("Imagine 1,000 {s.rows}. How many are in each class?").format(s=s),
                tr("""Take {recall}% of the {positives} and {fpr}% of the others. Those are the
                    alarms.""").format(recall=recall, positives=positives, fpr=fpr),
            ],
            reasoning=tr("""Of 1,000 {s.rows}, {positives} are {s.positive}, and {tp:g} of those are
                flagged. So are {fp:g} of the other {negatives}. The precision is {tp:g} /
                {alarms:g} = {answer:.2f}.""").format(
                s=s,
                positives=positives,
                tp=tp,
                fp=fp,
                negatives=1000 - positives,
                alarms=tp + fp,
                answer=tp / (tp + fp),
            ),
        ),
    )


@kind("03", tr_later("Which metric"), "screening_priority")
def which_metric(dice: Dice, s: Setting) -> Question:
    n = dice.pick([tr("four"), tr("five"), tr("ten"), tr("twenty")])
    answer, promise = dice.pick(
        [
            (
                "precision",
                tr("""When we call you out, at most one trip in {number}
                    will be wasted.""").format(number=n),
            ),
            (
                "precision",
                tr("At most one in {number} of our alarms will be a false one.").format(number=n),
            ),
            (
                "recall",
                tr("""At most one in {number} {s.positive} {s.rows}
                    will get past us.""").format(number=n, s=s),
            ),
            (
                "recall",
                tr("""Of every {number} {s.rows} that are {s.positive}, we will
                    find all but one.""").format(number=n, s=s),
            ),
            (
                "fpr",
                tr("""At most one in {number} {s.negative} {s.rows}
                    will be held up.""").format(number=n, s=s),
            ),
            (
                "fpr",
                tr("""Of every {number} {s.rows} with nothing wrong, we will
                    flag only one.""").format(number=n, s=s),
            ),
        ]
    )
    groups = {
        "precision": tr("the alarms"),
        "recall": tr("the {s.positive} {s.rows}").format(s=s),
        "fpr": tr("the {s.negative} {s.rows}").format(s=s),
        "accuracy": tr("all the {s.rows}").format(s=s),
    }
    names = {word: tr("false positive rate" if word == "fpr" else word) for word in groups}
    subjects = {
        "precision": tr("Precision"),
        "recall": tr("Recall"),
        "fpr": tr("The false positive rate"),
        "accuracy": tr("Accuracy"),
    }
    same = tr("{figure} is a share of {among}, and so is this promise.")
    other = tr("{figure} is a share of {among}, and this promise is about other rows.")
    replies = {
        word: (same if word == answer else other).format(figure=subjects[word], among=among)
        for word, among in groups.items()
    }
    return Question(
        tr("{s.opening} The contract promises: “{promise}”").format(s=s, promise=promise),
        tr("Which one figure shows whether the promise is kept?"),
        choice(
            answer,
            replies,
            [
                tr("One in {number} of what?").format(number=n),
                tr("The promise is about {which_rows}.").format(which_rows=groups[answer]),
            ],
        ),
        options={
            word: tr("the model's {figure}").format(figure=names[word])
            for word in dice.shuffled(groups)
        },
        reread=_ASKED_BY["false positive rate" if answer == "fpr" else answer],
    )


@kind("04", tr_later("F1 from a matrix"), "f1_from_counts", "neat_or_eager")
def f1_from_a_matrix(dice: Dice, s: Setting) -> Question:
    c = dice.counts()
    precision, recall = c.tp / c.alarms, c.tp / c.positives
    f1 = 2 * c.tp / (c.alarms + c.positives)
    require(is_neat(f1))
    return Question(
        tr("{s.opening} Here is how it did in a test.").format(s=s),
        tr("What is its F1 for the {s.positive} class, to two decimals?").format(s=s),
        number(
            f1,
            2,
            figures={
                c.alarms + c.positives: tr("the bottom of the fraction"),
                precision: tr("the precision"),
                recall: tr("the recall"),
            },
            mistakes=[
                Mistake(
                    "plain-mean",
                    (precision + recall) / 2,
                    tr("""That is the plain mean of precision and recall. F1 sits nearer the lower
                        one."""),
                ),
                Mistake(
                    "twos-lost", c.tp / (c.alarms + c.fn), tr("TP counts twice, on top and below.")
                ),
            ],
            hints=[
                tr("One of the four cells plays no part."),
                tr("F1 is 2 TP / (2 TP + FP + FN)."),
            ],
            reasoning=tr("""TP is {c.tp}, FP is {c.fp} and FN is {c.fn}, so F1 is {twice_tp} /
                ({twice_tp} + {c.fp} + {c.fn}) = {f1:.2f}. The true
                negatives play no part.""").format(c=c, twice_tp=2 * c.tp, f1=f1),
        ),
        table=_matrix(dice, s, c),
    )


@kind("04", tr_later("Leaning F score"), "f_beta")
def leaning_f_score(dice: Dice, s: Setting) -> Question:
    p, r = (tenths / 10 for tenths in dice.some(range(1, 10), 2))
    beta = dice.pick([2, 2, 3, 0.5])

    def f(weight: float) -> float:
        return (1 + weight) * p * r / (weight * p + r)

    leans = tr("precision") if beta < 1 else tr("recall")
    return Question(
        tr("""{s.opening} Its precision is {precision} and its recall is {recall}. The team cares
            more for {figure}, and so judges it by F-beta, with
            beta = {beta}.""").format(s=s, precision=p, recall=r, figure=leans, beta=beta),
        tr("What does it score, to two decimals?"),
        number(
            f(beta**2),
            2,
            figures={beta**2 * p + r: tr("the bottom of the fraction")},
            mistakes=[
                Mistake("beta-unsquared", f(beta), tr("Beta is squared, in both places.")),
                Mistake(
                    "beta-reversed",
                    f(beta**-2),
                    tr("""That leans away from {figure}. On the bottom, beta squared goes with
                        precision.""").format(figure=leans),
                ),
                Mistake("beta-ignored", f(1), tr("That is F1, which leans neither way.")),
            ],
            hints=[
                tr("""The answer lies between {precision} and {recall}, pulled
                    towards the {figure}.""").format(precision=p, recall=r, figure=leans),
                tr("F-beta is (1 + β²) P R / (β² P + R)."),
            ],
            reasoning=tr("""Beta squared is {squared:g}, so the score is {one_more:g} x {precision}
                x {recall} / ({squared:g} x {precision} + {recall}) = {answer:.2f}.""").format(
                squared=beta**2, one_more=1 + beta**2, precision=p, recall=r, answer=f(beta**2)
            ),
        ),
    )


@kind("04", tr_later("Counts behind a report"), "read_the_report")
def counts_behind_a_report(dice: Dice, s: Setting) -> Question:
    c = dice.counts()
    require(is_neat(c.tp / c.alarms))
    wanted = dice.pick([tr_later("misses"), tr_later("false alarms")])
    results = {
        "misses": (c.fn, tr("the number of misses")),
        "false alarms": (c.fp, tr("the number of false alarms")),
        "alarms": (c.alarms, tr("the number of alarms, real or false")),
    }
    return Question(
        tr("{s.opening} This is one line of its classification report.").format(s=s),
        tr("How many {wanted} were there?").format(wanted=tr(wanted)),
        number(
            results[wanted][0],
            None,
            figures={c.tp: tr("the {s.positive} {s.rows} that it found").format(s=s)},
            mistakes=[
                *one_of_several(
                    wanted,
                    results,
                    tr("The question asks for the {wanted}.").format(wanted=tr(wanted)),
                ),
                Mistake(
                    "precision-of-support",
                    c.positives * c.fp / c.alarms,
                    tr("""That takes precision as a share of the support. It is a share of the
                        alarms."""),
                ),
            ],
            hints=[
                tr("""The support is how many really are {s.positive}. How many of
                    them were found?""").format(s=s),
                tr("The rest were missed. Found / precision is the number of alarms."),
            ],
            reasoning=tr("""It found {recall:g} x {c.positives} = {c.tp}, and missed {c.fn}. Those
                {c.tp} are {precision:g} of the alarms, so there were {c.alarms} alarms, and {c.fp}
                were false.""").format(recall=c.tp / c.positives, c=c, precision=c.tp / c.alarms),
        ),
        table=[
            ["", tr("precision"), tr("recall"), tr("support")],
            [s.positive, f"{c.tp / c.alarms:.2f}", f"{c.tp / c.positives:.2f}", c.positives],
        ],
    )
