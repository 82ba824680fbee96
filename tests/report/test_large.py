"""Large jobs: their limits, and the progress that they show."""

import numpy as np
import pytest

from helpers.report import _progress, evaluate, evaluate_file


def test_three_hundred_classes_in_fifty_slices_finish_and_more_are_refused():
    rows = np.arange(3000)
    said = np.where(rows % 7, rows, rows + 1)
    report = evaluate(rows % 300, y_pred=said % 300, by=rows // 60)
    assert "Accuracy in 50 slices" in str(report)
    with pytest.raises(ValueError, match="limit for these classes is 20 slices"):
        evaluate(rows % 1000, y_pred=said % 1000, by=rows // 60)


def test_a_long_job_says_what_it_is_doing(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(_progress, "_PACE", {"mininterval": 0, "miniters": 1})
    (tmp_path / "p.csv").write_text("y,s\n" + "1,0.9\n0,0.2\n0,0.95\n" * 4000)
    evaluate_file(tmp_path / "p.csv", truth="y", score="s")
    assert capsys.readouterr().err == ""  # nobody is watching
    evaluate_file(tmp_path / "p.csv", truth="y", score="s", progress=True)
    shown = capsys.readouterr().err
    assert "Reading line 10,001" in shown and "Measuring model 1" in shown
