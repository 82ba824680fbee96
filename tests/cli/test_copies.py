"""A learner's copy over weeks: progress, coming back, and updating."""

import json
import os
import re
import shutil
import tarfile
from pathlib import Path

import nbformat
import pytest
from jupyterlab.commands import get_app_dir
from jupyterlab_server.settings_utils import get_settings
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from helpers import course
from helpers.cli import _start, main
from helpers.cli._marking.submission import read_submission
from helpers.exercises import BY_ID, BY_LESSON, MOVED, RECORD_TYPE, _session, check, progress
from tests.support import (
    ROOT,
    SHIPPED,
    YOUR_TABLE,
    code_of,
    exercise_cells,
    lesson,
    read,
    run_your_table,
    tags,
)

pytestmark = pytest.mark.usefixtures("private_jupyter")
FIXTURES = sorted((ROOT / "tests" / "fixtures").glob("*.ipynb"))
each_release = pytest.mark.parametrize("release", ["1.0.0", "1.1.0", "1.2.0"])


@pytest.fixture
def old_copy(tmp_path):
    """Makes a copy of some lessons as a release's start did, less any large outputs."""

    def copied(*codes, release="1.0.0"):
        (tmp_path / "mine").mkdir()
        with tarfile.open(ROOT / "tests" / "cli" / f"copy-{release}.tar.xz") as archive:
            for member in archive:
                if not codes or member.name.partition("_")[0] in codes:
                    (tmp_path / "mine" / member.name).write_bytes(
                        archive.extractfile(member).read()
                    )
        return tmp_path / "mine"

    return copied


def answer(path, exercise, code, status="passed", mistake=None, saved=None):
    notebook = read(path)
    cell = dict(exercise_cells(notebook))[exercise]
    cell.source = f"{code}\n\n{cell.source.splitlines()[-1]}"
    record = {"version": 1, "id": exercise, "status": status, "mistake": mistake}
    cell.outputs = [new_output("display_data", {RECORD_TYPE: record})]
    nbformat.write(notebook, path)
    if saved:
        os.utime(path, (saved, saved))


def edit(path, change):
    notebook = read(path)
    change(notebook.cells, {cell.id: place for place, cell in enumerate(notebook.cells)})
    nbformat.write(notebook, path)


def sources(path):
    return [cell.source for cell in read(path).cells]


def snapshot(folder):
    files = filter(Path.is_file, folder.rglob("*"))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def run(capsys, *words):
    assert main([str(word) for word in words]) == 0
    return capsys.readouterr().out


def test_every_shipped_cell_is_recorded():
    for file, cells in course.fingerprints_in(ROOT / "notebooks").items():
        new = [id for id, mark in cells.items() if mark not in course.history()[file].get(id, [])]
        assert new == [], "Run: uv run python tools/run_notebooks.py, with the lesson's code"


def test_progress_shows_the_course_the_open_mistakes_and_the_next_step(old_copy, capsys):
    folder = old_copy()
    third = folder / lesson("03").name
    answer(folder / lesson("12").name, "distance_by_hand", "answer = 7", saved=1000)
    answer(third, "rare_disease_precision", "answer = 0.31")
    answer(third, "spam_precision", "answer = 0.75", "failed", "recall-for-precision", saved=2000)
    (folder / "broken.ipynb").write_text("{", encoding="utf-8")
    before = snapshot(folder)
    lines = [" ".join(line.split()) for line in run(capsys, "progress", folder).splitlines()]
    assert [line.split()[0] for line in lines[: len(course.outline())]] == list(course.outline())
    assert {"12 KNN: cancer screening 1 of 3", "03 Precision and recall 0 of 5"} < set(lines)
    assert BY_ID["spam_precision"].mistakes[0].why in lines[-2]
    assert lines[-2].endswith("Reread “The patient's question”.")
    assert lines[-1] == f"Next: go on with `spam_precision` in {third.name}"
    assert snapshot(folder) == before


