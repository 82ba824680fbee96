"""Which of two models to use, if the rows can say."""

import math

from ._aim import Aim
from ._measure import RANKING, Figures

LOWER_IS_BETTER = {"cost", "fpr"}


def decision(figures: Figures, aim: Aim) -> Figures:
    """A model wins if it is ahead on each deciding figure, by an interval that leaves out zero."""
    deciding = _deciding(figures["comparison"], aim)
    leaders = {leader(figures, name) for name in deciding}
    winner = leaders.pop() if len(leaders) == 1 else None
    return {
        "metrics": deciding,
        "winner": None if winner is None else figures["models"][winner]["name"],
    }


def leader(figures: Figures, metric: str) -> int | None:
    """The number of the model that is clearly better by one metric."""
    gap = figures["comparison"][metric]
    if not (gap["low"] > 0 or gap["high"] < 0):
        return None
    return int((gap["value"] > 0) == (metric in LOWER_IS_BETTER))


def _deciding(gaps: Figures, aim: Aim) -> list[str]:
    if own := gaps.keys() & {"cost", "recall_within_budget"}:
        return list(own)
    # Under a floor, a model can lead just because its threshold fell luckily. Its ranking cannot.
    if aim.min_recall is not None:
        return ["precision", "average_precision"]
    if aim.min_precision is not None:
        return ["recall", "average_precision"]
    if "roc_auc" in gaps:
        return list(RANKING)
    f1 = "f1" if "f1" in gaps else "macro_f1"
    return ["accuracy"] if math.isnan(gaps[f1]["low"]) else ["accuracy", f1]
