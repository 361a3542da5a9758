"""Against brute force and scikit-learn, and under renaming and reordering."""

from itertools import combinations, product
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import average_precision_score

import whoiswho_nb as wnb
from tests.strategies import PAIRS_OF, ind_pairs, rnd_pairs, snd_pairs
from tools.sklearn_loops import LOOPS


def close(expected):
    return pytest.approx(expected, abs=1e-12)


def pairs(groups):
    return {frozenset(pair) for group in groups for pair in combinations(group, 2)}


@given(snd_pairs())
def test_snd_equals_listing_every_pair(pair):
    truth, prediction = pair
    rows = []
    for name, authors in truth.items():
        true, predicted = pairs(authors.values()), pairs(prediction[name])
        if correct := len(true & predicted):
            p, r = correct / len(predicted), correct / len(true)
            rows.append((p, r, 2 * p * r / (p + r)))
        else:
            rows.append((0, 0, 0))
    means = [fmean(column) for column in zip(*rows, strict=True)]
    assert list(wnb.score(*pair).metrics.values()) == close(means)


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


@given(ind_pairs())
def test_ind_equals_listing_every_pair_and_scikit_learns_average_precision(pair):
    truth, prediction = pair
    rows, weights = [], []
    for author, profile in truth.items():
        normal, outliers = ([prediction[author][p] for p in papers] for papers in profile.values())
        flags, scores = [0] * len(normal) + [1] * len(outliers), normal + outliers
        auc = fmean((n > o) + (n == o) / 2 for n, o in product(normal, outliers))
        on_outliers = average_precision_score(flags, [-score for score in scores])
        rows.append((auc, on_outliers, average_precision_score(flags, scores, pos_label=0)))
        weights.append(len(outliers))
    means = [fmean(column, weights) for column in zip(*rows, strict=True)]
    assert list(wnb.score(*pair).metrics.values()) == close(means)


@pytest.mark.parametrize("task", PAIRS_OF)
@given(data=st.data())
def test_the_headline_equals_a_loop_over_scikit_learn(task, data):
    pair = data.draw(PAIRS_OF[task])
    if task == "rnd":
        known = {author for authors in pair[0].values() for author in authors}
        pair = pair[0], {author: own for author, own in pair[1].items() if author in known}
    assert wnb.score(*pair).value == close(LOOPS[task](*pair))


def disguised(value, rng):
    if isinstance(value, dict):
        items = [(disguised(key, rng), disguised(inner, rng)) for key, inner in value.items()]
        return dict(rng.sample(items, len(items)))
    if isinstance(value, list):
        return rng.sample([disguised(item, rng) for item in value], len(value))
    if isinstance(value, str) and value not in ("normal_data", "outliers"):
        return f"{value[::-1]}é"
    return value


@pytest.mark.parametrize("task", PAIRS_OF)
@given(data=st.data(), rng=st.randoms(use_true_random=True))
def test_renaming_and_reordering_change_nothing(task, data, rng):
    pair = data.draw(PAIRS_OF[task])
    before, after = wnb.score(*pair), wnb.score(*(disguised(side, rng) for side in pair))
    assert after.metrics == close(before.metrics)
    assert after.alternatives().to_dict() == close(before.alternatives().to_dict())
    assert after.baselines().to_dict() == close(before.baselines().to_dict())


@given(ind_pairs())
def test_negated_scores_with_the_other_direction_change_nothing(pair):
    negated = {a: {p: -s for p, s in scores.items()} for a, scores in pair[1].items()}
    assert wnb.score(pair[0], negated, high_score="outlier").metrics == wnb.score(*pair).metrics


@given(ind_pairs(), st.randoms(use_true_random=True))
def test_omitting_an_ind_score_never_pays(pair, rng):
    truth, prediction = pair
    fewer = {
        a: {p: s for p, s in own.items() if rng.random() < 0.6} for a, own in prediction.items()
    }
    full, penalized = wnb.score(*pair).metrics, wnb.score(truth, fewer, missing="penalize").metrics
    assert penalized["auc"] <= full["auc"] + 1e-12


def test_one_author_of_100000_papers_split_in_halves():
    papers = list(range(100_000))
    result = wnb.score({"n": {"a": papers}}, {"n": [papers[:50_000], papers[50_000:]]})
    assert result.value == 49999 / 74999
    assert result.table.loc["n", "true_pairs"] == 4_999_950_000
