"""A drawing that the reader changes by hand."""

import html
import json
from collections.abc import Callable, Sequence
from importlib.resources import files
from string import Template
from typing import TypeVar

import matplotlib.pyplot as plt

from helpers._pictures import PIXELS_PER_INCH, as_png

Value = TypeVar("Value")


def slider(
    draw: Callable[[Value], str],
    values: Sequence[Value],
    *,
    label: str,
    start: int = 0,
    still: int | None = None,
) -> None:
    """Display a figure for each of `values`, one at a time, under a slider.

    draw: makes the figure for one value, and returns its alt text.
    label: what the slider changes.
    start: the place in `values` at which the slider starts.
    still: the place of the figure that stands wherever scripts cannot run, if that is another.
    """
    from IPython.display import display  # slow to load, outside a notebook

    still = start if still is None else still
    if not (0 <= start < len(values) and 0 <= still < len(values)):
        raise ValueError(f"Give the place of one of the {len(values)} values, counting from 0.")
    frames = []
    for value in values:
        description = draw(value)
        width = round(plt.gcf().get_figwidth() * PIXELS_PER_INCH)
        frames.append({"value": str(value), "alt": description, "png": as_png(plt.gca())})
    fixed = frames[still]
    linked = [
        [each["value"], each["alt"], f"data:image/png;base64,{each['png']}"] for each in frames
    ]
    page = Template(files(__package__).joinpath("slider.html").read_text("utf-8")).substitute(
        label=html.escape(label),
        start=start,
        last=len(frames) - 1,
        letters=max(len(each["value"]) for each in frames) + 1,  # or the slider shifts as it moves
        width=width,
        alt=html.escape(fixed["alt"]),
        png=fixed["png"],
        frames=json.dumps(linked).replace("<", "\\u003c"),  # so that no text can close the script
    )
    shown = {"text/html": page, "image/png": fixed["png"], "text/plain": f"Figure: {fixed['alt']}"}
    display(shown, raw=True, metadata={"image/png": {"alt": fixed["alt"], "width": width}})
