"""What the figures show, in sentences that give no advice."""

import math
from functools import partial

from helpers.language import tr, tr_later

from ._advice import (
    best_first,
    lead_in,
    leader,
)
from ._labels import named
from ._measure import Figures
from ._terms import (
    count,
    counts,
    explained,
    has_no_threshold,
    never_found,
    no_model,
    number,
    percent,
    shortened,
    threshold,
    weakest_first,
)

_AIMS = tr_later("""what each mistake costs (--cost-fp and --cost-fn), the share to catch
    (--min-recall), the share of flags that must be right (--min-precision), or the most to flag
    (--max-flagged)""")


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
        return tr("""These rows do not show that either {first} or {second} is
            the better model.""").format(first=names[0], second=names[1])
    if "roc_auc" in winner["metrics"]:
        return tr("""Of the two, {name} is better at giving positives the
            higher scores.""").format(name=winner["name"])
    return tr("Of the two, {name} gets more rows right.").format(name=winner["name"])


def _worst_class(model: Figures) -> str:
    """This leads, since a high accuracy in bold would pass for advice."""
    name, worst = model["name"], weakest_first(model)[0]
    if lost := [each["label"] for each in never_found(model)]:
        return tr("""Of the {count:,} classes, {name} never
            finds {lost}.""").format(count=len(model["classes"]), name=name, lost=named(lost))
    return tr("In its weakest class, {label!r}, {name} finds {value} of the rows.").format(
        label=worst["label"], name=name, value=percent(worst["recall"]["value"])
    )


def _request(model: Figures) -> str:
    if "classes" in model:
        return tr("""This is not advice to use a model. Decide how much of each class must be found,
            and compare that with the class's recall.""")
    if model["threshold"] is None:
        return tr("""This is not advice to use a model. For that, give scores (--score) and an aim:
            {aims}.""").format(aims=tr(_AIMS))
    request = tr("""This is not advice to use a model. For that, give
        an aim: {aims}.""").format(aims=tr(_AIMS))
    if has_no_threshold(model):
        return tr("""{request} The scores do not lie between 0 and 1, so there is no usual place to
            cut them. To see what one place catches and misses, give a threshold
            (--threshold).""").format(request=request)
    return request


def effect(figures: Figures, model: Figures) -> str:
    """What one model does with these rows."""
    name = model["name"]
    if "classes" in model:
        if not model["most_confused"]:
            return tr("No class is mistaken for another by {name}.").format(name=name)
        worst = model["most_confused"][0]
        sentence = tr("""The commonest mistake of {name} is to say {prediction!r} when the truth is
            {truth!r} (plain count: {rows}).""")
        if figures["weighted"]:
            sentence = tr("""The commonest mistake of {name} is to say {prediction!r} when the truth
                is {truth!r} (weighted count: {rows}).""")
        return sentence.format(**worst | {"name": name, "rows": count(worst["rows"])})
    if model["threshold"] == math.inf:
        if why := model.get("recommendation", {}).get("out_of_reach"):
            return tr("For this aim, {name} can flag nothing. {why}").format(name=name, why=why)
        return tr("Here {name} flags nothing, whatever the score.").format(name=name)
    sentence = (
        tr("""As predicted, {name} flags {share} of the rows: it catches {tp} of {positives}
            positives, and wrongly flags {fp} of {negatives} negatives{note}.""")
        if model["threshold"] is None
        else tr("""At threshold {threshold}, {name} flags {share} of the rows: it catches {tp} of
            {positives} positives, and wrongly flags {fp} of {negatives} negatives{note}.""")
    )
    return sentence.format(
        name=name,
        threshold=model["threshold"] is not None and threshold(model),
        share=percent(model["share_flagged"]["value"]),
        note=" " + tr("(weighted counts)") if figures["weighted"] else "",
        **counts(model["confusion"]),
    )


def unanswered(model: Figures) -> str:
    if not model["unanswered"]:
        return tr("Every row got an answer from {name}.").format(name=model["name"])
    commonest = tr(", ").join(
        f"{shortened(each['text'])!r} ({each['rows']:,})"
        for each in model["commonest_unanswered"][:3]
    )
    return tr("""{unanswered:,} rows got no answer from {name}, and count as wrong. The commonest
        are {commonest}.""").format(
        unanswered=model["unanswered"], name=model["name"], commonest=commonest
    )


def _how_sure(figures: Figures, metric: str) -> str:
    model, baselines = figures["models"][0], no_model(figures)
    figure = model["metrics"][metric]
    write = percent if metric in ("recall", "accuracy") else partial(number, metric=metric)
    sentences = {  # by whether there is a figure with no model, and whether it lacks an interval
        (True, True): tr("""For {name}, {figure} is {value} against {baseline} with no model, but
            these rows cannot say how sure that is."""),
        (False, True): tr("""For {name}, {figure} is {value}, but these rows cannot say how sure
            that is."""),
        (True, False): tr("""For {name}, {figure} is {value} against {baseline} with no model, and
            on more rows like these it would probably be {low} to {high} (a 95% interval)."""),
        (False, False): tr("""For {name}, {figure} is {value}, and on more rows like these it would
            probably be {low} to {high} (a 95% interval)."""),
    }
    values = figure | {"baseline": baselines.get(metric, math.nan)}
    return sentences[metric in baselines, math.isnan(figure["low"])].format(
        name=model["name"], figure=explained(metric), **{key: write(values[key]) for key in values}
    )


def leads(figures: Figures) -> str:
    """Where the deciding figures disagree, the reader needs to hear both."""
    deciding = figures["decision"]["metrics"]
    agree = len({leader(figures, each) for each in deciding}) == 1
    return " ".join(_lead(figures, each) for each in deciding[: 1 if agree else 2])


def _lead(figures: Figures, metric: str) -> str:
    """How far the model that did better on these rows is ahead, and whether that could be luck."""
    gap = figures["comparison"][metric]
    figure = explained(metric)
    if math.isnan(gap["value"]):
        return tr("""On {figure} they cannot be compared, since one
            flags nothing.""").format(figure=figure)
    if gap["low"] == gap["high"] == 0:
        return tr("""On {figure} there is no difference: they treat these
            rows just alike.""").format(figure=figure)
    better, worse, lead = lead_in(figures, metric, metric)
    least, most = lead["low"], lead["high"]
    ours, theirs = (number(each["metrics"][metric]["value"], metric) for each in (better, worse))
    if leader(figures, metric) is not None:
        return tr("""On {figure}, {name} is ahead, with {ours} against {theirs}. That is more than
            luck: its true lead is probably {least} to {most} (a 95% interval).""").format(
            figure=figure,
            name=better["name"],
            ours=ours,
            theirs=theirs,
            least=number(least, metric),
            most=number(most, metric),
        )
    ahead, behind = better["name"], worse["name"]
    if math.isnan(least):
        return tr("""On {figure}, {ahead} has {ours} and {behind} has {theirs}, but these rows
            cannot say how much of that is
            luck.""").format(figure=figure, ahead=ahead, ours=ours, behind=behind, theirs=theirs)
    return tr("""On {figure}, {ahead} has {ours} and {behind} has {theirs}, which could be luck: in
        truth {ahead} may be anywhere from {least} worse to {most} better (a
        95% interval).""").format(
        figure=figure,
        ahead=ahead,
        ours=ours,
        behind=behind,
        theirs=theirs,
        least=number(-least, metric),
        most=number(most, metric),
    )
