"""RND: weighted F1.

Each true author has a precision (0 if given nothing) and a recall, and weighs their share of the
true papers. F1 is the harmonic mean of the two weighted sums, not a mean of per-author F1. Leaving
a paper out is a legal answer, so `missing=` plays no part.
"""

from collections import Counter
from itertools import chain
from math import fsum
from typing import NamedTuple

import pandas as pd

from whoiswho_nb.inputs import Side
from whoiswho_nb.metrics.matching import near_miss
from whoiswho_nb.metrics.scored import Options, Scored, harmonic_mean, ratio
from whoiswho_nb.notes import Findings

OFFICIAL_DECIMALS = 6


class Author(NamedTuple):
    true: list[str]
    predicted: list[str]
    correct: int
    precision: float
    recall: float
    weight: float


def score(truth: Side, prediction: Side, options: Options) -> Scored[Author]:
    findings = Findings()
    true_lists = _without_repeats(truth, "repeated_in_truth", findings)
    predicted_lists = _without_repeats(prediction, "repeated_in_prediction", findings)
    total = sum(map(len, true_lists.values()))

    authors = {}
    missed: list[str] = []
    wrong: list[str] = []
    for key, true in true_lists.items():
        predicted = predicted_lists.get(key, [])
        hits = set(true).intersection(predicted)
        correct = len(hits)
        if correct < len(true):
            missed += [paper for paper in true if paper not in hits]
        if correct < len(predicted):
            wrong += [paper for paper in predicted if paper not in hits]
        shares = [ratio(correct, len(predicted)), ratio(correct, len(true)), len(true) / total]
        if options.official:
            shares = [round(share, OFFICIAL_DECIMALS) for share in shares]
        authors[key] = Author(true, predicted, correct, *shares)

    assigned = set(chain.from_iterable(predicted_lists.values()))
    _note_assignments(true_lists, predicted_lists, assigned, missed, wrong, findings)
    with_papers = [author for author in authors.values() if author.true]
    coverage = {
        "groups": [sum(bool(author.predicted) for author in with_papers), len(with_papers)],
        "papers": [total - sum(paper not in assigned for paper in missed), total],
    }
    if options.official:
        precision = fsum(author.precision * author.weight for author in with_papers)
        recall = fsum(author.recall * author.weight for author in with_papers)
    else:
        # Dividing last keeps a perfect answer at exactly 1.
        precision = fsum(author.precision * len(author.true) for author in with_papers) / total
        recall = (total - len(missed)) / total
    metrics = {"precision": precision, "recall": recall, "f1": harmonic_mean(precision, recall)}
    notes, names = findings.notes(), truth.name_of_author
    return Scored("rnd", options, metrics, coverage, authors, notes, names, predicted_lists)


def _without_repeats(side: Side, code: str, findings: Findings) -> dict[str, list[str]]:
    lists = {}
    for author, block in side.blocks.items():
        lists[author] = block.papers
        if len(set(block.papers)) < len(block.papers):
            times = Counter(block.papers)
            findings.add(code, [paper for paper, count in times.items() if count > 1], author)
            lists[author] = list(times)
    return lists


def _note_assignments(
    true_lists: dict[str, list[str]],
    predicted_lists: dict[str, list[str]],
    assigned: set[str],
    missed: list[str],
    wrong: list[str],
    findings: Findings,
) -> None:
    findings.add("empty_authors", [author for author, true in true_lists.items() if not true])
    if not assigned:
        findings.add("nothing_assigned", true_lists.keys())
    if extra := [author for author in predicted_lists if author not in true_lists]:
        findings.add("extra_authors", extra)
        findings.advice["extra_authors"] = near_miss(extra, true_lists.keys())
    # Most wrong papers are another author's missed ones, so the whole truth is rarely searched.
    if unknown := set(wrong).difference(missed):
        unknown.difference_update(chain.from_iterable(true_lists.values()))
    if unknown:
        findings.add("unknown_papers", sorted(unknown))
        findings.advice["unknown_papers"] = near_miss(sorted(unknown), missed)
    if len(assigned) < sum(map(len, predicted_lists.values())):
        times = Counter(chain.from_iterable(predicted_lists.values()))
        findings.add("several_authors", [paper for paper, count in times.items() if count > 1])


def table(scored: Scored[Author]) -> pd.DataFrame:
    rows = [
        (key, len(a.true), len(a.predicted), a.correct, a.weight, a.precision, a.recall)
        for key, a in scored.groups.items()
    ]
    counts = ["true_papers", "predicted_papers", "correct_papers"]
    frame = pd.DataFrame(rows, columns=["author", *counts, "weight", "precision", "recall"])
    if scored.name_of_author:
        frame.insert(1, "name", [scored.name_of_author[key] for key in scored.groups])
    return frame.set_index("author")
