"""What every widget of ours does about keys, and about a kernel that has gone."""

import pytest
from playwright.sync_api import expect

from tools.browser import command, running_lab

RANKING = """from whoiswho_nb import course
course.ranking_explorer({"a": 0.9, "b": 0.4}, {"x": 0.5, "y": 0.1})"""
CONTEXT = "window.jupyterapp.shell.currentWidget.context"


def test_keys_stay_in_the_widget_until_escape(lab, page):
    lab.run_cells(page, RANKING, "course.exercise('warm-up')")
    menu, cells = page.get_by_label("Paper", exact=True), page.locator(".jp-Cell")
    expect(page.get_by_role("textbox", name="Answer")).to_be_visible()
    menu.focus()
    for key, paper in ("ArrowDown", "y"), ("x", "x"), ("ArrowUp", "b"):
        page.keyboard.press(key)
        expect(menu).to_have_value(paper)
        expect(menu).to_be_focused()
    for part in ".wnb-explorer table", ".wnb-explorer button", ".wnb-form input":
        page.locator(part).first.click()
        for key in "x", "d", "d", "m", "b", "Shift+Enter":
            page.keyboard.press(key)
    expect(page.locator(".jp-InputPrompt")).to_have_text(["[1]:", "[2]:"])
    page.keyboard.press("Control+s")
    page.wait_for_function(f"() => !{CONTEXT}.model.dirty")
    page.keyboard.press("Escape")
    expect(cells.last).to_be_focused()
    page.keyboard.press("b")
    expect(cells).to_have_count(3)


@pytest.mark.parametrize("end", ["restartKernel", "shutdown"])
def test_a_widget_whose_kernel_has_gone_says_to_run_all_cells(lab, page, end):
    lab.run_cells(page, RANKING)
    page.get_by_role("button", name="Reverse all").click()
    expect(
        page.locator(".jp-OutputArea").get_by_text("Run All Cells").locator("visible=true")
    ).to_have_count(0)
    page.evaluate(f"async () => {{ await {CONTEXT}.sessionContext.{end}() }}")
    expect(
        page.locator(".jp-OutputArea").get_by_text("Run All Cells").locator("visible=true")
    ).to_have_count(1)
    expect(page.locator(".wnb-explorer > :not([inert]) button")).to_have_count(0)
    if end == "restartKernel":
        command(page, "notebook:run-all-cells")
        page.locator(":not(.wnb-asleep) > * > button", has_text="Reverse all").click()
        expect(page.locator(".wnb-explorer")).to_contain_text("down from 75.00%")


def test_a_kernel_that_dies_is_noticed(lab, page):
    lab.run_cells(page, RANKING, "import os", "course.exercise('warm-up')")
    expect(page.get_by_role("textbox", name="Answer")).to_be_visible()
    die = "requestExecute({code: 'os._exit(1)'})"
    page.evaluate(f"() => {{ {CONTEXT}.sessionContext.session.kernel.{die} }}")
    expect(page.get_by_text("The kernel has stopped")).to_have_count(2)


def test_a_server_that_has_stopped_is_noticed(browser, tmp_path):
    with browser.new_context() as context:
        page = context.new_page()
        with running_lab(tmp_path) as lab:
            lab.run_cells(page, RANKING)
            expect(page.get_by_role("button", name="Reverse all")).to_be_visible()
        expect(page.locator(".wnb-asleep")).to_contain_text("Run All Cells")


def test_a_saved_notebook_reopened_with_a_new_kernel_says_to_run_all_cells(lab, page):
    lab.run_cells(page, RANKING)
    expect(page.get_by_role("button", name="Reverse all")).to_be_visible()
    command(page, "docmanager:save")
    name = page.evaluate(f"() => {CONTEXT}.path").removeprefix("notebooks/")
    lab.stop_kernels(page)
    lab.open(page, name)
    expect(page.get_by_text("model not found")).to_be_attached()
    expect(page.get_by_text("model not found")).to_be_hidden()
    expect(page.locator(".jp-OutputArea").get_by_text("Run All Cells")).to_be_visible()
