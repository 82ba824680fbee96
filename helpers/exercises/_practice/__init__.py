"""Questions with fresh numbers. Each kind is a function in one of the modules imported here."""

from . import counting, deciding, doubting, modelling, ranking  # noqa: F401
from .asking import PRACTICE_WEIGHTS, QUESTION_KINDS, leaning_seed, question
from .page import Question
from .tally import TALLY_TYPE, Tally

__all__ = [
    "PRACTICE_WEIGHTS",
    "QUESTION_KINDS",
    "TALLY_TYPE",
    "Question",
    "Tally",
    "leaning_seed",
    "question",
]
