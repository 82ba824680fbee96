"""Judge out-of-fold scores by the learner's aim, which is a cost or a budget."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.tree import DecisionTreeClassifier

from helpers import metrics
from helpers._rounding import shortest_threshold
from helpers.language import tr

from .._reading.values import MOST_WORDS, is_number
from .._tables import trials
from .._tables.table import spread_out
from .rows import weights
from .settings import Settings


class Aim:
    """Scores are for the held-out rows of each round, one round after another."""

    def __init__(self, settings: Settings, y: Any, rounds: list[tuple[Any, Any]]) -> None:
        self.settings, self.rounds = settings, rounds
        self.y = np.concatenate([y[held] for _, held in rounds])
        found = weights(self.y, settings.true_share)
        self.weights = np.ones(len(self.y)) if found is None else found
        ends = np.cumsum([len(held) for _, held in rounds])
        self._folds = np.split(np.arange(len(self.y)), ends[:-1])

    def threshold(self, scores: Any) -> float:
        """Halfway to the next lower score, since a new fit moves equal scores a little."""
        if self.settings.budget:
            # Rows that one fit scores alike differ a little between fits, so each round has a say.
            rounds = [self._within_budget(scores, fold) for fold in self._folds]
            middle = max(float(np.median(rounds)), self._within_budget(scores, slice(None)))
        else:
            costs: dict[str, Any] = {"cost_fp": 1, "cost_fn": self.settings.miss}
            costs["sample_weight"] = self.weights
            lowest = metrics.best_threshold(self.y, scores, **costs).threshold
            middle = (lowest + scores[scores < lowest].max(initial=-lowest)) / 2
        if not 0 < middle < 1:
            return 0.0 if middle <= 0 else 1.0 if middle == 1 else np.inf
        lower = max(middle - min(middle, 1 - middle) / 100, scores[scores < middle].max(initial=0))
        return float(shortest_threshold(middle, lower, 2))

    def _within_budget(self, scores: Any, rows: Any) -> float:
        sizes = pd.Series(self.weights[rows]).groupby(scores[rows]).sum().iloc[::-1]
        fits = (sizes.cumsum() <= self.settings.budget * sizes.sum() + 0.5).sum()
        return float(np.mean([np.inf, *sizes.index, 0][fits : fits + 2]))

    def _losses(self, scores: Any) -> Any:
        """What each row costs at the best threshold. With a budget, only a miss counts."""
        flagged = scores >= self.threshold(scores)
        miss, alarm = (1, 0) if self.settings.budget else (self.settings.miss, 1)
        return self.weights * np.where(flagged, alarm * (1 - self.y), miss * self.y)

    def loss(self, scores: Any) -> float:
        return float(self._losses(scores).sum())

    def loss_as_a_rival(self, scores: Any) -> float:
        """A rival may fill a budget with part of a tie, which a threshold cannot do."""
        if not self.settings.budget:
            return self.loss(scores)
        tied = pd.DataFrame({"rows": self.weights, "positives": self.weights * self.y})
        so_far = tied.groupby(-scores).sum().cumsum()
        rows, caught = ([0, *so_far[name]] for name in tied)
        return float(caught[-1] - np.interp(self.settings.budget * rows[-1], rows, caught))

    def by_round(self, scores: Any) -> dict[str, float]:
        losses = self._losses(scores)
        return {
            tr("round {number}").format(number=n): losses[fold].sum()
            for n, fold in enumerate(self._folds, start=1)
        }

    def outcome(self, scores: Any) -> dict[str, float]:
        """The counts at the best threshold. The last of them is the loss."""
        flagged, y = scores >= self.threshold(scores), self.y == 1
        cells = {
            tr("caught"): flagged & y,
            tr("false alarms"): flagged & ~y,
            tr("missed"): ~flagged & y,
        }
        counts = {name: float(self.weights @ each) for name, each in cells.items()}
        return counts if self.settings.budget else counts | {tr("cost"): self.loss(scores)}


def best_rule(
    X: pd.DataFrame, y: Any, aim: Aim, prepare: Callable[..., Any]
) -> tuple[str, Any, Any]:
    """The best column, and two unfitted models on it: the hardest rival, and the best to use."""
    most = trials.MOST_ROWS // len(aim.rounds)
    rounds = [(_some(fit, y, most), _some(held, y, most)) for fit, held in aim.rounds]
    aim = Aim(aim.settings, y, rounds)
    used = np.unique(np.concatenate([rows for each in rounds for rows in each]))
    X, y, rounds = (
        X.iloc[used],
        y[used],
        [(np.searchsorted(used, fit), np.searchsorted(used, held)) for fit, held in rounds],
    )

    def tree() -> Any:
        return DecisionTreeClassifier(max_leaf_nodes=8, min_samples_leaf=20, random_state=0)

    def first_look(name: str) -> float:
        block, scores = trials.as_numbers(X[name]), []
        for fit, held in rounds:
            rows = trials.chosen(block, y, fit)
            scores.append(tree().fit(rows[fit], y[fit]).predict_proba(rows[held])[:, 1])
        return -float(metrics.average_precision_score(aim.y, np.concatenate(scores)))

    def out_of_fold(rule: Any) -> Any:
        return np.concatenate(
            [
                rule.fit(X.iloc[fit], y[fit]).predict_proba(X.iloc[held])[:, 1]
                for fit, held in rounds
            ]
        )

    kinds = [LogisticRegression(max_iter=1000), tree()]
    if budget := aim.settings.budget:  # one leaf of the small tree may be more than the budget
        kinds.append(DecisionTreeClassifier(min_samples_leaf=budget / 4, random_state=0))
    rules = [
        (name, make_pipeline(prepare([name]), clone(classifier)))
        for name in sorted(X, key=first_look)[:4]
        for classifier in kinds
    ]
    for name in dict(rules):  # the notebook's own encoder keeps only the commonest words
        if not is_number(X[name]) and X[name].nunique() > MOST_WORDS:
            every_word = make_column_transformer((OneHotEncoder(handle_unknown="ignore"), [name]))
            rules.append((name, make_pipeline(every_word, clone(kinds[0]))))
    scores = {rule: out_of_fold(rule) for _, rule in rules}
    column, rival = min(rules, key=lambda each: aim.loss_as_a_rival(scores[each[1]]))
    own = [rule for name, rule in rules if name == column]
    return column, rival, min(own, key=lambda rule: aim.loss(scores[rule]))


def _some(rows: Any, y: Any, most: int) -> Any:
    """The same share of each class. A rare class keeps enough of its rows to learn from."""
    rarer = max(np.bincount(y[rows], minlength=2).min(), 1)
    return rows[spread_out(len(rows), max(most, 200 * len(rows) // rarer))]
