"""Which questions were right first time. It is kept in a file beside the learner's notebooks."""

import contextlib
import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from helpers._output import write_whole
from helpers.language import tr

FILE = "practice-score.json"
TALLY_TYPE = "application/vnd.beyond-accuracy.practice+json"  # the same record, as a cell's output


@dataclass
class Tally:
    """`first_tries` is by question id, oldest first. `last_answer` may still be in its cell.

    `last_asked` has a seed for each lesson that was named. `problem` says why nothing is saved.
    """

    path: Path
    first_tries: dict[str, bool] = field(default_factory=dict)
    last_answer: str = ""
    last_asked: dict[str, int] = field(default_factory=dict)
    problem: str = ""

    @classmethod
    def read(cls, folder: Path) -> "Tally":
        path = folder.resolve() / FILE
        try:
            return cls._from(path, json.loads(path.read_bytes()))
        except FileNotFoundError:
            return cls(path)
        except (OSError, ValueError):
            return cls(
                path,
                problem=tr("""Your practice is not being saved, because {file} is damaged or comes
                    from a newer release. It has been left as it is. Rename it to
                    start a new score.""").format(file=FILE),
            )

    @classmethod
    def _from(cls, path: Path, record: Any) -> "Tally":
        try:
            tries = {str(id): bool(right) for id, right in record["first_tries"]}
            asked = {upto: int(seed) for upto, seed in record.get("last_asked", {}).items()}
            if record["version"] == 1:
                return cls(path, tries, str(record["last_answer"]), asked)
        except (TypeError, KeyError, AttributeError):
            pass
        raise ValueError("not a practice record")

    def add_earlier(self, records: list[Any]) -> None:
        """Release 1.2.0 saved the whole tally in each output, so the longest is the latest."""
        found = []
        for record in filter(None, records):
            with contextlib.suppress(ValueError):  # edited out of shape
                found.append(self._from(self.path, record))
        for earlier in sorted(found, key=lambda each: -len(each.first_tries)):
            self.first_tries = earlier.first_tries | self.first_tries
            self.last_answer = self.last_answer or earlier.last_answer

    def save(self) -> None:
        if self.problem or self == Tally.read(self.path.parent):
            return
        record = {
            "version": 1,
            "first_tries": list(self.first_tries.items()),
            "last_answer": self.last_answer,
            "last_asked": self.last_asked,
        }
        try:
            write_whole(self.path, json.dumps(record))
        except OSError as error:
            self.problem = tr("""Your practice could not be saved in
                {path} ({reason}).""").format(path=self.path, reason=error.strerror)

    @property
    def score(self) -> str:
        return tr("Right first time: {right} of {asked}.").format(
            right=sum(self.first_tries.values()), asked=len(self.first_tries)
        )

    @property
    def missed(self) -> list[str]:
        """The kinds whose latest question was not right first time."""
        latest = {id.rpartition("-")[0]: right for id, right in self.first_tries.items()}
        return [kind for kind, right in latest.items() if not right]
