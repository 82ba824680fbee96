"""Kinds of test set whose truth is known, for check_intervals.py."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

import numpy as np
import pandas as pd
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from helpers import data

Rows = dict[str, Any]  # keywords for evaluate


def scored(rng: np.random.Generator, truth: Any, noise: Any, gap: float = 1.5) -> Rows:
    """A better and a worse model, which share much of their noise."""
    better = gap * truth + noise
    worse = rng.normal(better, 0.7)
    return {"y_true": truth, "y_score": better, "second_score": worse, "threshold": 0.8 * gap}


def plain(rng: np.random.Generator, times: int, rows: int, share: float, gap: float = 1.5) -> Rows:
    truth = rng.random(rows * times) < share
    return scored(rng, truth, rng.normal(size=len(truth)), gap)


def aimed(rng: np.random.Generator, times: int, rows: int, share: float, **aim: Any) -> Rows:
    return plain(rng, times, rows, share) | aim


def close(rng: np.random.Generator, times: int) -> Rows:
    """The second model is nearly the first, and its AUC is lower by about 0.004."""
    rows = plain(rng, times, 1500, 0.1)
    return rows | {"second_score": rng.normal(rows["y_score"] - 0.025 * rows["y_true"], 0.05)}


def sampled_down(
    rng: np.random.Generator, times: int, kept: list[int], share: float, gap: float, **aim: Any
) -> Rows:
    """So many positives and negatives are kept, and weights bring back their true share."""
    truth = np.repeat([True, False], np.multiply(kept, times))
    weight = np.where(truth, 1, kept[0] * (1 - share) / share / kept[1])
    return scored(rng, truth, rng.normal(size=len(truth)), gap) | {"weight": weight, **aim}


def grouped(rng: np.random.Generator, times: int, groups: int, spread: float, mean: int) -> Rows:
    """A group's rows share a part of their labels and their noise, and its positives more still."""
    count = groups * times
    sizes = np.ceil(mean * rng.lognormal(-(spread**2) / 2, spread, count)).astype(int)
    group = np.repeat(np.arange(count), sizes)
    truth = rng.random(len(group)) < rng.beta(2, 8, count)[group]
    shared = rng.normal(size=(2, count))[truth.astype(int), group]
    return scored(rng, truth, 0.6 * shared + 0.8 * rng.normal(size=len(group))) | {"group": group}


def redrawn(rng: np.random.Generator, times: int, table: Callable[[], Rows], rows: int) -> Rows:
    """Real rows stand for the population."""
    whole = table()
    drawn = rng.integers(len(whole["y_true"]), size=rows * times)
    return {key: each[drawn] if np.ndim(each) else each for key, each in whole.items()}


@cache
def thyroid() -> Rows:
    """The course's scores for its patients, and those scores with noise added."""
    parts = [data.load_scores("thyroid", part) for part in ("test", "validation")]
    truth, scores = map(np.concatenate, zip(*parts, strict=True))
    rough = scores * np.random.default_rng(0).lognormal(0, 1, len(scores))
    return {"y_true": truth == 1, "y_score": scores, "second_score": rough, "threshold": 0.5}


@cache
def crashes() -> Rows:
    table = pd.read_csv(data.path("crashes"))
    X = pd.get_dummies(table[["impact_speed", "belted", "frontal", "age"]])
    model = HistGradientBoostingClassifier(max_iter=40, max_depth=3, random_state=0)
    scores = [
        cross_val_predict(model, columns, table["died"], method="predict_proba")[:, 1]
        for columns in (X, X.drop(columns="age"))
    ]
    rows = {"y_true": table["died"] == 1, "weight": table["sampling_weight"]}
    rows = {key: each.to_numpy() for key, each in rows.items()}
    return rows | {"y_score": scores[0], "second_score": scores[1], "threshold": 0.1}


@cache
def flights() -> tuple[Rows, list[Any]]:
    """Two models' scores, and the rows of each day. A few stormy days hold many positives."""
    table = pd.read_csv(data.path("flights"))
    X = pd.get_dummies(table[["carrier", "hour", "humidity", "wind", "rain", "visibility"]])
    model = make_pipeline(StandardScaler(), LogisticRegression())
    better, worse = (
        model.fit(columns, table["cancelled"]).predict_proba(columns)[:, 1]
        for columns in (X, X[["humidity"]])
    )
    rows = {"y_true": table["cancelled"].to_numpy() == 1, "y_score": better, "second_score": worse}
    return rows, list(table.groupby("date").indices.values())


