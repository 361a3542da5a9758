"""A cell means what the sheet shows, and a Parquet file what pandas would read from it."""

import io
import zipfile
from decimal import Decimal

import numpy as np
import openpyxl
import pandas as pd
import pyarrow as pa
import pytest
from pyarrow import parquet

import whoiswho_nb as wnb
from tests.support import refusal

TRUTH = {"A": ["a", "b"], "B": ["c"]}
ROWS = [["author_id", "paper_id"], ["A", "a"], ["A", "b"], ["B", "c"]]


def book(rows=ROWS, **cells):
    made = openpyxl.Workbook()
    for row in rows:
        made.active.append(row)
    for cell, value in cells.items():
        made.active[cell] = value
    return made


def saved(made, *replacements):
    """The workbook, uncompressed, with XML replaced to make what other programs write."""
    made.save(written := io.BytesIO())
    with zipfile.ZipFile(written) as source, zipfile.ZipFile(copy := io.BytesIO(), "w") as target:
        parts = {name: source.read(name).decode() for name in source.namelist()}
        for old, new in replacements:
            (name,) = [name for name, xml in parts.items() if old in xml]
            parts[name] = parts[name].replace(old, new)
        for name, xml in parts.items():
            target.writestr(name, xml)
    return copy.getvalue()


def test_a_merged_cell_has_its_value_in_each_row_and_an_empty_one_stays_empty():
    made = book([["Run 3"], *ROWS, [None, "d"]])
    made.active.merge_cells("A1:B1")
    made.active.merge_cells("A3:A4")
    assert wnb.score(TRUTH, saved(made)).value == 1


@pytest.mark.parametrize(
    ("value", "mention"), [("#REF!", "#REF!"), ("#N/A", "#N/A"), ("=A2", "no stored value")]
)
def test_an_error_or_a_formula_with_no_value_is_refused_where_it_is_read(value, mention):
    rows = [[value], [], *([None, *row] for row in ROWS)]
    message = refusal(TRUTH, saved(book(rows, B5=value, D4="two\nlines", D3="title")))
    assert 'cell B5, column "author_id"' in message and mention in message
    unread = saved(book(rows, B1=value, D3="cluster", D5=value, E5=value))
    assert (
        wnb.score(TRUTH, unread, task="rnd", prediction_columns={"author_id": "author_id"}).value
        == 1
    )


def test_an_error_may_be_declared_absent():
    prediction = saved(book(A3="#N/A"))
    assert wnb.score(TRUTH, prediction, na_values=["#N/A"]).metrics["recall"] == pytest.approx(
        2 / 3
    )
    assert "cell A4" in refusal(TRUTH, saved(book(A3="#N/A", A4="#REF!")), na_values=["#N/A"])


def test_an_error_that_was_saved_as_csv_is_doubted():
    with pytest.warns(wnb.ScoreWarning, match="#REF!"):
        wnb.score([["a", "b"]], b"cluster,paper_id\n#REF!,a\n#REF!,b\n", task="snd")


def test_a_formula_counts_as_the_value_that_a_spreadsheet_stored():
    made, calculated = book(A3="=A2"), (' fullCalcOnLoad="1"', "")
    unstored = '<c r="A3"><f>A2</f><v /></c>'

    def stored(kind, value):
        return unstored, f'<c r="A3" t="{kind}"><f>A2</f><v>{value}</v></c>'

    assert wnb.score(TRUTH, saved(made, stored("str", "A"))).value == 1
    assert wnb.score(TRUTH, saved(made, stored("str", ""))).value == pytest.approx(0.8)
    assert wnb.score({"A": ["a"], 0: ["b"]}, saved(made, stored("n", 0), calculated)).value == 1
    assert "no stored value" in refusal(TRUTH, saved(made, stored("n", 0)))


def test_a_far_cell_costs_nothing():
    rows = [ROWS[0], *(["A", paper] for paper in range(4200))]
    made = book(rows, XFC2="a remark")
    made.active["XFD4000"].font = openpyxl.styles.Font(bold=True)
    assert wnb.score({"A": range(4200), "B": ["x"]}, saved(made)).metrics["recall"] == 4200 / 4201


@pytest.mark.parametrize("state", ["hidden", "veryHidden"])
def test_only_one_visible_sheet_may_have_a_table(state):
    made = book()
    made.create_sheet("Read me", 0).append(["Run 3, with the new features"])
    made.create_sheet("lists").append(["normal", "outlier"])
    assert '"Sheet", "lists"' in refusal(TRUTH, saved(made))
    made["lists"].sheet_state = state
    assert wnb.score(TRUTH, saved(made)).value == 1
    assert "no data" in refusal(TRUTH, saved(book([])))


def parquet_of(**columns):
    parquet.write_table(pa.table(columns), file := io.BytesIO())
    return file.getvalue()


def test_parquet_columns_that_are_not_read_do_not_count_towards_the_limit(monkeypatch):
    monkeypatch.setattr("whoiswho_nb.inputs.binary_tables.MAX_BYTES", 1000)
    unread = {f"feature{number}": ["x" * 1000] * 3 for number in range(450)}
    content = parquet_of(aid=list("AAB"), pid=list("abc"), **unread)
    assert wnb.score(content, TRUTH).value == 1
    assert "limit" in refusal(TRUTH, content, prediction_columns={"author_id": "feature0"})


def test_parquet_ids_may_be_decimals_or_a_range_index():
    truth, authors = {"A": [10, 12], "B": [14]}, list("AAB")
    indexed = pd.DataFrame({"aid": authors}, pd.RangeIndex(10, 16, 2, name="paper_id"))
    decimals = parquet_of(aid=authors, pid=[Decimal(10), Decimal("12.0"), Decimal(14)])
    for content in (indexed.to_parquet(), decimals):
        result = wnb.score(truth, content)
        assert (result.value, result.notes) == (1, [])


def test_a_folder_of_parquet_parts_is_one_table(tmp_path):
    frame = pd.DataFrame({"aid": ["007", "7", "a b/c", None], "pid": np.arange(4)})
    frame.to_parquet(tmp_path, partition_cols=["aid"])
    (tmp_path / "_SUCCESS").touch()
    result = wnb.score({"007": [0], "7": [1], "a b/c": [2]}, tmp_path)
    assert (result.value, result.notes) == (1, [])
    (tmp_path / "other.parquet").write_bytes(parquet_of(aid=["A"], pid=["a"], score=[1]))
    assert "different columns" in refusal(TRUTH, tmp_path)
    (tmp_path / "notes.txt").touch()
    assert "is a folder" in refusal(TRUTH, tmp_path)
