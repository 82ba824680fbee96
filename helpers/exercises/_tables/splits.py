"""Judge a split: the held-out rows must be new to the model, and like those that it will meet."""

from typing import Any

import numpy as np
import pandas as pd
from scipy.stats import binomtest

from helpers.language import tr

from .._handed_in.rows import Rows, find
from .._kinds import Flaw, Remarks
from .._reading.values import is_number
from .columns import inspect_label_kept_out
from .table import Table, floats, listed, spread_out

ORDER = "`X_train, X_test, y_train, y_test`"
FEWEST_RARE_ROWS = 20


def inspect_split(table: Table, X_train: Any, X_test: Any, y_train: Any, y_test: Any) -> Remarks:
    yield judge_sides(table, *find_sides(table, X_train, X_test, y_train, y_test))
    if table.times is None and table.group is None:
        yield tr("With no `time` or `group`, the check takes on trust that the rows are unrelated.")


def find_sides(table: Table, X_train: Any, X_test: Any, y_train: Any, y_test: Any) -> list[Rows]:
    if isinstance(X_train, list) and X_train is X_test:
        raise Flaw(
            tr("""All four names hold the whole result. Put commas between them to share it out:
                {order} `= ...`.""").format(order=ORDER),
            "not-unpacked",
        )
    if np.ndim(X_test) == 1 and np.ndim(y_train) == 2:
        raise Flaw(
            tr("""The four parts are in the wrong order, so a name that should hold features holds
                labels. `train_test_split(X, y)` returns them as {order}.""").format(order=ORDER),
            "wrong-order",
        )
    return find(table, _train=(X_train, y_train), _test=(X_test, y_test))


def judge_sides(table: Table, train: Rows, test: Rows) -> str:
    inspect_label_kept_out(table, train, test)
    if (shared := _on_both_sides(table, train, test)).any():
        raise Flaw(
            tr("""{shared:,} held-out rows are among the training rows too. The model would be
                tested on rows that it has learnt from, and look
                better than it is.""").format(shared=shared.sum())
            if (test.twins[shared] == 1).any()
            else tr("""Your two sides hold more rows of some kinds than the table has, so rows were
                repeated or invented. If you resample, do it after the split, and to the training
                rows alone."""),
            "rows-on-both-sides",
        )
    remarks = _inspect_time_and_groups(table, train, test)
    stands_for = _stands_for(table, train, test)
    inspect_mix(table, test, stands_for)
    _inspect_left_out(table, train, test, stands_for)
    remarks += _inspect_fitted_before(table, train, test)
    counts = pd.Series(test.y).value_counts().reindex(pd.unique(train.y), fill_value=0)
    if lacking := set(test.y) - set(counts.index):
        raise Flaw(
            tr("""No training row is of the class {lacking}, so it
                cannot be learnt.""").format(lacking=listed(lacking))
        )
    if counts.min() < FEWEST_RARE_ROWS:
        raise Flaw(
            tr("""Your {test:,} held-out rows have only {fewest} of the class `{label}`, so any
                figure for it would be mostly luck. It takes at least {fewest_rare_rows}. Make the
                held-out part larger, or collect more of that class.""").format(
                test=len(test.y),
                fewest=counts.min(),
                label=counts.idxmin(),
                fewest_rare_rows=FEWEST_RARE_ROWS,
            ),
            "test-too-small",
        )
    sizes = tr("""You have {train:,} rows to learn from and {test:,} held out, with {fewest:,} of
        the rarest class. No row is
        on both sides.""").format(train=len(train.y), test=len(test.y), fewest=counts.min())
    if train.invented:
        remarks.append(
            tr("""Another {invented:,} training rows are not in the table. The check takes on trust
                that no held-out row helped to make them.""").format(invented=train.invented)
        )
    return "\n".join([sizes, *remarks])


def _on_both_sides(table: Table, train: Rows, test: Rows) -> Any:
    """Rows that only look alike may be on both sides, so long as the table has one to spare."""
    times_held_out = np.bincount(test.positions, minlength=len(table.frame))[test.positions]
    return np.isin(test.positions, train.positions) & (times_held_out >= test.twins)


