"""Rerun the lessons on 20 seeds, and fail if a firm claim holds on fewer than 18."""

import argparse
import atexit
import re
import runpy
import shutil
import sys
import tempfile
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from nbformat.v4 import new_code_cell, new_notebook
from publishing import ROOT, code_of, execute, fill_in_solutions, lessons

SEEDS = range(20)
NEEDED = 18
SEED_ARGUMENT = r"(random_state=|default_rng\(|RandomState\()"
# Nobody looks at the figures, and the exercises' answers are for the lesson's own seeds.
QUIET = """
import matplotlib.pyplot as plt
from helpers import data, exercises, metrics, plots
plots.show = plots.reveal = plt.show = lambda *_, close=plt.close: close("all")
exercises.check = lambda *_: None
"""
RESEED = """
data.DATASETS = type(data.DATASETS)({folder!r})
data.SAMPLE_PREDICTIONS = data.DATASETS / data.SAMPLE_PREDICTIONS.name
data.split.__defaults__ = ({seed},)
metrics.bootstrap_interval.__kwdefaults__["random_state"] = {seed}
metrics.bootstrap_difference.__kwdefaults__["random_state"] = {seed}
"""


class Claim(NamedTuple):
    sentence: str
    expression: str
    is_firm: bool


def claims_in(cell: Any) -> list[Claim]:
    return [
        Claim(sentence, expression, is_firm=key == "claims")
        for key in ("claims", "varies")
        for sentence, expression in cell.metadata.get(key, {}).items()
    ]


@cache
def refitted_datasets(seed: int) -> str:
    """A copy of datasets/, with the frozen scores made afresh on this seed's split."""
    folder = tempfile.mkdtemp()
    atexit.register(shutil.rmtree, folder)
    shutil.copytree(ROOT / "datasets", folder, dirs_exist_ok=True)
    recipe = runpy.run_path(str(ROOT / "datasets" / "rebuild.py"))["scored_tables"]
    for name, table in recipe(seed).items():
        table.to_csv(Path(folder, f"{name}.csv"), index=False)
    return folder


def reseeded(code: str, seed: int | None) -> str:
    if seed is None:
        return code
    code = re.sub(rf"{SEED_ARGUMENT}\d+", rf"\g<1>{seed}", code)
    # A lesson that loops over seeds gets another run of them.
    return re.sub(rf"{SEED_ARGUMENT}seed\b", rf"\g<1>{100 * seed} + seed", code)


def steps(notebook: Any, seed: int | None) -> Iterator[tuple[str, Claim | None]]:
    """The code of one run, as far as the last claim. A seed of None keeps the lesson's own."""
    reseed = "" if seed is None else RESEED.format(seed=seed, folder=refitted_datasets(seed))
    yield f"{QUIET}{reseed}%reset -f", None
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    last = max(place for place, cell in enumerate(cells) if claims_in(cell))
    for cell in cells[: last + 1]:
        yield reseeded(cell.source, seed), None
        if seed is not None and "reseed" in cell.metadata:
            yield re.sub(r"\bseed\b", str(seed), cell.metadata.reseed), None
        for claim in claims_in(cell):  # on a copy of the names, so that := changes none
            yield f"print(eval({reseeded(claim.expression, seed)!r}, dict(globals())))", claim


def outcomes(notebook: Any, seeds: Sequence[int | None]) -> dict[Claim, list[str]]:
    """For each claim and seed: "True", "False", or the error in it or in a cell before it."""
    fill_in_solutions(notebook)
    runs = [
        [(new_code_cell(code), claim) for code, claim in steps(notebook, seed)] for seed in seeds
    ]
    cells = [cell for run in runs for cell, _ in run]
    for cell in cells:
        cell.metadata.tags = ["raises-exception"]  # so that an error does not end the other runs
    execute(new_notebook(cells=cells))  # in one kernel, since the imports take seconds
    found: dict[Claim, list[str]] = {}
    for run in runs:
        broken = ""
        for cell, claim in run:
            error = "".join(f"{o.ename}: {o.evalue}" for o in cell.outputs if "ename" in o)
            printed = "".join(o.text for o in cell.outputs if o.get("name") == "stdout")
            if claim:
                found.setdefault(claim, []).append(broken or error or printed.strip())
            elif error and not broken:
                broken = f"{error} (in the cell that begins {cell.source.splitlines()[0]!r})"
    return found


def rerun(chosen: dict[str, Any]) -> int:
    """Print a line for each claim, and return how many of the firm ones failed."""
    print("lesson   held  verdict  claim")
    verdicts = []
    for code, notebook in chosen.items():
        for claim, results in outcomes(notebook, SEEDS).items():
            held = results.count("True")
            verdict = "varies" if not claim.is_firm else "holds" if held >= NEEDED else "FAILS"
            verdicts.append(verdict)
            print(f"{code:6}  {held:2}/{len(SEEDS)}  {verdict:7}  {claim.sentence}", flush=True)
            for seed, result in zip(SEEDS, results, strict=True):
                if result not in ("True", "False"):
                    print(f"{'':24}seed {seed}: {result}")
    holding, failures, varying = map(verdicts.count, ["holds", "FAILS", "varies"])
    print(f"{holding} of {holding + failures} firm claims hold, and {varying} may vary.")
    return failures


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lessons", nargs="*", help="lesson numbers, such as 15 (default: all)")
    wanted = set(parser.parse_args().lessons)
    known = {code_of(name): nb for name, nb in lessons().items() if any(map(claims_in, nb.cells))}
    if unknown := wanted - set(known):
        parser.error(f"no claims for {min(unknown)}. Choose from {' '.join(known)}.")
    sys.exit(1 if rerun({code: known[code] for code in sorted(wanted or known)}) else 0)
