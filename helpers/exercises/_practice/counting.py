"""Lessons 01 to 04: accuracy, the matrix, precision, recall and F-scores."""

from .._kinds import Mistake
from .asking import choice, kind, number, one_of_several
from .dice import Counts, Dice, Setting, is_neat, require
from .page import Question, Table

_ASKED_BY = {
    "precision": "The patient's question",
    "recall": "The doctor's question",
    "false positive rate": "The healthy patient's question",
}


def _in_words(s: Setting, c: Counts) -> str:
    return (
        f"{s.opening} Of {c.total:,} {s.rows}, {c.positives} are {s.positive}. The model flags"
        f" {c.alarms} {s.rows}, and {c.tp} of those are {s.positive}."
    )


def _matrix(dice: Dice, s: Setting, c: Counts) -> Table:
    """With either class first, and the truth along either side."""
    order = dice.pick([(0, 1), (1, 0)])
    truth, said = [f"really {s.negative}", f"really {s.positive}"], ["not flagged", "flagged"]
    cells = [[c.tn, c.fp], [c.fn, c.tp]]
    table: list[list[str | float]] = [["", *(said[j] for j in order)]]
    table += [[truth[i], *(cells[i][j] for j in order)] for i in order]
    return dice.pick([table, list(zip(*table, strict=True))])


@kind("01", "fraud_baseline", "baseline_accuracy", "first_question")
def beating_the_baseline(dice: Dice, s: Setting) -> Question:
    total, rare = dice.pick([200, 400, 500, 1000, 2000]), dice.pick(range(2, 21))
    accuracy = dice.pick(range(100 - rare + 1, min(100, 100 - rare + 7)))
    positives, right = total * rare // 100, total * accuracy // 100
    lazy = total - positives
    return Question(
        f"{s.opening} Its makers boast of {accuracy}% accuracy on {total:,} {s.rows}, of which"
        f" {positives} are {s.positive}.",
        f"On how many more {s.rows} is it right than a rule that always gives the commoner answer?",
        number(
            right - lazy,
            None,
            figures={lazy: "the rule's right answers", right: "the model's right answers"},
            mistakes=[
                Mistake(
                    "coin-for-baseline",
                    right - total // 2,
                    f"That compares it with a coin. Always saying {s.negative} does far better.",
                ),
                Mistake(
                    "rarer-answer",
                    right - positives,
                    f"That rule always says {s.positive}, which is the rarer answer.",
                ),
                Mistake(
                    "points-for-rows",
                    accuracy - (100 - rare),
                    f"That is the lead in percentage points. Turn it into {s.rows}.",
                ),
                Mistake("mistakes-counted", total - right, "That counts the model's mistakes."),
            ],
            hints=[
                f"Which answer is commoner, and how many {s.rows} is it right for?",
                f"Work out {accuracy}% of {total:,}, and take the rule's count from it.",
            ],
            reasoning=f"The model is right on {right:,}. Always saying {s.negative} is right on"
            f" {total:,} - {positives} = {lazy:,}, with no model at all. The lead is"
            f" {right - lazy}.",
        ),
    )


@kind("01", "price_the_mistakes", "accuracy_is_fine")
def accuracy_from_a_story(dice: Dice, s: Setting) -> Question:
    c = dice.counts()
    accuracy = (c.tp + c.tn) / c.total
    require(is_neat(accuracy))
    return Question(
        _in_words(s, c),
        "What share of all its answers are right, to two decimals?",
        number(
            accuracy,
            2,
            figures={c.fp + c.fn: "its mistakes of both kinds"},
            mistakes=[
                Mistake("misses-left-out", 1 - c.fp / c.total, "That forgets the misses."),
                Mistake("alarms-left-out", 1 - c.fn / c.total, "That forgets the false alarms."),
                Mistake(
                    "only-real-alarms",
                    c.tp / c.total,
                    f"Leaving {s.negative} {s.rows} alone is a right answer too.",
                ),
                Mistake(
                    "baseline", c.negatives / c.total, "That is the accuracy of flagging nothing."
                ),
                Mistake("only-the-flagged", c.tp / c.alarms, "That judges only the alarms."),
            ],
            hints=[
                "It can be wrong in two ways. Count each.",
                f"How many {s.positive} {s.rows} were missed, and how many alarms were false?",
            ],
            reasoning=f"It misses {c.positives} - {c.tp} = {c.fn}, and raises {c.alarms} - {c.tp} ="
            f" {c.fp} false alarms. The accuracy is 1 - {c.fp + c.fn} / {c.total:,} ="
            f" {accuracy:.2f}.",
        ),
    )


