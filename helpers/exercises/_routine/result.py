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
from helpers.language import tr

from .. import _reading
from .._tables import trials
from .._tables.table import spread_out
from .features import gaps_in


def standing(rival: str, lead: metrics.Interval, is_cost: bool) -> str:
    if lead.value == lead.high == 0:
        return tr("""Against {rival}: no better. On these rows it does
            exactly as well.""").format(rival=rival)
    verdict = tr("better") if lead.low > 0 else tr("worse") if lead.high < 0 else tr("cannot tell")
    scale = 1000 if is_cost else 100
    places = 0 if scale * max(abs(lead.low), abs(lead.high)) >= 50 else 1
    good, bad = tr("{count} more"), tr("{count} fewer")
    if is_cost:
        good, bad = tr("{cost} less"), tr("{cost} more")

    def difference(lead: float) -> str:
        amount = f"{abs(scale * lead):,.{places}f}"
        return (
            (good if lead > 0 else bad).format(count=amount, cost=amount)
            if lead
            else tr("the same")
        )

    value, low, high = map(difference, (lead.value, *sorted(lead, reverse=bool(lead.high < 0))))
    gains = {  # by whether it is a cost, and whether it lacks an interval
        (True, False): tr("""For each 1,000 rows, the model costs {difference} (95% interval: from
            {least_difference} to {most_difference})."""),
        (True, True): tr("""For each 1,000 rows, the model costs {difference}, but too few groups
            decide that for an interval."""),
        (False, False): tr("""For each 100 flags, the model catches {difference} (95% interval: from
            {least_difference} to {most_difference})."""),
        (False, True): tr("""For each 100 flags, the model catches {difference}, but too few groups
            decide that for an interval."""),
    }
    gain = gains[is_cost, bool(np.isnan(lead.low))].format(
        difference=value, least_difference=low, most_difference=high
    )
    return tr("Against {rival}: {verdict}. {gain}").format(rival=rival, verdict=verdict, gain=gain)


def flagged_values(values: pd.Series, flagged: Any) -> str:
    """Words one by one, and numbers as ranges."""
    is_gap = gaps_in(values).to_numpy()
    flags = pd.Series(flagged, index=values.to_numpy())[~is_gap].sort_index()
    parts = [f"`{each}`" for each in flags.index[flags]]
    if values.dtype.kind == "f":
        runs = flags.index.to_series()[flags].groupby((~flags).cumsum()[flags]).agg(["min", "max"])
        parts = [
            tr("{low:,.6g} to {high:,.6g}").format(low=low, high=high)
            if low < high
            else f"{low:,.6g}"
            for low, high in runs.to_numpy()
        ]
    parts += [tr("a gap")] if flagged[is_gap].any() else []
    shown = tr("; ").join(parts[:12])
    return tr("{values}; and others").format(values=shown) if parts[12:] else shown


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
                tr("""There is no folder {folder!r}. Make it, or
                    change save_as.""").format(folder=str(path.parent))
            )
        old = path.read_bytes() if path.is_file() else b""
        if path.exists() and old[-size:] != _seal(old[:-size]):
            raise ValueError(
                tr("""{path!r} already exists, and is not as this notebook wrote it, so nothing was
                    saved. Choose another name in save_as, or
                    move that file.""").format(path=str(path))
            )
    for path, content in files.items():
        write_whole(path, content + _seal(content))
