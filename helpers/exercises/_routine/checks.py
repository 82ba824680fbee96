"""Steps 1 to 3 of your_table.ipynb, which end when no flaw or question is open."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from helpers.language import tr

from .._judge import judge_work
from .._kinds import Doubt, Flaw, Remarks
from .._notebook import show_verdict
from .._reading.reader import DATE, TEXT
from .._tables import columns, copies, raw, related, trials
from .._tables.own import OwnTable
from .._tables.table import Table, is_empty
from .._verdict import PASSED, Verdict
from . import features, folds, rows
from .settings import NO_HEADER, Settings, with_own_names


class Stop(ValueError):
    """It ends Run All, and a notebook shows only its message."""

    def _render_traceback_(self) -> list[str]:
        return [tr("Stopped. {why}").format(why=self)]


class Checks(OwnTable):
    """Reads the table as the settings say, and asks about it."""

    def __init__(self, given: Mapping[str, Any]) -> None:
        try:
            self._read(Settings(given))
        except ValueError as error:
            raise Stop(with_own_names(str(error), given.get("table"))) from None
        self._given_table = given["table"].head(0)

    def _read(self, settings: Settings) -> None:
        self._settings = settings
        labels = settings.table[settings.label]
        self._is_blank = is_empty(labels).to_numpy()
        self._is_unknown = self._is_blank | labels.isin(settings.unknown_labels).to_numpy()
        self._raw = settings.table[~self._is_unknown]
        self.reader, self._about_reading = features.reader_for(self._raw, settings)
        self.features = list(self.reader.readings)
        self._X = self.reader.transform(self._raw)
        self._declare()
        self._removed = self._remove_copies() if settings.copies_are_real is False else ""
        self._verdicts: dict[str, Verdict] = {}

    def _declare(self) -> None:
        settings, readings = self._settings, self.reader.readings
        # Dates stay as text, and columns that are left out stay too, so that both are asked about.
        read = {name: self._X[name] for name in self.features if readings[name].kind != DATE}
        late = set(settings.too_late) - {settings.label, settings.group, *settings.time}
        frame = pd.DataFrame(dict(self._raw.items()) | read).drop(columns=list(late))
        about = settings.time, settings.group, settings.known, settings.copies_are_real
        table = Table(frame, settings.label, settings.positive, *about)
        if not table.positives:
            raise ValueError(
                tr("""Set positive to the value to detect,
                    from {classes}.""").format(classes=table.classes)
            )
        if table.times is None and settings.in_time_order:
            table.times = frame.index.to_series()
        super().__init__(table)
        self._y = table.targets()

    def _remove_copies(self) -> str | Doubt:
        # A late column is no feature, but it still shows that two rows are different cases.
        late = [name for name in self._settings.too_late if name != self._settings.label]
        known = pd.concat([self._X, self._raw[list(dict.fromkeys(late))]], axis=1)
        is_first = copies.first_of_each(known, self._y) == np.arange(len(self._y))
        if not (count := int((~is_first).sum())):
            return tr("No row is a copy of an earlier row.")
        if chance := copies.put_down_to_chance(count, known, self._y):
            return Doubt(
                tr("""`copies_are_real = False` would leave out {count:,} rows that have the same
                    features and label as an earlier row. {chance} So different cases can be equal
                    in these features, and the check cannot tell them from copies. Set it to `None`.
                    If some cases were recorded again, remove them by their id, with a line such as
                    `table = table.drop_duplicates("id")`.""").format(count=count, chance=chance),
                "copies-by-chance",
            )
        before = self._y.mean()
        self._raw, self._X = self._raw[is_first], self._X[is_first]
        self._declare()
        return tr("""{count:,} rows that equal an earlier row, apart from ids, rounding and the
            columns in `leave_out`, were left out as copies. With them, {before:.2%}
            were positives.""").format(count=count, before=before)

    def summary(self) -> None:
        """Print how each feature was read, and the labels."""
        print(*features.summary(self._raw, self._X, dict(self.reader.readings)), sep="\n")
        print(tr("labels:"), self._raw[self._settings.label].value_counts().to_dict())

    def check(self, step: str, answer: Any = None, **aim: float | None) -> Verdict:
        """Judge "table", "columns" or "rows" by the settings. An answer goes to own_table."""
        steps = {
            "table": self._about_table,
            "columns": self._about_columns,
            "rows": self._about_rows,
        }
        if answer is not None or step not in steps:
            return super().check(step, answer, **aim)
        verdict = judge_work(step, lambda _: steps[step](), None)
        message = with_own_names(verdict.message, self._given_table)
        verdict = self._verdicts[step] = replace(verdict, message=message)
        show_verdict(verdict, None)
        return verdict

    def _about_table(self) -> Remarks:
        settings, label = self._settings, self._settings.label
        if settings.lacks_a_header() and label not in settings.known:
            answer = tr("If they are real names, add the label's name to `known_in_time`.")
            yield Doubt(f"{tr(NO_HEADER)} {answer}", "no-header")
        if self._is_blank.any() and not any(
            pd.isna(each) or not str(each).strip() for each in settings.unknown_labels
        ):
            no = next(each for each in self._table.classes if each not in self._table.positives)
            column = f"table[{label!r}]"
            code = f'{column} = {column}.replace(r"^\\s*$", None, regex=True).fillna({no!r})'
            yield Doubt(
                tr("""`{label}` is empty in {count:,} rows. Does that mean that the outcome is not
                    known? Then add `None` to `unknown_labels`, and those rows are left out. (pandas
                    also reads words such as None and NA as empty.) If it stands for a label, such
                    as `{no}`, fill that in:
                    `{code}`.""").format(label=label, count=self._is_blank.sum(), no=no, code=code),
                "empty-labels",
            )
        yield from raw.spelt_two_ways(self._table, [label, settings.group])
        yield tr("""{rows:,} rows have a label. Only you can tell if each
            value is possible.""").format(rows=len(self._X))
        if settings.blank_rows:
            yield tr("""{blank_rows:,} wholly empty rows are skipped,
                and not counted.""").format(blank_rows=settings.blank_rows)
        yield from self._about_reading

    def _made(self) -> list[str]:
        """The features that the settings cell made or changed after it read the file."""
        if (before := self._settings.as_read) is None:
            return []
        return [
            name
            for name in self.features
            if name not in before or columns.has_new_values(self._raw[name], before[name])
        ]

    def _about_columns(self) -> Remarks:
        yield from columns.labels_among(self._X, self._y, self._settings.label)
        yield from columns.questions(
            self._table, self._X, self._made(), tr("add it to `leave_out`")
        )
        whole, self._left = trials.leaning(self._X, self._y)
        texts = [name for name in self._left.index[:4] if self.reader.readings[name].kind == TEXT]
        self._telling = features.telling_values(self._X, self._y, self.reader.readings)
        words = [features.telling_words(self._X[name], self._y) for name in texts]
        clues = "\n".join(filter(None, [self._telling, *words]))
        for each in columns.leaned_on(
            self._table, whole, self._left, tr("add it to `known_too_late`")
        ):
            yield Doubt(f"{each}\n{clues}".strip(), each.code) if isinstance(each, Doubt) else each
        yield clues

    def _about_rows(self) -> Remarks:
        table, settings = self._table, self._settings
        # Not answered by known_in_time, since a customer's id is truly known in time.
        if not settings.has_no_time:
            yield from related.dates(table, [], tr("set `time` to `False`"))
        if not settings.has_no_group:
            measure = partial(rows.kept_together, self._X, self._y)
            yield from related.groups(table, [], tr("set `group` to `False`"), measure)
            yield from rows.neighbours(table)
        yield from rows.order(table, settings)
        if self._removed:
            yield self._removed
        else:
            yield from copies.inspect(
                table, self._X, tr("set it to `False`, and only the first is kept")
            )
        yield from rows.share(table, settings, self._is_unknown)
        try:
            self._split = folds.divide(table)
        except Flaw as flaw:
            yield flaw
            return
        yield from rows.change(table, settings, self._split)
        yield self._split.description

    def _stop_if_open(self) -> None:
        for number, step in enumerate(["table", "columns", "rows"], start=1):
            if step not in self._verdicts:
                raise Stop(
                    tr("""Step {number} has not been checked. Choose Run →
                        Run All Cells.""").format(number=number)
                )
        steps = [self._verdicts[step].status for step in ["table", "columns", "rows"]]
        if still := [str(n) for n, status in enumerate(steps, start=1) if status != PASSED]:
            numbers = tr(", ").join(still)
            raise Stop(
                tr("""The test stays shut, because these steps are still open: {numbers}. Read their
                    boxes above, answer them all in the settings, and run all
                    the cells again.""").format(numbers=numbers)
            )
