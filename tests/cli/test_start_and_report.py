import contextlib
import json
import os
import shutil
import subprocess
import sys

import pytest
from nbformat.sign import NotebookNotary

from helpers.cli import main
from helpers.data import SAMPLE_PREDICTIONS
from helpers.report import Report
from tests.support import SHIPPED, lesson, read

SAMPLE = ["--truth", "diagnosis", "--score", "logistic", "--positive", "ill"]


def trusted(path):
    notary = NotebookNotary()
    with contextlib.closing(notary.store):
        return notary.check_signature(read(path))


def test_start_adds_what_is_missing_and_trusts_only_that(tmp_path, private_jupyter):
    course = tmp_path / "mi curso ñ"
    course.mkdir()
    worked = course / lesson("01").name
    content = lesson("01").read_bytes().replace(b"answer = ...", b"answer = 0.99")
    worked.write_bytes(content)
    (course / "notes.txt").write_bytes(b"mine")

    for _ in range(2):
        assert main(["start", str(course), "--copy-only"]) == 0
        shipped = {path.name for path in SHIPPED}
        assert {path.name for path in course.iterdir()} == shipped | {"notes.txt"}
        assert worked.read_bytes() == content
        assert trusted(course / lesson("05").name) and not trusted(worked)
        copied = read(course / lesson("05").name).cells
        assert [cell.source for cell in copied] == [
            cell.source for cell in read(lesson("05")).cells
        ]
        assert not any(cell.get("outputs") or cell.get("execution_count") for cell in copied)
        (course / lesson("05").name).unlink()


def test_start_refuses_a_file(tmp_path, capsys):
    (tmp_path / "file").touch()
    assert main(["start", str(tmp_path / "file")]) == 2
    assert "is a file" in capsys.readouterr().err


def test_report_prints_only_json_and_writes_the_page(tmp_path, capsys):
    page = tmp_path / "report.html"
    assert main(["report", str(SAMPLE_PREDICTIONS), *SAMPLE, "--json", "--html", str(page)]) == 0
    model = json.loads(capsys.readouterr().out)["models"][0]
    assert (model["name"], model["threshold"], model["confusion"]["tp"]) == ("logistic", 0.5, 32)
    assert "catches 32 of 45" in page.read_text(encoding="utf-8")
    assert list(tmp_path.iterdir()) == [page]


def test_a_second_value_for_a_flag_is_refused(capsys):
    assert main(["report", str(SAMPLE_PREDICTIONS), *SAMPLE, "--by", "a", "--by", "b"]) == 2
    assert "--by takes one value" in capsys.readouterr().err


def test_report_never_overwrites_its_input(tmp_path, capsys):
    copy = str(shutil.copy(SAMPLE_PREDICTIONS, tmp_path / "misnamed.html"))
    assert main(["report", copy, *SAMPLE, "--html", copy]) == 2
    assert "names the input" in capsys.readouterr().err
    assert (tmp_path / "misnamed.html").read_bytes() == SAMPLE_PREDICTIONS.read_bytes()


def test_a_failed_write_leaves_the_old_page(tmp_path, monkeypatch):
    page = tmp_path / "report.html"
    page.write_bytes(b"old")
    monkeypatch.setattr(Report, "to_html", lambda self: "cannot be encoded: \udc80")
    assert main(["report", str(SAMPLE_PREDICTIONS), *SAMPLE, "--html", str(page)]) == 2
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


@pytest.mark.parametrize(("positive", "status"), [([], 2), (["--positive", "ok"], 0)])
def test_an_ascii_console_gets_no_traceback(tmp_path, positive, status):
    (tmp_path / "p.csv").write_text("y,s\n坏账,0.2\nok,0.9\n", encoding="utf-8-sig")
    command = [sys.executable, "-m", "helpers", "report", "p.csv", "--truth", "y", "--score", "s"]
    plain = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = subprocess.run(
        [*command, *positive, "--html", "r.html"], cwd=tmp_path, env=plain, capture_output=True
    )
    assert done.returncode == status
    assert b"Traceback" not in done.stderr
