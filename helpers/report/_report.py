"""A finished report, and its three forms: text, HTML and plain data."""

import math
from importlib.resources import files
from os import PathLike
from typing import Any

from helpers import plots
from helpers._output import require_replaceable, write_whole
from helpers.explorer import explore
from helpers.metrics import Interval
from helpers.plots._canvas import as_png

from . import _words
from ._case import Case
from ._measure import CALIBRATION_BINS, Figures
from ._slices import headline


class Report:
    """What evaluate returns. It displays in a notebook, and prints as a short summary."""

    def __init__(self, figures: Figures, case: Case) -> None:
        self._figures, self._rows = figures, case.rows
        self._scores = list(case.rows.outputs) if case.has_scores else []

    def to_dict(self) -> dict[str, Any]:
        """Every figure, ready for strict JSON: whatever is undefined or infinite is None."""
        return dict(_strict(self._figures))

    def to_html(self) -> str:
        """A whole page that needs no network and no Python."""
        return self._render(whole_page=True)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the page to a file."""
        require_replaceable(path, ".html")
        write_whole(path, self.to_html())

    def __repr__(self) -> str:
        return _words.summary(self._figures)

    def _repr_html_(self) -> str:
        return self._render(whole_page=False)

    def _render(self, whole_page: bool) -> str:
        import jinja2  # only a page needs it

        source = files(__package__).joinpath("report.html").read_text(encoding="utf-8")
        template: jinja2.Template = jinja2.Template(
            source, autoescape=True, trim_blocks=True, undefined=jinja2.StrictUndefined
        )
        return template.render(
            self._figures,
            whole_page=whole_page,
            lead=_words.lead(self._figures),
            titles=_words.TITLES,
            interval=_words.interval,
            count=_words.count,
            slices=self._slices() if "by" in self._figures else None,
            curves=self._curves() if self._scores else None,
            explorer=self._explorer() if self._scores else None,
        )

    def _curves(self) -> str:
        models = self._figures["models"]
        calibrated = all("calibration" in model for model in models)
        roc, pr, *rest = plots.panels(3 if calibrated else 2, height=4.1)
        # Column names stay in the HTML, where the browser has a font for any script.
        labels = ["model"] if len(models) == 1 else ["A", "B"]
        for label, scores in zip(labels, self._scores, strict=True):
            rows, weights = (self._rows.truth, scores, label), self._rows.weights
            plots.roc(*rows, sample_weight=weights, title="ROC curve", ax=roc)
            plots.precision_recall(
                *rows, sample_weight=weights, title="Precision-recall curve", ax=pr
            )
            for ax in rest:
                plots.calibration(
                    *rows,
                    sample_weight=weights,
                    n_bins=CALIBRATION_BINS,
                    title="Reliability",
                    ax=ax,
                )
        return as_png(roc)

    def _slices(self) -> str:
        """Numbered as in the table, since the picture's font cannot draw every name."""
        slices, models = self._figures["by"], self._figures["models"]
        names = [_words.shortened(each["value"]) for each in slices]
        labels = [f"{n}. {name * name.isascii()}" for n, name in enumerate(names, start=1)]
        panels = plots.panels(len(models), height=1.9 + 0.27 * len(slices))
        for number, (ax, model) in enumerate(zip(panels, models, strict=True)):
            metric = headline(model)
            figures = [Interval(**each["models"][number]["metrics"][metric]) for each in slices]
            estimates = dict(zip(labels, figures, strict=True))
            overall = {"all rows": model["metrics"][metric]["value"]}
            title = "Each slice" + f", model {'AB'[number]}" * (len(models) > 1)
            plots.intervals(
                estimates, xlabel=_words.TITLES[metric], marks=overall, title=title, ax=ax
            )
        return as_png(panels[0])

    def _explorer(self) -> str:
        models = self._figures["models"]
        aim = models[0].get("recommendation", {})
        explorer = explore(
            self._rows.truth,
            self._scores[0],
            second_score=self._scores[1] if len(models) > 1 else None,
            model_names=(models[0]["name"], models[-1]["name"]),
            names=[f"“{self._figures[key]}” rows" for key in ("negative_label", "positive_label")],
            threshold=models[0]["threshold"],
            cost_fp=aim.get("cost_fp", 1),
            cost_fn=aim.get("cost_fn", 1),
            sample_weight=self._rows.weights,
        )
        return explorer._repr_html_()


def _strict(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _strict(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_strict(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