@kind("01", "price_the_mistakes")
def cost_of_the_mistakes(dice: Dice, s: Setting) -> Question:
    c, miss, alarm = dice.counts(), dice.pick([20, 50, 100, 200]), dice.pick([2, 3, 5, 10])
    cost = c.fn * miss + c.fp * alarm
    return Question(
        f"{_in_words(s, c)} A miss costs £{miss}, and a false alarm £{alarm}.",
        "What do its mistakes cost, in pounds?",
        number(
            cost,
            None,
            figures={c.fn * miss: "the cost of the misses", c.fp * alarm: "the false alarms' cost"},
            mistakes=[
                Mistake("prices-swapped", c.fn * alarm + c.fp * miss, "The prices are swapped."),
                Mistake(
                    "every-alarm-charged",
                    cost + c.tp * alarm,
                    "That charges for every alarm, and the real ones are not mistakes.",
                ),
                Mistake(
                    "every-positive-charged",
                    cost + c.tp * miss,
                    f"That charges for every {s.positive} {s.row}, even those that it found.",
                ),
            ],
            hints=[
                "Neither kind of mistake is given, but each is one subtraction away.",
                f"Misses are {s.positive} and not flagged. False alarms are flagged and not"
                f" {s.positive}.",
            ],
            reasoning=f"There are {c.fn} misses and {c.fp} false alarms, so the cost is {c.fn} x"
            f" {miss} + {c.fp} x {alarm} = £{cost:,}.",
        ),
    )


def _cells(s: Setting, c: Counts) -> dict[str, tuple[float, str]]:
    return {
        "true positives": (c.tp, f"the true positives: {s.positive}, and flagged"),
        "false positives": (c.fp, f"the false positives: {s.negative}, but flagged"),
        "false negatives": (c.fn, f"the false negatives: {s.positive}, but not flagged"),
        "true negatives": (c.tn, f"the true negatives: {s.negative}, and not flagged"),
    }


@kind("02", "name_the_outcome", "confusion_counts")
def completing_the_matrix(dice: Dice, s: Setting) -> Question:
    c = dice.counts()
    cells = _cells(s, c)
    wanted = dice.pick(["false positives", "false negatives", "true negatives"])
    return Question(
        _in_words(s, c),
        f"How many {wanted} are there?",
        number(
            cells[wanted][0],
            None,
            figures={
                c.negatives: f"all the {s.negative} {s.rows}",
                c.total - c.alarms: f"all the {s.rows} that were not flagged",
                c.tn - c.tp: "what is left when the real alarms are taken away twice",
            },
            mistakes=one_of_several(wanted, cells, f"The question asks for the {wanted}."),
            hints=[
                f"In “{wanted}”, the second word is what the model said. Was it right?",
                f"Draw the square, put {c.tp} in its place, and fill in the rest from the totals.",
            ],
            reasoning=f"TP is {c.tp}, so FP is {c.alarms} - {c.tp} = {c.fp} and FN is"
            f" {c.positives} - {c.tp} = {c.fn}. TN is the rest: {c.total:,} - {c.tp} - {c.fp} -"
            f" {c.fn} = {c.tn}.",
        ),
    )


@kind("02", "read_a_strange_matrix", "count_the_ill")
def matrix_without_labels(dice: Dice, s: Setting) -> Question:
    c = dice.counts()
    require(c.positives != c.alarms)
    wanted = dice.pick(["false positives", "false negatives"])
    side, table = dice.pick(
        [("row", [[c.tn, c.fp], [c.fn, c.tp]]), ("column", [[c.tn, c.fn], [c.fp, c.tp]])]
    )
    return Question(
        f"{s.opening} A program prints its confusion matrix with no labels. You know that it puts"
        f" {s.negative} before {s.positive}, and that {c.positives} {s.rows} really are"
        f" {s.positive}. You do not know whether the truth is in the rows or in the columns.",
        "How many false alarms were there?"
        if wanted == "false positives"
        else f"How many {s.positive} {s.rows} were missed?",
        number(
            _cells(s, c)[wanted][0],
            None,
            mistakes=one_of_several(wanted, _cells(s, c), f"Which line adds up to {c.positives}?"),
            hints=[
                "Add up the second row, and then the second column.",
                f"The one that comes to {c.positives} holds the {s.positive} {s.rows}, found or"
                " missed.",
            ],
            reasoning=f"The second {side} adds up to {c.positives}, so the {side}s are the truth."
            f" In it are {c.tp} found and {c.fn} missed, which leaves {c.fp} false alarms.",
        ),
        table=table,
    )


