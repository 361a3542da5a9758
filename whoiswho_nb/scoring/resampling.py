"""Intervals and paired tests, by resampling units: names, or else authors.

Every metric is a function of sums over the units, so a resample needs no new scoring.
"""

from collections.abc import Sequence
from itertools import combinations
from math import ceil, nan
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd

from whoiswho_nb.errors import InputError, require_choice
from whoiswho_nb.notes import Note, note_on
from whoiswho_nb.reading.values import Floats
from whoiswho_nb.scoring.rnd import harmonic_mean
from whoiswho_nb.scoring.scored import Scored
from whoiswho_nb.scoring.slices import counted_weight
from whoiswho_nb.words import describe

RESAMPLES = 9999
CONFIDENCE = 0.95
UNITS_FOR_A_FIRM_INTERVAL = 20
# Differences this small are rounding error, and must not break a tie.
DECIMALS = 12
# Holm multiplies the smallest p-value by the number of pairs, which must leave it below 0.05.
_DRAWS_PER_PAIR = 50
_CELLS_PER_BATCH = 200_000


def unit_parts(scored: Scored, metric: str) -> pd.DataFrame:
    """A row for each unit, with the parts that `from_sums` takes."""
    require_choice("metric", metric, scored.metrics)
    table, weight = scored.table, np.asarray(scored.weights)
    needed = [metric] if metric in table else ["precision", "recall"]
    parts = table[needed].mul(counted_weight(scored, weight, weight.sum()), axis=0)
    unit = table["name"] if "name" in table else table.index.to_series()
    # Grouping also sorts, so that the draws do not depend on the order of a file.
    return parts.assign(weight=weight.astype(float))[weight > 0].groupby(unit).sum()


def note_if_rough(units: pd.Index) -> list[Note]:
    """The note that these units are too few for a firm interval, if they are."""
    is_rough = len(units) < UNITS_FOR_A_FIRM_INTERVAL
    return note_on("rough_interval", count=len(units), noun=str(units.name)) if is_rough else []


def from_sums(sums: Floats) -> Floats:
    """A metric from the summed parts of some units, which lie along the last axis.

    The last part is the weight. One part before it gives a weighted mean, and two their F1.

    >>> from_sums(np.array([[1, 4], [3, 4]])).tolist(), from_sums(np.array([4, 1, 4])).tolist()
    ([0.25, 0.75], 0.4)
    """
    means = [sums[..., part] / sums[..., -1] for part in range(sums.shape[-1] - 1)]
    return means[0] if len(means) == 1 else harmonic_mean(*means)


def _batch(units: int) -> int:
    return max(1, _CELLS_PER_BATCH // units)


def bootstrap(models: Sequence[Floats], seed: int) -> Floats:
    """Each model's metric on each resample. A model's rows are units, drawn for all alike."""
    from scipy import stats  # slow to import

    if not isinstance(seed, Integral) or seed < 0:
        raise InputError(f"seed must be a whole number, 0 or more, not {describe(seed)}.")
    units = len(models[0])
    if units < 2:
        return np.full((len(models), 1), nan)

    def metrics(drawn: Any, axis: int = -1) -> Floats:
        rows = np.atleast_2d(drawn).astype(np.intp)
        offsets = units * np.arange(len(rows))[:, None]
        times = np.bincount((rows + offsets).ravel(), minlength=rows.size).reshape(drawn.shape)
        return np.array([from_sums(times @ parts) for parts in models])

    return np.asarray(
        stats.bootstrap(
            (np.arange(units),),
            metrics,
            n_resamples=RESAMPLES,
            batch=_batch(units),
            method="percentile",
            rng=np.random.default_rng(seed),
        ).bootstrap_distribution
    )


def interval(resampled: Floats, level: float = CONFIDENCE) -> tuple[float, float]:
    """The middle `level` of the resampled values, as (low, high)."""
    low, high = np.quantile(resampled, [(1 - level) / 2, (1 + level) / 2])
    return float(low), float(high)


def p_values(models: Sequence[Floats], seed: int) -> list[float]:
    """A two-sided paired permutation test of each two models: a unit may swap their answers.

    Only units that differ are swapped, so it is exact whenever they have at most RESAMPLES
    patterns, however many units tie. The tests hold it to scipy's permutation_test.
    """
    pairs, sums = list(combinations(range(len(models)), 2)), [m.sum(axis=0) for m in models]

    def as_extreme(a: int, b: int, moved: Floats) -> int:
        observed = abs(from_sums(sums[a]) - from_sums(sums[b])) - 10.0**-DECIMALS
        swapped = abs(from_sums(sums[a] + moved) - from_sums(sums[b] - moved))
        return int((swapped >= observed).sum())

    found, extreme = {}, {}
    for a, b in pairs:
        change = (models[b] - models[a])[(models[a] != models[b]).any(axis=1)]
        if (patterns := 1 << len(change)) <= RESAMPLES:
            swaps = np.arange(patterns)[:, None] >> np.arange(len(change)) & 1
            found[a, b] = as_extreme(a, b, swaps @ change) / patterns
        else:
            extreme[a, b] = 0
    # All pairs share the draws, so that the heavy work grows with the models and not the pairs.
    differs = np.any([(parts != models[0]).any(axis=1) for parts in models], axis=0)
    changes = np.array([(parts - models[0])[differs] for parts in models])
    units = int(differs.sum())
    rounds = ceil(_DRAWS_PER_PAIR * len(pairs) / RESAMPLES) if extreme else 0
    rng, step = np.random.default_rng(seed), _batch(max(units, 1))
    for _ in range(rounds):
        sizes = [min(step, RESAMPLES - done) for done in range(0, RESAMPLES, step)]
        moved = np.hstack([rng.integers(2, size=(n, units), dtype=bool) @ changes for n in sizes])
        for a, b in extreme:
            extreme[a, b] += as_extreme(a, b, moved[b] - moved[a])
    found |= {pair: (count + 1) / (rounds * RESAMPLES + 1) for pair, count in extreme.items()}
    return [found[pair] for pair in pairs]


def holm(p_values: list[float]) -> list[float]:
    """The p-values, adjusted by Holm's method for being so many.

    >>> holm([0.04, 0.01, 0.03])
    [0.06, 0.03, 0.06]
    """
    order = np.argsort(p_values)
    adjusted = np.empty(len(order))
    adjusted[order] = np.maximum.accumulate(np.sort(p_values) * np.arange(len(order), 0, -1))
    return [min(1.0, float(value)) for value in adjusted]
