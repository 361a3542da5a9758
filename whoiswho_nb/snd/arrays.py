"""SND's headline from one label per paper, as scikit-learn's metrics take them."""

import numpy as np
from numpy.typing import ArrayLike

from whoiswho_nb.inputs import vectors
from whoiswho_nb.snd.align import NOISE_LABELS
from whoiswho_nb.snd.measure import f1_of_labels


def snd_score(y_true: ArrayLike, y_pred: ArrayLike, *, groups: ArrayLike | None = None) -> float:
    """Macro pairwise F1. The arguments are paired by position.

    Parameters
    ----------
    y_true : list, array or Series
        Each paper's author. A paper with None, NaN or "" is left out.
    y_pred : list, array or Series
        Each paper's cluster. A paper with None, NaN, "", -1, -2 or -3 stands alone.
    groups : list, array or Series, optional
        Each paper's name. Without it, all papers have one name.

    Examples
    --------
    >>> snd_score(["alpha"] * 12, [0] * 8 + [1] * 4)
    0.68
    """
    y_true, y_pred, groups = vectors.as_vectors(y_true=y_true, y_pred=y_pred, groups=groups)
    truth, prediction = vectors.labels("y_true", y_true), vectors.labels("y_pred", y_pred)
    vectors.doubt_placeholders("y_true", truth)
    vectors.doubt_placeholders("y_pred", prediction)
    alone = prediction.among(None, *NOISE_LABELS)
    cluster = np.where(alone, len(prediction.distinct) + np.arange(len(alone)), prediction.codes)
    labelled = vectors.labelled_papers(truth)
    del prediction, alone  # lowers the peak
    name, cluster = vectors.group_numbers(groups)[labelled], cluster[labelled]
    return f1_of_labels(name, truth.codes[labelled], cluster)
