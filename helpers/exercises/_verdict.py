"""The outcome of a check, and the record of it that grade reads."""

from dataclasses import dataclass
from typing import Any, NamedTuple

PASSED, FAILED, NOT_ATTEMPTED = "passed", "failed", "not attempted"
RECORD_TYPE = "application/vnd.beyond-accuracy.verdict+json"
RECORD_VERSION = 1


@dataclass(frozen=True)
class Verdict:
    """`status` is "passed", "failed" or "not attempted". `mistake` is a slip's code, or None.

    Where several slips give the same answer, their codes are joined by " or ".
    """

    status: str
    message: str
    mistake: str | None = None

    def _ipython_display_(self) -> None:
        """Show nothing: check has already shown this verdict."""


class Mark(NamedTuple):
    """As much of a verdict as its record keeps."""

    status: str
    mistake: str | None = None


def rank(result: Mark | Verdict) -> int:
    """Higher for a better status."""
    return [NOT_ATTEMPTED, FAILED, PASSED].index(result.status)


def mark_in(record: Any) -> dict[str, Mark]:
    """The mark in a record, under its exercise's id. Empty if this is no record that we know."""
    match record:
        case {"version": version, "id": str(id), "status": status, "mistake": str() | None as slip}:
            if version == RECORD_VERSION and status in (PASSED, FAILED, NOT_ATTEMPTED):
                return {id: Mark(status, slip)}
    return {}


def record_of(exercise_id: str, verdict: Verdict) -> dict[str, Any]:
    return {
        "version": RECORD_VERSION,
        "id": exercise_id,
        "status": verdict.status,
        "mistake": verdict.mistake,
    }
