"""RND questions."""

from collections.abc import Sequence
from fractions import Fraction
from statistics import mean

from whoiswho_nb.course.content.questions import f1_slips, harmonic, weighted
from whoiswho_nb.course.marking import Question
from whoiswho_nb.course.marking.feedback import look_alike
from whoiswho_nb.course.marking.question import shown

# Each author's (true, given, correct) paper counts.
Authors = Sequence[tuple[int, int, int]]


def _story(authors: Authors) -> str:
    return " ".join(
        f"Author {name} has {true} new papers and is given {given}, with {correct} right."
        for name, (true, given, correct) in zip("ABC", authors, strict=False)
    )


def _shares(authors: Authors) -> tuple[list[Fraction], list[Fraction], list[int]]:
    """The authors' precisions, their recalls and their true papers."""
    precisions = [Fraction(correct, given or 1) for _, given, correct in authors]
    return precisions, [Fraction(c, t) for t, _, c in authors], [true for true, _, _ in authors]


def precision(total: int, true: int, given: int, correct: int) -> Question:
    """Ask for one author's precision, from their counts and the `total` of all new papers."""
    return Question(
        f"Of {total} new papers, {true} are one author's. A model gives that author {given} "
        f"papers, of which {correct} are right. What is the author's precision?",
        Fraction(correct, given),
        [
            (Fraction(correct, true), "That is the recall: the two are swapped."),
            (Fraction(true, total), "That is the author's weight."),
        ],
        "Precision asks how many of the papers given to the author are theirs.",
        f"correct / given = {correct}/{given}",
        "Lesson 02, One author and four counts",
    )


def after_withdrawing(true: int, given: int, correct: int, withdrawn: int) -> Question:
    """Ask for an author's precision once `withdrawn` of their wrong papers are left unassigned."""
    return Question(
        f"An author has {true} new papers and is given {given}, with {correct} right. You "
        f"leave {withdrawn} of the wrong ones unassigned instead. What is their precision now?",
        Fraction(correct, given - withdrawn),
        [
            (Fraction(correct, given), "That is the old precision. Fewer papers are given now."),
            (Fraction(correct, true), "That is the recall, which does not move."),
            (Fraction(correct + withdrawn, given), "A withdrawn paper does not become right."),
        ],
        "Which of the three counts changes?",
        f"Only the given papers fall: {correct} / ({given} - {withdrawn})",
        "Lesson 02, Leaving a paper unassigned",
    )


def weighted_precision(authors: Authors) -> Question:
    """Ask for the weighted precision of two or three authors."""
    precisions, recalls, sizes = _shares(authors)
    total, given, correct = map(sum, zip(*authors, strict=True))
    return Question(
        _story(authors),
        weighted(precisions, sizes),
        [
            (weighted(recalls, sizes), "That is the weighted recall: the two are swapped."),
            (mean(precisions), "That is the unweighted mean. Weigh by each author's true papers."),
            (Fraction(correct, given), "That weighs authors by papers given, not by true ones."),
        ],
        "An author's weight is their share of the true papers, whatever the model did.",
        " + ".join(f"{c}/{g} × {t}/{total}" for t, g, c in authors),
        "Lesson 02, From authors to one score",
        quantity="the weighted precision",
    )


def weighted_f1(authors: Authors) -> Question:
    """Ask for the weighted F1 of two or three authors."""
    precisions, recalls, sizes = _shares(authors)
    total, given, correct = map(sum, zip(*authors, strict=True))
    f1s = list(map(harmonic, precisions, recalls))
    p, r = weighted(precisions, sizes), weighted(recalls, sizes)
    return Question(
        _story(authors),
        harmonic(p, r),
        [
            *f1_slips(p, r),
            (weighted(f1s, sizes), look_alike("rnd", "mean_of_f1")),
            (harmonic(mean(precisions), mean(recalls)), look_alike("rnd", "unweighted")),
            (Fraction(2 * correct, total + given), look_alike("rnd", "pooled")),
        ],
        "Get the weighted precision and the weighted recall, then their harmonic mean.",
        f"P = {' + '.join(f'{c}/{g} × {t}/{total}' for t, g, c in authors)} = {shown(p)}. "
        f"R = {correct}/{total} = {shown(r)}. F1 = 2PR / (P + R)",
        "Lesson 02, From authors to one score",
        quantity="the weighted F1",
    )
