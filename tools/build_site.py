"""Build the course as a static site. Any warning is an error."""

import argparse
import re
import shutil
import tempfile
from pathlib import Path
from typing import Any

import build_teaching
import nbformat
from outline import table_in
from publishing import ROOT, lessons
from sphinx.cmd.build import build_main
from website.downloads import repository_address, write_downloads
from website.lesson import for_reading
from website.practice import practice_page, write_bank
from website.python import copy_python

from helpers import course, data
from helpers.explorer import explore
from helpers.language import tr

SETTINGS = ROOT / "docs" / "site"
PARTS_GO_HERE = "% tools/build_site.py lists the parts of the course here."


def pages() -> dict[str, Any]:
    routine = ROOT / "notebooks" / course.YOUR_TABLE
    return lessons() | {routine.stem: nbformat.read(routine, as_version=4)}


def contents() -> str:
    """A list of pages for each part in the course's map."""
    cell = next(c for each in lessons().values() for c in each.cells if course.has_tag(c, "map"))
    parts = {row[0]: re.findall(r"\((\w+)\.ipynb", row[1]) for row in table_in(cell.source)[1]}
    [*parts.values()][-1].append(Path(course.YOUR_TABLE).stem)
    lines = []
    for part, names in parts.items():
        lines += ["```{toctree}", f":caption: {part}", ":maxdepth: 1", ""]
        lines += [*(f"notebooks/{name}" for name in names), "```", ""]
    return "\n".join(lines)


def stage(source: Path, has_colab: bool) -> None:
    """Lay the pages out as they are in the repository, so that their links hold."""
    shutil.copytree(ROOT / "docs", source / "docs", ignore=shutil.ignore_patterns("site"))
    for path in [
        *ROOT.glob("notebooks/*.md"),
        ROOT / "datasets" / "README.md",
        ROOT / "CHANGELOG.md",
        ROOT / "CONTRIBUTING.md",
    ]:
        (source / path.parent.relative_to(ROOT)).mkdir(exist_ok=True)
        shutil.copyfile(path, source / path.relative_to(ROOT))
    for name, notebook in pages().items():
        page = for_reading(notebook, name, has_colab)
        nbformat.write(page, source / "notebooks" / f"{name}.ipynb")
    practice = practice_page((SETTINGS / "practice.myst").read_text(encoding="utf-8"))
    nbformat.write(practice, source / "notebooks" / "practice.ipynb")
    index = (SETTINGS / "index.myst").read_text(encoding="utf-8")
    (source / "index.md").write_text(index.replace(PARTS_GO_HERE, contents()), encoding="utf-8")
    views = ["scores", "matrix", "roc", "pr"]
    names = tr("good loans"), tr("bad loans")
    explorer = explore(*data.load_scores("loans"), names=names, views=views, threshold=0.5)
    (source / "explorer.html").write_text(explorer._repr_html_(), encoding="utf-8")


def build(out: Path, repository: str | None = None) -> int:
    build_teaching.build(out / "teaching")
    print("Fetching Python for the browser, and writing the practice questions", flush=True)
    copy_python(out / "python")
    write_bank(out / "practice")
    for name, notebook in pages().items():
        write_downloads(out / "downloads", name, notebook, repository)
    print("Writing the pages", flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        stage(Path(scratch, "source"), has_colab=bool(repository))
        built = Path(scratch, "html")  # myst-nb leaves working files beside the folder it is given
        options = "-W", "-q", "-c", str(SETTINGS), "-d", str(Path(scratch, "cache"))
        status = build_main([*options, str(Path(scratch, "source")), str(built)])
        if status == 0:
            shutil.copytree(built, out, dirs_exist_ok=True)
            print(f"Open {out / 'index.html'}")
    return status


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", metavar="OUT", type=Path, help="the folder to write")
    parser.add_argument(
        "--repository",
        metavar="ADDRESS",
        type=repository_address,
        help="the course's public git address, from which each lesson's copy for Colab installs it",
    )
    options = parser.parse_args()
    raise SystemExit(build(options.out, options.repository))
