"""beyond-accuracy quiz: a different paper for each student, one key, and question banks."""

import argparse
import importlib.util
import secrets

from helpers._output import printable, write_whole
from helpers.course import fingerprint

from .._pages import render
from . import banks
from .papers import lessons_in, set_papers

MAX_COPIES, MAX_QUESTIONS = 300, 30


def run(options: argparse.Namespace) -> int:
    for name, most in (("copies", MAX_COPIES), ("questions", MAX_QUESTIONS)):
        if not 1 <= getattr(options, name) <= most:
            raise ValueError(f"--{name} must be from 1 to {most}.")
    folder = options.out
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. Name a folder for the quiz.")
    # Long, since whoever guesses the seed can print the key.
    seed = secrets.randbelow(10**12) if options.seed is None else options.seed
    lessons = ",".join(options.lessons or ["01-09"])
    papers = set_papers(lessons_in(lessons), options.copies, options.questions, seed)
    command = (
        f"beyond-accuracy quiz OUT --lessons {''.join(lessons.split())}"
        f" --copies {options.copies} --questions {options.questions} --seed {seed}"
    )
    key = render("quiz-key.html", papers=papers, command=command).encode()
    ours = [folder / name for name in ("key.html", "papers.html", "moodle.xml", "canvas.zip")]
    if any(path.exists() for path in ours) and not (
        ours[0].exists() and ours[0].read_bytes() == key
    ):
        raise ValueError(
            f"{folder} holds another quiz, whose key would be lost. Name a new folder."
        )

    # A second quiz needs a name of its own on the platform, and the seed must not be in it.
    title = f"Beyond Accuracy {fingerprint(command)[:4]}"
    folder.mkdir(parents=True, exist_ok=True)
    write_whole(folder / "key.html", key)
    write_whole(folder / "papers.html", render("quiz-papers.html", papers=papers))
    write_whole(folder / "moodle.xml", banks.for_moodle(papers, title))
    print(printable(f"Wrote papers.html, key.html and moodle.xml in {folder}"))
    if importlib.util.find_spec("text2qti"):
        write_whole(folder / "canvas.zip", banks.for_canvas(papers, title))
        print("Wrote canvas.zip as well.")
    else:
        print("For Canvas's bank too, run: uv run --extra canvas", command.replace("OUT", "..."))
    print(f"The seed is {seed}. It repeats this quiz, so keep it from the students.")
    return 0
