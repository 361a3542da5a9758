"""The workbench in the real browser."""

import json
from functools import partial

import pytest
from playwright.sync_api import expect

import whoiswho_nb as wnb
from tests.browser.workbench_steps import (
    asks,
    choose,
    download,
    give,
    paste,
    press,
    saved,
    settle,
    shows,
    type_path,
    undo,
)
from tests.support import PAIRS, WORKED_EXAMPLE
from tools import simulate
from tools.browser import command, upload
from whoiswho_nb import course

KERNEL = "window.jupyterapp.shell.currentWidget.sessionContext.session.kernel"
REPLACE_CELL = """code => {
    const notebook = window.jupyterapp.shell.currentWidget.content;
    notebook.activeCellIndex = 1;
    notebook.activeCell.model.outputs.clear();
    notebook.activeCell.model.sharedModel.setSource(code);
}"""
# Polling could miss a message that comes and goes.
RECORD_STATUSES = """bench => {
    window.statuses = new Set();
    new MutationObserver(() => {
        for (const status of bench.querySelectorAll('.wnb-sending, .wnb-busy'))
            window.statuses.add(status.textContent.trim());
    }).observe(bench, {subtree: true, childList: true});
}"""
RECORD_SCORES = """bench => {
    window.scores = new Set();
    new MutationObserver(() => {
        const line = bench.querySelector('.wnb-summary b')?.parentElement;
        if (line) window.scores.add(line.textContent);
    }).observe(bench, {subtree: true, childList: true});
}"""


@pytest.fixture
def save(tmp_path):
    return partial(saved, tmp_path)


@pytest.fixture(scope="module")
def notebook(shared_page, lab):
    """One kernel for the whole file, since starting them takes most of the time."""
    shared_page.set_viewport_size({"width": 1280, "height": 720})
    lab.run_cells(shared_page, "import whoiswho_nb as wnb", "", "1")
    expect(shared_page.locator(".jp-OutputArea-executeResult")).to_be_visible()
    yield shared_page
    lab.clear(shared_page)


@pytest.fixture
def run(notebook):
    """Runs code in the second cell, in place of what was there, and gives its workbench."""

    def run_code(code):
        notebook.evaluate(REPLACE_CELL, code)
        expect(notebook.locator(".wnb-workbench")).to_have_count(0)
        command(notebook, "notebook:run-cell")
        expect(notebook.locator(".wnb-workbench .wnb-truth button").first).to_be_visible()
        return notebook.locator(".wnb-workbench")

    return run_code


@pytest.fixture
def bench(run):
    shows(opened := run("wnb.workbench()"), "sample_snd_truth.json")
    return opened


def test_ind_tables_with_their_own_headings_show_no_score_until_all_is_answered(bench, save):
    give(bench, "truth", save("gold.csv", "person,doc,y_true\nA,a,1\nA,b,1\nA,c,0\nA,d,1"))
    bench.evaluate(RECORD_SCORES)
    scores = "person,doc,y_pred\nA,a,0.9\nA,b,0.2\nA,c,0.4\nA,d,0.7"
    give(bench, "prediction", save("mine.csv", scores))
    expect(bench.locator(".wnb-prediction .wnb-rows")).to_contain_text("y_pred0.90.20.4")
    press(bench, "Score as IND")
    for column, heading in ("author_id", "person"), ("paper_id", "doc"):
        for slot in ("truth", "prediction"):
            choose(bench, slot, **{column: heading})
    choose(bench, "truth", label="y_true")
    asks(bench, "truth", '"1" is ambiguous')
    press(bench, 'Read "y_true" as is_normal')
    asks(bench, "prediction", "Choose score in the menus")
    expect(bench.locator(".wnb-asked")).to_contain_text("score")
    choose(bench, "prediction", score="y_pred")
    shows(bench, "66.67%")
    assert bench.page.evaluate("[...window.scores]") == ["IND weighted AUC: 66.67%"]
    chosen = ["IND", "doc", "person", "y_true (1 means normal)", "doc", "person", "y_pred"]
    expect(bench.locator("option:checked")).to_contain_text(chosen)


