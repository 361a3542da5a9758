"""Figures of a result: an overview of the total, and a picture of one name or author."""

from typing import Any, Protocol

from whoiswho_nb.metrics import Scored
from whoiswho_nb.views.figures import ind, rnd, snd
from whoiswho_nb.views.figures.canvas import Picture


class Figures(Protocol):
    def overview(self, scored: Scored[Any]) -> Picture: ...

    def detail(self, scored: Scored[Any], key: str) -> Picture: ...


_TASKS: dict[str, Figures] = {"snd": snd, "rnd": rnd, "ind": ind}


def plot(scored: Scored[Any], key: str | None) -> Picture:
    figures = _TASKS[scored.task]
    return figures.overview(scored) if key is None else figures.detail(scored, key)
