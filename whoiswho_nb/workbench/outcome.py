"""What comes of a state: a score, a comparison, checked submissions, or the reason for none."""

import warnings
from collections.abc import Callable, Hashable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from whoiswho_nb import api
from whoiswho_nb.errors import InputError, ScoreWarning, UnlabelledError
from whoiswho_nb.notes import Note
from whoiswho_nb.words import quote
from whoiswho_nb.inputs.columns import Vocabulary
from whoiswho_nb.reading.sources import Document, load, locate
from whoiswho_nb.inputs.tables import Table
from whoiswho_nb.results import Comparison, Result
from whoiswho_nb.results.checked import Checked
from whoiswho_nb.scoring.tasks import aliases
from whoiswho_nb.workbench.state import ROLES, Slot, State

CHECK_OPTIONS = ("task", "prediction_columns", "na_values", "high_score")
# What something was parsed for, followed by the identities of the slots that it came from.
Key = tuple[Hashable, ...]


class Columns(NamedTuple):
    """A table's headings, and those of the user's choices that apply to it."""

    headings: list[str]
    chosen: Mapping[str, str | None]


@dataclass
class Outcome:
    """What a state gave: results, checked submissions, an error, or the role that is `lacking`.

    `results` and `checked` are by model, and `places` gives each model's place, such as
    "prediction 2". `tables` has each place that holds a table. `unused` says why the metadata or
    the profiles were left out.
    """

    results: dict[str, Result] = field(default_factory=dict)
    comparison: Comparison | None = None
    checked: dict[str, Checked] = field(default_factory=dict)
    error: Exception | None = None
    lacking: str = ""
    places: dict[str, str] = field(default_factory=dict)
    tables: dict[str, Columns] = field(default_factory=dict)
    unused: dict[str, InputError] = field(default_factory=dict)

    def arguments(self, state: State, place: str) -> dict[str, Any]:
        """The options with which the prediction at `place` is scored."""
        own: dict[str, Any] = {"high_score": state.slots[place].own.high_score}
        for option, file in (("truth_columns", "truth"), ("prediction_columns", place)):
            own[option] = self.tables[file].chosen if file in self.tables else None
        return state.settings.arguments() | {name: value for name, value in own.items() if value}

    def shared_arguments(self, state: State) -> dict[str, Any] | None:
        """The options of every model, or None if they differ."""
        first, *others = (self.arguments(state, place) for place in self.places.values())
        return first if all(other == first for other in others) else None

    def doubts(self) -> dict[Note, list[str]]:
        """Each doubt, with the models that it is about."""
        found: dict[Note, list[str]] = {}
        for model, shown in (self.results or self.checked).items():
            for note in shown.notes:
                if note.doubt:
                    found.setdefault(note, []).append(model)
        return found

    def pools_names(self) -> bool:
        """Whether an SND truth was read as one name, though it has a column that may hold names."""
        truths = [r._scored.aligned.truth for r in self.results.values() if r.task == "snd"]
        if not truths or not (headings := truths[0].headings) or self.doubts():
            return False
        return bool(headings.unread) and "name" not in {*headings.read, *headings.named}


