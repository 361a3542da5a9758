"""`ind_scorer`: IND's metrics for the `scoring=` of scikit-learn."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any, Self

import pandas as pd
import sklearn
from sklearn.utils.metadata_routing import MetadataRequest

from whoiswho_nb.arrays import ind_score, outliers_among
from whoiswho_nb.errors import InputError, require_choice
from whoiswho_nb.scoring import ind

_HOW_TO_PASS_GROUPS = 'Pass params={"groups": authors} to cross_validate, or groups=authors to fit.'


class _GroupsRequest(MetadataRequest):  # type: ignore[misc]
    """Hands on the `.values` of a text column as NumPy's, which scikit-learn can cut into folds.

    On pandas 3 they are an Arrow array, and cutting that fails before any scorer is called.
    """

    def __sklearn_clone__(self) -> Self:
        return self

    def _route_params(self, **arguments: Any) -> Any:
        routed = super()._route_params(**arguments)
        if isinstance(routed.get("groups"), pd.api.extensions.ExtensionArray):
            routed["groups"] = routed["groups"].to_numpy()
        return routed


@dataclass(frozen=True)
class ClassifierScorer:
    """What `ind_scorer` gives: scikit-learn calls it with a fitted classifier and a fold."""

    outlier_label: Hashable
    metric: str

    def __call__(self, estimator: Any, X: Any, y: Any, groups: Any = None) -> float:
        if groups is None:
            raise InputError(f"ind_scorer got no groups. {_HOW_TO_PASS_GROUPS}")
        if len(classes := getattr(estimator, "classes_", ())) != 2:
            raise InputError("ind_scorer needs a classifier that was fitted on two classes.")
        normal = outliers_among(classes, self.outlier_label).argmin()
        # Probabilities can saturate and tie. A decision function is high for the second class.
        if hasattr(estimator, "decision_function"):
            scores = estimator.decision_function(X) * (1 if normal == 1 else -1)
        else:
            scores = estimator.predict_proba(X)[:, normal]
        y = y.to_numpy() if isinstance(y, pd.Series) else y  # scikit-learn has paired them
        return ind_score(y, scores, groups=groups, high_score="normal", **vars(self))

    def get_metadata_routing(self) -> Any:
        """Asks scikit-learn for each fold's groups."""
        request = _GroupsRequest(owner="ind_scorer")
        request.score.add_request(param="groups", alias=True)
        return request


def ind_scorer(*, outlier_label: Hashable = None, metric: str = "auc") -> ClassifierScorer:
    """A scorer for scikit-learn's `scoring=`, which gives a classifier's weighted AUC or MAP.

    It takes `decision_function`, or else `predict_proba`, and turns either the right way. Each
    paper's author reaches it as `groups`, so scikit-learn's metadata routing must be on.

    Parameters
    ----------
    outlier_label, metric
        As for `ind_score`.

    Examples
    --------
    >>> import sklearn
    >>> from sklearn.linear_model import LogisticRegression
    >>> X, y = [[0.9], [0.8], [0.2], [0.1]], ["normal", "normal", "outlier", "outlier"]
    >>> with sklearn.config_context(enable_metadata_routing=True):
    ...     scorer = ind_scorer()
    >>> scorer(LogisticRegression().fit(X, y), X, y, groups=["A", "B", "A", "B"])
    1.0
    """
    require_choice("metric", metric, ind.METRICS)
    if not sklearn.get_config()["enable_metadata_routing"]:
        raise InputError(
            "ind_scorer needs each paper's author, which scikit-learn passes on only by metadata "
            "routing. First call sklearn.set_config(enable_metadata_routing=True). "
            + _HOW_TO_PASS_GROUPS
        )
    return ClassifierScorer(outlier_label, metric)
