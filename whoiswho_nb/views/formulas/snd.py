"""SND formulas."""

from whoiswho_nb.messages import percent
from whoiswho_nb.metrics.scored import Scored
from whoiswho_nb.metrics.snd import Name
from whoiswho_nb.views.formulas.notation import Equation, Over, harmonic, sum_of


def for_group(scored: Scored[Name], key: str) -> tuple[list[Equation], str]:
    pairs = scored.groups[key].pairs
    equations: list[Equation] = [
        [
            "PairwisePrecision",
            Over("correct pairs", "predicted pairs"),
            Over(pairs.correct, pairs.predicted),
            percent(pairs.precision),
        ],
        [
            "PairwiseRecall",
            Over("correct pairs", "true pairs"),
            Over(pairs.correct, pairs.true),
            percent(pairs.recall),
        ],
        harmonic("PairwiseF1", pairs.precision, pairs.recall, pairs.f1),
    ]
    return equations, "" if pairs.correct else "With no correct pair, all three are 0 by rule."


def for_total(scored: Scored[Name]) -> tuple[list[Equation], str]:
    def mean(name: str, label: str, metric: str) -> Equation:
        terms = [percent(getattr(group.pairs, metric)) for group in scored.groups.values()]
        filled = Over(sum_of(terms), len(terms))
        return [name, Over(f"Σ {label}", "names"), filled, percent(scored.metrics[metric])]

    equations = [
        mean("MacroPrecision", "precision", "precision"),
        mean("MacroRecall", "recall", "recall"),
        mean("MacroF1", "F1", "f1"),
    ]
    return equations, "Each is a plain mean over names. MacroF1 is not the F1 of the two means."