def test_a_direction_does_not_pass_to_the_next_file(bench, save):
    truth, scores = PAIRS["ind"]
    doubts = {author: {paper: -s for paper, s in own.items()} for author, own in scores.items()}
    give(bench, "truth", save("truth.json", truth))
    give(bench, "prediction", save("wary.json", doubts))
    asks(bench, "prediction", "Which way do its scores run?")
    press(bench, "A high score means: outlier")
    shows(bench, "66.67% (high score = outlier)")
    give(bench, "prediction", save("trusting.json", scores))
    shows(bench, "trusting.json")
    shows(bench, "AUC: 66.67%")
    expect(bench.locator(".wnb-prediction").get_by_label("A high score means")).to_have_value(
        "not said"
    )


def test_clear_and_undo_in_the_sample_leave_the_users_work(run, save, tmp_path):
    opening = f"wnb.workbench(remember={str(tmp_path / 'kept.json')!r})"
    expect((bench := run(opening)).get_by_role("button", name="Undo")).to_be_disabled()
    type_path(bench, "truth", truth := save("truth.json", WORKED_EXAMPLE[0]))
    paste(bench, "prediction", {"n": [["p0", "p1"]]})
    bench.get_by_label("Missing papers").select_option("penalize")
    press(bench, "Score")
    shows(bench, "2.99%")
    for _ in range(2):
        press(bench, "RND sample")
        shows(bench, "sample_rnd_truth.json")
        press(bench.locator(".wnb-truth"), "Clear")
        expect(bench).to_contain_text("Add a truth")
        undo(bench)
        shows(bench, "sample_rnd_truth.json")
        shows(bench := run(opening), "2.99%")
    expect(bench.locator(".wnb-truth").get_by_placeholder("path")).to_have_value(str(truth))
    press(bench, "IND sample")
    press(bench, "Back to my work")
    shows(bench, "2.99%")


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
            assert report.locator("img").first.evaluate("image => image.naturalWidth") > 0


def test_a_broken_file_then_a_good_one_then_the_same_file_again(bench, save):
    truth, prediction = WORKED_EXAMPLE
    give(bench, "truth", save("truth.json", truth))
    give(bench, "prediction", save("mine.json", prediction))
    shows(bench, "68.00%")
    give(bench, "prediction", save("broken.json", '{"n": [["p0"'))
    asks(bench, "prediction", '"broken.json": at line 1, column 13')
    give(bench, "prediction", save("mine.json", prediction))
    shows(bench, "68.00%")
    expect(bench.locator(".wnb-question")).to_have_count(0)
    give(bench, "prediction", save("mine.json", {"n": [truth["n"]["alpha"]]}))
    shows(bench, "F1: 100.00%")


def test_a_path_pasted_text_and_an_answer_that_can_be_changed(bench, save):
    type_path(bench, "truth", save("truth.json", WORKED_EXAMPLE[0]))
    paste(bench, "prediction", "name\tcluster\tpaper_id\nn\t0\tp0\nn\t0\tp1")
    press(bench, "Score")
    press(bench, "Missing papers: skip")
    shows(bench, "100.00% (covers 1 of 1 name, 2 of 12")
    bench.get_by_label("Missing papers").select_option("penalize")
    shows(bench, "2.99%")  # 2 × 1 / (1 + 66)


def test_a_slow_click_counts_though_leaving_a_box_moves_its_button(bench):
    paste(bench, "truth", "author_id,paper_id\nA,a\nA,b\nB,c")
    bench.locator(".wnb-prediction").get_by_role("button", name="Paste").hover()
    bench.page.mouse.down()
    expect(bench.locator(".wnb-truth .wnb-rows")).to_be_visible()
    bench.page.mouse.up()
    expect(bench.locator(".wnb-prediction textarea")).to_be_visible()


def test_a_50_mb_upload_shows_that_it_is_busy(bench, save):
    truth, prediction = simulate.ind(1_000_000)
    large = save("large.json", json.dumps(truth, indent=14))
    assert large.stat().st_size > 50e6
    give(bench, "truth", save("small.json", {"A": ["p"]}))
    give(bench, "prediction", save("scores.json", prediction))
    expect(bench).to_contain_text("No score yet")
    bench.evaluate(RECORD_STATUSES)
    upload(bench.locator(".wnb-truth"), large)
    value = wnb.score(truth, prediction).value
    expect(bench.locator(".wnb-summary")).to_contain_text(f"{value:.2%}", timeout=90_000)
    assert bench.page.evaluate("[...window.statuses]") == ["Sending large.json…", "Working…"]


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


def test_the_score_hides_even_while_the_kernel_is_too_busy_to_hear(bench, tmp_path):
    page = bench.page
    wait = f"import os, time\nwhile not os.path.exists({str(tmp_path / 'go')!r}): time.sleep(0.1)"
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


