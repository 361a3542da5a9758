import whoiswho_nb as wnb
from tests.support import press
from tests.workbench.test_workbench import upload


def test_a_changed_rnd_name_opens_at_the_author_who_moved_the_score_most():
    """Of the name's authors, A is the largest and C changes most, but B's change weighs most."""
    own = {"A": range(10), "B": range(10, 16), "C": [16]}
    truth = {"li": {author: list(papers) for author, papers in own.items()}}
    truth["wu"] = {"D": list(range(20, 40))}
    before = truth["li"] | truth["wu"]
    after = {"A": before["A"], "B": before["B"][:3], "C": [], "D": []}
    bench = wnb.workbench(truth, before, task="rnd")
    press(bench, "Add a model")
    upload(bench, "prediction 2", "after.json", after)
    bench.view._choose_unit("li")
    assert bench.view._key == "B"