def test_progress_in_a_lesson_adds_what_is_not_saved_yet(old_copy, monkeypatch, capsys):
    monkeypatch.chdir(old_copy("00", "01"))
    monkeypatch.setattr(_session, "_marks", {})
    answer(Path(lesson("01").name), "fraud_baseline", "answer = 0.99")
    answer(Path(lesson("00").name), "first_sum", "answer = 5", "failed")
    check("first_sum", 3), check("count_between", BY_ID["count_between"].answer)
    capsys.readouterr()
    progress()
    said = " ".join(capsys.readouterr().out.split())
    last = max(course.outline())
    assert said.startswith("00 Start here 2 of 2 done 01 The accuracy trap 1 of 5 Not begun: 02,")
    assert said.endswith(f"{last}. Next: go on with `first_question` in {lesson('01').name}")


def test_a_lesson_is_done_without_its_optional_exercises(tmp_path, capsys):
    path = Path(shutil.copy(lesson("16"), tmp_path))
    for exercise in ["read_the_diagram", "brier_by_hand", "needs_calibration", "log_loss"]:
        answer(path, exercise, "answer = 1")
    said = " ".join(run(capsys, "progress", tmp_path).split())
    assert "16 Calibration 3 of 3 done (and 1 optional)" in said
    assert said.endswith(f"Next: begin {lesson('17').name}")


@pytest.mark.parametrize("command", ["progress", "update"])
def test_a_folder_with_no_lessons_is_refused(command, tmp_path, capsys):
    assert main([command, str(tmp_path)]) == 2
    assert "beyond-accuracy start" in capsys.readouterr().err


def test_start_opens_the_lesson_in_hand_whatever_the_users_settings(old_copy):
    folder = old_copy("00", "01", "06")
    assert f"--LabApp.default_url=/lab/tree/{lesson('00').name}" in _start._lab_command(folder, [])
    answer(folder / lesson("06").name, "auc_on_paper", "answer = 0.75", saved=1000)
    answer(folder / lesson("01").name, "fraud_baseline", "answer = 0.99", saved=2000)
    (folder / lesson("01").name).rename(folder / "my 01.ipynb")
    assert _start._lab_command(folder, ["--port", "9000"])[3:] == [
        f"--ServerApp.root_dir={folder}",
        "--LabApp.default_url=/lab/tree/my%2001.ipynb",
        "--port",
        "9000",
    ]


def test_update_adds_your_table(old_copy, capsys):
    routine = old_copy() / YOUR_TABLE.name
    run(capsys, "update", routine.parent)
    assert sources(routine) == sources(YOUR_TABLE)


def test_settings_from_an_earlier_release_keep_their_place_and_run(old_copy, capsys, monkeypatch):
    routine = old_copy("your", release="1.2.0") / YOUR_TABLE.name

    def with_another_cost(cells, place):
        settings = cells[place["yours-settings"]]
        settings.source = settings.source.replace("cost_of_a_miss = 20", "cost_of_a_miss = 25")

    edit(routine, with_another_cost)
    run(capsys, "update", routine.parent)
    monkeypatch.chdir(routine.parent)
    notebook = read(routine)
    with pytest.raises(ValueError, match="still open: 2, 3"):
        run_your_table(notebook)
    answers = 'true_share, known_in_time = "same", list(table)'
    next(cell for cell in notebook.cells if cell.id == "yours-settings").source += f"\n{answers}"
    assert "a missed positive costs 25" in str(run_your_table(notebook)["report"])
    assert not list(routine.parent.glob("*.joblib"))


@each_release
def test_a_whole_untouched_copy_becomes_a_new_one(release, old_copy, tmp_path, capsys):
    folder = old_copy(release=release)
    old = snapshot(folder)
    assert "beyond-accuracy update" in run(capsys, "start", folder, "--copy-only")
    assert old.items() <= snapshot(folder).items()
    assert "update" not in run(capsys, "start", tmp_path / "new", "--copy-only").split()
    new = snapshot(tmp_path / "new")
    backups = {
        f"{course.BACKUP_FOLDER}/{name}": old[name] for name in old if old[name] != new[name]
    }
    assert run(capsys, "update", folder).count(": replaced") == len(backups)
    assert snapshot(folder) == new | backups


