"""The course's figures.

Each function draws on `ax`, or on a new figure, and returns the matplotlib Axes.
Those for two classes take labels of 0 and 1, -1 and 1, or False and True.
Finish with show("what the figure shows"), which also serves as its alt text.
"""

from helpers._palette import COLOURS

from ._canvas import panels, reveal, show
from ._charts import bars, coverage, histogram, intervals, lines
from ._counts import confusion, dots, folds, pairs
from ._features import neighbours, regions
from ._scores import calibration, precision_recall, roc, scores
from ._sketch import Sketch
from ._slider import slider

__all__ = [
    "COLOURS",
    "Sketch",
    "bars",
    "calibration",
    "confusion",
    "coverage",
    "dots",
    "folds",
    "histogram",
    "intervals",
    "lines",
    "neighbours",
    "pairs",
    "panels",
    "precision_recall",
    "regions",
    "reveal",
    "roc",
    "scores",
    "show",
    "slider",
]
