"""A learner works in a released copy of the course, is offered the upgrade, and goes on."""

import shutil

from playwright.sync_api import expect

from tests.course.learner import PROGRESS_1, SELF_TEST, old_copy
from tools.browser import LAB_COMMAND, command, running_lab

MY_CELL = 'from whoiswho_nb import course; course.check("pairwise-recall", 4/9)'


def test_an_edited_notebook_and_the_progress_outlast_an_upgrade(own_page, tmp_path):
    folder, page = tmp_path / "course", own_page
    old_copy(folder, 2, MY_CELL)
    shutil.copy(PROGRESS_1, folder / "notebooks")
    offer = page.get_by_role("alert").filter(has_text="--upgrade")

    with running_lab(tmp_path) as lab:
        lab.run(page, "07_self_test.ipynb")
        expect(offer).to_contain_text("newer lessons than your 07.")
        offer.get_by_role("button", name="Close").click()
        expect(offer).to_have_count(0)
        expect(page.get_by_text("Right: 44.44%")).to_be_visible()
        command(page, "docmanager:save")
        lab.clear(page)
    saved = (folder / SELF_TEST).read_bytes()

    with running_lab(tmp_path, [*LAB_COMMAND, "course", "--upgrade", "--"]) as lab:
        assert (folder / "before-upgrade-1" / SELF_TEST).read_bytes() == saved
        lab.run(page, "07_self_test.ipynb")
        for standing in "01: 3 of 6", "02: 1 of", "07: 12 of 15", "08: 3 of", "09: 11 of 15":
            expect(page.locator(".wnb-progress code")).to_contain_text(standing)
        expect(offer).to_have_count(0)
        expect(page.get_by_text(MY_CELL)).to_have_count(0)
        old = f"before-upgrade-1/{SELF_TEST}"
        command(page, "docmanager:open", path=old, kernelPreference={"shouldStart": False})
        expect(page.get_by_text(MY_CELL)).to_be_visible()
        expect(page.get_by_text("Right: 44.44%")).to_be_visible()
        lab.clear(page)
        page.goto("about:blank")
