"""Lesson 19. The cut at September is fixed, so the seed drops a tenth of the flights at random.

It also sets the folds and the resamples.
"""

from functools import cache
from typing import Any

import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, KFold, TimeSeriesSplit, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from helpers import data, metrics
from helpers.metrics import average_precision_score as ap

SCHEDULE = ("carrier", "hour", "distance")
INPUTS = (*SCHEDULE, "temperature", "humidity", "wind", "rain", "visibility")
SPLITS = ("shuffled", "days", "forward")


@cache
def halves(seed: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    table = pd.read_csv(data.path("flights")).sample(frac=0.9, random_state=seed).sort_index()
    table["no_tail"] = table["tail_number"].isna()
    return table.query("month <= 9"), table.query("month > 9")


def model(name: str) -> Any:
    one_hot = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
    prepare = make_column_transformer((one_hot, ["carrier"]), remainder=StandardScaler())
    boosting = HistGradientBoostingClassifier(max_iter=30, early_stopping=False)
    return make_pipeline(prepare, {"logistic": LogisticRegression(), "boosting": boosting}[name])


@cache
def mean_ap(seed: int, name: str, split: str, columns: tuple[str, ...] = INPUTS) -> float:
    past = halves(seed)[0]
    folds = {
        "shuffled": KFold(3, shuffle=True, random_state=seed).split(past),
        "days": GroupKFold(3, shuffle=True, random_state=seed).split(past, groups=past["date"]),
        "forward": TimeSeriesSplit(3, gap=150).split(past),
    }[split]
    X, y = past[list(columns)], past["cancelled"]
    return float(cross_val_score(model(name), X, y, cv=folds, scoring="average_precision").mean())


def lead(seed: int, split: str, columns: tuple[str, ...] = INPUTS) -> float:
    return mean_ap(seed, "boosting", split, columns) - mean_ap(seed, "logistic", split, columns)


@cache
def tested(seed: int) -> pd.DataFrame:
    past, future = halves(seed)
    fitted = model("logistic").fit(past[list(INPUTS)], past["cancelled"])
    risk = fitted.predict_proba(future[list(INPUTS)])[:, 1]
    train, valid = past.query("month <= 6"), past.query("month > 6")
    early = model("logistic").fit(train[list(INPUTS)], train["cancelled"])
    valid_risk = early.predict_proba(valid[list(INPUTS)])[:, 1]
    choice = metrics.best_threshold(valid["cancelled"], valid_risk, cost_fp=1, cost_fn=20)
    return future.assign(risk=risk, flagged=risk >= choice.threshold)


def shuffling_crowns_boosting(seed: int) -> bool:
    """19: on shuffled folds, boosting has over 1.6 times logistic regression's AP."""
    return lead(seed, "shuffled") > 0.6 * mean_ap(seed, "logistic", "shuffled")


def the_lead_shrinks(seed: int) -> bool:
    """19: with whole days held out, and forward in time, the APs are within 0.03."""
    return abs(lead(seed, "days")) < 0.03 and abs(lead(seed, "forward")) < 0.03


def the_weather_gives_the_day_away(seed: int) -> bool:
    """19: without the weather, boosting leads by under 0.03 even on shuffled folds."""
    return lead(seed, "shuffled", SCHEDULE) < 0.03


def the_date_alone_scores(seed: int) -> bool:
    """19: the day's share in one half of the flights has three times chance's AP on the other."""
    past = halves(seed)[0]
    seen = past.sample(frac=0.5, random_state=seed)
    unseen = past.drop(seen.index)
    cheat = unseen["date"].map(seen.groupby("date")["cancelled"].mean())
    return bool(ap(unseen["cancelled"], cheat) > 3 * unseen["cancelled"].mean())


def humidity_is_the_best_column(seed: int) -> bool:
    """19: of the numeric columns, either way up, humidity has the best AP on the training rows."""
    past = halves(seed)[0]
    aps = {(c, way): ap(past["cancelled"], way * past[c]) for c in INPUTS[1:] for way in (1, -1)}
    return max(aps, key=aps.__getitem__) == ("humidity", 1)


def the_test_is_sobering(seed: int) -> bool:
    """19: the test AP is below every split's, and within 0.02 of humidity's."""
    rows = tested(seed)
    found = ap(rows["cancelled"], rows["risk"])
    is_lower = all(found < mean_ap(seed, "logistic", split) for split in SPLITS)
    return is_lower and abs(found - ap(rows["cancelled"], rows["humidity"])) < 0.02


def days_widen_the_intervals(seed: int) -> bool:
    """19: redrawing days makes the interval for AP over 1.3 times as wide."""
    rows = tested(seed)

    def width(groups: Any) -> float:
        low, high = metrics.bootstrap_interval(
            ap, rows["cancelled"], rows["risk"], groups=groups, random_state=seed
        )
        return high - low

    return width(rows["date"]) > 1.3 * width(None)


def days_put_the_saving_in_doubt(seed: int) -> bool:
    """19: the warnings save something, and with days as the groups the interval holds zero."""
    rows = tested(seed)
    flags = 0 * rows["flagged"], rows["flagged"]
    saved = metrics.difference_interval(
        "cost", rows["cancelled"], *flags, cost_fn=20, groups=rows["date"]
    )
    return saved.low < 0 < saved.value


def precision_follows_prevalence(seed: int) -> bool:
    """19: December has about October's recall and FPR, and over three times its precision."""
    rows = tested(seed)
    rates = rows.groupby(["month", "cancelled"])["flagged"].mean()
    precision = rows.query("flagged").groupby("month")["cancelled"].mean()
    gaps = (rates[12] - rates[10]).abs()
    return bool(gaps[0] < 0.03 and gaps[1] < 0.1 and precision[12] > 3 * precision[10])


def no_split_catches_the_tail(seed: int) -> bool:
    """19: the missing tail number at least triples the AP under every split."""
    return all(
        mean_ap(seed, "logistic", split, (*INPUTS, "no_tail"))
        > 3 * mean_ap(seed, "logistic", split)
        for split in SPLITS
    )


CLAIMS = [
    shuffling_crowns_boosting,
    the_lead_shrinks,
    the_weather_gives_the_day_away,
    the_date_alone_scores,
    humidity_is_the_best_column,
    the_test_is_sobering,
    days_widen_the_intervals,
    days_put_the_saving_in_doubt,
    precision_follows_prevalence,
    no_split_catches_the_tail,
]
