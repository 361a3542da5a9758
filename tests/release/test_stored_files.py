"""The files in a release's `stored` folder were written by that release, and must open whole."""

import json
import shutil
from pathlib import Path

import pytest

import whoiswho_nb as wnb

HERE = Path(__file__).parent


@pytest.fixture(params=sorted(HERE.glob("*/stored")), ids=lambda path: path.parent.name)
def stored(request, tmp_path, monkeypatch):
    """A learner's folder, with the release's files. Gives the files as released."""
    shutil.copytree(request.param, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return lambda name: json.loads((request.param / name).read_bytes())


def test_the_workbench_opens_as_it_was_left(stored):
    bench = wnb.workbench(remember="remembered.json")
    assert bench.comparison.table["auc"].tolist() == pytest.approx([1 / 3, 1])
    assert bench.result.papers()["title"].notna().any()
