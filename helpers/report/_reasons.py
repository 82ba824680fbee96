"""The two results that a model's advice rests on, in words."""

import math

from ._advice import (
    DO_NOT_USE,
    FLAG_ALL,
    FLAG_NONE,
    MET,
    MISSED,
    PROBABLY_MET,
    PROBABLY_MISSED,
)
from ._measure import Figures
from ._terms import number, percent, points

_MEASURED = {
    "recall": "The aim is to catch at least {limit} of the positives, and it catches {value}.",
    "precision": "The aim is that at least {limit} of the flags are right, and {value} are.",
    "share_flagged": "The aim is to flag at most {limit} of the rows, and it flags {value}.",
}
_STATUSES = {
    MET: "So it meets the aim.",
    PROBABLY_MET: "So it meets the aim on these rows, but it may not on others.",
    PROBABLY_MISSED: "So it does not meet the aim on these rows, but that could be luck.",
    MISSED: "So it misses the aim, by more than luck.",
}
_RIVALS = {
    "cost": "For each 1,000 rows it costs {ours}, and {rule} costs {theirs}.",
    "precision": "Its flags are right {ours} of the time, and flags at random would be right"
    " {theirs} of the time.",
    "recall": "It catches {ours} of the positives, but flagging every row would catch them all,"
    " with enough of the flags right for this aim.",
}
_COSTED = {FLAG_NONE: "flagging nothing", FLAG_ALL: "flagging every row"}
_WITH_NO_MODEL = {
    FLAG_NONE: "With no model, the cheapest rule on these rows is to flag nothing.",
    FLAG_ALL: "On these rows, the best rule with no model is to flag every row.",
}


def against_the_target(model: Figures) -> list[str]:
    target = model["target"]
    if not target or math.isnan(target["value"]):
        return []
    low, high = percent(target["low"]), percent(target["high"])
    bounds = "" if math.isnan(target["low"]) else f" (95% interval: {low} to {high})"
    value, limit = percent(target["value"]), f"{100 * target['limit']:.4g}%"
    if target["status"] == PROBABLY_MISSED and value == percent(target["limit"]):
        value = f"just {'over' if target['value'] > target['limit'] else 'under'} {limit}"
    measured = _MEASURED[target["metric"]].format(value=value + bounds, limit=limit)
    return [measured, _STATUSES[target["status"]]]


def against_no_model(model: Figures) -> list[str]:
    rival = model["no_model"]
    metric, low, high = rival["metric"], rival["lead"]["low"], rival["lead"]["high"]
    if low == high == 0:
        return ["You can do that without a model."]
    ours, theirs = (
        number(each, metric) if metric == "cost" else percent(each)
        for each in (model["metrics"][metric]["value"], rival["value"])
    )
    compared = _RIVALS[metric].format(ours=ours, theirs=theirs, rule=_COSTED.get(rival["rule"]))
    if math.isnan(low):
        return [compared, "These rows cannot say how much of that difference is luck."]
    if low > 0 and model["advice"] == DO_NOT_USE:
        return [compared, "So it is better than chance, but not good enough for this aim."]
    if high == 0:
        return [compared, "So for this aim, it is no better than using no model."]
    if low > 0:
        verdict = "So it is better than using no model, by between {low} and {high}{unit}"
    elif high < 0:
        verdict = "So it is worse than using no model, by between {high} and {low}{unit}"
    else:
        verdict = "In truth it may be from {low}{unit} worse to {high} better"
    unit = "" if metric == "cost" else " percentage points"
    verdict = verdict.format(
        low=points(abs(low), metric), high=points(abs(high), metric), unit=unit
    )
    sentences = [compared, f"{verdict} (a 95% interval)."]
    if metric == "cost":
        sentences.append("No model means the cheaper of flagging nothing and flagging every row.")
    return sentences


def with_no_model(model: Figures) -> list[str]:
    """Flags at random are a yardstick, and nothing to advise."""
    rule = model["no_model"]["rule"]
    return [_WITH_NO_MODEL[rule]] if rule in _WITH_NO_MODEL else []
