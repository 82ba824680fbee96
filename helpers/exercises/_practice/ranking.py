"""Lessons 05 to 08: scores, thresholds, and the two curves."""

from collections.abc import Sequence

from .._kinds import Mistake
from .asking import choice, kind, number, one_of_several
from .dice import Dice, Setting, is_neat, require
from .page import Chart, Question, Table

Rows = Sequence[tuple[float, int]]


def _scores_table(dice: Dice, s: Setting, rows: Rows) -> Table:
    return [
        ["score", "truth"],
        *((v, s.label(y)) for v, y in dice.shuffled(rows)),
    ]


@kind("05", "misses_at", "price_of_recall")
def rate_at_a_threshold(dice: Dice, s: Setting) -> Question:
    rows = dice.scored_rows(9, dice.pick([4, 5]), ties=False)
    threshold, wanted = dice.pick(rows[2:7])[0], dice.pick(["precision", "recall"])
    positives = sum(label for _, label in rows)

    def rates(flagged: list[int]) -> dict[str, tuple[float, str]]:
        return {
            "precision": (
                sum(flagged) / len(flagged),
                "the precision, a share of the flagged rows",
            ),
            "recall": (sum(flagged) / positives, f"the recall, a share of the {s.positive} rows"),
        }

    flagged = [label for score, label in rows if score >= threshold]
    answer = rates(flagged)[wanted][0]
    return Question(
        f"{s.opening} It gives nine {s.rows} these scores.",
        f"What is its {wanted} at a threshold of {threshold}, to two decimals?",
        number(
            answer,
            2,
            figures={len(flagged): "the rows that are flagged"},
            mistakes=[
                *one_of_several(wanted, rates(flagged), f"The question asks for {wanted}."),
                Mistake(
                    "edge-left-out",
                    rates(flagged[:-1])[wanted][0],
                    f"That leaves out the row at exactly {threshold}, which is flagged too.",
                ),
            ],
            hints=[
                f"Tick each row with a score of {threshold} or more.",
                f"Count the ticked rows that are {s.positive}. What does {wanted} divide that by?",
            ],
            reasoning=f"{len(flagged)} rows score {threshold} or more. They hold {sum(flagged)} of"
            f" the {positives} that are {s.positive}, so the {wanted} is {sum(flagged)} /"
            f" {len(flagged) if wanted == 'precision' else positives} = {answer:.2f}.",
        ),
        table=_scores_table(dice, s, rows),
    )


@kind("05", "which_way")
def moving_the_threshold(dice: Dice, s: Setting) -> Question:
    old, new = (tenths / 10 for tenths in dice.some(range(1, 10), 2))
    figure, follows_alarms, why = dice.pick(
        [
            ("recall", True, "Recall counts the real alarms, out of a fixed number of positives."),
            (
                "the false positive rate",
                True,
                "The rate counts false alarms, out of a fixed total.",
            ),
            ("the number of misses", False, "The misses are the positives that are not flagged."),
            ("precision", None, "Precision can go either way, as the rows affected decide."),
            ("accuracy", None, "Each row affected turns right or wrong, as its label decides."),
        ]
    )
    lowered = new < old
    answer = "either" if follows_alarms is None else "up" if follows_alarms == lowered else "down"
    effect = "can only add alarms" if lowered else "can only take alarms away"
    reasoning = f"A {'lower' if lowered else 'higher'} threshold {effect}. {why}"
    return Question(
        f"{s.opening} Its threshold is moved from {old} to {new}, and it is tested on the same"
        f" {s.rows} as before.",
        f"Without seeing the scores, what can you say about {figure}?",
        choice(
            answer,
            dict.fromkeys(["up", "down", "either"], reasoning),
            [
                f"Think of the {s.rows} that score between {min(old, new)} and {max(old, new)}.",
                f"Try it twice: once if they are all {s.positive}, and once if none is.",
            ],
        ),
        options={
            "up": "it rises, or stays the same",
            "down": "it falls, or stays the same",
            "either": "it might rise, and it might fall",
        },
    )


