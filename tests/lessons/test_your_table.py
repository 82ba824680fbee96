"""your_table.ipynb, run on other tables with nothing changed but its settings."""

import re
import subprocess
import sys

import joblib
import numpy as np
import pandas as pd
import pytest

from helpers import data
from tests.exercises.test_own_table import orders
from tests.messages import in_both
from tests.support import YOUR_TABLE, read, run_your_table

CELLS = {cell.id: cell for cell in read(YOUR_TABLE).cells}
ORDERS = orders()[["price", "visits", "weight", "shop", "outcome"]]


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(table=ORDERS, **settings):
    answered = {"known_in_time": list(table), "true_share": "same", "in_time_order": False}
    job = {"group": False, "label": "outcome", "positive": "returned", "cost_of_a_miss": 3}
    return run_your_table(table=table, **answered | job | settings)


def figures(names):
    model = names["report"].to_dict()["models"][0]
    return model | {name: each["value"] for name, each in model["metrics"].items()}


def standings(capsys):
    return re.findall(
        r"^Against .*?: (better|worse|cannot tell|no better)\.", capsys.readouterr().out, re.M
    )


def flights(more=""):
    notebook = read(YOUR_TABLE)
    lines = CELLS["yours-flights"].source.split("```")[1].removeprefix("python")
    next(c for c in notebook.cells if c.id == "yours-settings").source += lines + more
    return run_your_table(notebook)


def test_as_it_stands_the_model_clearly_wins_and_the_model_answer_is_true(capsys):
    names, text = run_your_table(), CELLS["yours-answer"].source
    assert standings(capsys) == ["better", "better"]
    assert names["mine"].check("sentences", (text, names["report"])).status == "passed"
    assert f"{names['chosen']} model" in text and f"score of {names['threshold']} or" in text
    assert f"On {len(names['truth'])} loans" in text
    assert names["mine"]._column == "years_in_job" and "years in their job" in text


@pytest.mark.filterwarnings("ignore:Glyph")  # the pictures have no font for it
@pytest.mark.parametrize("aim", [{}, {"cost_of_a_miss": None, "budget": 0.1}])
def test_it_chooses_and_saves_the_same_model_in_another_language(aim):
    def outcome():
        names = run(save_as="mine", **aim)
        flags = joblib.load("mine.joblib").predict(ORDERS).tolist()
        return names["chosen"], names["threshold"], figures(names)["advice"], flags

    english, other = in_both(outcome)
    assert other == english


def test_the_flights_end_as_the_notebook_says(capsys):
    saving = figures(flights())["no_model"]["lead"]
    assert abs(saving["low"]) < saving["value"] / 4
    assert standings(capsys)[1] == "cannot tell"


def test_with_time_alone_rows_of_one_day_are_not_taken_as_independent():
    by_day, by_time = (figures(flights(more))["metrics"] for more in ("", "group = None"))
    for name in ("cost", "recall"):
        widths = [each[name]["high"] - each[name]["low"] for each in (by_day, by_time)]
        assert widths[1] > 0.9 * widths[0]


LOAD = """
import sys
sys.modules["helpers"] = None  # as on a machine that has never had the course
{lines}
print(*flags, sep="")
"""


def test_a_new_process_flags_raw_rows_as_the_notebook_did(capsys):
    table = ORDERS.assign(
        price=ORDERS["price"].map("${:,.2f}".format, "ignore"),
        weight=ORDERS["weight"].mask(ORDERS.index % 4 == 0, 999),
        shop=ORDERS["shop"].mask(ORDERS.index % 9 == 0),
    )
    names = run(table, possible={"weight": (0, 50)}, prefer="logistic regression", save_as="mine")
    lines = re.search(r"import joblib.*\n.*\n.*", capsys.readouterr().out)[0]
    names["test_rows"].to_csv("new_rows.csv", index=False)
    program = [sys.executable, "-c", LOAD.format(lines=lines)]
    flags = subprocess.run(program, capture_output=True, text=True, check=True).stdout.strip()
    assert [each == "1" for each in flags] == list(names["test_score"] >= names["threshold"])
    assert flags.count("1") == sum(figures(names)["confusion"][cell] for cell in ("tp", "fp"))
    model, row = joblib.load("mine.joblib"), names["test_rows"][:1]
    scores = [model.predict_proba(row.assign(weight=each))[0, 1] for each in (999, None, 5)]
    assert scores[0] == scores[1] != scores[2]
    with pytest.raises(ValueError, match="lack the columns"):
        model.predict(row.drop(columns="shop"))


