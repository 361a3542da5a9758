"""The exercises of lesson 00: the cases to work by hand, and the exit check."""

from dataclasses import replace
from fractions import Fraction
from statistics import mean

from whoiswho_nb.course.content.questions import ind, rnd, snd, weighted
from whoiswho_nb.course.marking.choice import Choice
from whoiswho_nb.course.marking.question import Question

_SHARES = "Lesson 00, Precision, recall and F1"
_PAIRS = "Lesson 00, SND: count pairs of papers"
_NAMES = "Lesson 00, SND: average over names"
_PAPERS = "Lesson 00, RND: count each author's papers"
_AUTHORS = "Lesson 00, RND: weight the authors, then take F1"
_AUC = "Lesson 00, IND: rank the papers of a profile"
_AP = "Lesson 00, IND: average precision"
_PROFILES = "Lesson 00, IND: weight the authors by their outliers"

_PAIRS_HINT = "Count n(n-1)/2 pairs for each author, each cluster, and each author in each cluster."


def _reworded(question: Question, text: str, section: str) -> Question:
    return replace(question, story=text, quantity="", section=section)


def _of_both_profiles(text: str, values: list[Fraction]) -> Question:
    slips = [(mean(values), "That is the plain mean. Weight each by their share of the outliers.")]
    hint = "Multiply each author's value by their share of the 5 outliers, and add."
    working = f"{values[0]} × 2/5 + {values[1]} × 3/5"
    return Question(text, weighted(values, [2, 3]), slips, hint, working, _PROFILES)


EXERCISES: dict[str, Question | Choice] = {
    "how-many-people": Choice(
        "How many different people wrote these nine papers?",
        ["one", "two", "three", "five"],
        "three",
        "There are five affiliations, but three subjects: inflation in cosmology, particle "
        "detectors called resistive plate chambers, and an older spark chamber.",
        "People change their institute more readily than their subject.",
        "Lesson 00, One name, several people",
    ),
    "warm-up": replace(rnd.precision(total=50, true=20, given=16, correct=14), section=_SHARES),
    "example-pairwise-recall": Question(
        "One author wrote 12 papers. A model sorts them into a cluster of 8 and a cluster of 4. "
        "What is the pairwise recall?",
        Fraction(34, 66),
        [
            (Fraction(34, 34), "That is the precision. For recall, divide by the true pairs."),
            (Fraction(8, 12), "That is a share of papers. SND counts pairs."),
            (Fraction(28, 66), "That counts only the larger cluster. The other has pairs too."),
        ],
        "All the pairs among the 12 papers are true pairs. How many lie inside a cluster?",
        "correct pairs / true pairs = (8×7/2 + 4×3/2) / (12×11/2) = (28 + 6) / 66",
        _PAIRS,
    ),
    "example-pairwise-f1": _reworded(
        snd.f1([[8, 4]]),
        "For the same 12 papers and two clusters, work out the precision too. What is the F1?",
        _PAIRS,
    ),
    "example-precision": replace(
        rnd.precision(total=100, true=12, given=10, correct=8), section=_PAPERS
    ),
    "example-recall": Question(
        "What is the same author's recall?",
        Fraction(8, 12),
        [
            (Fraction(8, 10), "That is the precision. For recall, divide by the true papers."),
            (Fraction(10, 12), "That counts all the papers given. Count only the correct ones."),
            (Fraction(8, 100), "That divides by all the new papers. Take only this author's."),
        ],
        "Of the papers that the author wrote, how many did the model give them?",
        "correct / true = 8/12",
        _PAPERS,
    ),
    "first-weighted-f1": _reworded(
        rnd.weighted_f1([(6, 2, 2), (2, 5, 2)]),
        "What is the RND score, or weighted F1, of the table above?",
        _AUTHORS,
    ),
    "first-auc": _reworded(
        ind.auc([0.6, 0.5, 0.2], [0.4, 0.3, 0.1]),
        "From the lowest score up, B's papers are `w h v u g f`. The outliers are `w`, `v` "
        "and `u`. What is B's AUC?",
        _AUC,
    ),
    "first-average-precision": _reworded(
        ind.average_precision([0.6, 0.5, 0.2], [0.4, 0.3, 0.1]),
        "B's order is `w h v u g f`, with the outliers `w`, `v` and `u`. What is B's AP?",
        _AP,
    ),
    "first-weighted-auc": _of_both_profiles(
        "A has 2 outliers and an AUC of 5/8. B has 3 outliers and the AUC that you found above. "
        "What is the IND score?",
        [Fraction(5, 8), Fraction(7, 9)],
    ),
    "first-map": _of_both_profiles(
        "A's AP is 70%, and you found B's above. What is the MAP?",
        [Fraction(7, 10), Fraction(29, 36)],
    ),
    "edit-the-file": Choice(
        "Paper `e` leaves B's papers, and is alone in a new cluster. What happens?",
        [
            "Precision and recall both rise",
            "Precision rises, and recall stays",
            "Recall rises, and precision stays",
        ],
        "Precision rises, and recall stays",
        "The three wrong pairs of `e` are gone, so precision is 9/9. But `e` is still apart from "
        "A's other papers, so recall stays at 9/13. The SND cell should now show an F1 of 81.82%.",
        "Which pairs disappear? Were any of them correct?",
        "Lesson 00, Score a file",
    ),
    "exit-pairwise-f1": replace(snd.f1([[5, 2], [0, 2]]), hint=_PAIRS_HINT, section=_PAIRS),
    "exit-macro-f1": replace(snd.macro_f1([(12, 12, 28), (1, 3, 1)]), section=_NAMES),
    "exit-weighted-f1": replace(rnd.weighted_f1([(8, 4, 4), (2, 5, 1)]), section=_AUTHORS),
    "exit-weighted-auc": replace(
        ind.two_authors(([0.9, 0.7, 0.6], [0.8]), ([0.4, 0.2], [0.3, 0.2, 0.1])), section=_PROFILES
    ),
    "exit-average-precision": _reworded(
        ind.average_precision([0.9, 0.8, 0.6, 0.1], [0.4, 0.2]),
        "One author's normal papers score 0.9, 0.8, 0.6, 0.1; the outliers score 0.4, 0.2. "
        "What is the average precision?",
        _AP,
    ),
    "exit-score-direction": Question(
        "A model returns each paper's probability of being an outlier. One author's normal papers "
        "get 0.1, 0.2, 0.3, 0.6, 0.7, and the one outlier gets 0.65. What AUC does it deserve?",
        Fraction(4, 5),
        [(Fraction(1, 5), 'That reads a high score as normal. Here high_score is "outlier".')],
        "For this model, is a pair right when the outlier has the lower number, or the higher?",
        'With high_score="outlier", the outlier is more suspicious than 4 of 5 normal papers: 4/5',
        "Lesson 00, IND: check the direction",
    ),
}
