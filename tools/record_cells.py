"""Add the notebooks' present text to the fingerprints by which update knows the course's cells."""

import json
from pathlib import Path

from publishing import ROOT

from helpers import course


def record(folder: Path = ROOT / "notebooks") -> None:
    history = course.history()
    for file, cells in course.fingerprints_in(folder).items():
        for id, fingerprint in cells.items():
            versions = history.setdefault(file, {}).setdefault(id, [])
            if fingerprint not in versions:
                versions.append(fingerprint)
    lines = {file: {id: " ".join(v) for id, v in cells.items()} for file, cells in history.items()}
    text = json.dumps(lines, indent=0, sort_keys=True)
    (ROOT / "helpers" / "history.json").write_text(f"{text}\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    record()
