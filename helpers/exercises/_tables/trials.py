"""Measure what a result rests on, with a small boosting model on a sample of the rows."""

from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import issparse
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.feature_selection import chi2

from helpers import metrics

from .._reading.values import WORD, as_words, by_text, is_free_text, is_number
from .table import floats, spread_out

MOST_ROWS, FOLDS = 20_000, 3


def sample(y: Any) -> tuple[Any, Any]:
    """Rows that keep as much of each rare class as they can, and weights that undo that."""
    classes = [np.flatnonzero(y == each) for each in np.unique(y)]
    most = len(y) if len(y) <= MOST_ROWS else MOST_ROWS // len(classes)
    rows = np.sort(np.concatenate([each[spread_out(len(each), most)] for each in classes]))
    return rows, np.bincount(y)[y[rows]] / np.bincount(y[rows])[y[rows]]


def dealt(y: Any) -> Any:
    """A fold for each row, with each class dealt out evenly."""
    return np.lexsort((np.random.default_rng(0).random(len(y)), y)).argsort() % FOLDS


def as_numbers(column: pd.Series) -> Any:
    """One column that a tree can split, with gaps below all else. Free text has one for a word."""
    if is_number(column) or column.dtype.kind in "Mm":
        return column.rank().fillna(0).to_numpy(dtype=float)[:, None]
    words = by_text(column, as_words).fillna("")
    if is_free_text(words):
        return CountVectorizer(token_pattern=WORD, binary=True).fit_transform(words)
    # Commonest first, and then by lot, since the order of first sight would show a row's place.
    counts = words.value_counts().sort_index().sample(frac=1, random_state=0)
    places = counts[counts > 1].rank(method="first", ascending=False)
    return floats(words.map(places).fillna(0))[:, None]


def chosen(block: Any, y: Any, fit: Any) -> Any:
    """Of free text, only the words that say most about the label in the rows to fit on."""
    if not issparse(block):
        return block
    strength = np.nan_to_num(chi2(block[fit], y[fit])[0])
    return block[:, np.argsort(-strength, kind="stable")[:30]].toarray()


def _fitted(blocks: list[Any], y: Any, fit: Any) -> tuple[Any, list[Any]]:
    """A function from rows to a score for each class, and the blocks as it takes them."""
    classes = np.unique(y[fit])
    if len(classes) < 2:
        return lambda rows: np.zeros((len(rows), y.max() + 1)), [np.zeros((len(y), 1))] * len(
            blocks
        )
    blocks = [chosen(each, y, fit) for each in blocks]
    options = {"max_leaf_nodes": 15, "min_samples_leaf": 10, "l2_regularization": 1}
    model = HistGradientBoostingClassifier(max_iter=50, early_stopping=False, **options)
    model.fit(np.hstack(blocks)[fit], y[fit])
    return lambda rows: model.predict_proba(rows) @ np.eye(y.max() + 1)[classes], blocks


def mean_ap(y: Any, scores: Any, weights: Any = None) -> float:
    """The positive class's AP, or with many classes the mean of each one's."""
    classes = [1] if scores.shape[1] == 2 else np.unique(y)
    aps = [
        metrics.average_precision_score(y == c, scores[:, c], sample_weight=weights)
        for c in classes
    ]
    return float(np.mean(aps))


def is_worse(y: Any, scores: Any, other: Any, sets: Any) -> bool:
    """Whether its squared errors are larger by more than luck, counting each set of rows once."""
    errors = [((each - np.eye(y.max() + 1)[y]) ** 2).sum(axis=1) for each in (scores, other)]
    loss = pd.Series(errors[0] - errors[1]).groupby(sets).sum()
    return bool(loss.mean() > 2 * loss.sem())


def out_of_fold(X: pd.DataFrame, y: Any, folds: Any) -> Any:
    blocks, scores = [as_numbers(X[name]) for name in X], np.zeros((len(y), y.max() + 1))
    for held in (folds == each for each in np.unique(folds)):
        score, ready = _fitted(blocks, y, ~held)
        scores[held] = score(np.hstack(ready)[held])
    return scores


def leaning(X: pd.DataFrame, y: Any) -> tuple[float, pd.Series]:
    """The held-out AP, and what is left of it with each column shuffled, lowest first."""
    rows, weights = sample(y)
    blocks, y = [as_numbers(X[name].iloc[rows]) for name in X], y[rows]
    scores, folds = np.zeros((len(blocks) + 1, len(y), y.max() + 1), np.float32), dealt(y)
    for held in (folds == each for each in np.unique(folds)):
        score, ready = _fitted(blocks, y, ~held)
        values, order = (
            np.hstack(ready)[held].astype(float),
            np.random.default_rng(0).permutation(held.sum()),
        )
        scores[-1, held] = score(values)
        ends = np.cumsum([each.shape[1] for each in ready])
        for at, part in enumerate(np.split(values, ends[:-1], axis=1)):
            before = part.copy()
            part[:] = before[order]  # in place, so that a wide table is not copied for each column
            scores[at, held] = score(values)
            part[:] = before
    *left, whole = (mean_ap(y, each, weights) for each in scores)
    return whole, pd.Series(left, index=X.columns).sort_values(kind="stable")
