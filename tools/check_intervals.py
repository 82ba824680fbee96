"""Draw test sets from known populations, and count how often the report's intervals are right."""

import argparse
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from typing import Any

import numpy as np
import pandas as pd
from scipy.stats import norm
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from helpers import data, metrics
from helpers.report import evaluate

Rows = dict[str, Any]  # keywords for evaluate

COSTS: Rows = {"cost_fp": 1, "cost_fn": 10}
RANKING = ["roc_auc", "average_precision"]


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


def flight_days(rng: np.random.Generator, times: int, days: int) -> Rows:
    """Whole days are drawn. The population is the year itself."""
    whole, year = flights()
    drawn = year if times > 1 else [year[day] for day in rng.integers(len(year), size=days)]
    group = np.repeat(np.arange(len(drawn)), list(map(len, drawn)))
    rows = {key: each[np.concatenate(drawn)] for key, each in whole.items()}
    return rows | {"group": group, "threshold": 0.05}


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
    "12 positives in 240": partial(plain, rows=240, share=0.05),
    "AUC 0.975, 30 in 600": partial(plain, rows=600, share=0.05, gap=2.77),
    "3 groups of about 300": partial(grouped, groups=3, spread=0.2, mean=300),
    "8 groups of about 100": partial(grouped, groups=8, spread=0.5, mean=100),
    "60 very uneven groups": partial(grouped, groups=60, spread=1.3, mean=20),
    "30 of the flights' days": partial(flight_days, days=30),
    "90 of the flights' days": partial(flight_days, days=90),
    "The crashes' weights": partial(redrawn, table=crashes, rows=4000),
    "100 classes of about 10": partial(classes, count=100, rows=1000),
    "300 classes of about 10": partial(classes, count=300, rows=3000),
    "20 classes, some rare": partial(classes, count=20, rows=600, skew=1),
    "A 5% budget, 100 in 1,000": partial(aimed, rows=1000, share=0.1, max_flagged="5%"),
    "Own threshold, 100 in 1,000": partial(aimed, rows=1000, share=0.1, threshold=None),
    "Own threshold, 12 in 240": partial(aimed, rows=240, share=0.05, threshold=None),
}
EASY = list(DESIGNS)[:5]
COLUMNS = {
    "Shares and F1": "(accuracy|precision|recall|f1|fpr|share_flagged).*",
    "ROC AUC": "roc_auc",
    "AP": "average_precision",
    "Averaged F1": "(macro|weighted)_f1",
    "Cost": "cost",
    "Differences": "difference in .*",
}


def report_on(rows: Rows) -> Rows:
    has_costs = "y_score" in rows and "max_flagged" not in rows
    return evaluate(**rows, **(COSTS if has_costs else {})).to_dict()


def figures(report: Rows) -> dict[str, Rows]:
    """The first model's intervals, and those for its lead over the second."""
    first = report["models"][0]
    flagged = {name: first[name] for name in first.keys() & {"share_flagged"}}
    gaps = {f"difference in {name}": gap for name, gap in report["comparison"].items()}
    # Of many classes, a few stand for all. Class 0 is the commonest, and 19 may be rare.
    classes = {
        f"{name} of class {each['label']}": each[name]
        for each in first.get("classes", [])
        for name in ("precision", "recall", "f1")
        if each["label"] in ("0", "19")
    }
    return dict(first["metrics"]) | flagged | classes | gaps


def truths_in(name: str) -> dict[str, float]:
    design, rng = DESIGNS[name], np.random.default_rng(10**6)
    population = design(rng, 3_000_000 // len(design(rng, 1)["y_true"]))
    return {figure: each["value"] for figure, each in figures(report_on(population)).items()}


def truths_at(report: Rows, share: float) -> dict[str, float]:
    """Where the test rows choose the thresholds, the truth is the population's at those."""
    found = []
    for model, noise in zip(report["models"], (1, np.hypot(1, 0.7)), strict=True):
        threshold = np.inf if model["threshold"] is None else model["threshold"]
        recall, fpr = norm.sf(threshold, [1.5, 0], noise)
        tp, fp, fn = share * recall, (1 - share) * fpr, share * (1 - recall)
        rates = {"recall": recall, "fpr": fpr, "accuracy": 1 - fp - fn, "share_flagged": tp + fp}
        rates |= {"precision": tp / (tp + fp or 1), "f1": 2 * tp / (2 * tp + fp + fn)}
        found.append(rates | {"cost": COSTS["cost_fp"] * fp + COSTS["cost_fn"] * fn})
    return found[0] | {f"difference in {key}": found[0][key] - found[1][key] for key in found[0]}


def trial(name: str, truths: dict[str, float], seed: int) -> dict[str, float]:
    """For each figure: 1 if its interval held the truth, 0 if not, and nan if there was none."""
    rng, design = np.random.default_rng(seed), DESIGNS[name]
    while len(np.unique((rows := design(rng, 1))["y_true"])) < 2:
        pass
    report = report_on(rows)
    if rows.get("threshold", 0) is None:
        truths = truths | truths_at(report, design.keywords["share"])
    return {
        figure: np.nan
        if each["low"] is None
        else float(each["low"] <= truths[figure] <= each["high"])
        for figure, each in figures(report).items()
    }


def coverage(name: str, trials: int) -> str:
    """A row of the table. Each cell has the worst of the figures of its kind."""
    truths = truths_in(name)
    held = pd.DataFrame([trial(name, truths, seed) for seed in range(trials)])
    worst = [held.filter(regex=f"^{kind}$").mean().min() for kind in COLUMNS.values()]
    cells = ["" if np.isnan(each) else f"{each:.1%}" for each in worst]
    return f"| {name} | {' | '.join(cells)} | {held.isna().mean().max():.0%} |"


def width_against_the_bootstrap(name: str) -> dict[str, float]:
    """For the figures that the bootstrap is commonly used for, over ten test sets."""
    macro = partial(metrics.f1_score, average="macro")
    ratios: dict[str, list[float]] = {}
    for seed in range(10):
        rows = DESIGNS[name](np.random.default_rng(seed), 1)
        ours, (truth, first, second) = figures(report_on(rows)), list(rows.values())[:3]
        wanted: dict[str, Any] = {"macro_f1": macro}
        if "y_score" in rows:
            wanted = {key: getattr(metrics, f"{key}_score") for key in RANKING}
        for key, metric in wanted.items():
            groups = rows.get("group")
            theirs = {
                key: metrics.bootstrap_interval(metric, truth, first, groups=groups),
                f"difference in {key}": metrics.bootstrap_difference(
                    metric, truth, first, second, groups=groups
                ),
            }
            for figure, (low, high) in theirs.items():
                width = ours[figure]["high"] - ours[figure]["low"]
                ratios.setdefault(figure, []).append(width / (high - low))
    return {figure: float(np.mean(each)) for figure, each in ratios.items()}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=1000)
    trials = parser.parse_args().trials
    print(f"| Test sets | {' | '.join(COLUMNS)} | No interval |\n{'|---' * (len(COLUMNS) + 2)}|")
    with ProcessPoolExecutor() as pool:
        for row in pool.map(partial(coverage, trials=trials), DESIGNS):
            print(row, flush=True)
        print("\nWidths against the plain bootstrap's:")
        for name, widths in zip(EASY, pool.map(width_against_the_bootstrap, EASY), strict=True):
            print(name, *(f"{figure} {ratio:.2f}" for figure, ratio in widths.items()), sep="; ")
