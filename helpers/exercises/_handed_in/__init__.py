"""Make sense of what a learner hands to a lab or to `own_table`: which rows, and what model."""
