"""Measure speed and memory. Comparisons are ratios from one run. Needs Linux and Chromium."""

import argparse
import json
import os
import platform
import shutil
import subprocess
import sys
import tempfile
import time
import timeit
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import scipy.special
import scipy.stats
import sklearn
import sklearn.metrics
from numpy.typing import NDArray

from helpers import course, metrics, models
from helpers._resources import NOTEBOOKS
from helpers.exercises import BY_ID
from helpers.explorer import explore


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


def command(label: str, folder: str, *arguments: str) -> None:
    started = time.perf_counter()
    words = [sys.executable, "-m", "helpers", *arguments]
    process = subprocess.Popen(
        words, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{label} failed")
    print(f"{label}: {time.perf_counter() - started:.1f} s, peak {usage.ru_maxrss / 1000:.0f} MB")


def report() -> None:
    for rows in (10**4, 10**5, 10**6):
        with tempfile.TemporaryDirectory() as folder:
            truth, score = sample(rows)
            pd.DataFrame({"y": truth, "s": score}).to_csv(Path(folder, "in.csv"))
            options = "--truth", "y", "--score", "s", "--html", "out.html"
            command(f"report, {rows:,} rows", folder, "report", "in.csv", *options)


def solved(path: Path) -> str:
    notebook = course.read(path)
    for cell in notebook["cells"]:
        if "exercise" in cell["metadata"].get("tags", []):
            solution = BY_ID[course.checked_ids(cell["source"])[0]].solution_code()
            cell["source"] = f"{solution}\n\n{cell['source'].splitlines()[-1]}"
    return json.dumps(notebook)


def grade() -> None:
    lessons = [solved(NOTEBOOKS / lesson.file) for lesson in course.outline().values()]
    for size in (30, 300):
        with tempfile.TemporaryDirectory() as folder:
            for student in range(size):
                # Each 30 are the same mix, so that the two times can be compared.
                Path(folder, f"student {student}").mkdir()
                work = Path(folder, f"student {student}", "work.ipynb")
                work.write_text(lessons[student % 30 % len(lessons)], encoding="utf-8")
            label = f"grade, {size} solved notebooks from across the course"
            command(label, folder, "grade", ".", "--feedback", "feedback")


if __name__ == "__main__":
    # Commands go first: a child's peak memory starts from whatever this process holds.
    parts = {part.__name__: part for part in (report, grade, speed, scale, explorer)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts, action="append", help="run just this part")
    chosen = parser.parse_args().only or parts
    print(
        f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}, "
        f"NumPy {np.__version__}, scikit-learn {sklearn.__version__}"
    )
    for name in chosen:
        parts[name]()
