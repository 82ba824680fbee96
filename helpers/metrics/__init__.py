"""Classification metrics, written out in NumPy under scikit-learn's names.

A row is flagged when ``score >= threshold``. A matrix has truth in its rows.
helpers/README.md says which file to read after each lesson. Those files import annotations from
__future__ so that `??` shows ArrayLike by its name, and not as a screenful of types.
"""

from helpers._inputs import MetricWarning

from ._intervals.named import difference_interval, metric_interval, share_interval
from .accuracy import accuracy_score
from .bootstrap import bootstrap_difference, bootstrap_interval
from .calibration import brier_score_loss, calibration_curve, log_loss
from .class_report import classification_report
from .confusion import confusion_matrix
from .f_scores import balanced_accuracy_score, f1_score, fbeta_score, matthews_corrcoef
from .intervals import Interval, wilson_interval
from .pr_curve import average_precision_score, precision_recall_curve
from .precision_recall import precision_score, recall_score
from .roc import auc, roc_auc_score, roc_curve
from .sweep import threshold_table
from .thresholds import ThresholdChoice, best_threshold

__all__ = [
    "Interval",
    "MetricWarning",
    "ThresholdChoice",
    "accuracy_score",
    "auc",
    "average_precision_score",
    "balanced_accuracy_score",
    "best_threshold",
    "bootstrap_difference",
    "bootstrap_interval",
    "brier_score_loss",
    "calibration_curve",
    "classification_report",
    "confusion_matrix",
    "difference_interval",
    "f1_score",
    "fbeta_score",
    "log_loss",
    "matthews_corrcoef",
    "metric_interval",
    "precision_recall_curve",
    "precision_score",
    "recall_score",
    "roc_auc_score",
    "roc_curve",
    "share_interval",
    "threshold_table",
    "wilson_interval",
]
