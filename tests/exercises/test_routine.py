"""Steps 1 to 3 of your_table.ipynb: how a table is read, and what is asked about it."""

import re

import numpy as np
import pandas as pd
import pytest

from helpers import data
from helpers.exercises import routine
from tests.exercises.test_own_table import LATE, NEW, NOISE, TABLE, by_customer, expect, orders, y

PLAIN = TABLE[["price", "visits", "weight", "shop", "outcome"]]
DATES = pd.to_datetime(TABLE["day"])
STEPS = ["table", "columns", "rows"]


def mine(table=PLAIN, **settings):
    given = {"table": table, "label": "outcome", "positive": "returned", "cost_of_a_miss": 3}
    return routine(given | {"true_share": "same", "in_time_order": False} | settings)


def opened(table=PLAIN, **settings):
    """With every column vouched for, and nothing open."""
    checker = mine(
        table, **{"known_in_time": list(table), "time": False, "group": False} | settings
    )
    for step in STEPS:
        expect(checker.check(step), None)
    return checker


def read(column, **settings):
    table = PLAIN.assign(extra=np.resize(column, len(PLAIN)))
    checker = mine(table, **settings)
    expect(checker.check("table"), None)
    return checker.reader.transform(table)["extra"]


def mended(table, verdict):
    """The table after the last line of code that the verdict offers."""
    names = {"table": table.copy(), "pd": pd}
    exec(re.findall(r"`(table\[[^`]*)`", verdict.message)[-1], names)
    return names["table"]


@pytest.mark.parametrize(
    ("settings", "advice"),
    [
        ({"known_too_late": ["prize"]}, "Did you mean 'price'"),
        ({"known_in_time": ["income"]}, "clear all of its answers"),
        ({"known_in_time": ["price "]}, "Did you mean 'price'"),
        ({"budget": 0.1}, "either cost_of_a_miss or budget"),
        ({"budget": 5, "cost_of_a_miss": None}, "a budget is a share"),
        ({"true_share": 20}, "between 0 and 1"),
        ({"in_time_order": "yes"}, "must be True or False"),
        ({"possible": {"price": 5}}, "each with its range"),
        ({"possible": {"shop": (0, 1)}}, "does not hold numbers"),
        ({"positive": None}, "Set positive"),
        ({"leave_out": list(PLAIN)}, "no column"),
    ],
)
def test_a_setting_that_cannot_be_used_is_told_what_to_do(settings, advice):
    with pytest.raises(ValueError, match=advice):
        mine(**settings)


def test_a_list_may_be_one_name_or_none():
    assert mine(known_too_late="price", leave_out=None).features == ["visits", "weight", "shop"]


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["1,105.26", "12.50", " "], [1105.26, 12.5, np.nan]),
        (["$2,670.00", "($3,240.00)", "-$5"], [2670, -3240, -5]),
        (["1.105,26", "12,5", "?"], [1105.26, 12.5, np.nan]),
        (["36 months", "60 months", "12 months"], [36, 60, 12]),
        (["5.5%", "12%", "0"], [5.5, 12, 0]),
        (pd.to_timedelta([1, 12, 48], "h"), [1 / 24, 0.5, 2]),
    ],
)
def test_a_readable_value_never_becomes_a_gap(cells, numbers):
    found = read(cells, possible={"extra": (-10_000, 100_000)})
    np.testing.assert_allclose(found[:3], numbers)


def test_a_number_with_two_readings_is_asked_about():
    cells = ["1,250", "3,500", "800"]
    expect(mine(PLAIN.assign(extra=np.resize(cells, 3000))).check("table"), "two-readings")
    assert list(read(cells, decimal_mark=",")[:3]) == [1.25, 3.5, 800]
    assert list(read(cells, decimal_mark=".")[:3]) == [1250, 3500, 800]


