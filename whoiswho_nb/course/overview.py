"""What a learner has done, and what comes next."""

import re
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import anywidget
import traitlets

from whoiswho_nb.course.content import EXERCISES
from whoiswho_nb.course.contents import Lesson, lessons, link
from whoiswho_nb.course.marking import record
from whoiswho_nb.course.route import BRANCH_OF
from whoiswho_nb.views import colours, markup
from whoiswho_nb.widgets.parts import RUN_ALL, Panel, button, row


class _Standing(NamedTuple):
    """How much of a lesson is done, out of how much, and the same in words. `resume_at` is the
    heading to go on from: "" for the top, and None once nothing but optional work is left."""

    lesson: Lesson
    done: int
    total: int
    words: str
    resume_at: str | None


def _standing(lesson: Lesson, work: record.Work) -> _Standing:
    if test := re.search(r"course\.(\w+Test)\(", lesson.code):
        tried = [(m, key.partition(" ")) for key, m in work["marks"].items()]
        own = [(marks, seed) for marks, (kind, _, seed) in tried if kind == test[1]]
        if not own:
            return _Standing(lesson, 0, 1, "not marked yet", "")
        (right, asked), seed = max(own)
        words = f"{right} of {asked} right (seed {seed})"
        return _Standing(lesson, right, asked, words, "" if right < asked else None)
    names = [name for name in lesson.exercises if name in EXERCISES]
    done = sum(name in work["done"] for name in names)
    resume_at: str | None = ""
    if done:
        left = (name for name in names if name not in work["done"] and name not in lesson.optional)
        resume_at = next((lesson.exercises[name] for name in left), None)
    words = f"{done} of {len(names)} done" if names else "no exercises"
    return _Standing(lesson, done, len(names), words, resume_at)


def _next_step(standings: list[_Standing], work: record.Work) -> tuple[str | None, str]:
    """The notebook to go on with, and HTML that says so. The learner stays on the branch of the
    exercise that they finished last."""
    places = {name: n for n, s in enumerate(standings) for name in s.lesson.exercises}
    here = next((places[name] for name in reversed(work["done"]) if name in places), 0)
    branch = BRANCH_OF[standings[here].lesson.file]
    for lesson, *_, heading in standings[here:]:
        if heading is not None and BRANCH_OF[lesson.file] == branch:
            words = lesson.title if heading in ("", lesson.title) else f"{lesson.title} ({heading})"
            return lesson.file, f"Next: {link(words, lesson.file, heading)}"
    for standing in standings:
        if standing.total and standing.resume_at is not None:
            return standing.lesson.file, f"You have reached the end of “{branch}”. Choose by need:"
    return None, "You have reached the end of the course."


def _table(standings: list[_Standing]) -> str:
    rows = ""
    for branch, own in groupby(standings, lambda standing: BRANCH_OF[standing.lesson.file]):
        rows += f'<tr><th colspan="3" style="text-align: left">{branch.capitalize()}</th></tr>'
        for lesson, done, total, words, _ in own:
            bar = f'<progress value="{done}" max="{total}"></progress>' if total else ""
            cells = link(lesson.title, lesson.file), bar, markup.escape(words)
            rows += "<tr>" + "".join(f'<td style="padding-left: 16px">{c}</td>' for c in cells)
    return f'<table style="margin: 6px 0">{rows}</table>'


class _Page(anywidget.AnyWidget):  # type: ignore[misc]
    """HTML that sends a message whenever it comes into view."""

    _esm = Path(__file__).with_name("overview.js").read_text(encoding="utf-8")
    value: Any = traitlets.Unicode().tag(sync=True)


class Progress(Panel):
    """The learner's standing in each lesson, kept current. `line` is the whole of it in one line,
    and `next` the file of the notebook to go on with."""

    def __init__(self) -> None:
        self._page = _Page()
        super().__init__([self._page, row(button("Refresh", self.refresh))])
        self.add_class("wnb-progress")
        self._page.on_msg(lambda *_: self.refresh())
        record.watchers[Path.cwd()] = self.refresh
        self.refresh()

    def refresh(self) -> None:
        """Read the learner's notebooks and their work again."""
        work, trouble = record.load()
        standings = [_standing(lesson, work) for lesson in lessons()]
        parts = sorted(f"{s.lesson.file[:2]}: {s.words}" for s in standings if s.total)
        self.line = f"WhoIsWho course. {'; '.join(parts)}."
        self.next, step = _next_step(standings, work)
        warning = markup.box(markup.escape(trouble), colours.WRONG) if trouble else ""
        self._page.value = warning + markup.box(
            f"<b>{step}</b>{_table(standings)}{markup.muted('A line to hand to a mentor:')}"
            f'<code style="user-select: all; white-space: normal">{markup.escape(self.line)}</code>'
        )

    def __repr__(self) -> str:
        return self.line

    def without_kernel(self) -> tuple[dict[str, Any], dict[str, Any]]:
        return {"text/plain": f"{RUN_ALL} to see what you have done, and what is next."}, {}


def progress() -> Progress:
    """Show what is done in each notebook and what is next, with a line to hand to a mentor."""
    return Progress()