def _inspect_time_and_groups(table: Table, train: Rows, test: Rows) -> list[str]:
    if min(train.is_sure.mean(), test.is_sure.mean()) < 0.5:
        raise Flaw(
            tr("""Many rows of the table have the same features, so the check cannot tell the time
                or group of yours. Hand in the labels as a pandas column, with the table's own
                index."""),
            "rows-not-found",
        )
    fitted, held, remarks = train.positions[train.is_sure], test.positions[test.is_sure], []
    if table.times is not None:
        times, last = table.times.iloc[held], table.times.iloc[fitted].max()
        if (times < last).any() or (times == last).mean() > 0.5:
            raise Flaw(
                tr("""By {time}, {early:,} of the {held:,} held-out rows are no later than the last
                    training row. In use, a model cannot learn from the future. Cut at one time, and
                    hold out the rows after it.""").format(
                    time=listed(table.time), early=(times <= last).sum(), held=len(held)
                ),
                "test-not-later",
            )
        remarks.append(
            tr("""The held-out rows are later, except that {tied:,} share the time of the last
                training row.""").format(tied=tied)
            if (tied := (times == last).sum())
            else tr("Every held-out row is later than every training row.")
        )
    if table.groups is not None:
        groups = np.unique(table.groups[held])
        back = np.intersect1d(groups, table.groups[fitted])
        said = tr("""Of the {groups:,} held-out values of `{group}`, {back:,} are in the training
            rows too.""").format(groups=len(groups), group=table.group, back=len(back))
        if len(back) and table.times is None:
            raise Flaw(
                tr("""{said} A model can recognise those groups, and look better than it will on new
                    ones. Keep each group on one side.""").format(said=said),
                "groups-on-both-sides",
            )
        remarks.append(
            tr("""{said} That is fair in a split in time: it measures the near future, for a mix of
                known and new groups. It does not measure how the model does on
                new groups alone.""").format(said=said)
            if len(back)
            else tr("""No `{group}` is on both sides, so this
                measures new groups.""").format(group=table.group)
        )
    return remarks


def _stands_for(table: Table, train: Rows, test: Rows) -> Any:
    """A mask of the rows that the held-out ones were drawn from: those of their time and groups."""
    mask, held = np.ones(len(table.frame), dtype=bool), test.positions[test.is_sure]
    if table.times is not None:
        times = table.times.iloc[held]
        mask &= table.times.between(times.min(), times.max()).to_numpy()
        mask[train.positions[train.twins == 1]] = False
    if table.groups is not None:
        mask &= np.isin(table.groups, table.groups[held])
    return mask


def inspect_mix(table: Table, test: Rows, stands_for: Any = slice(None)) -> None:
    theirs, ours = table.codes[test.positions], table.codes[stands_for]
    for code in np.argsort(np.bincount(ours)):
        count, share = (theirs == code).sum(), (ours == code).mean()
        is_large = abs(count / len(theirs) - share) > 0.1 * min(share, 1 - share)
        if is_large and binomtest(int(count), len(theirs), share).pvalue < 1e-4:
            raise Flaw(
                tr("""The class `{label}` is {share_held:.1%} of the rows to be judged, and
                    {share:.1%} of the table's rows that they stand for. Chance does not explain
                    that gap. Precision and cost move with that share, so the test would not stand
                    for new rows. If you resample, do it after the split, and to the training rows
                    alone.""").format(
                    label=table.classes[code], share_held=count / len(theirs), share=share
                ),
                "class-mix-changed",
            )


