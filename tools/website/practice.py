"""The practice page, and the bank of questions that it draws on."""

from pathlib import Path
from typing import Any

from nbformat.v4 import new_markdown_cell, new_notebook

from helpers.course import outline
from helpers.exercises import PRACTICE_WEIGHTS, QUESTION_KINDS

from .downloads import write_data
from .parts import html_cell, parts, question_html

EACH_KIND = 10


def write_bank(folder: Path) -> None:
    """A file for each question, so that a phone fetches only those that it is asked."""
    for name, kind in QUESTION_KINDS.items():
        for seed in range(EACH_KIND):
            write_data(folder / f"{name}-{seed}.js", question_html(kind.ask(seed)))


def practice_page(introduction: str) -> Any:
    """It is a notebook, so that links to practice.ipynb lead to it."""
    lessons = outline()
    kinds = [
        {
            "name": name,
            "lesson": kind.lesson,
            "page": Path(lessons[kind.lesson].file).stem,
            "practises": list(kind.practises),
        }
        for name, kind in QUESTION_KINDS.items()
    ]
    asked = [each for each in lessons.values() if any(k["lesson"] == each.code for k in kinds)]
    controls = parts.practice(
        asked, {"kinds": kinds, "eachKind": EACH_KIND, "weights": PRACTICE_WEIGHTS}
    )
    return new_notebook(cells=[new_markdown_cell(introduction), html_cell(controls)])
