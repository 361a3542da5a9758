"""The worked solutions of the "write this function" exercises, shown as they stand here."""


def pairwise_f1(authors: list[list[str]], clusters: list[list[str]]) -> float:
    def count(groups: list[list[str]] | list[set[str]]) -> int:
        return sum(len(group) * (len(group) - 1) // 2 for group in groups)

    cells = [set(author) & set(cluster) for author in authors for cluster in clusters]
    if count(cells) == 0:
        return 0
    return 2 * count(cells) / (count(clusters) + count(authors))


def weighted_f1(rows: list[tuple[int, int, int]]) -> float:
    total = sum(true for true, given, correct in rows)
    precision = sum(correct / given * true / total for true, given, correct in rows if given)
    recall = sum(correct for true, given, correct in rows) / total
    return 2 * precision * recall / (precision + recall) if recall else 0


def auc_from_ranks(normal: list[float], outliers: list[float]) -> float:
    ordered = sorted(normal + outliers)

    def rank(score: float) -> float:
        return ordered.index(score) + (ordered.count(score) + 1) / 2

    n = len(normal)
    return (sum(map(rank, normal)) - n * (n + 1) / 2) / (n * len(outliers))


def ind_scorer(
    truth: dict[str, dict[str, list[str]]], prediction: dict[str, dict[str, float]]
) -> float:
    weighted_sum = total = 0.0
    for author, profile in truth.items():
        normal = [prediction[author][paper] for paper in profile["normal_data"]]
        outliers = [prediction[author][paper] for paper in profile["outliers"]]
        credit = sum((n > o) + (n == o) / 2 for n in normal for o in outliers)
        weighted_sum += len(outliers) * credit / (len(normal) * len(outliers))
        total += len(outliers)
    return weighted_sum / total
