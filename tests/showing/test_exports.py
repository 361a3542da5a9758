import csv
import io
from itertools import product
from pathlib import Path

import pytest

import whoiswho_nb as wnb
from tests.support import PAIRS, frames

TRUTH = PAIRS["rnd"][0]
# How the reports and the summaries of all releases start.
EARLIER_REPORTS = [
    '<!doctype html>\n<html lang="en"><head><meta charset="utf-8"><meta name="viewport" '
    f'content="width=device-width, initial-scale=1"><title>WhoIsWho {kind}</title><style>'
    for kind in ("score", "comparison")
]
EARLIER_SUMMARIES = [
    "item,value\r\nheadline,RND weighted F1: 62.50%\r\n",
    'item,value\r\ndoubt,"Scored 1 label: ""NA""."\r\n'
    'headline,"SND macro pairwise F1: 5% (a, b)"\r\n',
]


@pytest.mark.parametrize("earlier", ["", *EARLIER_REPORTS])
def test_a_report_replaces_an_empty_file_or_a_report(earlier, tmp_path):
    (path := tmp_path / "report").write_text(earlier)
    for _ in range(2):
        wnb.score(*PAIRS["rnd"]).to_html(path)
    assert "62.50%" in path.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "content",
    [b"aid,pid\n<html>,a\n", b"{}", b"\n", b'<!doctype html>\n<html lang="en"><title>Mine</title>'],
)
def test_a_report_replaces_nothing_else(content, tmp_path):
    (path := tmp_path / "report.html").write_bytes(content)
    with pytest.raises(wnb.InputError, match="not an earlier report"):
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
    text = wnb.score(sides, sides, task="rnd").to_csv()["table.csv"].decode("utf-8-sig")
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
    with pytest.raises(wnb.InputError, match="not an earlier export"):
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


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("summary.csv", "item,value\r\nrent,900\r\n"),
        ("verdict.csv", "item,value\r\nmetric,mine\r\n"),
        ("units.csv", "columns,unit\r\nheight,cm\r\n"),
        ("by_unit.csv", "name,a,b\r\nli,0.5,0.5\r\n"),
    ],
)
def test_a_users_file_with_our_name_and_headings_stays(name, text, encoding, tmp_path):
    (own := tmp_path / name).write_bytes(text.encode(encoding))
    compared = wnb.compare(TRUTH, dict.fromkeys("ab", PAIRS["rnd"][1]))
    with pytest.raises(wnb.InputError, match="not an earlier export"):
        (compared.results["a"] if name == "summary.csv" else compared).to_csv(tmp_path)
    assert list(tmp_path.iterdir()) == [own] and own.read_bytes() == text.encode(encoding)


@pytest.mark.parametrize("earlier", EARLIER_SUMMARIES)
def test_the_summary_of_an_earlier_release_is_ours(earlier, tmp_path):
    (tmp_path / "summary.csv").write_bytes(earlier.encode("utf-8-sig"))
    wnb.score(*PAIRS["ind"]).to_csv(tmp_path)
    assert b"IND weighted AUC" in (tmp_path / "summary.csv").read_bytes()


def test_no_export_holds_an_absolute_path(tmp_path):
    paths = [tmp_path / run / "model.csv" for run in ("first", "second")]
    for path in paths:
        path.parent.mkdir()
        frames("rnd")[1].to_csv(path)
    compared = wnb.compare(TRUTH, paths)
    assert list(compared.results) == ["first/model.csv", "second/model.csv"]
    written = compared.to_html() + b"".join(compared.to_csv().values()).decode()
    assert tmp_path.name not in written + str(compared.to_dict())


def test_a_drive_on_which_all_files_seem_the_same_can_be_written_to(tmp_path, monkeypatch):
    frames("rnd")[1].to_csv(model := tmp_path / "model.csv")
    monkeypatch.setattr(Path, "samefile", lambda one, other: True)
    for _ in range(2):
        wnb.score(TRUTH, model).to_html(tmp_path / "report.html")
    with pytest.raises(wnb.InputError, match="one of the inputs"):
        wnb.score(TRUTH, model).to_html(model)
