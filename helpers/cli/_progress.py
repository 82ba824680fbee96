"""beyond-accuracy progress: where a learner stands, from the verdicts in their notebooks."""

import argparse

from helpers._output import printable
from helpers.course import require_copy
from helpers.exercises import progress_text


def run(options: argparse.Namespace) -> int:
    require_copy(options.folder)
    print(printable(progress_text(options.folder)))
    return 0
