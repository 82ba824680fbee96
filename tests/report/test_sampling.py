"""Slices, groups, weights, splits, two sets of predictions, and rows with no answer."""

import json

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics as theirs

from helpers.cli import main
from helpers.report import evaluate, evaluate_file


def sample(rows=1200, seed=0):
    rng = np.random.default_rng(seed)
    y = (rng.random(rows) < 0.3).astype(int)
    return pd.DataFrame(
        {
            "y": y,
            "s": 1 / (1 + np.exp(1 - rng.normal(1.5 * y))),
            "w": rng.uniform(0.1, 9, rows),
            "month": np.resize(["01", "1", "<b>x", "$2$"], rows),
            "id": np.arange(rows) // 5,
            "part": np.repeat(["Train", "validation", "test"], rows // 3),
        }
    )


def values(model):
    return {name: figure["value"] for name, figure in model["metrics"].items()}


def by_scikit_learn(t, threshold):
    flagged, weights = t.s >= threshold, {"sample_weight": t.w}
    figures = {
        name: getattr(theirs, f"{name}_score")(t.y, t.s if "_" in name else flagged, **weights)
        for name in ("accuracy", "precision", "recall", "f1", "roc_auc", "average_precision")
    }
    return pytest.approx(figures | {"fpr": theirs.recall_score(1 - t.y, flagged, **weights)})


def codes(report):
    return [finding["code"] for finding in report["findings"]]


def test_every_option_at_once_equals_scikit_learn(tmp_path, capsys):
    t = sample()
    t.assign(s=t.s.mask(t.part == "Train")).to_csv(tmp_path / "p.csv", index=False)
    flags = "--truth y --score s --weight w --group id --by month --split part --min-precision 0.7"
    page = tmp_path / "page.html"
    assert (
        main(["report", str(tmp_path / "p.csv"), *flags.split(), "--json", f"--html={page}"]) == 0
    )
    report = json.loads(capsys.readouterr().out)
    model, validation, test = report["models"][0], t[t.part == "validation"], t[t.part == "test"]

    precision, _, cuts = theirs.precision_recall_curve(
        validation.y, validation.s, sample_weight=validation.w
    )
    lowest = cuts[precision[:-1] >= 0.7].min()
    exact = validation.s[(validation.s >= lowest) & (validation.y == 1)].min()
    assert ((validation.s >= model["threshold"]) == (validation.s >= exact)).all()
    assert (report["rows"], report["notes"][0]) == (400, "Ignored 400 training rows.")
    assert values(model) == by_scikit_learn(test, model["threshold"])
    assert model["calibration"]["brier"] == pytest.approx(
        theirs.brier_score_loss(test.y, test.s, sample_weight=test.w)
    )
    assert sorted(piece["value"] for piece in report["by"]) == sorted(set(t.month))
    for piece in report["by"]:
        assert values(piece["models"][0]) == by_scikit_learn(
            test[test.month == piece["value"]], model["threshold"]
        )
    assert "<b>x" not in page.read_text(encoding="utf-8")
    from_arrays = evaluate(
        t.y, t.s, weight=t.w, group=t.id, by=t.month, split=t.part, min_precision=0.7
    )
    assert from_arrays.to_dict()["models"][0]["confusion"] == pytest.approx(model["confusion"])
    assert len(repr(from_arrays).splitlines()) <= 45


def test_nine_copies_in_a_group_give_the_intervals_of_one():
    t = sample(300)
    nine = t.loc[t.index.repeat(9)]
    once = evaluate(t.y, t.s).to_dict()["models"][0]["metrics"]
    copied = evaluate(nine.y, nine.s, group=nine.index).to_dict()["models"][0]["metrics"]
    for name, figure in once.items():
        width = copied[name]["high"] - copied[name]["low"]
        assert width == pytest.approx(figure["high"] - figure["low"], rel=0.1), name
    none_caught = evaluate(nine.y, nine.s, group=nine.index, threshold=2).to_dict()["models"][0]
    assert none_caught["metrics"]["recall"]["high"] == pytest.approx(
        3.84 / (t.y.sum() + 3.84), rel=0.05
    )


def test_the_scale_of_the_weights_changes_no_rate():
    t = sample()
    small, large = (evaluate(t.y, t.s, weight=t.w * k).to_dict()["models"][0] for k in (1e-4, 1e4))
    for name, figure in small["metrics"].items():
        assert figure == pytest.approx(large["metrics"][name])


def test_a_broken_slice_is_found():
    t = sample()
    t.loc[t.month == "01", "s"] = t.s[t.month == "01"].sample(frac=1, random_state=0).to_numpy()
    found = [
        f
        for f in evaluate(t.y, t.s, by=t.month).to_dict()["findings"]
        if f["code"] == "slice-worse"
    ]
    assert "where 'month' is '01' (ROC AUC" in found[0]["message"]


def test_many_like_slices_raise_no_finding():
    for seed in range(20):
        t = sample(3000, seed)
        assert "slice-worse" not in codes(
            evaluate(t.y, y_pred=t.s > 0.4, by=t.index % 40).to_dict()
        )


def test_a_slice_with_one_class_or_one_group_says_so():
    t = sample()
    report = evaluate(
        t.y,
        t.s,
        by=np.where(t.id == 0, "a", np.where((t.y == 0) & (t.id < 50), "b", "c")),
        group=t.id,
    )
    assert report.to_dict()["by"][1]["models"][0]["metrics"]["roc_auc"]["value"] is None
    reason, one_class = report.to_dict()["notes"]
    assert "rests on one group" in reason and one_class.endswith("only one class: 'b'.")
    assert report.to_dict()["by"][0]["models"][0]["metrics"]["accuracy"]["low"] is None
    assert "undefined" in report.to_html()


def judged(table, tmp_path, **options):
    table.to_csv(tmp_path / "p.csv", index=False)
    return evaluate_file(tmp_path / "p.csv", truth="y", score="s", **options).to_dict()


def test_groups_that_return_after_a_split_in_time_are_a_finding(tmp_path):
    t = sample().assign(part=np.repeat(["train", "VALIDATE", "test"], 400))
    t["id"] = t.id.astype(str).mask(t.index < 10, "")  # a training row needs no group
    assert "groups-on-both-sides" not in codes(judged(t, tmp_path, group="id", split="part"))
    t.loc[t.index >= 1100, "id"] = t.id[300:400].to_numpy()
    found = judged(t, tmp_path, group="id", split="part")["findings"][0]
    assert found["code"] == "groups-on-both-sides" and "20 of the 80 test" in found["message"]


def test_one_column_can_be_both_the_groups_and_the_slices(tmp_path):
    both = judged(sample(), tmp_path, group="month", by="month")
    assert both["models"] == judged(sample(), tmp_path, group="month")["models"]
    assert both["by"] == judged(sample(), tmp_path, by="month")["by"]
    assert "Each slice is one group" in both["notes"][0]


def test_names_merge_as_labels_do_and_an_empty_slice_is_named(tmp_path):
    t = sample().assign(site=np.resize(["North", "north ", "North", "South", ""], 1200))
    report = judged(t, tmp_path, by="site")
    slices = [(each["value"], each["rows"]) for each in report["by"]]
    assert slices == [("North", 720), ("South", 240), ("(empty)", 240)]
    assert "'north' with 'North'" in report["notes"][0]
    assert judged(t[t.site != ""], tmp_path, group="site")["groups"] == 2


@pytest.mark.parametrize(
    "bands",
    [
        ["(-inf, -2.5]", "(-2.5, 5]", "(5, 10]", "(10, 100]"],
        ["<5", "5-9", "10-99", "100+", "unknown"],
        ["week 2", "Week 9", "week 10"],
    ],
)
def test_bands_are_in_order(bands):
    t = sample()
    report = evaluate(t.y, t.s, by=np.resize(bands[::-1], 1200)).to_dict()
    assert [each["value"] for each in report["by"]] == bands


@pytest.mark.parametrize("classes", [2, 3])
def test_two_sets_of_predictions_are_paired(classes):
    rng = np.random.default_rng(0)
    y = rng.integers(classes, size=600)
    a = np.where(rng.random(600) < 0.8, y, rng.integers(classes, size=600))
    b = np.where(rng.random(600) < 0.1, (y + 1) % classes, a)
    report = evaluate(y, y_pred=a, second_pred=b)
    first, second = map(values, report.to_dict()["models"])
    gaps = report.to_dict()["comparison"]
    assert {name: gap["value"] for name, gap in gaps.items()} == pytest.approx(
        {n: first[n] - second[n] for n in first}
    )
    assert gaps["accuracy"]["low"] > 0 and "first model is ahead" in report.to_html()


def test_no_answer_is_not_a_class():
    y, said = [1, 1, 1, 0, 0, 0, 0], ["Yes", "no", "maybe", "no", None, "maybe", "yes"]
    model = evaluate(y, y_pred=said, abstain=True).to_dict()["models"][0]
    assert (model["unanswered"], model["commonest_unanswered"][0]) == (
        3,
        {"text": "maybe", "rows": 2},
    )
    assert model["confusion"] == {"tn": 1, "fp": 3, "fn": 2, "tp": 1}
    assert model["answered"]["confusion"] == {"tn": 1, "fp": 1, "fn": 1, "tp": 1}
    assert "--abstain" in str(evaluate(list("abab"), y_pred=list("ab?b")).to_dict()["findings"])


def test_minus_one_is_no_answer_however_common():
    report = evaluate([1, 0, 0, 0, 1], y_pred=[1, 0, -1, -1, -1], abstain=True)
    assert report.to_dict()["models"][0]["unanswered"] == 3


def test_no_answer_among_many_classes_is_a_miss():
    y, said = list("aabbcc") * 300, [f"text {n}" if n % 4 else "aabbcb"[n % 6] for n in range(1800)]
    report = evaluate(y, y_pred=said, abstain=True)
    model = report.to_dict()["models"][0]
    assert (model["confusion"]["labels"], model["unanswered"]) == (list("abc"), 1350)
    assert values(model)["macro_f1"] == pytest.approx(
        theirs.f1_score(y, said, labels=list("abc"), average="macro")
    )
    assert values(model["answered"])["accuracy"] == 1 and "Its answered rows" in report.to_html()


def test_a_budget_and_a_sheet(tmp_path):
    with pd.ExcelWriter(tmp_path / "p.xlsx") as book:
        for name, rows in {"May": 90, "June": 120}.items():
            sample(rows).to_excel(book, sheet_name=name, index=False)
    ask = {"path": tmp_path / "p.xlsx", "truth": "y", "score": "s"}
    report = evaluate_file(**ask, sheet="june", max_flagged=10).to_dict()
    cells = report["models"][0]["confusion"]
    assert (report["rows"], cells["tp"] + cells["fp"]) == (120, 10)
    for sheet, words in [(None, "with --sheet"), ("July", "'May', 'June'")]:
        with pytest.raises(ValueError, match=words):
            evaluate_file(**ask, sheet=sheet)


@pytest.mark.parametrize(
    ("change", "options", "words"),
    [
        ({"w": lambda t: t.w.mask(t.index == 3)}, {"weight": "w"}, "Line 5.*weight is empty"),
        ({"w": lambda t: t.w.mask(t.index == 3, -1)}, {"weight": "w"}, "Line 5.*negative"),
        ({"w": lambda t: 1 - t.y}, {"weight": "w"}, "weigh anything are all of one class"),
        ({"id": 7}, {"group": "id"}, "all in one group"),
        ({"id": lambda t: t.id.mask(t.index == 3)}, {"group": "id"}, "Line 5.*group is empty"),
        ({}, {"by": "w", "weight": "w"}, "named twice"),
        ({}, {"by": "id"}, "240 values, and the limit is 50"),
        ({}, {"split": "month"}, "Line 2.*not a part of the split"),
        ({"part": "validation"}, {"split": "part"}, "marked test"),
        ({"part": "test"}, {"split": "part", "min_recall": 0.5}, "marked validation"),
        ({}, {"abstain": True}, "is for predictions"),
        ({}, {"score": None, "prediction": "part", "abstain": True}, "No prediction in 'part'"),
        ({}, {"min_precision": 0.5, "max_flagged": 5}, "one aim"),
        ({}, {"sheet": "May"}, "Only an xlsx"),
    ],
)
def test_what_makes_no_sense_is_refused_with_the_reason(tmp_path, change, options, words):
    sample().assign(**change).to_csv(tmp_path / "p.csv", index=False)
    with pytest.raises(ValueError, match=words):
        evaluate_file(tmp_path / "p.csv", **{"truth": "y", "score": "s"} | options)
