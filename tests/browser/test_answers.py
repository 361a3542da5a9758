"""Answer boxes, the two tests and the progress page, as a learner uses them."""

import json
import re

import pytest
from playwright.sync_api import expect

from tools.browser import command
from whoiswho_nb import course
from whoiswho_nb.course import record
from whoiswho_nb.course.content import EXERCISES

IMPORT = "from whoiswho_nb import course"
QUESTIONS = course.SelfTest(seed=1).questions


@pytest.fixture(autouse=True)
def no_earlier_work(lab):
    (lab.folder / "notebooks" / record.FILE).unlink(missing_ok=True)


def restart_and_run_all(page):
    context = "window.jupyterapp.shell.currentWidget.sessionContext"
    page.evaluate(f"async () => {{ await {context}.restartKernel() }}")
    expect(page.locator(".wnb-asleep").first).to_be_attached()
    command(page, "notebook:run-all-cells")
    expect(page.locator(".wnb-asleep")).to_have_count(0)


def test_an_exercise_is_answered_as_people_type(lab, page):
    lab.run_cells(page, IMPORT, "course.exercise('pairwise-recall')", "course.progress()")
    form, box = page.locator(".wnb-form"), page.get_by_role("textbox", name="Answer")
    box.fill("50%")
    box.press("Enter")
    expect(form).to_contain_text("✗")
    box.fill("0,4444")
    expect(form).not_to_contain_text("✗")
    form.get_by_role("button", name="Hint").click()
    expect(form).to_contain_text("Hint: Correct pairs")
    expect(form).not_to_contain_text("44.44%")
    box.press("Enter")
    expect(form).to_contain_text("Right: 44.44%")
    expect(page.locator(".wnb-progress code")).to_contain_text(
        "01: 0 of 6 right at first try, 1 right later"
    )


def test_progress_shows_what_was_answered_in_another_notebook(lab, page):
    lab.run_cells(page, IMPORT, "course.progress()")
    expect(page.locator(".wnb-progress code")).to_contain_text("Not started: 00")
    first = page.evaluate("() => window.jupyterapp.shell.currentWidget.context.path")
    record_file = lab.folder / "notebooks" / record.FILE
    page.get_by_role("link", name="07 Self-test").click()
    expect(page.get_by_text("Run All Cells to answer")).to_be_visible()
    work = {"version": 1, "done": {}, "answers": {}, "marks": {"SelfTest 1": [3, 15]}}
    record_file.write_text(json.dumps(work))
    command(page, "docmanager:open", path=first)
    expect(page.locator(".wnb-progress code")).to_contain_text("07: 3 of 15 right")


def test_a_prediction_is_revealed_only_after_the_choice(lab, page):
    lab.run_cells(page, IMPORT, "course.predict('scorer-2-direction')")
    form = page.locator(".wnb-form")
    form.get_by_role("button", name="Check").click()
    expect(form).to_contain_text("Not answered yet")
    form.get_by_label("It is always right").check()
    expect(form).not_to_contain_text(re.compile("with itself|Not answered"))
    page.keyboard.press("Enter")
    expect(form).to_contain_text(re.compile("Not so.*too high.*with itself"))


def test_the_self_test_is_never_stale_and_never_lost(lab, page):
    lab.run(page, "07_self_test.ipynb")
    form = page.locator(".wnb-form")
    boxes = form.get_by_role("textbox")
    boxes.first.click()
    for question in QUESTIONS.values():
        page.keyboard.type(f"{question.answer}\n")
    expect(form).to_contain_text("15 of 15 right")
    expect(page.get_by_text("0 of 15")).to_have_count(0)
    boxes.first.fill(str(2 * QUESTIONS[1].answer))
    expect(form).not_to_contain_text("of 15 right")
    form.get_by_role("button", name="Mark my answers").click()
    expect(form).to_contain_text("ordered pairs")
    restart_and_run_all(page)
    expect(form).to_contain_text("15 of 15 right at first try")
    expect(boxes.last).to_have_value(str(QUESTIONS[15].answer))

    first = form.locator(".wnb-question").first
    expect(first).to_contain_text("ordered pairs")
    first.get_by_role("link", name="Lesson 01, Counting without listing").click()
    expect(page.get_by_role("heading", name="Counting without listing")).to_be_in_viewport()
    assert len(page.context.pages) == 1


