"""The report's page, in a browser."""

import re

import numpy as np
import pytest
from scipy.special import expit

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
        assert view.locator("#typed").input_value() == str(model["shortest_threshold"])
        assert counts(view) == list(model["confusion"].values())

    # A printer lays the page out anew, and runs no script.
    view.locator("body").evaluate("() => { redraw = () => {} }")
    page.locator("iframe").evaluate("frame => frame.style.maxHeight = frame.style.height")
    page.emulate_media(media="print")
    page.set_viewport_size(PAPER)
    view.locator("body").evaluate("() => new Promise(requestAnimationFrame)")
    assert cut_off(view, "svg text, td, input") == []
    assert cut_off(page, "td") == []


@pytest.mark.parametrize("prices", [{}, {"cost_fp": 1, "cost_fn": 20}])
def test_the_explorer_shows_a_cost_only_at_prices_that_were_given(prices, opened):
    columns = {"truth": "diagnosis", "positive": "ill", "score": "logistic"}
    view = opened(evaluate_file(data.SAMPLE_PREDICTIONS, **columns, **prices)).frame_locator(
        "iframe"
    )
    view.locator("#roc .point").wait_for(state="attached")
    assert view.locator("#cost").is_visible() == bool(prices)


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
    assert sentence.inner_text().index(dog) < sentence.inner_text().index(cat)
    first, second = (sentence.get_by_text(name, exact=True).bounding_box() for name in (dog, cat))
    assert (first["y"], first["x"]) < (second["y"], second["x"])


@pytest.mark.parametrize("medium", ["screen", "print"])
def test_long_chinese_names_stay_readable_on_a_phone_and_on_paper(opened, medium):
    names = np.array([f"客户投诉物流配送问题第{n:02}类" for n in range(16)])
    truth = np.tile(names, 40)
    report = evaluate(truth, y_pred=np.roll(truth, 16 * 3 + 1), by=np.sort(truth))
    page = opened(report, **({"width": 380} if medium == "screen" else PAPER))
    page.emulate_media(media=medium)
    heights = page.locator(".name").evaluate_all("all => all.map(each => each.offsetHeight)")
    assert max(heights) < 3 * 24  # two lines, and not one for each letter
    assert page.locator(".slices .name").all_inner_texts() == list(names)
    assert page.locator("table").count() == page.locator("thead").count()  # which a printer repeats
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    if medium == "print":
        assert cut_off(page, "td, th") == []


def two_models(**options):
    rng = np.random.default_rng(0)
    y = rng.random(3000) < 0.3
    scores = {"y_score": rng.normal(2 * y), "second_score": 1000 * rng.normal(0.5 * y)}
    extras = {"weight": rng.uniform(0.1, 3, 3000), "by": np.arange(3000) % 3}
    return evaluate(y, **scores, **extras, cost_fp=1, cost_fn=3, **options)


def test_the_page_opens_with_the_file_the_answer_and_one_picture(opened):
    columns = {"truth": "diagnosis", "positive": "ill", "score": ["logistic", "knn"]}
    page = opened(evaluate_file(data.SAMPLE_PREDICTIONS, **columns, cost_fp=1, cost_fn=20))
    facts = page.locator("dl").inner_text()
    assert "sample_predictions.csv" in facts and "Whether 'diagnosis' is 'ill'" in facts
    assert str(data.SAMPLE_PREDICTIONS.parent) not in page.content()
    assert page.locator(".answer b").first.inner_text().startswith("Use logistic")
    picture = page.locator(".panel").first.bounding_box()
    assert picture["y"] + picture["height"] < 900
    assert not re.search(r"\d\.\d{7}", page.locator("body").inner_text())


def test_weighted_counts_are_labelled_and_add_up(opened):
    report = two_models()
    page = opened(report)
    assert "Those are plain counts" in page.locator("dl").inner_text()
    sentences = re.findall(r"catches (\S+) of (\S+) ", " ".join(str(report).split()))
    for matrix, written in zip(page.locator(".matrix").all(), sentences, strict=True):
        caught, positives = (int(each.replace(",", "")) for each in written)
        cells = [matrix.locator(cell).inner_text().split()[0] for cell in (".tp", ".fn")]
        assert [int(each.replace(",", "")) for each in cells] == [caught, positives - caught]


