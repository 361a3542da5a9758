"""What a user does in the workbench, in the real browser."""

import json

from playwright.sync_api import expect

from tools.browser import upload


def saved(folder, name, data):
    (path := folder / name).parent.mkdir(exist_ok=True)
    path.write_text(data if isinstance(data, str) else json.dumps(data), encoding="utf-8")
    return path


def give(bench, slot, path):
    upload(bench.locator(f".wnb-{slot}"), path)
    expect(bench.locator(f".wnb-{slot}")).not_to_contain_text("Sending")
    expect(bench.locator(f".wnb-{slot}")).to_contain_text(path.name)
    settle(bench)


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


def choose(bench, slot, **columns):
    for column, heading in columns.items():
        bench.locator(f".wnb-{slot}").get_by_label(column, exact=True).select_option(label=heading)
        settle(bench)


def settle(bench):
    expect(bench.page.locator(".wnb-stale, .wnb-busy")).to_have_count(0)


def asks(bench, slot, text):
    expect(bench.locator(f".wnb-{slot} .wnb-question")).to_contain_text(text)
    expect(bench.locator(".wnb-summary")).to_be_hidden()


def shows(bench, text):
    expect(bench.locator(".wnb-summary")).to_contain_text(text)
    expect(bench.locator(".wnb-summary")).to_be_visible()


def download(bench, name, folder):
    with bench.page.expect_download() as started:
        bench.get_by_role("link", name=name, exact=True).click()
    started.value.save_as(folder / name)
    return folder / name


def undo(bench):
    bench.get_by_role("button", name="Undo").click()
