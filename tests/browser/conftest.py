import os

import pytest
from playwright.sync_api import expect

from tools.browser import chromium, find_chromium, running_lab

expect.set_options(timeout=30_000)


@pytest.fixture(scope="package")
def browser():
    if not find_chromium():
        reason = "Chromium is not on PATH: install it, or set CHROMIUM to its executable"
        (pytest.fail if os.environ.get("CI", "").lower() == "true" else pytest.skip)(reason)
    with chromium() as started:
        yield started


@pytest.fixture(scope="package")
def lab(browser, tmp_path_factory):
    with running_lab(tmp_path_factory.mktemp("lab")) as started:
        yield started


@pytest.fixture
def page(browser, lab):
    with browser.new_context(viewport={"width": 1400, "height": 1400}) as context:
        opened = context.new_page()
        dialogs = []
        opened.on("dialog", lambda dialog: (dialogs.append(dialog.type), dialog.accept()))
        yield opened
        lab.stop_kernels(opened)
        assert "alert" not in dialogs
