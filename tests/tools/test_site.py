"""Build the site, which holds the teaching pack, and use it in a browser."""

import json
import re
import subprocess
import sys
import threading
from functools import partial
from html.parser import HTMLParser
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

import numpy as np
import pytest

from helpers import data, metrics
from helpers.exercises import BY_ID, BY_LESSON, QUESTION_KINDS, Code, as_data, question
from tests.explorer.driving import assert_equals_python, drag
from tests.support import (
    LABS,
    LESSONS,
    ROOT,
    YOUR_TABLE,
    code_of,
    exercise_cells,
    lesson,
    read,
    require,
    tags,
)

REPOSITORY = "https://example.org/made-up/course"
PHONE = {"width": 390, "height": 760, "has_touch": True, "is_mobile": True}
RAW_LATEX = re.compile(r"\\(frac|text|beta|sum)|\$\$|\$\w+\$")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    require(module="myst_nb", hint="run with: uv run --all-groups pytest")
    require(program="npm", hint="install Node.js")
    out = tmp_path_factory.mktemp("site")
    command = [sys.executable, ROOT / "tools" / "build_site.py", out, "--repository", REPOSITORY]
    said = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    assert "Writing the pages" in said and str(out / "index.html") in said
    return out


@pytest.fixture(scope="module")
def served(site):
    """A browser allows search to fetch, and Python to start, only from a server."""
    handler = partial(SimpleHTTPRequestHandler, directory=site)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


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


def test_search_finds_a_lesson(served, open_page):
    page = open_page(f"{served}/search.html?q=trapezoid")
    page.locator("#search-results").get_by_text("ROC and AUC").first.wait_for()
    page.wait_for_load_state("networkidle")


def test_search_marks_the_term_and_opens_its_fold(served, open_page):
    page = open_page(f"{served}/search.html?q=trapezoid")
    page.locator("#search-results").get_by_text("ROC and AUC").first.click()
    marked = page.locator("article .highlighted")
    marked.first.wait_for()
    assert all(each.is_visible() for each in marked.all())
    assert marked.first.evaluate("e => getComputedStyle(e).backgroundColor") != "rgba(0, 0, 0, 0)"


def test_search_opens_no_solution_and_marks_only_the_page_that_was_chosen(served, open_page):
    page = open_page(f"{served}/search.html?q=alarms")
    result = page.locator("#search-results").get_by_text("Precision and recall").first
    result.wait_for()
    page.goto(f"{served}/{page_of('03')}")
    page.wait_for_timeout(200)
    assert page.locator(".highlighted").count() == 0
    page.go_back()
    result.click()
    page.locator(".ba-exercise details .highlighted").first.wait_for(state="attached")
    page.wait_for_timeout(200)
    assert page.locator(".ba-exercise details[open], .ba-guess[open]").count() == 0


def test_next_leads_through_the_lessons_and_a_phones_drawer_closes(site, open_page):
    page = open_page((site / page_of("00")).as_uri(), **PHONE)
    assert page.get_attribute("a.right-next", "href") == f"{lesson('01').stem}.html"
    page.locator(".secondary-toggle").last.tap()
    page.locator("dialog[open] a").first.tap()
    page.locator("dialog[open]").wait_for(state="detached")


def test_your_table_has_a_page_and_a_copy_to_run(site):
    assert "Hold out what will be new" in (site / "notebooks" / "your_table.html").read_text(
        "utf-8"
    )
    copy = read(site / "downloads" / YOUR_TABLE.name)
    assert [cell.source for cell in copy.cells] == [cell.source for cell in read(YOUR_TABLE).cells]


def page_of(code):
    return f"notebooks/{lesson(code).stem}.html"


def answer(page, exercise_id, typed):
    """Give an answer, and return the verdict's status and words."""
    form = page.locator(f"form#{exercise_id}")
    if form.locator("fieldset").count():
        form.locator(f"[value='{typed}']").check()
    else:
        form.get_by_role("textbox").fill(str(typed))
    form.get_by_role("button", name="Check").click()
    verdict = form.get_by_role("status").filter(has_not_text=re.compile("^(Checking|Loading)"))
    words = verdict.inner_text(timeout=180_000)
    return form.get_attribute("data-status"), words


def test_the_workshop_can_be_done_on_a_phone_from_a_folder(site, open_page):
    page = open_page((site / page_of("01")).as_uri(), **PHONE)
    for code in ["01", "02", "03", "05", "06", "09"]:
        page.wait_for_url(f"**/{page_of(code)}")
        for exercise_id, cell in exercise_cells(read(lesson(code))):
            if "core" in tags(cell):
                exercise = BY_ID[exercise_id]
                slip = exercise.mistakes[0]
                status, words = answer(page, exercise_id, slip.gives)
                assert status == "failed" and slip.why.replace("`", "") in words
                assert answer(page, exercise_id, exercise.answer)[0] == "passed"
        if code != "09":
            page.locator(".ba-note", has_text="Workshop stop").get_by_role("link").click()


