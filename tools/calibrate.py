"""Measure how often `compare` cries wolf, and how often intervals hold the truth.

Each trial draws simulated names or authors from one fixed population, on which the true
scores of the models are known.
"""

import argparse
import warnings
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator

import whoiswho_nb as wnb

POPULATION = 4000
# The truth of one unit, and a function from an error rate to a prediction for it.
Unit = tuple[dict[str, Any], Callable[[float], dict[str, Any]]]


class Rates(NamedTuple):
    false_alarms: float
    coverage: float
    coverage_alone: float


def _authors(rng: Generator, key: str) -> dict[str, list[str]]:
    sizes = 2 + rng.geometric(0.15, rng.integers(2, 6))
    return {f"{key}a{a}": [f"{key}a{a}p{p}" for p in range(n)] for a, n in enumerate(sizes)}


def _misassign(rng: Generator, authors: dict[str, list[str]], rate: float) -> dict[str, list[str]]:
    keys = list(authors)
    given: dict[str, list[str]] = {key: [] for key in keys}
    for key, papers in authors.items():
        for paper in papers:
            given[keys[rng.integers(len(keys))] if rng.random() < rate else key].append(paper)
    return given


def snd_unit(rng: Generator, key: str) -> Unit:
    authors = _authors(rng, key)
    return {key: authors}, lambda rate: {key: list(_misassign(rng, authors, rate).values())}


def rnd_unit(rng: Generator, key: str) -> Unit:
    authors = _authors(rng, key)
    return {key: authors}, lambda rate: _misassign(rng, authors, rate)


def ind_unit(rng: Generator, key: str) -> Unit:
    normal, outliers = rng.integers(10, 40), rng.integers(2, 10)
    papers = [f"{key}p{index}" for index in range(normal + outliers)]

    def predict(rate: float) -> dict[str, Any]:
        scores = (np.arange(len(papers)) < normal) + rng.normal(0, 3 * rate, len(papers))
        return {key: dict(zip(papers, scores.tolist(), strict=True))}

    return {key: {"normal_data": papers[:normal], "outliers": papers[normal:]}}, predict


UNITS = {"snd": snd_unit, "rnd": rnd_unit, "ind": ind_unit}


def merged(units: list[list[dict[str, Any]]]) -> list[dict[str, Any]]:
    return [{k: v for part in side for k, v in part.items()} for side in zip(*units, strict=True)]


def measure(task: str, size: int, trials: int, metric: str | None = None) -> Rates:
    rng = np.random.default_rng(0)
    population = []
    for number in range(POPULATION):
        truth, predict = UNITS[task](rng, f"u{number}")
        difficulty = rng.uniform(0.1, 0.4)
        population.append([truth, *map(predict, (difficulty, difficulty, difficulty + 0.1))])
    truth, a, _, worse = merged(population)
    true_score, worse_score = (
        result.metrics[metric] if metric else result.value
        for result in (wnb.score(truth, a), wnb.score(truth, worse))
    )
    true_difference = true_score - worse_score

    false_alarms = covered = covered_alone = 0
    for trial in range(trials):
        drawn = rng.choice(POPULATION, size, replace=False)
        truth, a, equal, worse = merged([population[index] for index in drawn])
        same = wnb.compare(truth, {"a": a, "b": equal}, seed=trial, metric=metric).pairs.iloc[0]
        unequal = wnb.compare(truth, {"a": a, "b": worse}, seed=trial, metric=metric).pairs.iloc[0]
        false_alarms += same["p_value"] < 0.05
        covered += unequal["low"] <= true_difference <= unequal["high"]
        with warnings.catch_warnings(action="ignore", category=wnb.ScoreWarning):
            low, high = wnb.score(truth, a).interval(seed=trial, metric=metric)
        covered_alone += low <= true_score <= high
    return Rates(false_alarms / trials, covered / trials, covered_alone / trials)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=1000)
    parser.add_argument("--tasks", nargs="+", choices=list(UNITS), default=list(UNITS))
    parser.add_argument("--metric", help="another metric than the headline, such as map")
    arguments = parser.parse_args()
    for size in (50, 20, 10, 6):
        for task in arguments.tasks:
            rates = measure(task, size, arguments.trials, arguments.metric)
            print(
                f"{task} {size:>2} units: significant though equal {rates.false_alarms:.1%}, "
                f"interval covers the difference {rates.coverage:.1%}, "
                f"one model's covers its score {rates.coverage_alone:.1%}",
                flush=True,
            )


if __name__ == "__main__":
    main()
