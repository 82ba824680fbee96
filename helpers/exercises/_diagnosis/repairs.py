"""Find one small change that makes the learner's own function pass. That change names the slip."""

import ast
import contextlib
import copy
import inspect
import itertools
import textwrap
from collections.abc import Container, Iterator
from typing import Any, NamedTuple

import numpy as np

from helpers.language import tr, tr_later

from .._kinds import Mistake
from .._running import Trial
from . import found

BRACKETS = tr_later("""`&` and `|` act before a comparison does, so put round brackets around each
    comparison.""")
NOT_CALLED = tr_later("""A method such as `.sum` needs its round brackets, `.sum()`, or it is not
    run.""")
# These put the right names on the wrong things, so the result passes for some other slip's.
MIX_UPS = {"unpacked-out-of-order", "arguments-swapped"}
_MOST_TRIES = 600
_RAVELLED = "(tn, fp, fn, tp)"

_COMPARISONS: list[Any] = [ast.GtE, ast.LtE, ast.Gt, ast.Lt, ast.Eq, ast.NotEq]
_OPERATORS: list[Any] = [ast.BitAnd, ast.BitOr, ast.Add, ast.Sub, ast.Mult, ast.Div, ast.Pow]
_TWINS = [{"sum", "mean"}, {"len", "sum"}, {"min", "max"}, {"argmin", "argmax"}, {"var", "std"}]
_TWINS += [{"sort", "argsort"}, {"percentile", "quantile"}, {"sort", "unique"}]


class Repair(NamedTuple):
    """A slip, what to say of it, and the code to try in place of one part of the function."""

    code: str
    why: str
    mended: ast.AST


def find(trial: Trial, only: Container[str] | None = None) -> Mistake | None:
    """Try each repair, or `only` those with these codes, until the function passes."""
    definition = _definition_of(trial.function)
    if definition is None:
        return None
    compiled = trial.function.__code__
    variables = compiled.co_varnames + compiled.co_cellvars
    tries = [
        (node, repair)
        for node in ast.walk(definition)
        for repair in _repairs(node, variables)
        if only is None or repair.code in only
    ]
    tries.sort(key=lambda each: each[1].code == "wrong-variable")  # the least telling go last
    for node, repair in tries[:_MOST_TRIES]:
        # deepcopy's memo makes it put the mended node in the old one's place.
        changed = copy.deepcopy(definition, {id(node): repair.mended})
        namespace: dict[str, Any] = {"np": np} | trial.function.__globals__
        exec(ast.unparse(ast.fix_missing_locations(changed)), namespace)
        if trial.is_solved_by(namespace[definition.name]):
            if isinstance(node, ast.For):  # too long to quote
                return found(repair.code, repair.why)
            line = compiled.co_firstlineno + getattr(node, "lineno", 1) - 1
            code, why = ast.unparse(node), repair.why
            return found(
                repair.code,
                tr("""Look at `{code}` on line {line}. {why} With that
                    mended, it passes.""").format(code=code, line=line, why=why),
            )
    return None


def _definition_of(function: Any) -> ast.FunctionDef | None:
    if not inspect.isfunction(function):
        return None
    try:
        definition = ast.parse(textwrap.dedent(inspect.getsource(function))).body[0]
    except (OSError, SyntaxError):
        return None
    may_never_end = any(isinstance(node, ast.While) for node in ast.walk(definition))
    return definition if isinstance(definition, ast.FunctionDef) and not may_never_end else None


def _with(node: Any, **fields: Any) -> Any:
    """A copy of the node, with these fields changed."""
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed


def _parsed(expression: str) -> ast.expr:
    return ast.parse(expression, mode="eval").body