def test_a_busy_kernel_marks_the_last_value_typed(lab, page):
    wait = "import os, time\nwhile not os.path.exists('go'): time.sleep(0.05)\nos.remove('go')"
    lab.run_cells(page, IMPORT, "course.exercise('true-pairs')")
    form, box = page.locator(".wnb-form"), page.get_by_role("textbox", name="Answer")
    box.click()
    kernel = "window.jupyterapp.shell.currentWidget.sessionContext.session.kernel"
    page.evaluate(f"code => {{ {kernel}.requestExecute({{code}}) }}", wait)
    page.keyboard.type("2\n4\n")
    (lab.folder / "notebooks" / "go").touch()
    expect(form).to_contain_text("Right: 24")
    expect(box).to_have_value("24")


def test_the_judgement_test(lab, page):
    lab.run(page, "09_judgement_test.ipynb")
    rows = page.locator(".wnb-question")
    for number, question in course.JudgementTest(seed=1).questions.items():
        chosen = next(o for o in question.options if (o == question.answer) == (number != 7))
        rows.nth(number - 1).get_by_label(chosen, exact=True).check()
    page.get_by_role("button", name="Mark my answers").click()
    expect(page.locator(".wnb-form")).to_contain_text("14 of 15 right")
    expect(rows.nth(6).get_by_role("link")).to_contain_text("Lesson 02")
    line = page.locator(".wnb-progress code")
    expect(line).to_contain_text("09: 14 of 15 right at first try, 1 not solved (seed 1)")
    page.get_by_role("link", name="08 Find the bug").click()
    expect(page.get_by_role("heading", name="08 Find the bug")).to_be_in_viewport()


def give(page, answers):
    """Answer every question of the tests on the page, and wait for their marks."""
    for row, answer in zip(page.locator(".wnb-question").all(), answers, strict=True):
        if answer[0].isdigit():
            row.locator("input").fill(answer)
        else:
            row.get_by_label(answer, exact=True).dispatch_event("click")
    for form in page.locator(".wnb-form").all():
        form.get_by_role("button", name="Mark my answers").click()
        expect(form).to_contain_text("of 15 right")


def test_three_ways_through_the_tests_end_in_three_lines(lab, page):
    choices = course.JudgementTest(1).questions.values()
    right = [str(question.answer) for question in [*QUESTIONS.values(), *choices]]
    wrong = ["0.00999"] * 15 + [next(o for o in c.options if o != c.answer) for c in choices]
    rows, line = page.locator(".wnb-question"), page.locator(".wnb-progress code")

    def start_again():
        (lab.folder / "notebooks" / record.FILE).unlink()
        command(page, "notebook:run-all-cells")
        expect(line).to_contain_text("05, 07, 08, 09")
        expect(rows).to_have_count(30)

    def expect_line(self_test, judgement_test):
        expect(line).to_contain_text(f"07: {self_test} (seed 1)")
        expect(page.locator(".wnb-form").first).to_contain_text(self_test)
        expect(page.locator(".wnb-form").last).to_contain_text(judgement_test)
        bar = page.get_by_role("row", name="07 Self-test").locator("progress")
        expect(bar).to_have_attribute("value", self_test.split()[0])
        expect(line).to_contain_text(f"09: {judgement_test} (seed 1)")

    forms = "course.SelfTest(1).form()", "course.JudgementTest(1).form()"
    lab.run_cells(page, IMPORT, *forms, "course.progress()")
    expect(rows).to_have_count(30)
    give(page, right)
    expect_line("15 of 15 right at first try", "15 of 15 right at first try")

    # The reply to a wrong choice is its solution, so only a calculation can be self-corrected.
    start_again()
    give(page, wrong[:15] + right[15:])
    give(page, right)
    expect_line("0 of 15 right at first try, 15 right later", "15 of 15 right at first try")

    start_again()
    give(page, wrong)
    for button in page.get_by_role("button", name="Solution", exact=True).all():
        button.dispatch_event("click")
    shown = rows.all_inner_texts()
    copied = [text.rpartition("= ")[2].strip() for text in shown[:15]]
    give(page, copied + [re.search(r"The answer: (.*?)\. ", text)[1] for text in shown[15:]])
    expect_line(
        "0 of 15 right at first try, 15 not solved", "0 of 15 right at first try, 15 not solved"
    )


