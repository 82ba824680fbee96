"""Build the site, which holds the teaching pack, and use it in a browser."""

import re
import subprocess
import sys
import threading
from functools import partial
from html.parser import HTMLParser
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

import pytest

from helpers import data, metrics
from helpers.exercises import BY_LESSON
from tests.explorer.driving import assert_equals_python, drag
from tests.support import LABS, LESSONS, ROOT, code_of, lesson, require

RAW_LATEX = re.compile(r"\\(frac|text|beta|sum)|\$\$|\$\w+\$")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    require(module="myst_nb", hint="run with: uv run --all-groups pytest")
    require(program="npm", hint="install Node.js")
    out = tmp_path_factory.mktemp("site")
    subprocess.run([sys.executable, ROOT / "tools" / "build_site.py", out], check=True)
    return out


class Links(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.targets, self.ids = [], {""}
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attrs):
        self.targets += [value for name, value in attrs if name in ("href", "src")]
        self.ids |= {value for name, value in attrs if name == "id"}


def test_no_link_is_broken(site):
    pages = {path: Links(path) for path in site.rglob("*.html") if "_static" not in path.parts}
    assert len(pages) > 2 * len(LESSONS)
    for path, links in pages.items():
        for link in map(urlsplit, links.targets):
            if not link.scheme:
                target = (path.parent / unquote(link.path)).resolve() if link.path else path
                assert target.is_file(), (path, link)
                assert not link.fragment or link.fragment in pages[target].ids, (path, link)


def test_every_page_reads_on_a_phone(site, open_page):
    page = open_page((site / "index.html").as_uri(), width=390)
    for path in [site / "index.html", *site.glob("notebooks/*.html"), *site.glob("docs/**/*.html")]:
        page.goto(path.as_uri())
        page.evaluate("window.MathJax?.startup?.promise")
        text = page.inner_text("article")
        assert not RAW_LATEX.search(text) and "Not attempted yet" not in text, path
        assert page.evaluate("document.documentElement.scrollWidth") <= 390, path


def test_exercises_are_folded_and_downloads_are_the_real_notebooks(site, open_page):
    path = lesson("06")
    page = open_page((site / "notebooks" / f"{path.stem}.html").as_uri())
    assert page.locator("summary", has_text="Solution").count() == len(BY_LESSON["06"])
    assert page.locator("article details[open]").count() == 0
    assert (site / "downloads" / path.name).read_bytes() == path.read_bytes()


def test_search_finds_a_lesson(site, open_page):
    # Search fetches its excerpts, which a browser allows only from a server.
    handler = partial(SimpleHTTPRequestHandler, directory=site)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        page = open_page(f"http://127.0.0.1:{server.server_port}/search.html?q=trapezoid")
        page.locator("#search-results").get_by_text("ROC and AUC").first.wait_for()
        page.wait_for_load_state("networkidle")
        server.shutdown()


def test_the_explorer_is_live(site, open_page):
    page = open_page((site / "index.html").as_uri(), 1280, 720)
    view = page.frame_locator("iframe.ba-live")
    drag(page, view, 0.6, 0.3)
    assert 0.1 < assert_equals_python(view, *data.load_scores("loans")) < 0.3


def test_the_answer_key_is_short_enough_to_carry(site, open_page):
    page = open_page((site / "teaching" / "answer-key.html").as_uri())
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) <= 20


@pytest.mark.parametrize("path", LABS, ids=code_of)
def test_a_lab_is_shown_worked_with_its_figures(site, path):
    steps = BY_LESSON[code_of(path)]
    page = (site / "notebooks" / f"{path.stem}.html").read_text(encoding="utf-8")
    key = (site / "teaching" / "answer-key.html").read_text(encoding="utf-8")
    assert page.count(">Correct. ") == len(steps)
    figures = [f'<img alt="{step.figure}"' for step in steps if getattr(step, "figure", "")]
    assert figures and all(figure in page and figure in key for figure in figures)


@pytest.mark.parametrize(("name", "pages"), [("activity", 3), ("cheat-sheet", 1)])
@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_printables_fit_their_pages(open_page, name, pages, paper):
    page = open_page((ROOT / "docs" / "teaching" / f"{name}.html").as_uri())
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == pages


def test_the_activitys_answers_follow_from_its_cards():
    text = (ROOT / "docs" / "teaching" / "activity.html").read_text(encoding="utf-8")
    cards = re.findall(r'class="(good|bad)"><b>([\d.]+)', text)
    truth, scores = [kind == "bad" for kind, _ in cards], [float(score) for _, score in cards]
    tn, fp, fn, tp = metrics.confusion_matrix(truth, [score >= 0.5 for score in scores]).ravel()
    auc = metrics.roc_auc_score(truth, scores)
    fpr, recall, _ = metrics.roc_curve(truth, scores)
    points = " ".join(
        f"{50 + 280 * x:.0f},{210 - 200 * y:.0f}" for x, y in zip(fpr, recall, strict=True)
    )
    for answer in (
        f"TN {tn}, FP {fp}, FN {fn}, TP {tp}",
        f"{35 * auc:g} squares, so the AUC is {auc:.2f}",
        points,
    ):
        assert answer in text
