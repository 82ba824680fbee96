"""Fill the templates of the pages that the command writes. All text in them is escaped."""

from pathlib import Path
from typing import Any

import jinja2

from helpers._palette import RIGHT, WRONG
from helpers.exercises import as_html

_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
)
_TEMPLATES.filters["message"] = as_html
_TEMPLATES.globals["colours"] = {"right": RIGHT, "wrong": WRONG}


def render(template: str, **values: Any) -> str:
    return _TEMPLATES.get_template(template).render(values)
