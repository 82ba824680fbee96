"""The report as text for the terminal."""

import math
import textwrap
from functools import partial

from helpers._output import printable
from helpers.language import tr

from . import _answer, _terms
from ._description import unanswered
from ._facts import facts
from ._measure import Figures
from ._slices import headline
from ._terms import CANNOT_SEE, count, interval, shortened, shown, title

_fill = partial(textwrap.fill, width=88, break_on_hyphens=False)


def summary(figures: Figures) -> str:
    opening = [
        _fill(tr("{name}: {text}").format(name=name, text=text), subsequent_indent="  ")
        for name, text in facts(figures).items()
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
            heading = tr("{figure} in {count} slices, weakest first:").format(
                figure=title(metric), count=len(slices)
            )
            blocks.append(_weakest(heading, slices, 6 // len(models)))
        elif "classes" in model:
            classes = [(each["f1"], each["rows"], each["label"]) for each in model["classes"]]
            blocks.append(_weakest(tr("F1 by class, weakest first:"), classes, 10 // len(models)))
    remarks = {
        tr("Findings:"): [each["message"] for each in figures["findings"]] or [tr("None.")],
        tr("Notes:"): [*figures["notes"], tr(CANNOT_SEE)],
    }
    for heading, texts in remarks.items():
        items = [_fill(each, initial_indent="- ", subsequent_indent="  ") for each in texts]
        blocks.append("\n".join([heading, *items]))
    return printable("\n\n".join(blocks))


def _metrics(model: Figures, baselines: Figures) -> str:
    lines = [tr("{name}, with 95% intervals:").format(name=model["name"])]
    columns = [shown(model)]
    if model.get("unanswered"):
        lines.append(" " * 23 + tr("no answer is wrong").ljust(25) + tr("answered rows only"))
        columns.append(shown(model["answered"]))
    for name in columns[0]:
        cells = "".join(f"{interval(each[name], name):24} " for each in columns)
        if name in baselines:
            cells += tr("no model: {value}").format(value=_terms.number(baselines[name], name))
        heading = tr("Cost per 1,000 rows") if name == "cost" else title(name)
        lines.append(f"  {heading:20} {cells}".rstrip())
    return "\n".join(lines)


def _weakest(heading: str, entries: list[tuple[Figures, float, str]], most: int) -> str:
    """(figure, rows, name) for the lowest figures. The undefined go last."""
    ordered = sorted(entries, key=lambda each: (math.isnan(each[0]["value"]), each[0]["value"]))
    lines = [
        f"  {interval(figure):22}  " + tr("{count:>7} rows").format(count=count(rows)) + f"  {name}"
        for figure, rows, name in ordered
    ]
    return "\n".join([heading, *lines[:most]])
