import html
import warnings

import numpy as np
import pandas as pd
import pytest

import whoiswho_nb as wnb
from tests.support import PAIRS, close, codes
from tools import simulate
from whoiswho_nb import course
from whoiswho_nb.core.advice import worded

BOTH = pd.DataFrame({"paper_id": list("abcd"), "author_id": list("AABB"), "pred": list("ABBB")})
NAMED = {"n": {"A": ["a", "b"], "B": ["c", "d"]}}
UNNAMED = pd.DataFrame(
    {"paper_id": range(12), "key": np.repeat(list("xyz"), 4), "author_id": np.repeat(range(6), 2)}
)
RESTARTED = UNNAMED.drop(columns="author_id").assign(cluster=[0, 0, 1, 1] * 3)
# code: (truth, prediction, the options that raise it, the options that settle it)
DOUBTS = {
    "same_as_truth": (BOTH, BOTH, {}, {"prediction_columns": {"author_id": "author_id"}}),
    "unread_names": (UNNAMED, RESTARTED, {"task": "snd"}, {"truth_columns": {"name": None}}),
    "looks_like_labels": ({"li": [0, 0, 0, 1]}, {"li": [0, 1, 0, 1]}, {}, {"task": "rnd"}),
    "looks_like_clusters": (NAMED["n"], {"B": ["a", "b"], "A": ["c", "d"]}, {}, {"task": "rnd"}),
    "placeholder_label": (NAMED, {"n": {r"\N": list("abcd")}}, {"task": "snd"}, {"na_values": []}),
    "organisers_would_not_match": (
        NAMED,
        {"n": [["a-0", "b-1"], ["c-0", "d-0"]]},
        {"official": True},
        {"official": False},
    ),
}


@pytest.mark.parametrize("code", DOUBTS)
def test_a_doubt_stands_above_the_score_in_every_view_until_it_is_settled(code):
    truth, prediction, options, settling = DOUBTS[code]
    with pytest.warns(wnb.ScoreWarning):
        result = wnb.score(truth, prediction, **options)
        compared = wnb.compare(truth, {"a": prediction, "b": prediction}, **options)
    (doubt,) = [note for note in result.notes if note.doubt]
    assert doubt.code == code and doubt in compared.notes
    texts = [
        result,
        result.explain(),
        compared,
        result.to_csv()["summary.csv"].decode().replace('""', '"'),
    ]
    pages = [
        result._repr_html_(),
        result.to_html(),
        result.explain()._repr_markdown_(),
        compared.to_html(),
    ]
    for view in [*map(str, texts), *map(html.unescape, pages)]:
        assert view.index(str(doubt)) < view.index("F1")
    assert (
        "in doubt" in result.plot().get_suptitle()
        and "in doubt" in compared.plot().axes[0].get_title()
    )

    assert result.plot(result.table.index[0]).texts[0].get_text() == "in doubt"

    settled = wnb.score(truth, prediction, **options | settling)
    assert settled.value == close(result.value) and not any(note.doubt for note in settled.notes)


@pytest.mark.parametrize(
    ("caller", "advice"),
    [
        ("python", 'na_values=["NA"]'),
        ("command", "--na-value NA"),
        ("workbench", 'Absent labels to "NA"'),
    ],
)
def test_advice_is_in_the_callers_language(caller, advice):
    with pytest.warns(wnb.ScoreWarning):
        (doubt,) = wnb.score({"NA": ["a", "b"]}, {"NA": ["a"]}).notes
    assert advice in worded(doubt.text, caller)


def test_a_placeholder_among_vectors_is_a_doubt_too():
    with pytest.warns(wnb.ScoreWarning, match='y_true: "-1"'):
        assert wnb.snd_score([-1, -1, 0], [0, 0, 1]) == 1
    with pytest.warns(wnb.ScoreWarning, match='y_pred: "noise"'):
        wnb.snd_score(list("ABCDE"), [0, 1, 2, "noise", "noise"])


def profile(outliers_on_top, size=20):
    """One profile, with so many of its outliers above all normal papers and the rest below."""
    normal, outliers = [f"n{i}" for i in range(size)], [f"o{i}" for i in range(size)]
    scores = dict.fromkeys(normal, 1) | {
        p: 2 * (i < outliers_on_top) for i, p in enumerate(outliers)
    }
    return {"A": {"normal_data": normal, "outliers": outliers}}, {"A": scores}


