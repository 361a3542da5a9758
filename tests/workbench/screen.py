"""A workbench with no browser: finds controls as a user would, and sends what a browser does."""

import html
import json
import re

from itables.widget import ITable


def visible(widget):
    if widget.layout.display != "none":
        yield widget
        for child in getattr(widget, "children", ()):
            yield from visible(child)


def find(area, trait, value):
    return next((own for own in visible(area) if getattr(own, trait, None) == value), None)


def part(area, name):
    """The part with this CSS class, such as "truth" or "prediction 2", or None if it is hidden."""
    wanted = f"wnb-{name}".replace(" ", "-")
    return next((own for own in visible(area) if wanted in own._dom_classes), None)


def markup(area):
    return " ".join(own.value for own in visible(area) if type(own).__name__ == "HTML")


def text(area):
    return " ".join(html.unescape(re.sub("<[^>]*>", "", markup(area))).split())


def press(area, label):
    find(area, "description", label).click()


def chosen(area, label):
    return find(area, "description", label).label


def choose(area, menu=None, option=None, **columns):
    for name, value in (columns or {menu: option}).items():
        find(area, "description", name).label = value


def as_text(data):
    return data if isinstance(data, str) else json.dumps(data)


def upload(bench, place, name, data):
    content = memoryview(as_text(data).encode())
    part(part(bench, place), "chooser")._handle_custom_msg(name, [content])


def type_path(bench, place, path):
    find(part(bench, place), "placeholder", "or type a path").value = str(path)


def paste(bench, place, data):
    if find(row := part(bench, place), "description", "Paste"):
        press(row, "Paste")
    find(row, "placeholder", "JSON, CSV or TSV").value = as_text(data)


def table(bench, name):
    return next(own for own in visible(part(bench, name)) if isinstance(own, ITable)).df


def open_row(bench, name, cell):
    watch = next(own for own in bench.children if hasattr(own, "drawn"))
    watch._handle_custom_msg([[f"wnb-{name}"], cell], [])


def run_python_call(bench, **names):
    press(bench, "Python call")
    exec(html.unescape(re.search("<pre.*?>(.*)</pre>", markup(bench), re.DOTALL)[1]), names)
    return names
