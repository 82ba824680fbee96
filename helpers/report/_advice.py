"""Whether to use each model, and which of two is the better. All that advises is read from here."""

import math

import numpy as np

from helpers._inputs import Array
from helpers.language import tr_later

from ._aim import Aim
from ._measure import Figures, measured
from ._rows import Rows

USE, DO_NOT_USE, CANNOT_TELL = "use", "do not use", "cannot tell"
MET, PROBABLY_MET, PROBABLY_MISSED, MISSED = "met", "probably met", "probably missed", "missed"
FLAG_NONE, FLAG_ALL, AT_RANDOM = (
    tr_later("flag nothing"),
    tr_later("flag every row"),
    tr_later("flag at random"),
)
LOWER_IS_BETTER = {"cost", "lowest_cost", "fpr", "share_flagged"}


def advise(
    model: Figures, rows: Rows, flagged: Array, aim: Aim, budget: float | None, confidence: float
) -> Figures:
    """The advice, from the test rows alone, with the two results that it rests on."""
    rival, target = _against_no_model(rows, flagged, aim, confidence), _target(model, aim, budget)
    if rival["lead"]["high"] <= 0 or (target and target["status"] == MISSED):
        advice = DO_NOT_USE
    else:
        advice = USE if rival["lead"]["low"] > 0 else CANNOT_TELL
    return {"advice": advice, "no_model": rival, "target": target}


def _against_no_model(rows: Rows, flagged: Array, aim: Aim, confidence: float) -> Figures:
    """What someone with this aim would do with no model, and the model's `lead` over that."""
    none, every = np.zeros_like(flagged), np.ones_like(flagged)
    shares = rows.class_sizes / rows.class_sizes.sum()
    if aim.costs:
        savings = [
            measured("cost", rows, each, flagged, **aim.costs, confidence=confidence)
            for each in (none, every)
        ]
        # It must beat both rules, since these rows may be wrong about which is the cheaper.
        lead = {end: float(np.min([each[end] for each in savings])) for end in savings[0]}
        cost_of_all, cost_of_none = (shares * [aim.cost_fp, aim.cost_fn]).tolist()
        rule = FLAG_NONE if cost_of_none <= cost_of_all else FLAG_ALL
        metric, value = "cost", min(cost_of_all, cost_of_none)
    else:
        # Rows picked at random have the prevalence as their precision, however many they are.
        rule, metric, value = AT_RANDOM, "precision", float(shares[1])
        if aim.min_precision is not None and value >= aim.min_precision:
            rule, metric, value = FLAG_ALL, "recall", 1.0
        # To flag nothing is to pick no rows at random, so it leads by nothing.
        ours = flagged if flagged.any() or rule == FLAG_ALL else every
        lead = measured(metric, rows, ours, every, confidence=confidence)
    return {"rule": rule, "metric": metric, "value": value, "lead": lead}


def _target(model: Figures, aim: Aim, budget: float | None) -> Figures | None:
    """The floor or the budget, and where the model's interval lies against it."""
    limits = {"recall": aim.min_recall, "precision": aim.min_precision, "share_flagged": budget}
    metric = next((name for name, limit in limits.items() if limit is not None), None)
    if metric is None:
        return None
    limit, figure = float(limits[metric] or 0), (model["metrics"] | model)[metric]
    sign = -1 if metric in LOWER_IS_BETTER else 1
    value, *ends = (sign * (figure[key] - limit) for key in ("value", "low", "high"))
    if all(end < 0 for end in ends) or math.isnan(value):
        status = MISSED
    elif all(end >= 0 for end in ends):
        status = MET
    else:
        status = PROBABLY_MET if value >= 0 else PROBABLY_MISSED
    return {"metric": metric, "limit": limit, "status": status, **figure}


def decision(figures: Figures, aim: Aim) -> Figures:
    """A model wins if it leads on each deciding figure. With an aim, it must be worth using."""
    number = better_model(figures, deciding := _deciding(figures["comparison"], aim))
    wins = number is not None and figures["models"][number]["advice"] in (USE, None)
    return {"metrics": deciding, "winner": figures["models"][number]["name"] if wins else None}


def better_model(figures: Figures, deciding: list[str]) -> int | None:
    # A lead in cost may be the luck of the thresholds. Then it goes when each gets its best.
    checks = figures["comparison"].keys() & {"lowest_cost"}
    leaders = {leader(figures, name) for name in [*deciding, *checks]}
    return leaders.pop() if len(leaders) == 1 else None


def best_first(figures: Figures) -> list[Figures]:
    """The models, starting with the winner, or with the only one to use."""
    models = list(figures["models"])
    if (choice := figures.get("decision")) and choice["winner"] is not None:
        return models[::-1] if leader(figures, choice["metrics"][0]) else models
    return sorted(models, key=lambda each: each["advice"] != USE)


def leader(figures: Figures, metric: str) -> int | None:
    """The number of the model that is better by one metric, by an interval that leaves out zero."""
    gap = figures["comparison"][metric]
    if not (gap["low"] > 0 or gap["high"] < 0):
        return None
    return int((gap["value"] > 0) == (metric in LOWER_IS_BETTER))


def lead_in(figures: Figures, chosen_by: str, metric: str) -> tuple[Figures, Figures, Figures]:
    """The model that did better on `chosen_by`, the other, and the first's lead in `metric`."""
    gaps = figures["comparison"]
    order = -1 if gaps[chosen_by]["value"] * (-1 if chosen_by in LOWER_IS_BETTER else 1) < 0 else 1
    sign = -order if metric in LOWER_IS_BETTER else order
    value, *ends = (0 + sign * gaps[metric][key] for key in ("value", "low", "high"))
    ahead, behind = figures["models"][::order]
    return ahead, behind, {"value": value, "low": min(ends), "high": max(ends)}


def _deciding(gaps: Figures, aim: Aim) -> list[str]:
    def if_measured(metric: str) -> list[str]:
        return [] if math.isnan(gaps[metric]["low"]) else [metric]

    if own := gaps.keys() & {"cost", "recall_within_budget"}:
        return list(own)
    if "roc_auc" not in gaps:
        return ["accuracy", *if_measured("f1" if "f1" in gaps else "macro_f1")]
    ranking = ["roc_auc", *if_measured("average_precision")]
    if not aim.goal:
        return ranking
    # Under a floor, a model can lead just because its threshold fell luckily. Its ranking cannot.
    return ["recall" if aim.min_recall is None else "precision", ranking[-1]]