def test_enter_reads_a_path_again(bench, save):
    type_path(bench, "truth", save("truth.json", PAIRS["rnd"][0]))
    type_path(bench, "prediction", path := save("mine.json", {"wáng": PAIRS["rnd"][1]}))
    press(bench, "Score as RND")
    shows(bench, "RND weighted F1: 62.50%")
    save(path.name, PAIRS["rnd"][0])
    bench.locator(".wnb-prediction").get_by_placeholder("path").press("Enter")
    shows(bench, "RND weighted F1: 100.00%")


def test_rows_open_by_keyboard_and_no_key_reaches_the_notebook(bench):
    page = bench.page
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
    for width in (900, 1280):
        bench.page.set_viewport_size({"width": width, "height": 720})
        groups.locator("thead th").first.scroll_into_view_if_needed()
        for heading in ("gain (points)", "f1 (%)"):
            expect(groups.get_by_role("columnheader", name=heading)).to_be_in_viewport(ratio=1)
    groups.get_by_role("combobox").select_option("25")
    expect(groups.locator("tbody tr")).to_have_count(22)
    groups.get_by_role("cell", name="x_wang").click()
    expect(bench.locator(".wnb-papers thead")).to_contain_text("title")
    expect(bench.locator(".wnb-confusions")).to_contain_text("was confused with")

    bench.get_by_role("button", name="Export").click()
    with bench.page.context.new_page() as report:
        report.goto(download(bench, "report.html", tmp_path).as_uri())
        heading = report.get_by_role("columnheader", name="f1", exact=True).last
        heading.evaluate("e => scrollTo(0, e.getBoundingClientRect().top - 50)")
        expect(heading).to_be_in_viewport(ratio=1)


def test_three_models_and_a_fixed_name_in_both(bench, save):
    sample = course.sample("snd")
    press(bench, "Add a model")
    expect(bench.locator(".wnb-comparison")).to_contain_text("all_fields")
    press(bench, "Add a model")
    give(
        bench,
        "prediction-3",
        save("perfect.json", {n: list(a.values()) for n, a in sample.truth.items()}),
    )
    expect(bench.locator(".wnb-comparison")).to_contain_text('"perfect" is better than every other')
    expect(bench).to_contain_text("partly the sample")
    bench.get_by_label("After", exact=True).select_option("perfect")
    expect(bench.locator(".wnb-changes")).to_contain_text('What "perfect" fixed')
    bench.locator(".wnb-changes").get_by_role("cell", name="z_wang").click()
    for model, f1 in (("sample_snd_coauthors", "14.21%"), ("perfect", "100.00%")):
        expect(bench.locator(".wnb-detail tr", has_text=model)).to_contain_text(f1)
        expect(bench.locator(".wnb-detail tr", has_text=model)).to_be_in_viewport()
    expect(bench.locator(".wnb-detail img")).to_have_count(2)


def test_close_scores_and_penalized_papers_can_be_read(run):
    truth = {"A": {"normal_data": ["a", "b", "c"], "outliers": ["d"]}}
    scores = {"A": {"a": 0.99999991, "b": 0.99999993, "d": 0.99999992}}
    page = run(f"wnb.workbench({truth}, {scores}, missing='penalize')").page
    page.locator(".wnb-groups tbody td").first.click()
    for text in ("0.99999991", "0.99999992", "0.99999993", "absent"):
        expect(page.locator(".wnb-papers tbody")).to_contain_text(text)
    expect(page.locator(".wnb-workbench")).not_to_contain_text("NaN")


def test_absent_labels_a_submission_and_the_python_call(bench, tmp_path):
    page = bench.page
    paste(bench, "truth", {"n": ["a", "b", "c"]})
    paste(bench, "prediction", "name,cluster,paper_id\nn,NA,a\nn,NA,b")
    press(bench, "Score")
    press(bench, 'Treat "NA" as absent')
    shows(bench, "SND submission: 1 problem")
    expect(bench.get_by_role("link", name="submission.json")).to_have_count(0)
    bench.locator(".wnb-prediction textarea").fill("name,cluster,paper_id\nn,0,a\nn,0,b\nn,k,c")
    press(bench, "Score")
    shows(bench, "no problems")
    (absent := bench.locator(".wnb-prediction").get_by_label("Absent labels")).fill("0")
    expect(bench.locator(".wnb-summary")).to_be_hidden()
    absent.press("Enter")
    shows(bench, "noise label")
    written = download(bench, "submission.json", tmp_path).read_text()
    assert json.loads(written) == {"n": [["a"], ["b"], ["c"]]}

    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    bench.get_by_role("button", name="Python call").click()
    press(bench, "Copy")
    expect(bench.get_by_role("button", name="Copied")).to_be_visible()
    exec(page.evaluate("navigator.clipboard.readText()"), names := {})
    assert names["result"].to_json() == written


