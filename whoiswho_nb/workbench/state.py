"""All that the user has given the workbench. The screen and the score are drawn from this alone."""

import csv
import io
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self

from whoiswho_nb.reading.sources import Upload
from whoiswho_nb.inputs.labels import absent_by_role

Kind = Literal["path", "text", "upload", "object", "sample", "lost"]
ROLES = ("truth", "prediction")
EXTRAS = ("metadata", "profiles")


@dataclass(frozen=True)
class FileSettings:
    """The options that the truth and each prediction have for themselves.

    `columns` gives some of our columns a heading, or None for "there is no such column". Those in
    `for_this_file` lapse with the file. The rest hold for any table that has their heading.
    """

    high_score: str = ""
    columns: Mapping[str, str | None] = field(default_factory=dict)
    for_this_file: tuple[str, ...] = ()

    def with_columns(self, chosen: Mapping[str, Any], advised: bool = False) -> Self:
        """With these headings, of which "" means "automatic".

        Advice, or a "none", must not outlast its file, or it would hide a doubt about the next.
        """
        new = {column: None if h is None else str(h) for column, h in chosen.items()}
        columns = {column: h for column, h in {**self.columns, **new}.items() if h != ""}
        passing = [column for column in self.for_this_file if column not in new]
        passing += [column for column, heading in new.items() if advised or heading is None]
        return replace(self, columns=columns, for_this_file=tuple(passing))

    def for_another_file(self) -> Self:
        """Without what lapses with the file."""
        return self.with_columns(dict.fromkeys(self.for_this_file, ""))


@dataclass(frozen=True, eq=False)
class Slot:
    """One input. `kind` says where its content is.

    A "path" has it in `path`, and a "text" in `text`. An "upload", an "object" or a "sample" has it
    in `held`, under its `name`. A "lost" upload has in `held` the reason why it is not there.
    A copy with other settings of its `own` keeps the `identity`, and so is not parsed again.
    """

    kind: Kind = "path"
    path: str = ""
    text: str = ""
    name: str = ""
    held: Any = None
    own: FileSettings = field(default_factory=FileSettings)
    from_python: bool = False
    identity: object = field(default_factory=object)

    @classmethod
    def holding(cls, source: object) -> Self:
        """The slot for a path or an object that was given in Python."""
        if isinstance(source, str | os.PathLike):
            return cls(path=str(source), from_python=True)
        return cls("object", name=f"a {type(source).__name__}", held=source, from_python=True)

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
    """The options that all files share, as their controls show them."""

    task: str = ""
    missing: str = "error"
    official: bool = False
    absent_in_truth: str = ""
    absent_in_prediction: str = ""
    keep_placeholders: bool = False

    def with_option(self, name: str, value: Any) -> Self:
        """A copy in which one of the arguments of `score` has this value."""
        if name != "na_values":
            return replace(self, **{name: value})
        labels = absent_by_role(value)
        lines: dict[str, Any] = {f"absent_in_{r}": _csv_line(labels.get(r, ())) for r in ROLES}
        return replace(self, **lines, keep_placeholders=not all(labels.values()))

    def arguments(self) -> dict[str, Any]:
        """The arguments of `score` that differ from their defaults."""
        defaults = vars(Settings())
        given = {name: value for name, value in vars(self).items() if value != defaults[name]}
        labels = {role: _csv_cells(given.pop(f"absent_in_{role}", "")) for role in ROLES}
        if not given.pop("keep_placeholders", False):
            labels = {role: own for role, own in labels.items() if own}
        if labels:
            alike = labels.get("truth") == labels.get("prediction")
            given["na_values"] = labels["truth"] if alike else labels
        return given


def _csv_line(cells: Iterable[str]) -> str:
    csv.writer(line := io.StringIO(), lineterminator="").writerow(sorted(cells))
    return line.getvalue()


def _csv_cells(line: str) -> list[str]:
    return list(filter(None, map(str.strip, next(csv.reader([line], skipinitialspace=True)))))


@dataclass(frozen=True)
class State:
    """The slot at each place, and the settings. Its methods give changed copies.

    The places are "truth", "metadata", "profiles", and one or more of "prediction", "prediction 2"
    and so on. `for_these_files` names the settings that lapse with the truth or a prediction.
    """

    slots: Mapping[str, Slot]
    settings: Settings = field(default_factory=Settings)
    for_these_files: frozenset[str] = frozenset()

    @classmethod
    def empty(cls) -> Self:
        """A state with no input and no option."""
        return cls(dict.fromkeys((*ROLES, *EXTRAS), Slot()))

    @property
    def predictions(self) -> list[str]:
        """The places of the predictions, in their order."""
        return [place for place in self.slots if place.startswith("prediction")]

    def with_model(self, slot: Slot) -> Self:
        """With one more prediction, which starts with the headings chosen for the last one."""
        last = self.predictions[-1]
        own = replace(self.slots[last].own.for_another_file(), high_score="")
        place = f"prediction {int(last.removeprefix('prediction') or 1) + 1}"
        return replace(self, slots={**self.slots, place: replace(slot, own=own)})

    def cleared(self, place: str) -> Self:
        """With that place empty, or gone if it is one of several predictions.

        The others keep their numbers, so that a second click on Clear finds nothing to clear.
        """
        state = self.with_slot(place, Slot())
        if place not in self.predictions or len(self.predictions) == 1:
            return state
        return replace(state, slots={p: slot for p, slot in state.slots.items() if p != place})

    def with_slot(self, place: str, slot: Slot) -> Self:
        """With `slot` at `place`, and without what held only for the earlier files."""
        # The sample fits no other truth, but a user's model may well be for the sample's.
        sample = [p for p, old in self.slots.items() if old.kind == "sample" and place == "truth"]
        slots, settings = dict(self.slots), self.settings
        for changed, new in {**dict.fromkeys(sample, Slot()), place: slot}.items():
            slots[changed] = replace(new, own=slots[changed].own.for_another_file())
        if place in EXTRAS:
            return replace(self, slots=slots)
        for name in self.for_these_files:
            settings = settings.with_option(name, getattr(Settings(), name, None))
        return type(self)(slots, settings)

    def choosing(self, name: str, value: object) -> Self:
        """With a field of `Settings` set by its control. That holds until it is set again."""
        option = "na_values" if name.startswith(("absent_in", "keep_placeholders")) else name
        settings = replace(self.settings, **{name: value})  # type: ignore[arg-type]
        return replace(self, settings=settings, for_these_files=self.for_these_files - {option})

    def with_option(
        self, name: str, value: Any, models: Iterable[str] = (), advised: bool = False
    ) -> Self:
        """With an argument of `score` set, for the predictions at the places `models`, or all.

        What a message `advised` on how to read these files lapses with them.
        """
        if name in vars(Settings()) or name == "na_values":
            passing = {name} & {"task", "na_values"} if advised else set()
            settings = self.settings.with_option(name, value)
            return type(self)(self.slots, settings, self.for_these_files | passing)
        slots = dict(self.slots)
        for place in ["truth"] if name == "truth_columns" else models or self.predictions:
            own = slots[place].own
            if name == "high_score":
                own = replace(own, high_score=value or "")
            else:
                own = own.with_columns(value, advised)
            slots[place] = replace(slots[place], own=own)
        return replace(self, slots=slots)
