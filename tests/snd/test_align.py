import whoiswho_nb as wnb
from tests.support import TWO_NAMES, codes, refusal


def test_official_counts_a_submitted_empty_name_as_zero():
    truth = {"x": {"A": ["a", "b"]}, "submitted": {}, "not submitted": {}}
    result = wnb.score(truth, {"x": [["a", "b"]], "submitted": []}, official=True)
    assert result.value == 0.5
    assert codes(result) == {"empty_names": 1, "empty_names_scored": 1}
    assert "official" in str(result)


def test_official_still_refuses_an_absent_paper():
    assert '"c"' in refusal(TWO_NAMES, {"x": [["a", "b"]]}, official=True)


def test_official_keeps_the_repeats_of_a_noise_paper_together():
    truth, prediction = {"n": {"A": ["a", "a", "b"]}}, {"n": {"-1": ["a", "b"]}}
    assert wnb.score(truth, prediction, task="snd", official=True).value == 0.5


def test_minus_one_is_an_ordinary_author_in_a_truth():
    assert wnb.score({"n": {-1: ["a", "b"]}}, {"n": [["a", "b"]]}, na_values=[]).value == 1


def test_a_paper_of_two_true_authors_need_not_be_predicted():
    truth = {"n": {"A": ["a", "b", "s"], "B": ["s"]}}
    assert codes(wnb.score(truth, {"n": [["a", "b"]]})) == {"several_true_authors": 1}


def test_one_paper_id_under_two_names_is_two_papers():
    truth = {"x": [["a", "b"]], "y": [["a"], ["b", "c"]]}
    result = wnb.score(truth, truth)
    assert (result.value, result.notes) == (1, [])
