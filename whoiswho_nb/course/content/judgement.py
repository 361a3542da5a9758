"""The second self-test: which number is this, which way will it move, and is this claim sound."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from random import Random

from whoiswho_nb.course.content.claims import CLAIMS, draw_claim
from whoiswho_nb.course.content.questions import ind, rnd, snd
from whoiswho_nb.course.content.self_test import clear, scores, table, two_authors, two_names
from whoiswho_nb.course.marking import Choice, Question
from whoiswho_nb.course.marking.choice import tick
from whoiswho_nb.course.marking.question import shown

MOVES = RISES, STAYS, FALLS = "It rises", "It stays the same", "It falls"
VERDICTS = SOUND, UNSOUND = "Sound", "Not sound"


def _which(rng: Random, make: Callable[[Random], Question], labels: Sequence[str]) -> Choice:
    """Report a question's answer or one of its slips, and ask which number that is.

    `labels` names the answer and then each usual slip. An empty one is not offered.
    """
    question = clear(make, rng)
    values = [question.answer, *(value for value, _ in question.wrong)]
    named = {label: shown(value) for label, value in zip(labels, values, strict=True) if label}
    options = rng.sample(list(named), len(named))
    answer = rng.choice(options)
    return Choice(
        f"{question.story} A colleague reports {named[answer]}. Which number is that?",
        tick(options, answer),
        "Compare them all. " + " ".join(f"{label}: {value}." for label, value in named.items()),
        f"Work out the benchmark's own number first. {question.hint}",
        question.section,
    )


def _which_numbers(rng: Random) -> list[Choice]:
    names = ["The SND score", "One F1 from the pair counts of both names together"]
    names += ["The F1 of the mean precision and the mean recall"]
    authors = ["The RND score", "The weighted precision", "The weighted recall", ""]
    authors += ["The weighted mean of the authors' own F1s", "", ""]
    ap = "The average precision with the {} as positives"
    one_profile = [ap.format("outliers"), ap.format("normal papers"), "", "The AUC"]
    profiles = ["The weighted AUC", "The weighted AUC with the scores read backwards", ""]
    profiles += ["One AUC over all the papers together", "The plain mean of the two AUCs"]
    return [
        _which(rng, lambda rng: snd.macro_f1(two_names(rng)), names),
        _which(rng, lambda rng: rnd.weighted_f1(two_authors(rng)), authors),
        _which(rng, lambda rng: ind.average_precision(*scores(rng, 3, 2)), one_profile),
        _which(rng, lambda rng: ind.two_authors(scores(rng, 3, 1), scores(rng, 2, 3)), profiles),
    ]


def _move(before: Question, change: str, after: Fraction | int, why: str) -> Choice:
    """Ask which way a question's answer moves with a `change`, which makes it `after`."""
    moved = f"goes from {shown(before.answer)} to" if after != before.answer else "remains"
    return Choice(
        f"{before.story} Then {change}. What happens to {before.quantity}?",
        tick(MOVES, RISES if after > before.answer else FALLS if after < before.answer else STAYS),
        f"It {moved} {shown(after)}. {why}",
        "Ask which of the counts in the formula change, and which cannot.",
        before.section,
    )


def _regrouping(rng: Random) -> Choice:
    (a1, a2), (b1, b2) = cells = table(rng)
    metric = rng.choice(["precision", "recall"])
    alone = "moved to a new cluster of"
    changes = {
        "the two clusters are merged": [[a1 + a2], [b1 + b2]],
        f"A's papers in cluster 2 are {alone} their own": [[a1, 0, a2], [b1, b2, 0]],
        f"one of A's papers in cluster 1 is {alone} its own": [[a1 - 1, a2, 1], [b1, b2, 0]],
    }
    change, new = rng.choice(list(changes.items()))
    old_counts, new_counts = snd.pair_counts(cells), snd.pair_counts(new)
    why = f"The correct, predicted and true pairs go from {old_counts} to {new_counts}."
    before, after = (snd.precision_or_recall(counts, metric) for counts in (cells, new))
    return _move(before, change, after.answer, why)


