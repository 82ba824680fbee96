import IPython.display

from helpers import plots

TYPED = '"><i>recall</i> & more'


def test_the_picture_waits_for_a_click_and_words_stay_words(monkeypatch, open_page, tmp_path):
    shown = []
    monkeypatch.setattr(IPython.display, "display", lambda bundle, **_: shown.append(bundle))
    plots.Sketch(title="The answer", height=10)
    plots.reveal(TYPED)
    (tmp_path / "page.html").write_text(shown[0]["text/html"], encoding="utf-8")
    page = open_page((tmp_path / "page.html").as_uri(), java_script_enabled=False)
    assert not page.locator("img").is_visible()
    page.locator("summary").click()
    assert page.locator("img").is_visible()
    assert page.locator("img").get_attribute("alt") == TYPED
    assert page.locator("img").get_attribute("src").endswith(shown[0]["image/png"])
