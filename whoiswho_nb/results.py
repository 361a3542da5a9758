"""What `score`, `compare` and `audit` return. Views are imported on first use."""

from __future__ import annotations

import os
from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from copy import deepcopy
from dataclasses import asdict
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from whoiswho_nb import analysis, metrics
from whoiswho_nb.analysis import comparison
from whoiswho_nb.analysis.audit import Audited
from whoiswho_nb.inputs.values import BadValue, as_id
from whoiswho_nb.messages import InputError, listed, quote
from whoiswho_nb.metrics.scored import GROUP

if TYPE_CHECKING:
    from whoiswho_nb.views.figures.canvas import Picture
    from whoiswho_nb.views.formulas.notation import Explanation

StrPath = str | os.PathLike[str]


def _lookup(key: object, known: Collection[str], noun: str) -> str:
    try:
        text = as_id(key)
    except BadValue:
        text = ""
    if text in known:
        return text
    similar = get_close_matches(text, list(known), 3) or list(known)[:3]
    raise InputError(
        f"No {noun} {quote(str(key))} was scored. Choose among "
        f"{listed([quote(other) for other in similar], len(known))}."
    )


class Exportable(ABC):
    @abstractmethod
    def _page(self) -> str: ...

    @abstractmethod
    def _tables(self) -> dict[str, pd.DataFrame]: ...

    def to_html(self, path: StrPath | None = None) -> str | None:
        """Write one self-contained page. With no path, return it as text."""
        if path is None:
            return self._page()
        Path(path).expanduser().write_text(self._page(), encoding="utf-8")
        return None

    def to_csv(self, folder: StrPath | None = None) -> dict[str, bytes] | None:
        """Write the tables as CSV files that are safe in a spreadsheet.

        With no folder, return each file's name and content.
        """
        from whoiswho_nb.views.report import csv_bytes

        files = {f"{name}.csv": csv_bytes(table) for name, table in self._tables().items()}
        if folder is None:
            return files
        folder = Path(folder).expanduser()
        folder.mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            (folder / name).write_bytes(content)
        return None


class Result(Exportable):
    """A score, with the counts, notes and mistakes behind it.

    Attributes
    ----------
    task : {"snd", "rnd", "ind"}
    value : float
        The headline, as a fraction of 1.
    metrics : dict
        `precision`, `recall` and `f1`; or `auc`, `map` and `map_normal`.
    coverage : dict
        `groups` and `papers`, each as `[covered, total]`.
    notes : list
        What was dropped, merged or reinterpreted. Empty for clean input.
    """

    def __init__(self, scored: metrics.Scored[Any], sources: Mapping[str, str]) -> None:
        self._scored, self._sources = scored, sources
        self._analysis = analysis.TASKS[scored.task]
        self.task, self.value = scored.task, scored.value
        self.metrics = dict(scored.metrics)
        self.coverage = deepcopy(scored.coverage)
        self.notes = list(scored.notes)

    @cached_property
    def table(self) -> pd.DataFrame:
        """A row per name (SND) or author, with its counts, weight and scores."""
        return metrics.TASKS[self.task].table(self._scored)

    def _key(self, key: object) -> str:
        return _lookup(key, self._scored.groups, GROUP[self.task])

    def explain(self, key: object = None) -> Explanation:
        """The formulas with one name's or author's numbers filled in; with no key, the total."""
        from whoiswho_nb.views.formulas import explain

        return explain(self._scored, None if key is None else self._key(key))

    def plot(self, key: object = None) -> Picture:
        """A matplotlib Figure of one name or author; with no key, of the total."""
        from whoiswho_nb.views.figures import plot

        return plot(self._scored, None if key is None else self._key(key))

    def mistakes(self, key: object = None) -> pd.DataFrame:
        """Every mistake, or one name's or author's, largest `gain` first.

        `gain` is the headline after that one repair, less the headline now. Gains do not add up.
        """
        keys = list(self._scored.groups) if key is None else [self._key(key)]
        return analysis.mistakes(self._scored, keys)

    def losses(self) -> pd.Series[float]:
        """The gain from making each name or author perfect, largest first."""
        losses = pd.Series(self._analysis.losses(self._scored), dtype=float, name="gain")
        return losses.rename_axis(GROUP[self.task]).sort_values(ascending=False, kind="stable")

    def papers(self, key: object) -> pd.DataFrame:
        """A row per paper of one name or author, with its `outcome`."""
        return self._analysis.papers(self._scored, self._key(key))

    def alternatives(self) -> pd.Series[float]:
        """The look-alikes: numbers that get reported under this metric's name, but are not it."""
        return pd.Series(self._analysis.alternatives(self._scored), dtype=float)

    def baselines(self) -> pd.Series[float]:
        """The headline of trivial predictions, on the papers that were scored."""
        return pd.Series(self._analysis.baselines(self._scored), dtype=float)

    def to_dict(self) -> dict[str, Any]:
        """What `whoiswho-nb score --json` prints."""
        fields = {name: getattr(self, name) for name in ("task", "value", "metrics", "coverage")}
        return deepcopy(fields) | {"notes": [asdict(note) for note in self.notes]}

    def _page(self) -> str:
        from whoiswho_nb.views.report import score_page

        return score_page(self._scored, self._sources)

    def _tables(self) -> dict[str, pd.DataFrame]:
        from whoiswho_nb.views.report import summary_table

        summary = summary_table(self._scored, self._sources)
        return {"summary": summary, "table": self.table, "mistakes": self.mistakes()}

    def __repr__(self) -> str:
        from whoiswho_nb.views.summary import as_text

        return as_text(self._scored, self._sources)

    def _repr_html_(self, baselines: Mapping[str, float] | None = None) -> str:
        from whoiswho_nb.views.summary import as_html

        return as_html(self._scored, self._sources, baselines)


