"""The explorer's opening position as a PNG."""

from typing import Any

import numpy as np
from matplotlib import font_manager

from helpers import plots
from helpers._pictures import as_png
from helpers.language import tr, tr_later

CLASS_NAMES = tr_later("negatives"), tr_later("positives")


def still(settings: dict[str, Any]) -> str:
    model, names = settings["models"][0], _drawable(settings["names"])
    tp, fp, start = np.array(model["tp"]), np.array(model["fp"]), model["start"]
    # Rebuild rows from the counts, each at the score of the step that first flags it.
    per_step = np.concatenate([np.diff(tp), np.diff(fp)])
    if per_step.dtype.kind == "f":  # weighted, so rebuild each class at a size that shows its shape
        sizes = np.repeat([tp[-1], fp[-1]], len(model["scores"]))
        per_step = np.round(per_step / sizes * 100_000).astype(int)
    y_true = np.repeat(np.repeat([1, 0], len(model["scores"])), per_step)
    y_score = np.repeat(np.tile(model["scores"], 2), per_step)
    threshold = float(model["labels"][start])

    left, right = plots.panels(2, height=3.7)
    line = threshold if np.isfinite(threshold) else None
    plots.scores(y_true, y_score, names, threshold=line, title=tr("The scores"), ax=left)
    matrix = [[fp[-1] - fp[start], fp[start]], [tp[-1] - tp[start], tp[start]]]
    plots.confusion(
        # Small weighted counts would be lost as whole numbers.
        np.array(matrix) if min(tp[-1], fp[-1]) < 100 else np.round(matrix).astype(int),
        names,
        title=tr("At threshold {threshold}").format(threshold=model["labels"][start]),
        ax=right,
    )
    return as_png(left)


def _drawable(names: list[str]) -> list[str]:
    """Names that the font or the width cannot take remain in the alt text and the live page."""
    font = font_manager.get_font(font_manager.findfont(font_manager.FontProperties()))
    fits = all(len(name) <= 24 and all(font.get_char_index(ord(c)) for c in name) for name in names)
    return names if fits else list(map(tr, CLASS_NAMES))
