"""SND questions. A table has a row per true author and a column per predicted cluster."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import comb
from statistics import mean

from whoiswho_nb.course.content.questions import f1_slips, harmonic
from whoiswho_nb.course.marking import Question
from whoiswho_nb.course.marking.feedback import look_alike
from whoiswho_nb.course.marking.question import shown
from whoiswho_nb.words import counted

Contingency = Sequence[Sequence[int]]


def _pairs(sizes: Iterable[int]) -> int:
    return sum(comb(size, 2) for size in sizes)


def _sizes(table: Contingency) -> tuple[list[int], list[int], list[int]]:
    """The sizes of the cells, the clusters and the authors."""
    cells = [cell for row in table for cell in row]
    return cells, list(map(sum, zip(*table, strict=True))), list(map(sum, table))


def pair_counts(table: Contingency) -> tuple[int, int, int]:
    """The (correct, predicted, true) pairs of a table."""
    correct, predicted, true = map(_pairs, _sizes(table))
    return correct, predicted, true


def _story(table: Contingency) -> str:
    def holdings(column: Sequence[int]) -> str:
        return " and ".join(f"{n} by {a}" for a, n in zip("ABC", column, strict=False) if n)

    clusters = [f"cluster {i} has {holdings(c)}" for i, c in enumerate(zip(*table, strict=True), 1)]
    return f"Of one name's papers, {'; '.join(clusters)}."


def _namesakes(sizes: Sequence[int]) -> str:
    *others, last = map(str, sizes)
    return f"The people who share one name wrote {', '.join(others)} and {last} papers."


def _written_out(sizes: Iterable[int]) -> str:
    return " + ".join(str(comb(size, 2)) for size in sizes if size > 1)


def true_pairs(sizes: Sequence[int]) -> Question:
    """Ask how many true pairs a name has, from the number of papers of each of its authors."""
    return Question(
        f"{_namesakes(sizes)} How many true pairs does the name have?",
        _pairs(sizes),
        [
            (2 * _pairs(sizes), "That counts ordered pairs: (a, b) and (b, a) are one pair."),
            (_pairs(sizes) + sum(sizes), "That pairs each paper with itself too: use n(n-1)/2."),
            (comb(sum(sizes), 2), "That is every pair of the name. A true pair has one author."),
        ],
        "Count n(n-1)/2 for each person, then add.",
        " + ".join(f"{n}×{n - 1}/2" for n in sizes),
        "Lesson 01, Counting without listing",
    )


def precision_or_recall(table: Contingency, metric: str) -> Question:
    """Ask for a table's `metric`, which is "precision" or "recall"."""
    cells, clusters, authors = _sizes(table)
    groups, others = (clusters, authors) if metric == "precision" else (authors, clusters)
    whole = "predicted" if metric == "precision" else "true"
    answer, other = (Fraction(_pairs(cells), _pairs(sizes)) for sizes in (groups, others))
    squares = Fraction(sum(n * n for n in cells), sum(n * n for n in groups))
    return Question(
        _story(table),
        answer,
        [
            (other, f"That swaps precision and recall. For {metric}, divide by {whole} pairs."),
            (harmonic(answer, other), f"That is the F1. The question asks only for the {metric}."),
            (squares, "That uses n² pairs per group, with self-pairs too. Use n(n-1)/2."),
        ],
        f"Correct pairs share both an author and a cluster. Divide them by the {whole} pairs.",
        f"correct pairs / {whole} pairs = ({_written_out(cells)}) / ({_written_out(groups)})",
        "Lesson 01, The contingency table",
        quantity=f"the pairwise {metric}",
    )


def _b_cubed(groups: Contingency) -> Fraction:
    """The mean, over papers, of the share of a paper's group that is in its cell."""
    return mean(Fraction(n, sum(group)) for group in groups for n in group for _ in range(n))


def f1(table: Contingency) -> Question:
    """Ask for a table's pairwise F1."""
    cells, clusters, authors = _sizes(table)
    correct, predicted, true = pair_counts(table)
    precision, recall = Fraction(correct, predicted), Fraction(correct, true)
    b_cubed = harmonic(_b_cubed(list(zip(*table, strict=True))), _b_cubed(table))
    return Question(
        _story(table),
        harmonic(precision, recall),
        [*f1_slips(precision, recall), (b_cubed, look_alike("snd", "b_cubed"))],
        "Count n(n-1)/2 pairs for each author, each cluster, and each author in each cluster.",
        f"Correct pairs: {_written_out(cells)} = {correct}. "
        f"Predicted pairs: {_written_out(clusters)} = {predicted}. "
        f"True pairs: {_written_out(authors)} = {true}. F1 = 2×{correct} / ({predicted} + {true})",
        "Lesson 01, The contingency table",
        quantity="the pairwise F1",
    )


def macro_f1(names: Sequence[tuple[int, int, int]]) -> Question:
    """Ask for the SND score, from each name's (correct, predicted, true) pair counts."""
    f1s = [Fraction(2 * correct, predicted + true) for correct, predicted, true in names]
    correct, predicted, true = map(sum, zip(*names, strict=True))
    means = mean(Fraction(c, p) for c, p, _ in names), mean(Fraction(c, t) for c, _, t in names)
    stories = [
        f"Name {i} has {c} correct, {p} predicted and {counted(t, 'true pair')}."
        for i, (c, p, t) in enumerate(names, 1)
    ]
    return Question(
        " ".join(stories),
        mean(f1s),
        [
            (Fraction(2 * correct, predicted + true), look_alike("snd", "pooled")),
            (harmonic(*means), look_alike("snd", "f1_of_means")),
        ],
        "Get one F1 per name. Every name weighs the same.",
        f"({' + '.join(map(shown, f1s))}) / {len(names)}",
        "Lesson 01, The mean over names",
        quantity="the SND score",
    )


def one_cluster_baseline(sizes: Sequence[int]) -> Question:
    """Ask for the F1 of one cluster that holds all papers, from the size of each author."""
    true, everything = _pairs(sizes), comb(sum(sizes), 2)
    return Question(
        f"{_namesakes(sizes)} A model puts them all in one cluster. What is its pairwise F1?",
        Fraction(2 * true, true + everything),
        [
            (Fraction(true, everything), "That is its precision. Combine it with its recall."),
            (Fraction(1), "That is its recall. It also predicts every wrong pair."),
            (Fraction(max(sizes), sum(sizes)), "That is a share of papers. SND counts pairs."),
        ],
        "Every pair is predicted, so every true pair is correct.",
        f"All {true} true pairs are among the {everything} predicted. "
        f"F1 = 2×{true} / ({everything} + {true})",
        "Lesson 01, Precision, recall and F1",
    )


def omitted_names(percents: Sequence[int], omitted: int) -> Question:
    """Ask for the score where some names have these F1s, in percent, and `omitted` are absent."""
    names = len(percents) + omitted
    return Question(
        f"The truth has {names} names. A prediction covers {len(percents)}, with F1 "
        f"{', '.join(f'{p}%' for p in percents)}. Each paper that it leaves out counts as a "
        "cluster of its own. What is the SND score?",
        Fraction(sum(percents), 100 * names),
        [(Fraction(sum(percents), 100 * len(percents)), "That skips the absent names. All count.")],
        "An absent name has no predicted pair. What does such a name score?",
        f"An absent name has no correct pair and scores 0: {sum(percents)}% / {names}",
        "Lesson 01, The mean over names",
    )
