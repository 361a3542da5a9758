"""Seeded, simulated truths and predictions with the proportions of the benchmark's files."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd
from numpy.random import Generator

Pair = tuple[dict[str, Any], dict[str, Any]]

_ALPHABET = np.frombuffer(
    b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789", np.uint8
)


def _ids(rng: Generator) -> Iterator[str]:
    while True:
        yield from rng.choice(_ALPHABET, 8 * 10_000).view("S8").astype(str).tolist()


def _sizes(rng: Generator, total: int, mean: float, spread: float) -> Iterator[int]:
    """Log-normal group sizes that add up to `total`."""
    while total:
        size = min(total, max(1, round(mean * rng.lognormal(-(spread**2) / 2, spread))))
        total -= size
        yield size


def snd(papers: int, seed: int = 0, one_name: bool = False) -> Pair:
    rng = np.random.default_rng(seed)
    ids, truth, prediction = _ids(rng), {}, {}
    for size in [papers] if one_name else _sizes(rng, papers, 820, 0.7):
        name, sizes = next(ids), list(_sizes(rng, size, 24, 1.3))
        truth[name] = {next(ids): list(islice(ids, count)) for count in sizes}
        cluster = np.repeat(np.arange(len(sizes)), sizes)
        strays = rng.random(size) < 0.08
        cluster[strays] = rng.integers(len(sizes) * 3 // 2 + 1, size=strays.sum())
        listed = [paper for own in truth[name].values() for paper in own]
        clusters = defaultdict(list)
        for index in rng.permutation(size).tolist():
            clusters[int(cluster[index])].append(listed[index])
        prediction[name] = list(clusters.values())
    return truth, prediction


def rnd(papers: int, seed: int = 0, one_name: bool = False) -> Pair:
    """The truth's ids carry the `-N` suffix and the prediction's do not, as in real files."""
    rng = np.random.default_rng(seed)
    ids, truth, prediction = _ids(rng), {}, defaultdict(list)
    for size in [papers] if one_name else _sizes(rng, papers, 105, 0.7):
        authors = {next(ids): list(islice(ids, n)) for n in _sizes(rng, size, 24, 1.0)}
        keys, luck = list(authors), iter(rng.random(size).tolist())
        for author, own in authors.items():
            for paper, draw in zip(own, luck, strict=False):
                if draw > 0.06:
                    chosen = author if draw > 0.16 else keys[int(draw * 1e9) % len(keys)]
                    prediction[chosen].append(paper)
        truth[next(ids)] = {
            author: [f"{paper}-{index % 9}" for index, paper in enumerate(own)]
            for author, own in authors.items()
        }
    return truth, dict(prediction)


def ind(papers: int, seed: int = 0, one_name: bool = False) -> Pair:
    rng = np.random.default_rng(seed)
    ids, truth, prediction = _ids(rng), {}, {}
    for size in [papers] if one_name else _sizes(rng, papers, 190, 0.8):
        author, own = next(ids), list(islice(ids, max(size, 2)))
        outliers = max(1, rng.binomial(len(own) - 1, 0.117))
        truth[author] = {"name": author, "normal_data": own[outliers:], "outliers": own[:outliers]}
        scores = rng.normal(0.6, 0.17, len(own)) - 0.2 * (np.arange(len(own)) < outliers)
        order = rng.permutation(len(own)).tolist()
        prediction[author] = {own[index]: round(float(scores[index]), 3) for index in order}
    return truth, prediction


SIMULATORS = {"snd": snd, "rnd": rnd, "ind": ind}


def small_names(names: int) -> Pair:
    """SND names of three papers each."""
    ids, truth, prediction = _ids(np.random.default_rng(0)), {}, {}
    for name in islice(ids, names):
        a, b, c = islice(ids, 3)
        truth[name], prediction[name] = {next(ids): [a, b], next(ids): [c]}, [[a], [b, c]]
    return truth, prediction


def ind_frames(truth: dict[str, Any], prediction: dict[str, Any]) -> list[pd.DataFrame]:
    labels = {"normal_data": "normal", "outliers": "outlier"}
    true = [(a, p, labels[k]) for a, lists in truth.items() for k in labels for p in lists[k]]
    scored = [(a, p, s) for a, scores in prediction.items() for p, s in scores.items()]
    return [
        pd.DataFrame(true, columns=["author_id", "paper_id", "label"]),
        pd.DataFrame(scored, columns=["author_id", "paper_id", "score"]),
    ]


def vectors(papers: int, groups: int) -> tuple[Any, ...]:
    """Each paper's group, author, cluster, whether it is normal, and score, in a random order."""
    rng = np.random.default_rng(0)
    author, is_normal = rng.geometric(0.2, papers), rng.random(papers) > 0.117
    cluster = np.where(rng.random(papers) < 0.1, rng.integers(20, size=papers), author)
    scores = rng.normal(0.4, 0.17, papers) + 0.2 * is_normal
    return rng.integers(groups, size=papers), author, cluster, is_normal, scores


def _papers(authors: dict[str, list[str]]) -> list[str]:
    return [paper for own in authors.values() for paper in own]


# A truth's unlabelled input, as the benchmark would hand it out.
UNLABELLED: dict[str, Callable[[dict[str, Any]], Any]] = {
    "snd": lambda truth: {name: _papers(authors) for name, authors in truth.items()},
    "rnd": lambda truth: [paper for authors in truth.values() for paper in _papers(authors)],
    "ind": lambda truth: {
        a: {"papers": p["normal_data"] + p["outliers"]} for a, p in truth.items()
    },
}


def metadata(papers: list[str]) -> dict[str, Any]:
    """A paper file of 30 years, with four authors and 1,000 characters of abstract for each."""
    people = [{"name": f"Author {number}", "org": f"Institute {number}"} for number in range(4)]
    shared = {"authors": people, "abstract": "word " * 200, "venue": "A journal"}
    return {
        paper: {"id": paper, "title": f"The title of {paper}", "year": 1995 + number % 30} | shared
        for number, paper in enumerate(papers)
    }
