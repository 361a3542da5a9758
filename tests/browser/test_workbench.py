"""The workbench in the real browser."""

import json
import sys

import pytest
from playwright.sync_api import expect

import whoiswho_nb as wnb
from tests.support import HOSTILE_IDS, PAIRS, WORKED_EXAMPLE, hostile_pair
from tools import simulate
from tools.browser import command, running_lab, upload
from whoiswho_nb import course

NOTEBOOK = "06_score_your_own.ipynb"
KERNEL = "window.jupyterapp.shell.currentWidget.sessionContext.session.kernel"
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
    (lab.folder / "notebooks" / "06_workbench.json").unlink(missing_ok=True)
    page.set_viewport_size({"width": 1280, "height": 720})
    lab.run(page, NOTEBOOK)
    expect(page.locator(".wnb-summary")).to_contain_text("sample_snd_truth.json")
    return page.locator(".wnb-workbench")


def give(bench, slot, path):
    upload(bench.locator(f".wnb-{slot}"), path)
    expect(bench.locator(f".wnb-{slot}")).not_to_contain_text("Sending")
    expect(bench.locator(f".wnb-{slot}")).to_contain_text(path.name)


def paste(bench, slot, content):
    bench.locator(f".wnb-{slot}").get_by_role("button", name="Paste").click()
    bench.locator(f".wnb-{slot} textarea").fill(
        content if isinstance(content, str) else json.dumps(content)
    )


def type_path(bench, slot, path):
    (box := bench.locator(f".wnb-{slot}").get_by_placeholder("path")).fill(str(path))
    box.press("Enter")


def press(bench, name):
    bench.get_by_role("button", name=name, exact=True).click()


def unfold(bench):
    bench.get_by_text("Options, metadata and the sample").click()


def shows(bench, text):
    expect(bench.locator(".wnb-summary")).to_contain_text(text)
    expect(bench.locator(".wnb-summary")).to_be_visible()


def download(bench, name, folder):
    with bench.page.expect_download() as started:
        bench.get_by_role("link", name=name, exact=True).click()
    started.value.save_as(folder / name)
    return folder / name


@pytest.mark.parametrize("task", ["snd", "rnd", "ind"])
def test_upload_score_drill_down_compare_and_export(bench, save, task, tmp_path):
    sample = course.sample(task)
    models = {"mine": sample.predictions["all_fields"], "other": sample.predictions["coauthors"]}
    result, comparison = wnb.score(sample.truth, models["mine"]), wnb.compare(sample.truth, models)
    give(bench, "truth", save("gold.json", sample.truth))
    expect(bench).to_contain_text("Add a prediction")
    give(bench, "prediction", save("mine.json", models["mine"]))
    expect(bench.locator(".wnb-summary")).to_contain_text(f"{result.value:.2%}")
    expect(bench.locator(".wnb-summary")).to_contain_text("gold.json (")

    key, groups = result.losses().index[10], bench.locator(".wnb-groups")
    groups.get_by_role("searchbox").fill(key)
    groups.get_by_role("cell", name=key, exact=True).click()
    expect(bench.locator(".wnb-detail")).to_contain_text(f'"{key}"')
    expect(bench.locator(".wnb-detail").get_by_text(f'"{key}"')).to_be_in_viewport()
    assert key in bench.locator(".wnb-detail img").get_attribute("alt")
    listed = bench.locator(".wnb-papers tbody td").first.inner_text()
    assert listed in result.papers(key).query("outcome != 'correct'")["paper"].tolist()

    press(bench, "Add a model")
    give(bench, "prediction-2", save("other.json", models["other"]))
    expect(bench.locator(".wnb-comparison")).to_contain_text(comparison.verdict)
    changes = bench.locator(".wnb-changes")
    changes.get_by_role("columnheader", name="change (points)").click()
    expect(changes.locator("tbody td").first).to_have_text(comparison.changes()["change"].idxmin())
    bench.get_by_label("Look into the model").select_option("other")
    expect(bench.locator(".wnb-summary")).to_contain_text("other.json")

    bench.get_by_role("button", name="Export").click()
    table = download(bench, "table.csv", tmp_path).read_bytes()
    assert table == comparison.results["other"].to_csv()["table.csv"]
    with bench.page.context.browser.new_context(offline=True) as offline:
        report = offline.new_page()
        for name, text in (("report.html", "Mistakes"), ("comparison.html", comparison.verdict)):
            report.goto(download(bench, name, tmp_path).as_uri())
            expect(report.locator("body")).to_contain_text(text)
            assert report.locator("img").evaluate("image => image.naturalWidth") > 0


