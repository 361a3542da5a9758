"""Each gain equals making that repair and scoring again, and no mistake is missing."""

from copy import deepcopy

import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.random import default_rng

import whoiswho_nb as wnb
from tests.strategies import ind_pairs, rnd_pairs, snd_pairs
from tests.support import PAIRS
from tools import calibrate


def assert_priced(result, expected, keys):
    """`expected` maps each mistake's key to its (kind, headline after the repair)."""
    found = result.mistakes()
    assert found["gain"].is_monotonic_decreasing and len(found) == len(expected)
    for row in found.to_dict("records"):
        kind, repaired = expected[tuple(row[key] for key in keys)]
        assert (row["kind"], row["gain"]) == (
            kind,
            pytest.approx(repaired - result.value, abs=1e-12),
        )


@given(snd_pairs(), st.booleans())
def test_snd(pair, omit):
    truth, prediction = pair
    omitted = {name: clusters[0][1:] if omit else [] for name, clusters in prediction.items()}
    submitted = {n: [[p for p in c if p not in omitted[n]] for c in prediction[n]] for n in truth}
    aligned = {name: submitted[name] + [[paper] for paper in omitted[name]] for name in truth}
    expected = {}
    for name, authors in truth.items():
        for author, own in authors.items():
            touched = [set(cluster) for cluster in aligned[name] if set(cluster) & set(own)]
            split, merged = len(touched) > 1, set.union(*touched) != set(own)
            if split or merged:
                rest = [[p for p in cluster if p not in own] for cluster in aligned[name]]
                kind = "both" if split and merged else "split" if split else "merged"
                expected[name, author] = (
                    kind,
                    wnb.score(truth, aligned | {name: [*rest, own]}).value,
                )
    assert_priced(wnb.score(truth, submitted, missing="penalize"), expected, ["name", "author"])


@given(rnd_pairs(), st.booleans())
def test_rnd(pair, official):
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


@given(ind_pairs(), st.booleans())
def test_ind(pair, omit):
    truth, prediction = pair
    submitted = deepcopy(prediction)
    if omit:
        del submitted["a0"]["p1"]
        prediction["a0"]["p1"] = 1e7 if "p1" in truth["a0"]["outliers"] else -1e7
    result = wnb.score(truth, submitted, missing="penalize")
    expected = {}
    for author, profile in truth.items():
        for kind, key, extreme in (("normal", "normal_data", 1e9), ("outlier", "outliers", -1e9)):
            for paper in profile[key]:
                repaired = deepcopy(prediction)
                repaired[author][paper] = extreme
                value = wnb.score(truth, repaired).value
                if value > result.value + 1e-12:
                    expected[author, paper] = kind, value
    assert_priced(result, expected, ["author", "paper"])


@pytest.mark.parametrize("task", PAIRS)
def test_a_perfect_answer_has_the_columns_and_no_rows(task):
    truth = PAIRS[task][0]
    perfect = {"wáng": {"007": 1, "7": 1, "NA": 1, "1E5": 0}} if task == "ind" else truth
    mistakes = wnb.score(truth, perfect, task=task).mistakes()
    assert mistakes.empty
    assert list(mistakes.columns) == list(wnb.score(*PAIRS[task]).mistakes().columns)


@pytest.mark.parametrize("task", PAIRS)
def test_a_loss_is_the_gain_from_making_one_name_or_author_perfect(task):
    units = [calibrate.UNITS[task](default_rng(n), f"u{n}") for n in range(3)]
    truth, prediction = calibrate.merged([[true, predict(0.5)] for true, predict in units])
    perfect = calibrate.merged([[predict(0)] for _, predict in units])[0]
    result = wnb.score(truth, prediction)
    gains = {
        k: wnb.score(truth, prediction | {k: perfect[k]}).value - result.value for k in perfect
    }
    assert result.losses().to_dict() == pytest.approx(gains)
    assert result.losses().is_monotonic_decreasing


def test_snd_papers_say_which_ones_went_astray():
    truth = {"n": {"A": list("abcd"), "B": list("ef"), "C": ["g"]}}
    papers = wnb.score(truth, {"n": [list("abcg"), list("def")]}).papers("n").set_index("paper")
    assert papers.query("outcome != 'correct'")["outcome"].to_dict() == {"d": "both", "g": "merged"}


def test_ind_mistakes_show_scores_as_they_were_given():
    negated = {"wáng": {paper: -score for paper, score in PAIRS["ind"][1]["wáng"].items()}}
    mistakes = wnb.score(PAIRS["ind"][0], negated, high_score="outlier").mistakes()
    assert dict(zip(mistakes["paper"], mistakes["score"], strict=True)) == {"NA": -0.3, "1E5": -0.4}
