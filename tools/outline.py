"""Write what follows from the notebooks: the minutes, the tables of lessons, and the links."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import nbformat
from publishing import ROOT, code_of, exercise_in, is_folded, title_of

from helpers.course import FORMAT, YOUR_TABLE, has_tag, main_line

MARK = "<!-- tools/outline.py writes the lessons and minutes in this table. -->"
HELP = "[Glossary](glossary.md) | [Troubleshooting](troubleshooting.md)"
# The first figure on the title cell's last line, which is in italics.
MINUTES = re.compile(r"(\n\*[^*\d\n]*)\d+(?=[^\n]*\s*\Z)")
Rows = list[list[str]]


def minutes_for(cells: list[Any], has_steps: bool = True) -> float:
    """The rule that docs/teaching/plans.md states."""

    def lines(code: str) -> int:
        return len(re.findall(r"^(?!import |from ) *\S", code, re.MULTILINE))

    minutes = 0.0
    for cell in cells:
        if exercise := exercise_in(cell):
            minutes += lines(exercise.solution_code()) * (2 if has_steps else 4)
        elif has_tag(cell, "learner-writes"):
            minutes += 10
        elif cell.cell_type == "markdown":
            minutes += len(cell.source.split()) / 70
        elif not is_folded(cell):
            minutes += lines(cell.source) / 5
    return minutes


@dataclass
class Entry:
    file: str
    title: str
    question: str
    minutes: int | None = None

    @classmethod
    def of(cls, file: str, notebook: Any) -> "Entry":
        """The title cell has the title, the lesson's question and, on its last line, minutes."""
        cell = notebook.cells[0]
        lines = [line for line in cell.source.splitlines() if line]
        if not lines[0].startswith(f"# {code_of(file)} · ") or not MINUTES.search(cell.source):
            raise SystemExit(
                f"The first cell of {file} must begin with '# {code_of(file)} · ' and its title,"
                " and end with a line such as '*About 5 minutes.*'"
            )
        question = cell.metadata.get("question", lines[1].strip("*"))
        # The links are left out, since this tool changes them.
        cells = [c for c in notebook.cells if not any(has_tag(c, tag) for tag in ("links", "next"))]
        try:
            minutes = minutes_for(main_line(cells), has_steps="capstone" not in file)
        except KeyError as id:
            raise SystemExit(f"{file} checks {id}. Add it in helpers/exercises/_lessons.") from None
        return cls(file, title_of(notebook), question, 5 * max(1, round(minutes / 5)))

    def link(self, folder: str = "") -> str:
        return f"[{self.title}]({folder}{self.file})"


LAST = Entry(YOUR_TABLE, "Your table", "What can you promise about your own data?")


def table_in(text: str) -> tuple[str, Rows, str]:
    """The rows of the marked table, between the text before them and the text after."""
    parts = re.fullmatch(rf"(.*{MARK}\n\n(?:\|[^\n]*\n){{2}})((?:\|[^\n]*\n)+)(.*)", text, re.S)
    if not parts:
        raise SystemExit(f"A table has lost its mark. Put this line back above it: {MARK}")
    rows = [[cell.strip() for cell in line.split("|")[1:-1]] for line in parts[2].splitlines()]
    return parts[1], rows, parts[3]


def with_table(text: str, change: Callable[[Rows], Rows]) -> str:
    before, rows, after = table_in(text)
    return before + "".join(f"| {' | '.join(row)} |\n" for row in change(rows)) + after


def runs(cells: list[str], entries: list[Entry]) -> Iterator[list[Entry]]:
    """Each cell takes the lessons from the first that it names up to the next cell's first."""
    starts = [re.findall(r"\d\d[ab]?", cell)[0] for cell in cells]
    for start, end in zip(starts, [*starts[1:], "end"], strict=True):
        yield [each for each in entries if start <= code_of(each.file) < end]


def total(entries: list[Entry]) -> str:
    return str(sum(each.minutes or 0 for each in entries))


def course_map(rows: Rows, entries: list[Entry]) -> Rows:
    def short_link(file: str) -> str:
        kind = file.split("_")[1]
        link = f"[{code_of(file)}]({file})"
        return f"{kind} {link}" if kind in ("lab", "capstone") else link

    for row, lessons in zip(rows, runs([row[1] for row in rows], entries), strict=True):
        row[1], row[3] = ", ".join(short_link(each.file) for each in lessons), total(lessons)
    return rows


def six_weeks(rows: Rows, entries: list[Entry]) -> Rows:
    places = [(row, column) for row in rows for column in (1, 3)]  # in class, and at home
    every_run = runs([row[column] for row, column in places], entries)
    for (row, column), lessons in zip(places, every_run, strict=True):
        row[column : column + 2] = ", ".join(code_of(each.file) for each in lessons), total(lessons)
    return rows


def fill_in(notebook: Any, place: int, entries: list[Entry]) -> None:
    code, following = code_of(entries[place].file), [*entries, LAST][place + 1]
    notebook.metadata.beyond_accuracy = {"lesson": code, "format": FORMAT}
    title = notebook.cells[0]
    title.metadata.minutes = entries[place].minutes
    title.source = MINUTES.sub(rf"\g<1>{title.metadata.minutes}", title.source)
    for cell in notebook.cells:
        if not cell.id.startswith(f"l{code}-"):  # a new cell. Ids are unique across the course
            cell.id = f"l{code}-{cell.id[:24]}"
        if has_tag(cell, "links"):
            cell.source = f"Previous: {entries[place - 1].link()} | {HELP}" if place else HELP
        elif has_tag(cell, "map"):
            cell.source = with_table(cell.source, lambda rows: course_map(rows, entries))
        elif has_tag(cell, "next"):
            cell.source = with_next(cell.source, following)


def with_next(text: str, following: Entry) -> str:
    """The words round the link are the author's, and stay for as long as it leads to one place."""
    first, gap, rest = text.partition("\n\n")
    link = re.search(rf"\[[^]]*\]\({re.escape(following.file)}\)", first)
    if link:
        return text.replace(link[0], following.link(), 1)
    stop = "" if following.title.endswith("?") else "."
    return f"Next: {following.link()}{stop} {following.question}{gap}{rest}"


def written(root: Path) -> Iterator[tuple[Path, str]]:
    """Each file, with the text that it should have."""
    paths = sorted(root.glob("notebooks/[0-9]*.ipynb"))
    notebooks = {path: nbformat.read(path, as_version=4) for path in paths}
    entries = [Entry.of(path.name, notebook) for path, notebook in notebooks.items()]
    for place, (path, notebook) in enumerate(notebooks.items()):
        fill_in(notebook, place, entries)
        yield path, f"{nbformat.writes(notebook)}\n"
    listed = [[e.link("notebooks/"), e.question, str(e.minutes or "")] for e in [*entries, LAST]]
    readme, plans = root / "README.md", root / "docs" / "teaching" / "plans.md"
    yield readme, with_table(readme.read_text("utf-8"), lambda _: listed)
    yield plans, with_table(plans.read_text("utf-8"), lambda rows: six_weeks(rows, entries))


def write(root: Path = ROOT) -> None:
    for path, text in list(written(root)):
        if text != path.read_text("utf-8"):
            path.write_text(text, encoding="utf-8", newline="\n")
            print(f"{path.name}: links or tables rewritten")


if __name__ == "__main__":
    write()
