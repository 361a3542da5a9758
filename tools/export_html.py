"""Export the course, with its stored outputs, as a site that needs no kernel and no network."""

import argparse
import base64
import html
import re
import shutil
from pathlib import Path

import nbformat
from latex2mathml.converter import convert
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from pygments.formatters import HtmlFormatter

from whoiswho_nb import course
from whoiswho_nb.course.content import EXERCISES
from whoiswho_nb.course.marking.choice import Choice
from whoiswho_nb.course.marking.question import Question
from whoiswho_nb.course.route import BRANCH_OF, FIRST_LESSON, ROUTE
from whoiswho_nb.showing.canvas import image_html

ROOT = Path(__file__).parents[1]
TITLE = "The WhoIsWho metrics: a course"
NOTICE = (
    '<p class="notice">This is a copy for reading. Nothing here runs: each explorer is a picture, '
    "and hints and answers open with a click. For the live notebooks, install whoiswho-nb and run "
    "<code>whoiswho-nb lab</code>.</p>"
)
_RUN_ALL_SENTENCE = re.compile(r"(Run all cells|Choose \*\*Run → Run All Cells)[^.]*\. ?")
_ASKS = re.compile(r'course\.(check|exercise|predict)\(\s*"([^"]+)"')


def _mathml(latex: str, display: str) -> str:
    """Browsers draw MathML themselves. The converter knows `align*`, but not `aligned`."""
    if "{aligned}" in latex:
        latex, display = latex.replace("{aligned}", "{align*}"), "block"
    return convert(re.sub(r"\\\\\[\d+pt\]", r"\\\\", latex), display=display)


class _Renderer(IPythonRenderer):
    def inline_math(self, body: str) -> str:
        return _mathml(body, "inline")

    def block_math(self, body: str) -> str:
        return _mathml(body, "block")


def markdown(source: str) -> str:
    """The HTML for Markdown with formulas."""
    return MarkdownWithMath(_Renderer(escape=False)).render(source)


def _folded(label: str, content: str) -> str:
    return f"<details><summary>{label}</summary><div>{content}</div></details>"


def _prose(text: str) -> str:
    return re.sub("`(.+?)`", r"<code>\1</code>", html.escape(text))


def _question(label: str, question: Question | Choice) -> str:
    options = "".join(f"<li>{_prose(option)}</li>" for option in getattr(question, "options", []))
    return (
        f'<div class="question"><p><b>{label}</b> {_prose(question.text)}</p>'
        + (options and f"<ul>{options}</ul>")
        + _folded("Hint", _prose(question.hint))
        + _folded("Answer", _prose(question.solution))
        + "</div>"
    )


def _output(output: nbformat.NotebookNode) -> str:
    data = output.get("data", {})
    if data.get("text/plain") == "":  # a widget's stand-in, which only JupyterLab needs
        return ""
    if "image/png" in data:
        shown = image_html(base64.b64decode(data["image/png"]), output.metadata["image/png"]["alt"])
    elif "text/markdown" in data:
        shown = markdown(data["text/markdown"])
    else:
        text = output.get("text") or data["text/plain"]
        shown = data.get("text/html") or f"<pre>{html.escape(text)}</pre>"
    return f'<div class="output">{shown}</div>'


def _code_cell(cell: nbformat.NotebookNode) -> str:
    """Where a cell waits for the learner, the page has the question and its folded answer."""
    code = markdown(f"```python\n{cell.source}\n```")
    if cell.source == "course.progress()":
        return ""
    if test := re.search(r"course\.(\w+Test)\(seed=(\d+)\)", cell.source):
        questions = getattr(course, test[1])(int(test[2])).questions
        return code + "".join(_question(f"{n}.", question) for n, question in questions.items())
    if asked := _ASKS.search(cell.source):
        how, name = asked.groups()
        if how != "check":
            label = "Predict." if isinstance(EXERCISES[name], Choice) else "Exercise."
            return ("" if cell.source == f"{asked[0]})" else code) + _question(
                label, EXERCISES[name]
            )
        hint, solution = course.hint(name)._repr_html_(), course.solution(name)._repr_html_()
        return code + _folded("Hint", hint) + _folded("Solution", solution)
    if "wnb.workbench(" in cell.source:
        alt = "The workbench: inputs and options, a score, a table of names, and one name's detail."
        return code + image_html((ROOT / "figures/workbench.png").read_bytes(), alt)
    return code + "".join(map(_output, cell.outputs))


