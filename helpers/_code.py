"""A cell's code: whether it is the course's, which names it sets, and which it needs."""

import ast
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache

from . import course

_DEFINITIONS = (ast.FunctionDef, ast.ClassDef)


def shipped_in(source: str) -> list[str]:
    """The course's notebooks that have, or once had, a cell with this text."""
    return list(_files_by_fingerprint().get(course.fingerprint(source), []))


@cache
def _files_by_fingerprint() -> dict[str, list[str]]:
    files = defaultdict(list)
    for file, cells in course.history().items():
        for fingerprint in set().union(*cells.values()):
            files[fingerprint].append(file)
    return files


def names_set(source: str) -> set[str]:
    return {name for statement in _statements(source) for name in _set_by(statement)}


def names_needed(sources: Iterable[str], above: Iterable[str] = ()) -> set[str]:
    """Those that these cells read before they set them, also through a function from `above`."""
    statements = (each for source in above for each in _statements(source))
    functions = {each.name: each for each in statements if isinstance(each, ast.FunctionDef)}
    needed: set[str] = set()
    made: set[str] = set()
    for statement in (each for source in sources for each in _statements(source)):
        read = _read_by(statement) - made
        while called := read & functions.keys():
            read |= _read_by(functions.pop(called.pop())) - made
        needed |= read
        made |= set(_set_by(statement))
    return needed


def _statements(source: str) -> list[ast.stmt]:
    """None, if it is not plain Python."""
    try:
        return ast.parse(source).body
    except (SyntaxError, ValueError):
        return []


def _set_by(node: ast.AST) -> Iterator[str]:
    if isinstance(node, _DEFINITIONS):
        yield node.name
    elif isinstance(node, ast.alias):
        yield (node.asname or node.name).partition(".")[0]
    elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        yield node.id
    elif not isinstance(node, ast.comprehension | ast.Lambda):
        for child in ast.iter_child_nodes(node):
            yield from _set_by(child)


def _read_by(statement: ast.stmt) -> set[str]:
    """A name that it both sets and reads is taken for its own, except as in `x = x + 1`."""
    nodes = list(ast.walk(statement.value if isinstance(statement, ast.Assign) else statement))
    names = [node for node in nodes if isinstance(node, ast.Name)]
    own = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    own |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    return {name.id for name in names} - own
