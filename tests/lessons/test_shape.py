"""What every saved lesson must be like, without running it."""

import inspect
import re
from collections import Counter, defaultdict
from importlib import import_module
from pathlib import Path
from urllib.parse import unquote

import nbformat
import pytest

from helpers.exercises import BY_ID, BY_LESSON, Choice, check
from tests.support import (
    LESSONS,
    ROOT,
    YOUR_TABLE,
    code_of,
    each_lesson,
    exercise_cells,
    read,
    tags,
)

each_notebook = pytest.mark.parametrize("path", [*LESSONS, YOUR_TABLE], ids=code_of)


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def outputs(notebook):
    return [output for cell in code_cells(notebook) for output in cell.outputs]


def local_links(text):
    targets = re.findall(r"\]\(([^)\s]+)\)", text)
    return [unquote(each.partition("#")[0]) for each in targets if not re.match("https?:|#", each)]


@each_lesson
def test_it_was_run_in_order_without_errors_or_warnings(path):
    notebook = read(path)
    nbformat.validate(notebook)
    assert notebook.metadata.beyond_accuracy == {"lesson": code_of(path), "format": 1}
    counts = [cell.execution_count for cell in code_cells(notebook)]
    assert counts == list(range(1, len(counts) + 1))
    noisy = [o for o in outputs(notebook) if o.output_type == "error" or o.get("name") == "stderr"]
    assert noisy == []


@each_notebook
def test_it_shows_no_path_or_raw_repr(path):
    text = re.sub(r"[A-Za-z0-9+/=]{200,}", "", path.read_text(encoding="utf-8"))
    pattern = (
        r"/(?:home|Users|root|tmp|work|usr)/|[A-Z]:\\\\Users|site-packages|np\.(?:float|int)64\("
    )
    assert re.findall(pattern, text) == []


@each_notebook
def test_every_picture_has_alt_text(path):
    for output in outputs(read(path)):
        shown = output.get("data", {})
        if "image/png" in shown:
            assert len(output.metadata["image/png"]["alt"]) > 30
        assert re.findall(r'<img(?![^>]*alt="[^"]{30})', shown.get("text/html", "")) == []


@each_lesson
def test_it_holds_its_own_exercises_untouched(path):
    cells = exercise_cells(read(path))
    assert [name for name, _ in cells] == [exercise.id for exercise in BY_LESSON[code_of(path)]]
    for _, cell in cells:
        *stub, call = cell.source.splitlines()
        namespace = defaultdict(lambda: ..., check=check)  # a lab's earlier stubs are `...` too
        exec("\n".join([*stub, f"verdict = {call}"]), {}, namespace)
        assert namespace["verdict"].status == "not attempted"


@each_lesson
def test_each_question_offers_the_words_that_check_knows(path):
    notebook = read(path)
    for name, cell in exercise_cells(notebook):
        if isinstance(exercise := BY_ID[name], Choice):
            question = notebook.cells[notebook.cells.index(cell) - 1].source
            offered = {word.casefold() for word in re.findall(r'`"(\w+)"`', question)}
            assert offered >= {exercise.answer, *exercise.wrong}


@pytest.mark.parametrize(
    "path", [*LESSONS, YOUR_TABLE, *ROOT.glob("notebooks/*.md")], ids=lambda p: p.name[:8]
)
def test_links_resolve_inside_a_learners_copy(path):
    is_lesson = path.suffix == ".ipynb"
    text = (
        " ".join(c.source for c in read(path).cells if c.cell_type == "markdown")
        if is_lesson
        else path.read_text(encoding="utf-8")
    )
    copied = {each.name for pattern in ("*.ipynb", "*.md") for each in path.parent.glob(pattern)}
    assert set(local_links(text)) <= copied


def test_links_in_the_docs_resolve():
    for path in [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), *ROOT.glob("*/README.md")]:
        links = local_links(path.read_text(encoding="utf-8"))
        assert [link for link in links if not (path.parent / link).exists()] == [], path


@each_lesson
def test_it_has_cells_for_the_links_and_the_next_lesson(path):
    cells = read(path).cells
    assert "links" in tags(cells[1]) and "next" in tags(cells[-1])


@each_lesson
def test_the_heading_that_readers_take_as_optional_has_the_tag(path):
    cells = read(path).cells
    headed = [cell.id for cell in cells if "## Going further" in cell.source]
    assert [cell.id for cell in cells if "going-further" in tags(cell)] == headed


@each_lesson
def test_the_code_that_it_says_to_open_is_in_the_reading_list(path):
    for module, name in re.findall(r"`(metrics|models)\.(\w+)\?\?`", path.read_text("utf-8")):
        file = Path(inspect.getsourcefile(getattr(import_module(f"helpers.{module}"), name)))
        assert f"({module}/{file.name})" in (ROOT / "helpers" / "README.md").read_text("utf-8")


@each_lesson
def test_numpy_is_on_hand_and_a_cell_for_writing_takes_typing(path):
    notebook = read(path)
    assert "import numpy as np" in code_cells(notebook)[0].source
    assert {cell.cell_type for cell in notebook.cells if "learner-writes" in tags(cell)} <= {"raw"}


TROUBLESHOOTING = (ROOT / "notebooks" / "troubleshooting.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "example", re.findall(r"```\w*\n(.*?)```", TROUBLESHOOTING, re.DOTALL), ids=len
)
def test_a_troubleshooting_example_runs_alone_and_prints_what_it_says(example, capsys):
    exec(example, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"^# (.*)", example, re.MULTILINE)


def test_the_right_option_has_no_favourite_place():
    places = Counter()
    for notebook in map(read, LESSONS):
        for name, cell in exercise_cells(notebook):
            if isinstance(exercise := BY_ID[name], Choice):
                question = notebook.cells[notebook.cells.index(cell) - 1].source.casefold()
                places[re.findall(r'`"(\w+)"`', question).index(exercise.answer)] += 1
    assert max(places.values()) <= 0.4 * places.total()
