"""Set the tested model against its rivals, and write its two files."""

import hashlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import cloudpickle
import numpy as np
import pandas as pd

from helpers import metrics
from helpers._output import write_whole

from .. import _reading
from .._tables import trials
from .._tables.table import spread_out
from .features import gaps_in


def standing(rival: str, lead: metrics.Interval, is_cost: bool) -> str:
    word = "better" if lead.low > 0 else "worse" if lead.high < 0 else "cannot tell"
    if lead.value == lead.high == 0:
        return f"Against {rival}: no better. On these rows it does exactly as well."
    scale = 1000 if is_cost else 100
    places = 0 if scale * max(abs(lead.low), abs(lead.high)) >= 50 else 1
    good, bad = ("less", "more") if is_cost else ("more", "fewer")
    value, low, high = (
        f"{abs(scale * each):,.{places}f} {good if each > 0 else bad}" if each else "the same"
        for each in (lead.value, *sorted(lead, reverse=bool(lead.high < 0)))
    )
    gain = (
        f"For each 1,000 rows, the model costs {value}"
        if is_cost
        else f"For each 100 flags, the model catches {value}"
    )
    if np.isnan(lead.low):
        return f"Against {rival}: {word}. {gain}, but too few groups decide that for an interval."
    return f"Against {rival}: {word}. {gain} (95% interval: from {low} to {high})."


def flagged_values(values: pd.Series, flagged: Any) -> str:
    """Words one by one, and numbers as ranges."""
    is_gap = gaps_in(values).to_numpy()
    flags = pd.Series(flagged, index=values.to_numpy())[~is_gap].sort_index()
    parts = [f"`{each}`" for each in flags.index[flags]]
    if values.dtype.kind == "f":
        runs = flags.index.to_series()[flags].groupby((~flags).cumsum()[flags]).agg(["min", "max"])
        parts = [" to ".join(map("{:,.6g}".format, np.unique(each))) for each in runs.to_numpy()]
    parts += ["a gap"] if flagged[is_gap].any() else []
    return "; ".join(parts[:12]) + ("; and others" if parts[12:] else "")


def as_many_as(flagged: Any, scores: Any, weights: Any) -> Any:
    """The rows with the top scores, as many as are flagged. Equal scores are ordered by lot."""
    order = np.lexsort((np.random.default_rng(0).random(len(scores)), -scores))
    before = weights[order].cumsum() - weights[order]
    return (before < weights @ flagged - 1e-9)[order.argsort()]


def leaning(model: Any, X: pd.DataFrame, y: Any, names: list[str]) -> tuple[float, pd.Series]:
    """The model's own AP, and what is left with each column that matters shuffled."""
    some = spread_out(len(y), trials.MOST_ROWS)
    X, y, order = X.iloc[some], y[some], np.random.default_rng(0).permutation(len(some))

    def ap(*shuffled: str) -> float:
        rows = X.copy(deep=False)
        for name in shuffled:
            rows[name] = X[name].array[order]
        return trials.mean_ap(y, model.predict_proba(rows))

    whole, left = ap(), pd.Series({name: ap(name) for name in names})
    return whole, left[left.round(2) < round(whole, 2)].sort_values()


def pickled(model: Any) -> bytes:
    """With the code that reads a row inside it, so that it loads where the course is not."""
    cloudpickle.register_pickle_by_value(_reading)
    try:
        return bytes(cloudpickle.dumps(model))
    finally:
        cloudpickle.unregister_pickle_by_value(_reading)


def _seal(content: bytes) -> bytes:
    """A browser and pickle both ignore it. It matches only while the file is as it was written."""
    return f"\n<!-- your_table {hashlib.sha256(content).hexdigest()} -->\n".encode()


def write(files: Mapping[Path, bytes]) -> None:
    """All or none. ValueError if that would replace a file that this did not write."""
    size = len(_seal(b""))
    for path in files:
        if not path.parent.is_dir():
            raise ValueError(
                f"There is no folder {str(path.parent)!r}. Make it, or change save_as."
            )
        old = path.read_bytes() if path.is_file() else b""
        if path.exists() and old[-size:] != _seal(old[:-size]):
            raise ValueError(
                f"{str(path)!r} already exists, and is not as this notebook wrote it, so nothing"
                " was saved. Choose another name in save_as, or move that file."
            )
    for path, content in files.items():
        write_whole(path, content + _seal(content))
