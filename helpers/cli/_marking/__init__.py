"""The steps of `grade`, in order.

download lists the files, and students says whose they are, from their names or a roster.
submission reads a notebook, runner has a worker run it, and results adds the marks up.
summary, gradebook and feedback set them out, and outputs writes the files.
"""
