"""The papers as question banks. Each place on the paper is a group, of which a student gets one."""

import base64
import dataclasses
import tempfile
from pathlib import Path

from helpers.exercises import Choice, Question

from .._pages import render
from .papers import Paper


def for_moodle(papers: list[Paper], title: str) -> str:
    return render(
        "moodle.xml", groups=zip(*papers, strict=True), title=title, base64=base64.b64encode
    )


def for_canvas(papers: list[Paper], title: str) -> bytes:
    from text2qti.config import Config
    from text2qti.qti import QTI
    from text2qti.quiz import Quiz

    lines = [f"Quiz title: {title}", "Shuffle answers: false", ""]
    with tempfile.TemporaryDirectory() as pictures:
        for group in zip(*papers, strict=True):
            lines += ["GROUP", "pick: 1", "points per question: 1", ""]
            for question in group:
                lines += [*_in_text2qti(question, Path(pictures, f"{len(lines)}.png")), ""]
            lines += ["END_GROUP", ""]
        return bytes(QTI(Quiz("\n".join(lines), config=Config())).zip_bytes())


def _in_text2qti(question: Question, picture: Path) -> list[str]:
    """A picture is packed only if Markdown names it, so it goes between two blocks of HTML."""
    exercise = question.exercise
    before = dataclasses.replace(question, chart=None, ask="").to_html(options=False)
    # text2qti refuses two questions with the same words, though their options may differ.
    blocks = [before, f'{question.ask}<span id="version-{picture.stem}"></span>']
    if question.chart:
        picture.write_bytes(question.chart.png)
        blocks.insert(1, f"![{question.chart.description}](<{picture.as_posix()}>)")
    if isinstance(exercise, Choice):
        answers = [
            f"{'*' if word == exercise.answer else ''}{letter}) {meaning}"
            for letter, (word, meaning) in zip("abcd", question.options.items(), strict=False)
        ]
    else:
        answers = [f"= {exercise.answer:.4f} +- {max(exercise.margin, 0.0001):.4f}"]
    return ["1.  " + "\n\n    ".join(blocks), *answers]
