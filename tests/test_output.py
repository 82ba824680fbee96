"""An output never replaces a file of another kind."""

import pytest

from helpers.cli import main
from helpers.explorer import explore
from helpers.report import evaluate

WORK = b'{"cells": ["an afternoon of work"]}'
PAGES = [evaluate([0, 1, 1], y_pred=[0, 1, 0]), explore([0, 1, 1], [0.1, 0.9, 0.4])]


@pytest.mark.parametrize("name", ["work.ipynb", "book.xlsx", "notes"])
@pytest.mark.parametrize("words", ["report p.csv --truth y --score s --html", "grade . --csv"])
def test_the_command_refuses_before_it_starts(tmp_path, capsys, words, name):
    (tmp_path / name).write_bytes(WORK)
    assert main([*words.split(), str(tmp_path / name)]) == 2
    assert "another kind of file" in capsys.readouterr().err
    assert (tmp_path / name).read_bytes() == WORK


@pytest.mark.parametrize("page", PAGES, ids=["report", "explorer"])
def test_a_page_replaces_only_a_page_or_an_empty_file(tmp_path, page):
    path = tmp_path / "any.name"
    path.write_bytes(WORK)
    with pytest.raises(FileExistsError, match=r"ends in \.html"):
        page.save(path)
    assert path.read_bytes() == WORK

    path.write_bytes(b"")
    for _ in range(2):
        page.save(path)
    assert path.read_text(encoding="utf-8") == page.to_html()


def test_marks_saved_under_another_name_may_be_saved_again(tmp_path, capsys):
    (tmp_path / "marks.txt").write_text("student,recall\nAnn,passed\n", encoding="utf-8-sig")
    main(["grade", str(tmp_path / "absent"), "--csv", str(tmp_path / "marks.txt")])
    assert "absent" in capsys.readouterr().err  # it got as far as looking for the class
