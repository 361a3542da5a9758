"""The workbench in the real browser."""

import json
import sys

import pytest
from playwright.sync_api import expect

import whoiswho_nb as wnb
from tests.support import HOSTILE_IDS, WORKED_EXAMPLE, hostile_pair
from tools import simulate
from tools.browser import running_lab, upload
from whoiswho_nb import course

OPEN_IT = "import whoiswho_nb as wnb\nwnb.workbench()"
# Polling could miss a message that comes and goes.
RECORD_STATUSES = """bench => {
    window.statuses = new Set();
    new MutationObserver(() => {
        for (const status of bench.querySelectorAll('.wnb-sending, .wnb-busy'))
            window.statuses.add(status.textContent.trim());
    }).observe(bench, {subtree: true, childList: true});
}"""


@pytest.fixture
def save(tmp_path):
    def write(name, data):
        path = tmp_path / name
        path.write_text(data if isinstance(data, str) else json.dumps(data), encoding="utf-8")
        return path

    return write


@pytest.fixture
def bench(lab, page):
    lab.run(page, "06_score_your_own.ipynb")
    expect(page.locator(".wnb-summary")).to_contain_text("sample_snd_truth.json")
    return page.locator(".wnb-workbench")


def give(bench, slot, path):
    upload(bench.locator(f".wnb-{slot}"), path)
    expect(bench.locator(f".wnb-{slot}")).not_to_contain_text("Sending")
    expect(bench.locator(f".wnb-{slot}")).to_contain_text(path.name)


def download(bench, name, folder):
    with bench.page.expect_download() as started:
        bench.get_by_role("link", name=name, exact=True).click()
    started.value.save_as(folder / name)
    return folder / name


@pytest.mark.parametrize("task", ["snd", "rnd", "ind"])
def test_upload_score_drill_down_compare_and_export(bench, save, task, tmp_path):
    sample = course.sample(task)
    models = {"first": sample.predictions["all_fields"], "second": sample.predictions["coauthors"]}
    result, comparison = wnb.score(sample.truth, models["first"]), wnb.compare(sample.truth, models)
    give(bench, "truth", save("gold.json", sample.truth))
    expect(bench).to_contain_text("Add a prediction")
    give(bench, "prediction", save("mine.json", models["first"]))
    expect(bench.locator(".wnb-summary")).to_contain_text(f"{result.value:.2%}")
    expect(bench.locator(".wnb-summary")).to_contain_text("gold.json (")

    key, groups = result.losses().index[10], bench.locator(".wnb-groups")
    groups.get_by_role("searchbox").fill(key)
    groups.get_by_role("cell", name=key, exact=True).click()
    expect(bench.locator(".wnb-detail")).to_contain_text(f'"{key}"')
    assert key in bench.locator(".wnb-detail img").get_attribute("alt")
    wrong_paper = result.papers(key).query("outcome != 'correct'")["paper"].iloc[0]
    expect(bench.locator(".wnb-papers tbody")).to_contain_text(wrong_paper)

    give(bench, "second-prediction", save("other.json", models["second"]))
    expect(bench.locator(".wnb-comparison")).to_contain_text(comparison.verdict)
    changes = bench.locator(".wnb-changes")
    changes.get_by_role("columnheader", name="change (points)").click()
    expect(changes.locator("tbody td").first).to_have_text(comparison.changes()["change"].idxmin())
    bench.get_by_label("Look into the model").select_option("second")
    expect(bench.locator(".wnb-summary")).to_contain_text("other.json")

    bench.get_by_role("button", name="Export").click()
    table = download(bench, "table.csv", tmp_path).read_bytes()
    assert table == comparison.results["second"].to_csv()["table.csv"]
    with bench.page.context.browser.new_context(offline=True) as offline:
        report = offline.new_page()
        for name, text in (("report.html", "Mistakes"), ("comparison.html", comparison.verdict)):
            report.goto(download(bench, name, tmp_path).as_uri())
            expect(report.locator("body")).to_contain_text(text)
            assert report.locator("img").evaluate("image => image.naturalWidth") > 0


def test_a_broken_file_then_a_good_one_then_the_same_file_again(bench, save):
    truth, prediction = WORKED_EXAMPLE
    summary, status = bench.locator(".wnb-summary"), bench.locator(".wnb-status")
    give(bench, "truth", save("truth.json", truth))
    give(bench, "prediction", save("mine.json", prediction))
    expect(summary).to_contain_text("68.00%")
    give(bench, "prediction", save("broken.json", '{"n": [["p0"'))
    expect(status).to_contain_text('"broken.json", line 1, column 13')
    expect(bench.locator(".wnb-results")).to_be_hidden()
    give(bench, "prediction", save("mine.json", prediction))
    expect(summary).to_contain_text("68.00%")
    expect(status).to_have_text("")
    give(bench, "prediction", save("mine.json", {"n": [truth["n"]["alpha"]]}))
    expect(summary).to_contain_text("F1: 100.00%")


def test_a_path_pasted_text_and_the_one_click_fix(bench, save):
    path_box = bench.locator(".wnb-truth").get_by_placeholder("path")
    path_box.fill(str(save("truth.json", WORKED_EXAMPLE[0])))
    path_box.press("Enter")
    slot = bench.locator(".wnb-prediction")
    slot.get_by_role("button", name="Paste").click()
    slot.locator("textarea").fill("name\tcluster\tpaper_id\nn\t0\tp0\nn\t0\tp1")
    slot.get_by_role("button", name="Use this text").click()
    bench.get_by_role("button", name="Skip what is missing").click()
    expect(bench.locator(".wnb-summary")).to_contain_text("100.00% (covers 1 of 1 name, 2 of 12")
    bench.get_by_label("Missing papers").select_option("penalize")
    expect(bench.locator(".wnb-summary")).to_contain_text("2.99%")  # 2 × 1 / (1 + 66)


def test_a_50_mb_upload_shows_that_it_is_busy(bench, save):
    truth, prediction = simulate.ind(1_000_000)
    large = save("large.json", json.dumps(truth, indent=14))
    assert large.stat().st_size > 50e6
    give(bench, "truth", save("small.json", {"A": ["p"]}))
    give(bench, "prediction", save("scores.json", prediction))
    expect(bench.locator(".wnb-status")).to_contain_text("No score")
    bench.evaluate(RECORD_STATUSES)
    upload(bench.locator(".wnb-truth"), large)
    value = wnb.score(truth, prediction).value
    expect(bench.locator(".wnb-summary")).to_contain_text(f"{value:.2%}", timeout=90_000)
    assert bench.page.evaluate("[...window.statuses]") == ["Sending large.json…", "Working…"]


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


def test_another_jupyterlab_warns_of_its_limit_and_survives_a_file_over_it(page, save, tmp_path):
    (tmp_path / "notebooks").mkdir()
    with running_lab(tmp_path, [sys.executable, "-m", "jupyterlab", "--allow-root"]) as plain:
        plain.run_cells(page, OPEN_IT)
        bench = page.locator(".wnb-workbench")
        expect(bench).to_contain_text("drops uploads over 10 MiB")
        upload(bench.locator(".wnb-truth"), save("large.json", " " * 11 * 2**20))
        expect(bench.locator(".wnb-status")).to_contain_text("too large to upload")
        expect(bench.locator(".wnb-results")).to_be_hidden()
        give(bench, "truth", save("truth.json", WORKED_EXAMPLE[0]))
        give(bench, "prediction", save("mine.json", WORKED_EXAMPLE[1]))
        expect(bench.locator(".wnb-summary")).to_contain_text("68.00%")
        plain.stop_kernels(page)
        page.goto("about:blank")
