import csv
import io
from itertools import product

import pytest

import whoiswho_nb as wnb
from tests.support import PAIRS, frames

TRUTH = PAIRS["rnd"][0]


@pytest.mark.parametrize(
    "content", [b"", b"<!DOCTYPE html><p>old", b"\xef\xbb\xbf<!-- x -->\n<html>"]
)
def test_a_report_replaces_an_empty_file_or_a_page(content, tmp_path):
    (path := tmp_path / "report").write_bytes(content)
    wnb.score(*PAIRS["rnd"]).to_html(path)
    assert "62.50%" in path.read_text(encoding="utf-8")


@pytest.mark.parametrize("content", [b"aid,pid\n<html>,a\n", b"{}", b"\n"])
def test_a_report_replaces_nothing_else(content, tmp_path):
    (path := tmp_path / "report.html").write_bytes(content)
    with pytest.raises(wnb.InputError, match="not an HTML page"):
        wnb.score(*PAIRS["rnd"]).to_html(path)
    assert path.read_bytes() == content


def test_nothing_writes_over_an_input(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    frames("rnd")[1].to_csv("table.csv")
    (tmp_path / "link").mkdir()
    (tmp_path / "link" / "pairs.csv").symlink_to(tmp_path / "table.csv")
    before = (tmp_path / "table.csv").read_bytes()
    compared = wnb.compare(TRUTH, {"a": PAIRS["rnd"][1], "b": "table.csv"})
    with (tmp_path / "table.csv").open() as stream:
        results = [wnb.score(TRUTH, "table.csv"), wnb.score(TRUTH, stream), compared.results["a"]]
    monkeypatch.chdir("link")
    for outcome, folder in [*((result, tmp_path) for result in results), (compared, ".")]:
        with pytest.raises(wnb.InputError, match="one of the inputs"):
            outcome.to_csv(folder)
    assert {path.name for path in tmp_path.rglob("*")} == {"table.csv", "link", "pairs.csv"}
    assert (tmp_path / "table.csv").read_bytes() == before


@pytest.mark.parametrize("sign", "=+-@\uff1d\uff0b\uff0d\uff20")
@pytest.mark.parametrize("before", ["", " ", "a;", "a; ", 'a;"', "a\t", "a\n"])
def test_no_cell_starts_a_formula_however_a_spreadsheet_splits_it(before, sign):
    sides = {f"{before}{sign}1": ["p"]}
    text = wnb.score(sides, sides).to_csv()["table.csv"].decode("utf-8-sig")
    for delimiter in ",;\t":
        rows = csv.reader(io.StringIO(text), delimiter=delimiter)
        assert not any(cell.lstrip(' "').startswith(sign) for row in rows for cell in row)
    assert list(csv.reader(io.StringIO(text)))[1][0].replace("'", "") == f"{before}{sign}1".strip()


@pytest.mark.parametrize(
    "headings",
    ["paper_id,title", "author,paper", "author,paper,true_author,predicted_author,outcome,checked"],
)
def test_tables_do_not_replace_a_file_with_other_headings(headings, tmp_path):
    (own := tmp_path / "papers.csv").write_text(f"{headings}\nmine\n")
    with pytest.raises(wnb.InputError, match="not a table with our headings"):
        wnb.score(*PAIRS["rnd"]).to_csv(tmp_path)
    assert list(tmp_path.iterdir()) == [own] and own.read_text().endswith("mine\n")


def test_tables_replace_the_export_of_any_task_with_titles_or_without(tmp_path):
    titled = {"7": {"title": "T", "org": "O"}}
    for task, metadata in product([*PAIRS, "snd"], [None, titled]):
        truth, prediction = PAIRS[task]
        result = wnb.score(truth, prediction, metadata=metadata)
        for outcome in (result, wnb.compare(truth, {"a": prediction, task: prediction})):
            outcome.to_csv(tmp_path)
            assert all((tmp_path / n).read_bytes() == c for n, c in outcome.to_csv().items())
