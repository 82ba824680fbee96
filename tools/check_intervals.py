"""Simulate test sets from a known population, and count how often a 95% interval is right."""

import argparse
import warnings
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from helpers import metrics
from helpers.report import evaluate

PREVALENCE, THRESHOLD = 0.1, 1.2
LARGE = 30_000  # rows, enough for the report to redraw bundles
RANKING = {name: getattr(metrics, f"{name}_score") for name in ("roc_auc", "average_precision")}
LABELLED = {
    name: getattr(metrics, f"{name}_score") for name in ("accuracy", "precision", "recall", "f1")
}


def draw(rows: int, seed: int) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]:
    """The truth, and the scores of a better and a worse model that share some of their noise."""
    rng = np.random.default_rng(seed)
    truth = rng.random(rows) < PREVALENCE
    better = rng.normal(1.5 * truth)
    return truth, better, rng.normal(better, 0.7)


def true_values() -> dict[str, float]:
    truth, better, worse = draw(20_000_000, seed=10**6)
    values = {name: metric(truth, better >= THRESHOLD) for name, metric in LABELLED.items()}
    values |= {name: metric(truth, better) for name, metric in RANKING.items()}
    return values | {"difference": values["roc_auc"] - metrics.roc_auc_score(truth, worse)}


def as_interval(figure: dict[str, float | None]) -> metrics.Interval:
    return metrics.Interval(*(np.nan if each is None else each for each in figure.values()))


def in_groups(seed: int, groups: int = 200) -> dict[str, NDArray[Any]]:
    """Groups of 1 to 19 rows, which share most of their noise and most of their labels.

    Each row alone is drawn as before, so the true values are the same.
    """
    rng = np.random.default_rng(seed)
    group = np.repeat(np.arange(groups), rng.integers(1, 20, groups))
    chance = np.where(
        rng.random(len(group)) < 0.5, rng.random(groups)[group], rng.random(len(group))
    )
    truth = chance < PREVALENCE
    noise = 0.8 * rng.normal(size=groups)[group] + 0.6 * rng.normal(size=len(group))
    return {"y_true": truth, "y_score": 1.5 * truth + noise, "group": group}


def with_weights(seed: int, rows: int = 4_000) -> dict[str, NDArray[Any]]:
    """Half of the positives, and a tenth or a fifth of the negatives, by their score."""
    truth, scores, _ = draw(rows, seed)
    chance = np.where(truth, 0.5, np.where(scores > 0, 0.2, 0.1))
    kept = np.random.default_rng(seed + 1).random(len(truth)) < chance
    return {"y_true": truth[kept], "y_score": scores[kept], "weight": 1 / chance[kept]}


def two_models(seed: int) -> dict[str, NDArray[Any]]:
    return dict(zip(["y_true", "y_score", "second_score"], draw(LARGE, seed), strict=True))


def report_trial(
    sample: Callable[[int], dict[str, Any]], seed: int
) -> dict[tuple[str, str], metrics.Interval]:
    report = evaluate(**sample(seed), threshold=THRESHOLD, progress=False).to_dict()
    measured = report["models"][0]["metrics"]
    found = {(name, "report"): as_interval(measured[name]) for name in LABELLED | RANKING}
    if "comparison" in report:
        found["difference", "report"] = as_interval(report["comparison"]["roc_auc"])
    return found


def print_error_of_bundles(trials: int) -> None:
    """How far the ends of a large set's intervals lie from the plain bootstrap's."""
    gaps: dict[str, list[float]] = {"with bundles": [], "with another seed": []}
    for seed in range(trials):
        truth, scores, _ = draw(LARGE, seed)
        measured = evaluate(truth, scores, progress=False).to_dict()["models"][0]["metrics"]
        for name, metric in RANKING.items():
            plain, again = (
                metrics.bootstrap_interval(metric, truth, scores, random_state=n) for n in (1, 2)
            )
            for own, other in zip(gaps.values(), [as_interval(measured[name]), again], strict=True):
                own += [
                    abs(a - b) / (plain.high - plain.low) for a, b in zip(other, plain, strict=True)
                ]
    for way, own in gaps.items():
        print(f"  {way}, an end moves by {np.mean(own):.1%} of the width, at most {max(own):.1%}")


def one_trial(positives: int, seed: int) -> dict[tuple[str, str], metrics.Interval]:
    truth, better, worse = draw(round(positives / PREVALENCE), seed)
    flagged = better >= THRESHOLD
    warnings.simplefilter("ignore", metrics.MetricWarning)
    wilson = evaluate(truth, y_pred=flagged).to_dict()["models"][0]["metrics"]
    found = {(name, "Wilson"): as_interval(wilson[name]) for name in LABELLED}
    for name, metric in (LABELLED | RANKING).items():
        output = flagged if name in LABELLED else better
        found[name, "bootstrap"] = metrics.bootstrap_interval(
            metric, truth, output, random_state=seed + 1
        )
    found["difference", "bootstrap"] = metrics.bootstrap_difference(
        metrics.roc_auc_score, truth, better, worse, random_state=seed + 1
    )
    return found


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=500)
    designs = {
        "100-positives": partial(one_trial, 100),
        "10-positives": partial(one_trial, 10),
        "grouped": partial(report_trial, in_groups),
        "weighted": partial(report_trial, with_weights),
        "large": partial(report_trial, two_models),
        "large-grouped": partial(report_trial, partial(in_groups, groups=LARGE // 10)),
        "large-weighted": partial(report_trial, partial(with_weights, rows=6 * LARGE)),
    }
    parser.add_argument("--only", dest="designs", action="append", choices=designs)
    options = parser.parse_args()
    seeds = range(0, 2 * options.trials, 2)  # odd seeds are for the resampling
    truths = true_values()
    with ProcessPoolExecutor() as pool:
        for name in options.designs or designs:
            trials = list(pool.map(designs[name], seeds, chunksize=10))
            print(f"{name}, {len(trials)} trials")
            for key in trials[0]:
                covered = np.mean([t[key].low <= truths[key[0]] <= t[key].high for t in trials])
                print(f"  {key[0]:18} {key[1]:10} {covered:.1%}")
            if name == "large":
                print_error_of_bundles(trials=10)
