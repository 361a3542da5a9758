"""Lesson 00 as one file, alone in a folder, offline, on a screen as wide as a phone's."""

import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.pages import answer, each, exported, question
from tests.course.learner import answer as answer_in_notebook
from tests.course.learner import ask_for
from tests.support import ROOT
from tools.export_html import FIRST_HOUR
from whoiswho_nb import course

PHONE = {"width": 390, "height": 800}
# Out of order. A step is an answer, or a press of Hint or Solution.
STEPS = [
    ("exit-macro-f1", "0.55"),
    ("warm-up", "14/16"),
    ("example-pairwise-recall", "8/12"),
    ("first-auc", "Solution"),
    ("first-auc", "7/9"),
    ("example-pairwise-recall", "51.52%"),
    ("how-many-people", "five"),
    ("how-many-people", "three"),
    ("first-weighted-auc", "0.718"),
    ("first-weighted-auc", "0.7167"),
    ("exit-score-direction", "Hint"),
    ("exit-score-direction", "80%"),
    ("exit-weighted-f1", "0.1"),
    ("warm-up", "Solution"),
    ("warm-up", "0.1"),
]
LINE = (
    "00: 2 of 12 right at first try, 1 right later, 2 not solved, 7 not answered; "
    "exit check 1 of 6 right at first try, 1 right later, 1 not solved, 3 not answered."
)


@pytest.fixture
def file(tmp_path, tmp_path_factory):
    (folder := tmp_path / "from a mail").mkdir()
    return folder / shutil.copy(exported(tmp_path_factory) / FIRST_HOUR, folder)


@pytest.fixture
def page(browser):
    """A page on which no script may fail."""
    errors = []
    with browser.new_context(viewport=PHONE, offline=True) as context:
        context.on("weberror", lambda error: errors.append(error.error))
        yield context.new_page()
    assert errors == []


@pytest.fixture(autouse=True)
def notebooks_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_line_outlasts_a_reload_and_is_the_notebooks(page, file):
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.goto(file.as_uri())
    expect(page.locator("#line")).to_have_text(course.progress().line)
    for name, step in STEPS:
        if step in ("Hint", "Solution"):
            question(page, name).get_by_role("button", name=step).click()
            expect(question(page, name).get_by_text(f"{step}: ")).to_be_visible()
            ask_for(course.exercise(name), step.lower())
        else:
            answer(page, name, step)
            answer_in_notebook(course.exercise(name), step)
    question(page, "first-map").get_by_role("textbox").fill("0.76")

    page.reload()
    expect(page.locator("#line")).to_contain_text(LINE)
    expect(page.locator("#line")).to_have_text(course.progress().line)
    expect(question(page, "example-pairwise-recall").locator(".reply")).to_contain_text("Right")
    expect(question(page, "how-many-people").get_by_label("three")).to_be_checked()
    expect(question(page, "first-map").get_by_role("textbox")).to_have_value("0.76")
    expect(question(page, "first-map").locator(".reply")).to_be_hidden()
    expect(page.get_by_role("alert")).to_be_hidden()
    assert set(requested) == {file.as_uri()} and file.stat().st_size < 2_000_000

    page.get_by_role("button", name="Copy the line").click()
    expect(page.get_by_text("Copied.")).to_be_visible()
    box = question(page, "exit-pairwise-f1").get_by_role("textbox")
    box.evaluate("box => box.removeAttribute('maxlength')")
    box.press("ControlOrMeta+v")
    expect(box).to_have_value(course.progress().line)


def test_a_slip_is_named_and_leads_to_its_section_until_the_answer_changes(page, file):
    page.goto(file.as_uri())
    form = answer(page, "exit-macro-f1", "26/44")
    expect(form.locator(".reply")).to_contain_text(re.compile("✗.*pooled"))
    form.get_by_role("link").click()
    expect(page.get_by_role("heading", name="SND: average over names")).to_be_in_viewport()
    form.get_by_role("textbox").fill("0.5")
    expect(form.locator(".reply")).to_be_hidden()
    expect(form.get_by_role("link")).to_be_hidden()


