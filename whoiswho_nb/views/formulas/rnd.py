"""RND formulas."""

from whoiswho_nb.messages import percent
from whoiswho_nb.metrics.rnd import Author
from whoiswho_nb.metrics.scored import Scored
from whoiswho_nb.views.formulas.notation import Equation, Over, harmonic, weight_text, weighted_sum


def for_group(scored: Scored[Author], key: str) -> tuple[list[Equation], str]:
    author = scored.groups[key]
    total = sum(len(other.true) for other in scored.groups.values())
    equations: list[Equation] = [
        [
            "Precision",
            Over("correct papers", "papers given to the author"),
            Over(author.correct, len(author.predicted)),
            percent(author.precision),
        ],
        [
            "Recall",
            Over("correct papers", "true papers of the author"),
            Over(author.correct, len(author.true)),
            percent(author.recall),
        ],
        [
            "Weight",
            Over("true papers of the author", "true papers of all authors"),
            Over(len(author.true), total),
            weight_text(author.weight),
        ],
    ]
    return equations, "" if author.predicted and author.true else "0/0 counts as 0, by rule."


def for_total(scored: Scored[Author]) -> tuple[list[Equation], str]:
    authors, metrics = scored.groups.values(), scored.metrics
    precisions = [(author.precision, author.weight) for author in authors]
    recalls = [(author.recall, author.weight) for author in authors]
    equations = [
        weighted_sum("WeightedPrecision", "precision", precisions, metrics["precision"]),
        weighted_sum("WeightedRecall", "recall", recalls, metrics["recall"]),
        harmonic("WeightedF1", metrics["precision"], metrics["recall"], metrics["f1"]),
    ]
    return equations, ""
