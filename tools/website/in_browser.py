"""Run what was typed into a page as a notebook would run a cell. This runs under Pyodide."""

import ast
import contextlib
import io
import json
import linecache
import traceback
from dataclasses import asdict
from typing import Any

import numpy as np

from helpers import metrics
from helpers.exercises import BY_ID, FAILED, Verdict, check, hint, solution
from helpers.language import tr

CELL = "<your code>"
MOST_PRINTED = 2000  # characters


def verdict_as_json(exercise_id: str, code: str, given: list[str]) -> str:
    """`given` has the visitor's earlier answers, and the functions that the lesson has shown."""
    BY_ID[exercise_id].is_on_a_page = True
    names = {"np": np, "metrics": metrics, "check": check, "hint": hint, "solution": solution}
    for source in given:
        _define(source, names)
    printed = io.StringIO()
    try:
        with contextlib.redirect_stdout(printed):
            _run(code, names)
    except (Exception, SystemExit) as error:
        verdict = _stopped(error)
    else:
        verdict = _checked(exercise_id, names)
    shown = asdict(verdict) | {"printed": printed.getvalue()[:MOST_PRINTED]}
    if "ModuleNotFoundError" in verdict.message:
        message = tr("Not yet. This page has NumPy, and no other library. Try it with that alone.")
        shown |= {"message": message, "needsNotebook": True}
    return json.dumps(shown)


def _define(source: str, names: dict[str, Any]) -> None:
    """Its imports and functions only. A fault in one answer is no reason to fail another."""
    with contextlib.suppress(Exception):
        for node in ast.parse(source).body:
            if isinstance(node, ast.FunctionDef | ast.Import | ast.ImportFrom):
                exec(ast.unparse(node), names)


def _run(code: str, names: dict[str, Any]) -> None:
    """The checker reads a function's source, so that is kept on hand. A last value is shown."""
    linecache.cache[CELL] = len(code), None, code.splitlines(keepends=True), CELL
    tree = ast.parse(code, CELL)
    last = tree.body[-1] if tree.body else None
    if isinstance(last, ast.Expr):
        tree.body.pop()
    exec(compile(tree, CELL, "exec"), names)
    if isinstance(last, ast.Expr):
        value = eval(compile(ast.Expression(last.value), CELL, "eval"), names)
        if value is not None and not isinstance(value, Verdict):
            print(value)


def _stopped(error: BaseException) -> Verdict:
    lines = [f.lineno for f in traceback.extract_tb(error.__traceback__) if f.filename == CELL]
    if isinstance(error, SyntaxError):
        line, what = error.lineno, error.msg
    else:
        line, what = lines[-1] if lines else None, str(error).partition("\n")[0][:200]
    source = linecache.getline(CELL, line or 0).strip()
    error_text = f"{type(error).__name__}: {what}"
    if not source:
        return Verdict(
            FAILED, tr("Not yet. Your code stopped with `{error}`.").format(error=error_text)
        )
    return Verdict(
        FAILED,
        tr("""Not yet. Your code stopped at line {line}, `{code}`,
            with `{error}`.""").format(line=line, code=source, error=error_text),
    )


def _checked(exercise_id: str, names: dict[str, Any]) -> Verdict:
    if not callable(names.get(exercise_id)):
        return Verdict(
            FAILED,
            tr("""Not yet. The checker looks for a function
                called `{name}`.""").format(name=exercise_id),
        )
    with contextlib.redirect_stdout(io.StringIO()):
        return check(exercise_id, names[exercise_id])
