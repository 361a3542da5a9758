"""The line for a mentor says what happened, and progress() says what to reread."""

import re
import shutil

import pytest

from tests.course.learner import answer, ask_for
from tests.course.test_record import RELEASED
from whoiswho_nb import course
from whoiswho_nb.course import tally
from whoiswho_nb.course.content import EXERCISES
from whoiswho_nb.course.marking import record


def said_of(lesson):
    return re.search(rf"\b{lesson}: (.*?)(;|\.$)", course.progress().line)[1]


def page():
    return course.progress().children[0].value


def right_answers(test):
    return {number: question.answer for number, question in test.questions.items()}


@pytest.mark.parametrize("in_code", [False, True])
@pytest.mark.parametrize(
    ("steps", "words"),
    [
        (["24"], "right at first try"),
        (["", "lots", "2 4", "24"], "right at first try"),
        (["24", "solution", "23", "24"], "right at first try"),
        (["hint", "24"], "right after a hint"),
        (["23", "24"], "right later"),
        (["hint", "23", "24"], "right later"),
        (["solution"], "shown"),
        (["solution", "24"], "shown"),
        (["23", "solution", "24"], "shown"),
        (["23"], "wrong"),
        (["hint", "lots"], "still open"),
    ],
)
def test_how_an_exercise_went(steps, words, in_code):
    for step in steps:
        is_help = step in ("hint", "solution")
        if not in_code:
            (ask_for if is_help else answer)(course.exercise("true-pairs"), step)
        elif is_help:
            getattr(course, step)("true-pairs")
        else:
            course.check("true-pairs", step)
    work = record.load()[0]
    assert tally.tried_exercises(["true-pairs"], work).get("true-pairs", "still open") == words
    assert tally.done_exercises(work) == (["true-pairs"] if "24" in steps else [])


def test_an_answer_that_is_typed_but_not_marked_costs_no_first_try():
    course.exercise("true-pairs").sheet.entries = [["2", False]]
    course.check("true-pairs", 24)
    assert said_of("01").endswith("done (1 right at first try)")


def test_wrong_predictions_and_pasted_solutions_are_not_right():
    for name, exercise in EXERCISES.items():
        if name.startswith("scorer") and name.endswith("direction"):
            course.check(name, next(o for o in exercise.options if o != exercise.answer))
        elif name.startswith("scorer") and name.endswith("input"):
            assert course.check(name, eval(course.solution(name).code)).correct
    assert said_of("08") == "14 of 21 done (0 right at first try, 7 shown, 7 wrong)"


def test_choices_copied_from_the_marking_are_shown_and_not_right():
    test = course.JudgementTest(1)
    test.mark({n: next(o for o in q.options if o != q.answer) for n, q in test.questions.items()})
    assert said_of("09") == "0 of 15 right at first try, 15 wrong (seed 1, sitting 1 of 1)"
    assert "15 of 15 right" in answer(test.form(), *right_answers(test).values())["below"]
    assert said_of("09") == "0 of 15 right at first try, 15 shown (seed 1, sitting 1 of 1)"


def test_retakes_and_unfinished_tests_show():
    course.SelfTest(9).form().sheet.entries = [["typed only", False]] * 15
    first, second, third = map(course.SelfTest, (5, 2, -7))
    first.mark({1: 0})
    second.hint(1)
    second.solution(2)
    second.mark(right_answers(second))
    best = "13 of 15 right at first try, 1 right after a hint, 1 shown (seed 2, sitting 2 of"
    assert said_of("07") == f"{best} 2)"
    third.mark({1: third.questions[1].answer})
    latest = "1 of 15 right at first try, 14 still open (seed -7, sitting 3 of 3)"
    assert said_of("07") == f"{best} 3), then {latest}"


def test_the_first_tries_of_version_1_are_unknown_and_stay_so():
    shutil.copy(RELEASED, ".")
    course.check("true-pairs", 24)
    assert said_of("01").endswith("done, 4 tried (2 right at an unknown try, 2 wrong)")
    assert said_of("07").startswith("12 of 15 right at an unknown try, 3 wrong (seed 1, sitting 1")
    assert said_of("09").startswith("11 of 15 right at an unknown try (seed 1, sitting 1 of 2)")
    assert not re.search(r"\b[1-9]\d* (of 15 )?right at first", course.progress().line)
    in_code = course.SelfTest(3)
    in_code.mark(right_answers(in_code))
    assert said_of("07") == "15 of 15 right at an unknown try (seed 3, sitting 3 of 3)"


def test_a_prediction_that_version_1_called_done_is_not_called_right():
    done = '{"version": 1, "done": {"scorer-1-direction": true}, "answers": {}, "marks": {}}'
    record.FILE.write_text(done)
    assert said_of("08") == "1 of 21 done (1 with an unknown mark)"


@pytest.mark.parametrize("kind", tally.TESTS)
def test_the_seed_that_is_offered_asks_what_went_wrong_and_clears_it(kind):
    test = tally.TESTS[kind](1)
    for number in 1, 15:
        test.solution(number)
    test.mark(right_answers(test))
    topics = {test.questions[number].section for number in (1, 15)}
    assert set(re.findall(r">(Lesson [^<]+)</a>", page())) == topics
    seed, numbers = re.search(rf"{kind}\(seed=(\d+)\).*?questions ([\d, ]+)", page()).groups()
    again = tally.TESTS[kind](int(seed))
    offered = {int(n): again.questions[int(n)] for n in numbers.split(", ")}
    assert seed != "1" and {question.section for question in offered.values()} == topics
    again.mark({number: question.answer for number, question in offered.items()})
    assert "Reread" not in page()


def test_a_wrong_exercise_is_linked_until_it_is_right():
    course.check("true-pairs", 23)
    assert re.search(r'Reread.*<a [^>]*href="01_[^"]*#[^"]+">Lesson 01, ', page())
    course.check("true-pairs", 24)
    assert "Reread" not in page()


def test_a_seed_from_the_file_stays_text():
    course.SelfTest("<img src=x>").mark({1: 0})
    assert "&lt;img" in page() and "<img" not in page()


def test_a_wrong_exit_answer_leads_back_to_the_section_that_teaches_it():
    course.check("exit-macro-f1", "0.0123")
    assert "Lesson 00, SND: average over names" in page() and "00, Exit check" not in page()
