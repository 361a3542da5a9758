"""What `compare` returns."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import fields, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import pandas as pd

from whoiswho_nb.comparing import pairs, wording
from whoiswho_nb.comparing.same_truth import require_comparable
from whoiswho_nb.core.advice import Caller
from whoiswho_nb.core.aligned import Options
from whoiswho_nb.core.errors import InputError
from whoiswho_nb.core.phrases import printable, quote
from whoiswho_nb.inputs.documents import Source, load
from whoiswho_nb.results import report
from whoiswho_nb.results.exports import Exportable
from whoiswho_nb.results.result import Result, lookup
from whoiswho_nb.scoring.pipeline import run
from whoiswho_nb.scoring.reading import Reading
from whoiswho_nb.scoring.tasks import task_name
from whoiswho_nb.views import markup, summary

if TYPE_CHECKING:
    from whoiswho_nb.views.canvas import Picture


class Comparison(Exportable):
    """Two or more models on one truth.

    Attributes
    ----------
    task : {"snd", "rnd", "ind"}
    metric : str
        The metric that is compared.
    table : DataFrame
        A row per model, in the order given.
    pairs : DataFrame
        A row per pair: `a`, `b`, `difference` (a - b), its 95% interval from `low` to `high`,
        `p_value`, and a's `wins`, `ties` and `losses`.
    results : dict
        Each model's `Result`, on the papers that were compared.
    notes : list
    """

    def __init__(self, compared: pairs.Compared, results: dict[str, Result]) -> None:
        self._compared = compared
        self._input_paths = [path for result in results.values() for path in result._input_paths]
        self._inputs = {"truth": next(iter(results.values()))._inputs["truth"]} | {
            f"model {model}": result._inputs["prediction"] for model, result in results.items()
        }
        self.task, self.metric = compared.about.task, compared.about.headline
        self.table = pairs.model_table(compared)
        self.pairs = compared.pairs.copy()
        self.notes = list(compared.notes)
        self.results = {
            model: Result(scored, results[model]._run, results[model]._model)
            for model, scored in compared.models.items()
        }

    @cached_property
    def leaderboard(self) -> pd.DataFrame:
        """`table`, best first, with `rank`, the 95% interval, and the p-value against the best."""
        return pairs.leaderboard(self._compared)

    @property
    def verdict(self) -> str:
        """One sentence on whether the highest-scoring model is really better."""
        return wording.verdict(self._compared)

    def _pair(self, before: object, after: object) -> tuple[str, str]:
        a, b = (
            None if model is None else lookup(printable(str(model)), self.results, "model")
            for model in (before, after)
        )
        a = next(model for model in self.results if model != b) if a is None else a
        return a, next(model for model in self.results if model != a) if b is None else b

    def _about_pair(self, before: str, after: str) -> Comparison:
        """The same comparison, with exports that go from one model to the other."""
        models = {m: self._compared.models[m] for m in (before, after, *self.results)}
        return Comparison(
            replace(self._compared, models=models, pair_chosen=before != after), self.results
        )

    def changes(self, before: object = None, after: object = None) -> pd.DataFrame:
        """Which names or authors a second model fixed and broke; by default, of the first two."""
        return pairs.changes(self._compared, *self._pair(before, after))

    def plot(self, before: object = None, after: object = None, *, ax: object = None) -> Picture:
        """A matplotlib Figure of `changes`; for more than two models and no pair, a dot plot."""
        from whoiswho_nb.comparing import figures

        if before is None and after is None and len(self.results) > 2:
            return figures.dot_plot(self._compared, ax)
        if len(set(pair := self._pair(before, after))) < 2:
            raise InputError("Name two different models.")
        return figures.differences(self._compared, *pair, ax)

    def to_dict(self) -> dict[str, Any]:
        """What `whoiswho-nb compare --json` prints."""

        def records(frame: pd.DataFrame) -> object:
            return frame.astype(object).where(frame.notna(), None).to_dict("records")

        return {
            "task": self.task,
            "models": self.table.reset_index().to_dict("records"),
            "pairs": records(self.pairs),
            "notes": [note.to_dict() for note in self.notes],
            "leaderboard": records(self.leaderboard.reset_index()),
            "reading": summary.reading(self._compared.first, self._inputs),
            "metric": self.metric,
        }

    def _word_for(self, caller: Caller) -> None:
        self.notes = [note.worded_for(caller) for note in self.notes]
        self._compared = replace(self._compared, notes=self.notes)
        for result in self.results.values():
            result._word_for(caller)

    def _page(self) -> str:
        return report.comparison_page(self._compared, self._repr_html_(), self.plot().as_html())

    def _tables(self) -> dict[str, pd.DataFrame]:
        first, *others = self.results
        changes = {(first, other): self.changes(first, other) for other in others}
        return {
            "models": self.table,
            "pairs": self.pairs,
            "by_unit": self._compared.by_unit,
            "leaderboard": self.leaderboard,
            "changes": pd.concat(changes, names=["before_model", "after_model"]).reset_index(),
            "verdict": report.verdict_table(self._compared, self._inputs),
        }

    def __repr__(self) -> str:
        return wording.as_text(self._compared, self._inputs)

    def _repr_html_(self) -> str:
        return markup.doubts(self.notes) + wording.as_html(self._compared, self._inputs)


def as_results(
    truth: Source,
    models: Mapping[str, Source | Result],
    reading: Reading,
    options: Options,
    metadata: Source | None,
) -> dict[str, Result]:
    """Score each model that is not a result yet, and make sure that all can be compared."""
    given = {model: one for model, one in models.items() if isinstance(one, Result)}
    sources = {model: one for model, one in models.items() if not isinstance(one, Result)}
    if sources:
        done = run(truth, sources, reading, options, metadata)
        true_side = next(iter(done.models.values())).aligned.truth
        results = given | {m: Result(scored, done, m) for m, scored in done.models.items()}
    else:
        results, first = given, next(iter(given.values()))
        _refuse_new_options(given, reading, options, metadata)
        true_side = first._task.read_truth(load(truth, "truth", first._run.reading.words("truth")))
    if given:
        require_comparable(true_side, {model: results[model]._scored for model in models})
    return {model: results[model] for model in models}


def _as_text(*settings: Reading | Options) -> set[tuple[str, str]]:
    """Each option's name and value. As text, lists and arrays can be compared too."""
    return {(f.name, repr(getattr(own, f.name))) for own in settings for f in fields(own)}


def _refuse_new_options(
    results: Mapping[str, Result], reading: Reading, options: Options, metadata: Source | None
) -> None:
    """Where every model is a result, an option that they did not have would go unused."""
    reading = replace(reading, task=reading.task and task_name(reading.task))
    asked = _as_text(reading, options) - _as_text(Reading(), Options())
    for model, result in results.items():
        own_reading = replace(result._run.reading, task=result.task)
        had = _as_text(own_reading, result._scored.aligned.options)
        unused = sorted(name for name, _ in asked - had)
        if metadata is not None:
            unused.insert(0, "metadata")
        if unused:
            raise InputError(
                f"The model {quote(model)} is a result, and keeps the options that it had. "
                f"Pass {unused[0]}= to score instead."
            )
