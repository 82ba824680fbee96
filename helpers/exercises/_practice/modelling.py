"""Lessons 12 to 16: the two models, comparing them, and calibration."""

from helpers.language import tr, tr_later

from .._kinds import Mistake
from .asking import choice, kind, number
from .dice import Dice, Setting, is_neat, require
from .page import Chart, Question


@kind("12", tr_later("Asking the neighbours"), "distance_by_hand", "caught_by_a_small_lab")
def asking_the_neighbours(dice: Dice, s: Setting) -> Question:
    k, (x, y) = dice.pick([3, 4, 5]), (dice.pick([4, 5, 6]), dice.pick([4, 5, 6]))
    grid = [(a, b) for a in range(1, 10) for b in range(1, 10)]
    # A clear ring between the near and the far lets the eye tell which are nearest.
    near = dice.some((p for p in grid if 0 < (p[0] - x) ** 2 + (p[1] - y) ** 2 <= 5), k)
    far = dice.some((p for p in grid if (p[0] - x) ** 2 + (p[1] - y) ** 2 >= 16), 11 - k)
    votes, others = dice.pick(range(1, k)), dice.pick(range(1, 5))
    far.sort(key=sum, reverse=True)
    return Question(
        tr("""{s.opening} It is KNN with K = {k}, on two scaled features. Here are its training
            rows, and a new {s.row}.""").format(s=s, k=k),
        tr("""What score does it give the new {s.row} for being {s.positive},
            to two decimals?""").format(s=s),
        number(
            votes / k,
            2,
            mistakes=[
                Mistake(
                    "other-class",
                    1 - votes / k,
                    tr("That is the vote for {s.negative}.").format(s=s),
                ),
                Mistake(
                    "count-for-share", votes, tr("That counts the votes. The score is their share.")
                ),
                Mistake(
                    "everyone-votes",
                    (votes + others) / 11,
                    tr("Only the nearest {k} vote.").format(k=k),
                ),
            ],
            hints=[
                tr("Find the {k} marks nearest to the cross.").format(k=k),
                tr("What share of them are {s.positive}?").format(s=s),
            ],
            reasoning=tr("""The nearest {k} are at {points}. The vote for {s.positive} is {votes} /
                {k} = {answer:.2f}.""").format(
                k=k,
                points=tr(", ").join(map(str, sorted(near))),
                s=s,
                votes=votes,
                answer=votes / k,
            ),
        ),
        chart=Chart(
            tr("first feature"),
            tr("second feature"),
            {
                s.positive.capitalize(): sorted(near[:votes] + far[:others]),
                s.negative.capitalize(): sorted(near[votes:] + far[others:]),
                tr("New"): [(x, y)],
            },
            size=10,
        ),
    )


@kind("12", tr_later("Scaling a new row"), "standardise")
def scaling_a_new_row(dice: Dice, s: Setting) -> Question:
    mean, sd = dice.pick(range(40, 200, 20)), dice.pick([4, 8, 10, 20])
    test_mean, test_sd = mean + dice.pick([-6, -4, 4, 6]), sd + dice.pick([2, 5])
    scaled = dice.pick([-2, -1.5, -1, 1.5, 2, 2.5, 3])
    value = mean + scaled * sd
    require(value > 0)
    return Question(
        tr("""{s.opening} It standardises each feature first. Here is one of
            those features.""").format(s=s),
        tr("""A test row has the value {value:g}. What does the model see,
            to one decimal?""").format(value=value),
        number(
            scaled,
            1,
            figures={value - mean: tr("its gap from the mean")},
            mistakes=[
                Mistake(
                    "scaled-by-test-rows",
                    (value - test_mean) / test_sd,
                    tr("That uses the test rows' figures, which the model must never learn from."),
                ),
                Mistake(
                    "mean-not-taken-off", value / sd, tr("Take the mean off before you divide.")
                ),
            ],
            hints=[
                tr("Scaling is part of the model. Which rows may it learn from?"),
                tr("Take off the mean, and divide by the standard deviation."),
            ],
            reasoning=tr("""Every row is scaled by the training figures: ({value:g} - {mean}) / {sd}
                = {scaled:.1f}.""").format(value=value, mean=mean, sd=sd, scaled=scaled),
        ),
        table=[
            ["", tr("mean"), tr("SD")],
            [tr("training rows"), mean, sd],
            [tr("test rows"), test_mean, test_sd],
        ],
    )


