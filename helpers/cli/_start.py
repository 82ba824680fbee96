"""beyond-accuracy start: give the learner a copy of the lessons, and open it."""

import argparse
import contextlib
import subprocess
import sys
from pathlib import Path
from typing import Any

import nbformat
from nbformat.sign import NotebookNotary

from helpers._resources import NOTEBOOKS

FIRST_LESSON = "00_start_here.ipynb"


def run(options: argparse.Namespace) -> int:
    folder = options.folder.resolve()
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{options.folder} is a file. Name a folder for your copy of the lessons.")
    added = copy_missing(folder)
    print(f"Your lessons are in {folder}. Added {len(added)} files, and changed none.", flush=True)
    if options.copy_only:
        return 0
    print("Opening JupyterLab. Keep this window open; press Ctrl+C twice to stop.", flush=True)
    command = [sys.executable, "-m", "jupyterlab", FIRST_LESSON, *options.lab_arguments]
    with subprocess.Popen(command, cwd=folder) as lab:
        while lab.poll() is None:
            # Ctrl+C reaches JupyterLab too, and it needs time to ask and to stop its kernels.
            with contextlib.suppress(KeyboardInterrupt):
                lab.wait()
    return lab.returncode


def copy_missing(folder: Path) -> list[Path]:
    folder.mkdir(parents=True, exist_ok=True)
    added = []
    notary = NotebookNotary()
    with contextlib.closing(notary.store):  # before nbformat 5.11, a notary cannot close itself
        for source in sorted([*NOTEBOOKS.glob("*.ipynb"), *NOTEBOOKS.glob("*.md")]):
            text = source.read_text(encoding="utf-8")
            lesson = _without_outputs(text) if source.suffix == ".ipynb" else None
            content = (f"{nbformat.writes(lesson)}\n" if lesson else text).encode()
            with contextlib.suppress(FileExistsError), (folder / source.name).open("xb") as copy:
                copy.write(content)
                added.append(source)
                if lesson:  # trust is given to our own text, never to a learner's file
                    notary.sign(lesson)
    return added


def _without_outputs(text: str) -> Any:
    """So that a guess is made before its result is seen."""
    lesson = nbformat.reads(text, as_version=4)
    for cell in lesson.cells:
        if cell.cell_type == "code":
            cell.update(outputs=[], execution_count=None)
    return lesson
