"""Judge a threshold: it meets its aim on the validation rows, and the test rows did not choose."""

import numbers
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from helpers import metrics
from helpers.language import tr, tr_later

from .._kinds import Flaw, Remarks
from .table import Table, flat

_NEAR_THE_CHEAPEST = 1.06  # the floor of a cost curve is broad, and its lowest bump is luck
CHOOSE_ELSEWHERE = tr_later("""Rows that choose a threshold make it look too good, and cannot also
    test it. Choose it on validation rows.""")


class Scored(NamedTuple):
    is_positive: Any
    scores: Any

    def by_class(self) -> list[Any]:
        """The negatives' scores and the positives', each in order."""
        return [np.sort(self.scores[self.is_positive == each]) for each in (0, 1)]

    def cost(self, threshold: Any, miss: float) -> Any:
        """In false alarms, at one threshold or at each of several."""
        negatives, positives = self.by_class()
        false_alarms = len(negatives) - np.searchsorted(negatives, threshold)
        return false_alarms + miss * np.searchsorted(positives, threshold)


def read_number(value: Any, name: str) -> float:
    if callable(value):
        raise Flaw(
            tr("`{name}` is a function. Call it, with round brackets.").format(name=name),
            "not-called",
        )
    if value is None:
        raise Flaw(
            tr("`{name}` is `None`, as `print` returns. Keep the number itself.").format(name=name),
            "printed-not-kept",
        )
    if np.size(value) > 1:
        raise Flaw(
            tr("""`{name}` holds {count:,} values, and should
                be one number.""").format(name=name, count=np.size(value)),
            "many-for-one",
        )
    if np.size(value) != 1 or not isinstance(flat(value).item(), numbers.Real):
        raise Flaw(
            tr("""`{name}` should be one number, and it is of
                type `{type}`.""").format(name=name, type=type(value).__name__)
        )
    return float(flat(value))


def read_scores(table: Table, scores: Any, y: Any, name: str, rows: str) -> Scored:
    """One score for each row, higher for the positive class."""
    values = flat(scores)
    if values.ndim == 2:
        raise Flaw(
            tr("""`{name}` has a column for each class. Keep only the positive class's: `classes_`
                gives their order.""").format(name=name),
            "both-columns",
        )
    if values.shape != (len(y),):
        raise Flaw(
            tr("""`{name}` has {size:,} values, and there are {count:,} {which_rows}. It needs one
                score for each of those rows, and for
                no others.""").format(name=name, size=values.size, count=len(y), which_rows=rows),
            "wrong-rows",
        )
    if values.dtype.kind not in "biuf" or set(np.unique(values)) == {0, 1}:
        raise Flaw(
            tr("""`{name}` holds only yes-or-no answers, which leave no ranking and no threshold to
                choose. Scores come from `predict_proba`. If these did, the model is certain of
                every row, as an overgrown tree is, or a model that has been
                shown the answer.""").format(name=name),
            "hard-labels",
        )
    return Scored(table.is_positive(y), values)


def inspect_direction(rows: Scored, name: str) -> float:
    """Returns the AUC."""
    auc = float(metrics.roc_auc_score(*rows))
    if auc < 0.35:
        raise Flaw(
            tr("""`{name}` has an AUC of {auc:.2f}: it ranks the rows backwards, as the other
                class's column does. `classes_` says which
                column is which.""").format(name=name, auc=auc),
            "wrong-column",
        )
    return auc


def inspect_threshold(
    table: Table,
    threshold: Any,
    valid_score: Any,
    test_score: Any,
    y_valid: Any,
    y_test: Any,
    *,
    cost_of_a_miss: float | None = None,
    budget: float | None = None,
) -> Remarks:
    value = read_number(threshold, "threshold")
    valid = read_scores(table, valid_score, y_valid, "valid_score", tr("validation rows"))
    test = read_scores(table, test_score, y_test, "test_score", tr("test rows"))
    inspect_direction(valid, "valid_score")
    # Scores alone can match by design, as when every group answers the same questions.
    same_rows = np.ptp(valid.scores) and all(map(np.array_equal, valid.by_class(), test.by_class()))
    if same_rows or _share_rows(table, y_valid, y_test):
        raise Flaw(
            tr("""Test rows are among the validation
                rows. {advice}""").format(advice=tr(CHOOSE_ELSEWHERE)),
            "chosen-on-test",
        )
    judge_threshold(value, valid, test, cost_of_a_miss, budget)
    flagged = valid.scores >= value
    said = tr("""On the validation rows it flags {share:.1%}, and catches {caught:,} of the
        {positives:,} positives.""").format(
        share=flagged.mean(),
        caught=valid.is_positive[flagged].sum(),
        positives=valid.is_positive.sum(),
    )
    if flagged.mean() > 0.99 or not flagged.any():
        said += " " + tr("""That is almost the same answer for every row, so at this aim the model
            adds nothing.""")
    yield tr("""{said}\nNothing shows that the test rows chose it. The check takes on trust that the
        model was not fitted on the validation rows, and that you have not tried
        others on the test.""").format(said=said)


