"""The tables and links that follow from the notebooks."""

import shutil

import nbformat
import pytest

from tests.support import ROOT, lesson, minutes, read


@pytest.fixture
def outline(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "tools")
    import outline

    return outline


def test_they_are_up_to_date(outline):
    stale = [path.name for path, text in outline.written(ROOT) if text != path.read_text("utf-8")]
    assert stale == [], "Run: uv run python tools/run_notebooks.py, with the lesson's code"


def test_a_new_lesson_takes_its_place_everywhere(outline, tmp_path):
    for folder in ("notebooks", "docs/teaching"):
        (tmp_path / folder).mkdir(parents=True)
    kept = [lesson(code) for code in ("00", "01", "02")]
    for path in [*kept, ROOT / "README.md", ROOT / "docs/teaching/plans.md"]:
        shutil.copyfile(path, tmp_path / path.relative_to(ROOT))
    new = tmp_path / "notebooks" / "01b_odds.ipynb"
    notebook = read(ROOT / "tools" / "templates" / "lesson.ipynb")
    nbformat.write(notebook, new)
    with pytest.raises(SystemExit, match="must begin with '# 01b · '"):
        outline.write(tmp_path)
    notebook.cells[0].source = "# 01b · Odds\n\n**What are odds of 3 to 1?**"
    nbformat.write(notebook, new)
    with pytest.raises(SystemExit, match="end with a line such as"):
        outline.write(tmp_path)
    notebook.cells[0].source = "# 01b · Odds\n\n**What are the odds?**\n\n*约需7分钟。*"
    nbformat.write(notebook, new)
    with pytest.raises(SystemExit, match="checks 'its_id'"):
        outline.write(tmp_path)
    new.write_text(new.read_text("utf-8").replace("its_id", "first_sum"), "utf-8")
    outline.write(tmp_path)

    start, before, added, after = map(read, sorted(new.parent.iterdir()))
    link = "[01b · Odds](01b_odds.ipynb)"
    assert before.cells[-1].source == f"Next: {link}. What are the odds?"
    assert after.cells[1].source.startswith(f"Previous: {link} |")
    assert kept[1].name in added.cells[1].source and kept[2].name in added.cells[-1].source
    assert added.metadata.beyond_accuracy == {"lesson": "01b", "format": 1}
    assert minutes(new) == 5  # by the rule, whatever was typed
    assert added.cells[0].source.endswith("?**\n\n*约需5分钟。*")
    assert added.cells[0].id == "l01b-title"
    assert "odds.ipynb) | What are the odds? | 5 |" in (tmp_path / "README.md").read_text("utf-8")
    in_part_one = minutes(kept[1]) + 5 + minutes(kept[2])
    assert any(f"model makes | {in_part_one} |" in cell.source for cell in start.cells)
    week = f"| 1 | 00, 01, 01b, 02 | {minutes(kept[0]) + in_part_one} |"
    assert week in (tmp_path / "docs/teaching/plans.md").read_text("utf-8")
