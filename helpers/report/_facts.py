"""What was judged, and for what aim: the lines above a report's answer."""

from helpers.language import tr

from ._measure import Figures
from ._terms import percent, price, threshold


def facts(figures: Figures) -> dict[str, str]:
    """What was judged, each under a heading."""
    source, models = figures["source"], figures["models"]
    found = {tr("File"): source["file"], tr("Predicted"): _predicted(figures)}
    if source["file"]:
        outputs = tr("predictions") if models[0]["threshold"] is None else tr("scores")
        first, last = models[0]["name"], models[-1]["name"]
        found[tr("Models")] = (
            tr("The {outputs} in column {first!r}.").format(outputs=outputs, first=first)
            if len(models) == 1
            else tr("""The {outputs} in columns
                {first!r} and {last!r}.""").format(outputs=outputs, first=first, last=last)
        )
    found[tr("Rows")] = " ".join(_rows(figures))
    if "recommendation" in models[0]:
        found[tr("Aim")] = " ".join(_aim(figures, models[0]["recommendation"]))
    return {heading: text for heading, text in found.items() if text}


def _predicted(figures: Figures) -> str:
    subject = repr(figures["source"]["truth"]) if figures["source"]["truth"] else tr("the label")
    if figures["positives"] is None:
        return tr("Which of {count:,} classes {subject} is.").format(
            count=len(figures["models"][0]["classes"]), subject=subject
        )
    positive, negative = figures["positive_label"], figures["negative_label"]
    return tr("""Whether {subject} is {positive!r} (a positive) or {negative!r}
        (a negative).""").format(subject=subject, positive=positive, negative=negative)


def _rows(figures: Figures) -> list[str]:
    rows, positives, source = figures["rows"], figures["positives"], figures["source"]
    sentences = [tr("{rows:,} were tested.").format(rows=rows)]
    if positives is not None:
        sentences = [
            tr("{rows:,} were tested, and {positives:,} of them ({share}) are positives.").format(
                rows=rows, positives=positives, share=percent(positives / rows)
            )
        ]
    if groups := figures["groups"]:
        sentences.append(
            tr("""The tested rows fall into {groups:,}
                groups by {group!r}.""").format(groups=groups, group=source["group"])
            if source["group"]
            else tr("The tested rows fall into {groups:,} groups.").format(groups=groups)
        )
    if figures["weighted"]:
        sentences.append(
            tr("""Those are plain counts. All other figures are weighted, to describe the whole that
                these rows stand for.""")
        )
        if source["weight"]:
            sentences.append(
                tr("""Each row then counts as the number in
                    column {weight!r}.""").format(weight=source["weight"])
            )
        if positives is not None:
            sentences.append(
                tr("Of that whole, {prevalence} are positives.").format(
                    prevalence=percent(figures["prevalence"])
                )
            )
    return sentences


def _aim(figures: Figures, choice: Figures) -> list[str]:
    if "min_recall" in choice:
        aim = tr("""To catch at least {percentage:g}% of
            the positives.""").format(percentage=100 * choice["min_recall"])
    elif "min_precision" in choice:
        aim = tr("""That at least {percentage:g}% of the
            flags are right.""").format(percentage=100 * choice["min_precision"])
    elif isinstance(choice.get("max_flagged"), str):
        aim = tr("To flag at most {percentage:g}% of the rows.").format(
            percentage=100 * figures["budget"]
        )
    elif "max_flagged" in choice:
        aim = tr("To flag at most {max_flagged:,.0f} rows ({budget}).").format(
            max_flagged=choice["max_flagged"], budget=percent(figures["budget"])
        )
    else:
        aim = tr("""The lowest cost, if a false alarm costs {false_alarm} and a missed positive
            costs
            {miss}.""").format(false_alarm=price(choice["cost_fp"]), miss=price(choice["cost_fn"]))
    if figures["threshold_given"]:
        best = (
            tr("{threshold} for {name}").format(
                threshold=threshold(m["recommendation"]), name=m["name"]
            )
            for m in figures["models"]
        )
        flags_some = all(m["recommendation"]["tp"] for m in figures["models"])
        given = tr("The figures are at the threshold that was given.")
        thresholds = tr(" and ").join(best)
        chosen = tr("The validation rows would choose {thresholds}.").format(thresholds=thresholds)
        return [aim, given, *([chosen] if choice["held_out"] and flags_some else [])]
    if choice["held_out"]:
        return [
            aim,
            tr("""Thresholds were chosen on {validation_rows:,} other rows, and then tested on
                these.""").format(validation_rows=figures["validation_rows"]),
        ]
    return [
        aim,
        tr("""These same rows chose the threshold, so the figures at it are optimistic. Confirm them
            on other rows."""),
    ]
