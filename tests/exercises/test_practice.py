"""Practice questions are varied and fair, and each answer follows from the words on the page."""

import itertools
import random
import re
from collections import Counter
from functools import cache

import numpy as np
import pytest
from scipy.optimize import brentq
from scipy.special import expit
from sklearn import metrics
from sklearn.model_selection import StratifiedKFold
from sklearn.neighbors import KNeighborsClassifier

from helpers.course import outline
from helpers.exercises import BY_LESSON, QUESTION_KINDS, Choice, _session, practice, question
from helpers.exercises._practice.dice import SETTINGS, Setting
from tests.support import FULL_LESSONS, LESSONS, code_of, read, tags

POSITIVE = {Setting(*each.split(" | ")).positive for each in SETTINGS}
each_kind = pytest.mark.parametrize("name", QUESTION_KINDS)


@cache
def asked(name):
    return [QUESTION_KINDS[name].ask(seed) for seed in range(200)]


def figures(text):
    return [
        float(n.replace(",", "")) for n in re.findall(r"(?<!\w)-?\d+(?:,\d{3})*(?:\.\d+)?", text)
    ]


def rows(tp, fp, fn, tn):
    counts = np.round([tp, fp, fn, tn]).astype(int)
    return np.repeat([1, 0, 1, 0], counts), np.repeat([1, 1, 0, 0], counts)


def story(q):
    total, positives, alarms, tp = figures(q.setup)[:4]
    return rows(tp, alarms - tp, positives - tp, total - positives - alarms + tp)


def labelled_cells(q):
    """(truth, prediction) words for each row that a labelled matrix counts."""
    header, *lines = q.table
    pairs = [
        sorted([line[0], top], key=lambda label: not label.startswith("really"))
        for line in lines
        for top, count in zip(header[1:], line[1:], strict=True)
        for _ in range(count)
    ]
    return np.array([truth.split()[1] for truth, _ in pairs]), np.array([p for _, p in pairs])


def matrix(q):
    truth, said = labelled_cells(q)
    return np.isin(truth, list(POSITIVE)), said == "flagged"


def scored(q):
    return [line[1] in POSITIVE for line in q.table[1:]], np.array([r[0] for r in q.table[1:]])


def points(q):
    return np.reshape(figures(q.chart.description), (-1, 2))


def height_at(x, pairs):
    (found,) = [b for a, b in pairs if np.isclose(a, x)]
    return found


