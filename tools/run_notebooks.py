"""Run lessons afresh and save their outputs. A lesson that has not changed keeps its bytes."""

import argparse
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import nbformat
from publishing import ROOT, code_of, execute
from record_cells import record

from helpers.course import YOUR_TABLE


def refresh(path: Path) -> str:
    notebook = nbformat.read(path, as_version=4)
    execute(notebook)
    text = nbformat.writes(notebook) + "\n"
    if text == path.read_text(encoding="utf-8"):
        return f"{path.name}: unchanged"
    path.write_text(text, encoding="utf-8", newline="\n")
    return f"{path.name}: updated"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "lessons", nargs="*", help="lessons, such as 03, 04b or your_table (default: all)"
    )
    chosen = parser.parse_args().lessons
    lessons = {code_of(path.name): path for path in sorted(ROOT.glob("notebooks/[0-9]*.ipynb"))}
    lessons["your_table"] = ROOT / "notebooks" / YOUR_TABLE
    if unknown := set(chosen) - set(lessons):
        parser.error(f"no lesson {min(unknown)}. Choose from {' '.join(lessons)}.")
    with ThreadPoolExecutor(2) as pool:
        for line in pool.map(refresh, [lessons[number] for number in chosen or lessons]):
            print(line)
    record()
