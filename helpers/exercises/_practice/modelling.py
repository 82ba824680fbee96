"""Lessons 12 to 16: the two models, comparing them, and calibration."""

from .._kinds import Mistake
from .asking import choice, kind, number
from .dice import Dice, Setting, is_neat, require
from .page import Chart, Question


@kind("12", "distance_by_hand", "caught_by_a_small_lab")
def asking_the_neighbours(dice: Dice, s: Setting) -> Question:
    k, (x, y) = dice.pick([3, 4, 5]), (dice.pick([4, 5, 6]), dice.pick([4, 5, 6]))
    grid = [(a, b) for a in range(1, 10) for b in range(1, 10)]
    # A clear ring between the near and the far lets the eye tell which are nearest.
    near = dice.some((p for p in grid if 0 < (p[0] - x) ** 2 + (p[1] - y) ** 2 <= 5), k)
    far = dice.some((p for p in grid if (p[0] - x) ** 2 + (p[1] - y) ** 2 >= 16), 11 - k)
    votes, others = dice.pick(range(1, k)), dice.pick(range(1, 5))
    far.sort(key=sum, reverse=True)
    return Question(
        f"{s.opening} It is KNN with K = {k}, on two scaled features. Here are its training rows,"
        f" and a new {s.row}.",
        f"What score does it give the new {s.row} for being {s.positive}, to two decimals?",
        number(
            votes / k,
            2,
            mistakes=[
                Mistake("other-class", 1 - votes / k, f"That is the vote for {s.negative}."),
                Mistake(
                    "count-for-share", votes, "That counts the votes. The score is their share."
                ),
                Mistake("everyone-votes", (votes + others) / 11, f"Only the nearest {k} vote."),
            ],
            hints=[
                f"Find the {k} marks nearest to the cross.",
                f"What share of them are {s.positive}?",
            ],
            reasoning=f"The nearest {k} are at {', '.join(map(str, sorted(near)))}. The vote for"
            f" {s.positive} is {votes} / {k} = {votes / k:.2f}.",
        ),
        chart=Chart(
            "first feature",
            "second feature",
            {
                s.positive.capitalize(): sorted(near[:votes] + far[:others]),
                s.negative.capitalize(): sorted(near[votes:] + far[others:]),
                "New": [(x, y)],
            },
            size=10,
        ),
    )


@kind("12", "standardise")
def scaling_a_new_row(dice: Dice, s: Setting) -> Question:
    mean, sd = dice.pick(range(40, 200, 20)), dice.pick([4, 8, 10, 20])
    test_mean, test_sd = mean + dice.pick([-6, -4, 4, 6]), sd + dice.pick([2, 5])
    scaled = dice.pick([-2, -1.5, -1, 1.5, 2, 2.5, 3])
    value = mean + scaled * sd
    require(value > 0)
    return Question(
        f"{s.opening} It standardises each feature first. Here is one of those features.",
        f"A test row has the value {value:g}. What does the model see, to one decimal?",
        number(
            scaled,
            1,
            figures={value - mean: "its gap from the mean"},
            mistakes=[
                Mistake(
                    "scaled-by-test-rows",
                    (value - test_mean) / test_sd,
                    "That uses the test rows' figures, which the model must never learn from.",
                ),
                Mistake("mean-not-taken-off", value / sd, "Take the mean off before you divide."),
            ],
            hints=[
                "Scaling is part of the model. Which rows may it learn from?",
                "Take off the mean, and divide by the standard deviation.",
            ],
            reasoning=f"Every row is scaled by the training figures: ({value:g} - {mean}) / {sd} ="
            f" {scaled:.1f}.",
        ),
        table=[["", "mean", "SD"], ["training rows", mean, sd], ["test rows", test_mean, test_sd]],
    )


@kind("13", "weighted_vote", "votes_for_threshold")
def vote_by_distance(dice: Dice, s: Setting) -> Question:
    distances = sorted(dice.pick([0.1, 0.2, 0.25, 0.5, 1]) for _ in range(dice.pick([3, 4])))
    rows = [(distance, dice.pick([0, 1])) for distance in distances]
    require(0 < sum(label for _, label in rows) < len(rows))
    weights = [round(1 / distance) for distance in distances]
    top = sum(round(1 / distance) * label for distance, label in rows)
    require(is_neat(top / sum(weights)))
    return Question(
        f"{s.opening} It is KNN, and each vote is weighted by 1 / distance. These are the"
        f" neighbours of a new {s.row}.",
        f"What is its score for being {s.positive}, to two decimals?",
        number(
            top / sum(weights),
            2,
            figures={sum(weights): "all the weights together"},
            mistakes=[
                Mistake(
                    "equal-votes", sum(y for _, y in rows) / len(rows), "That has equal votes."
                ),
                Mistake(
                    "distance-as-weight",
                    sum(distance * label for distance, label in rows) / sum(distances),
                    "That gives far neighbours the most weight. The weight is 1 / distance.",
                ),
                Mistake("divided-by-k", top / len(rows), "Divide by the sum of the weights."),
            ],
            hints=[
                "Write each neighbour's weight beside it.",
                f"What share of the total weight belongs to the {s.positive} ones?",
            ],
            reasoning=f"The weights are {', '.join(map(str, weights))}. The score is {top} /"
            f" {sum(weights)} = {top / sum(weights):.2f}.",
        ),
        table=[["distance", "truth"], *((d, s.label(y)) for d, y in rows)],
    )


