"""The metrics from one label or score per paper, as scikit-learn's metrics take them.

A float carries no notes, so nothing is left out here: what `score` would note is refused.
"""

from collections.abc import Hashable, Sequence, Set
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from whoiswho_nb.errors import InputError, require_choice
from whoiswho_nb.reading import values
from whoiswho_nb.reading.columns import CLASSES
from whoiswho_nb.reading.values import Flags, Ints
from whoiswho_nb.scoring import ind, questions, rnd, snd
from whoiswho_nb.scoring.ids import near_miss
from whoiswho_nb.scoring.joining import within
from whoiswho_nb.scoring.options import Options
from whoiswho_nb.words import describe, quoted

# NumPy's own type leaves out lists that hold None.
Vector = ArrayLike | Sequence[Hashable]
# The default of `groups`, which is there only so that leaving it out can be explained.
_NEEDED: Any = ...


def snd_score(y_true: Vector, y_pred: Vector, *, groups: Vector | None = _NEEDED) -> float:
    """Macro pairwise F1. The arguments are paired by position.

    Parameters
    ----------
    y_true : list, array or Series
        Each paper's author.
    y_pred : list, array or Series
        Each paper's cluster. A paper with None, NaN, "", -1, -2 or -3 stands alone.
    groups : list, array, Series or None
        Each paper's name. It must be given: None says that all papers are of one name.

    Examples
    --------
    >>> snd_score(["alpha"] * 12, [0] * 8 + [1] * 4, groups=None)
    0.68
    """
    y_true, y_pred, groups = _vectors(y_true=y_true, y_pred=y_pred, groups=groups)
    name = _labels("groups", groups)[0]
    author = _labels("y_true", y_true, name)[0]
    cluster, labels = _labels("y_pred", y_pred, name, may_be_absent=True)
    alone = snd.stands_alone(labels)[cluster]
    cluster = np.where(alone, len(labels) + np.arange(len(alone)), cluster)
    return snd.macro(snd.count_pairs(name, within(name, author), within(name, cluster)).f1)


def rnd_score(y_true: Vector, y_pred: Vector) -> float:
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
    y_true, y_pred = _vectors(y_true=y_true, y_pred=y_pred)
    true, authors = _labels("y_true", y_true, np.zeros(len(y_true), np.intp), may_be_absent=True)
    given, predicted = _labels("y_pred", y_pred, may_be_absent=True)
    if not authors:
        raise InputError("y_true holds no label, so there is nothing to score.")
    known = pd.Index(authors, dtype=object).get_indexer(pd.Index(predicted, dtype=object))
    if slip := near_miss(np.array(predicted, object)[known < 0], authors):
        raise InputError(f"y_pred has an author whom y_true spells otherwise: {slip}")
    if predicted and (known < 0).all():
        raise InputError(
            f"y_pred names {quoted(predicted)}, but none of the authors of y_true, "
            f"{quoted(authors)}. Give both the same ids, or score clusters with snd_score."
        )
    given = np.append(known, -1)[given] % (len(authors) + 1)
    counts = rnd.count_papers(true[true >= 0], given, given[given == true], len(authors))
    return rnd.metrics(counts)["f1"]


def ind_score(
    y_true: Vector,
    y_score: Vector,
    *,
    groups: Vector | None = _NEEDED,
    outlier_label: Hashable = None,
    high_score: str | None = None,
    metric: str = "auc",
) -> float:
    """Weighted AUC or MAP. The arguments are paired by position.

    Parameters
    ----------
    y_true : list, array or Series
        Each paper's class.
    y_score : list, array or Series
        Each paper's score, a finite number.
    groups : list, array, Series or None
        Each paper's author. It must be given: None says that all papers are of one author.
    outlier_label : optional
        The class that means outlier. Needed unless `y_true` holds "normal" and "outlier".
    high_score : {"normal", "outlier"}, optional
        What a high score means. Where not given it means normal, unless that gives an AUC below
        0.5: then you are asked.
    metric : {"auc", "map", "map_normal"}

    Examples
    --------
    >>> ind_score([1, 1, 0, 0], [0.9, 0.5, 0.5, 0.1], groups=None, outlier_label=0)
    0.875
    """
    Options(high_score=high_score)
    require_choice("metric", metric, ind.METRICS)
    y_true, y_score, groups = _vectors(y_true=y_true, y_score=y_score, groups=groups)
    is_outlier, author = outliers_among(y_true, outlier_label), _labels("groups", groups)[0]
    score = np.asarray(y_score)
    score = score.astype(float) if score.dtype.kind in "biuf" else values.as_scores(score.tolist())
    if not np.isfinite(score).all():
        at = np.isfinite(score).argmin()
        raise InputError(f"y_score, position {at}: it is not a score. Give a finite number.")
    turned = -score if high_score == "outlier" else score
    rankings = ind.rank(ind.thresholds(author, is_outlier, turned))
    if not rankings.weight.any():
        raise InputError(f"y_true leaves nothing to score: it has no {ind.NEEDS}.")
    if high_score is None:
        questions.which_direction(rankings.weighted("auc"), "y_score")
    return rankings.weighted(metric)


