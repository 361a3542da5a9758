"""SND's formulas, with a result's own numbers in them."""

import numpy as np

from whoiswho_nb.core.phrases import percent
from whoiswho_nb.core.sides import Ints
from whoiswho_nb.snd.measure import ScoredNames
from whoiswho_nb.snd.metric import PairCounts, contingency, pairs_within
from whoiswho_nb.views.notation import Equation, Over, harmonic, sum_of


def for_key(scored: ScoredNames, index: int) -> tuple[list[Equation], str]:
    """The equations of the name at `index`, and a remark to put under them."""
    pairs = PairCounts(*(count[index] for count in scored.pairs))
    precision, recall, f1 = map(float, (pairs.precision, pairs.recall, pairs.f1))
    equations: list[Equation] = [
        [
            "PairwisePrecision",
            Over("correct pairs", "predicted pairs"),
            Over(pairs.correct, pairs.predicted),
            percent(precision),
        ],
        [
            "PairwiseRecall",
            Over("correct pairs", "true pairs"),
            Over(pairs.correct, pairs.true),
            percent(recall),
        ],
        harmonic("PairwiseF1", precision, recall, f1),
    ]
    return equations, "" if pairs.correct else "With no correct pair, all three are 0 by rule."


def _where_counts_come_from(scored: ScoredNames, index: int) -> list[Equation]:
    own = scored.aligned.span(index)
    author, cluster = scored.aligned.author[own], scored.aligned.cluster[own]

    def count(name: str, group: str, sizes: Ints) -> Equation:
        sizes = -np.sort(-sizes[sizes > 1])
        pairs = pairs_within(sizes)
        terms = Over(f"{sizes[0]} × {sizes[0] - 1}", 2) if len(sizes) == 1 else sum_of(str, pairs)
        return [name, f"Σ pairs {group}", *filter(None, [terms]), str(pairs.sum())]

    return [
        count("correct pairs", "of one author in one cluster", contingency(author, cluster)[2]),
        count("predicted pairs", "in one cluster", np.unique(cluster, return_counts=True)[1]),
        count("true pairs", "of one author", np.unique(author, return_counts=True)[1]),
    ]


def for_key_in_full(scored: ScoredNames, index: int) -> tuple[list[Equation], str]:
    """As `for_key`, after three equations that count the pairs."""
    equations, remark = for_key(scored, index)
    remark = f"A group of n papers holds n(n − 1)/2 pairs. {remark}".rstrip()
    return _where_counts_come_from(scored, index) + equations, remark


def for_total(scored: ScoredNames) -> tuple[list[Equation], str]:
    """The equations of the total, and a remark to put under them."""

    def mean(name: str, label: str, metric: str) -> Equation:
        filled = Over(sum_of(percent, getattr(scored.pairs, metric)), len(scored.keys))
        return [name, Over(f"Σ {label}", "names"), filled, percent(scored.metrics[metric])]

    if len(scored.keys) == 1:
        equations, remark = for_key_in_full(scored, 0)
        return equations, f"{remark} With one name, the mean over names is that name's score."
    equations = [
        mean("MacroPrecision", "precision", "precision"),
        mean("MacroRecall", "recall", "recall"),
        mean("MacroF1", "F1", "f1"),
    ]
    return equations, "Each is a plain mean over names. MacroF1 is not the F1 of the two means."
