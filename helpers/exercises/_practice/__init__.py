"""Questions with fresh numbers. Each kind is a function in one of the modules imported here."""

from . import counting, deciding, doubting, modelling, ranking  # noqa: F401
from .asking import QUESTION_KINDS, leaning_seed, question
from .page import Question

__all__ = ["QUESTION_KINDS", "Question", "leaning_seed", "question"]
