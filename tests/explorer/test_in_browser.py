import re

import numpy as np
import pytest

from helpers import data, metrics
from helpers.explorer import explore
from tests.explorer.driving import assert_equals_python, counts, drag, swipe, text

TRUTH, SCORES = data.load_scores("loans")


@pytest.fixture
def opened(open_page, tmp_path):
    def save_and_open(explorer, **options):
        explorer.save(tmp_path / "explorer.html")
        return open_page((tmp_path / "explorer.html").as_uri(), **options)

    return save_and_open


def point(page, chart):
    return [float(page.locator(f"#{chart} .point").get_attribute(name)) for name in ("cx", "cy")]


def test_dragging_shows_pythons_figures(opened):
    page = opened(explore(TRUTH, SCORES, cost_fn=10))
    thresholds = []
    for end in (0.6, 0.3, 0.15):
        drag(page, page, 0.5, end)
        thresholds.append(assert_equals_python(page, TRUTH, SCORES))
    assert thresholds[0] > thresholds[1] > thresholds[2]
    _, fp, fn, _ = counts(page)
    assert text(page, "total") == f"{fp + 10 * fn:,}"
    page.fill("#cost-fp", "3")
    assert text(page, "total") == f"{3 * fp + 10 * fn:,}"


def test_keys_step_through_ties_from_nothing_to_everything(opened):
    page = opened(explore([1, 0, 1, 0], [0.9, 0.6, 0.6, 0.2]))
    assert page.locator("#scores rect").count() == 4
    page.press("#threshold", "End")
    assert text(page, "precision") == "n/a"
    seen = []
    for _ in range(4):
        seen.append(counts(page))
        page.press("#threshold", "ArrowLeft")
    assert seen == [[2, 0, 2, 0], [2, 0, 1, 1], [1, 1, 0, 2], [0, 2, 0, 2]]


def test_a_finger_drags_and_taps_but_scrolling_moves_nothing(opened):
    phone = {"width": 380, "height": 600, "has_touch": True, "is_mobile": True}
    page = opened(explore(TRUTH, SCORES, threshold=0.5), **phone)
    swipe(page, "#scores", across=60, down=4)
    dragged = assert_equals_python(page, TRUTH, SCORES)
    assert 0.35 < dragged < 0.5
    for start in ("#scores", "#threshold"):
        swipe(page, start, across=3, down=-60)
        page.wait_for_function("scrollY > 0")
        assert assert_equals_python(page, TRUTH, SCORES) == dragged
        page.evaluate("scrollTo(0, 0)")
    page.tap("#scores", position={"x": 80, "y": 90})
    assert assert_equals_python(page, TRUTH, SCORES) < 0.3


def test_prevalence_moves_pr_and_leaves_roc(opened):
    page = opened(explore(TRUTH, SCORES, threshold=0.1))
    roc, pr = point(page, "roc"), point(page, "pr")
    page.press("#prevalence", "End")
    assert text(page, "share") == "90%"
    assert point(page, "roc") == pytest.approx(roc)
    assert point(page, "pr")[1] < pr[1] - 50
    real, false = 0.9 * 65 / 155, 0.1 * 316 / 2803
    assert text(page, "precision") == f"{real / (real + false):.3f}"
    page.click("#reset")
    assert assert_equals_python(page, TRUTH, SCORES) == 0.1


def number(written):
    return float(written.replace(",", ""))


@pytest.mark.parametrize("weights", [None, np.random.default_rng(0).random(len(TRUTH)) / 50])
def test_every_sum_is_true_as_printed(opened, weights):
    page = opened(explore(TRUTH, SCORES, sample_weight=weights))
    states = page.evaluate(
        """() => [0, 3, 7, 13].flatMap(share => [0, 1, 900, 2500, 2850, 2898].map(step => {
            for (const [id, value] of [["prevalence", share], ["threshold", step]]) {
                Object.assign(byId(id), { value }).dispatchEvent(new Event("input"));
            }
            const all = query => [...document.querySelectorAll(query)].map(e => e.textContent);
            return [byId("sentence").textContent, all("#matrix b"), all("#rates td")];
        }))"""
    )
    for sentence, cells, rates in states:
        tn, fp, fn, tp = map(number, cells)
        said = [number(n) for pair in re.findall(r"(\S+) of (\S+)", sentence) for n in pair]
        assert said == pytest.approx([tp, tp + fn, fp, fp + tn], rel=1e-12)
        for fraction, rate in zip(rates[::2], rates[1::2], strict=True):
            top, bottom = map(number, fraction.split(" / "))
            assert abs(top / bottom - float(rate)) <= 0.5001 * 10 ** (2 - len(rate)), fraction
            assert (float(rate) == 0, float(rate) == 1) == (top == 0, top == bottom)


def test_nearly_all_is_not_written_as_all(opened):
    page = opened(explore(np.arange(1000) > 3, np.arange(1000)))
    assert text(page, "share") == "99.6%"


def test_the_cheapest_threshold_is_marked_and_follows_the_costs(opened):
    page = opened(explore(TRUTH, SCORES, threshold=0.5))
    for cost_fn in (10, 30):
        page.fill("#cost-fn", str(cost_fn))
        page.click("#cheapest")
        best = metrics.best_threshold(TRUTH, SCORES, cost_fp=1, cost_fn=cost_fn)
        assert counts(page) == [best.tn, best.fp, best.fn, best.tp]
        mark = page.locator("#cost .cheapest").evaluate(
            "e => (box => [box.x + box.width / 2, box.y + box.height / 2])(e.getBBox())"
        )
        assert mark == pytest.approx(point(page, "cost"), abs=0.1)
    for unusable in ("", "-1"):
        page.fill("#cost-fn", unusable)
        assert text(page, "total") == "n/a" and "Each cost needs" in text(page, "note")
        assert page.locator("#cost .curve").count() == 0


