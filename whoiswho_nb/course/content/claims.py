"""The claims of the judgement test. Each has one wording, and its numbers decide if it is sound."""

from collections.abc import Callable
from fractions import Fraction
from random import Random
from statistics import mean
from typing import NamedTuple

from whoiswho_nb.course.content.questions import harmonic, snd


class Claim(NamedTuple):
    """What a colleague says. It is sound if `value` is above `bar`, and `why` names the two."""

    said: str
    value: Fraction
    bar: Fraction
    why: str


def _share(percent: int) -> Fraction:
    return Fraction(percent, 100)


def _above_the_means(rng: Random) -> Claim:
    p, r, score = rng.randint(80, 90), rng.randint(45, 60), rng.randint(54, 75)
    return Claim(
        f"Over the names, our mean precision is {p}% and our mean recall is {r}%. So the SND "
        f"score of {score}% in our report cannot be right.",
        _share(score),
        harmonic(_share(p), _share(r)),
        "The SND score can be below the harmonic mean of the two, but never above it.",
    )


def _beats_one_cluster(rng: Random) -> Claim:
    a, b, f1 = rng.randint(6, 10), rng.randint(2, 5), rng.randint(55, 92)
    baseline = snd.one_cluster_baseline([a, b])
    return Claim(
        f"Of one name's papers, {a} are by A and {b} by B. Our F1 on it is about {f1}%. So we do "
        "better there than one cluster for the whole name would.",
        _share(f1),
        Fraction(baseline.answer),
        f"Their F1 must beat that of the one cluster. {baseline.working}.",
    )


def _beats_a_full_entry(rng: Random) -> Claim:
    covered, ours = rng.randint(6, 8), rng.randint(80, 95)
    theirs = rng.randint(45, 75)
    return Claim(
        f"We scored only {covered} of the 10 names, and got {ours}%. A rival got {theirs}% on all "
        "10. So we would be ahead on all 10, however we did on the rest.",
        _share(ours) * covered / 10,
        _share(theirs),
        f"The other names could all score 0, so {ours}% × {covered}/10 must beat the rival.",
    )


def _withdrawing_pays(rng: Random) -> Claim:
    correct, wrong = rng.randint(6, 15), rng.randint(6, 10)
    right_ones, wrong_ones = rng.randint(2, 5), rng.randint(2, 5)
    given, withdrawn = correct + wrong, right_ones + wrong_ones
    return Claim(
        f"We gave an author {given} papers, with {correct} right. Of the {withdrawn} least "
        f"confident ones, {right_ones} are right. So leaving those {withdrawn} unassigned would "
        "raise the author's precision.",
        Fraction(correct - right_ones, given - withdrawn),
        Fraction(correct, given),
        f"The new {correct - right_ones}/{given - withdrawn} must beat the old {correct}/{given}.",
    )


def _guessing_pays(rng: Random) -> Claim:
    # The rule is only approximate, so the chance stays far from its threshold.
    f1, chance = rng.randint(54, 66), rng.choice([*range(8, 16), *range(42, 50)])
    return Claim(
        f"Our RND score is {f1}%, and our unused guesses are each right {chance}% of the time. So "
        "by the usual rule of thumb, using them should raise the score.",
        _share(chance),
        _share(f1) / 2,
        "A guess pays once its chance of being right passes about half of the F1.",
    )


def _beats_shuffling(rng: Random) -> Claim:
    papers, ours = rng.randint(3, 5), rng.randint(36, 70)
    precisions = [Fraction(1, rank) for rank in range(1, papers + 1)]
    return Claim(
        f"Each profile has one outlier among {papers} papers, and our MAP is {ours}%, outliers "
        "being the positives. So we do better than shuffling the papers would, on average.",
        _share(ours),
        mean(precisions),
        f"They must beat the mean AP over ranks, ({' + '.join(map(str, precisions))}) / {papers}.",
    )


def _negating_wins(rng: Random) -> Claim:
    ours, theirs = rng.randint(15, 35), rng.randint(60, 90)
    return Claim(
        f"Our weighted AUC is {ours}%, and a rival's is {theirs}% on the same data. So negating "
        "our scores would put us ahead.",
        1 - _share(ours),
        _share(theirs),
        f"Negating swaps the right and the wrong pairs, so 100% − {ours}% must beat the rival.",
    )


def _beats_constant_scores(rng: Random) -> Claim:
    normal, ours = rng.randint(14, 17), rng.randint(70, 92)
    return Claim(
        f"Each profile has {normal} normal papers and {20 - normal} outliers. Our MAP is {ours}%, "
        "normal papers being the positives. So we do better than giving every paper the same "
        "score would.",
        _share(ours),
        Fraction(normal, 20),
        f"They must beat the AP of equal scores, which is the positives' share, {normal}/20.",
    )


# By the section that explains each.
CLAIMS: dict[str, Callable[[Random], Claim]] = {
    "Lesson 01, The mean over names": _above_the_means,
    "Lesson 04, Trivial baselines": _beats_one_cluster,
    "Lesson 04, Omitting the hard names": _beats_a_full_entry,
    "Lesson 02, Leaving a paper unassigned": _withdrawing_pays,
    "Lesson 02, When is a guess worth making?": _guessing_pays,
    "Lesson 03, What chance gets": _beats_shuffling,
    "Lesson 03, Score direction": _negating_wins,
    "Lesson 03, The two MAPs": _beats_constant_scores,
}


def draw_claim(rng: Random, section: str, is_sound: bool) -> Claim:
    """Draw a section's claim until it has this verdict, by a margin that rounding cannot hide."""
    while True:
        claim = CLAIMS[section](rng)
        margin = claim.value - claim.bar if is_sound else claim.bar - claim.value
        if margin >= _share(3):
            return claim
