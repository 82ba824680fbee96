"""Measure speed and memory. Comparisons are ratios from one run. Needs Linux and Chromium."""

import argparse
import contextlib
import io
import json
import os
import platform
import shutil
import subprocess
import sys
import tempfile
import timeit
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import nbformat
import numpy as np
import pandas as pd
import publishing
import scipy.special
import scipy.stats
import sklearn
import sklearn.metrics
from nbclient import NotebookClient
from numpy.typing import NDArray
from sklearn.compose import make_column_transformer
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.impute import SimpleImputer
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder

from helpers import course, metrics, models
from helpers.exercises import own_table
from helpers.explorer import explore

NOTEBOOKS = publishing.ROOT / "notebooks"


def sample(rows: int, prevalence: float = 0.03) -> tuple[NDArray[Any], NDArray[Any]]:
    rng = np.random.default_rng(0)
    truth = (rng.random(rows) < prevalence).astype(np.int64)
    return truth, scipy.special.expit(rng.normal(1.5 * truth - 3))


def seconds(job: Callable[[], Any], repeats: int = 7) -> float:
    return min(timeit.repeat(job, number=1, repeat=repeats))


def added_megabytes(job: Callable[[], Any]) -> float:
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def compare(name: str, case: str, *rows: NDArray[Any], **options: Any) -> None:
    ours, theirs = (
        seconds(partial(getattr(library, name), *rows, **options))
        for library in (metrics, sklearn.metrics)
    )
    print(f"{name}, {case}: {theirs / ours:.1f}x scikit-learn ({1000 * ours:.1f} ms)")


def speed() -> None:
    y, s = sample(10**6)
    weights = np.random.default_rng(1).random(len(y))
    for name in ("roc_auc_score", "average_precision_score"):
        compare(name, "3% positive", y, s)
        ratio = seconds(partial(getattr(metrics, name), y, s)) / seconds(partial(np.sort, s))
        print(f"{name}: {ratio:.1f} times the time of np.sort")
        compare(name, "half positive", *sample(10**6, 0.5))
        compare(name, "weighted", y, s, sample_weight=weights)
    for name in ("roc_curve", "confusion_matrix", "classification_report"):
        output = s if name == "roc_curve" else (s >= 0.2).astype(np.int64)
        compare(name, "3% positive", y, output)
        compare(name, "weighted", y, output, sample_weight=weights)

    few = sample(10**5)
    ours = seconds(partial(metrics.bootstrap_interval, metrics.roc_auc_score, *few), 2)
    options = {"paired": True, "n_resamples": 1000, "method": "percentile", "batch": 50}
    theirs = seconds(
        partial(scipy.stats.bootstrap, few, sklearn.metrics.roc_auc_score, **options), 1
    )
    print(
        f"bootstrap_interval, 1e5 rows: {theirs / ours:.1f}x scipy on scikit-learn ({ours:.1f} s)"
    )


def scale() -> None:
    small, large = (partial(metrics.roc_auc_score, *sample(rows)) for rows in (10**6, 10**7))
    inputs = sum(array.nbytes for array in large.args) / 1e6
    print(f"AUC at 1e7 rows: {seconds(large) / seconds(small):.1f} times its time at 1e6")
    print(f"AUC at 1e7 rows: adds {added_megabytes(large) / inputs:.2f} times its inputs")
    X = np.random.default_rng(0).normal(size=(30_000, 20))
    knn = models.KNeighborsClassifier(25).fit(X[:21_000], X[:21_000, 0] > 0)
    added = added_megabytes(partial(knn.predict, X[21_000:]))
    print(f"KNN, 9,000 against 21,000: adds {added:.0f} MB")


