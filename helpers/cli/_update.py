"""beyond-accuracy update: bring a learner's copy up to this release, keeping their work."""

import argparse

from helpers._output import printable
from helpers.course import BACKUP_FOLDER, require_copy
from helpers.language import tr

from ._copies import files


def run(options: argparse.Namespace) -> int:
    require_copy(options.folder)
    changed = False
    try:
        for name, outcome, is_backed_up in files.update(options.folder):
            print(printable(tr("{name}: {outcome}").format(name=name, outcome=outcome)), flush=True)
            changed |= is_backed_up
    except OSError as error:
        raise OSError(
            tr("{error}. Nothing is lost. Mend that, and run update again.").format(error=error)
        ) from error
    if changed:
        folder = options.folder / BACKUP_FOLDER
        print(
            printable("\n" + tr("The old files are kept whole in {folder}.").format(folder=folder))
        )
        print(tr("If a lesson is open in JupyterLab, choose File > Reload Notebook from Disk."))
    else:
        print(tr("No file of yours needed changing."))
    return 0
