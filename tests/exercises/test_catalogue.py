"""Every exercise, against its own solution and its own known mistakes."""

import numpy as np
import pytest
from sklearn.metrics import cohen_kappa_score

from helpers import data, metrics
from helpers.exercises import BY_ID, BY_LESSON, Code, Number, Step, check
from tests.support import FULL_LESSONS, LABS, code_of

QUESTIONS = {name: each for name, each in BY_ID.items() if not isinstance(each, Step)}
each_exercise = pytest.mark.parametrize("exercise", QUESTIONS.values(), ids=QUESTIONS)
NUMBERS = {name: each for name, each in BY_ID.items() if isinstance(each, Number)}
CODE = {name: exercise for name, exercise in BY_ID.items() if isinstance(exercise, Code)}


def advice(exercise):
    code = next(code for code, asked in BY_LESSON.items() if exercise in asked)
    return f"In lesson_{code}.py, give {exercise.id} more decimals, other figures or another case."


def test_ids_are_unique_and_there_are_enough_exercises_and_hints():
    assert len(BY_ID) == sum(map(len, BY_LESSON.values()))
    full = [*FULL_LESSONS, *(code_of(path) for path in LABS if "_lab_" in path.name)]
    assert [code for code in full if len(BY_LESSON[code]) < 4] == []
    assert min(len(each.hints) for each in BY_ID.values()) >= 2


@each_exercise
def test_the_answer_passes(exercise):
    assert check(exercise.id, exercise.answer).status == "passed"
    assert check(exercise.id, ...).status == "not attempted"


@each_exercise
def test_each_known_mistake_gets_its_own_message(exercise):
    assert exercise.mistakes
    for mistake in exercise.mistakes:
        verdict = check(exercise.id, mistake.gives)
        assert verdict.status == "failed", f"{mistake.code} passes. {advice(exercise)}"
        assert mistake.code in verdict.mistake.split(" or ")
        assert mistake.why in verdict.message


@pytest.mark.parametrize("exercise", NUMBERS.values(), ids=NUMBERS)
def test_no_slip_passes_by_luck_at_the_asked_precision(exercise):
    for slip in [*(mistake.gives for mistake in exercise.mistakes), *exercise.figures]:
        typed = slip if exercise.decimals is None else round(slip, exercise.decimals)
        status = check(exercise.id, typed).status
        assert status == "failed", f"The slip that gives {slip:g} passes. {advice(exercise)}"


@pytest.mark.parametrize("name", [name for name in NUMBERS if NUMBERS[name].formula])
def test_the_formula_gives_the_answer(name):
    assert eval(NUMBERS[name].formula) == pytest.approx(NUMBERS[name].answer, abs=1e-4)


@pytest.mark.parametrize("exercise", CODE.values(), ids=CODE)
def test_constants_and_unknown_mistakes_fail_without_a_name(exercise):
    def slightly_off(*case):
        return np.array(exercise.answer(*case)) * 0.93 + 0.011

    first = exercise.answer(*(np.array(argument) for argument in exercise.cases[0]))
    for answer in (slightly_off, lambda *_: first, lambda *_: 0, lambda *_: 1, lambda *_: np.nan):
        verdict = check(exercise.id, answer)
        assert (verdict.status, verdict.mistake) == ("failed", None)


@pytest.mark.parametrize(
    ("name", "reference"),
    [
        ("confusion_counts", lambda y, p: metrics.confusion_matrix(y, p).ravel()),
        ("recall", metrics.recall_score),
        ("false_positive_rate", lambda y, p: 1 - metrics.recall_score(y, p, pos_label=0)),
        ("auc_by_pairs", metrics.roc_auc_score),
        ("average_precision", metrics.average_precision_score),
        ("macro_f1", lambda y, p: metrics.f1_score(y, p, average="macro")),
        (
            "threshold_for_recall",
            lambda y, s, r: metrics.best_threshold(y, s, min_recall=r).threshold,
        ),
        ("log_loss", metrics.log_loss),
        ("kappa", cohen_kappa_score),
    ],
)
def test_solutions_agree_with_the_library(name, reference):
    assert check(name, reference).status == "passed"


def test_the_figure_read_from_the_explorer_is_current():
    choice = metrics.best_threshold(*data.load_scores("loans"), min_recall=124 / 155)
    assert check("price_of_recall", choice.fp).status == "passed"
