"""The slides and the answer key. The labs are not run here: test_site.py sees them worked."""

import html
import itertools
import re

import pytest
from nbformat.v4 import new_markdown_cell, new_output

from helpers import data
from helpers.exercises import BY_LESSON, Number
from tests.explorer.driving import assert_equals_python
from tests.lessons.test_prose import NOTEBOOKS, NUMBER, digits, quoted, shown
from tests.support import (
    LABS,
    LESSONS,
    ROOT,
    code_of,
    each_lesson,
    exercise_cells,
    read,
    require,
    tags,
)


@pytest.fixture(scope="module")
def teaching():
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(ROOT / "tools")
        import build_teaching

        patch.setattr("publishing.worked_outputs", lambda name: {})
        yield build_teaching


@pytest.fixture(scope="module")
def decks(teaching):
    return {name: teaching.slides_of(cells) for name, (_, cells) in teaching.decks().items()}


@pytest.fixture(scope="module")
def pack(teaching, tmp_path_factory):
    require(program="npm", hint="install Node.js")
    out = tmp_path_factory.mktemp("pack")
    teaching.build(out)
    return out


def settings(cell):
    return cell.metadata.get("slideshow", {})


def is_slide(cell):
    return settings(cell).get("slide_type") == "slide"


def words(page):
    return html.unescape(re.sub("<[^>]+>", "", page))


def test_each_guess_has_a_slide_and_the_next_one_answers_it(teaching, decks):
    for name, (_, cells) in teaching.decks().items():
        results = [after for cell, after in itertools.pairwise(cells) if "guess" in tags(cell)]
        assert [c.id for c in results if not (is_slide(c) and c.get("outputs"))] == []
        assert sum(slide.kind == "guess" for slide in decks[name]) == len(results)
        asking = [c for c in cells if re.search(r"\bGuess\b", settings(c).get("text", ""))]
        assert [cell.id for cell in asking if "guess" not in tags(cell)] == []


@each_lesson
def test_a_lesson_asks_for_a_guess(path, decks):
    is_all_questions = path in LABS or code_of(path) == "17"
    assert is_all_questions or "guess" in {slide.kind for slide in decks[path.stem]}


def test_each_explorer_sets_a_task_and_each_printed_result_is_introduced(decks):
    slides = [slide for deck in decks.values() for slide in deck]
    leads = [words(slide.lead) for slide in slides if slide.kind == "explorer"]
    assert leads and all(lead.startswith("Your task:") for lead in leads)
    printed = [slide for slide in slides if slide.kind == "text" and slide.body.startswith("<pre>")]
    assert printed and [slide.body for slide in printed if not slide.lead] == []


@each_lesson
def test_the_key_points_rest_on_terms_that_a_slide_has_shown(path, decks):
    main = itertools.takewhile(
        lambda s: not s.heading.startswith("Going further"), decks[path.stem]
    )
    *earlier, last = main
    assert last.heading == "Key points"
    seen = words(" ".join(f"{each.heading} {each.lead} {each.body}" for each in earlier)).casefold()
    terms = re.findall(r"<strong>([^<]*\w)</strong>", last.body)
    stems = [re.sub("(ies|es|s|e|y)$", "", term.casefold()) for term in terms]
    assert [stem for stem in stems if stem not in seen] == []


@pytest.mark.parametrize("path", LABS, ids=code_of)
def test_a_labs_deck_skips_no_step(path, decks):
    asked = [slide for slide in decks[path.stem] if slide.kind == "question"]
    assert len(asked) == len(exercise_cells(NOTEBOOKS[path]))


@each_lesson
def test_a_slides_own_words_quote_only_figures_that_the_lesson_has_reached(path):
    reached = set()
    for cell in NOTEBOOKS[path].cells:
        reached |= set(map(digits, NUMBER.findall(f"{cell.source} {shown(cell)}")))
        figures = quoted(settings(cell).get("text", ""))
        assert [each for each in figures if digits(each) not in reached] == [], cell.id


def test_notes_hold_each_answer_and_no_stray_signs(decks):
    for slide in itertools.chain(*decks.values()):
        assert not re.search(r"¶|\*\*\w|`|\$|\]\(", words(slide.notes)), slide.notes
        assert slide.notes or slide.kind != "question", slide.heading


def test_a_slide_asks_only_for_what_the_room_has_seen_and_cannot_read_off(decks):
    task = next(s for s in decks["18_your_own_model"] if "Now write" in s.body)
    assert {"45", "949", "44", "47", "39", "0.884"} <= set(NUMBER.findall(words(task.body)))
    guesses = [words(slide.body) for slide in decks["workshop"] if slide.kind == "guess"]
    assert not [text for text in guesses if "39 alarms" in text]  # the matrix has just been shown


