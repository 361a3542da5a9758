"""Several models on one truth: scored on the same papers, then compared unit by unit."""

from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from whoiswho_nb.comparing import resampling
from whoiswho_nb.core.advice import Fix
from whoiswho_nb.core.aligned import About, Aligned
from whoiswho_nb.core.errors import InputError, require_choice
from whoiswho_nb.core.notes import Note, note_on
from whoiswho_nb.core.phrases import quote
from whoiswho_nb.core.scored import Scored
from whoiswho_nb.scoring.tasks import TASKS

SIGNIFICANCE = 0.05
_PAIR_COLUMNS = ["a", "b", "difference", "low", "high", "p_value", "wins", "ties", "losses"]


@dataclass(frozen=True)
class Compared:
    """The statistics of a comparison, on the metric that heads `about`.

    `by_unit` has each model's score on each unit alone. `pair_chosen` says that a report is to
    set the first two models against each other.
    """

    about: About
    models: dict[str, Scored]
    by_unit: pd.DataFrame
    intervals: dict[str, tuple[float, float]]
    pairs: pd.DataFrame
    notes: list[Note]
    pair_chosen: bool = False

    @property
    def unit(self) -> str:
        return str(self.by_unit.index.name)

    @property
    def first(self) -> Scored:
        return next(iter(self.models.values()))


def units_for_a_verdict(pairs: int) -> int:
    """With fewer, even the smallest p-value, 2 / 2^units, is too large once it is adjusted.

    >>> units_for_a_verdict(1), units_for_a_verdict(528)
    (6, 15)
    """
    return int(2 * pairs / SIGNIFICANCE).bit_length()


def chosen_metric(scored: Scored, metric: str | None) -> str:
    """The metric that a caller asks for: one of the task's, and by default its headline."""
    if metric is not None:
        require_choice("metric", metric, scored.metrics)
    return metric or scored.about.headline


def unit_parts(scored: Scored, metric: str) -> pd.DataFrame:
    """A row of additive parts for each unit: a name, or else an author."""
    # Sorted, so that the draws do not depend on the order of a file.
    return TASKS[scored.about.task].parts(scored, metric).sort_index().astype(float)


def note_if_rough(units: pd.Index) -> list[Note]:
    """The note that these units are too few for a firm interval, if they are."""
    if len(units) >= resampling.UNITS_FOR_A_FIRM_INTERVAL:
        return []
    return note_on("rough_interval", count=len(units), noun=str(units.name))


def own_interval(
    scored: Scored, metric: str | None = None, level: float = resampling.CONFIDENCE, seed: int = 0
) -> tuple[tuple[float, float], list[Note]]:
    """One score's bootstrap interval, as (low, high), and the note if it is rough."""
    parts = unit_parts(scored, chosen_metric(scored, metric))
    (resampled,) = resampling.bootstrap([parts.to_numpy()], seed)
    return resampling.interval(resampled, level), note_if_rough(parts.index)


def compare(models: dict[str, Scored], seed: int, metric: str | None) -> Compared:
    """Cut the models to their common papers, then test each two against each other."""
    notes = _merged_notes(models)
    models, common = _on_common_papers(models)
    first = next(iter(models.values()))
    metric = chosen_metric(first, metric)
    frames = [unit_parts(scored, metric) for scored in models.values()]
    parts, units = [frame.to_numpy() for frame in frames], frames[0].index
    alone = dict(zip(models, map(resampling.from_sums, parts), strict=True))
    resampled = dict(zip(models, resampling.bootstrap(parts, seed), strict=True))
    p_values = resampling.holm(resampling.p_values(parts, seed))
    rows = []
    for (a, b), p_value in zip(combinations(models, 2), p_values, strict=True):
        lead = (alone[a] - alone[b]).round(resampling.DECIMALS)
        record = int((lead > 0).sum()), int((lead == 0).sum()), int((lead < 0).sum())
        low, high = resampling.interval(resampled[a] - resampled[b])
        difference = models[a].metrics[metric] - models[b].metrics[metric]
        rows.append((a, b, difference, low, high, p_value, *record))
    if len(units) < units_for_a_verdict(len(rows)):
        notes += note_on("too_few_units", count=len(units), noun=str(units.name))
    intervals = {model: resampling.interval(values) for model, values in resampled.items()}
    pairs, notes = pd.DataFrame(rows, columns=_PAIR_COLUMNS), common + notes + note_if_rough(units)
    about = first.about.headed_by(metric)
    return Compared(about, models, pd.DataFrame(alone, units), intervals, pairs, notes)


