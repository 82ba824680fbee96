"""Gather what a browser needs to run the real checker: Pyodide, NumPy and our own code."""

import json
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

from publishing import ROOT, npm_file

# The wheel must be built for the Python and the platform of the Pyodide in tools/package.json.
NUMPY, PYTHON, PLATFORM = "2.6.0rc1", "3.14", "pyemscripten_2026_0_wasm32"
_SCRIPTS = ["pyodide.mjs", "pyodide.asm.mjs"]
_FETCHED = ["pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"]
_NOTICE = """\
Pyodide is under the Mozilla Public License 2.0. Source: https://github.com/pyodide/pyodide
It holds Python, under the PSF License: https://docs.python.org/3/license.html
NumPy's licences are inside its wheel.
"""


def copy_python(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    wheel = _numpy_wheel()
    for path in [wheel, *(npm_file(f"pyodide/{name}") for name in _SCRIPTS + _FETCHED)]:
        shutil.copyfile(path, folder / path.name)
    with zipfile.ZipFile(folder / "checker.zip", "w", zipfile.ZIP_DEFLATED) as checker:
        checker.write(Path(__file__).with_name("in_browser.py"), "in_browser.py")
        for path in sorted(ROOT.glob("helpers/**/*.py")):
            checker.write(path, path.relative_to(ROOT))
    total = sum((folder / name).stat().st_size for name in [*_FETCHED, wheel.name, "checker.zip"])
    contents = {"wheel": wheel.name, "totalBytes": total}
    (folder / "contents.json").write_text(json.dumps(contents), encoding="utf-8")
    (folder / "NOTICE.txt").write_text(_NOTICE, encoding="utf-8")


def _numpy_wheel() -> Path:
    """NumPy's own WebAssembly build, fetched with pip the first time."""
    kept, pattern = ROOT / "build" / "wheels", f"numpy-{NUMPY}-*-{PLATFORM}.whl"
    if not any(kept.glob(pattern)):
        pip = sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--dest", str(kept)
        target = "--python-version", PYTHON, "--platform", PLATFORM
        subprocess.run([*pip, *target, f"numpy=={NUMPY}"], check=True)
    return next(kept.glob(pattern))