def python_call(bench):
    bench.get_by_role("button", name="Python call").click()
    return bench.locator(".wnb-python pre").inner_text()


@pytest.mark.parametrize(("names", "score"), [("who", "100.00%"), ("none", "50.00%")])
def test_foreign_snd_tables_are_asked_for_their_names(bench, save, names, score):
    # Pooled, the two clusters "0" make 6 pairs, of which 2 are true.
    give(bench, "truth", save("t.csv", "who,person,doc\nli,A,a\nli,A,b\nwu,B,c\nwu,B,d"))
    give(bench, "prediction", save("p.csv", "doc,group\na,0\nb,0\nc,0\nd,0"))
    bench.get_by_label("Task").select_option("SND")
    choose(bench, "truth", paper_id="doc", author_id="person")
    choose(bench, "prediction", paper_id="doc", cluster="group")
    asks(bench, "truth", 'has no name column, but has the unread "who"')
    choose(bench, "truth", name=names)
    shows(bench, f"SND macro pairwise F1: {score}")


def test_undo_brings_back_an_upload_and_what_was_typed_over(bench, save):
    type_path(bench, "truth", truth := save("truth.json", WORKED_EXAMPLE[0]))
    give(bench, "prediction", save("mine.json", WORKED_EXAMPLE[1]))
    shows(bench, "68.00%")
    press(bench.locator(".wnb-prediction"), "Paste")
    expect(bench).to_contain_text("Add a prediction")
    (box := bench.locator(".wnb-truth").get_by_placeholder("path")).press_sequentially("typo")
    undo(bench)
    expect(box).to_have_value(str(truth))
    undo(bench)
    shows(bench, "mine.json")
    shows(bench, "68.00%")


@pytest.fixture
def three_models(bench, save):
    truth = {name: [list("abcd")] for name in ("li", "wu")}
    give(bench, "truth", save("truth.json", truth))
    for place, model, size in ("", "poor", 2), ("-2", "good", 4), ("-3", "fair", 3):
        if place:
            press(bench, "Add a model")
        clusters = [list("abcd")[:size], *([paper] for paper in "abcd"[size:])]
        give(bench, f"prediction{place}", save(f"{model}.json", dict.fromkeys(truth, clusters)))
    expect(bench.locator(".wnb-comparison")).to_contain_text("fair")
    return bench


def test_a_double_click_clears_one_model(three_models):
    clear = (bench := three_models).locator(".wnb-prediction-2").get_by_role("button", name="Clear")
    clear.hover()
    bench.page.mouse.down(), bench.page.mouse.up()
    # The slowest double-click: the next row has moved up before the second click comes.
    expect(bench.locator(".wnb-comparison")).not_to_contain_text("good")
    bench.page.mouse.down(click_count=2), bench.page.mouse.up(click_count=2)
    undo(bench)
    expect(bench.locator(".wnb-comparison")).to_contain_text("good")
    # The quickest: both clicks are sent before the kernel answers.
    clear.evaluate("button => { button.click(); button.click(); }")
    expect(bench.locator(".wnb-comparison")).not_to_contain_text("good")
    assert "poor.json" in (call := python_call(bench)) and "fair.json" in call


def test_every_character_typed_while_the_kernel_is_busy_stays(bench, tmp_path):
    page, box = bench.page, bench.locator(".wnb-truth").get_by_placeholder("path")
    wait = f"import os, time\nwhile not os.path.exists({str(tmp_path / 'go')!r}): time.sleep(0.1)"
    page.evaluate(f"code => {{ {KERNEL}.requestExecute({{code}}) }}", wait)
    page.wait_for_function(f"{KERNEL}.status === 'busy'")
    try:
        for text in ("one", "-two"):
            box.press_sequentially(text)
            box.press("Enter")
        box.press_sequentially("-three")
    finally:
        (tmp_path / "go").touch()
    asks(bench, "truth", '"one-two": it does not exist')
    expect(box).to_have_value("one-two-three")


