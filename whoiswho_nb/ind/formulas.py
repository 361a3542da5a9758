"""IND's formulas, with a result's own numbers in them."""

import numpy as np

from whoiswho_nb.core.phrases import percent
from whoiswho_nb.core.sides import Ints
from whoiswho_nb.ind.measure import ScoredProfiles
from whoiswho_nb.views.notation import Equation, Over, sum_of, weight_text, weighted_sum

_WHICH_MAP = "MAP takes the outliers as the positives; MAPnormal takes the normal papers."


def _precision_terms(positives: Ints, others: Ints) -> str:
    """The precision at each positive, from the counts at each threshold in turn."""
    found, passed = positives.cumsum(), (positives + others).cumsum()
    return sum_of("{}/{}".format, np.repeat(found, positives), np.repeat(passed, positives))


def for_key(scored: ScoredProfiles, index: int) -> tuple[list[Equation], str]:
    """The equations of the author at `index`, and a remark to put under them."""
    normal, outliers, correct, tied, auc, ap, ap_normal = (c[index] for c in scored.rankings)
    if not scored.weight[index]:
        lacking = "normal papers" if outliers else "outliers"
        return [["Weight", "0"]], f"With no {lacking} there is no pair to rank, and so no AUC."
    own = slice(*scored.steps.author.searchsorted([index, index + 1]))
    normal_at, outliers_at = scored.steps.normal[own], scored.steps.outliers[own]
    equations: list[Equation] = [
        [
            "AUC",
            Over("correct pairs + 0.5 × tied pairs", "normal papers × outliers"),
            Over(f"{correct} + 0.5 × {tied}", f"{normal} × {outliers}"),
            percent(auc),
        ],
        [
            "AP",
            Over("Σ precision at each outlier", "outliers"),
            Over(_precision_terms(outliers_at, normal_at), outliers),
            percent(ap),
        ],
        [
            "APnormal",
            Over("Σ precision at each normal paper", "normal papers"),
            Over(_precision_terms(normal_at[::-1], outliers_at[::-1]), normal),
            percent(ap_normal),
        ],
        [
            "Weight",
            Over("outliers of the author", "outliers of all authors"),
            Over(outliers, scored.rankings.weight.sum()),
            weight_text(scored.weight[index]),
        ],
    ]
    return equations, ""


def for_total(scored: ScoredProfiles) -> tuple[list[Equation], str]:
    """The equations of the total, and a remark to put under them."""

    def weighted(name: str, part: str, metric: str) -> Equation:
        values = getattr(scored.rankings, metric)
        return weighted_sum(name, part, values, scored.weight, scored.metrics[metric])

    equations = [
        weighted("WeightedAUC", "AUC", "auc"),
        weighted("WeightedMAP", "AP", "map"),
        weighted("WeightedMAPnormal", "APnormal", "map_normal"),
    ]
    return equations, _WHICH_MAP
