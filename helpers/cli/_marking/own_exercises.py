"""Load the file that holds a teacher's own exercises."""

import runpy
import traceback
from pathlib import Path
from types import ModuleType


def load_exercises(file: Path) -> ModuleType:
    """Run the file, which registers them. The result is what importing it would give."""
    if file.suffix != ".py" or not file.is_file():
        raise ValueError(f"--exercises needs a .py file, and {file} is not one.")
    module = ModuleType(file.stem)
    try:
        vars(module).update(runpy.run_path(str(file), run_name=file.stem))
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f" at line {frame.lineno}" for frame in frames if frame.filename == str(file)]
        where = "".join(lines[-1:])
        raise ValueError(f"{file} stopped{where} with {type(error).__name__}: {error}") from None
    return module