def flight_days(rng: np.random.Generator, times: int, days: int, **aim: Any) -> Rows:
    """Whole days are drawn. The population is the year itself."""
    whole, year = flights()
    drawn = year if times > 1 else [year[day] for day in rng.integers(len(year), size=days)]
    group = np.repeat(np.arange(len(drawn)), list(map(len, drawn)))
    rows = {key: each[np.concatenate(drawn)] for key, each in whole.items()}
    return rows | {"group": group, "threshold": 0.05, **aim}


def classes(rng: np.random.Generator, times: int, count: int, rows: int, skew: float = 0) -> Rows:
    shares = 1 / np.arange(1, count + 1) ** skew
    truth, guess, other = rng.choice(count, (3, rows * times), p=shares / shares.sum())
    better = np.where(rng.random(len(truth)) < 0.7, truth, guess)
    worse = np.where(rng.random(len(truth)) < 0.9, better, other)
    return {"y_true": truth, "y_pred": better, "second_pred": worse}


# Each takes a generator, and a number that multiplies its size.
DESIGNS: dict[str, partial[Rows]] = {
    "100 positives in 1,000": partial(plain, rows=1000, share=0.1),
    "500 positives in 1,000": partial(plain, rows=1000, share=0.5, gap=1),
    "200 groups of about 10": partial(grouped, groups=200, spread=0.3, mean=10),
    "4 classes of 250": partial(classes, count=4, rows=1000),
    "A weak model, 150 in 3,000": partial(plain, rows=3000, share=0.05, gap=1),
    "Like the thyroid sample": partial(redrawn, table=thyroid, rows=949),
    "A small lead, 150 in 1,500": partial(close),
    "12 positives in 240": partial(plain, rows=240, share=0.05),
    "AUC 0.975, 30 in 600": partial(plain, rows=600, share=0.05, gap=2.77),
    "3 groups of about 300": partial(grouped, groups=3, spread=0.2, mean=300),
    "8 groups of about 100": partial(grouped, groups=8, spread=0.5, mean=100),
    "60 very uneven groups": partial(grouped, groups=60, spread=1.3, mean=20),
    "30 of the flights' days": partial(flight_days, days=30),
    "90 of the flights' days": partial(flight_days, days=90),
    "92 days, and a miss costs 20": partial(flight_days, days=92, cost_fn=20),
    "The crashes' weights": partial(redrawn, table=crashes, rows=4000),
    "300 and 3,000, weighted to 2%": partial(
        sampled_down, kept=[300, 3000], share=0.02, gap=1.5, threshold=1.5
    ),
    "200 and 1,000, weighted to 1%": partial(
        sampled_down, kept=[200, 1000], share=0.01, gap=2, threshold=2
    ),
    "1,000 of each, weighted to 0.1%": partial(
        sampled_down, kept=[1000, 1000], share=0.001, gap=1.5, threshold=2
    ),
    "The same, with few false alarms": partial(
        sampled_down, kept=[1000, 1000], share=0.001, gap=3, threshold=3.1
    ),
    "100 classes of about 10": partial(classes, count=100, rows=1000),
    "300 classes of about 10": partial(classes, count=300, rows=3000),
    "20 classes, some rare": partial(classes, count=20, rows=600, skew=1),
    "A 5% budget, 100 in 1,000": partial(aimed, rows=1000, share=0.1, max_flagged="5%"),
    "A 5% budget, weighted to 0.1%": partial(
        sampled_down, kept=[1000, 1000], share=0.001, gap=1.5, max_flagged="5%"
    ),
    "Own threshold, 100 in 1,000": partial(aimed, rows=1000, share=0.1, threshold=None),
    "Own threshold, 12 in 240": partial(aimed, rows=240, share=0.05, threshold=None),
    "Own threshold for a recall": partial(
        aimed, rows=1000, share=0.1, threshold=None, min_recall=0.8
    ),
    "Own threshold for a precision": partial(
        aimed, rows=1000, share=0.1, threshold=None, min_precision=0.4
    ),
}
