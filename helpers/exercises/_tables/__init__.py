"""Checks for any table, which the labs and `own_table` share.

table holds what was declared, and rows finds a learner's rows in it. raw, columns, splits, models
(with preparation) and thresholds each judge one step: they raise Flaw, or return a remark. own
names those steps for the learner.
"""
