"""The exercises of the lessons that ask for a function."""

from collections.abc import Callable
from inspect import getsource
from typing import Any

from whoiswho_nb.course.content import solutions
from whoiswho_nb.course.marking.code_exercise import Arguments, CodeExercise, Slip
from whoiswho_nb.result import Result

_F1_SLIPS: list[Slip] = [
    (lambda result: result.metrics["precision"], "That is the precision alone."),
    (lambda result: result.metrics["recall"], "That is the recall alone."),
    (
        lambda result: (result.metrics["precision"] + result.metrics["recall"]) / 2,
        "That is the plain mean of precision and recall. F1 is their harmonic mean.",
    ),
]


def _with_tie_credit(credit: float) -> Callable[[Result], float]:
    def auc(result: Result) -> float:
        row = result.table.to_dict("records")[0]
        earned = row["correct_pairs"] + credit * row["tied_pairs"]
        return float(earned / (row["normal_papers"] * row["outliers"]))

    return auc


def _authors_and_clusters(truth: Any, prediction: Any) -> Arguments:
    (name,) = truth
    return list(truth[name].values()), prediction[name]


def _author_counts(truth: Any, prediction: Any) -> Arguments:
    rows = []
    for authors in truth.values():
        for author, own in authors.items():
            given = prediction.get(author, [])
            rows.append((len(own), len(given), len(set(own) & set(given))))
    return (rows,)


def _normal_and_outlier_scores(truth: Any, prediction: Any) -> Arguments:
    (author,) = truth
    profile, scores = truth[author], prediction[author]
    return [scores[p] for p in profile["normal_data"]], [scores[p] for p in profile["outliers"]]


EXERCISES = {
    "pairwise-f1-function": CodeExercise(
        getsource(solutions.fast_f1),
        "Count the papers of each (author, cluster) cell with a Counter. Mind the case of 0 pairs.",
        "Lesson 01, The same in the package",
        "snd",
        _F1_SLIPS,
        _authors_and_clusters,
        most_keys=1,
    ),
    "weighted-f1-function": CodeExercise(
        getsource(solutions.weighted_f1),
        "Weigh precision and recall apart, and take F1 last. An author may be given nothing.",
        "Lesson 02, The same in the package",
        "rnd",
        _F1_SLIPS,
        _author_counts,
    ),
    "auc-function": CodeExercise(
        getsource(solutions.fast_auc),
        "In the sorted scores, a score's ranks run from bisect_left + 1 to bisect_right.",
        "Lesson 03, AUC from ranks",
        "ind",
        [
            (
                lambda result: max(result.value, 1 - result.value),
                "That turns an AUC below 50% round. A model that ranks backwards must score low.",
            ),
            (_with_tie_credit(0), "That gives a tie no credit. Tied scores share their mean rank."),
            (_with_tie_credit(1), "That gives a tie full credit. Tied scores share a mean rank."),
        ],
        _normal_and_outlier_scores,
        most_keys=1,
    ),
    "ind-scorer": CodeExercise(
        getsource(solutions.my_ind_scorer),
        "Get one AUC per author, with half credit for ties, and weigh it by len(outliers). "
        "Skip an author who has no outliers.",
        "Lesson 04, Auditing a scorer",
        "ind",
    ),
}