def _share_rows(table: Table, *labels: Any) -> bool:
    """Known only from an index that the table bears out, since one that was reset would overlap."""
    if not (all(hasattr(y, "iloc") for y in labels) and table.frame.index.is_unique):
        return False
    truth = pd.Series(table.is_wanted, index=table.frame.index)
    is_kept = all(np.array_equal(truth.reindex(y.index), table.is_positive(y)) for y in labels)
    return is_kept and bool(labels[0].index.isin(labels[1].index).any())


def judge_threshold(
    threshold: float, valid: Scored, test: Scored, miss: float | None, budget: float | None = None
) -> None:
    if miss is not None and budget is not None:
        raise Flaw(
            tr("A threshold can follow a cost or a budget. Set one, and make the other `None`.")
        )
    if (miss is not None and not miss > 0) or (budget is not None and not 0 < budget < 1):
        raise Flaw(
            tr("A cost must be above 0, and a budget is a share of the rows, such as `0.05`.")
        )
    is_in_range = min(valid.scores.min(), 0) <= threshold <= max(valid.scores.max(), 1)
    if not is_in_range and threshold != np.inf:  # infinity flags nothing, which can be right
        raise Flaw(
            tr("""{threshold:g} lies outside the range of the scores. Hand in the threshold itself,
                and not its cost or its place in a list.""").format(threshold=threshold),
            "not-a-threshold",
        )
    is_round = round(threshold, 4) == threshold
    if threshold in test.scores and threshold not in valid.scores and not is_round:
        raise Flaw(
            tr("""{threshold:.6g} is the score of a test row, and of no validation
                row. {advice}""").format(threshold=threshold, advice=tr(CHOOSE_ELSEWHERE)),
            "chosen-on-test",
        )
    if miss is not None:
        _inspect_cost(threshold, valid, miss)
    if budget is not None:
        _inspect_budget(threshold, valid.scores, budget)


def _inspect_budget(threshold: float, scores: Any, budget: float) -> None:
    share = (scores >= threshold).mean()
    next_lower = scores[scores < threshold].max(initial=-np.inf)
    is_over = share > 1.02 * budget + 1 / len(scores)
    has_room = (scores >= next_lower).mean() < 0.8 * budget
    if is_over or has_room:
        raise Flaw(
            tr("""It flags {share:.1%} of the validation rows, and the budget is {budget:.1%}. Take
                the lowest threshold that keeps within the budget
                on those rows.""").format(share=share, budget=budget),
            "off-budget",
        )


def _inspect_cost(threshold: float, valid: Scored, miss: float) -> None:
    best = metrics.best_threshold(*valid, cost_fp=1, cost_fn=miss).threshold
    paid, least = valid.cost([threshold, best], miss)
    if paid <= max(_NEAR_THE_CHEAPEST * least, valid.cost(np.arange(21) / 20, miss).min()):
        return
    if np.isclose(threshold, 1 / (1 + miss), rtol=0.03):
        # Break-even needs no search if the scores are probabilities, so only a clear loss counts.
        flags = valid.scores >= threshold, valid.scores >= best
        if metrics.difference_interval("cost", valid.is_positive, *flags, cost_fn=miss).low <= 0:
            return
    where = tr("The least is {least:,.0f}, at a lower threshold.")
    if threshold <= best:
        where = tr("The least is {least:,.0f}, at a higher threshold.")
    raise Flaw(
        tr("""At {threshold:.3g} the validation rows cost {paid:,.0f}. {said} Keep the one that
            costs least.""").format(threshold=threshold, paid=paid, said=where.format(least=least)),
        "not-the-cheapest",
    )
