"""What each figure is called, what it means, and how numbers are written."""

import math
from collections.abc import Callable
from decimal import Decimal
from functools import partial

from helpers._rounding import rounded_count
from helpers.language import tr, tr_later

from ._measure import RANKING, Figures

_NAMES = {
    "cost": tr_later("cost"),
    "recall_within_budget": tr_later("recall within budget"),
    "share_flagged": tr_later("share flagged"),
    "recall": tr_later("recall"),
    "precision": tr_later("precision"),
    "fpr": tr_later("false positive rate"),
    "f1": tr_later("F1"),
    "accuracy": tr_later("accuracy"),
    "macro_f1": tr_later("macro F1"),
    "weighted_f1": tr_later("weighted F1"),
    "roc_auc": tr_later("ROC AUC"),
    "average_precision": tr_later("average precision"),
}
_MEANINGS = {
    "cost": tr_later("what the mistakes cost for each 1,000 rows"),
    "recall_within_budget": tr_later("""the share of positives caught when it flags as many rows as
        the aim allows"""),
    "share_flagged": tr_later("the share of all rows that are flagged"),
    "recall": tr_later("the share of positives that are caught"),
    "precision": tr_later("the share of flagged rows that are truly positive"),
    "fpr": tr_later("the share of negatives that are wrongly flagged"),
    "f1": tr_later("a blend of recall and precision, which is high only if both are"),
    "accuracy": tr_later("the share of all rows that get the right answer"),
    "macro_f1": tr_later("""how well a class is recognised, from 0 to 1, with every class counted
        equally"""),
    "weighted_f1": tr_later("""how well a class is recognised, from 0 to 1, with large classes
        counted more"""),
    "roc_auc": tr_later("""how often a positive scores higher than a negative, where
        0.5 is guessing"""),
    "average_precision": tr_later("""the share of flags that are right, averaged over
        the thresholds"""),
}
CANNOT_SEE = tr_later("""This report sees only labels and predictions. It cannot see whether the
    model learned from these same rows, whether it used something that is known only after the
    outcome, or whether future rows will be like these. Whoever built the model can check the first
    two with your_table.ipynb, in the course Beyond Accuracy.""")
COST_ROWS = 1_000


def in_a_sentence(metric: str) -> str:
    return tr(_NAMES[metric])


def title(metric: str) -> str:
    name = in_a_sentence(metric)
    return name[0].upper() + name[1:]


def meaning(metric: str) -> str:
    return tr(_MEANINGS[metric])


def explained(metric: str) -> str:
    return tr("{figure} ({meaning})").format(figure=in_a_sentence(metric), meaning=meaning(metric))


def has_no_threshold(model: Figures) -> bool:
    return model["threshold"] is not None and math.isnan(model["threshold"])


def shown(model: Figures) -> Figures:
    """A model's figures in the order of _NAMES, without those that need a missing threshold."""
    every = model["metrics"] | {name: model[name] for name in model.keys() & _NAMES.keys()}
    return {
        name: every[name]
        for name in (RANKING if has_no_threshold(model) else _NAMES)
        if name in every
    }


def weakest_first(model: Figures) -> list[Figures]:
    """The classes that have rows, by recall. Of equals, the largest comes first."""
    present = (each for each in model["classes"] if each["support"])
    return sorted(present, key=lambda each: (each["recall"]["value"], -each["rows"]))


def never_found(model: Figures) -> list[Figures]:
    return [each for each in weakest_first(model) if each["recall"]["value"] == 0]


def no_model(figures: Figures) -> Figures:
    """What one answer for every row, or flags at random, would get, where that is worth knowing."""
    found = {
        "cost": figures.get("baseline_cost"),
        "recall_within_budget": figures["budget"] and min(figures["budget"], 1),
        "precision": figures["prevalence"],
        "accuracy": figures["baseline_accuracy"],
        "roc_auc": 0.5,
        "average_precision": figures["prevalence"],
    }
    return {name: value for name, value in found.items() if value is not None}


def number(value: float, metric: str = "") -> str:
    if metric != "cost":
        return f"{value:.{_decimals_to_tell(value, 3)}f}"
    amount = round(value * COST_ROWS, 9)  # an interval can end a hair above zero
    return f"{amount:z,.{_decimals_for(abs(amount) or 100, 3)}f}"


def points(gap: float, metric: str) -> str:
    """A difference between two costs, or between two percentages."""
    return number(gap, metric) if metric == "cost" else percent(gap).removesuffix("%")


def price(amount: float) -> str:
    """As it was typed, and never with an exponent."""
    return f"{Decimal(repr(amount)).normalize():,f}"


def interval(figure: Figures, metric: str = "", write: Callable[[float], str] | None = None) -> str:
    return " ".join(interval_parts(figure, metric, write)).rstrip()


def interval_parts(
    figure: Figures, metric: str = "", write: Callable[[float], str] | None = None
) -> tuple[str, str]:
    """The value, and its bounds in brackets."""
    write = write or partial(number, metric=metric)
    if math.isnan(figure["value"]):
        return tr("undefined"), ""
    value, low, high = (write(figure[key]) for key in ("value", "low", "high"))
    return value, tr("(no interval)") if math.isnan(figure["low"]) else tr("""({low}
        to {high})""").format(low=low, high=high)


def percent(share: float) -> str:
    return f"{share:.{_decimals_to_tell(share, 3) - 2}%}"


def _decimals_to_tell(share: float, least: int) -> int:
    """As many as keep nearly all from reading as all, and few as none."""
    telling = (each for each in range(least, 7) if round(abs(share), each) not in (0, 1))
    return next(telling, least)


def _decimals_for(amount: float, digits: int) -> int:
    return max(0, digits - 1 - math.floor(math.log10(amount))) if math.isfinite(amount) else 0


def count(amount: float) -> str:
    """A number of rows, which with weights need not be whole."""
    return (
        f"{rounded_count(amount, 0):,.0f}" if amount >= 10 or amount % 1 == 0 else f"{amount:.2g}"
    )


def counts(cells: Figures) -> dict[str, str]:
    """The four counts and the two classes, rounded as in the explorer so that they add up."""
    positives, negatives = cells["tp"] + cells["fn"], cells["fp"] + cells["tn"]
    is_whole = all(each % 1 == 0 for each in cells.values())
    decimals = 0 if is_whole else _decimals_for(min(positives, negatives), 3)
    tp, fp, positives, negatives = (
        rounded_count(each, decimals) for each in (cells["tp"], cells["fp"], positives, negatives)
    )
    amounts = {"tp": tp, "fn": positives - tp, "fp": fp, "tn": negatives - fp}
    amounts |= {"positives": positives, "negatives": negatives}
    return {name: f"{amount:,.{decimals}f}" for name, amount in amounts.items()}


def threshold(owner: Figures) -> str:
    """That of a model or of a recommendation."""
    return repr(float(owner["threshold"])).removesuffix(".0")


def shortened(text: str) -> str:
    return text if len(text) <= 30 else f"{text[:27]}..."
