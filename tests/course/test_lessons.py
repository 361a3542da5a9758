"""What the lessons say of themselves and of the package."""

import re
from math import ceil
from pathlib import Path

import nbformat
import pytest

import whoiswho_nb as wnb
from tests.support import ROOT
from tools.refresh_notebooks import NOTEBOOKS

BY_NUMBER = {path.name[:2]: path for path in NOTEBOOKS}
LESSONS = [number for number in BY_NUMBER if number in ("00", "01", "02", "03", "04", "05", "10")]
WORDS_A_MINUTE, CODE_LINES_A_MINUTE = 150, 15
MINUTES_EACH = {"course.predict(": 1, "course.exercise(": 2, "course.check(": 6, "_explorer(": 2}


def cells(number):
    return nbformat.read(BY_NUMBER[number], as_version=4).cells


def prose(number):
    return "\n".join(cell.source for cell in cells(number) if cell.cell_type == "markdown")


def estimated_minutes(cells):
    """The rule that docs/lessons.md states."""
    minutes = 0
    for cell in cells:
        if cell.source.startswith("## Going further"):
            break
        if cell.cell_type == "markdown":
            minutes += len(re.findall(r"\S*\w\S*", cell.source)) / WORDS_A_MINUTE
        else:
            minutes += len(list(filter(None, cell.source.splitlines()))) / CODE_LINES_A_MINUTE
            minutes += sum(each * cell.source.count(call) for call, each in MINUTES_EACH.items())
    return 5 * ceil(minutes / 5)


def stated_minutes(number):
    return int(re.search(r"\*\*Time\.\*\*.*?(\d+) minutes", prose(number))[1])


@pytest.mark.parametrize("number", LESSONS)
def test_a_lessons_time_follows_from_its_length_and_exercises(number):
    assert stated_minutes(number) == estimated_minutes(cells(number))


def test_what_next_lists_every_other_notebook_and_adds_up_their_times():
    rows = re.findall(r"^\| \*\*.*\.ipynb.* \| \d+ \|$", prose("00"), re.MULTILINE)
    branches = [re.findall(r"\[(\d\d) ", row) for row in rows]
    assert sorted(number for branch in branches for number in branch) == list(BY_NUMBER)[1:]
    minutes = [int(row.split()[-2]) for row in rows]
    assert minutes == [sum(map(stated_minutes, branch)) for branch in branches]


def test_the_first_hour_fits_in_an_hour():
    assert len(cells("00")) <= 60 and len(prose("00").split()) <= 3000
    assert stated_minutes("00") <= 60


@pytest.mark.parametrize(("number", "task"), [("01", "snd"), ("02", "rnd"), ("03", "ind")])
def test_the_lines_quoted_from_a_metric_are_in_it(number, task):
    path = f"whoiswho_nb/scoring/{task}.py"
    (quoted,) = re.findall(r"```python\n(.*?)```", prose(number), re.DOTALL)
    real = {line.strip() for line in (ROOT / path).read_text(encoding="utf-8").splitlines()}
    assert path in prose(number) and {line.strip() for line in quoted.splitlines()} <= real


@pytest.mark.parametrize("number", LESSONS)
def test_code_cells_are_short(number):
    code = [cell.source for cell in cells(number) if cell.cell_type == "code"]
    assert [source for source in code if len(source.splitlines()) > 25] == []


def run_in(names, *starts):
    """Run lesson 05's code cells up to the Summary, or only those with one of these starts."""
    for cell in cells("05"):
        if cell.source.startswith("## Going further"):
            break
        if cell.cell_type == "code" and cell.source.startswith(starts or ""):
            exec(cell.source, names)


@pytest.mark.slow
def test_lesson_05_follows_its_settings_and_never_reports_a_tuning_score(learners_folder):
    names = {}
    run_in(names)
    first = names["snd"]

    for threshold, is_clear, as_far in [(0.8, True, 2), (first.threshold, False, 32)]:
        names["COLLEAGUES_THRESHOLD"] = threshold
        run_in(names, "theirs =", "mean_gaps =", "as_far =", "comparison =")
        assert ("is better" in names["comparison"].verdict) == is_clear
        assert names["as_far"] == as_far
    assert names["comparison"].pairs["p_value"].tolist() == [1]

    names |= {"SWAP_THE_HALVES": True, "FOLDER": Path("a/b")}
    run_in(names, "def halves", 'print(f"threshold {snd', "theirs =")
    assert names["snd"].held_out is first.held_out and list(names["theirs"]) == list(first.truth)

    run_in(names, "snd = experiment")
    swapped = names["snd"]
    assert set(swapped.held_out.table.index) == set(first.tuned.table.index)
    assert swapped.threshold < first.threshold and swapped.tuned.value > swapped.held_out.value
    assert f"{swapped.held_out.value:.2%}" == "65.61%"
    assert len(list(learners_folder.glob("a/b/*.json"))) == 2


def test_gains_under_different_names_add_up():
    truth = {"m": [list("abc"), list("de")], "n": [list("fghi")]}
    result = wnb.score(truth, {"m": [list("ab"), ["c"], list("de")], "n": [list("fg"), list("hi")]})
    assert result.value + result.mistakes()["gain"].sum() == pytest.approx(1)
