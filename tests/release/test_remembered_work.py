"""The workbench's files here were written by the release that names their folder."""

import json
import shutil
from pathlib import Path

import pytest

import whoiswho_nb as wnb
from tests.workbench.screen import choose, chosen, find, part, press, text, upload
from whoiswho_nb import course

HERE = Path(__file__).parent


@pytest.fixture
def enter(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda folder: shutil.copytree(HERE / folder, tmp_path, dirs_exist_ok=True)


def as_released_and_written_again(name):
    yield (bench := wnb.workbench(remember=name))
    press(bench, "Add a model")
    assert json.loads(Path(name).read_bytes())["version"] == 3
    yield wnb.workbench(remember=name)


def test_version_1_gives_its_columns_and_direction_to_every_model(enter):
    enter("85422bf/stored")
    for bench in as_released_and_written_again("remembered.json"):
        assert bench.comparison.table["auc"].tolist() == pytest.approx([1 / 3, 1])
        assert "A simulated title" in bench.result.papers()["title"].tolist()
        assert chosen(bench, "Missing papers") == "skip"


def test_version_1_with_the_sample_and_an_upload_that_it_did_not_keep(enter):
    enter("85422bf")
    for bench in as_released_and_written_again("sample_and_upload.json"):
        assert '"mine.csv" was an upload' in text(bench) and bench.result is None
    press(part(bench, "prediction 2"), "Clear")
    assert (bench.result.task, bench.result.coverage["papers"][0]) == ("snd", 2)


def test_version_2_opens_whole(enter):
    """It gave the second model the first one's heading, which that table does not have."""
    enter("41e8383/workbench")
    for bench in as_released_and_written_again("tables.json"):
        assert bench.comparison.table["auc"].tolist() == pytest.approx([2 / 3, 1, 5 / 6])
        shared = [chosen(bench, menu) for menu in ("Task", "Missing papers", "Official arithmetic")]
        assert shared == ["IND", "penalize", "on"]
    press(row := part(bench, "prediction 3"), "Use a path")
    assert find(row, "placeholder", "or type a path").value == "a draft"


def test_version_2_keeps_the_direction_for_the_upload_that_it_names(enter):
    enter("41e8383/workbench")
    bench, sample = wnb.workbench(remember="upload.json"), course.sample("ind")
    scores = sample.predictions["all_fields"]
    negated = {author: {paper: -s for paper, s in own.items()} for author, own in scores.items()}
    upload(bench, "prediction", "mine.json", negated)
    assert bench.result.value == wnb.score(sample.truth, scores).value
    choose(bench, "A high score means", "not said")
    assert bench.result is None