def test_reversed_scores_are_a_doubt_from_three_standard_errors_until_a_direction_is_given():
    # The standard error is sqrt(41 / 4800), so three of them reach down to an AUC of 22.3%.
    with pytest.warns(wnb.ScoreWarning, match='80.00%: for that, pass high_score="outlier"'):
        result = wnb.score(*profile(16))
    assert [(n.code, n.doubt) for n in result.notes] == [("looks_reversed", True)]
    for result in (wnb.score(*profile(15)), wnb.score(*profile(16), high_score="normal")):
        assert [(n.code, n.doubt) for n in result.notes] == [("looks_reversed", False)]
    assert wnb.score(*profile(16), high_score="outlier").notes == []


def test_penalties_do_not_look_reversed():
    truth, prediction = profile(0)
    few = {"A": {paper: prediction["A"][paper] for paper in ("n0", "o0")}}
    for given in (few, {"A": {}}):
        result = wnb.score(truth, given, task="ind", missing="penalize")
        assert result.value < 0.1 and [note.code for note in result.notes] == ["penalized_papers"]


def test_unread_names_gives_the_score_with_them_and_advice_for_both_tables():
    with pytest.warns(wnb.ScoreWarning) as issued:
        wnb.score(UNNAMED, RESTARTED, task="snd")
    message = str(issued[0].message)
    assert '100.00%: for that, pass truth_columns={"name": "key"} and pass prediction_co' in message
    assert message.endswith('pass truth_columns={"name": None}.')


@pytest.mark.parametrize(("dropped", "in_doubt"), [(1, True), (30, False)])
def test_a_copy_of_the_truth_is_in_doubt_within_a_tenth_of_a_point(dropped, in_doubt):
    truth = pd.DataFrame({"paper_id": range(2000), "author_id": np.arange(2000) // 20})
    with warnings.catch_warnings(action="ignore"):
        notes = wnb.score(truth, truth.assign(guess=0)[dropped:]).notes
    assert [note.code for note in notes] == ["same_as_truth"] * in_doubt


def test_the_note_on_unknown_papers_gives_the_score_without_them():
    truth, prediction = {"A": ["a", "b"], "B": ["c"]}, {"A": ["a", "x", "y"], "B": ["b", "c", "z"]}
    (note,) = wnb.score(truth, prediction).notes
    without = wnb.score(truth, {"A": ["a"], "B": ["b", "c"]}).value
    assert note.count == 3 and f"the score is {without:.2%}" in str(note)


# Any doubt fails the tests below, since pytest is set to treat a ScoreWarning as an error.
@pytest.mark.parametrize("task", PAIRS)
@pytest.mark.parametrize("official", [False, True])
def test_the_sample_raises_none(task, official):
    sample = course.sample(task)
    for prediction in sample.predictions.values():
        assert not any(
            n.doubt for n in wnb.score(sample.truth, prediction, official=official).notes
        )


@pytest.mark.parametrize("model", ["random", "all to one", "a random tenth", "largest namesake"])
def test_a_bad_model_raises_none(model):
    by_name, rng = simulate.rnd(3000)[0], np.random.default_rng(0)
    truth = {author: own for authors in by_name.values() for author, own in authors.items()}
    keys, prediction = list(truth), {}
    for authors in by_name.values():
        largest = max(authors, key=lambda author, authors=authors: len(authors[author]))
        for paper in (paper for own in authors.values() for paper in own):
            chosen = {"all to one": keys[0], "largest namesake": largest}.get(
                model, rng.choice(keys)
            )
            if model != "a random tenth" or rng.random() < 0.1:
                prediction.setdefault(chosen, []).append(paper)
    result = wnb.score(truth, prediction)
    assert result.value < 0.6 and not any(note.doubt for note in result.notes)


def test_a_lone_paper_or_a_perfect_model_with_every_column_read_raises_none():
    assert wnb.score({"n": {"NA": ["a"], "B": ["b", "c"]}}, {"n": [["a"], ["b", "c"]]}).notes == []
    assert wnb.score(BOTH, BOTH.drop(columns="pred").to_csv().encode()).notes == []


@pytest.mark.filterwarnings("ignore::whoiswho_nb.ScoreWarning")
@pytest.mark.parametrize(("repeats", "doubted"), [(10, False), (11, True)])
def test_lists_look_like_labels_once_over_a_third_of_the_true_entries_repeat(repeats, doubted):
    truth = {"A": [*range(30 - repeats), *[0] * repeats]}
    assert ("looks_like_labels" in codes(wnb.score(truth, {"A": [*range(30)]}))) == doubted
