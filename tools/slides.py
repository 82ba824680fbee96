"""Turn a lesson's cells into slides. CONTRIBUTING.md lists the tags and settings that are read."""

import html
import itertools
import re
from dataclasses import dataclass
from typing import Any

from publishing import exercise_in, picture_html
from templating import TEMPLATES, markdown_html

from helpers.course import has_tag, main_line
from helpers.language import tr

_HEADING = re.compile(r"^###? (.*)", re.MULTILINE)


@dataclass
class Slide:
    kind: str
    heading: str
    body: str
    notes: str = ""
    lead: str = ""  # the words above a code cell's output

    @property
    def is_brief(self) -> bool:
        """Whether there is room for larger type."""
        words = _plain(self.lead + self.body)
        return len(words) < 300 and len(words.strip().splitlines()) < 9

    @property
    def columns(self) -> int:
        """The length of the longest line of code or output, which sets the size of its type."""
        blocks = re.findall("<pre>.*?</pre>", self.body, re.DOTALL)
        return max((len(line) for each in blocks for line in _plain(each).splitlines()), default=1)


def slides_of(cells: list[Any]) -> list[Slide]:
    """The main line's, which end on the key points, and then the optional ones."""
    main = main_line(cells)
    further = _slides(cells[len(main) :])
    opening = _HEADING.findall(cells[len(main)]["source"])[:1] if further else []
    for slide in further:
        if slide.heading not in opening:
            slide.heading = tr("Going further · {heading}").format(heading=slide.heading)
    return _slides(main) + further


def _slides(cells: list[Any]) -> list[Slide]:
    slides: list[Slide] = []
    section = ""
    for cell, after in itertools.zip_longest(cells, cells[1:]):
        settings = cell.metadata.get("slideshow", {})
        role, text = settings.get("slide_type"), settings.get("text", "")
        if has_tag(cell, "review"):
            continue
        if cell.cell_type == "markdown":
            is_question = after is not None and has_tag(after, "exercise")
            if not is_question:
                section = [section, *_HEADING.findall(cell.source)][-1]
            if role == "notes" and slides:
                slides[-1].notes += _notes(cell.source)
            if role == "slide" or text or has_tag(cell, "guess"):
                kind = "question" if is_question else "guess" if has_tag(cell, "guess") else "text"
                slides.append(_text_slide(text or cell.source, section, kind))
                if role == "slide" and text and slides[-1].kind != "question":
                    slides[-1].notes = _notes(cell.source)
        elif exercise := exercise_in(cell):
            if slides and slides[-1].kind == "question" and not slides[-1].notes:
                slides[-1].notes = TEMPLATES.get_template("answer.html").render(exercise=exercise)
        elif role == "slide":
            slides.append(_output_slide(cell, section))
            slides[-1].lead = markdown_html(text)
    return slides


def _text_slide(text: str, section: str, kind: str) -> Slide:
    first, _, rest = text.partition("\n")
    if first.startswith("# "):
        question, _, outline = rest.strip().partition("\n")
        heading = first.removeprefix("# ")
        return Slide("title", heading, markdown_html(question), markdown_html(outline))
    if first.startswith("#"):
        section, text = first.lstrip("# ").replace("`", ""), rest
    if kind == "guess":  # a section's own heading may give the answer away
        return Slide("guess", tr("Guess first"), markdown_html(text))
    return Slide(kind, section, markdown_html(text))


def _output_slide(cell: Any, section: str) -> Slide:
    printed = "".join(output.get("text", "") for output in cell.outputs)
    text = _pre(printed) if printed else ""
    if has_tag(cell, "show-code"):
        return Slide("code", section, _pre(cell.source) + text)
    for output in cell.outputs:
        shown = output.get("data", {})
        if "image/png" in shown:
            page = shown.get("text/html", "")
            picture = page if "ba-slider" in page else picture_html(output)
            return Slide("figure", section, picture, text)
        if shown.get("text/html", "").startswith('<div class="ba-explorer"'):
            views = cell.metadata.slideshow.get("views", [])
            return Slide("explorer", section, _for_a_room(shown["text/html"], views))
    return Slide("text", section, text)


def _for_a_room(explorer: str, views: list[str]) -> str:
    """The frame is sandboxed, so a style can reach it only by being written into its page."""
    style = TEMPLATES.get_template("explorer-on-a-slide.html").render(views=views)
    return explorer.replace(html.escape("</head>"), html.escape(f"{style}</head>"), 1)


def _notes(text: str) -> str:
    """Without formulas: they belong on a slide, and the speaker's window lacks MathJax's styles."""
    return markdown_html(re.sub(r"\$\$.*?\$\$", "", text))


def _plain(page: str) -> str:
    return html.unescape(re.sub("<[^>]+>", "", page))


def _pre(text: str) -> str:
    return f"<pre>{html.escape(text)}</pre>"
