"""The two results that a model's advice rests on, in words."""

import math

from helpers.language import tr, tr_later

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
    "recall": tr_later("""The aim is to catch at least {limit} of the positives, and it catches
        {value}."""),
    "precision": tr_later("""The aim is that at least {limit} of the flags are right, and {value}
        are."""),
    "share_flagged": tr_later("""The aim is to flag at most {limit} of the rows, and it flags
        {value}."""),
}
_STATUSES = {
    MET: tr_later("So it meets the aim."),
    PROBABLY_MET: tr_later("So it meets the aim on these rows, but it may not on others."),
    PROBABLY_MISSED: tr_later("So it does not meet the aim on these rows, but that could be luck."),
    MISSED: tr_later("So it misses the aim, by more than luck."),
}
_RIVALS = {
    "cost": tr_later("For each 1,000 rows it costs {ours}, and {rule} costs {theirs}."),
    "precision": tr_later("""Its flags are right {ours} of the time, and flags at random would be
        right {theirs} of the time."""),
    "recall": tr_later("""It catches {ours} of the positives, but flagging every row would catch
        them all, with enough of the flags right for this aim."""),
}
_COSTED = {FLAG_NONE: tr_later("flagging nothing"), FLAG_ALL: tr_later("flagging every row")}
_WITH_NO_MODEL = {
    FLAG_NONE: tr_later("With no model, the cheapest rule on these rows is to flag nothing."),
    FLAG_ALL: tr_later("On these rows, the best rule with no model is to flag every row."),
}


def against_the_target(model: Figures) -> list[str]:
    target = model["target"]
    if not target or math.isnan(target["value"]):
        return []
    low, high = percent(target["low"]), percent(target["high"])
    value, limit = percent(target["value"]), f"{100 * target['limit']:.4g}%"
    if target["status"] == PROBABLY_MISSED and value == percent(target["limit"]):
        value = (
            tr("just over {limit}").format(limit=limit)
            if target["value"] > target["limit"]
            else tr("just under {limit}").format(limit=limit)
        )
    if not math.isnan(target["low"]):
        value = tr("{value} (95% interval: {low} to {high})").format(
            value=value, low=low, high=high
        )
    measured = tr(_MEASURED[target["metric"]]).format(value=value, limit=limit)
    return [measured, tr(_STATUSES[target["status"]])]


def against_no_model(model: Figures) -> list[str]:
    rival = model["no_model"]
    metric, low, high = rival["metric"], rival["lead"]["low"], rival["lead"]["high"]
    if low == high == 0:
        return [tr("You can do that without a model.")]
    ours, theirs = (
        number(each, metric) if metric == "cost" else percent(each)
        for each in (model["metrics"][metric]["value"], rival["value"])
    )
    rule = tr(_COSTED.get(rival["rule"], ""))
    compared = tr(_RIVALS[metric]).format(ours=ours, theirs=theirs, rule=rule)
    if math.isnan(low):
        return [compared, tr("These rows cannot say how much of that difference is luck.")]
    if low > 0 and model["advice"] == DO_NOT_USE:
        return [compared, tr("So it is better than chance, but not good enough for this aim.")]
    if high == 0:
        return [compared, tr("So for this aim, it is no better than using no model.")]
    least, most = (points(abs(each), metric) for each in ((high, low) if high < 0 else (low, high)))
    amount = "{number}" if metric == "cost" else tr("{number} percentage points")
    if low > 0:
        verdict = tr("""So it is better than using no model, by between {least} and {most} (a 95%
            interval).""").format(least=least, most=amount.format(number=most))
    elif high < 0:
        verdict = tr("""So it is worse than using no model, by between {least} and {most} (a 95%
            interval).""").format(least=least, most=amount.format(number=most))
    elif metric == "cost":
        verdict = tr("""In truth it may be from {least} worse to {most} better (a
            95% interval).""").format(least=least, most=most)
    else:
        verdict = tr("""In truth it may be from {least} percentage points worse to {most} better (a
            95% interval).""").format(least=least, most=most)
    sentences = [compared, verdict]
    if metric == "cost":
        sentences.append(
            tr("No model means the cheaper of flagging nothing and flagging every row.")
        )
    return sentences


def with_no_model(model: Figures) -> list[str]:
    """Flags at random are a yardstick, and nothing to advise."""
    rule = model["no_model"]["rule"]
    return [tr(_WITH_NO_MODEL[rule])] if rule in _WITH_NO_MODEL else []