@pytest.mark.parametrize("scores", [SCORES, SCORES.round(2).astype(np.float32)])
def test_a_threshold_can_be_typed(opened, scores):
    page = opened(explore(TRUTH, scores))
    for threshold in (0.07, 0.11, float(scores[5]), -1, 0.25):
        page.fill("#typed", str(threshold))
        page.press("#typed", "Enter")
        assert assert_equals_python(page, TRUTH, scores) == threshold
    page.fill("#typed", "0,1")
    page.press("#typed", "Enter")
    assert "as a number" in text(page, "note")
    assert assert_equals_python(page, TRUTH, scores) == 0.25


def test_among_many_thresholds_a_typed_one_goes_to_the_nearest_stop(opened):
    truth = np.tile(TRUTH, 4)
    scores = np.random.default_rng(0).normal(truth)
    page = opened(explore(truth, scores))
    page.fill("#typed", "1.2345")
    page.press("#typed", "Enter")
    assert assert_equals_python(page, truth, scores) == pytest.approx(1.2345, abs=0.01)


def test_after_back_the_controls_agree_with_the_picture(opened):
    page = opened(explore(TRUTH, SCORES, second_score=1 - SCORES, cost_fn=10))
    state = """() => [document.querySelector("main").innerText,
        ...[...document.querySelectorAll("input")].map(input => [input.value, input.checked])]"""
    opening = page.evaluate(state)
    page.get_by_label("second model").check()
    page.press("#threshold", "Home")
    page.press("#prevalence", "End")
    page.fill("#cost-fn", "3")
    left = page.evaluate(state)
    page.goto("about:blank")
    page.go_back()
    assert page.evaluate(state) in (opening, left)


def test_on_a_slide_the_presenters_keys_go_back_to_the_deck(open_page, tmp_path):
    listen = "pressed = []; document.onkeydown = event => pressed.push(event.keyCode)"
    explorer = explore(TRUTH, SCORES)._repr_html_()
    deck = f'<meta charset="utf-8"><script>{listen}</script><div class="reveal">{explorer}</div>'
    (tmp_path / "deck.html").write_text(deck, encoding="utf-8")
    page = open_page((tmp_path / "deck.html").as_uri())
    view = page.frame_locator("iframe")
    for key, code in {"PageDown": 34, "PageUp": 33, "Space": 32, "s": 83}.items():
        drag(page, view, 0.5, 0.3)
        dragged = counts(view)
        page.keyboard.press("ArrowLeft")
        stepped = counts(view)
        page.keyboard.press(key)
        page.wait_for_function("pressed.length")
        assert page.evaluate("pressed.splice(0)") == [code]
        assert counts(view) == stepped != dragged
    page.keyboard.press("ArrowRight")  # the deck has the keyboard again
    assert page.evaluate("pressed") == [39]
    sizes = view.locator("main *").evaluate_all(
        "all => all.map(node => parseFloat(getComputedStyle(node).fontSize))"
    )
    assert min(sizes) >= 14


def test_the_second_model_has_its_own_line(opened):
    second = np.random.default_rng(0).normal(TRUTH)
    page = opened(explore(TRUTH, SCORES, second_score=second, model_names=["old", "new"]))
    assert page.locator("#roc .curve").count() == 2
    page.get_by_label("new").check()
    drag(page, page, 0.5, 0.7)
    assert assert_equals_python(page, TRUTH, second) > 1


@pytest.mark.parametrize("views", [["scores", "matrix"], ["prevalence"], []])
def test_only_the_chosen_views_appear(opened, views):
    page = opened(explore(TRUTH, SCORES, views=views))
    visible = page.locator("[data-view]:visible").evaluate_all(
        "all => all.map(e => e.dataset.view)"
    )
    assert visible == views
    page.press("#threshold", "Home")
    assert "155 of 155" in text(page, "sentence")


def test_names_stay_text(opened):
    names = ["</script><img src=x onerror=alert(1)>", "坏账 $x$ & \"'${page}"]
    page = opened(explore(TRUTH, SCORES, names=names))
    assert [text(page, "negatives"), text(page, "positives")] == names
    assert page.locator("img").count() == 0


@pytest.mark.parametrize(("width", "scheme"), [(360, "light"), (700, "dark"), (1400, "light")])
def test_nothing_is_clipped_in_either_theme(opened, width, scheme):
    names = ["ok", "readmitted_within_thirty_days_" * 4]
    page = opened(explore(TRUTH, SCORES, names=names), width=width, color_scheme=scheme)
    page.press("#prevalence", "Home")
    assert page.locator("#matrix").bounding_box()["height"] < 220
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    clipped = page.locator("svg text").evaluate_all(
        """all => all.filter(label => {
            const [a, b] = [label, label.parentNode].map(node => node.getBoundingClientRect());
            return a.left < b.left - 1 || a.right > b.right + 1 || a.bottom > b.bottom + 1;
        }).map(label => label.textContent)"""
    )
    assert clipped == []
    white = page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(255, 255, 255)"
    assert white == (scheme == "light")


def test_without_scripts_a_still_picture_shows(opened):
    page = opened(explore(TRUTH, SCORES), java_script_enabled=False)
    assert page.locator("img").bounding_box()["height"] > 200