class Solver:
    """Each answer, worked afresh from what the learner is shown."""

    def beating_the_baseline(q):
        accuracy, total, positives = figures(q.setup)
        return accuracy * total / 100 - max(positives, total - positives)

    def accuracy_from_a_story(q):
        return metrics.accuracy_score(*story(q))

    def cost_of_the_mistakes(q):
        miss, alarm = figures(q.setup)[4:]
        return (metrics.confusion_matrix(*story(q)) * [[0, alarm], [miss, 0]]).sum()

    def completing_the_matrix(q):
        names = ["true negatives", "false positives", "false negatives"]
        place = [name in q.ask for name in names].index(True)
        return metrics.confusion_matrix(*story(q)).ravel()[place]

    def matrix_without_labels(q):
        table = np.array(q.table)
        (upright,) = [m for m in (table, table.T) if m[1].sum() == figures(q.setup)[0]]
        return upright[1, 0] if "missed" in q.ask else upright[0, 1]

    def rate_from_a_matrix(q):
        truth, flagged = matrix(q)
        if re.search("precision|just been flagged", q.ask):
            return metrics.precision_score(truth, flagged)
        return metrics.recall_score(truth if re.search("recall|notice", q.ask) else ~truth, flagged)

    def base_rate(q):
        recall, fpr, rare = figures(q.setup)
        return metrics.precision_score(
            [1, 0], [1, 1], sample_weight=[recall * rare, fpr * (100 - rare)]
        )

    def which_metric(q):
        promise = q.setup.partition("“")[2]
        if re.search("alarms|call you out", promise):
            return "precision"
        return "recall" if POSITIVE & set(re.findall(r"\w+", promise)) else "fpr"

    def f1_from_a_matrix(q):
        return metrics.f1_score(*matrix(q))

    def leaning_f_score(q):
        p, r, beta = figures(q.setup)
        weights = [1, 1 / p - 1, 1 / r - 1]
        return metrics.fbeta_score([1, 0, 1], [1, 1, 0], beta=beta, sample_weight=weights)

    def counts_behind_a_report(q):
        precision, recall, support = map(float, q.table[1][1:])
        return support * (1 - recall if "misses" in q.ask else recall / precision - recall)

    def rate_at_a_threshold(q):
        truth, scores = scored(q)
        metric = metrics.recall_score if "recall" in q.ask else metrics.precision_score
        return metric(truth, scores >= figures(q.ask)[0])

    def moving_the_threshold(q):
        rng, signs = np.random.default_rng(0), set()
        for _ in range(40):
            scores, truth = np.arange(0.05, 1, 0.05), np.append(rng.random(17) < 0.5, [0, 1]) == 1
            values = []
            for flagged in (scores >= t for t in figures(q.setup)):
                table = {
                    "recall": flagged[truth].mean(),
                    "false positive rate": flagged[~truth].mean(),
                    "misses": (~flagged[truth]).sum(),
                    "precision": truth[flagged].mean(),
                    "accuracy": (truth == flagged).mean(),
                }
                values += [value for name, value in table.items() if name in q.ask]
            signs.add(np.sign(values[1] - values[0]))
        return "either" if signs >= {-1, 1} else "up" if 1 in signs else "down"

    def auc_with_a_tie(q):
        return metrics.roc_auc_score(*scored(q))

    def reading_a_roc_curve(q):
        positives, negatives = figures(q.setup)
        return negatives * height_at(figures(q.ask)[0] / positives, points(q)[:, ::-1])

    def ap_from_scores(q):
        return metrics.average_precision_score(*scored(q))

    def reading_a_pr_curve(q):
        (found,) = figures(q.ask)
        return found / height_at(found / figures(q.setup)[0], points(q))

    def ap_against_guessing(q):
        total, positives, _, ap = figures(q.setup)
        return ap / metrics.average_precision_score(
            np.arange(total) < positives, np.ones(int(total))
        )

    def changing_the_mix(q):
        truth, scores = np.array([1, 0, 1, 0, 1, 0]), np.array([6, 5, 4, 3, 2, 1])
        metric, said = {
            "precision": (metrics.precision_score, scores > 3),
            "average precision": (metrics.average_precision_score, scores),
            "F1": (metrics.f1_score, scores > 3),
            "recall": (metrics.recall_score, scores > 3),
            "AUC": (metrics.roc_auc_score, scores),
            "false positive rate": (
                lambda y, p, **k: metrics.recall_score(1 - y, p, **k),
                scores > 3,
            ),
        }[re.search("of its (.+) on", q.ask)[1]]
        dropped = re.search(r"keeps only .*? of the (\w+)", q.setup)[1] in POSITIVE
        change = metric(truth, said, sample_weight=np.where(truth == dropped, 0.5, 1)) - metric(
            truth, said
        )
        return "same" if abs(change) < 1e-9 else "higher" if change > 0 else "lower"

    def undoing_a_balanced_test(q):
        _, tp, fp, times = figures(q.setup)
        return metrics.precision_score(*rows(tp, fp * times, 0, 0))

    def cheapest_threshold(q):
        table = np.array(q.table[1:])
        return table[(table[:, 1:] @ figures(q.setup)).argmin(), 0]

    def threshold_for_an_aim(q):
        (positives, aim), (thresholds, misses, alarms) = figures(q.setup), np.array(q.table[1:]).T
        found = positives - misses
        if "at least" in q.setup:
            return thresholds[np.where(100 * found >= aim * positives, alarms, np.inf).argmin()]
        return thresholds[np.where(found + alarms <= aim, found, -1).argmax()]

    def break_even_point(q):
        alarm, miss = figures(q.setup)
        return brentq(lambda p: p * miss - (1 - p) * alarm, 0, 1)

    def rows_for_the_job(q):
        jobs = {
            "training": "scaled|learn",
            "validation": "find|pick|decide",
            "test": "tell|estimate",
        }
        (answer,) = [rows for rows, words in jobs.items() if re.search(words, q.setup)]
        return answer

    def one_class_of_three(q):
        truth, said = labelled_cells(q)
        rate, name = re.search(r"its (\w+) for (\w+)", q.ask).groups()
        return getattr(metrics, f"{rate}_score")(truth == name, said == f"called {name}")

    def averaging_the_classes(q):
        truth = [name for name, _, support in q.table[1:] for _ in range(support)]
        said = [name if i < round(r * n) else "?" for name, r, n in q.table[1:] for i in range(n)]
        if "Each class" in q.ask:
            return metrics.recall_score(truth, said, labels=sorted(set(truth)), average="macro")
        return metrics.accuracy_score(truth, said)

    def rows_for_a_narrower_interval(q):
        total, _, width = figures(q.setup)
        return total * (width / figures(q.ask)[-1]) ** 2

    def surest_test_set(q):
        return max(q.options, key=lambda letter: figures(q.options[letter])[1])

    def positives_in_the_folds(q):
        folds, total, positives = map(int, figures(q.setup))
        truth = np.arange(total) < positives
        return 1 / truth[next(StratifiedKFold(folds).split(truth, truth))[1]].sum()

    def asking_the_neighbours(q):
        *known, new = points(q)
        truth = np.arange(len(known)) < q.chart.description.split(":")[1].count("(")
        model = KNeighborsClassifier(int(figures(q.setup)[0])).fit(known, truth)
        return model.predict_proba([new])[0, 1]

    def scaling_a_new_row(q):
        _, mean, sd = next(line for line in q.table if line[0] == "training rows")
        return (figures(q.ask)[0] - mean) / sd

    def vote_by_distance(q):
        truth, distances = scored(q)
        model = KNeighborsClassifier(len(truth), weights="distance").fit(distances[:, None], truth)
        return model.predict_proba([[0]])[0, 1]

    def tipping_a_logistic_model(q):
        first, second, intercept, known = figures(q.setup)
        return brentq(lambda x: expit(first * x + second * known + intercept) - 0.5, -99, 99)

    def weight_for_a_threshold(q):
        p = figures(q.setup)[1]
        return brentq(lambda w: w * p / (w * p + 1 - p) - 0.5, 0, 999)

    def reading_a_difference(q):
        gap, low, high = map(float, q.table[3][1:])
        assert gap == pytest.approx(float(q.table[2][1]) - float(q.table[1][1]))
        gain = -gap if "error rate" in q.setup else gap
        return "unclear" if low <= 0 <= high else "new" if gain > 0 else "old"

    def brier_on_paper(q):
        return metrics.brier_score_loss(*scored(q))

    def reading_a_reliability_diagram(q):
        count, probability = figures(q.ask)
        return count * height_at(probability, points(q))

    def spotting_the_flaw(q):
        flaws = "whole table|afterwards|and then split|test rows"
        found = [word for word, step in q.options.items() if re.search(flaws, step)]
        return " and ".join(found) or "none"

    def workload(q):
        recall, fpr, total, rare = figures(q.setup)
        return total * np.average([recall, fpr], weights=[rare, 100 - rare]) / 100

    def which_split(q):
        return ["shuffle", "group", "time", "both"][
            ("never met" in q.setup) + 2 * ("drift" in q.setup)
        ]

    def interval_over_groups(q):
        total, groups, width = figures(q.setup)
        return width * np.sqrt(total / groups)

    def correcting_a_count(q):
        recall, fpr, flagged = figures(q.setup)
        return brentq(lambda share: share * recall + (1 - share) * fpr - flagged / 100, 0, 1)

    def kappa_on_paper(q):
        (_, both, first), (_, second, neither) = q.table[1:]
        return metrics.cohen_kappa_score(*rows(both, second, first, neither))


