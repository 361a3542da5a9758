"""The workbench in the real browser, where a test needs a kernel or a server of its own."""

import sys
from functools import partial

import pytest
from playwright.sync_api import expect

from tests.browser.workbench_steps import (
    give,
    paste,
    saved,
    shows,
    type_path,
    unfold,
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


def test_another_jupyterlab_warns_of_its_limit_and_survives_a_file_over_it(
    own_page, save, tmp_path
):
    (tmp_path / "notebooks").mkdir()
    with running_lab(tmp_path, [sys.executable, "-m", "jupyterlab", "--allow-root"]) as plain:
        plain.run_cells(own_page, OPEN_IT)
        bench = own_page.locator(".wnb-workbench")
        expect(bench).to_contain_text("drops uploads over 10 MiB")
        upload(bench.locator(".wnb-truth"), save("large.json", " " * 11 * 2**20))
        expect(bench.locator(".wnb-messages")).to_contain_text("too large to upload")
        expect(bench.locator(".wnb-results")).to_be_hidden()
        give(bench, "truth", save("truth.json", WORKED_EXAMPLE[0]))
        give(bench, "prediction", save("mine.json", WORKED_EXAMPLE[1]))
        expect(bench.locator(".wnb-summary")).to_contain_text("68.00%")
        plain.stop_kernels(own_page)
        own_page.goto("about:blank")


def test_work_outlasts_saving_restarting_and_reopening(lab, page, save):
    lab.run(page, NOTEBOOK)
    shows(bench := page.locator(".wnb-workbench"), "sample_snd_truth.json")
    type_path(bench, "truth", truth := save("truth.json", WORKED_EXAMPLE[0]))
    paste(bench, "prediction", {"n": [["p0", "p1"]]})
    unfold(bench)
    bench.get_by_label("Missing papers").select_option("penalize")
    shows(bench, "2.99%")
    command(page, "docmanager:save")
    assert "44.39" not in (lab.folder / "notebooks" / NOTEBOOK).read_text(encoding="utf-8")

    lab.stop_kernels(page)
    expect(bench).to_contain_text("Run All Cells")
    lab.open(page, NOTEBOOK)
    cell = page.locator(".jp-CodeCell", has_text="wnb.workbench(")
    expect(cell.get_by_text("Run All Cells").filter(visible=True)).to_have_count(1)
    expect(page.get_by_text("model not found").filter(visible=True)).to_have_count(0)
    command(page, "notebook:run-all-cells")
    shows(bench, "2.99%")
    expect(bench.locator(".wnb-truth").get_by_placeholder("path")).to_have_value(str(truth))

    give(bench, "truth", save("uploaded.json", WORKED_EXAMPLE[0]))
    command(page, "notebook:run-all-cells")
    expect(bench.locator(".wnb-messages")).to_contain_text('"uploaded.json" was an upload')
    expect(bench.locator(".wnb-summary")).to_be_hidden()
