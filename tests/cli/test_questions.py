"""What grade asks in whose.csv, and how far an answer reaches. Nothing here runs a notebook."""

import itertools

import pytest

from helpers.cli._marking.gradebook import Gradebook
from tests.cli.classes import FIRST, answer, notebook, rows_of, sorted_out, write_folder, zipped

LIST = "id,name,mark\n1001,Ann Lee,\n1002,Ben Roy,\n1003,Zoë Ray,\n1004,Li Wei,\n1005,Li Wei,\n"


@pytest.fixture
def whose(tmp_path):
    return tmp_path / "whose.csv"


@pytest.fixture
def week(tmp_path):
    """Gives each student's files. A week's notebooks differ from another week's."""

    def sort(names, number=1, book=LIST):
        files = {f"{name}.ipynb": notebook(f"# {number}", FIRST) for name in names}
        write_folder(tmp_path, {"class.zip": zipped(files), "book.csv": (book or "").encode()})
        roster = book and Gradebook(tmp_path / "book.csv").roster
        students, _ = sorted_out(tmp_path / "class.zip", tmp_path, roster)
        found = {each.name: [file[:-6] for file, _ in each.notebooks] for each in students}
        return {name: own for name, own in found.items() if own}

    return sort


@pytest.mark.parametrize(
    ("name", "suggestion"),
    [
        ("Annie_hw", "Ann Lee"),
        ("Mary Ann Lee", "Ann Lee"),
        ("leeann_4711_90210_work", "Ann Lee"),
        ("zoe final", "Zoë Ray"),
        ("1002 spam", "Ben Roy"),
        ("Li Wei", ""),
        ("Untitled", ""),
        ("Week 1_u999_attempt_2026-01-12-09-30-00_a", ""),
    ],
)
def test_a_suggestion_never_gives_a_mark(week, whose, name, suggestion):
    assert week([name]) == week([name]) == {}
    assert [(row["suggestion"], row["student"]) for row in rows_of(whose)] == [(suggestion, "")]


def test_an_answer_confirms_corrects_shares_or_refuses(week, whose):
    names = ["Annie", "Benny", "Li Wei", "Mary Ann Lee", "pair"]
    week(names)
    said = ["Yes", "zoe ray", "1005", "nobody", "Ben Roy; Li Wei (1004)"]
    answer(whose, dict(zip(names, said, strict=True)))
    saved = whose.read_bytes()
    assert week(names) == {
        "Ann Lee": ["Annie"],
        "Ben Roy": ["pair"],
        "Li Wei (1004)": ["pair"],
        "Li Wei (1005)": ["Li Wei"],
        "Zoë Ray": ["Benny"],
    }
    assert whose.read_bytes() == saved


def test_next_week_an_answer_holds_only_for_a_name_that_says_whose_it_is(week, whose):
    week(["Annie_00_start_here", "Untitled", "Li Wei"])
    answer(whose, {"Annie": "yes", "Untitled": "Ben Roy", "Li Wei": "1004"})
    names = ["week 2/lesson0 annie", "week 2/Untitled", "week 2/Li Wei"]
    assert week(names, 2) == {"Ann Lee": ["lesson0 annie"]}
    asked = [row for row in rows_of(whose) if not row["student"]]
    assert [row["suggestion"] for row in asked] == ["", ""]
    assert asked[0]["why"].endswith("Li Wei (1005). For other files of this name, you said 1004")
    answer(whose, {"week 2/Untitled": "Zoë Ray"}, always="yes")
    assert week(["Untitled", "Annie"], 3) == {"Ann Lee": ["Annie"], "Zoë Ray": ["Untitled"]}
    assert week(["Untitled", "Annie"], 1) == {"Ann Lee": ["Annie"], "Ben Roy": ["Untitled"]}


@pytest.mark.parametrize("first", ["Sam Lee", "Samantha Leeson"])
def test_a_name_that_two_students_might_use_is_asked_about_every_week(week, whose, first):
    book = "name,mark\nSam Lee,\nSamantha Leeson,\n"
    week(["Sam L"], book=book)
    answer(whose, {"Sam L": first})
    assert week(["Sam L"], 2, book) == {}


def test_a_nickname_that_was_answered_is_suggested_in_another_files_name(week, whose):
    week(["Seun_week1"])
    answer(whose, {"Seun": "Ben Roy"})
    assert week(["Seun_week2"], 2) == {} and rows_of(whose)[0]["suggestion"] == "Ben Roy"


def test_a_lessons_bare_number_and_a_stroked_letter_need_no_question(week):
    book = "id,name,mark\n101.0,Łukasz Nowak,\n102.0,Elif Y\u0131lmaz,\n103.0,王芳,\n104.0,Cy,\n"
    assert len(week(["Lukasz Nowak 0-Copy1", "00-elif yilmaz", "王芳00", "104"], book=book)) == 4


MARIAS = "id,name,mark\n1001,Maria Garcia,\n1002,Maria Garcia Lopez,\n"


