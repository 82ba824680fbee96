"""Which questions were right first time. It is saved as an output of the learner's notebook."""

import contextlib
from dataclasses import dataclass, field
from typing import Any

TALLY_TYPE = "application/vnd.beyond-accuracy.practice+json"


@dataclass
class Tally:
    """`first_tries` is by question id, oldest first. `last_answer` may still be in its cell."""

    first_tries: dict[str, bool] = field(default_factory=dict)
    last_answer: str = ""

    def add_earlier(self, records: list[Any]) -> None:
        """Each record holds the whole tally up to then, so the longest is the latest."""
        found = []
        for record in records:
            match record:
                case {"version": 1, "first_tries": list(tries), "last_answer": str(answer)}:
                    with contextlib.suppress(TypeError, ValueError):  # edited out of shape
                        found.append(({str(id): bool(right) for id, right in tries}, answer))
        for earlier, answer in sorted(found, key=lambda each: len(each[0]))[::-1]:
            self.first_tries = earlier | self.first_tries
            self.last_answer = self.last_answer or answer

    def as_output(self) -> dict[str, Any]:
        tries = list(self.first_tries.items())  # saving a notebook would sort a dict
        record = {"version": 1, "first_tries": tries, "last_answer": self.last_answer}
        return {TALLY_TYPE: record} if tries else {}

    @property
    def score(self) -> str:
        return f"Right first time: {sum(self.first_tries.values())} of {len(self.first_tries)}."

    @property
    def missed(self) -> list[str]:
        """The kinds whose latest question was not right first time."""
        latest = {id.rpartition("-")[0]: right for id, right in self.first_tries.items()}
        return [kind for kind, right in latest.items() if not right]
