import pickle

import numpy as np
import pytest
import sklearn
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import make_scorer
from sklearn.model_selection import GridSearchCV, GroupKFold, cross_validate
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import LinearSVC

import whoiswho_nb as wnb
from tests.support import close

SCORES = [0.9, 0.5, 0.5, 0.1]
rows = st.tuples(st.sampled_from("ABC"), st.sampled_from(["normal", "outlier"]), st.integers(0, 4))


@given(st.lists(rows), st.sampled_from(["normal", "outlier"]))
def test_it_equals_score_on_a_table(rows, high_score):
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
    assert wnb.ind_score(y_true, SCORES, outlier_label=outlier_label) == 0.875


def test_a_paper_with_no_class_is_left_out():
    assert wnb.ind_score([1, 1, None, 0], SCORES, groups=list("AABA"), outlier_label=0) == 1


@pytest.mark.parametrize(
    ("changes", "mention"),
    [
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
def test_refusals(changes, mention):
    with pytest.raises(wnb.InputError, match=mention):
        wnb.ind_score(**{"y_true": [1, 1, 0, 0], "y_score": SCORES, "outlier_label": 0} | changes)


AUTHOR, IS_OUTLIER = np.repeat(np.arange(6), 5), np.tile([False] * 4 + [True], 6)
# Right within each author, and of little use across them.
FEATURES = np.column_stack([IS_OUTLIER + AUTHOR])


@pytest.mark.parametrize(
    "model", [LogisticRegression(), make_pipeline(StandardScaler(), LinearSVC())]
)
@pytest.mark.parametrize(
    ("normal", "outlier", "outlier_label"),
    [(1, 0, 0), (0, 1, 1), (1, -1, -1), (False, True, True), ("normal", "outlier", None)],
)
def test_the_scorer_finds_the_normal_class_and_each_folds_groups(
    model, normal, outlier, outlier_label
):
    scorer = pickle.loads(pickle.dumps(wnb.ind_scorer(outlier_label=outlier_label)))
    y, folds = (
        np.where(IS_OUTLIER, outlier, normal),
        {"cv": GroupKFold(2), "params": {"groups": AUTHOR}},
    )
    with sklearn.config_context(enable_metadata_routing=True):
        found = cross_validate(model, FEATURES, y, scoring={"auc": scorer}, **folds)
    assert found["test_auc"].tolist() == [1, 1]


def test_a_search_with_the_scorer_picks_the_better_model():
    scorer, grid = wnb.ind_scorer(outlier_label=True, metric="map"), {"n_neighbors": [15, 1]}
    search = GridSearchCV(KNeighborsClassifier(), grid, scoring=scorer, cv=GroupKFold(2))
    with sklearn.config_context(enable_metadata_routing=True):
        search.fit(IS_OUTLIER[:, None], IS_OUTLIER, groups=AUTHOR)
    assert search.cv_results_["mean_test_score"].tolist() == close([1 / 5, 1])
    assert search.best_params_ == {"n_neighbors": 1}


def test_the_scorer_refuses_without_groups_or_a_classifier_of_known_classes():
    scorer, model = wnb.ind_scorer(), LogisticRegression().fit(FEATURES, IS_OUTLIER)
    with pytest.raises(wnb.InputError, match="enable_metadata_routing"):
        cross_validate(model, FEATURES, IS_OUTLIER, scoring=scorer, error_score="raise")
    for estimator, mention in ((model, "outlier_label"), (StandardScaler(), "two classes")):
        with pytest.raises(wnb.InputError, match=mention):
            scorer(estimator, FEATURES, IS_OUTLIER, groups=AUTHOR)


def test_scores_far_below_chance_are_doubted_until_their_direction_is_given():
    y, given = IS_OUTLIER.astype(int), {"outlier_label": 1}
    model = LogisticRegression().fit(y[:, None], y)
    with pytest.warns(wnb.ScoreWarning, match="ind_scorer"):
        assert (
            make_scorer(wnb.ind_score, response_method="predict_proba", **given)(
                model, y[:, None], y
            )
            == 0
        )
    assert wnb.ind_score(y, y, high_score="normal", **given) == 0
    assert wnb.ind_score(y, y, high_score="outlier", **given) == 1
    assert wnb.ind_score(y[:5], y[:5], **given) == 0  # chance explains it on so few papers
