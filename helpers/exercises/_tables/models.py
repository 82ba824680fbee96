"""Judge a fitted model: which rows it has learnt from, and how it stands. At most two more fits."""

from typing import Any

import numpy as np

from helpers import metrics
from helpers.language import tr, tr_later

from .._handed_in.estimators import (
    Untried,
    class_scores,
    own_copy,
    parts,
    recipe,
    require_model,
    stacked,
    take,
)
from .._handed_in.rows import Rows
from .._kinds import Flaw, Remarks
from . import preparation, splits
from .table import Table, flat, spread_out

_FIT_AGAIN = tr_later("""A model that has seen the held-out rows looks better on them than it will
    on new ones. Fit all of it on the training rows alone.""")


def on_trust(is_repeated: bool) -> str:
    if is_repeated:
        return tr("A copy that is fitted on the training rows alone gives the same scores.")
    return tr("""A copy that is fitted on the training rows gives other scores, as it would with no
        fixed seed, with weights or with fewer rows. So the check takes on trust that your model saw
        no held-out row.""")


def inspect_model(
    table: Table, model: Any, X_train: Any, X_test: Any, y_train: Any, y_test: Any
) -> Remarks:
    require_model(model, fitted=True)
    X_train, X_test = (np.array(X) if isinstance(X, list) else X for X in (X_train, X_test))
    train, test = splits.find_sides(table, X_train, X_test, y_train, y_test)
    splits.judge_sides(table, train, test)
    scores = class_scores(model, X_test)
    try:
        yield on_trust(inspect_learning(model, X_train, X_test, y_train, train, test))
        yield preparation.inspect_units(model, X_train, flat(y_train))
    except Untried as failure:
        yield tr("""The check could not fit a copy of your model: `{failure}`. That is no fault of
            yours. It takes on trust that no held-out row was learnt from, and that units do no
            harm.""").format(failure=failure)
    preparation.inspect_new_rows(model, X_test, gaps=True)
    classes = np.unique(test.y) if not hasattr(model, "classes_") else model.classes_
    yield tr("""It answers for one row alone, for a gap in any column, and for a new category.\nOn
        the held-out rows its AUC is {auc:.2f}, where guessing has 0.50. This step does not ask when
        each column is known. The step
        "columns" does.""").format(auc=_auc(test.y, scores, classes))


def _auc(y: Any, scores: Any, classes: Any) -> float:
    """The mean of each class's AUC against the rest."""
    places = [at for at, each in enumerate(classes) if (y == each).any()]
    return float(np.mean([metrics.roc_auc_score(y == classes[at], scores[:, at]) for at in places]))


def inspect_learning(
    model: Any, X_train: Any, X_test: Any, y_train: Any, train: Rows, test: Rows
) -> bool:
    """Compare it with a copy fitted on the training rows. Returns whether they are the same."""
    some, y_train = spread_out(len(test.y), 5000), flat(y_train)
    X, y = take(X_test, some), test.y[some]
    scores = class_scores(model, X)
    inspect_rows_seen(model, X_train, X_test)
    fresh = own_copy(model, X_train, y_train)
    if list(fresh.classes_) != list(model.classes_):
        raise Flaw(
            tr("It was fitted on other labels than `y_train`. Fit it again."), "other-labels"
        )
    honest = class_scores(fresh, X)
    if np.allclose(scores, honest, atol=1e-6):
        return True
    known = spread_out(len(y_train), 5000)
    errors = [_errors(each, X, y) for each in (model, fresh)]
    own, fresh_own = (
        _errors(m, take(X_train, known), y_train[known]).mean() for m in (model, fresh)
    )
    gain = errors[1] - errors[0]
    # One more fit is allowed. A model that never saw the training rows loses on them what it gains.
    if own - fresh_own > 0.5 * gain.mean() > 0:
        other = own_copy(model, X_test, test.y)
    else:  # in the table's order, since a fit that stops early depends on it
        places = np.concatenate([train.positions, np.zeros(train.invented), test.positions])
        order = np.argsort(places, kind="stable")
        both = take(stacked(X_train, X_test), order), np.append(y_train, test.y)[order]
        other = own_copy(model, *both)
    if np.abs(scores - class_scores(other, X)).mean() < 0.2 * np.abs(scores - honest).mean():
        raise Flaw(
            tr("""Its scores are those of a copy that is fitted with the held-out
                rows. {advice}""").format(advice=tr(_FIT_AGAIN)),
            "fitted-on-test",
        )
    if gain.mean() > max(0.2 * errors[1].mean(), 4 * gain.std() / np.sqrt(len(gain))):
        raise Flaw(
            tr("""It does far better on the held-out rows than a copy fitted without
                them. {advice}""").format(advice=tr(_FIT_AGAIN)),
            "fitted-on-test",
        )
    _inspect_scalers(model, fresh)
    lost_its_names = hasattr(fresh, "feature_names_in_") and not hasattr(
        recipe(model), "feature_names_in_"
    )
    aucs = [_auc(y, each, model.classes_) for each in (scores, honest)]
    if own > 1.25 * fresh_own and gain.mean() < 0 and (lost_its_names or aucs[0] < aucs[1] - 0.1):
        raise Flaw(
            tr("""It does much worse on the training rows than a copy fitted on them, so it was
                fitted on other values. If you scaled the rows first, the scaler must be part of the
                model: join them with `make_pipeline`, and fit that on `X_train`."""),
            "scaler-left-out",
        )
    return False


