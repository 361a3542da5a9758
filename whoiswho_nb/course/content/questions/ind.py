"""IND questions."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from statistics import mean

from whoiswho_nb.course.content.questions import weighted
from whoiswho_nb.course.marking import Question
from whoiswho_nb.course.marking.feedback import Slips, look_alike

Scores = Sequence[float]

_FLIPPED = look_alike("ind", "flipped")
_UNWEIGHTED = look_alike("ind", "unweighted")
_BY_PAPERS = look_alike("ind", "by_papers")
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


def _precisions(positives: Scores, others: Scores) -> list[tuple[int, int]]:
    """The precision at each positive from the lowest, as (positives so far, papers so far)."""
    papers, bars = [*positives, *others], sorted(positives)
    return [(sum(s <= bar for s in positives), sum(s <= bar for s in papers)) for bar in bars]


def _ap(positives: Scores, others: Scores) -> Fraction:
    return mean(Fraction(*precision) for precision in _precisions(positives, others))


def tie_slips(wins: int, ties: int, pairs: int) -> Slips:
    """The AUCs that come from counting a tied pair as wrong, or as right."""
    return [
        (Fraction(wins, pairs), "That gives a tie no credit. It earns half."),
        (Fraction(wins + ties, pairs), "That gives a tie full credit. It earns half."),
    ]


def auc(normal: Scores, outliers: Scores) -> Question:
    """Ask for one author's AUC, from the scores of their normal papers and their outliers."""
    wins, ties, pairs = _wins_and_ties(normal, outliers)
    answer = _auc(normal, outliers)
    return Question(
        _story(normal, outliers),
        answer,
        [(1 - answer, _FLIPPED), *(tie_slips(wins, ties, pairs) if ties else [])],
        "Pair each outlier with each normal paper. A pair is right if the outlier scores lower.",
        f"(right pairs + ties/2) / all pairs = ({wins} + {ties}/2) / {pairs}",
        "Lesson 03, Ties" if ties else "Lesson 03, AUC as pairs",
        quantity="the AUC",
    )


def average_precision(normal: Scores, outliers: Scores) -> Question:
    """Ask for one author's average precision, with the outliers as the positives."""
    precisions = _precisions(outliers, normal)
    backwards = [-score for score in outliers], [-score for score in normal]
    return Question(
        _story(normal, outliers),
        _ap(outliers, normal),
        [
            (_ap(*backwards[::-1]), _NORMAL_AS_POSITIVES),
            (_ap(*backwards), "That starts from the top. Start from the lowest."),
            (_auc(normal, outliers), "That is the AUC."),
        ],
        "Sort from the lowest score. At each outlier: what share of those so far are outliers?",
        f"({' + '.join(f'{found}/{read}' for found, read in precisions)}) / {len(outliers)}",
        "Lesson 03, Average precision",
        quantity="the average precision, outliers being the positives",
    )


def weighted_auc(authors: Sequence[tuple[int, int, int]]) -> Question:
    """Ask for the weighted AUC, from each author's (normal papers, outliers, AUC in percent)."""
    aucs = [Fraction(percent, 100) for _, _, percent in authors]
    outliers, papers = [o for _, o, _ in authors], [n + o for n, o, _ in authors]
    stories = [
        f"Author {name} has {n} normal papers, {o} outliers and an AUC of {percent}%."
        for name, (n, o, percent) in zip("ABC", authors, strict=False)
    ]
    return Question(
        " ".join(stories),
        weighted(aucs, outliers),
        [(mean(aucs), _UNWEIGHTED), (weighted(aucs, papers), _BY_PAPERS)],
        "The weights are the authors' shares of all the outliers.",
        " + ".join(f"{percent}% × {o}/{sum(outliers)}" for _, o, percent in authors),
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
            (Fraction(1, 2), "That is the AUC of constant scores. AP follows the outliers' share."),
            (Fraction(normal, papers), _NORMAL_AS_POSITIVES),
        ],
        "Tied papers form one threshold: all are flagged at once.",
        f"The one threshold flags every paper, so each outlier has precision {outliers}/{papers}",
        "Lesson 03, The two MAPs",
    )


def two_authors(a: tuple[Scores, Scores], b: tuple[Scores, Scores]) -> Question:
    """Ask for the weighted AUC, from two authors' (normal scores, outlier scores)."""
    aucs, outliers = [_auc(*a), _auc(*b)], [len(a[1]), len(b[1])]
    return Question(
        " ".join([_story(*a, "Author A's"), _story(*b, "Author B's")]),
        weighted(aucs, outliers),
        [
            (1 - weighted(aucs, outliers), _FLIPPED),
            (weighted(aucs, [len(a[0]) + len(a[1]), len(b[0]) + len(b[1])]), _BY_PAPERS),
            (_auc([*a[0], *b[0]], [*a[1], *b[1]]), look_alike("ind", "pooled")),
            (mean(aucs), _UNWEIGHTED),
        ],
        "Get one AUC for each author, then weigh the two.",
        " + ".join(f"AUC {aucs[i]} × weight {outliers[i]}/{sum(outliers)}" for i in (0, 1)),
        "Lesson 03, Weights",
        quantity="the weighted AUC",
    )
