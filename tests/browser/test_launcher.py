"""`whoiswho-nb lab`, started again, and beside the user's own Jupyter settings."""

import json
from contextlib import contextmanager

from playwright.sync_api import expect

from tools.browser import LAB_COMMAND, command, running_lab

HEADERS = {"headers": {"X-Mine": "kept"}}
SEND = """size => window.jupyterapp.shell.currentWidget.sessionContext.session.kernel
    .requestExecute({code: "#", user_expressions: {n: `len("${"x".repeat(size)}")`}}).done
    .then(reply => reply.content.user_expressions.n.data["text/plain"])"""


@contextmanager
def launched(browser, folder, config, *options):
    """The page that the launcher leads to, once the user's settings are seen to have stayed."""
    (folder / "JUPYTER_CONFIG_DIR" / "jupyter_server_config.json").write_text(json.dumps(config))
    launch = [*LAB_COMMAND, "course", "--", *options]
    with running_lab(folder, launch) as lab, browser.new_context() as context:
        lab.open(page := context.new_page())
        assert page.request.get(f"{lab.info['url']}api").headers["x-mine"] == "kept"
        assert page.evaluate(SEND, 11 * 2**20) == str(11 * 2**20)
        yield page


def saves_the_self_test_as_open(response):
    current = '"current":"notebook:notebooks/07'
    return "api/workspaces" in response.url and current in (response.request.post_data or "")


def test_it_keeps_the_users_settings_passes_large_messages_and_reopens(browser, tmp_path):
    (elsewhere := tmp_path / "JUPYTER_CONFIG_DIR").mkdir()
    config = {"ServerApp": {"tornado_settings": HEADERS, "preferred_dir": str(elsewhere)}}
    with (
        launched(browser, tmp_path, config) as page,
        page.expect_response(saves_the_self_test_as_open),
    ):
        command(page, "docmanager:open", path="notebooks/07_self_test.ipynb")

    config = {"FileContentsManager": {"preferred_dir": str(elsewhere)}}
    with launched(browser, tmp_path, config, f"--ServerApp.tornado_settings={HEADERS}") as page:
        expect(page.get_by_role("heading", name="07 Self-test")).to_be_visible()
