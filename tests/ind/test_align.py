import whoiswho_nb as wnb
from tests.support import PAIRS, PROFILE, codes


def test_penalties_alone_do_not_suggest_reversed_scores():
    result = wnb.score(PROFILE, {"A": {"a": 1, "c": 0}}, missing="penalize")
    assert (result.value, codes(result)) == (0.25, {"penalized_papers": 2})


def test_penalties_hold_at_the_ends_of_the_float_range():
    scores = {"a": 1.7e308, "c": -1.7e308}
    assert wnb.score(PROFILE, {"A": scores}, missing="penalize").value == 0.25


def test_the_reversal_note_names_the_other_direction():
    (note,) = wnb.score(*PAIRS["ind"], high_score="outlier").notes
    assert 'high_score="normal"' in str(note)


def test_official_ind_counts_repeats():
    truth = {"A": {"normal_data": ["a", "a", "b"], "outliers": ["c"]}}
    prediction = {"A": {"a": 3, "b": 1, "c": 2}}
    assert wnb.score(truth, prediction).value == 1 / 2
    assert wnb.score(truth, prediction, official=True).value == 2 / 3
