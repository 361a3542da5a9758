"""Random truths and predictions in the benchmark's own shapes, on which to try a scorer."""

from collections.abc import Callable, Iterator
from itertools import count, islice
from random import Random
from typing import Any

Case = tuple[dict[str, Any], dict[str, Any]]


def _paper_ids() -> Iterator[str]:
    return (f"p{number}" for number in count(1))


def _names(rng: Random, size: int) -> dict[str, dict[str, list[str]]]:
    papers, authors = _paper_ids(), (f"a{number}" for number in count(1))
    return {
        f"name{number}": {
            next(authors): list(islice(papers, rng.randint(1, size + 2)))
            for _ in range(rng.randint(1, min(size + 1, 4)))
        }
        for number in range(1, rng.randint(1, min(size, 3)) + 1)
    }


def snd_case(rng: Random, size: int) -> Case:
    truth, prediction = _names(rng, size), {}
    for name, authors in truth.items():
        clusters: list[list[str]] = [[] for _ in range(len(authors) + 1)]
        for home, papers in enumerate(authors.values()):
            for paper in papers:
                clusters[home if rng.random() < 0.6 else rng.randrange(len(clusters))].append(paper)
        prediction[name] = [rng.sample(c, len(c)) for c in clusters if c]
    return truth, prediction


def rnd_case(rng: Random, size: int) -> Case:
    truth = _names(rng, size)
    prediction: dict[str, list[str]] = {}
    for authors in truth.values():
        for author, papers in authors.items():
            for paper in papers:
                if rng.random() < 0.85:
                    chosen = author if rng.random() < 0.55 else rng.choice(list(authors))
                    prediction.setdefault(chosen, []).append(paper)
    return truth, prediction


def ind_case(rng: Random, size: int) -> Case:
    papers, truth, prediction = _paper_ids(), {}, {}
    for number in range(1, rng.randint(1, min(size, 4)) + 1):
        normal = list(islice(papers, rng.randint(1, size + 2)))
        outliers = list(islice(papers, rng.randint(1, size + 1)))
        truth[f"a{number}"] = {"name": f"name{number}", "normal_data": normal, "outliers": outliers}
        # Few distinct scores, so that ties are common.
        scores = [(paper, rng.randint(3, 9) / 10) for paper in normal]
        scores += [(paper, rng.randint(1, 7) / 10) for paper in outliers]
        prediction[f"a{number}"] = dict(rng.sample(scores, len(scores)))
    return truth, prediction


MAKERS: dict[str, Callable[[Random, int], Case]] = {
    "snd": snd_case,
    "rnd": rnd_case,
    "ind": ind_case,
}
