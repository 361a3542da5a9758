"""Random arguments for the learner's functions, and the same as a truth and a prediction."""

from random import Random
from string import ascii_letters
from typing import Any

Groups = list[list[str]]
Rows = list[tuple[int, int, int]]


def two_groupings(rng: Random, size: int) -> tuple[Groups, Groups]:
    """Draw one name's true authors and predicted clusters, over the same papers."""
    papers = list(ascii_letters[: rng.randint(size, 3 * size)])

    def grouping() -> Groups:
        groups: Groups = [[] for _ in range(rng.randint(1, size + 1))]
        for paper in rng.sample(papers, len(papers)):
            rng.choice(groups).append(paper)
        return [group for group in groups if group]

    return sorted(map(sorted, grouping())), grouping()


def one_name(authors: Groups, clusters: Groups) -> tuple[Any, Any]:
    """The SND truth and prediction of one name with these authors and clusters."""
    return {"name": authors}, {"name": clusters}


def author_counts(rng: Random, size: int) -> tuple[Rows]:
    """Draw each RND author's (true, given, correct), by assigning some papers and not others."""
    authors = range(rng.randint(1, min(size + 1, 6)))
    papers = [author for author in authors for _ in range(rng.randint(1, 2 * size))]
    given = [rng.choice([author, author, rng.choice(authors), None]) for author in papers]
    right = [author for author, guess in zip(papers, given, strict=True) if author == guess]
    return ([(papers.count(a), given.count(a), right.count(a)) for a in authors],)


def assignments(rows: Rows) -> tuple[Any, Any]:
    """An RND truth and prediction in which the authors have these (true, given, correct).

    An author's wrong papers are other authors' if there are enough of those, or else unknown.
    """
    truth = {a: [f"p{a}_{n}" for n in range(true)] for a, (true, _, _) in enumerate(rows)}
    prediction = {}
    for author, (_, given, correct) in enumerate(rows):
        others = [paper for other, own in truth.items() if other != author for paper in own]
        unknown = [f"unknown{number}" for number in range(given)]
        prediction[author] = (truth[author][:correct] + others + unknown)[:given]
    return truth, prediction


def two_score_lists(rng: Random, size: int) -> tuple[list[float], list[float]]:
    """Draw the scores of one author's normal papers and outliers.

    Few scores are distinct, so ties are common. Some are far outside 0 to 1, or very close.
    """
    scale = rng.choice([10, 10, 10, 0.1, -10, 100_000])
    normal, outliers = (
        [rng.randint(1, 9) / scale for _ in range(rng.randint(1, size + 1))] for _ in range(2)
    )
    return normal, outliers


def profile(normal: list[float], outliers: list[float]) -> tuple[Any, Any]:
    """The IND truth and prediction of one author whose papers have these scores."""
    scores = dict(enumerate(normal + outliers))
    papers = list(scores)
    lists = {"normal_data": papers[: len(normal)], "outliers": papers[len(normal) :]}
    return {"author": lists}, {"author": scores}
