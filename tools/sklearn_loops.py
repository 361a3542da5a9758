"""The three headlines as plain loops over scikit-learn, for clean input only."""

from collections.abc import Mapping
from statistics import fmean
from typing import Any

from sklearn.metrics import pair_confusion_matrix, precision_recall_fscore_support, roc_auc_score

Data = Mapping[str, Any]


def snd(truth: Data, prediction: Data) -> float:
    f1s = []
    for name, authors in truth.items():
        author_of = {p: index for index, own in enumerate(authors.values()) for p in own}
        cluster_of = {p: index for index, own in enumerate(prediction[name]) for p in own}
        (_, wrong), (missed, correct) = pair_confusion_matrix(
            list(author_of.values()), [cluster_of[paper] for paper in author_of]
        )
        f1s.append(2 * correct / (2 * correct + wrong + missed) if correct else 0)
    return fmean(f1s)


def rnd(truth: Data, prediction: Data) -> float:
    """Gives each paper one author on each side, so it is inexact where a paper has two."""
    lists = {author: own for authors in truth.values() for author, own in authors.items()}
    number = {author: index for index, author in enumerate(lists)}
    author_of = {p.split("-")[0]: number[author] for author, own in lists.items() for p in own}
    given_to = {p: number[author] for author, own in prediction.items() for p in own}
    precision, recall, _, _ = precision_recall_fscore_support(
        list(author_of.values()),
        [given_to.get(paper, -1) for paper in author_of],
        average="weighted",
        zero_division=0,
    )
    return float(2 * precision * recall / (precision + recall)) if recall else 0.0


def ind(truth: Data, prediction: Data) -> float:
    aucs, weights = [], []
    for author, profile in truth.items():
        normal, outliers = profile["normal_data"], profile["outliers"]
        scores = [prediction[author][paper] for paper in normal + outliers]
        aucs.append(roc_auc_score([1] * len(normal) + [0] * len(outliers), scores))
        weights.append(len(outliers))
    return fmean(aucs, weights)


LOOPS = {"snd": snd, "rnd": rnd, "ind": ind}