@kind("13", tr_later("Vote by distance"), "weighted_vote", "votes_for_threshold")
def vote_by_distance(dice: Dice, s: Setting) -> Question:
    distances = sorted(dice.pick([0.1, 0.2, 0.25, 0.5, 1]) for _ in range(dice.pick([3, 4])))
    rows = [(distance, dice.pick([0, 1])) for distance in distances]
    require(0 < sum(label for _, label in rows) < len(rows))
    weights = [round(1 / distance) for distance in distances]
    top = sum(round(1 / distance) * label for distance, label in rows)
    require(is_neat(top / sum(weights)))
    return Question(
        tr("""{s.opening} It is KNN, and each vote is weighted by 1 / distance. These are the
            neighbours of a new {s.row}.""").format(s=s),
        tr("What is its score for being {s.positive}, to two decimals?").format(s=s),
        number(
            top / sum(weights),
            2,
            figures={sum(weights): tr("all the weights together")},
            mistakes=[
                Mistake(
                    "equal-votes", sum(y for _, y in rows) / len(rows), tr("That has equal votes.")
                ),
                Mistake(
                    "distance-as-weight",
                    sum(distance * label for distance, label in rows) / sum(distances),
                    tr("That gives far neighbours the most weight. The weight is 1 / distance."),
                ),
                Mistake("divided-by-k", top / len(rows), tr("Divide by the sum of the weights.")),
            ],
            hints=[
                tr("Write each neighbour's weight beside it."),
                tr("What share of the total weight belongs to the {s.positive} ones?").format(s=s),
            ],
            reasoning=tr("""The weights are {weights}. The score is {top} / {total}
                = {answer:.2f}.""").format(
                weights=tr(", ").join(map(str, weights)),
                top=top,
                total=sum(weights),
                answer=top / sum(weights),
            ),
        ),
        table=[[tr("distance"), tr("truth")], *((d, s.label(y)) for d, y in rows)],
    )


@kind("14", tr_later("Tipping a logistic model"), "score_one_loan", "logistic_predict")
def tipping_a_logistic_model(dice: Dice, s: Setting) -> Question:
    first, second = dice.pick([0.2, 0.25, 0.5, 2]), dice.pick([-2, -1, -0.5, 0.5, 1.5])
    intercept, known = -dice.pick(range(2, 8)), dice.pick([2, 4, 6])
    rest = intercept + second * known
    require(rest < 0 and is_neat(rest / first, 0) and -rest / first <= 40)
    return Question(
        tr("""{s.opening} It is a logistic regression on two features, with the coefficients {first}
            and {second} and the intercept {intercept}. One {s.row} has a second feature of
            {known}.""").format(s=s, first=first, second=second, intercept=intercept, known=known),
        tr("What value of the first feature would give it a probability of exactly one half?"),
        number(
            -rest / first,
            None,
            figures={rest: tr("the total without the first feature")},
            mistakes=[
                Mistake(
                    "total-for-probability",
                    (0.5 - rest) / first,
                    tr("""That makes the total 0.5. It is the sigmoid of the total
                        that must be 0.5."""),
                ),
                Mistake(
                    "intercept-left-out", -second * known / first, tr("That omits the intercept.")
                ),
                Mistake(
                    "feature-left-out", -intercept / first, tr("That omits the second feature.")
                ),
                Mistake(
                    "coefficient-left-out",
                    -rest,
                    tr("Each unit of it adds {first}, and not 1.").format(first=first),
                ),
            ],
            hints=[
                tr("Which total does the sigmoid turn into one half?"),
                tr("""Add up the intercept and the second feature's part. The first must cancel
                    that."""),
            ],
            reasoning=tr("""The sigmoid gives one half at a total of 0. The rest comes to
                {intercept} + ({second} x {known}) = {rest:g}, so the first feature must be
                {needed:g} / {first} = {answer:g}.""").format(
                intercept=intercept,
                second=second,
                known=known,
                rest=rest,
                needed=-rest,
                first=first,
                answer=-rest / first,
            ),
        ),
    )


