"""A question as it is shown: its words, with a table or a chart."""

import base64
import html
import io
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from helpers.language import tr, tr_later

from .._diagnosis.number_slips import percentage_slip
from .._feedback import show_check, show_hint, show_solution
from .._judge import is_an_answer, judge
from .._kinds import Choice, Number
from .._notebook import as_html, asked_to_run_at, say, show_verdict
from .._verdict import NOT_ATTEMPTED, PASSED, Verdict
from .tally import Tally

Table = Sequence[Sequence[str | float]]
_LEFT_OVER = tr_later("""That was your answer to the last question, so it has not been marked. Type
    your new answer. If it really is the same, run this cell again.""")
_UNSEEN = tr_later("""The question above is new, and you had not seen it when you ran this cell. So
    nothing has been marked. Type your answer to it, and run this cell alone.""")
_FOR_THE_LAST = tr_later("""That is the right answer to the last question, but there is a new one
    above, so it has not been marked. If it is your answer to the new one too, run
    this cell again.""")


@dataclass(frozen=True)
class Chart:
    """Named points on a square grid that runs from 0 to `size`, in black so that it prints."""

    across: str
    up: str
    points: Mapping[str, Sequence[tuple[float, float]]]
    size: float = 1
    joined: str | None = None  # a matplotlib drawstyle
    diagonal: str = ""

    @property
    def description(self) -> str:
        """All that the picture shows, so that the question can be answered without it."""
        listed = {
            name: ", ".join(f"({x:g}, {y:g})" for x, y in at) for name, at in self.points.items()
        }
        series = [
            tr("{name}: {points}.").format(name=name, points=points)
            for name, points in listed.items()
        ]
        axes = tr("A chart with {across} across and {up} up.").format(
            across=self.across, up=self.up
        )
        return " ".join([axes, *series])

    @cached_property
    def png(self) -> bytes:
        from matplotlib.figure import Figure  # slow to load, and most questions have no chart

        figure = Figure(figsize=(4.2, 4.3), dpi=100, layout="constrained")
        ax = figure.subplots()
        styles = [("s", "black"), ("o", "white"), ("X", "white")]  # squares are positives
        for (name, points), (marker, fill) in zip(self.points.items(), styles, strict=False):
            line: dict[str, Any] = {"drawstyle": self.joined} if self.joined else {"linestyle": ""}
            look: dict[str, Any] = {"marker": marker, "mfc": fill, "ms": 8, "clip_on": False}
            ax.plot(*zip(*points, strict=True), color="black", label=name, zorder=3, **line, **look)
        if self.diagonal:
            ax.axline((0, 0), slope=1, color="grey", linestyle="--", label=self.diagonal)
        ticks = [self.size * tenth / 10 for tenth in range(11)]
        ax.set(xlim=(0, self.size), ylim=(0, self.size), xticks=ticks, yticks=ticks, aspect=1)
        ax.set(xlabel=self.across, ylabel=self.up)
        ax.tick_params(labelsize=9)
        ax.xaxis.label.set_fontsize(11)
        ax.yaxis.label.set_fontsize(11)
        ax.grid(color="0.85")
        figure.legend(loc="outside upper center", ncols=3, frameon=False, fontsize=10)
        file = io.BytesIO()
        figure.savefig(file, format="png", dpi=100)
        return file.getvalue()


