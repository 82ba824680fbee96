"""A learner's copy of the course: making it, and bringing it up to date."""

UPDATE_NOTE = "update-note"  # the tag of the line that update puts above a learner's older code
