"""nbval does not read prose, so each figure quoted there is tied here to where it comes from."""

import ast
import re
import tomllib
from dataclasses import dataclass
from pathlib import Path

import pytest

from helpers.exercises import BY_ID, Number
from tests.support import LESSONS, ROOT, code_of, each_lesson, exercise_cells, read, tags

MARKS = tomllib.loads(Path(__file__).with_name("figures.toml").read_text(encoding="utf-8"))
NOTEBOOKS = {path: read(path) for path in LESSONS}
CELLS = {cell.id: cell for notebook in NOTEBOOKS.values() for cell in notebook.cells}

NUMBER = re.compile(r"(?<![\w.])(?:\d+(?:[,_]\d{3})*(?:\.\d+)?|\.\d+)(?:%|(?!\w))", re.ASCII)
NOT_A_FIGURE = re.compile(
    r"""
    ```.*?``` | `[^`]*` | \$\$.*?\$\$ | \$[^$\n]*\$             # code and formulas
    | \[[^]]*\]\([^)]*\) | \#\ \d\d\w?\ · | About\ \d+\ minutes   # links, and a lesson's heading
    | \b(?:[Ll]esson|[Ll]ab)s?\ \d\d\w?(?:(?:,|\ and|\ to|\ or)\ \d\d\w?\b)*
    | \b[Rr]eports?\ \d(?:\ and\ \d)?
    | ^\d\.\  | ^\|\ [IV]+\.\ [^\n]*                            # a list's numbers, the course map
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)


@dataclass
class Passage:
    """Some prose, its key in figures.toml, and the text that its figures should be found in."""

    place: str
    text: str
    nearby: str = ""


def digits(written):
    return re.sub("[,_]", "", written)


def value(written):
    return float(digits(written).rstrip("%")) / (100 if written.endswith("%") else 1)


def quoted(text):
    """The figures in some prose, as written. A bare 0 or 1 is a label or the end of a scale."""
    return [each for each in NUMBER.findall(NOT_A_FIGURE.sub(" ", text)) if each not in ("0", "1")]


def rounds_to(source, written):
    """A count must be exact. A decimal or a percentage may be rounded."""
    decimals = len(written.rstrip("%").partition(".")[2]) + 2 * written.endswith("%")
    return abs(value(written) - source) <= (0.5 * 10**-decimals if decimals else 0) + 1e-9


def prose(cell):
    """A text cell's words, or the titles and alt texts typed into a code cell."""
    if cell.cell_type != "code":
        return cell.source
    calls = [node for node in ast.walk(ast.parse(cell.source)) if isinstance(node, ast.Call)]
    typed = [keyword.value for call in calls for keyword in call.keywords if keyword.arg == "title"]
    typed += [
        call.args[0] for call in calls if ast.unparse(call.func) in ("plots.show", "plots.reveal")
    ]
    return " ".join(node.value for node in typed if isinstance(node, ast.Constant))


def shown(cell):
    """What a code cell prints, and the numbers that it is given. A text cell shows its words."""
    if cell.cell_type != "code":
        return cell.source
    constants = [n.value for n in ast.walk(ast.parse(cell.source)) if isinstance(n, ast.Constant)]
    is_drawing = "plots.Sketch" in cell.source  # its numbers are places on the sheet
    texts = [str(each) for each in constants if type(each) in (int, float) and not is_drawing]
    for output in cell.outputs:
        if "image/png" not in output.get("data", {}):  # a picture's text is its alt text
            texts.append(output.get("text") or output.get("data", {}).get("text/plain", ""))
    return " ".join(texts)


def in_lesson(notebook):
    """Each cell, beside the latest run of code cells, and each reasoning, beside its question."""
    cells = notebook.cells
    questions = {cells.index(cell) - 1: BY_ID[name] for name, cell in exercise_cells(notebook)}
    above = ""
    for index, cell in enumerate(cells):
        if cell.cell_type == "code" and "exercise" not in tags(cell):
            follows_code = cells[index - 1].cell_type == "code"
            above = f"{above if follows_code else ''} {shown(cell)}"
        if exercise := questions.get(index):
            answer = ""
            if isinstance(exercise, Number):
                answer = f"{exercise.answer:.{exercise.decimals or 0}f}"
            yield Passage(exercise.id, exercise.reasoning, f"{cell.source} {answer}")
        elif "given" not in tags(cell):
            yield Passage(cell.id, prose(cell), above)


def for_teachers():
    folder = ROOT / "docs" / "teaching"
    notes = (folder / "notes.md").read_text(encoding="utf-8")
    for section in re.split(r"^## ", notes, flags=re.MULTILINE)[1:]:
        code, text = section.split(" ", 1)
        yield Passage(f"notes-{code}", text)
    sheet = (folder / "cheat-sheet.html").read_text(encoding="utf-8").split("<body>")[1]
    yield Passage("cheat-sheet", re.sub("<small>.*</small>|<[^>]+>", " ", sheet))


PASSAGES = {code_of(path): list(in_lesson(each)) for path, each in NOTEBOOKS.items()}
PASSAGES |= {passage.place: [passage] for passage in for_teachers()}
EVERY_PASSAGE = [passage for group in PASSAGES.values() for passage in group]


def backs(source, written):
    """Whether a mark holds. Its source is "given", a cell's id or a sum."""
    if source in CELLS:
        return any(rounds_to(value(each), written) for each in NUMBER.findall(shown(CELLS[source])))
    if re.fullmatch(r"[\d_.+\-*/() ]+", source):
        return rounds_to(eval(source), written)
    return source == "given"


def faults(passage):
    """(figure, what is wrong with it), for each figure that has no source and each idle mark."""
    marks = MARKS.get(passage.place, {})
    figures = dict.fromkeys(quoted(passage.text))
    # A single digit turns up by chance almost anywhere, so it always needs a mark.
    nearby = {digits(each) for each in NUMBER.findall(passage.nearby) if len(each) > 1}
    far = [each for each in figures if digits(each) not in nearby]
    return [
        *((each, "has no source") for each in far if each not in marks),
        *((each, f"is not in {marks[each]}") for each in marks if not backs(marks[each], each)),
        *((each, "is marked, but not in the prose") for each in marks if each not in figures),
    ]


ADVICE = """
If a figure is stale, correct the prose. If a mark is, delete it from tests/lessons/figures.toml.
Otherwise give the source there, on one line for each name before a colon above, with the figure
exactly as it is written:
  l08-06 = { "10,000" = "l03-30", "120" = "1178 - 1058", "80%" = "given" }
A source is the id of a cell that shows the figure, a sum, or "given" for a premise."""


@pytest.mark.parametrize("name", PASSAGES)
def test_each_figure_has_a_source(name):
    code = [c.id for c in CELLS.values() if c.cell_type == "code" and "exercise" not in tags(c)]
    own = [each for each in code if each.startswith(f"l{name.removeprefix('notes-')}-")]
    problems = [
        f"{passage.place}: {written} {fault}. Shown by: {[c for c in own if backs(c, written)]}"
        for passage in PASSAGES[name]
        for written, fault in faults(passage)
    ]
    if problems:
        pytest.fail("\n".join([*problems, ADVICE]), pytrace=False)


def test_a_figure_is_found_with_no_spaces_round_it():
    assert quoted("其中100笔占12.5%。F1 and the 3rd are none.") == ["100", "12.5%"]


def test_each_mark_names_a_passage():
    gone = set(MARKS) - {passage.place for passage in EVERY_PASSAGE}
    assert not gone, f"Delete {sorted(gone)} from tests/lessons/figures.toml."


@each_lesson
def test_the_given_tag_is_used_sparingly(path):
    texts = [cell for cell in NOTEBOOKS[path].cells if cell.cell_type == "markdown"]
    assert sum("given" in tags(cell) for cell in texts) <= len(texts) / 5