def test_a_broken_file_then_a_good_one_then_the_same_file_again(bench, save):
    truth, prediction = WORKED_EXAMPLE
    summary, status = bench.locator(".wnb-summary"), bench.locator(".wnb-messages")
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
    type_path(bench, "truth", save("truth.json", WORKED_EXAMPLE[0]))
    paste(bench, "prediction", "name\tcluster\tpaper_id\nn\t0\tp0\nn\t0\tp1")
    press(bench, "Score")
    bench.get_by_role("button", name="Skip what is missing").click()
    expect(bench.locator(".wnb-summary")).to_contain_text("100.00% (covers 1 of 1 name, 2 of 12")
    unfold(bench)
    bench.get_by_label("Missing papers").select_option("penalize")
    expect(bench.locator(".wnb-summary")).to_contain_text("2.99%")  # 2 × 1 / (1 + 66)


def test_a_50_mb_upload_shows_that_it_is_busy(bench, save):
    truth, prediction = simulate.ind(1_000_000)
    large = save("large.json", json.dumps(truth, indent=14))
    assert large.stat().st_size > 50e6
    give(bench, "truth", save("small.json", {"A": ["p"]}))
    give(bench, "prediction", save("scores.json", prediction))
    expect(bench.locator(".wnb-messages")).to_contain_text("No score")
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
        expect(bench.locator(".wnb-messages")).to_contain_text("too large to upload")
        expect(bench.locator(".wnb-results")).to_be_hidden()
        give(bench, "truth", save("truth.json", WORKED_EXAMPLE[0]))
        give(bench, "prediction", save("mine.json", WORKED_EXAMPLE[1]))
        expect(bench.locator(".wnb-summary")).to_contain_text("68.00%")
        plain.stop_kernels(page)
        page.goto("about:blank")


def test_the_first_screen_is_two_inputs_and_the_samples_score(bench):
    expect(bench.get_by_role("button", name="Upload", exact=True)).to_have_count(2)
    expect(bench.get_by_label("Missing papers")).to_be_hidden()
    expect(bench.locator(".wnb-messages")).to_have_text("This is the bundled sample.")
    expect(bench.locator(".wnb-summary")).to_contain_text("95% interval: 35.98% to 52.95%")


def test_edited_text_is_never_shown_with_an_earlier_score(bench):
    papers = WORKED_EXAMPLE[0]["n"]["alpha"]
    paste(bench, "truth", WORKED_EXAMPLE[0])
    paste(bench, "prediction", WORKED_EXAMPLE[1])
    expect(bench.locator(".wnb-summary")).to_be_hidden()
    press(bench, "Score")
    shows(bench, "68.00%")
    expect(bench.get_by_text("68.00%").first).to_be_in_viewport()

    bench.locator(".wnb-prediction textarea").fill(json.dumps({"n": [papers[:11], papers[11:]]}))
    expect(bench.locator(".wnb-summary")).to_be_hidden()
    press(bench, "Score")
    shows(bench, "90.91%")

    bench.locator(".wnb-truth textarea").fill(json.dumps({"n": [papers[:11], papers[11:]]}))
    bench.locator(".wnb-prediction textarea").fill(
        json.dumps({"n": [papers[:10], ["p10"], ["p11"]]})
    )
    bench.locator(".wnb-prediction textarea").press("Shift+Enter")
    shows(bench, "90.00%")  # 2 × 45 / (45 + 55), which only the new truth gives


