"""IND's metrics from one label and one score per paper, as scikit-learn's metrics take them."""

import warnings
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

from numpy.typing import ArrayLike

from whoiswho_nb.core.aligned import CHOICES
from whoiswho_nb.core.errors import InputError, ScoreWarning, require_choice
from whoiswho_nb.core.notes import examples
from whoiswho_nb.core.sides import Flags
from whoiswho_nb.ind.measure import METRICS, NEEDED, far_below_chance
from whoiswho_nb.ind.metric import rank, thresholds
from whoiswho_nb.ind.read import LABELS
from whoiswho_nb.inputs import vectors


def ind_score(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    groups: ArrayLike | None = None,
    outlier_label: Hashable = None,
    high_score: str | None = None,
    metric: str = "auc",
) -> float:
    """Weighted AUC or MAP. The arguments are paired by position.

    Parameters
    ----------
    y_true : list, array or Series
        Each paper's class. A paper with None, NaN or "" is left out.
    y_score : list, array or Series
        Each paper's score, a finite number.
    groups : list, array or Series, optional
        Each paper's author. Without it, all papers have one author.
    outlier_label : optional
        The class that means outlier. Needed unless `y_true` holds "normal" and "outlier".
    high_score : {"normal", "outlier"}, optional
        What a high score means. Without it that is "normal", and an AUC far below chance gets a
        ScoreWarning.
    metric : {"auc", "map", "map_normal"}

    Examples
    --------
    >>> ind_score([1, 1, 0, 0], [0.9, 0.5, 0.5, 0.1], outlier_label=0)
    0.875
    """
    if high_score is not None:
        require_choice("high_score", high_score, CHOICES["high_score"])
    require_choice("metric", metric, METRICS)
    y_true, y_score, groups = vectors.as_vectors(y_true=y_true, y_score=y_score, groups=groups)
    truth, author = vectors.labels("y_true", y_true), vectors.group_numbers(groups)
    scores = vectors.scores("y_score", y_score) * (-1 if high_score == "outlier" else 1)
    own = vectors.labelled_papers(truth)
    rankings = rank(thresholds(author[own], _outliers(truth, outlier_label)[own], scores[own]))
    if not rankings.weight.any():
        raise InputError(f"y_true leaves nothing to score: it has no {NEEDED}.")
    if high_score is None and far_below_chance(rankings):
        message = (
            "The AUC is far below chance, so the scores look reversed. If a high score means "
            'outlier, pass high_score="outlier"; if not, pass high_score="normal". For '
            "scikit-learn's scoring=, use ind_scorer, which finds the normal class's column."
        )
        warnings.warn(message, ScoreWarning, stacklevel=2)
    return rankings.weighted(metric)


@dataclass(frozen=True)
class ClassifierScorer:
    """What `ind_scorer` gives: scikit-learn calls it with a fitted classifier and a fold."""

    outlier_label: Hashable
    metric: str

    def __call__(self, estimator: Any, X: Any, y: Any, groups: Any = None) -> float:
        if groups is None:
            raise InputError(
                "ind_scorer needs each paper's author as groups. Call "
                "sklearn.set_config(enable_metadata_routing=True), and then pass "
                'params={"groups": authors} to cross_validate, or groups=authors to fit.'
            )
        if len(classes := getattr(estimator, "classes_", ())) != 2:
            raise InputError("ind_scorer needs a classifier that was fitted on two classes.")
        is_outlier = _outliers(vectors.labels("classes_", classes), self.outlier_label)
        normal = is_outlier.argmin()
        if hasattr(estimator, "predict_proba"):
            scores = estimator.predict_proba(X)[:, normal]
        else:  # a decision function is high for the second class
            scores = estimator.decision_function(X) * (1 if normal == 1 else -1)
        return ind_score(y, scores, groups=groups, high_score="normal", **vars(self))

    def get_metadata_routing(self) -> Any:
        """Asks scikit-learn for each fold's groups."""
        from sklearn.utils.metadata_routing import MetadataRequest

        request = MetadataRequest(owner="ind_scorer")
        request.score.add_request(param="groups", alias=True)
        return request


def ind_scorer(*, outlier_label: Hashable = None, metric: str = "auc") -> ClassifierScorer:
    """A scorer for scikit-learn's `scoring=`, which gives a classifier's weighted AUC or MAP.

    It takes the normal class's column of `predict_proba`, or else `decision_function` turned the
    right way. It needs each paper's author as `groups`, through scikit-learn's metadata routing.

    Parameters
    ----------
    outlier_label, metric
        As for `ind_score`.

    Examples
    --------
    >>> from sklearn.linear_model import LogisticRegression
    >>> X, y = [[0.9], [0.8], [0.2], [0.1]], ["normal", "normal", "outlier", "outlier"]
    >>> ind_scorer()(LogisticRegression().fit(X, y), X, y, groups=["A", "B", "A", "B"])
    1.0
    """
    require_choice("metric", metric, METRICS)
    return ClassifierScorer(outlier_label, metric)


def _outliers(truth: vectors.Labels, outlier_label: Hashable) -> Flags:
    classes = truth.distinct[1:]
    words = [str(label) for label in classes]
    held = f"y_true holds {examples(words, len(words))}"
    if outlier_label is None:
        if not all(word.lower() in LABELS for word in words):
            raise InputError(
                f"{held}. Pass outlier_label=, the one that means outlier: that is 0 in the "
                "organisers' code, and 1 in most other code."
            )
        return truth.among(*(word for word in words if LABELS[word.lower()]))
    if len(classes) > 2:
        raise InputError(f"{held}. Give two classes, one for normal papers and one for outliers.")
    if (outlier := vectors.as_label(outlier_label)) not in classes:
        raise InputError(f"{held}, and no outlier_label={outlier_label!r}, so it has no outliers.")
    return truth.among(outlier)
