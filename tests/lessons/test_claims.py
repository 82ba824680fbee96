"""The claims in the cells' metadata hold at the lessons' own seeds, and the tool can tell."""

import pytest
from nbformat.v4 import new_code_cell, new_notebook

from tests.support import LESSONS, ROOT, code_of, read

WITH_CLAIMS = [path for path in LESSONS if any("claims" in c.metadata for c in read(path).cells)]


@pytest.fixture(scope="module")
def tool():
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(ROOT / "tools")
        import check_claims

        yield check_claims


def cell(source, **metadata):
    return new_code_cell(source, metadata=metadata)


def outcomes(tool, cells, seeds):
    found = tool.outcomes(new_notebook(cells=cells), seeds)
    return {claim.sentence: results for claim, results in found.items()}


@pytest.mark.parametrize("path", WITH_CLAIMS, ids=code_of)
def test_every_firm_claim_holds_at_the_lessons_own_seeds(path, tool):
    found = tool.outcomes(read(path), [None])
    firm = {claim.sentence: result for claim, [result] in found.items() if claim.is_firm}
    assert firm and firm == dict.fromkeys(firm, "True")
    assert {result for [result] in found.values()} <= {"True", "False"}  # those that vary, too


def test_false_and_raising_claims_are_reported(tool, monkeypatch, capsys):
    monkeypatch.setattr(tool, "SEEDS", [None])
    monkeypatch.setattr(tool, "NEEDED", 1)
    claims = {"True.": "n == 2", "False.": "n == 3", "Raises.": "n / 0", "No test.": "[n == 3]"}
    cells = [
        cell("n = 2", claims=claims, varies={"Luck.": "n == 3"}),
        cell("int('two')"),
        cell("n", claims={"After a broken cell.": "n == 2"}),
    ]
    assert tool.rerun({"99": new_notebook(cells=cells)}) == 4
    printed = " ".join(capsys.readouterr().out.split())
    for line in [
        "1/1 holds True.",
        "0/1 FAILS False.",
        "0/1 FAILS Raises. seed None: ZeroDivisionError",
        "0/1 FAILS No test. seed None: [False]",
        "0/1 varies Luck.",
        "0/1 FAILS After a broken cell. seed None: ValueError",
        "1 of 5 firm claims hold, and 1 may vary.",
    ]:
        assert line in printed


def test_names_outlive_neither_a_claim_nor_a_run(tool):
    cells = [
        cell("fresh = 'n' not in dir(); n = 2", claims={"sets": "(n := 3) == 3"}),
        cell("n", claims={"kept": "n == 2", "fresh": "fresh"}),
    ]
    assert list(outcomes(tool, cells, [None, None]).values()) == [["True", "True"]] * 3


def test_reseeding_changes_every_source_of_chance(tool):
    figures = {
        "split": "list(data.split(*data.load('loans'))[1].index[:5])",
        "scores": "data.load_scores('loans')[1].sum()",
        "validation": "data.load_scores('thyroid', 'validation')[1].sum()",
        "predictions": "data.load_predictions('thyroid')[1].nonzero()[0].tolist()",
        "sample": "pd.read_csv(data.SAMPLE_PREDICTIONS)['knn'].sum()",
        "bootstrap": "metrics.bootstrap_interval(np.dot, [0, 1] * 25, np.arange(50) ** 2).low",
        "keyword": "pd.Series(range(1000)).sample(5, random_state=42).tolist()",
        "generator": "np.random.default_rng(42).random()",
        "loop": "[np.random.RandomState(seed).rand() for seed in range(2)]",
    }
    aligned = "(data.split(*data.load('loans'))[3] == data.load_scores('loans')[0]).all()"
    cells = [
        cell("import numpy as np, pandas as pd; from helpers import data, metrics"),
        *(cell(f"figure = {code}", claims={name: "figure"}) for name, code in figures.items()),
        cell("dealt = 0", reseed="dealt = seed", claims={"dealt": "dealt", "aligned": aligned}),
    ]
    found = outcomes(tool, cells, [None, 1, 2])
    assert found.pop("aligned") == ["True"] * 3
    assert [name for name, results in found.items() if len(set(results)) < 3] == []