@dataclass
class Question:
    """`setup` comes before the table or chart, and `ask` after it. `options` explains each word."""

    setup: str
    ask: str
    exercise: Number | Choice
    table: Table = ()
    chart: Chart | None = None
    options: Mapping[str, str] = field(default_factory=dict)
    reread: str = ""  # a cell's id, if its section explains this better than the first exercise's
    section: str = ""
    lesson: str = ""
    folder: Path | None = None  # of its tally. One that a seed chose may have been seen before
    replaces: "Question | None" = None
    unseen: tuple[float, float] = (0, 0)  # from when its cell was sent, until it was shown
    _is_begun: bool = False
    _was_left_over: bool = False

    @property
    def id(self) -> str:
        return self.exercise.id

    @property
    def text(self) -> str:
        rows = [[_written(cell) for cell in row] for row in self.table]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        table = ["  ".join(map(str.rjust, row, widths)) for row in rows]
        chart = self.chart.description if self.chart else ""
        return "\n".join(filter(None, [self.setup, *table, chart, self.ask, *self._offered()]))

    def to_html(self, options: bool = True, picture: str = "") -> str:
        """With the words to choose from, if `options`. A chart is inside, or at `picture`."""
        parts = [as_html(self.setup)]
        if self.table:
            parts.append(_table_html(self.table))
        if self.chart:
            source = picture or f"data:image/png;base64,{base64.b64encode(self.chart.png).decode()}"
            alt = html.escape(self.chart.description)
            parts.append(f'<img src="{source}" alt="{alt}" style="max-width:100%">')
        return "".join([*parts, as_html("\n".join([self.ask, *self._offered() * options]))])

    def _offered(self) -> list[str]:
        return [
            tr('`"{word}"`: {meaning}').format(word=word, meaning=meaning)
            for word, meaning in self.options.items()
        ]

    def check(self, answer: Any) -> Verdict:
        """Judge an answer, and show the verdict."""
        if self.folder is None:
            return show_check(self.exercise, answer)
        tally = Tally.read(self.folder)
        left_over = "" if self._is_begun else self._if_left_over(answer, tally)
        if left_over:
            verdict = Verdict(NOT_ATTEMPTED, tr(left_over))
            show_verdict(verdict, record=None)
        else:
            verdict = show_check(self.exercise, answer)
            # A slip in how the answer is written is not a missed idea.
            if is_an_answer(self.exercise, answer) and verdict.mistake != percentage_slip().code:
                tally.first_tries.setdefault(self.id, verdict.status == PASSED)
                tally.last_answer = repr(answer)
                tally.save()
        self._is_begun, self._was_left_over = True, bool(left_over)
        if tally.first_tries or tally.problem:
            say(tally.problem or tally.score)
        return verdict

    def _if_left_over(self, answer: Any, tally: Tally) -> str:
        """Run All replaces the question, and leaves the answer in its cell."""
        if answer is ...:
            return ""
        if repr(answer) == tally.last_answer:
            return _LEFT_OVER
        if self.unseen[0] < (asked_to_run_at() or 0) < self.unseen[1]:
            return _UNSEEN
        last = self.replaces
        if last and not tally.first_tries.get(last.id):
            was_right, is_right = (judge(q.exercise, answer).status == PASSED for q in (last, self))
            return _FOR_THE_LAST if was_right and not is_right else ""
        return ""

    def hint(self) -> None:
        """Show the next hint."""
        show_hint(self.exercise)

    def solution(self) -> None:
        """Show the answer, worked out in this question's own numbers."""
        # Or Run All would count as a miss.
        if self.folder and not self._was_left_over:
            tally = Tally.read(self.folder)
            tally.first_tries.setdefault(self.id, False)
            tally.save()
        show_solution(self.exercise)

    def _ipython_display_(self) -> None:
        """Show nothing: practice has already shown this question."""


def _written(cell: str | float) -> str:
    return cell if isinstance(cell, str) else f"{cell:,g}"


def _table_html(table: Table) -> str:
    def cell_html(cell: str | float, at_an_edge: bool) -> str:
        tag = "th" if at_an_edge and isinstance(cell, str) else "td"
        text = html.escape(_written(cell))
        return f'<{tag} style="padding:3px 10px;text-align:right">{text}</{tag}>'

    rows = [
        "".join(cell_html(cell, 0 in (i, j)) for j, cell in enumerate(row))
        for i, row in enumerate(table)
    ]
    return f'<table style="margin:8px 0;font-size:1em"><tr>{"</tr><tr>".join(rows)}</tr></table>'
