"""A finished report, and its three forms: text, HTML and plain data."""

import math
from collections.abc import Mapping
from os import PathLike
from typing import Any

from helpers._output import require_replaceable, write_whole

from ._case import Case
from ._measure import Figures
from ._summary import summary


class Report:
    """What evaluate returns. It displays in a notebook, and prints as a short summary."""

    def __init__(self, figures: Figures, case: Case) -> None:
        self._figures, self._case = figures, case

    def to_dict(self) -> dict[str, Any]:
        """Every figure, ready for strict JSON: whatever is undefined or infinite is None."""
        return dict(_strict(self._figures))

    def to_html(self, about: Mapping[str, str] | None = None) -> str:
        """A whole page that needs no network and no Python.

        about: what you know of the model and its test, as texts under their headings.
        """
        return self._render(whole_page=True, about=about)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the page to a file."""
        require_replaceable(path, ".html")
        write_whole(path, self.to_html())

    def __repr__(self) -> str:
        return summary(self._figures)

    def _repr_html_(self) -> str:
        return self._render(whole_page=False)

    def _render(self, whole_page: bool, about: Mapping[str, str] | None = None) -> str:
        from ._page import render  # it loads matplotlib and Jinja, which only a page needs

        return render(self._figures, self._case, whole_page, about or {})


def _strict(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _strict(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_strict(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
