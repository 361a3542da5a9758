"""Inputs that a reader could get wrong, each with the right outcome, in Python and the command."""

import json

import pytest

import whoiswho_nb as wnb
from tests.support import ROOT, close, codes, refusal
from whoiswho_nb.cli import main

CASES = json.loads((ROOT / "tests" / "reading-cases.json").read_text(encoding="utf-8"))
each_case = pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])


def files(case, folder):
    for role in ("truth", "prediction"):
        given = case[role]
        is_text = isinstance(given, dict) and "csv" in given
        text = given["csv"] if is_text else json.dumps(given)
        (folder / role).write_bytes(
            text.encode(given.get("encoding", "utf-8") if is_text else "utf-8")
        )
        yield folder / role


def flags(options):
    for name, value in options.items():
        flag = "--" + name.replace("_", "-").removesuffix("s")
        if isinstance(value, dict):
            value = [f"{column}={heading}" for column, heading in value.items()]
        values = (value or [""]) if isinstance(value, list) else [value]
        yield from (flag if one is True else f"{flag}={one}" for one in values)


@each_case
def test_in_python(case, tmp_path):
    inputs = list(files(case, tmp_path))
    if "error_mentions" in case:
        message = refusal(*inputs, **case["options"]).replace(str(tmp_path), "")
        assert [word for word in case["error_mentions"] if word not in message] == [], message
        return
    result = wnb.score(*inputs, **case["options"])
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
    refused = "error_mentions" in case
    assert main(words) == 2 * refused
    printed = capsys.readouterr()
    assert (bool(printed.err), bool(printed.out)) == (refused, not refused)
    assert not any(name in printed.err for name in ("_columns", "na_values", "task=", "missing="))
    if not refused:
        metrics = json.loads(printed.out)["metrics"]
        assert metrics == close(metrics | case["metrics"])
