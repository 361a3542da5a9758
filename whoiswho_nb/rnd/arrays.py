"""RND's headline from one label per paper, as scikit-learn's metrics take them."""

import warnings

import numpy as np
from numpy.typing import ArrayLike

from whoiswho_nb.core.errors import InputError, ScoreWarning
from whoiswho_nb.core.phrases import quote
from whoiswho_nb.core.spelling import near_miss
from whoiswho_nb.inputs import vectors
from whoiswho_nb.rnd import metric
from whoiswho_nb.rnd.measure import weigh


def rnd_score(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """Weighted F1. The arguments are paired by position.

    Parameters
    ----------
    y_true : list, array or Series
        Each paper's author. None, NaN or "" marks a paper of no known author, which costs the
        precision of the author who gets it.
    y_pred : list, array or Series
        The author whom each paper was given to. None, NaN or "" leaves it unassigned.

    Examples
    --------
    >>> round(rnd_score(["A", "A", "A", "B"], ["A", "B", None, "B"]), 4)
    0.6364
    """
    y_true, y_pred = vectors.as_vectors(y_true=y_true, y_pred=y_pred)
    truth, prediction = vectors.labels("y_true", y_true), vectors.labels("y_pred", y_pred)
    vectors.doubt_placeholders("y_true", truth)
    authors = len(truth.distinct)
    number = {author: code for code, author in enumerate(truth.distinct) if author is not None}
    given = np.array([number.get(author, authors) for author in prediction.distinct])
    if len(given) > 1 and (given == authors).all() and number:
        _no_author_in_common(list(map(str, number)), list(map(str, prediction.distinct[1:])))
    true, given = truth.codes[vectors.labelled_papers(truth)], given[prediction.codes]
    counts = metric.count_papers(true, given, given[given == truth.codes], authors)
    return weigh(counts, official=False)[1]["f1"]


def _no_author_in_common(true: list[str], predicted: list[str]) -> None:
    """Labels of another kind are a mix-up. On a small fold, others may be just a poor model's."""
    problem = (
        f"y_pred shares no author with y_true: its labels are like {quote(predicted[0])}, and the "
        f"true ones like {quote(true[0])}. {(hint := near_miss(predicted, true))}"
    ).rstrip()
    if hint or true[0].isdigit() != predicted[0].isdigit():
        raise InputError(f"{problem} Give both the same ids, or score clusters with snd_score.")
    warnings.warn(f"{problem} The score is 0.", ScoreWarning, stacklevel=3)
