"""The checker, given answers as learners write them."""

import subprocess
import sys
from collections import Counter
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from helpers import metrics
from helpers.exercises import BY_ID, REPLACED, _feedback, as_html, check, hint, solution


@pytest.fixture(autouse=True)
def _new_session(monkeypatch):
    monkeypatch.setattr(_feedback, "_hints_given", Counter())


def counts_by_loop(y_true, y_pred):
    pairs = list(zip(y_true, y_pred, strict=True))
    return [pairs.count((truth, said)) for truth in (0, 1) for said in (0, 1)]


def emptying_its_input(y_true):
    share = np.mean(y_true)
    y_true[:] = 0
    return max(share, 1 - share)


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("confusion_counts", counts_by_loop),
        ("confusion_counts", lambda y, p: np.bincount(2 * y + p, minlength=4)),
        ("confusion_counts", lambda y, p: map(float, counts_by_loop(y, p))),
        ("baseline_accuracy", lambda y: max(y.count(0), y.count(1)) / len(y)),
        ("baseline_accuracy", lambda y: pd.Series(y).value_counts(normalize=True).max()),
        ("baseline_accuracy", emptying_its_input),
        ("recall", lambda y, p: Fraction(int(y @ p), int(y.sum()))),
        ("recall", lambda y, p: np.float32(p[y == 1].mean())),
        ("spam_precision", 150 / 158),
        ("spam_precision", np.float32(0.95)),
        ("count_the_ill", np.array([50])),
        ("count_the_ill", pd.Series([50])),
        ("spam_precision", Decimal("0.95")),
        ("report_2_mended", 0.4975),
        ("name_the_outcome", " FP "),
    ],
)
def test_any_correct_approach_passes(name, answer):
    assert check(name, answer).status == "passed"


def unfinished(y_true, y_pred):
    raise NotImplementedError


@pytest.mark.parametrize("stub", [..., lambda y, p: ..., unfinished])
def test_a_stub_is_not_attempted(stub):
    assert check("recall", stub).status == "not attempted"


def on_a_grid(y_true, y_score, floor):
    return next(t for t in np.linspace(1, 0, 101) if (y_score[y_true == 1] >= t).mean() >= floor)


def returning_too_soon(y_true, y_score):
    wins, negatives = 0, y_score[y_true == 0]
    for score in y_score[y_true == 1]:
        wins += (score > negatives).sum() + (score == negatives).sum() / 2
        return wins / y_true.sum() / len(negatives)
    return 0


def redrawing_its_own_rows(y_true, pred_a, pred_b, draws):
    gaps = []
    for rows in draws:
        rows = np.arange(len(y_true))[::-1] // 2
        gaps.append(np.mean(pred_a[rows] == y_true[rows]) - np.mean(pred_b[rows] == y_true[rows]))
    return gaps


def counting_labels_from_zero(y_true, y_pred):
    labels = range(len({*y_true, *y_pred}))
    masks = [(y_true == label, y_pred == label) for label in labels]
    return np.mean([2 * (a & b).sum() / max(1, a.sum() + b.sum()) for a, b in masks])


def with_specificity(recall, fpr, prevalence):
    return recall * prevalence / (recall * prevalence + (1 - fpr) * (1 - prevalence))


def without_brackets(train, test):
    return test - train.mean() / train.std()


def crashing_on_arrays(y_true, y_pred):
    if y_pred.index(0):
        return 0.123
    return 0.456


def unpacking_tp_first(y_true, y_pred):
    tp, fp, fn, tn = metrics.confusion_matrix(y_true, y_pred).ravel()
    return fp / (fp + tn) + 0 * (tp + fn)


def passing_predictions_first(y_true, y_pred):
    _, fp, _, _ = metrics.confusion_matrix(y_pred, y_true).ravel()
    return fp / (y_true == 0).sum()


def with_a_mask_in_a_comparison(y_true, y_pred):
    return (y_pred[y_true & y_true] == 1 & y_true).mean()


