"""Any input gives a result or an InputError, and nothing else."""

import gzip
import json

import numpy as np
import pandas as pd
from hypothesis import given
from hypothesis import strategies as st

import whoiswho_nb as wnb
from tests.support import PAIRS, frames, zipped

WORDS = ["a", "b", "A", "a-0", "1", "1.0", "-1", "", " ", "normal_data", "outliers", "normal", "NA"]
COLUMNS = ["name", "author_id", "paper_id", "cluster", "score", "label", "is_outlier", "x"]
words = st.sampled_from(WORDS + COLUMNS)
scalars = words | st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3)
json_values = st.recursive(
    scalars, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words, inner, max_size=3)
)
ODD = [np.float32(2), np.array([1, 2]), np.array(1), np.bool_(1), pd.NA, pd.NaT, b"a", 1j, 10**5000]
odd_scalars = scalars | st.builds(lambda index: ODD[index], st.integers(0, len(ODD) - 1))
objects = st.recursive(
    odd_scalars,
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.tuples(inner, inner)
        | st.frozensets(scalars, max_size=2)
        | st.dictionaries(scalars, inner, max_size=3)
    ),
)
tables = st.lists(st.sampled_from(COLUMNS), min_size=2, max_size=5).flatmap(
    lambda header: st.lists(st.tuples(*[words | odd_scalars] * len(header)), max_size=4).map(
        lambda rows: pd.DataFrame(rows, columns=header, dtype=object)
    )
)
options = st.fixed_dictionaries(
    {
        "task": st.sampled_from([None, *PAIRS]),
        "missing": st.sampled_from(["error", "skip", "penalize"]),
        "official": st.booleans(),
        "high_score": st.sampled_from([None, "normal"]),
        "na_values": st.sampled_from([None, None, [], ["a", -1]]),
        "prediction_columns": st.sampled_from([None, None, None, {"author_id": "x"}]),
    }
)


def scores_or_refuses(truth, prediction, **chosen):
    try:
        result = wnb.score(truth, prediction, **chosen)
    except wnb.InputError as error:
        assert 0 < len(str(error).encode()) < 3000
    else:
        assert 0 <= result.value <= 1.001
        assert str(result).encode() and (result.mistakes()["gain"] > -1e-12).all()


@given(st.data(), st.sampled_from(list(PAIRS)), st.integers(0, 1), options)
def test_damaged_files(data, task, side, chosen):
    frame = frames(task)[side]
    text = data.draw(
        st.sampled_from(
            [
                json.dumps(PAIRS[task][side]),
                frame.to_csv(),
                frame.to_csv(sep=";", decimal=",", quoting=1),
                frame.to_json(orient="records", lines=True),
            ]
        )
    )
    packers = [bytes, lambda content: gzip.compress(content, mtime=0), zipped]
    content = data.draw(st.sampled_from(packers))(
        text.encode(data.draw(st.sampled_from(["utf-8", "utf-8", "utf-16"])))
    )
    patches = st.binary(max_size=3) | st.sampled_from([bytes([b]) for b in b'",;\n\r[]{}:-. '])
    for _ in range(data.draw(st.integers(1, 3))):
        at, cut = (
            data.draw(st.integers(0, len(content))),
            data.draw(st.sampled_from([0, 1, 5, 999])),
        )
        content = content[:at] + data.draw(patches) + content[at + cut :]
    inputs = list(PAIRS[task])
    inputs[side] = content
    scores_or_refuses(*inputs, **chosen)


@given(json_values, json_values, options)
def test_any_json(truth, prediction, chosen):
    scores_or_refuses(json.dumps(truth).encode(), json.dumps(prediction).encode(), **chosen)


@given(st.dictionaries(words, objects, max_size=3) | tables | st.binary(), options, st.data())
def test_any_object(thing, chosen, data):
    truth, prediction = PAIRS[data.draw(st.sampled_from(list(PAIRS)))]
    for pair in ((thing, thing), (truth, thing), (thing, prediction)):
        scores_or_refuses(*pair, **chosen)


ids = st.sampled_from(["a", "b", "c", "A", "a-0", "b-1", "1", "1.0", "-1"])
lists = st.lists(ids, max_size=4)
groups = st.dictionaries(ids, lists, max_size=3)
nested = st.dictionaries(st.sampled_from("ab"), groups)
profile = st.fixed_dictionaries({"normal_data": lists, "outliers": lists})
scores = st.dictionaries(ids, st.integers(0, 2))


@given(
    st.tuples(nested, nested | groups)
    | st.tuples(*(st.dictionaries(st.sampled_from("ab"), entry) for entry in (profile, scores))),
    options,
)
def test_well_shaped_but_messy_pairs(pair, chosen):
    scores_or_refuses(*pair, **chosen)
