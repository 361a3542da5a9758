"""Progress files that earlier releases wrote open whole, and are converted once."""

import json
import shutil

import pytest

from tests.course.learner import PROGRESS_1, RELEASED, answer, said_of
from whoiswho_nb import course
from whoiswho_nb.course.record import FILE

UNKNOWN = "right with tries not recorded"
BLANK = ["", False]
# Version 2 left a file of version 1 half converted.
from_version_1 = pytest.mark.parametrize(
    "file", [PROGRESS_1, RELEASED / "progress_2_from_1.json"], ids=["1", "2"]
)


@pytest.fixture(autouse=True)
def learners_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def form(name):
    test, _, seed = name.partition(" ")
    return getattr(course, test)(int(seed)).form() if seed else course.exercise(name)


def write_again():
    """The line must not change when the file is first written as version 3."""
    line = course.progress().line
    course.hint("warm-up")
    assert json.loads(FILE.read_text())["version"] == 3 and course.progress().line == line


@from_version_1
def test_version_1_keeps_its_marks_and_claims_no_first_try(file):
    shutil.copy(file, FILE)
    assert said_of("01") == [f"2 of 6 {UNKNOWN}, 2 not solved, 2 not answered"]
    assert said_of("07") == [
        f"12 of 15 {UNKNOWN}, 3 not solved (seed 1)",
        f"4 of 15 {UNKNOWN}, 1 not solved, 10 not answered (seed 2)",
        f"1 of 15 {UNKNOWN} (seed 3)",
    ]
    assert said_of("08") == [f"3 of 21 {UNKNOWN}, 18 not answered"]
    assert said_of("09")[0] == f"11 of 15 {UNKNOWN} (seed 1)"
    assert FILE.read_bytes() == file.read_bytes()
    write_again()
    in_code = course.SelfTest(3)
    in_code.mark({number: question.answer for number, question in in_code.questions.items()})
    assert said_of("07")[2] == f"15 of 15 {UNKNOWN} (seed 3)"


@from_version_1
def test_version_1_keeps_every_box_but_shows_no_answer_to_a_replaced_claim(file):
    shutil.copy(file, FILE)
    write_again()
    old = json.loads(PROGRESS_1.read_text())["answers"]
    for name, entries in old.items():
        expected = entries[:9] + [BLANK] * 6 if name.startswith("Judgement") else entries
        assert form(name).sheet.entries == expected
    assert "11 of 15" in answer(form("JudgementTest 1"))["below"]
    kept = [[a["text"], a["marked"]] for a in json.loads(FILE.read_text())["answers"].values()]
    assert sorted(e for e in kept if e[0]) == sorted(e for own in old.values() for e in own if e[0])


def test_a_prediction_that_version_1_called_done_is_not_called_right():
    FILE.write_text('{"version": 1, "done": {"random-ap": true}, "answers": {}, "marks": {}}')
    course.check("random-ap", "Between 0.2 and 0.5")
    assert said_of("03") == ["0 of 7 right at first try, 1 not solved, 6 not answered"]


def test_version_2_keeps_its_tries_and_its_boxes():
    shutil.copy(RELEASED / "progress_2.json", FILE)
    old = json.loads(FILE.read_text())["answers"]
    assert course.progress().line.split(". ")[1].split("; ") == [
        "00: 2 of 12 right at first try, 1 not solved, 9 not answered",
        "exit check 1 of 6 right at first try, 1 right later, 4 not answered",
        "01: 0 of 6 right at first try, 1 not solved, 5 not answered",
        "07: 14 of 15 right at first try, 1 not solved (seed 4)",
        "09: 15 of 15 right at first try (seed 2)",
    ]
    assert form("withdraw").sheet.entries == [["7/", False]]
    assert form("SelfTest 4").sheet.entries[-1] == ["0.0123", True]
    write_again()
    old["warm-up"]["events"].append("hint")
    assert json.loads(FILE.read_text())["answers"] == old