def test_a_review_question_is_left_out(teaching):
    metadata = {"tags": ["review"], "slideshow": {"slide_type": "slide"}}
    assert teaching.slides_of([new_markdown_cell("What is recall?", metadata=metadata)]) == []


# The opening words of each slide that does not fit, or that shows raw LaTeX.
FAULTY_SLIDES = r"""() => Reveal.getSlides().filter((slide) => {
    const body = slide.querySelector(".body");
    const spills = (e) => e.scrollWidth > e.clientWidth || e.scrollHeight > e.clientHeight;
    const isRaw = /\\[a-z]{3}|\$/.test(body.innerText);
    return !body.clientHeight || spills(slide) || spills(body) || isRaw;
}).map((slide) => slide.innerText.slice(0, 80))"""
SMALLEST_TYPE = """main => Math.min(...[...main.querySelectorAll("*")]
    .filter((node) => node.checkVisibility() && node.textContent.trim())
    .map((node) => parseFloat(getComputedStyle(node).fontSize)))"""


@pytest.fixture
def open_deck(teaching, pack, decks, open_page):
    """Opens the chosen slides of every lesson as one deck, since each page is slow to load."""

    def opened(is_chosen):
        slides = [slide for path in LESSONS for slide in decks[path.stem] if is_chosen(slide)]
        deck = teaching.TEMPLATES.get_template("slides.html").render(slides=slides)
        (pack / "chosen.html").write_text(deck, encoding="utf-8")
        page = open_page((pack / "chosen.html").as_uri(), 1280, 720)
        page.evaluate("MathJax.startup.promise")
        assert page.evaluate("Reveal.getTotalSlides()") == len(slides) > 0
        return page

    return opened


def test_every_slide_fits(open_deck):
    assert open_deck(lambda slide: slide.kind != "explorer").evaluate(FAULTY_SLIDES) == []


def test_each_explorer_fits_and_can_be_read_from_the_back(open_deck):
    page = open_deck(lambda slide: slide.kind == "explorer")
    for number in range(page.evaluate("Reveal.getTotalSlides()")):
        page.evaluate("n => Reveal.slide(n)", number)
        page.locator(".present .ba-still").wait_for(state="hidden")
        frame = page.locator(".present iframe")
        main = frame.content_frame.locator("main")
        main.locator("svg text").first.wait_for(state="attached")
        box = frame.evaluate("f => f.getBoundingClientRect().toJSON()")
        zoom = box["width"] / main.evaluate("() => innerWidth")
        assert zoom * main.evaluate(SMALLEST_TYPE) > 19, number
        assert box["top"] + zoom * main.evaluate("m => m.offsetHeight") <= 720, number
        assert main.evaluate("m => m.scrollWidth <= m.clientWidth"), number


def test_an_enlarged_explorer_follows_the_mouse(pack, open_page):
    page = open_page((pack / "05_scores_and_thresholds.html").as_uri(), 1280, 720)
    page.evaluate("Reveal.slide(Reveal.getIndices(document.querySelector('.explorer')).h)")
    view = page.frame_locator("iframe")
    view.locator("#scores text").first.wait_for()
    # Playwright's own boxes ignore the frame's scale, so aim by the slide's coordinates.
    page.mouse.move(260, 400)
    page.mouse.down()
    page.mouse.move(180, 400, steps=5)
    page.mouse.up()
    assert 0.15 < assert_equals_python(view, *data.load_scores("loans")) < 0.3


def test_the_key_states_each_figure_and_shows_no_mistakes_code(pack):
    page = (pack / "answer-key.html").read_text(encoding="utf-8")
    entries = dict(re.findall(r'<article id="(\w+)">(.*?)</article>', page, re.DOTALL))
    exercises = [each for path in LESSONS for each in BY_LESSON[code_of(path)]]
    assert list(entries) == [each.id for each in exercises]
    for exercise in exercises:
        entry = words(entries[exercise.id])
        assert [m.code for m in exercise.mistakes if "-" in m.code and m.code in entry] == []
        assert [m.why for m in exercise.mistakes if entry.count(m.why) > 1] == []
        if isinstance(exercise, Number):
            stated = float(digits(re.search(r"Answer: (\S+)\. ", entry)[1]))
            assert stated == pytest.approx(
                exercise.answer, abs=0.51 / 10 ** (exercise.decimals or 0)
            )


def test_the_key_says_where_it_cuts_an_output(teaching, monkeypatch):
    step, printed = BY_LESSON["04b"][0], new_output("stream", text="a line\n" * 30)
    monkeypatch.setattr("publishing.worked_outputs", lambda name: {step.id: [printed]})
    shown = teaching.answers_in("04b", read(LABS[0]))[0]["worked"]
    assert f"(and {30 - shown.count('a line')} more lines)" in shown
    assert teaching.solution_html(step, "04b").count("a line") == 30  # as the site shows it
