"""What release 1.0.0 made public, as recorded in released.json, is all still there."""

import importlib
import inspect
import json

import pandas as pd
import pytest

from helpers import data
from helpers.cli import main
from helpers.exercises import REPLACED, check
from helpers.report import evaluate
from tests.support import ROOT

RELEASED = json.loads((ROOT / "tests" / "released.json").read_text(encoding="utf-8"))


def resolve(dotted):
    package, *names = dotted.split(".")
    found = importlib.import_module(f"helpers.{package}")
    for name in names:
        found = getattr(found, name)
    return found


def arguments(function):
    """Each argument as it is written, with a star in front if it must be named."""
    return [
        "*" * (each.kind == each.KEYWORD_ONLY) + str(each.replace(annotation=each.empty))
        for each in inspect.signature(function).parameters.values()
    ]


def key_paths(value, path=""):
    if isinstance(value, list):
        return {found for each in value for found in key_paths(each, f"{path}[]")}
    if isinstance(value, dict):
        return {found for key in value for found in key_paths(value[key], f"{path}.{key}")}
    return {path}


def report_keys():
    sample = pd.read_csv(data.SAMPLE_PREDICTIONS)
    truth, first = sample["diagnosis"] == "ill", sample["logistic"]
    reports = {
        "two scores": evaluate(truth, first, second_score=sample["knn"], cost_fp=1, cost_fn=20),
        "recall floor": evaluate(truth, first, min_recall=0.8),
        "predictions": evaluate(truth, y_pred=first >= 0.5),
        "many classes": evaluate(list("abc") * 30, y_pred=list("abb") * 30),
    }
    return {name: key_paths(report.to_dict()) for name, report in reports.items()}


@pytest.mark.parametrize(("name", "released"), RELEASED["names"].items(), ids=RELEASED["names"])
def test_a_name_takes_the_arguments_that_it_took(name, released):
    found = resolve(name)
    if released is not None:
        now = arguments(found)
        by_position = [each for each in released if not each.startswith("*")]
        assert now[: len(by_position)] == by_position
        assert set(released) <= set(now)
        assert all("=" in each for each in set(now) - set(released))


def test_each_exercise_still_passes_its_answer_or_is_listed_as_replaced():
    assert len(RELEASED["exercises"]) == 85
    for exercise_id, solution in RELEASED["exercises"].items():
        namespace = {}
        exec(f"import numpy as np\n{solution}", namespace)
        answer = namespace.get(exercise_id, namespace.get("answer"))
        assert exercise_id in REPLACED or check(exercise_id, answer).status == "passed", exercise_id


def test_the_report_keeps_its_keys():
    for name, keys in report_keys().items():
        assert set(RELEASED["report"][name]) <= keys


@pytest.mark.parametrize("command", RELEASED["flags"])
def test_a_command_keeps_its_flags(command, capsys):
    with pytest.raises(SystemExit):
        main([command, "--help"])
    assert set(RELEASED["flags"][command]) <= set(capsys.readouterr().out.split())


@pytest.mark.parametrize("file", RELEASED["columns"])
def test_a_table_keeps_its_columns(file):
    assert set(RELEASED["columns"][file]) <= set(pd.read_csv(ROOT / "datasets" / file, nrows=0))
