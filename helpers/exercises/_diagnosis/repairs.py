"""Find one small change that makes the learner's own function pass. That change names the slip."""

import ast
import copy
import inspect
import itertools
import textwrap
from collections.abc import Container, Iterator
from typing import Any

import numpy as np

from .._kinds import Mistake
from .._running import Trial

BRACKETS = "`&` and `|` act before a comparison does, so put round brackets around each comparison."
NOT_CALLED = "A method such as `.sum` needs its round brackets, `.sum()`, or it is not run."
RETURN_IN_LOOP = Mistake(
    "return-in-loop",
    None,
    "Your `return` is inside the loop, so the loop stops on its first turn. Indent it less, so that"
    " it runs once the loop has finished.",
)
# These put the right names on the wrong things, so the result passes for some other slip's.
MIX_UPS = {"unpacked-out-of-order", "arguments-swapped"}
_MOST_TRIES = 600
_RAVELLED = "(tn, fp, fn, tp)"

_COMPARISONS: list[Any] = [ast.GtE, ast.LtE, ast.Gt, ast.Lt, ast.Eq, ast.NotEq]
_OPERATORS: list[Any] = [ast.BitAnd, ast.BitOr, ast.Add, ast.Sub, ast.Mult, ast.Div, ast.Pow]
_TWINS = [{"sum", "mean"}, {"len", "sum"}, {"min", "max"}, {"argmin", "argmax"}, {"var", "std"}]
_TWINS += [{"sort", "argsort"}, {"percentile", "quantile"}, {"sort", "unique"}]

Repair = tuple[str, str, ast.AST]  # the slip's code, what to say of it, and the mended node


def find(trial: Trial, only: Container[str] | None = None) -> Mistake | None:
    if not inspect.isfunction(trial.function):
        return None
    try:
        tree = ast.parse(textwrap.dedent(inspect.getsource(trial.function)))
    except (OSError, SyntaxError):
        return None
    definition, nodes = tree.body[0], list(ast.walk(tree))
    # A changed `while` might never end.
    if not isinstance(definition, ast.FunctionDef) or any(isinstance(n, ast.While) for n in nodes):
        return None
    names = trial.function.__code__.co_varnames + trial.function.__code__.co_cellvars
    tries = [(node, repair) for node in nodes for repair in _repairs(node, names)]
    tries = [each for each in tries if only is None or each[1][0] in only]
    tries.sort(key=lambda each: each[1][0] == "wrong-variable")  # the least telling go last
    for node, (code, why, mended) in itertools.islice(tries, _MOST_TRIES):
        changed = copy.deepcopy(tree, {id(node): mended})
        namespace: dict[str, Any] = {"np": np} | trial.function.__globals__
        exec(ast.unparse(ast.fix_missing_locations(changed)), namespace)
        if trial.is_solved_by(namespace[definition.name]):
            line = trial.function.__code__.co_firstlineno + getattr(node, "lineno", 1) - 1
            if isinstance(node, ast.For):
                return Mistake(code, None, why)
            return Mistake(
                code,
                None,
                f"Look at `{ast.unparse(node)}` on line {line}. {why} With that mended, it passes.",
            )
    return None


def _with(node: Any, **fields: Any) -> Any:
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed


def _repairs(node: Any, names: tuple[str, ...]) -> Iterator[Repair]:
    match node:
        case ast.Compare():
            yield from _comparison_repairs(node)
        case ast.BinOp():
            yield from _arithmetic_repairs(node)
        case ast.For():
            yield from _loop_repairs(node)
        case ast.Return(value=ast.expr() as result):
            for last_step in ("np.mean", "np.sum"):
                why = f"It has a value for each row, and still needs its `{last_step[3:]}`."
                yield (
                    "not-summed-up",
                    why,
                    _with(node, value=_parsed(f"{last_step}({ast.unparse(result)})")),
                )
        case ast.Subscript(slice=ast.Slice(step=ast.UnaryOp())):
            yield "order-reversed", "That puts them in the wrong order.", node.value
        case ast.BoolOp(op=ast.Or()):
            yield (
                "or-for-and",
                "Both conditions must hold, and `or` asks for only one.",
                _with(node, op=ast.And()),
            )
        case ast.Assign(targets=[ast.Name() as target]):
            why = "That replaces the total on each turn, where it should add to it."
            yield "total-overwritten", why, ast.AugAssign(target, ast.Add(), node.value)
        case ast.Tuple(elts=[_, _, _, _] as parts, ctx=ast.Store()):
            for order in itertools.permutations(parts):
                if ast.unparse(mended := _with(node, elts=list(order))).lower() == _RAVELLED:
                    why = "The counts come in the order TN, FP, FN, TP."
                    yield "unpacked-out-of-order", why, mended
        case ast.Call(args=[ast.Name() as first, ast.Name() as second]):
            why = "Its two arguments have changed places."
            yield "arguments-swapped", why, _with(node, args=[second, first])
        case ast.Constant(value=0 | 1 as label) if type(label) is int:
            yield "zero-for-one", "Should that be a 0 or a 1?", ast.Constant(1 - label)
        case ast.UnaryOp(op=ast.USub() | ast.Invert()):
            yield "needless-negation", "The sign in front turns it the wrong way.", node.operand
        case ast.Attribute(attr=name, ctx=ast.Load()):
            yield "not-called", NOT_CALLED, ast.Call(node, [], [])
            for twin in _twins_of(name):
                yield (
                    f"{name}-for-{twin}",
                    f"Is `{name}` what you need here?",
                    _with(node, attr=twin),
                )
        case ast.Name(id=name, ctx=ast.Load()):
            for twin in _twins_of(name):
                yield f"{name}-for-{twin}", f"Is `{name}` what you need here?", _with(node, id=twin)
            for other in names if name in names else ():
                yield (
                    "wrong-variable",
                    "Another of your variables belongs there.",
                    _with(node, id=other),
                )
        case ast.Call(func=ast.Attribute(attr="sum" | "mean")):
            why = "It adds up the wrong way. `axis=1` gives one total for each row."
            yield "wrong-axis", why, _with(node, keywords=[ast.keyword("axis", ast.Constant(1))])