def test_a_column_of_lists_is_read_as_words():
    table = PLAIN.assign(tags=[["a"] * (each % 3) for each in PLAIN["visits"]])
    assert opened(table).training_rows()[0]["tags"].nunique() == 3


FORMS = ["%d-%b-%Y", "%B %d, %Y", "%Y-%m", "%Y年%m月%d日", "%m/%d/%Y %I:%M:%S %p", "%d/%m/%Y"]


@pytest.mark.parametrize("form", FORMS)
def test_dates_in_any_form_are_asked_about(form):
    asked = mine(PLAIN.assign(day=DATES.dt.strftime(form))).check("rows")
    expect(asked, "time-not-declared")
    assert "filled in with the outcome will not do" in asked.message


@pytest.mark.parametrize("form", [*FORMS[:2], *FORMS[3:], "%d%m%Y"])
@pytest.mark.parametrize("first", ["2024-05-06", "2024-01-15"])
def test_a_time_is_read_whichever_row_comes_first(form, first):
    dates = DATES.mask(DATES.index == 0, pd.Timestamp(first))
    times = mine(PLAIN.assign(day=dates.dt.strftime(form)), time="day").times
    assert times.rank().equals(dates.rank())


@pytest.mark.parametrize("month", [DATES.dt.month, DATES.dt.month_name()], ids=["5", "May"])
def test_a_date_may_be_in_three_columns(month):
    table = PLAIN.assign(year=DATES.dt.year, month=month, day=DATES.dt.day)
    assert mine(table, time=["year", "month", "day"]).times.rank().equals(DATES.rank())


def test_a_date_with_no_time_to_count_it_from_is_not_used():
    checker = opened(PLAIN.assign(joined=TABLE["day"]))
    assert "joined" not in checker.features
    assert "does not get the dates in `joined`" in checker.check("table").message


def test_a_new_date_with_two_readings_is_not_guessed():
    table = PLAIN.assign(day=DATES, joined=DATES - pd.to_timedelta(PLAIN["visits"], "D"))
    with pytest.raises(ValueError, match="'05/01/2024', which is not a date in the form"):
        mine(table, time="day").reader.transform(table[:1].assign(joined="05/01/2024"))


def test_wholly_empty_rows_are_not_cases_without_a_label():
    checker = opened(PLAIN.reindex(range(5000)))
    assert "3,000 rows have a label" in checker.check("table").message


def test_a_lost_header_is_named_and_numbered_columns_work():
    numbered = PLAIN.dropna().drop(columns="shop").assign(outcome=y).set_axis(range(4), axis=1)
    lost = numbered[1:].set_axis([f"{each:g}" for each in [33.6, 6, 5.1, 1]], axis=1)
    expect(mine(lost, label="1", positive=1).check("table"), "no-header")
    with pytest.raises(ValueError, match="header=None"):
        mine(lost)
    assert opened(numbered, label=3, positive=1).features == ["0", "1", "2"]


@pytest.mark.parametrize("names", [list(PLAIN), range(5)], ids=["named", "numbered"])
def test_the_line_that_joins_two_spellings_of_the_label_works(names):
    table = PLAIN.assign(outcome=PLAIN["outcome"].mask(LATE, PLAIN["outcome"] + "."))
    table = table.set_axis(names, axis=1)
    asked = mine(table, label=names[-1]).check("table")
    expect(asked, "spelt-two-ways")
    assert (mended(table, asked)[names[-1]] == "returned").sum() == y.sum()


def test_two_spellings_of_a_group_are_asked_about():
    customer = "C" + TABLE["customer"].astype(str)
    table = PLAIN.assign(customer=customer.mask(LATE, customer.str.lower()))
    expect(asked := mine(table, group="customer").check("table"), "spelt-two-ways")
    assert mended(table, asked)["customer"].nunique() == customer.nunique()


