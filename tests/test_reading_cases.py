"""Inputs that a reader could get wrong, each with the right outcome, in Python and the command."""

import json
import warnings

import pytest

import whoiswho_nb as wnb
from tests.support import ROOT, close, codes, refusal
from whoiswho_nb.cli import main

CASES = json.loads((ROOT / "tests" / "reading-cases.json").read_text(encoding="utf-8"))
each_case = pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])


def files(case, folder):
    for role in ("truth", "prediction"):
        is_text = isinstance(case[role], dict) and "csv" in case[role]
        (folder / role).write_text(case[role]["csv"] if is_text else json.dumps(case[role]))
        yield folder / role


def flags(options):
    for name, value in options.items():
        flag = "--" + name.replace("_", "-").removesuffix("s")
        if isinstance(value, dict):
            value = [f"{column}={heading}" for column, heading in value.items()]
        values = value if isinstance(value, list) else [value]
        yield from (flag if one is True else f"{flag}={one}" for one in values)


@each_case
def test_in_python(case, tmp_path):
    inputs = list(files(case, tmp_path))
    if "error_mentions" in case:
        message = refusal(*inputs, **case["options"]).replace(str(tmp_path), "")
        assert [word for word in case["error_mentions"] if word not in message] == [], message
        return
    with warnings.catch_warnings(record=True, action="always") as issued:
        result = wnb.score(*inputs, **case["options"])
    doubts = [note for note in result.notes if note.doubt]
    assert [note.code for note in doubts] == list(filter(None, [case.get("doubt")]))
    assert [(w.category, str(w.message), w.filename) for w in issued] == [
        (wnb.ScoreWarning, str(note), __file__) for note in doubts
    ]
    assert [word for word in case.get("mentions", ()) if word not in str(doubts[0])] == []
    assert {key: result.metrics[key] for key in case.get("metrics", {})} == close(
        case.get("metrics", {})
    )
    assert set(filter(None, [case.get("note")])) <= set(codes(result))
    for word in case.get("reading_mentions", ()):
        assert word in result.reading and result.reading in str(result)


# The command's --na-value holds for both sides.
@pytest.mark.parametrize(
    "case",
    [case for case in CASES if not isinstance(case["options"].get("na_values"), dict)],
    ids=lambda case: case["id"],
)
def test_on_the_command_line(case, tmp_path, capsys):
    words = ["score", *map(str, files(case, tmp_path)), *flags(case["options"]), "--json"]
    refused, in_doubt = "error_mentions" in case, bool(case.get("doubt"))
    assert main(words) == 2 * refused
    printed = capsys.readouterr()
    assert bool(printed.err) == (refused or in_doubt)
    assert not any(name in printed.err for name in ("_columns", "na_values", "task=", "missing="))
    if not refused:
        metrics = json.loads(printed.out)["metrics"]
        assert metrics == close(metrics | case.get("metrics", {}))
    assert main([*words, "--strict"]) == 2 * (refused or in_doubt)
    assert bool(capsys.readouterr().out) != (refused or in_doubt)
