"""A learner's copy of the course: making it, and bringing it up to date."""
