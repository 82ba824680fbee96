"""The steps of `grade`, in order.

download lists the files. students says whose they are: names reads the paths, proofs matches them
with a roster, and questions asks the teacher about the rest, with suggestions.
submission reads a notebook, runner has a worker run it, and results adds the marks up.
summary, gradebook and feedback set them out, and outputs writes the files. sheet reads a CSV.
"""
