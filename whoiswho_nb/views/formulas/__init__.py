"""The definition's formulas, with a result's own numbers in them."""

from typing import Any, Protocol

from whoiswho_nb.messages import quote
from whoiswho_nb.metrics.scored import GROUP, Scored
from whoiswho_nb.views import summary
from whoiswho_nb.views.formulas import ind, rnd, snd
from whoiswho_nb.views.formulas.notation import Equation, Explanation


class Formulas(Protocol):
    def for_group(self, scored: Scored[Any], key: str) -> tuple[list[Equation], str]: ...

    def for_total(self, scored: Scored[Any]) -> tuple[list[Equation], str]: ...


_TASKS: dict[str, Formulas] = {"snd": snd, "rnd": rnd, "ind": ind}


def explain(scored: Scored[Any], key: str | None) -> Explanation:
    formulas = _TASKS[scored.task]
    if key is None:
        return Explanation(summary.headline(scored), *formulas.for_total(scored))
    heading = f"{scored.task.upper()}, {GROUP[scored.task]} {quote(key)}"
    return Explanation(heading + summary.conditions(scored), *formulas.for_group(scored, key))
