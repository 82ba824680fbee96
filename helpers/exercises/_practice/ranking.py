"""Lessons 05 to 08: scores, thresholds, and the two curves."""

from collections.abc import Sequence

from helpers.language import tr, tr_later

from .._kinds import Mistake
from .asking import choice, kind, number, one_of_several
from .dice import Dice, Setting, is_neat, require
from .page import Chart, Question, Table

Rows = Sequence[tuple[float, int]]


def _scores_table(dice: Dice, s: Setting, rows: Rows) -> Table:
    return [
        [tr("score"), tr("truth")],
        *((v, s.label(y)) for v, y in dice.shuffled(rows)),
    ]


@kind("05", tr_later("Rate at a threshold"), "misses_at", "price_of_recall")
def rate_at_a_threshold(dice: Dice, s: Setting) -> Question:
    rows = dice.scored_rows(9, dice.pick([4, 5]), ties=False)
    threshold, wanted = dice.pick(rows[2:7])[0], dice.pick(["precision", "recall"])
    positives = sum(label for _, label in rows)

    def rates(flagged: list[int]) -> dict[str, tuple[float, str]]:
        return {
            "precision": (
                sum(flagged) / len(flagged),
                tr("the precision, a share of the flagged rows"),
            ),
            "recall": (
                sum(flagged) / positives,
                tr("the recall, a share of the {s.positive} rows").format(s=s),
            ),
        }

    flagged = [label for score, label in rows if score >= threshold]
    answer = rates(flagged)[wanted][0]
    return Question(
        tr("{s.opening} It gives nine {s.rows} these scores.").format(s=s),
        tr("""What is its {wanted} at a threshold of {threshold},
            to two decimals?""").format(wanted=tr(wanted), threshold=threshold),
        number(
            answer,
            2,
            figures={len(flagged): tr("the rows that are flagged")},
            mistakes=[
                *one_of_several(
                    wanted,
                    rates(flagged),
                    tr("The question asks for {wanted}.").format(wanted=tr(wanted)),
                ),
                Mistake(
                    "edge-left-out",
                    rates(flagged[:-1])[wanted][0],
                    tr("""That leaves out the row at exactly {threshold}, which
                        is flagged too.""").format(threshold=threshold),
                ),
            ],
            hints=[
                tr("""Tick each row with a score of
                    {threshold} or more.""").format(threshold=threshold),
                tr("""Count the ticked rows that are {s.positive}. What does {wanted} divide that
                    by?""").format(s=s, wanted=tr(wanted)),
            ],
            reasoning=tr("""{flagged} rows score {threshold} or more. They hold {caught} of the
                {positives} that are {s.positive}, so the {wanted} is {caught} / {bottom} =
                {answer:.2f}.""").format(
                flagged=len(flagged),
                threshold=threshold,
                caught=sum(flagged),
                positives=positives,
                s=s,
                wanted=tr(wanted),
                bottom=len(flagged) if wanted == "precision" else positives,
                answer=answer,
            ),
        ),
        table=_scores_table(dice, s, rows),
    )


