"""The self-test: fifteen questions whose numbers come from a seed."""

from collections.abc import Callable
from random import Random

from whoiswho_nb.course.content.questions import ind, rnd, snd
from whoiswho_nb.course.marking import Question


def table(rng: Random) -> snd.Contingency:
    """Draw the contingency table of two authors and two clusters."""
    return [[rng.randint(3, 7), rng.randint(1, 3)], [rng.randint(0, 2), rng.randint(2, 6)]]


def two_names(rng: Random) -> list[tuple[int, int, int]]:
    """Draw two names' (correct, predicted, true) pairs. They come from tables, so are possible."""
    tables = [[[rng.randint(2, 6), rng.randint(0, 5)], [rng.randint(0, 4), 1]] for _ in range(2)]
    return list(map(snd.pair_counts, tables))


def two_authors(rng: Random) -> rnd.Authors:
    """Draw two RND authors' (true, given, correct) counts."""
    sizes = rng.randint(10, 20), rng.randint(4, 8)
    correct = [rng.randint(2, size - 1) for size in sizes]
    # Papers that one author misses go to the other, or to nobody.
    lost = [rng.randint(0, size - hits) for size, hits in zip(sizes, correct, strict=True)]
    return [(sizes[i], correct[i] + lost[1 - i], correct[i]) for i in (0, 1)]


def scores(
    rng: Random, normal: int, outliers: int, tie: bool = False
) -> tuple[ind.Scores, ind.Scores]:
    """Draw scores for so many normal papers and outliers. With `tie`, one of each kind tie."""
    drawn = [step / 10 for step in rng.sample(range(1, 10), normal + outliers)]
    if tie:
        drawn[-1] = drawn[0]
    return sorted(drawn[:normal], reverse=True), sorted(drawn[normal:], reverse=True)


def clear(make: Callable[[Random], Question], rng: Random) -> Question:
    """Draw with `make` until the answer and each usual slip are far enough apart to be told."""
    question = make(rng)
    while not question.is_clear():
        question = make(rng)
    return question


MAKERS: list[Callable[[Random], Question]] = [
    lambda rng: snd.true_pairs(rng.sample(range(2, 10), 3)),
    lambda rng: snd.precision_or_recall(table(rng), "precision"),
    lambda rng: snd.f1(table(rng)),
    lambda rng: snd.macro_f1(two_names(rng)),
    lambda rng: rnd.precision(100, rng.randint(12, 30), rng.randint(11, 20), rng.randint(4, 10)),
    lambda rng: rnd.weighted_precision(two_authors(rng)),
    lambda rng: rnd.weighted_f1(two_authors(rng)),
    lambda rng: rnd.after_withdrawing(
        rng.randint(9, 20), rng.randint(13, 18), rng.randint(4, 8), rng.randint(2, 4)
    ),
    lambda rng: ind.auc(*scores(rng, 4, 2, tie=True)),
    lambda rng: ind.average_precision(*scores(rng, 3, 3)),
    lambda rng: ind.weighted_auc(
        [(10 * rng.randint(1, 9), rng.randint(2, 9), 10 * rng.randint(5, 10)) for _ in range(2)]
    ),
    lambda rng: ind.constant_scores(rng.randint(10, 40), rng.randint(2, 8)),
    lambda rng: snd.one_cluster_baseline([rng.randint(5, 10), rng.randint(2, 4), 2]),
    lambda rng: snd.omitted_names(rng.sample(range(50, 100, 5), 3), rng.randint(1, 3)),
    lambda rng: ind.two_authors(scores(rng, 3, 1), scores(rng, 2, 3)),
]


def calculations(rng: Random) -> list[Question]:
    """The questions of one sitting. They ask only what lessons 00 to 03 teach."""
    return [clear(make, rng) for make in MAKERS]