@kind("06", "auc_on_paper", "auc_by_pairs", "what_auc_says")
def auc_with_a_tie(dice: Dice, s: Setting) -> Question:
    positives, negatives = dice.pick([(2, 5), (3, 4), (3, 3), (4, 3)])
    rows = dice.scored_rows(positives + negatives, positives, ties=True)
    others = [score for score, label in rows if not label]
    each = [sum((v > other) + (v == other) / 2 for other in others) for v, y in rows if y]
    wins, pairs = sum(each), positives * negatives
    require(wins > pairs / 2)
    return Question(
        f"{s.opening} It gives these scores.",
        "What is the area under its ROC curve, to two decimals?",
        number(
            wins / pairs,
            2,
            figures={pairs: "the number of pairs", wins: "the positives' wins"},
            mistakes=[
                Mistake("tie-lost", (wins - 0.5) / pairs, "That counts the tie as 0. It is half."),
                Mistake("tie-won", (wins + 0.5) / pairs, "That counts the tie as 1. It is half."),
                Mistake("one-minus-auc", 1 - wins / pairs, "That counts the negatives' wins."),
                Mistake("rows-for-pairs", wins / len(rows), "Divide by the pairs, not the rows."),
            ],
            hints=[
                f"There is no need to draw it. Pair each {s.positive} {s.row} with each"
                f" {s.negative} one.",
                f"In what share of the {pairs} pairs does the {s.positive} one score higher? A tie"
                " is half a win.",
            ],
            reasoning="From the top down, with half for the tie, the positives win"
            f" {' + '.join(f'{won:g}' for won in each)} = {wins:g} of the {positives} x"
            f" {negatives} pairs. The AUC is {wins:g} / {pairs} = {wins / pairs:.2f}.",
        ),
        table=_scores_table(dice, s, rows),
    )


@kind("06", "what_auc_says")
def reading_a_roc_curve(dice: Dice, s: Setting) -> Question:
    fprs, recalls = sorted(dice.some(range(1, 8), 3)), sorted(dice.some(range(4, 10), 3))
    points = [(x / 10, y / 10) for x, y in zip(fprs, recalls, strict=True)]
    require(all(y > x + 0.15 for x, y in points))
    fpr, recall = dice.pick(points)
    positives, negatives = dice.pick([20, 40, 50, 100]), dice.pick([300, 500, 800, 2000])
    found = round(recall * positives)
    return Question(
        f"{s.opening} This is its ROC curve, from a test on {positives} {s.positive} {s.rows} and"
        f" {negatives:,} {s.negative} ones.",
        f"The threshold is set to find {found} of the {s.positive} {s.rows}. How many false alarms"
        " come with them?",
        number(
            fpr * negatives,
            None,
            figures={recall: "the recall", fpr: "the false positive rate"},
            mistakes=[
                Mistake(
                    "fpr-of-all-rows",
                    fpr * (positives + negatives),
                    f"That takes the rate as a share of all rows, and not of the {s.negative}"
                    " ones.",
                ),
                Mistake(
                    "fpr-of-positives",
                    fpr * positives,
                    f"False alarms come from the {s.negative} rows, and not the {s.positive} ones.",
                ),
                Mistake("recall-for-fpr", recall * negatives, "That reads the wrong axis."),
            ],
            hints=[
                f"What recall is {found} out of {positives}? Find that height on the curve.",
                f"Read the rate below that point. It is a share of the {s.negative} {s.rows}.",
            ],
            reasoning=f"The recall is {found} / {positives} = {recall}, where the curve has a false"
            f" positive rate of {fpr}. That makes {fpr} x {negatives:,} = {fpr * negatives:,.0f}"
            " false alarms.",
        ),
        chart=Chart(
            "false positive rate",
            "recall",
            {"The model": [(0, 0), *points, (1, 1)]},
            joined="default",
            diagonal="Guessing",
        ),
        section="One point for each threshold",
    )


