"""A blank sheet, for the drawings that show how an idea works."""

import textwrap
from collections.abc import Sequence
from typing import Any

import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.patches import FancyBboxPatch

from helpers._palette import COLOURS, INK, MUTED, OUTCOME, OUTLINE

from ._canvas import finish, plain
from ._fonts import use_fonts_that_fit

_INCHES = 6.4  # with type of 12 points or more, that can still be read on a phone
_UNIT = _INCHES / 100
Point = tuple[float, float]


class Sketch:
    """A sheet that is 100 units wide. Places count from its top left corner.

    title: the message above the drawing.
    height: the room below the title, in the same units.
    """

    def __init__(self, *, title: str, height: float) -> None:
        lines = textwrap.wrap(title, 52 if len(title) <= 52 else min(52, len(title) // 2 + 8))
        top = 4 + 4 * len(lines)
        self.ax = plt.figure(figsize=(_INCHES, (top + height) * _UNIT)).add_axes((0, 0, 1, 1))
        self.ax.set(xlim=(0, 100), ylim=(height, -top))
        self.ax.axis("off")
        self.text(2, 2 - top, "\n".join(lines), ha="left", va="top", weight="bold", size=13.5)

    def text(self, x: float, y: float, words: object, colour: str = "ink", **style: Any) -> None:
        """Words, centred on a place unless matplotlib's `ha` or `va` says otherwise."""
        look: dict[str, Any] = {"ha": "center", "va": "center", "size": 12} | style
        self.ax.text(x, y, plain(words), color=look.pop("color", COLOURS[colour]), **look)
        use_fonts_that_fit(self.ax)

    def box(self, x: float, y: float, size: Point, words: str = "", colour: str = "fit") -> None:
        """A box of some width and height, centred on a place."""
        corner = x - size[0] / 2, y - size[1] / 2
        look: dict[str, Any] = {"facecolor": COLOURS[colour], "edgecolor": "white"}
        self.ax.add_patch(FancyBboxPatch(corner, *size, "round,pad=0,rounding_size=1", **look))
        self.text(x, y, words, color=_legible_on(colour))

    def arrow(self, start: Point, end: Point, words: str = "") -> None:
        """An arrow, with any words across its middle."""
        look = {"arrowstyle": "-|>", "color": MUTED, "lw": 1.5, "shrinkA": 0, "shrinkB": 0}
        self.ax.annotate("", end, start, arrowprops=look, zorder=2)
        if words:
            behind = {"facecolor": "white", "edgecolor": "none", "pad": 1}
            self.text((start[0] + end[0]) / 2, (start[1] + end[1]) / 2, words, bbox=behind)

    def point(self, ax: Axes, at: Point, x: float, y: float, words: str) -> None:
        """Words at a place on the sheet, with an arrow to a point of one of its charts."""
        look = {"arrowstyle": "-|>", "color": INK, "shrinkB": 7}
        place: dict[str, Any] = {"xycoords": ax.transData, "textcoords": self.ax.transData}
        self.ax.annotate(
            plain(words), at, (x, y), ha="center", va="center", size=12, arrowprops=look, **place
        )

    def rows(
        self,
        x: float,
        y: float,
        outcomes: Sequence[str],
        *,
        step: float = 5,
        across: int = 100,
        labels: Sequence[object] = (),
    ) -> None:
        """A mark for each "TP", "FN", "FP" or "TN": a square for a positive, or else a circle.

        The first is centred on the place. They are `step` apart, with `across` to a line.
        """
        places = [(x + n % across * step, y + n // across * step) for n in range(len(outcomes))]
        for outcome in sorted(set(outcomes)):  # one order, so that a rerun gives the same picture
            own = [place for place, each in zip(places, outcomes, strict=True) if each == outcome]
            look: dict[str, Any] = {"mfc": OUTCOME[outcome], "mec": OUTLINE[outcome]}
            marker = "s" if outcome in ("TP", "FN") else "o"
            self.ax.plot(
                *zip(*own, strict=True), marker, ms=55 * step * _UNIT, mew=min(1, step / 5), **look
            )
        for place, outcome, label in zip(places, outcomes, labels, strict=False):
            self.text(*place, label, color=_legible_on(outcome))

    def chart(self, x: float, y: float, size: Point, xlabel: str = "", ylabel: str = "") -> Axes:
        """Ordinary matplotlib axes on the sheet, with their top left corner at a place."""
        ax = self.ax.inset_axes((x, y, *size), transform=self.ax.transData, zorder=0)
        return finish(ax, "", xlabel, ylabel)

    def strip(self, x: float, y: float, size: Point, xlabel: str = "") -> Axes:
        """A chart with no vertical axis, for intervals and piles."""
        ax = self.chart(x, y, size, xlabel)
        ax.set_yticks([])
        ax.spines["left"].set_visible(False)
        return ax


def _legible_on(colour: str) -> str:
    red, green, blue = to_rgb(COLOURS[colour])
    return "white" if 0.3 * red + 0.6 * green + 0.1 * blue < 0.55 else INK
