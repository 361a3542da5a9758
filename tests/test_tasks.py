from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import whoiswho_nb as wnb
from tests.strategies import PAIRS_OF
from tests.support import close, frames
from tools.sklearn_loops import LOOPS
from whoiswho_nb import rnd
from whoiswho_nb.auditing.cases import DRAW_CASE
from whoiswho_nb.core.aligned import About
from whoiswho_nb.scoring.scored import TASKS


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
    assert wnb.score(*pair).value == close(LOOPS[task](*pair))


@pytest.mark.parametrize("task", PAIRS_OF)
@given(data=st.data(), rng=st.randoms(use_true_random=True))
def test_renaming_and_reordering_change_nothing(task, data, rng):
    pair = data.draw(PAIRS_OF[task])
    before, after = wnb.score(*pair), wnb.score(*(disguised(side, rng) for side in pair))
    assert after.metrics == close(before.metrics)
    assert after.alternatives().to_dict() == close(before.alternatives().to_dict())
    assert after.baselines().to_dict() == close(before.baselines().to_dict())


def test_a_fourth_task_needs_only_its_record_and_its_cases(monkeypatch):
    class AlignedAgain(rnd.align.AlignedAuthors):
        about = About("new", "weighted F1 again", "author", "f1")

    def align(*arguments):
        return AlignedAgain(**vars(rnd.align.align(*arguments)))

    columns = (("author_id",), ("paper_id",), ("venue_rank",))
    forms = rnd.TASK.forms | {"truth": rnd.TASK.forms["truth"]._replace(columns=columns)}
    changes = {"about": AlignedAgain.about, "align": align, "forms": forms}
    monkeypatch.setitem(TASKS, "new", replace(rnd.TASK, aliases={"venue_rank": ()}, **changes))
    monkeypatch.setitem(DRAW_CASE, "new", DRAW_CASE["rnd"])

    truth, prediction = frames("rnd")
    truth = truth.assign(venue_rank=1)
    assert "NEW weighted F1 again" in wnb.score(truth, prediction, task="new").to_html()
    assert wnb.compare(truth, {"a": prediction, "b": prediction}, task="new").task == "new"
    assert wnb.audit(lambda *pair: wnb.score(*pair, task="new").value, "new").passed