def _cell(cell: nbformat.NotebookNode) -> str:
    if cell.cell_type == "code":
        return _code_cell(cell)
    return markdown(_RUN_ALL_SENTENCE.sub("", cell.source))


def _page(title: str, body: str, links: list[str]) -> str:
    nav = f"<nav>{''.join(links)}</nav>"
    body = f"{nav}<main>{body}</main>{nav}".replace('src="../figures/', 'src="')
    body = re.sub(r'(href="\w+)\.ipynb', r"\1.html", body)
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<title>{html.escape(title)}</title><link rel="icon" href="data:,">'
        f'<link rel="stylesheet" href="site.css">{body}</html>'
    )


def export(folder: Path) -> None:
    """Write a page for each lesson, in the order of the route, an index and the cheat sheet."""
    folder.mkdir(parents=True, exist_ok=True)
    notebooks = {name: nbformat.read(ROOT / "notebooks" / name, 4).cells for name in BRANCH_OF}
    titles = {name: cells[0].source.splitlines()[0][2:] for name, cells in notebooks.items()}
    links = [f'<a href="{name}">{html.escape(title)}</a>' for name, title in titles.items()]
    home, pages, entries = '<a href="index.html">Contents</a>', {}, ""
    for place, (name, cells) in enumerate(notebooks.items()):
        before = [f"<span>← {link}</span>" for link in links[:place][-1:]]
        after = [f"<span>{link} →</span>" for link in links[place + 1 :][:1]]
        body = NOTICE + "\n".join(map(_cell, cells))
        pages[name.replace(".ipynb", ".html")] = _page(titles[name], body, [*before, home, *after])
        if name == ROUTE[BRANCH_OF[name]][0]:
            entries += f"<h2>{BRANCH_OF[name].capitalize()}</h2>"
        objectives = re.search(r"\*\*Objectives\.\*\* (.+)", cells[0].source)[1]
        entries += f"<h3>{links[place]}</h3>{markdown(objectives)}"

    sheet = (ROOT / "docs/cheat-sheet.md").read_text(encoding="utf-8")
    # Formulas that stand side by side get a line each, so that a phone breaks fewer of them.
    sheet = markdown(re.sub(r"(?<=\S) {4,}", "\n    ", sheet))
    pages["cheat-sheet.html"] = _page("Cheat sheet", sheet, [home])
    opening = markdown(
        f"# {TITLE}\n\nHow the three tasks of the WhoIsWho name-disambiguation benchmark are "
        f"scored, and why. [What next]({FIRST_LESSON}#What-next) orders the lessons and "
        "estimates their times. The [cheat sheet](cheat-sheet.html) has all the formulas."
    )
    pages["index.html"] = _page(TITLE, opening + NOTICE + entries, [])
    style = Path(__file__).with_name("site.css").read_text(encoding="utf-8")
    pages["site.css"] = HtmlFormatter().get_style_defs(".highlight") + "\n" + style
    for name, text in pages.items():
        (folder / name).write_text(text, encoding="utf-8")
    for figure in ROOT.glob("figures/*.png"):
        if any(f'src="{figure.name}"' in text for text in pages.values()):
            shutil.copy(figure, folder)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=Path("build/course"))
    folder = parser.parse_args().folder
    export(folder)
    print(f"Open {folder / 'index.html'}")


if __name__ == "__main__":
    main()
