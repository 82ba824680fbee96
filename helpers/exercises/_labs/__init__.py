"""Inspectors for the labs' steps. What holds for any table is in _tables.

spam, jobs, credit and crashes each have a function for each step. They share building (what the
labs ask of a split and a model), scores and figures.
"""