def test_an_empty_label_is_not_dropped_unasked():
    table = PLAIN.assign(outcome=PLAIN["outcome"].mask(NEW))
    expect(asked := mine(table).check("table"), "empty-labels")
    assert "such as `kept`" in asked.message
    assert (mended(table, asked)["outcome"][NEW] == "kept").all()
    assert f"{(~NEW).sum():,} rows" in mine(table, unknown_labels=[None]).check("table").message


def test_several_labels_may_be_positive():
    table = PLAIN.assign(outcome=PLAIN["outcome"].mask(NEW & (y == 1), "lost"))
    checker = opened(table, positive=["returned", "lost"])
    positives = checker.training_rows()[1].sum()
    assert positives + (checker.open_test()[1] != "kept").sum() == y.sum()


@pytest.mark.parametrize(
    "column",
    [
        ["这家店的东西" + chr(0x4E00 + each) + "很好" for each in range(3000)],
        np.sort(20_000 + 7 * TABLE["order"]),
        [f"k{each // 3}" for each in TABLE["order"]],
    ],
    ids=["Chinese reviews", "a sorted income", "strings used three times"],
)
def test_what_resembles_an_id_can_be_vouched_for(column):
    assert "extra" in opened(PLAIN.assign(extra=column)).training_rows()[0]


def test_a_column_that_the_settings_made_is_asked_about():
    table = PLAIN.assign(rate=(y.groupby(TABLE["customer"]).transform("sum") + 3) / 17)
    asked = mine(table, as_read=PLAIN, known_in_time=list(PLAIN)).check("columns")
    expect(asked, "made-outside")


def twice(change):
    table = PLAIN[:1000].assign(outcome=np.where(NOISE[:1000] > 0.7, "returned", "kept"))
    both = pd.concat([table, change(table)]).sample(frac=1, random_state=0)
    return both.assign(id=np.arange(2000))


@pytest.mark.parametrize("change", [lambda t: t, lambda t: t.round(2)], ids=["exact", "rounded"])
def test_what_copies_add_is_measured_and_asked_about(change):
    table = twice(change)
    asked = mine(table, leave_out="id").check("rows")
    expect(asked, "duplicate-rows")
    with_them, without = map(float, re.findall(r"0\.\d\d", asked.message))
    assert with_them > without + 0.2
    for are_real, rows in {True: 2000, False: 1000}.items():
        checker = opened(table, leave_out="id", copies_are_real=are_real)
        assert len(checker.training_rows()[1]) == pytest.approx(0.8 * rows, rel=0.03)


