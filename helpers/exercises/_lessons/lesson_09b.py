from collections.abc import Callable

import numpy as np

from helpers import metrics
from helpers._inputs import Array

from .._kinds import Code, Mistake, Step
from .cases import SCORES

Points = tuple[list[float], list[float]]


def roc_points(y_true: Array, y_score: Array) -> Points:
    fpr, tpr = [0.0], [0.0]
    for threshold in np.unique(y_score)[::-1]:
        flagged = y_score >= threshold
        fpr.append(flagged[y_true == 0].mean())
        tpr.append(flagged[y_true == 1].mean())
    return fpr, tpr


def pr_points(y_true: Array, y_score: Array) -> Points:
    precision, recall = [], []
    for threshold in np.unique(y_score)[::-1]:
        flagged = y_score >= threshold
        precision.append(y_true[flagged].mean())
        recall.append(flagged[y_true == 1].mean())
    return precision, recall


def _corners_only(curve: Array) -> Array:
    """Without repeats, or the points on a straight stretch, which scikit-learn also drops."""
    if curve.ndim != 2 or len(curve) != 2 or curve.shape[1] < 2:
        return curve
    points = curve.T[np.append(True, np.diff(curve).any(axis=0))]
    moves = np.diff(points, axis=0)
    turns = np.abs(moves[:-1, 0] * moves[1:, 1] - moves[:-1, 1] * moves[1:, 0]) > 1e-9
    return np.concatenate([points[:1], points[1:-1][turns], points[-1:]]).T


def _in_any_order(curve: Array) -> Array:
    """Sorted, without repeats or the conventional point for flagging nothing."""
    if curve.ndim != 2 or len(curve) != 2:
        return curve
    precision, recall = curve
    return np.asarray(np.unique(curve.T[(recall != 0) | (precision < 1)].round(9), axis=0).T)


def _sweep_mistakes(points: Callable[[Array, Array], Points]) -> list[Mistake]:
    """The slips that both sweeps invite."""
    tie_breakers: list[Callable[[Array], Array]] = [
        lambda y: np.arange(len(y)),
        lambda y: -np.arange(len(y)),
        lambda y: y + np.arange(len(y)) / 100,
        lambda y: -y + np.arange(len(y)) / 100,
    ]
    return [
        Mistake(
            "strictly-above",
            lambda y, s: np.array(points(y, s))[:, :-1],
            "The lowest score is never flagged. A score that equals the threshold is: use `>=`.",
        ),
        *(
            Mistake(
                "ties-in-row-order",
                lambda y, s, nudge=nudge: points(y, s + 1e-7 * nudge(y)),
                "You step through tied rows one at a time. No threshold can separate them, so they"
                " are"
                " flagged together.",
            )
            for nudge in tie_breakers
        ),
        *(
            Mistake(
                "fixed-grid",
                lambda y, s, steps=steps: points(y, np.floor(s * steps + 1e-9)),
                "Your thresholds are evenly spaced, and cannot separate scores that are close"
                " together."
                " Use the scores themselves.",
            )
            for steps in (10, 100, 1000)
        ),
    ]


def _rates(y_true: Array, y_score: Array, top: str, *bottom: str) -> Array:
    table = metrics.threshold_table(y_true, y_score)
    return np.asarray(table[top] / np.maximum(sum(table[name] for name in bottom), 1))


