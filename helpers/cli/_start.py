"""beyond-accuracy start: give the learner a copy of the lessons, and open it."""

import argparse
import contextlib
import os
import subprocess
import sys
from pathlib import Path
from urllib.parse import quote

from helpers._output import printable
from helpers.exercises import keep_practice, lesson_in_hand
from helpers.language import tr

from ._copies import files


def run(options: argparse.Namespace) -> int:
    folder = options.folder.resolve()
    if folder.exists() and not folder.is_dir():
        raise ValueError(
            tr("""{folder} is a file. Name a folder for your copy
                of the lessons.""").format(folder=options.folder)
        )
    added = files.add_missing(folder)
    print(
        printable(
            tr("""Your lessons are in {folder}. Added {count} files,
                and changed none.""").format(folder=folder, count=len(added))
        )
    )
    if problem := keep_practice(folder):
        print(printable(problem))
    if files.has_update(folder):
        command = f'beyond-accuracy update "{options.folder}"'
        print(
            printable(
                tr("""Some have a newer version. To get it and keep your
                    answers: {command}""").format(command=command)
            )
        )
    if options.copy_only:
        return 0
    print(tr("Opening JupyterLab. Keep this window open; press Ctrl+C twice to stop."), flush=True)
    command_line = _lab_command(folder, options.lab_arguments)
    with subprocess.Popen(command_line, cwd=folder, env=_lab_environment()) as lab:
        while lab.poll() is None:
            # Ctrl+C reaches JupyterLab too, and it needs time to ask and to stop its kernels.
            with contextlib.suppress(KeyboardInterrupt):
                lab.wait()
    return lab.returncode


def _lab_environment() -> dict[str, str]:
    """Adds one default: a double click opens the glossary as a page, and not as its source."""
    folders = [os.environ.get("JUPYTER_CONFIG_PATH"), str(Path(__file__).with_name("jupyter"))]
    return os.environ | {"JUPYTER_CONFIG_PATH": os.pathsep.join(filter(None, folders))}


def _lab_command(folder: Path, theirs: list[str]) -> list[str]:
    """As flags these outrank the user's settings, and the printed address has the lesson."""
    ours = {
        "--ServerApp.root_dir": str(folder),
        "--LabApp.default_url": f"/lab/tree/{quote(lesson_in_hand(folder))}",
    }
    given = {word.partition("=")[0] for word in theirs}
    flags = [f"{name}={value}" for name, value in ours.items() if name not in given]
    return [sys.executable, "-m", "jupyterlab", *flags, *theirs]