@kind("05", tr_later("Moving the threshold"), "which_way")
def moving_the_threshold(dice: Dice, s: Setting) -> Question:
    old, new = (tenths / 10 for tenths in dice.some(range(1, 10), 2))
    figure, follows_alarms, why = dice.pick(
        [
            (
                tr("recall"),
                True,
                tr("Recall counts the real alarms, out of a fixed number of positives."),
            ),
            (
                tr("the false positive rate"),
                True,
                tr("The rate counts false alarms, out of a fixed total."),
            ),
            (
                tr("the number of misses"),
                False,
                tr("The misses are the positives that are not flagged."),
            ),
            (
                tr("precision"),
                None,
                tr("Precision can go either way, as the rows affected decide."),
            ),
            (
                tr("accuracy"),
                None,
                tr("Each row affected turns right or wrong, as its label decides."),
            ),
        ]
    )
    lowered = new < old
    answer = "either" if follows_alarms is None else "up" if follows_alarms == lowered else "down"
    if lowered:
        reasoning = tr("A lower threshold can only add alarms. {why}").format(why=why)
    else:
        reasoning = tr("A higher threshold can only take alarms away. {why}").format(why=why)
    return Question(
        tr("""{s.opening} Its threshold is moved from {old} to {new}, and it is tested on the same
            {s.rows} as before.""").format(s=s, old=old, new=new),
        tr("Without seeing the scores, what can you say about {figure}?").format(figure=figure),
        choice(
            answer,
            dict.fromkeys(["up", "down", "either"], reasoning),
            [
                tr("""Think of the {s.rows} that score between
                    {low} and {high}.""").format(s=s, low=min(old, new), high=max(old, new)),
                tr("""Try it twice: once if they are all {s.positive}, and
                    once if none is.""").format(s=s),
            ],
        ),
        options={
            "up": tr("it rises, or stays the same"),
            "down": tr("it falls, or stays the same"),
            "either": tr("it might rise, and it might fall"),
        },
    )


@kind("06", tr_later("AUC with a tie"), "auc_on_paper", "auc_by_pairs", "what_auc_says")
def auc_with_a_tie(dice: Dice, s: Setting) -> Question:
    positives, negatives = dice.pick([(2, 5), (3, 4), (3, 3), (4, 3)])
    rows = dice.scored_rows(positives + negatives, positives, ties=True)
    others = [score for score, label in rows if not label]
    each = [sum((v > other) + (v == other) / 2 for other in others) for v, y in rows if y]
    wins, pairs = sum(each), positives * negatives
    require(wins > pairs / 2)
    return Question(
        tr("{s.opening} It gives these scores.").format(s=s),
        tr("What is the area under its ROC curve, to two decimals?"),
        number(
            wins / pairs,
            2,
            figures={pairs: tr("the number of pairs"), wins: tr("the positives' wins")},
            mistakes=[
                Mistake(
                    "tie-lost", (wins - 0.5) / pairs, tr("That counts the tie as 0. It is half.")
                ),
                Mistake(
                    "tie-won", (wins + 0.5) / pairs, tr("That counts the tie as 1. It is half.")
                ),
                Mistake("one-minus-auc", 1 - wins / pairs, tr("That counts the negatives' wins.")),
                Mistake(
                    "rows-for-pairs", wins / len(rows), tr("Divide by the pairs, not the rows.")
                ),
            ],
            hints=[
                tr("""There is no need to draw it. Pair each {s.positive} {s.row} with each
                    {s.negative} one.""").format(s=s),
                tr("""In what share of the {pairs} pairs does the {s.positive} one score higher? A
                    tie is half a win.""").format(pairs=pairs, s=s),
            ],
            reasoning=tr("""From the top down, with half for the tie, the positives win {sum} =
                {wins:g} of the {positives} x {negatives} pairs. The AUC is {wins:g} / {pairs} =
                {answer:.2f}.""").format(
                sum=" + ".join(f"{won:g}" for won in each),
                wins=wins,
                positives=positives,
                negatives=negatives,
                pairs=pairs,
                answer=wins / pairs,
            ),
        ),
        table=_scores_table(dice, s, rows),
    )