EXERCISES = [
    Step(
        id="spam_scores",
        inspector="spam:held_out_scores",
        hints=[
            "Read, choose the columns, split, fit: the steps of lab 04b. Copy your own code.",
            "`predict_proba(X_test)` has a column for each class. Spam is class 1.",
        ],
        working="""
            from sklearn.linear_model import LogisticRegression
            from sklearn.model_selection import train_test_split
            from sklearn.pipeline import make_pipeline
            from sklearn.preprocessing import StandardScaler

            emails = pd.read_csv(data.path("emails"))
            X = emails.drop(columns=["spam", "sent_at", "says_winner", "largest_number"])
            y = emails["spam"]
            X_train, X_test, y_train, y_test = train_test_split(
                X, y, test_size=0.3, stratify=y, random_state=42
            )
            model = make_pipeline(StandardScaler(), LogisticRegression()).fit(X_train, y_train)
            y_score = model.predict_proba(X_test)[:, 1]
        """,
        reasoning="The scores hold much more information than the yes-or-no answers.",
    ),
    Code(
        id="roc_points",
        answer=roc_points,
        cases=SCORES,
        tidy=_corners_only,
        mistakes=[
            Mistake(
                "no-origin",
                lambda y, s: np.array(roc_points(y, s))[:, 1:],
                "The curve lacks its first point, (0, 0), where nothing is flagged.",
            ),
            Mistake(
                "axes-swapped",
                lambda y, s: roc_points(y, s)[::-1],
                "The two lists have changed places. The false positive rate comes first.",
            ),
            Mistake(
                "lowest-first",
                lambda y, s: np.array(roc_points(y, s))[:, ::-1],
                "The points run backwards. Start from the highest threshold, at (0, 0).",
            ),
            Mistake(
                "lowest-first",
                lambda y, s: np.roll(np.array(roc_points(y, s))[:, ::-1], 1, axis=1),
                "After (0, 0) your thresholds run from the lowest up. Take the highest first.",
            ),
            *_sweep_mistakes(roc_points),
            Mistake(
                "one-minus-precision",
                lambda y, s: (_rates(y, s, "fp", "fp", "tp"), roc_points(y, s)[1]),
                "You divided the false alarms by all the alarms. FPR divides by the negative rows.",
            ),
            Mistake(
                "count-for-share",
                lambda y, s: np.array(roc_points(y, s)) * [[(y == 0).sum()], [y.sum()]],
                "Those are counts. Divide each by the size of its class.",
            ),
            Mistake(
                "divided-by-all",
                lambda y, s: np.array(roc_points(y, s)) * [[(y == 0).mean()], [y.mean()]],
                "You divided by all the rows. Each rate divides by the size of its own class.",
            ),
            Mistake(
                "divided-by-all",
                lambda y, s: np.array(roc_points(y, s)) * [[(y == 0).mean()], [1]],
                "You divided the false alarms by all the rows. FPR divides by the negative rows.",
            ),
            Mistake(
                "thresholds-unsorted",
                lambda y, s: [[0, *((s[y == c] >= t).mean() for t in s)] for c in (0, 1)],
                "You try the scores in the order of the rows. Sort them, highest first.",
            ),
        ],
        hints=[
            "Start both lists with 0, for flagging nothing.",
            "Loop over `np.unique(y_score)[::-1]`, and flag the scores at or above each.",
            "`flagged[y_true == 0].mean()` is the share of the negatives that are flagged.",
        ],
        reasoning=(
            "One point for each distinct score flags tied rows together, which is what makes a"
            " tie a diagonal step."
        ),
    ),
    Code(
        id="pr_points",
        answer=pr_points,
        cases=SCORES,
        tidy=_in_any_order,
        mistakes=[
            Mistake(
                "axes-swapped",
                lambda y, s: pr_points(y, s)[::-1],
                "The two lists have changed places. Precision comes first.",
            ),
            *_sweep_mistakes(pr_points),
            Mistake(
                "starts-at-zero",
                lambda y, s: [[0, *values] for values in pr_points(y, s)],
                "You start from (0, 0), as on the ROC curve. With nothing flagged, precision is"
                " 0/0: leave that point out, or give it a precision of 1.",
            ),
            Mistake(
                "divided-by-all",
                lambda y, s: (np.multiply(pr_points(y, s)[1], y.mean()), pr_points(y, s)[1]),
                "Your precision divides by all the rows. Divide by those that are flagged.",
            ),
        ],
        hints=[
            "It is the same loop over the same thresholds. Only one of the two figures is new.",
            "Precision is the share of 1s among the flagged rows: `y_true[flagged].mean()`.",
        ],
        reasoning="Both curves are one sweep. One plots FPR with recall, and the other plots"
        " precision.",
    ),
    Step(
        id="spam_displays",
        inspector="spam:displays",
        hints=[
            "Both are called as `.from_predictions(y_test, y_score, plot_chance_level=True)`.",
            "Despite the method's name, give it the scores.",
        ],
        working="""
            from sklearn.metrics import PrecisionRecallDisplay, RocCurveDisplay

            fig, (left, right) = plt.subplots(1, 2, figsize=(10, 4.8), layout="constrained")
            roc = RocCurveDisplay.from_predictions(y_test, y_score, plot_chance_level=True, ax=left)
            pr = PrecisionRecallDisplay.from_predictions(
                y_test, y_score, plot_chance_level=True, ax=right
            )
            right.legend(loc="upper right")
            fig.suptitle("The same two curves, in one call each")
            plt.show()
        """,
        figure="The ROC and PR curves side by side, as scikit-learn draws them, with chance lines.",
        reasoning="They are the curves that your two functions calculate.",
    ),
    Step(
        id="spam_validation",
        inspector="spam:validation_scores",
        hints=[
            "Give `cross_val_predict` the model and the training rows.",
            'Ask for `method="predict_proba"`, and keep the column for spam.',
        ],
        working="""
            from sklearn.model_selection import cross_val_predict

            both = cross_val_predict(model, X_train, y_train, method="predict_proba")
            valid_score = both[:, 1]
        """,
        reasoning="If only training rows went into these, you can choose on them freely.",
    ),
    Step(
        id="spam_threshold",
        asked_with="1 5 0.01 0.02 1 100 100",
        inspector="spam:threshold",
        hints=[
            "For one threshold: `flagged = valid_score >= t`. Count the false alarms and the misses"
            " against `y_train`.",
            "Collect the cost of each threshold in a list. `np.argmin` gives the place of the"
            " lowest, and you want the threshold at that place.",
        ],
        working="""
            candidates = np.arange(1, 100) / 100
            costs = []
            for candidate in candidates:
                flagged = valid_score >= candidate
                false_alarms = (flagged & (y_train == 0)).sum()
                misses = (~flagged & (y_train == 1)).sum()
                costs.append(false_alarms + 5 * misses)
            threshold, lowest_cost = candidates[np.argmin(costs)], min(costs)

            fig, ax = plt.subplots(figsize=(6, 3.5))
            ax.plot(candidates, costs, color="indigo")
            ax.axvline(threshold, color="grey", linestyle="--")
            ax.set_xlabel("Threshold")
            ax.set_ylabel("Cost on the validation rows")
            ax.set_title(f"The cost is lowest at {threshold}")
            plt.show()
        """,
        figure="A cost curve whose lowest point is far below one half, marked by a dashed line.",
        reasoning="Compare it with lesson 09's break-even point, which for these prices is 1/6.",
    ),
    Step(
        id="spam_shipped",
        inspector="spam:shipped",
        hints=[
            "`FixedThresholdClassifier` takes your model, and `threshold=`.",
            "Fit it on the training rows.",
        ],
        working="""
            from sklearn.metrics import confusion_matrix
            from sklearn.model_selection import FixedThresholdClassifier

            shipped = FixedThresholdClassifier(model, threshold=threshold).fit(X_train, y_train)
            print(confusion_matrix(y_test, shipped.predict(X_test)))
        """,
        reasoning="If the test rows chose nothing, you can report those results.",
    ),
    Step(
        id="draw_roc",
        inspector="spam:draw_roc",
        hints=[
            "Inside the function, call `roc_points`, then `fig, ax = plt.subplots()`.",
            "The chance line is `ax.plot([0, 1], [0, 1])`. Then label both axes.",
        ],
        working="""
            def draw_roc(y_true, y_score):
                fpr, tpr = roc_points(y_true, y_score)
                fig, ax = plt.subplots(figsize=(4.5, 4.5))
                ax.plot(fpr, tpr, color="indigo", label="the filter")
                ax.plot([0, 1], [0, 1], color="grey", linestyle=":", label="guessing")
                ax.set_xlabel("False positive rate")
                ax.set_ylabel("Recall")
                ax.set_title("Spam ranks well above real email")
                ax.legend(loc="lower right")
                plt.show()


            draw_roc(y_test.to_numpy(), y_score)
        """,
        figure="A ROC curve that bows well above the dotted chance diagonal.",
        reasoning="Keep it for the next model that you judge.",
    ),
    Step(
        id="draw_pr",
        inspector="spam:draw_pr",
        hints=[
            "`pr_points` returns precision first, but recall goes across.",
            'With recall rising, `ax.step(recall, precision, where="pre")` gives each stretch the'
            " precision at its right end.",
            "The chance line is `ax.axhline(y_true.mean())`.",
        ],
        working="""
            def draw_pr(y_true, y_score):
                precision, recall = pr_points(y_true, y_score)
                fig, ax = plt.subplots(figsize=(4.5, 4.5))
                ax.step(recall, precision, where="pre", color="indigo", label="the filter")
                ax.axhline(y_true.mean(), color="grey", linestyle=":", label="guessing")
                ax.set_xlabel("Recall")
                ax.set_ylabel("Precision")
                ax.set_ylim(0, 1.05)
                ax.set_title("Far above guessing, far from perfect")
                ax.legend(loc="upper right")
                plt.show()


            draw_pr(y_test.to_numpy(), y_score)
        """,
        figure="A stepped PR curve that falls from the top left towards a low dotted line.",
        reasoning="On this curve the chance line must be calculated again for each set of rows.",
    ),
    Step(
        id="spam_tuned",
        inspector="spam:tuned",
        hints=[
            "Write a function of `(y_true, y_pred)` that returns the total cost.",
            "Wrap it in `make_scorer(..., greater_is_better=False)`, and pass that as `scoring`.",
            "Then fit on the training rows, like any model.",
        ],
        working="""
            from sklearn.metrics import confusion_matrix, make_scorer
            from sklearn.model_selection import TunedThresholdClassifierCV


            def total_cost(y_true, y_pred):
                tn, fp, fn, tp = confusion_matrix(y_true, y_pred).ravel()
                return fp + 5 * fn


            scorer = make_scorer(total_cost, greater_is_better=False)
            tuned = TunedThresholdClassifierCV(model, scoring=scorer).fit(X_train, y_train)
        """,
        reasoning="It tries its own list of thresholds, so its choice may differ a little from"
        " yours.",
    ),
]
