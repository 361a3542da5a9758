"""What a learner has done, and what comes next."""

import re
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import anywidget
import traitlets

from whoiswho_nb.course import tally
from whoiswho_nb.course.content import EXERCISES
from whoiswho_nb.course.contents import Lesson, lessons, link, section_link
from whoiswho_nb.course.marking import record
from whoiswho_nb.course.marking.history import Grade
from whoiswho_nb.course.route import BRANCH_OF
from whoiswho_nb.showing import colours, markup
from whoiswho_nb.workbench.parts import RUN_ALL, Panel, button, row


class _Standing(NamedTuple):
    """How much of a lesson is done, out of how much, and the same in words. `resume_at` is the
    heading to go on from: "" for the top, and None once nothing but optional work is left."""

    lesson: Lesson
    done: int
    total: int
    words: str
    resume_at: str | None


def _standing(lesson: Lesson, work: record.Work) -> _Standing:
    if test := re.search(rf"course\.({'|'.join(tally.TESTS)})\(", lesson.code):
        if not (sittings := tally.sittings(test[1], work)):
            return _Standing(lesson, 0, 1, "not marked yet", "")
        done, asked = max((sitting.done, sitting.asked) for sitting in sittings)
        words = tally.best_and_latest(sittings)
        return _Standing(lesson, done, asked, words, "" if done < asked else None)
    names = [name for name in lesson.exercises if name in EXERCISES]
    finished = set(names).intersection(tally.done_exercises(work))
    resume_at: str | None = ""
    if finished:
        left = (name for name in names if name not in finished | lesson.optional)
        resume_at = next((lesson.exercises[name] for name in left), None)
    words = f"{len(finished)} of {len(names)} done" if names else "no exercises"
    if tried := tally.tried_exercises(names, work):
        if len(tried) > len(finished):
            words += f", {len(tried)} tried"
        words += f" ({tally.in_words(tried.values())})"
    return _Standing(lesson, len(finished), len(names), words, resume_at)


def _next_step(standings: list[_Standing], work: record.Work) -> tuple[str | None, str]:
    """The notebook to go on with, and HTML that says so. The learner stays on the branch of the
    exercise that they finished last."""
    places = {name: n for n, s in enumerate(standings) for name in s.lesson.exercises}
    done = tally.done_exercises(work)
    here = next((places[name] for name in reversed(done) if name in places), 0)
    branch = BRANCH_OF[standings[here].lesson.file]
    for lesson, *_, heading in standings[here:]:
        if heading is not None and BRANCH_OF[lesson.file] == branch:
            words = lesson.title if heading in ("", lesson.title) else f"{lesson.title} ({heading})"
            label = "Still open" if heading else "Next"
            return lesson.file, f"{label}: {link(words, lesson.file, heading)}"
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


def _reread(standings: list[_Standing], work: record.Work) -> str:
    """HTML for the topics that went wrong, with a new seed for those of each test."""
    wrong = [
        getattr(EXERCISES[name], "section", "")
        or f"Lesson {lesson.file[:2]}, {lesson.exercises[name]}"
        for lesson, *_ in standings
        for name, how in tally.tried_exercises(lesson.exercises, work).items()
        if how == Grade.WRONG
    ]
    page = _topics("Exercises that are still wrong", list(dict.fromkeys(wrong)))
    for test in tally.TESTS:
        sittings = tally.sittings(test, work)
        if topics := tally.weak_topics(sittings):
            seed, numbers = tally.retake(test, sittings)
            page += _topics(f"What went wrong in {test}", topics) + (
                f"Then run <samp>course.{test}(seed={seed}).form()</samp> for new numbers, and "
                f"answer question{'s' if len(numbers) > 1 else ''} {', '.join(map(str, numbers))}."
            )
    return markup.box(page) if page else ""


def _topics(title: str, sections: list[str]) -> str:
    if not sections:
        return ""
    links = "".join(f"<li>{section_link(section)}</li>" for section in sections)
    return f'<div><b>{title}.</b> Reread:</div><ul style="margin: 4px 0">{links}</ul>'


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
        page = warning + markup.box(
            f"<b>{step}</b>{_table(standings)}{markup.muted('A line to hand to a mentor:')}"
            f'<code style="user-select: all; white-space: normal">{markup.escape(self.line)}</code>'
        )
        self._page.value = page + _reread(standings, work)

    def __repr__(self) -> str:
        return self.line

    def without_kernel(self) -> tuple[dict[str, Any], dict[str, Any]]:
        return {"text/plain": f"{RUN_ALL} to see what you have done, and what is next."}, {}


def progress() -> Progress:
    """Show what is done in each notebook, what is next, a line to hand to a mentor, and the
    topics to reread."""
    return Progress()
