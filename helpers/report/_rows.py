"""The rows being judged, with their weights and groups."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from helpers._inputs import Array


@dataclass(frozen=True)
class Rows:
    """`truth` is a mask of the positives or, with many classes, each row's class number.

    `outputs` has a line for each model: its scores, or its predictions as class numbers.
    """

    truth: Array
    outputs: Array
    weights: Array | None = None
    groups: Array | None = None

    def __len__(self) -> int:
        return len(self.truth)

    def __getitem__(self, kept: Array) -> Self:
        return replace(
            self, **{name: each[..., kept] for name, each in vars(self).items() if each is not None}
        )

    @property
    def class_sizes(self) -> Array:
        """The weight of each class."""
        return np.bincount(self.truth, self.weights, minlength=2)

    @property
    def is_empty(self) -> bool:
        return not (len(self) if self.weights is None else self.weights.any())

    @property
    def has_two_classes(self) -> bool:
        return bool(np.count_nonzero(self.class_sizes) > 1)

    @property
    def is_one_group(self) -> bool:
        return self.groups is not None and bool((self.groups == self.groups[:1]).all())