def say(page, name, text):
    """Answer one of a lesson's exercises, and give its form."""
    form = page.locator(".wnb-form", has_text=EXERCISES[name].text.replace("`", ""))
    form.get_by_role("textbox").fill(text)
    form.get_by_role("textbox").press("Enter")
    return form


def test_the_first_hour_from_its_end_with_rounding_and_a_test_in_between(lab, page):
    page.set_viewport_size({"width": 1280, "height": 720})
    lab.run(page, "00_start_here.ipynb")
    progress, line = page.locator(".wnb-progress"), page.locator(".wnb-progress code")
    expect(progress).to_contain_text("Start at the top", timeout=90_000)
    progress.get_by_role("link").first.click()
    expect(page.get_by_role("heading", name="Start here")).to_be_in_viewport()

    for name in reversed([name for name in EXERCISES if name.startswith("exit-")][1:]):
        expect(say(page, name, str(EXERCISES[name].answer))).to_contain_text("✓")
    wrong = say(page, "exit-pairwise-f1", "0.75")
    expect(wrong).to_contain_text("precision alone")
    wrong.get_by_role("button", name="Solution").click()
    expect(say(page, "exit-pairwise-f1", "63.16%")).to_contain_text("✓")
    expect(say(page, "first-weighted-auc", "0.718")).to_contain_text("no try is used")
    expect(say(page, "first-weighted-auc", "0.7167")).to_contain_text("✓")
    expect(say(page, "first-auc", "0.78")).to_contain_text("✓")

    page.locator(".jp-CodeCell .cm-content").last.fill(
        "course.SelfTest(seed=7).mark({1: 0})\ncourse.progress()"
    )
    command(page, "notebook:run-cell")
    command(page, "docmanager:save")
    expect(line).to_contain_text(
        "00: 2 of 12 right at first try, 10 not answered; "
        "exit check 5 of 6 right at first try, 1 not solved; "
        "07: 0 of 15 right at first try, 1 not solved, 14 not answered (seed 7). Not started: 01"
    )
    progress.get_by_role("link").first.click()
    expect(page.get_by_role("heading", name="One name, several people")).to_be_in_viewport()


def test_every_section_to_reread_can_be_reached(lab, page):
    tests = [kind(seed) for kind in (course.SelfTest, course.JudgementTest) for seed in range(9)]
    asked = [*EXERCISES.values(), *(q for test in tests for q in test.questions.values())]
    sections = sorted({question.section for question in asked})
    give_up = f"[course.solution(name) for name in {list(EXERCISES)}]"
    give_up += "\nfor seed in range(9):\n    for kind in course.SelfTest, course.JudgementTest:"
    give_up += "\n        list(map(kind(seed).solution, range(1, 16)))"
    lab.run_cells(page, IMPORT, give_up, "course.progress()")
    links = page.locator(".wnb-progress li a")
    expect(links).to_have_text(sections)
    here = page.evaluate("() => window.jupyterapp.shell.currentWidget.context.path")
    for place, section in enumerate(sections):
        command(page, "docmanager:open", path=here)
        links.nth(place).click()
        heading = page.get_by_role("heading", name=section.partition(", ")[2])
        expect(heading.first).to_be_in_viewport()


def test_a_box_that_is_drawn_before_its_replies_arrive_still_works(lab, page):
    lab.run_cells(
        page, IMPORT, "form = course.exercise('true-pairs')\nform.sheet.replies = {}\nform"
    )
    expect(say(page, "true-pairs", "24")).to_contain_text("Right: 24")
