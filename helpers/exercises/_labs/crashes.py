"""The capstone's verdict: the learner's rule on 2002, among baselines made from earlier years."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from helpers import data, metrics
from helpers.language import tr, tr_later

from .._kinds import Flaw
from .._running import crash_line, error_text
from .._tables.preparation import inspect_one_row
from .._tables.table import flat

COST_OF_A_MISS = 20
_KNOWN_AT_ONCE = ["impact_speed", "frontal", "airbag", "model_year", "seat", "belted", "age", "sex"]
_KNOWN_AFTERWARDS = {
    "injury": tr_later("The grade is written down afterwards, so a dispatcher never has it."),
    "sampling_weight": tr_later("""The weight is set afterwards, by how severe the crash turned out
        to be, so a dispatcher never has it."""),
}


@cache
def _years() -> tuple[pd.DataFrame, pd.DataFrame]:
    past = data.path("crashes")
    return pd.read_csv(past), pd.read_csv(past.with_name("crashes_2002.csv"))


def _costs(table: pd.DataFrame, flagged: Any) -> Any:
    """Each row's part of the bill for 1,000 people on the road."""
    shares = flat(table["sampling_weight"] / table["sampling_weight"].sum())
    return 1000 * shares * np.where(table["died"] == 1, COST_OF_A_MISS * ~flagged, flagged)


@cache
def _one_column_rule() -> tuple[str, list[str], Any]:
    """Flag the values of one column for which flagging paid, in the column where it paid most."""
    past, unseen = _years()
    nobody = np.zeros(len(past), dtype=bool)
    saving = pd.Series(_costs(past, nobody) - _costs(past, ~nobody))
    by_value = {column: saving.groupby(past[column]).sum() for column in _KNOWN_AT_ONCE}
    best = max(by_value, key=lambda column: by_value[column].clip(lower=0).sum())
    values = by_value[best].index[by_value[best] > 0]
    return best, list(map(str, values)), flat(unseen[best].isin(values))


@cache
def _logistic_rules() -> list[Any]:
    """Its flags for 2002, with the threshold chosen without the weights, and then with them."""
    past, unseen = _years()
    both = pd.get_dummies(pd.concat([past, unseen])[_KNOWN_AT_ONCE], dtype=float)
    X, X_unseen = np.split(both.fillna(both[: len(past)].median()).to_numpy(), [len(past)])
    model, y = make_pipeline(StandardScaler(), LogisticRegression()), past["died"]
    early = flat(past["year"] <= 1999)
    valid_score = model.fit(X[early], y[early]).predict_proba(X[~early])[:, 1]
    risk = model.fit(X, y).predict_proba(X_unseen)[:, 1]
    late, candidates = past[~early], np.arange(1, 51) / 100
    return [
        risk >= min(candidates, key=lambda each: _costs(rows, valid_score >= each).sum())
        for rows in (late.assign(sampling_weight=1), late)
    ]


def _baselines() -> dict[str, Any]:
    (column, values, flagged), (unweighted, weighted) = _one_column_rule(), _logistic_rules()
    either = tr(" or ").join(values)
    return {
        tr("flagging nobody"): np.zeros_like(flagged),
        tr("flagging everybody"): np.ones_like(flagged),
        tr("""the best one-column rule,
            `{column}` of {values}""").format(column=column, values=either): flagged,
        tr("logistic regression, threshold chosen without the weights"): unweighted,
        tr("logistic regression, threshold chosen with the weights"): weighted,
    }


def _decisions(rule: Callable[[pd.DataFrame], Any], table: pd.DataFrame) -> Any:
    if not callable(rule):
        raise Flaw(tr("Hand in a function that takes a table, without calling it."))
    try:
        result = rule(table.copy())
    except NotImplementedError:
        raise
    except Exception as error:
        raise _crash(error, len(table)) from error
    if result is ...:
        raise NotImplementedError
    if result is None:
        raise Flaw(tr("Your function returns nothing. End it with `return`."), "missing-return")
    decisions = np.atleast_1d(flat(result))
    if decisions.shape != (len(table),):
        raise Flaw(
            tr("""The table has {rows:,} rows, and your function returned {size:,} values. The
                dispatcher needs one answer for each row of the table
                that is passed in.""").format(rows=len(table), size=decisions.size),
            "wrong-rows",
        )
    if not set(decisions.tolist()) <= {0, 1}:
        raise Flaw(
            tr("""The dispatcher needs a 0 or a 1 for each row. If these are scores, choosing the
                threshold is part of your job."""),
            "not-a-decision",
        )
    return decisions.astype(bool)


