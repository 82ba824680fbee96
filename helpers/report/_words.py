"""The report's figures as sentences and as text for the terminal."""

import math
import textwrap

from helpers._output import printable

from ._measure import Figures
from ._slices import headline

TITLES = {
    "accuracy": "Accuracy",
    "precision": "Precision",
    "recall": "Recall",
    "f1": "F1",
    "fpr": "False positive rate",
    "roc_auc": "ROC AUC",
    "average_precision": "Average precision",
    "macro_f1": "Macro F1",
    "weighted_f1": "Weighted F1",
}
_COMPARED_IN_WORDS = {"roc_auc", "average_precision", "accuracy", "f1", "macro_f1"}


def interval(figure: Figures) -> str:
    if math.isnan(figure["value"]):
        return "undefined"
    if math.isnan(figure["low"]):
        return f"{figure['value']:.3f} (no interval)"
    return f"{figure['value']:.3f} ({figure['low']:.3f} to {figure['high']:.3f})"


def percent(share: float) -> str:
    """To one decimal, or as many as keep nearly all from reading as all, and few as none."""
    decimals = 1
    while 0 < share < 1 and round(100 * share, decimals) in (0, 100) and decimals < 6:
        decimals += 1
    return f"{share:.{decimals}%}"


def count(amount: float) -> str:
    """A number of rows, which with weights need not be whole."""
    return f"{amount:,.0f}" if amount >= 10 or amount % 1 == 0 else f"{amount:.2g}"


def shortened(text: str) -> str:
    return text if len(text) <= 30 else f"{text[:27]}..."


def lead(figures: Figures) -> list[str]:
    """The few plain sentences that open the report."""
    models = figures["models"]
    sentences = [_opening(figures)]
    for model in models:
        sentences.append(_many(model, len(models)) if "classes" in model else _two(model))
        if "recommendation" in model:
            sentences.append(_recommendation(model["name"], model["recommendation"]))
        if "unanswered" in model:
            sentences[-1] += f" {_unanswered(model)}"
    for metric, gap in figures.get("comparison", {}).items():
        if metric in _COMPARED_IN_WORDS:
            first, second = (model["name"] for model in models)
            ahead = first if gap["low"] > 0 else second if gap["high"] < 0 else None
            verdict = f"{ahead} is ahead" if ahead else "these rows cannot tell them apart"
            sentences.append(
                f"{TITLES[metric]}, {first} minus {second}: {interval(gap)}, so {verdict}."
            )
    return sentences


def _opening(figures: Figures) -> str:
    rows = f"{figures['rows']:,} rows" + (
        f" in {figures['groups']:,} groups" if figures["groups"] else ""
    )
    if figures["positives"] is None:
        classes = len(figures["models"][0]["classes"])
        opening = f"There are {rows} {'and' if figures['groups'] else 'in'} {classes} classes."
    else:
        opening = (
            f"Of {rows}, {figures['positives']:,} are {figures['positive_label']!r}, the positive"
            f" class: a {'weighted ' * figures['weighted']}prevalence of"
            f" {percent(figures['prevalence'])}."
        )
    weighted = " Every count and figure below is weighted." * figures["weighted"]
    baseline = percent(figures["baseline_accuracy"])
    return f"{opening}{weighted} Always giving the commonest answer would be {baseline} accurate."


def _two(model: Figures) -> str:
    cells, accuracy = model["confusion"], model["metrics"]["accuracy"]["value"]
    where = "As predicted" if model["threshold"] is None else f"At threshold {model['threshold']}"
    return (
        f"{where}, {model['name']} catches {count(cells['tp'])} of"
        f" {count(cells['tp'] + cells['fn'])} positives and wrongly flags {count(cells['fp'])} of"
        f" {count(cells['fp'] + cells['tn'])} negatives. It is {percent(accuracy)} accurate."
    )


