"""Working the explorer in a browser. `view` is a page, or the frame that holds it."""

import re

import pytest

from helpers import metrics


def drag(page, view, start, end):
    view.locator("#scores").scroll_into_view_if_needed()
    box = view.locator("#scores").bounding_box()
    height = box["y"] + box["height"] / 2
    page.mouse.move(box["x"] + start * box["width"], height)
    page.mouse.down()
    page.mouse.move(box["x"] + end * box["width"], height, steps=5)
    page.mouse.up()


def swipe(page, selector, across, down):
    """Move a finger from the middle of something, as the browser would see it on a phone."""
    box, finger = page.locator(selector).bounding_box(), page.context.new_cdp_session(page)
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    for step in range(6):
        point = {"x": x + across * step / 5, "y": y + down * step / 5}
        kind = "touchMove" if step else "touchStart"
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def text(view, name):
    return view.locator(f"#{name}").text_content()


def counts(view):
    return [int(text(view, cell).replace(",", "")) for cell in ("tn", "fp", "fn", "tp")]


def cut_off(view, selector):
    """The text of each match that sticks out to the right, or below its frame."""
    return view.locator(selector).evaluate_all(
        """all => all.filter(node => {
            const { right, bottom } = node.getBoundingClientRect();
            return right > innerWidth + 1 || (parent !== window && bottom > innerHeight + 1);
        }).map(node => node.textContent)"""
    )


def assert_equals_python(view, truth, scores):
    """Recompute everything from the threshold as it is printed. Returns that threshold."""
    threshold = float(re.match(r"At (\S+),", text(view, "sentence"))[1])
    flagged = scores >= threshold
    tn, fp, fn, tp = metrics.confusion_matrix(truth, flagged).ravel()
    assert counts(view) == [tn, fp, fn, tp]
    assert f"catches {tp:,} of {tp + fn:,} " in text(view, "sentence")
    assert text(view, "precision-fraction") == f"{tp:,} / {tp + fp:,}"
    assert float(text(view, "fpr")) == pytest.approx(fp / (fp + tn), abs=0.00051)
    for name in ("precision", "recall", "f1", "accuracy"):
        expected = getattr(metrics, f"{name}_score")(truth, flagged)
        assert float(text(view, name)) == pytest.approx(expected, abs=0.00051)
    return threshold
