"""A program written against a release keeps working. New names and columns are no break."""

import csv
import io
import json
import re
from itertools import combinations
from pathlib import Path
from statistics import mean

import pytest

import whoiswho_nb as wnb
from tests.release import surface
from tests.release.surface import RELEASES, released
from tests.support import PAIRS, ROOT
from whoiswho_nb import course
from whoiswho_nb.cli import main


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def assert_still_callable(released, now):
    positional = [p for p in released if p[1] == "POSITIONAL_OR_KEYWORD"]
    by_name = {name: rest for name, *rest in now}
    assert [p[:2] for p in now[: len(positional)]] == [p[:2] for p in positional]
    for name, kind, default in released:
        if name == "high_score":  # None scores as "normal" did, and leaves room for a doubt
            default = {"'normal'": "None"}[default]
        assert by_name.pop(name) == [kind, default] or default == "required"
    assert all(default != "required" or "VAR" in kind for kind, default in by_name.values())


def assert_holds(now, released):
    """Every released key is there with its value; floats agree to 1e-12.

    "..." stands for a sentence, which may be worded anew.
    """
    if isinstance(released, dict):
        for key, value in released.items():
            assert_holds(now[key], value)
    elif isinstance(released, list):
        for pair in zip(now, released, strict=True):
            assert_holds(*pair)
    elif released == "...":
        assert isinstance(now, str)
    else:
        assert now == (pytest.approx(released, abs=1e-12) if type(released) is float else released)


def assert_table_holds(now, released):
    """The released rows and columns come first, as they were."""

    def cell(text):
        try:
            return float(text) if "." in text else text
        except ValueError:
            return text

    now, released = ([[*map(cell, r)] for r in csv.reader(io.StringIO(t))] for t in (now, released))
    assert_holds([row[: len(released[0])] for row in now[: len(released)]], released)


@pytest.mark.parametrize(("holder", "members"), released("members"))
def test_names_and_signatures(holder, members):
    holder = surface.HOLDERS[holder]()
    for name, parameters in members.items():
        now = surface.member(holder, name)
        assert (now is None) == (parameters is None), name
        if parameters is not None:
            assert_still_callable(parameters, now)


@pytest.mark.parametrize("release", RELEASES)
def test_note_codes(release):
    source = "".join(path.read_text("utf-8") for path in ROOT.glob("whoiswho_nb/**/*.py"))
    assert [code for code in RELEASES[release]["note_codes"] if f'"{code}"' not in source] == []


@pytest.mark.parametrize(("task", "tables"), released("frames"))
def test_columns_and_their_values(task, tables):
    now = surface.frames(task)
    for name, table in tables.items():
        assert_table_holds(now[name], table)


@pytest.mark.parametrize(("task", "exports"), released("exports"))
def test_exports(task, exports):
    now = surface.exports(task)
    assert_holds(json.loads(json.dumps(now["json"])), exports["json"])
    assert_holds(now["submission"], exports.get("submission", {}))
    for name, table in exports["csv"].items():
        assert_table_holds(now["csv"][name], table)


@pytest.mark.parametrize(("command", "flags"), released("flags"))
def test_every_flag_is_still_offered(command, flags, capsys):
    with pytest.raises(SystemExit):
        main([command, "--help"])
    assert set(flags) <= set(re.findall(r"--[a-z-]+", capsys.readouterr().out))


@pytest.mark.parametrize("command", [["score", "t", "p"], ["compare", "t", "p", "p"]])
def test_scoring_flags(command, capsys):
    for name, content in zip("tp", PAIRS["ind"], strict=True):
        Path(name).write_text(json.dumps(content))
    flags = "--task IND --missing skip --official --high-score outlier --json --html r.html"
    assert main([*command, *flags.split()]) == 0
    assert json.loads(capsys.readouterr().out)["task"] == "ind"
    assert "33.33%" in Path("r.html").read_text(encoding="utf-8")


def test_checking_flags(capsys):
    Path("u").write_text('["a-0", "b-1"]')
    Path("k").write_text('{"A": {"pubs": ["old"]}}')
    Path("p.csv").write_text("paper_id,guess\na-0,A\nb-1,nobody\n")
    flags = "--task rnd --profiles k --prediction-column author_id=guess --na-value nobody --strict"
    assert main(["check", "u", "p.csv", *flags.split(), "--json", "--write", "s.json"]) == 0
    assert json.loads(capsys.readouterr().out).keys() >= {"task", "ok", "problems", "notes"}
    assert json.loads(Path("s.json").read_text()) == {"A": ["a"]}


def test_an_audit_still_passes_a_sound_scorer_and_names_a_look_alike():
    assert wnb.audit(lambda *pair: wnb.score(*pair).value, "snd").passed
    pooled = wnb.audit(lambda *pair: wnb.score(*pair).alternatives()["pooled"], "snd")
    assert (pooled.passed, pooled.looks_like) == (False, "pooled")


@pytest.mark.parametrize(
    ("name", "answer"),
    [*released("numeric_answers"), *released("choices"), *released("exposing_inputs")],
)
def test_exercises_keep_their_answers(name, answer):
    assert course.check(name, answer).correct is True
    assert course.hint(name).correct is course.solution(name).correct is None


def test_the_prediction_whose_released_answer_was_wrong_can_still_be_asked():
    assert course.hint("is-it-good").correct is None and course.predict("is-it-good")


@pytest.mark.parametrize(("name", "source"), released("function_answers"))
def test_function_exercises(name, source):
    defined = {"combinations": combinations, "mean": mean}  # as "Find the bug" imports them
    exec(source, defined)
    assert course.check(name, list(defined.values())[-1]).correct is True


@pytest.mark.parametrize(("seed", "questions"), released("self_tests"))
def test_each_seed_keeps_its_questions(seed, questions):
    assert surface.self_test(int(seed)) == questions
    answers = {number: answer for number, (_, answer) in enumerate(questions, 1)}
    assert course.SelfTest(int(seed)).mark(answers).right == 15


@pytest.mark.parametrize(("seed", "answers"), released("judgement_tests"))
def test_each_seed_keeps_its_judgements(seed, answers):
    """The claims may be worded anew, but a stored answer must keep its mark."""
    assert course.JudgementTest(int(seed)).mark(dict(enumerate(answers, 1))).right == 15


def test_a_high_score_still_means_normal_where_no_direction_is_given():
    result = wnb.score(*PAIRS["ind"])
    assert result.to_dict() == wnb.score(*PAIRS["ind"], high_score="normal").to_dict()
    assert wnb.ind_score(["normal", "outlier"], [1, 0]) == 1
