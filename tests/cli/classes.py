"""Made-up notebooks and downloads, for the tests of marking."""

import csv
import io
import json
import zipfile

from nbformat.v4 import new_code_cell, new_notebook

from helpers.cli._marking.download import list_entries
from helpers.cli._marking.questions import Questions
from helpers.cli._marking.students import find_students

IMPORT = "from helpers.exercises import check"
FIRST = 'check("first_sum", 3)'
SECOND = 'check("count_between", lambda v, a, b: ((v >= a) & (v <= b)).sum())'


def notebook(*sources, lesson="00", format=1):
    cells = [new_code_cell(each) if isinstance(each, str) else each for each in (IMPORT, *sources)]
    metadata = {"beyond_accuracy": {"lesson": lesson, "format": format}} if lesson else {}
    return json.dumps(new_notebook(cells=cells, metadata=metadata)).encode()


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, each in files.items():
            archive.writestr(name, each)
    return content.getvalue()


def write_folder(folder, files):
    """A name that ends in a slash is an empty folder."""
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        if name.endswith("/"):
            (folder / name).mkdir()
        else:
            (folder / name).write_bytes(content)
    return folder


def sorted_out(download, scratch, roster=None, lessons=None, encoding=None):
    """The students, and nobody's files. The questions go to whose.csv, as grade leaves them."""
    asking = Questions(scratch / "whose.csv")
    found = find_students(list_entries(download, scratch, (), encoding), lessons, roster, asking)
    if content := asking.new_content():
        asking.path.write_bytes(content)
    return found


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def answer(path, answers, **also):
    """Fill in the open questions, each found by how its files begin."""
    rows = rows_of(path)
    for start, student in answers.items():
        (row,) = (each for each in rows if each["files"].startswith(start) and not each["student"])
        row.update(student=student, **also)
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