def _repairs(node: Any, variables: tuple[str, ...]) -> Iterator[Repair]:
    match node:
        case ast.Compare():
            yield from _comparison_repairs(node)
        case ast.BinOp():
            yield from _arithmetic_repairs(node)
        case ast.For():
            yield from _loop_repairs(node)
        case ast.Call():
            yield from _call_repairs(node)
        case ast.Attribute(ctx=ast.Load()):
            yield Repair("not-called", tr(NOT_CALLED), ast.Call(node, [], []))
            yield from _twin_repairs(node, "attr")
        case ast.Name(ctx=ast.Load()):
            yield from _twin_repairs(node, "id")
            why = tr("Another of your variables belongs there.")
            if node.id in variables:
                yield from (Repair("wrong-variable", why, _with(node, id=v)) for v in variables)
        case ast.Return(value=ast.expr() as result):
            for step in ("mean", "sum"):
                why = tr("""It has a value for each row, and still
                    needs its `{step}`.""").format(step=step)
                summed_up = _parsed(f"np.{step}({ast.unparse(result)})")
                yield Repair("not-summed-up", why, _with(node, value=summed_up))
        case ast.Subscript(slice=ast.Slice(step=ast.UnaryOp())):
            yield Repair("order-reversed", tr("That puts them in the wrong order."), node.value)
        case ast.BoolOp(op=ast.Or()):
            why = tr("Both conditions must hold, and `or` asks for only one.")
            yield Repair("or-for-and", why, _with(node, op=ast.And()))
        case ast.Assign(targets=[ast.Name() as target]):
            why = tr("That replaces the total on each turn, where it should add to it.")
            yield Repair("total-overwritten", why, ast.AugAssign(target, ast.Add(), node.value))
        case ast.Tuple(elts=[_, _, _, _] as parts, ctx=ast.Store()):
            why = tr("The counts come in the order TN, FP, FN, TP.")
            for order in itertools.permutations(parts):
                if ast.unparse(mended := _with(node, elts=list(order))).lower() == _RAVELLED:
                    yield Repair("unpacked-out-of-order", why, mended)
        case ast.Constant(value=0 | 1 as label) if type(label) is int:
            yield Repair("zero-for-one", tr("Should that be a 0 or a 1?"), ast.Constant(1 - label))
        case ast.UnaryOp(op=ast.USub() | ast.Invert()):
            why = tr("The sign in front turns it the wrong way.")
            yield Repair("needless-negation", why, node.operand)


def _twin_repairs(node: ast.Name | ast.Attribute, field: str) -> Iterator[Repair]:
    name = getattr(node, field)
    why = tr("Is `{name}` what you need here?").format(name=name)
    for pair in _TWINS:
        if name in pair:
            (twin,) = pair - {name}
            yield Repair(f"{name}-for-{twin}", why, _with(node, **{field: twin}))


def _call_repairs(node: ast.Call) -> Iterator[Repair]:
    match node:
        case ast.Call(args=[ast.Name() as first, ast.Name() as second]):
            why = tr("Its two arguments have changed places.")
            yield Repair("arguments-swapped", why, _with(node, args=[second, first]))
        case ast.Call(func=ast.Attribute(attr="sum" | "mean")):
            why = tr("It adds up the wrong way. `axis=1` gives one total for each row.")
            by_row = [ast.keyword("axis", ast.Constant(1))]
            yield Repair("wrong-axis", why, _with(node, keywords=by_row))


def _comparison_repairs(node: ast.Compare) -> Iterator[Repair]:
    # Without its brackets, a == 1 & b == 1 is read as one comparison with 1 & b in the middle.
    operators = [part.op for part in node.comparators if isinstance(part, ast.BinOp)]
    if any(isinstance(each, ast.BitAnd | ast.BitOr) for each in operators):
        halves = ast.unparse(node).replace(" & ", ") & (").replace(" | ", ") | (")
        with contextlib.suppress(SyntaxError):  # one of those signs was inside square brackets
            yield Repair("lost-brackets", tr(BRACKETS), _parsed(f"({halves})"))
    for place, old in enumerate(node.ops):
        for new in _COMPARISONS:
            mended = _with(node, ops=[*node.ops[:place], new(), *node.ops[place + 1 :]])
            if {type(old), new} in ({ast.Gt, ast.GtE}, {ast.Lt, ast.LtE}):
                why = tr("Think what should happen when the two sides are equal.")
                yield Repair("edge-of-comparison", why, mended)
            else:
                yield Repair(
                    "wrong-comparison", tr("That comparison picks the wrong rows."), mended
                )