@pytest.mark.parametrize("with_ids", [True, False])
@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda path: path.name[7:9])
def test_answers_move_to_their_places_with_their_verdicts(fixture, with_ids, tmp_path, capsys):
    path, old = tmp_path / fixture.name, json.loads(fixture.read_bytes())
    if not with_ids:
        old.update(
            nbformat_minor=0, cells=[{k: c[k] for k in c.keys() - {"id"}} for c in old["cells"]]
        )
    path.write_text(json.dumps(old), encoding="utf-8")
    before = run(capsys, "progress", tmp_path)
    assert "updated, with 3 cells of yours" in run(capsys, "update", tmp_path)
    theirs = {
        cell.id: cell for _, cell in exercise_cells(read(fixture)) if "..." not in cell.source
    }
    current = read(lesson(fixture.name[7:9])).cells
    assert sources(path) == [theirs.get(cell.id, cell).source for cell in current]
    assert [c.outputs for c in read(path).cells if c.get("outputs")] == [
        c.outputs for c in theirs.values()
    ]
    assert run(capsys, "progress", tmp_path) == before
    after = snapshot(tmp_path)
    assert run(capsys, "update", tmp_path) == "No file of yours needed changing.\n"
    assert snapshot(tmp_path) == after


def test_writing_added_cells_edits_and_replaced_answers_are_all_kept(old_copy, capsys):
    path = old_copy("13") / lesson("13").name
    answer(path, "winner_at_the_edge", 'answer = "further"')
    changed = next(
        id
        for id, texts in course.history()[path.name].items()
        if len(texts) > 1 and "code" in [c.cell_type for c in read(path).cells if c.id == id]
    )
    same = next(c.id for c in read(path).cells[1:] if len(course.history()[path.name][c.id]) == 1)

    def work(cells, place):
        cells[place["l13-35b"]].source = "Phone the top 45."
        cells[place[changed]].source += "\nprint('```mine')"
        cells[place[same]].source += "\n\n# my note"
        cells.insert(place["l13-28"] + 1, new_code_cell("rough = 1"))
        cells[:0] = [new_markdown_cell("My name")]
        cells.append(new_code_cell(""))

    edit(path, work)
    assert "a question was replaced" in run(capsys, "update", path.parent)
    cells = read(path).cells
    place = {cell.id: index for index, cell in enumerate(cells)}
    assert cells[0].source == "My name" and cells[place[same]].source.endswith("# my note")
    assert cells[place["l13-35b"]].source == "Phone the top 45."
    assert cells[place[changed] + 1].cell_type == "markdown"
    assert "```mine" in cells[place[changed] + 1].source
    stub, replaced, note, rough = cells[place["l13-28"] :][:4]
    assert "..." in stub.source and replaced.cell_type == "markdown"
    assert "K =" in replaced.source and 'answer = "further"' in replaced.source
    assert "earlier version" in note.source and rough.source == "rough = 1"
    # Their name, the edit set aside, the old answer, the rough work and the line above it.
    assert len(cells) == len(read(lesson("13")).cells) + 5
    assert "0 of 4" in run(capsys, "progress", path.parent)


