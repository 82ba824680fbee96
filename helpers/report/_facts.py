"""What was judged, and for what aim: the lines above a report's answer."""

from ._measure import Figures
from ._terms import percent, price, threshold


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
            "Those are plain counts. All other figures are weighted, to describe the whole that"
            " these rows stand for."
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
            f"The lowest cost, if a false alarm costs {price(choice['cost_fp'])} and a missed"
            f" positive costs {price(choice['cost_fn'])}."
        )
    if figures["threshold_given"]:
        best = (f"{threshold(m['recommendation'])} for {m['name']}" for m in figures["models"])
        flags_some = all(m["recommendation"]["tp"] for m in figures["models"])
        given = "The figures are at the threshold that was given."
        chosen = f"The validation rows would choose {' and '.join(best)}."
        return [aim, given, *([chosen] if choice["held_out"] and flags_some else [])]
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
