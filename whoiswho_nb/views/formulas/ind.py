"""IND formulas."""

import numpy as np

from whoiswho_nb.messages import percent
from whoiswho_nb.metrics.ind import Author, Floats, total_weight, untie_absent
from whoiswho_nb.metrics.scored import Scored
from whoiswho_nb.views.formulas.notation import Equation, Over, sum_of, weight_text, weighted_sum

_WHICH_MAP = "MAP takes the outliers as the positives; MAPnormal takes the normal papers."


def _precision_terms(positives: Floats, everything: Floats) -> str:
    """The precision at each positive, going up from the lowest value."""
    positives = np.sort(positives)
    found = positives.searchsorted(positives, "right")
    passed = np.sort(everything).searchsorted(positives, "right")
    return sum_of([f"{f}/{p}" for f, p in zip(found.tolist(), passed.tolist(), strict=True)])


def for_group(scored: Scored[Author], key: str) -> tuple[list[Equation], str]:
    author, total = scored.groups[key], total_weight(scored)
    ranking, scores = author.ranking, untie_absent(author.scores)
    if not ranking.weight:
        lacking = "normal papers" if ranking.outliers else "outliers"
        return [["Weight", "0"]], f"With no {lacking} there is no pair to rank, and so no AUC."
    equations: list[Equation] = [
        [
            "AUC",
            Over("correct pairs + 0.5 × tied pairs", "normal papers × outliers"),
            Over(
                f"{ranking.correct_pairs} + 0.5 × {ranking.tied_pairs}",
                f"{ranking.normal} × {ranking.outliers}",
            ),
            percent(ranking.auc),
        ],
        [
            "AP",
            Over("Σ precision at each outlier", "outliers"),
            Over(_precision_terms(scores[author.is_outlier], scores), ranking.outliers),
            percent(ranking.map),
        ],
        [
            "APnormal",
            Over("Σ precision at each normal paper", "normal papers"),
            Over(_precision_terms(-scores[~author.is_outlier], -scores), ranking.normal),
            percent(ranking.map_normal),
        ],
        [
            "Weight",
            Over("outliers of the author", "outliers of all authors"),
            Over(ranking.outliers, total),
            weight_text(ranking.weight / total),
        ],
    ]
    return equations, ""


def for_total(scored: Scored[Author]) -> tuple[list[Equation], str]:
    total = total_weight(scored)

    def weighted(name: str, part: str, metric: str) -> Equation:
        rankings = [author.ranking for author in scored.groups.values()]
        terms = [(getattr(ranking, metric), ranking.weight / total) for ranking in rankings]
        return weighted_sum(name, part, terms, scored.metrics[metric])

    equations = [
        weighted("WeightedAUC", "AUC", "auc"),
        weighted("WeightedMAP", "AP", "map"),
        weighted("WeightedMAPnormal", "APnormal", "map_normal"),
    ]
    return equations, _WHICH_MAP
