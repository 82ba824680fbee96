"""Practice is remembered in a file of its own, through errors, restarts and updates."""

import json
import random
import tarfile
from collections import Counter

import nbformat
import pytest
from nbformat.v4 import new_output

from helpers.cli import main
from helpers.exercises import TALLY_TYPE, Number, _session, practice, progress_text
from tests.support import ROOT

RECORD = {"version": 1, "first_tries": [["base_rate-1", False], ["base_rate-2", True]]}
RECORD |= {"last_answer": "7"}


@pytest.fixture(autouse=True)
def restart(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("secrets.randbelow", random.Random(0).randrange)
    monkeypatch.setattr(_session, "_practised", set())
    return _session._practised.clear


def a_number_question():
    return next(q for q in iter(lambda: practice("03"), None) if isinstance(q.exercise, Number))


@pytest.mark.usefixtures("private_jupyter")
@pytest.mark.parametrize("command", ["start --copy-only", "update"])
def test_a_score_from_1_2_0_is_carried_over_before_anything_clears_it(command, tmp_path):
    with tarfile.open(ROOT / "tests" / "cli" / "copy-1.2.0.tar.xz") as archive:
        notebook = nbformat.reads(archive.extractfile("practice.ipynb").read().decode(), 4)
    shorter = RECORD | {"first_tries": RECORD["first_tries"][:1], "last_answer": "3"}
    for cell, record in [(notebook.cells[3], shorter), (notebook.cells[5], RECORD)]:
        cell.outputs = [new_output("display_data", {TALLY_TYPE: record})]
    nbformat.write(notebook, tmp_path / "practice.ipynb")
    assert "Right first time: 1 of 2." in progress_text(tmp_path)
    assert main([*command.split(), str(tmp_path)]) == 0
    (tmp_path / "practice.ipynb").unlink()
    assert RECORD.items() <= json.loads((tmp_path / "practice-score.json").read_bytes()).items()


def test_only_the_first_try_counts_and_a_repeated_answer_is_asked_about_once(tmp_path):
    first = a_number_question()
    statuses = [first.check(each).status for each in (..., -7, first.exercise.answer, -7)]
    assert statuses == ["not attempted", "failed", "passed", "failed"]
    second = a_number_question()
    assert [second.check(-7).status for _ in range(2)] == ["not attempted", "failed"]
    seen = practice("01", seed=1)
    seen.check(seen.exercise.answer)
    assert "Right first time: 0 of 2." in progress_text(tmp_path)


def test_an_answer_in_the_wrong_form_is_not_a_miss(tmp_path):
    for asked in (practice("04") for _ in range(12)):
        for typed in ("20", (0, 5), None, asked.exercise.answer, asked.exercise.answer):
            asked.check(typed)
    assert "Right first time: 12 of 12." in progress_text(tmp_path)


def test_the_right_share_as_a_percentage_is_not_a_miss(tmp_path):
    asked = next(q for q in iter(a_number_question, None) if q.exercise.decimals)
    assert asked.check(100 * asked.exercise.answer).mistake == "percentage-for-fraction"
    asked.check(asked.exercise.answer)
    assert "1 of 1" in progress_text(tmp_path)


def test_only_an_unanswered_question_waits_for_a_return(restart):
    first = practice("03")
    restart()
    assert practice("03").id == first.id
    (second := practice("03")).check(second.exercise.answer)
    restart()
    assert len({first.id, second.id, practice("03").id}) == 3


def test_the_right_answer_to_a_question_that_was_just_replaced_is_not_a_miss(tmp_path):
    answer = a_number_question().exercise.answer
    replacement = practice("03")
    assert "right answer to the last question" in replacement.check(answer).message
    replacement.solution()
    assert "Right first time" not in progress_text(tmp_path)


def test_two_open_notebooks_add_to_one_score(tmp_path):
    for asked in [a_number_question(), a_number_question()]:
        asked.solution()
    assert "0 of 2" in progress_text(tmp_path)


@pytest.mark.parametrize("content", ["{", "[]", json.dumps(RECORD | {"version": 2})])
def test_a_file_that_cannot_be_read_is_named_and_left_alone(content, tmp_path, capsys):
    (tmp_path / "practice-score.json").write_text(content)
    asked = practice("01")
    assert asked.check(asked.exercise.answer).status == "passed"
    assert "not being saved" in capsys.readouterr().out
    assert (tmp_path / "practice-score.json").read_text() == content


def test_a_missed_idea_comes_up_most_until_it_is_right(tmp_path):
    tries = [["base_rate-1", False], ["which_metric-1", False], ["which_metric-2", True]]
    (tmp_path / "practice-score.json").write_text(json.dumps(RECORD | {"first_tries": tries}))
    met = Counter(practice("03").id.split("-")[0] for _ in range(600))
    (kind, most), (_, second) = met.most_common(2)
    assert kind == "base_rate" and most > 1.3 * second
