"""Every exercise, by lesson and by id."""

import difflib
import importlib
import pkgutil
import re

from helpers.language import tr

from . import _lessons
from ._kinds import Choice, Exercise
from ._replaced import REPLACED

BY_LESSON: dict[str, list[Exercise]] = {
    module.name.removeprefix("lesson_"): list(
        importlib.import_module(f"{_lessons.__name__}.{module.name}").EXERCISES
    )
    for module in pkgutil.iter_modules(_lessons.__path__)
    if module.name.startswith("lesson_")
}
BY_ID = {exercise.id: exercise for lesson in BY_LESSON.values() for exercise in lesson}
_RESERVED = {*BY_ID, *REPLACED, "student", "id", "total"}  # the last three head the CSV of marks


def register(*exercises: Exercise, lesson: str = "extra") -> None:
    """Add exercises of your own, so that `check`, `hint`, `solution` and `grade` know them.

    `lesson` is a name to group them under, or the code of the lesson that they join.
    Registering one of your ids again replaces it.
    """
    if not isinstance(lesson, str):
        raise TypeError(f'lesson is a name or a code in quotes, such as "03", not {lesson!r}.')
    for exercise in exercises:
        _require_usable(exercise)
    for exercise in exercises:
        for asked in BY_LESSON.values():
            asked[:] = [each for each in asked if each.id != exercise.id]
        BY_LESSON.setdefault(lesson, []).append(exercise)
        BY_ID[exercise.id] = exercise


def _require_usable(exercise: Exercise) -> None:
    if not isinstance(exercise, Exercise):
        raise TypeError(f"register takes a Number, a Choice or a Code, and got {exercise!r}.")
    if not re.fullmatch(r"\w+", exercise.id):
        raise ValueError(f"An id is letters, digits and underscores, unlike {exercise.id!r}.")
    if exercise.id in _RESERVED:
        raise ValueError(f"The course already uses the id {exercise.id!r}. Choose another.")
    if isinstance(exercise.hints, str):
        raise ValueError(f"The hints of {exercise.id!r} need to be a list, even if there is one.")
    words = [exercise.answer, *exercise.wrong] if isinstance(exercise, Choice) else []
    if any(word != word.strip().casefold() for word in words):
        raise ValueError(f"Write the options of {exercise.id!r} in lower case. Learners need not.")


def find(exercise_id: str, call: str = "check") -> Exercise:
    if not isinstance(exercise_id, str):
        name = getattr(exercise_id, "__name__", "")
        name = name if name in BY_ID else "recall"
        example = f'check("{name}", {name})' if call == "check" else f'{call}("{name}")'
        raise TypeError(
            tr("The exercise's id goes first, in quotes: {example}.").format(example=example)
        )
    if exercise_id not in BY_ID:
        close = difflib.get_close_matches(exercise_id, BY_ID, n=1)
        advice = (
            tr("Did you mean {name!r}?").format(name=close[0])
            if close
            else tr("Copy the id from the exercise's cell.")
        )
        raise ValueError(
            tr("There is no exercise {id!r}. {advice}").format(id=exercise_id, advice=advice)
        )
    return BY_ID[exercise_id]
