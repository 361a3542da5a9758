"""The exported site, opened from disk with the network and scripts switched off."""

import re
from urllib.parse import unquote, urlsplit

import nbformat
import pytest
from playwright.sync_api import expect

from tools import export_html
from tools.refresh_notebooks import NOTEBOOKS
from whoiswho_nb.course.route import BRANCH_OF

pytestmark = pytest.mark.slow
PAGES = ["index", "cheat-sheet", *(path.stem for path in NOTEBOOKS)]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    export_html.export(folder := tmp_path_factory.mktemp("site"))
    return folder


@pytest.fixture
def page(browser):
    size = {"width": 1280, "height": 720}
    with browser.new_context(viewport=size, offline=True, java_script_enabled=False) as context:
        yield context.new_page()


def visit(page, site, name):
    page.goto((site / f"{name}.html").as_uri())


def each(page, selector, expression):
    return page.eval_on_selector_all(selector, f"all => all.map(e => {expression})")


@pytest.mark.parametrize("name", PAGES)
def test_a_page_is_whole_without_the_network(page, site, name):
    requested, failed = [], []
    page.on("request", lambda request: requested.append(request.url))
    page.on("requestfailed", lambda request: failed.append(request.url))
    visit(page, site, name)
    assert all(url.startswith((site.as_uri(), "data:")) for url in requested) and not failed
    assert all(each(page, "img", "e.naturalWidth > 0 && e.alt.length > 30"))
    assert page.evaluate("document.documentElement.scrollWidth") <= 1280
    assert not any(each(page, "details", "e.open"))
    # The titles of some real papers, in tables, do hold LaTeX.
    text = "".join(each(page, "main > :not(:has(table))", "e.innerText"))
    assert not re.search("Not answered yet|Run [Aa]ll [Cc]ells", text)
    # So does the table for a paper, which a lesson prints to be copied.
    text = re.sub(r"(?s)\\begin\{table\}.*?\\end\{table\}", "", text)
    assert not re.search(r"\$|\\(frac|text|begin)", text)
    assert not any(re.search(r"[\\&]|\dpt", text) for text in each(page, "math", "e.textContent"))

    for link in map(urlsplit, each(page, "a", "e.href")):
        if link.scheme == "file":
            target = (site / link.path.rpartition("/")[2]).read_text(encoding="utf-8")
            ids = map(unquote, re.findall(r' id="([^"]+)"', target))
            assert not link.fragment or unquote(link.fragment) in ids

    page.set_viewport_size({"width": 390, "height": 720})
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    too_wide = "e.scrollWidth > e.clientWidth + 1"
    scrolls = f"{too_wide} && getComputedStyle(e).overflowX != 'visible'"
    no_shadow = "getComputedStyle(e).backgroundImage == 'none'"
    assert not any(each(page, "main *", f"{scrolls} && {no_shadow}"))
    if name in ("00_start_here", "cheat-sheet"):
        assert not any(each(page, "math[display=block], main > table", too_wide))


def test_the_index_leads_along_the_route(page, site):
    visit(page, site, "index")
    expect(page.locator("h3 a")).to_have_count(len(NOTEBOOKS))
    page.locator("h3 a").first.click()
    for file in list(BRANCH_OF)[1:]:
        page.locator("nav a").last.click()
        expect(page).to_have_url(re.compile(file.replace(".ipynb", ".html$")))


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_each_explorer_has_a_picture_and_each_exercise_an_answer(page, site, path):
    cells = nbformat.read(path, as_version=4).cells
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    visit(page, site, path.stem)
    pictured = page.locator(".highlight:has-text('_explorer(') + .output img")
    expect(pictured).to_have_count(code.count("_explorer("))
    answers = page.locator("summary").filter(has_text=re.compile("^(Answer|Solution)$"))
    assert answers.count() >= len(re.findall(r"course\.(check|exercise|predict|\w+Test)\(", code))


def test_a_fraction_is_drawn_as_one(page, site):
    visit(page, site, "00_start_here")
    top, bottom = page.locator("mfrac", has_text="66").first.locator("> *").all()
    assert (top.text_content(), bottom.text_content()) == ("34", "66")
    assert top.bounding_box()["y"] + top.bounding_box()["height"] <= bottom.bounding_box()["y"]


@pytest.mark.parametrize(
    ("label", "answer"), [("Answer", "6×5/2 + 4×3/2 + 3×2/2 = 24"), ("Solution", "import Counter")]
)
def test_an_answer_opens_with_a_click(page, site, label, answer):
    visit(page, site, "01_snd_pairwise_f1")
    expect(page.get_by_text(answer)).to_be_hidden()
    page.get_by_text(label, exact=True).first.click()
    expect(page.get_by_text(answer)).to_be_visible()