def test_a_menu_keeps_the_keyboard_while_it_redraws(bench):
    (task := bench.get_by_label("Task")).focus()
    for key, shown in ("ArrowDown", "SND"), ("ArrowDown", "RND"), ("ArrowUp", "SND"):
        bench.page.keyboard.press(key)
        settle(bench)
        expect(task).to_have_value(shown)
    shows(bench, "44.39%")


def test_the_python_call_tells_uploads_of_one_name_apart(bench, save, tmp_path, monkeypatch):
    truth, prediction = WORKED_EXAMPLE
    give(bench, "truth", save("FOLDER OF TRUTH/truth.json", truth))
    give(bench, "prediction", save("FOLDER OF PREDICTION/out.json", prediction))
    press(bench, "Add a model")
    give(
        bench, "prediction-2", save("FOLDER OF PREDICTION 2/out.json", {"n": [truth["n"]["alpha"]]})
    )
    expect(bench.locator(".wnb-comparison")).to_contain_text("out (2)")
    monkeypatch.chdir(tmp_path)
    exec(python_call(bench), names := {})
    assert names["comparison"].table["f1"].tolist() == [0.68, 1]


def test_the_exported_comparison_is_about_the_chosen_pair(three_models, tmp_path):
    (bench := three_models).get_by_role("button", name="Export").click()
    expect(link := bench.get_by_role("link", name="comparison.html")).to_be_visible()
    bench.get_by_label("After", exact=True).select_option("fair")
    expect(link).to_have_count(0)
    bench.get_by_label("Before", exact=True).select_option("good")
    expect(bench.locator(".wnb-changes")).to_contain_text('before is "good"')
    expect(bench.locator(".wnb-changes tbody")).to_contain_text("broke")
    bench.get_by_role("button", name="Export").click()
    page = download(bench, "comparison.html", tmp_path).read_text(encoding="utf-8")
    changes = page.partition("From good (before) to fair (after)")[2]
    assert changes.count("broke") == 2 and "fixed" not in changes
    assert "95% interval" in download(bench, "report.html", tmp_path).read_text(encoding="utf-8")


def test_slices_and_titles_from_metadata_as_irregular_as_the_benchmarks(bench, save):
    venue = "<b>Proceedings</b> of the International Conference " * 4 + "x" * 150
    authors = [{"name": "Li Wei", "org": None}, {"name": ""}, {}]
    metadata = {
        "a": {"title": "Whole", "authors": authors, "venue": venue, "year": 2019},
        "b": {"title": "Year as text", "authors": [], "venue": venue, "year": "2019"},
        "c": {"title": "", "authors": None, "venue": "", "year": ""},
        "d": {"title": None, "venue": None, "year": None, "keywords": None},
        "e": {"id": "e", "year": 0},
        "f": {},
    }
    give(bench, "truth", save("truth.json", {"n": [list("ab"), list("cdefg")]}))
    give(bench, "prediction", save("mine.json", {"n": [list("ab"), list("cde"), list("fg")]}))
    shows(bench, "mine.json")
    expect(menu := bench.get_by_label("Score by")).to_be_hidden()
    give(bench, "metadata", save("papers.json", metadata))
    # Among the five papers with no value, 4 of the 10 true pairs are found.
    slices, rest = bench.locator(".wnb-slices"), ["(none)", "57.14", "5", "100", "40", "100"]
    for field, value in ("year", "2019"), ("venue", venue):
        menu.select_option(field)
        whole = [value, "100", "2", "100", "100", "100"]
        expect(slices.locator("tbody td")).to_contain_text(rest + whole)
    assert slices.locator("table").first.bounding_box()["width"] <= bench.bounding_box()["width"]
    bench.locator(".wnb-groups tbody td").first.click()
    press(bench, "Show all the name's papers")
    expect(bench.locator(".wnb-papers tbody")).to_contain_text("Year as text")
    for junk in ("None", "nan", "NaN", "<NA>"):
        expect(bench.locator(".wnb-papers tbody")).not_to_contain_text(junk)
    heading = "<i>shelf_mark</i> & co"
    give(bench, "metadata", save("shelves.csv", f"paper_id,{heading}\na,1\nb,1"))
    menu.select_option(heading)
    expect(slices).to_contain_text(f'"mine" by {heading}')