def test_the_page_says_what_the_result_rests_on_and_gives_one_threshold(tmp_path, capsys):
    names = run(ORDERS.rename(columns={"visits": "<b>visits"}), save_as="mine")
    page, printed = (tmp_path / "mine.html").read_text("utf-8"), capsys.readouterr().out
    about = dict(re.findall(r"<dt>(.*?)</dt><dd>(.*?)</dd>", page, re.S))
    assert names["chosen"] in about["Model"] and "picked at random" in about["Split"]
    assert all("&lt;b&gt;visits" in about[each] for each in ("Leans on", "Vouched for"))
    assert "Against no model" in about["Rivals"] and "<b>visits" not in page
    said = re.findall(r"(?:threshold(?: of)?|score is) (0\.\d+)", printed + about["Model"])
    assert len(said) > 3 and set(said) == {str(names["threshold"])}


def test_a_column_may_have_the_name_of_an_argument(tmp_path):
    run(ORDERS.rename(columns={"price": "self", "visits": "X", "shop": "name"}), save_as="mine")
    assert "self" in (tmp_path / "mine.html").read_text("utf-8")


def test_it_replaces_its_own_files_and_no_others(tmp_path):
    names = run(save_as="mine")

    def save():
        names["mine"].save(names["model"], names["report"])

    save()
    (tmp_path / "mine.joblib").unlink()
    page = tmp_path / "mine.html"
    for theirs in (b"my notes", page.read_bytes().replace(b"Findings", b"My findings")):
        page.write_bytes(theirs)
        with pytest.raises(ValueError, match="already exists"):
            save()
        assert list(tmp_path.iterdir()) == [page] and page.read_bytes() == theirs


def test_a_balanced_table_is_weighted_to_the_true_share():
    whole = orders(20_000)[list(ORDERS)].sample(frac=1, random_state=0)
    is_returned = whole["outcome"] == "returned"
    whole = whole[~is_returned | (whole.index % 6 == 0)]
    balanced = whole.groupby("outcome").head((whole["outcome"] == "returned").sum())
    share = (whole["outcome"] == "returned").mean()
    names = run(balanced, true_share=share, cost_of_a_miss=10)
    flagged = whole["outcome"][names["model"].predict(whole) == 1]
    assert figures(names)["precision"] == pytest.approx((flagged == "returned").mean(), abs=0.06)


def test_every_training_row_helps_to_choose_and_the_winner_is_fitted_on_them_all():
    names = run(prefer="logistic regression")
    scaler = names["model"][-1].estimator_[0].transformers_[0][1][-1]
    assert len(names["scores"]["boosting"]) == scaler.n_samples_seen_ == len(names["y_train"])


def test_one_unusual_period_does_not_choose_the_model():
    names = run(in_time_order=True, cost_of_a_miss=1)
    mine, y = names["mine"], names["mine"].y_valid
    is_first = np.arange(len(y)) < len(mine.folds[0][1])
    is_some_later = ~is_first & (np.arange(len(y)) % 5 == 0)
    scores = dict.fromkeys(names["candidates"], np.full(len(y), 0.5))
    scores |= {"one column": 0.9 * y * is_first, "boosting": 0.9 * y * is_some_later}
    assert scores["one column"].sum() > scores["boosting"].sum()
    assert mine.choose(names["candidates"], scores) == "boosting"


def test_the_one_column_rival_uses_every_word_of_its_column(capsys):
    rng = np.random.default_rng(0)
    customer = rng.integers(100, size=len(ORDERS))
    is_returned = rng.random(len(ORDERS)) < np.where(customer % 3, 0.05, 0.9)
    table = ORDERS.assign(
        customer=[f"name{'abcdefghij'[n // 10]}{'abcdefghij'[n % 10]}" for n in customer],
        outcome=np.where(is_returned, "returned", "kept"),
    )
    names = run(table)
    assert names["chosen"] == "one column" and figures(names)["roc_auc"] > 0.88


def test_dates_that_the_settings_converted_must_be_converted_in_new_rows(capsys):
    days = pd.Series(pd.date_range("2015-01-01", periods=len(ORDERS)))
    table = ORDERS.assign(day=days, due=days + pd.to_timedelta(ORDERS["visits"], "D"))
    as_read = table.assign(**{name: table[name].dt.strftime("%m/%d/%Y") for name in ("day", "due")})
    run(table, as_read=as_read, time="day", save_as="mine")
    assert "changed `due`, `day`. Do the same to new rows" in capsys.readouterr().out


def test_free_text_may_be_empty_in_all_the_early_rows():
    notes = "note about order " + ORDERS.index.astype(str)
    names = run(ORDERS.assign(note=notes.where(ORDERS.index > 1500)), in_time_order=True)
    assert names["mine"].kinds(["note"])[2] == ["note"] and figures(names)["roc_auc"] > 0.6


def test_a_rule_on_one_column_is_given_in_words(capsys):
    is_returned = (ORDERS["visits"] == 0) | (ORDERS["visits"] >= 6)
    run(ORDERS.assign(outcome=is_returned), positive=True)
    assert f"in `visits`: 0; 6 to {ORDERS['visits'].max()}." in capsys.readouterr().out
    run(
        ORDERS.assign(outcome=(ORDERS["shop"] == "app") ^ (ORDERS.index % 9 == 0)),
        positive=True,
        prefer="one column",
    )
    assert "in `shop`: `app`." in capsys.readouterr().out


