"""Several models on one truth: scored on the same papers, then compared unit by unit."""

from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from whoiswho_nb.analysis import TASKS, resampling
from whoiswho_nb.inputs import Block, Side
from whoiswho_nb.messages import InputError, option, quote
from whoiswho_nb.metrics import Options, Scored, evaluate
from whoiswho_nb.metrics.matching import match_ids, pick
from whoiswho_nb.notes import Note, Tally

SIGNIFICANCE = 0.05
# With 5 units the smallest possible p-value is 2/32, which is above SIGNIFICANCE.
UNITS_FOR_A_VERDICT = 6
UNITS_FOR_A_FIRM_INTERVAL = 20
_PAIR_COLUMNS = ["a", "b", "difference", "low", "high", "p_value", "wins", "ties", "losses"]


@dataclass(frozen=True)
class Compared:
    """`by_unit` holds each model's headline on each name or author alone."""

    models: dict[str, Scored[Any]]
    by_unit: pd.DataFrame
    pairs: pd.DataFrame
    notes: list[Note]

    @property
    def unit(self) -> str:
        return str(self.by_unit.index.name)

    @property
    def first(self) -> Scored[Any]:
        return next(iter(self.models.values()))


def compare(
    task: str, truth: Side, predictions: dict[str, Side], options: Options, seed: int
) -> Compared:
    models, notes = _score_alike(task, truth, predictions, options)
    analysis = TASKS[task]
    parts = {}
    for model, scored in models.items():
        unit, shares = analysis.parts(scored)
        # Sorted, so that the draws do not depend on the order of a file.
        keys = sorted(shares)
        parts[model] = np.array([shares[key] for key in keys], np.float64)
    by_unit = pd.DataFrame(
        {model: analysis.headline(part) for model, part in parts.items()},
        index=pd.Index(keys, name=unit),
    )
    rows = []
    for a, b in combinations(models, 2):
        lead = (by_unit[a] - by_unit[b]).round(resampling.DECIMALS)
        arguments = parts[a], parts[b], analysis.headline, seed
        statistics = *resampling.interval(*arguments), resampling.p_value(*arguments)
        record = int((lead > 0).sum()), int((lead == 0).sum()), int((lead < 0).sum())
        rows.append((a, b, models[a].value - models[b].value, *statistics, *record))
    pairs = pd.DataFrame(rows, columns=_PAIR_COLUMNS)
    pairs["p_value"] = resampling.holm(pairs["p_value"].tolist())
    if len(keys) < UNITS_FOR_A_VERDICT:
        notes.append(Tally(len(keys)).note("too_few_units", noun=unit))
    if len(keys) < UNITS_FOR_A_FIRM_INTERVAL:
        notes.append(Tally(len(keys)).note("rough_interval", noun=unit))
    return Compared(models, by_unit, pairs, notes)


def _score_alike(
    task: str, truth: Side, predictions: dict[str, Side], options: Options
) -> tuple[dict[str, Scored[Any]], list[Note]]:
    # Where one model needs the truth's ids respelled, all meet that same truth.
    for prediction in predictions.values():
        truth = match_ids(truth, prediction)[0]
    models = {model: evaluate(task, truth, side, options) for model, side in predictions.items()}
    notes = _merged_notes(models)
    first, *rest = models.values()
    if task == "rnd" or all(_same_papers(first, other) for other in rest):
        return models, notes

    sides = {model: match_ids(truth, side)[1] for model, side in predictions.items()}
    common = _common_part(sides, whole_groups=options.missing != "skip")
    try:
        models = {model: evaluate(task, truth, side, options) for model, side in common.items()}
    except InputError:
        raise InputError(
            f"The predictions {', '.join(map(quote, models))} have too few papers in common to "
            f"be compared. Run them on the same papers, or pass {option('missing', 'penalize')}."
        ) from None
    covered = next(iter(models.values())).coverage["papers"][0]
    return models, [Tally(covered).note("common_papers"), *notes]


def _same_papers(one: Scored[Any], other: Scored[Any]) -> bool:
    return one.groups.keys() == other.groups.keys() and all(
        group.papers == other.groups[key].papers for key, group in one.groups.items()
    )


def _common_part(sides: dict[str, Side], whole_groups: bool) -> dict[str, Side]:
    """Each prediction, cut to the groups and (unless `whole_groups`) the papers that all hold."""
    blocks: dict[str, dict[str, Block]] = {model: {} for model in sides}
    for key in set.intersection(*(set(side.blocks) for side in sides.values())):
        common = set.intersection(*(set(side.blocks[key].papers) for side in sides.values()))
        for model, side in sides.items():
            block = side.blocks[key]
            keep = np.array([whole_groups or paper in common for paper in block.papers], bool)
            blocks[model][key] = Block(pick(block.papers, keep), block.values[keep], block.labels)
    return {model: replace(side, blocks=blocks[model]) for model, side in sides.items()}


def _merged_notes(models: dict[str, Scored[Any]]) -> list[Note]:
    """A note that every model has stands once; any other names its model."""
    first, *rest = models.values()
    shared = [note for note in first.notes if all(note in other.notes for other in rest)]
    return shared + [
        replace(note, message=f"Model {quote(model)}: {note}")
        for model, scored in models.items()
        for note in scored.notes
        if note not in shared
    ]


def model_table(compared: Compared) -> pd.DataFrame:
    rows = {
        model: {
            **scored.metrics,
            "covered_papers": scored.coverage["papers"][0],
            "total_papers": scored.coverage["papers"][1],
        }
        for model, scored in compared.models.items()
    }
    return pd.DataFrame.from_dict(rows, orient="index").rename_axis("model")


def changes(compared: Compared, a: str, b: str) -> pd.DataFrame:
    """What switching from model `a` to model `b` does to each unit, largest rise first."""
    before, after = compared.by_unit[a], compared.by_unit[b]
    change = (after - before).round(resampling.DECIMALS)
    outcome = np.select([change > 0, change < 0], ["fixed", "broke"], "same")
    frame = pd.DataFrame({"before": before, "after": after, "change": change, "outcome": outcome})
    return frame.sort_values("change", ascending=False, kind="stable")
