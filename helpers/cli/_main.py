"""Parse the command line and hand over to a subcommand."""

import argparse
import importlib
import io
import sys
from collections.abc import Sequence
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

from helpers._output import printable, require_replaceable


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command. The result is 0 on success, and 2 for input that it cannot use."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # not every console can show every name
    words = list(sys.argv[1:] if argv is None else argv)
    cut = words.index("--") if words[:1] == ["start"] and "--" in words else len(words)
    options = argparse.Namespace(lab_arguments=words[cut + 1 :])
    try:
        _parser().parse_args(words[:cut], options)
        # Imported late, so that --help and start do not wait for the numerical libraries.
        return int(importlib.import_module(f"{__package__}._{options.command}").run(options))
    except (ValueError, OSError) as error:
        print(printable(f"beyond-accuracy {options.command}: {error}"), file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130


def _output_file(suffix: str, text: str) -> Path:
    """Checked before the work, so that a slip in the path does not waste a long run."""
    path = Path(text)
    if path.is_dir() or not path.parent.is_dir():
        raise argparse.ArgumentTypeError(f"{text!r} must name a file in a folder that exists")
    require_replaceable(path, suffix)
    return path


def _budget(text: str) -> int | str:
    """A count, or else a share such as 5%, which the report checks."""
    return int(text) if text.isdecimal() else text


class _Once(argparse.Action):
    """Refuse a second value, which would silently replace the first."""

    def __call__(self, parser: Any, options: Any, value: Any, flag: str | None = None) -> None:
        if vars(options).setdefault("given", {}).setdefault(self.dest, value) != value:
            raise ValueError(f"{flag} takes one value, and was given twice. Run once for each.")
        setattr(options, self.dest, value)


class _Parser(argparse.ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self.register("action", None, _Once)


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="beyond-accuracy", description="A course on judging classifiers.")
    parser.add_argument("--version", action="version", version=f"%(prog)s {version(parser.prog)}")
    commands = parser.add_subparsers(dest="command", required=True)

    start = commands.add_parser(
        "start",
        help="copy the lessons and open them in JupyterLab",
        epilog="Anything after -- goes to JupyterLab, as in: start -- --port 9000",
    )
    progress = commands.add_parser("progress", help="show where you stand, and what to do next")
    update = commands.add_parser("update", help="get the newest lessons, and keep your answers")
    for command in (start, progress, update):
        command.add_argument(
            "folder",
            metavar="DIR",
            type=Path,
            nargs="?",
            default=Path("my-course"),
            help="where your copy lives (default: my-course)",
        )
    start.add_argument("--copy-only", action="store_true", help="do not open JupyterLab")

    report = commands.add_parser("report", help="judge a file of predictions")
    report.add_argument("file", metavar="FILE", type=Path, help="a CSV, TSV or xlsx file")
    report.add_argument("--truth", metavar="COL", required=True, help="the column of true labels")
    output = report.add_mutually_exclusive_group(required=True)
    output.add_argument(
        "--score", metavar="COL", action="append", help="a column of scores; give two to compare"
    )
    output.add_argument(
        "--prediction",
        metavar="COL",
        action="append",
        help="a column of predicted labels; give two to compare",
    )
    report.add_argument("--positive", metavar="LABEL", help="the class that you want to detect")
    report.add_argument("--threshold", metavar="T", type=float, help="flag scores of T or more")
    report.add_argument(
        "--min-recall",
        metavar="R",
        type=float,
        help="recommend a threshold for this recall, such as 0.8",
    )
    report.add_argument("--min-precision", metavar="P", type=float, help="or for this precision")
    report.add_argument(
        "--max-flagged",
        metavar="K",
        type=_budget,
        help="or to flag at most K rows, or a share such as 5%%",
    )
    report.add_argument("--cost-fp", metavar="X", type=float, help="the cost of a false alarm")
    report.add_argument("--cost-fn", metavar="Y", type=float, help="the cost of a miss")
    report.add_argument("--by", metavar="COL", help="also give the figures for each value of COL")
    report.add_argument(
        "--group", metavar="COL", help="rows that share a value are not independent"
    )
    report.add_argument(
        "--weight", metavar="COL", help="sampling weights: how many cases each row stands for"
    )
    report.add_argument(
        "--split", metavar="COL", help="choose on rows marked validation, and measure on test"
    )
    report.add_argument(
        "--abstain", action="store_true", help="a prediction that is not a label is no answer"
    )
    report.add_argument("--sheet", metavar="NAME", help="the sheet of a workbook")
    report.add_argument("--encoding", metavar="E", help="the file's encoding, such as cp1252")
    report.add_argument(
        "--html", metavar="OUT", type=partial(_output_file, ".html"), help="also write a web page"
    )
    report.add_argument("--json", action="store_true", help="print JSON instead of the summary")

    grade = commands.add_parser(
        "grade",
        help="mark handed-in notebooks",
        description="Runs the students' code with your rights. The solutions are public, so "
        "marks are for feedback and not for exams.",
    )
    grade.add_argument(
        "folder",
        metavar="FOLDER_OR_ZIP",
        type=Path,
        help="the download from Canvas, Moodle or Blackboard, or a folder for each student",
    )
    grade.add_argument(
        "--csv",
        metavar="OUT",
        type=partial(_output_file, ".csv"),
        default=Path("marks.csv"),
        help="where to write the marks (default: marks.csv)",
    )
    grade.add_argument(
        "--gradebook",
        metavar="FILE",
        type=Path,
        help="a CSV with a row for each student; the marks go in a copy, ending -marked.csv",
    )
    grade.add_argument(
        "--whose",
        metavar="FILE",
        type=partial(_output_file, ".csv"),
        help="where grade asks whose a file is, and you answer (default: whose.csv, beside OUT)",
    )
    grade.add_argument("--column", metavar="NAME", help="the gradebook's column, if in doubt")
    grade.add_argument(
        "--encoding",
        metavar="E",
        help="for a zip's names or a gradebook that are not Unicode, such as gbk",
    )
    grade.add_argument(
        "--feedback",
        metavar="DIR",
        type=Path,
        help="write a page for each student, and one for you",
    )
    grade.add_argument(
        "--lessons",
        metavar="CODES",
        action="append",
        help="the lessons that you set, such as 01-04,06 (default: all that were handed in)",
    )
    grade.add_argument(
        "--exercises", metavar="FILE", type=Path, help="a .py file of your own exercises"
    )
    grade.add_argument(
        "--timeout",
        metavar="SECONDS",
        type=int,
        default=30,
        help="the limit for one cell (default: 30)",
    )

    quiz = commands.add_parser("quiz", help="write a different paper for each student, and a key")
    quiz.add_argument("out", metavar="OUT", type=Path, help="a new folder for the quiz")
    quiz.add_argument(
        "--lessons",
        metavar="CODES",
        action="append",
        help="such as 03 or 01-04,06 (default: 01-09)",
    )
    quiz.add_argument("--copies", metavar="N", type=int, default=30, help="papers (default: 30)")
    quiz.add_argument("--questions", metavar="K", type=int, default=10, help="each (default: 10)")
    quiz.add_argument("--seed", metavar="S", type=int, help="repeat an earlier quiz")
    return parser
