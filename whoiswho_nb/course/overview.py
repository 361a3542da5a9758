"""What a learner has done, and what comes next."""

import re
from typing import Any

import ipywidgets as widgets

from whoiswho_nb.course.content import EXERCISES
from whoiswho_nb.course.contents import Lesson, lessons, link
from whoiswho_nb.course.marking import record
from whoiswho_nb.views import colours, markup
from whoiswho_nb.widgets.parts import Panel, button, row


def _standing(lesson: Lesson, work: record.Work) -> tuple[int, int, str] | None:
    """How much of a notebook is done, out of how much, and the same in words."""
    if test := re.search(r"course\.(\w+Test)\(", lesson.code):
        tried = [(m, key.partition(" ")) for key, m in work["marks"].items()]
        own = [(marks, seed) for marks, (kind, _, seed) in tried if kind == test[1]]
        if not own:
            return 0, 1, "not marked yet"
        (right, asked), seed = max(own)
        return right, asked, f"{right} of {asked} right (seed {seed})"
    names = [name for name in lesson.exercises if name in EXERCISES]
    done = sum(name in work["done"] for name in names)
    return (done, len(names), f"{done} of {len(names)} done") if names else None


class Progress(Panel):
    """`line` is the whole of it in one line, and `next` the file of the notebook to go on with."""

    def __init__(self) -> None:
        self._page = widgets.HTML()
        super().__init__([self._page, row(button("Refresh", self.refresh))])
        self.add_class("wnb-progress")
        self.refresh()

    def refresh(self) -> None:
        work, trouble = record.load()
        rows, parts, ahead, furthest = "", [], [], ""
        for lesson in lessons():
            done, total, words = _standing(lesson, work) or (0, 0, "no exercises")
            bar = f'<progress value="{done}" max="{total}"></progress>' if total else ""
            cells = link(lesson.title, lesson.file), bar, markup.escape(words)
            rows += "<tr>" + "".join(f'<td style="padding-right: 16px">{c}</td>' for c in cells)
            if total:
                parts.append(f"{lesson.file[:2]}: {words}")
            furthest = lesson.file if done else furthest
            if done < total:
                left = [h for name, h in lesson.exercises.items() if name not in work["done"]]
                ahead.append((lesson, left[0] if left else ""))
        # What a learner has chosen to pass over comes last.
        ahead.sort(key=lambda step: step[0].file < furthest)
        self.line = f"WhoIsWho course. {'; '.join(parts)}."
        self.next = ahead[0][0].file if ahead else None
        step = "Everything is done."
        if ahead:
            lesson, heading = ahead[0]
            words = lesson.title if heading in ("", lesson.title) else f"{lesson.title} ({heading})"
            step = f"Next: {link(words, lesson.file, heading)}"
        self._page.value = (
            markup.box(markup.escape(trouble), colours.WRONG) if trouble else ""
        ) + markup.box(
            f"<b>{step}</b><table>{rows}</table>{markup.muted('A line to hand to a mentor:')}"
            f'<code style="user-select: all; white-space: normal">{markup.escape(self.line)}</code>'
        )

    def __repr__(self) -> str:
        return self.line

    def without_kernel(self) -> tuple[dict[str, Any], dict[str, Any]]:
        return {"text/plain": "Run this cell to see what you have done, and what is next."}, {}


def progress() -> Progress:
    """Show what is done in each notebook and what is next, with a line to hand to a mentor."""
    return Progress()