@kind("14", "score_one_loan", "logistic_predict")
def tipping_a_logistic_model(dice: Dice, s: Setting) -> Question:
    first, second = dice.pick([0.2, 0.25, 0.5, 2]), dice.pick([-2, -1, -0.5, 0.5, 1.5])
    intercept, known = -dice.pick(range(2, 8)), dice.pick([2, 4, 6])
    rest = intercept + second * known
    require(rest < 0 and is_neat(rest / first, 0) and -rest / first <= 40)
    return Question(
        f"{s.opening} It is a logistic regression on two features, with the coefficients {first}"
        f" and {second} and the intercept {intercept}. One {s.row} has a second feature of"
        f" {known}.",
        "What value of the first feature would give it a probability of exactly one half?",
        number(
            -rest / first,
            None,
            figures={rest: "the total without the first feature"},
            mistakes=[
                Mistake(
                    "total-for-probability",
                    (0.5 - rest) / first,
                    "That makes the total 0.5. It is the sigmoid of the total that must be 0.5.",
                ),
                Mistake("intercept-left-out", -second * known / first, "That omits the intercept."),
                Mistake("feature-left-out", -intercept / first, "That omits the second feature."),
                Mistake("coefficient-left-out", -rest, f"Each unit of it adds {first}, and not 1."),
            ],
            hints=[
                "Which total does the sigmoid turn into one half?",
                "Add up the intercept and the second feature's part. The first must cancel that.",
            ],
            reasoning=f"The sigmoid gives one half at a total of 0. The rest comes to {intercept} +"
            f" ({second} x {known}) = {rest:g}, so the first feature must be {-rest:g} / {first} ="
            f" {-rest / first:g}.",
        ),
    )


@kind("14", "weight_as_threshold", "what_would_help")
def weight_for_a_threshold(dice: Dice, s: Setting) -> Question:
    percent = dice.pick([2, 4, 5, 10, 20, 25])
    rare, weight = dice.pick([3, 6, 8, 12]), 100 // percent - 1
    return Question(
        f"{s.opening} It is a logistic regression, {rare}% of its training rows are {s.positive},"
        f" and it works best at a threshold of {percent / 100}. It must now run in a program that"
        " always flags at 0.5.",
        f"About what class weight on the {s.positive} rows would flag the same {s.rows}, if the"
        " others keep a weight of 1?",
        number(
            weight,
            None,
            mistakes=[
                Mistake(
                    "one-over-threshold",
                    weight + 1,
                    f"A weight of {weight + 1} acts like a threshold of 1 / {weight + 2}.",
                ),
                Mistake(
                    "ratio-of-thresholds",
                    50 / percent,
                    "Scores do not grow in proportion to the weight. Think of it as a price.",
                ),
                Mistake(
                    "classes-balanced",
                    (100 - rare) / rare,
                    "That evens up the classes, which acts like a threshold at the prevalence.",
                ),
            ],
            hints=[
                "A class weight is the price of a miss, where a false alarm costs 1.",
                "What price for a miss puts the break-even point, 1 / (1 + price), at that"
                " threshold?",
            ],
            reasoning=f"A weight of w acts like a threshold of 1 / (1 + w), and {percent / 100} is"
            f" 1 / {weight + 1}. So w is {weight}.",
        ),
    )


