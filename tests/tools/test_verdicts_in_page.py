"""The site's script gives a number the verdict that Python gives it."""

import json
import random
import subprocess
from dataclasses import replace

import pytest

from helpers.exercises import BY_ID, QUESTION_KINDS, Number, as_data
from helpers.exercises._judge import judge
from tests.support import ROOT, require

FILES = "helpers/explorer/language.js", "docs/site/static/verdicts.js"
SCRIPT = "".join((ROOT / file).read_text(encoding="utf-8") for file in FILES)


def in_javascript(function, items):
    require(program="node", hint="install Node.js")
    call = f"console.log(JSON.stringify({json.dumps(items)}.map({function})))"
    ran = subprocess.run(["node"], input=SCRIPT + call, capture_output=True, encoding="utf-8")
    assert not ran.stderr
    return json.loads(ran.stdout)


def answers_to(exercise):
    """Each slip as it might be typed, values at the edges of the margins, and some at random."""
    chance = random.Random(exercise.id)
    slips = as_data(exercise)["number"]["slips"]
    known = [each["gives"] for kind in ("distinct", "rounding") for each in slips[kind]]
    values = {0.0, 1e-7, 0.0001234, 0.1015625, 999999.5, 1234565.0, 1234575.0, -2e21, 1e300}
    for figure in {exercise.answer, *known}:
        values |= {figure * 100, round(figure * 100), round(figure * 100, 1)}
        values |= {figure + edge for edge in (0.005, -0.005, 0.0051, 0.0005, -0.00051, 2e-6)}
        values |= {round(figure, places) for places in range(6)}
    for figure in {exercise.answer, *known}:
        values |= {figure, round(figure, 2), round(figure, 4)}
    values |= {round(chance.uniform(-1, 3) * exercise.answer, n % 5) for n in range(20)}
    return sorted({float(value) + 0.0 for value in values})


def test_the_page_and_python_give_the_same_verdicts():
    practice = [kind.ask(0).exercise for kind in QUESTION_KINDS.values()]
    numbers = [each for each in [*BY_ID.values(), *practice] if isinstance(each, Number)]
    asked = [(as_data(each)["number"], answers_to(each)) for each in numbers]
    on_page = in_javascript("([each, all]) => all.map((x) => verdictOnNumber(each, x))", asked)
    codes = set()
    for exercise, (_, values), verdicts in zip(numbers, asked, on_page, strict=True):
        for value, verdict in zip(values, verdicts, strict=True):
            in_python = judge(replace(exercise, is_on_a_page=True), value)
            assert verdict == vars(in_python), (exercise.id, value)
            codes.add(verdict["mistake"])
    assert codes > {"percentage-for-fraction", "cut-short", "rounded", None}
    assert any(" or " in code for code in codes if code)


READ = "(text) => { try { return readSum(text) } catch (error) { return error.message } }"


def test_a_sum_is_worked_out_as_python_would():
    sums = ["150/158", " 150 / (150 + 8) ", "150/150+8", "1-2-3", "8/4/2", "-2**2", "2**-1", ".5"]
    sums += ["2**3**2", "1e-3", "5.", "+3", "2*-3", "(1+2**2)*.5*.8/(2**2*.5+.8)"]
    assert in_javascript(READ, sums) == pytest.approx([eval(text.strip()) for text in sums])
    as_typed = {"6 \u00d7 2 \u00f7 3": 4, "\u22121": -1, "2^3": 8, "010": 10, "answer = 0.5": 0.5}
    as_typed |= {"1,102": 1102, "9,900 / 10,000": 0.99}
    as_typed |= {"\uff081+2\uff09/4": 0.75, "\uff10.\uff15": 0.5, "0\u30025": 0.5}
    assert in_javascript(READ, list(as_typed)) == list(as_typed.values())


def test_what_is_not_a_sum_is_told_what_to_do():
    advice = {
        "0,95": "comma",
        "0,500": "comma",
        "1,50": "comma",
        "95%": "% sign",
        "1/0": "divides by zero",
    }
    others = ["ten", "1 500", "(1", "1)", "1+", "1.2.3", "2(3)", "7//2", "9**9**9", "alert(1)", "."]
    advice |= dict.fromkeys(others, "Type a number")
    for text, said in zip(advice, in_javascript(READ, list(advice)), strict=True):
        assert advice[text] in said, text
