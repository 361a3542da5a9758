"""The worked solutions of the "write this function" exercises.

Learners see and paste each function as it stands here, so each brings its own imports.
"""


def fast_f1(authors: list[list[str]], clusters: list[list[str]]) -> float:
    from collections import Counter
    from math import comb

    column = {paper: index for index, cluster in enumerate(clusters) for paper in cluster}
    cells = Counter((row, column[paper]) for row, own in enumerate(authors) for paper in set(own))
    correct = sum(comb(papers, 2) for papers in cells.values())
    predicted = sum(comb(len(cluster), 2) for cluster in clusters)
    true = sum(comb(len(set(own)), 2) for own in authors)
    return 2 * correct / (predicted + true) if correct else 0


def weighted_f1(rows: list[tuple[int, int, int]]) -> float:
    total = sum(true for true, given, correct in rows)
    precision = sum(correct / given * true / total for true, given, correct in rows if given)
    recall = sum(correct for true, given, correct in rows) / total
    return 2 * precision * recall / (precision + recall) if recall else 0


def fast_auc(normal_scores: list[float], outlier_scores: list[float]) -> float:
    from bisect import bisect_left, bisect_right

    ordered = sorted(normal_scores + outlier_scores)
    ranks = [(bisect_left(ordered, s) + 1 + bisect_right(ordered, s)) / 2 for s in normal_scores]
    n = len(normal_scores)
    return (sum(ranks) - n * (n + 1) / 2) / (n * len(outlier_scores))


def my_ind_scorer(
    truth: dict[str, dict[str, list[str]]], prediction: dict[str, dict[str, float]]
) -> float:
    weighted_sum = total = 0.0
    for author, profile in truth.items():
        normal = [prediction[author][paper] for paper in profile["normal_data"]]
        outliers = [prediction[author][paper] for paper in profile["outliers"]]
        if not normal or not outliers:
            continue  # no pair, so no AUC and no weight
        credit = sum((n > o) + (n == o) / 2 for n in normal for o in outliers)
        weighted_sum += len(outliers) * credit / (len(normal) * len(outliers))
        total += len(outliers)
    return weighted_sum / total
