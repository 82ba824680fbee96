"""A learner's first minutes, in real JupyterLab started by the real command."""

import re
import shutil
import socket
import subprocess
import sys
import time
import urllib.request

import pytest

from helpers import data
from helpers.exercises import progress_text, question
from tests.explorer.driving import assert_equals_python, drag
from tests.support import ROOT, lesson, read

SHOWN = ".jp-NotebookPanel:not(.lm-mod-hidden)"


@pytest.fixture
def lab(open_page, private_jupyter, tmp_path):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    options = [
        *("--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={port}"),
        *("--ServerApp.port_retries=0", "--IdentityProvider.token=test", "--expose-app-in-browser"),
        *("--LabApp.news_url=None", "--LabApp.extension_manager=readonly"),
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    command = [sys.executable, "-m", "helpers", "start", tmp_path / "course", "--", *options]
    address = f"http://127.0.0.1:{port}"
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as server:
        try:
            while server.poll() is None:  # giving up early would leave it running for good
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.25)
            yield lambda name: open_page(f"{address}/lab/tree/{name}?token=test&reset", 1300, 1100)
        finally:
            urllib.request.urlopen(f"{address}/api/shutdown?token=test", data=b"").close()
            server.wait(30)


def go_to(page, path, source):
    """Select the first cell that holds `source`, as the table of contents would."""
    index = next(i for i, cell in enumerate(read(path).cells) if source in cell.source)
    page.locator(f"{SHOWN} .jp-Cell").first.wait_for(timeout=90_000)
    page.get_by_text("| Idle").wait_for(timeout=90_000)
    page.evaluate(
        """async index => {
            const notebook = jupyterapp.shell.currentWidget.content;
            notebook.activeCellIndex = index;
            await notebook.scrollToItem(index, "start");
        }""",
        index,
    )
    return page.locator(f"{SHOWN} .jp-Cell.jp-mod-active")


def run_as_far_as(lab, path, source):
    """Open a lesson, and run it down to the first cell that holds `source`. Return that cell."""
    page = lab(path.name)
    go_to(page, path, source)
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-above')")
    cell = go_to(page, path, source)
    page.evaluate("jupyterapp.commands.execute('notebook:run-cell')")
    return cell


def test_an_exercise_wrong_then_right_and_a_dragged_explorer(lab):
    path = lesson("05")
    page = lab(path.name)
    go_to(page, path, "explore(")
    assert page.locator(f"{SHOWN} .jp-OutputArea-output").count() == 0
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-above')")
    cell = go_to(page, path, "explore(")
    cell.locator(".cm-content").press("Control+Enter")
    view = cell.frame_locator("iframe")
    view.locator("#scores").wait_for()
    assert not cell.locator(".ba-still").is_visible()
    drag(page, view, 0.5, 0.3)
    assert assert_equals_python(view, *data.load_scores("loans")) != 0.1

    page.evaluate(
        "jupyterapp.commands.execute('apputils:change-theme', {theme: 'JupyterLab Dark'})"
    )
    view.locator("html.dark").wait_for()

    cell = go_to(page, path, 'check("which_way"')
    for word, verdict in [("raise", "Not yet. A higher threshold"), ("lower", "Correct.")]:
        cell.locator(".cm-content").fill(f'check("which_way", "{word}")')
        cell.locator(".cm-content").press("Control+Enter")
        cell.get_by_text(verdict).wait_for(timeout=90_000)
        assert cell.locator(".jp-OutputArea-output").count() == 1


def test_a_slider_changes_its_picture(lab):
    cell = run_as_far_as(lab, lesson("11"), "plots.slider(")
    cell.get_by_role("slider").press("End", timeout=90_000)
    assert "400" in cell.locator("img").get_attribute("alt")
    assert not cell.get_by_text("This is a still picture").is_visible()


def test_a_picture_that_gives_away_an_answer_waits_for_a_click(lab):
    cell = run_as_far_as(lab, lesson("13"), "plots.reveal(")
    cell.locator("summary").wait_for(timeout=90_000)
    assert not cell.locator("img").is_visible()
    cell.locator("summary").click()
    assert cell.locator("img").is_visible()


def test_typing_is_kept_and_an_overwritten_name_is_pointed_out_at_once(lab):
    path = lesson("12")
    page = lab(path.name)
    cell = go_to(page, path, "Click here, and type")
    cell.get_by_text("Click here").dblclick()
    page.keyboard.type("add a band, and dd is no command")
    assert "add a band, and dd is no command" in cell.inner_text()

    go_to(page, path, "import numpy").locator(".cm-content").press("Control+Enter")
    cell = go_to(page, path, 'check("distance_by_hand"')
    cell.locator(".cm-content").fill("sum = data = 158")
    cell.locator(".cm-content").press("Control+Enter")
    for way_back in ("del sum", "Run All Above Selected Cell"):
        cell.get_by_text(way_back).wait_for(timeout=90_000)


def test_practice_outlasts_errors_and_marks_the_question_on_the_screen(lab, tmp_path):
    path = ROOT / "notebooks" / "practice.ipynb"
    page = lab(path.name)

    def run(source, said, typed=None):
        cell = go_to(page, path, source)
        if typed:
            cell.locator(".cm-content").fill(f"question.check({typed})")
        cell.locator(".cm-content").press("Control+Enter")
        cell.locator(".jp-OutputArea").get_by_text(said).first.wait_for(timeout=90_000)
        return cell.inner_text()

    def answer_to(shown):
        return repr(question("01", int(re.search(r"seed=(\d+)", shown)[1])).exercise.answer)

    run("import practice", "Next:")
    first = answer_to(run("practice(", "seed="))
    run("question.check", "Not yet.", '"20"')
    run("question.check", "Right first time: 1 of 1.", first)
    go_to(page, path, "practice(")
    page.evaluate("jupyterapp.commands.execute('notebook:clear-cell-output')")
    waiting = answer_to(run("practice(", "seed="))

    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    run("question.check", "NameError", waiting)
    run("practice(", "NameError")
    page.evaluate("jupyterapp.commands.execute('docmanager:save')")
    assert "Right first time: 1 of 1." in progress_text(tmp_path / "course")

    run("import practice", "Right first time: 1 of 1.")
    assert answer_to(run("practice(", "You had not answered this one")) == waiting
    if waiting == first:  # then it asks whether that was left over
        run("question.check", "your answer to the last question", waiting)
    run("question.check", "Right first time: 2 of 2.", waiting)

    for n in range(60):  # more for practice to read, so that a busy browser is still in time
        shutil.copy(lesson("06"), tmp_path / "course" / f"copy {n}.ipynb")
    cell = go_to(page, path, "question.check")
    cell.locator(".cm-content").fill("question.check(-7)")
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
    page.get_by_text("you had not seen it").wait_for(timeout=90_000)
    assert "Right first time: 2 of 2." in progress_text(tmp_path / "course")


def test_an_untrusted_notebook_shows_the_still_picture(lab, tmp_path):
    path = lesson("05")
    changed = path.read_text(encoding="utf-8").replace("The rescue", "A rescue")
    (tmp_path / "course" / "stranger.ipynb").write_text(changed, encoding="utf-8")
    cell = go_to(lab("stranger.ipynb"), path, "explore(")
    cell.locator(".ba-still img").wait_for()
    assert cell.locator(".ba-still img").bounding_box()["height"] > 200
    assert cell.locator("iframe").count() == 0