def test_a_phone_can_step_the_explorer(site, open_page):
    page = open_page((site / page_of("05")).as_uri(), **PHONE)
    frame = page.locator("iframe.ba-live").first
    frame.scroll_into_view_if_needed()  # out of sight, it is not drawn
    view = frame.content_frame
    before = int(view.locator("#threshold").input_value())
    for arrow in ["Left", "Left", "Left", "Right"]:
        view.get_by_role("button", name=f"{arrow} arrow").tap()
    assert int(view.locator("#threshold").input_value()) == before - 2
    assert assert_equals_python(view, *data.load_scores("loans")) < 0.1


def test_guesses_and_answers_are_kept_until_cleared(site, open_page):
    page = open_page((site / page_of("01")).as_uri())
    given_away = [page.get_by_text("bad loans it caught: 0"), page.get_by_text("None. It approved")]
    box, tally = page.locator("#fraud_baseline-box"), page.locator(".ba-tally")
    assert not any(each.is_visible() for each in given_away)
    assert page.locator("article details[open]").count() == 0
    page.locator(".ba-guess summary").first.press("Enter")
    box.press_sequentially("9900 / 10000\n")
    page.reload()
    assert all(each.is_visible() for each in given_away)
    assert box.input_value() == "9900 / 10000" and "passed 1 of" in tally.inner_text()
    assert page.locator(".bd-sidenav a[data-tally^='1 of']").count() == 1
    page.on("dialog", lambda dialog: dialog.accept())
    with page.expect_navigation():
        page.get_by_role("button", name="Clear this page").click()
    assert box.input_value() == "" and "passed 0 of" in tally.inner_text()
    assert not any(each.is_visible() for each in given_away)


def test_functions_are_judged_by_the_real_checker(served, open_page):
    page = open_page(f"{served}/{page_of('03')}")
    box = page.locator("#recall-box")
    box.fill("")
    box.press_sequentially("def recall(y, p):\nif True:\nreturn y[p == 1].mean()")
    status, words = answer(page, "recall", box.input_value())
    assert status == "failed" and "That is the precision" in words
    markup = "<img src=x onerror=fail()>"
    words = answer(page, "recall", f"def recall(y, p):\n    return '{markup}'\nprint('{markup}')")[
        1
    ]
    assert words.count(markup) == 2
    assert "at line 2" in answer(page, "recall", "def recall(y, p):\nreturn 1")[1]
    assert "no other library" in answer(page, "recall", "import pandas")[1]
    assert page.locator("form#recall").get_by_text("Download the notebook").is_visible()

    # Every function of the course, in the Python that this page has already loaded.
    for exercise in (each for each in BY_ID.values() if isinstance(each, Code)):
        job = {"id": exercise.id, "code": exercise.solution_code(), "given": []}
        verdict = page.evaluate("job => verdictOnCode(job, () => {})", job)
        assert verdict["status"] == "passed", (exercise.id, verdict)

    page.clock.install()
    box.fill("while True: pass")
    box.press("Shift+Enter")
    verdict = page.locator("form#recall").get_by_role("status")
    while "Checking" in verdict.inner_text():
        page.clock.fast_forward(5000)
    assert "a loop that never ends" in verdict.inner_text()


def test_a_tick_belongs_to_the_code_that_earned_it(served, open_page):
    page = open_page(f"{served}/{page_of('03')}")
    first, second = [each for each in BY_LESSON["03"] if isinstance(each, Code)][:2]
    reusing = f"def {second.id}(y_true, y_pred):\n    return {first.id}(1 - y_true, y_pred)"
    assert answer(page, first.id, first.solution_code())[0] == "passed"
    assert answer(page, second.id, reusing)[0] == "passed"  # it calls the visitor's earlier one
    page.locator(f"#{second.id}-box").press_sequentially(" + 1")
    assert "passed 1 of" in page.inner_text(".ba-tally")
    assert "Correct" not in page.locator(f"form#{second.id}").inner_text()
    page.context.route("**/*.wasm", lambda route: route.fulfill(status=404))
    page.reload()
    status, words = answer(page, first.id, first.solution_code())
    assert status == "passed" and "could not be loaded" in words
    assert "passed 1 of" in page.inner_text(".ba-tally")


def test_a_verdict_shows_emphasis_as_the_notebook_does(site, open_page):
    page, text = open_page((site / page_of("03")).as_uri()), "Its *rate* is `a *b* c`, or 2*x*y."
    marked = "both => [...paragraphsOf(...both)[0].children].map(e => [e.localName, e.textContent])"
    markup = as_data(BY_ID["recall"])["markup"]
    parts = [part for part in page.evaluate(marked, [text, markup]) if part[0] != "span"]
    assert parts == [["em", "rate"], ["code", "a *b* c"]]