@kind("14", tr_later("Weight for a threshold"), "weight_as_threshold", "what_would_help")
def weight_for_a_threshold(dice: Dice, s: Setting) -> Question:
    percent = dice.pick([2, 4, 5, 10, 20, 25])
    rare, weight = dice.pick([3, 6, 8, 12]), 100 // percent - 1
    return Question(
        tr("""{s.opening} It is a logistic regression, {rare}% of its training rows are
            {s.positive}, and it works best at a threshold of {threshold}. It must now run in a
            program that always flags at 0.5.""").format(s=s, rare=rare, threshold=percent / 100),
        tr("""About what class weight on the {s.positive} rows would flag the same {s.rows}, if the
            others keep a weight of 1?""").format(s=s),
        number(
            weight,
            None,
            mistakes=[
                Mistake(
                    "one-over-threshold",
                    weight + 1,
                    tr("""A weight of {one_more} acts like a threshold of
                        1 / {two_more}.""").format(one_more=weight + 1, two_more=weight + 2),
                ),
                Mistake(
                    "ratio-of-thresholds",
                    50 / percent,
                    tr("Scores do not grow in proportion to the weight. Think of it as a price."),
                ),
                Mistake(
                    "classes-balanced",
                    (100 - rare) / rare,
                    tr("That evens up the classes, which acts like a threshold at the prevalence."),
                ),
            ],
            hints=[
                tr("A class weight is the price of a miss, where a false alarm costs 1."),
                tr("""What price for a miss puts the break-even point, 1 / (1 + price), at that
                    threshold?"""),
            ],
            reasoning=tr("""A weight of w acts like a threshold of 1 / (1 + w), and {threshold} is 1
                / {one_more}. So w is
                {weight}.""").format(threshold=percent / 100, one_more=weight + 1, weight=weight),
        ),
    )


@kind("15", tr_later("Reading a difference"), "saving_against_the_need", "paired_gaps")
def reading_a_difference(dice: Dice, s: Setting) -> Question:
    gap, reach = dice.pick([-1, 1]) * dice.pick(range(1, 9)), dice.pick([2, 3, 4])
    require(abs(gap) != reach and reach**2 >= 2 * abs(gap))  # a wide gap cannot be known closely
    figure, higher_is_better = dice.pick(
        [("AUC", True), (tr("recall"), True), (tr("error rate"), False)]
    )
    old = dice.pick(range(72, 86) if higher_is_better else range(14, 26))
    low, high = (gap - reach) / 100, (gap + reach) / 100
    answer = "unclear" if low < 0 < high else "new" if (gap > 0) == higher_is_better else "old"
    findings = {  # by whether the interval is above zero, and whether higher is better
        (True, True): tr("It is wholly above zero, and a higher {figure} is better."),
        (True, False): tr("It is wholly above zero, and a lower {figure} is better."),
        (False, True): tr("It is wholly below zero, and a higher {figure} is better."),
        (False, False): tr("It is wholly below zero, and a lower {figure} is better."),
    }
    finding = findings[gap > 0, higher_is_better].format(figure=figure)
    if answer == "unclear":
        finding = tr("It includes zero, so either model might be the better.")
    replies = dict.fromkeys(
        ["new", "old", "unclear"], tr("Use the paired interval. {finding}").format(finding=finding)
    )
    replies["equal"] = tr("""No test shows that two models are equal. At most, it cannot tell them
        apart.""")
    return Question(
        tr("""{s.opening} A new model is tried against it on the same test rows. Here is the
            {figure} of each, and their paired difference, with
            95% intervals.""").format(s=s, figure=figure),
        tr("What has the test shown?"),
        choice(
            answer,
            replies,
            [
                tr("Only one of the three intervals is about the gap."),
                tr("""Does it include zero? If not, is a higher {figure}
                    better, or worse?""").format(figure=figure),
            ],
        ),
        table=[
            ["", figure, tr("from"), tr("to")],
            [tr("old"), *(f"{(old + step) / 100:.2f}" for step in (0, -5, 5))],
            [tr("new"), *(f"{(old + gap + step) / 100:.2f}" for step in (0, -5, 5))],
            [tr("new minus old"), *(f"{value:.2f}" for value in (gap / 100, low, high))],
        ],
        options={
            "new": tr("the new model is better"),
            "old": tr("the old model is better"),
            "equal": tr("they are equally good"),
            "unclear": tr("it cannot tell which is better"),
        },
    )


