"""What a learner's stored answers come to: how far they are, and which topics went wrong."""

from collections import Counter
from collections.abc import Callable, Iterable
from itertools import count, islice
from typing import Any, NamedTuple

from whoiswho_nb.course.content import EXERCISES
from whoiswho_nb.course.content.judgement import JudgementTest
from whoiswho_nb.course.content.self_test import SelfTest
from whoiswho_nb.course.marking.history import Grade, grade, is_done
from whoiswho_nb.course.marking.quiz import Quiz
from whoiswho_nb.course.marking.record import Work

TESTS: dict[str, Callable[[Any], Quiz]] = {"SelfTest": SelfTest, "JudgementTest": JudgementTest}
_WENT_WRONG = {Grade.LATER, Grade.SHOWN, Grade.WRONG}
# How many unused seeds are looked through for one that asks every topic.
_SEEDS_TO_TRY = 20


def done_exercises(work: Work) -> list[str]:
    """The names of the exercises that are done, in the order in which they were worked on."""
    return [
        name
        for name, answer in work.answers.items()
        if name in EXERCISES and is_done(EXERCISES[name], answer)
    ]


def tried_exercises(names: Iterable[str], work: Work) -> dict[str, Grade]:
    """How each of these exercises went, leaving out those that are still open."""
    grades = {n: grade(EXERCISES[n], work.answer(n)) for n in names if n in EXERCISES}
    return {name: how for name, how in grades.items() if how != Grade.OPEN}


def in_words(grades: Iterable[Grade], out_of: str = "") -> str:
    """Grades in words. `out_of` follows the first number.

    >>> in_words([Grade.WRONG, Grade.SHOWN, Grade.SHOWN], " of 3")
    '0 of 3 right at first try, 2 shown, 1 wrong'
    """
    counts = Counter(grades)
    kinds = [kind for kind in Grade if counts[kind]]
    # A zero is stated, unless it would be a guess.
    if not (counts[Grade.FIRST] or counts[Grade.OLD] or counts[Grade.MARK_LOST]):
        kinds.insert(0, Grade.FIRST)
    first, *rest = kinds
    return ", ".join([f"{counts[first]}{out_of} {first}", *(f"{counts[k]} {k}" for k in rest)])


class Sitting(NamedTuple):
    """A learner's go at one seed of a test: how many of the questions are `done`, how many were
    right `unaided`, the same in `words`, and each tried question's section with its grade."""

    seed: str
    done: int
    asked: int
    unaided: int
    words: str
    tried: list[tuple[str, Grade]]


def _sitting(test: str, seed: str, work: Work) -> Sitting:
    quiz = TESTS[test](int(seed) if seed.removeprefix("-").isdecimal() else seed)
    answers = [(question, work.answer(quiz.keys[n])) for n, question in quiz.questions.items()]
    grades = [grade(*pair) for pair in answers]
    done, asked = sum(is_done(*pair) for pair in answers), len(answers)
    unaided = grades.count(Grade.FIRST) + grades.count(Grade.OLD)
    words = in_words(grades, f" of {asked}")
    tried = [(q.section, grade(q, a)) for q, a in answers if grade(q, a) != Grade.OPEN]
    # Version 1 kept a total, which stands where its answers no longer add up to it.
    old = max(work.marks.get(f"{test} {seed}{how}", [0])[0] for how in ("", ", in code"))
    if old > unaided:
        done, unaided, words = max(done, old), old, f"{old} of {asked} {Grade.OLD}"
    return Sitting(seed, done, asked, unaided, words, tried)


def sittings(test: str, work: Work) -> list[Sitting]:
    """One sitting for each seed of the test that the learner has tried, oldest first."""
    names = [name.removesuffix(", in code") for name in work.marks]
    names += [key.rpartition(" #")[0] for key, answer in work.answers.items() if answer.events]
    seeds = [name.partition(" ")[2] for name in dict.fromkeys(names) if name.startswith(f"{test} ")]
    return [_sitting(test, seed, work) for seed in seeds]


def best_and_latest(own: list[Sitting]) -> str:
    """A test's sittings in words: the best one, and then the latest if that is another."""
    best = max(reversed(range(len(own))), key=lambda index: own[index].unaided)
    return ", then ".join(
        f"{own[index].words} (seed {own[index].seed}, sitting {index + 1} of {len(own)})"
        for index in sorted({best, len(own) - 1})
    )


def weak_topics(own: list[Sitting]) -> list[str]:
    """The sections in which something went wrong, in the latest sitting that tried them."""
    is_weak: dict[str, bool] = {}
    for sitting in own:
        weak = {section for section, how in sitting.tried if how in _WENT_WRONG}
        is_weak |= {section: section in weak for section, _ in sitting.tried}
    return sorted(section for section in is_weak if is_weak[section])


def retake(test: str, own: list[Sitting]) -> tuple[int, list[int]]:
    """An unused seed that asks as many weak topics as can be, and the questions that ask them."""
    topics, used = set(weak_topics(own)), {sitting.seed for sitting in own}
    offers = []
    for seed in islice((seed for seed in count(1) if str(seed) not in used), _SEEDS_TO_TRY):
        questions = TESTS[test](seed).questions
        asked = {n: q.section for n, q in questions.items() if q.section in topics}
        missing = topics - set(asked.values())
        offers.append((len(missing), seed, list(asked)))
        if not missing:
            break
    _, seed, numbers = min(offers)
    return seed, numbers
