"""Classification metrics, written out in NumPy under scikit-learn's names.

A row is flagged when ``score >= threshold``. A matrix has truth in its rows.
"""

from helpers._inputs import MetricWarning

from ._bootstrap import bootstrap_difference, bootstrap_interval
from ._curves import auc, average_precision_score, precision_recall_curve, roc_auc_score, roc_curve
from ._intervals import Interval, share_interval, wilson_interval
from ._matrix import accuracy_score, balanced_accuracy_score, confusion_matrix, matthews_corrcoef
from ._metric_intervals import difference_interval, metric_interval
from ._per_class import classification_report, f1_score, fbeta_score, precision_score, recall_score
from ._probabilities import brier_score_loss, calibration_curve, log_loss
from ._thresholds import ThresholdChoice, best_threshold, threshold_table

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