def mixed_table(rows: int, columns: int) -> tuple[pd.DataFrame, pd.Series]:
    rng = np.random.default_rng(0)
    X = pd.DataFrame(rng.normal(size=(rows, columns * 2 // 3)).round(3)).add_prefix("measure")
    counts = pd.DataFrame(rng.poisson(3, (rows, columns // 6))).add_prefix("count")
    words = pd.DataFrame(rng.choice(list("abcdefgh"), (rows, columns // 6))).add_prefix("word")
    y = (X["measure0"] + X["measure1"] + rng.logistic(size=rows) > 4).astype(int)
    return pd.concat([X, counts, words], axis=1), y


def your_table() -> None:
    def whole_notebook(X: pd.DataFrame, y: pd.Series) -> float:
        notebook = nbformat.read(NOTEBOOKS / course.YOUR_TABLE, as_version=4)
        settings = next(cell for cell in notebook.cells if course.has_tag(cell, "settings"))
        settings.source += (
            '\ntable = pd.read_csv("rows.csv")\nas_read = table.copy()'
            '\nlabel, positive, possible, known_in_time = "label", 1, {}, list(table)'
        )
        with tempfile.TemporaryDirectory() as folder:
            X.assign(label=y).to_csv(Path(folder, "rows.csv"), index=False)
            client = NotebookClient(notebook, resources={"metadata": {"path": folder}})
            return seconds(client.execute, 1)

    small, long, wide = (
        whole_notebook(*mixed_table(*size)) for size in [(30_000, 30), (300_000, 30), (30_000, 300)]
    )
    print(f"your_table.ipynb: {small:.0f} s on 30,000 rows of 30, and {long:.0f} s on 300,000")
    print(f"ten times the rows: {long / small:.1f} times as long; columns: {wide / small:.1f}")
    words = pd.DataFrame(np.random.default_rng(0).choice(list("abcde"), (3000, 500)))
    y = (words[0] == "a") & (words[1] < "d") | (words.index % 20 == 0)
    few, many = (whole_notebook(words.iloc[:, :count], y * 1) for count in (50, 500))
    print(f"3,000 rows of words, 500 columns against 50: {many / few:.1f} times as long")


def own_checks() -> None:
    rows, rng = 10**6, np.random.default_rng(1)
    X, y = mixed_table(rows, 30)
    days = pd.date_range("2020-01-01", periods=1000).strftime("%Y-%m-%d").repeat(rows // 1000)
    table = X.assign(label=y, day=days, customer=rng.integers(10**5, size=rows))
    parts = train_test_split(X, y, shuffle=False)

    def checked(**answers: Any) -> None:
        mine = own_table(table, "label", time="day", group="customer", known_in_time=list(X))
        with contextlib.redirect_stdout(io.StringIO()):
            verdicts = [mine.check(step, answer) for step, answer in answers.items()]
        if failed := [each.message for each in verdicts if each.status != "passed"]:
            raise SystemExit(failed[0])

    arrays = [np.asarray(each) for each in (X, y, *parts)]
    for form, given in {"pandas": [X, y, *parts], "arrays": arrays}.items():
        took = seconds(partial(checked, columns=given[:2], split=given[2:]), 2)
        print(f"own_table with its columns and split checks, 1e6 rows of 30, {form}: {took:.1f} s")
    words = OneHotEncoder(handle_unknown="ignore", sparse_output=False), list(X.filter(like="word"))
    prepare = make_column_transformer(words, remainder=SimpleImputer())
    model = make_pipeline(prepare, HistGradientBoostingClassifier(random_state=0))
    fit = seconds(partial(model.fit, *parts[::2]), 2)
    took = seconds(partial(checked, model=(model, *parts)), 2)
    print(f"its model check: {took / fit:.2f} times one fit of boosting ({fit:.1f} s)")


def explorer() -> None:
    from playwright.sync_api import sync_playwright

    rows = sample(10**6)
    page_text = explore(*rows)._repr_html_()
    took = seconds(lambda: explore(*rows)._repr_html_(), 3)
    print(f"explorer, 1e6 rows: {len(page_text.encode()) / 1000:.0f} KB in {took:.2f} s")
    timing = """id => {
        const slider = document.getElementById(id), started = performance.now();
        for (let turn = 0; turn < 200; turn++) {
            slider.value = (turn * 7) % slider.max;
            slider.dispatchEvent(new Event("input"));
            document.body.getBoundingClientRect();
        }
        return (performance.now() - started) / 200;
    }"""
    with sync_playwright() as playwright:
        program = shutil.which(os.environ.get("CHROMIUM", "chromium"))
        page = playwright.chromium.launch(executable_path=program).new_page()
        page.set_content(explore(*rows).to_html())
        for control in ("threshold", "prevalence"):
            print(f"explorer, moving the {control}: {page.evaluate(timing, control):.1f} ms")


class Run(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s ({self.cpu_seconds:.1f} of CPU), peak {self.megabytes:.0f} MB"


# A child's peak memory starts from its parent's, so a small process starts it and does the timing.
TIMER = """
import resource, subprocess, sys, time
started = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(time.perf_counter() - started, used.ru_utime + used.ru_stime, used.ru_maxrss / 1000)
"""


def run_python(folder: str | Path, *arguments: str) -> Run:
    words = [sys.executable, "-c", TIMER, sys.executable, *arguments]
    done = subprocess.run(words, cwd=folder, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(done.stderr)
    return Run(*map(float, done.stdout.split()))


def race(
    label: str, folder: str | Path, ours: list[str], theirs: list[str], turns: int = 3
) -> None:
    """The two take turns, and each keeps its best."""
    runs = [(run_python(folder, *ours), run_python(folder, *theirs)) for _ in range(turns)]
    mine, other = map(min, zip(*runs, strict=True))
    ratios = mine.seconds / other.seconds, mine.cpu_seconds / other.cpu_seconds
    print(f"{label}: {ratios[0]:.2f}x ({ratios[1]:.2f}x in CPU time); {mine} against {other}")


# What someone would write for the report's figures, and then for its curves, with no intervals.
FIGURES_SCRIPT = """
import pandas as pd
from sklearn import metrics
table = pd.read_csv("in.csv")
y, s = table["y"], table["s"]
print(metrics.confusion_matrix(y, s >= 0.5), metrics.classification_report(y, s >= 0.5))
print(metrics.roc_auc_score(y, s), metrics.average_precision_score(y, s))
"""
CURVES_SCRIPT = """
import matplotlib.pyplot as plt
from sklearn.calibration import CalibrationDisplay
figure, (roc, pr, reliability) = plt.subplots(1, 3)
metrics.RocCurveDisplay.from_predictions(y, s, ax=roc)
metrics.PrecisionRecallDisplay.from_predictions(y, s, ax=pr)
CalibrationDisplay.from_predictions(y, s, n_bins=10, strategy="quantile", ax=reliability)
figure.savefig("out.png")
"""


def report() -> None:
    summary = ["-m", "helpers", "report", "in.csv", "--truth", "y", "--score", "s"]
    page = [*summary, "--html", "out.html"]
    with tempfile.TemporaryDirectory() as folder:
        for rows in (10**4, 10**5, 10**6):
            truth, score = sample(rows)
            pd.DataFrame({"y": truth, "s": score}).to_csv(Path(folder, "in.csv"))
            if rows < 10**6:
                print(f"report's page, {rows:,} rows: {run_python(folder, *page)}")
        race("report, 1e6 rows, against a script", folder, summary, ["-c", FIGURES_SCRIPT])
        race(
            "its page, against one that draws", folder, page, ["-c", FIGURES_SCRIPT + CURVES_SCRIPT]
        )


def first_cell(turns: int = 7) -> None:
    """Both run in a fresh IPython, which every notebook has loaded before its first cell."""
    cells = course.read(NOTEBOOKS / course.outline()["03"].file)["cells"]
    source = next(cell["source"] for cell in cells if cell["cell_type"] == "code")
    timer = (
        "import sys, time, IPython\nshell = IPython.InteractiveShell.instance()\n"
        "started = time.perf_counter()\nshell.run_cell(sys.argv[1]).raise_error()\n"
        "print(time.perf_counter() - started)"
    )

    def once(code: str) -> float:
        output = subprocess.check_output([sys.executable, "-c", timer, code], text=True)
        return float(output.split()[-1])

    runs = [(once(source), once("import numpy, pandas, matplotlib.pyplot")) for _ in range(turns)]
    ours, theirs = map(min, zip(*runs, strict=True))
    print(f"lesson 03's first cell: {ours / theirs:.2f}x NumPy, pandas and pyplot ({ours:.2f} s)")


def lessons() -> None:
    """From starting the kernel to the last cell. The five slowest then keep their best of three."""

    def run(lesson: course.Lesson) -> None:
        notebook = nbformat.read(NOTEBOOKS / lesson.file, as_version=4)
        # No learner waits for the kernel to close.
        NotebookClient(notebook, shutdown_kernel="immediate").execute(cwd=NOTEBOOKS)

    by_wait = sorted(course.outline().values(), key=lambda lesson: seconds(partial(run, lesson), 1))
    for lesson in by_wait[-5:]:
        print(f"lesson {lesson.code}: {seconds(partial(run, lesson), 3):.1f} s")


def grade() -> None:
    notebooks = publishing.lessons().values()
    for notebook in notebooks:
        publishing.fill_in_solutions(notebook)
    worked = [json.dumps(notebook) for notebook in notebooks]
    for size in (30, 300):
        with tempfile.TemporaryDirectory() as folder:
            for student in range(size):
                # Each 30 are the same mix, so that the two times can be compared.
                Path(folder, f"student {student}").mkdir()
                work = Path(folder, f"student {student}", "work.ipynb")
                work.write_text(worked[student % 30 % len(worked)], encoding="utf-8")
            took = run_python(folder, "-m", "helpers", "grade", ".", "--feedback", "feedback")
            print(f"grade, {size} solved notebooks from across the course: {took}")


if __name__ == "__main__":
    jobs = first_cell, lessons, report, own_checks, your_table, grade, speed, scale, explorer
    parts = {job.__name__: job for job in jobs}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts, action="append", help="run just this part")
    chosen = parser.parse_args().only or parts
    print(
        f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}, "
        f"NumPy {np.__version__}, scikit-learn {sklearn.__version__}"
    )
    for name in chosen:
        parts[name]()
