"""One route, which progress(), the README and the lessons all follow."""

import re
import shutil
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from tests.support import ROOT
from tools.refresh_notebooks import NOTEBOOKS
from whoiswho_nb import course
from whoiswho_nb.course.contents import lessons
from whoiswho_nb.course.marking import record
from whoiswho_nb.course.route import BRANCH_OF, FIRST_LESSON, ROUTE

FILE = {path.name[:2]: path.name for path in NOTEBOOKS}


def finish(number):
    (lesson,) = (lesson for lesson in lessons() if lesson.file == FILE[number])
    for name in lesson.exercises:
        record.keep([record.Change(name, ("right",))])


def step(progress):
    return re.search("<b>(.*?)</b>", progress.children[0].value)[1]


def test_every_notebook_is_on_the_route():
    assert sorted(BRANCH_OF) == list(FILE.values())


def cells(file):
    return nbformat.read(ROOT / "notebooks" / file, as_version=4).cells


def route_in(text):
    """The table rows that start with a bold name and link to notebooks."""
    rows = re.findall(r"^\| \*\*(.+?)\*\* \|(.*\.ipynb.*)", text, re.MULTILINE)
    return [(branch, re.findall(r"(\w+\.ipynb)\)", row)) for branch, row in rows]


def test_the_readme_and_the_first_lesson_give_the_route():
    assert route_in((ROOT / "README.md").read_text(encoding="utf-8")) == list(ROUTE.items())
    (what_next,) = (c.source for c in cells(FIRST_LESSON) if "## What next" in c.source)
    assert route_in(what_next) == list(ROUTE.items())[1:]


@pytest.mark.parametrize("branch", ROUTE)
def test_each_lesson_ends_with_a_link_along_its_branch_and_the_progress(branch):
    files = ROUTE[branch]
    for file, then in zip(files, [*files[1:], f"{FIRST_LESSON}#What-next"], strict=True):
        *_, closing, last = cells(file)
        assert last.source == "course.progress()", file
        if file != FIRST_LESSON:
            assert re.findall(r"\]\((\w+\.ipynb.*?)\)", closing.source)[-1] == then, file


@pytest.mark.parametrize(("done", "then"), [("01", "02"), ("03", "07"), ("05", "06"), ("04", "08")])
def test_next_is_the_top_of_the_next_lesson_on_the_latest_branch(done, then):
    finish("10")
    finish(done)
    shown = course.progress()
    assert shown.next == FILE[then] and f'href="{FILE[then]}"' in step(shown)


def test_at_the_end_of_a_branch_the_learner_chooses():
    finish("00")
    assert (
        step(course.progress()) == "You have reached the end of “the first hour”. Choose by need:"
    )


def test_a_lesson_that_is_begun_resumes_at_its_first_open_exercise_unless_that_is_optional():
    cells = []
    for heading, name in ("A", "true-pairs"), ("B", "withdraw"), ("Going further", "macro-f1"):
        cells += new_markdown_cell(f"## {heading}"), new_code_cell(f'course.exercise("{name}")')
    nbformat.write(new_notebook(cells=cells), FILE["01"])
    shutil.copy(ROOT / "notebooks" / FILE["07"], ".")
    shown = course.progress()
    course.check("true-pairs", 24)
    assert f'href="{FILE["01"]}#B"' in step(shown) and step(shown).startswith("Still open")
    course.check("withdraw", "7/9")
    assert shown.next == FILE["07"] and "01: 2 of 3 done" in shown.line


@pytest.mark.parametrize("content", ["", "[]", '{"cells": [{}]}'])
def test_a_damaged_notebook_does_not_stop_progress(content):
    Path(FIRST_LESSON).write_text(content)
    assert course.progress().next == FIRST_LESSON