def _crash(error: Exception, rows: int) -> Flaw:
    given = tr("the 2002 table") if rows > 1 else tr("a table of one row")
    stopped = tr("Given {given}, your function stopped with `{error}`.")
    if line := crash_line(error):
        stopped = tr("Given {given}, your function stopped at {where} with `{error}`.")
    stopped = stopped.format(given=given, where=line, error=error_text(error))
    if rows == 1:
        return Flaw(
            tr("""{stopped}\nCrashes are reported one at a time. Fix each figure and category
                beforehand, on the earlier years, as a fitted
                pipeline does.""").format(stopped=stopped),
            "needs-other-rows",
        )
    if "'died'" in str(error):
        return Flaw(
            tr("""{stopped}\nThat table has no `died`, since it is what the rule has to foresee.
                Pick the columns that you want, instead of dropping those
                that you do not.""").format(stopped=stopped),
            "label-in-features",
        )
    for column, why in _KNOWN_AFTERWARDS.items():
        if column in str(error):
            return Flaw(
                tr("""{stopped}\nThat table has no `{column}`. {why} A model that uses it looks good
                    on any split of past rows, and cannot be run. If you only meant to drop it, pick
                    the columns
                    that you want.""").format(stopped=stopped, column=column, why=tr(why)),
                "known-only-afterwards",
            )
    if "unknown categor" in str(error) or "unseen at fit time" in str(error):
        return Flaw(
            tr("""{stopped}\nA new year brings values that the model has not seen, among them every
                `vehicle`, which is only an id.""").format(stopped=stopped),
            "crashes-on-new-category",
        )
    return Flaw(
        tr("""{stopped}\nTry it on your own table, less what is found out
            after the call.""").format(stopped=stopped)
    )


def _on_the_road(*rules: Any, cost_fp: int = 1, cost_fn: int = COST_OF_A_MISS) -> metrics.Interval:
    """One rule's cost for 1,000 people in 2002, or the first of two's minus the second's."""
    unseen = _years()[1]
    method: Any = metrics.metric_interval if len(rules) == 1 else metrics.difference_interval
    sampling = {"sample_weight": unseen["sampling_weight"], "groups": unseen["vehicle"]}
    each = method("cost", unseen["died"], *rules, cost_fp=cost_fp, cost_fn=cost_fn, **sampling)
    return metrics.Interval(1000 * each.value, 1000 * each.low, 1000 * each.high)


def decision(crash_decision: Any) -> str:
    unseen = _years()[1]
    shown = unseen.drop(columns=["died", "sampling_weight"])
    flagged = _decisions(crash_decision, shown)
    tried = [*np.flatnonzero(flagged)[:20], *np.flatnonzero(~flagged)[:20]]
    inspect_one_row(partial(_decisions, crash_decision), shown, flagged, tried)
    rules, died = _baselines() | {tr("YOUR RULE"): flagged}, unseen["died"]
    bills = {name: _costs(unseen, flags).sum() for name, flags in rules.items()}
    to_beat = _one_column_rule()[2]
    saving, cost = _on_the_road(to_beat, flagged), _on_the_road(flagged)
    # A count is a cost of 1 for each. What a rule catches, its opposite misses.
    caught, missed = (_on_the_road(each, cost_fp=0, cost_fn=1) for each in (~flagged, flagged))
    needless = _on_the_road(flagged, cost_fn=0)
    lines = [
        tr("""For each 1,000 people on the road in 2002, {died:.1f} died. Your rule flags
            {caught_interval:.1f} of those, misses {missed_interval:.1f}, and makes
            {needless_interval:.1f} false alarms. It costs {cost_interval:.0f}. The costs, cheapest
            first:""").format(
            died=caught.value + missed.value,
            caught_interval=caught,
            missed_interval=missed,
            needless_interval=needless,
            cost_interval=cost,
        ),
        *(f"`{bills[name]:.0f}` {name}" for name in sorted(bills, key=bills.__getitem__)),
        tr("""These figures rest on {deaths} deaths among {people:,} people. Each interval is 95%,
            and allows for the weights and for people who share a vehicle.\nEach time that you
            change your rule because of this verdict, 2002 helps to choose it, and its result
            becomes a little too good. Make your choices on the
            earlier years.""").format(deaths=died.sum(), people=len(died)),
    ]
    luck = ""
    if saving.low < 0 < saving.high:
        luck = " " + tr("That interval includes zero, so the difference could be luck.")
    if saving.value <= 0:
        extra = metrics.Interval(abs(saving.value), 0 - saving.high, 0 - saving.low)
        opening = tr("""Your rule does not beat the best one-column rule. It costs {interval:.0f}
            more.""").format(interval=extra)
        raise Flaw("\n".join([opening + luck, *lines]), "no-better-than-one-column")
    opening = tr("""Against the best one-column rule you save
        {interval:.0f}.""").format(interval=saving)
    return "\n".join([opening + luck, *lines])
