"""What the tests of the exported pages share."""

from functools import cache

from tools import export_html

_export_once = cache(export_html.export)


def exported(tmp_path_factory):
    """The folder of all pages."""
    _export_once(folder := tmp_path_factory.getbasetemp() / "site")
    return folder


def each(page, selector, expression):
    """The value of a JavaScript expression for each element `e` that a selector finds."""
    return page.eval_on_selector_all(selector, f"all => all.map(e => {expression})")


def question(page, key):
    return page.locator(f'form[data-key="{key}"]')


def answer(page, key, text):
    """Type an answer, or choose an option, and have it marked."""
    form = question(page, key)
    if form.get_by_role("radio").count():
        form.get_by_label(text.replace("`", ""), exact=True).check()
        form.get_by_role("button", name="Check").click()
    else:
        form.get_by_role("textbox").fill(text)
        form.get_by_role("textbox").press("Enter")
    return form
