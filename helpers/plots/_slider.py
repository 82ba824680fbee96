"""A drawing that the reader changes by hand."""

import html
import json
from collections.abc import Callable, Sequence
from importlib.resources import files
from string import Template
from typing import TypeVar

from helpers.language import tr

from ._canvas import take_picture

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
    pictures = [take_picture(draw(value)) for value in values]
    frames = [
        [str(value), details["alt"], f"data:image/png;base64,{picture['image/png']}"]
        for value, (picture, details) in zip(values, pictures, strict=True)
    ]
    picture, details = pictures[still]
    page = Template(files(__package__).joinpath("slider.html").read_text("utf-8")).substitute(
        label=html.escape(label),
        note=tr("This is a still picture. Run the cell to get a slider."),
        start=start,
        last=len(values) - 1,
        letters=max(len(str(value)) for value in values) + 1,  # or the slider shifts as it moves
        width=details["width"],
        alt=html.escape(details["alt"]),
        png=picture["image/png"],
        frames=json.dumps(frames).replace("<", "\\u003c"),  # so that no text can close the script
    )
    display({"text/html": page} | picture, raw=True, metadata={"image/png": details})
