"""SND's scoring rules: which papers count, and in which cluster each one stands."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from whoiswho_nb.core.advice import Fix
from whoiswho_nb.core.aligned import About, Aligned, Options
from whoiswho_nb.core.errors import InputError
from whoiswho_nb.core.notes import Note, examples, note_on
from whoiswho_nb.core.pairing import Pairing
from whoiswho_nb.core.phrases import mid_sentence, quote
from whoiswho_nb.core.sides import Flags, Ints, Side, pick, take
from whoiswho_nb.core.spelling import refuse_wrong_file
from whoiswho_nb.inputs.forms import NO_NAME
from whoiswho_nb.snd.read import Clustering, regrouped

# No label, DBSCAN's noise, and HDBSCAN's infinite and missing data.
NOISE_LABELS = frozenset({"", "-1", "-2", "-3"})
ALONE = "(alone)"


@dataclass(frozen=True, eq=False, kw_only=True)
class AlignedNames(Aligned):
    """`cluster_of` has each true paper's cluster, as a position in `cluster_labels`.

    A paper that stands alone has a number of its own, past the labels. So the true papers
    [p, q, r], predicted as {x: [p, r], -1: [q]}, have the clusters [0, 3, 0].
    """

    about = About("snd", "macro pairwise F1", "name", "f1", ("missing",))
    truth: Clustering
    cluster_of: Ints
    cluster_labels: list[str]

    @cached_property
    def author(self) -> Ints:
        """Each scored paper's true author, as a position in `truth.labels`."""
        return self.truth.label[self.rows]

    @cached_property
    def cluster(self) -> Ints:
        """Each scored paper's predicted cluster."""
        return self.cluster_of[self.rows]

    def predicted_labels(self, alone: str = ALONE) -> NDArray[np.object_]:
        """Each scored paper's cluster label, or `alone` where it stands alone."""
        labels = [*self.cluster_labels, alone]
        return take(labels, np.minimum(self.cluster, len(labels) - 1))

    @cached_property
    def scored_keys(self) -> Flags:
        scored: Flags = self.papers_per_key(self.rows) > 0
        if self.options.official:  # the organisers give 0 to a submitted name with no true papers
            scored |= self.covered_keys & (self.truth.sizes == 0) & self.in_scope
        return scored


def align(truth: Clustering, prediction: Clustering, options: Options) -> AlignedNames:
    """Find each true paper's predicted cluster, and note what the scoring rules had to settle."""
    prediction = with_names_of(truth, prediction)
    pairing = Pairing(truth, prediction, "name")
    counted, notes = _papers_that_count(truth, pairing, options.official)
    absent = pairing.absences(counted, options.missing, skip_keys=options.official)
    if options.official and options.missing == "penalize" and absent and absent[0].noun == "name":
        raise InputError(
            f"{prediction.origin} lacks the names {examples(absent[0].ids, absent[0].total)}. The "
            "official arithmetic skips absent names, so it cannot penalize them. Turn it off, or ",
            [Fix("missing", "skip"), "."],
        )
    notes += pairing.extras()

    # An absent paper's row is -1, which picks the label that is added here.
    last_cluster = np.append(prediction.label, len(prediction.labels))[pairing.last_rows()]
    if pairing.predicted_twice.any():
        at = pairing.predicted_at
        moved = np.isin(at, at[last_cluster[at] != prediction.label])
        notes += pairing.note_predicted("several_clusters", moved)
        notes += pairing.note_predicted("repeated_in_prediction", pairing.predicted_twice & ~moved)
    cluster = last_cluster[pairing.true_at]
    noise = np.array([*map(NOISE_LABELS.__contains__, prediction.labels), False])[cluster]
    notes += pairing.note_true("noise_label", noise & counted)
    alone = noise | ~pairing.covered
    cluster[alone] = len(prediction.labels) + pairing.true_at[alone]
    return AlignedNames(
        truth=truth,
        prediction_origin=prediction.origin,
        options=options,
        counted=counted,
        covered=pairing.covered,
        covered_keys=pairing.covered_keys,
        input_notes=[*truth.notes, *prediction.notes, *notes],
        absent=absent,
        cluster_of=cluster,
        cluster_labels=prediction.labels,
    )


def with_names_of(truth: Side, prediction: Clustering) -> Clustering:
    """Where only the truth has names, each predicted paper takes its name from there."""
    if truth.keys == [NO_NAME] and prediction.papers and prediction.keys != [NO_NAME]:
        raise InputError(
            f"{truth.origin} has no names, but {mid_sentence(prediction.origin)} does. Give the "
            "truth its names, or take them out of the prediction."
        )
    if prediction.keys != [NO_NAME] or truth.keys == [NO_NAME]:
        return prediction
    refuse_wrong_file(truth, replace(prediction, keys=truth.keys[:1]), "name")
    name_of = dict(zip(truth.papers, truth.key_of.tolist(), strict=True))
    name = np.array([name_of.get(paper, -1) for paper in prediction.papers], np.intp)
    predicted = set(prediction.papers)
    for row, paper in enumerate(truth.papers):
        if name_of[paper] != truth.key_of[row] and paper in predicted:
            raise InputError(
                f"{prediction.origin} has no names, and the paper {quote(paper)} stands under both "
                f"{quote(truth.place(row)[0])} and {quote(truth.keys[name_of[paper]])} in "
                f"{mid_sentence(truth.origin)}. Give the prediction its names."
            )
    extra = note_on("extra_papers", list(dict.fromkeys(pick(prediction.papers, name < 0))))
    used, name = np.unique(name, return_inverse=True)
    names, known = [truth.keys[index] for index in used[used >= 0]], used[name] >= 0
    named = regrouped(prediction, names, name - (used < 0).sum(), known)
    return replace(named, notes=(*named.notes, *extra))


def _papers_that_count(
    truth: Clustering, pairing: Pairing, official: bool
) -> tuple[Flags, list[Note]]:
    first, at = pairing.is_first, pairing.true_at
    if official:
        return np.ones_like(first), pairing.note_true("repeats_kept", ~first)
    shared = np.isin(at, at[truth.label != truth.label[at]])
    notes = pairing.note_true("several_true_authors", shared)
    return first & ~shared, notes + pairing.note_true("repeated_in_truth", ~first & ~shared)