def _inspect_left_out(table: Table, train: Rows, test: Rows, stands_for: Any) -> None:
    """Rows with gaps or extreme values will keep arriving, so the test needs its share of them."""
    kept = np.append(train.positions, test.positions)
    for name in dict.fromkeys(test.origins.values()):
        column, kinds = table.frame[name], {}
        if not (gaps := column.isna().to_numpy())[test.positions].any():
            kinds[tr("an empty `{name}`").format(name=name)] = gaps
        if is_number(column) and len(kept) < len(column):
            values = floats(column)
            kinds[tr("an extreme `{name}`").format(name=name)] = (
                values < np.nanmin(values[kept])
            ) | (values > np.nanmax(values[kept]))
        for kind, mask in kinds.items():
            if mask[stands_for].mean() * len(test.y) > 15:
                raise Flaw(
                    tr("""{count:,} rows of the table have {kind_of_value}, and no held-out row has.
                        Rows like those will keep arriving, and the model would not be tested on
                        them. Keep them.""").format(count=mask.sum(), kind_of_value=kind),
                    "dropped-rows",
                )


def _inspect_fitted_before(table: Table, train: Rows, test: Rows) -> list[str]:
    """A number that has prepared the held-out rows must not be one that only they could give."""
    pooled, unseen = np.append(train.positions, test.positions), []
    some = np.flatnonzero(test.twins == 1)
    some = some[spread_out(len(some), 20_000)]
    for name, column in test.X.items():
        source = table.frame.get(test.origins.get(name, name))
        if not is_number(column) or (column.head(2000).nunique() < 3 and source is None):
            continue
        if source is not None and is_number(source):
            values = floats(source)
            used = _numbers_used(values[test.positions[some]], floats(column)[some])
            for code, number in (used or {}).items():
                suspects = values, values[pooled], values[test.positions]
                if _is_from(number, code, *suspects) and not _is_from(
                    number, code, values[train.positions]
                ):
                    raise _fitted_before(source.name, code)
            if used is not None:
                continue
        both = np.append(floats(train.X[name]), floats(column))
        if any(abs(np.nanmean(v)) < 1e-9 * np.nanstd(v) for v in (both, floats(column))):
            raise _fitted_before(name, "centred")
        unseen.append(name)
    trust = tr("""The check takes on trust that no held-out row helped to
        make {unseen}.""").format(unseen=listed(unseen))
    return [trust] if unseen else []


def _numbers_used(before: Any, after: Any) -> dict[str, float] | None:
    """What was subtracted, divided by and put in the gaps. None if something else was done."""
    if np.array_equal(before, after, equal_nan=True):
        return {}
    filled = np.isfinite(before) & np.isfinite(after)
    if filled.sum() < 3 or not np.ptp(before[filled]) or not np.ptp(after[filled]):
        return None
    scale = np.ptp(before[filled]) / np.ptp(after[filled])
    centre = before[filled].mean() - scale * after[filled].mean()
    restored, tiny = after * scale + centre, 1e-6 * np.ptp(before[filled])
    fills = restored[np.isnan(before) & np.isfinite(after)]
    if np.abs(restored - before)[filled].max() > tiny or (len(fills) and np.ptp(fills) > tiny):
        return None
    used = {"centred": centre, "scaled": scale, "filled": fills[0] if len(fills) else 0}
    return {code: each for code, each in used.items() if abs(each) > tiny and abs(each - 1) > 1e-9}


def _is_from(number: float, code: str, *columns: Any) -> bool:
    for values in (each[np.isfinite(each)] for each in columns):
        low, first, median, third, high = np.quantile(values, np.linspace(0, 1, 5))
        spreads = [values.std(), values.std(ddof=1), third - first, high - low, max(high, -low)]
        figures = spreads if code == "scaled" else [values.mean(), median, low]
        if np.isclose(figures, number, rtol=1e-7, atol=0).any():
            return True
    return False


def _fitted_before(name: Any, how: str) -> Flaw:
    said = tr("""`{name}` was scaled with a figure that comes from the held-out rows, in part or
        whole.""")
    if how == "filled":
        said = tr("""The gaps in `{name}` were filled with a figure that comes from the held-out
            rows, in part or whole.""")
    return Flaw(
        tr("""{said} So those rows have helped to prepare the model, and are no longer new to it.
            Split the values as they are, and do that step inside the
            model's pipeline.""").format(said=said.format(name=name)),
        "filled-before-split" if how == "filled" else "scaled-on-test",
    )