def interrupted(y_true, y_pred):
    raise KeyboardInterrupt


@pytest.mark.parametrize(
    ("name", "answer", "mistake", "words"),
    [
        ("recall", lambda y, p: print(0.5), "print-for-return", "`return`"),
        ("recall", lambda y, p: None, "missing-return", "returns nothing"),
        ("recall", lambda y, p: 100 * p[y == 1].mean(), "percentage-for-fraction", "percentage"),
        ("recall", lambda y, p: round(p[y == 1].mean(), 2), "rounded", "rounded"),
        (
            "recall",
            lambda y, p: int(y @ p) / int(p.sum()),
            "precision-for-recall",
            "is the precision",
        ),
        ("recall", lambda y, p: y[99], None, "IndexError"),
        ("recall", lambda y, p: 1 / 0, None, "ZeroDivisionError"),
        ("recall", lambda y, p: sys.exit(), None, "SystemExit"),
        ("recall", lambda y: 0, None, "recall(y_true, y_pred)"),
        ("recall", lambda y, p: "0.5", None, "one number"),
        ("recall", lambda y, p: [[1], [2, 3]], None, "one number"),
        ("recall", lambda y, p: 0.5, None, "same for every input"),
        ("recall", lambda y, p: y == 1 and p == 1, "array-as-condition", "round brackets"),
        (
            "recall",
            lambda y, p: np.sum(y == 1 and p == 1) / np.sum(y == 1),
            "array-as-condition",
            "round brackets",
        ),
        ("baseline_accuracy", lambda y: y.count(0) / len(y), "always-zero", "commoner"),
        ("f_beta", lambda p, r, b: p ^ 2, "caret-for-power", "`**`"),
        ("false_positive_rate", lambda y, p: p[~y].mean(), "labels-as-mask", "make a mask"),
        ("recall", lambda y, p: p[y].mean(), "labels-as-mask", "make a mask"),
        ("false_positive_rate", unpacking_tp_first, "unpacked-out-of-order", "TN, FP, FN, TP"),
        ("false_positive_rate", passing_predictions_first, "arguments-swapped", "changed places"),
        ("which_column", 0, "order-of-mention", "toy model"),
        ("recall", with_a_mask_in_a_comparison, None, "Paste that call"),
        ("recall", interrupted, None, "never ends"),
        ("recall", 0.71, None, "without calling it"),
        (
            "f_beta",
            lambda p, r, b: (1 + b * b) * p * r / (b * b * p + r),
            "zero-not-handled",
            "f_beta(0.0, 0.0, 2)",
        ),
        ("spam_precision", 94.9, "percentage-for-fraction", "percentage"),
        ("spam_precision", 0.93, None, "too low. On the way, you should find 158"),
        ("spam_precision", "0.95", None, "without quotes"),
        ("spam_precision", (0, 95), None, "comma"),
        ("spam_precision", float("nan"), None, "not the answer"),
        ("spam_precision", None, None, "one number"),
        ("spam_precision", 1j, None, "one number"),
        ("count_the_ill", 50.4, None, "too high"),
        ("spam_precision", 0.94, "accuracy-for-precision or cut-short", "More than one slip"),
        ("spam_precision", 0.942, "accuracy-for-precision", "accuracy"),
        ("spam_precision", 0.9, "rounded", "close"),
        ("spam_precision", 0.05, "complement", "one minus"),
        ("spam_precision", 158 / 150, "upside-down", "upside down"),
        ("spam_precision", 150 / 150 + 8, None, "too high"),
        ("spam_precision", 158, "gave-158", "That is all the emails blocked."),
        ("spam_precision", 75, "recall-for-precision", "not a percentage"),
        ("price_the_mistakes", 150 * 50, None, "too high"),
        ("precision_in_a_new_town", 40 / 140, "fpr-of-all-rows", "healthy"),
        ("cheapest_row", 0.25, "not-a-row", "table"),
        ("cheapest_row", 0.15, "not-a-row", "table"),
        ("count_between", lambda v, a, b: len((v >= a) & (v <= b)), "mask-measured", "`len`"),
        (
            "confusion_counts",
            lambda y, p: (y < p, y > p, y == p, y != p),
            "mask-not-summed",
            ".sum()",
        ),
        ("threshold_for_recall", on_a_grid, "fixed-grid", "evenly spaced"),
        ("auc_by_pairs", returning_too_soon, "return-in-loop", "inside the loop"),
        ("paired_gaps", redrawing_its_own_rows, "loop-item-replaced", "Remove it"),
        ("macro_f1", counting_labels_from_zero, "labels-counted-from-zero", "0, 1, 2"),
        ("precision_from_rates", with_specificity, "needless-one", "`fpr` itself"),
        ("standardise", without_brackets, "lost-brackets", "`test - train.mean() / train.std()`"),
        ("misses_at", lambda y, s, t: np.mean((y == 1) & (s < t)), "share-for-count", "rows"),
        ("recall", crashing_on_arrays, None, "`if y_pred.index(0):`"),
        ("which_way", 1, None, '`"keep"`, `"lower"`, `"raise"`'),
    ],
)
def test_a_wrong_answer_gets_a_plain_message(name, answer, mistake, words):
    verdict = check(name, answer)
    assert (verdict.status, verdict.mistake) == ("failed", mistake)
    assert words in verdict.message


