"""The project's files agree with each other."""

import ast
import importlib
import re
import tomllib

import pytest
import yaml

from tests.support import ROOT

LAYERS = [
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
    assert {each.replace("-base", "") for each in conda if isinstance(each, str)} == expected


def imports_of(part):
    for path in [*ROOT.glob(f"helpers/{part}.py"), *ROOT.glob(f"helpers/{part}/**/*.py")]:
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom) and not getattr(node, "level", 0):
                prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                yield from (prefix + alias.name for alias in node.names)


@pytest.mark.parametrize("height", range(len(LAYERS) - 1))
def test_imports_point_one_way(height):
    above = tuple(f"helpers.{part}" for layer in LAYERS[height + 1 :] for part in layer)
    for part in LAYERS[height]:
        assert [name for name in imports_of(part) if name.startswith(above)] == []


def test_scikit_learn_stays_an_independent_check():
    assert [name for name in imports_of("metrics") if re.match("sklearn|scipy|pandas", name)] == []
    borrowed = {name.split(".")[1] for name in imports_of("models") if name.startswith("sklearn")}
    assert borrowed == {"base", "exceptions", "utils"}


@pytest.mark.parametrize("part", sorted(set().union(*LAYERS) - {"cli"}))
def test_every_public_name_is_in_the_reference(part):
    reference = (ROOT / "docs" / "helpers.md").read_text(encoding="utf-8")
    names = importlib.import_module(f"helpers.{part}").__all__
    assert [name for name in names if not re.search(rf"`{name}\b", reference)] == []


def test_the_command_and_the_tools_use_only_the_checkers_public_names():
    for path in [*ROOT.glob("helpers/cli/*.py"), *ROOT.glob("tools/**/*.py")]:
        assert "exercises._" not in path.read_text(encoding="utf-8"), path
