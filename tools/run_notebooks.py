"""Run lessons afresh, and bring the links, the tables and the cells' history up to date."""

import argparse
import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import nbformat
import outline
from publishing import ROOT, code_of, execute

from helpers import course


def refresh(path: Path) -> str:
    notebook = nbformat.read(path, as_version=4)
    execute(notebook)
    text = nbformat.writes(notebook) + "\n"
    if text == path.read_text(encoding="utf-8"):
        return f"{path.name}: its outputs are as they were"
    path.write_text(text, encoding="utf-8", newline="\n")
    return f"{path.name}: new outputs saved"


def record_cells() -> None:
    """Add each cell's text to the fingerprints by which update tells ours from a learner's."""
    history = course.history()
    for file, cells in course.fingerprints_in(ROOT / "notebooks").items():
        for id, fingerprint in cells.items():
            versions = history.setdefault(file, {}).setdefault(id, [])
            if fingerprint not in versions:
                versions.append(fingerprint)
    lines = {file: {id: " ".join(v) for id, v in cells.items()} for file, cells in history.items()}
    text = json.dumps(lines, indent=0, sort_keys=True)
    (ROOT / "helpers" / "history.json").write_text(f"{text}\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "lessons", nargs="*", help="lessons, such as 03, 04b or your_table (default: all)"
    )
    chosen = parser.parse_args().lessons
    lessons = {code_of(path.name): path for path in sorted(ROOT.glob("notebooks/[0-9]*.ipynb"))}
    lessons["your_table"] = ROOT / "notebooks" / course.YOUR_TABLE
    if unknown := set(chosen) - set(lessons):
        parser.error(f"no lesson {min(unknown)}. Choose from {' '.join(lessons)}.")
    outline.write()
    with ThreadPoolExecutor(2) as pool:
        for line in pool.map(refresh, [lessons[number] for number in chosen or lessons]):
            print(line)
    record_cells()
