"""The teaching pack's templates, and the Markdown that goes into them."""

import re

import jinja2
from nbconvert.filters.markdown_mistune import markdown2html_mistune
from publishing import TOOLS

from helpers.exercises import Choice, Exercise, Number
from helpers.language import tr


def markdown_html(markdown: str) -> str:
    """Links become plain text, since the notebooks are not in the pack. Headings lose their ¶."""
    page = markdown2html_mistune(re.sub(r"\[([^]]+)\]\([^)]+\)", r"\1", markdown))
    return re.sub(r'<a class="anchor-link".*?</a>', "", page)


def result_of(exercise: Exercise) -> str:
    """The word or figure that a learner should reach. Empty if they hand in code."""
    if isinstance(exercise, Number):
        return _figure(exercise.answer, exercise)
    return exercise.answer if isinstance(exercise, Choice) else ""


def wrong_results(exercise: Exercise) -> dict[str, str]:
    """For each explanation of a slip, the words or figures to which that slip leads."""
    results: dict[str, list[str]] = {}
    for mistake in exercise.mistakes if result_of(exercise) else []:
        gives = mistake.gives
        written = _figure(gives, exercise) if isinstance(exercise, Number) else gives
        results.setdefault(mistake.why, []).append(written)
    return {why: tr(" or ").join(dict.fromkeys(each)) for why, each in results.items()}


def _figure(value: float, exercise: Number) -> str:
    if exercise.decimals is None:
        return f"{round(value, 3):,g}"
    return f"{value:,.{exercise.decimals}f}"


TEMPLATES = jinja2.Environment(loader=jinja2.FileSystemLoader(TOOLS / "templates"), autoescape=True)
TEMPLATES.globals["tr"] = tr
TEMPLATES.filters.update(markdown=markdown_html, result=result_of, wrong_results=wrong_results)
