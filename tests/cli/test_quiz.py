import html
import re
import sys
import zipfile
from xml.etree import ElementTree

import pytest

from helpers.cli import main
from helpers.cli._quiz.papers import lessons_in, set_papers
from tests.support import require

ALL = ["--lessons", "1-20", "--copies", "3", "--questions", "30", "--seed", "7"]


@pytest.fixture(scope="module")
def quiz(tmp_path_factory):
    folder = tmp_path_factory.mktemp("quiz")
    assert main(["quiz", str(folder), *ALL]) == 0
    return folder, set_papers(lessons_in("1-20"), 3, 30, 7)


def in_order(papers):
    return [question for group in zip(*papers, strict=True) for question in group]


def test_papers_differ_and_ask_the_same_kinds_from_every_lesson():
    papers = set_papers(lessons_in("01-09"), 60, 10, seed=1)
    assert len({question.text for question in in_order(papers)}) == 600
    assert len({tuple(q.id.partition("-")[0] for q in paper) for paper in papers}) == 1
    assert {question.lesson for question in papers[0]} == set(lessons_in("01-09"))


def test_the_key_marks_the_printed_papers(quiz):
    folder, papers = quiz
    page, key = ((folder / name).read_text("utf-8") for name in ("papers.html", "key.html"))
    assert "--seed 7" in key and "seed 7" not in page and "reread" not in page
    answers = {}
    for paper, cells in re.findall(r"<tr><th>(\d+)</th>(.*?)</tr>", key, re.DOTALL):
        answers.setdefault(int(paper), []).extend(re.findall(r">\s*(\S+?)\s*</td>", cells))
    for number, printed in enumerate(page.split('<section class="paper">')[1:], start=1):
        items = html.unescape(printed).split("<li>")[1:]
        for item, question, given in zip(items, papers[number - 1], answers[number], strict=True):
            assert question.setup in item and question.ask in item
            if question.options:
                assert f"<b>{given}</b> {question.options[question.exercise.answer]}<" in item
            else:
                assert question.check(float(given)).status == "passed"


def test_moodles_bank_gives_the_mark_to_the_right_answer_only(quiz):
    folder, papers = quiz
    found = ElementTree.parse(folder / "moodle.xml").getroot()
    categories = [each.text for each in found.findall("question/category/text")]
    assert len(categories) == 30 and all(each.startswith("top/") for each in categories)
    entries = [entry for entry in found if entry.get("type") != "category"]
    assert any(entry.find("questiontext/file") is not None for entry in entries)
    for entry, question in zip(entries, in_order(papers), strict=True):
        text = entry.findtext("questiontext/text")
        assert question.setup in html.unescape(text)
        assert ("@@PLUGINFILE@@" in text) == (entry.find("questiontext/file") is not None)
        (right,) = entry.findall("answer[@fraction='100']")
        if question.options:
            assert question.options[question.exercise.answer] in right.findtext("text")
            continue
        value, margin = float(right.findtext("text")), float(right.findtext("tolerance"))
        assert abs(float(question.exercise.written) - value) <= margin
        assert all(abs(slip.gives - value) > margin for slip in question.exercise.mistakes)


def test_canvass_bank_has_every_question_and_picture(quiz):
    require(module="text2qti", hint="run with: uv run --all-groups pytest")
    folder, papers = quiz
    with zipfile.ZipFile(folder / "canvas.zip") as bank:
        pictures = [name for name in bank.namelist() if name.endswith(".png")]
        (test,) = [n for n in bank.namelist() if re.search(r"/text2qti_assessment_\w+\.xml$", n)]
        items = ElementTree.fromstring(bank.read(test)).findall(".//{*}item")
    assert len(pictures) == len({q.chart.png for q in in_order(papers) if q.chart})
    for item, question in zip(items, in_order(papers), strict=True):
        text = html.unescape(item.findtext(".//{*}mattext"))
        assert ("<table" in text, "<img" in text) == (bool(question.table), bool(question.chart))
        if question.options:
            right = item.findtext(".//{*}varequal")
            label = item.findtext(f".//{{*}}response_label[@ident='{right}']//{{*}}mattext")
            wanted = question.options[question.exercise.answer]
            assert re.findall(r"\w+", html.unescape(label))[1:-1] == re.findall(r"\w+", wanted)
        else:
            low, high = (float(item.findtext(f".//{{*}}var{end}")) for end in ("gte", "lte"))
            assert low <= float(question.exercise.written) <= high and high - low <= 1.001


def test_the_printed_seed_repeats_it_and_another_quiz_is_not_overwritten(
    tmp_path, capsys, monkeypatch
):
    monkeypatch.setitem(sys.modules, "text2qti", None)
    small = ["--lessons", "03", "--copies", "2"]
    assert main(["quiz", str(tmp_path / "a"), *small]) == 0
    said = capsys.readouterr().out
    assert "--extra canvas" in said
    seed = re.search(r"The seed is (\d+)", said)[1]
    assert main(["quiz", str(tmp_path / "b"), *small, "--seed", seed]) == 0
    assert main(["quiz", str(tmp_path / "b"), *small]) == 2
    assert "another quiz" in capsys.readouterr().err
    for path in (tmp_path / "a").iterdir():
        assert path.read_bytes() == (tmp_path / "b" / path.name).read_bytes()


@pytest.mark.parametrize(
    ("text", "lessons"), [("3", "03"), ("00-02", "01 02"), ("03-04b, 20", "03 04 20")]
)
def test_lessons_are_named_as_teachers_type_them(text, lessons):
    assert lessons_in(text) == lessons.split()


@pytest.mark.parametrize(
    "flags", ["--lessons=09-01", "--lessons=21", "--lessons=1-x", "--copies=0", "--copies=9999"]
)
def test_bad_flags_are_refused_before_anything_is_written(flags, tmp_path, capsys):
    assert main(["quiz", str(tmp_path / "quiz"), flags]) == 2
    assert flags.partition("=")[0] in capsys.readouterr().err and not any(tmp_path.iterdir())