def test_the_score_hides_even_while_the_kernel_is_too_busy_to_hear(lab, page, tmp_path):
    wait = f"import os, time\nwhile not os.path.exists({str(tmp_path / 'go')!r}): time.sleep(0.1)"
    lab.run_cells(page, OPEN_IT)
    bench = page.locator(".wnb-workbench")
    paste(bench, "truth", WORKED_EXAMPLE[0])
    paste(bench, "prediction", WORKED_EXAMPLE[1])
    press(bench, "Score")
    shows(bench, "68.00%")
    page.evaluate(f"code => {{ {KERNEL}.requestExecute({{code}}) }}", wait)
    page.wait_for_function(f"{KERNEL}.status === 'busy'")
    (box := bench.locator(".wnb-prediction textarea")).fill("")
    box.press_sequentially(json.dumps({"n": [WORKED_EXAMPLE[0]["n"]["alpha"]]}))
    press(bench, "Score")
    expect(bench.locator(".wnb-summary")).to_be_hidden()
    (tmp_path / "go").touch()
    shows(bench, "F1: 100.00%")


def test_enter_rereads_a_path_and_a_task_button_holds_only_for_its_files(bench, save):
    type_path(bench, "truth", save("truth.json", PAIRS["rnd"][0]))
    type_path(bench, "prediction", path := save("mine.json", {"wáng": PAIRS["rnd"][1]}))
    press(bench, "Score as RND")
    shows(bench, "RND weighted F1: 62.50%")
    save(path.name, PAIRS["rnd"][0])
    bench.locator(".wnb-prediction").get_by_placeholder("path").press("Enter")
    shows(bench, "RND weighted F1: 100.00%")
    give(bench, "prediction", save("clusters.json", {"wáng": [["007", "7", "null"], ["1E5"]]}))
    shows(bench, "SND macro pairwise F1: 100.00%")


def test_work_outlasts_saving_restarting_and_reopening(bench, lab, page, save):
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
    expect(page.get_by_text("Run All Cells").filter(visible=True)).to_have_count(1)
    expect(page.get_by_text("model not found")).to_be_hidden()
    command(page, "notebook:run-all-cells")
    shows(bench, "2.99%")
    expect(bench.locator(".wnb-truth").get_by_placeholder("path")).to_have_value(str(truth))

    give(bench, "truth", save("uploaded.json", WORKED_EXAMPLE[0]))
    command(page, "notebook:run-all-cells")
    expect(bench.locator(".wnb-messages")).to_contain_text('"uploaded.json" was an upload')
    expect(bench.locator(".wnb-summary")).to_be_hidden()


def test_rows_open_by_keyboard_and_no_key_reaches_the_notebook(bench, page):
    cells, prompts = page.locator(".jp-Cell"), page.locator(".jp-InputPrompt")
    expect(prompts.get_by_text("[*]")).to_have_count(0)
    before = cells.count(), prompts.all_inner_texts()
    (rows := bench.locator(".wnb-groups tbody tr")).first.click()
    expect(bench.locator(".wnb-detail")).to_contain_text('"z_wang"')
    for key in ("x", "d", "d", "ArrowDown", "Shift+Enter"):
        page.keyboard.press(key)
    expect(bench.locator(".wnb-detail")).to_contain_text('"x_wang"')
    expect(rows.nth(1)).to_be_focused()
    bench.locator(".wnb-truth").scroll_into_view_if_needed()
    page.keyboard.press("Enter")
    expect(bench.locator(".wnb-detail").get_by_text('"x_wang"')).to_be_in_viewport()
    assert (cells.count(), prompts.all_inner_texts()) == before
    page.keyboard.press("Escape")
    expect(page.locator(".jp-Cell:has(.wnb-workbench)")).to_be_focused()


def test_tables_fit_the_screen_and_can_show_more_rows(bench, tmp_path):
    groups = bench.locator(".wnb-groups")
    groups.locator("thead").scroll_into_view_if_needed()
    for heading in ("gain (points)", "f1 (%)"):
        expect(groups.get_by_role("columnheader", name=heading)).to_be_in_viewport(ratio=1)
    groups.get_by_role("combobox").select_option("25")
    expect(groups.locator("tbody tr")).to_have_count(22)
    groups.get_by_role("cell", name="x_wang").click()
    expect(bench.locator(".wnb-papers thead")).to_contain_text("title")
    expect(bench.locator(".wnb-confusions")).to_contain_text("was confused with")

    bench.get_by_role("button", name="Export").click()
    bench.page.goto(download(bench, "report.html", tmp_path).as_uri())
    (heading := bench.page.get_by_role("columnheader", name="f1", exact=True)).evaluate(
        "e => scrollTo(0, e.getBoundingClientRect().top - 50)"
    )
    expect(heading).to_be_in_viewport(ratio=1)


