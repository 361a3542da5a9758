"""snd_score, rnd_score, ind_score and ind_scorer."""

import pickle
from datetime import date

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import sklearn
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import make_classification
from sklearn.linear_model import LogisticRegression, SGDClassifier
from sklearn.metrics import get_scorer, roc_auc_score
from sklearn.model_selection import GridSearchCV, GroupKFold, cross_validate
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import LinearSVC

import whoiswho_nb as wnb
from tests.support import REAL, close, needs_real_files

CLUSTERS = [0] * 8 + [1] * 4
SHARED = object(), object()
FORMS = {
    "tuple": tuple,
    "array": np.array,
    "column": lambda y: np.array(y)[:, None],
    "one-column frame": pd.DataFrame,
    "text array": lambda y: np.array(y).astype(str),
    "bytes": lambda y: np.array(y).astype(bytes),
    "booleans": lambda y: np.array(y, bool),
    "fractions": lambda y: np.array(y) + 0.5,
    "float16": lambda y: np.array(y, np.float16),
    "dates": lambda y: [date(2020, 1, 1 + label) for label in y],
    "datetime64": lambda y: np.array(y, "datetime64[D]"),
    "tuples": lambda y: [("li", label) for label in y],
    "mixed": lambda y: [(label, float(label), str(label))[i % 3] for i, label in enumerate(y)],
    "series, by position": lambda y: pd.Series(y, index=range(len(y), 0, -1)),
    "matrix": lambda y: np.array(y)[:, None].view(np.matrix),
    "multi-index": lambda y: pd.MultiIndex.from_arrays([y, y]),
    "shared objects": lambda y: [SHARED[label] for label in y],
    "one-column arrow table": lambda y: pa.table({"y": y}),
    "one-column polars frame": lambda y: pl.DataFrame({"y": y}),
    "categories": lambda y: pd.Series(y, dtype="category"),
    "arrow series": lambda y: pd.Series(y, dtype="int64[pyarrow]"),
    "polars": pl.Series,
    "pyarrow": pa.array,
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("form", FORMS)
def test_any_container_and_any_label_type(form):
    value = wnb.snd_score(
        FORMS[form]([0] * 12), FORMS[form](CLUSTERS), groups=FORMS[form]([1] * 12)
    )
    assert (value, type(value)) == (0.68, float)


def test_a_masked_value_is_absent():
    assert wnb.snd_score(list("AAB"), np.ma.array([0, 0, 0], mask=[0, 0, 1]), groups=None) == 1


@pytest.mark.parametrize("function", [wnb.snd_score, wnb.rnd_score, wnb.ind_score])
@pytest.mark.parametrize(
    ("y_true", "other", "mention"),
    [
        (["normal", "outlier"], [1], "lengths differ: y_true 2"),
        ([], [], "y_true is empty"),
        ("ab", [1, 2], "Pass a list"),
        ({"a", "b"}, [1, 2], "Pass a list"),
        ({"a": 1}, [1], "Pass a list"),
        (np.array(1), [1], "Pass a list"),
        ([["a"], ["b"]], [1, 2], "no label"),
        ([None, np.nan], [1, 2], "nothing to score|no value at position 0"),
        (np.float32([2**24, 1]), [1, 2], "lost digits"),
    ],
)
def test_refusals(function, y_true, other, mention):
    with pytest.raises(wnb.InputError, match=mention):
        function(y_true, other, **{} if function is wnb.rnd_score else {"groups": None})


@pytest.mark.parametrize(("groups", "mention"), [(["x"], "groups 1"), (["x", None], "position 1")])
def test_bad_groups(groups, mention):
    with pytest.raises(wnb.InputError, match=mention):
        wnb.snd_score([0, 0], [0, 0], groups=groups)


@pytest.mark.parametrize("index", [list("uwvyxz"), range(6)], ids=["another order", "other labels"])
@pytest.mark.parametrize("moved", ["y_pred", "groups"])
def test_series_whose_indexes_differ_are_refused(moved, index):
    y = pd.Series(list("AABBCC"), index=list("uvwxyz"))
    given = {"y_true": y, "y_pred": y, "groups": y, moved: y.set_axis(index)}
    with pytest.raises(wnb.InputError, match=rf"{moved}.loc\[y_true.index\]"):
        wnb.snd_score(**given)
    assert wnb.snd_score(**given | {moved: given[moved].to_numpy()}) == 1


@pytest.mark.parametrize("function", [wnb.snd_score, wnb.ind_score])
def test_groups_must_be_given_and_the_error_says_why(function):
    with pytest.raises(wnb.InputError, match=r"another number.*groups=None"):
        function(["normal", "outlier"], [1, 0])


@needs_real_files
def test_the_real_77_authors_score_57_with_their_groups_and_80_pooled():
    files = REAL / "ind_truth.json", REAL / "ind_prediction_77_authors.json"
    papers = wnb.score(*files, missing="skip").papers()
    for groups, value in ((papers["author"], 0.57), (None, 0.80)):
        assert round(wnb.ind_score(papers["label"], papers["score"], groups=groups), 2) == value


@pytest.mark.parametrize(
    ("y_true", "y_pred", "mention"),
    [
        ([-1, -1, 0, 0], [0, 0, 1, 1], 'y_true: several papers share "-1"'),
        (list("ABCDE"), [0, 1, 2, "x", "x"], 'y_pred: several papers share "x"'),
        (list("AABB"), [-1, -1, -4, -4], 'y_pred: several papers share "-1"'),
    ],
)
def test_a_label_that_may_mean_none_is_asked_about(y_true, y_pred, mention):
    with pytest.raises(wnb.InputError, match=f"{mention}.*pd.factorize"):
        wnb.snd_score(y_true, y_pred, groups=None)
    kept = (pd.factorize(pd.Series(labels))[0] for labels in (y_true, y_pred))
    assert wnb.snd_score(*kept, groups=None) == (y_true != list("ABCDE"))


rows = st.tuples(st.sampled_from("xyz"), st.sampled_from("ABC"), st.integers(-3, 2))


@given(st.lists(rows, min_size=1, max_size=25))
def test_snd_score_equals_score_on_a_table(rows):
    groups, y_true, y_pred = map(list, zip(*rows, strict=True))
    table = {"name": groups, "author_id": y_true, "cluster": y_pred, "pid": list(range(len(rows)))}
    named = {"truth_columns": {"name": "name"}, "prediction_columns": {"cluster": "cluster"}}
    assert wnb.snd_score(y_true, y_pred, groups=groups) == close(
        wnb.score(table, table, **named).value
    )


@pytest.mark.parametrize("noise", [-1, -2, -3, -1.0, "-1", "-1.0", None, np.nan, ""])
def test_a_paper_with_a_noise_label_stands_alone(noise):
    assert wnb.snd_score(list("AABB"), [5, 5, noise, noise], groups=None) == 2 / 3


def test_other_negative_labels_are_clusters():
    assert wnb.snd_score(list("AABB"), [-4, -4, -812, -812], groups=None) == 1


def test_labels_count_only_within_their_name():
    assert wnb.snd_score([0, 0, 0, 1], [7, 7, 7, 7], groups=list("xxyy")) == 0.5


def test_a_true_label_that_a_failed_map_left_absent_is_refused():
    y_true = pd.Series(list("aabb")).map({"a": "A"})
    with pytest.raises(wnb.InputError, match="y_true has no value at position 2"):
        wnb.snd_score(y_true, [0, 0, 1, 2], groups=None)


@given(st.lists(st.tuples(st.sampled_from("ABC"), st.sampled_from([*"ABCZ", None]))))
def test_rnd_score_equals_score_on_tables(rows):
    y_true, y_pred = map(list, zip(("A", "A"), *rows, strict=True))
    tables = ({"author_id": y, "paper_id": list(range(len(y)))} for y in (y_true, y_pred))
    assert wnb.rnd_score(y_true, y_pred) == close(wnb.score(*tables, task="rnd").value)


@pytest.mark.parametrize(
    "y_pred",
    [[1, None, 2], np.array([1, np.nan, 2]), ["1", "", "2"], pd.array([1, None, 2], "Int64")],
)
def test_an_id_is_the_same_as_an_integer_a_float_or_text(y_pred):
    assert wnb.rnd_score([1, 1, 2], y_pred) == close(0.8)


def test_a_paper_of_no_known_author_costs_precision_only_if_it_is_given():
    assert wnb.rnd_score(["A", None], ["A", None]) == 1
    assert wnb.rnd_score(["A", None], ["A", "A"]) == close(2 / 3)


def test_assigning_nothing_scores_0():
    assert wnb.rnd_score(["A", "B"], [None, None]) == 0


@pytest.mark.parametrize(
    ("y_pred", "mention"),
    [([0, 1], "snd_score"), (["A", "b"], "letter case"), (["C", "C"], "none of the authors")],
)
def test_labels_of_another_kind_are_refused(y_pred, mention):
    with pytest.raises(wnb.InputError, match=mention):
        wnb.rnd_score(["A", "B"], y_pred)


SCORES = [0.9, 0.5, 0.5, 0.1]
rows = st.tuples(st.sampled_from("ABC"), st.sampled_from(["normal", "outlier"]), st.integers(0, 4))


@given(st.lists(rows), st.sampled_from(["normal", "outlier"]))
def test_ind_score_equals_score_on_a_table(rows, high_score):
    groups, y_true, scores = map(
        list, zip(*rows, ("B", "normal", 1), ("B", "outlier", 2), strict=True)
    )
    table = {"aid": groups, "label": y_true, "score": scores, "pid": list(range(len(groups)))}
    for metric, value in wnb.score(table, table, high_score=high_score).metrics.items():
        options = {"groups": groups, "high_score": high_score, "metric": metric}
        assert wnb.ind_score(y_true, scores, **options) == close(value)


@pytest.mark.parametrize(
    ("y_true", "outlier_label"),
    [
        (["Normal", "normal", "OUTLIER", "outlier"], None),
        ([1, 1, 0, 0], 0),
        ([0.0, 0.0, 1.0, 1.0], True),
        (np.array([False, False, True, True]), 1),
        ([1, 1, -1, -1], "-1"),
    ],
)
def test_any_two_classes(y_true, outlier_label):
    assert wnb.ind_score(y_true, SCORES, outlier_label=outlier_label, groups=None) == 0.875


@pytest.mark.parametrize(
    ("changes", "mention"),
    [
        ({"y_true": [1, 1, None, 0]}, "no value at position 2"),
        ({"outlier_label": None}, "outlier_label"),
        ({"outlier_label": 2}, "no outlier_label=2"),
        ({"y_true": [1, 2, 0, 0]}, "two classes"),
        ({"y_score": [0.9, np.nan, 0.5, 0.1]}, "y_score, position 1"),
        ({"y_score": np.array([0.9, 0.5, np.inf, 0.1])}, "y_score, position 2"),
        ({"y_score": [0.9, 0.5, 0.5, None]}, "y_score, position 3"),
        ({"y_score": np.ones((4, 2))}, r"shape \(4, 2\)"),
        ({"groups": list("AABB")}, "nothing to score"),
        ({"metric": "f1"}, "metric must be"),
        ({"high_score": "high"}, "high_score must be"),
    ],
)
def test_ind_refusals(changes, mention):
    with pytest.raises(wnb.InputError, match=mention):
        usual = {"y_true": [1, 1, 0, 0], "y_score": SCORES, "outlier_label": 0, "groups": None}
        wnb.ind_score(**usual | changes)


AUTHOR, IS_OUTLIER = np.repeat(np.arange(6), 5), np.tile([False] * 4 + [True], 6)
# Right within each author, and of little use across them.
FEATURES = np.column_stack([IS_OUTLIER + AUTHOR])


@pytest.fixture
def routing():
    with sklearn.config_context(enable_metadata_routing=True):
        yield


@pytest.mark.usefixtures("routing")
@pytest.mark.parametrize(
    "model",
    [LogisticRegression(), GaussianNB(), make_pipeline(StandardScaler(), LinearSVC())],
)
@pytest.mark.parametrize(
    ("normal", "outlier", "outlier_label"),
    [(1, 0, 0), (0, 1, 1), (1, -1, -1), (False, True, True), ("normal", "outlier", None)],
)
def test_the_scorer_finds_the_normal_class_and_each_folds_groups(
    model, normal, outlier, outlier_label
):
    scorer = pickle.loads(pickle.dumps(wnb.ind_scorer(outlier_label=outlier_label)))
    y, folds = np.where(IS_OUTLIER, outlier, normal), {"cv": GroupKFold(2)}
    found = cross_validate(model, FEATURES, y, scoring=scorer, params={"groups": AUTHOR}, **folds)
    assert found["test_score"].tolist() == [1, 1]


@pytest.mark.usefixtures("routing")
@pytest.mark.parametrize("dtype", ["str", "string[pyarrow]", "category"])
@pytest.mark.parametrize("as_array", [False, True])
def test_the_groups_may_be_a_column_or_its_values(dtype, as_array):
    frame = pd.DataFrame({"y": IS_OUTLIER, "author": [f"a{n}" for n in AUTHOR]}, range(50, 80))
    groups = frame["author"].astype(dtype)
    found = cross_validate(
        LogisticRegression(),
        FEATURES,
        frame["y"],
        cv=GroupKFold(2),
        scoring=wnb.ind_scorer(outlier_label=True),
        params={"groups": groups.values if as_array else groups},
        error_score="raise",
    )
    assert found["test_score"].tolist() == [1, 1]


@pytest.mark.usefixtures("routing")
def test_a_search_with_the_scorer_picks_the_better_model():
    scorer, grid = wnb.ind_scorer(outlier_label=True, metric="map"), {"n_neighbors": [15, 1]}
    search = GridSearchCV(KNeighborsClassifier(), grid, scoring=scorer, cv=GroupKFold(2))
    search.fit(IS_OUTLIER[:, None], IS_OUTLIER, groups=AUTHOR)
    assert search.cv_results_["mean_test_score"].tolist() == close([1 / 5, 1])
    assert search.best_params_ == {"n_neighbors": 1}


@pytest.mark.usefixtures("routing")
def test_saturated_probabilities_do_not_lower_the_score():
    X, y = make_classification(400, flip_y=0.1, random_state=0)
    model = SGDClassifier(loss="modified_huber", random_state=0).fit(X, y)
    expected = get_scorer("roc_auc")(model, X, y)
    assert roc_auc_score(y, model.predict_proba(X)[:, 1]) < expected - 0.02
    for outlier_label in (0, 1):
        scorer = wnb.ind_scorer(outlier_label=outlier_label)
        assert scorer(model, X, y, groups=np.zeros(400)) == close(expected)


def test_no_scorer_is_made_while_routing_is_off():
    with pytest.raises(wnb.InputError, match="enable_metadata_routing"):
        wnb.ind_scorer()


@pytest.mark.usefixtures("routing")
def test_the_scorer_refuses_without_groups_or_a_classifier_of_known_classes():
    scorer, model = wnb.ind_scorer(), LogisticRegression().fit(FEATURES, IS_OUTLIER)
    with pytest.raises(wnb.InputError, match="no groups"):
        cross_validate(model, FEATURES, IS_OUTLIER, scoring=scorer, params={}, error_score="raise")
    for estimator, mention in ((model, "outlier_label"), (StandardScaler(), "two classes")):
        with pytest.raises(wnb.InputError, match=mention):
            scorer(estimator, FEATURES, IS_OUTLIER, groups=AUTHOR)


def test_scores_below_chance_are_asked_about_until_their_direction_is_given():
    y, given = IS_OUTLIER.astype(int), {"outlier_label": 1, "groups": None}
    with pytest.raises(wnb.InputError, match="high_score"):
        wnb.ind_score(y[:5], y[:5], **given)
    assert wnb.ind_score(y, y, high_score="normal", **given) == 0
    assert wnb.ind_score(y, y, high_score="outlier", **given) == 1
