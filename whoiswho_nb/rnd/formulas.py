"""RND's formulas, with a result's own numbers in them."""

from whoiswho_nb.core.phrases import percent
from whoiswho_nb.rnd.measure import ScoredAuthors
from whoiswho_nb.views.notation import Equation, Over, harmonic, weight_text, weighted_sum


def for_key(scored: ScoredAuthors, index: int) -> tuple[list[Equation], str]:
    """The equations of the author at `index`, and a remark to put under them."""
    true, given, correct = (count[index] for count in scored.counts)
    weight, precision, recall = (share[index] for share in scored.shares)
    equations: list[Equation] = [
        [
            "Precision",
            Over("correct papers", "papers given to the author"),
            Over(correct, given),
            percent(precision),
        ],
        [
            "Recall",
            Over("correct papers", "true papers of the author"),
            Over(correct, true),
            percent(recall),
        ],
        [
            "Weight",
            Over("true papers of the author", "true papers of all authors"),
            Over(true, len(scored.aligned.rows)),
            weight_text(weight),
        ],
    ]
    return equations, "" if given and true else "0/0 counts as 0, by rule."


def for_total(scored: ScoredAuthors) -> tuple[list[Equation], str]:
    """The equations of the total, and a remark to put under them."""
    (weight, precision, recall), metrics = scored.shares, scored.metrics
    equations = [
        weighted_sum("WeightedPrecision", "precision", precision, weight, metrics["precision"]),
        weighted_sum("WeightedRecall", "recall", recall, weight, metrics["recall"]),
        harmonic("WeightedF1", metrics["precision"], metrics["recall"], metrics["f1"]),
    ]
    return equations, ""
