"""Checks for any table, which the labs, `own_table` and your_table.ipynb share.

A check raises Flaw for what the objects prove, and Doubt for what only the learner knows. Otherwise
its remark says what it could not see. table holds what was declared, trials measures with a quick
model, and own names the steps.
"""
