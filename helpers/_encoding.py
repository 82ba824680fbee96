"""Users' bytes as text. An encoding is never guessed: it is Unicode, or the user names it."""

import json
import re

from .language import tr, tr_later

UNREADABLE = re.compile("[\udc80-\udcff]")
NAME_THE_ENCODING = tr_later("""Save the file as "CSV UTF-8", or name its encoding: --encoding gbk
    for Chinese, --encoding cp1252 for western European languages, and so on.""")


def unicode_form(raw: bytes) -> str:
    """UTF-8, unless the first bytes mark another form of Unicode."""
    return json.detect_encoding(raw)


def decoded(raw: bytes, encoding: str | None) -> str:
    """Bytes that do not fit stay in the text, as UNREADABLE, and matter only if they are used."""
    try:
        return raw.decode(encoding or unicode_form(raw), "surrogateescape")
    except LookupError:
        problem = tr("There is no encoding called {encoding!r}.").format(encoding=encoding)
    except UnicodeError:
        problem = tr("The file cannot be read as text.")
    raise ValueError(f"{problem} {tr(NAME_THE_ENCODING)}")
