"""The steps of `grade`, in order.

download lists the files, students says whose they are, submission reads a notebook, runner has a
worker run it, and results adds the marks up. summary, gradebook and feedback write them out.
"""
