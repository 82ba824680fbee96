"""Check an answer, ask for a hint, or read a solution.

An exercise is plain data, of one of the _kinds, and lives in _lessons. _judge takes an answer
through three jobs: _running gets its result, _diagnosis (or _labs) names what went wrong, and
_wording says so. _tables has the checks for any table, which the labs and own_table share.
They use _handed_in and _reading. _routine keeps the books for your_table.ipynb.
_practice makes exercises with fresh numbers, and _progress reads saved verdicts.
Only _notebook and _names, which watches for an overwritten name, know of IPython.
"""

from ._catalogue import BY_ID, BY_LESSON, register
from ._export import as_data
from ._kinds import Choice, Code, Exercise, Mistake, Number, Step
from ._notebook import as_html
from ._practice import PRACTICE_WEIGHTS, QUESTION_KINDS, TALLY_TYPE, Question, question
from ._progress import keep_practice, lesson_in_hand, progress_text
from ._replaced import MOVED, REPLACED
from ._session import check, hint, own_table, practice, progress, routine, solution
from ._verdict import (
    FAILED,
    NOT_ATTEMPTED,
    PASSED,
    RECORD_TYPE,
    RECORD_VERSION,
    Verdict,
    mark_in,
    rank,
)

__all__ = [
    "BY_ID",
    "BY_LESSON",
    "FAILED",
    "MOVED",
    "NOT_ATTEMPTED",
    "PASSED",
    "PRACTICE_WEIGHTS",
    "QUESTION_KINDS",
    "RECORD_TYPE",
    "RECORD_VERSION",
    "REPLACED",
    "TALLY_TYPE",
    "Choice",
    "Code",
    "Exercise",
    "Mistake",
    "Number",
    "Question",
    "Step",
    "Verdict",
    "as_data",
    "as_html",
    "check",
    "hint",
    "keep_practice",
    "lesson_in_hand",
    "mark_in",
    "own_table",
    "practice",
    "progress",
    "progress_text",
    "question",
    "rank",
    "register",
    "routine",
    "solution",
]
