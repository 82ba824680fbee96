"""The report's page, in a browser."""

import numpy as np
import pytest

from helpers import data
from helpers.report import evaluate, evaluate_file
from tests.explorer.driving import counts, cut_off

PAPER = {"width": 700, "height": 1000}  # A4, less its margins


@pytest.fixture
def opened(open_page, tmp_path):
    def save_and_open(report, **options):
        report.save(tmp_path / "report.html")
        return open_page((tmp_path / "report.html").as_uri(), **options)

    return save_and_open


def test_the_explorer_has_each_models_own_threshold_and_prints_whole(opened):
    columns = {"truth": "diagnosis", "positive": "ill", "score": ["logistic", "knn"]}
    report = evaluate_file(data.SAMPLE_PREDICTIONS, **columns, min_recall=0.8)
    page = opened(report)
    view = page.frame_locator("iframe")
    view.locator("#roc .point").wait_for(state="attached")  # drawn before it is scrolled to
    for model in report.to_dict()["models"]:
        view.get_by_label(model["name"]).check()
        assert view.locator("#typed").input_value() == str(model["threshold"])
        assert counts(view) == list(model["confusion"].values())

    # A printer lays the page out anew, and runs no script.
    view.locator("body").evaluate("() => { redraw = () => {} }")
    page.locator("iframe").evaluate("frame => frame.style.maxHeight = frame.style.height")
    page.emulate_media(media="print")
    page.set_viewport_size(PAPER)
    view.locator("body").evaluate("() => new Promise(requestAnimationFrame)")
    assert cut_off(view, "svg text, td, input") == []
    assert cut_off(page, "td") == []


def test_thirty_classes_fit_on_paper(opened):
    names = np.array([f"the class that is number {n}" for n in range(30)])
    truth, weight = np.tile(names, 2), np.full(60, 5000)
    page = opened(evaluate(truth, y_pred=truth, weight=weight), **PAPER)
    page.emulate_media(media="print")
    assert page.locator(".matrix td").count() > 900
    assert cut_off(page, "td, th") == []


def test_long_names_leave_the_matrix_in_sight_on_a_phone(opened):
    names = ["sent_home_and_not_seen_again_" * 3, "readmitted_within_thirty_days_" * 3]
    page = opened(evaluate(names * 2, y_pred=sorted(names * 2), pos_label=names[1]), width=380)
    assert page.locator(".matrix td[class]").count() == 4
    assert cut_off(page, ".matrix td") == []


def test_right_to_left_names_keep_their_places(opened):
    cat, dog, fish = "חתול", "כלב", "דג"
    page = opened(evaluate([cat, cat, dog, fish], y_pred=[dog, dog, dog, fish]), width=1400)
    sentence = page.locator("p", has_text="The commonest mistake")
    assert sentence.inner_text().index(cat) < sentence.inner_text().index(dog)
    first, second = (sentence.get_by_text(name, exact=True).bounding_box() for name in (cat, dog))
    assert (first["y"], first["x"]) < (second["y"], second["x"])
