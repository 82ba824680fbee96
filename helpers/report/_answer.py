"""The sentences that open a report: its advice or, with no aim, a description."""

import math

from helpers.language import tr, tr_later

from ._advice import (
    CANNOT_TELL,
    MISSED,
    PROBABLY_MET,
    PROBABLY_MISSED,
    USE,
    best_first,
    better_model,
    leader,
)
from ._description import description, effect, leads
from ._measure import Figures
from ._reasons import against_no_model, against_the_target, with_no_model
from ._terms import (
    has_no_threshold,
    threshold,
)

_DOUBTS = {
    PROBABLY_MET: tr_later("""On these rows {name} meets the aim, but on others that
        is not certain."""),
    PROBABLY_MISSED: tr_later("But {name} does not quite meet the aim on these rows."),
}


def answer(figures: Figures) -> list[str]:
    """The headline, and then the paragraphs that give its reasons."""
    return _advice(figures) if figures["models"][0]["advice"] else description(figures)


def details(figures: Figures) -> list[str]:
    """A paragraph for each of two models. One model's is part of the answer."""
    models = best_first(figures)
    return [_reasons(figures, x) for x in models if len(models) > 1 and not has_no_threshold(x)]


def _reasons(figures: Figures, model: Figures) -> str:
    judged = [*against_the_target(model), *against_no_model(model)] if model["advice"] else []
    return " ".join([effect(figures, model), *judged])


def _advice(figures: Figures) -> list[str]:
    models = best_first(figures)
    if len(models) == 1:
        return [_instruction(models[0]), _reasons(figures, models[0]), *_meanwhile(models)]
    if any(each["advice"] != USE for each in models):
        return [" ".join(map(_instruction, models)), *_passed_over(figures), *_meanwhile(models)]
    first, second = models
    if figures["decision"]["winner"] is not None:
        return [_instruction(first), leads(figures)]
    if "cost" in figures["comparison"] and (cheaper := leader(figures, "cost")) is not None:
        caution = tr("""These rows do not show which model is the better, but one is cheaper at the
            threshold that was chosen for it.""")
        return [f"{caution} {_instruction(figures['models'][cheaper])}", leads(figures)]
    headline = tr("""Use either {first} with a threshold of {first_threshold}, or {second} with a
        threshold of {second_threshold}. These rows do not show that one is better.""").format(
        first=first["name"],
        first_threshold=threshold(first),
        second=second["name"],
        second_threshold=threshold(second),
    )
    return [" ".join(filter(None, [headline, *map(_doubt, models)])), leads(figures)]


def _instruction(model: Figures) -> str:
    name, cut = model["name"], threshold(model)
    if model["advice"] == USE:
        use = tr("""Use {name} with a threshold of {threshold}: flag each row that it scores
            {threshold} or more.""").format(name=name, threshold=cut)
        return f"{use} {_doubt(model)}".strip()
    if model["advice"] == CANNOT_TELL:
        return tr("""These rows cannot tell whether {name} is better than
            using no model.""").format(name=name)
    if model["threshold"] == math.inf:
        return tr("Do not use {name} for this aim.").format(name=name)
    return tr("Do not use {name} with a threshold of {threshold}.").format(name=name, threshold=cut)


def _doubt(model: Figures) -> str:
    status = model["target"] and model["target"]["status"]
    return tr(_DOUBTS.get(status, "")).format(name=model["name"])


def _passed_over(figures: Figures) -> list[str]:
    """A good model can miss a floor or a budget through its threshold alone."""
    number = better_model(figures, figures["decision"]["metrics"])
    model = None if number is None else figures["models"][number]
    if not (model and model["target"] and model["target"]["status"] == MISSED):
        return []
    return [
        tr("""But do not give up {name}: it is the better model of the two, and another threshold
            may let it meet the aim. Choose one, and test it on
            new rows. {leads}""").format(name=model["name"], leads=leads(figures))
    ]


def _meanwhile(models: list[Figures]) -> list[str]:
    """What to do, when no model can be advised."""
    advice = {each["advice"] for each in models}
    if USE in advice:
        return []
    if advice == {CANNOT_TELL}:
        return [tr("Do not rely on a model yet. Test on more rows first.")]
    if CANNOT_TELL in advice:
        return [tr("Do not rely on either model yet. First find out why one of them failed.")]
    return with_no_model(models[0])
