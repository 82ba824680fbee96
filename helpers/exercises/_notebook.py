"""Showing messages in a notebook, and watching its names. Without IPython, messages are printed."""

import html
import re
import sys
from types import ModuleType
from typing import Any

from helpers._palette import ACCENT, RIGHT, WRONG

from ._verdict import FAILED, PASSED, RECORD_TYPE, Verdict

_COLOURS = {PASSED: RIGHT, FAILED: WRONG}
_BUILT_INS = ["abs", "float", "int", "len", "list", "max", "min", "print", "range", "round", "set"]
_BUILT_INS += ["sorted", "str", "sum", "zip"]


def _shell() -> Any:
    ipython = sys.modules.get("IPython")
    return ipython.get_ipython() if ipython else None


def show_verdict(verdict: Verdict, record: Any) -> None:
    say(verdict.message, colour=_COLOURS.get(verdict.status, "#999999"), record=record)


def say(text: str, code: str = "", **box: Any) -> None:
    block = f"<pre>{html.escape(code)}</pre>" if code else ""
    show(f"{code}\n\n{text}".strip(), block + as_html(text), **box)


def show(plain: str, markup: str, colour: str = ACCENT, record: Any = None) -> None:
    if _shell() is None:
        print(plain)
        return
    style = f"border-left:5px solid {colour};padding:2px 12px;max-width:52em"
    box = f'<div class="tex2jax_ignore" style="{style}">{markup}</div>'
    bundle = {"text/plain": plain, "text/html": box}
    from IPython.display import display

    display(bundle | ({RECORD_TYPE: record} if record else {}), raw=True)


def as_html(text: str) -> str:
    """Escaped text in which each line is a paragraph and `backticks` mark code."""
    escaped = re.sub("`([^`\n]+)`", r"<code>\1</code>", html.escape(text, quote=False))
    return "".join(f'<p style="margin:4px 0">{line}</p>' for line in escaped.splitlines())


def _way_back(name: str, value: Any) -> str | None:
    """The line that imports this again, if it is a module or one of the course's functions."""
    if isinstance(value, ModuleType):
        return f"import {value.__name__} as {name}"
    home = re.match(r"helpers\.\w+", str(getattr(value, "__module__", "")))
    return f"from {home[0]} import {name}" if callable(value) and home else None


def watch_names() -> None:
    """After each cell, say at once if it has overwritten a tool that later cells need.

    A lesson's own results need no watching, since it keeps them under names of their own.
    """
    shell = _shell()
    if shell is None:
        return
    in_use = {name: f"del {name}" for name in _BUILT_INS}

    def after_cell(_: Any) -> None:
        for name, value in list(shell.user_ns.items()):
            if name.startswith("_"):
                continue
            if way_back := _way_back(name, value):
                in_use[name] = way_back
            elif name in in_use and not callable(value):
                say(
                    f"You have given the name `{name}` to a value of your own, and later cells"
                    f" still need what it was. Call yours something else, and run"
                    f" `{in_use.pop(name)}` to get it back.",
                    colour=_COLOURS[FAILED],
                )
        in_use.update({name: f"del {name}" for name in _BUILT_INS if name not in shell.user_ns})

    shell.events.register("post_run_cell", after_cell)
