"""Things that look wrong, each with what to do and the lesson that explains it."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from helpers.language import tr

from ._advice import CANNOT_TELL, DO_NOT_USE, MISSED, best_first
from ._aim import DEFAULT_THRESHOLD, Aim
from ._labels import named
from ._measure import Figures
from ._slices import shortfalls
from ._terms import in_a_sentence, meaning, never_found, number, percent, title

FEW_POSITIVES = 50
FEW_IN_A_CLASS = 20
NEARLY_PERFECT = 0.99
RANKS_WELL = 0.95
CALIBRATION_GAP = 0.05
AVERAGES_GAP = 0.1


class Finding(NamedTuple):
    code: str
    lesson: str
    message: str


def findings(figures: Figures, aim: Aim) -> list[Figures]:
    found: list[tuple[str | None, Finding]] = [(None, each) for each in _about_rows(figures)]
    best = best_first(figures)[0]
    for place, model in sorted(enumerate(figures["models"]), key=lambda m: m[1] is not best):
        checks = _about_classes if "classes" in model else _about_two_classes
        own = [*_about_advice(model), *_about_perfection(model), *_about_slices(figures, place)]
        own += [*_about_threshold(figures, model, aim), *checks(model)]
        found += [(model["name"], each) for each in own]
    several = len(figures["models"]) > 1
    return [
        {
            "code": code,
            "model": name,
            "lesson": lesson,
            "message": tr("{name}: {message} See lesson {lesson}.").format(
                name=name, message=message, lesson=lesson
            )
            if several and name
            else tr("{message} See lesson {lesson}.").format(message=message, lesson=lesson),
        }
        for name, (code, lesson, message) in found
    ]


def _about_rows(figures: Figures) -> Iterator[Finding]:
    if returning := figures["returning_groups"]:
        yield Finding(
            "groups-on-both-sides",
            "19",
            tr("""{returning:,} of the {groups:,} test groups also have training or validation rows.
                That is sound if the test rows came later, and you will meet the same groups again.
                For new groups, these figures may be too good: split by whole
                groups to find out.""").format(returning=returning, groups=figures["groups"]),
        )
    if figures["positives"] is None:
        return
    negatives = figures["rows"] - figures["positives"]
    count = min(figures["positives"], negatives)
    rarer = tr("The negative class") if count == negatives else tr("The positive class")
    if count < FEW_POSITIVES:
        yield Finding(
            "few-positives",
            "11",
            tr("""{the_class} has only {count} of the rows, so the results are uncertain. Report the
                intervals, and test on more of that class.""").format(the_class=rarer, count=count),
        )


def _about_advice(model: Figures) -> Iterator[Finding]:
    """These only put the advice into words, so that the list can never disagree with it."""
    if model["advice"] == CANNOT_TELL:
        yield Finding(
            "lead-not-shown",
            "11",
            tr("The model may help, or it may not. These test rows are not enough to show which."),
        )
    if model["advice"] != DO_NOT_USE:
        return
    target, choice = model["target"], model["recommendation"]
    if target and target["status"] == MISSED and not math.isnan(target["value"]):
        problem = tr("It misses the aim: {figure} is {value}, where the aim is {limit}.").format(
            figure=in_a_sentence(target["metric"]),
            value=percent(target["value"]),
            limit=percent(target["limit"]),
        )
    elif target is None:
        cost, rival = model["metrics"]["cost"]["value"], model["no_model"]["value"]
        problem = tr("""It costs {cost} for each 1,000 rows, against {rival_cost}
            with no model.""").format(cost=number(cost, "cost"), rival_cost=number(rival, "cost"))
    else:
        problem = tr("For this aim, it is no better than using no model.")
    if model["no_model"]["metric"] == "recall":
        cause = tr("So many rows are positive that flagging them all meets the aim. Aim higher.")
    elif choice["threshold"] != model["threshold"]:
        cause = tr("Another threshold may do better. Choose it on other rows, and then test again.")
    elif choice["held_out"] and choice["tp"] + choice["fp"] and choice["tn"] + choice["fn"]:
        there, here = (_share_flagged(each) for each in (choice, model["confusion"]))
        cause = tr("""The threshold was chosen on other rows. There it flagged {there} of the rows,
            and caught {recall} of the positives. Here it flags {here}, and catches {recall_here}.
            Find out whether the two sets of rows differ. Then choose a threshold on rows like those
            in real use, and test it again.""").format(
            there=there,
            recall=percent(choice["recall"]),
            here=here,
            recall_here=percent(model["metrics"]["recall"]["value"]),
        )
    else:
        cause = tr("It takes a better model, or another aim.")
    yield Finding("aim-missed", "09", f"{problem} {cause}")
    if target and target["metric"] == "share_flagged" and target["status"] == MISSED:
        yield Finding(
            "over-budget",
            "19",
            tr("""A fixed threshold cannot keep exactly to a budget. Taking the top rows of each
                batch can. Recall within budget is what that catches if all these rows are one
                batch."""),
        )


def _share_flagged(cells: Figures) -> str:
    flagged = cells["tp"] + cells["fp"]
    return percent(flagged / (flagged + cells["tn"] + cells["fn"]))


def _about_threshold(figures: Figures, model: Figures, aim: Aim) -> Iterator[Finding]:
    if aim.goal:  # the advice has judged the threshold, and by the aim
        return
    values = {name: metric["value"] for name, metric in model["metrics"].items()}
    # A threshold chosen for costs or recall gives up accuracy on purpose.
    is_chosen = aim.threshold not in (None, DEFAULT_THRESHOLD)
    if is_chosen and values["recall"] <= values["fpr"] > 0:
        yield Finding(
            "no-better-than-chance",
            "06",
            tr("""This threshold flags {recall} of the positives and {fpr} of the negatives, which
                is no better than flagging at random. Choose another threshold, or improve the
                model.""").format(recall=percent(values["recall"]), fpr=percent(values["fpr"])),
        )
    if not is_chosen and values["accuracy"] <= figures["baseline_accuracy"]:
        yield Finding(
            "no-better-than-baseline",
            "01",
            tr("""Accuracy ({accuracy}) is no better than always giving the commonest answer
                ({baseline_accuracy}). Judge the model by what it catches and what its mistakes
                cost.""").format(
                accuracy=percent(values["accuracy"]),
                baseline_accuracy=percent(figures["baseline_accuracy"]),
            ),
        )
    if not is_chosen and "best_accuracy" in model and _is_misplaced(figures, model):
        yield Finding(
            "threshold-misplaced",
            "09",
            tr("""A threshold of {default_threshold} does not suit these scores. It gets {wrong} of
                the rows wrong, and another would get {fewest} wrong. Give an aim, such as
                --min-recall 0.8.""").format(
                default_threshold=DEFAULT_THRESHOLD,
                wrong=percent(1 - values["accuracy"]),
                fewest=percent(1 - model["best_accuracy"]),
            ),
        )


def _is_misplaced(figures: Figures, model: Figures) -> bool:
    """Another threshold makes under half as many mistakes, with room for luck in finding it."""
    mistakes = (1 - model["metrics"]["accuracy"]["value"]) * figures["rows"]
    fewest = max(1 - model["best_accuracy"], 0) * figures["rows"]
    is_of_use = model["best_accuracy"] > figures["baseline_accuracy"] + 1e-9
    return bool(is_of_use and mistakes > 2 * fewest + 3 * math.sqrt(fewest) + 1e-6)


def _about_perfection(model: Figures) -> Iterator[Finding]:
    name = next(each for each in ("roc_auc", "macro_f1", "f1") if each in model["metrics"])
    if (value := model["metrics"][name]["value"]) >= NEARLY_PERFECT:
        yield Finding(
            "suspiciously-perfect",
            "17",
            tr("""{figure} is {value:.3f}, which is nearly perfect. Were these rows kept out of
                training, and is every column that the model uses known
                before the outcome?""").format(figure=title(name), value=value),
        )


def _about_slices(figures: Figures, place: int) -> Iterator[Finding]:
    found = shortfalls(figures["by"], place) if "by" in figures else []
    worst: dict[str, str] = {}
    for name, metric, value, elsewhere in found:
        worst.setdefault(
            name,
            tr("{name!r} ({figure} {value:.2f}, against {elsewhere:.2f} elsewhere)").format(
                name=name, figure=in_a_sentence(metric), value=value, elsewhere=elsewhere
            ),
        )
    if worst:
        slices, by = tr(", ").join(list(worst.values())[:3]), figures["source"]["by"]
        if len(worst) > 3:
            slices = tr("{slices}, and {count} more").format(slices=slices, count=len(worst) - 3)
        said = tr("It does clearly worse in {slices}.").format(slices=slices)
        if by:
            said = tr("""It does clearly worse where
                {column!r} is {slices}.""").format(column=by, slices=slices)
        yield Finding(
            "slice-worse",
            "19",
            tr("""{said} {figure} is {meaning}. Find out what differs there before you rely on it
                there.""").format(
                said=said, figure=title(found[0].metric), meaning=meaning(found[0].metric)
            ),
        )


def _about_two_classes(model: Figures) -> Iterator[Finding]:
    if model["confusion"]["tp"] + model["confusion"]["fp"] == 0:
        said = tr("Nothing is flagged, so precision is undefined.")
        if not model["advice"]:
            said += " " + tr("A lower threshold on the scores would flag some rows.")
        yield Finding("nothing-flagged", "05", said)
    if "roc_auc" not in model["metrics"]:
        return
    auc = model["metrics"]["roc_auc"]["value"]
    in_top_half = model["lowest_score"] >= 0.5 and model["highest_score"] <= 1
    if in_top_half and model["distinct_scores"] > 1 and auc < RANKS_WELL:
        yield Finding(
            "looks-like-confidence",
            "05",
            tr("""No score is below 0.5. That is natural if most rows are positives. But if the
                scores are the model's confidence in whichever class it predicted, that spoils the
                figures. Then save the probability of the positive class: where the prediction was
                negative, that is 1 minus the confidence."""),
        )
    if auc < 0.5:
        yield Finding(
            "auc-below-half",
            "06",
            tr("""ROC AUC is below 0.5: negatives tend to outscore positives. If it is well below,
                the scores may belong to the other class. If not, they may say nothing at all."""),
        )
    if model["distinct_scores"] <= 2:
        yield Finding(
            "hard-labels",
            "06",
            tr("""The scores take at most two values, like yes-or-no predictions, so the curves say
                little. If they came from predict, use predict_proba instead."""),
        )
    off = [each for each in model.get("calibration", {}).get("bins", []) if _miscalibrated(each)]
    if off:
        worst = max(off, key=lambda each: abs(each["promised"] - each["observed"]))
        yield Finding(
            "poor-calibration",
            "16",
            tr("""Do not read the scores as probabilities. In one band of scores they promise
                {promised:.0%}, but {observed:.0%} of those rows
                were positive.""").format(promised=worst["promised"], observed=worst["observed"]),
        )


def _miscalibrated(group: Figures) -> bool:
    return bool(
        group["beyond_luck"] and abs(group["promised"] - group["observed"]) > CALIBRATION_GAP
    )


def _about_classes(model: Figures) -> Iterator[Finding]:
    present = [each for each in model["classes"] if each["rows"]]
    if lost := never_found(model):
        yield Finding(
            "class-never-found",
            "10",
            tr("""It never finds {classes}: all {rows:,} such rows get a wrong answer. The overall
                figures hide that. If those rows matter, mend the model before anyone relies
                on it.""").format(classes=_named(lost), rows=sum(each["rows"] for each in lost)),
        )
    if strays := [
        each
        for each in model["classes"]
        if not each["rows"] and not math.isnan(each["precision"]["value"])
    ]:
        yield Finding(
            "label-only-in-predictions",
            "10",
            tr("""Predicted but never true: {classes}. Each counts as a class with an F1 of 0. Check
                the spelling. If they mean no answer,
                pass --abstain.""").format(classes=_named(strays)),
        )
    if small := [each for each in present if each["rows"] < FEW_IN_A_CLASS]:
        yield Finding(
            "few-positives",
            "10",
            tr("""Fewer than {few_in_a_class} rows: {classes}. Their results are uncertain. Collect
                more, or merge classes that you
                would treat alike.""").format(few_in_a_class=FEW_IN_A_CLASS, classes=_named(small)),
        )
    macro, weighted = (model["metrics"][name]["value"] for name in ("macro_f1", "weighted_f1"))
    if weighted - macro > AVERAGES_GAP:
        weakest = min(model["classes"], key=lambda each: (each["f1"]["value"], -each["rows"]))
        yield Finding(
            "macro-below-weighted",
            "10",
            tr("""Macro F1 ({macro:.2f}) is far below weighted F1 ({weighted:.2f}), so a rare class
                is doing badly. Start
                with {label!r}.""").format(macro=macro, weighted=weighted, label=weakest["label"]),
        )


def _named(classes: list[Figures]) -> str:
    return named([each["label"] for each in classes])
