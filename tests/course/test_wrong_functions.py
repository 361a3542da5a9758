"""Each checker, against functions that a learner could well write."""

from itertools import combinations, permutations
from math import comb

import pytest

from whoiswho_nb import course
from whoiswho_nb.course.content import EXERCISES, solutions


def pairs(groups, of=combinations):
    return {pair for group in groups for pair in of(group, 2)}


def listing(authors, clusters, of=combinations):
    true, predicted = pairs(authors, of), pairs(clusters, of)
    return 2 * len(true & predicted) / (len(true) + len(predicted) or 1)


def counting(cells, among=lambda n: comb(n, 2), if_no_pairs=0):
    def f1(authors, clusters):
        total = sum(among(len(group)) for group in authors + clusters)
        return 2 * sum(map(among, cells(authors, clusters))) / total if total else if_no_pairs

    return f1


def shared(author, cluster):
    return len(set(author) & set(cluster))


def every_cell(authors, clusters):
    return [shared(author, cluster) for author in authors for cluster in clusters]


def rnd(weight=lambda true, given: true, if_none_given=0, keep=lambda row: True):
    def f1(rows):
        rows = list(filter(keep, rows))
        total = sum(weight(t, g) for t, g, _ in rows) or 1
        p = sum(weight(t, g) * (c / g if g else if_none_given) for t, g, c in rows) / total
        r = sum(weight(t, g) * c / t for t, g, c in rows) / total
        return 2 * p * r / (p + r) if r else 0

    return f1


auc = solutions.fast_auc


def by_rank(rank):
    def from_ranks(normal, outliers):
        n, ordered = len(normal), sorted(normal + outliers)
        return (sum(rank(ordered, s) for s in normal) - n * (n + 1) / 2) / (n * len(outliers))

    return from_ranks


def ind(one=auc, weight=lambda normal, outliers: len(outliers)):
    def scorer(truth, prediction):
        lists = [
            [[prediction[author][p] for p in own[key]] for key in ("normal_data", "outliers")]
            for author, own in truth.items()
        ]
        return sum(one(*two) * weight(*two) for two in lists) / sum(weight(*two) for two in lists)

    return scorer


RIGHT = {
    "pairwise-f1-function": [counting(every_cell), lambda a, c: listing(a, c, permutations)],
    "weighted-f1-function": [rnd(), lambda rows: round(rnd()(rows), 4)],
    "auc-function": [by_rank(lambda ordered, s: ordered.index(s) + (ordered.count(s) + 1) / 2)],
    "ind-scorer": [ind()],
}
WRONG = {
    "pairwise-f1-function": {
        "main author": counting(lambda A, C: [max(shared(a, c) for a in A) for c in C]),
        "main cluster": counting(lambda A, C: [max(shared(a, c) for c in C) for a in A]),
        "diagonal": counting(lambda A, C: list(map(shared, A, C))),
        "first three clusters": counting(lambda A, C: every_cell(A, C[:3])),
        "0 or a half": lambda a, c: 0.5 if solutions.fast_f1(a, c) else 0,
        "unsorted pairs": listing,
        "self-pairs": counting(every_cell, lambda n: comb(n + 1, 2)),
        "squares": counting(every_cell, lambda n: n * n),
        "1 with no pairs": counting(every_cell, if_no_pairs=1),
        "two digits": lambda a, c: round(solutions.fast_f1(a, c), 2),
    },
    "weighted-f1-function": {
        "weighs by given": rnd(lambda true, given: given),
        "weighs by both": rnd(lambda true, given: true + given),
        "precision 1 if given none": rnd(if_none_given=1),
        "skips if given none": rnd(keep=lambda row: row[1]),
        "skips if none right": rnd(keep=lambda row: row[2]),
        "first three authors": lambda rows: rnd()(rows[:3]),
    },
    "auc-function": {
        "never below a half": lambda n, o: max(auc(n, o), 1 - auc(n, o)),
        "lowest rank": by_rank(lambda ordered, s: ordered.index(s) + 1),
        "only two can tie": by_rank(
            lambda ranked, s: ranked.index(s) + 1 + (ranked.count(s) > 1) / 2
        ),
        "sets": lambda n, o: auc(list(set(n)), list(set(o))),
        "rounded scores": lambda n, o: auc([round(s, 3) for s in n], [round(s, 3) for s in o]),
        "sizes of scores": lambda n, o: auc(list(map(abs, n)), list(map(abs, o))),
        "threshold": lambda n, o: auc([s > 0.5 for s in n], [s > 0.5 for s in o]),
        "not a number": lambda n, o: float("nan"),
    },
    "ind-scorer": {
        "never below a half": ind(lambda n, o: max(auc(n, o), 1 - auc(n, o))),
        "total never below a half": lambda *pair: max(ind()(*pair), 1 - ind()(*pair)),
        "no half credit": ind(lambda n, o: sum(a > b for a in n for b in o) / len(n) / len(o)),
        "sets": ind(lambda n, o: auc(list(set(n)), list(set(o)))),
        "weighs by pairs": ind(weight=lambda n, o: len(n) * len(o)),
        "weighs by normal papers": ind(weight=lambda n, o: len(n)),
    },
}


@pytest.mark.parametrize("name", RIGHT)
def test_the_same_code_passes_without_its_slip(name):
    assert all(course.check(name, function).correct for function in RIGHT[name])


@pytest.mark.parametrize(("name", "slip"), [(name, slip) for name in WRONG for slip in WRONG[name]])
def test_a_wrong_function_fails_with_a_case(name, slip):
    reply = course.check(name, WRONG[name][slip])
    assert reply.correct is False and "smallest case" in reply.code


def test_the_case_shown_is_the_smallest_that_fails():
    exercise, wrong = (
        EXERCISES["pairwise-f1-function"],
        WRONG["pairwise-f1-function"]["main author"],
    )
    shown = eval(exercise.check(wrong).code.splitlines()[1], {"your_function": lambda *case: case})
    failing = [case for case, result in exercise.cases if abs(wrong(*case) - result.value) > 1e-9]
    assert shown in failing and len(repr(shown)) == min(len(repr(case)) for case in failing)
    assert sum(map(len, shown[0])) <= 5


@pytest.mark.parametrize("name", RIGHT)
def test_a_percentage_is_called_one(name):
    reply = course.check(name, lambda *case: round(100 * RIGHT[name][0](*case), 2))
    assert reply.correct is False and "percentage" in str(reply)


def test_a_missing_return_on_one_path_is_an_error_and_prints_are_hidden(capsys):
    reply = course.check("auc-function", lambda n, o: print(n) or auc(n, o) or None)
    assert (reply.correct, reply.message) == (False, "It returned None, not a number.")
    assert capsys.readouterr().out == ""
