"""Fill in the report's page: its tables, its pictures and its explorer."""

import math
import re
import unicodedata
from collections.abc import Callable, Mapping
from functools import partial
from importlib.resources import files

import jinja2
from markupsafe import Markup

from helpers import plots
from helpers._palette import ACCENT, CSS_VARIABLES
from helpers._pictures import as_png, figure_of
from helpers.explorer import explore
from helpers.language import tr

from . import _answer, _terms
from ._advice import LOWER_IS_BETTER, best_first
from ._case import Case
from ._description import unanswered
from ._facts import facts
from ._measure import CALIBRATION_BINS, Figures
from ._picture import panels
from ._rows import Rows
from ._slices import headline


def render(figures: Figures, case: Case, whole_page: bool, about: Mapping[str, str]) -> str:
    template: jinja2.Template = jinja2.Template(
        _asset("report.html"),
        autoescape=True,
        trim_blocks=True,
        undefined=jinja2.StrictUndefined,
        finalize=partial(_isolated, _right_to_left_names(figures, case)),
    )
    models = figures["models"]
    return template.render(
        figures,
        whole_page=whole_page,
        palette=CSS_VARIABLES,
        accent=ACCENT,
        style=Markup(_asset("report.css")),
        tr=tr,
        terms=_terms,
        facts=facts(figures),
        about=about,
        panels=panels(figures),
        answer=_answer.answer(figures),
        details=_answer.details(figures) if models[0]["advice"] else [],
        unanswered=unanswered,
        is_cut=not _terms.has_no_threshold(models[0]),
        lower_is_better=LOWER_IS_BETTER - {"share_flagged"},  # that is only so under a budget
        no_model=_terms.no_model(figures),
        is_number=math.isfinite,
        place=_place,
        longest_bar=max(each["confusion"].get(c, 0) for each in models for c in ("tp", "fn", "fp")),
        headline=headline,
        slice_axis=_slice_axis(figures),
        matrix_ems=_matrix_ems,
        drawn=models[:: _order(figures)],
        curves=_curves(figures, case.rows) if case.has_scores else None,
        explorer=_explorer(figures, case.rows) if case.has_scores else None,
    )


def _asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


def _place(value: float, axis: list[float]) -> float:
    """How far along the axis a value lies, from 0 to 100."""
    return round(100 * (value - axis[0]) / (axis[1] - axis[0]), 2)


def _slice_axis(figures: Figures) -> list[float]:
    """One axis for every model and slice, from the tenth below the lowest bound up to 1."""
    metric = headline(figures["models"][0])
    parts = [figures, *figures.get("by", [])]
    ends = [end for part in parts for m in part["models"] for end in m["metrics"][metric].values()]
    return [min(math.floor(10 * min(filter(math.isfinite, ends))), 9) / 10 or 0, 1]


def _is_right_to_left(text: str) -> bool:
    return any(unicodedata.bidirectional(char) in ("R", "AL", "RLE", "RLO") for char in text)


def _right_to_left_names(figures: Figures, case: Case) -> list[str]:
    """Longest first, since one may be part of another."""
    names = [*case.labels, *case.slices, *filter(None, figures["source"].values())]
    for model in figures["models"]:
        names += [model["name"], *(each["text"] for each in model.get("commonest_unanswered", []))]
    found = set(filter(_is_right_to_left, [*names, *map(_terms.shortened, names)]))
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
    digits = [max(3, *(len(_terms.count(cell)) for cell in column)) for column in columns]
    return round(18 + sum(0.6 + 0.75 * each for each in digits))


def _order(figures: Figures) -> int:
    """A step through the models that puts the better first, so that the explorer opens on it."""
    return 1 if best_first(figures)[0] is figures["models"][0] else -1


def _curves(figures: Figures, rows: Rows) -> dict[str, str]:
    """Each picture under its caption. They are apart, so that a phone can stack them."""
    models = figures["models"]
    drawings: dict[str, Callable[..., object]] = {
        tr("""The nearer a curve comes to the top left corner, the better. AUC is the
            area under it."""): (partial(plots.roc, title=tr("ROC curve"))),
        tr("The higher a curve stays, the better. AP, or average precision, is its mean height."): (
            partial(plots.precision_recall, title=tr("Precision-recall curve"))
        ),
    }
    if all("calibration" in model for model in models):
        drawings[
            tr("Dots near the dotted line mean that a score can be read as a probability.")
        ] = partial(plots.calibration, title=tr("Calibration"), n_bins=CALIBRATION_BINS)
    # Column names stay in the HTML, where the browser has a font for any script.
    labels = [tr("model")] if len(models) == 1 else ["A", "B"]
    pictures = {}
    for caption, draw in drawings.items():
        (ax,) = plots.panels(1, height=4.3)
        figure_of(ax).set_figwidth(3.7)
        for label, scores in zip(labels, rows.outputs[:: _order(figures)], strict=True):
            draw(rows.truth, scores, label, sample_weight=rows.weights, ax=ax)
        pictures[caption] = as_png(ax)
    return pictures


def _explorer(figures: Figures, rows: Rows) -> str:
    models, scores = figures["models"][:: _order(figures)], rows.outputs[:: _order(figures)]
    aim = models[0].get("recommendation", {})
    starts = [None if _terms.has_no_threshold(m) else m["threshold"] for m in models]
    labels = figures["negative_label"], figures["positive_label"]
    rows_of = tr("{label} (weighted)") if figures["weighted"] else tr("{label} rows")
    # Without costs, that panel would call a threshold the cheapest at prices that nobody gave.
    costs = ["cost"] if "cost_fp" in aim else []
    explorer = explore(
        rows.truth,
        scores[0],
        second_score=scores[1] if len(models) > 1 else None,
        model_names=(models[0]["name"], models[-1]["name"]),
        names=[rows_of.format(label=_quoted(each)) for each in labels],
        views=["scores", "matrix", "rates", "roc", "pr", *costs, "prevalence"],
        threshold=starts[0],
        second_threshold=starts[-1],
        cost_fp=aim.get("cost_fp", 1),
        cost_fn=aim.get("cost_fn", 1),
        cost_per=_terms.COST_ROWS,
        sample_weight=rows.weights,
    )
    return explorer._repr_html_()


def _quoted(label: str) -> str:
    """The marks keep the next word after a right-to-left label."""
    return f"\u200e“\u2068{label}\u2069”" if _is_right_to_left(label) else f"“{label}”"
