"""What the scripts that run and publish the lessons share."""

import html
import shutil
import subprocess
from functools import cache
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient

from helpers.course import checked_ids, has_tag
from helpers.exercises import BY_ID, Exercise, Number, Step, as_html
from helpers.language import tr

TOOLS = Path(__file__).resolve().parent
ROOT = TOOLS.parent
_JAVASCRIPT = [
    "mathjax/LICENSE",
    "mathjax/es5/tex-svg-full.js",
    "reveal.js/LICENSE",
    "reveal.js/dist/reveal.css",
    "reveal.js/dist/reveal.js",
    "reveal.js/plugin/notes/notes.js",
]


def lessons() -> dict[str, Any]:
    """Each notebook, by its file name without the ending."""
    paths = sorted((ROOT / "notebooks").glob("[0-9]*.ipynb"))
    return {path.stem: nbformat.read(path, as_version=4) for path in paths}


def code_of(name: str) -> str:
    return name.partition("_")[0]


def is_folded(cell: Any) -> bool:
    """Whether JupyterLab shows the cell with its code collapsed."""
    return bool(cell.metadata.get("jupyter", {}).get("source_hidden"))


def execute(notebook: Any) -> None:
    """Run it in place. A plain matplotlib figure takes its alt text from its cell's `alt`."""
    client = NotebookClient(notebook, record_timing=False, coalesce_streams=True)
    client.execute(cwd=ROOT / "notebooks")
    notebook.metadata.language_info = {"name": "python"}  # the rest varies with the interpreter
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if "image/png" in output.get("data", {}) and "alt" in cell.metadata:
                output.metadata["image/png"] = {"alt": cell.metadata.alt}


def fill_in_solutions(notebook: Any) -> list[tuple[Any, Exercise]]:
    """Put each exercise's solution above its `check`, and return those cells and exercises."""
    steps = [(cell, exercise) for cell in notebook.cells if (exercise := exercise_in(cell))]
    for cell, exercise in steps:
        cell.source = f"{exercise.solution_code()}\n\n{cell.source.splitlines()[-1]}"
        cell.metadata.alt = getattr(exercise, "figure", "")
    return steps


@cache
def worked_outputs(name: str) -> dict[str, list[Any]]:
    """What each solution of a lab prints and draws, and its verdict. Empty for a lesson."""
    notebook = lessons()[name]
    steps = fill_in_solutions(notebook)
    if not any(isinstance(exercise, Step) for _, exercise in steps):
        return {}
    execute(notebook)
    return {exercise.id: cell.outputs for cell, exercise in steps}


def picture_html(output: Any) -> str:
    alt = html.escape(output.metadata["image/png"]["alt"])
    return f'<img alt="{alt}" src="data:image/png;base64,{output.data["image/png"].strip()}">'


def solution_html(exercise: Exercise, lesson: str, most_lines: int | None = None) -> str:
    """The solution's code, then its reasoning or, in a lab, all that it shows when run."""
    parts = [f"<pre>{html.escape(exercise.solution_code())}</pre>"]
    outputs = worked_outputs(lesson).get(exercise.id, [])
    for output in outputs:
        if "text" in output:
            lines = output.text.splitlines()
            if most_lines and len(lines) > most_lines + 1:
                lines[most_lines:] = [
                    tr("(and {count} more lines)").format(count=len(lines) - most_lines)
                ]
            printed = html.escape("\n".join(lines))
            parts.append(f'<pre class="printed">{printed}</pre>')
        else:
            parts.append(output.data.get("text/html") or picture_html(output))
    said = exercise.reasoning
    if isinstance(exercise, Number) and exercise.working:
        said = tr("That gives {answer}. {why}").format(answer=exercise.written, why=said)
    return "".join(parts if outputs else [*parts, as_html(said)])


def title_of(notebook: Any) -> str:
    return str(notebook.cells[0].source.splitlines()[0].removeprefix("# "))


def heading_of(question: str) -> str:
    """The heading with which an exercise's question begins, if it has one."""
    return question.splitlines()[0].lstrip("# ") if question.startswith("#") else ""


def exercise_in(cell: Any) -> Exercise | None:
    ids = checked_ids(cell.source)
    return BY_ID[ids[0]] if ids and has_tag(cell, "exercise") else None


def npm_file(name: str) -> Path:
    """A file of a package in package.json, fetched with npm the first time."""
    path = TOOLS / "node_modules" / name
    if not path.exists():
        npm = shutil.which("npm")
        if npm is None:
            raise SystemExit("This needs npm. Install Node.js, then run the command again.")
        quiet = "--no-audit", "--no-fund", "--no-package-lock", "--ignore-scripts"
        subprocess.run([npm, "install", *quiet], cwd=TOOLS, check=True)
    return path


def copy_javascript(folder: Path) -> None:
    """Copy reveal.js and MathJax, with their licences."""
    for name in _JAVASCRIPT:
        target = folder / name.partition("/")[0] / Path(name).name
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(npm_file(name), target)
