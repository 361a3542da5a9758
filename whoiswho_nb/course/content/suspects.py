"""The scorers of the lesson "Find the bug". All but one are wrong on purpose.

The lesson shows each of them, and a learner edits that copy, so the checks need their own.
"""

from itertools import combinations
from statistics import mean
from typing import Any


def scorer_1(truth: Any, prediction: Any) -> float:
    scores = []
    for name, authors in truth.items():
        true = {pair for own in authors.values() for pair in combinations(own, 2)}
        predicted = {pair for cluster in prediction[name] for pair in combinations(cluster, 2)}
        correct = true & predicted
        scores.append(2 * len(correct) / (len(true) + len(predicted)) if correct else 0)
    return mean(scores)


def scorer_2(truth: Any, prediction: Any) -> float:
    scores = []
    for name, authors in truth.items():
        author_of = {paper: author for author, own in authors.items() for paper in own}
        cluster_of = {paper: i for i, cluster in enumerate(prediction[name]) for paper in cluster}
        papers = list(author_of)
        true = predicted = correct = 0
        for i, first in enumerate(papers):
            for second in papers[i:]:
                same_author = author_of[first] == author_of[second]
                same_cluster = cluster_of[first] == cluster_of[second]
                true += same_author
                predicted += same_cluster
                correct += same_author and same_cluster
        scores.append(2 * correct / (true + predicted) if correct else 0)
    return mean(scores)


def scorer_3(truth: Any, prediction: Any) -> float:
    papers_of = {author: set(own) for authors in truth.values() for author, own in authors.items()}
    precision = recall = total = 0.0
    for author, own in papers_of.items():
        given = prediction.get(author, [])
        if not given:
            continue  # nothing to divide by
        correct = len(own & set(given))
        precision += len(own) * correct / len(given)
        recall += correct
        total += len(own)
    if not recall:
        return 0
    precision, recall = precision / total, recall / total
    return 2 * precision * recall / (precision + recall)


def scorer_4(truth: Any, prediction: Any) -> float:
    papers_of = {author: set(own) for authors in truth.values() for author, own in authors.items()}
    total = sum(len(own) for own in papers_of.values())
    precision = found = 0.0
    for author, own in papers_of.items():
        given = prediction.get(author, [])
        correct = len(own & set(given))
        precision += len(own) / total * correct / max(len(given), 1)
        found += correct
    recall = found / total
    return 2 / (1 / precision + 1 / recall) if found else 0


def scorer_5(truth: Any, prediction: Any) -> float:
    papers_of = {author: set(own) for authors in truth.values() for author, own in authors.items()}
    total = sum(len(own) for own in papers_of.values())
    rows = []
    for author, own in papers_of.items():
        given = prediction.get(author, [])
        correct = len(own & set(given))
        if correct:
            rows.append((len(own) / total, correct / len(given), correct / len(own)))
    return sum(weight * 2 * p * r / (p + r) for weight, p, r in rows)


def scorer_6(truth: Any, prediction: Any) -> float:
    weighted_sum = total = 0.0
    for author, profile in truth.items():
        normal, outliers, scores = profile["normal_data"], profile["outliers"], prediction[author]
        if not outliers:
            continue  # weight 0
        place = {paper: i for i, paper in enumerate(sorted(scores, key=scores.get))}
        right = sum(place[n] > place[o] for n in normal for o in outliers)
        weighted_sum += len(outliers) * right / (len(normal) * len(outliers))
        total += len(outliers)
    return weighted_sum / total


def scorer_7(truth: Any, prediction: Any) -> float:
    earned = possible = 0.0
    for author, profile in truth.items():
        normal = [prediction[author][paper] for paper in profile["normal_data"]]
        outliers = [prediction[author][paper] for paper in profile["outliers"]]
        for outlier in outliers:
            earned += sum((n > outlier) + (n == outlier) / 2 for n in normal)
            possible += len(normal)
    return earned / possible