@kind("15", "saving_against_the_need", "paired_gaps")
def reading_a_difference(dice: Dice, s: Setting) -> Question:
    gap, reach = dice.pick([-1, 1]) * dice.pick(range(1, 9)), dice.pick([2, 3, 4])
    require(abs(gap) != reach and reach**2 >= 2 * abs(gap))  # a wide gap cannot be known closely
    figure, higher_is_better = dice.pick([("AUC", True), ("recall", True), ("error rate", False)])
    old = dice.pick(range(72, 86) if higher_is_better else range(14, 26))
    low, high = (gap - reach) / 100, (gap + reach) / 100
    answer = "unclear" if low < 0 < high else "new" if (gap > 0) == higher_is_better else "old"
    finding = (
        "It includes zero, so either model might be the better."
        if answer == "unclear"
        else f"It is wholly {'above' if gap > 0 else 'below'} zero, and a"
        f" {'higher' if higher_is_better else 'lower'} {figure} is better."
    )
    replies = dict.fromkeys(["new", "old", "unclear"], f"Use the paired interval. {finding}")
    replies["equal"] = (
        "No test shows that two models are equal. At most, it cannot tell them apart."
    )
    return Question(
        f"{s.opening} A new model is tried against it on the same test rows. Here is the {figure}"
        " of each, and their paired difference, with 95% intervals.",
        "What has the test shown?",
        choice(
            answer,
            replies,
            [
                "Only one of the three intervals is about the gap.",
                f"Does it include zero? If not, is a higher {figure} better, or worse?",
            ],
        ),
        table=[
            ["", figure, "from", "to"],
            ["old", *(f"{(old + step) / 100:.2f}" for step in (0, -5, 5))],
            ["new", *(f"{(old + gap + step) / 100:.2f}" for step in (0, -5, 5))],
            ["new minus old", *(f"{value:.2f}" for value in (gap / 100, low, high))],
        ],
        options={
            "new": "the new model is better",
            "old": "the old model is better",
            "equal": "they are equally good",
            "unclear": "it cannot tell which is better",
        },
    )


@kind("16", "brier_by_hand")
def brier_on_paper(dice: Dice, s: Setting) -> Question:
    rows = [
        (tenths / 10, dice.pick([0, 1])) for tenths in dice.some(range(1, 10), dice.pick([3, 4]))
    ]
    gaps = [round(abs(p - label), 1) for p, label in rows]
    total = sum(gap**2 for gap in gaps)
    require(0 < sum(y for _, y in rows) < len(rows) and is_neat(total / len(rows)) and total < 1.2)
    return Question(
        f"{s.opening} Here are some of its probabilities, and how each {s.row} turned out.",
        "What is its Brier score on these, to two decimals?",
        number(
            total / len(rows),
            2,
            figures={total: "the sum of the squared gaps"},
            mistakes=[
                Mistake("not-squared", sum(gaps) / len(rows), "Square each gap before averaging."),
                Mistake(
                    "outcomes-swapped",
                    sum((1 - gap) ** 2 for gap in gaps) / len(rows),
                    f"That counts {s.positive} as 0. It is the positive class, so it counts as 1.",
                ),
            ],
            hints=[
                f"Write 1 for {s.positive} and 0 for {s.negative}. How far off is each"
                " probability?",
                "Square those gaps, and take their mean.",
            ],
            reasoning=f"The gaps are {', '.join(map(str, gaps))}. Their squares add up to"
            f" {total:.2f}, and the mean is {total / len(rows):.2f}.",
        ),
        table=[["probability", "truth"], *((p, s.label(y)) for p, y in rows)],
    )


@kind("16", "read_the_diagram", "needs_calibration")
def reading_a_reliability_diagram(dice: Dice, s: Setting) -> Question:
    promised, observed = (sorted(dice.some(range(1, 10), 4)) for _ in range(2))
    points = [(x / 10, y / 10) for x, y in zip(promised, observed, strict=True)]
    (score, share), count = dice.pick(points), dice.pick([50, 200, 300, 400])
    backwards = [x for x, y in points if y == score]
    require(backwards and all(abs(x - y) < 0.35 for x, y in points))
    return Question(
        f"{s.opening} This is its reliability diagram, from a large test.",
        f"It gives {count} new {s.rows} a probability of {score} each. About how many of them will"
        f" turn out to be {s.positive}?",
        number(
            share * count,
            None,
            figures={share: "the share that was observed at that probability"},
            mistakes=[
                Mistake(
                    "taken-at-its-word",
                    score * count,
                    "That is what the model predicts, and this point is off the diagonal.",
                ),
                Mistake(
                    "axes-swapped",
                    backwards[0] * count,
                    "That starts from the wrong axis. The model's probability runs across.",
                ),
            ],
            hints=[
                f"Find {score} along the bottom, and go up to the model's point.",
                "Its height is the share of such rows that really were positive.",
            ],
            reasoning=f"Where the model says {score}, a share of {share} turn out {s.positive}, so"
            f" expect {share} x {count} = {share * count:.0f}. There it"
            f" {'overstates' if share < score else 'understates'} the risk.",
        ),
        chart=Chart(
            "predicted probability",
            "share that were positive",
            {"The model": points},
            joined="default",
            diagonal="Calibrated",
        ),
    )