@kind("06", tr_later("Reading a ROC curve"), "what_auc_says")
def reading_a_roc_curve(dice: Dice, s: Setting) -> Question:
    fprs, recalls = sorted(dice.some(range(1, 8), 3)), sorted(dice.some(range(4, 10), 3))
    points = [(x / 10, y / 10) for x, y in zip(fprs, recalls, strict=True)]
    require(all(y > x + 0.15 for x, y in points))
    fpr, recall = dice.pick(points)
    positives, negatives = dice.pick([20, 40, 50, 100]), dice.pick([300, 500, 800, 2000])
    found = round(recall * positives)
    return Question(
        tr("""{s.opening} This is its ROC curve, from a test on {positives} {s.positive} {s.rows}
            and {negatives:,}
            {s.negative} ones.""").format(s=s, positives=positives, negatives=negatives),
        tr("""The threshold is set to find {found} of the {s.positive} {s.rows}. How many false
            alarms come with them?""").format(found=found, s=s),
        number(
            fpr * negatives,
            None,
            figures={recall: tr("the recall"), fpr: tr("the false positive rate")},
            mistakes=[
                Mistake(
                    "fpr-of-all-rows",
                    fpr * (positives + negatives),
                    tr("""That takes the rate as a share of all rows, and not of the {s.negative}
                        ones.""").format(s=s),
                ),
                Mistake(
                    "fpr-of-positives",
                    fpr * positives,
                    tr("""False alarms come from the {s.negative} rows, and not the {s.positive}
                        ones.""").format(s=s),
                ),
                Mistake("recall-for-fpr", recall * negatives, tr("That reads the wrong axis.")),
            ],
            hints=[
                tr("""What recall is {found} out of {positives}? Find that
                    height on the curve.""").format(found=found, positives=positives),
                tr("""Read the rate below that point. It is a share of the
                    {s.negative} {s.rows}.""").format(s=s),
            ],
            reasoning=tr("""The recall is {found} / {positives} = {recall}, where the curve has a
                false positive rate of {fpr}. That makes {fpr} x {negatives:,} = {answer:,.0f} false
                alarms.""").format(
                found=found,
                positives=positives,
                recall=recall,
                fpr=fpr,
                negatives=negatives,
                answer=fpr * negatives,
            ),
        ),
        chart=Chart(
            tr("false positive rate"),
            tr("recall"),
            {tr("The model"): [(0, 0), *points, (1, 1)]},
            joined="default",
            diagonal=tr("Guessing"),
        ),
        reread="l06-01",
    )


@kind(
    "07", tr_later("AP from scores"), "ap_on_paper", "average_precision", "precision_when_all_found"
)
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
            tr("That averages the precision at every row. Take it only where a positive is found."),
        ),
        Mistake(
            "divided-by-rows", total / len(rows), tr("Divide by the positives, not by the rows.")
        ),
    ]
    precisions = tr(", ").join(f"{real}/{alarms}" for real, alarms in steps)
    reasoning = tr("""From the top down, the positives are found at precisions of {precisions}.
        Their mean is {answer:.2f}.""")
    if ties:
        reasoning = tr("""From the top down, the positives are found at precisions of {precisions},
            with the tied rows flagged together. Their mean is {answer:.2f}.""")
        kindly = [label for _, label in sorted(rows, reverse=True)]
        hopeful = sum(sum(kindly[: i + 1]) / (i + 1) for i, label in enumerate(kindly) if label)
        why = tr("""That finds the tied positive first. No threshold can, so flag both rows
            together.""")
        slips.append(Mistake("tie-split", hopeful / len(steps), why))
    return Question(
        tr("{s.opening} It gives these scores.").format(s=s),
        tr("What is its average precision, to two decimals?"),
        number(
            total / len(steps),
            2,
            figures={total: tr("the sum of the precisions")},
            mistakes=slips,
            hints=[
                tr("Put the rows in order, from the highest score down."),
                tr("""At each {s.positive} {s.row}, note the precision of all the rows that score
                    that much or more. Then average.""").format(s=s),
            ],
            reasoning=reasoning.format(precisions=precisions, answer=total / len(steps)),
        ),
        table=_scores_table(dice, s, rows),
    )


