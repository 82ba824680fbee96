"""beyond-accuracy update: bring a learner's copy up to this release, keeping their work."""

import argparse

from helpers._output import printable
from helpers.course import BACKUP_FOLDER, require_copy

from ._copies import files


def run(options: argparse.Namespace) -> int:
    require_copy(options.folder)
    changed = False
    try:
        for name, outcome in files.update(options.folder):
            print(printable(f"{name}: {outcome}"), flush=True)
            changed |= outcome.startswith(("updated", "replaced"))
    except OSError as error:
        raise OSError(f"{error}. Nothing is lost. Mend that, and run update again.") from error
    if changed:
        print(printable(f"\nThe old files are kept whole in {options.folder / BACKUP_FOLDER}."))
        print("If a lesson is open in JupyterLab, choose File > Reload Notebook from Disk.")
    else:
        print("No file of yours needed changing.")
    return 0
