"""All that the user has given the workbench. The screen and the score are drawn from this alone."""

import csv
import io
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self

from whoiswho_nb.inputs.documents import Upload
from whoiswho_nb.inputs.labels import declared_absent

Kind = Literal["path", "text", "upload", "object", "sample", "lost"]
ROLES = ("truth", "prediction")


@dataclass(frozen=True, eq=False)
class Slot:
    """One input. `kind` says where its content is.

    A "path" has it in `path`, and a "text" in `text`. An "upload", an "object" or a "sample" has it
    in `held`, under its `name`. A "lost" upload has in `held` the reason why it is not there.
    """

    kind: Kind = "path"
    path: str = ""
    text: str = ""
    name: str = ""
    held: Any = None

    @classmethod
    def holding(cls, source: object) -> Self:
        """The slot for a path or an object that was given in Python."""
        if source is None or isinstance(source, str | os.PathLike):
            return cls(path=str(source or ""))
        return cls("object", name=f"a {type(source).__name__}", held=source)

    def source(self) -> Any:
        """What `score` takes, or None where the slot is empty."""
        if self.kind == "path":
            return self.path.strip().strip("\"'") or None  # Windows' "Copy as path" adds quotes
        if self.kind == "text":
            content = self.text.encode("utf-8", "surrogatepass")
            return Upload("pasted text", content) if self.text.strip() else None
        return self.held


@dataclass(frozen=True)
class Settings:
    """The options, as their controls show them."""

    task: str = ""
    missing: str = "error"
    high_score: str = "normal"
    official: bool = False
    absent_labels: str = ""
    keep_placeholders: bool = False
    truth_columns: Mapping[str, str] = field(default_factory=dict)
    prediction_columns: Mapping[str, str] = field(default_factory=dict)

    def with_option(self, name: str, value: Any) -> Self:
        """A copy in which one of the arguments of `score` has this value."""
        if name == "na_values":
            labels, line = sorted(declared_absent(value)), io.StringIO()
            csv.writer(line, lineterminator="").writerow(labels)
            keep = value is not None and not labels
            return replace(self, absent_labels=line.getvalue(), keep_placeholders=keep)
        if name.endswith("_columns"):
            value = {column: str(heading) for column, heading in (value or {}).items()}
        return replace(self, **{name: value})

    def arguments(self) -> dict[str, Any]:
        """The arguments of `score` that differ from their defaults."""
        defaults = vars(Settings())
        given = {name: value for name, value in vars(self).items() if value != defaults[name]}
        cells = next(csv.reader([given.pop("absent_labels", "")], skipinitialspace=True))
        labels = list(filter(None, map(str.strip, cells)))
        if given.pop("keep_placeholders", False) or labels:
            given["na_values"] = labels
        return given


@dataclass(frozen=True)
class State:
    """The slot at each place, and the settings. Its methods give changed copies.

    The places are "truth", "metadata", "profiles", "prediction", "prediction 2" and so on.
    `for_these_files` names the options that lapse when the truth or a prediction changes.
    """

    slots: Mapping[str, Slot]
    settings: Settings = field(default_factory=Settings)
    for_these_files: frozenset[str] = frozenset()

    @classmethod
    def empty(cls) -> Self:
        """A state with no input and no option."""
        return cls(dict.fromkeys((*ROLES, "metadata", "profiles"), Slot()))

    @property
    def predictions(self) -> list[str]:
        """The places of the predictions, in their order."""
        return [place for place in self.slots if place.startswith("prediction")]

    def with_predictions(self, given: Iterable[Slot]) -> Self:
        """With these predictions, numbered anew. At least one place stays, even if empty."""
        first, *others = list(given) or [Slot()]
        slots = {place: slot for place, slot in self.slots.items() if place not in self.predictions}
        numbered = {f"prediction {number}": slot for number, slot in enumerate(others, 2)}
        return replace(self, slots=slots | {"prediction": first} | numbered)

    def with_slot(self, place: str, slot: Slot) -> Self:
        """With `slot` at `place`, and without what held only for the earlier files."""
        slots, settings = dict(self.slots), self.settings
        if place == "truth":
            # The sample fits no other truth, but a user's model may well be for the sample's.
            slots = {key: Slot() if old.kind == "sample" else old for key, old in slots.items()}
        if not place.startswith(ROLES):
            return replace(self, slots=slots | {place: slot})
        for name in self.for_these_files:
            settings = settings.with_option(name, getattr(Settings(), name, None))
        return type(self)(slots | {place: slot}, settings)

    def choosing(self, name: str, value: object) -> Self:
        """With a field of `Settings` set by its control. That holds until it is set again."""
        option = "na_values" if name in ("absent_labels", "keep_placeholders") else name
        settings = replace(self.settings, **{name: value})  # type: ignore[arg-type]
        return replace(self, settings=settings, for_these_files=self.for_these_files - {option})

    def taking_advice(self, name: str, value: Any) -> Self:
        """With an option set by a message's button.

        Advice on how to read these files lapses with them, so that it hides no later doubt.
        """
        if name.endswith("_columns"):
            value = getattr(self.settings, name) | value
        passing = {name} - {"missing", "high_score", "official"}
        settings = self.settings.with_option(name, value)
        return replace(self, settings=settings, for_these_files=self.for_these_files | passing)