@kind("07", tr_later("Reading a PR curve"), "precision_when_all_found")
def reading_a_pr_curve(dice: Dice, s: Setting) -> Question:
    positives = dice.pick([40, 60, 80, 120, 200])
    recalls, precisions = sorted(dice.some(range(2, 10), 3)), dice.some(range(2, 10), 3)
    points = [(x / 10, y / 10) for x, y in zip(recalls, sorted(precisions)[::-1], strict=True)]
    require(all(is_neat(positives * x / y, 0) for x, y in points))
    recall, precision = dice.pick(points)
    found = round(recall * positives)
    alarms = round(found / precision)
    return Question(
        tr("""{s.opening} These are three points on its precision-recall curve, from a test with
            {positives} {s.positive} {s.rows}.""").format(s=s, positives=positives),
        tr("""Someone checks each flagged {s.row} by hand. How many must they check to find {found}
            {s.positive} ones?""").format(s=s, found=found),
        number(
            alarms,
            None,
            figures={
                precision: tr("the precision"),
                positives: tr("all the {s.positive} {s.rows}").format(s=s),
                found: tr("only the real alarms"),
            },
            mistakes=[
                Mistake(
                    "multiplied-by-precision",
                    found * precision,
                    tr("They must check more than they find, so divide by the precision."),
                ),
                Mistake(
                    "false-alarms-only", alarms - found, tr("Those are only the false alarms.")
                ),
                Mistake(
                    "every-positive-found",
                    positives / precision,
                    tr("""That precision holds for finding {found}, and not
                        all {positives}.""").format(found=found, positives=positives),
                ),
            ],
            hints=[
                tr("""What recall is {found} out of {positives}? Read the
                    precision there.""").format(found=found, positives=positives),
                tr("The {found} real alarms are that share of all the alarms.").format(found=found),
            ],
            reasoning=tr("""The recall is {found} / {positives} = {recall}, where the precision is
                {precision}. So they check {found} / {precision} = {alarms}.""").format(
                found=found, positives=positives, recall=recall, precision=precision, alarms=alarms
            ),
        ),
        chart=Chart(tr("recall"), tr("precision"), {tr("The model, at three thresholds"): points}),
    )


@kind("07", tr_later("AP against guessing"), "compare_aps")
def ap_against_guessing(dice: Dice, s: Setting) -> Question:
    total, rare = dice.pick([500, 1000, 2000, 4000]), dice.pick([1, 2, 4, 5, 10])
    times = dice.pick([3, 4, 5, 6, 8, 12, 15])
    ap, auc, positives = rare * times / 100, dice.pick(range(84, 95)) / 100, total * rare // 100
    require(0.15 <= ap <= 0.6)
    return Question(
        tr("""{s.opening} On {total:,} {s.rows}, of which {positives} are {s.positive}, it has an
            AUC of {auc} and an average
            precision of {ap}.""").format(s=s, total=total, positives=positives, auc=auc, ap=ap),
        tr("""About how many times as high is that average precision as guessing's? Give a whole
            number."""),
        number(
            times,
            0,
            figures={rare / 100: tr("the prevalence")},
            mistakes=[
                Mistake(
                    "auc-for-ap",
                    auc / 0.5,
                    tr("That compares the AUC with one half. Guessing's AP is the prevalence."),
                ),
                Mistake("auc-over-prevalence", auc * 100 / rare, tr("That has the AUC on top.")),
            ],
            hints=[
                tr("""If you flagged {s.rows} at random, what share of your alarms
                    would be real?""").format(s=s),
                tr("Divide the AP by the prevalence."),
            ],
            reasoning=tr("""Guessing scores about the prevalence, {positives} / {total:,} =
                {prevalence}, and {ap} / {prevalence} = {times}.""").format(
                positives=positives, total=total, prevalence=rare / 100, ap=ap, times=times
            ),
        ),
    )


