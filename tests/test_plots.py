import inspect
import re
import warnings
from pathlib import Path

import matplotlib
import matplotlib.pyplot as plt
import numpy as np
import pytest

from helpers import _palette, metrics, plots
from helpers.plots import _fonts
from tests.support import ROOT

TRUTH, SCORES = [1, 0, 1, 1, 0], [0.9, 0.8, 0.7, 0.3, 0.2]


@pytest.fixture(autouse=True)
def _close_figures():
    yield
    plt.close("all")


def test_the_roc_plot_draws_the_curve_and_one_chance_line():
    ax = plots.roc(TRUTH, SCORES, "b", ax=plots.roc(TRUTH, SCORES, "a"))
    assert [line.get_label() for line in ax.lines] == ["chance", "a", "b"]
    np.testing.assert_array_equal(ax.lines[1].get_data(), metrics.roc_curve(TRUTH, SCORES)[:2])
    assert ax.lines[1].get_linestyle() != ax.lines[2].get_linestyle()


def test_the_drawn_steps_enclose_the_average_precision():
    chance, curve = plots.precision_recall(TRUTH, SCORES).lines
    area = metrics.auc(*curve.get_path().vertices.T)
    assert area == pytest.approx(metrics.average_precision_score(TRUTH, SCORES))
    assert chance.get_ydata()[0] == 0.6


def test_each_count_is_written_in_its_own_cell():
    texts = {
        text.get_position(): text.get_text() for text in plots.confusion([[4, 3], [2, 1]]).texts
    }
    assert texts == {(0, 0): "TN\n4", (1, 0): "FP\n3", (0, 1): "FN\n2", (1, 1): "TP\n1"}


@pytest.mark.parametrize("negative", [0, -1])
def test_dots_count_each_outcome(negative):
    ax = plots.dots(np.where(TRUTH, 1, negative), [1, *[negative] * 4])
    assert ax.get_legend_handles_labels()[1] == ["TP: 1", "FN: 2", "FP: 0", "TN: 2"]
    assert sum(len(marks.get_offsets()) for marks in ax.collections) == 5


def test_neighbours_draws_rows_labelled_minus_one():
    ax = plots.neighbours([[0, 0], [1, 1], [2, 0]], [-1, 1, -1], [1, 0], [0])
    assert [len(marks.get_offsets()) for marks in ax.collections] == [2, 1, 1]


@pytest.mark.parametrize("plot", ["dots", "pairs", "scores", "roc", "calibration"])
@pytest.mark.parametrize("labels", [[1, 2, 1], [0, 1, 2], ["no", "yes", "no"]])
def test_other_labels_are_refused_with_advice_that_a_plot_can_take(plot, labels):
    with pytest.raises(ValueError, match=f"as in y_true == {max(labels)!r}"):
        getattr(plots, plot)(labels, [0, 1, 1])


def test_a_row_that_a_round_does_not_use_is_left_blank():
    def drawn(**options):
        bars = plots.folds(TRUTH, [[2]], **options).containers
        return [[round(bar.get_center()[0]) for bar in each] for each in bars]

    assert drawn() == [[0, 1, 3, 4], [2]]
    assert drawn(fitted_on=[[0, 1]]) == [[0, 1], [2]]


def test_pairs_are_wins_ties_and_losses():
    assert [text.get_text() for text in plots.pairs([1, 0, 0, 0], [2, 3, 2, 1]).texts] == [
        "loss\n2 < 3",
        "tie\n2 = 2",
        "win\n2 > 1",
    ]


def test_dollar_signs_are_not_read_as_a_formula():
    ax = plots.confusion([[1, 2], [3, 4]], [r"$\bad{$", "$5 to $9"], title="$_$")
    ax.figure.canvas.draw()
    assert ax.get_xticklabels()[1].get_text() == r"\$5 to \$9"


def test_names_must_fit_the_matrix():
    with pytest.raises(ValueError, match="one name for each"):
        plots.confusion(np.eye(3))


@pytest.mark.parametrize(
    "plot", [getattr(plots, name) for name in plots.__all__ if name != "COLOURS"]
)
def test_every_argument_is_documented(plot):
    explained = re.findall(r"^([\w, ]+):|`(\w+)`", inspect.getdoc(plot), re.MULTILINE)
    assert set(inspect.signature(plot).parameters) <= set(re.findall(r"\w+", str(explained)))


def test_a_sketch_marks_each_row_by_shape_as_well_as_colour():
    drawing = plots.Sketch(title="$5 or $6", height=20)
    drawing.rows(10, 5, ["TP", "TN", "TP"], step=4, across=2, labels="abc")
    marks = {line.get_marker(): line.get_xydata().tolist() for line in drawing.ax.lines}
    assert marks == {"s": [[10, 5], [10, 9]], "o": [[14, 5]]}
    words = {text.get_text(): text.get_color() for text in drawing.ax.texts}
    assert words == {r"\$5 or \$6": _palette.INK, "a": "white", "b": _palette.INK, "c": "white"}


def test_the_palette_is_written_once():
    colours = re.compile("|".join([*_palette.OUTCOME.values(), *_palette.SERIES[:2]]), re.I)
    sources = [p for p in ROOT.glob("helpers/**/*.*") if p.suffix in (".py", ".css", ".html")]
    assert [p.name for p in sources if colours.search(p.read_text("utf-8"))] == ["_palette.py"]


def test_an_installed_font_draws_the_letters_that_the_usual_one_lacks(tmp_path, monkeypatch):
    # matplotlib ships STIX, which has the Japanese letter の, and does not use it by default.
    shipped = Path(matplotlib.get_data_path(), "fonts", "ttf", "STIXGeneral.ttf")
    monkeypatch.setattr(_fonts, "_installed", lambda: [str(shipped)])
    left, right = plots.panels()
    plots.confusion([[1, 2], [3, 4]], ["の", "のの"], ax=left)
    plots.roc(TRUTH, SCORES, "の", ax=right)
    with warnings.catch_warnings(action="error"):
        left.figure.savefig(tmp_path / "figure.png")