class Comparison(Exportable):
    """Two or more models on one truth.

    Attributes
    ----------
    task : {"snd", "rnd", "ind"}
    table : DataFrame
        A row per model.
    pairs : DataFrame
        A row per pair: `a`, `b`, `difference` (a - b), its 95% interval from `low` to `high`,
        `p_value`, and a's `wins`, `ties` and `losses`.
    results : dict
        Each model's `Result`, on the papers that were compared.
    notes : list
    """

    def __init__(self, compared: comparison.Compared, truth: str, labels: dict[str, str]) -> None:
        self._compared = compared
        self._sources = {"truth": truth} | {f"model {m}": label for m, label in labels.items()}
        self.task = compared.first.task
        self.table = comparison.model_table(compared)
        self.pairs = compared.pairs.copy()
        self.notes = list(compared.notes)
        self.results = {
            model: Result(scored, {"truth": truth, "prediction": labels[model]})
            for model, scored in compared.models.items()
        }

    @property
    def verdict(self) -> str:
        """One sentence on whether the highest-scoring model is really better."""
        from whoiswho_nb.views.comparison import verdict

        return verdict(self._compared)

    def changes(self, before: str | None = None, after: str | None = None) -> pd.DataFrame:
        """Which names or authors a second model fixed and broke; by default, of the first two."""
        models = list(self.results)
        if before is None:
            before = next(model for model in models if model != after)
        if after is None:
            after = next(model for model in models if model != before)
        pair = (_lookup(model, models, "model") for model in (before, after))
        return comparison.changes(self._compared, *pair)

    def plot(self) -> Picture:
        """A matplotlib Figure of the difference on each name or author."""
        from whoiswho_nb.views.figures.comparison import differences

        return differences(self._compared)

    def to_dict(self) -> dict[str, Any]:
        """What `whoiswho-nb compare --json` prints."""
        pairs = self.pairs.astype(object).where(self.pairs.notna(), None)
        return {
            "task": self.task,
            "models": self.table.reset_index().to_dict("records"),
            "pairs": pairs.to_dict("records"),
            "notes": [asdict(note) for note in self.notes],
        }

    def _page(self) -> str:
        from whoiswho_nb.views.report import comparison_page

        return comparison_page(self._compared, self._sources)

    def _tables(self) -> dict[str, pd.DataFrame]:
        return {"models": self.table, "pairs": self.pairs, "by_unit": self._compared.by_unit}

    def __repr__(self) -> str:
        from whoiswho_nb.views.comparison import as_text

        return as_text(self._compared, self._sources)

    def _repr_html_(self) -> str:
        from whoiswho_nb.views.comparison import as_html

        return as_html(self._compared, self._sources)


class Verdict:
    """What an audit found. It is true if the scorer passed.

    Attributes
    ----------
    passed : bool
    looks_like : str or None
        The key of the look-alike that the scorer computes.
    counterexample : (truth, prediction) or None
        The smallest case on which it failed.
    error : Exception or None
        What it raised on that case.
    """

    def __init__(self, audited: Audited) -> None:
        self._audited = audited
        self.passed = not audited.failures
        self.looks_like = audited.looks_like
        self.counterexample = audited.counterexample
        self.error = audited.error

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        from whoiswho_nb.views.audit import as_text

        return as_text(self._audited)
