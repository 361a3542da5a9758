"""What `score` returns."""

from __future__ import annotations

import warnings
from collections import ChainMap
from collections.abc import Collection, Iterable, Mapping
from copy import deepcopy
from difflib import get_close_matches
from functools import cached_property
from numbers import Real
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from whoiswho_nb.comparing import pairs
from whoiswho_nb.core.advice import Caller
from whoiswho_nb.core.errors import InputError, ScoreWarning, require_seed
from whoiswho_nb.core.phrases import describe, listed, percent, quote
from whoiswho_nb.core.scored import Scored
from whoiswho_nb.inputs.values import BadValue, as_id
from whoiswho_nb.results import report
from whoiswho_nb.results.exports import Exportable
from whoiswho_nb.scoring import slices
from whoiswho_nb.scoring.pipeline import Run
from whoiswho_nb.scoring.tasks import TASKS, AnyTask
from whoiswho_nb.views import colours, markup, summary
from whoiswho_nb.views.notation import Explanation

if TYPE_CHECKING:
    from whoiswho_nb.views.canvas import Picture

# Resampling more would hold up the workbench at every change of an option.
MOST_KEYS_FOR_AN_INTERVAL = 20_000


def _as_list(given: object) -> list[object]:
    """One id needs no list around it."""
    if isinstance(given, Iterable) and not isinstance(given, str):
        return list(given)
    return [] if given is None else [given]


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

    def __init__(self, scored: Scored, done: Run, model: str = "") -> None:
        self._scored, self._run, self._model = scored, done._replace(models={}), model
        self._inputs, self._input_paths, titles = done.inputs(model), done.paths, done.titles
        self.reading = summary.reading(scored, self._inputs)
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
        figures = self._task.figures()
        if key is None:
            return figures.overview(self._scored, ax)  # type: ignore[no-any-return]
        picture: Picture = figures.detail(self._scored, self._index(key), ax)
        if self._scored.doubts:  # the total's title says so already
            picture.text(0.005, 0.99, "in doubt", va="top", color=colours.WRONG, weight="bold")
        return picture

    def mistakes(self, key: object = None) -> pd.DataFrame:
        """Every mistake, or one name's or author's, largest `gain` first.

        `gain` is the headline after that one repair, less the headline now. In SND, the gains
        under different names add up. Others need not.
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

    def subset(self, keys: object = None, *, papers: object = None) -> Result:
        """The score of both inputs cut to some names or authors, to some papers, or to both.

        The weights are worked out anew. In RND, a name stands for all its authors.
        """
        aligned = self._scored.aligned
        if keys is not None or papers is None:
            positions = [index for key in _as_list(keys) for index in self._positions(key)]
            if not positions:
                raise InputError(f"A subset needs at least one {aligned.about.key_noun}.")
            aligned = aligned.only(positions)
        if isinstance(papers, Mapping):  # its values would be ignored, even False
            raise InputError("papers is a list of ids. To slice by a dict's values, use by().")
        if papers is not None:
            aligned = slices.among(_as_list(papers), aligned)
        return Result(self._task.measure(aligned), self._run, self._model)

    @cached_property
    def _authors_of_name(self) -> Mapping[Any, Any]:
        return self._table.groupby("name").indices if "name" in self._table else {}

    def _positions(self, key: object) -> list[int]:
        known = ChainMap(self._position, self._authors_of_name)  # type: ignore[arg-type]
        return list(np.ravel(known[lookup(key, known, self._scored.about.key_noun)]))

    def by(self, what: str | Mapping[Any, Any] | pd.Series[Any]) -> pd.DataFrame:
        """The score on the papers of each value, with their number and their `ceiling`.

        `what` is a field of the metadata, such as "year", or leads from each paper to its value.
        The ceiling is a perfect prediction's headline. Papers with no value form the last row.
        """
        if isinstance(what, str) and self._titles:
            return slices.by_value(self._scored, self._titles.field(what, self._scored.aligned))
        if not isinstance(what, Mapping | pd.Series):
            raise InputError(
                f"To slice by {describe(what)}, score with metadata=, or give a dict or a Series "
                "that leads from each paper to its value."
            )
        values = what if isinstance(what, pd.Series) else pd.Series(dict(what), dtype=object)
        return slices.by_value(self._scored, slices.spread(values, self._scored.aligned))

    def interval(
        self, level: float = 0.95, seed: int = 0, *, metric: str | None = None
    ) -> tuple[float, float]:
        """How far the score would move on other names or authors: (low, high), by bootstrap.

        `metric` is one of `metrics`; by default, the headline.
        """
        require_seed(seed)
        if not isinstance(level, Real) or not 0 < level < 1:
            raise InputError(f"level must lie between 0 and 1, like 0.95, not {describe(level)}.")
        bounds, notes = pairs.own_interval(self._scored, metric, level, seed)
        for note in notes:
            warnings.warn(note.message, ScoreWarning, stacklevel=2)
        return bounds

    def _context_lines(self) -> list[str]:
        """The interval and the baselines, which the workbench and the report put under a score."""
        line = "For the interval of so large an input, call result.interval() in Python."
        if len(self._scored.keys) <= MOST_KEYS_FOR_AN_INTERVAL:
            (low, high), notes = pairs.own_interval(self._scored)
            line = f"95% interval: {percent(low)} to {percent(high)}. {' '.join(map(str, notes))}"
            if np.isnan(low):
                line = "There is no interval, as there is nothing to resample."
        return [line, summary.baselines_line(self._task.baselines(self._scored))]

    def _slices_html(self) -> str:
        return report.slices_html(self._scored, self._titles) if self._titles else ""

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
            self._repr_html_(*self._context_lines()),
            self.explain().as_html() + self.plot().as_html(),
            {key: (values[key], meaning) for key, meaning in self._task.look_alikes.items()},
            self.mistakes(),
            self._table,
            self._wrong_papers() if self._titles and "paper" not in self._mistakes.frame else None,
            self._slices_html(),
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