def test_two_models_share_a_slice_axis_but_not_a_cost_axis_on_other_scales(opened):
    report = two_models()
    page = opened(report)
    values = [
        piece["models"][n]["metrics"]["roc_auc"]["value"]
        for n in (0, 1)
        for piece in report.to_dict()["by"]
    ]
    places = page.locator(".slices .dot").evaluate_all(
        "all => all.map(n => parseFloat(n.style.left))"
    )
    assert np.corrcoef(values, places)[0, 1] > 0.99999
    view = page.frame_locator("iframe")
    view.locator("#cost .point").wait_for(state="attached")
    chart = view.locator("#cost").bounding_box()
    assert view.locator("#cost .curve").bounding_box()["width"] > 0.6 * chart["width"]


def test_with_no_aim_the_picture_shows_the_lead_that_the_answer_names(opened):
    rng = np.random.default_rng(0)
    y = rng.random(2000) < 0.1
    poor, good = expit(rng.normal(0.5 * y)), expit(rng.normal(2 * y)) / 3  # good is never at 0.5
    page = opened(evaluate(y, poor, second_score=good, model_names=["poor", "good"]))
    assert "good is better" in page.locator(".answer b").first.inner_text()
    assert page.locator(".bar").count() == 0 and page.locator(".panel").count() == 2
    for panel in page.locator(".panel").all():
        span, mark = (panel.locator(each).bounding_box() for each in (".span", ".mark"))
        assert span["x"] > mark["x"]
        assert panel.locator(".ends span").last.inner_text() == "good is better"


def test_on_a_phone_no_figure_is_cut_and_a_matrix_keeps_its_row_names(opened):
    assert cut_off(opened(two_models(), width=390), "td") == []
    classes = np.arange(3000) % 20
    page = opened(evaluate(classes, y_pred=classes, second_pred=classes // 2), width=390)
    assert cut_off(page, ".figures td") == []
    assert page.get_by_text("slide it sideways").is_visible()
    frame = page.locator(".scroll", has=page.locator(".matrix"))
    assert frame.evaluate("node => { node.scrollLeft = 999; return node.scrollLeft }") > 100
    assert cut_off(page, ".matrix tbody th") == []


def test_the_page_and_its_explorer_give_the_same_counts_and_cost(opened):
    truth, scores = [0, 0, 1, 1], [0.1, 0.8, 0.2, 0.9]
    weights = [100.5, 200.5, 300.5, 102.5]
    report = evaluate(truth, scores, weight=weights, threshold=0.5, cost_fp=1, cost_fn=2_500_000)
    page = opened(report)
    view = page.frame_locator("iframe")
    view.locator("#roc .point").wait_for(state="attached")
    cells = [page.locator(f".matrix .{each}").inner_text() for each in ("tn", "fp", "fn", "tp")]
    assert [int(each.split()[0]) for each in cells] == counts(view) == [100, 201, 300, 103]
    assert "costs 2,500,000." in page.locator("dl").inner_text()
    cost = re.search(r"1,000 rows it costs (\S+),", page.locator(".answer").inner_text())[1]
    assert view.locator("[data-view=cost] h2").inner_text() == f"Cost for 1,000 rows: about {cost}"


def test_the_explorer_keeps_the_start_of_a_long_chinese_name(opened):
    names = ["未投诉" * 15, "客户投诉物流配送问题" * 5]
    page = opened(evaluate(names * 2, [0.1, 0.9, 0.4, 0.3], pos_label=names[1]), width=390)
    view = page.frame_locator("iframe")
    view.locator("#scores .name").first.wait_for(state="attached")
    chart = view.locator("#scores").bounding_box()
    for name, text in zip(view.locator("#scores .name").all(), names, strict=True):
        assert name.text_content().startswith(f"“{text[:6]}")
        assert name.bounding_box()["x"] >= chart["x"]
