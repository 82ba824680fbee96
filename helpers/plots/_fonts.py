"""Find installed fonts for the letters that matplotlib's own font lacks."""

import contextlib
from functools import cache

from matplotlib import font_manager, rcParams
from matplotlib.axes import Axes
from matplotlib.text import Text


def use_fonts_that_fit(ax: Axes) -> None:
    for text in ax.findobj(Text):
        if not text.get_text().isascii() and (extra := _families_for(text.get_text())):
            text.set_fontfamily([*rcParams["font.family"], *extra])


@cache
def _families_for(text: str) -> tuple[str, ...]:
    usual = font_manager.get_font(font_manager.findfont(font_manager.FontProperties()))
    lacking = {each for each in text if each.isprintable() and not usual.get_char_index(ord(each))}
    families = []
    for path in _installed() if lacking else []:
        with contextlib.suppress(RuntimeError, OSError):  # such as a font of coloured bitmaps
            font = font_manager.get_font(path)
            if drawn := {each for each in lacking if font.get_char_index(ord(each))}:
                font_manager.fontManager.addfont(path)  # matplotlib's list may be older than it
                families.append(font.family_name)
                lacking -= drawn
        if not lacking:
            break
    return tuple(families)


@cache
def _installed() -> list[str]:
    """Plain styles first. macOS's LastResort has a box for every letter."""
    paths = [each for each in font_manager.findSystemFonts() if "LastResort" not in each]
    return sorted(paths, key=lambda path: ("Sans" not in path, "Bold" in path, path))
