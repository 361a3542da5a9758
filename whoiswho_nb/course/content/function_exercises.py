"""The exercises of the lessons that ask for a function."""

from inspect import getsource
from typing import Any

from whoiswho_nb.course.content import solutions
from whoiswho_nb.course.content.questions import f1_slips
from whoiswho_nb.course.content.questions.ind import tie_slips
from whoiswho_nb.course.marking import CodeExercise
from whoiswho_nb.course.marking.code_exercise import Arguments
from whoiswho_nb.course.marking.feedback import Slips
from whoiswho_nb.result import Result


def _f1_slips(result: Result) -> Slips:
    return f1_slips(result.metrics["precision"], result.metrics["recall"])


def _auc_slips(result: Result) -> Slips:
    (row,), auc = result.table.to_dict("records"), result.value
    turned = "That turns an AUC below 50% round. A model that ranks backwards must score low."
    pairs = row["correct_pairs"], row["tied_pairs"], row["normal_papers"] * row["outliers"]
    return [(max(auc, 1 - auc), turned), *tie_slips(*map(int, pairs))]


def _authors_and_clusters(truth: Any, prediction: Any) -> Arguments:
    (name,) = truth
    return list(truth[name].values()), prediction[name]


def _author_counts(truth: Any, prediction: Any) -> Arguments:
    lists = [(own, prediction.get(a, [])) for name in truth.values() for a, own in name.items()]
    return ([(len(own), len(given), len(set(own) & set(given))) for own, given in lists],)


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
        _f1_slips,
        _authors_and_clusters,
        most_keys=1,
    ),
    "weighted-f1-function": CodeExercise(
        getsource(solutions.weighted_f1),
        "Weigh precision and recall apart, and take F1 last. An author may be given nothing.",
        "Lesson 02, The same in the package",
        "rnd",
        _f1_slips,
        _author_counts,
    ),
    "auc-function": CodeExercise(
        getsource(solutions.fast_auc),
        "In the sorted scores, a score's ranks run from bisect_left + 1 to bisect_right.",
        "Lesson 03, AUC from ranks",
        "ind",
        _auc_slips,
        _normal_and_outlier_scores,
        most_keys=1,
    ),
    "ind-scorer": CodeExercise(
        getsource(solutions.my_ind_scorer),
        "Get an AUC per author who has outliers, with half credit for ties. Weigh by outliers.",
        "Lesson 04, Auditing a scorer",
        "ind",
    ),
}
