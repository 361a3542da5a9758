"""What a check, a hint or a solution says back."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from whoiswho_nb.scoring.scored import TASKS
from whoiswho_nb.showing import colours, markup

# The value of each usual wrong answer, with what to say about it.
Slips = Sequence[tuple[Any, str]]

_LOOKS = {True: ("✓ ", colours.CORRECT), False: ("✗ ", colours.WRONG), None: ("", colours.HEADLINE)}


@dataclass(frozen=True, repr=False)
class Feedback:
    """A reply to the learner. `correct` is None where nothing was marked.

    `code` is shown under the `message` in fixed width, and `footer` last, in grey.
    """

    correct: bool | None
    message: str
    code: str = ""
    footer: str = ""

    def __repr__(self) -> str:
        parts = [_LOOKS[self.correct][0] + self.message, self.code, self.footer]
        return "\n".join(filter(None, parts))

    def _repr_html_(self) -> str:
        sign, colour = _LOOKS[self.correct]
        code = "\n".join(map(markup.escape, self.code.splitlines()))
        return markup.box(
            f"<div>{sign}{markup.escape(self.message)}</div>"
            + (f'<pre style="margin: 6px 0">{code}</pre>' if code else "")
            + (markup.muted(self.footer) if self.footer else ""),
            colour,
        )


UNANSWERED = Feedback(None, "Not answered yet.")


def look_alike(task: str, key: str) -> str:
    """What to say of an answer that is the look-alike with this key in `result.alternatives()`."""
    return f"That gives {TASKS[task].LOOK_ALIKES[key]} (the look-alike {key})."


def is_blank(answer: object) -> bool:
    """Whether the answer is still a placeholder: None, `...` or empty text."""
    return answer is None or answer is ... or (isinstance(answer, str) and not answer.strip())
