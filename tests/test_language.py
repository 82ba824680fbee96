"""Nothing depends on English: in a made-up language, the words change and nothing else does."""

import ast
import html
import re
import shutil
import string
import tarfile
from dataclasses import replace

import matplotlib.pyplot as plt
import numpy as np
import pytest

from helpers import course, data, plots
from helpers.cli import main
from helpers.cli._copies.recognising import _likeness
from helpers.exercises import BY_ID, QUESTION_KINDS, Step, as_data, as_html, progress_text
from helpers.exercises._judge import judge
from helpers.report import evaluate, evaluate_file
from tests.messages import in_both, is_marked, marked_texts, python_trees
from tests.support import ROOT


def english_in(text):
    """The words outside code, other than abbreviations such as AUC."""
    return set(re.findall(r"\b[A-Za-z][a-z]+\b", re.sub(r"`[^`]*`", " ", text), re.ASCII))


def blanks_of(text):
    fields = [field for _, field, _, _ in string.Formatter().parse(text) if field is not None]
    return {field.partition(".")[0] for field in fields}


def places(is_fault):
    trees = python_trees().items()
    return [f"{file}:{n.lineno}" for file, tree in trees for n in ast.walk(tree) if is_fault(n)]


def test_a_text_is_marked_before_its_blanks_are_filled():
    def is_filled_first(node):
        return is_marked(node) and isinstance(node.args[0], ast.JoinedStr | ast.BinOp)

    assert places(is_filled_first) == []


def test_nothing_is_translated_on_import():
    def at_once(node):
        is_function = isinstance(node, ast.FunctionDef | ast.Lambda)
        inside = [node.args] if is_function else ast.iter_child_nodes(node)
        return is_marked(node, ["tr"]) or any(map(at_once, inside))

    assert [file for file, tree in python_trees().items() if at_once(tree)] == []


def test_each_blank_has_a_name_and_is_given_a_value():
    def is_unfilled(node):
        match node:
            case ast.Call(func=ast.Attribute(ast.Call(args=[ast.Constant(text)]) as tr, "format")):
                return is_marked(tr) and blanks_of(text) != {each.arg for each in node.keywords}
        return False

    assert places(is_unfilled) == []
    assert [t for t in marked_texts() if not all(map(str.isidentifier, blanks_of(t)))] == []


def test_no_text_is_a_piece_to_join_to_another():
    """Only the words between the items of a list have a space at an end."""
    loose = {text for text in marked_texts() if text != text.strip() or text[0] in ",.;:"}
    assert loose == {", ", "; ", " and ", " or ", ", and also "}


@pytest.mark.parametrize("id", [id for id, each in BY_ID.items() if not isinstance(each, Step)])
def test_a_verdict_keeps_its_status_and_code_and_leaves_no_word_of_the_checkers(id):
    exercise = BY_ID[id]
    answers = [exercise.answer, ..., None, "ten", 98_765, lambda *_: 1 / 0]
    answers += [slip.gives for slip in exercise.listed_slips]
    english, other = in_both(lambda: [judge(exercise, each) for each in answers])
    assert [(v.status, v.mistake) for v in other] == [(v.status, v.mistake) for v in english]
    own = [exercise.reasoning, *getattr(exercise, "figures", {}).values()]
    for verdict in other:
        words = verdict.message
        for text in sorted([*own, *(each.why for each in exercise.mistakes)], key=len)[::-1]:
            words = words.replace(text, "")
        assert english_in(words) == set(), verdict.message


@pytest.mark.parametrize("name", QUESTION_KINDS)
def test_practice_asks_the_same_question_with_no_english_word(name):
    def asked(seed):
        question = QUESTION_KINDS[name].ask(seed)
        exercise, chart = question.exercise, question.chart
        slips = [(slip.code, slip.gives) for slip in exercise.listed_slips]
        figures = sorted(re.findall(r"\d+", question.text))
        texts = [question.text, *exercise.hints, exercise.reasoning.replace(question.section, "")]
        texts += [slip.why for slip in exercise.listed_slips] + ([chart.diagonal] if chart else [])
        return (exercise.answer, slips, figures, question.section), " ".join(texts)

    english, other = in_both(lambda: list(map(asked, range(40))))
    assert [numbers for numbers, _ in other] == [numbers for numbers, _ in english]
    assert [text for _, text in other if english_in(text)] == []


