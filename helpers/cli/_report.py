"""beyond-accuracy report: judge a file of predictions."""

import argparse
import inspect
import json
import sys

from helpers._output import printable
from helpers.language import tr
from helpers.report import evaluate_file


def run(options: argparse.Namespace) -> int:
    page = options.html
    if page and page.exists() and options.file.exists() and page.samefile(options.file):
        raise ValueError(
            tr("--html names the input file. Choose another name, such as report.html.")
        )
    # Each keyword of evaluate_file has a flag of the same name.
    keywords = vars(options).keys() & inspect.signature(evaluate_file).parameters
    given = {name: getattr(options, name) for name in keywords}
    report = evaluate_file(options.file, **given, progress=sys.stderr.isatty())
    if page:
        import matplotlib  # slow to load, and only the page needs it

        matplotlib.use("agg")  # draw without opening a window
        if sys.stderr.isatty():
            print(tr("Drawing the page..."), file=sys.stderr)
        report.save(page)
    print(json.dumps(report.to_dict(), indent=2, allow_nan=False) if options.json else report)
    if page:
        print(printable(tr("Wrote {page}").format(page=page)), file=sys.stderr)
    return 0
