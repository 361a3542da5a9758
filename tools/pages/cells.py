"""A notebook's cells, with their stored outputs, as the body of a page."""

import base64
import html
import re
from collections.abc import Sequence

from markupsafe import Markup
from nbformat import NotebookNode

from tools.pages import marking, part, pictures
from tools.pages.prose import markdown, with_code
from whoiswho_nb.course.answer_form import Asked, help_with
from whoiswho_nb.course.content import EXERCISES, sitting
from whoiswho_nb.course.marking.choice import Choice
from whoiswho_nb.course.marking.outcomes import HINT, SOLUTION
from whoiswho_nb.course.route import link
from whoiswho_nb.showing.canvas import image_html

# The tag of a cell that asks for something which only a notebook can do.
NOTEBOOK_ONLY = "notebook-only"
_RUN_ALL_IN_PROSE = re.compile(r"Choose \*\*Run → Run All Cells[^.]*\. ?")
_RUN_ALL_IN_OUTPUT = re.compile(r"<div[^>]*>Choose Run → Run All Cells[^<]*</div>")
_ASKS = re.compile(r'course\.(check|exercise|predict)\(\s*"([^"]+)"')
_TEST = re.compile(r"course\.(\w+Test)\(seed=(\d+)\)")
_FIGURE = re.compile(r'<img src="\.\./figures/([^"]+)" alt="([^"]*)"[^>]*>')


def sittings_in(cells: Sequence[NotebookNode]) -> list[str]:
    """The tests that these cells set, each with its seed, as "SelfTest 1"."""
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    return [f"{test} {seed}" for test, seed in _TEST.findall(code)]


def question_box(key: str, label: str, question: Asked) -> Markup:
    """A question whose answer is kept under `key`."""
    options = question.options if isinstance(question, Choice) else []
    # A choice needs no button for its solution, since every reply to it gives that.
    helps = [HINT] if options else [HINT, SOLUTION]
    return part(
        "question",
        key=key,
        label=label,
        text=with_code(question.text),
        options={option: with_code(option) for option in options},
        hint=with_code(question.hint),
        solution=with_code(question.solution),
        helps={kind: with_code(help_with(question, kind).message) for kind in helps},
        section=Markup(link(question.section)),
        replies=marking.replies(question),
    )


def _output(output: NotebookNode) -> Markup:
    data = output.get("data", {})
    if data.get("text/plain") == "":  # a widget's stand-in, which only JupyterLab needs
        return Markup()
    if "image/png" in data:
        shown = image_html(base64.b64decode(data["image/png"]), output.metadata["image/png"]["alt"])
    elif "text/markdown" in data:
        shown = markdown(data["text/markdown"])
    elif "text/html" in data:
        shown = _RUN_ALL_IN_OUTPUT.sub("", data["text/html"])
    else:
        shown = f"<pre>{html.escape(output.get('text') or data['text/plain'])}</pre>"
    return part("output", Markup(shown))


def _source(cell: NotebookNode) -> Markup:
    code = markdown(f"```python\n{cell.source}\n```")
    is_folded = cell.metadata.get("jupyter", {}).get("source_hidden")
    return part("folded_code", code) if is_folded else code


def _code_cell(cell: NotebookNode, has_other_pages: bool) -> Markup:
    if cell.source == "course.progress()":
        return part("mentor_line", has_other_pages)
    if tests := sittings_in([cell]):
        numbered = enumerate(sitting(tests[0]).items(), 1)
        return Markup().join(question_box(key, f"{n}.", asked) for n, (key, asked) in numbered)
    if asks := _ASKS.search(cell.source):
        how, name = asks.groups()
        exercise = EXERCISES[name]
        if how == "check":
            return _source(cell) + part("code_exercise", exercise.hint, exercise.solution)
        box = question_box(name, "Predict." if how == "predict" else "Exercise.", exercise)
        return box if cell.source == f"{asks[0]})" else _source(cell) + box
    if "wnb.workbench(" in cell.source:
        alt = "The workbench: inputs and options, a score, a table of names, and one name's detail."
        picture = part("output", pictures.figure("workbench.png", alt))
        return _source(cell) + picture + part("needs_notebook", "Using the workbench")
    outputs = Markup().join(map(_output, cell.outputs))
    if "_explorer(" in cell.source:
        return outputs + part("needs_notebook", "This is a still picture. Moving the explorer")
    return _source(cell) + outputs


def _markdown_cell(cell: NotebookNode) -> Markup:
    shown = markdown(_RUN_ALL_IN_PROSE.sub("", cell.source))
    return Markup(_FIGURE.sub(lambda img: pictures.figure(img[1], html.unescape(img[2])), shown))


def body(cells: Sequence[NotebookNode], has_other_pages: bool) -> Markup:
    """Every cell that a page can honour."""
    return Markup("\n").join(
        _code_cell(cell, has_other_pages) if cell.cell_type == "code" else _markdown_cell(cell)
        for cell in cells
        if NOTEBOOK_ONLY not in cell.metadata.get("tags", [])
    )
