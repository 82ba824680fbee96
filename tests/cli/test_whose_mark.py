"""Seeded classes under many naming habits. No student's work may ever count for another."""

import random

import pytest

from helpers.cli._marking.download import list_entries
from helpers.cli._marking.gradebook import Gradebook
from helpers.cli._marking.students import find_students
from helpers.course import outline
from tests.cli.classes import notebook, write_folder, zipped

NAMES = {
    "latin": "Ann Lee,Mary Ann Lee,Lee Ann Roy,Ben Roy,Zoë Ray,Li Wei,Wei Li,Will Lab,Cy O'Neil",
    "chinese": "张三,张三丰,李四,李四光,王五,王芳,郑伟,欧阳修,阳修",
}
PLAIN = [
    "{name}_{title}",
    "{title} - {name}",
    "{name}_{code}",
    "{name}_{day}_01_2026_{title}",
    "{squashed}_1_{day}_2026_{code}",
    "{squashed}_202601{day}_{upload}_{code}",
    "{number}_{name}_{title}",
    "{name}{number}_{code}",
    "{number}_lesson{code}",
    "lesson_{code}_{number}_{name}",
    "cs_101_{number}_{name}_{code}",
    "cs_10{section}_{number}_{name}_{code}",
    "CS 101 {name} week {code}",
    "{name}/{title}",
    "{number} {name}/week {code}/work",
    "Section {section}/{name}_{title}",
    "Section {section}/{number}_{code}",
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


def a_class(dice):
    """The students, and their files. Each notebook's second cell says whose it really is."""
    names = dice.sample(NAMES[dice.choice(list(NAMES))].split(","), dice.randint(2, 8))
    first_number = dice.choice([1, 100, 2020, 40211, 2023010101])
    habits = dice.choice([[dice.choice(PLAIN)], [dice.choice(PLATFORMS)], PLAIN + PLATFORMS])
    wrapper = dice.choice(["", "downloads/", "CS 101/week 12/"])
    students, files = [], {}
    for place, name in enumerate(names):
        student = {"name": name, "number": first_number + place, "user": 4711 + place}
        student |= {"squashed": name.lower().replace(" ", ""), "section": dice.randint(1, 2)}
        habit = dice.choice(habits)
        for code in dice.sample(["00", "03", "12"], dice.randint(1, 2)):
            title = outline()[code].file.removesuffix(".ipynb")
            parts = {"day": dice.randint(10, 13), "upload": 90210 + len(files), "title": title}
            file = wrapper + habit.format(**student, **parts, code=code)
            files[f"{file}.ipynb"] = notebook(name, lesson=code)
        students.append(student)
    return students, files


def sorted_out(folder, files, roster=None):
    write_folder(folder, {"class.zip": zipped(files)})
    students, nobodys = find_students(list_entries(folder / "class.zip", folder), roster=roster)
    authors = {each.name: [work.code[2] for _, work in each.notebooks] for each in students}
    assert sum(map(len, [*authors.values(), *nobodys.values()])) == len(files)
    return authors


@pytest.mark.parametrize("seed", range(4))
def test_without_a_roster_two_students_are_never_merged(seed, tmp_path):
    dice = random.Random(seed)
    for _ in range(150):
        _, files = a_class(dice)
        authors = sorted_out(tmp_path, files)
        assert [name for name, own in authors.items() if len(set(own)) > 1] == [], list(files)


@pytest.mark.parametrize("seed", range(4))
def test_with_a_roster_no_mark_reaches_another_student(seed, tmp_path):
    dice, matched, handed_in = random.Random(seed), 0, 0
    for _ in range(150):
        students, files = a_class(dice)
        rows = [f"{each['number']},{each['name']}," for each in students]
        write_folder(tmp_path, {"book.csv": "\n".join(["学号,姓名,成绩", *rows]).encode()})
        authors = sorted_out(tmp_path, files, Gradebook(tmp_path / "book.csv").roster)
        assert [name for name, own in authors.items() if set(own) - {name}] == [], list(files)
        matched, handed_in = matched + sum(map(len, authors.values())), handed_in + len(files)
    assert matched > 0.7 * handed_in  # or giving nobody a mark would pass


def test_a_course_number_on_every_file_is_not_a_students_id(tmp_path):
    write_folder(tmp_path, {"book.csv": b"id,name,mark\n100,Ann Lee,\n101,Ben Roy,\n"})
    files = {"CS 101/team.ipynb": notebook("Ann Lee"), "CS 101/Ben Roy.ipynb": notebook("Ben Roy")}
    authors = sorted_out(tmp_path, files, Gradebook(tmp_path / "book.csv").roster)
    assert authors == {"Ann Lee": [], "Ben Roy": ["Ben Roy"]}
