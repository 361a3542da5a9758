"""What the lessons say of themselves and of the package."""

import re
from math import ceil

import nbformat
import pytest

from tests.support import ROOT
from tools.refresh_notebooks import NOTEBOOKS, run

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
    path = f"whoiswho_nb/{task}/metric.py"
    (quoted,) = re.findall(r"```python\n(.*?)```", prose(number), re.DOTALL)
    real = {line.strip() for line in (ROOT / path).read_text(encoding="utf-8").splitlines()}
    assert path in prose(number) and {line.strip() for line in quoted.splitlines()} <= real


@pytest.mark.parametrize("number", LESSONS)
def test_code_cells_are_short(number):
    code = [cell.source for cell in cells(number) if cell.cell_type == "code"]
    assert [source for source in code if len(source.splitlines()) > 25] == []


def lesson_05_with(folder, **settings):
    """The text that lesson 05 puts out, once the lines of these settings are changed."""
    notebook = nbformat.read(BY_NUMBER["05"], as_version=4)
    (cell,) = (cell for cell in notebook.cells if cell.source.startswith("SND_THRESHOLDS ="))
    for name, value in settings.items():
        cell.source, found = re.subn(rf"(?m)^{name} = .*", f"{name} = {value}", cell.source)
        assert found == 1
    nbformat.write(notebook, folder / "changed.ipynb")
    outputs = [o for c in run(folder / "changed.ipynb", folder).cells for o in c.get("outputs", [])]
    assert not any(output.get("name") == "stderr" for output in outputs)
    return "\n".join(output.get("text") or output.data["text/plain"] for output in outputs)


@pytest.mark.slow
def test_lesson_05_with_other_thresholds_and_another_folder(tmp_path):
    settings = {"SND_THRESHOLDS": [0.975, 0.5], "RND_THRESHOLDS": [0.33], "FOLDER": 'Path("a/b")'}
    shown = lesson_05_with(tmp_path, COLLEAGUES_THRESHOLD=0.975, **settings)
    assert "ours 0.975, theirs 0.975" in shown and "threshold 0.33," in shown
    assert "p = 32/32" in shown and "at 0.98" not in shown
    assert len(list(tmp_path.glob("a/b/*.json"))) == 6


@pytest.mark.slow
def test_lesson_05_against_a_poor_threshold_wins_on_all_names_but_not_on_five(tmp_path):
    shown = lesson_05_with(tmp_path, COLLEAGUES_THRESHOLD=0.8)
    assert '"ours" is better than "theirs"' in shown and "p = 2/32" in shown


@pytest.mark.slow
def test_lesson_05_with_its_halves_swapped(tmp_path):
    shown = lesson_05_with(tmp_path, SWAP_THE_HALVES=True)
    threshold, tuned, held_out = re.search(
        r"threshold (.+), with F1 (.+)% on the tuning names\s+SND .*F1: ([\d.]+)%", shown
    ).groups()
    assert float(threshold) < 0.98 and float(tuned) > float(held_out)
