"""Judge scores, and the figures and intervals that a learner works out from them."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from helpers.language import tr

from .._handed_in.estimators import class_scores, is_fitted, require_model
from .._kinds import Flaw
from .._tables.table import Table
from .._tables.thresholds import Scored, inspect_direction, read_number, read_scores
from .building import refitted


def positive_scores(table: Table, model: Any, X: Any, y: Any) -> Any:
    require_model(model, fitted=True)
    return class_scores(model, X)[:, list(model.classes_).index(table.positives_in(y)[0])]


def read_interval(bounds: Any, name: str) -> Any:
    pair = np.array(list(bounds) if np.iterable(bounds) else [])
    if pair.shape != (2,) or pair.dtype.kind not in "fi":
        raise Flaw(tr("`{name}` should be two numbers, `(low, high)`.").format(name=name))
    return pair / 100 if np.abs(pair).max() > 1.1 else pair  # given as percentages


def inspect_width(ratio: float) -> None:
    """`ratio` is to a 95% interval's width. A 90% interval has 0.84, and an 80% one 0.65."""
    if ratio < 0.89:
        raise Flaw(
            tr("""That is only {ratio:.0%} as wide as a 95% interval, so it claims too much
                certainty. Check the confidence: the middle 95% leaves out
                2.5% at each end.""").format(ratio=ratio),
            "too-narrow",
        )


def inspect_figure(
    value: Any, name: str, right: float, what: str, slips: Mapping[str, Any]
) -> None:
    """A fraction or a percentage, to two figures. `slips` has (value, what that is) by code."""
    value = read_number(value, name)
    readings = [value, value / 100] if value > 1 else [value]
    share = readings[-1]
    places = next((places for places in (2, 3, 4) if abs(round(share, places) - share) < 1e-12), 5)
    margin = 0.00501 if places == 2 else 10.0**-places  # as far as it was rounded, or cut
    if abs(share - right) <= margin:
        return
    found = {
        code: says
        for code, (slip, says) in slips.items()
        if any(abs(each - slip) <= margin for each in readings)
    }
    if found:
        slip = tr(", and also ").join(found.values())
        raise Flaw(
            tr("""{value:,.4g} matches {slip}. This step
                asks for {what}.""").format(value=value, slip=slip, what=what),
            " or ".join(found),
        )
    if share > right:
        raise Flaw(tr("{value:,.4g} is too high for {what}.").format(value=value, what=what))
    raise Flaw(tr("{value:,.4g} is too low for {what}.").format(value=value, what=what))


def inspect_scores(table: Table, scores: Any, y: Any, name: str, rows: str) -> Scored:
    """On the labs' tables, any model that was fitted soundly is well above guessing."""
    scored = read_scores(table, scores, y, name, rows)
    if (auc := inspect_direction(scored, name)) < 0.6:
        raise Flaw(
            tr("""`{name}` has an AUC of {auc:.2f}, hardly better than guessing. Are the scores in
                the same order as the {which_rows}, and from
                the same split?""").format(name=name, auc=auc, which_rows=rows)
        )
    return scored


def inspect_out_of_fold(table: Table, scores: Any, model: Any, X: Any, y: Any, name: str) -> Any:
    values = inspect_scores(table, scores, y, name, tr("training rows")).scores
    fitted = model if is_fitted(model) else refitted(model, X, y)
    if np.allclose(values, positive_scores(table, fitted, X, y)):
        raise Flaw(
            tr("""`{name}` comes from a model that was fitted on the same rows. Such scores look too
                good, so a choice made on them may be wrong. Use
                `cross_val_predict`.""").format(name=name),
            "not-out-of-fold",
        )
    return values