@kind("16", tr_later("Brier on paper"), "brier_by_hand")
def brier_on_paper(dice: Dice, s: Setting) -> Question:
    rows = [
        (tenths / 10, dice.pick([0, 1])) for tenths in dice.some(range(1, 10), dice.pick([3, 4]))
    ]
    gaps = [round(abs(p - label), 1) for p, label in rows]
    total = sum(gap**2 for gap in gaps)
    require(0 < sum(y for _, y in rows) < len(rows) and is_neat(total / len(rows)) and total < 1.2)
    return Question(
        tr("""{s.opening} Here are some of its probabilities, and how each
            {s.row} turned out.""").format(s=s),
        tr("What is its Brier score on these, to two decimals?"),
        number(
            total / len(rows),
            2,
            figures={total: tr("the sum of the squared gaps")},
            mistakes=[
                Mistake(
                    "not-squared", sum(gaps) / len(rows), tr("Square each gap before averaging.")
                ),
                Mistake(
                    "outcomes-swapped",
                    sum((1 - gap) ** 2 for gap in gaps) / len(rows),
                    tr("""That counts {s.positive} as 0. It is the positive class, so it counts as
                        1.""").format(s=s),
                ),
            ],
            hints=[
                tr("""Write 1 for {s.positive} and 0 for {s.negative}. How far off is each
                    probability?""").format(s=s),
                tr("Square those gaps, and take their mean."),
            ],
            reasoning=tr("""The gaps are {gaps}. Their squares add up to {total:.2f}, and the mean
                is {answer:.2f}.""").format(
                gaps=tr(", ").join(map(str, gaps)), total=total, answer=total / len(rows)
            ),
        ),
        table=[[tr("probability"), tr("truth")], *((p, s.label(y)) for p, y in rows)],
    )


@kind("16", tr_later("Reading a reliability diagram"), "read_the_diagram", "needs_calibration")
def reading_a_reliability_diagram(dice: Dice, s: Setting) -> Question:
    promised, observed = (sorted(dice.some(range(1, 10), 4)) for _ in range(2))
    points = [(x / 10, y / 10) for x, y in zip(promised, observed, strict=True)]
    (score, share), count = dice.pick(points), dice.pick([50, 200, 300, 400])
    backwards = [x for x, y in points if y == score]
    require(backwards and all(abs(x - y) < 0.35 for x, y in points))
    lean = (
        tr("There it overstates the risk.")
        if share < score
        else tr("There it understates the risk.")
    )
    return Question(
        tr("{s.opening} This is its reliability diagram, from a large test.").format(s=s),
        tr("""It gives {count} new {s.rows} a probability of {score} each. About how many of them
            will turn out to be {s.positive}?""").format(count=count, s=s, score=score),
        number(
            share * count,
            None,
            figures={share: tr("the share that was observed at that probability")},
            mistakes=[
                Mistake(
                    "taken-at-its-word",
                    score * count,
                    tr("That is what the model predicts, and this point is off the diagonal."),
                ),
                Mistake(
                    "axes-swapped",
                    backwards[0] * count,
                    tr("That starts from the wrong axis. The model's probability runs across."),
                ),
            ],
            hints=[
                tr("""Find {score} along the bottom, and go up to the
                    model's point.""").format(score=score),
                tr("Its height is the share of such rows that really were positive."),
            ],
            reasoning=tr("""Where the model says {score}, a share of {share} turn out {s.positive},
                so expect {share} x {count} = {answer:.0f}. {verdict}""").format(
                score=score, share=share, s=s, count=count, answer=share * count, verdict=lean
            ),
        ),
        chart=Chart(
            tr("predicted probability"),
            tr("share that were positive"),
            {tr("The model"): points},
            joined="default",
            diagonal=tr("Calibrated"),
        ),
    )