@kind("07", "ap_on_paper", "average_precision", "precision_when_all_found")
def ap_from_scores(dice: Dice, s: Setting) -> Question:
    ties = dice.pick([True, False])
    rows = dice.scored_rows(dice.pick([5, 6]), dice.pick([2, 3]), ties)
    flagged = [[y for other, y in rows if other >= score] for score, _ in rows]
    steps = [(sum(each), len(each)) for each, (_, y) in zip(flagged, rows, strict=True) if y]
    total = sum(real / alarms for real, alarms in steps)
    require(total < len(steps))
    slips = [
        Mistake(
            "mean-over-every-row",
            sum(sum(each) / len(each) for each in flagged) / len(rows),
            "That averages the precision at every row. Take it only where a positive is found.",
        ),
        Mistake("divided-by-rows", total / len(rows), "Divide by the positives, not by the rows."),
    ]
    precisions = ", ".join(f"{real}/{alarms}" for real, alarms in steps)
    if ties:
        precisions += ", with the tied rows flagged together"
        kindly = [label for _, label in sorted(rows, reverse=True)]
        hopeful = sum(sum(kindly[: i + 1]) / (i + 1) for i, label in enumerate(kindly) if label)
        why = "That finds the tied positive first. No threshold can, so flag both rows together."
        slips.append(Mistake("tie-split", hopeful / len(steps), why))
    return Question(
        f"{s.opening} It gives these scores.",
        "What is its average precision, to two decimals?",
        number(
            total / len(steps),
            2,
            figures={total: "the sum of the precisions"},
            mistakes=slips,
            hints=[
                "Put the rows in order, from the highest score down.",
                f"At each {s.positive} {s.row}, note the precision of all the rows that score that"
                " much or more. Then average.",
            ],
            reasoning=f"From the top down, the positives are found at precisions of {precisions}."
            f" Their mean is {total / len(steps):.2f}.",
        ),
        table=_scores_table(dice, s, rows),
    )


@kind("07", "precision_when_all_found")
def reading_a_pr_curve(dice: Dice, s: Setting) -> Question:
    positives = dice.pick([40, 60, 80, 120, 200])
    recalls, precisions = sorted(dice.some(range(2, 10), 3)), dice.some(range(2, 10), 3)
    points = [(x / 10, y / 10) for x, y in zip(recalls, sorted(precisions)[::-1], strict=True)]
    require(all(is_neat(positives * x / y, 0) for x, y in points))
    recall, precision = dice.pick(points)
    found = round(recall * positives)
    alarms = round(found / precision)
    return Question(
        f"{s.opening} These are three points on its precision-recall curve, from a test with"
        f" {positives} {s.positive} {s.rows}.",
        f"Someone checks each flagged {s.row} by hand. How many must they check to find {found}"
        f" {s.positive} ones?",
        number(
            alarms,
            None,
            figures={
                precision: "the precision",
                positives: f"all the {s.positive} {s.rows}",
                found: "only the real alarms",
            },
            mistakes=[
                Mistake(
                    "multiplied-by-precision",
                    found * precision,
                    "They must check more than they find, so divide by the precision.",
                ),
                Mistake("false-alarms-only", alarms - found, "Those are only the false alarms."),
                Mistake(
                    "every-positive-found",
                    positives / precision,
                    f"That precision holds for finding {found}, and not all {positives}.",
                ),
            ],
            hints=[
                f"What recall is {found} out of {positives}? Read the precision there.",
                f"The {found} real alarms are that share of all the alarms.",
            ],
            reasoning=f"The recall is {found} / {positives} = {recall}, where the precision is"
            f" {precision}. So they check {found} / {precision} = {alarms}.",
        ),
        chart=Chart("recall", "precision", {"The model, at three thresholds": points}),
    )


