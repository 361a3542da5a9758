from functools import partial
from statistics import fmean

import pytest
from sklearn.metrics import roc_auc_score

import whoiswho_nb as wnb
from tools.sklearn_loops import LOOPS
from whoiswho_nb import course
from whoiswho_nb.scoring.scored import TASKS

# Some of the cases rank below chance.
score = partial(wnb.score, high_score="normal")


@pytest.mark.parametrize("task", TASKS)
def test_right_scorers_pass_the_audit(task):
    for scorer in (LOOPS[task], lambda *pair: score(*pair, official=True).value):
        verdict = wnb.audit(scorer, task)
        assert verdict.passed and str(verdict).startswith("Passed")
        assert (verdict.looks_like, verdict.counterexample, verdict.error) == (None, None, None)


@pytest.mark.parametrize(("task", "key"), [(t, k) for t in TASKS for k in TASKS[t].LOOK_ALIKES])
def test_the_audit_names_each_look_alike_with_a_small_counterexample(task, key):
    def scorer(truth, prediction):
        return score(truth, prediction).alternatives()[key]

    verdict = wnb.audit(scorer, task)
    assert (verdict.passed, verdict.looks_like) == (False, key)
    assert abs(scorer(*verdict.counterexample) - score(*verdict.counterexample).value) > 1e-4
    assert len(repr(verdict.counterexample)) < 400


def pooled_auc(truth, prediction):
    papers = [(a, p) for a, scores in prediction.items() for p in scores]
    is_normal = [p in truth[a]["normal_data"] for a, p in papers]
    return roc_auc_score(is_normal, [prediction[a][p] for a, p in papers])


def unweighted_auc(truth, prediction):
    return fmean(pooled_auc(truth, {author: scores}) for author, scores in prediction.items())


@pytest.mark.parametrize(
    ("scorer", "key"), [(pooled_auc, "pooled"), (unweighted_auc, "unweighted")]
)
def test_a_profile_with_no_outliers_does_not_hide_a_look_alike(scorer, key):
    assert wnb.audit(scorer, "ind").looks_like == key
    assert f"look-alike {key}" in course.check("ind-scorer", scorer).message


def test_a_scorer_written_straight_from_the_rnd_definition_passes():
    def scorer(truth, prediction):
        own = {author: set(papers) for by in truth.values() for author, papers in by.items()}
        total, p, r = sum(map(len, own.values())), 0, 0
        for author, papers in own.items():
            if given := prediction.get(author):
                p += len(papers & set(given)) / len(given) * len(papers) / total
                r += len(papers & set(given)) / total
        return 2 * p * r / (p + r)

    assert wnb.audit(scorer, "rnd").passed


def test_the_audit_catches_a_scorer_that_breaks_ties():
    def scorer(truth, prediction):
        nudged = {
            author: {p: s + 1e-6 * (p in truth[author]["outliers"]) for p, s in scores.items()}
            for author, scores in prediction.items()
        }
        return score(truth, nudged).value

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


def test_the_advice_for_the_organisers_ind_scorer_works():
    def function(prediction, truth):
        return LOOPS["ind"](truth, prediction), 0.5

    for tried in (function, lambda truth, prediction: function(prediction, truth)):
        advice = str(wnb.audit(tried, "ind")).split("Audit this: ")[1].splitlines()[0]
        assert wnb.audit(eval(advice, {"function": tried}), "ind").passed


def test_a_scorer_that_flips_a_low_auc_fails():
    assert not wnb.audit(lambda *pair: max(auc := LOOPS["ind"](*pair), 1 - auc), "ind").passed
