"""The quicker bootstrap of a large test set, and the progress that a long job shows."""

import numpy as np
import pytest
from scipy.special import expit

from helpers.report import _progress, _resampling, evaluate, evaluate_file

RNG = np.random.default_rng(0)
GROUP = np.arange(3000) // 6
Y = RNG.random(500)[GROUP] < 0.3
A = expit(RNG.normal(1.5 * Y + RNG.normal(size=500)[GROUP]))
B = expit(RNG.normal(4 * A)).round(1)
KINDS = RNG.choice(["a", "b", "c"], 3000, p=[0.8, 0.15, 0.05])
SAID = np.where(RNG.random(3000) < 0.7, KINDS, RNG.choice(["a", "b", "c", "?"], 3000))
DESIGNS = {
    "two models": {"y_true": Y, "y_score": A, "second_score": B},
    "groups and weights": {"y_true": Y, "y_score": A, "group": GROUP, "weight": 0.1 + B},
    "many classes": {"y_true": KINDS, "y_pred": SAID, "abstain": True},
}


def resampled(report):
    first = report["models"][0]["metrics"]
    own = [first[name] for name in first if "_" in name]
    return [*own, *report.get("comparison", {}).values()]


@pytest.mark.parametrize("design", DESIGNS)
def test_bundles_give_the_plain_bootstraps_intervals(design, monkeypatch):
    monkeypatch.setattr(_resampling, "RESAMPLES", 300)
    plain = evaluate(**DESIGNS[design]).to_dict()
    monkeypatch.setattr(_resampling, "PLAIN_UP_TO", 0)
    bundled = evaluate(**DESIGNS[design]).to_dict()
    assert len(resampled(plain)) >= 2
    for ours, theirs in zip(resampled(bundled), resampled(plain), strict=True):
        assert ours["value"] == pytest.approx(theirs["value"]) and ours != theirs
        assert ours == pytest.approx(theirs, abs=0.2 * (theirs["high"] - theirs["low"]))


def test_a_large_set_gets_every_resample_and_a_note_even_with_one_positive():
    rows = np.arange(30_000)
    report = evaluate(rows == 20_000, rows / 30_000).to_dict()
    assert report["resamples"] == 1000 and "bundles" in report["notes"][0]
    auc = report["models"][0]["metrics"]["roc_auc"]
    assert 0.65 < auc["low"] < auc["value"] == 20_000 / 29_999 < auc["high"] < 0.68


def test_a_long_job_says_what_it_is_doing(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(_resampling, "RESAMPLES", 5)
    monkeypatch.setattr(_progress, "_PACE", {"mininterval": 0, "miniters": 1})
    (tmp_path / "p.csv").write_text("y,s\n" + "1,0.9\n0,0.2\n0,0.95\n" * 4000)
    evaluate_file(tmp_path / "p.csv", truth="y", score="s")
    assert capsys.readouterr().err == ""  # nobody is watching
    evaluate_file(tmp_path / "p.csv", truth="y", score="s", progress=True)
    shown = capsys.readouterr().err
    assert "Reading line 10,001" in shown and "model 1: resample 4 of 5" in shown