def test_what_is_typed_stays_text(page, file):
    page.goto(file.as_uri())
    answer(page, "warm-up", "<i>7</i>")
    page.reload()
    expect(question(page, "warm-up").locator(".reply")).to_contain_text("<i>7</i>")
    expect(page.locator("form i")).to_have_count(0)


def test_two_tabs_keep_each_others_answers(page, file):
    other = page.context.new_page()
    for tab in page, other:
        tab.goto(file.as_uri())
    answer(page, "warm-up", "0.1")
    expect(question(other, "warm-up").locator(".reply")).to_contain_text("✗")
    answer(other, "warm-up", "7/8")
    expect(page.locator("#line")).to_contain_text("0 of 12 right at first try, 1 right later")


@pytest.mark.parametrize(
    "trouble",
    [
        "Object.defineProperty(window, 'localStorage', {get() { throw new Error('denied') }})",
        "Storage.prototype.setItem = () => { throw new Error('full') }",
    ],
    ids=["denied", "full"],
)
def test_a_browser_that_keeps_nothing_still_marks_and_the_page_says_so(page, file, trouble):
    page.add_init_script(trouble)
    page.goto(file.as_uri())
    expect(page.get_by_role("alert")).to_be_in_viewport()
    answer(page, "warm-up", "7/8")
    expect(page.locator("#line")).to_contain_text("00: 1 of 12 right at first try")
    expect(page.get_by_text("Your answers are kept")).to_be_hidden()


@pytest.mark.parametrize("damaged", ["{", "null", '{"text": "1", "events": ["what"]}'])
def test_a_damaged_answer_counts_as_blank(page, file, damaged):
    page.goto(file.as_uri())
    page.evaluate("text => localStorage.setItem('whoiswho-nb/warm-up', text)", damaged)
    page.reload()
    answer(page, "warm-up", "7/8")
    expect(page.locator("#line")).to_contain_text("00: 1 of 12 right at first try")


@pytest.mark.parametrize("width", [390, 375])  # the second leaves room for a scroll bar
def test_on_a_phone_nothing_scrolls_sideways_and_pictures_keep_their_size(page, file, width):
    page.set_viewport_size(PHONE | {"width": width})
    page.goto(file.as_uri())
    page.evaluate("document.querySelectorAll('details').forEach(one => one.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    too_wide = "e.clientWidth && e.scrollWidth > e.clientWidth + 1 && e.outerHTML.slice(0, 80)"
    assert list(filter(None, each(page, "main :not(math *)", too_wide))) == []
    # Labels are drawn at 12 px or more, and so stay above 10 px.
    assert min(each(page, "img", "e.width / e.naturalWidth")) > 0.84
    # A <math> is never broken, so a % that does not begin one is beside its number.
    formulas = each(page, "math", "e.textContent")
    assert any("69.23%" in text for text in formulas)
    assert not any(re.search(r"(?<!\d)%", text) for text in formulas)
    assert set(each(page, "a", "e.getAttribute('href')[0]")) == {"#"}


def test_the_sites_pages_share_one_line_with_the_seed_of_each_test(page, tmp_path_factory):
    site = exported(tmp_path_factory)
    for name, test in [
        ("09_judgement_test", course.JudgementTest),
        ("07_self_test", course.SelfTest),
    ]:
        page.goto((site / f"{name}.html").as_uri())
        sat = test(seed=1)
        answer(page, sat.keys[2], str(sat.questions[2].answer))
        sat.mark({2: sat.questions[2].answer})
    page.goto((site / "01_snd_pairwise_f1.html").as_uri())
    answer(page, "true-pairs", "24")
    course.check("true-pairs", 24)
    expect(page.locator("#line")).to_contain_text("07: 1 of 15 right at first try")
    expect(page.locator("#line")).to_have_text(course.progress().line)


def test_the_readmes_command_writes_the_file_that_it_names(tmp_path):
    section = (ROOT / "README.md").read_text(encoding="utf-8").split("## Onboard someone")[1]
    module = re.search(r"uv run python -m ([\w.]+)", section)[1]
    subprocess.run([sys.executable, "-m", module, tmp_path / "build/course"], cwd=ROOT, check=True)
    assert (tmp_path / re.search(r"`(build/\S+\.html)`", section)[1]).name == FIRST_HOUR
    assert (tmp_path / "build/course" / FIRST_HOUR).exists()
