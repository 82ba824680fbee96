"""Draw test sets from known populations, and count how often the report is right about them."""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import numpy as np
import pandas as pd
from populations import DESIGNS, Rows
from scipy.stats import norm
from threadpoolctl import threadpool_limits

from helpers.report import evaluate

COSTS: Rows = {"cost_fp": 1, "cost_fn": 10}
AIMS: dict[str, Rows] = {
    "No aim": {},
    "Costs": COSTS,
    "A recall": {"min_recall": 0.8},
    "A precision": {"min_precision": 0.3},
    "A budget": {"max_flagged": "5%"},
}
# Designs for two equal models. Each is drawn this often: once for validation, and then to test.
TWINS = {
    "100 positives in 1,000": 2,
    "A weak model, 150 in 3,000": 4,
    "12 positives in 240": 2,
    "60 very uneven groups": 2,
    "300 and 3,000, weighted to 2%": 2,
    "1,000 of each, weighted to 0.1%": 2,
    "Own threshold, 100 in 1,000": 1,
}
COLUMNS = {
    "Shares and F1": "(accuracy|precision|recall|f1|fpr|share_flagged).*",
    "ROC AUC": "roc_auc",
    "AP": "average_precision",
    "Averaged F1": "(macro|weighted)_f1",
    "Cost": "cost",
    "Differences": "difference .*",
}
LEAD = "difference from no model"


def report_on(rows: Rows) -> Rows:
    has_costs = "y_score" in rows and not rows.keys() & {
        "max_flagged",
        "min_recall",
        "min_precision",
    }
    return evaluate(**(COSTS if has_costs else {}) | rows).to_dict()


def figures(report: Rows) -> dict[str, Rows]:
    """The first model's intervals, and those for its lead over the second and over no model."""
    first = report["models"][0]
    flagged = {name: first[name] for name in first.keys() & {"share_flagged"}}
    gaps = {f"difference in {name}": gap for name, gap in report["comparison"].items()}
    if first["advice"]:
        gaps[LEAD] = first["no_model"]["lead"]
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
    first, second = found
    saving = min(share * COSTS["cost_fn"], (1 - share) * COSTS["cost_fp"]) - first["cost"]
    lead = saving if "baseline_cost" in report else max(first["precision"] - share, 0)
    return (
        first | {f"difference in {key}": first[key] - second[key] for key in first} | {LEAD: lead}
    )


def drawn(name: str, rng: np.random.Generator) -> Rows:
    while len(np.unique((rows := DESIGNS[name](rng, 1))["y_true"])) < 2:
        pass
    return rows


def trial(name: str, truths: dict[str, float], seed: int) -> dict[str, float]:
    """For each figure: 1 if its interval held the truth, 0 if not, and nan if there was none."""
    rows = drawn(name, np.random.default_rng(seed))
    report = report_on(rows)
    if rows.get("threshold", 0) is None:
        truths = truths | truths_at(report, DESIGNS[name].keywords["share"])
    found = figures(report)
    held = {
        figure: np.nan if each["low"] is None else each["low"] <= truths[figure] <= each["high"]
        for figure, each in found.items()
    }
    real = {"gap found": "difference in roc_auc" if "y_score" in rows else "difference in macro_f1"}
    real |= {"lead found": LEAD} if truths.get(LEAD, 0) > 0 else {}
    return held | {column: (found[figure]["low"] or 0) > 0 for column, figure in real.items()}


def coverage(name: str, trials: int) -> list[str]:
    """Each cell has the worst of the figures of its kind, among the intervals that were given."""
    truths = truths_in(name)
    held = pd.DataFrame([trial(name, truths, seed) for seed in range(trials)], dtype=float)
    often = held.loc[:, held.notna().mean() >= 0.1]  # fewer are too few to judge
    worst = [often.filter(regex=f"^{kind}$").mean().min() for kind in COLUMNS.values()]
    declined = held.drop(columns="lead found", errors="ignore").isna().mean().max()
    rough = [declined, *held.mean().reindex(["gap found", "lead found"])]
    return [
        name,
        *(f"{x:.1%}" if x == x else "" for x in worst),
        *(f"{x:.0%}" if x == x else "" for x in rough),
    ]


def twin_trial(name: str, aim: Rows, seed: int) -> tuple[bool, bool]:
    """Whether one of two equal models wins, and whether the use of pure noise is advised."""
    rng = np.random.default_rng(seed)
    parts = [drawn(name, rng) for _ in range(TWINS[name])]
    rows: Rows = {
        key: np.concatenate([part[key] for part in parts])
        for key in parts[0].keys() & {"y_true", "y_score", "weight", "group"}
    }
    if len(parts) > 1:
        chooses = np.arange(len(rows["y_true"])) < len(parts[0]["y_true"])
        rows["split"] = np.where(chooses, "validation", "test")
    shared = rows.pop("y_score")
    first, second, noise = (rng.normal(mean, 0.5) for mean in (shared, shared, 0 * shared))
    twins = evaluate(**rows, y_score=first, second_score=second, **aim).to_dict()
    useless = evaluate(**rows, y_score=noise, **aim).to_dict()
    return twins["decision"]["winner"] is not None, useless["models"][0]["advice"] == "use"


def false_verdicts(name: str, trials: int) -> list[str]:
    trials //= 3  # each is run for every aim
    rates = np.array(
        [np.mean([twin_trial(name, aim, n) for n in range(trials)], 0) for aim in AIMS.values()]
    )
    return [name, *(f"{each:.1%}" for each in [*rates[:, 0], rates[:, 1].max()])]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=3000)
    parser.add_argument("--only", default="", help="the designs whose names hold this text")
    options = parser.parse_args()
    found = ["No interval", "Better model found", "Lead over no model found"]
    tables = [
        (coverage, list(DESIGNS), [*COLUMNS, *found]),
        (false_verdicts, list(TWINS), [*AIMS, "Noise advised"]),
    ]
    with ProcessPoolExecutor(initializer=threadpool_limits, initargs=(1,)) as pool:
        for measure, names, columns in tables:
            print(f"\n| Test sets | {' | '.join(columns)} |\n{'|---' * (len(columns) + 1)}|")
            wanted = [name for name in names if options.only in name]
            for row in pool.map(partial(measure, trials=options.trials), wanted):
                print(f"| {' | '.join(row)} |", flush=True)
