import ast
import re
import sys
from importlib.util import resolve_name

import pytest

from tests.support import ROOT

PACKAGE = ROOT / "whoiswho_nb"
# Parts on one line may not import one another.
LAYERS = [
    "core",
    "inputs",
    "views",
    "snd rnd ind",
    "scoring",
    "comparing auditing",
    "results",
    "api",
    "widgets",
    "course",
    "cli",
    "__init__ __main__",
]
RANK = {part: rank for rank, line in enumerate(LAYERS) for part in line.split()}


def imported(source, package):
    """The full name of all that the source imports, however it is written."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Call) and ast.unparse(node.func).endswith(
            ("import_module", "__import__")
        ):
            yield resolve_name(ast.literal_eval(node.args[0]), package)


def forbidden(source, part, package):
    ours = [[*n.split("."), ""][1] for n in imported(source, package) if "whoiswho_nb" in n]
    # A name that is no part comes from the package's own __init__.
    parts = {name if name in RANK else "__init__" for name in ours} - {part}
    return {other for other in parts if RANK[other] >= RANK[part]}


def test_each_part_imports_only_from_those_above_it():
    found = {}
    for path in PACKAGE.rglob("*.py"):
        part = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        package = ".".join(path.parent.relative_to(ROOT).parts)
        source = path.read_text(encoding="utf-8")
        if path == PACKAGE / "core" / "task.py":
            # The record names the types that a task's functions take and give.
            source = re.sub(r"if TYPE_CHECKING:.*\n(    .*\n)+", "", source)
        found[part, path] = forbidden(source, part, package)
    assert {part for part, _ in found} == set(RANK)
    assert {file: parts for file, parts in found.items() if parts} == {}


@pytest.mark.parametrize(
    "line",
    [
        "import whoiswho_nb.api",
        "import whoiswho_nb as wnb",
        "import os, whoiswho_nb.rnd.metric as other",
        "from whoiswho_nb import core, api",
        "from whoiswho_nb import (\n    score,\n)",
        "from ..api import score",
        "from .. import ind",
        "def later():\n    from whoiswho_nb.result import Result",
        "importlib.import_module('whoiswho_nb.api')",
    ],
)
def test_every_form_of_import_is_seen(line):
    assert forbidden(line, "snd", "whoiswho_nb.snd")


@pytest.mark.parametrize("task", ["snd", "rnd", "ind"])
def test_a_metric_imports_numpy_and_nothing_of_ours(task):
    source = (PACKAGE / task / "metric.py").read_text(encoding="utf-8")
    libraries = {name.split(".")[0] for name in imported(source, f"whoiswho_nb.{task}")}
    assert libraries - sys.stdlib_module_names == {"numpy"}


def modules(folder):
    return [path.name for path in folder.glob("*.py") if path.stem not in ("__init__", "__main__")]


def test_the_top_has_at_most_5_modules_and_no_folder_more_than_15():
    assert 0 < len(modules(PACKAGE)) <= 5
    crowded = [folder for folder in PACKAGE.rglob("*/") if len(modules(folder)) > 15]
    assert crowded == []