class CachingScorer:
    """Scores states. It keeps their files parsed, so that another option costs only the scoring."""

    def __init__(self) -> None:
        self._parsed: dict[Key, Any] = {}
        self._in_use: dict[Key, Any] = {}

    def forget_paths(self) -> None:
        """Have every path read again, even if its file seems unchanged."""
        self._parsed = {key: kept for key, kept in self._parsed.items() if not _has_path(key)}

    def outcome(self, state: State) -> Outcome:
        """Score `state`. Nothing is raised: an error is part of the outcome."""
        outcome, self._in_use = Outcome(), {}
        with warnings.catch_warnings(action="ignore", category=ScoreWarning):
            try:
                self._fill(outcome, state)
            except Exception as error:  # a callback's exception would appear nowhere
                outcome.error = error
        for shown in (outcome.comparison, *outcome.results.values(), *outcome.checked.values()):
            if shown is not None:
                shown._word_for("workbench")
        # After an error, the inputs that were not reached stay parsed.
        current = {_identity(slot) for slot in state.slots.values()}
        unreached = {
            k: kept for k, kept in self._parsed.items() if outcome.error and set(k[1:]) <= current
        }
        self._parsed = unreached | self._in_use
        return outcome

    def _document(self, slot: Slot, role: str) -> Document:
        key, named = (role, _identity(slot)), slot.own.columns
        words = Vocabulary(aliases(), named, f"{role}_columns")
        named_then, parsed = self._parsed.get(key, ({}, None))
        document = load(parsed or slot.source(), role, words)
        # A header that has none of our words may be found only once its headings are named.
        if parsed and named != named_then and _applying(named, document) != named:
            document = load(slot.source(), role, words)
        self._in_use[key] = named, document
        return document

    def _fill(self, outcome: Outcome, state: State) -> None:
        files = {place: state.slots[place] for place in ("truth", *state.predictions)}
        _refuse_lost(files.values())
        given = {}
        for place, slot in files.items():
            if slot.source() is not None:
                given[place] = document = self._document(slot, place.split()[0])
                # A heading that was typed in Python is insisted on, as it may be a slip.
                named = slot.own.columns
                chosen = named if slot.from_python else _applying(named, document)
                if chosen or isinstance(document.content, Table):
                    outcome.tables[place] = Columns(getattr(document.content, "header", []), chosen)
        truth = given.pop("truth", None)
        if not truth or not given:
            outcome.lacking = "prediction" if truth else "truth"
            return
        names = api.model_names([locate(files[place].source(), "")[0] for place in given])
        outcome.places = dict(zip(names, given, strict=True))
        inputs = outcome, state, truth, dict(zip(names, given.values(), strict=True))
        try:
            _if_it_serves("metadata", partial(self._score, *inputs), outcome, state)
        except UnlabelledError:
            _if_it_serves("profiles", partial(self._check, *inputs), outcome, state)

    def _score(
        self, outcome: Outcome, state: State, truth: Document, models: dict[str, Any], extra: Slot
    ) -> None:
        """Models with the same options are scored in one run, which reads the metadata once."""
        files = [key[1] for key in self._in_use if key[0] in ROLES]

        def run(function: Callable[..., Any], given: Any, label: str, **options: Any) -> Any:
            # Of the metadata only these papers are kept, so it is read again when they can change.
            read = [options.get(o) for o in ("na_values", "truth_columns", "prediction_columns")]
            key = repr((label, read)), _identity(extra), *files
            done = function(truth, given, metadata=self._parsed.get(key, extra.source()), **options)
            result = done if isinstance(done, Result) else next(iter(done.results.values()))
            if result._titles:
                self._in_use[key] = result._titles.metadata
            return done

        if len(models) > 1 and (shared := outcome.shared_arguments(state)) is not None:
            outcome.comparison = run(api.compare, models, "all", **shared)
        else:
            results = {
                model: run(api.score, models[model], p, **outcome.arguments(state, p))
                for model, p in outcome.places.items()
            }
            outcome.comparison = api.compare(truth, results) if len(results) > 1 else None
        outcome.results = outcome.comparison.results if outcome.comparison else results

    def _check(
        self, outcome: Outcome, state: State, truth: Document, models: dict[str, Any], extra: Slot
    ) -> None:
        profiles = None if extra.source() is None else self._document(extra, "profiles")
        unlabelled, checked = truth._replace(role="input"), {}
        for model, place in outcome.places.items():
            arguments = outcome.arguments(state, place).items()
            options = {name: value for name, value in arguments if name in CHECK_OPTIONS}
            checked[model] = api.check_submission(
                unlabelled, models[model], profiles=profiles, **options
            )
        outcome.checked = checked


def _if_it_serves(place: str, work: Callable[[Slot], None], outcome: Outcome, state: State) -> None:
    """Do `work` with the metadata or the profiles, or without them if only they are at fault."""
    try:
        _refuse_lost([slot := state.slots[place]])
        work(slot)
    except InputError as error:
        if slot.source() is None:
            raise
        work(Slot())
        outcome.unused[place] = error


def _refuse_lost(slots: Iterable[Slot]) -> None:
    if lost := [f"{quote(slot.name)} {slot.held}" for slot in slots if slot.kind == "lost"]:
        raise InputError(" ".join(lost))


def _applying(named: Mapping[str, str | None], document: Document) -> dict[str, str | None]:
    """Those of the chosen headings that the document has."""
    if not isinstance(table := document.content, Table):
        return {}
    return {column: h for column, h in named.items() if h is None or column in table.columns}


def _identity(slot: Slot) -> Hashable:
    """Changes whenever the slot's content may have."""
    with suppress(OSError, ValueError):
        if slot.kind == "path" and slot.source() and (path := locate(slot.source(), "")[2]):
            return path, path.stat().st_mtime_ns, path.stat().st_size
    return slot.identity


def _has_path(key: Key) -> bool:
    return any(isinstance(identity, tuple) for identity in key[1:])