@pytest.mark.parametrize(
    ("others", "is_asked"),
    [
        ([], True),
        (["1001 Maria Garcia"], True),
        (["1001 Maria Garcia", "Maria Garcia Lopez"], True),
        (["Maria Garcia Lopez"], False),
    ],
)
def test_an_exact_name_is_asked_about_if_it_may_be_either_of_two(week, others, is_asked):
    found = week(["Maria Garcia", *others], book=MARIAS)
    assert ("Maria Garcia" not in found.get("Maria Garcia", [])) == is_asked


def test_a_later_weeks_answer_does_not_undo_an_exact_match(week, whose):
    both = ["Maria Garcia", "Maria Garcia Lopez"]
    first = week(both, book=MARIAS)
    week(["Maria Garcia"], 2, MARIAS)
    answer(whose, {"Maria": "1002"})
    assert list(week(both, book=MARIAS)) == list(first) == both


def test_a_whole_name_is_seen_without_its_apostrophe(week, whose):
    week(["Cy ONeil week 2"], book="name,mark\nCy O'Neil,\n")
    assert "has this student's name" in rows_of(whose)[0]["why"]


def test_one_who_joins_the_list_is_no_longer_suggested_as_nobody(week, whose):
    week(["Tom Becker"])
    answer(whose, {"Tom": "nobody"})
    week(["Tom Becker"], 2, LIST + "1006,Tom Becker,\n")
    row = rows_of(whose)[0]
    assert row["suggestion"] == "Tom Becker" and "also" not in row["why"]


def test_a_row_added_by_hand_is_refused_and_not_passed_over(week, whose):
    week(["Untitled"])
    whose.write_bytes(whose.read_bytes() + b"Ann Lee.ipynb,,,Ben Roy,,\r\n")
    with pytest.raises(ValueError, match="Only grade can add a row"):
        week(["Untitled"])


def test_an_exact_name_that_was_once_anothers_is_asked_about_again(week, whose):
    week(["Ann Lee", "Ann Lee (1)"])
    answer(whose, {"Ann Lee.": "nobody", "Ann Lee (1)": "yes"})
    assert week(["Ann Lee"], 2) == {}


def test_an_answer_outlasts_moodles_ids_but_not_a_namesakes_arrival(week, whose):
    annie = "Annie Lee_{}_assignsubmission_file/a".format
    week([annie(11)])
    answer(whose, {"Annie": "yes"})
    assert list(week([annie(47)], 2)) == ["Ann Lee"]
    assert week([annie(83), annie(84)], 3) == {}


def test_a_late_file_beside_canvass_leaves_the_others_proved(week):
    book = 'Student,ID,A (7)\nPoints Possible,,2\n"Lee, Ann",11,\n"Roy, Ben",12,\nCy,13,\n'
    names = ["leeann_11_90210_a", "royben_12_90211_a", "Cy"]
    assert sorted(itertools.chain(*week(names, book=book).values())) == sorted(names)


def test_without_a_list_an_answer_joins_what_was_kept_apart(week, whose):
    names = ["Ann", "Ann (1)", "Ben", "Untitled"]
    assert list(week(names, book=None)) == names
    assert [row["suggestion"] for row in rows_of(whose)] == ["Ann", "", "", ""]
    answer(whose, {"Ann (1)": "yes", "Untitled": "ben"})
    assert week(names, book=None) == {"Ann": ["Ann (1)", "Ann"], "Ben": ["Ben", "Untitled"]}


def test_without_a_list_no_keeps_a_name_apart(week, whose):
    names = ["Ali", "Ali Khan", "Wei", "Wei Chen"]
    week(names, book=None)
    answer(whose, {"Ali Khan": "no", "Wei Chen": "No"})
    assert list(week(names, book=None)) == names


def test_a_lessons_name_is_never_learnt_as_a_nickname(week, whose):
    names = ["Ben Roy week2/00_start_here", "00_start_here", "Ann Lee"]
    week(names)
    answer(whose, {"Ben Roy": "yes"})
    week([*names, "Untitled"])
    assert {row["suggestion"] for row in rows_of(whose) if not row["student"]} == {""}


@pytest.mark.parametrize(
    ("said", "message"),
    [("Ann Li", "not one student"), ("Li Wei", "not one student"), ("yes", "has no suggestion")],
)
def test_an_answer_that_names_nobody_is_refused(week, whose, said, message):
    week(["Untitled"])
    answer(whose, {"Untitled": said})
    with pytest.raises(ValueError, match=message):
        week(["Untitled"])


def test_answers_survive_a_spreadsheet_and_names_stay_text(week, whose):
    names = ["=Ann", "Zoë hw"]
    week(names)
    assert rows_of(whose)[0]["files"] == "'=Ann.ipynb"
    answer(whose, {"'=Ann": "yes", "Zoë": "1003"})
    lines = [";".join(row) for row in (rows_of(whose)[0], *map(dict.values, rows_of(whose)))]
    whose.write_bytes("\r\n".join(lines).encode("cp1252"))
    assert week(names) == {"Ann Lee": ["=Ann"], "Zoë Ray": ["Zoë hw"]}
