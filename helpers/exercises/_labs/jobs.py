"""The steps of lab 11b."""

import itertools
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from sklearn.preprocessing import Normalizer

from helpers import metrics
from helpers.language import tr

from .._handed_in import estimators
from .._handed_in.rows import as_frame
from .._kinds import Flaw
from .._tables import preparation
from .._tables.table import flat
from . import building, figures, scores

JOBS = building.lab_table("jobs", "duration")


def split(X_train: Any, X_test: Any, y_train: Any, y_test: Any) -> str:
    remark = building.inspect_split(JOBS, X_train, X_test, y_train, y_test)
    if len(building.text_columns(X_train)) < 2:
        raise Flaw(
            tr("""`protocol` and `day` are no longer both there as text. New jobs will arrive with
                them, so keep them as they are. The model will encode them."""),
            "text-left-out",
        )
    return remark


def pipeline(model: Any, X_train: Any, y_train: Any) -> str:
    estimators.require_model(model)
    building.inspect_columns(JOBS, X_train, y_train)
    fresh = building.refitted(model, X_train, y_train)
    building.inspect_pipeline(fresh, X_train, y_train, gaps=False)
    by_row = any(isinstance(each, Normalizer) for each in estimators.parts(fresh))
    if by_row and not any(hasattr(each, "scale_") for each in estimators.parts(fresh)):
        raise Flaw(
            tr("""`Normalizer` scales each *row*, and leaves the columns in their different units.
                Put the number columns through a `StandardScaler`."""),
            "numbers-unscaled",
        )
    if preparation.units_decide(fresh, X_train, flat(y_train)):
        raise Flaw(
            tr("""The number columns reach the classifier in very different sizes, and this step
                asks for them to be scaled. Put each through a `StandardScaler`
                in the pipeline."""),
            "numbers-unscaled",
        )
    building.require_logistic(fresh)
    return tr("""It takes the table as it is, and still answers for a protocol that it has never
        seen.""")


def _means(results: Any, name: str, y_train: Any, y_test: Any) -> tuple[float, float]:
    """The mean accuracy and macro F1 in a result of cross_validate."""
    if not isinstance(results, Mapping | pd.DataFrame):
        raise Flaw(
            tr("""`{name}` should be all that `cross_validate` returned, with
                every fold in it.""").format(name=name)
        )
    measured = {key.lower(): flat(results[key]) for key in results if key.startswith("test_")}
    if failed := [key for key, values in measured.items() if np.isnan(values).any()]:
        raise Flaw(
            tr("""`{key}` holds `nan`, so a fold could not be scored: read the warning. With four
                classes, F1 needs to be told its average, as
                in `"f1_macro"`.""").format(key=failed[0]),
            "score-failed",
        )
    accuracy = [v for key, v in measured.items() if "acc" in key and "balanced" not in key]
    f1 = [key for key in measured if "f1" in key or key == "test_macro"]
    macro = [measured[key] for key in f1 if "weighted" not in key and "micro" not in key]
    if f1 and not macro:
        raise Flaw(
            tr("""Weighted and micro F1 follow the big classes, and would hide a failure on the long
                jobs. Ask for the macro average."""),
            "wrong-average",
        )
    if not (accuracy and macro):
        raise Flaw(
            tr("""`{name}` needs both the accuracy and the macro F1. Give `scoring` a
                list of names.""").format(name=name),
            "score-missing",
        )
    _inspect_fold_sizes(accuracy[0], len(y_train), len(y_test))
    return float(accuracy[0].mean()), float(macro[0].mean())


