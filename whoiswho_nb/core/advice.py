"""Advice as data, which each caller words in its own way: an argument, a flag or a control.

An error or a note holds a `Text`: plain words, with the values below among them.

>>> text = ["The file lacks papers. Complete it, or ", Fix("missing", "skip"), "."]
>>> worded(text, "python")
'The file lacks papers. Complete it, or pass missing="skip".'
>>> worded(text, "command")
'The file lacks papers. Complete it, or pass --missing skip.'
"""

import json
import shlex
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from whoiswho_nb.core.phrases import printable, quote, shorten

Caller = Literal["python", "command", "workbench"]
Text: TypeAlias = "str | Option | ByCaller | Sequence[Text]"

# Stands in a fix where the user has to choose the heading.
SOME_HEADING = "HEADING"
# The workbench's label for each option.
CONTROLS = {
    "task": "Task",
    "missing": "Missing papers",
    "high_score": "High score means",
    "na_values": "Absent labels",
    "truth_columns": "Truth columns",
    "prediction_columns": "Prediction columns",
}


@dataclass(frozen=True)
class Option:
    """The mention of an option, by its name as an argument of `score`."""

    name: str

    def words(self, caller: Caller) -> str:
        if caller == "command":
            return "--" + self.name.replace("_", "-").removesuffix("s")
        return self.name if caller == "python" else CONTROLS.get(self.name, self.name)


@dataclass(frozen=True)
class Fix(Option):
    """The advice to give an option this value. The workbench makes a button of it."""

    value: Any

    @property
    def is_whole(self) -> bool:
        """Whether it can be taken as it stands, with no heading left for the user to choose."""
        return not isinstance(self.value, Mapping) or SOME_HEADING not in self.value.values()

    def words(self, caller: Caller) -> str:
        option = super().words(caller)
        if caller == "python":
            literal = json.dumps(self.value, ensure_ascii=False).replace('": null}', '": None}')
            return f"pass {option}={printable(shorten(literal, 200))}"
        return self._as_flags(option) if caller == "command" else self._as_control(option)

    def _values(self) -> list[str]:
        if isinstance(self.value, Mapping):
            return [f"{column}={heading}" for column, heading in self.value.items()]
        return [self.value] if isinstance(self.value, str) else list(self.value)

    def _as_flags(self, flag: str) -> str:
        shown = [shlex.quote(printable(shorten(word, 80))) for word in self._values() or [""]]
        # argparse would take a value that starts with a hyphen for another flag.
        return "pass " + " ".join(f"{flag}{'=' if w[0] == '-' else ' '}{w}" for w in shown)

    def _as_control(self, control: str) -> str:
        if self.name == "official":
            return "turn the official arithmetic off"
        if isinstance(self.value, Mapping):
            ((column, heading),) = self.value.items()
            which = {SOME_HEADING: "a heading", None: "none"}.get(heading) or quote(heading)
            return f"choose {which} for {column} under {control}"
        if not self.value:
            return "tick that such labels are real"
        return f"set {control} to {', '.join(map(quote, self._values()))}"


@dataclass(frozen=True)
class ByCaller:
    """Words that differ by caller. Unless it has its own, the workbench gets the command's."""

    python: Text
    command: Text = ""
    workbench: Text = ""


def pieces(text: Text, caller: Caller) -> Iterator[str | Option]:
    """The words, options and fixes that one caller gets, in their order."""
    if isinstance(text, str | Option):
        yield text
    elif isinstance(text, ByCaller):
        fallback = text.command if caller == "workbench" else ""
        yield from pieces(getattr(text, caller) or fallback, caller)
    else:
        for part in text:
            yield from pieces(part, caller)


def worded(text: Text, caller: Caller) -> str:
    """The text as one caller should read it."""
    return "".join(p if isinstance(p, str) else p.words(caller) for p in pieces(text, caller))
