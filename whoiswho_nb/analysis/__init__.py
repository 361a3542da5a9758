"""What can be said about a score: its mistakes, look-alikes and baselines."""

from typing import Any, Protocol

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from whoiswho_nb.analysis import ind, rnd, snd
from whoiswho_nb.metrics import Scored


class Analysis(Protocol):
    LOOK_ALIKES: dict[str, str]

    def mistakes(self, scored: Scored[Any], keys: list[str]) -> pd.DataFrame: ...

    def losses(self, scored: Scored[Any]) -> dict[str, float]: ...

    def papers(self, scored: Scored[Any], key: str) -> pd.DataFrame: ...

    def alternatives(self, scored: Scored[Any]) -> dict[str, float]: ...

    def baselines(self, scored: Scored[Any]) -> dict[str, float]: ...

    def parts(self, scored: Scored[Any]) -> tuple[str, dict[str, list[float]]]:
        """The unit of resampling, and each unit's additive share of the headline."""

    def headline(self, sums: NDArray[np.float64]) -> NDArray[np.float64]:
        """The headline from summed `parts`, which run along the last axis."""


TASKS: dict[str, Analysis] = {"snd": snd, "rnd": rnd, "ind": ind}


def mistakes(scored: Scored[Any], keys: list[str]) -> pd.DataFrame:
    found = TASKS[scored.task].mistakes(scored, keys)
    return found.sort_values("gain", ascending=False, kind="stable", ignore_index=True)
