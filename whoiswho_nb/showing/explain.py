"""Each task's formulas, with a result's own numbers in them."""

import numpy as np

from whoiswho_nb.reading.values import Ints
from whoiswho_nb.scoring import ind, rnd, snd
from whoiswho_nb.scoring.scored import Scored
from whoiswho_nb.showing import text
from whoiswho_nb.showing.notation import (
    Equation,
    Explanation,
    Over,
    harmonic,
    sum_of,
    weight_text,
    weighted_sum,
)
from whoiswho_nb.words import percent, quote

# Some equations, and a remark to put under them.
Formulas = tuple[list[Equation], str]


def explain(scored: Scored, key: str | None) -> Explanation:
    """The formulas of one name or author, or of the total."""
    official = scored.options.official
    if key is None:
        if scored.task == "rnd":
            return Explanation(text.headline(scored), *rnd_total(scored.counts, official))
        total = _snd_total if scored.task == "snd" else _ind_total
        return Explanation(text.headline(scored), *total(scored))
    heading = f"{scored.task.upper()}, {scored.module.KEY} {quote(key)}{text.conditions(scored)}"
    if scored.task == "snd":
        return Explanation(heading, *_snd_name_in_full(scored, key))
    if scored.task == "rnd":
        return Explanation(heading, *rnd_author(scored.counts, scored.keys.get_loc(key), official))
    return Explanation(heading, *ind_author(ind.steps_of_one(scored, key), scored.weights.sum()))


def _share(name: str, top: str, bottom: str, part: object, whole: object, value: str) -> Equation:
    return [name, Over(top, bottom), Over(part, whole), value]


def snd_name(counts: snd.PairCounts, index: int = 0) -> Formulas:
    """One name's precision, recall and F1."""
    correct, predicted, true = pairs = snd.PairCounts(*(count[index] for count in counts))
    p, r, f1 = map(float, (pairs.precision, pairs.recall, pairs.f1))
    equations = [
        _share(
            "PairwisePrecision", "correct pairs", "predicted pairs", correct, predicted, percent(p)
        ),
        _share("PairwiseRecall", "correct pairs", "true pairs", correct, true, percent(r)),
        harmonic("PairwiseF1", p, r, f1),
    ]
    return equations, "" if correct else "With no correct pair, all three are 0 by rule."


def _snd_name_in_full(scored: Scored, key: str) -> Formulas:
    def count(name: str, group: str, *columns: str) -> Equation:
        sizes = scored.papers_of(key).value_counts(list(columns)).to_numpy()
        sizes = np.asarray(sizes[sizes > 1], np.intp)
        pairs = snd.pairs_within(sizes)
        terms = Over(f"{sizes[0]} × {sizes[0] - 1}", 2) if len(sizes) == 1 else sum_of(str, pairs)
        return [name, f"Σ pairs {group}", *filter(None, [terms]), str(pairs.sum())]

    counting = [
        count("correct pairs", "of one author in one cluster", "author_number", "cluster_number"),
        count("predicted pairs", "in one cluster", "cluster_number"),
        count("true pairs", "of one author", "author_number"),
    ]
    equations, remark = snd_name(scored.counts, scored.keys.get_loc(key))
    return counting + equations, f"A group of n papers holds n(n − 1)/2 pairs. {remark}".rstrip()


def _snd_total(scored: Scored) -> Formulas:
    if len(scored.keys) == 1:
        equations, remark = _snd_name_in_full(scored, scored.keys[0])
        return equations, f"{remark} With one name, the mean over names is that name's score."
    equations = []
    for (metric, value), label in zip(
        scored.metrics.items(), ("precision", "recall", "F1"), strict=True
    ):
        terms, name = sum_of(percent, getattr(scored.counts, metric)), f"Macro{label.title()}"
        equations.append(
            _share(name, f"Σ {label}", "names", terms, len(scored.keys), percent(value))
        )
    return equations, "Each is a plain mean over names. MacroF1 is not the F1 of the two means."


def rnd_author(counts: rnd.PaperCounts, index: int = 0, official: bool = False) -> Formulas:
    """One author's precision, recall and weight."""
    true, given, correct = (count[index] for count in counts)
    weight, p, r = (share[index] for share in rnd.shares(counts, official).values())
    own, all_papers = "true papers of the author", counts.true.sum()
    equations = [
        _share(
            "Precision", "correct papers", "papers given to the author", correct, given, percent(p)
        ),
        _share("Recall", "correct papers", own, correct, true, percent(r)),
        _share("Weight", own, "true papers of all authors", true, all_papers, weight_text(weight)),
    ]
    return equations, "" if given and true else "0/0 counts as 0, by rule."


def rnd_total(counts: rnd.PaperCounts, official: bool = False) -> Formulas:
    """The two weighted sums, and their F1."""
    weight, precision, recall = rnd.shares(counts, official).values()
    p, r, f1 = rnd.metrics(counts, official).values()
    return [
        weighted_sum("WeightedPrecision", "precision", precision, weight, p),
        weighted_sum("WeightedRecall", "recall", recall, weight, r),
        harmonic("WeightedF1", p, r, f1),
    ], ""


def _precision_terms(positives: Ints, others: Ints) -> str:
    """The precision at each positive, from the counts at each threshold in turn."""
    found, passed = positives.cumsum(), (positives + others).cumsum()
    return sum_of("{}/{}".format, np.repeat(found, positives), np.repeat(passed, positives))


def ind_author(steps: ind.Thresholds, all_outliers: int) -> Formulas:
    """The AUC, the two average precisions and the weight, from one author's thresholds."""
    normal, outliers, correct, tied, *metrics = (own[0] for own in ind.rank(steps))
    if not (normal and outliers):
        lacking = "normal papers" if outliers else "outliers"
        return [["Weight", "0"]], f"With no {lacking} there is no pair to rank, and so no AUC."
    auc, ap, ap_normal = map(percent, metrics)
    at_outliers = _precision_terms(steps.outliers, steps.normal)
    at_normal = _precision_terms(steps.normal[::-1], steps.outliers[::-1])
    pairs = "correct pairs + 0.5 × tied pairs", "normal papers × outliers"
    weights = "outliers of the author", "outliers of all authors"
    return [
        _share("AUC", *pairs, f"{correct} + 0.5 × {tied}", f"{normal} × {outliers}", auc),
        _share("AP", "Σ precision at each outlier", "outliers", at_outliers, outliers, ap),
        _share(
            "APnormal",
            "Σ precision at each normal paper",
            "normal papers",
            at_normal,
            normal,
            ap_normal,
        ),
        _share("Weight", *weights, outliers, all_outliers, weight_text(outliers / all_outliers)),
    ], ""


def _ind_total(scored: Scored) -> Formulas:
    weight = scored.weights / scored.weights.sum()
    names = ("WeightedAUC", "AUC"), ("WeightedMAP", "AP"), ("WeightedMAPnormal", "APnormal")
    return [
        weighted_sum(*name, getattr(scored.counts, metric), weight, value)
        for name, (metric, value) in zip(names, scored.metrics.items(), strict=True)
    ], "MAP takes the outliers as the positives; MAPnormal takes the normal papers."
