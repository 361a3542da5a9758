"""The judgement test, marked against the package from nothing but its questions' own words."""

import re
from collections import Counter, defaultdict
from statistics import mean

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


def is_sound(section, said):
    """A claim's verdict, from its own numbers and the package."""
    match section.split(", ")[1], numbers(said):
        case "The mean over names", [p, r, reported]:
            # A score below the bound must be possible. Names that have almost no precision, or
            # almost no recall, can bring it down to p + r - 100.
            assert reported > p + r - 100
            return reported > 2 * p * r / (p + r)
        case "Trivial baselines", [a, b, _, ours]:
            return ours / 100 > clustered(["A" * a + "B" * b]).value
        case "Omitting the hard names", [covered, names, ours, theirs, _, _]:
            return mean([ours] * covered + [0] * (names - covered)) > theirs
        case "Leaving a paper unassigned", [given, correct, withdrawn, right, _]:
            rows = (30, given, correct), (30, given - withdrawn, correct - right)
            before, after = (rnd_result([row]).metrics["precision"] for row in rows)
            return after > before
        case "When is a guess worth making?", [f1, chance]:
            rows = (1000, 800, 9 * f1), (1000, 900, 9 * f1 + chance)
            before, after = (rnd_result([row]).value for row in rows)
            return after > before
        case "What chance gets", [papers, ours]:
            orders = [([*range(i), *range(i + 1, papers)], [i]) for i in range(papers)]
            return ours / 100 > ind_result(*orders).metrics["map"]
        case "Score direction", [ours, theirs]:
            result = ind_result(([1] * ours + [-1] * (100 - ours), [0]))
            return result.alternatives()["flipped"] > theirs / 100
        case "The two MAPs", [normal, outliers, ours]:
            return ours / 100 > ind_result(([0] * normal, [0] * outliers)).metrics["map_normal"]
    raise AssertionError(said)


def claims(seed):
    return list(course.JudgementTest(seed).questions.values())[9:]


@pytest.mark.parametrize("seed", SEEDS)
def test_the_numbers_in_a_claim_decide_it(seed):
    for claim in claims(seed):
        assert is_sound(claim.section, claim.text) == (claim.answer == judgement.SOUND), claim.text


def test_the_wording_of_a_claim_does_not_give_its_verdict_away():
    verdicts = defaultdict(Counter)
    for seed in range(300):
        for claim in claims(seed):
            verdicts[re.sub(r"\d+", "#", claim.text)][claim.answer] += 1
    assert len(verdicts) == 8
    for counts in verdicts.values():
        assert max(counts.values()) / counts.total() <= 0.6


def test_seeds_differ_repeat_and_vary_every_answer():
    tests, answers = [course.JudgementTest(seed) for seed in range(100)], defaultdict(set)
    assert len(set(map(str, tests))) == 100 and str(course.JudgementTest(3)) == str(tests[3])
    for test in tests:
        assert test.mark({n: question.answer for n, question in test.questions.items()}).right == 15
        for number, question in test.questions.items():
            answers[number].add(question.answer)
    assert all(len(seen) > 1 for seen in answers.values())
