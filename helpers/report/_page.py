"""Fill in the report's page: its tables, its pictures and its explorer."""

import re
import unicodedata
from functools import partial
from importlib.resources import files

import jinja2
from markupsafe import Markup

from helpers import plots
from helpers._palette import ACCENT, CSS_VARIABLES
from helpers._pictures import as_png
from helpers.explorer import explore
from helpers.metrics import Interval

from . import _words
from ._case import Case
from ._measure import CALIBRATION_BINS, Figures
from ._rows import Rows
from ._slices import headline


def render(figures: Figures, case: Case, whole_page: bool) -> str:
    template: jinja2.Template = jinja2.Template(
        files(__package__).joinpath("report.html").read_text(encoding="utf-8"),
        autoescape=True,
        trim_blocks=True,
        undefined=jinja2.StrictUndefined,
        finalize=partial(_isolated, _right_to_left_names(figures, case)),
    )
    return template.render(
        figures,
        whole_page=whole_page,
        palette=CSS_VARIABLES,
        accent=ACCENT,
        lead=_words.lead(figures),
        titles=_words.TITLES,
        interval=_words.interval,
        count=_words.count,
        matrix_ems=_matrix_ems,
        slices=_slices(figures) if "by" in figures else None,
        curves=_curves(figures, case.rows) if case.has_scores else None,
        explorer=_explorer(figures, case.rows) if case.has_scores else None,
    )


def _is_right_to_left(text: str) -> bool:
    return any(unicodedata.bidirectional(char) in ("R", "AL", "RLE", "RLO") for char in text)


def _right_to_left_names(figures: Figures, case: Case) -> list[str]:
    """Longest first, since one may be part of another."""
    names = [*case.labels, *case.slices]
    for model in figures["models"]:
        names += [model["name"], *(each["text"] for each in model.get("commonest_unanswered", []))]
    found = set(filter(_is_right_to_left, [*names, *map(_words.shortened, names)]))
    return sorted(found, key=len, reverse=True)


def _isolated(names: list[str], text: object) -> object:
    """Set these names apart, or they change places with the names and figures beside them."""
    if not names or type(text) is not str:  # Markup, a kind of str, is HTML already
        return text
    pieces = re.split(f"({'|'.join(map(re.escape, names))})", text)
    pieces[1::2] = map(Markup("<bdi>{}</bdi>").format, pieces[1::2])
    return Markup().join(pieces)


def _matrix_ems(confusion: Figures) -> int:
    """About how wide a many-class matrix is: its names, and each column's longest count."""
    columns = zip(*confusion["matrix"], strict=True)
    digits = [max(len(_words.count(cell)) for cell in column) for column in columns]
    # A long name stands upright over its column, in as many lines as it needs.
    lines = [1 + len(label) // 17 for label in confusion["labels"]]
    widths = [0.6 + max(0.65 * n, 1.5 * m) for n, m in zip(digits, lines, strict=True)]
    return round(13 + sum(widths))


def _curves(figures: Figures, rows: Rows) -> str:
    models = figures["models"]
    calibrated = all("calibration" in model for model in models)
    roc, pr, *rest = plots.panels(3 if calibrated else 2, height=4.1)
    # Column names stay in the HTML, where the browser has a font for any script.
    labels = ["model"] if len(models) == 1 else ["A", "B"]
    for label, scores in zip(labels, rows.outputs, strict=True):
        scored, weights = (rows.truth, scores, label), rows.weights
        plots.roc(*scored, sample_weight=weights, title="ROC curve", ax=roc)
        plots.precision_recall(
            *scored, sample_weight=weights, title="Precision-recall curve", ax=pr
        )
        for ax in rest:
            plots.calibration(
                *scored,
                sample_weight=weights,
                n_bins=CALIBRATION_BINS,
                title="Reliability",
                ax=ax,
            )
    return as_png(roc)


def _slices(figures: Figures) -> str:
    """Numbered as in the table, since the picture's font cannot draw every name."""
    slices, models = figures["by"], figures["models"]
    names = [_words.shortened(each["value"]) for each in slices]
    labels = [f"{n}. {name * name.isascii()}" for n, name in enumerate(names, start=1)]
    panels = plots.panels(len(models), height=1.9 + 0.27 * len(slices))
    for number, (ax, model) in enumerate(zip(panels, models, strict=True)):
        metric = headline(model)
        intervals = [Interval(**each["models"][number]["metrics"][metric]) for each in slices]
        estimates = dict(zip(labels, intervals, strict=True))
        overall = {"all rows": model["metrics"][metric]["value"]}
        title = "Each slice" + f", model {'AB'[number]}" * (len(models) > 1)
        plots.intervals(estimates, xlabel=_words.TITLES[metric], marks=overall, title=title, ax=ax)
    return as_png(panels[0])


def _explorer(figures: Figures, rows: Rows) -> str:
    models = figures["models"]
    aim = models[0].get("recommendation", {})
    explorer = explore(
        rows.truth,
        rows.outputs[0],
        second_score=rows.outputs[1] if len(models) > 1 else None,
        model_names=(models[0]["name"], models[-1]["name"]),
        names=[_rows_of(figures[key]) for key in ("negative_label", "positive_label")],
        threshold=models[0]["threshold"],
        second_threshold=models[-1]["threshold"],
        cost_fp=aim.get("cost_fp", 1),
        cost_fn=aim.get("cost_fn", 1),
        sample_weight=rows.weights,
    )
    return explorer._repr_html_()


def _rows_of(label: str) -> str:
    """The marks keep "rows" after a right-to-left label."""
    return f"\u200e“\u2068{label}\u2069” rows" if _is_right_to_left(label) else f"“{label}” rows"
