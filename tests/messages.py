"""Every text that is marked for translation, and a made-up language to try them in."""

import ast
import json
import re
from functools import cache
from unittest import mock

from helpers import language
from helpers.language import tr_later
from tests.support import ROOT

MARKS = "tr", "tr_later"
_IN_A_PAGE = re.compile(r'\btr(?:Parts)?\(("(?:[^"\\\n]|\\.)*")')
_KEPT = re.compile(r"(\{[^{}]*(?:\{\w+\}[^{}]*)?\}|`[^`]*`|<[^<>]*>)")  # blanks, code and tags


def _files(*endings):
    folders = (ROOT / each for each in ("helpers", "tools", "docs/site"))
    paths = (path for folder in folders for path in sorted(folder.rglob("*")))
    return [p for p in paths if p.suffix in endings and "node_modules" not in p.parts]


@cache
def python_trees():
    return {str(p.relative_to(ROOT)): ast.parse(p.read_text("utf-8")) for p in _files(".py")}


def is_marked(node, marks=MARKS):
    return isinstance(node, ast.Call) and getattr(node.func, "id", "") in marks


@cache
def marked_texts():
    calls = filter(is_marked, (n for tree in python_trees().values() for n in ast.walk(tree)))
    texts = {call.args[0].value for call in calls if isinstance(call.args[0], ast.Constant)}
    for path in _files(".js", ".html"):
        texts |= set(map(json.loads, _IN_A_PAGE.findall(path.read_text("utf-8"))))
    return sorted(map(tr_later, texts))


def disguised(text):
    """With a Chinese character for each letter, and no spaces between words."""
    parts = _KEPT.split(text)
    for n in range(0, len(parts), 2):
        joined = re.sub(r"(?<=[A-Za-z]) (?=[A-Za-z])", "", parts[n])
        parts[n] = re.sub("[A-Za-z]", lambda letter: chr(0x4E00 + ord(letter[0])), joined)
    return "".join(parts)


@cache
def _catalogue():
    return {text: disguised(text) for text in marked_texts()}


def in_both(function):
    """Its result in English, and then in the made-up language."""
    english = function()
    with mock.patch.object(language, "catalogue", _catalogue()):
        return english, function()