@kind("08", tr_later("Changing the mix"), "what_moves", "pick_for_the_job")
def changing_the_mix(dice: Dice, s: Setting) -> Question:
    share, dropped = (
        dice.pick([tr("half"), tr("a third"), tr("a quarter")]),
        dice.pick([s.positive, s.negative]),
    )
    within_a_class = ["recall", "AUC", "false positive rate"]
    metric = dice.pick(["precision", "average precision", "F1", *within_a_class])
    figure = tr(metric)
    if metric in within_a_class:
        answer = "same"
        why = tr("""The {figure} rests only on shares within each class, and a random part of a
            class has about the same shares as the whole.""").format(figure=figure)
    elif dropped == s.negative:
        answer = "higher"
        why = tr("""The false alarms become fewer and the real ones stay, so precision rises at each
            threshold, and the {figure} with it.""").format(figure=figure)
        if metric == "precision":
            why = tr("""The false alarms become fewer and the real ones stay, so precision rises at
                each threshold.""")
    else:
        answer = "lower"
        why = tr("""The real alarms become fewer and the false ones stay, so precision falls at each
            threshold, and the {figure} with it.""").format(figure=figure)
        if metric == "precision":
            why = tr("""The real alarms become fewer and the false ones stay, so precision falls at
                each threshold.""")
    return Question(
        tr("""{s.opening} A colleague takes its large test set, and keeps only {share} of the
            {class_adjective} {s.rows}, picked at random. The model and its threshold stay as they
            were.""").format(s=s, share=share, class_adjective=dropped),
        tr("What should you expect of its {figure} on the smaller set?").format(figure=figure),
        choice(
            answer,
            dict.fromkeys(["higher", "lower", "same"], why),
            [
                tr("Which two cells of the confusion matrix shrink?"),
                tr("""Does the {figure} mix rows from both classes
                    in one fraction?""").format(figure=figure),
            ],
        ),
        options={
            "higher": tr("it rises"),
            "lower": tr("it falls"),
            "same": tr("it stays about the same"),
        },
    )


@kind(
    "08", tr_later("Undoing a balanced test"), "precision_from_rates", "false_alarms_for_each_catch"
)
def undoing_a_balanced_test(dice: Dice, s: Setting) -> Question:
    size, times = dice.pick([50, 100, 200]), dice.pick([4, 5, 9, 10, 20])
    tp, fp = size * dice.pick(range(6, 10)) // 10, size * dice.pick([4, 6, 8, 10, 12, 20]) // 100
    precision = tp / (tp + times * fp)
    require((tp + times * fp) % 5 == 0)
    return Question(
        tr("""{s.opening} It was tested on {size} {s.rows} of each class, and flagged {tp} of the
            {s.positive} ones and {fp} of the {s.negative} ones. In real use there are {times}
            {s.negative} {s.rows} for each
            {s.positive} one.""").format(s=s, size=size, tp=tp, fp=fp, times=times),
        tr("What precision should be expected in real use, to two decimals?"),
        number(
            precision,
            2,
            figures={times * fp: tr("the false alarms that go with {tp} real ones").format(tp=tp)},
            mistakes=[
                Mistake(
                    "balanced-precision",
                    tp / (tp + fp),
                    tr("""That is the test's precision, which is too high because its classes are
                        equal."""),
                ),
                Mistake("recall-for-precision", tp / size, tr("That is the recall.")),
                Mistake(
                    "precision-scaled",
                    tp / (tp + fp) / times,
                    tr("""Only the false alarms grow {times} times, and not
                        all the alarms.""").format(times=times),
                ),
            ],
            hints=[
                tr("""In real use, how many {s.negative} {s.rows} come with {size} {s.positive}
                    ones?""").format(s=s, size=size),
                tr("The same share of them is flagged, so scale up the false alarms."),
            ],
            reasoning=tr("""With {times} times the {s.negative} {s.rows} come {times} x {fp} =
                {false_alarms} false alarms, for the same {tp} real ones. The precision is {tp} /
                {alarms} = {precision:.2f}.""").format(
                times=times,
                s=s,
                fp=fp,
                false_alarms=times * fp,
                tp=tp,
                alarms=tp + times * fp,
                precision=precision,
            ),
        ),
    )
