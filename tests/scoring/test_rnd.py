"""RND's formula against brute force, its rules, and its mistakes."""

from collections import Counter
from statistics import fmean, harmonic_mean

import pytest
from hypothesis import given
from hypothesis import strategies as st

import whoiswho_nb as wnb
from tests.strategies import rnd_pairs
from tests.support import TWO_NAMES, assert_priced, close


@given(rnd_pairs(), st.booleans())
def test_rnd_equals_the_definition(pair, official):
    truth, prediction = pair
    lists = {a: set(own) for authors in truth.values() for a, own in authors.items()}
    total, precision, recall = sum(map(len, lists.values())), 0, 0
    rounded = (lambda share: round(share, 6)) if official else float
    for author, own in lists.items():
        given_papers = set(prediction.get(author, ()))
        weight = rounded(len(own) / total)
        precision += weight * rounded(len(own & given_papers) / (len(given_papers) or 1))
        recall += weight * rounded(len(own & given_papers) / len(own))
    f1 = 2 * precision * recall / (precision + recall)
    assert list(wnb.score(*pair, official=official).metrics.values()) == close(
        [precision, recall, f1]
    )


def test_rnd_coverage_counts_papers_that_were_given_to_anyone():
    result = wnb.score(TWO_NAMES, {"A": ["a", "e"], "Z": ["b"]})
    assert result.coverage == {"groups": [1, 2], "papers": [3, 5]}
    assert result.papers("A").to_numpy().tolist() == [
        ["a", "A", "A", "correct"],
        ["b", "A", "Z", "missed"],
        ["c", "A", "", "missed"],
        ["e", "B", "A", "extra"],
    ]


@given(rnd_pairs())
def test_look_alikes_and_baselines(pair):
    result = wnb.score(*pair)
    table = result.table
    f1s = [harmonic_mean(row) for row in table[["precision", "recall"]].to_numpy().tolist()]
    sums = table.sum(numeric_only=True)
    pooled = [sums["correct_papers"] / sums[key] for key in ("predicted_papers", "true_papers")]
    assert result.alternatives().to_dict() == pytest.approx(
        {
            "mean_of_f1": fmean(f1s, table["weight"].tolist()),
            "unweighted": harmonic_mean(table[["precision", "recall"]].mean().tolist()),
            "pooled": harmonic_mean(pooled),
        }
    )
    largest = {
        max(authors, key=lambda a: len(authors[a])): [p for own in authors.values() for p in own]
        for authors in pair[0].values()
    }
    assert result.baselines().to_dict() == pytest.approx(
        {"largest_author_per_name": wnb.score(pair[0], largest).value}
    )


def test_rnd_has_no_baseline_without_names():
    assert wnb.score({"A": ["a"]}, {"A": ["a"]}).baselines().empty


@given(rnd_pairs(), st.booleans())
def test_each_gain_equals_making_the_repair(pair, official):
    truth, prediction = pair
    expected = {}
    for authors in truth.values():
        for author, own in authors.items():
            given_papers = set(prediction.get(author, []))
            missed, extra = set(own) - given_papers, given_papers - set(own)
            if missed or extra:
                repaired = wnb.score(truth, prediction | {author: own}, official=official).value
                kind = "both" if missed and extra else "missed" if missed else "extra"
                expected[(author,)] = kind, repaired
    assert_priced(wnb.score(*pair, official=official), expected, ["author"])


@given(rnd_pairs())
def test_confusions_count_whose_papers_went_to_whom(pair):
    truth, prediction = pair
    owner = {
        p: author for authors in truth.values() for author, own in authors.items() for p in own
    }
    went = Counter((owner[p], to) for to, own in prediction.items() for p in own if owner[p] != to)
    result = wnb.score(*pair)
    assert {(a, to): n for a, to, n in result.confusions().to_numpy()} == went
    assert result.confusions("a1")["papers"].sum() == sum(
        n for k, n in went.items() if k[0] == "a1"
    )


def test_the_baseline_gives_a_names_papers_to_its_largest_author():
    truth = {"n": {"A": ["a"], "B": list("bcdef"), "C": list("gh")}}
    # B has precision 5/8, recall 1 and weight 5/8. The others get nothing.
    expected = harmonic_mean([5 / 8 * 5 / 8, 5 / 8])
    baselines = wnb.score(truth, {"A": ["a"], "B": list("bcdef"), "C": list("gh")}).baselines()
    assert baselines["largest_author_per_name"] == pytest.approx(expected)
