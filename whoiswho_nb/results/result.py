"""What `score` returns."""

from __future__ import annotations

import warnings
from collections.abc import Collection, Iterable, Mapping
from copy import deepcopy
from difflib import get_close_matches
from functools import cached_property
from numbers import Real
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from whoiswho_nb.comparing import pairs, resampling
from whoiswho_nb.core.advice import Caller
from whoiswho_nb.core.errors import InputError, ScoreWarning, require_seed
from whoiswho_nb.core.phrases import describe, listed, quote
from whoiswho_nb.core.scored import Scored
from whoiswho_nb.inputs.values import BadValue, as_id
from whoiswho_nb.results import report
from whoiswho_nb.results.exports import Exportable
from whoiswho_nb.scoring.tasks import TASKS, AnyTask
from whoiswho_nb.scoring.titles import Titles
from whoiswho_nb.views import colours, markup, summary
from whoiswho_nb.views.notation import Explanation

if TYPE_CHECKING:
    from whoiswho_nb.views.canvas import Picture


def lookup(key: object, known: Collection[str], noun: str) -> str:
    """The known id that a user's key stands for, or an InputError that offers similar ones."""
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


class RowsByKey:
    """A frame whose first column is a key, from which one key's rows are quick to get."""

    def __init__(self, frame: pd.DataFrame) -> None:
        self.frame = frame

    @cached_property
    def _rows(self) -> Mapping[Any, Any]:
        return self.frame.groupby(self.frame.columns[0], sort=False).indices

    def of(self, key: str | None) -> pd.DataFrame:
        rows = self.frame if key is None else self.frame.take(self._rows.get(key, []))
        return rows.reset_index(drop=True)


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
    reading : str
        The task, and which heading served as which column.
    """

    def __init__(
        self, scored: Scored, inputs: summary.Inputs, input_paths: list[Path], titles: Titles | None
    ) -> None:
        self._scored, self._inputs, self._input_paths = scored, inputs, input_paths
        self.reading = summary.reading(scored, inputs)
        self.task, self.value = scored.about.task, scored.value
        self.metrics = dict(scored.metrics)
        self.coverage = deepcopy(scored.aligned.coverage)
        self._titles, self.notes = titles, scored.notes + (titles.notes(scored) if titles else [])

    @property
    def _task(self) -> AnyTask:
        return TASKS[self.task]

    @cached_property
    def _position(self) -> dict[str, int]:
        return {key: index for index, key in enumerate(self._scored.keys)}

    def _key(self, key: object) -> str:
        return lookup(key, self._position, self._scored.about.key_noun)

    @cached_property
    def _mistakes(self) -> RowsByKey:
        found = self._task.mistakes(self._scored)
        return RowsByKey(found.sort_values("gain", ascending=False, kind="stable"))

    def _with_titles(self, frame: pd.DataFrame) -> pd.DataFrame:
        return self._titles.beside(frame) if self._titles and "paper" in frame else frame

    def _index(self, key: object) -> int | None:
        return None if key is None else self._position[self._key(key)]

    @cached_property
    def _papers(self) -> RowsByKey:
        return RowsByKey(self._task.papers(self._scored))

    @cached_property
    def _table(self) -> pd.DataFrame:
        return self._scored.table()

    @cached_property
    def table(self) -> pd.DataFrame:
        """A row per name (SND) or author, with its counts, weight and scores."""
        return self._table.copy()  # so that a caller's edits stay out of reports

    def explain(self, key: object = None) -> Explanation:
        """The formulas with one name's or author's numbers filled in; with no key, the total."""
        scored, doubts = self._scored, [note for note in self.notes if note.doubt]
        if key is None:
            return Explanation(summary.headline(scored), *self._task.total_formulas(scored), doubts)
        heading = f"{self.task.upper()}, {scored.about.key_noun} {quote(key := self._key(key))}"
        formulas = self._task.key_formulas(scored, self._position[key])
        return Explanation(heading + summary.conditions(scored), *formulas, doubts)

    def plot(self, key: object = None, *, ax: object = None) -> Picture:
        """A matplotlib Figure of one name or author; with no key, of the total.

        `ax` is an Axes to draw the main panel on, or a list with one for each panel.
        """
        picture = self._task.plot(self._scored, self._index(key), ax)
        if self._scored.doubts and key is not None:  # the total's title says so already
            picture.text(0.005, 0.99, "in doubt", va="top", color=colours.WRONG, weight="bold")
        return picture

    def mistakes(self, key: object = None) -> pd.DataFrame:
        """Every mistake, or one name's or author's, largest `gain` first.

        `gain` is the headline after that one repair, less the headline now. Gains do not add up.
        """
        return self._with_titles(self._mistakes.of(None if key is None else self._key(key)))

    def losses(self) -> pd.Series[float]:
        """The gain from making each name or author perfect, largest first."""
        losses = pd.Series(self._task.losses(self._scored), self._table.index, name="gain")
        return losses.sort_values(ascending=False, kind="stable")

    def papers(self, key: object = None) -> pd.DataFrame:
        """A row per paper, with its `outcome`: of one name or author, or with no key of all."""
        papers = self._with_titles(self._papers.of(None if key is None else self._key(key)))
        return papers if key is None else papers.iloc[:, 1:]

    def confusions(self, key: object = None) -> pd.DataFrame:
        """Who was merged with whom (SND), or whose papers went to whom (RND), most first."""
        return self._task.confusions(self._scored, self._index(key))

    def subset(self, keys: object) -> Result:
        """The result on some names or authors alone, with the weights worked out anew."""
        several = isinstance(keys, Iterable) and not isinstance(keys, str)
        positions = [self._position[self._key(key)] for key in (keys if several else [keys])]  # type: ignore[attr-defined]
        if not positions:
            raise InputError(f"A subset needs at least one {self._scored.about.key_noun}.")
        scored = self._task.measure(self._scored.aligned.only(positions))
        return Result(scored, self._inputs, self._input_paths, self._titles)

    def interval(self, level: float = 0.95, seed: int = 0) -> tuple[float, float]:
        """How far the headline would move on other names or authors: (low, high), by bootstrap."""
        require_seed(seed)
        if not isinstance(level, Real) or not 0 < level < 1:
            raise InputError(f"level must lie between 0 and 1, like 0.95, not {describe(level)}.")
        parts = pairs.unit_parts(self._scored)
        for note in pairs.note_if_rough(parts.index):
            warnings.warn(note.message, ScoreWarning, stacklevel=2)
        (resampled,) = resampling.bootstrap([parts.to_numpy()], self._task.headline, seed)
        return resampling.interval(resampled, level)

    def alternatives(self) -> pd.Series[float]:
        """The look-alikes: numbers that get reported under this metric's name, but are not it."""
        return pd.Series(self._task.alternatives(self._scored), dtype=float)

    def baselines(self) -> pd.Series[float]:
        """The headline of trivial predictions, on the papers that were scored."""
        return pd.Series(self._task.baselines(self._scored), dtype=float)

    def to_dict(self) -> dict[str, Any]:
        """What `whoiswho-nb score --json` prints."""
        fields = {name: getattr(self, name) for name in ("task", "value", "metrics", "coverage")}
        notes = [note.to_dict() for note in self.notes]
        return deepcopy(fields) | {"notes": notes, "reading": self.reading}

    def _word_for(self, caller: Caller) -> None:
        self.notes = [note.worded_for(caller) for note in self.notes]

    def _wrong_papers(self) -> pd.DataFrame:
        """The papers that went astray, those of the costliest names or authors first."""
        papers, place = self._papers.frame, self.losses().rank(method="first", ascending=False)
        wrong = papers[papers["outcome"] != "correct"]
        return self._with_titles(
            wrong.sort_values(wrong.columns[0], key=place.reindex, kind="stable")
        )

    def _page(self) -> str:
        values = self._task.alternatives(self._scored)
        return report.score_page(
            self._repr_html_(summary.baselines_line(self._task.baselines(self._scored))),
            self.explain().as_html() + self.plot().as_html(),
            {key: (values[key], meaning) for key, meaning in self._task.look_alikes.items()},
            self.mistakes(),
            self._table,
            self._wrong_papers() if self._titles and "paper" not in self._mistakes.frame else None,
        )

    def _tables(self) -> dict[str, pd.DataFrame]:
        return {
            "summary": report.summary_table(self._scored, self._inputs, self.notes),
            "table": self._table.assign(gain=self.losses()),
            "mistakes": self.mistakes(),
            "papers": self.papers(),
        }

    def __repr__(self) -> str:
        return summary.as_text(self._scored, self._inputs, self.notes)

    def _repr_html_(self, *more: str) -> str:
        return markup.doubts(self.notes) + summary.as_html(
            self._scored, self._inputs, self.notes, more
        )
