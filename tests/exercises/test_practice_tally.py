"""Practice is remembered in the saved notebook, through restarts and updates."""

import random
from collections import Counter

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell

from helpers.cli import main
from helpers.exercises import _session, practice, progress_text
from helpers.exercises._practice import Tally
from tests.support import ROOT, read

TWO_OF_THREE = """
for is_right in [True, True, False]:
    question = practice("02")
    if not is_right:
        question.solution()
    question.check(question.exercise.answer)
open("last.txt", "w").write(f"{question.exercise.answer!r}\\n{question.exercise.reasoning}")
"""


@pytest.fixture
def fresh_kernel(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(_session, "_tally", Tally())


def run_all(path, notebook):
    NotebookClient(notebook, resources={"metadata": {"path": path.parent}}).execute()
    nbformat.write(notebook, path)
    shown = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    return "\n".join(output.get("data", {}).get("text/plain", "") for output in shown)


@pytest.mark.usefixtures("private_jupyter")
def test_the_tally_outlasts_a_restart_and_an_update(tmp_path):
    path, notebook = tmp_path / "practice.ipynb", read(ROOT / "notebooks" / "practice.ipynb")
    notebook.cells.append(new_code_cell(TWO_OF_THREE))
    run_all(path, notebook)
    last_answer, *_, reread = (tmp_path / "last.txt").read_text().splitlines()
    before = progress_text(tmp_path)
    assert "Right first time: 2 of 3." in before and before.count("Reread") == 1
    assert reread[reread.index("“") : -1] in before

    notebook.cells.pop()
    answer = next(cell for cell in notebook.cells if "question.check" in cell.source)
    answer.source = answer.source.replace("...", last_answer)
    notebook.cells[-1].source = "question.solution()"
    shown = run_all(path, notebook)
    assert "your answer to the last question" in shown and "Not yet" not in shown
    assert progress_text(tmp_path) == before

    notebook.cells = [cell for cell in notebook.cells[:-1] if cell is not answer]
    nbformat.write(notebook, path)
    assert main(["update", str(tmp_path)]) == 0
    assert "question.hint()" in path.read_text("utf-8") and progress_text(tmp_path) == before


@pytest.mark.usefixtures("fresh_kernel")
def test_only_the_first_try_counts_and_a_repeated_answer_is_asked_about_once():
    first = practice("01")
    statuses = [first.check(each).status for each in (..., -7, first.exercise.answer, -7)]
    assert statuses == ["not attempted", "failed", "passed", "failed"]
    second = practice("01")
    assert [second.check(-7).status for _ in range(2)] == ["not attempted", "failed"]
    seen = practice("01", seed=1)
    seen.check(seen.exercise.answer)
    assert _session._tally.score == "Right first time: 0 of 2."


@pytest.mark.usefixtures("fresh_kernel")
def test_a_missed_idea_comes_up_most_until_it_is_right(monkeypatch):
    monkeypatch.setattr("secrets.randbelow", random.Random(0).randrange)
    _session._tally.first_tries |= {"base_rate-1": False, "which_metric-1": False}
    _session._tally.first_tries |= {"which_metric-2": True}
    met = Counter(practice("03").id.split("-")[0] for _ in range(600))
    (kind, most), (_, second) = met.most_common(2)
    assert kind == "base_rate" and most > 1.3 * second