def _errors(model: Any, X: Any, y: Any) -> Any:
    """Each row's squared error. Margins are squeezed between 0 and 1 first."""
    scores = class_scores(model, X)
    scores = scores if hasattr(model, "predict_proba") else (1 + np.tanh(scores)) / 2
    return ((scores - (y[:, None] == model.classes_)) ** 2).mean(axis=1)


def rows_seen(part: Any) -> float:
    """How many rows a step was fitted on, if it keeps count. Otherwise 0."""
    return float(np.max(getattr(part, "n_samples_seen_", getattr(part, "n_samples_fit_", 0))))


def inspect_rows_seen(model: Any, X_train: Any, X_test: Any) -> None:
    train, test = np.shape(X_train)[0], np.shape(X_test)[0]
    for part in parts(model):
        if (seen := rows_seen(part)) == train + test or seen == test != train:
            raise Flaw(
                tr("""Its `{name}` has learnt from {seen:,.0f} rows, and there are {train:,}
                    training rows and {test:,} held out. {advice}""").format(
                    name=type(part).__name__,
                    seen=seen,
                    train=train,
                    test=test,
                    advice=tr(_FIT_AGAIN),
                ),
                "fitted-on-test",
            )
    if getattr(model, "cv", None) == "prefit" and hasattr(model, "best_threshold_"):
        _inspect_tuning_rows(model, X_train, X_test)


def _inspect_tuning_rows(tuner: Any, X_train: Any, X_test: Any) -> None:
    """Its candidates are evenly spaced between the extreme scores of the rows that it was given."""
    train, test = (class_scores(tuner, X)[:, 1] for X in (X_train, X_test))

    def was_given(scores: Any) -> bool:
        count = tuner.thresholds if np.ndim(tuner.thresholds) == 0 else 0
        grid = np.linspace(scores.min(), scores.max(), count)
        return bool(np.isclose(grid, tuner.best_threshold_, rtol=1e-12, atol=0).any())

    if was_given(test) and not was_given(train):
        raise Flaw(
            tr("""Its threshold was chosen on the held-out
                rows. {advice}""").format(advice=tr(_FIT_AGAIN)),
            "fitted-on-test",
        )
    if len(train) in map(rows_seen, parts(tuner)):
        raise Flaw(
            tr("""With `cv="prefit"`, the threshold is chosen on the very rows that you pass to
                `fit`. The model inside has learnt from every training row, and the held-out rows
                must not choose, so no rows here can do that fairly. Leave `cv` as it was."""),
            "not-out-of-fold",
        )


def _inspect_scalers(model: Any, fresh: Any) -> None:
    for theirs, ours in zip(parts(model), parts(fresh), strict=False):
        if np.ndim(getattr(theirs, "mean_", 0)) == 0 or rows_seen(theirs) != rows_seen(ours):
            continue
        is_alike = np.shape(theirs.mean_) == np.shape(ours.mean_)
        if rows_seen(ours) and not (
            is_alike and np.allclose(theirs.mean_, ours.mean_, equal_nan=True)
        ):
            raise Flaw(
                tr("""Its scaler has learnt from other values than the present `X_train`, and those
                    may include held-out rows. If you have split again, fit again."""),
                "fitted-on-another-split",
            )
