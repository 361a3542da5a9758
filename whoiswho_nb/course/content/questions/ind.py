"""IND questions."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from statistics import mean

from whoiswho_nb.course.content.questions import look_alike
from whoiswho_nb.course.marking.question import Question

Scores = Sequence[float]

_FLIPPED = look_alike("flipped", "That reads the scores backwards", "A high score means normal.")
_UNWEIGHTED = look_alike("unweighted", "That counts the authors alike", "Weigh by outliers.")
_BY_PAPERS = look_alike("by_papers", "That weighs by all papers", "Only outliers count.")
_NORMAL_AS_POSITIVES = "That takes the normal papers as the positives. Look for the outliers."


def _listed(scores: Scores) -> str:
    return ", ".join(map(str, scores))


def _story(normal: Scores, outliers: Scores, whose: str = "One author's") -> str:
    theirs = "the outlier scores" if len(outliers) == 1 else "the outliers score"
    return f"{whose} normal papers score {_listed(normal)}; {theirs} {_listed(outliers)}."


def _wins_and_ties(normal: Scores, outliers: Scores) -> tuple[int, int, int]:
    pairs = list(product(normal, outliers))
    return sum(n > o for n, o in pairs), sum(n == o for n, o in pairs), len(pairs)


def _auc(normal: Scores, outliers: Scores) -> Fraction:
    wins, ties, pairs = _wins_and_ties(normal, outliers)
    return Fraction(2 * wins + ties, 2 * pairs)


def _precisions(positives: Scores, others: Scores, sign: int = 1) -> list[tuple[int, int]]:
    """The precision at each positive, as (positives so far, papers so far).

    The papers are read from the lowest score, or from the highest if `sign` is -1.
    """
    return [
        (
            sum(sign * s <= bar for s in positives),
            sum(sign * s <= bar for s in [*positives, *others]),
        )
        for bar in sorted(sign * score for score in positives)
    ]


def _average(precisions: list[tuple[int, int]]) -> Fraction:
    return mean(Fraction(*precision) for precision in precisions)


def auc(normal: Scores, outliers: Scores) -> Question:
    """Ask for one author's AUC, from the scores of their normal papers and their outliers."""
    wins, ties, pairs = _wins_and_ties(normal, outliers)
    answer = _auc(normal, outliers)
    about_ties: list[tuple[Fraction | int, str]] = [
        (Fraction(wins, pairs), "That gives a tie no credit. It earns half."),
        (Fraction(wins + ties, pairs), "That gives a tie full credit. It earns half."),
    ]
    return Question(
        _story(normal, outliers),
        answer,
        [(1 - answer, _FLIPPED)] + (about_ties if ties else []),
        "Pair each outlier with each normal paper. A pair is right if the outlier scores lower.",
        f"(right pairs + ties/2) / all pairs = ({wins} + {ties}/2) / {pairs}",
        "Lesson 03, Ties" if ties else "Lesson 03, AUC as pairs",
        quantity="the AUC",
    )


def average_precision(normal: Scores, outliers: Scores) -> Question:
    """Ask for one author's average precision, with the outliers as the positives."""
    precisions = _precisions(outliers, normal)
    return Question(
        _story(normal, outliers),
        _average(precisions),
        [
            (_average(_precisions(normal, outliers, -1)), _NORMAL_AS_POSITIVES),
            (
                _average(_precisions(outliers, normal, -1)),
                "That starts from the highest score. The most suspicious paper has the lowest.",
            ),
            (_auc(normal, outliers), "That is the AUC."),
        ],
        "Sort from the lowest score. At each outlier: what share of those so far are outliers?",
        f"({' + '.join(f'{found}/{read}' for found, read in precisions)}) / {len(outliers)}",
        "Lesson 03, Average precision",
        quantity="the average precision, outliers being the positives",
    )


def weighted_auc(authors: Sequence[tuple[int, int, int]]) -> Question:
    """Ask for the weighted AUC, from each author's (normal papers, outliers, AUC in percent)."""
    total = sum(outliers for _, outliers, _ in authors)
    papers = sum(normal + outliers for normal, outliers, _ in authors)
    stories = [
        f"Author {name} has {normal} normal papers, {outliers} outliers and an AUC of {value}%."
        for name, (normal, outliers, value) in zip("ABC", authors, strict=False)
    ]
    return Question(
        " ".join(stories),
        Fraction(sum(outliers * value for _, outliers, value in authors), 100 * total),
        [
            (Fraction(sum(value for _, _, value in authors), 100 * len(authors)), _UNWEIGHTED),
            (Fraction(sum((n + o) * value for n, o, value in authors), 100 * papers), _BY_PAPERS),
        ],
        "The weights are the authors' shares of all the outliers.",
        " + ".join(f"{value}% × {outliers}/{total}" for _, outliers, value in authors),
        "Lesson 03, Weights",
        quantity="the weighted AUC",
    )


def constant_scores(normal: int, outliers: int) -> Question:
    """Ask for the average precision where so many normal papers and outliers all score alike."""
    papers = normal + outliers
    return Question(
        f"An author has {normal} normal papers and {outliers} outliers, and all get the same "
        "score. What is the average precision, outliers being the positives?",
        Fraction(outliers, papers),
        [
            (
                Fraction(1, 2),
                "That is the AUC of constant scores. AP depends on the outliers' share.",
            ),
            (Fraction(normal, papers), _NORMAL_AS_POSITIVES),
        ],
        "Tied papers form one threshold: all are flagged at once.",
        f"The one threshold flags every paper, so each outlier has precision {outliers}/{papers}",
        "Lesson 03, The two MAPs",
    )


def two_authors(a: tuple[Scores, Scores], b: tuple[Scores, Scores]) -> Question:
    """Ask for the weighted AUC, from two authors' (normal scores, outlier scores)."""
    total = len(a[1]) + len(b[1])
    answer = (_auc(*a) * len(a[1]) + _auc(*b) * len(b[1])) / total
    sizes = [len(normal) + len(outliers) for normal, outliers in (a, b)]
    stories = _story(*a, "Author A's"), _story(*b, "Author B's")
    return Question(
        " ".join(stories),
        answer,
        [
            (1 - answer, _FLIPPED),
            ((_auc(*a) * sizes[0] + _auc(*b) * sizes[1]) / sum(sizes), _BY_PAPERS),
            (
                _auc([*a[0], *b[0]], [*a[1], *b[1]]),
                look_alike("pooled", "That ranks all papers together", "Score each author apart."),
            ),
            ((_auc(*a) + _auc(*b)) / 2, _UNWEIGHTED),
        ],
        "Get one AUC for each author, then weigh the two.",
        " + ".join(f"AUC {_auc(*author)} × weight {len(author[1])}/{total}" for author in (a, b)),
        "Lesson 03, Weights",
        quantity="the weighted AUC",
    )
