"""The arguments of snd_score, rnd_score and ind_score."""

from datetime import date

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import whoiswho_nb as wnb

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
    assert wnb.snd_score(list("AAB"), np.ma.array([0, 0, 0], mask=[0, 0, 1])) == 1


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
        ([None, np.nan], [1, 2], "nothing to score"),
        (np.float32([2**24, 1]), [1, 2], "lost digits"),
    ],
)
def test_refusals(function, y_true, other, mention):
    with pytest.raises(wnb.InputError, match=mention):
        function(y_true, other)


@pytest.mark.parametrize(("groups", "mention"), [(["x"], "groups 1"), (["x", None], "position 1")])
def test_bad_groups(groups, mention):
    with pytest.raises(wnb.InputError, match=mention):
        wnb.snd_score([0, 0], [0, 0], groups=groups)


@pytest.mark.parametrize(
    ("function", "moved"),
    [(wnb.snd_score, "y_pred"), (wnb.rnd_score, "y_pred"), (wnb.snd_score, "groups")],
)
def test_series_with_one_index_in_two_orders_are_doubted(function, moved):
    y = pd.Series(list("AABBCC"), index=list("uvwxyz"))
    given = {"y_true": y, "y_pred": y, moved: y.iloc[[0, 2, 1, 4, 3, 5]]}
    with pytest.warns(wnb.ScoreWarning, match="another order") as issued:
        by_position = function(**given)
    assert f"{moved}.loc[y_true.index]" in str(issued[0].message) and issued[0].filename == __file__
    assert by_position == function(**given | {moved: given[moved].to_numpy()}) < 1
    assert by_position == function(**given | {moved: given[moved].reset_index(drop=True)})
    assert function(**given | {moved: given[moved].loc[y.index]}) == 1