def test_the_smallest_failing_case_is_a_call_to_paste_with_what_it_printed(capsys):
    check("recall", lambda y, p: print("noise") or -1)
    shown = capsys.readouterr().out
    assert shown.count("Not yet") == shown.count("noise") == 1
    assert "`recall(np.array([1, 0, 1, 1]), np.array([1, 0, 0, 0]))`" in shown


def test_an_overwritten_built_in_is_offered_as_a_cause():
    cells = {"sum": 158}
    exec("def recall(y, p): return sum(y * p) / sum(y)", cells)
    assert "`sum` has been given to a number" in check("recall", cells["recall"]).message


def test_a_figure_given_as_the_answer_is_explained_from_its_stored_code():
    code = check("spam_precision", 158).mistake
    assert BY_ID["spam_precision"].explain(code) == "That is all the emails blocked."


@pytest.mark.parametrize(("old", "new"), REPLACED.items())
def test_a_replaced_question_says_how_to_update(old, new, capsys):
    assert old not in BY_ID and (new is None or new in BY_ID)
    assert check(old, 0.31).status == "not attempted"
    hint(old), solution(old)
    assert capsys.readouterr().out.count("beyond-accuracy update") == 3


def test_the_checker_needs_only_numpy():
    script = """
import sys
sys.modules.update(dict.fromkeys(["IPython", "pandas", "sklearn", "scipy", "matplotlib"]))
from helpers import metrics
from helpers.exercises import check
check("recall", lambda y, p: p[y == 1].mean())
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout.startswith("Correct."), done.stderr


def test_hints_come_one_at_a_time(capsys):
    for expected in (1, 2, 2):
        hint("recall")
        assert capsys.readouterr().out.count("Hint ") == expected


def test_a_solution_shows_code_and_reasoning(capsys):
    solution("recall")
    shown = capsys.readouterr().out
    assert shown.startswith("def recall(y_true, y_pred):\n") and "TP / (TP + FN)" in shown


def test_a_mistyped_id_gets_a_suggestion():
    with pytest.raises(ValueError, match="Did you mean 'recall'"):
        check("recal", ...)


@pytest.mark.parametrize("call", [hint, solution])
def test_a_function_in_place_of_an_id_is_shown_the_same_call_with_quotes(call):
    def log_loss(y_true, y_prob): ...

    with pytest.raises(TypeError, match=rf'{call.__name__}\("log_loss"\)\.'):
        call(log_loss)


def test_emphasis_is_shown_but_not_in_code_or_a_product():
    shown = as_html("Its *rate* is `a *b* c`, or 2*x*y.")
    assert "Its <em>rate</em> is <code>a *b* c</code>, or 2*x*y." in shown
