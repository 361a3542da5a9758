from tests.course.learner import answer
from whoiswho_nb import course
from whoiswho_nb.course import tally
from whoiswho_nb.course.content import EXERCISES
from whoiswho_nb.course.contents import lessons
from whoiswho_nb.course.marking import record


def done_exercises():
    return tally.done_exercises(record.load()[0])


def test_only_a_right_answer_or_a_prediction_counts_as_done():
    course.check("true-pairs", 23)
    assert done_exercises() == []
    answer(course.exercise("warm-up"), "0.1")
    answer(course.exercise("withdraw"), "7/9")
    course.check("true-pairs", 24)
    answer(course.predict("scorer-1-direction"), "It is always right")
    assert done_exercises() == ["withdraw", "true-pairs", "scorer-1-direction"]


def test_every_exercise_is_on_the_route_and_progress_counts_them_to_the_end():
    shown = course.progress()
    before = shown.without_kernel()
    assert shown.next == "00_start_here.ipynb" and "07: not marked yet" in shown.line
    for lesson in lessons():
        for name in lesson.exercises:
            record.keep([record.Change(name, ("right",))])
        if test := {"07": course.SelfTest(4), "09": course.JudgementTest(5)}.get(lesson.file[:2]):
            answer(test.form(), *(question.answer for question in test.questions.values()))
            test.mark({1: test.questions[1].answer})
    assert sorted(done_exercises()) == sorted(EXERCISES)
    done = course.progress()
    assert done.next is None and done.without_kernel() == before
    assert (
        "07: 15 of 15 right at first try (seed 4, sitting 1 of 1); "
        "08: 21 of 21 done (21 right at first try); "
        "09: 15 of 15 right at first try (seed 5, sitting 1 of 1)"
    ) in done.line


def test_what_a_learner_types_stays_text():
    remark = answer(course.exercise("true-pairs"), "<img src=x>")["remarks"][0]
    assert "&lt;img" in remark and "<img" not in remark


def test_next_does_not_lead_back_to_what_was_passed_over():
    course.check("withdraw", "7/9")
    assert course.progress().next == "02_rnd_weighted_f1.ipynb"