def _unanswered(model: Figures) -> str:
    if not model["unanswered"]:
        return "It answered every row."
    commonest = ", ".join(
        f"{shortened(each['text'])!r} ({each['rows']:,})"
        for each in model["commonest_unanswered"][:3]
    )
    rows = f"{model['unanswered']:,} rows with no answer"
    return f"That counts as wrong the {rows}, most often {commonest}."


def _many(model: Figures, models: int) -> str:
    whose = f" of {model['name']}" * (models > 1)
    sentence = (
        f"The predictions{whose} are {percent(model['metrics']['accuracy']['value'])} accurate."
    )
    if not model["most_confused"]:
        return sentence
    worst = model["most_confused"][0]
    return (
        f"{sentence} The commonest mistake is to call {worst['truth']!r} "
        f"{worst['prediction']!r} ({count(worst['rows'])} of the rows)."
    )


def _recommendation(name: str, choice: Figures) -> str:
    if "min_recall" in choice:
        aim = f"For a recall of at least {100 * choice['min_recall']:g}%"
    elif "min_precision" in choice:
        aim = f"For a precision of at least {100 * choice['min_precision']:g}%"
    elif "max_flagged" in choice:
        aim = f"To flag at most {choice['max_flagged']:,.0f}"
    else:
        aim = f"At {choice['cost_fp']:g} a false alarm and {choice['cost_fn']:g} a miss"
    threshold = (
        "inf, which flags nothing" if choice["threshold"] == math.inf else choice["threshold"]
    )
    advice = f"{aim}, the recommended threshold for {name} is {threshold}"
    if choice["held_out"]:
        return f"{advice}. The validation rows chose it, and every figure here is the test rows'."
    return (
        f"{advice}: {count(choice['fn'])} missed and {count(choice['fp'])} wrongly flagged. These"
        " rows chose it, so figures at that threshold are optimistic. Confirm them on other rows."
    )


def _metrics(model: Figures) -> str:
    lines = [f"{model['name']}, with 95% intervals:"]
    columns = [model["metrics"]]
    if model.get("unanswered"):
        lines.append(f"{'':23}{'no answer is wrong':25}answered rows only")
        columns.append(model["answered"]["metrics"])
    for name in model["metrics"]:
        cells = "".join(f"{interval(each[name]):25}" for each in columns)
        lines.append(f"  {TITLES[name]:20} {cells}".rstrip())
    return "\n".join(lines)


def _weakest(title: str, entries: list[tuple[Figures, float, str]], most: int) -> str:
    """(figure, rows, name) for the lowest figures. The undefined go last."""
    ordered = sorted(entries, key=lambda each: (math.isnan(each[0]["value"]), each[0]["value"]))
    lines = [
        f"  {interval(figure):22}  {count(rows):>7} rows  {name}" for figure, rows, name in ordered
    ]
    return "\n".join([f"{title}, weakest first:", *lines[:most]])


def summary(figures: Figures) -> str:
    blocks = [textwrap.fill(sentence, 88) for sentence in lead(figures)]
    models = figures["models"]
    for number, model in enumerate(models):
        blocks.append(_metrics(model))
        if "by" in figures:
            metric = headline(model)
            slices = [
                (s["models"][number]["metrics"][metric], s["rows"], shortened(s["value"]))
                for s in figures["by"]
            ]
            blocks.append(
                _weakest(f"{TITLES[metric]} in {len(slices)} slices", slices, 6 // len(models))
            )
        elif "classes" in model:
            classes = [(each["f1"], each["support"], each["label"]) for each in model["classes"]]
            blocks.append(_weakest("F1 by class", classes, 10 // len(models)))
    remarks = {
        "Findings:": [finding["message"] for finding in figures["findings"]] or ["None."],
        "Notes:": figures["notes"],
    }
    for heading, texts in remarks.items():
        if texts:
            items = [
                textwrap.fill(t, 88, initial_indent="- ", subsequent_indent="  ") for t in texts
            ]
            blocks.append("\n".join([heading, *items]))
    return printable("\n\n".join(blocks))