@each_kind
def test_the_answer_follows_from_the_page(name):
    for q in asked(name)[:40]:
        expected = getattr(Solver, name)(q)
        assert q.exercise.answer == (expected if q.options else pytest.approx(expected)), q.text


@each_kind
def test_the_solution_passes_and_each_slip_is_named(name):
    for q in asked(name)[:100]:
        exercise = q.exercise
        solved = {}
        exec(exercise.solution_code(), solved)
        assert q.check(solved["answer"]).status == "passed"
        assert len(exercise.hints) == 2 and exercise.mistakes
        for slip in exercise.mistakes:
            verdict = q.check(slip.gives)
            assert verdict.status == "failed" and slip.why in verdict.message, q.text
            if getattr(exercise, "decimals", None) is not None:
                assert q.check(round(slip.gives, exercise.decimals)).status == "failed"


@each_kind
def test_it_is_varied_and_tidily_written(name):
    questions = asked(name)
    assert len({q.text for q in questions}) >= 120
    assert max(Counter(q.exercise.answer for q in questions).values()) <= 110
    for q in questions:
        exercise = q.exercise
        words = " ".join(
            [q.text, exercise.reasoning, *exercise.hints, *(m.why for m in exercise.mistakes)]
        )
        assert not re.search(r"\.\d{4}|\b[Aa] [aeio]|[{}]", words), words
        if isinstance(exercise, Choice):
            assert set(q.options) == {exercise.answer, *exercise.wrong}
        else:
            assert (
                round(exercise.answer, 2) in figures(exercise.reasoning) or exercise.decimals == 0
            )


