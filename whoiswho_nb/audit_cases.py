"""The seeded cases on which `audit` and the course try a function of someone else's.

No case needs cleaning, but they are as untidy as real files. They have ids in any order and of
several lengths, one-paper authors, authors given nothing, empty lists, profiles with no outliers,
ties, near ties and negative scores. In SND and IND, a paper may be under several keys.
"""

from itertools import count, islice
from random import Random
from typing import Any

# A truth and a prediction, in the shapes of the benchmark's files.
Case = tuple[dict[str, Any], dict[str, Any]]

SIZES = (1, 2, 3, 4, 6, 9)
CASES_PER_SIZE = 25
MOST_KEYS = 4
# An IND score is start + step × a digit, so ties are common. Near ties stay apart in float32.
_STARTS_AND_STEPS = [(0, 0.1), (0, 0.1), (-6.5, 1), (0, 25), (0.5, 1e-6), (0, 1e-13)]


def _shuffled(rng: Random, by_key: dict[str, Any]) -> dict[str, Any]:
    return dict(rng.sample(list(by_key.items()), len(by_key)))


def _paper_lists(rng: Random, sizes: list[int], letter: str = "p") -> list[list[str]]:
    """A list of papers for each of `sizes`. The lists of one call share no paper."""
    numbers = iter(rng.sample(range(1, 2 * sum(sizes) + 10), sum(sizes)))
    return [[f"{letter}{number}" for number in islice(numbers, size)] for size in sizes]


def _namesakes(rng: Random, size: int, letters: str) -> dict[str, dict[str, list[str]]]:
    """A truth with one name for each of `letters`, with which that name's paper ids begin."""
    truth, authors = {}, count(1)
    for number, letter in enumerate(letters, 1):
        sizes = [rng.randint(1, size + 1) for _ in range(rng.randint(1, min(size + 1, 5)))]
        lists = _paper_lists(rng, sizes, letter)
        truth[f"name{number}"] = {f"a{next(authors)}": own for own in lists}
    return truth


def _guesses(rng: Random, authors: dict[str, list[str]]) -> dict[str | None, list[str]]:
    """The papers that a poor model gives to each of one name's authors, and to None."""
    given: dict[str | None, list[str]] = {author: [] for author in [*authors, None]}
    for author, own in authors.items():
        for paper in own:
            given[author if rng.random() < 0.5 else rng.choice(list(given))].append(paper)
    # Of the lists that stay empty, some are written out and some are not.
    return {a: rng.sample(own, len(own)) for a, own in given.items() if own or rng.random() < 0.4}


def _snd_case(rng: Random, size: int, keys: int) -> Case:
    truth, prediction = _namesakes(rng, size, "p" * keys), {}
    for name, authors in truth.items():
        clusters = list(_guesses(rng, authors).values())
        if len(clusters) > 1 and rng.random() < 0.5:  # a merge, as real models make
            clusters[:2] = [clusters[0] + clusters[1]]
        prediction[name] = rng.sample(clusters, len(clusters))
    return truth, _shuffled(rng, prediction)


def _rnd_case(rng: Random, size: int, keys: int) -> Case:
    truth = _namesakes(rng, size, "pqrs"[:keys])
    prediction: dict[str, list[str]] = {}
    for authors in truth.values():
        prediction |= {author: own for author, own in _guesses(rng, authors).items() if author}
    return truth, _shuffled(rng, prediction)


def _ind_case(rng: Random, size: int, keys: int) -> Case:
    truth, prediction = {}, {}
    start, step = rng.choice(_STARTS_AND_STEPS)
    for number in range(1, keys + 1):
        # The first author has an outlier, so that there is a score.
        sizes = [rng.randint(1, size + 2), rng.randint(1 if number == 1 else 0, size + 1)]
        normal, outliers = _paper_lists(rng, sizes)
        truth[f"a{number}"] = {"name": f"name{number}", "normal_data": normal, "outliers": outliers}
        digits = {p: rng.randint(3, 9) for p in normal} | {p: rng.randint(1, 7) for p in outliers}
        scores = {paper: round(start + step * digit, 13) for paper, digit in digits.items()}
        prediction[f"a{number}"] = _shuffled(rng, scores)
    return _shuffled(rng, truth), prediction


DRAW_CASE = {"snd": _snd_case, "rnd": _rnd_case, "ind": _ind_case}


def seeded_cases(task: str, most_keys: int) -> list[Case]:
    """A task's cases, smallest first, each with at most `most_keys` names or IND profiles."""
    rng, draw = Random(0), DRAW_CASE[task]
    sizes = SIZES * CASES_PER_SIZE
    cases = [draw(rng, size, rng.randint(1, min(size, most_keys))) for size in sizes]
    return sorted(cases, key=lambda case: len(repr(case)))
