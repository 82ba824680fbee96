"""Writing users' text to files and terminals without losing or misreading anything."""

import os
import secrets
import shutil
import unicodedata
from pathlib import Path

from .language import tr

# How the course's own files begin, so that one saved under an unusual name can be saved again.
_BEGINNINGS = {".html": b"<!doctype html", ".csv": b"\xef\xbb\xbfstudent"}


def require_replaceable(path: str | os.PathLike[str], suffix: str) -> None:
    """Raise FileExistsError if writing a `suffix` file at `path` would destroy another kind."""
    target = Path(path)
    if not target.is_file() or target.suffix.lower() == suffix:
        return
    with target.open("rb") as file:
        beginning = file.read(100).lstrip().lower()
    if beginning and not (suffix in _BEGINNINGS and beginning.startswith(_BEGINNINGS[suffix])):
        raise FileExistsError(
            tr("""{path!r} already exists and is another kind of file, so it was left alone. Choose
                a name that ends in {suffix}.""").format(path=str(target), suffix=suffix)
        )


def write_whole(path: str | os.PathLike[str], text: str | bytes) -> None:
    """Write beside the target and then swap, so that a failure leaves no half-written file."""
    target = Path(os.path.realpath(path))  # so that a link stays a link
    draft = target.with_name(f".{secrets.token_hex(8)}.part")
    try:
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            file.write(text if isinstance(text, bytes) else text.encode())
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:  # which names the draft, or for a full disk no file at all
        raise OSError(error.errno, error.strerror or str(error), os.fspath(path)) from error
    finally:
        draft.unlink(missing_ok=True)


def printable(text: str) -> str:
    """Spell out control characters, other than newlines, which a terminal would obey."""
    return "".join(
        ascii(char)[1:-1] if unicodedata.category(char) == "Cc" and char != "\n" else char
        for char in text
    )
