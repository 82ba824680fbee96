"""The process that runs students' code, in IPython as a kernel would, but showing nothing.

It reads a job from each line of its input, and answers with a line of JSON for each event.
Importing the libraries takes longer than most lessons do. So with --fork it imports them once, and
gives each job a fresh copy of itself. Otherwise it does one job and ends.
"""

import argparse
import builtins
import contextlib
import faulthandler
import gc
import importlib
import json
import os
import signal
import sys
import time
from pathlib import Path
from typing import Any, NoReturn, TextIO

from IPython.core.displaypub import DisplayPublisher
from IPython.core.formatters import DisplayFormatter
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from helpers.exercises import RECORD_TYPE

from .own_exercises import load_exercises

MAX_MESSAGE = 2000
_SLOW_TO_IMPORT = ["helpers.data", "helpers.explorer", "helpers.models", "helpers.report"]
_SLOW_TO_IMPORT += ["sklearn.ensemble", "sklearn.linear_model", "sklearn.metrics"]


class StdinNotImplementedError(Exception):
    """As in a kernel that has nobody to ask."""


def _no_input(*_: Any) -> NoReturn:
    raise StdinNotImplementedError


def _send(events: TextIO, event: str, **details: Any) -> None:
    print(json.dumps({"event": event, **details}), file=events, flush=True)


class _Verdicts(DisplayPublisher):
    """Passes on the verdicts, and drops all other output."""

    def __init__(self, events: TextIO) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.events = events

    def publish(self, data: Any, *_: Any, **__: Any) -> None:
        if RECORD_TYPE in data:
            message = str(data.get("text/plain", ""))[:MAX_MESSAGE]
            _send(self.events, "verdict", record=data[RECORD_TYPE], message=message)


class _NoFormats(DisplayFormatter):
    def format(self, *_: Any, **__: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        return {}, {}


class _Shell(InteractiveShell):
    def enable_gui(self, gui: Any = None) -> None:
        """So that %matplotlib works, with no window to open."""

    def _tee(self, channel: str) -> Any:
        """IPython 9 would keep all that is printed, of which a loop can make any amount."""
        return contextlib.nullcontext()

    def showtraceback(self, *_: Any, **__: Any) -> None:
        """Nobody would see it."""


def _make_shell(events: TextIO) -> InteractiveShell:
    config = Config({"HistoryManager": {"enabled": False}})
    shell = _Shell.instance(config=config, display_page=True)
    shell.display_pub = _Verdicts(events)
    shell.display_formatter = _NoFormats(parent=shell)
    shell.user_ns.update(exit=sys.exit, quit=sys.exit)
    builtins.input = _no_input

    import matplotlib.pyplot as plt

    from helpers import plots

    plots.show = lambda description: plt.close()  # drawing the pixels is most of a lesson's work
    return shell


def _run(shell: InteractiveShell, job: dict[str, Any], events: TextIO) -> NoReturn:
    try:
        os.chdir(job["folder"])
        sys.path.insert(0, "")
        for place, source in job["cells"]:
            _send(events, "cell", place=place, began=time.monotonic())
            # This ends the process even inside a loop in C, and even if grade has gone.
            faulthandler.dump_traceback_later(job["timeout"], exit=True, file=2)
            result = shell.run_cell(source, store_history=True)
            if not result.success:
                error = result.error_before_exec or result.error_in_exec
                _send(events, "error", name=type(error).__name__)
        _send(events, "finished")
    finally:
        os._exit(0)  # without waiting for any thread that the notebook started


def _import_for(job: dict[str, Any]) -> None:
    """Before any cell is timed."""
    code = "\n".join(source for _, source in job["cells"])
    for module in _SLOW_TO_IMPORT:
        if module.rpartition(".")[2] in code:
            importlib.import_module(module)


def _run_in_a_copy(shell: InteractiveShell, job: dict[str, Any], events: TextIO) -> None:
    gc.freeze()  # or each copy would spend its time collecting among the libraries
    if os.fork() == 0:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        _run(shell, job, events)
    os.wait()
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    os.killpg(os.getpid(), signal.SIGTERM)  # whatever the notebook left running
    print(file=events)  # in case it died in the middle of a line
    _send(events, "ended")


def _silence(*descriptors: int) -> None:
    for descriptor in descriptors:
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--fork", action="store_true")
    parser.add_argument("--exercises", type=Path)
    options = parser.parse_args()
    jobs, events = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    _silence(0, 1)
    shell = _make_shell(events)
    if options.exercises:
        sys.modules.setdefault(options.exercises.stem, load_exercises(options.exercises))
    _silence(2)  # only now, so that a failure to start can be seen
    for job in map(json.loads, jobs):
        _import_for(job)
        if not options.fork:
            _run(shell, job, events)
        _run_in_a_copy(shell, job, events)


if __name__ == "__main__":
    main()
