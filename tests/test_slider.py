import IPython.display
import pytest

from helpers import plots

TYPED = '</script><b>"$label" & ${more}'


def shown_by(monkeypatch, values, **options):
    def draw(value):
        plots.Sketch(title=f"At {value}", height=10)
        return f"A drawing of {value}"

    shown = []
    monkeypatch.setattr(
        IPython.display, "display", lambda *args, **more: shown.append((*args, more))
    )
    plots.slider(draw, values, **options)
    return shown[0]


def test_the_still_picture_is_the_one_asked_for(monkeypatch):
    bundle, details = shown_by(monkeypatch, [1, 2, 3], label="K", still=2)
    assert bundle["image/png"] == shown_by(monkeypatch, [3], label="K")[0]["image/png"]
    assert details["metadata"]["image/png"]["alt"] == "A drawing of 3"


@pytest.mark.parametrize(("values", "still"), [([], 0), ([1], 1), ([1], -1)])
def test_a_still_picture_that_is_not_there_is_refused(monkeypatch, values, still):
    with pytest.raises(ValueError, match="Give the place"):
        shown_by(monkeypatch, values, label="K", still=still)


@pytest.mark.parametrize("has_scripts", [True, False])
def test_keys_move_it_and_words_stay_words(monkeypatch, open_page, tmp_path, has_scripts):
    bundle, _ = shown_by(monkeypatch, ["one", TYPED], label=TYPED, still=1)
    (tmp_path / "twice.html").write_text(2 * bundle["text/html"], encoding="utf-8")
    page = open_page((tmp_path / "twice.html").as_uri(), java_script_enabled=has_scripts)
    first, second = page.locator(".ba-slider").all()
    assert first.locator("input").is_visible() == has_scripts
    assert first.get_by_text("still picture").is_visible() != has_scripts
    if has_scripts:
        first.locator("input").press("ArrowRight")
        assert first.locator("label").inner_text().count(TYPED) == 2
        assert second.locator("img").get_attribute("alt") == "A drawing of one"
    assert first.locator("img").get_attribute("alt") == f"A drawing of {TYPED}"
    assert first.locator("img").get_attribute("src").endswith(bundle["image/png"])
    assert page.locator("b").count() == 0
