"""Hypothesis strategies for (truth, prediction) pairs."""

from hypothesis import strategies as st


def _grouped(labels, prefix):
    groups = {}
    for paper, label in enumerate(labels):
        if label is not None:
            groups.setdefault(f"{prefix}{label}", []).append(f"p{paper}")
    return groups


@st.composite
def snd_pairs(draw):
    truth, prediction = {}, {}
    for name in range(draw(st.integers(1, 3))):
        rows = draw(
            st.lists(st.tuples(st.integers(0, 3), st.integers(0, 4)), min_size=1, max_size=12)
        )
        truth[f"n{name}"] = _grouped([author for author, _ in rows], "a")
        prediction[f"n{name}"] = list(_grouped([cluster for _, cluster in rows], "c").values())
    return truth, prediction


@st.composite
def rnd_pairs(draw):
    row = st.tuples(st.integers(0, 4), st.none() | st.integers(0, 5))
    rows = [(0, draw(st.integers(0, 1))), (1, 1), *draw(st.lists(row, max_size=20))]
    authors = _grouped([author for author, _ in rows], "a")
    truth = {}
    for author, papers in authors.items():
        truth.setdefault(f"n{int(author[1:]) % 2}", {})[author] = papers
    return truth, _grouped([given for _, given in rows], "a")


@st.composite
def ind_pairs(draw):
    score = st.integers(0, 4).map(float) | st.floats(-1e6, 1e6)
    truth, prediction = {}, {}
    for author in range(draw(st.integers(1, 3))):
        normal, outliers = (draw(st.lists(score, min_size=1, max_size=6)) for _ in range(2))
        papers = [f"p{index}" for index in range(len(normal + outliers))]
        lists = {"normal_data": papers[: len(normal)], "outliers": papers[len(normal) :]}
        truth[f"a{author}"] = lists
        prediction[f"a{author}"] = dict(zip(papers, normal + outliers, strict=True))
    return truth, prediction


PAIRS_OF = {"snd": snd_pairs(), "rnd": rnd_pairs(), "ind": ind_pairs()}