def _arithmetic_repairs(node: ast.BinOp) -> Iterator[Repair]:
    left, right = node.left, node.right
    if isinstance(left, ast.BinOp) or isinstance(right, ast.BinOp):
        why = tr("Its round brackets are missing or misplaced. `*` and `/` act before `+` and `-`.")
        yield from (Repair("lost-brackets", why, each) for each in _bracketings(node))
    if isinstance(right, ast.Call) and isinstance(right.func, ast.Attribute):
        method = right.func
        why = tr("""`.{method}()` acts on the last part only. Put round brackets
            around the whole.""").format(method=method.attr)
        on_the_whole = _with(method, value=_with(node, right=method.value))
        yield Repair("lost-brackets", why, _with(right, func=on_the_whole))
    if isinstance(left, ast.Constant) and left.value == 1:  # else `1 * x` would take the credit
        yield Repair(
            "needless-one",
            tr("It needs `{code}` itself here.").format(code=ast.unparse(right)),
            right,
        )
    if isinstance(node.op, ast.Sub | ast.Div):
        why = tr("Its two sides have changed places.")
        yield Repair("sides-swapped", why, _with(node, left=right, right=left))
    if isinstance(node.op, ast.BitXor):
        why = tr("In Python, a power is written `**`.")
        yield Repair("caret-for-power", why, _with(node, op=ast.Pow()))
    if isinstance(node.op, ast.Mult):
        why = tr("`*` multiplies item by item, and does not add up each row. `@` does both.")
        yield Repair("star-for-at", why, _with(node, op=ast.MatMult()))
    why = tr("The sign between its two sides is the wrong one.")
    yield from (Repair("wrong-operator", why, _with(node, op=new())) for new in _OPERATORS)


def _bracketings(node: ast.BinOp) -> Iterator[ast.AST]:
    """The same sum, with one more pair of brackets."""
    words = ast.unparse(node).split(" ")  # terms and signs, in turn
    for start, end in itertools.combinations(range(0, len(words), 2), 2):
        text = " ".join([*words[:start], "(", *words[start : end + 1], ")", *words[end + 1 :]])
        with contextlib.suppress(SyntaxError):
            yield _parsed(text)


def _loop_repairs(node: ast.For) -> Iterator[Repair]:
    items = ast.unparse(node.iter)
    why = tr("""`{items}` holds some values more than once, and the loop should meet
        each only once.""").format(items=items)
    yield Repair("loop-repeats", why, _with(node, iter=_parsed(f"dict.fromkeys({items})")))
    why = tr("""The loop needs to run from the highest value down, and
        `{items}` does not.""").format(items=items)
    yield Repair("loop-order", why, _with(node, iter=_parsed(f"np.unique({items})[::-1]")))
    if len(node.body) < 2:
        return
    first, last = node.body[0], node.body[-1]
    if isinstance(last, ast.Return):
        why = tr("""Your `return` is inside the loop, so the loop stops on its first turn. Indent it
            less, so that it runs once the loop has finished.""")
        loop_then_return = ast.Module([_with(node, body=node.body[:-1]), last], [])
        yield Repair("return-in-loop", why, loop_then_return)
    if isinstance(first, ast.Assign):
        line, without_it = ast.unparse(first), _with(node, body=node.body[1:])
        if ast.unparse(first.targets[0]) == ast.unparse(node.target):
            why = tr("""`{line}` replaces the item that the loop has just
                taken. Remove it.""").format(line=line)
            yield Repair("loop-item-replaced", why, without_it)
        else:
            why = tr("""`{line}` is inside the loop, so it starts again on every turn. Move it
                above.""").format(line=line)
            yield Repair("reset-in-loop", why, ast.Module([first, without_it], []))