def test_a_function_may_call_those_that_its_lesson_has_shown(site):
    for path in LESSONS:
        page = (site / page_of(code_of(path))).read_text(encoding="utf-8")
        for given in re.findall(r'"given": ("(?:\\.|[^"])*")', page):
            exec(json.loads(given), {"np": np, "metrics": metrics})
    assert '"given": "def ' in (site / page_of("07")).read_text(encoding="utf-8")


def test_where_python_cannot_start_the_page_offers_the_notebook(site, served, open_page):
    from_disk = open_page((site / page_of("03")).as_uri())
    cut_off = open_page(f"{served}/{page_of('03')}")
    cut_off.context.route("**/*.wasm", lambda route: route.fulfill(status=404))
    for page, cause in [(from_disk, "opened from a file"), (cut_off, "could not be loaded")]:
        status, words = answer(page, "recall", BY_ID["recall"].solution_code())
        assert status == "not attempted" and cause in words
        with page.expect_download() as download:
            page.locator("form#recall").get_by_text("Download the notebook").click()
        assert download.value.suggested_filename == lesson("03").name
        saved, real = read(download.value.path()), read(lesson("03"))
        assert [cell.source for cell in saved.cells] == [cell.source for cell in real.cells]
        assert saved.metadata == real.metadata and not any(c.get("outputs") for c in saved.cells)


def test_checking_adds_under_100_kb_to_a_page(site, served, open_page):
    ours = sum(path.stat().st_size for path in (ROOT / "docs" / "site" / "static").iterdir())
    for path in LESSONS:
        page = (site / page_of(code_of(path))).read_text(encoding="utf-8")
        added = re.findall(r'<form class="ba-answer".*?</form>', page, re.DOTALL)
        assert ours + len("".join(added).encode()) < 100_000, path
    page, requested = open_page(f"{served}/search.html"), []
    page.context.on("request", lambda request: requested.append(request.url))
    page.goto(f"{served}/{page_of('03')}")
    assert answer(page, "spam_precision", "150/158")[0] == "passed"
    assert requested and not [url for url in requested if re.search("/python/|worker", url)]


def test_practice_keeps_to_the_lessons_reached_and_remembers_its_question(site, open_page):
    page = open_page((site / "notebooks" / "practice.html").as_uri(), **PHONE)
    form, asked = page.locator(".ba-question form"), [None]
    for _ in range(6):
        asked.append(page.locator(f".ba-question form:not([id='{asked[-1]}'])").get_attribute("id"))
        name, _, seed = asked[-1].rpartition("-")
        drawn = QUESTION_KINDS[name].ask(int(seed))
        assert drawn.lesson == "01"
        assert answer(page, drawn.id, drawn.exercise.answer)[0] == "passed"
        page.reload()
        assert form.get_attribute("data-status") == "passed"
        page.get_by_role("button", name="Another question").click()
    assert "6 of 6" in page.inner_text(".ba-tally")
    id = page.locator(f".ba-question form:not([id='{asked[-1]}'])").get_attribute("id")
    name, _, seed = id.rpartition("-")
    page.get_by_text("Solution", exact=True).click()
    assert answer(page, id, QUESTION_KINDS[name].ask(int(seed)).exercise.answer)[0] == "passed"
    assert "6 of 7" in page.inner_text(".ba-tally")


def test_a_lesson_closes_with_the_notebooks_own_review_question(site, open_page):
    page, asked = open_page((site / page_of("03")).as_uri()), question("02", seed=5)
    assert any('practice("02", seed=5)' in cell.source for cell in read(lesson("03")).cells)
    assert answer(page, asked.id, asked.exercise.answer)[0] == "passed"
    assert not re.search(r"question\.\w+\(|Not begun", page.inner_text("article"))


def test_a_copy_for_colab_is_the_lesson_under_one_install_cell(site):
    for path in LESSONS:
        notebook = read(site / "downloads" / "colab" / path.name)
        install, *cells = notebook.cells
        assert install.source.endswith(f'%pip install --quiet "git+{REPOSITORY}"')
        ids = [cell.id for cell in cells if not cell.id.endswith("-click")]
        assert ids == [cell.id for cell in read(path).cells]
        assert not any(re.search(r"\]\(\w+\.(md|ipynb)", cell.source) for cell in cells)


def test_code_in_an_output_can_be_read_in_the_dark_theme(site, open_page):
    page = open_page((site / page_of("00")).as_uri(), color_scheme="dark")
    output = page.locator(".cell_output .text_html", has=page.locator("code")).first
    assert page.get_attribute("html", "data-theme") == "dark"
    assert output.evaluate("e => getComputedStyle(e).backgroundColor") == "rgba(0, 0, 0, 0)"


def test_wide_figures_and_the_glossary_have_room_on_a_phone(site, open_page):
    page = open_page((site / page_of("06")).as_uri(), **PHONE)
    assert page.locator("img[width='840']").first.bounding_box()["width"] > 650
    page.goto((site / "notebooks" / "glossary.html").as_uri())
    assert page.locator("td:nth-child(2)").first.bounding_box()["width"] > 300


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