@kind("07", "compare_aps")
def ap_against_guessing(dice: Dice, s: Setting) -> Question:
    total, rare = dice.pick([500, 1000, 2000, 4000]), dice.pick([1, 2, 4, 5, 10])
    times = dice.pick([3, 4, 5, 6, 8, 12, 15])
    ap, auc, positives = rare * times / 100, dice.pick(range(84, 95)) / 100, total * rare // 100
    require(0.15 <= ap <= 0.6)
    return Question(
        f"{s.opening} On {total:,} {s.rows}, of which {positives} are {s.positive}, it has an AUC"
        f" of {auc} and an average precision of {ap}.",
        "About how many times as high is that average precision as guessing's? Give a whole"
        " number.",
        number(
            times,
            0,
            figures={rare / 100: "the prevalence"},
            mistakes=[
                Mistake(
                    "auc-for-ap",
                    auc / 0.5,
                    "That compares the AUC with one half. Guessing's AP is the prevalence.",
                ),
                Mistake("auc-over-prevalence", auc * 100 / rare, "That has the AUC on top."),
            ],
            hints=[
                f"If you flagged {s.rows} at random, what share of your alarms would be real?",
                "Divide the AP by the prevalence.",
            ],
            reasoning=f"Guessing scores about the prevalence, {positives} / {total:,} ="
            f" {rare / 100}, and {ap} / {rare / 100} = {times}.",
        ),
    )


@kind("08", "what_moves", "pick_for_the_job")
def changing_the_mix(dice: Dice, s: Setting) -> Question:
    share, dropped = (
        dice.pick(["half", "a third", "a quarter"]),
        dice.pick([s.positive, s.negative]),
    )
    figure = dice.pick(
        ["precision", "average precision", "F1", "recall", "AUC", "false positive rate"]
    )
    commoner = dropped == s.negative
    if figure in ("recall", "AUC", "false positive rate"):
        answer = "same"
        why = (
            f"The {figure} rests only on shares within each class, and a random part of a class has"
            " about the same shares as the whole."
        )
    else:
        answer = "higher" if commoner else "lower"
        fewer, others, moves = (
            ("false", "real", "rises") if commoner else ("real", "false", "falls")
        )
        ending = "." if figure == "precision" else f", and the {figure} with it."
        why = (
            f"The {fewer} alarms become fewer and the {others} ones stay, so precision {moves} at"
            " each"
            f" threshold{ending}"
        )
    return Question(
        f"{s.opening} A colleague takes its large test set, and keeps only {share} of the {dropped}"
        f" {s.rows}, picked at random. The model and its threshold stay as they were.",
        f"What should you expect of its {figure} on the smaller set?",
        choice(
            answer,
            dict.fromkeys(["higher", "lower", "same"], why),
            [
                "Which two cells of the confusion matrix shrink?",
                f"Does the {figure} mix rows from both classes in one fraction?",
            ],
        ),
        options={"higher": "it rises", "lower": "it falls", "same": "it stays about the same"},
    )


@kind("08", "precision_from_rates", "false_alarms_for_each_catch")
def undoing_a_balanced_test(dice: Dice, s: Setting) -> Question:
    size, times = dice.pick([50, 100, 200]), dice.pick([4, 5, 9, 10, 20])
    tp, fp = size * dice.pick(range(6, 10)) // 10, size * dice.pick([4, 6, 8, 10, 12, 20]) // 100
    precision = tp / (tp + times * fp)
    require((tp + times * fp) % 5 == 0)
    return Question(
        f"{s.opening} It was tested on {size} {s.rows} of each class, and flagged {tp} of the"
        f" {s.positive} ones and {fp} of the {s.negative} ones. In real use there are {times}"
        f" {s.negative} {s.rows} for each {s.positive} one.",
        "What precision should be expected in real use, to two decimals?",
        number(
            precision,
            2,
            figures={times * fp: f"the false alarms that go with {tp} real ones"},
            mistakes=[
                Mistake(
                    "balanced-precision",
                    tp / (tp + fp),
                    "That is the test's precision, which is too high because its classes are"
                    " equal.",
                ),
                Mistake("recall-for-precision", tp / size, "That is the recall."),
                Mistake(
                    "precision-scaled",
                    tp / (tp + fp) / times,
                    f"Only the false alarms grow {times} times, and not all the alarms.",
                ),
            ],
            hints=[
                f"In real use, how many {s.negative} {s.rows} come with {size} {s.positive} ones?",
                "The same share of them is flagged, so scale up the false alarms.",
            ],
            reasoning=f"With {times} times the {s.negative} {s.rows} come {times} x {fp} ="
            f" {times * fp} false alarms, for the same {tp} real ones. The precision is {tp} /"
            f" {tp + times * fp} = {precision:.2f}.",
        ),
    )