def test_a_model_that_uses_a_date_does_not_expire():
    table, wait = orders()[[*ORDERS, "day"]], ORDERS["visits"]
    table["placed"] = pd.to_datetime(table["day"]) - pd.to_timedelta(wait, "D")
    names = run(table.drop(columns="visits"), time="day")
    model, rows = names["model"], names["test_rows"]
    assert names["X_train"]["placed"].equals(-1.0 * wait[names["X_train"].index])
    later = {
        name: pd.to_datetime(rows[name]) + pd.Timedelta(days=400) for name in ("day", "placed")
    }
    np.testing.assert_allclose(model.predict_proba(rows.assign(**later))[:, 1], names["test_score"])


def test_boosting_does_not_break_on_a_rare_class():
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(40_000, 4))).add_prefix("x")
    risk = 2.5 * table["x0"] + 1.5 * table["x1"] - 10.3 + rng.logistic(size=len(table))
    names = run(table.assign(outcome=(risk > 0) * 1), positive=1, prefer="boosting")
    assert names["y_train"].mean() < 0.003 and figures(names)["roc_auc"] > 0.93


@pytest.mark.parametrize("script", ["English", "Chinese"])
def test_free_text_is_used_as_text(script):
    reviews = pd.read_csv(data.path("reviews"))[["text", "under_five"]]
    if script == "Chinese":  # a character for each word, with no spaces
        words = reviews["text"].str.lower().str.findall("[a-z]+")
        letter = {w: chr(0x4E00 + at) for at, w in enumerate(words.explode().unique())}
        reviews["text"] = ["".join(map(letter.get, each)) for each in words]
    names = run(reviews, label="under_five", positive=1, cost_of_a_miss=2, copies_are_real=False)
    assert figures(names)["roc_auc"] > 0.72


def test_a_budget_is_spent_and_a_rule_is_not_set_against_itself(capsys):
    names = run(cost_of_a_miss=None, budget=0.1)
    assert (names["test_score"] >= names["threshold"]).mean() == pytest.approx(0.1, abs=0.03)
    assert len(standings(capsys)) == 2
    run(cost_of_a_miss=None, budget=0.1, prefer="one column")
    assert len(standings(capsys)) == 1


def test_tied_scores_that_cannot_fill_the_budget_lose_to_scores_that_can():
    table = ORDERS.assign(rare_sign=(ORDERS["outcome"] == "returned") & (ORDERS.index % 20 == 0))
    names = run(table, cost_of_a_miss=None, budget=0.05)
    assert (names["test_score"] >= names["threshold"]).mean() > 0.03


def test_a_tie_that_is_just_over_the_budget_does_not_hide_the_best_rival(capsys):
    rng = np.random.default_rng(0)
    late = rng.random(6000) < 0.12
    table = pd.DataFrame({"late": 1 * late, "echo": late + rng.normal(0, 0.7, 6000)})
    table["outcome"] = rng.random(6000) < np.where(late, 0.7, 0.1)
    names = run(table, positive=True, cost_of_a_miss=None, budget=0.1)
    assert names["mine"]._column == "late"
    assert standings(capsys) == ["better", "cannot tell"]


def test_with_a_budget_the_one_column_can_find_a_wide_band():
    rng = np.random.default_rng(0)
    age = rng.integers(20, 80, 6000)
    risk = np.where((age > 48) & (age < 64), 0.6, 0.05)
    table = pd.DataFrame({"age": age, "outcome": rng.random(6000) < risk})
    names = run(table, positive=True, cost_of_a_miss=None, budget=0.1, prefer="one column")
    assert figures(names)["precision"] > 0.5


def test_a_budget_that_no_score_fits_is_not_called_a_tie(capsys):
    run(ORDERS[["shop", "outcome"]], cost_of_a_miss=None, budget=0.05)
    assert "The model flags no test row" in capsys.readouterr().out


@pytest.mark.parametrize("aim", [{"cost_of_a_miss": 0.05}, {"cost_of_a_miss": 90}])
def test_a_table_of_noise_is_never_advised(aim, capsys):
    table = ORDERS.assign(outcome=np.random.default_rng(1).permutation(ORDERS["outcome"]))
    assert figures(run(table, save_as="noise", **aim))["advice"] != "use"
    assert "better" not in standings(capsys)


def test_an_open_question_ends_run_all_before_the_test(capsys):
    table = ORDERS.assign(refund=ORDERS["weight"].where(ORDERS["outcome"] == "returned"))
    with pytest.raises(ValueError, match="The test stays shut"):
        run(table, known_in_time=list(ORDERS))
    assert "is: `refund`" in capsys.readouterr().out
