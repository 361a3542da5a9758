"""The workbench in the real browser, where a test needs a kernel or a server of its own."""

import sys
from functools import partial

import pytest
from playwright.sync_api import expect

from tests.browser.workbench_steps import (
    choose,
    give,
    press,
    saved,
    shows,
)
from tests.support import HOSTILE_IDS, WORKED_EXAMPLE, hostile_pair
from tools.browser import command, running_lab, upload

NOTEBOOK = "06_score_your_own.ipynb"
OPEN_IT = "import whoiswho_nb as wnb\nwnb.workbench()"


@pytest.fixture
def save(tmp_path):
    return partial(saved, tmp_path)


def test_ids_display_literally(lab, page):
    truth, prediction = hostile_pair("ind")
    lab.run_cells(
        page,
        f"import whoiswho_nb as wnb\npair = {truth!r}, {prediction!r}\nwnb.workbench(*pair)",
        "result = wnb.score(*pair)\ndisplay(*map(result.explain, result.table.index))",
        f"wnb.score({{'A': ['a']}}, {{'A': ['a', *{HOSTILE_IDS[:3]!r}]}})",
    )
    explanations, notes = (page.locator(".jp-OutputArea").nth(index) for index in (1, 2))
    expect(explanations.locator("mjx-container")).to_have_count(len(HOSTILE_IDS))
    expect(explanations.locator("code")).to_have_text(HOSTILE_IDS)
    for id_ in HOSTILE_IDS:
        page.locator(".wnb-groups").get_by_role("cell", name=id_, exact=True).click()
        expect(page.locator(".wnb-detail")).to_contain_text(f'"{id_}"')
        expect(page.locator(".wnb-papers tbody")).to_contain_text(id_)
    for id_ in HOSTILE_IDS[:3]:
        expect(notes).to_contain_text(id_)
    expect(page.locator("mjx-container")).to_have_count(len(HOSTILE_IDS))


def test_another_jupyterlab_refuses_a_file_over_its_limit(own_page, save, tmp_path):
    (tmp_path / "notebooks").mkdir()
    with running_lab(tmp_path, [sys.executable, "-m", "jupyterlab", "--allow-root"]) as plain:
        plain.run_cells(own_page, OPEN_IT)
        bench = own_page.locator(".wnb-workbench")
        shows(bench, "44.39%")
        upload(bench.locator(".wnb-truth"), save("large.json", " " * 11 * 2**20))
        expect(bench.locator(".wnb-truth")).to_contain_text("over this Jupyter's limit of 10 MiB")
        expect(bench.locator(".wnb-summary")).to_be_hidden()
        press(bench, "Score")
        shows(bench, "44.39%")
        give(bench, "truth", save("truth.json", WORKED_EXAMPLE[0]))
        give(bench, "prediction", save("mine.json", WORKED_EXAMPLE[1]))
        expect(bench.locator(".wnb-summary")).to_contain_text("68.00%")
        plain.stop_kernels(own_page)
        own_page.goto("about:blank")


def test_uploads_and_answers_outlast_saving_restarting_and_reopening(lab, page, save):
    page.set_viewport_size({"width": 1280, "height": 720})
    lab.run(page, NOTEBOOK)
    shows(bench := page.locator(".wnb-workbench"), "sample_snd_truth.json")
    expect(page.locator(".jp-InputPrompt").get_by_text("[*]")).to_have_count(0)
    for first_step in (
        bench.get_by_text("first upload your truth"),
        bench.locator(".wnb-truth button").first,
    ):
        expect(first_step).to_be_in_viewport(ratio=1)
    expect(bench.locator(".wnb-truth")).to_contain_text("06_workbench.json.uploads. Delete it")

    give(bench, "truth", save("gold.csv", "author_id,paper_id,y\nA,a,1\nA,b,1\nA,c,0\nA,d,1"))
    doubts = "author_id,paper_id,doubt\nA,a,0.1\nA,b,0.8\nA,c,0.6\nA,d,0.3"
    give(bench, "prediction", save("mine.csv", doubts))
    press(bench, "Score as IND")
    choose(bench, "truth", label="y")
    press(bench, 'Read "y" as is_normal')
    choose(bench, "prediction", score="doubt")
    press(bench, "A high score means: outlier")
    shows(bench, "66.67%")
    command(page, "docmanager:save")
    assert "44.39" not in (lab.folder / "notebooks" / NOTEBOOK).read_text(encoding="utf-8")

    lab.stop_kernels(page)
    expect(bench).to_contain_text("Run All Cells")
    lab.open(page, NOTEBOOK)
    cell = page.locator(".jp-CodeCell", has_text="wnb.workbench(")
    expect(cell.get_by_text("Run All Cells").filter(visible=True)).to_have_count(1)
    expect(page.get_by_text("model not found").filter(visible=True)).to_have_count(0)
    command(page, "notebook:run-all-cells")
    shows(bench, "IND weighted AUC: 66.67% (high score = outlier)")
    shows(bench, "truth: gold.csv")