def _inspect_fold_sizes(accuracies: Any, train: int, test: int) -> None:
    """A fold's accuracy times its size is a whole number, so the accuracies give the size away."""
    right = np.outer(accuracies, np.arange(10 * train))
    is_whole = np.abs(right - right.round()) < 1e-7
    sizes = np.flatnonzero((is_whole[:, 1:] | is_whole[:, :-1]).all(axis=0))[1:]  # or one row more
    folds = len(accuracies)
    ours = [train // each for each in range(2, folds + 1) if folds % each == 0]  # perhaps repeated
    if not len(sizes) or np.isin(ours, sizes).any():
        return
    if np.isin([(train + test) // folds, test // folds], sizes).any():
        raise Flaw(
            tr("""The sizes of these folds show that the test rows are in them. They would help to
                choose the model, and then could not test it. Use the training rows alone."""),
            "chosen-on-test",
        )
    is_shuffle_split = np.isin(
        (train * np.append(np.arange(1, 11) / 20, 1 / 3)).astype(int), sizes
    ).any()
    if sizes[0] * folds > train and not is_shuffle_split:
        raise Flaw(
            tr("""These folds hold about {rows:,} rows, and you have {train:,} training rows.
                Cross-validate on those as they are. A row that is copied first can
                be in two folds.""").format(rows=sizes[0] * folds, train=train),
            "wrong-rows",
        )


def _against_her_condition(results: Any) -> str:
    """A sentence on the lab's own metric, if the learner has measured it."""
    if "test_lowest_recall" not in results:
        return ""
    lowest = flat(results["test_lowest_recall"]).mean()
    if lowest > 0.5:
        return " " + tr("""Its lowest recall is {lowest:.2f}, which is
            above one half.""").format(lowest=lowest)
    return " " + tr("""Its lowest recall is {lowest:.2f}, so the owner
        would refuse it.""").format(lowest=lowest)


def cross_validation(results: Any, y_train: Any, y_test: Any) -> str:
    accuracy, macro = _means(results, "results", y_train, y_test)
    baseline = pd.Series(flat(y_train)).value_counts(normalize=True).max()
    return tr("""Over the folds, accuracy is {accuracy:.2f} against a baseline of {baseline:.2f},
        and macro F1 is {macro:.2f}.""").format(
        accuracy=accuracy, baseline=baseline, macro=macro
    ) + _against_her_condition(results)


def rival(rival_results: Any, results: Any, y_train: Any, y_test: Any) -> str:
    theirs = _means(rival_results, "rival_results", y_train, y_test)
    ours = _means(results, "results", y_train, y_test)
    if theirs == ours:
        raise Flaw(
            tr("Both sets of results are the same, so the same model was cross-validated twice."),
            "same-model-twice",
        )
    folds = [len(each[next(iter(each))]) for each in (rival_results, results)]
    if folds[0] != folds[1]:
        raise Flaw(
            tr("""The rival has {theirs} folds, and your first model has {ours}. With fewer folds a
                model has fewer rows to learn from, so give both
                the same `cv`.""").format(theirs=folds[0], ours=folds[1]),
            "other-folds",
        )
    return tr("""Your first model has accuracy {accuracy:.2f} and macro F1 {macro:.2f}. The rival
        has {rival_accuracy:.2f} and {rival_macro:.2f}.""").format(
        accuracy=ours[0], macro=ours[1], rival_accuracy=theirs[0], rival_macro=theirs[1]
    ) + _against_her_condition(rival_results)


def winner(
    best: Any,
    results: Any,
    rival_results: Any,
    X_train: Any,
    X_test: Any,
    y_train: Any,
    y_test: Any,
) -> str:
    if not building.inspect_fitted(JOBS, best, X_train, X_test, y_train, y_test):
        copies = [building.refitted(best, X_train, y_train) for _ in range(2)]
        if np.allclose(*(estimators.class_scores(each, X_test) for each in copies)):
            raise Flaw(
                tr("""Copies of it that are fitted on all the training rows agree with each other,
                    and not with it. Fit it on `X_train` and `y_train` as they are."""),
                "fitted-on-another-split",
            )
    macro = metrics.f1_score(flat(y_test), best.predict(X_test.copy()), average="macro")
    promised = max(_means(each, "results", y_train, y_test)[1] for each in (results, rival_results))
    if macro < promised - 0.1:  # far more than one test can swing
        raise Flaw(
            tr("""Its macro F1 is {macro:.2f}, and the better of your two models had {promised:.2f}
                in cross-validation. This is
                not that model.""").format(macro=macro, promised=promised),
            "loser-chosen",
        )
    return tr("On the test rows its macro F1 is {macro:.2f}.").format(macro=macro)


def _counts(best: Any, X_test: Any, y_test: Any, order: list[Any]) -> Any:
    estimators.require_model(best, fitted=True)
    predicted = estimators.attempt(tr(estimators.ON_THE_TEST_ROWS), best.predict, X_test)
    return metrics.confusion_matrix(flat(y_test), predicted, labels=order)


def _class_named(name: str, classes: list[Any]) -> int | None:
    """The place of the class that has this name, these initials or this beginning."""
    for at, label in enumerate(map(str, classes)):
        initials = "".join(word[0] for word in label.split())
        if name == initials or label.startswith(name.rstrip(".")) or name.startswith(label):
            return at
    return None


def heatmap(picture: Any, best: Any, X_test: Any, y_test: Any) -> str:
    ax, classes = figures.axes_of(picture, "picture"), sorted(set(flat(y_test)))
    drawn = figures.grid_of(ax, len(classes))
    names, along = (
        [tick.get_text().strip().lower() for tick in ticks]
        for ticks in (ax.get_yticklabels(), ax.get_xticklabels())
    )
    if len(set(names)) != len(classes) or along != names or all(map(str.isdigit, names)):
        raise Flaw(
            tr("Name the rows and columns after the classes, in one order."), "classes-unnamed"
        )
    in_alphabet = _counts(best, X_test, y_test, classes)

    def shows(matrix: Any) -> bool:
        return figures.has_shares(drawn, matrix)

    def by_row(matrix: Any) -> Any:
        return matrix / np.maximum(matrix.sum(axis=1, keepdims=True), 1)

    # A name that we cannot read, such as "< 1 min", is taken on trust to suit its row.
    meant = [_class_named(name, classes) for name in names]
    orders = [list(each) for each in itertools.permutations(range(len(classes)))]
    orders = [
        each for each in orders if all(m in (at, None) for m, at in zip(meant, each, strict=True))
    ] or orders
    order = max(orders, key=lambda each: shows(by_row(in_alphabet[np.ix_(each, each)])))
    down, counts = [classes[at] for at in order], in_alphabet[np.ix_(order, order)]
    if not shows(by_row(counts)):
        slips = {
            "not-normalised": (counts, tr("These are counts, so only the big class is visible.")),
            "normalised-by-column": (
                by_row(counts.T).T,
                tr("Each column adds up to one, so the diagonal holds precisions."),
            ),
            "normalised-by-all": (
                counts / counts.sum(),
                tr("The whole square adds up to one, so the big class still takes all the ink."),
            ),
            "arguments-swapped": (
                by_row(counts.T),
                tr("The rows are the predictions, not the truth."),
            ),
            "classes-misnamed": (
                by_row(in_alphabet),
                tr("""The cells are in alphabetical order and the names are not, so each row is
                    blamed on the wrong class. `labels=` moves the cells, and `display_labels=`
                    renames."""),
            ),
        }
        for code, (matrix, why) in slips.items():
            if shows(matrix):
                raise Flaw(
                    tr("{why} Each row should show where that class's jobs went.").format(why=why),
                    code,
                )
        raise Flaw(
            tr("""These are not the shares that `best` gives on the test rows. Check the model, the
                rows, and that each row of the matrix is divided by its own total."""),
            "other-predictions",
        )
    figures.inspect_matrix_labels(ax)
    mistakes = by_row(counts) * (1 - np.eye(len(down)))
    row, column = np.unravel_index(mistakes.argmax(), mistakes.shape)
    return tr("Look at this: {share:.0%} of {truth} jobs are called {predicted}.").format(
        share=mistakes.max(), truth=down[row], predicted=down[column]
    )


def _is_near(given: Any, right: metrics.Interval) -> bool:
    """Wide enough for the bootstrap, the exact interval and the normal approximation."""
    return bool(np.abs(given - tuple(right)).max() <= 0.2 * (right.high - right.low) + 0.005)


def intervals(intervals: Any, best: Any, X_test: Any, y_test: Any) -> str:
    classes = sorted(set(flat(y_test)))
    if not isinstance(intervals, Mapping) or set(intervals) != set(classes):
        raise Flaw(
            tr("""`intervals` should be a dictionary with a `(low, high)` for each of the four
                classes, under its label.""")
        )
    counts, lines, widths, lows = _counts(best, X_test, y_test, classes), [], [], []
    for place, label in enumerate(classes):
        given = scores.read_interval(intervals[label], f'intervals["{label}"]')
        found, support = counts[place, place], counts[place].sum()
        right = metrics.wilson_interval(found, support)
        if not _is_near(given, right):
            raise _interval_flaw(label, given, found, support, counts[:, place].sum(), counts.sum())
        lines.append(
            tr("""{label}: {found} of {support} found, recall
                {interval:.2f}""").format(label=label, found=found, support=support, interval=right)
        )
        lows.append(right.low)
        widths.append(np.ptp(given) / (right.high - right.low))
    scores.inspect_width(float(np.mean(widths)))
    passes = min(lows) > 0.5
    verdict = (
        tr("Every low end is above one half.") if passes else tr("A low end is not above one half.")
    )
    return (
        tr("{verdict} Here are the counts and Wilson's intervals:").format(verdict=verdict)
        + "\n"
        + "\n".join(lines)
    )


def _interval_flaw(
    label: Any, given: Any, found: int, support: int, called: int, rows: int
) -> Flaw:
    said = tr("""For `{label}` you have {low:.2f}
        to {high:.2f}.""").format(label=label, low=given[0], high=given[1])
    slips = {
        "precision-for-recall": (found, called, tr("the jobs that were predicted as this kind")),
        "divided-by-all": (found, rows, tr("all the test rows")),
    }
    for code, (successes, total, whom) in slips.items():
        if total and np.allclose(
            given, tuple(metrics.wilson_interval(successes, total)), atol=0.01
        ):
            return Flaw(
                tr("""{said} You divided by {whom}. Divide by the jobs that really
                    are this kind.""").format(said=said, whom=whom),
                code,
            )
    return Flaw(
        tr("""{said} It should be a 95% interval for {found} found
            out of {support}.""").format(said=said, found=found, support=support)
    )


def new_batches(batch_results: Any, rival_results: Any, X_train: Any) -> str:
    if not isinstance(batch_results, Mapping) or "indices" not in batch_results:
        raise Flaw(
            tr("""`batch_results` should be all that `cross_validate` returned. Give it
                `return_indices=True`, so that the check can see your folds."""),
            "folds-not-shown",
        )
    folds, jobs = batch_results["indices"], as_frame(X_train)
    if sum(map(len, folds["test"])) != len(jobs):
        raise Flaw(
            tr("These folds do not hold each training row once. Use `X_train`."), "wrong-rows"
        )
    batch = jobs.groupby(["protocol", "day", jobs["hour"].astype(int)]).ngroup().to_numpy()
    seen = sum(
        np.isin(batch[held_out], batch[fitted]).sum()
        for fitted, held_out in zip(folds["train"], folds["test"], strict=True)
    )
    if seen:
        raise Flaw(
            tr("""{seen:,} of the held-out jobs have part of their batch among the rows that the
                model learns from. Use both `cv=GroupKFold(5)` and
                `groups=batches_of(X_train)`.""").format(seen=seen),
            "batches-split",
        )
    if not all("test_lowest_recall" in each for each in (rival_results, batch_results)):
        raise Flaw(
            tr("""Her condition is about the lowest recall. Use `scoring=three_metrics`, here and
                for `rival_results`."""),
            "score-missing",
        )
    before, now = (flat(each["test_lowest_recall"]) for each in (rival_results, batch_results))
    return tr("""No batch is split. The lowest recall was {before:.2f} with random folds, and is
        {now:.2f} now. In your worst fold it
        is {worst:.2f}.""").format(before=before.mean(), now=now.mean(), worst=now.min())


def confident_mistakes(mistakes: Any, best: Any, X_test: Any, y_test: Any) -> str:
    estimators.require_model(best, fitted=True)
    test = as_frame(X_test)
    features = list(test)
    if not isinstance(mistakes, pd.DataFrame) or len(mistakes) != 10 or {*features} - {*mistakes}:
        raise Flaw(
            tr("`mistakes` should be a table of ten rows, with all the columns of `X_test`.")
        )
    test = test.assign(
        _wrong=estimators.attempt(tr(estimators.ON_THE_TEST_ROWS), best.predict, X_test)
        != flat(y_test),
        _confidence=estimators.class_scores(best, X_test).max(axis=1),
    )
    # Matched by value, since the index may have been reset. Of equal jobs, a wrong one is kept.
    distinct = test.sort_values("_wrong").drop_duplicates(features, keep="last")
    given = mistakes[features].astype(object).merge(distinct, on=features)
    if len(given) < 10:
        raise Flaw(tr("Some of these rows are not in `X_test`. Keep its values as they are."))
    if not given["_wrong"].all():
        raise Flaw(
            tr("""`best` is right about {count} of these rows. First keep the rows where its
                prediction differs from the truth.""").format(count=(~given["_wrong"]).sum()),
            "right-rows-kept",
        )
    tenth = test.loc[test["_wrong"], "_confidence"].nlargest(10).min()
    if given["_confidence"].min() < tenth - 0.005:  # the learner may have rounded first
        raise Flaw(
            tr("""These are mistakes, but not the most confident ones. Take the ten whose highest
                class probability is largest."""),
            "not-the-most-confident",
        )
    return tr("""These are the ten most confident of its
        {mistakes} mistakes.""").format(mistakes=test["_wrong"].sum())
