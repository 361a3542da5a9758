"""Input with two likely meanings is asked about, and each answer gives the score that it means."""

import io
import pickle

import numpy as np
import pandas as pd
import pytest

import whoiswho_nb as wnb
from tests.support import PAIRS, close, codes, refusal
from tools import simulate
from whoiswho_nb import course

BOTH = pd.DataFrame({"paper_id": list("abcd"), "author_id": list("AABB"), "pred": list("ABBB")})
NAMED = {"n": {"A": ["a", "b"], "B": ["c", "d"]}}
UNNAMED = pd.DataFrame(
    {"paper_id": range(12), "key": np.repeat(list("xyz"), 4), "author_id": np.repeat(range(6), 2)}
)
RESTARTED = UNNAMED[["paper_id"]].assign(cluster=[0, 0, 1, 1] * 3)
TWO_SCORES = {"aid": ["wáng"] * 4, "pid": ["007", "7", "NA", "1E5"], "score": [1, 1, 0, 0]}
# question: (truth, prediction, options, the score that each of its answers gives)
QUESTIONS = {
    "task": ({"c0": ["a", "b"], "c1": ["c"]}, {"c1": ["a", "b"], "c0": ["c"]}, {}, [1, 0]),
    "labels": ({"li": [0, 0, 0, 1]}, {"li": [0, 1, 0, 1]}, {}, [1]),
    "heading": (PAIRS["ind"][0], TWO_SCORES | {"prob": [9, 8, 3, 4]}, {}, [5 / 6, 2 / 3]),
    "the model's column": (NAMED, BOTH, {}, [15 / 19, 1]),
    "names": (UNNAMED, RESTARTED, {"task": "snd"}, [1, 1 / 3]),
    "none": (NAMED, {"n": {r"\N": list("abcd")}}, {"task": "snd"}, [0, 0.5]),
    "direction": (
        PAIRS["ind"][0],
        {"wáng": {"007": 1, "7": 2, "NA": 4, "1E5": 3}},
        {},
        [2 / 3, 1 / 3],
    ),
    "cluster": (NAMED, {"n": [["b", "c", "d"], ["a", "b"]]}, {}, [1]),
    "fold": ({"A": ["a"]}, {"A": ["a", "b", "c"]}, {}, [0.5]),
    "organisers": (NAMED, {"n": [["a-0", "b-1"], ["c-0", "d-0"]]}, {"official": True}, [1]),
}


@pytest.mark.parametrize("question", QUESTIONS)
def test_each_answer_gives_its_score_and_is_then_silent(question):
    truth, prediction, options, scores = QUESTIONS[question]
    with pytest.raises(wnb.InputError) as caught:
        wnb.compare(truth, {"a": prediction, "b": prediction}, **options)
    error = pickle.loads(pickle.dumps(caught.value))
    assert all(f"{answer.option}=" in str(error) for answer in error.answers)
    answered = (options | {answer.option: answer.value} for answer in error.answers)
    assert [wnb.score(truth, prediction, **own).value for own in answered] == close(scores)


@pytest.mark.parametrize("task", ["snd", "rnd"])
def test_a_question_shows_headings_and_ids_but_no_other_cell(task):
    table = BOTH.assign(title="SECRET")
    for prediction in (table, pd.concat([table, table.assign(author_id=list("BBAA"))])):
        message = refusal(NAMED, prediction, task=task)
        assert '"title"' in message and "SECRET" not in message


@pytest.mark.parametrize("kept", [slice(None), slice(1, 3)])
@pytest.mark.parametrize("labels", [list("AABB"), [7, 7, 3, 3], [5, 5, -1, -1]])
def test_the_true_clusters_are_known_under_any_labels_and_in_any_part(labels, kept):
    prediction = BOTH.assign(name="n", cluster=labels).drop(columns="author_id")[kept]
    assert '"pred"' in refusal(NAMED, prediction, missing="skip")


def test_an_index_and_an_rnd_name_are_no_unread_columns():
    table = BOTH.drop(columns="pred").assign(name="n")
    saved = pd.read_csv(io.StringIO(table.to_csv()))
    for given in (table.to_csv().encode(), saved, table.to_json(orient="table").encode()):
        assert wnb.score(given, given, task="rnd", truth_columns={"name": None}).value == 1