def _new_name(rng: Random) -> Choice:
    before = snd.macro_f1(two_names(rng))
    names = [
        ("one person wrote 2 papers", 1, "Its one pair is correct, so it scores 100%"),
        ("two people wrote one paper each", 0, "It has no correct pair, so it scores 0"),
    ]
    name, f1, why = rng.choice(names)
    change = f"a third name is added, under which {name}. The model clusters it without a mistake"
    after = Fraction(2 * before.answer + f1, 3)
    return _move(before, change, after, f"{why}, and a small name weighs as much as any other.")


def _withdrawal(rng: Random) -> Choice:
    (true, given, correct), other = authors = two_authors(rng)
    is_right = given == correct or rng.random() < 0.5
    still_correct = correct - 1 if is_right else correct
    changed = [(true, given - 1, still_correct), other]
    ask = rng.choice([rnd.weighted_precision, rnd.weighted_f1])
    why = (
        f"A's precision goes from {correct}/{given} to {still_correct}/{given - 1}, and their "
        f"recall from {correct}/{true} to {still_correct}/{true}. The weights stay."
    )
    change = f"one of the {'right' if is_right else 'wrong'} papers given to A is left unassigned"
    return _move(ask(authors), change, ask(changed).answer, why)


def _rescoring(rng: Random) -> Choice:
    normal, outliers = scores(rng, 4, 2)
    ask = rng.choice([ind.auc, ind.average_precision])
    added = "a normal paper with the score {} is added"
    changes = [
        ("every score is squared", [], 2, "Only the order counts, and that is the same."),
        (added.format(1.0), [1], 1, "AUC counts its right pairs. AP stops at the last outlier."),
        (added.format(0.0), [0], 1, "It is the most suspicious paper, ahead of every outlier."),
    ]
    change, extra, power, why = rng.choice(changes)
    after = ask([s**power for s in [*normal, *extra]], [s**power for s in outliers])
    return _move(ask(normal, outliers), change, after.answer, why)


def _reweighting(rng: Random) -> Choice:
    aucs = rng.sample(range(55, 100, 5), 2)
    a, b = [(10 * rng.randint(2, 9), rng.randint(2, 9), auc) for auc in aucs]
    doubled = {"normal papers": (2 * a[0], a[1], a[2]), "outliers": (a[0], 2 * a[1], a[2])}
    kind, changed = rng.choice(list(doubled.items()))
    return _move(
        ind.weighted_auc([a, b]),
        f"A's {kind} double in number, while A's AUC stays as it is",
        ind.weighted_auc([changed, b]).answer,
        "An author's weight follows their outliers, and nothing else.",
    )


def _claims(rng: Random) -> list[Choice]:
    # These draws are unused. They keep each seed's topics and verdicts as they were released.
    for low, high in [(80, 95), (50, 75), (10, 30), (18, 30), (5, 8)]:
        rng.randint(low, high)
    verdicts = {section: rng.choice([UNSOUND, SOUND]) for section in rng.sample(list(CLAIMS), 6)}
    hint = "Work out the number that the conclusion rests on, and compare."
    questions = []
    for section, verdict in verdicts.items():
        claim = draw_claim(rng, section, verdict == SOUND)
        text = f'A colleague says: "{claim.said}" Is that sound?'
        why = f"{claim.why} That is {shown(claim.value)} against {shown(claim.bar)}."
        questions.append(Choice(text, tick(VERDICTS, verdict), why, hint, section))
    return questions


def choices(rng: Random) -> list[Choice]:
    """The questions of one sitting."""
    moves = _regrouping, _new_name, _withdrawal, _rescoring, _reweighting
    return [*_which_numbers(rng), *(make(rng) for make in moves), *_claims(rng)]