@kind("03", "spam_precision", "recall", "false_positive_rate")
def rate_from_a_matrix(dice: Dice, s: Setting) -> Question:
    c = dice.counts()
    rates = {
        "precision": (c.tp, c.alarms, f"the flagged {s.rows}"),
        "recall": (c.tp, c.positives, f"the {s.positive} {s.rows}"),
        "false positive rate": (c.fp, c.negatives, f"the {s.negative} {s.rows}"),
        "accuracy": (c.tp + c.tn, c.total, f"all the {s.rows}"),
    }
    wanted, ask = dice.pick(
        [
            ("precision", f"A {s.row} has just been flagged. How likely is it to be {s.positive}?"),
            ("precision", "What is the model's precision?"),
            ("recall", f"A {s.row} is {s.positive}. How likely is the model to notice?"),
            ("recall", "What is the model's recall?"),
            ("false positive rate", f"A {s.row} is {s.negative}. How likely is it to be flagged?"),
        ]
    )
    top, bottom, among = rates[wanted]
    require(is_neat(top / bottom))
    results = {name: (a / b, f"the {name}, a share of {of}") for name, (a, b, of) in rates.items()}
    return Question(
        f"{s.opening} Here is how it did in a test.",
        f"{ask} Give a share, to two decimals.",
        number(
            top / bottom,
            2,
            figures={bottom: among},
            mistakes=[
                *one_of_several(wanted, results, f"This question is about {among}."),
                Mistake("divided-by-all", top / c.total, f"That divides by all the {s.rows}."),
            ],
            hints=[
                f"Which {s.rows} is the question about? Read the table's labels with care.",
                f"Add up {among}. That goes on the bottom.",
            ],
            reasoning=f"This is the {wanted}, a share of {among}: {top} / ({top} +"
            f" {bottom - top}) = {top / bottom:.2f}.",
        ),
        table=_matrix(dice, s, c),
        section=_ASKED_BY[wanted],
    )


@kind("03", "precision_in_a_new_town")
def base_rate(dice: Dice, s: Setting) -> Question:
    rare, recall = dice.pick([1, 2, 4, 5, 10, 20]), dice.pick([50, 60, 70, 80, 90])
    fpr = dice.pick([5, 10, 20])
    positives = 10 * rare
    tp, fp = positives * recall / 100, (1000 - positives) * fpr / 100
    require(is_neat(tp, 0) and is_neat(fp, 0))
    return Question(
        f"{s.opening} It flags {recall}% of the {s.positive} ones and {fpr}% of the {s.negative}"
        f" ones. It is used where {rare}% of {s.rows} are {s.positive}.",
        f"A {s.row} is flagged. How likely is it to be {s.positive}? Give a share, to two"
        " decimals.",
        number(
            tp / (tp + fp),
            2,
            mistakes=[
                Mistake(
                    "recall-for-precision",
                    recall / 100,
                    f"That is the share of {s.positive} {s.rows} that are flagged. The question"
                    " runs the other way.",
                ),
                Mistake(
                    "prevalence-ignored",
                    recall / (recall + fpr),
                    "That would be right if both classes were equally common.",
                ),
                Mistake(
                    "false-alarms-on-the-bottom",
                    tp / fp,
                    "That divides by the false alarms alone. Divide by all the alarms.",
                ),
            ],
            hints=[
                f"Imagine 1,000 {s.rows}. How many are in each class?",
                f"Take {recall}% of the {positives} and {fpr}% of the others. Those are the"
                " alarms.",
            ],
            reasoning=f"Of 1,000 {s.rows}, {positives} are {s.positive}, and {tp:g} of those are"
            f" flagged. So are {fp:g} of the other {1000 - positives}. The precision is {tp:g} /"
            f" {tp + fp:g} = {tp / (tp + fp):.2f}.",
        ),
    )


@kind("03", "screening_priority")
def which_metric(dice: Dice, s: Setting) -> Question:
    n = dice.pick(["four", "five", "ten", "twenty"])
    answer, promise = dice.pick(
        [
            ("precision", f"When we call you out, at most one trip in {n} will be wasted."),
            ("precision", f"At most one in {n} of our alarms will be a false one."),
            ("recall", f"At most one in {n} {s.positive} {s.rows} will get past us."),
            ("recall", f"Of every {n} {s.rows} that are {s.positive}, we will find all but one."),
            ("fpr", f"At most one in {n} {s.negative} {s.rows} will be held up."),
            ("fpr", f"Of every {n} {s.rows} with nothing wrong, we will flag only one."),
        ]
    )
    groups = {
        "precision": "the alarms",
        "recall": f"the {s.positive} {s.rows}",
        "fpr": f"the {s.negative} {s.rows}",
        "accuracy": f"all the {s.rows}",
    }
    names = {word: "the false positive rate" if word == "fpr" else word for word in groups}
    replies = {
        word: f"{names[word].capitalize()} is a share of {among}, and "
        + ("so is this promise." if word == answer else "this promise is about other rows.")
        for word, among in groups.items()
    }
    return Question(
        f"{s.opening} The contract promises: “{promise}”",
        "Which one figure shows whether the promise is kept?",
        choice(
            answer, replies, [f"One in {n} of what?", f"The promise is about {groups[answer]}."]
        ),
        options={
            word: f"the model's {names[word].removeprefix('the ')}"
            for word in dice.shuffled(groups)
        },
        section=_ASKED_BY[names[answer].removeprefix("the ")],
    )