def _on_common_papers(models: dict[str, Scored]) -> tuple[dict[str, Scored], list[Note]]:
    """Where models skip different papers, each is scored again on those that all cover."""
    first, *rest = sides = [scored.aligned for scored in models.values()]
    if all(np.array_equal(first.rows, other.rows) and first.keys == other.keys for other in rest):
        return models, []
    covered = np.all([aligned.covered for aligned in sides], axis=0)
    covered_keys = np.all([aligned.covered_keys for aligned in sides], axis=0)
    common = note_on("common_papers", count=int((first.due & (covered | (not first.skips))).sum()))

    def cut(aligned: Aligned) -> Scored:
        own, notes = covered if aligned.skips else aligned.covered, aligned.input_notes + common
        aligned = replace(aligned, covered=own, covered_keys=covered_keys, input_notes=notes)
        return TASKS[aligned.about.task].measure(aligned)  # type: ignore[no-any-return]

    try:
        return {model: cut(scored.aligned) for model, scored in models.items()}, common
    except InputError:
        raise InputError(
            f"The predictions {', '.join(map(quote, models))} have too few papers in common to "
            f"be compared. Run them on the same papers, or ",
            Fix("missing", "penalize"),
            ".",
        ) from None


def _merged_notes(models: dict[str, Scored]) -> list[Note]:
    """A note that every model has stands once; any other names its model."""
    notes = {model: scored.notes for model, scored in models.items()}
    first, *rest = notes.values()
    shared = [note for note in first if all(note in other for other in rest)]
    return shared + [
        replace(note, text=[f"Model {quote(model)}: ", note.text]).worded_for("python")
        for model, own in notes.items()
        for note in own
        if note not in shared
    ]


def model_table(compared: Compared) -> pd.DataFrame:
    """A row for each model, with its metrics and its coverage."""
    rows = {
        model: {
            **scored.metrics,
            "covered_papers": scored.aligned.coverage["papers"][0],
            "total_papers": scored.aligned.coverage["papers"][1],
        }
        for model, scored in compared.models.items()
    }
    return pd.DataFrame.from_dict(rows, orient="index").rename_axis("model")


def from_to(compared: Compared, before: str, after: str) -> dict[str, Any]:
    """A pair as the change from one model to the other. Every display uses this sign."""
    pairs = compared.pairs
    found = pairs[pairs["a"].isin([before, after]) & pairs["b"].isin([before, after])]
    a, _, lead, low, high, p_value, wins, ties, losses = next(found.itertuples(index=False))
    if a == before:
        lead, low, high, wins, losses = -lead, -high, -low, losses, wins
    change = {"change": lead, "low": low, "high": high, "p_value": p_value}
    return change | {"fixed": wins, "same": ties, "broke": losses}


def leaderboard(compared: Compared) -> pd.DataFrame:
    """Best first. `from` and `to` bound the model's own score; `p_value` is against the best."""
    table, headline = model_table(compared), compared.about.headline
    table = table.sort_values(headline, ascending=False, kind="stable")
    best, *others = table.index
    bounds = pd.DataFrame(compared.intervals, ["from", "to"]).T
    rank = table[headline].round(resampling.DECIMALS).rank(method="min", ascending=False)
    p_values = [np.nan, *(from_to(compared, best, other)["p_value"] for other in others)]
    front = pd.DataFrame({"rank": rank.astype(int), headline: table[headline]}).join(bounds)
    return front.assign(p_value=p_values).join(table.drop(columns=headline))


def changes(compared: Compared, a: str, b: str) -> pd.DataFrame:
    """What switching from model `a` to model `b` does to each unit, largest rise first."""
    before, after = compared.by_unit[a], compared.by_unit[b]
    change = (after - before).round(resampling.DECIMALS)
    outcome = np.select([change > 0, change < 0], ["fixed", "broke"], "same")
    frame = pd.DataFrame({"before": before, "after": after, "change": change, "outcome": outcome})
    return frame.sort_values("change", ascending=False, kind="stable")
