"""The released notebooks, as a learner still has them. Only their text outputs are kept here."""

import re
import shutil

import nbformat
import pandas as pd
import pytest

from tests.release.surface import HERE

NOTEBOOKS = sorted(HERE.glob("*/notebooks/*.ipynb"))
# Cells that must run, but whose numbers may differ.
MAY_CHANGE = (
    "wnb.workbench(",  # stores no score, which could be taken for that of the user's own files
    "audit(",  # tries other cases, and so shows another counterexample
    "course.progress()",
    "course.JudgementTest(",
    '"is-it-good"',
)


def scores(cell):
    text = "\n".join(o.get("text") or o.data["text/plain"] for o in cell.outputs)
    return set(re.findall(r"\d+\.\d\d%|\d+/\d+", text))


@pytest.mark.parametrize(("release", "count"), [("7851a34", 8), ("85422bf", 11)])
def test_all_are_here(release, count):
    assert [int(path.name[:2]) for path in NOTEBOOKS if release in path.parts] == [*range(count)]


@pytest.mark.slow
@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: f"{path.parts[-3]}-{path.stem}")
def test_it_runs_and_shows_the_scores_that_it_showed(path, run_notebook, tmp_path):
    if path.match("7851a34/*/01_*") and pd.__version__.startswith("2."):
        pytest.skip("this lesson itself needs pandas 3, for sum(axis=None)")
    folder = shutil.copytree(path.parent, tmp_path / "notebooks")
    stored, now = nbformat.read(path, as_version=4), run_notebook(path, folder)
    for before, after in zip(stored.cells, now.cells, strict=True):
        if before.cell_type == "code":
            assert not any(output.get("name") == "stderr" for output in after.outputs)
            if not any(call in before.source for call in MAY_CHANGE):
                assert scores(before) <= scores(after), before.source
