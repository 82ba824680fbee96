"""Things that look wrong, each with what to do and the lesson that explains it."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from ._aim import DEFAULT_THRESHOLD
from ._labels import named
from ._measure import Figures
from ._slices import shortfalls
from ._words import TITLES, percent

FEW_POSITIVES = 50
FEW_IN_A_CLASS = 20
NEARLY_PERFECT = 0.999
RANKS_WELL = 0.95
CALIBRATION_GAP = 0.05
AVERAGES_GAP = 0.1


class Finding(NamedTuple):
    code: str
    lesson: str
    message: str


def findings(figures: Figures) -> list[Figures]:
    found: list[tuple[str | None, Finding]] = [(None, each) for each in _about_rows(figures)]
    for number, model in enumerate(figures["models"]):
        checks = _about_classes if "classes" in model else _about_two_classes
        own = *checks(model), *_about_any(figures, model), *_about_slices(figures, number)
        found += [(model["name"], each) for each in own]
    several = len(figures["models"]) > 1
    return [
        {
            "code": code,
            "model": name,
            "lesson": lesson,
            "message": (
                (f"{name}: " if several and name else "") + f"{message} See lesson {lesson}."
            ),
        }
        for name, (code, lesson, message) in found
    ]


def _about_rows(figures: Figures) -> Iterator[Finding]:
    if figures["positives"] is None:
        return
    negatives = figures["rows"] - figures["positives"]
    count, kind = min((figures["positives"], "positive"), (negatives, "negative"))
    if count < FEW_POSITIVES:
        yield Finding(
            "few-positives",
            "11",
            f"The {kind} class has only {count} of the rows, so the figures are unsteady. "
            "Quote the intervals, and test on more of that class.",
        )


def _about_any(figures: Figures, model: Figures) -> Iterator[Finding]:
    values = {name: metric["value"] for name, metric in model["metrics"].items()}
    # A threshold chosen for costs or recall gives up accuracy on purpose.
    is_chosen = "recommendation" in model or model["threshold"] not in (None, DEFAULT_THRESHOLD)
    if is_chosen and values["recall"] <= values["fpr"] > 0:
        yield Finding(
            "no-better-than-chance",
            "06",
            f"This threshold flags {percent(values['recall'])} of the positives and"
            f" {percent(values['fpr'])} of the negatives, which is no better than flagging at"
            " random. Look at the ROC curve for a better one.",
        )
    if not is_chosen and values["accuracy"] <= figures["baseline_accuracy"]:
        yield Finding(
            "no-better-than-baseline",
            "01",
            f"Accuracy ({percent(values['accuracy'])}) is no better than always giving the"
            f" commonest answer ({percent(figures['baseline_accuracy'])}). Judge the model by what"
            " it catches and what its mistakes cost.",
        )
    headline = next(values[name] for name in ("roc_auc", "macro_f1", "f1") if name in values)
    if headline >= NEARLY_PERFECT:
        yield Finding(
            "suspiciously-perfect",
            "17",
            "The result is all but perfect. Check that these rows were held out from training, "
            "and that no feature gives the answer away.",
        )


def _about_slices(figures: Figures, number: int) -> Iterator[Finding]:
    worst: dict[str, str] = {}
    for name, metric, value, elsewhere in (
        shortfalls(figures["by"], number) if "by" in figures else []
    ):
        worst.setdefault(
            name, f"{name!r} ({TITLES[metric]} {value:.2f}, against {elsewhere:.2f} elsewhere)"
        )
    if worst:
        more = f", and {len(worst) - 3} more" if len(worst) > 3 else ""
        yield Finding(
            "slice-worse",
            "19",
            f"It does clearly worse in {', '.join(list(worst.values())[:3])}{more}. The overall"
            " figure hides that. Find out what differs there.",
        )


def _about_two_classes(model: Figures) -> Iterator[Finding]:
    if model["confusion"]["tp"] + model["confusion"]["fp"] == 0:
        yield Finding(
            "nothing-flagged",
            "05",
            "Nothing is flagged, so precision is undefined. Use a lower threshold on the scores.",
        )
    if "roc_auc" not in model["metrics"]:
        return
    auc = model["metrics"]["roc_auc"]["value"]
    in_top_half = model["lowest_score"] >= 0.5 and model["highest_score"] <= 1
    if in_top_half and model["distinct_scores"] > 1 and auc < RANKS_WELL:
        yield Finding(
            "looks-like-confidence",
            "05",
            "No score is below 0.5. That looks like the model's confidence in whichever class it"
            " predicted, which spoils the figures here. Save the probability of the positive class:"
            " where the prediction was negative, that is 1 minus the confidence.",
        )
    if auc < 0.5:
        yield Finding(
            "auc-below-half",
            "06",
            "ROC AUC is below 0.5: negatives tend to outscore positives. Check that the scores "
            "belong to the positive class, and not to the other one.",
        )
    if model["distinct_scores"] <= 2:
        yield Finding(
            "hard-labels",
            "06",
            "The scores take at most two values, like yes-or-no predictions, so the curves say "
            "little. Save the output of predict_proba instead of predict.",
        )
    off = [each for each in model.get("calibration", {}).get("bins", []) if _miscalibrated(each)]
    if off:
        worst = max(off, key=lambda each: abs(each["promised"] - each["observed"]))
        yield Finding(
            "poor-calibration",
            "16",
            f"Of rows scored about {worst['promised']:.0%}, {worst['observed']:.0%} were"
            " positive. Use the scores only to rank, or recalibrate them.",
        )


def _miscalibrated(group: Figures) -> bool:
    return bool(
        group["beyond_luck"] and abs(group["promised"] - group["observed"]) > CALIBRATION_GAP
    )


def _about_classes(model: Figures) -> Iterator[Finding]:
    present = [each for each in model["classes"] if each["rows"]]
    if strays := [
        each
        for each in model["classes"]
        if not each["rows"] and not math.isnan(each["precision"]["value"])
    ]:
        yield Finding(
            "label-only-in-predictions",
            "10",
            f"Predicted but never true: {_named(strays)}. Each counts as a class with an F1 of"
            " 0. Check the spelling. If they mean no answer, pass --abstain.",
        )
    if small := [each for each in present if each["rows"] < FEW_IN_A_CLASS]:
        yield Finding(
            "few-positives",
            "10",
            f"Fewer than {FEW_IN_A_CLASS} rows: {_named(small)}. Their figures are unsteady. "
            "Collect more, or merge classes that you would treat alike.",
        )
    macro, weighted = (model["metrics"][name]["value"] for name in ("macro_f1", "weighted_f1"))
    if weighted - macro > AVERAGES_GAP:
        weakest = min(model["classes"], key=lambda each: each["f1"]["value"])
        yield Finding(
            "macro-below-weighted",
            "10",
            f"Macro F1 ({macro:.2f}) is far below weighted F1 ({weighted:.2f}), so a rare class"
            f" is doing badly. Start with {weakest['label']!r}.",
        )


def _named(classes: list[Figures]) -> str:
    return named([each["label"] for each in classes])
