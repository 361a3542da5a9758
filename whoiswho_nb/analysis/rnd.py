"""RND: one author's list changes only that author's terms in the two weighted sums."""

from collections import defaultdict
from collections.abc import Iterable
from statistics import fmean

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from whoiswho_nb.inputs import Block, Side
from whoiswho_nb.metrics import rnd
from whoiswho_nb.metrics.rnd import Author
from whoiswho_nb.metrics.scored import Scored, harmonic_mean, ratio

LOOK_ALIKES = {
    "mean_of_f1": "the weighted mean of each author's F1",
    "unweighted": "the harmonic mean of the plain means of precision and recall",
    "pooled": "counts summed over the true authors before dividing",
}


def mistakes(scored: Scored[Author], keys: list[str]) -> pd.DataFrame:
    rows = []
    for key in keys:
        author = scored.groups[key]
        missed, extra = len(author.true) - author.correct, len(author.predicted) - author.correct
        if missed or extra:
            repaired = harmonic_mean(
                scored.metrics["precision"] + author.weight * (1 - author.precision),
                scored.metrics["recall"] + author.weight * (1 - author.recall),
            )
            kind = "both" if missed and extra else "missed" if missed else "extra"
            rows.append((key, kind, missed, extra, repaired - scored.value))
    return pd.DataFrame(rows, columns=["author", "kind", "missed", "extra", "gain"])


def losses(scored: Scored[Author]) -> dict[str, float]:
    found = mistakes(scored, list(scored.groups))
    return dict.fromkeys(scored.groups, 0.0) | dict(
        zip(found["author"], found["gain"], strict=True)
    )


def _holders(wanted: list[str], lists: Iterable[tuple[str, list[str]]]) -> dict[str, str]:
    sought, holders = set(wanted), defaultdict(list)
    for author, listed in lists:
        for paper in sought.intersection(listed):
            holders[paper].append(author)
    return {paper: ", ".join(authors) for paper, authors in holders.items()}


def papers(scored: Scored[Author], key: str) -> pd.DataFrame:
    author = scored.groups[key]
    true, predicted = set(author.true), set(author.predicted)
    missed = [paper for paper in author.true if paper not in predicted]
    extra = [paper for paper in author.predicted if paper not in true]
    went_to = _holders(missed, scored.predicted_lists.items())
    belongs_to = _holders(extra, ((k, other.true) for k, other in scored.groups.items()))
    rows = [(paper, key, key, "correct") for paper in author.true if paper in predicted]
    rows += [(paper, key, went_to.get(paper, ""), "missed") for paper in missed]
    rows += [(paper, belongs_to.get(paper, ""), key, "extra") for paper in extra]
    return pd.DataFrame(rows, columns=["paper", "true_author", "predicted_author", "outcome"])


def alternatives(scored: Scored[Author]) -> dict[str, float]:
    everyone = scored.groups.values()
    authors = [author for author in everyone if author.true]
    listed = sum(len(author.true) + len(author.predicted) for author in everyone)
    return {
        "mean_of_f1": sum(a.weight * harmonic_mean(a.precision, a.recall) for a in authors),
        "unweighted": harmonic_mean(
            fmean(author.precision for author in authors),
            fmean(author.recall for author in authors),
        ),
        "pooled": ratio(2 * sum(author.correct for author in authors), listed),
    }


def baselines(scored: Scored[Author]) -> dict[str, float]:
    if not scored.name_of_author:
        return {}
    truth = {key: Block(author.true) for key, author in scored.groups.items()}
    namesakes = defaultdict(list)
    for key in truth:
        namesakes[scored.name_of_author[key]].append(key)
    prediction = {
        max(keys, key=lambda key: len(truth[key].papers)): Block(
            [paper for key in keys for paper in truth[key].papers]
        )
        for keys in namesakes.values()
    }
    baseline = rnd.score(Side("truth", truth), Side("baseline", prediction), scored.options)
    return {"largest_author_per_name": baseline.value}


def parts(scored: Scored[Author]) -> tuple[str, dict[str, list[float]]]:
    total = sum(len(author.true) for author in scored.groups.values())
    units: dict[str, list[float]] = defaultdict(lambda: [0.0, 0.0, 0.0])
    for key, author in scored.groups.items():
        if author.true:
            unit = units[scored.name_of_author.get(key, key)]
            unit[0] += author.weight * author.precision
            unit[1] += author.weight * author.recall
            unit[2] += len(author.true) / total  # exact, so that official rounding is not undone
    return "name" if scored.name_of_author else "author", dict(units)


def headline(sums: NDArray[np.float64]) -> NDArray[np.float64]:
    precision, recall = sums[..., 0] / sums[..., 2], sums[..., 1] / sums[..., 2]
    both = precision + recall
    return 2 * precision * recall / np.where(both > 0, both, 1)
