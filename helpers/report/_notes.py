"""What a reader should know about how the figures were made."""

from . import _slices
from ._aim import Aim
from ._case import Case
from ._resampling import BUNDLES, PLAIN_UP_TO

FEW_GROUPS = 30


def notes(case: Case, aim: Aim, groups: int | None) -> list[str]:
    outputs, is_default = case.rows.outputs, case.has_scores and aim.is_empty
    resampled = case.has_scores or case.positive is None or len(outputs) == 2
    cautions = {
        "Scores lie outside 0 to 1, so 0.5 may mean little. Give a threshold or an aim.": (
            is_default and (outputs.min() < 0 or outputs.max() > 1)
        ),
        f"With this many rows, the bootstrap redraws up to {BUNDLES:,} bundles of them"
        f"{', with the scores in bins' * case.has_scores}. The figures are exact, and the ends of"
        " an interval move by less than a tenth of its width, as a rule.": (
            resampled and len(case.rows) > PLAIN_UP_TO
        ),
        "With no aim, the validation rows chose nothing, and were not used.": (
            case.validation is not None and not aim.goal
        ),
        "The number to flag applied to the validation rows. The test rows get its threshold.": (
            case.validation is not None and aim.max_flagged is not None
        ),
        f"With only {groups} groups, the intervals may be too narrow.": (
            0 < (groups or 0) < FEW_GROUPS
        ),
    }
    applying = [note for note, applies in cautions.items() if applies]
    return [*case.notes, *applying, *_slices.notes(case)]
