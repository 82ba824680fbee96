"""Write the teacher's files, and replace only those that grade wrote and nobody has edited."""

import hashlib
import itertools
import secrets
from pathlib import Path

from helpers._output import write_whole

WRITTEN = ".beyond-accuracy-written"  # in each folder, a hash of each file that grade wrote there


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
    """Write the file. If another's work was there, the result is where that is now."""
    record = path.with_name(WRITTEN)
    written = record.read_bytes().split() if record.exists() else []
    old = path.read_bytes() if path.exists() else content
    kept = None
    if old != content and _hash(old) not in written:
        names = (f"{path.stem}-old-{n}{path.suffix}" for n in itertools.count(1))
        kept = next(each for each in map(path.with_name, names) if not each.exists())
        write_whole(kept, old)
    write_whole(record, b"\n".join(sorted({*written, _hash(content)})))
    write_whole(path, content)
    return kept


def _hash(content: bytes) -> bytes:
    return hashlib.sha256(content).hexdigest().encode()
