"""Read the value of --lessons."""

import re
from collections.abc import Collection


def lessons_among(known: Collection[str], text: str) -> list[str]:
    """Those of the known lessons that "3", "01-09" or "01-04,06" names, in their own order."""
    codes = [code for code in known if _is_code(code)]
    chosen = set()
    for part in map(str.strip, text.split(",")):
        ends = [end.strip().lower() for end in part.split("-")]
        found = {part} if part in known else set()  # a teacher's own group has a name
        if len(ends) <= 2 and all(map(_is_code, ends)):
            first, last = (end.zfill(2 + end[-1].isalpha()) for end in (ends[0], ends[-1]))
            found |= {code for code in codes if first <= code <= last}
        if not found:
            raise ValueError(
                f"--lessons has {part!r}. Name lessons from {min(codes)} to {max(codes)}, as in 03,"
                " 01-09 or 01-04,06."
            )
        chosen |= found
    return [lesson for lesson in known if lesson in chosen]


def _is_code(text: str) -> bool:
    return bool(re.fullmatch(r"\d+[ab]?", text))