def test_code_written_for_the_earlier_lesson_is_kept_with_its_output_and_marked(old_copy, capsys):
    path = old_copy("12") / lesson("12").name
    answer(path, "distance_by_hand", "answer = 4 + len(X_test) - len(y_test)")
    shown = [new_output("stream", name="stdout", text="9")]

    def work(cells, place):
        writing = next(n for n, cell in enumerate(cells) if "learner-writes" in tags(cell))
        cells[writing].source = "Use one vote."
        cells.insert(writing + 1, new_code_cell("%time print(fp)", outputs=shown))

    edit(path, work)
    old, said = path.read_bytes(), run(capsys, "update", path.parent)
    assert f"{path.name}: updated, with 3 cells of yours; the lesson's code has changed" in said
    edit(path, lambda cells, place: cells.pop(place["l12-00"]))
    assert "3 cells of yours" in run(capsys, "update", path.parent)
    cells = read(path).cells
    notes = [n for n, cell in enumerate(cells) if "earlier version of this lesson" in cell.source]
    assert [cells[n + 1].source[:10] for n in notes] == ["answer = 4", "%time prin"]
    assert cells[notes[1] + 1].outputs == shown
    assert (path.parent / cells[notes[0]].source.split("`")[1]).read_bytes() == old
    assert read_submission(path).writing == "Use one vote."


def test_code_is_not_marked_when_only_the_lessons_words_have_changed(old_copy, tmp_path, capsys):
    run(capsys, "start", tmp_path / "new", "--copy-only")
    path = tmp_path / "new" / lesson("02").name
    earlier = {cell.id: cell for cell in read(old_copy("02") / path.name).cells}

    def work(cells, place):
        cells[place["l02-34"]].source = earlier["l02-34"].source
        cells.append(new_code_cell("print(tp)"))

    edit(path, work)
    assert f"{path.name}: updated, with 1 cell of yours\n" in run(capsys, "update", path.parent)
    assert sources(path) == [*sources(lesson("02")), "print(tp)"]


@each_release
def test_every_answer_in_a_fully_worked_copy_is_kept(release, old_copy, capsys):
    folder, written = old_copy(release=release), {}
    for path in folder.glob("[0-9]*.ipynb"):
        for exercise, _ in exercise_cells(read(path)):
            answer(path, exercise, f"answer = 1  # my work on {exercise}")
        written[path] = [cell.source for _, cell in exercise_cells(read(path))]
    run(capsys, "update", folder)
    for path, answers in written.items():
        homes = [folder / lesson(code).name for code in MOVED.get(code_of(path), {}).values()]
        text = "\n".join(source for each in [path, *homes] for source in sources(each))
        assert [each for each in answers if text.count(each) != 1] == []
        asked = [each.id for each in BY_LESSON[code_of(path)]]
        assert [name for name, _ in exercise_cells(read(path))] == asked
    assert run(capsys, "update", folder) == "No file of yours needed changing.\n"


def as_another_editor_saves(path, ids, metadata=True):
    notebook = json.loads(path.read_bytes())
    for number, cell in enumerate(notebook["cells"]):
        del cell["id"]
        cell |= {"id": str(number)} if ids == "renumbered" else {}
        cell["metadata"] = cell["metadata"] if metadata else {}
    notebook["metadata"] = notebook["metadata"] if metadata else {}
    path.write_text(json.dumps(notebook), encoding="utf-8")


@pytest.mark.parametrize(("ids", "metadata"), [("dropped", False), ("renumbered", True)])
def test_todays_lessons_need_no_update_whatever_an_editor_drops(ids, metadata, tmp_path, capsys):
    folder = tmp_path / "mine"
    run(capsys, "start", folder, "--copy-only")

    def work(cells, _):
        for cell in cells:
            cell.source = "Use it." if "learner-writes" in tags(cell) else cell.source
        next(cell for cell in cells if cell.cell_type == "code").source += "\nmine = 1"
        cells[2].source = "In my own words."

    answer(folder / lesson("01").name, "fraud_baseline", "answer = 0.99")
    for path in folder.glob("*.ipynb"):
        edit(path, work)
        as_another_editor_saves(path, ids, metadata)
    assert "newer version" not in run(capsys, "start", folder, "--copy-only")
    assert run(capsys, "update", folder) == "No file of yours needed changing.\n"
    assert "The accuracy trap 1 of 5" in " ".join(run(capsys, "progress", folder).split())


