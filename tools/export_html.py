"""Write the course as web pages, and lesson 00 as one file. They need no kernel and no network."""

import argparse
import re
from pathlib import Path
from typing import Any

import nbformat
from markupsafe import Markup
from pygments.formatters import HtmlFormatter

from tools.pages import cells, marking, part
from tools.pages.prose import markdown
from whoiswho_nb.course.route import BRANCH_OF, FIRST_LESSON, ROUTE

ROOT = Path(__file__).parents[1]
TITLE = "The WhoIsWho metrics: a course"
FIRST_HOUR = "whoiswho-first-hour.html"
# Nearly every step of these is to upload a file or to write code.
DONE_IN_THE_NOTEBOOK = ("06", "08")
_HOME = Markup('<a href="index.html">Contents</a>')


def _page(title: str, body: str, links: list[Markup], data: dict[str, Any] | None = None) -> str:
    code_style = Markup(HtmlFormatter().get_style_defs(".highlight"))
    page = part("page", title, Markup(body), links, code_style, data)
    return re.sub(r'(href="\w+)\.ipynb', r"\1.html", str(page))


def _standing_alone(body: str) -> str:
    """Links within lesson 00 stay in the file. Those to other lessons become plain text."""
    body = body.replace(f'href="{FIRST_LESSON}#', 'href="#')
    return re.sub(r'<a [^>]*href="\w+\.ipynb[^>]*>(.*?)</a>', r"\1", body)


def _cheat_sheet() -> str:
    sheet = (ROOT / "docs/cheat-sheet.md").read_text(encoding="utf-8")
    # Formulas that stand side by side get a line each, so that a phone breaks fewer of them.
    return _page("Cheat sheet", markdown(re.sub(r"(?<=\S) {4,}", "\n    ", sheet)), [_HOME])


def pages() -> dict[str, str]:
    """By file name: each lesson, an index, the cheat sheet, and lesson 00 standing alone."""
    lessons = {file: nbformat.read(ROOT / "notebooks" / file, 4).cells for file in BRANCH_OF}
    titles = {file: own[0].source.splitlines()[0][2:] for file, own in lessons.items()}
    links = [Markup('<a href="{}">{}</a>').format(*item) for item in titles.items()]
    sittings = [name for own in lessons.values() for name in cells.sittings_in(own)]
    data = {"reading": marking.reading(), "line": marking.line(sittings)}

    def lesson(file: str, has_other_pages: bool) -> str:
        notice = part("notice", file.startswith(DONE_IN_THE_NOTEBOOK))
        return str(notice + cells.body(lessons[file], has_other_pages))

    written, branches = {}, {branch: [] for branch in ROUTE}
    for place, file in enumerate(lessons):
        before = ["← " + link for link in links[:place][-1:]]
        after = [link + " →" for link in links[place + 1 :][:1]]
        page = _page(titles[file], lesson(file, True), [*before, _HOME, *after], data)
        written[file.replace(".ipynb", ".html")] = page
        objectives = re.search(r"\*\*Objectives\.\*\* (.+)", lessons[file][0].source)[1]
        branches[BRANCH_OF[file]].append((links[place], markdown(objectives)))

    first_hour = _standing_alone(lesson(FIRST_LESSON, False))
    return written | {
        "index.html": _page(TITLE, part("index", TITLE, FIRST_LESSON, branches), []),
        "cheat-sheet.html": _cheat_sheet(),
        FIRST_HOUR: _page(titles[FIRST_LESSON], first_hour, [], data),
    }


def export(folder: Path) -> None:
    """Write every page into a folder."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in pages().items():
        (folder / name).write_text(text, encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=Path("build/course"))
    folder = parser.parse_args().folder
    export(folder)
    print(f"Lesson 00 in one file, to send by mail: {folder / FIRST_HOUR}")
    print(f"The whole course: {folder / 'index.html'}")


if __name__ == "__main__":
    main()
