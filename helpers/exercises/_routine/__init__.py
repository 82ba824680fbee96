"""The bookkeeping of your_table.ipynb, whose own cells build and fit the models.

settings are what the learner wrote. checks asks about their table, with features, rows and folds.
routine goes on from there: aim chooses by the cost or the budget, and result says and saves what
was found.
"""