def _parsed(expression: str) -> ast.expr:
    return ast.parse(expression, mode="eval").body


def _twins_of(name: str) -> list[str]:
    return [twin for pair in _TWINS if name in pair for twin in pair - {name}]


def _comparison_repairs(node: ast.Compare) -> Iterator[Repair]:
    joins = [
        c
        for c in node.comparators
        if isinstance(c, ast.BinOp) and isinstance(c.op, ast.BitAnd | ast.BitOr)
    ]
    if joins:
        halves = ast.unparse(node).replace(" & ", ") & (").replace(" | ", ") | (")
        if halves.count("(") == halves.count(")"):
            yield "lost-brackets", BRACKETS, _parsed(f"({halves})")
    for place, old in enumerate(node.ops):
        for new in _COMPARISONS:
            at_the_edge = {type(old), new} in ({ast.Gt, ast.GtE}, {ast.Lt, ast.LtE})
            code, why = (
                ("edge-of-comparison", "Think what should happen when the two sides are equal.")
                if at_the_edge
                else ("wrong-comparison", "That comparison picks the wrong rows.")
            )
            yield code, why, _with(node, ops=[*node.ops[:place], new(), *node.ops[place + 1 :]])


def _arithmetic_repairs(node: ast.BinOp) -> Iterator[Repair]:
    lost = "Its round brackets are missing or misplaced. `*` and `/` act before `+` and `-`."
    left, right = node.left, node.right
    if isinstance(left, ast.BinOp) or isinstance(right, ast.BinOp):
        yield from (("lost-brackets", lost, each) for each in _bracketings(node))
    if isinstance(right, ast.Call) and isinstance(right.func, ast.Attribute):
        why = (
            f"`.{right.func.attr}()` acts on the last part only. Put round brackets around"
            " the whole."
        )
        whole = _with(right.func, value=_with(node, right=right.func.value))
        yield "lost-brackets", why, _with(right, func=whole)
    if isinstance(left, ast.Constant) and left.value == 1:  # else `1 * x` would take the credit
        yield "needless-one", f"It needs `{ast.unparse(right)}` itself here.", right
    if isinstance(node.op, ast.Sub | ast.Div):
        yield (
            "sides-swapped",
            "Its two sides have changed places.",
            _with(node, left=right, right=left),
        )
    if isinstance(node.op, ast.BitXor):
        yield "caret-for-power", "In Python, a power is written `**`.", _with(node, op=ast.Pow())
    elif isinstance(node.op, ast.Mult):
        why = "`*` multiplies item by item, and does not add up each row. `@` does both."
        yield "star-for-at", why, _with(node, op=ast.MatMult())
    for new in _OPERATORS:
        yield (
            "wrong-operator",
            "The sign between its two sides is the wrong one.",
            _with(node, op=new()),
        )


def _bracketings(node: ast.BinOp) -> Iterator[ast.AST]:
    """The same sum, with one more pair of brackets."""
    words = ast.unparse(node).split(" ")
    for start, end in itertools.combinations(range(0, len(words), 2), 2):
        text = " ".join([*words[:start], "(", *words[start : end + 1], ")", *words[end + 1 :]])
        try:
            yield _parsed(text)
        except SyntaxError:
            continue


def _loop_repairs(node: ast.For) -> Iterator[Repair]:
    items = ast.unparse(node.iter)
    why = f"`{items}` holds some values more than once, and the loop should meet each only once."
    yield "loop-repeats", why, _with(node, iter=_parsed(f"dict.fromkeys({items})"))
    why = f"The loop needs to run from the highest value down, and `{items}` does not."
    yield "loop-order", why, _with(node, iter=_parsed(f"np.unique({items})[::-1]"))
    *rest, last = node.body
    if rest and isinstance(last, ast.Return):
        yield (
            RETURN_IN_LOOP.code,
            RETURN_IN_LOOP.why,
            ast.Module([_with(node, body=rest), last], []),
        )
    first, *others = node.body
    if not others or not isinstance(first, ast.Assign):
        return
    if ast.unparse(first.targets[0]) == ast.unparse(node.target):
        why = f"`{ast.unparse(first)}` replaces the item that the loop has just taken. Remove it."
        yield "loop-item-replaced", why, _with(node, body=others)
    else:
        why = (
            f"`{ast.unparse(first)}` is inside the loop, so it starts again on every turn."
            " Move it above."
        )
        yield "reset-in-loop", why, ast.Module([first, _with(node, body=others)], [])
