"""Write the teacher's files, and keep whatever they replace."""

import itertools
import secrets
from pathlib import Path

from helpers._output import write_whole


def require_writable(path: Path) -> None:
    trial = path.with_name(f".{secrets.token_hex(8)}")
    try:
        trial.touch()
        trial.unlink()
        if path.exists():
            path.open("r+b").close()
    except OSError as error:
        raise ValueError(
            f"Cannot write {path} ({error.strerror}). If another program has it open, close it."
        ) from None


def write_keeping(path: Path, content: bytes) -> Path | None:
    """Write the file. If other contents were there, the result is where they are now."""
    kept = None
    if path.exists() and (old := path.read_bytes()) != content:
        write_whole(kept := _unused_name(path), old)
    write_whole(path, content)
    return kept


def write_set(folder: Path, pattern: str, contents: dict[Path, bytes]) -> Path | None:
    """The same for files that belong together, so that no old one is handed out with the new."""
    old, kept = {path: path.read_bytes() for path in folder.glob(pattern)}, None
    if old and old != contents:
        (kept := _unused_name(folder)).mkdir()
        for path in old:
            path.rename(kept / path.name)
    for path, content in contents.items():
        write_whole(path, content)
    return kept


def _unused_name(path: Path) -> Path:
    names = (path.with_name(f"{path.stem}-old-{n}{path.suffix}") for n in itertools.count(1))
    return next(each for each in names if not each.exists())
