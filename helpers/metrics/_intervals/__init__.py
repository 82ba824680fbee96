"""What the intervals need besides lesson 11: groups, weights, and few positives."""
