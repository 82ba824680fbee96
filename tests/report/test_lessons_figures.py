"""From saved predictions, the report gives the figures that the last lessons print."""

import contextlib
import io

import pandas as pd
import pytest

from helpers import data
from helpers.exercises import BY_ID, check
from helpers.report import evaluate_file
from tests.support import lesson, read


def names_after(code, *cell_ids):
    """What these cells of a lesson leave behind, and all that the saved lesson prints."""
    cells, names = read(lesson(code)).cells, {}
    with contextlib.redirect_stdout(io.StringIO()):
        exec("\n".join(cell.source for cell in cells if cell.id in cell_ids), names)
    return names, "".join(o.get("text", "") for cell in cells for o in cell.get("outputs", []))


def report_on(table, tmp_path, **options):
    table.to_csv(tmp_path / "saved.csv", index=False)
    return evaluate_file(tmp_path / "saved.csv", **options).to_dict()


def written(figure, form=".2f"):
    return f"{figure['value']:{form}} ({figure['low']:{form}} to {figure['high']:{form}})"


def test_flights_by_month_with_days_as_groups(tmp_path):
    names, printed = names_after("19", "l19-02", "l19-04", "l19-05", "l19-23g", "l19-25")
    table = names["future"].assign(risk=names["risk"])
    options = {"truth": "cancelled", "score": "risk", "threshold": names["warn_from"]}
    report = report_on(table, tmp_path, **options, group="date", by="month")
    for month in report["by"]:
        recall, fpr, precision = map(
            month["models"][0]["metrics"].get, ("recall", "fpr", "precision")
        )
        shown = f"{fpr['value']:4.0%} {precision['value']:10.0%}  {written(recall, '.0%')}"
        assert shown in printed


def test_two_prompts_with_unread_answers(tmp_path):
    names, printed = names_after("20", "l20-03", "l20-07", "l20-09")
    options = {"truth": "truth", "prediction": ["complaint", "open"], "abstain": True}
    report = report_on(names["valid_rows"], tmp_path, **options)
    opened = report["models"][1]
    assert f"'unread': {opened['unanswered']}," in printed
    assert f"counted wrong: {opened['metrics']['accuracy']['value']:.0%}" in printed
    assert f"dropped:       {opened['answered']['metrics']['accuracy']['value']:.0%}" in printed
    rows = names["valid_rows"]
    lead = (rows["complaint"] == rows["truth"]).mean() - (rows["open"] == rows["truth"]).mean()
    assert report["comparison"]["accuracy"]["value"] == pytest.approx(lead)


def test_the_capstone_costs_what_the_weighted_report_says(tmp_path):
    names, _ = names_after(
        "21",
        next(
            c.id for c in read(lesson("21")).cells if "import" in c.source and c.cell_type == "code"
        ),
    )
    exec(BY_ID["crash_decision"].solution_code().replace("plt.show()", "plt.close()"), names)
    verdict = check("crash_decision", names["crash_decision"]).message
    table = pd.read_csv(data.path("crashes").with_name("crashes_2002.csv"))
    table["called"] = names["crash_decision"](table)
    options = {"truth": "died", "score": "called", "threshold": 0.5, "group": "vehicle"}
    report = report_on(table, tmp_path, **options, weight="sampling_weight", cost_fp=1, cost_fn=20)
    cost = {end: 1000 * each for end, each in report["models"][0]["metrics"]["cost"].items()}
    assert f"It costs {written(cost, '.0f')}" in verdict
    assert f"`{cost['value']:.0f}` YOUR RULE" in verdict
