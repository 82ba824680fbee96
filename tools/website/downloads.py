"""The copies of each lesson that the site hands out: a plain one, and one for Colab."""

import argparse
import copy
import json
import re
from pathlib import Path
from typing import Any

import nbformat
from nbconvert.preprocessors import ClearOutputPreprocessor
from nbformat.v4 import new_code_cell, new_markdown_cell

from helpers.language import tr


def repository_address(text: str) -> str:
    """It is written into a command and into links, so it may hold nothing but an address."""
    if not re.fullmatch(r"https://[\w.:-]+(/[\w.~-]+)+/?", text, re.ASCII):
        raise argparse.ArgumentTypeError("give it like https://github.com/OWNER/NAME")
    return text.removesuffix("/").removesuffix(".git")


def write_data(path: Path, data: Any) -> None:
    """As a script, which a page may load even from a file address. See loadData in lesson.js."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"beyondAccuracyData({json.dumps(data)});\n", encoding="utf-8")


def for_colab(notebook: Any, repository: str) -> Any:
    """With an install cell on top. No other file is beside it, so its links cannot be local."""
    notebook = copy.deepcopy(notebook)
    for cell in list(notebook.cells):
        if cell.cell_type == "markdown":
            text = re.sub(r"\[([^]]+)\]\(\w+\.ipynb[^)]*\)", r"\1", cell.source)
            cell.source = re.sub(r"\]\((?=\w+\.md)", f"]({repository}/blob/HEAD/notebooks/", text)
        elif cell.cell_type == "raw":  # Colab has no such cells to type in
            cell.cell_type = "markdown"
            advice = new_markdown_cell(
                tr("*In Colab, it takes a double click:*"), id=f"{cell.id}-click"
            )
            notebook.cells.insert(notebook.cells.index(cell), advice)
    comment = tr("Run this first, each time you open the notebook. It installs the course.")
    install = f'# {comment}\n%pip install --quiet "git+{repository}"'
    notebook.cells.insert(0, new_code_cell(install, id="install"))
    return notebook


def write_downloads(folder: Path, name: str, notebook: Any, repository: str | None) -> None:
    """They have no outputs, so that a guess is made before its result is seen."""
    blank, _ = ClearOutputPreprocessor().preprocess(copy.deepcopy(notebook), {})
    copies = {folder: blank}
    if repository:
        copies[folder / "colab"] = for_colab(blank, repository)
    for place, each in copies.items():
        text = f"{nbformat.writes(each)}\n"
        write_data(place / f"{name}.ipynb.js", text)
        (place / f"{name}.ipynb").write_text(text, encoding="utf-8")
