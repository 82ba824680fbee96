"""Build the slides, the answer key and the printables into a folder that works offline."""

import argparse
import re
import shutil
from pathlib import Path
from typing import Any

from publishing import (
    ROOT,
    copy_javascript,
    exercise_in,
    heading_of,
    lessons,
    solution_html,
    title_of,
)
from slides import slides_of
from templating import TEMPLATES
from tqdm import tqdm

from helpers.course import has_tag
from helpers.exercises import Step
from helpers.language import tr

PRINTABLES = ["activity.html", "cheat-sheet.html"]
MOST_LINES = 16  # of a worked step's output, so that the key is short enough to print


def decks() -> dict[str, tuple[str, list[Any]]]:
    """Each deck's title and cells, by its file name without the ending."""
    whole = {name: (title_of(each), each.cells) for name, each in lessons().items()}
    cores = [cell for _, cells in whole.values() for cell in cells if has_tag(cell, "core")]
    return {"workshop": (tr("The 90-minute workshop"), cores), **whole}


def answers_in(name: str, notebook: Any) -> list[dict[str, Any]]:
    """Each exercise under its title, with what it shows when worked if it is a lab's step."""
    return [
        {
            "title": re.split(": |\uff1a", heading_of(question.source), maxsplit=1)[-1],
            "exercise": exercise,
            "worked": solution_html(exercise, name, MOST_LINES)
            if isinstance(exercise, Step)
            else "",
        }
        for question, cell in zip(notebook.cells, notebook.cells[1:], strict=False)
        if (exercise := exercise_in(cell))
    ]


def build(out: Path) -> None:
    def write(name: str, template: str, **values: Any) -> None:
        (out / name).write_text(TEMPLATES.get_template(template).render(values), encoding="utf-8")

    copy_javascript(out / "lib")
    every_deck = decks()
    for name, (title, cells) in every_deck.items():
        write(f"{name}.html", "slides.html", title=title, slides=slides_of(cells))
    working = tqdm(lessons().items(), "Working the labs", unit="lesson")
    answers = {title_of(each): answers_in(name, each) for name, each in working}
    write("answer-key.html", "answer-key.html", answers=answers)
    write("index.html", "index.html", decks={name: deck[0] for name, deck in every_deck.items()})
    for name in PRINTABLES:
        shutil.copyfile(ROOT / "docs" / "teaching" / name, out / name)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", metavar="OUT", type=Path, help="the folder to write")
    out = parser.parse_args().out
    build(out)
    print(f"Open {out / 'index.html'}")
