"""The judgement test, marked against the package from nothing but its questions' own words."""

import re
from collections import defaultdict

import pytest

import whoiswho_nb as wnb
from tests.course.made_up import ind_result, rnd_result
from whoiswho_nb import course
from whoiswho_nb.course.content import judgement

SEEDS = range(40)


def numbers(text):
    return [float(n) if "." in n else int(n) for n in re.findall(r"\d+(?:\.\d+)?", text)]


def names(story):
    """Each name's pair counts, and its F1."""
    counts = [numbers(part)[1:4] for part in story.split("Name")[1:]]
    return counts, [2 * c / (p + t) for c, p, t in counts]


def rows_of(story):
    return [numbers(part)[:3] for part in story.split("Author")[1:]]


def score_lists(story):
    found = re.findall(r"score ([\d., ]+); the outliers? scores? ([\d., ]+)\.", story)
    return [[numbers(part) for part in author] for author in found]


def clustered(clusters):
    """Each cluster is a string with one letter for each paper, by its author."""
    papers = [[f"{a}{c}.{i}" for i, a in enumerate(own)] for c, own in enumerate(clusters)]
    authors = [[p for own in papers for p in own if p[0] == author] for author in "AB"]
    return wnb.score({"n": authors}, {"n": papers})


@pytest.mark.parametrize("seed", SEEDS)
def test_the_number_reported_is_the_one_named(seed):
    questions = course.JudgementTest(seed).questions
    stories = {n: questions[n].text.split("A colleague")[0] for n in range(1, 5)}
    counts, f1s = names(stories[1])
    p, r = (sum(row[0] / row[side] for row in counts) / 2 for side in (1, 2))
    correct, predicted, true = map(sum, zip(*counts, strict=True))
    rnd = rnd_result(rows_of(stories[2]))
    one, two = (ind_result(*score_lists(stories[n])) for n in (3, 4))
    values = {
        "The SND score": sum(f1s) / 2,
        "One F1 from": 2 * correct / (predicted + true),
        "The F1 of the mean": 2 * p * r / (p + r),
        "The RND score": rnd.value,
        "The weighted precision": rnd.metrics["precision"],
        "The weighted recall": rnd.metrics["recall"],
        "own F1s": rnd.alternatives()["mean_of_f1"],
        "outliers as positives": one.metrics["map"],
        "normal papers as positives": one.metrics["map_normal"],
        "The AUC": one.value,
        "AUC$": two.value,
        "backwards": two.alternatives()["flipped"],
        "all the papers": two.alternatives()["pooled"],
        "plain mean": two.alternatives()["unweighted"],
    }
    for question in list(questions.values())[:4]:
        reported = numbers(question.text)[-1] / 100
        for option in question.options:
            value = next(value for words, value in values.items() if re.search(words, option))
            assert (abs(value - reported) < 1e-4) == (option == question.answer)


def moves(questions):
    """The metric before and after, for each of the five changes."""
    story, change = questions[5].text.split("Then")
    one, two = (
        "".join(author * int(n) for n, author in re.findall(r"(\d+) by (\w)", part))
        for part in story.split(";")
    )
    new = [one + two] if "merged" in change else [one[1:], two, "A"]
    if "cluster 2" in change:
        new = [one, two.replace("A", ""), two.replace("B", "")]
    yield [clustered(c).metrics[change.split()[-1][:-1]] for c in ([one, two], new)]

    story, change = questions[6].text.split("Then")
    f1s, third = names(story)[1], clustered(["AA"] if "one person" in change else ["A", "B"])
    yield sum(f1s) / 2, (sum(f1s) + third.value) / 3

    story, change = questions[7].text.split("Then")
    (true, given, correct), other = rows = rows_of(story)
    new = [(true, given - 1, correct - ("right" in change)), other]
    yield [rnd_result(r).metrics[change.split()[-1][:-1].lower()] for r in (rows, new)]

    story, change = questions[8].text.split("Then")
    ((normal, outliers),) = score_lists(story)
    power = 2 if "squared" in change else 1
    new = [s**power for s in normal + numbers(change)], [s**power for s in outliers]
    yield [
        ind_result(a).metrics["auc" if "the AUC" in change else "map"]
        for a in ((normal, outliers), new)
    ]

    story, change = questions[9].text.split("Then")
    (_, a, auc_a), (_, b, auc_b) = rows_of(story)
    yield [(n * auc_a + b * auc_b) / (n + b) for n in (a, a * (1 + ("outliers" in change)))]


@pytest.mark.parametrize("seed", SEEDS)
def test_each_change_moves_the_metric_as_marked(seed):
    questions = course.JudgementTest(seed).questions
    for number, (before, after) in enumerate(moves(questions), 5):
        direction = (after < before - 1e-9) - (after > before + 1e-9)
        assert questions[number].answer == judgement.MOVES[1 + direction]


@pytest.mark.parametrize("seed", SEEDS)
def test_the_numbers_in_the_claims_bear_them_out(seed):
    claims = {key: pair[0] for key, pair in judgement._claims(judgement.Random(seed)).items()}
    most, rest, _, ours = numbers(claims["Lesson 04, Trivial baselines"][0])
    assert clustered(["A" * most + "B" * rest]).value > ours / 100

    said, _, why = claims["Lesson 03, What chance gets"]
    k, n, ours = numbers(said)
    chance = (k - 1 + (n - k) / n * sum(1 / rank for rank in range(1, n + 1))) / (n - 1)
    assert k / n < ours / 100 < chance and f"{chance:.2%}" in why

    covered, total, ours, theirs, _ = numbers(claims["Lesson 04, Omitting the hard names"][0])
    assert ours * covered / total < theirs

    f1, _ = numbers(claims["Lesson 02, When is a guess worth making?"][0])
    before, after = (
        rnd_result([(200, 160 + n, 18 * f1 // 10 + m)]).value for n, m in ((0, 0), (25, 12))
    )
    assert after > before


def test_seeds_differ_repeat_and_vary_every_answer():
    tests, answers = [course.JudgementTest(seed) for seed in range(100)], defaultdict(set)
    assert len(set(map(str, tests))) == 100 and str(course.JudgementTest(3)) == str(tests[3])
    for test in tests:
        assert test.mark({n: question.answer for n, question in test.questions.items()}).right == 15
        for number, question in test.questions.items():
            answers[number].add(question.answer)
    assert all(len(seen) > 1 for seen in answers.values())
