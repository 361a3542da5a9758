from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

import whoiswho_nb as wnb
from tests.strategies import PAIRS_OF
from tests.support import close
from tools.sklearn_loops import LOOPS

# The drawn IND rankings are as often below chance as above it.
score = partial(wnb.score, high_score="normal")


def disguised(value, rng):
    if isinstance(value, dict):
        items = [(disguised(key, rng), disguised(inner, rng)) for key, inner in value.items()]
        return dict(rng.sample(items, len(items)))
    if isinstance(value, list):
        return rng.sample([disguised(item, rng) for item in value], len(value))
    if isinstance(value, str) and value not in ("normal_data", "outliers"):
        return f"{value[::-1]}é"
    return value


@pytest.mark.parametrize("task", PAIRS_OF)
@given(data=st.data())
def test_the_headline_equals_a_loop_over_scikit_learn(task, data):
    pair = data.draw(PAIRS_OF[task])
    if task == "rnd":
        known = {author for authors in pair[0].values() for author in authors}
        pair = pair[0], {author: own for author, own in pair[1].items() if author in known}
    assert score(*pair).value == close(LOOPS[task](*pair))


@pytest.mark.parametrize("task", PAIRS_OF)
@given(data=st.data(), rng=st.randoms(use_true_random=True))
def test_renaming_and_reordering_change_nothing(task, data, rng):
    pair = data.draw(PAIRS_OF[task])
    before, after = score(*pair), score(*(disguised(side, rng) for side in pair))
    assert after.metrics == close(before.metrics)
    assert after.alternatives().to_dict() == close(before.alternatives().to_dict())
    assert after.baselines().to_dict() == close(before.baselines().to_dict())