@pytest.mark.parametrize("label", ["Unknown", "NOISE", "nil", "None", "<NA>", "li_-1", "-1"])
def test_labels_that_may_mean_none_are_listed_for_both_sides(label):
    truth, prediction = {"n": {label: ["a", "b"]}}, {"n": {"NA": ["a", "b"]}}
    assert f'na_values=["{label}", "NA"]' in refusal(truth, prediction, task="snd")


def test_such_a_label_on_one_paper_of_each_name_is_not_asked_about():
    truth = {name: {"NA": ["a"], "B": ["b", "c"]} for name in "xy"}
    assert wnb.score(truth, truth, task="snd").notes == []


def test_any_auc_below_a_half_is_asked_about_but_penalties_are_not():
    truth = {"A": {"normal_data": list("abcde"), "outliers": ["x"]}}
    scores = dict.fromkeys("abcdex", 1)
    assert wnb.score(truth, {"A": scores}).value == 0.5
    assert "40.00%" in refusal(truth, {"A": scores | {"a": 0}})
    assert "is 0.00%" in refusal(truth, {"A": {"a": 0, "x": 1}}, missing="penalize")
    for given in ({"a": 1, "x": 0}, {}):
        result = wnb.score(truth, {"A": given}, task="ind", missing="penalize")
        assert result.value <= 0.2 and list(codes(result)) == ["penalized_papers"]


@pytest.mark.parametrize(
    ("true", "given"),
    [("007", 7), ("AB", "AB."), ("AB", "\uff21\uff22"), ("Ab", "aB"), ("a b", "a  b")],
)
def test_an_rnd_id_that_is_spelled_otherwise_is_refused(true, given):
    assert "spells otherwise" in refusal({"A": [true, "p", "q"]}, {"A": [given, "p", "q"]})
    assert "spells otherwise" in refusal({"A": ["p"], true: ["q"]}, {"A": ["p"], given: ["q"]})


def test_unlabelled_papers_are_in_the_truth_and_half_may_be_nowhere():
    prediction = {"A": ["a", "x", "y"]}
    assert wnb.score({"A": ["a"], None: ["x"]}, prediction).value == 0.5
    assert wnb.score({"A": ["a", "b"]}, {"A": ["a", "b", "x", "y"]}).value == close(2 / 3)
    assert "nowhere" in refusal({"A": ["a"], None: ["z"]}, prediction)


def test_the_note_on_unknown_papers_gives_the_score_without_them():
    truth, prediction = {"A": ["a", "b"], "B": ["c"]}, {"A": ["a", "x", "y"], "B": ["b", "c", "z"]}
    (note,) = wnb.score(truth, prediction).notes
    without = wnb.score(truth, {"A": ["a"], "B": ["b", "c"]}).value
    assert note.count == 3 and f"the score is {without:.2%}" in str(note)


@pytest.mark.parametrize(("repeats", "is_asked"), [(10, False), (11, True)])
def test_lists_look_like_labels_once_over_a_third_of_the_true_entries_repeat(repeats, is_asked):
    pair = {"A": [*range(30 - repeats), *[0] * repeats]}, {"A": [*range(30)]}
    assert "snd_score" in refusal(*pair) if is_asked else wnb.score(*pair).metrics["recall"] == 1


@pytest.mark.parametrize("task", PAIRS)
@pytest.mark.parametrize("official", [False, True])
def test_the_sample_raises_none(task, official):
    sample = course.sample(task)
    for prediction in sample.predictions.values():
        assert wnb.score(sample.truth, prediction, official=official).task == task


@pytest.mark.parametrize("model", ["random", "all to one", "a random tenth"])
def test_a_bad_model_is_scored(model):
    truth, rng = simulate.rnd(3000)[0], np.random.default_rng(0)
    lists = {author: own for authors in truth.values() for author, own in authors.items()}
    authors, prediction = list(lists), {}
    for paper in (paper for own in lists.values() for paper in own):
        if model != "a random tenth" or rng.random() < 0.1:
            chosen = authors[0] if model == "all to one" else rng.choice(authors)
            prediction.setdefault(chosen, []).append(paper)
    assert wnb.score(truth, prediction).value < 0.6
