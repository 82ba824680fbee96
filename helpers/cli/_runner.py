"""Run one handed-in notebook afresh, and collect its verdicts."""

import os
import subprocess
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat.v4 import new_code_cell, new_notebook

from helpers.course import checked_ids
from helpers.exercises import BY_ID, FAILED, NOT_ATTEMPTED, PASSED, RECORD_TYPE, RECORD_VERSION

from . import _submissions

MAX_RUNS = 6
# exit() would stop the kernel a moment later, and an innocent cell would get the blame.
_KERNEL_ARGUMENTS = ["--IPKernelApp.exec_lines=from sys import exit, exit as quit"]

Mark = tuple[str, str | None]  # status, mistake


@dataclass
class Outcome:
    lesson: str | None = None
    marks: dict[str, Mark] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)


class _Listener(NotebookClient):
    """Keeps verdicts and errors and drops other output, of which a loop can make any amount."""

    def __init__(self, sources: list[str], timeout: int) -> None:
        super().__init__(
            new_notebook(cells=[new_code_cell(source) for source in sources]),
            timeout=timeout,
            allow_errors=True,
            kernel_name="python3",
            shutdown_kernel="immediate",
            extra_arguments=_KERNEL_ARGUMENTS,
            on_cell_execute=self._starting,
        )
        self.running: int | None = None
        self.marks: dict[int, dict[str, Mark]] = {}
        self.errors: dict[int, str] = {}

    def _starting(self, cell: Any, cell_index: int) -> None:
        self.running = cell_index

    def output(self, outs: Any, msg: Any, display_id: Any, cell_index: int) -> None:
        content = msg["content"]
        if msg["msg_type"] == "error":
            asked = content["ename"] == "StdinNotImplementedError"
            self.errors[cell_index] = "called input()" if asked else f"raised {content['ename']}"
        match content.get("data", {}).get(RECORD_TYPE):
            case {
                "version": version,
                "id": str(exercise),
                "status": status,
                "mistake": str() | None as mistake,
            }:
                if version == RECORD_VERSION and status in (PASSED, FAILED, NOT_ATTEMPTED):
                    self.marks.setdefault(cell_index, {})[exercise] = (status, mistake)


def mark(path: Path, timeout: int) -> Outcome:
    try:
        submission = _submissions.read(path)
    except (ValueError, OSError) as error:
        return Outcome(problems=[f"not marked, because {error}"])

    sources = list(submission.cells.values())
    client, stopped = _run_around_trouble(sources, timeout)
    outcome = Outcome(submission.lesson)
    errors = client.errors | stopped
    for index, place in enumerate(submission.cells):
        if index in errors:
            outcome.problems.append(f"cell {place} {errors[index]}")
            # An answer that broke its own cell was attempted, though no check could say so.
            outcome.marks |= dict.fromkeys(checked_ids(sources[index]), (FAILED, None))
        outcome.marks |= client.marks.get(index, {})
    if len(stopped) == MAX_RUNS:
        outcome.problems.append(f"gave up after {MAX_RUNS} runs, so later cells were not marked")
    outcome.marks = {
        exercise: each for exercise, each in outcome.marks.items() if exercise in BY_ID
    }
    if not outcome.marks and not outcome.lesson:
        outcome.problems.append("holds none of the course's exercises")
    return outcome


def _run_around_trouble(sources: list[str], timeout: int) -> tuple[_Listener, dict[int, str]]:
    """Run the cells. If one hangs or kills the kernel, start again without it."""
    stopped: dict[int, str] = {}
    # Several notebooks run at once, so each keeps to one thread.
    environment = os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    for attempt in range(1, MAX_RUNS + 1):
        client = _Listener(["" if i in stopped else s for i, s in enumerate(sources)], timeout)
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            try:
                quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
                client.execute(cwd=scratch, env=environment, **quiet)
                break
            except (CellTimeoutError, DeadKernelError, RuntimeError) as error:
                if client.running is not None:
                    hung = isinstance(error, CellTimeoutError)
                    stopped[client.running] = (
                        f"ran for over {timeout} s" if hung else "killed the kernel"
                    )
                elif attempt == MAX_RUNS:  # kernels that start together can pick the same port
                    raise OSError(f"Python's Jupyter kernel will not start: {error}") from error
    return client, stopped