def test_three_models_and_a_fixed_name_in_both(bench, save):
    sample = course.sample("snd")
    unfold(bench)
    press(bench, "Add its second model")
    press(bench, "Add a model")
    give(
        bench,
        "prediction-3",
        save("perfect.json", {n: list(a.values()) for n, a in sample.truth.items()}),
    )
    expect(bench.locator(".wnb-comparison")).to_contain_text('"perfect" is better than every other')
    expect(bench.locator(".wnb-messages")).to_contain_text("partly the bundled sample")
    bench.get_by_label("After", exact=True).select_option("perfect")
    expect(bench.locator(".wnb-changes")).to_contain_text('What "perfect" fixed')
    bench.locator(".wnb-changes").get_by_role("cell", name="z_wang").click()
    for model, f1 in (("sample_snd_coauthors", "14.21%"), ("perfect", "100.00%")):
        expect(bench.locator(".wnb-detail tr", has_text=model)).to_contain_text(f1)
        expect(bench.locator(".wnb-detail tr", has_text=model)).to_be_in_viewport()
    expect(bench.locator(".wnb-detail img")).to_have_count(2)


def test_close_scores_and_penalized_papers_can_be_read(lab, page):
    truth = {"A": {"normal_data": ["a", "b", "c"], "outliers": ["d"]}}
    scores = {"A": {"a": 0.99999991, "b": 0.99999993, "d": 0.99999992}}
    lab.run_cells(page, f"{OPEN_IT[:-2]}({truth}, {scores}, missing='penalize')")
    page.locator(".wnb-groups tbody td").first.click()
    for text in ("0.99999991", "0.99999992", "0.99999993", "absent"):
        expect(page.locator(".wnb-papers tbody")).to_contain_text(text)
    expect(page.locator(".wnb-workbench")).not_to_contain_text("NaN")


def test_a_doubt_stands_above_the_score_with_menus_of_the_files_own_headings(bench):
    paste(
        bench, "truth", "author_id,paper_id,y_true\nA,a,normal\nA,b,normal\nA,c,outlier\nA,d,normal"
    )
    paste(bench, "prediction", "author_id,paper_id,y_pred\nA,a,0.9\nA,b,0.2\nA,c,0.4\nA,d,0.7")
    press(bench, "Score")
    shows(bench, "100.00% (in doubt")
    messages = bench.locator(".wnb-messages")
    assert (
        messages.get_by_role("alert").bounding_box()["y"]
        < bench.locator(".wnb-summary").bounding_box()["y"]
    )
    messages.locator(".wnb-prediction-columns").get_by_label("score").select_option("y_pred")
    expect(messages).to_contain_text("has no label column")
    messages.locator(".wnb-truth-columns").get_by_label("label").select_option("y_true")
    shows(bench, "IND weighted AUC: 66.67%")
    expect(messages).to_have_text("")


def test_absent_labels_a_submission_and_the_python_call(bench, page, tmp_path):
    paste(bench, "truth", {"n": ["a", "b", "c"]})
    paste(bench, "prediction", "name,cluster,paper_id\nn,NA,a\nn,NA,b")
    press(bench, "Score")
    shows(bench, "SND submission: 1 problem")
    expect(bench.get_by_role("link", name="submission.json")).to_have_count(0)
    bench.locator(".wnb-prediction textarea").fill("name,cluster,paper_id\nn,NA,a\nn,NA,b\nn,k,c")
    press(bench, "Score")
    press(bench, 'Treat "NA" as absent')
    shows(bench, "noise label")
    written = download(bench, "submission.json", tmp_path).read_text()
    assert json.loads(written) == {"n": [["a"], ["b"], ["c"]]}

    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    bench.get_by_role("button", name="Python call").click()
    press(bench, "Copy")
    expect(bench.get_by_role("button", name="Copied")).to_be_visible()
    exec(page.evaluate("navigator.clipboard.readText()"), names := {})
    assert names["checked"].to_json() == written
