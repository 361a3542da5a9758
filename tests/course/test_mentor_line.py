"""The line for a mentor says what happened, and progress() says what to reread."""

import re
from pathlib import Path

import nbformat
import pytest

from tests.course.learner import answer, ask_for, progress_page, right_answer, said_of
from tests.support import ROOT
from whoiswho_nb import course
from whoiswho_nb.course.content import EXERCISES

FIRST = "1 of 6 right at first try, 5 not answered"
LATER = "0 of 6 right at first try, 1 right later, 5 not answered"
UNSOLVED = "0 of 6 right at first try, 1 not solved, 5 not answered"


def right_answers(test):
    return {number: question.answer for number, question in test.questions.items()}


@pytest.mark.parametrize("in_code", [False, True])
@pytest.mark.parametrize(
    ("steps", "words"),
    [
        (["4/9"], FIRST),
        (["", "lots", "0.449", "4/9"], FIRST),
        (["4/9", "solution", "0.1", "4/9"], FIRST),
        (["hint", "4/9"], LATER),
        (["0.1", "4/9"], LATER),
        (["0.1", "4/9", "solution"], LATER),
        (["solution"], UNSOLVED),
        (["solution", "4/9"], UNSOLVED),
        (["0.1", "solution", "4/9"], UNSOLVED),
        (["0.1"], UNSOLVED),
        (["hint", "lots"], "0 of 6 right at first try, 6 not answered"),
    ],
)
def test_how_an_exercise_went(steps, words, in_code):
    for step in steps:
        is_help = step in ("hint", "solution")
        if not in_code:
            (ask_for if is_help else answer)(course.exercise("pairwise-recall"), step)
        elif is_help:
            getattr(course, step)("pairwise-recall")
        else:
            course.check("pairwise-recall", step)
    assert said_of("01") == [words]


def test_an_answer_that_is_typed_but_not_marked_costs_no_first_try():
    course.exercise("true-pairs").sheet.entries = [["2", False]]
    assert said_of("01") == []
    course.check("true-pairs", 24)
    assert said_of("01") == [FIRST]


def test_the_whole_line_with_the_exit_check_apart():
    course.check("warm-up", "14/16")
    for name in [name for name in EXERCISES if name.startswith("exit-")][::-1]:
        course.check(name, 0.0123 if name == "exit-macro-f1" else right_answer(name))
    assert course.progress().line == (
        "WhoIsWho course (a first try uses no hint or solution). "
        "00: 1 of 12 right at first try, 11 not answered; "
        "exit check 5 of 6 right at first try, 1 not solved. "
        "Not started: 01, 02, 03, 04, 05, 07, 08, 09, 10."
    )


def test_the_learners_notebooks_have_no_say():
    course.check("true-pairs", 23)
    test = course.SelfTest(2)
    test.mark(right_answers(test))
    before = course.progress().line
    first = nbformat.read(ROOT / "notebooks/00_start_here.ipynb", as_version=4)
    first.cells.append(nbformat.v4.new_code_cell("course.SelfTest(seed=2).form()"))
    nbformat.write(first, "00_start_here.ipynb")
    Path("01_snd_pairwise_f1.ipynb").write_text('{"cells": []}')
    assert course.progress().line == before and said_of("01") == [UNSOLVED]


def test_wrong_predictions_and_pasted_solutions_are_not_solved():
    for name, exercise in EXERCISES.items():
        if name.startswith("scorer") and name.endswith("direction"):
            course.check(name, next(o for o in exercise.options if o != exercise.answer))
            course.check(name, exercise.answer)
        elif name.startswith("scorer") and name.endswith("input"):
            assert course.check(name, eval(course.solution(name).code)).correct
    assert said_of("08") == ["0 of 21 right at first try, 14 not solved, 7 not answered"]


@pytest.mark.parametrize(
    ("kind", "lesson"), [(course.SelfTest, "07"), (course.JudgementTest, "09")]
)
def test_copied_answers_count_in_no_total_and_no_bar(kind, lesson):
    test, words = kind(1), "2 of 15 right at first try, 13 not solved"
    for number in range(3, 16):
        test.solution(number)
    assert words in answer(test.form(), *right_answers(test).values())["below"]
    marks = test.mark(right_answers(test))
    assert (marks.right, marks.message) == (2, words)
    assert said_of(lesson) == [f"{words} (seed 1)"]
    assert re.findall('value="([1-9].*?)" max="(.*?)"', progress_page()) == [("2", "15")]


def test_every_sitting_is_listed_with_its_seed_in_the_order_of_beginning():
    course.SelfTest(9).form().sheet.entries = [["typed only", False]] * 15
    first, second, third, fourth = map(course.SelfTest, (5, 2, -7, 1.5))
    first.mark({1: 0})
    second.hint(1)
    second.solution(2)
    for test in fourth, second:
        test.mark(right_answers(test))
    third.mark({1: third.questions[1].answer})
    first.mark({1: first.questions[1].answer})
    assert said_of("07") == [
        "0 of 15 right at first try, 1 right later, 14 not answered (seed 5)",
        "13 of 15 right at first try, 1 right later, 1 not solved (seed 2)",
        "15 of 15 right at first try (seed 1.5)",
        "1 of 15 right at first try, 14 not answered (seed -7)",
    ]


def to_reread():
    return re.findall(r"<li><a [^>]*>([^<]+)</a>", progress_page())


def test_a_tests_topics_are_listed_until_a_later_sitting_gets_them():
    test, again = course.SelfTest(1), course.SelfTest(2)
    test.mark({1: 0, 11: 0})
    test.mark(right_answers(test))
    assert to_reread() == ["Lesson 01, Counting without listing", "Lesson 03, Weights"]
    again.mark({1: again.questions[1].answer})
    assert to_reread() == ["Lesson 03, Weights"]


def test_an_exercise_leads_to_the_section_that_teaches_it_until_it_is_right():
    course.check("exit-macro-f1", "0.0123")
    assert to_reread() == ["Lesson 00, SND: average over names"]
    course.check("exit-macro-f1", "0.55")
    assert to_reread() == []


def test_what_a_learner_types_stays_text():
    remark = answer(course.exercise("true-pairs"), "<img src=x>")["remarks"][0]
    course.SelfTest("<img src=x>").mark({1: 0})
    for page in remark, progress_page():
        assert "&lt;img" in page and "<img" not in page
