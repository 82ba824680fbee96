"""The sentences that open a report: its advice or, with no aim, a description."""

import math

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
    PROBABLY_MET: "On these rows {name} meets the aim, but on others that is not certain.",
    PROBABLY_MISSED: "But {name} does not quite meet the aim on these rows.",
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
        caution = (
            "These rows do not show which model is the better, but one is cheaper at the threshold"
            " that was chosen for it."
        )
        return [f"{caution} {_instruction(figures['models'][cheaper])}", leads(figures)]
    headline = (
        f"Use either {first['name']} with a threshold of {threshold(first)}, or {second['name']}"
        f" with a threshold of {threshold(second)}. These rows do not show that one is better."
    )
    return [" ".join(filter(None, [headline, *map(_doubt, models)])), leads(figures)]


def _instruction(model: Figures) -> str:
    name, cut = model["name"], threshold(model)
    if model["advice"] == USE:
        use = f"Use {name} with a threshold of {cut}: flag each row that it scores {cut} or more."
        return f"{use} {_doubt(model)}".strip()
    if model["advice"] == CANNOT_TELL:
        return f"These rows cannot tell whether {name} is better than using no model."
    if model["threshold"] == math.inf:
        return f"Do not use {name} for this aim."
    return f"Do not use {name} with a threshold of {cut}."


def _doubt(model: Figures) -> str:
    status = model["target"] and model["target"]["status"]
    return _DOUBTS.get(status, "").format(name=model["name"])


def _passed_over(figures: Figures) -> list[str]:
    """A good model can miss a floor or a budget through its threshold alone."""
    number = better_model(figures, figures["decision"]["metrics"])
    model = None if number is None else figures["models"][number]
    if not (model and model["target"] and model["target"]["status"] == MISSED):
        return []
    return [
        f"But do not give up {model['name']}: it is the better model of the two, and another"
        f" threshold may let it meet the aim. Choose one, and test it on new rows."
        f" {leads(figures)}"
    ]


def _meanwhile(models: list[Figures]) -> list[str]:
    """What to do, when no model can be advised."""
    advice = {each["advice"] for each in models}
    if USE in advice:
        return []
    if advice == {CANNOT_TELL}:
        return ["Do not rely on a model yet. Test on more rows first."]
    if CANNOT_TELL in advice:
        return ["Do not rely on either model yet. First find out why one of them failed."]
    return with_no_model(models[0])
