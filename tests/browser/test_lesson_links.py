"""Every link in the lessons' text, clicked in JupyterLab."""

import re
from urllib.parse import unquote

import nbformat
import pytest
from playwright.sync_api import expect

from tools.browser import command
from tools.refresh_notebooks import NOTEBOOKS

pytestmark = pytest.mark.slow
each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)


def prose(path):
    cells = nbformat.read(path, as_version=4).cells
    return "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")


def heading_at(path, anchor):
    """The heading that an anchor names. With no anchor, the title."""
    headings = re.findall(r"^#+ (.+)", prose(path), re.MULTILINE)
    return next(text for text in headings if unquote(anchor) in ("", text.replace(" ", "-")))


def in_front(page, path):
    """Wait until this notebook is the one in front, and give its panel."""
    front = "window.jupyterapp.shell.currentWidget"
    page.wait_for_function(f"name => {front}.context?.path.endsWith(name)", arg=path.name)
    return page.locator(f"#{page.evaluate(f'{front}.id')}")


@each_notebook
def test_each_link_leads_to_its_heading(lab, page, path):
    lab.open(page, path.name)
    links = re.findall(r"(?<!!)\[([^]]+)\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(path))
    assert links
    for text, file, anchor in dict.fromkeys(links):
        target = path.with_name(file or path.name)
        command(page, "docmanager:open", path=f"notebooks/{path.name}")
        link = in_front(page, path).locator(".jp-MarkdownCell a", has_text=text).last
        link.evaluate("link => link.closest('details')?.setAttribute('open', '')")
        link.click()
        heading = in_front(page, target).get_by_role("heading", name=heading_at(target, anchor))
        expect(heading.first).to_be_in_viewport()


def test_after_run_all_the_way_to_the_start_is_in_sight(lab, page):
    page.set_viewport_size({"width": 1280, "height": 720})
    lab.run(page, NOTEBOOKS[0].name)
    expect(page.locator(".wnb-progress")).to_contain_text("mentor", timeout=90_000)
    title = page.get_by_role("heading", name="Start here")
    link = page.get_by_role("link", name="Go to the start")
    expect(link).to_be_in_viewport()
    expect(title).not_to_be_in_viewport()
    link.click()
    expect(title).to_be_in_viewport()
    expect(page.get_by_text("snd_rows =")).to_be_hidden()
