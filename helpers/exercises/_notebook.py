"""Showing messages in a notebook, and watching its names. Without IPython, messages are printed."""

import builtins
import html
import inspect
import re
import sys
from types import ModuleType
from typing import Any

from helpers import course
from helpers._palette import ACCENT, RIGHT, WRONG

from ._verdict import FAILED, PASSED, RECORD_TYPE, Verdict

_COLOURS = {PASSED: RIGHT, FAILED: WRONG}
_BUILT_INS = ["abs", "float", "int", "len", "list", "max", "min", "print", "range", "round", "set"]
_BUILT_INS += ["sorted", "str", "sum", "zip"]
_MARKED = re.compile(r"`([^`\n]+)`|(?<![\w*])\*([A-Za-z](?:[A-Za-z ]*[A-Za-z])?)\*(?![\w*])")
_RUN_ABOVE = "choose Run → Run All Above Selected Cell"


def _shell() -> Any:
    ipython = sys.modules.get("IPython")
    return ipython.get_ipython() if ipython else None


def show_verdict(verdict: Verdict, record: Any) -> None:
    saved = {RECORD_TYPE: record} if record else {}
    say(verdict.message, colour=_COLOURS.get(verdict.status, "#999999"), saved=saved)


def say(text: str, code: str = "", **box: Any) -> None:
    block = f"<pre>{html.escape(code)}</pre>" if code else ""
    show(f"{code}\n\n{text}".strip(), block + as_html(text), **box)


def show(
    plain: str, markup: str, colour: str = ACCENT, saved: dict[str, Any] | None = None
) -> None:
    """`saved` is kept in the notebook with the message, by media type, and is not shown."""
    if _shell() is None:
        print(plain)
        return
    style = f"border-left:5px solid {colour};padding:2px 12px;max-width:52em"
    box = f'<div class="tex2jax_ignore" style="{style}">{markup}</div>'
    bundle = {"text/plain": plain, "text/html": box}
    from IPython.display import display

    display(bundle | (saved or {}), raw=True)


def as_html(text: str) -> str:
    """Escaped text in which each line is a paragraph, with `code` and *emphasis*."""
    escaped = _MARKED.sub(
        lambda found: f"<code>{found[1]}</code>" if found[1] else f"<em>{found[2]}</em>",
        html.escape(text, quote=False),
    )
    return "".join(f'<p style="margin:4px 0">{line}</p>' for line in escaped.splitlines())


def _is_imported_tool(value: Any) -> bool:
    is_from_helpers = str(getattr(value, "__module__", "")).startswith("helpers.")
    return isinstance(value, ModuleType) or (callable(value) and is_from_helpers)


def _still_serves(tool: Any, value: Any) -> bool:
    """A learner may edit a lesson's function, so one with the same arguments will do."""
    are_functions = inspect.isfunction(tool) and inspect.isfunction(value)
    return value is tool or (are_functions and inspect.signature(value) == inspect.signature(tool))


def _is_a_lessons_own(code: str) -> bool:
    texts = (each for cells in course.history().values() for each in cells.values())
    fingerprint = course.fingerprint(code)
    return not course.checked_ids(code) and any(fingerprint in each for each in texts)


def watch_names() -> None:
    """After each cell, say at once if it has overwritten a tool that later cells need.

    A lesson's own results need no watching, since it keeps them under names of their own.
    """
    shell = _shell()
    if shell is None:
        return
    built_ins = {name: getattr(builtins, name) for name in _BUILT_INS}
    tools: dict[str, Any] = {}
    before: dict[str, Any] = {}

    def after_cell(result: Any) -> None:
        is_lesson = result is not None and _is_a_lessons_own(result.info.raw_cell)
        tools.update({name: tool for name, tool in built_ins.items() if name not in before})
        for name, value in list(shell.user_ns.items()):
            if name.startswith("_") or (name in before and before[name] is value):
                continue
            tool = tools.pop(name, None)
            if tool is not None and not is_lesson and not _still_serves(tool, value):
                way_back = f"run `del {name}`" if name in built_ins else _RUN_ABOVE
                say(
                    f"You have given the name `{name}` to something of your own, and later cells"
                    f" still need what it was. Use another name for yours, and then {way_back}.",
                    colour=_COLOURS[FAILED],
                )
            elif _is_imported_tool(value) or (callable(value) and (is_lesson or tool is not None)):
                tools[name] = value
        before.clear()
        before.update(shell.user_ns)

    shell.events.register("post_run_cell", after_cell)
