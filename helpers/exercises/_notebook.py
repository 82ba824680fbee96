"""Showing messages in a notebook. Without IPython, messages are printed."""

import html
import re
import sys
from datetime import datetime
from typing import Any

from helpers._palette import ACCENT, RIGHT, WRONG

from ._verdict import FAILED, PASSED, RECORD_TYPE, Verdict

_COLOURS = {PASSED: RIGHT, FAILED: WRONG}
_LETTER = r"[^\x00-@\[-`{-\xff]"  # of any script, in a form that JavaScript reads too
_EMPHASIS = rf"(?<![0-9A-Za-z_*])\*({_LETTER}+(?: {_LETTER}+)*)\*(?![0-9A-Za-z_*])"
MARKED = re.compile(rf"`([^`\n]+)`|{_EMPHASIS}")


def shell() -> Any:
    ipython = sys.modules.get("IPython")
    return ipython.get_ipython() if ipython else None


def asked_to_run_at() -> float | None:
    """When the running cell was sent to the kernel, in seconds, by the browser's clock."""
    sent = getattr(shell(), "parent_header", {}).get("header", {}).get("date")
    return sent.timestamp() if isinstance(sent, datetime) else None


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
    if shell() is None:
        print(plain)
        return
    style = f"border-left:5px solid {colour};padding:2px 12px;max-width:52em"
    box = f'<div class="tex2jax_ignore" style="{style}">{markup}</div>'
    bundle = {"text/plain": plain, "text/html": box}
    from IPython.display import display

    display(bundle | (saved or {}), raw=True)


def as_html(text: str) -> str:
    """Escaped text in which each line is a paragraph, with `code` and *emphasis*."""
    escaped = MARKED.sub(
        lambda found: f"<code>{found[1]}</code>" if found[1] else f"<em>{found[2]}</em>",
        html.escape(text, quote=False),
    )
    return "".join(f'<p style="margin:4px 0">{line}</p>' for line in escaped.splitlines())
