"""Which files of a copy are missing or old, and writing them so that nothing is lost."""

import contextlib
import itertools
import os
import stat
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import nbformat
from nbformat.sign import NotebookNotary

from helpers import course
from helpers._output import write_whole
from helpers._resources import NOTEBOOKS
from helpers.exercises import MOVED, keep_practice
from helpers.language import tr

from .carrying import Carried, carry
from .moving import with_work, work_on
from .recognising import is_outdated, lacks_a_cell, recognised


def _shipped() -> list[Path]:
    return sorted([*NOTEBOOKS.glob("*.ipynb"), *NOTEBOOKS.glob("*.md")])


def add_missing(folder: Path) -> list[str]:
    folder.mkdir(parents=True, exist_ok=True)
    missing = [source for source in _shipped() if not os.path.lexists(folder / source.name)]
    for source in missing:
        _write_fresh(source, folder / source.name)
    return [source.name for source in missing]


def has_update(folder: Path) -> bool:
    for path in _candidates(folder):
        with contextlib.suppress(ValueError, OSError):
            if _original_for(path, restoring=False):
                return True
    return False


def update(folder: Path) -> Iterator[tuple[str, str, bool]]:
    """Bring each file up to date. Give its name, what was done, and whether it has a backup."""
    if problem := keep_practice(folder):  # before the outputs that hold it are cleared
        raise ValueError(problem)
    added = add_missing(folder)  # first, since an answer may move into one of them
    for path in _candidates(folder):
        try:
            original = _original_for(path, restoring=True)
            if original is None:
                continue
            _require_writable(path)
            backup = _backup_of(path)
            old = course.read(path) if path.suffix == ".ipynb" else None
            moves = _moves(old, original, folder) if old else {}
            carried = _carried(old, original, backup) if old else None
        except (ValueError, OSError) as error:
            yield path.name, tr("left alone, because {reason}").format(reason=error), False
            continue
        _keep(path, backup)
        for home, arrived in moves.items():  # before the answer leaves, so that it is never lost
            if home.name not in added:
                _keep(home, _backup_of(home))
            _replace(home, NOTEBOOKS / home.name, arrived)
        moved = [
            tr("an exercise has moved to {file}, with your answer").format(file=home.name)
            for home in moves
        ]
        yield path.name, tr("; ").join([_replace(path, original, carried), *moved]), True
    yield from ((name, tr("added"), False) for name in added)


def _require_writable(path: Path) -> None:
    if not path.stat().st_mode & stat.S_IWUSR:
        raise ValueError(tr("it is read-only"))


def _keep(path: Path, backup: Path) -> None:
    if not backup.exists():
        backup.parent.mkdir(exist_ok=True)
        write_whole(backup, path.read_bytes())


def _moves(old: Any, original: Path, folder: Path) -> dict[Path, Carried | None]:
    """The lessons that take over answers, which then leave `old`. One that cannot move stays."""
    moves: dict[Path, Carried | None] = {}
    for exercise, code in MOVED.get(course.code_of(old) or "", {}).items():
        home = folder / course.outline()[code].file
        if work := work_on(exercise, recognised(old, course.read(original), original.name)):
            with contextlib.suppress(ValueError, OSError):
                _require_writable(home)
                so_far = earlier.notebook if (earlier := moves.get(home)) else course.read(home)
                taken_in = with_work(so_far, home.name, exercise, work)
                moves[home] = _carried(taken_in, NOTEBOOKS / home.name, _backup_of(home))
                old["cells"] = [c for c in old["cells"] if not any(c is each for each in work)]
    return moves


def _candidates(folder: Path) -> list[Path]:
    pages = [folder / source.name for source in _shipped() if source.suffix == ".md"]
    return [*sorted(folder.glob("[!.]*.ipynb")), *filter(Path.exists, pages)]


def _original_for(path: Path, restoring: bool) -> Path | None:
    """The shipped file that should replace this one. ValueError says why none can.

    `restoring` counts a missing cell too, which the learner may simply have deleted.
    """
    if path.suffix == ".md":
        original = NOTEBOOKS / path.name
        found = course.fingerprint(path.read_text(encoding="utf-8", errors="replace"))
        if found not in course.history()[path.name][""]:
            raise ValueError(tr("you have changed it. Rename it to get the course's own"))
        return None if found == course.fingerprint(original.read_text("utf-8")) else original
    notebook = course.read(path)
    if not (file := course.file_of(notebook, path.name)):
        raise ValueError(tr("it is not one of the course's notebooks"))
    original = NOTEBOOKS / file
    new = course.read(original)
    cells = recognised(notebook, new, original.name)
    return original if is_outdated(cells, new) or (restoring and lacks_a_cell(cells, new)) else None


def _carried(old: Any, original: Path, backup: Path) -> Carried | None:
    try:
        kept_in = f"{backup.parent.name}/{backup.name}"
        carried = carry(old, _fresh_notebook(original), original.name, kept_in)
        nbformat.validate(carried.notebook)
    except (nbformat.ValidationError, AttributeError, TypeError):
        raise ValueError(tr("one of its cells is damaged")) from None
    return carried if carried.cells else None


def _backup_of(path: Path) -> Path:
    """An earlier backup of another state keeps its name, and one of this state is enough."""
    folder, content = path.parent / course.BACKUP_FOLDER, path.read_bytes()
    numbered = (folder / f"{path.stem}-{n}{path.suffix}" for n in itertools.count(2))
    names = itertools.chain([folder / path.name], numbered)
    return next(each for each in names if not each.exists() or each.read_bytes() == content)


def _replace(path: Path, original: Path, carried: Carried | None) -> str:
    if carried is None:
        _write_fresh(original, path)
        return tr("replaced")
    before = path.stat()
    write_whole(path, f"{nbformat.writes(carried.notebook)}\n")
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))  # progress goes by this time
    done = tr("updated, with {count} cells of yours").format(count=carried.cells)
    if carried.cells == 1:
        done = tr("updated, with 1 cell of yours")
    return tr("; ").join([done, *carried.remarks])


def _fresh_notebook(original: Path) -> Any:
    """Without its outputs, so that a guess is made before its result is seen."""
    notebook = nbformat.read(original, as_version=4)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.update(outputs=[], execution_count=None)
    return notebook


def _write_fresh(original: Path, path: Path) -> None:
    if original.suffix == ".md":
        write_whole(path, original.read_bytes())
        return
    notebook = _fresh_notebook(original)
    write_whole(path, f"{nbformat.writes(notebook)}\n")
    notary = NotebookNotary()
    with contextlib.closing(notary.store):  # before nbformat 5.11, a notary cannot close itself
        notary.sign(notebook)  # trust is given to our own text, never to a learner's
