"""What `check_submission` returns."""

import json
from pathlib import Path
from typing import Any

from whoiswho_nb.core.advice import Caller
from whoiswho_nb.core.errors import InputError
from whoiswho_nb.core.notes import Note, in_order
from whoiswho_nb.core.phrases import counted
from whoiswho_nb.core.saving import write_whole
from whoiswho_nb.core.task import Submission
from whoiswho_nb.inputs.documents import Document
from whoiswho_nb.results.exports import StrPath, refuse_inputs
from whoiswho_nb.views import colours, markup, summary


class Checked:
    """What a check of a submission found. It is true if there are no problems.

    Attributes
    ----------
    task : {"snd", "rnd", "ind"}
    ok : bool
    problems : list
        Notes on what must be mended.
    notes : list
        Notes on what is legal, but odd.
    """

    def __init__(self, task: str, found: Submission, documents: list[Document]) -> None:
        self.task, self.ok = task, not found.problems
        self.problems, self.notes = in_order(found.problems), in_order(found.notes)
        self._content, self._paths = found.content, [d.path for d in documents if d.path]
        self._remarks = ["; ".join(f"{d.role}: {d.label}" for d in documents)]
        if (headings := found.prediction.headings) and not headings.plain:
            self._remarks.append(f"Read the prediction's {headings}")

    def __bool__(self) -> bool:
        return self.ok

    def to_json(self, path: StrPath | None = None) -> str | None:
        """Write the prediction as the organisers' scorer reads it. With no path, return it."""
        if not self.ok:
            problems = " ".join(map(str, self.problems))
            raise InputError(f"The submission has problems, so it is not written. {problems}")
        text = json.dumps(self._content, allow_nan=False)
        if path is None:
            return text
        refuse_inputs([path := Path(path).expanduser()], self._paths)
        write_whole(path, text.encode())
        return None

    def to_dict(self) -> dict[str, Any]:
        """What `whoiswho-nb check --json` prints."""
        lists = {
            name: list(map(Note.to_dict, getattr(self, name))) for name in ("problems", "notes")
        }
        return {"task": self.task, "ok": self.ok, **lists}

    def _word_for(self, caller: Caller) -> None:
        self.notes = [note.worded_for(caller) for note in self.notes]

    def _headline(self) -> str:
        found = "no problems" if self.ok else counted(len(self.problems), "problem")
        return f"{self.task.upper()} submission: {found}"

    def __repr__(self) -> str:
        lines = [self._headline(), *(f"problem: {problem}" for problem in self.problems)]
        lines += self._remarks + summary.notes_text(self.notes)
        return summary.doubts_text(self.notes) + "\n  ".join(lines)

    def _html(self) -> str:
        return markup.box(
            f"<div><b>{self._headline()}</b></div>{markup.bullets(self.problems)}"
            + "".join(map(markup.muted, self._remarks))
            + summary.notes_html(self.notes),
            colours.CORRECT if self.ok else colours.WRONG,
        )

    def _repr_html_(self) -> str:
        return markup.doubts(self.notes) + self._html()