def _vectors(**arguments: Any) -> list[Any]:
    """Each argument as an array or a Series, all of one length. No groups are one group."""
    if arguments.get("groups") is _NEEDED:
        raise InputError(
            "The benchmark scores each name (SND) or author (IND) alone, and then takes a mean. "
            "One score over all papers is another number, often far higher. Pass groups= with "
            "each paper's name or author, or groups=None if there is only one."
        )
    given = {n: _vector(n, own) for n, own in arguments.items() if n != "groups" or own is not None}
    if len(lengths := set(map(len, given.values()))) > 1:
        sizes = ", ".join(f"{name} {len(vector):,}" for name, vector in given.items())
        raise InputError(f"The lengths differ: {sizes}. Give one value for each paper in each.")
    series = [name for name, vector in given.items() if isinstance(vector, pd.Series)]
    for name in series[1:]:
        if not given[name].index.equals(given[series[0]].index):
            raise InputError(
                f"{series[0]} and {name} have different indexes. To pair them by index, pass "
                f"{name}.loc[{series[0]}.index]; to pair them by position, {name}.to_numpy()."
            )
    one_group = np.zeros(lengths.pop(), np.intp)
    return [given.get(name, one_group) for name in arguments]


def _vector(name: str, given: Any) -> Any:
    shape = tuple(getattr(given, "shape", ()))
    if isinstance(given, Set) or not (shape or values.is_list(given)):
        raise InputError(f"{name} is {describe(given)}. Pass a list, an array or a Series.")
    if shape[1:] not in ((), (1,)):
        raise InputError(f"{name} has the shape {shape}. Give one value for each paper.")
    if shape[1:]:
        given = given.iloc[:, 0] if isinstance(given, pd.DataFrame) else np.asarray(given)[:, 0]
    if not len(given):
        raise InputError(f"{name} is empty, so there is nothing to score.")
    is_ready = isinstance(given, pd.Series) or type(given) is np.ndarray
    return given if is_ready else values.as_objects(given)


def _label(given: object) -> object:
    """Here a label can also be a boolean, a fraction, a date, a tuple or the like."""
    value = values.plain(given)
    if isinstance(value, bool):
        return int(value)
    if isinstance(value, tuple):
        return repr(values.wholes(values.as_ids(list(map(_label, value)))))
    if (
        value is None
        or isinstance(value, str | int)
        or (isinstance(value, float) and value % 1 == 0)
    ):
        return value
    if not isinstance(value, Hashable) or hasattr(value, "shape"):
        raise values.BadValue(f"{describe(value)} is no label.")
    return repr(value)


def _labels(
    argument: str, vector: Any, name: Ints | None = None, may_be_absent: bool = False
) -> tuple[Ints, list[str]]:
    """Each paper's label as a position in a list, or -1. 7, 7.0 and "7" are one label.

    Given each paper's `name`, it also asks about any label that may mean "none".
    """
    try:
        position, distinct = pd.factorize(vector)
    except TypeError:  # a value has no hash
        position, distinct = np.arange(len(vector)), vector
    try:
        found = values.as_list(distinct)
        last = values.plain(found[-1]) if found else None
        if not set(map(type, found)) <= {str, int}:
            found = list(map(_label, found))
        merged = values.categorical(values.wholes(values.as_ids(found)))
    except values.BadValue as problem:
        raise InputError(f"{argument} holds a value that is no label: {problem}") from None
    if len(found) == len(vector) > 1 and last is not None and hash(last) == object.__hash__(last):
        raise InputError(f"{argument} holds {describe(last)} for each paper, and no two are equal.")
    label = np.append(merged.codes, -1).astype(np.intp)[position]
    labels = merged.categories.tolist()
    if not may_be_absent and (label < 0).any():
        raise InputError(
            f"{argument} has no value at position {label.argmin()}, as after a failed map. "
            "Fill it in, or take such papers out of every argument."
        )
    if name is not None and (
        odd := questions.may_mean_none(labels, label, name, argument == "y_true")
    ):
        raise InputError(
            f"{argument}: several papers share {quoted(odd)}, which may mean that they have no "
            "author or cluster. If so, put None in its place; to score it as a real label, number "
            "the labels with pd.factorize."
        )
    return label, labels


def outliers_among(y_true: Any, outlier_label: Hashable) -> Flags:
    label, classes = _labels("y_true", y_true)
    held, (outlier, normal) = f"y_true holds {quoted(classes)}", CLASSES["label"]
    if outlier_label is None:
        if not all(word.lower() in outlier + normal for word in classes):
            raise InputError(
                f"{held}. Pass outlier_label=, the one that means outlier: that is 0 in the "
                "organisers' code, and 1 in most other code."
            )
        return np.array([word.lower() in outlier for word in classes])[label]
    if len(classes) > 2:
        raise InputError(f"{held}. Give two classes, one for normal papers and one for outliers.")
    (wanted,) = _labels("outlier_label", np.fromiter([_label(outlier_label)], object))[1]
    if wanted not in classes:
        raise InputError(f"{held}, and no outlier_label={outlier_label!r}, so it has no outliers.")
    return np.asarray(label == classes.index(wanted))
