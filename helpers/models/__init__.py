"""The course's two handwritten classifiers. Both work in Pipeline and GridSearchCV."""

from .knn import KNeighborsClassifier
from .logistic import LogisticRegression

__all__ = ["KNeighborsClassifier", "LogisticRegression"]
