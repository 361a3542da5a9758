"""Questions with a place for each answer. The answers outlast the kernel."""

import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from whoiswho_nb.course.contents import section_link
from whoiswho_nb.course.marking import record
from whoiswho_nb.course.marking.choice import Choice
from whoiswho_nb.course.marking.feedback import UNANSWERED, Feedback
from whoiswho_nb.course.marking.history import HINT, SOLUTION, events_of
from whoiswho_nb.course.marking.question import Question
from whoiswho_nb.showing import colours, markup
from whoiswho_nb.workbench.parts import RUN_ALL, Panel

Asked = Question | Choice


def worked(question: Asked) -> Feedback:
    """A question's solution, as a reply to the learner."""
    return Feedback(None, f"Solution: {question.solution.rstrip('.')}.")


def _options(question: Asked) -> Sequence[str]:
    return question.options if isinstance(question, Choice) else []


def as_text(question: Asked) -> str:
    """A question as plain text, with a line for each option."""
    return "\n   - ".join([question.text, *_options(question)])


def _prose(text: str) -> str:
    return re.sub("`(.+?)`", r"<code>\1</code>", markup.escape(text))


class _FormWidget(anywidget.AnyWidget):  # type: ignore[misc]
    """The form in the browser. answer_form.js says what its values hold."""

    _esm = Path(__file__).with_name("answer_form.js").read_text(encoding="utf-8")
    _css = Path(__file__).with_name("answer_form.css").read_text(encoding="utf-8")
    questions: Any = traitlets.List().tag(sync=True)
    entries: Any = traitlets.List().tag(sync=True)
    replies: Any = traitlets.Dict().tag(sync=True)


class AnswerForm(Panel):
    """One question or many, each by the key under which its answer is kept. `summarise` turns the
    feedback, by question number, into the HTML that stands below the questions."""

    def __init__(
        self,
        questions: Mapping[str, Asked],
        summarise: Callable[[dict[int, Feedback]], str] = lambda _: "",
    ) -> None:
        self._keys, self._summarise = dict(enumerate(questions, 1)), summarise
        self._questions = dict(enumerate(questions.values(), 1))
        work, trouble = record.load()
        entries = [[answer.text, answer.marked] for answer in map(work.answer, questions)]
        self.sheet = _FormWidget(questions=list(map(self._drawn, self._questions)), entries=entries)
        self._reply(trouble)
        self.sheet.observe(self._changed, "entries")
        self.sheet.on_msg(self._helped)
        super().__init__([self.sheet])
        self.add_class("wnb-form")

    def _label(self, number: int) -> str:
        if len(self._questions) > 1:
            return f"{number}."
        return "Predict." if isinstance(self._questions[number], Choice) else "Exercise."

    def _drawn(self, number: int) -> dict[str, Any]:
        question = self._questions[number]
        helps = [("Hint", HINT, Feedback(None, f"Hint: {question.hint}")._repr_html_())]
        if isinstance(question, Question):
            helps.append(("Solution", SOLUTION, worked(question)._repr_html_()))
        return {
            "text": f"<b>{self._label(number)}</b> {_prose(question.text)}",
            "options": [(option, _prose(option)) for option in _options(question)],
            "helps": helps,
        }

    def _marks(self) -> dict[int, Feedback]:
        return {
            number: self._questions[number].check(text) if marked else UNANSWERED
            for number, (text, marked) in enumerate(self.sheet.entries, 1)
        }

    def _changed(self, change: Any) -> None:
        """Keep only what changed here: another notebook may have answered the other questions."""
        changes = []
        for number, mark in self._marks().items():
            old, new = change.old[number - 1], change.new[number - 1]
            if old != new and (old[0] or new[0]):
                events = events_of(self._questions[number], mark)
                changes.append(record.Change(self._keys[number], events, tuple(new)))
        self._reply(record.keep(changes))

    def _helped(self, _sheet: object, message: Any, _buffers: object) -> None:
        key = self._keys[message["number"]]
        self._reply(record.keep([record.Change(key, (message["event"],))]))

    def _reply(self, trouble: str) -> None:
        entries, marks, remarks = self.sheet.entries, self._marks(), []
        for (number, mark), (_, marked) in zip(marks.items(), entries, strict=True):
            remark, section = mark._repr_html_() if marked else "", self._questions[number].section
            if mark.correct is False and section:
                remark += markup.box(f"Reread {section_link(section)}.", colours.WRONG)
            remarks.append(remark)
        # A total would mislead while an answer is typed but not yet marked.
        settled = any(remarks) and all(marked or not text for text, marked in entries)
        below = self._summarise(marks) if settled else ""
        below += markup.muted(trouble) if trouble else ""
        self.sheet.replies = {"to": entries, "remarks": remarks, "below": below}

    def without_kernel(self) -> tuple[dict[str, Any], dict[str, Any]]:
        lines, page = [], ""
        for number, question in self._questions.items():
            lines.append(f"{self._label(number)} {as_text(question)}")
            options = "".join(f"<li>{_prose(option)}</li>" for option in _options(question))
            page += f"<p>{self._drawn(number)['text']}</p>"
            page += f"<ul>{options}</ul>" if options else ""
        page = markup.box(page + markup.muted(f"{RUN_ALL} to answer."))
        return {"text/plain": "\n".join(lines), "text/html": page}, {}
