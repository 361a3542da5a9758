"""Look-alikes and baselines against their plain definitions, and the audit that names them."""

from statistics import fmean, harmonic_mean

import pytest
from hypothesis import given
from sklearn.metrics import roc_auc_score

import whoiswho_nb as wnb
from tests.strategies import ind_pairs, rnd_pairs, snd_pairs
from tools.sklearn_loops import LOOPS
from whoiswho_nb.analysis import TASKS


@given(snd_pairs())
def test_snd(pair):
    truth, prediction = pair
    result, b_cubed = wnb.score(*pair), []
    for name, authors in truth.items():
        homes = [
            (set(own), set(cluster))
            for own in authors.values()
            for cluster in prediction[name]
            for _ in set(own) & set(cluster)
        ]
        precision = fmean(len(own & cluster) / len(cluster) for own, cluster in homes)
        recall = fmean(len(own & cluster) / len(own) for own, cluster in homes)
        b_cubed.append(harmonic_mean([precision, recall]))
    one_name = [
        {"all": [[n + p for p in group] for n in truth for group in groups_of(n)]}
        for groups_of in (lambda name: truth[name].values(), prediction.get)
    ]
    assert result.alternatives().to_dict() == pytest.approx(
        {
            "pooled": wnb.score(*one_name).value,
            "f1_of_means": harmonic_mean(result.table[["precision", "recall"]].mean().tolist()),
            "b_cubed": fmean(b_cubed),
        }
    )
    papers = {name: [p for own in truth[name].values() for p in own] for name in truth}
    assert result.baselines().to_dict() == pytest.approx(
        {
            "one_cluster_per_name": wnb.score(truth, {n: [papers[n]] for n in truth}).value,
            "all_singletons": wnb.score(truth, {n: [[p] for p in papers[n]] for n in truth}).value,
        }
    )


@given(rnd_pairs())
def test_rnd(pair):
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


@given(ind_pairs())
def test_ind(pair):
    truth, prediction = pair
    result = wnb.score(*pair)
    rows = [(p in truth[a]["normal_data"], s) for a in truth for p, s in prediction[a].items()]
    aucs = result.table["auc"].tolist()
    assert result.alternatives().to_dict() == pytest.approx(
        {
            "pooled": roc_auc_score(*zip(*rows, strict=True)),
            "unweighted": fmean(aucs),
            "by_papers": fmean(aucs, [len(scores) for scores in prediction.values()]),
            "flipped": wnb.score(*pair, high_score="outlier").value,
        }
    )
    assert result.baselines().to_dict() == {"constant_scores": 0.5}


@pytest.mark.parametrize("task", TASKS)
def test_right_scorers_pass_the_audit(task):
    for scorer in (LOOPS[task], lambda *pair: wnb.score(*pair, official=True).value):
        verdict = wnb.audit(scorer, task)
        assert verdict.passed and str(verdict).startswith("Passed")
        assert (verdict.looks_like, verdict.counterexample, verdict.error) == (None, None, None)


@pytest.mark.parametrize(("task", "key"), [(t, k) for t in TASKS for k in TASKS[t].LOOK_ALIKES])
def test_the_audit_names_each_look_alike_with_a_small_counterexample(task, key):
    def scorer(truth, prediction):
        return wnb.score(truth, prediction).alternatives()[key]

    verdict = wnb.audit(scorer, task)
    assert (verdict.passed, verdict.looks_like) == (False, key)
    assert abs(scorer(*verdict.counterexample) - wnb.score(*verdict.counterexample).value) > 1e-4
    assert len(repr(verdict.counterexample)) < 400


def test_the_audit_catches_a_scorer_that_breaks_ties():
    def scorer(truth, prediction):
        nudged = {
            author: {p: s + 1e-6 * (p in truth[author]["outliers"]) for p, s in scores.items()}
            for author, scores in prediction.items()
        }
        return wnb.score(truth, nudged).value

    verdict = wnb.audit(scorer, "ind")
    assert (verdict.passed, verdict.looks_like) == (False, None)


def test_the_audit_shows_an_error_and_spots_the_organisers_argument_order():
    verdict = wnb.audit(lambda prediction, truth: LOOPS["snd"](truth, prediction), "snd")
    assert not verdict.passed and isinstance(verdict.error, AttributeError)
    assert "AttributeError" in str(verdict) and "swapped" in str(verdict)


@pytest.mark.parametrize("answer", [None, "0.5", (1, 1, 1), float("nan")])
def test_what_is_no_score_fails_the_audit(answer):
    verdict = wnb.audit(lambda truth, prediction: answer, "rnd")
    assert not verdict and str(verdict).startswith("Failed")


def test_a_percentage_is_recognised():
    assert "percentage" in str(wnb.audit(lambda *pair: 100 * wnb.score(*pair).value, "snd"))


def test_a_scorer_that_changes_its_input_does_not_spoil_the_next_audit():
    wnb.audit(lambda truth, prediction: truth.clear(), "rnd").counterexample[0].clear()
    assert wnb.audit(LOOPS["rnd"], "rnd").passed