def test_the_kinds_cover_every_full_lesson():
    assert {kind.lesson for kind in QUESTION_KINDS.values()} >= FULL_LESSONS
    for kind in QUESTION_KINDS.values():
        assert set(kind.practises) <= {each.id for each in BY_LESSON[kind.lesson]}


def test_each_section_to_reread_is_a_heading():
    for path in LESSONS:
        headings = re.findall("^## (.+)", "\n".join(c.source for c in read(path).cells), re.M)
        kinds = [name for name, kind in QUESTION_KINDS.items() if kind.lesson == code_of(path)]
        own = {q.section for name in kinds for q in asked(name) if q.section}
        assert {*outline()[code_of(path)].sections.values(), *own} <= set(headings)


@pytest.mark.parametrize(
    ("upto", "reached"), [(1, "01"), ("4", "04"), ("04b", "04b"), ("9B", "09b"), ("21", "21")]
)
def test_it_draws_on_every_lesson_so_far_and_no_other(upto, reached):
    questions = [question(upto, seed) for seed in range(200)]
    lessons = {kind.lesson for kind in QUESTION_KINDS.values()}
    assert {q.lesson for q in questions} == {code for code in lessons if code <= reached}
    assert len({q.text for q in questions}) >= 120


@pytest.mark.parametrize("upto", ["00", "99", "recall", None, ""])
def test_an_unknown_lesson_is_refused_with_an_example(upto):
    with pytest.raises(ValueError, match=r'practice\("05"\)'):
        practice(upto)


def test_a_seed_gives_the_same_question_everywhere():
    assert "Of 600 pipes, 20 are leaking. The model flags 120 pipes" in question("02", 5).text


def test_an_unseeded_question_says_how_to_repeat_it(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    first = practice("09")
    seed = int(re.search(r"seed=(\d+)", capsys.readouterr().out)[1])
    assert practice("09", seed=seed).text == first.text
    first.check(...), first.hint(), first.hint()
    said = capsys.readouterr().out
    assert "`question.hint()`" in said and "`question.solution()`" in said


def test_it_leans_towards_what_is_not_yet_passed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(_session, "_marks", {})
    for exercise in BY_LESSON["01"]:
        _session.check(exercise.id, exercise.answer)
    monkeypatch.setattr("secrets.randbelow", random.Random(0).randrange)
    met = [practice("02") for _ in range(300)]
    assert np.mean([q.lesson == "02" for q in met]) > 0.5  # its two kinds in five would give 0.4
    assert all(a.id.split("-")[0] != b.id.split("-")[0] for a, b in itertools.pairwise(met))


def test_a_chart_and_a_table_can_be_read_without_sight():
    page = QUESTION_KINDS["reading_a_roc_curve"].ask(1).to_html()
    assert re.search(
        r'<img src="data:image/png;base64,iVBOR[^"]+" alt="A chart with .*\(1, 1\)', page
    )
    assert QUESTION_KINDS["rate_from_a_matrix"].ask(1).to_html().count("<th") == 5


WITH_A_REVIEW = [path for path in LESSONS if any("review" in tags(c) for c in read(path).cells)]


def test_every_full_lesson_from_the_third_has_a_closing_question():
    assert set(map(code_of, WITH_A_REVIEW)) >= FULL_LESSONS - {"01", "02"}


@pytest.mark.parametrize("path", WITH_A_REVIEW, ids=code_of)
def test_a_closing_question_is_on_an_earlier_one(path):
    (call,) = [
        c.source for c in read(path).cells if "review" in tags(c) and "practice(" in c.source
    ]
    assert eval(call.partition(" = ")[2]).lesson < code_of(path)
