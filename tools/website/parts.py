"""The pieces of HTML in parts.html, and what an exercise's piece is filled with."""

import re
from pathlib import Path
from typing import Any

import jinja2
from nbformat.v4 import new_markdown_cell
from publishing import heading_of

from helpers.exercises import Choice, Code, Exercise, Question, as_data, as_html
from helpers.language import tr

_templates = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).parent),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.globals["tr"] = tr
parts: Any = _templates.get_template("parts.html").module


def html_cell(html: str) -> Any:
    fence = "`" * 8  # longer than any run of backticks inside
    return new_markdown_cell(f"{fence}{{raw}} html\n\n{html.strip()}\n{fence}")


def exercise_html(
    exercise: Exercise, question: str, solution: str, offer: str = "", given: str = ""
) -> str:
    """A box for the answer, then the hints and the solution.

    `offer` leads to the notebook, and `given` is code that a learner's function may call.
    """
    is_code = isinstance(exercise, Code)
    return str(
        parts.exercise(
            id=exercise.id,
            title=heading_of(question) or tr("Your answer"),
            kind=type(exercise).__name__,
            data=as_data(exercise) | ({"given": given} if is_code else {}),
            options=_options(exercise, question) if isinstance(exercise, Choice) else {},
            stub=f"def {exercise.signature}:\n    return ..." if isinstance(exercise, Code) else "",
            offer=offer,
            needs_code=bool(getattr(exercise, "working", "")),
            hints=[as_html(hint) for hint in exercise.hints],
            solution=solution,
        )
    )


def question_html(question: Question) -> str:
    """A practice question, with its box."""
    exercise = question.exercise
    solution = as_html(f"`{exercise.solution_code()}`\n{exercise.reasoning}")
    asked = f'<div class="ba-asked tex2jax_ignore mathjax_ignore">{question.to_html()}</div>'
    return asked + exercise_html(exercise, question.text, solution)


def _options(exercise: Choice, question: str) -> dict[str, str]:
    """Each word, in the order and the capitals that the question gives it."""
    words = sorted([exercise.answer, *exercise.wrong])
    quoted = {each.casefold(): each for each in re.findall(r'"([^"\n]+)"`', question)}
    return {word: quoted.get(word, word) for word in [*quoted, *words] if word in words}
