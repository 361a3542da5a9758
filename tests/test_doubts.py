import html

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
# code: (truth, prediction, the options that raise it, the options that settle it)
DOUBTS = {
    "same_as_truth": (BOTH, BOTH, {}, {"prediction_columns": {"author_id": "author_id"}}),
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
