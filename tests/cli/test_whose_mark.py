"""Seeded classes under many naming habits. No student's work may ever count for another."""

import random
import re

import pytest

from helpers.cli._marking.gradebook import Gradebook
from helpers.course import outline
from tests.cli.classes import FIRST, answer, notebook, rows_of, sorted_out, write_folder, zipped

NAMES = {
    "latin": "Ann Lee,Mary Ann Lee,Lee Ann Roy,Ben Roy,Zoë Ray,Li Wei,Wei Li,Will Lab,Cy O'Neil",
    "chinese": "张三,张三丰,李四,李四光,王五,王芳,郑伟,欧阳修,阳修",
}
WITH_A_NUMBER = [
    "{number}_{name}_{title}",
    "{name}{number}_{code}",
    "{number}_lesson{code}",
    "lesson_{code}_{number}_{name}",
    "cs_101_{number}_{name}_{code}",
    "cs_10{section}_{number}_{name}_{code}",
    "{number} {name}/week {code}/work",
    "Section {section}/{number}_{code}",
]
BY_NAME_ALONE = [
    "{name}_{title}",
    "{title} - {name}",
    "{name}_{code}",
    "{name}_{day}_01_2026_{title}",
    "{squashed}_1_{day}_2026_{code}",
    "{squashed}_202601{day}_{upload}_{code}",
    "CS 101 {name} lesson {code}",
    "{name}/{title}",
    "Section {section}/{name}_{title}",
    "Section {section}/{name}/{title}",
    "Group {section}/{title}/{name}",
]
PLATFORMS = [
    "{squashed}_{user}_{upload}_{title}",
    "{squashed}_LATE_{user}_{upload}_{number}_work",
    "team_{section}_{user}_{upload}_work",
    "{name}_{user}_assignsubmission_file/{title}",
    "Week 1_{number}_attempt_2026-01-{day}-09-30-00_{title}",
]
HABITS = WITH_A_NUMBER + BY_NAME_ALONE + PLATFORMS


def a_class(dice):
    """The students, and their files. Each notebook's second cell has its author's number."""
    names = dice.sample(NAMES[dice.choice(list(NAMES))].split(","), dice.randint(2, 8))
    names += dice.sample(names, dice.randint(0, 2))
    first_number = dice.choice([1, 200, 1020, 40211, 2023010101])
    habits = dice.choice([[dice.choice(HABITS)], [dice.choice(PLATFORMS)], HABITS])
    wrapper = dice.choice(["", "downloads/", "CS 101/week 12/", f"{first_number}/"])
    students, files = [], {}
    for place, name in enumerate(names):
        student = {"name": name, "number": first_number + place, "user": 4711 + place}
        student |= {"squashed": name.lower().replace(" ", ""), "section": dice.randint(1, 2)}
        # Nothing could tell two namesakes apart if neither path had more than the name.
        telling = [each for each in habits if each not in BY_NAME_ALONE] or WITH_A_NUMBER
        habit = dice.choice(telling if names.count(name) > 1 else habits)
        student["is_told_apart"] = names.count(name) == 1 or habit in WITH_A_NUMBER
        for code in dice.sample(["00", "13", "12"], dice.randint(1, 2)):
            title = outline()[code].file.removesuffix(".ipynb")
            parts = {"day": dice.randint(14, 17), "upload": 90210 + len(files), "title": title}
            file = wrapper + habit.format(**student, **parts, code=code)
            files[f"{file}.ipynb"] = notebook(str(student["number"]), FIRST, lesson=code)
        students.append(student)
    return students, files


def authors_by_student(folder, files, book=None):
    write_folder(folder, {"class.zip": zipped(files)})
    roster = book and Gradebook(write_folder(folder, {"book.csv": book}) / "book.csv").roster
    students, nobodys = sorted_out(folder / "class.zip", folder, roster)
    authors = [(each, {int(work.code[2]) for _, work in each.notebooks}) for each in students]
    placed = [*(each.notebooks for each in students), *nobodys.values()]
    assert sum(map(len, placed)) == len(files)
    return authors, sum(len(each.notebooks) for each in students)


def classes(seed, folder):
    dice = random.Random(seed)
    for _ in range(120):
        (folder / "whose.csv").unlink(missing_ok=True)
        yield dice, *a_class(dice)


def strays(authors):
    return [each.name for each, own in authors if own - {int(each.person.row[0])}]


@pytest.mark.parametrize("seed", range(4))
def test_without_a_list_two_students_are_never_merged(seed, tmp_path):
    for _, _, files in classes(seed, tmp_path):
        authors, _ = authors_by_student(tmp_path, files)
        assert [each.name for each, own in authors if len(own) > 1] == [], list(files)


@pytest.mark.parametrize("seed", range(4))
def test_no_mark_reaches_another_student_though_some_are_unlisted_or_namesakes(seed, tmp_path):
    matched = handed_in = 0
    for dice, students, files in classes(seed, tmp_path):
        listed = [each for each in students if dice.random() < 0.8 or not each["is_told_apart"]]
        rows = [f"{each['number']},{each['name']}," for each in listed or students]
        authors, marked = authors_by_student(
            tmp_path, files, "\n".join(["学号,姓名,成绩", *rows]).encode()
        )
        assert strays(authors) == [], (rows, list(files))
        matched, handed_in = matched + marked, handed_in + len(files)
    assert matched > 0.25 * handed_in  # or giving nobody a mark would pass


@pytest.mark.parametrize("seed", range(2))
def test_true_answers_to_the_questions_place_every_file(seed, tmp_path):
    for _, students, files in classes(seed, tmp_path):
        rows = [
            f"{each['number']},{each['name']},{each['number']}@example.com," for each in students
        ]
        book = "\n".join(["id,name,email,mark", *rows]).encode()
        authors_by_student(tmp_path, files, book)
        if (whose := tmp_path / "whose.csv").exists():
            asked = {row["files"]: row["files"].split(" | ")[0] for row in rows_of(whose)}
            author = {
                name: re.findall(rb'"source": "(\d+)"', each)[0] for name, each in files.items()
            }
            answer(whose, {row: f"{author[n].decode()}@example.com" for row, n in asked.items()})
        authors, marked = authors_by_student(tmp_path, files, book)
        assert (strays(authors), marked) == ([], len(files)), list(files)


def test_a_course_number_on_every_file_is_not_a_students_id(tmp_path):
    names = {"CS 101/team": 100, "CS 101/Ben Roy": 101, "CS 101/Mary Ben Roy": 999}
    files = {f"{name}.ipynb": notebook(str(n), FIRST) for name, n in names.items()}
    authors, _ = authors_by_student(tmp_path, files, b"id,name,mark\n100,Ann Lee,\n101,Ben Roy,\n")
    assert [own for _, own in authors] == [set(), {101}]
