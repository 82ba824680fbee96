"""The report as text for the terminal."""

import math
import textwrap
from functools import partial

from helpers._output import printable

from . import _answer, _terms
from ._description import unanswered
from ._facts import facts
from ._measure import Figures
from ._slices import headline
from ._terms import CANNOT_SEE, TITLES, count, interval, shortened, shown

_fill = partial(textwrap.fill, width=88, break_on_hyphens=False)


def summary(figures: Figures) -> str:
    opening = [
        _fill(f"{name}: {text}", subsequent_indent="  ") for name, text in facts(figures).items()
    ]
    paragraphs = [*_answer.answer(figures), *_answer.details(figures)]
    blocks = ["\n".join(opening), *map(_fill, paragraphs)]
    models = figures["models"]
    for number, model in enumerate(models):
        if "unanswered" in model:
            blocks.append(_fill(unanswered(model)))
        blocks.append(_metrics(model, _terms.no_model(figures)))
        if "by" in figures:
            metric = headline(model)
            slices = [
                (s["models"][number]["metrics"][metric], s["rows"], shortened(s["value"]))
                for s in figures["by"]
            ]
            title = f"{TITLES[metric]} in {len(slices)} slices"
            blocks.append(_weakest(title, slices, 6 // len(models)))
        elif "classes" in model:
            classes = [(each["f1"], each["rows"], each["label"]) for each in model["classes"]]
            blocks.append(_weakest("F1 by class", classes, 10 // len(models)))
    remarks = {
        "Findings:": [each["message"] for each in figures["findings"]] or ["None."],
        "Notes:": [*figures["notes"], CANNOT_SEE],
    }
    for heading, texts in remarks.items():
        items = [_fill(each, initial_indent="- ", subsequent_indent="  ") for each in texts]
        blocks.append("\n".join([heading, *items]))
    return printable("\n\n".join(blocks))


def _metrics(model: Figures, baselines: Figures) -> str:
    lines = [f"{model['name']}, with 95% intervals:"]
    columns = [shown(model)]
    if model.get("unanswered"):
        lines.append(f"{'':23}{'no answer is wrong':25}answered rows only")
        columns.append(shown(model["answered"]))
    for name in columns[0]:
        cells = "".join(f"{interval(each[name], name):24} " for each in columns)
        if name in baselines:
            cells += f"no model: {_terms.number(baselines[name], name)}"
        title = "Cost per 1,000 rows" if name == "cost" else TITLES[name]
        lines.append(f"  {title:20} {cells}".rstrip())
    return "\n".join(lines)


def _weakest(title: str, entries: list[tuple[Figures, float, str]], most: int) -> str:
    """(figure, rows, name) for the lowest figures. The undefined go last."""
    ordered = sorted(entries, key=lambda each: (math.isnan(each[0]["value"]), each[0]["value"]))
    lines = [
        f"  {interval(figure):22}  {count(rows):>7} rows  {name}" for figure, rows, name in ordered
    ]
    return "\n".join([f"{title}, weakest first:", *lines[:most]])
