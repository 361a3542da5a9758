"""The calculations and predictions of the lessons after the first, in the order of asking."""

from dataclasses import replace
from fractions import Fraction

from whoiswho_nb.course.content.questions import ind, rnd, snd
from whoiswho_nb.course.marking import Asked, Choice, Question


def _ap_with_ties(normal: list[float], outliers: list[float]) -> Question:
    question = ind.average_precision(normal, outliers)
    read_first = ind.average_precision(normal, [score - 0.01 for score in outliers]).answer
    slip = "That reads the outlier before the papers tied with it. They are flagged together."
    return replace(
        question,
        wrong=[(read_first, slip), *question.wrong],
        hint="At each outlier, count every paper with the same score or a lower one.",
        section="Lesson 03, Ties",
    )


EXERCISES: dict[str, Asked] = {
    "true-pairs": snd.true_pairs([6, 4, 3]),
    "pairwise-recall": snd.precision_or_recall([[4, 2], [1, 2]], "recall"),
    "move-the-loner": Choice(
        "C's only paper, `i`, moves from its own cluster into cluster 1. What happens?",
        ["Both fall", "✓ Precision falls, and recall stays", "Recall falls, and precision stays"],
        "`i` makes four wrong pairs. It has no true pair, so none is found or lost.",
        "Which pairs are new? Is any of them a true pair?",
        "Lesson 01, Predict, then move",
    ),
    "joining-clusters": Choice(
        "In any prediction, two whole clusters are joined into one. Which of these is certain?",
        ["Precision does not rise", "✓ Recall does not fall", "F1 does not rise"],
        "Joining removes no pair, so every correct pair stays. Precision and F1 can go either "
        "way: put `e` alone in cluster 4, `i` with `fgh`, and then join `e` to `abcd`.",
        "Can joining take a pair away? Can the new pairs be correct ones?",
        "Lesson 01, Predict, then move",
    ),
    "macro-f1": snd.macro_f1([(20, 20, 45), (3, 6, 3)]),
    "author-precision": rnd.precision(total=80, true=25, given=18, correct=15),
    "weighted-f1": rnd.weighted_f1([(15, 6, 6), (5, 10, 4)]),
    "withdraw-a-right-one": Choice(
        "An author is given 5 papers, and all are right. You withdraw one. What happens to the "
        "weighted precision and recall?",
        ["Both fall", "Precision falls, and recall stays", "✓ Recall falls, and precision stays"],
        "The author's precision goes from 5/5 to 4/4. Withdrawing a right paper always lowers "
        "recall. It lowers precision too, unless that is perfect and the author keeps a paper.",
        "Write the author's precision as a fraction, before and after.",
        "Lesson 02, Leaving a paper unassigned",
    ),
    "only-the-surest": Choice(
        "A has 7 new papers and B has 4. A cautious model assigns just one paper, to A, and it is "
        "right. What is the weighted precision?",
        ["1/11", "✓ 7/11", "1"],
        "A has precision 1, and weight 7/11. B is given nothing, which counts as precision 0.",
        "There are two authors. What is the precision of each?",
        "Lesson 02, Leaving a paper unassigned",
    ),
    "withdraw": rnd.after_withdrawing(true=10, given=13, correct=7, withdrawn=4),
    "nil-weight": Question(
        "Of 60 new papers, 12 are NIL papers. One author wrote 18 of the others, and is given 21 "
        "papers. What is that author's weight?",
        Fraction(18, 60 - 12),
        [
            (Fraction(18, 60), "That counts the NIL papers. They are nobody's true papers."),
            (Fraction(21, 60 - 12), "That uses the prediction. Weights use the truth."),
            (Fraction(21, 60), "Weights use only true papers, above and below the line."),
        ],
        "Divide by the true papers of all authors. Which of the new papers are those?",
        "18 / (60 − 12)",
        "Lesson 02, Papers whose author has no profile",
    ),
    "worth-a-guess": Question(
        "The truth has one author, with 25 new papers. They are given 15, with 12 right. At what "
        "chance of being right does one more guess break even?",
        Fraction(2 * 12, 15 + 25) / 2,
        [
            (Fraction(24, 40), "That is the F1. A right guess adds 2 to the top, so halve it."),
            (Fraction(1, 2), "A half is enough only to be right more often than wrong. Use F1."),
            (Fraction(12, 15), "That breaks even on precision, and ignores recall."),
            (Fraction(12, 15) / 2, "That is half of the precision. Take half of the F1."),
        ],
        "Work out the F1 first: 2 × correct / (given + true).",
        "F1 / 2 = (2 × 12 / (15 + 25)) / 2",
        "Lesson 02, When is a guess worth making?",
    ),
    "average-precision": ind.average_precision([0.9, 0.7, 0.5, 0.1], [0.6, 0.3, 0.2]),
    "early-or-late": Choice(
        "Either the first outlier, `z`, or the last one, `x`, falls behind one more normal paper. "
        "Which costs more?",
        [
            "`z` costs more of both AUC and AP",
            "✓ They cost the same AUC, and `z` costs more AP",
            "They cost the same AP, and `z` costs more AUC",
            "They cost the same of both",
        ],
        "Each turns one pair wrong. The precision at `z` halves; at `x` it goes from 3/6 to 3/7.",
        "Count the pairs that change. Then write the precision at that outlier, before and after.",
        "Lesson 03, Predict, then move",
    ),
    "auc-with-ties": ind.auc([0.9, 0.6, 0.6, 0.3], [0.6, 0.2]),
    "ap-with-ties": _ap_with_ties([0.8, 0.4, 0.4], [0.6, 0.4, 0.1]),
    "random-ap": Choice(
        "A profile has 2 outliers among 10 papers. What is the mean AP of a random ranking?",
        ["Below 0.2", "Exactly 0.2", "✓ Between 0.2 and 0.5", "Exactly 0.5"],
        "It is 0.371. Open the picture below to see all 45 rankings.",
        "What is the AP if an outlier happens to come first? And if both come last?",
        "Lesson 03, What chance gets",
    ),
    "weighted-auc": ind.weighted_auc([(98, 2, 90), (12, 8, 60)]),
    "one-score-per-profile": Choice(
        "What does this third model get?",
        [
            "A half, both pooled and weighted",
            "A half pooled, and more than a half weighted",
            "✓ More than a half pooled, and a half weighted",
        ],
        "Within a profile every pair is a tie. Only the pooled AUC has pairs across profiles.",
        "Which pairs of papers does each AUC compare?",
        "Lesson 04, Pooled against weighted AUC",
    ),
    "two-authors": replace(
        ind.two_authors(([0.9, 0.8], [0.7]), ([0.5, 0.2], [0.3, 0.1])),
        section="Lesson 04, Pooled against weighted AUC",
    ),
    "one-cluster": replace(
        snd.one_cluster_baseline([8, 2, 2]), section="Lesson 04, Trivial baselines"
    ),
    "omitted-names": replace(
        snd.omitted_names([90, 80, 70], omitted=2), section="Lesson 04, Omitting the hard names"
    ),
    "name-the-suspect": Choice(
        "What does `suspect` compute?",
        ["The RND metric", "`mean_of_f1`", "`unweighted`", "✓ `pooled`"],
        "It adds up the counts of all authors and divides once, so no author has a precision.",
        "How many divisions does it make?",
        "Lesson 04, Auditing a scorer",
    ),
    "raise-the-threshold": Choice(
        "The threshold rises, so the clustering joins for longer. What will the two curves do?",
        [
            "Precision tends to rise, and recall never rises",
            "✓ Recall never falls, and precision tends to fall",
            "Both rise to a peak, and then fall",
        ],
        "Joining never loses a correct pair. The later joins are between less similar clusters, "
        "so they tend to add wrong pairs, though a good join can still raise precision.",
        "Lesson 01 asked what is certain when two clusters are joined.",
        "Lesson 05, SND: cluster",
    ),
    "which-score-to-report": Choice(
        "You try every threshold on the held-out names too, and another one scores higher there. "
        "Which number is a fair estimate for new names?",
        [
            "The best score on the tuning names",
            "✓ The held-out score of the threshold that was chosen on the tuning names",
            "The best score on the held-out names",
        ],
        "The best of several scores includes the luck of the names that it was picked on.",
        "Which names had a say in choosing each threshold?",
        "Lesson 05, SND: cluster",
    ),
    "gain-of-a-repair": Question(
        "An SND truth has 12 names. Putting one author right lifts their name's F1 from 55% to "
        "85%. What is the gain in the score, as a percentage?",
        Fraction(85 - 55, 100) / 12,
        [
            (Fraction(85 - 55, 100), "That is the gain of one name. The score is a mean."),
            (Fraction(85, 100) / 12, "That is all that the name adds. Take the change."),
        ],
        "Every name has the same weight, and the other names do not change.",
        "(85% − 55%) / 12",
        "Lesson 05, Read the mistakes",
    ),
    "p-value": Question(
        "On 4 names, one model's F1 minus another's is +6, +4, +2, -2 points. What is the "
        "two-sided p-value of the permutation test?",
        Fraction(6, 16),
        [
            (Fraction(3, 16), "That counts one side. Count the other one too."),
            (Fraction(2, 16), "Count the totals that equal the real one as well."),
        ],
        "There are 16 ways to choose the signs. Which totals are at least 10 away from 0?",
        "totals at least 10 from 0 / all totals = 6 / 16",
        "Lesson 05, The permutation test by hand",
    ),
    "is-it-good": Choice(
        "A colleague gets 0.80 on SND and 0.80 on IND, each on the benchmark's own data. "
        "How do the two compare with the best published scores?",
        [
            "✓ Both are below them",
            "SND is below, and IND is above",
            "SND is above, and IND is below",
        ],
        "The organisers report 0.89 on SND. On IND, 0.80 is above their starter models (0.59 to "
        "0.71, on validation), but second place in the KDD Cup 2024 had 0.82, on the test set.",
        "The organisers' starter models are not the best that has been published.",
        "Lesson 10, What a good score is",
    ),
    "what-a-check-proves": Choice(
        "`check_submission` finds no problem in your test submission. What do you now know?",
        [
            "It will score about what it scored on the validation set",
            "It will score above the trivial baseline",
            "✓ Its ids and its shape fit the unlabelled file",
        ],
        "The check has no labels, so it knows nothing of quality. Backward IND scores pass too.",
        "What was the check given to look at?",
        "Lesson 10, From a prediction to a checked submission",
    ),
}
