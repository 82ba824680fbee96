"""Writing users' text to files and terminals without losing or misreading anything."""

import os
import tempfile
import unicodedata
from pathlib import Path


def write_whole(path: str | os.PathLike[str], text: str | bytes, encoding: str = "utf-8") -> None:
    """Write beside the target and then swap, so that a failure leaves no half-written file."""
    target = Path(path)
    with tempfile.TemporaryDirectory(prefix=".", dir=target.parent) as scratch:
        draft = Path(scratch, "draft")
        with draft.open("wb") as file:
            file.write(text if isinstance(text, bytes) else text.encode(encoding))
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)


def printable(text: str) -> str:
    """Spell out control characters, other than newlines, which a terminal would obey."""
    return "".join(
        ascii(char)[1:-1] if unicodedata.category(char) == "Cc" and char != "\n" else char
        for char in text
    )