@kind("04", "f1_from_counts", "neat_or_eager")
def f1_from_a_matrix(dice: Dice, s: Setting) -> Question:
    c = dice.counts()
    precision, recall = c.tp / c.alarms, c.tp / c.positives
    f1 = 2 * c.tp / (c.alarms + c.positives)
    require(is_neat(f1))
    return Question(
        f"{s.opening} Here is how it did in a test.",
        f"What is its F1 for the {s.positive} class, to two decimals?",
        number(
            f1,
            2,
            figures={
                c.alarms + c.positives: "the bottom of the fraction",
                precision: "the precision",
                recall: "the recall",
            },
            mistakes=[
                Mistake(
                    "plain-mean",
                    (precision + recall) / 2,
                    "That is the plain mean of precision and recall. F1 sits nearer the lower one.",
                ),
                Mistake(
                    "twos-lost", c.tp / (c.alarms + c.fn), "TP counts twice, on top and below."
                ),
            ],
            hints=["One of the four cells plays no part.", "F1 is 2 TP / (2 TP + FP + FN)."],
            reasoning=f"TP is {c.tp}, FP is {c.fp} and FN is {c.fn}, so F1 is {2 * c.tp} /"
            f" ({2 * c.tp} + {c.fp} + {c.fn}) = {f1:.2f}. The true negatives play no part.",
        ),
        table=_matrix(dice, s, c),
    )


@kind("04", "f_beta")
def leaning_f_score(dice: Dice, s: Setting) -> Question:
    p, r = (tenths / 10 for tenths in dice.some(range(1, 10), 2))
    beta = dice.pick([2, 2, 3, 0.5])

    def f(weight: float) -> float:
        return (1 + weight) * p * r / (weight * p + r)

    leans = "precision" if beta < 1 else "recall"
    return Question(
        f"{s.opening} Its precision is {p} and its recall is {r}. The team cares more for {leans},"
        f" and so judges it by F-beta, with beta = {beta}.",
        "What does it score, to two decimals?",
        number(
            f(beta**2),
            2,
            figures={beta**2 * p + r: "the bottom of the fraction"},
            mistakes=[
                Mistake("beta-unsquared", f(beta), "Beta is squared, in both places."),
                Mistake(
                    "beta-reversed",
                    f(beta**-2),
                    f"That leans away from {leans}. On the bottom, beta squared goes with"
                    " precision.",
                ),
                Mistake("beta-ignored", f(1), "That is F1, which leans neither way."),
            ],
            hints=[
                f"The answer lies between {p} and {r}, pulled towards the {leans}.",
                "F-beta is (1 + β²) P R / (β² P + R).",
            ],
            reasoning=f"Beta squared is {beta**2:g}, so the score is {1 + beta**2:g} x {p} x {r} /"
            f" ({beta**2:g} x {p} + {r}) = {f(beta**2):.2f}.",
        ),
    )


@kind("04", "read_the_report")
def counts_behind_a_report(dice: Dice, s: Setting) -> Question:
    c = dice.counts()
    require(is_neat(c.tp / c.alarms))
    wanted = dice.pick(["misses", "false alarms"])
    results = {
        "misses": (c.fn, "the number of misses"),
        "false alarms": (c.fp, "the number of false alarms"),
        "alarms": (c.alarms, "the number of alarms, real or false"),
    }
    return Question(
        f"{s.opening} This is one line of its classification report.",
        f"How many {wanted} were there?",
        number(
            results[wanted][0],
            None,
            figures={c.tp: f"the {s.positive} {s.rows} that it found"},
            mistakes=[
                *one_of_several(wanted, results, f"The question asks for the {wanted}."),
                Mistake(
                    "precision-of-support",
                    c.positives * c.fp / c.alarms,
                    "That takes precision as a share of the support. It is a share of the alarms.",
                ),
            ],
            hints=[
                f"The support is how many really are {s.positive}. How many of them were found?",
                "The rest were missed. Found / precision is the number of alarms.",
            ],
            reasoning=f"It found {c.tp / c.positives:g} x {c.positives} = {c.tp}, and missed"
            f" {c.fn}. Those {c.tp} are {c.tp / c.alarms:g} of the alarms, so there were"
            f" {c.alarms} alarms, and {c.fp} were false.",
        ),
        table=[
            ["", "precision", "recall", "support"],
            [s.positive, f"{c.tp / c.alarms:.2f}", f"{c.tp / c.positives:.2f}", c.positives],
        ],
    )
