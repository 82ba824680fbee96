"""The calls that a learner makes."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Any

from helpers.language import tr

from . import _progress, _wording
from ._catalogue import find
from ._feedback import show_check, show_hint, show_solution
from ._names import watch_names
from ._notebook import as_html, asked_to_run_at, say, show, show_verdict
from ._practice import Question, Tally, leaning_seed, question
from ._replaced import REPLACED
from ._verdict import Mark, Verdict

if TYPE_CHECKING:
    from ._routine.routine import Routine
    from ._tables.own import OwnTable

_marks: dict[str, Mark] = {}  # since the kernel started, and so perhaps not saved yet
_practised: set[str] = set()  # the lessons that practice was given since then
watch_names()


def check(id: str, answer: Any) -> Verdict:
    """Judge an answer (a number, a word, a function or a lab's work), and show the verdict.

    >>> check("first_sum", 3).status  # doctest: +ELLIPSIS
    Correct. ...
    'passed'
    """
    if _is_replaced(id):
        return _say_replaced()
    verdict = show_check(find(id), answer)
    _marks[id] = Mark(verdict.status, verdict.mistake)
    return verdict


def hint(id: str) -> None:
    """Show the next hint. Each call gives one more."""
    if _is_replaced(id):
        _say_replaced()
    else:
        show_hint(find(id, "hint"))


def solution(id: str) -> None:
    """Show a solution and the reasoning behind it."""
    if _is_replaced(id):
        _say_replaced()
    else:
        show_solution(find(id, "solution"))


def _is_replaced(id: str) -> bool:
    return isinstance(id, str) and id in REPLACED


def _say_replaced() -> Verdict:
    verdict = _wording.replaced()
    show_verdict(verdict, record=None)
    return verdict


def own_table(
    table: Any,
    label: str,
    *,
    positive: Any = None,
    time: str | Sequence[str] | None = None,
    group: str | None = None,
    known_in_time: Iterable[str] = (),
    copies_are_real: bool | None = None,
) -> "OwnTable":
    """Check your work on a pandas table of your own, with `.check(step, answer)`.

    label: the column to predict. positive: the class or classes to detect, unless that is 1.
    time: a column of numbers or dates, or a date's parts, if the model will meet later rows.
    group: a column that says which rows belong together, such as one customer's.
    known_in_time: columns that a check has asked about, and that you vouch for.
    copies_are_real: True if equal rows are different cases.

    >>> import pandas as pd
    >>> parcels = pd.DataFrame({"kg": [2, 9, 1, 4], "late": [0, 1, 0, 0]})
    >>> own_table(parcels, "late").check("columns", (parcels, parcels["late"])).mistake
    ... # doctest: +ELLIPSIS
    Not yet. The features still include the label, ...
    'label-in-features'
    """
    from ._tables.own import OwnTable  # late, because pandas and scikit-learn load slowly
    from ._tables.table import Table

    return OwnTable(Table(table, label, positive, time, group, known_in_time, copies_are_real))


def routine(settings: Mapping[str, Any]) -> "Routine":
    """The bookkeeping of your_table.ipynb, given its settings by name, as `globals()` has them."""
    from ._routine.routine import Routine

    return Routine(settings)


def practice(upto: str | int, *, seed: int | None = None) -> Question:
    """Ask a question on any lesson up to `upto`, such as "05", and return it.

    The question has `.check(answer)`, `.hint()` and `.solution()`. A seed repeats one. Without a
    seed, it counts in your tally, and leans towards the ideas that you have missed or not passed.
    After a restart, a question that you had not answered is asked again.
    """
    if seed is not None:
        asked = question(upto, seed)
        show(asked.text, asked.to_html())
        return asked
    began, tally, reached = monotonic(), Tally.read(Path()), str(upto)
    lessons = _progress.standings(Path(), _marks, tally)
    seed = tally.last_asked.get(reached)
    before = None if seed is None else question(upto, seed)
    if before and reached not in _practised and before.id not in tally.first_tries:
        asked, note = (
            before,
            tr("You had not answered this one. For another, run this cell again.") + " ",
        )
    else:
        passed = {id for each in lessons for id in each.passed}
        seed = tally.last_asked[reached] = leaning_seed(upto, passed, tally.missed)
        asked, note = question(upto, seed), ""
    asked.folder = tally.path.parent
    _practised.add(reached)
    tally.save()
    note += (
        tr("To meet this question again, add `seed={seed}`.").format(seed=seed)
        + f"\n{tally.problem}"
    )
    show(f"{asked.text}\n{note}".strip(), f"{asked.to_html()}<small>{as_html(note)}</small>")
    if asked is not before:
        asked.replaces = before
        if sent := asked_to_run_at():
            asked.unseen = sent, sent + monotonic() - began
    return asked


def progress() -> None:
    """Show where you stand in the whole course, from the notebooks saved in this folder."""
    tally = Tally.read(Path())
    lessons = _progress.standings(Path(), _marks, tally)
    tally.save()
    shown = [each for each in lessons if each.is_begun]
    waiting = tr(", ").join(each.lesson.code for each in lessons if not each.is_begun)
    advice = _progress.advice(lessons, tally)
    if waiting:
        advice = tr("Not begun: {lessons}.").format(lessons=waiting) + f"\n{advice}"
    say(advice, code=_progress.table(shown) if shown else "")
