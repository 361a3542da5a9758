"""Rounding on the way is no mistake, and a usual slip is one however it is rounded."""

from fractions import Fraction
from random import Random

import pytest

from tests.course.learner import said_of
from whoiswho_nb import course
from whoiswho_nb.course.content import EXERCISES, self_test
from whoiswho_nb.course.content.questions import ind, rnd, snd
from whoiswho_nb.course.marking import Question

SHARES = {
    name: asked
    for name, asked in EXERCISES.items()
    if isinstance(asked, Question) and isinstance(asked.answer, Fraction)
}


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("first-weighted-auc", "0.718"),  # from an AUC of 0.78
        ("first-weighted-auc", "0.625 × 2/5 + 0.78 × 3/5"),
        ("example-pairwise-f1", "0.684"),  # from a recall of 0.52
        ("example-pairwise-f1", "67.5%"),  # and of 0.51
        ("first-map", "0.766"),  # from an AP of 0.81
        ("exit-pairwise-f1", "0.635"),
        ("exit-average-precision", "0.585"),
    ],
)
def test_it_asks_for_more_digits_at_no_cost_of_a_try(name, typed):
    reply = course.check(name, typed)
    assert reply.correct is None and "no try is used" in reply.message
    assert course.check(name, SHARES[name].answer).correct
    (words,) = said_of("exit check" if name.startswith("exit") else "00")
    assert words.startswith("1 of") and "later" not in words


def worked_to(places, rng):
    """Questions as the self-test draws them, each with what rounding every step gives."""

    def share(part, whole):
        return round(part / whole, places)

    def f1(precision, recall):
        return 2 * precision * recall / (precision + recall)

    table, names, authors = (
        self_test.table(rng),
        self_test.two_names(rng),
        self_test.two_authors(rng),
    )
    correct, predicted, true = snd.pair_counts(table)
    yield snd.f1(table), f1(share(correct, predicted), share(correct, true))
    f1s = [round(f1(share(c, p), share(c, t)), places) for c, p, t in names]
    yield snd.macro_f1(names), sum(f1s) / 2
    total = sum(t for t, _, _ in authors)
    precision = sum(share(c, g) * share(t, total) for t, g, c in authors)
    recall = sum(share(c, t) * share(t, total) for t, _, c in authors)
    yield rnd.weighted_precision(authors), precision
    yield rnd.weighted_f1(authors), f1(round(precision, places), round(recall, places))
    normal, outliers = self_test.scores(rng, 3, 3)
    ranks = [sorted(normal + outliers).index(score) + 1 for score in sorted(outliers)]
    yield ind.average_precision(normal, outliers), sum(map(share, (1, 2, 3), ranks)) / 3


@pytest.mark.parametrize("places", [2, 3, 4])
def test_rounding_every_step_is_wrong_only_where_it_lands_on_a_slip(places):
    rng = Random(0)
    worked = [(q, value) for _ in range(800) for q, value in worked_to(places, rng) if q.is_clear()]
    wrong = [(q, value) for q, value in worked if q.check(f"{value:.3f}").correct is False]
    assert len(worked) > 1000 and len(wrong) <= (len(worked) / 500 if places == 2 else 0)
    assert all(any(abs(value - slip) < 0.0015 for slip, _ in q.wrong) for q, value in wrong)


@pytest.mark.parametrize("name", SHARES)
def test_a_rounded_slip_is_named_and_is_never_right(name):
    question = SHARES[name]
    for slip, diagnosis in question.wrong:
        for places in 3, 4:
            reply = question.check(f"{float(slip):.{places}f}")
            assert (reply.correct, reply.message) == (False, diagnosis)
        assert question.check(f"{float(slip):.2f}").correct is not True


@pytest.mark.parametrize("typed", ["0.7025", "0.70", "70%"])
def test_a_slip_with_rounding_on_the_way_is_named(typed):
    reply = course.check("first-weighted-auc", typed)
    assert reply.correct is False and "plain mean" in reply.message


def test_a_miscounted_fraction_is_wrong_however_close():
    assert course.check("example-pairwise-recall", "34/65").correct is False
