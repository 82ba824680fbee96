"""Take a learner's answer along when its exercise has moved to another lesson."""

import itertools
from typing import Any

from helpers import course

from .recognising import OldCell, exercise_in


def work_on(exercise: str, cells: list[OldCell]) -> list[Any]:
    """The learner's answer, with their own cells on either side. Empty if they gave none."""

    def own(indices: range) -> list[Any]:
        return [cells[n].cell for n in itertools.takewhile(lambda n: not cells[n].place, indices)]

    for at, each in enumerate(cells):
        if exercise_in(each.cell) == exercise and not each.is_untouched:
            return [*own(range(at)[::-1])[::-1], each.cell, *own(range(at + 1, len(cells)))]
    return []


def with_work(notebook: Any, file: str, exercise: str, work: list[Any]) -> Any:
    """With the work in place of the exercise's stub. ValueError if that has been changed."""
    cells = notebook["cells"]
    at = [exercise_in(cell) for cell in cells].index(exercise)
    stubs = course.history()[file].get(cells[at].get("id"), [])
    if course.fingerprint(cells[at]["source"]) not in stubs:
        raise ValueError("it has an answer already")
    return notebook | {"cells": [*cells[:at], *work, *cells[at + 1 :]]}
