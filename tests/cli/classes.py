"""Made-up notebooks and downloads, for the tests of marking."""

import io
import json
import zipfile

from nbformat.v4 import new_code_cell, new_notebook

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
