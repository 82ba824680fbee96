"""A learner's code may use a name that the lesson has since dropped. Make that name again."""

import ast
import symtable
import textwrap
from collections.abc import Iterable
from typing import NamedTuple


class _Statement(NamedTuple):
    """`changes` holds the names whose values it alters in place, as `model.fit(X, y)` does."""

    code: str
    reads: set[str]
    sets: set[str]
    changes: set[str]


def code_for_lost_names(source: str, old_above: list[str], new_above: list[str]) -> str:
    """The old lesson's lines that made those names, in a function so that they set no others."""
    old = _statements(old_above)
    known = {name for each in _statements(new_above) for name in each.sets}
    lost: set[str] = set()
    for statement in _statements([source]):
        lost |= statement.reads - known
        known |= statement.sets
    lost &= {name for each in old for name in each.sets}
    if not lost:
        return ""
    wanted, lines = set(lost), list[str]()
    for statement in reversed(old):
        if wanted & (statement.sets | statement.changes):
            wanted = (wanted - statement.sets) | statement.reads
            lines.insert(0, statement.code)
    names = ", ".join(sorted(lost))
    body = textwrap.indent("\n".join([*lines, f"return {names}"]), "    ")
    return (
        "# Added by an update: your next cell uses names that the lesson no longer makes.\n"
        f"def as_it_was():\n{body}\n\n\n{names} = as_it_was()"
    )


def _statements(sources: Iterable[str]) -> list[_Statement]:
    found = []
    for source in sources:
        try:
            found += [_statement(node) for node in ast.parse(source).body]
        except (
            SyntaxError,
            ValueError,
        ):  # a cell with a slip in it, or with one of IPython's magics
            continue
    return found


def _statement(node: ast.stmt) -> _Statement:
    code = ast.unparse(node)
    tables = [symtable.symtable(code, "cell", "exec")]
    top = tables[0].get_symbols()
    sets = {each.get_name() for each in top if each.is_assigned() or each.is_imported()}
    reads = set()
    for table in tables:
        tables += table.get_children()
        used = [each for each in table.get_symbols() if each.is_referenced()]
        reads |= {each.get_name() for each in used if table is tables[0] or each.is_global()}
    changes = set()
    for part in ast.walk(node):
        match part:
            case (
                ast.Subscript(value=ast.Name(id=name), ctx=ast.Store())
                | ast.Call(func=ast.Attribute(value=ast.Name(id=name), attr="fit" | "append"))
                | ast.AugAssign(target=ast.Name(id=name))
            ):
                changes.add(name)
    reads_its_own = isinstance(node, ast.Assign)  # a loop or a function sets a name before using it
    return _Statement(code, (reads if reads_its_own else reads - sets) | changes, sets, changes)
