"""What comes of a state: a score, a comparison, checked submissions, or the reason for none."""

import warnings
from collections.abc import Hashable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from whoiswho_nb import api
from whoiswho_nb.core.errors import InputError, ScoreWarning, UnlabelledError
from whoiswho_nb.core.phrases import quote
from whoiswho_nb.inputs.columns import Vocabulary
from whoiswho_nb.inputs.documents import Document, load, locate
from whoiswho_nb.inputs.tables import Table
from whoiswho_nb.results import Comparison, Result
from whoiswho_nb.results.checked import Checked
from whoiswho_nb.scoring.tasks import aliases
from whoiswho_nb.widgets.state import ROLES, Slot, State

CHECK_OPTIONS = ("task", "prediction_columns", "na_values")
# What something was parsed for, followed by the identities of the slots that it came from.
Key = tuple[Hashable, ...]


@dataclass
class Outcome:
    """What a state gave: results, checked submissions, an error, or the role that is `lacking`.

    `results` and `checked` are by model. `places` gives each model's place, such as "prediction 2",
    and `headings` the headings of each role's tables.
    """

    results: dict[str, Result] = field(default_factory=dict)
    comparison: Comparison | None = None
    checked: dict[str, Checked] = field(default_factory=dict)
    error: Exception | None = None
    lacking: str = ""
    places: dict[str, str] = field(default_factory=dict)
    headings: dict[str, list[str]] = field(default_factory=dict)

    def shown(self) -> list[Comparison | Result | Checked]:
        """What stands on screen with its notes: the comparison, or else each model's outcome."""
        if self.comparison:
            return [self.comparison]
        return [*self.results.values(), *self.checked.values()]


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
        for shown in outcome.shown():
            shown._word_for("workbench")
        # After an error, the inputs that were not reached stay parsed.
        current = {_identity(slot) for slot in state.slots.values()}
        unreached = {
            k: kept for k, kept in self._parsed.items() if outcome.error and set(k[1:]) <= current
        }
        self._parsed = unreached | self._in_use
        return outcome

    def _document(
        self, slot: Slot, role: str, named: Mapping[str, str] | None = None
    ) -> Document | None:
        if (source := slot.source()) is None:
            return None
        key, words = (role, _identity(slot)), Vocabulary(aliases(), named, f"{role}_columns")
        document: Document | None = self._parsed.get(key)
        # A header that has none of our words may be found only once its headings are named.
        if not document or not set((named or {}).values()) <= set(_headings(document)):
            document = load(source, role, words)
        self._in_use[key] = document
        return document

    def _fill(self, outcome: Outcome, state: State) -> None:
        options, slots = state.settings.arguments(), state.slots
        if lost := [f"{quote(s.name)} {s.held}" for s in slots.values() if s.kind == "lost"]:
            raise InputError(" ".join(lost))
        truth = self._document(slots["truth"], "truth", options.get("truth_columns"))
        named = options.get("prediction_columns")
        found = {p: self._document(slots[p], "prediction", named) for p in state.predictions}
        given = {place: document for place, document in found.items() if document}
        for role, documents in zip(ROLES, ([truth], given.values()), strict=True):
            headings = (heading for one in documents if one for heading in _headings(one))
            outcome.headings[role] = list(dict.fromkeys(filter(None, headings)))
        if not truth or not given:
            outcome.lacking = "prediction" if truth else "truth"
            return
        files = [locate(slots[place].source(), "")[0] for place in given]
        outcome.places = dict(zip(api.model_names(files), given, strict=True))
        models = {model: given[place] for model, place in outcome.places.items()}

        # Of the metadata only these papers are kept, so it is read again when they can change.
        depends_on = [options.get(o) for o in ("na_values", "truth_columns", "prediction_columns")]
        key = repr(depends_on), _identity(slots["metadata"]), *(key[1] for key in self._in_use)
        metadata = self._parsed.get(key, slots["metadata"].source())
        try:
            if len(models) > 1:
                outcome.comparison = api.compare(truth, models, metadata=metadata, **options)
                outcome.results = outcome.comparison.results
            else:
                outcome.results = {
                    m: api.score(truth, d, metadata=metadata, **options) for m, d in models.items()
                }
        except UnlabelledError:
            options = {name: options.get(name) for name in CHECK_OPTIONS}
            profiles = self._document(slots["profiles"], "profiles")
            outcome.checked = {
                model: api.check_submission(
                    truth._replace(role="input"), document, profiles=profiles, **options
                )
                for model, document in models.items()
            }
        else:
            if titles := next(iter(outcome.results.values()))._titles:
                self._in_use[key] = titles.metadata


def _headings(document: Document) -> list[str]:
    return document.content.header if isinstance(document.content, Table) else []


def _identity(slot: Slot) -> Hashable:
    """Changes whenever the slot's content may have."""
    with suppress(OSError, ValueError):
        if slot.kind == "path" and slot.source() and (path := locate(slot.source(), "")[2]):
            return path, path.stat().st_mtime_ns, path.stat().st_size
    return slot


def _has_path(key: Key) -> bool:
    return any(isinstance(identity, tuple) for identity in key[1:])
