import contextlib
import os
import shutil
from urllib.parse import urlsplit

import matplotlib
import pytest
from hypothesis import HealthCheck, settings

from helpers.cli._marking.runner import Runner
from tests.support import require

# The tests already run in parallel, so more threads in each kernel only get in the way.
os.environ.setdefault("OMP_NUM_THREADS", "1")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
matplotlib.use("agg")
settings.register_profile(
    "course",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("course")


@pytest.fixture
def private_jupyter(tmp_path, monkeypatch):
    """Keep signatures and settings out of the developer's own Jupyter folders."""
    for name in ("JUPYTER_DATA_DIR", "JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR"):
        (tmp_path / name).mkdir()
        monkeypatch.setenv(name, str(tmp_path / name))


@pytest.fixture(scope="session")
def runner():
    with Runner(timeout=120) as running:
        yield running


@pytest.fixture(scope="module")
def browser():
    require(module="playwright", hint="run with: uv run --all-groups pytest")
    from playwright.sync_api import sync_playwright

    program = os.environ.get("CHROMIUM", "chromium")
    require(program=program, hint="install it, or set CHROMIUM to its path")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which(program))


@pytest.fixture
def open_page(browser):
    """Opens pages, and fails the test on a script error or a request to another host."""
    trouble = []

    def guard(route):
        if urlsplit(route.request.url).hostname in (None, "127.0.0.1"):
            route.continue_()
        else:
            trouble.append(route.request.url)
            route.abort()

    with contextlib.ExitStack() as contexts:

        def opened(url, width=1100, height=900, **options):
            context = browser.new_context(viewport={"width": width, "height": height}, **options)
            contexts.enter_context(context).route("**/*", guard)
            page = context.new_page()
            page.on("pageerror", lambda error: trouble.append(str(error)))
            page.goto(url)
            return page

        yield opened
    assert trouble == []
