"""A learner works in a released copy of the course, upgrades it, and goes on."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.course.learner import old_copy
from tests.support import ROOT
from tools.browser import command
from whoiswho_nb.course.launcher import copy_course, upgrade_course

LESSON = "notebooks/01_snd_pairwise_f1.ipynb"
MY_CELL = 'from whoiswho_nb import course; course.check("pairwise-recall", 4/9)'


@pytest.mark.parametrize(
    ("release", "standings"),
    [
        ("7851a34", ["01: 1 of", "07: not marked yet"]),
        ("85422bf", ["01: 4 of", "02: 1 of", "07: 12 of 15", "08: 3 of", "09: 11 of 15"]),
    ],
    ids=["7851a34", "85422bf"],
)
def test_an_edited_notebook_and_the_progress_outlast_an_upgrade(lab, page, release, standings):
    folder = lab.folder / release
    for part in ROOT.glob(f"tests/release/{release}/stored"):
        shutil.copytree(part, folder / "notebooks", dirs_exist_ok=True)
    old_copy(folder / LESSON)
    copy_course(folder)

    lab.open(page, f"../{release}/{LESSON}")
    command(page, "notebook:insert-cell-above")
    page.locator(".jp-Cell .cm-content").first.fill(MY_CELL)
    command(page, "notebook:run-cell")
    expect(page.get_by_text("Right: 44.44%")).to_be_visible()
    command(page, "docmanager:save")
    lab.clear(page)
    saved = (folder / LESSON).read_bytes()

    upgrade_course(folder)
    assert (folder / "before-upgrade-1" / LESSON).read_bytes() == saved
    assert (folder / LESSON).read_bytes() != saved

    lab.run(page, f"../{release}/notebooks/07_self_test.ipynb")
    for standing in standings:
        expect(page.locator(".wnb-progress code")).to_contain_text(standing)
    old = f"{release}/before-upgrade-1/{LESSON}"
    command(page, "docmanager:open", path=old, kernelPreference={"shouldStart": False})
    expect(page.get_by_text(MY_CELL)).to_be_visible()
    expect(page.get_by_text("Right: 44.44%")).to_be_visible()
