"""Choose the questions. All papers ask the same kinds in the same order, to be fair."""

import itertools
import random

from helpers.exercises import QUESTION_KINDS, Question

from .._lesson_codes import lessons_among

Paper = list[Question]


def lessons_in(text: str) -> list[str]:
    """The lessons with questions that "03", "01-09" or "01-04,06" names."""
    return lessons_among(sorted({kind.lesson for kind in QUESTION_KINDS.values()}), text)


def set_papers(lessons: list[str], copies: int, questions: int, seed: int) -> list[Paper]:
    def lot(name: str) -> float:
        return random.Random(f"{seed} {name}").random()

    # One kind from each lesson in turn, so that no lesson is asked twice before all are asked.
    names = sorted(QUESTION_KINDS, key=lot)
    queues = [
        [n for n in names if QUESTION_KINDS[n].lesson == code] for code in sorted(lessons, key=lot)
    ]
    in_turn = filter(None, itertools.chain.from_iterable(itertools.zip_longest(*queues)))
    chosen = sorted(itertools.islice(itertools.cycle(in_turn), questions), key=lot)
    seen: set[str] = set()

    def unseen(name: str, place: str) -> Question:
        for attempt in range(20):  # a large class can use up a kind's wordings
            question = QUESTION_KINDS[name].ask(f"{seed} {place} {attempt}")
            if question.text not in seen:
                break
        seen.add(question.text)
        return question

    return [[unseen(name, f"{n} {i}") for i, name in enumerate(chosen)] for n in range(copies)]
