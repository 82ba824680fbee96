"""The project's files agree with each other."""

import ast
import importlib
import re
import tomllib
from importlib.util import resolve_name

import pytest
import yaml

from tests.support import ROOT

LAYERS = [
    {"language"},
    {"metrics", "course"},
    {"data", "models"},
    {"plots", "explorer"},
    {"report", "exercises"},
    {"cli"},
]


def test_conda_and_uv_ask_for_the_same_versions():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    ceilings = dict(each.split("<") for each in project["tool"]["uv"]["constraint-dependencies"])
    expected = {"python" + project["project"]["requires-python"], "pip"}
    for requirement in project["project"]["dependencies"] + project["dependency-groups"]["test"]:
        name = requirement.split(">=")[0]
        expected.add(requirement + (f",<{ceilings[name]}" if name in ceilings else ""))
    conda = yaml.safe_load((ROOT / "environment.yml").read_text(encoding="utf-8"))["dependencies"]
    listed = [*conda[:-1], *conda[-1]["pip"]]
    assert {each.replace("-base", "") for each in listed} == expected | {"--editable ."}


def imported_by(module, source):
    """The full name of everything that a module imports, relative imports included."""
    package = module.rpartition(".")[0]
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            origin = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{origin}.{alias.name}" for alias in node.names)


def modules(*patterns):
    for path in (path for pattern in patterns for path in ROOT.glob(pattern)):
        yield (
            ".".join(path.relative_to(ROOT).with_suffix("").parts),
            path.read_text(encoding="utf-8"),
        )


def imports_of(part):
    for module, source in modules(f"helpers/{part}.py", f"helpers/{part}/**/*.py"):
        yield from imported_by(module, source)


def is_trespass(module, name):
    """A package's private names are its own. Those of `helpers` itself are for all its packages."""
    importer, parts = module.split("."), name.split(".")
    if parts[0] != "helpers" or importer[:2] == parts[:2]:
        return False
    off_limits = parts[2:] if importer[0] == "helpers" else parts[1:]
    return any(part.startswith("_") for part in off_limits)


@pytest.mark.parametrize("height", range(len(LAYERS) - 1))
def test_imports_point_one_way(height):
    above = tuple(f"helpers.{part}" for layer in LAYERS[height + 1 :] for part in layer)
    for part in LAYERS[height]:
        assert [name for name in imports_of(part) if name.startswith(above)] == []


def test_scikit_learn_stays_an_independent_check():
    checks = r"sklearn|scipy\.stats|pandas"
    assert [name for name in imports_of("metrics") if re.match(checks, name)] == []
    borrowed = {name.split(".")[1] for name in imports_of("models") if name.startswith("sklearn")}
    assert borrowed == {"base", "exceptions", "utils"}


@pytest.mark.parametrize("part", sorted(set().union(*LAYERS) - {"cli"}))
def test_every_public_name_is_in_the_reference(part):
    reference = (ROOT / "docs" / "helpers.md").read_text(encoding="utf-8")
    names = importlib.import_module(f"helpers.{part}").__all__
    assert [name for name in names if not re.search(rf"`{name}\b", reference)] == []


def test_private_names_stay_in_their_package():
    trespasses = [
        (module, name)
        for module, source in modules("helpers/**/*.py", "tools/**/*.py", "datasets/*.py")
        for name in imported_by(module, source)
        if is_trespass(module, name)
    ]
    assert trespasses == []