def reports():
    truth, scores = data.load_scores("loans")
    dice = np.random.default_rng(0)
    noisy, kinds = scores + dice.normal(0, 0.1, len(truth)), dice.integers(0, 3, len(truth))
    sampling = {"by": kinds, "group": np.arange(len(truth)) // 3, "weight": 1 + kinds}
    sample = {"truth": "diagnosis", "score": ["knn", "logistic"], "positive": "ill"}
    return [
        evaluate(truth, scores),
        evaluate(truth, scores, min_precision=0.99),
        evaluate(truth, scores, second_score=noisy, cost_fp=1, cost_fn=10, **sampling),
        evaluate(kinds, y_pred=np.where(truth, 9, kinds), abstain=True),
        evaluate_file(data.SAMPLE_PREDICTIONS, **sample, min_recall=0.8),
    ]


def without_prose(value):
    prose = {"message", "notes", "out_of_reach", "name", "model", "winner"}
    if isinstance(value, dict):
        return {key: without_prose(each) for key, each in value.items() if key not in prose}
    return list(map(without_prose, value)) if isinstance(value, list) else value


@pytest.mark.filterwarnings("ignore:Glyph")  # the pictures have no font for it
def test_a_report_gives_the_same_advice_with_no_english_word():
    english, other = in_both(lambda: [(r.to_dict(), f"{r} {r.to_html()}") for r in reports()])
    assert [without_prose(each) for each, _ in other] == [without_prose(e) for e, _ in english]
    not_words = {"diagnosis", "knn", "logistic", "ill", "healthy", "csv", "inf"}
    for _, shown in other:
        page = re.sub(r'<iframe[^>]*srcdoc="([^"]*)">', lambda m: html.unescape(m[1]), shown)
        page = re.sub(r"<(style|script).*?</\1>", " ", page, flags=re.DOTALL)
        labels = re.findall(r'(?:alt|aria-label|data-name|title)="([^"]*)"', page)
        text = html.unescape(" ".join([re.sub("<[^>]*>", " ", page), *labels]))
        assert english_in(text) <= not_words


@pytest.mark.usefixtures("private_jupyter")
def test_update_says_where_the_old_files_are_and_progress_has_only_titles_in_english(
    tmp_path, capsys
):
    mine = tmp_path / "mine"

    def updated():
        shutil.rmtree(mine, ignore_errors=True)
        with tarfile.open(ROOT / "tests" / "cli" / "copy-1.2.0.tar.xz") as archive:
            first = next(each for each in archive if each.name.startswith("00_"))
            archive.extract(first, mine, filter="data")
        assert main(["update", str(mine)]) == 0
        return capsys.readouterr().out, progress_text(mine)

    _, (said, standing) = in_both(updated)
    assert str(mine / course.BACKUP_FOLDER) in said
    titles = " ".join(lesson.title for lesson in course.outline().values())
    assert english_in(standing) <= english_in(titles) | {"ipynb"}


def test_a_plot_translates_its_default_names_and_none_of_the_learners():
    def names():
        own = plots.confusion(np.eye(3, dtype=int), ["negative", "neutral", "positive"])
        plain = plots.confusion(np.eye(2, dtype=int))
        return [
            english_in(" ".join(t.get_text() for t in ax.get_xticklabels())) for ax in (own, plain)
        ]

    assert in_both(names)[1] == [{"negative", "neutral", "positive"}, set()]
    plt.close("all")


def test_a_chinese_cell_with_a_note_added_is_still_like_the_lessons():
    shipped, other = {"source": "精确率只看被标记的那些行。"}, {"source": "我自己写的一段话。"}
    edited = {"source": "注意。" + shipped["source"]}
    assert _likeness(edited, shipped) > 0.5 > _likeness(other, shipped)


def test_the_sites_verdicts_give_no_advice_that_needs_a_notebook():
    def advice(exercise):
        return " ".join(judge(exercise, each).message for each in (..., 98_765, lambda *_: 1 / 0))

    for id in ("spam_precision", "recall"):
        on_a_page = advice(replace(BY_ID[id], is_on_a_page=True)) + str(as_data(BY_ID[id]))
        assert re.search(r"hint\(|cell", advice(BY_ID[id]))
        assert not re.search(r"hint\(|cell", on_a_page)


@pytest.mark.parametrize(
    ("text", "stressed"),
    [
        ("That is the *false positive* rate.", ["false positive"]),
        ("那是*精确率*而不是召回率。", ["精确率"]),
        ("那是*F 值*。", ["F 值"]),
        ("2*3*4, a*b*c, tp * 2 * fn and `*x*`", []),
    ],
)
def test_emphasis_is_found_in_either_script(text, stressed):
    assert re.findall("<em>(.*?)</em>", as_html(text)) == stressed


def test_the_optional_part_goes_by_its_tag_and_not_by_its_heading():
    cells = [{"source": "## Going further"}, {"metadata": {"tags": ["going-further"]}}, {}]
    assert course.main_line(cells) == cells[:1]
