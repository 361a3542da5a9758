from collections import Counter
from statistics import fmean, harmonic_mean

import pytest
from hypothesis import given
from hypothesis import strategies as st

import whoiswho_nb as wnb
from tests.strategies import rnd_pairs
from tests.support import assert_priced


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
