"""The sentences that open a report, in the terminal and on the page."""

import math
from functools import partial

from ._measure import Figures
from ._terms import (
    MEANINGS,
    count,
    counts,
    has_no_threshold,
    in_a_sentence,
    no_model,
    number,
    percent,
    shortened,
    threshold,
)
from ._winner import LOWER_IS_BETTER, leader

_ASK_FOR_A_THRESHOLD = (
    "The scores do not lie between 0 and 1, so there is no usual place to cut them. To see what is"
    " caught and missed, give a threshold (--threshold) or an aim (such as --min-recall 0.8)."
)


def facts(figures: Figures) -> dict[str, str]:
    """What was judged, each under a heading."""
    source, models = figures["source"], figures["models"]
    found = {"File": source["file"], "Predicted": _predicted(figures)}
    if source["file"]:
        kind = "predictions" if models[0]["threshold"] is None else "scores"
        found["Models"] = (
            f"The {kind} in column {models[0]['name']!r}."
            if len(models) == 1
            else f"The {kind} in columns {models[0]['name']!r} and {models[1]['name']!r}."
        )
    found["Rows"] = " ".join(_rows(figures))
    if "recommendation" in models[0]:
        found["Aim"] = " ".join(_aim(figures, models[0]["recommendation"]))
    return {heading: text for heading, text in found.items() if text}


def _predicted(figures: Figures) -> str:
    subject = repr(figures["source"]["truth"]) if figures["source"]["truth"] else "the label"
    if figures["positives"] is None:
        return f"Which of {len(figures['models'][0]['classes']):,} classes {subject} is."
    positive, negative = figures["positive_label"], figures["negative_label"]
    return f"Whether {subject} is {positive!r} (a positive) or {negative!r} (a negative)."


def _rows(figures: Figures) -> list[str]:
    rows, positives, source = figures["rows"], figures["positives"], figures["source"]
    sentences = [f"{rows:,} were tested."]
    if positives is not None:
        sentences = [
            f"{rows:,} were tested, and {positives:,} of them ({percent(positives / rows)}) are"
            " positives."
        ]
    if groups := figures["groups"]:
        sentences.append(
            f"The tested rows fall into {groups:,} groups by {source['group']!r}."
            if source["group"]
            else f"The tested rows fall into {groups:,} groups."
        )
    if figures["weighted"]:
        sentences.append(
            "Those are plain counts, of a sample that took some kinds of case more often than"
            " others. All other figures are weighted, to describe the whole that it came from."
        )
        if source["weight"]:
            sentences.append(f"Each row then counts as the number in column {source['weight']!r}.")
        if positives is not None:
            sentences.append(f"Of that whole, {percent(figures['prevalence'])} are positives.")
    return sentences


def _aim(figures: Figures, choice: Figures) -> list[str]:
    if "min_recall" in choice:
        aim = f"To catch at least {100 * choice['min_recall']:g}% of the positives."
    elif "min_precision" in choice:
        aim = f"That at least {100 * choice['min_precision']:g}% of the flags are right."
    elif isinstance(choice.get("max_flagged"), str):
        aim = f"To flag at most {100 * figures['budget']:g}% of the rows."
    elif "max_flagged" in choice:
        aim = f"To flag at most {choice['max_flagged']:,.0f} rows ({percent(figures['budget'])})."
    else:
        aim = (
            f"The lowest cost, if a false alarm costs {choice['cost_fp']:,g} and a missed positive"
            f" costs {choice['cost_fn']:,g}."
        )
    if any(each["threshold"] != each["recommendation"]["threshold"] for each in figures["models"]):
        best = (f"{threshold(m['recommendation'])} for {m['name']}" for m in figures["models"])
        return [
            aim,
            f"The best threshold for that is {' and '.join(best)}, but the figures here are at the"
            " threshold that was given.",
        ]
    if choice["held_out"]:
        return [
            aim,
            f"Thresholds were chosen on {figures['validation_rows']:,} other rows, and then tested"
            " on these.",
        ]
    return [
        aim,
        "These same rows chose the threshold, so the figures at it are optimistic. Confirm them on"
        " other rows.",
    ]


def answer(figures: Figures) -> list[str]:
    """What to use, what it does, and how sure that is, in two or three sentences."""
    models = figures["models"]
    if len(models) == 2:
        return _which_model(figures)
    model = models[0]
    if has_no_threshold(model):
        return [_how_sure(figures, "roc_auc"), _ASK_FOR_A_THRESHOLD]
    if "classes" in model:
        return [_how_sure(figures, "accuracy"), effect(figures, model)]
    main = "cost" if "cost" in model["metrics"] else "recall"
    advice = [_advice(model)] if _is_at_its_best(model) else []
    return [*advice, effect(figures, model), _how_sure(figures, main)]


def _is_at_its_best(model: Figures) -> bool:
    return "recommendation" in model and model["recommendation"]["threshold"] == model["threshold"]


def _advice(model: Figures) -> str:
    if model["threshold"] == math.inf:
        return f"For this aim it is best to flag nothing, whatever {model['name']} scores."
    return (
        f"For this aim, use {model['name']} with a threshold of {threshold(model)}: flag each row"
        f" that it scores {threshold(model)} or more."
    )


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


def _which_model(figures: Figures) -> list[str]:
    models, deciding = figures["models"], figures["decision"]["metrics"]
    names = [each["name"] for each in models]
    # Where the figures disagree, the reader needs to hear both.
    agree = len({leader(figures, each) for each in deciding}) == 1
    reasons = [_lead(figures, each) for each in deciding[: 1 if agree else 2]]
    if figures["decision"]["winner"] is None:
        verdict = f"These rows do not settle whether {names[0]} or {names[1]} is the better model."
        if agree and all(_is_at_its_best(m) and m["threshold"] < math.inf for m in models):
            cuts = list(map(threshold, models))
            reasons.append(
                f"Test on more rows, or choose on other grounds, and flag scores of at least"
                f" {cuts[0]} with {names[0]} or at least {cuts[1]} with {names[1]}."
            )
    else:
        best = models[leader(figures, deciding[0]) or 0]
        verdict = _advice(best) if _is_at_its_best(best) else f"Of the two, use {best['name']}."
    return [verdict, *reasons, *([_ASK_FOR_A_THRESHOLD] if has_no_threshold(models[0]) else [])]


def _lead(figures: Figures, metric: str) -> str:
    """How far the model that did better on these rows is ahead, and whether that could be luck."""
    gap = figures["comparison"][metric]
    subject = f"{in_a_sentence(metric)} ({MEANINGS[metric]})"
    if math.isnan(gap["value"]):
        return f"On {subject} they cannot be compared, since one flags nothing."
    sign = -1 if gap["value"] < 0 or (gap["value"] == 0 and metric in LOWER_IS_BETTER) else 1
    better, worse = figures["models"][:: -sign if metric in LOWER_IS_BETTER else sign]
    least, most = sorted(sign * gap[end] for end in ("low", "high"))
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
