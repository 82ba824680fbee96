"""your_table.ipynb, run on other tables with nothing changed but its settings."""

import matplotlib.pyplot as plt
import numpy as np
import pytest

from helpers.exercises._tables import own
from tests.exercises.test_own_table import orders
from tests.support import YOUR_TABLE, read

CELLS = {cell.id: cell for cell in read(YOUR_TABLE).cells}
PLAIN = {
    "label": "outcome",
    "positive": "returned",
    "unknown_labels": [],
    "possible": {},
    "known_too_late": [],
    "known_in_time": ["day"],
    "leave_out": ["order", "day", "customer"],
    "time": None,
    "group": None,
    "prefer": None,
    "cost_of_a_miss": 3,
    "budget": None,
}


@pytest.fixture
def run(monkeypatch):
    """Runs every cell, and returns the notebook's names with its `verdicts`."""
    verdicts = []
    monkeypatch.setattr(own, "show_verdict", lambda verdict, _: verdicts.append(verdict))
    monkeypatch.setattr(plt, "show", plt.close)

    def with_settings(**settings):
        names = {"verdicts": verdicts}
        for cell in CELLS.values():
            if cell.id == "yours-settings" and settings:
                names |= PLAIN | settings
            elif cell.cell_type == "code":
                exec(cell.source, names)
        return names

    return with_settings


def flaws(names):
    return [each.mistake or each.message for each in names["verdicts"] if each.status == "failed"]


def test_as_it_stands_every_step_passes_and_the_model_answer_is_true(run):
    names = run()
    assert [each.status for each in names["verdicts"]] == ["passed"] * 7 + ["not attempted"]
    text, report = CELLS["yours-answer"].source, names["report"]
    assert names["mine"].check("sentences", (text, report)).status == "passed"
    assert f"a {names['chosen']} model that warns at a score of {names['threshold']:.3f}" in text
    flags, options = names["flags"], {"groups": names["groups"], **names["costs"]}
    gain = names["metrics"].difference_interval(
        "cost", names["y_test"], flags["boosting"], flags["no model"], **options
    )
    assert f"{-gain.value:.3f} less for each flight than no model" in CELLS["yours-report"].source
    assert f"{-gain.low:.3f} less to {gain.high:.3f} *more*" in CELLS["yours-report"].source
    assert f"On {len(names['test']):,} later flights" in text
    assert f"a rule on {names['rival_column']} alone" in text


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"group": "customer"},
        {"time": "day", "group": "customer", "cost_of_a_miss": None, "budget": 0.1},
    ],
    ids=["unrelated rows", "groups", "time and a budget"],
)
def test_a_sound_table_passes_every_step(settings, run):
    names = run(table=orders(), **settings)
    assert flaws(names) == []
    assert names["flags"][names["chosen"]].any()


def test_unknown_labels_impossible_values_and_gaps_in_text_are_dealt_with(run):
    table = orders()
    table.loc[:59, "outcome"] = "pending"
    table.loc[100:119, "weight"], table.loc[200:399, "shop"] = 999, None
    names = run(table=table, unknown_labels=["pending"], possible={"weight": (0, 50)})
    assert flaws(names) == []
    assert (len(names["X"]), names["X"]["weight"].isna().sum()) == (len(table) - 60, 20)


def test_an_empty_label_is_not_dropped_unasked(run):
    table = orders()
    table["outcome"] = table["outcome"].where(table["outcome"] == "returned")
    with pytest.raises(ValueError, match="If an empty cell means"):
        run(table=table)


def test_a_late_column_is_the_first_thing_named(run):
    table = orders()
    table["refund"] = table["weight"].where(table["outcome"] == "returned")
    assert flaws(run(table=table))[0] == "known-too-late"


def test_with_a_budget_each_rival_flags_as_many_rows_as_the_model(run):
    table = orders()
    table["weight"] += 1.5 * (table["outcome"] == "returned")
    names = run(table=table, cost_of_a_miss=None, budget=0.05, prefer="logistic regression")
    assert names["rival_column"] == "weight"
    (count,) = {flagged.sum() for flagged in names["flags"].values()}
    assert count == pytest.approx(0.05 * len(names["test"]), rel=0.4)


def test_a_table_of_noise_ends_in_flagging_nothing(run):
    table = orders()
    table["outcome"] = np.random.default_rng(1).permutation(table["outcome"])
    names = run(table=table, cost_of_a_miss=0.01)
    assert flaws(names) == []
    assert names["report"].to_dict()["models"][0]["confusion"]["fp"] < 5


def test_a_setting_that_names_no_column_stops_the_first_step(run):
    with pytest.raises(AssertionError, match=r"name \['date'\]"):
        run(table=orders(100), time="date")