def test_groups_on_both_sides_of_a_cut_in_time_are_counted():
    table = PLAIN.assign(
        hour=np.random.default_rng(0).permutation(3000), customer=np.arange(3000) % 50
    )
    said = mine(table, time="hour", group="customer").check("rows").message
    assert "600 test rows have a `customer` that is also in the training rows" in said
    apart = mine(table.assign(customer=table["hour"] // 60), time="hour", group="customer")
    assert "also in the training rows" not in apart.check("rows").message


def test_copies_that_differ_in_their_group_are_counted():
    said = mine(twice(lambda t: t), group="id", copies_are_real=True).check("rows").message
    assert "The `id` differs in 1,000 of them" in said


def test_equal_rows_with_unrelated_labels_are_not_said_to_help():
    rng = np.random.default_rng(0)
    table = PLAIN[:500].sample(3000, replace=True, random_state=0)
    table["outcome"] = rng.choice(["returned", "kept"], 3000, p=[0.3, 0.7])
    said = mine(table, group=False).check("rows").message
    with_them, without = map(float, re.findall(r"0\.\d\d(?= when)", said))
    assert with_them == pytest.approx(without, abs=0.03)


def test_copies_that_cannot_help_the_model_are_asked_about_if_they_narrow_the_intervals():
    table = PLAIN.assign(hour=np.arange(len(PLAIN)))
    late = table[2500:].query("outcome == 'returned'")[:20]
    copied = pd.concat([late] * 10, ignore_index=True)
    settings = {"time": "hour", "group": False}
    spread = pd.concat([table, copied.assign(hour=2500.5 + 2 * np.arange(200))], ignore_index=True)
    asked = mine(spread, **settings).check("rows")
    expect(asked, "duplicate-rows")
    positives = (table["outcome"] == "returned").sum()
    assert (
        f"{((positives - 20 + 20 * 11**2) / (positives + 200)) ** 0.5:.1f} times" in asked.message
    )
    at_one_time = pd.concat([table, copied], ignore_index=True)
    assert "do not clearly help" in mine(at_one_time, **settings).check("rows").message


def test_rows_that_are_equal_by_chance_are_kept_and_a_wish_to_drop_them_is_asked_about():
    coarse = PLAIN[["visits", "shop", "outcome"]]
    assert len(opened(coarse).training_rows()[1]) == 2400
    expect(mine(coarse, group=False, copies_are_real=False).check("rows"), "copies-by-chance")


def test_a_column_that_is_known_in_time_may_still_be_the_time_or_a_group():
    table = by_customer().drop(columns="order")
    expect(mine(table, known_in_time=list(table)).check("rows"), "time-not-declared")
    expect(mine(table, known_in_time=list(table), time=False).check("rows"), "group-not-declared")
    expect(mine(table, time=False, group=False).check("rows"), None)


def test_gaps_that_give_the_label_away_are_shown():
    assert "is empty in" not in mine().check("columns").message
    said = mine(PLAIN.assign(note=PLAIN["shop"].where(y == 1))).check("columns").message
    assert "`note` is empty in 0.0% of the positives and 100.0% of the negatives" in said


def test_a_word_for_not_known_is_shown_though_other_columns_stand_in_for_it(capsys):
    unknown = (y == 1) & (np.arange(len(y)) % 3 == 0)
    answers = np.resize(["yes", "no", "no", "no"], len(y))
    history = {name: np.where(unknown, "nk", np.roll(answers, n)) for n, name in enumerate("abcde")}
    checker = mine(PLAIN.assign(**history), known_in_time=[*PLAIN, *history])
    checker.summary()
    assert "e: no, yes, nk" in capsys.readouterr().out
    said = checker.check("columns").message
    assert len(re.findall(r"is `nk` in 3\d\.\d% of the positives and 0\.0% of", said)) == 3
    assert "`shop` is" not in said


def test_rows_that_the_settings_dropped_are_counted():
    assert "2,000 of the file's 3,000" in mine(PLAIN[:2000], as_read=PLAIN).check("rows").message


def test_spellings_are_joined_to_the_one_that_is_declared_positive():
    table = PLAIN.assign(outcome=PLAIN["outcome"].where(NEW, PLAIN["outcome"] + "  "))
    assert (mended(table, mine(table).check("table"))["outcome"] == "returned").sum() == y.sum()


def test_a_word_that_gives_the_label_away_is_shown():
    titles = "project " + TABLE["order"].astype(str) + np.where(y & NEW, " cancelled", "")
    assert "label are `cancelled`" in mine(PLAIN.assign(title=titles)).check("columns").message


@pytest.mark.parametrize("form", ["%d-%m-%y %H:%M", "%d/%b/%y"])
def test_the_lines_offered_for_years_of_two_digits_keep_the_century(form):
    dates = pd.Series(pd.date_range("1948-01-01", periods=3000, freq="8D"))
    names = {"table": PLAIN.assign(day=dates.dt.strftime(form)), "pd": pd}
    with pytest.raises(ValueError) as error:
        mine(names["table"], time="day")
    exec("\n".join(map(str.strip, str(error.value).splitlines()[1:])), names)
    said = mine(names["table"], time="day", known_in_time="outcome").check("rows").message
    assert f"from {dates[2400]:%Y-%m-%d} to {dates[2999]:%Y-%m-%d}" in said


def test_the_lines_offered_for_short_years_leave_other_dates_as_they_are():
    dates = pd.Series(pd.date_range("2008-01-01", periods=3000))
    day = dates.dt.strftime("%d-%b-%y").mask(dates.index % 9 == 8, dates.dt.strftime(" %B %d, %Y"))
    names = {"table": PLAIN.assign(day=day), "pd": pd}
    with pytest.raises(ValueError) as error:
        mine(names["table"], time="day")
    exec("\n".join(map(str.strip, str(error.value).splitlines()[1:])), names)
    assert (mine(names["table"], time="day").times.dt.tz_localize(None) == dates).all()


def test_the_order_of_the_rows_is_asked_about_even_if_the_label_is_steady():
    steady = np.random.default_rng(0).permutation(PLAIN["outcome"])
    table = PLAIN.assign(outcome=steady, year=1994 + np.arange(3000) // 1000)
    expect(asked := mine(table, in_time_order=None).check("rows"), "order-not-declared")
    assert "does not clearly change" in asked.message and "sorted by `year`" in asked.message
    assert set(opened(table, time="year", in_time_order=None).open_test()[0]["year"]) == {1996}


def test_people_with_no_id_are_asked_about_and_can_be_held_out_by_their_columns():
    about = np.random.default_rng(0).integers(8, size=(150, 3)).repeat(20, axis=0)
    names = ["age", "job", "income"]
    table = PLAIN.assign(**dict(zip(names, about.T, strict=True)))
    expect(asked := mine(table).check("rows"), "group-not-declared")
    assert all(f"`{name}`" in asked.message for name in names)
    checker = opened(table, group=names)
    train, test = checker.training_rows()[0][names], checker.open_test()[0][names]
    assert train.astype(int).merge(test).empty


def test_the_question_about_a_group_says_what_the_result_would_lose():
    rng = np.random.default_rng(0)
    person = rng.permutation(np.arange(150).repeat(20))
    outcome = np.where(rng.random(150)[person] < 0.3, "returned", "kept")
    asked = mine(PLAIN.assign(income=rng.permutation(150)[person], outcome=outcome)).check("rows")
    seen, unseen = re.search(r"AP of (\S+) on random.*`income`: (0.\d+)", asked.message).groups()
    assert float(seen) > 0.8 and float(unseen) < 0.5
    assert "`group = ['income']`" in asked.message


def test_rows_that_differ_in_a_late_column_are_not_removed_as_copies():
    twice = pd.concat([PLAIN, PLAIN.head(500), PLAIN.tail(200)])
    table = twice.assign(refund=np.arange(3700) % 3000 % 7)  # the last 200 differ from their twins
    checker = opened(table, known_too_late="refund", copies_are_real=False)
    assert (table["refund"].to_numpy()[3500:] != table["refund"].to_numpy()[2800:3000]).all()
    assert len(checker.training_rows()[1]) + len(checker.open_test()[1]) == 3200


def test_numbered_columns_may_be_a_group_and_blank_rows_are_mentioned():
    table = PLAIN.set_axis(range(5), axis=1).reindex(range(3010))
    verdict = mine(table, label=4, group=[1, 3]).check("table")
    assert verdict.status == "passed" and "10 wholly empty rows" in verdict.message


def test_a_column_in_a_list_is_a_group_and_still_a_feature():
    checker = opened(PLAIN.assign(income=np.arange(3000) % 150), group=["income"])
    assert not checker.training_rows()[0]["income"].isin(checker.open_test()[0]["income"]).any()


@pytest.mark.parametrize("order", [{"time": "day"}, {"time": False, "in_time_order": True}])
def test_a_class_that_stops_in_time_is_named_as_the_cause(order):
    table = PLAIN.assign(day=PLAIN.index, outcome=PLAIN["outcome"].mask(PLAIN.index > 1400, "kept"))
    last = table.index[table["outcome"] == "returned"].max()
    said = mine(table, **order).check("rows").message
    assert re.search(
        rf"the positives go from \d+ to {last}, and the negatives from \d+ to 2999", said
    )


def test_a_day_that_the_calendar_lacks_can_be_left_out():
    dates = pd.Series(pd.date_range("2015-01-01", periods=3000)).dt
    day = dates.day.mask((dates.year == 2018) & (dates.month == 2) & (dates.day > 25), 29)
    names = {"table": PLAIN.assign(year=dates.year, month=dates.month, day=day)}
    with pytest.raises(ValueError, match="no such day") as error:
        mine(names["table"], time=["year", "month", "day"])
    assert "Name the year first" in str(error.value)  # one bad row cannot show which it is
    exec(str(error.value).splitlines()[1].strip(), names)
    assert len(mine(names["table"], time=["year", "month", "day"]).times) == 2997
    assert "only 2 different times" in mine(names["table"], time="year").check("rows").message


def test_rows_with_an_empty_group_can_each_have_their_own():
    names = {"table": PLAIN.assign(customer=TABLE["customer"].mask(PLAIN.index < 900))}
    with pytest.raises(ValueError, match="a group of its own") as error:
        mine(names["table"], group="customer")
    exec(str(error.value).splitlines()[1].strip(), names)
    assert names["table"]["customer"][:900].is_unique
    assert len(opened(names["table"], group="customer").training_rows()[0]) > 2000


def test_a_stray_value_among_dates_is_named_and_no_format_is_guessed():
    with pytest.raises(ValueError, match=r"They have \['7'\]") as error:
        mine(PLAIN.assign(day=TABLE["day"].mask(PLAIN.index == 5, "7")), time="day")
    assert "to_datetime" not in str(error.value)


def test_a_label_that_drifts_down_the_file_is_asked_about():
    is_returned = np.random.default_rng(0).random(3000) < 0.6 * np.arange(3000) / 3000
    table = PLAIN.assign(outcome=np.where(is_returned, "returned", "kept"))
    expect(mine(table, in_time_order=None).check("rows"), "order-not-declared")
    assert "changes down the file" in mine(table).check("rows").message
    assert opened(table, in_time_order=True).open_test()[0].index.min() == 2400
    assert opened(table, in_time_order=False).open_test()[0].index.min() < 100


def test_the_true_share_is_always_asked_for():
    asked = mine(true_share=None).check("rows")
    expect(asked, "share-not-declared")
    assert f"{y.mean():.2%}" in asked.message and "time to get its label" in asked.message


def test_recent_rows_that_lack_labels_are_asked_about():
    is_pending = (y == 0) & (np.random.default_rng(0).random(3000) < np.arange(3000) / 3000)
    table = PLAIN.assign(day=DATES, outcome=PLAIN["outcome"].mask(is_pending, "pending"))
    settings = {"time": "day", "unknown_labels": ["pending"]}
    assert (
        f"share is only {y.mean():.2%}"
        in mine(table, true_share=None, **settings).check("rows").message
    )
    expect(asked := mine(table, **settings).check("rows"), "labels-not-ready")
    assert "By `day`, labels are lacking" in asked.message
    undated = table.assign(day=TABLE["day"].mask(is_pending, "00/00/0000"))
    assert "In the file's order, labels" in mine(undated, **settings).check("rows").message
    expect(mine(table, known_in_time="outcome", **settings).check("rows"), None)


def test_a_share_that_jumps_in_the_latest_rows_is_asked_about():
    steady = np.random.default_rng(0).permutation(PLAIN["outcome"])
    table = PLAIN.assign(day=DATES, outcome=steady)
    expect(mine(table, time="day").check("rows"), None)
    table = table.assign(outcome=table["outcome"].mask(DATES > "2024-09-15", "returned"))
    expect(asked := mine(table, time="day").check("rows"), "share-changed")
    assert re.search(r"from 2024-09-\d\d: 100.0%", asked.message)
    answered = mine(table, time="day", known_in_time="outcome").check("rows")
    assert answered.status == "passed" and "may not suit" in answered.message


def test_every_round_in_time_holds_out_some_of_the_rare_class():
    table = PLAIN.assign(outcome=PLAIN["outcome"].mask(PLAIN.index.isin(range(1300, 2400)), "kept"))
    checker = opened(table, in_time_order=True)
    labels = checker.training_rows()[1]
    counts = [labels[held].sum() for _, held in checker.folds]
    assert len(counts) == 3 and min(counts) > labels.sum() / 6


def test_repeated_texts_are_not_put_down_to_chance():
    words = np.random.default_rng(0).integers(300, size=(600, 6))
    texts = [" ".join(f"word{each}" for each in row) for row in words]
    table = pd.DataFrame({"text": texts, "outcome": PLAIN["outcome"][:600]})
    expect(mine(pd.concat([table] * 3), group=False).check("rows"), "duplicate-rows")


def test_a_few_groups_of_the_rare_class_are_shared_out():
    for seed in range(5):
        person = np.random.default_rng(seed).permutation(32).repeat(6)
        table = PLAIN[:192].assign(person=person, outcome=np.where(person < 8, "returned", "kept"))
        assert (opened(table, group="person").open_test()[1] == "returned").sum() == 24


def with_positives(count):
    labels = np.random.default_rng(0).permutation(np.arange(3000) < count)
    return PLAIN.assign(outcome=np.where(labels, "returned", "kept"))


def test_the_test_grows_for_a_rare_class_or_says_how_many_more_it_needs():
    assert (opened(with_positives(50)).open_test()[1] == "returned").sum() >= 20
    stopped = mine(with_positives(30)).check("rows")
    expect(stopped, "test-too-small")
    more = int(re.search(r"at least (\d+) more", stopped.message)[1])
    expect(mine(with_positives(30 + more)).check("rows"), None)


@pytest.mark.parametrize("setting", ["time", "group"])
def test_the_folds_respect_time_and_groups(setting):
    column = DATES if setting == "time" else TABLE["customer"]
    checker = opened(PLAIN.assign(extra=column), **{setting: "extra"})
    train = column[checker.training_rows()[0].index]
    sides = [(train.iloc[fit], train.iloc[held]) for fit, held in checker.folds]
    for fit, held in [*sides, (train, column[checker.open_test()[0].index])]:
        assert fit.max() < held.min() if setting == "time" else not fit.isin(held).any()


def test_test_rows_of_one_time_are_not_said_to_be_of_many():
    checker = opened(PLAIN.assign(month=np.arange(3000) // 600), time="month")
    checker.open_test()
    assert checker.for_the_report["group"] is None


def test_no_rows_are_handed_out_until_every_step_is_checked_and_passed():
    checker = mine(true_share=None)
    for said in ("Step 1 has not been checked", "still open: 2, 3"):
        for gate in (checker.training_rows, checker.open_test):
            with pytest.raises(ValueError, match=said):
                gate()
        for step in STEPS:
            checker.check(step)


@pytest.mark.parametrize(
    ("table", "job"),
    [
        (pd.read_csv(data.path("credit")), {"label": "status", "positive": "bad"}),
        (pd.read_csv(data.path("loans")), {"label": "bad", "positive": 1}),
        (orders().drop(columns=["day", "customer"]), {}),
    ],
    ids=["credit", "loans", "orders"],
)
def test_a_sound_table_needs_one_round_of_answers(table, job):
    first = mine(table, true_share=None, in_time_order=None, **job)
    said = "".join(first.check(step).message for step in STEPS)
    named = [name for name in table if f"`{name}`" in said]
    ids = [name for name in named if table[name].is_unique]
    opened(table, known_in_time=named, leave_out=ids, **job)
