"""Turn a lesson's notebook into one for a reader with no kernel."""

import ast
import copy
import re
from collections.abc import Iterator
from html import escape
from typing import Any

from nbformat.v4 import new_markdown_cell
from publishing import code_of, exercise_in, is_folded, solution_html

from helpers.course import has_tag
from helpers.exercises import question

from .parts import exercise_html, html_cell, parts, question_html

_WIDE = 700  # pixels. Shrunk to fit a phone, a wider figure could not be read


def for_reading(notebook: Any, name: str, has_colab: bool) -> Any:
    page = copy.deepcopy(notebook)
    title, *cells = _cells(page.cells, name, parts.notebook_offer(name, has_colab))
    opening = parts.links(name, has_colab) + (parts.first_visit() if code_of(name) == "00" else "")
    page.cells = [title, html_cell(opening), *cells]
    if any('class="ba-answer"' in cell.source for cell in cells):
        page.cells.append(html_cell(parts.tally()))
    page.metadata.language_info.pygments_lexer = "python"
    return page


def _cells(cells: list[Any], name: str, offer: str) -> Iterator[Any]:
    is_guessing, text = False, ""
    functions: list[str] = []
    for cell in cells:
        if exercise := exercise_in(cell):
            solution, given = solution_html(exercise, name), "\n".join(functions)
            yield html_cell(exercise_html(exercise, text, solution, offer, given))
            is_guessing = False
        elif has_tag(cell, "notebook-only") or has_tag(cell, "learner-writes"):
            continue
        elif has_tag(cell, "review") and cell.cell_type == "code":
            if call := re.search(r'practice\("(\w+)", seed=(\d+)\)', cell.source):
                yield html_cell(question_html(question(call[1], int(call[2]))))
        elif cell.cell_type == "code":
            _describe_pictures(cell)
            _add_arrows(cell)
            if is_folded(cell):
                cell.metadata.tags = [*cell.metadata.get("tags", []), "hide-input"]
            functions += _functions_in(cell.source)
            yield from _guarded(cell) if is_guessing else [cell]
            is_guessing = False
        elif has_tag(cell, "workshop-stop"):
            between_the_rules = cell.source.strip("-\n")
            yield new_markdown_cell(f"```{{container}} ba-note\n{between_the_rules}\n```")
        else:
            is_guessing, text = is_guessing or has_tag(cell, "guess"), cell.source
            yield cell


def _guarded(cell: Any) -> list[Any]:
    """The code, a fold, and the result. While shut, the fold hides the rest of its section."""
    result = copy.deepcopy(cell)
    result.id, result.metadata.tags = f"{cell.id}-result", ["remove-input"]
    cell.outputs = []
    return [cell, html_cell(parts.guess(cell.id)), result]


def _describe_pictures(cell: Any) -> None:
    for output in cell.outputs:
        if picture := output.get("metadata", {}).get("image/png"):
            width = {"width": f"{picture['width']}px"} if "width" in picture else {}
            is_wide = {"classes": "ba-wide"} if picture.get("width", 0) > _WIDE else {}
            cell.metadata.mystnb = {"image": {"alt": picture["alt"], **width, **is_wide}}


def _add_arrows(cell: Any) -> None:
    """A lesson says to step the explorer with the arrow keys, and a phone has none."""
    end = escape("</body>")  # the explorer's page is inside an attribute
    for output in cell.outputs:
        if "ba-explorer" in (html := output.get("data", {}).get("text/html", "")):
            output.data["text/html"] = html.replace(end, escape(str(parts.arrows())) + end)


def _functions_in(source: str) -> list[str]:
    """Those that can be defined without running the lesson."""
    return [
        ast.unparse(node)
        for node in ast.parse(source).body
        if isinstance(node, ast.FunctionDef)
        and not any(isinstance(part, ast.Name) for part in ast.walk(node.args))
    ]
