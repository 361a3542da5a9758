import whoiswho_nb as wnb
from tests.support import TWO_NAMES


def test_rnd_coverage_counts_papers_that_were_given_to_anyone():
    result = wnb.score(TWO_NAMES, {"A": ["a", "e"], "Z": ["b"]})
    assert result.coverage == {"groups": [1, 2], "papers": [3, 5]}
    assert result.papers("A").to_numpy().tolist() == [
        ["a", "A", "A", "correct"],
        ["b", "A", "Z", "missed"],
        ["c", "A", "", "missed"],
        ["e", "B", "A", "extra"],
    ]
