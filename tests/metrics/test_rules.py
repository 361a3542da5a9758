"""Rules whose outcome is a note, a coverage or an error, beyond the cases of cases.json."""

from copy import deepcopy

import pytest

import whoiswho_nb as wnb
from tests.support import PAIRS, codes, refusal

TWO_NAMES = {"x": {"A": ["a", "b", "c"]}, "y": {"B": ["e", "f"]}}
PROFILE = {"A": {"normal_data": ["a", "b"], "outliers": ["c", "d"]}}


def test_coverage_stands_beside_a_partial_score_in_every_view():
    result = wnb.score(TWO_NAMES, {"x": [["a", "b"]]}, missing="skip")
    assert result.coverage == {"groups": [1, 2], "papers": [2, 5]}
    assert codes(result) == {"skipped_names": 1, "skipped_papers": 1}
    views = [str(result).splitlines()[0], result._repr_html_(), str(result.explain())]
    views += [str(result.explain("x")), result.plot().get_suptitle(), result.to_html()]
    views += [result.to_csv()["summary.csv"].decode()]
    assert all("1 of 2 names, 2 of 5 papers" in view for view in views)


def test_rnd_coverage_counts_papers_that_were_given_to_anyone():
    result = wnb.score(TWO_NAMES, {"A": ["a", "e"], "Z": ["b"]})
    assert result.coverage == {"groups": [1, 2], "papers": [3, 5]}
    assert result.papers("A").to_numpy().tolist() == [
        ["a", "A", "A", "correct"],
        ["b", "A", "Z", "missed"],
        ["c", "A", "", "missed"],
        ["e", "B", "A", "extra"],
    ]


def test_a_note_counts_everything_and_shows_a_few():
    (note,) = wnb.score({"n": [["a", "b"]]}, {"n": [list("abvwxyz")]}).notes
    assert (note.code, note.count, note.examples) == ("extra_papers", 5, ("v", "w", "x"))
    assert str(note).endswith('"x" under "n" and 2 more.')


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
    assert wnb.score({"n": {-1: ["a", "b"]}}, {"n": [["a", "b"]]}).value == 1


def test_a_paper_of_two_true_authors_need_not_be_predicted():
    truth = {"n": {"A": ["a", "b", "s"], "B": ["s"]}}
    assert codes(wnb.score(truth, {"n": [["a", "b"]]})) == {"several_true_authors": 1}


def test_one_paper_id_under_two_names_is_two_papers():
    truth = {"x": [["a", "b"]], "y": [["a"], ["b", "c"]]}
    result = wnb.score(truth, truth)
    assert (result.value, result.notes) == (1, [])


@pytest.mark.parametrize("missing", ["error", "skip", "penalize"])
@pytest.mark.parametrize(
    "prediction", [{"X": [["a", "b", "c"]], "Y": [["e", "f"]]}, {"x": [["A", "B", "C"]]}]
)
def test_the_wrong_file_is_refused_and_letter_case_is_named(prediction, missing):
    assert "letter case" in refusal(TWO_NAMES, prediction, missing=missing)


def test_letter_case_is_named_where_only_some_ids_differ():
    assert "letter case" in refusal(TWO_NAMES, {"x": [["a", "b", "c"]], "Y": [["e", "f"]]})
    assert "letter case" in refusal(TWO_NAMES, {"x": [["a", "b", "C"]], "y": [["e", "f"]]})
    assert "letter case" in str(wnb.score(TWO_NAMES, {"A": ["a", "B"]}).notes[0])


def test_lost_leading_zeros_are_named():
    assert "leading zeros" in refusal({"A": ["007", "008"]}, {"A": [7, 8]})


def test_nothing_left_to_score_is_an_error():
    assert "nothing to score" in refusal(TWO_NAMES, {}, task="snd", missing="skip")
    assert "nothing to score" in refusal(PROFILE, {"A": {"a": 1}}, missing="skip")
    assert "nothing to score" in refusal({"n": {}}, {"n": [["a"]]})


def test_a_suffix_on_both_sides_stays():
    result = wnb.score({"A": ["p-0", "p-1"]}, {"A": ["p-0"]})
    assert (result.metrics["recall"], result.notes) == (0.5, [])


def test_a_stripped_suffix_makes_repeats():
    result = wnb.score({"A": ["p-0", "p-1", "q-2"]}, {"A": ["p"]})
    assert result.metrics["recall"] == 0.5
    assert codes(result) == {"suffix_stripped": 3, "repeated_in_truth": 1}


def test_hyphens_that_belong_to_the_ids_are_left_alone():
    truth = {"A": ["hep-th", "10.1103-12", "x"]}
    assert wnb.score(truth, truth).notes == []


@pytest.mark.parametrize("papers", [["p-0", "q"], ["p-3", "q"]])
def test_a_suffix_on_some_predicted_ids_is_refused_where_the_truth_has_it_throughout(papers):
    assert "suffix" in refusal({"A": ["p-0", "q-1"]}, {"A": papers})


def test_two_scores_that_meet_once_the_suffix_is_stripped_are_refused():
    scores = {"a-0": 1, "a-1": 2, "b-0": 1, "c-0": 0, "d-0": 0}
    assert "two different scores" in refusal(PROFILE, {"A": scores})
    assert codes(wnb.score(PROFILE, {"A": scores | {"a-1": 1}}))["repeated_in_prediction"] == 1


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


@pytest.mark.parametrize(
    "options", [{"task": "x"}, {"missing": "drop"}, {"high_score": None}, {"official": "no"}]
)
def test_a_wrong_option_is_named(options):
    assert refusal(*PAIRS["snd"], **options).startswith(f"{next(iter(options))} must be")


@pytest.mark.parametrize("task", PAIRS)
def test_a_result_does_not_follow_later_changes_to_its_inputs(task):
    truth, prediction = deepcopy(PAIRS[task])
    result = wnb.score(truth, prediction)
    before = result.to_csv()
    for entry in (*truth.values(), *prediction.values()):
        for inner in entry.values() if isinstance(entry, dict) else entry:
            if isinstance(inner, list):
                inner.clear()
        entry.clear()
    assert result.to_csv() == before
