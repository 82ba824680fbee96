"""What the figures show, in sentences that give no advice."""

import math
from functools import partial

from ._advice import (
    best_first,
    lead_in,
    leader,
)
from ._labels import named
from ._measure import Figures
from ._terms import (
    MEANINGS,
    count,
    counts,
    has_no_threshold,
    in_a_sentence,
    never_found,
    no_model,
    number,
    percent,
    shortened,
    threshold,
    weakest_first,
)

_AIMS = (
    "what each mistake costs (--cost-fp and --cost-fn), the share to catch (--min-recall), the"
    " share of flags that must be right (--min-precision), or the most to flag (--max-flagged)"
)


def description(figures: Figures) -> list[str]:
    """With no aim, nothing says what is good enough. So this gives figures, and asks for one."""
    models = figures["models"]
    first = models[0]
    if len(models) == 2:
        found = [_comparison(figures), leads(figures)]
    elif has_no_threshold(first):
        found = [_how_sure(figures, "roc_auc")]
    elif "classes" in first:
        found = [_worst_class(first), f"{_how_sure(figures, 'accuracy')} {effect(figures, first)}"]
    else:
        found = [effect(figures, first), _how_sure(figures, "recall")]
    return [*found, _request(first)]


def _comparison(figures: Figures) -> str:
    names = [each["name"] for each in figures["models"]]
    winner = best_first(figures)[0]
    if figures["decision"]["winner"] is None:
        return f"These rows do not show that either {names[0]} or {names[1]} is the better model."
    if "roc_auc" in winner["metrics"]:
        return f"Of the two, {winner['name']} is better at giving positives the higher scores."
    return f"Of the two, {winner['name']} gets more rows right."


def _worst_class(model: Figures) -> str:
    """This leads, since a high accuracy in bold would pass for advice."""
    name, worst = model["name"], weakest_first(model)[0]
    if lost := [each["label"] for each in never_found(model)]:
        return f"Of the {len(model['classes']):,} classes, {name} never finds {named(lost)}."
    return (
        f"In its weakest class, {worst['label']!r}, {name} finds"
        f" {percent(worst['recall']['value'])} of the rows."
    )


def _request(model: Figures) -> str:
    if "classes" in model:
        return (
            "This is not advice to use a model. Decide how much of each class must be found, and"
            " compare that with the class's recall."
        )
    if model["threshold"] is None:
        return (
            "This is not advice to use a model. For that, give scores (--score) and an aim:"
            f" {_AIMS}."
        )
    request = f"This is not advice to use a model. For that, give an aim: {_AIMS}."
    if has_no_threshold(model):
        return (
            f"{request} The scores do not lie between 0 and 1, so there is no usual place to cut"
            " them. To see what one place catches and misses, give a threshold (--threshold)."
        )
    return request


def effect(figures: Figures, model: Figures) -> str:
    """What one model does with these rows."""
    name, amounts = model["name"], "weighted" if figures["weighted"] else "plain"
    if "classes" in model:
        if not model["most_confused"]:
            return f"No class is mistaken for another by {name}."
        worst = model["most_confused"][0]
        return (
            f"The commonest mistake of {name} is to say {worst['prediction']!r} when the truth is"
            f" {worst['truth']!r} ({amounts} count: {count(worst['rows'])})."
        )
    if model["threshold"] == math.inf:
        if why := model.get("recommendation", {}).get("out_of_reach"):
            return f"For this aim, {name} can flag nothing. {why}"
        return f"Here {name} flags nothing, whatever the score."
    sentence = (
        "As predicted, {name} flags {share} of the rows: it catches {tp} of {positives} positives,"
        " and wrongly flags {fp} of {negatives} negatives{weighted}."
        if model["threshold"] is None
        else "At threshold {threshold}, {name} flags {share} of the rows: it catches {tp} of"
        " {positives} positives, and wrongly flags {fp} of {negatives} negatives{weighted}."
    )
    return sentence.format(
        name=name,
        threshold=model["threshold"] is not None and threshold(model),
        share=percent(model["share_flagged"]["value"]),
        weighted=" (weighted counts)" if figures["weighted"] else "",
        **counts(model["confusion"]),
    )


def unanswered(model: Figures) -> str:
    if not model["unanswered"]:
        return f"Every row got an answer from {model['name']}."
    commonest = ", ".join(
        f"{shortened(each['text'])!r} ({each['rows']:,})"
        for each in model["commonest_unanswered"][:3]
    )
    return (
        f"{model['unanswered']:,} rows got no answer from {model['name']}, and count as wrong."
        f" The commonest are {commonest}."
    )


def _how_sure(figures: Figures, metric: str) -> str:
    model, baselines = figures["models"][0], no_model(figures)
    figure = model["metrics"][metric]
    write = percent if metric in ("recall", "accuracy") else partial(number, metric=metric)
    subject = f"{in_a_sentence(metric)} ({MEANINGS[metric]})"
    opening = f"For {model['name']}, {subject} is {write(figure['value'])}"
    if metric in baselines:
        opening += f" against {write(baselines[metric])} with no model"
    if math.isnan(figure["low"]):
        return f"{opening}, but these rows cannot say how sure that is."
    return (
        f"{opening}, and on more rows like these it would probably be {write(figure['low'])} to"
        f" {write(figure['high'])} (a 95% interval)."
    )


def leads(figures: Figures) -> str:
    """Where the deciding figures disagree, the reader needs to hear both."""
    deciding = figures["decision"]["metrics"]
    agree = len({leader(figures, each) for each in deciding}) == 1
    return " ".join(_lead(figures, each) for each in deciding[: 1 if agree else 2])


def _lead(figures: Figures, metric: str) -> str:
    """How far the model that did better on these rows is ahead, and whether that could be luck."""
    gap = figures["comparison"][metric]
    subject = f"{in_a_sentence(metric)} ({MEANINGS[metric]})"
    if math.isnan(gap["value"]):
        return f"On {subject} they cannot be compared, since one flags nothing."
    if gap["low"] == gap["high"] == 0:
        return f"On {subject} there is no difference: they treat these rows just alike."
    better, worse, lead = lead_in(figures, metric, metric)
    least, most = lead["low"], lead["high"]
    ours, theirs = (number(each["metrics"][metric]["value"], metric) for each in (better, worse))
    if leader(figures, metric) is not None:
        return (
            f"On {subject}, {better['name']} is ahead, with {ours} against {theirs}. That is more"
            f" than luck: its true lead is probably {number(least, metric)} to"
            f" {number(most, metric)} (a 95% interval)."
        )
    seen = f"On {subject}, {better['name']} has {ours} and {worse['name']} has {theirs}"
    if math.isnan(least):
        return f"{seen}, but these rows cannot say how much of that is luck."
    return (
        f"{seen}, which could be luck: in truth {better['name']} may be anywhere from"
        f" {number(-least, metric)} worse to {number(most, metric)} better (a 95% interval)."
    )
