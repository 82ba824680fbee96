"""Assemble the explorer's page, and its still picture for places that run no scripts."""

import html
import json
from collections.abc import Sequence
from functools import cache, cached_property
from importlib.resources import files
from os import PathLike
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from helpers._inputs import (
    Label,
    as_whole_number,
    require_costs,
    require_one_of,
    require_within,
    scored_rows,
)
from helpers._output import require_replaceable, write_whole
from helpers._palette import CSS_VARIABLES
from helpers._rounding import rounded_count
from helpers.language import tr, tr_later

from ._steps import steps
from ._still import CLASS_NAMES, still

VIEWS = ("scores", "matrix", "rates", "roc", "pr", "cost", "prevalence")
MAX_STEPS = 3000  # shared between the models, to keep a page under 300 KB
_MODEL_NAMES = tr_later("first model"), tr_later("second model")
_SCRIPTS = ["charts.js", "language.js", "numbers.js", "explorer.js", "framed.js"]


def explore(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    second_score: ArrayLike | None = None,
    model_names: Sequence[str] = _MODEL_NAMES,
    names: Sequence[str] = CLASS_NAMES,
    views: Sequence[str] = VIEWS,
    threshold: float | None = None,
    second_threshold: float | None = None,
    cost_fp: float = 1,
    cost_fn: float = 1,
    cost_per: int | None = None,
    pos_label: Label | None = None,
    sample_weight: ArrayLike | None = None,
) -> "Explorer":
    """An interactive picture of every threshold on these scores.

    second_score: another model's scores for the same rows, laid over the first.
    names: plural words for the negatives and the positives, such as ("good loans", "bad loans").
    views: any of "scores", "matrix", "rates", "roc", "pr", "cost" and "prevalence".
    threshold: where the line starts. By default, where recall most exceeds the false positive rate.
    second_threshold: where the second model's line starts, if not at `threshold`.
    cost_per: show the cost for this many rows, such as 1000, in place of the total.

    >>> explore([1, 0, 1, 0], [0.9, 0.8, 0.7, 0.1], names=("cats", "dogs"), threshold=0.8)
    Threshold explorer. At 0.8 the model catches 1 of 2 dogs, and wrongly flags 1 of 2 cats.
    """
    views = [views] if isinstance(views, str) else list(views)
    for view in views:
        require_one_of("A view", view, VIEWS)
    for argument, words in {"names": names, "model_names": model_names}.items():
        if isinstance(words, str) or len(words) != 2:
            raise ValueError(f"{argument} is {words!r}. Pass a pair of names.")
    for argument, start in {"threshold": threshold, "second_threshold": second_threshold}.items():
        if start is not None:
            require_within(argument, start, -np.inf, np.inf)
    require_costs(cost_fp, cost_fn)
    names = list(map(tr, names)) if names is CLASS_NAMES else names
    model_names = list(map(tr, model_names)) if model_names is _MODEL_NAMES else model_names

    models = []
    given = [y_score] if second_score is None else [y_score, second_score]
    starts = [threshold, threshold if second_threshold is None else second_threshold]
    for name, values, start in zip(model_names, given, starts, strict=False):
        is_positive, scores, weights = scored_rows(y_true, values, pos_label, sample_weight)
        if is_positive.all() or not is_positive.any():
            raise ValueError("y_true holds only one class. The explorer needs rows of both.")
        models.append(
            steps(is_positive, scores, weights, str(name), start, MAX_STEPS // len(given))
        )
    return Explorer(
        {
            "models": models,
            "names": [str(name) for name in names],
            "views": views,
            "costs": [float(cost_fp), float(cost_fn)],
            "costRows": None if cost_per is None else as_whole_number("cost_per", cost_per, 1),
        }
    )


class Explorer:
    """What explore returns. It displays in a notebook; `save` writes it as a page."""

    def __init__(self, settings: dict[str, Any]) -> None:
        self._settings = settings

    def to_html(self) -> str:
        """A whole page that needs no network and no Python."""
        return self._page(f"<noscript>{self._picture}</noscript>")

    def save(self, path: str | PathLike[str]) -> None:
        """Write the page to a file."""
        require_replaceable(path, ".html")
        write_whole(path, self.to_html())

    def __repr__(self) -> str:
        model, (negatives, positives) = self._settings["models"][0], self._settings["names"]
        start, tp, fp = model["start"], model["tp"], model["fp"]
        return tr("""Threshold explorer. At {threshold} the model catches {caught_of_all}
            {positive_name}, and wrongly flags {flagged_of_all} {negative_name}.""").format(
            threshold=model["labels"][start],
            caught_of_all=_part(tp[start], tp[-1]),
            positive_name=positives,
            flagged_of_all=_part(fp[start], fp[-1]),
            negative_name=negatives,
        )

    def _repr_html_(self) -> str:
        page = html.escape(self._page(""))
        return _filled("embed.html", page=page, picture=self._picture)

    def _page(self, without_scripts: str) -> str:
        # With "<" escaped, no class name can close the script element that holds it.
        settings = json.dumps(self._settings, separators=(",", ":")).replace("<", "\\u003c")
        return _filled(
            "page.html",
            palette=CSS_VARIABLES,
            style=_asset("explorer.css"),
            script="".join(map(_asset, _SCRIPTS)),
            settings=settings,
            without_scripts=without_scripts,
        )

    @cached_property
    def _picture(self) -> str:
        alt, source = html.escape(repr(self)), f"data:image/png;base64,{still(self._settings)}"
        return f'<img alt="{alt}" src="{source}" style="max-width:100%" width="820">'


def _part(some: float, every: float) -> str:
    """Such as "65 of 155". Weighted counts need not be whole."""
    words = tr("about {some} of {every}") if some % 1 or every % 1 else tr("{some} of {every}")
    if every < 100:
        return words.format(some=f"{some:.3g}", every=f"{every:.3g}")
    return words.format(
        some=f"{rounded_count(some, 0):,.0f}", every=f"{rounded_count(every, 0):,.0f}"
    )


def _asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


@cache
def _template(name: str) -> Any:
    import jinja2  # late, because a lesson's first cell imports this

    return jinja2.Template(_asset(name), keep_trailing_newline=True)


def _filled(template: str, **values: str) -> str:
    """Each value is HTML already."""
    return str(_template(template).render(values, tr=lambda text: html.escape(tr(text))))
