import errno
import json
from pathlib import Path

import pytest

from tests.support import ROOT
from whoiswho_nb import course
from whoiswho_nb.course.content import EXERCISES
from whoiswho_nb.course.contents import lessons
from whoiswho_nb.course.marking import record


def answer(form, *texts):
    """What the browser sends when these answers are marked."""
    blanks = form.sheet.entries[len(texts) :]
    form.sheet.entries = [[str(text), True] for text in texts] + blanks
    return form.sheet.replies


def stored():
    return json.loads(record.FILE.read_text())


def test_only_a_right_answer_or_a_prediction_counts_as_done():
    course.check("true-pairs", 23)
    assert not record.FILE.exists()
    course.check("true-pairs", 24)
    answer(course.exercise("warm-up"), "0.1")
    answer(course.exercise("withdraw"), "7/9")
    answer(course.predict("scorer-1-direction"), "It is always right")
    assert stored()["version"] == 1
    assert list(stored()["done"]) == ["true-pairs", "withdraw", "scorer-1-direction"]


def test_a_form_comes_back_as_it_was_left_and_each_seed_has_its_own():
    test = course.SelfTest(1)
    before = test.form().without_kernel()
    replies = answer(test.form(), test.questions[1].answer, "0")
    again = course.SelfTest(1).form()
    assert again.sheet.replies == replies and "1 of 15 right" in replies["below"]
    assert again.without_kernel() == before
    assert course.SelfTest(2).form().sheet.entries == [["", False]] * 15
    assert course.JudgementTest(1).form().sheet.entries == [["", False]] * 15


def test_every_exercise_is_on_the_route_and_progress_counts_them_to_the_end():
    shown = course.progress()
    before = shown.without_kernel()
    assert shown.next == "00_start_here.ipynb" and "07: not marked yet" in shown.line
    for lesson in lessons():
        for name in lesson.exercises:
            record.keep("done", name, True)
        if test := {"07": course.SelfTest(4), "09": course.JudgementTest(5)}.get(lesson.file[:2]):
            answer(test.form(), *(question.answer for question in test.questions.values()))
            test.mark({1: test.questions[1].answer})
    assert sorted(stored()["done"]) == sorted(EXERCISES)
    done = course.progress()
    assert done.next is None and done.without_kernel() == before
    assert (
        "07: 15 of 15 right (seed 4); 08: 21 of 21 done; 09: 15 of 15 right (seed 5)" in done.line
    )


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b'{"version": 1, "done": {"tr',
        b"\xff\xfe\x00",
        b"[]",
        b"[" * 100_000,
        b'{"version": "1"}',
        b'{"version": 1, "done": [], "answers": {}, "marks": {}}',
        b'{"version": 1, "done": {}, "answers": {"true-pairs": [[24, true]]}, "marks": {}}',
        b'{"version": 1, "done": {}, "answers": {"true-pairs": "x"}, "marks": {}}',
        b'{"version": 1, "done": {}, "answers": {}, "marks": {"SelfTest 1": [1]}}',
    ],
    ids=lambda content: repr(content[-30:]),
)
def test_a_damaged_file_is_set_aside(content):
    record.FILE.write_bytes(content)
    assert "damaged" in course.progress().children[0].value
    assert "Right: 24" in answer(course.exercise("true-pairs"), 24)["remarks"][0]
    assert stored()["done"] == {"true-pairs": True}
    assert Path("whoiswho_progress.damaged-1.json").read_bytes() == content


def test_a_newer_file_is_left_alone():
    record.FILE.write_text('{"version": 2}')
    reply = course.check("true-pairs", 24)
    assert reply.correct and "newer" in reply.footer and stored() == {"version": 2}


def test_work_that_cannot_be_written_lasts_until_it_can(monkeypatch):
    course.check("warm-up", "14/16")

    def refuse(*_):
        raise OSError(errno.EROFS, "Read-only file system")

    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", refuse)
        replies = answer(course.exercise("true-pairs"), 24)
        assert "Right: 24" in replies["remarks"][0] and "Read-only" in replies["below"]
        assert course.exercise("true-pairs").sheet.entries == [["24", True]]
        assert "01: 1 of" in course.progress().line
        assert list(Path().iterdir()) == [record.FILE] and list(stored()["done"]) == ["warm-up"]
    course.check("withdraw", "7/9")
    assert list(stored()["done"]) == ["warm-up", "true-pairs", "withdraw"]


def test_another_kernels_work_is_kept():
    form = course.exercise("true-pairs")
    other = {"version": 1, "done": {"withdraw": True}, "answers": {}, "marks": {}}
    record.FILE.write_text(json.dumps(other))
    answer(form, 24)
    assert list(stored()["done"]) == ["withdraw", "true-pairs"]


@pytest.mark.parametrize("folder", [ROOT, ROOT / "notebooks"])
def test_running_code_starts_no_file_in_the_project(folder, monkeypatch):
    monkeypatch.chdir(folder)
    monkeypatch.setattr(record, "FILE", Path("whoiswho_progress.test.json"))
    assert course.check("true-pairs", 24).correct and not record.FILE.exists()


def test_what_a_learner_types_stays_text():
    remark = answer(course.exercise("true-pairs"), "<img src=x>")["remarks"][0]
    assert "&lt;img" in remark and "<img" not in remark


def test_next_does_not_lead_back_to_what_was_passed_over():
    course.check("withdraw", "7/9")
    assert course.progress().next == "02_rnd_weighted_f1.ipynb"
