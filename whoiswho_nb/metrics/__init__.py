"""Align the two sides, count and score. Pure: no files and no display."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Protocol

import pandas as pd

from whoiswho_nb.inputs import READERS, Side, load
from whoiswho_nb.metrics import ind, rnd, snd
from whoiswho_nb.metrics.matching import match_ids, refuse_wrong_file
from whoiswho_nb.metrics.scored import GROUP, Options, Scored

__all__ = ["TASKS", "Options", "Scored", "evaluate", "score_dicts"]


class Metric(Protocol):
    def score(self, truth: Side, prediction: Side, options: Options) -> Scored[Any]: ...

    def table(self, scored: Scored[Any]) -> pd.DataFrame: ...


TASKS: dict[str, Metric] = {"snd": snd, "rnd": rnd, "ind": ind}


def evaluate(task: str, truth: Side, prediction: Side, options: Options) -> Scored[Any]:
    truth, prediction = match_ids(truth, prediction)
    refuse_wrong_file(truth, prediction, GROUP[task])
    scored = TASKS[task].score(truth, prediction, options)
    return replace(scored, notes=[*truth.notes, *prediction.notes, *scored.notes])


def score_dicts(task: str, truth: Mapping[str, Any], prediction: Mapping[str, Any]) -> Scored[Any]:
    """Score with the default options, for the layers that make up their own cases."""
    read = READERS[task]
    return evaluate(
        task, read(load(truth, "truth")), read(load(prediction, "prediction")), Options()
    )