@pytest.mark.parametrize(("ids", "metadata"), [("dropped", False), ("renumbered", True)])
def test_without_ids_an_earlier_lesson_is_updated_as_it_is_with_them(
    ids, metadata, old_copy, capsys
):
    path = old_copy("12") / lesson("12").name
    answer(path, "distance_by_hand", "answer = 5")

    def work(cells, _):
        next(cell for cell in cells if "learner-writes" in tags(cell)).source = "Use one vote."
        cells[0].source += "\n\nBy Ann"

    edit(path, work)
    other = Path(shutil.copy(path, path.with_name("other.ipynb")))
    as_another_editor_saves(other, ids, metadata)
    run(capsys, "update", path.parent)
    assert sources(other) == sources(path)
    assert read_submission(other).writing == "Use one vote."


def test_a_deleted_cell_is_no_new_version_and_comes_back_without_harm(tmp_path, capsys):
    path = Path(shutil.copy(lesson("12"), tmp_path))
    edit(path, lambda cells, _: [each.update(source=f"{each.source}\n# mine") for each in cells])
    edited = sources(path)
    edit(path, lambda cells, _: cells.pop())
    assert "newer version" not in run(capsys, "start", tmp_path, "--copy-only")
    run(capsys, "update", tmp_path)
    assert sources(path) == [*edited[:-1], sources(lesson("12"))[-1]]


def test_a_notebook_that_borrows_a_few_cells_is_not_a_lesson():
    assert course.code_of({"cells": read(lesson("03")).cells[:6]}) is None


def test_other_editors_keys_and_pasted_pictures_are_no_damage(old_copy, capsys):
    path = old_copy("13") / lesson("13").name
    notebook, picture = json.loads(path.read_bytes()), {"a.png": {"image/png": "iVBORw0K"}}
    pycharm = {"output_type": "display_data", "data": {"text/plain": "7"}, "jetTransient": {}}
    colab = new_output("error", ename="KeyError", evalue="1", traceback=[]) | {"errorDetails": {}}
    notebook["cells"][0] |= {"source": "# Mine ![](attachment:a.png)", "attachments": picture}
    notebook["cells"].append(new_code_cell("mine") | {"outputs": [pycharm, colab], "hidden": 0})
    path.write_text(json.dumps(notebook), encoding="utf-8")
    assert "updated, with 2 cells of yours" in run(capsys, "update", path.parent)
    nbformat.validate(read(path))
    cells = read(path).cells
    assert [cell.attachments for cell in cells if "attachment:a.png" in cell.source] == [picture]
    assert [len(cell.outputs) for cell in cells if cell.source == "mine"] == [2]


@pytest.mark.parametrize("id", [None, 7, "my cell"])
def test_a_cell_whose_id_or_other_keys_are_null_is_no_damage(id, old_copy, capsys):
    path = old_copy("13") / lesson("13").name
    notebook = json.loads(path.read_bytes())
    mine = {"id": id, "cell_type": "code", "source": "mine", "metadata": None, "outputs": None}
    notebook["cells"] = [notebook["cells"][0] | {"id": None}, *notebook["cells"][1:], mine]
    path.write_text(json.dumps(notebook), encoding="utf-8")
    assert "updated, with 1 cell of yours" in run(capsys, "update", path.parent)
    nbformat.validate(read(path))


def test_the_learners_own_edit_is_not_called_a_change_of_the_lessons_code(old_copy, capsys):
    path = old_copy("practice.ipynb", release="1.2.0") / "practice.ipynb"
    edit(path, lambda cells, _: cells[3].update(source='question = practice("05")'))
    assert "practice.ipynb: updated, with 1 cell of yours\n" in run(capsys, "update", path.parent)


def test_a_renamed_copy_of_your_table_is_updated(old_copy, capsys):
    folder = old_copy("your", release="1.2.0")
    mine = (folder / YOUR_TABLE.name).rename(folder / "churn.ipynb")
    run(capsys, "update", folder)
    assert sources(mine) == sources(YOUR_TABLE)


