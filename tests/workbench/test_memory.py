"""The file behind `remember=`. Those of earlier releases are opened in tests/release."""

import json
import shutil
from pathlib import Path

import pytest

import whoiswho_nb as wnb
from tests.support import PAIRS
from tests.workbench.screen import choose, part, paste, press, text, type_path, upload

TRUTH = "who,doc,y\nA,a,1\nA,b,1\nA,c,0\nA,d,1\nA,e,?"
DOUBTS = "author_id,paper_id,doubt\nA,a,0.1\nA,b,0.8\nA,c,0.6\nA,d,0.3"


@pytest.fixture
def kept(tmp_path, monkeypatch):
    """The file of some finished work, which scores 2/3."""
    monkeypatch.chdir(tmp_path)
    Path("course").mkdir()
    bench = wnb.workbench(remember=(path := tmp_path / "course" / "kept.json"))
    assert not path.exists()
    upload(bench, "truth", "gold.csv", TRUTH)
    upload(bench, "prediction", "mine.csv", DOUBTS)
    press(bench, "Score as IND")
    choose(part(bench, "truth"), author_id="who", paper_id="doc", label="y (1 means normal)")
    press(bench, 'Treat "?" as absent')
    choose(bench, score="doubt")
    press(bench, "A high score means: outlier")
    return path


def stored(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_uploads_and_answers_come_back_even_in_another_folder(kept):
    assert json.loads(kept.read_text())["version"] == 3
    kept.parent.rename("moved")
    bench = wnb.workbench(remember="moved/kept.json")
    assert bench.result.value == pytest.approx(2 / 3) and "kept.json.uploads" in text(bench)


def test_arguments_win_and_undo_leads_to_what_was_remembered(kept):
    assert wnb.workbench(remember=kept, high_score="normal").result.value == pytest.approx(1 / 3)
    bench = wnb.workbench(*PAIRS["rnd"], task="rnd", remember=kept)
    assert bench.result.value == 0.625
    press(bench, "Undo")
    assert bench.result.value == pytest.approx(2 / 3)


def test_a_path_in_the_cell_keeps_what_was_said_about_it(tmp_path):
    (path := tmp_path / "mine.csv").write_text(DOUBTS)
    truth = {"A": {"normal_data": ["a", "b", "d"], "outliers": ["c"]}}
    bench = wnb.workbench(truth, path, remember=tmp_path / "kept.json")
    choose(bench, score="doubt")
    press(bench, "A high score means: outlier")
    again = wnb.workbench(truth, path, remember=tmp_path / "kept.json")
    assert again.result.value == pytest.approx(2 / 3)


def test_nothing_done_in_the_sample_is_written(kept):
    before, bench = stored(kept.parent), wnb.workbench(remember=kept)
    press(bench, "RND sample")
    press(bench, "Clear")
    press(bench, "Undo")
    choose(bench, "Missing papers", "skip")
    upload(bench, "truth", "other.json", PAIRS["ind"][0])
    paste(bench, "prediction", PAIRS["ind"][1])
    assert bench.result.task == "ind" and stored(kept.parent) == before


def test_an_upload_replaces_no_other_of_its_name(kept):
    bench = wnb.workbench(remember=kept)
    upload(bench, "prediction", "mine.csv", "{")
    assert 'Prediction file "mine.csv"' in text(bench)
    press(bench, "Undo")
    assert bench.result.value == pytest.approx(2 / 3)


def test_removed_uploads_can_be_given_again_and_keep_their_answers(kept):
    shutil.rmtree(f"{kept}.uploads")
    bench = wnb.workbench(remember=kept)
    assert bench.result is None and '"gold.csv": it does not exist' in text(bench)
    upload(bench, "truth", "gold.csv", TRUTH)
    upload(bench, "prediction", "mine.csv", DOUBTS)
    assert bench.result.value == pytest.approx(2 / 3)


@pytest.mark.parametrize(
    "damage",
    [
        ("}", ""),
        ('"error"', '"drop"'),
        ('"ind"', '"IND"'),
        ('"kind": "path"', '"kind": "held"'),
        ('"kind": "path"', '"kind": "sample"'),
        ('"text": ""', '"text": 7'),
        ('"absent": "?"', '"absent": [1]'),
        ("false", '"no"'),
        ("metadata", "x"),
        ('"outlier"', '"up"'),
        ('"paper_id"', '"x"'),
    ],
)
def test_a_damaged_file_is_set_aside(kept, damage):
    content = kept.read_text().replace(*damage)
    for aside in (f"kept.json.damaged-{number}" for number in (1, 2)):
        kept.write_text(content)
        assert aside in text(wnb.workbench(remember=kept))
        assert kept.with_name(aside).read_text() == content


@pytest.mark.parametrize("there_first", [True, False])
@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ('{"version": 4, "inputs": {"truth": []}}', "from a newer version"),
        ('{"version": 1, "inputs": ["x"]}', "not a file of the workbench's"),
        ("a,b\n1,2", "not a file of the workbench's"),
    ],
)
def test_a_file_that_is_not_ours_is_left_alone(content, reason, there_first, tmp_path):
    (path := tmp_path / "results.json").write_text(content * there_first)
    bench = wnb.workbench(*PAIRS["rnd"], remember=path)
    path.write_text(content)
    upload(bench, "prediction", "mine.json", PAIRS["rnd"][1])
    assert reason in text(bench) and "Uploads last until" in text(bench)
    assert bench.result.value == 0.625 and stored(tmp_path) == {path: content.encode()}


def test_an_input_is_no_place_to_remember(kept):
    with pytest.raises(wnb.InputError, match="one of the inputs"):
        wnb.workbench(kept, remember=kept)


def test_a_failed_write_loses_nothing_and_is_made_up_for(tmp_path):
    (blocker := tmp_path / "kept.json.uploads").write_text("a file in the folder's place")
    bench = wnb.workbench(remember=(path := tmp_path / "kept.json"))
    paste(bench, "truth", PAIRS["rnd"][0])
    before = path.read_bytes()
    upload(bench, "prediction", "mine.json", PAIRS["rnd"][1])
    assert "Nothing is remembered" in text(bench) and bench.result.value == 0.625
    assert path.read_bytes() == before
    blocker.unlink()
    type_path(bench, "metadata", "none.json")
    assert "Nothing is remembered" not in text(bench)
    assert wnb.workbench(remember=path).result.value == 0.625
