"""Run handed-in notebooks afresh, several at a time, and collect their verdicts."""

import contextlib
import json
import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from helpers.course import checked_ids
from helpers.exercises import BY_ID, FAILED, NOT_ATTEMPTED, REPLACED, Verdict, mark_in

from .submission import Submission

MAX_RUNS = 6
MAX_WORKERS = 8
CAN_FORK = sys.platform == "linux"  # macOS's own libraries do not survive it
_ENVIRONMENT = {
    "MPLBACKEND": "module://matplotlib_inline.backend_inline",
    "PYTHONIOENCODING": "utf-8:replace",
    "OMP_NUM_THREADS": "1",  # several notebooks run at once
    "OPENBLAS_NUM_THREADS": "1",
}


@dataclass
class Outcome:
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)


@dataclass
class _Run:
    """What each cell did, by its place. `stopped_at` is the one that ended the run early."""

    verdicts: dict[int, list[tuple[str, Verdict]]] = field(default_factory=dict)
    errors: dict[int, str] = field(default_factory=dict)
    stopped_at: int | None = None


class Runner:
    """Use it in a `with` block. However that ends, every process that it started is stopped."""

    def __init__(self, timeout: int, exercises: Path | None = None) -> None:
        self._timeout = timeout
        # -P keeps the current folder, which may be the students', off the import path.
        self._command = [sys.executable, "-P", "-m", f"{__package__}.worker"]
        self._command += ["--fork"] if CAN_FORK else []
        self._command += [f"--exercises={exercises.resolve()}"] if exercises else []
        self._threads = ThreadPoolExecutor(min(os.cpu_count() or 1, MAX_WORKERS))
        self._workers: dict[int, subprocess.Popen[str]] = {}  # by thread
        self._lock = threading.Lock()
        self._closed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._closed = True
            for worker in self._workers.values():
                _kill(worker)
        self._threads.shutdown(cancel_futures=True)
        for worker in self._workers.values():
            _close(worker)

    def run_all(self, submissions: Sequence[Submission]) -> Iterator[Outcome]:
        return self._threads.map(self.run, submissions)

    def run(self, submission: Submission) -> Outcome:
        """If a cell hangs or kills Python, the notebook starts again without it."""
        fatal: dict[int, str] = {}
        for _ in range(MAX_RUNS):
            run = self._run_once([each for each in submission.code.items() if each[0] not in fatal])
            if run.stopped_at is None:
                break
            fatal[run.stopped_at] = run.errors[run.stopped_at]
        run.errors |= fatal
        outcome = _outcome(submission, run)
        if run.stopped_at is not None:
            outcome.problems.append(
                f"gave up after {MAX_RUNS} runs, so later cells were not marked"
            )
        return outcome

    def _run_once(self, cells: list[tuple[int, str]]) -> _Run:
        run, began = _Run(), 0.0
        finished = False
        place: int | None = None
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            for event in self._events({"cells": cells, "folder": folder, "timeout": self._timeout}):
                match event:
                    case {"event": "cell"}:
                        place, began = event["place"], event["began"]
                    case {"event": "error", "name": name} if place:
                        asked = name == "StdinNotImplementedError"
                        run.errors[place] = "called input()" if asked else f"raised {name}"
                    case {"event": "verdict"} if place:
                        run.verdicts.setdefault(place, []).extend(_verdicts_in(event))
                    case {"event": "finished"}:
                        finished = True
            hung = time.monotonic() - began >= self._timeout
        if not finished:
            if place is None:
                raise OSError("Python would not start to run the notebooks. See the error above.")
            run.stopped_at = place
            run.errors[place] = f"ran for over {self._timeout} s" if hung else "killed the kernel"
        return run

    def _events(self, job: dict[str, Any]) -> Iterator[Any]:
        worker = self._worker()
        assert worker.stdin and worker.stdout
        with contextlib.suppress(OSError):  # a worker that has died gives no events
            print(json.dumps(job), file=worker.stdin, flush=True)
        for line in worker.stdout:
            with contextlib.suppress(ValueError):  # a line is cut short if its writer is killed
                event = json.loads(line)
                if event["event"] == "ended":
                    return
                yield event
        with self._lock:  # it has gone, so the next job needs a new one
            _kill(self._workers.pop(threading.get_ident()))
        _close(worker)

    def _worker(self) -> subprocess.Popen[str]:
        with self._lock:
            if self._closed:
                raise CancelledError
            if threading.get_ident() not in self._workers:
                self._workers[threading.get_ident()] = subprocess.Popen(
                    self._command,
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    text=True,
                    env=os.environ | _ENVIRONMENT,
                    start_new_session=True,  # so that whatever it starts can be stopped with it
                )
            return self._workers[threading.get_ident()]


def _kill(worker: subprocess.Popen[str]) -> None:
    with contextlib.suppress(OSError):
        if sys.platform == "win32":
            worker.kill()
        else:
            os.killpg(worker.pid, signal.SIGKILL)


def _close(worker: subprocess.Popen[str]) -> None:
    with contextlib.suppress(OSError), worker:
        worker.wait()


def _verdicts_in(event: dict[str, Any]) -> Iterator[tuple[str, Verdict]]:
    for id, mark in mark_in(event["record"]).items():
        yield id, Verdict(mark.status, event["message"], mark.mistake)


def _outcome(submission: Submission, run: _Run) -> Outcome:
    outcome = Outcome()
    for place, source in submission.code.items():
        verdicts = run.verdicts.get(place, [])
        if error := run.errors.get(place):
            outcome.problems.append(f"cell {place} {error}")
            # An answer that broke its own cell was attempted, though no check could say so.
            broken = Verdict(FAILED, f"Not yet. Its cell {error}, so it could not be checked.")
            unchecked = [each for each in checked_ids(source) if each not in dict(verdicts)]
            verdicts = [*verdicts, *((exercise, broken) for exercise in unchecked)]
        for exercise, verdict in verdicts:
            is_first = exercise not in outcome.verdicts
            if exercise in BY_ID and (is_first or verdict.status != NOT_ATTEMPTED):
                outcome.verdicts[exercise] = verdict
    if replaced := sorted(submission.checked & REPLACED.keys()):
        outcome.problems.append(
            "is from an earlier release. These questions have been replaced, and are not marked: "
            f"{', '.join(replaced)}. To get the new ones, run beyond-accuracy update"
        )
    if unknown := sorted(submission.checked - BY_ID.keys() - REPLACED.keys()):
        outcome.problems.append(
            f"checks {', '.join(unknown)}, which the course does not have. "
            "A teacher's own exercises need --exercises"
        )
    elif not outcome.verdicts and not submission.lesson:
        outcome.problems.append("holds none of the course's exercises")
    return outcome
