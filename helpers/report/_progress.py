"""One line that says what a long report is busy with."""

import contextlib
from collections.abc import Callable, Iterator
from typing import TypeAlias

from tqdm import tqdm

Progress: TypeAlias = Callable[[str], None]
_PACE = {"delay": 1, "miniters": 1}


@contextlib.contextmanager
def progress_line(wanted: bool) -> Iterator[Progress]:
    """It appears after a second, and clears itself."""
    with tqdm(bar_format="{desc} [{elapsed}]", disable=not wanted, leave=False, **_PACE) as line:

        def show(activity: str) -> None:
            line.set_description_str(activity, refresh=False)
            line.update()

        yield show


def unseen(activity: str) -> None:
    """The Progress of a job too small to need one."""