def test_a_cell_that_needs_a_replaced_answers_names_says_why_it_stops(old_copy, capsys):
    path = old_copy("15b", release="1.1.0") / lesson("15b").name
    answer(path, "credit_gaps", "mended = 1\nanswer = mended")
    answer(path, "credit_split", "X_train = X_test = y_train = y_test = mended")
    answer(path, "credit_model", "logistic = X_train")
    assert "needs code that is now text" in run(capsys, "update", path.parent)
    texts = sources(path)
    (note,) = (n for n, text in enumerate(texts) if "NameError" in text)
    assert "`mended`" in texts[note] and "credit_split" in texts[note + 1]
    assert any("mended = 1" in text for text in texts)


def test_no_page_links_to_a_heading_since_jupyterlab_names_them_in_its_own_way():
    for path in SHIPPED:
        assert not re.search(r"\]\([^)]*#", path.read_text(encoding="utf-8")), path


def test_a_link_stays_a_link_and_a_read_only_file_is_left_alone(old_copy, tmp_path, capsys):
    folder = old_copy("00", "01")
    locked, link = folder / lesson("00").name, folder / lesson("01").name
    link.symlink_to(link.rename(tmp_path / "elsewhere.ipynb"))
    locked.chmod(0o444)
    before = locked.read_bytes()
    assert f"{locked.name}: left alone, because it is read-only" in run(capsys, "update", folder)
    assert locked.read_bytes() == before
    assert link.is_symlink() and sources(link) == sources(lesson("01"))


def test_a_slip_with_no_words_of_its_own_is_not_shown_as_its_code(tmp_path, capsys):
    path = Path(shutil.copy(lesson("04b"), tmp_path))
    answer(path, BY_LESSON["04b"][0].id, "answer = 1", "failed", "rows-in-both")
    said = run(capsys, "progress", tmp_path)
    assert "Run its cell again to see why" in said and "rows" not in said.split("Still open")[1]


def test_start_makes_jupyterlab_open_the_glossary_as_a_page(monkeypatch, tmp_path):
    monkeypatch.setattr(os, "environ", _start._lab_environment())
    schemas = Path(get_app_dir(), "schemas")
    found, _ = get_settings(
        str(tmp_path), str(schemas), str(tmp_path), "@jupyterlab/docmanager-extension:plugin"
    )
    viewers = found["schema"]["properties"]["defaultViewers"]["default"]
    assert viewers == {"markdown": "Markdown Preview"}


def test_what_is_not_ours_is_left_alone_and_named(old_copy, capsys):
    folder = old_copy("01", "02", "03", "glossary.md")
    (folder / lesson("01").name).write_text('{"cells": [', encoding="utf-8")
    newer = (folder / lesson("02").name).read_text("utf-8").replace('"format": 1', '"format": 2')
    (folder / lesson("02").name).write_text(newer, encoding="utf-8")
    damaged = json.loads((folder / lesson("03").name).read_bytes())
    damaged["cells"].append({"cell_type": "code", "source": "mine", "outputs": 3})
    (folder / lesson("03").name).write_text(json.dumps(damaged), encoding="utf-8")
    nbformat.write(nbformat.v4.new_notebook(), folder / "Untitled.ipynb")
    (folder / "glossary.md").write_text("my own words", encoding="utf-8")
    before = snapshot(folder)
    said = run(capsys, "update", folder)
    assert [name for name in before if f"{name}: left alone, because" not in said] == []
    assert before.items() <= snapshot(folder).items()


@pytest.mark.parametrize("stop", [OSError("No space left on device"), KeyboardInterrupt()])
@pytest.mark.parametrize("writes", range(5))
def test_stopping_at_any_write_loses_nothing(writes, stop, old_copy, monkeypatch, capsys):
    folder = old_copy("00", "01")
    answer(folder / lesson("01").name, "fraud_baseline", "answer = 99 / 100")
    old, allowed = snapshot(folder), iter(range(writes))

    def failing(_):
        if next(allowed, None) is None:
            raise stop

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", failing)
        assert main(["update", str(folder)]) in (2, 130)
    assert set(old.values()) <= set(snapshot(folder).values())
    assert all(read(path).cells for path in folder.glob("*.ipynb"))
    run(capsys, "update", folder)
    assert snapshot(folder / course.BACKUP_FOLDER) == old
    assert any("99 / 100" in source for source in sources(folder / lesson("01").name))


