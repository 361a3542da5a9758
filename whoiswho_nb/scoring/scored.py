"""A joined table, and the score that follows from it. To score other papers, filter the table."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from whoiswho_nb.errors import InputError
from whoiswho_nb.notes import Note
from whoiswho_nb.reading.metadata import Metadata
from whoiswho_nb.reading.side import Side
from whoiswho_nb.reading.values import Flags, Ints, codes
from whoiswho_nb.scoring import ind, rnd, snd
from whoiswho_nb.scoring.options import Options

TASKS: dict[str, Any] = {"snd": snd, "rnd": rnd, "ind": ind}


@dataclass(frozen=True, eq=False)
class Scored:
    """One prediction, scored against the truth.

    `joined` has a row for each paper, key by key. Every task's has these columns:

    - `key`: the name (SND) or the author. Its categories are the keys to be scored.
    - `paper`: the id that was matched. `written` is that id with any `-N` that was stripped.
    - `in_truth` and `in_prediction`: which sides have that paper under that key.
    - `row`: its position among the truth's rows, followed by the prediction's.

    `notes` are about the input. `subset` says what a subset was cut by: "keys" or "papers".
    """

    task: str
    joined: pd.DataFrame
    truth: Side
    prediction: Side
    options: Options
    notes: list[Note]
    metadata: Metadata | None = None
    subset: str = ""

    @property
    def module(self) -> Any:
        """The task's module: `snd`, `rnd` or `ind`."""
        return TASKS[self.task]

    @property
    def skips(self) -> bool:
        """Whether a paper that the prediction lacks stays out of the score."""
        return self.task != "rnd" and self.options.missing != "penalize"

    @cached_property
    def papers(self) -> pd.DataFrame:
        """The rows that are scored. A key whose papers are all skipped drops out."""
        rows, given = self.joined, self.joined["in_prediction"].to_numpy()
        if not self.skips or given.all():
            return rows
        keys = rows["key"].cat.categories
        left = (self._per_key(given) > 0) | (self._per_key(np.ones_like(given)) == 0)
        return rows.assign(key=rows["key"].cat.set_categories(keys[left]))[given]

    def _per_key(self, flagged: Flags) -> Ints:
        """How many of the flagged rows of `joined` each key has."""
        key = self.joined["key"]
        return np.bincount(codes(key)[flagged] + 1, minlength=len(key.cat.categories) + 1)[1:]

    @cached_property
    def keys(self) -> Any:
        """The names (SND) or authors that are scored, as an Index."""
        return self.papers["key"].cat.categories

    @property
    def true_rows(self) -> "pd.Series[int]":
        """Which of the truth's rows a complete prediction would be scored on."""
        return self.joined["row"][self.joined["in_truth"] & self.joined["key"].notna()]

    @cached_property
    def _rows_of(self) -> Any:
        return self.papers.groupby("key", observed=True).indices

    def papers_of(self, key: str) -> pd.DataFrame:
        """The scored rows of one name or author."""
        return self.papers.take(self._rows_of.get(key, []))

    @cached_property
    def counts(self) -> Any:
        """What the task's formula counts for each key. Raises InputError if nothing is left."""
        counts = self.module.count(self.papers) if len(self.papers) else None
        if counts is not None and self.module.weights(counts).any():
            return counts
        (covered, total), needs = self.coverage["papers"], self.module.NEEDS
        if covered < total and self.skips:
            raise InputError(
                f"{self.prediction.origin} leaves nothing to score: among the papers that it "
                f"covers ({covered:,} of {total:,}) there is no {needs}. Cover more of the truth."
            )
        blamed = "The subset" if self.subset else self.truth.origin
        raise InputError(f"{blamed} leaves nothing to score: it has no {needs}.")

    @property
    def weights(self) -> Any:
        """How much each key weighs, in whole numbers."""
        return self.module.weights(self.counts)

    @cached_property
    def metrics(self) -> dict[str, float]:
        """The task's three metrics."""
        return dict(self.module.metrics(self.counts, self.options.official))

    @property
    def value(self) -> float:
        """The headline metric."""
        return self.metrics[self.module.HEADLINE]

    @cached_property
    def table(self) -> pd.DataFrame:
        """A row for each key, with its counts, its weight and its scores."""
        index = pd.Index(self.keys.tolist(), name=self.module.KEY)
        return pd.DataFrame(self.module.table(self), index)

    @cached_property
    def coverage(self) -> dict[str, list[int]]:
        """[covered, total], for the keys (which users know as "groups") and for the papers."""
        is_true, is_given = (self.joined[side].to_numpy() for side in ("in_truth", "in_prediction"))
        true, covered = self._per_key(is_true), is_given
        if self.task == "rnd":  # a paper is covered if anyone was given it
            number = self.joined["number"].to_numpy()
            covered = is_true & (np.bincount(number, is_given) > 0)[number]
        return {
            "groups": [int((self._per_key(is_given) * true > 0).sum()), int((true > 0).sum())],
            "papers": [int(self._per_key(covered).sum()), int(true.sum())],
        }

    def only_keys(self, keys: Any) -> "Scored":
        """The same on some names or authors alone."""
        key = self.joined["key"]
        key = key.cat.set_categories(key.cat.categories[key.cat.categories.isin(keys)])
        # In RND, the rows of other authors still say where a missed paper went.
        rows = self.joined.assign(key=key)[key.notna() | (self.task == "rnd")]
        return replace(self, joined=rows, subset=self.subset or "keys")

    def only_papers(self, wanted: Flags) -> "Scored":
        """The same on some rows of `joined` alone. A key that keeps no true paper drops out."""
        cut = replace(self, joined=self.joined[wanted], subset="papers")
        return cut.only_keys(cut.joined["key"][cut.joined["in_truth"]].dropna().unique().tolist())
