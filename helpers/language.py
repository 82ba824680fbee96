"""The one way out for words that a learner reads, so that a catalogue can translate them.

CONTRIBUTING.md says how to write a message.
"""

import re
from collections.abc import Mapping
from functools import cache

__all__ = ["tr", "tr_later"]

catalogue: Mapping[str, str] = {}  # by the English text. What it lacks stays in English


def tr(text: str) -> str:
    """The text in the learner's language. Fill its blanks afterwards, with `format`.

    >>> tr("It found {found} of {positives}.").format(found=3, positives=4)
    'It found 3 of 4.'
    """
    english = tr_later(text)
    return catalogue.get(english, english)


@cache
def tr_later(text: str) -> str:
    """Mark a text that is written before the language is known. Pass it to `tr` where it is used.

    A line break that an indent follows only wraps the source, and becomes a space.
    """
    return re.sub(r"\n +", " ", text)