def test_a_full_disk_leaves_no_half_lesson_and_the_next_start_mends_it(
    tmp_path, monkeypatch, capsys
):
    def full(_):
        raise OSError(28, "No space left on device")

    folder = tmp_path / "mine"
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        assert main(["start", str(folder), "--copy-only"]) == 2
    assert list(folder.iterdir()) == [] and lesson("00").name in capsys.readouterr().err
    run(capsys, "start", folder, "--copy-only")
    assert sources(folder / lesson("00").name) == sources(lesson("00"))


def test_an_earlier_backup_is_never_overwritten(old_copy, capsys):
    folder = old_copy("00")
    (folder / course.BACKUP_FOLDER).mkdir()
    (folder / course.BACKUP_FOLDER / lesson("00").name).write_bytes(b"older")
    old = (folder / lesson("00").name).read_bytes()
    run(capsys, "update", folder)
    assert sorted(snapshot(folder / course.BACKUP_FOLDER).values()) == [b"older", old]


def with_a_moved_answer(folder):
    def add_rough_work(cells, _):
        at = next(n for n, cell in enumerate(cells) if "positives_per_fit" in cell.source)
        cells[at:at] = [new_code_cell("per_fold = 30 / 10")]
        cells.insert(at + 2, new_markdown_cell("Nine folds of ten."))

    answer(folder / lesson("11").name, "positives_per_fit", "answer = 30 - per_fold")
    answer(folder / lesson("11").name, "positives_needed", "answer = 800")
    edit(folder / lesson("11").name, add_rough_work)
    return folder / lesson("11").name, folder / lesson("09a").name


@pytest.mark.parametrize("ids", [True, False])
@each_release
def test_an_answer_moves_with_its_exercise(release, ids, old_copy, capsys):
    folder = old_copy("11", release=release)
    old, new = with_a_moved_answer(folder)
    if not ids:
        notebook = json.loads(old.read_bytes())
        notebook["cells"] = [{k: v for k, v in c.items() if k != "id"} for c in notebook["cells"]]
        old.write_text(json.dumps(notebook))
    before = old.read_bytes()
    assert f"moved to {new.name}, with your answer" in run(capsys, "update", folder)
    assert (folder / "before-update" / old.name).read_bytes() == before
    moved = dict(exercise_cells(read(new)))["positives_per_fit"]
    assert moved.source.startswith("answer = 30 - per_fold") and len(moved.outputs) == 1
    theirs = ["per_fold = 30 / 10", moved.source, "Nine folds of ten."]
    assert [each for each in sources(new) if each in theirs] == theirs
    assert not set(theirs) & set(sources(old)) and "answer = 800" in str(sources(old))
    assert "09a Cross-validation 1 of 2" in " ".join(run(capsys, "progress", folder).split())
    after = snapshot(folder)
    run(capsys, "update", folder)
    assert snapshot(folder) == after


@pytest.mark.parametrize("obstacle", ["answered", "damaged", "read-only"])
def test_an_answer_that_cannot_move_stays(obstacle, old_copy, capsys):
    folder = old_copy("11", release="1.2.0")
    old, new = with_a_moved_answer(folder)
    run(capsys, "start", folder, "--copy-only")
    if obstacle == "answered":
        answer(new, "positives_per_fit", "answer = 27")
    elif obstacle == "damaged":
        new.write_text("{")
    else:
        new.chmod(0o444)
    before = new.read_bytes()
    assert "moved" not in run(capsys, "update", folder)
    assert new.read_bytes() == before and "answer = 30 - per_fold" in str(sources(old))
