"""Names as words, so that case and punctuation make no difference."""

import itertools
import re
import unicodedata

Words = tuple[str, ...]
_STROKED = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "\u0131": "i", "æ": "ae", "œ": "oe"})


def words(text: str) -> Words:
    """A long number is a word, even against a name, and so is each Chinese character."""
    folded = unicodedata.normalize("NFKC", text).casefold()
    spaced = "".join(" " if unicodedata.category(each)[0] in "PSZ" else each for each in folded)
    return tuple(re.sub(r"\d{3,}|[\u3040-\ud7a3]", r" \g<0> ", spaced).split())


def spans(text: Words) -> list[tuple[int, int]]:
    """Where each run of words begins and ends."""
    return list(itertools.combinations(range(len(text) + 1), 2))


def plain(text: Words) -> Words:
    """Without accents, also those that Unicode does not take apart from their letters."""
    apart = (unicodedata.normalize("NFKD", word).translate(_STROKED) for word in text)
    return tuple(re.sub("[\u0300-\u036f]", "", word) for word in apart)
