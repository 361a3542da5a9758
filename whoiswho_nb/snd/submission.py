"""Holds an SND prediction against the unlabelled input, {name: [paper]}."""

from whoiswho_nb.core.aligned import Options
from whoiswho_nb.core.sides import pick, repeats
from whoiswho_nb.core.spelling import match_ids
from whoiswho_nb.core.task import Submission
from whoiswho_nb.inputs.documents import Document
from whoiswho_nb.inputs.nested import unlabelled_side
from whoiswho_nb.snd.align import align
from whoiswho_nb.snd.read import Clustering, read


def check(
    unlabelled: Document, prediction: Document, profiles: Document | None, options: Options
) -> Submission:
    """Find what the prediction lacks, and write it as {name: [[paper]]}."""
    due = unlabelled_side(unlabelled.origin, unlabelled.content, "{name: [paper]}")
    # With one author for each name it can be lined up as any truth is.
    as_truth = Clustering(**due.fields(), label=due.key_of, labels=due.keys)
    matched = match_ids(as_truth, read(prediction))
    aligned = align(*matched, options)
    clusters: dict[int, dict[str, None]] = {}
    for cluster, paper in zip(aligned.cluster_of.tolist(), due.papers, strict=True):
        clusters.setdefault(cluster, {})[paper] = None
    # The organisers' scorer fails on a name that its truth lacks, so extras are left out.
    content: dict[str, list[list[str]]] = {k: [] for k in pick(due.keys, aligned.covered_keys)}
    names = due.key_of[~repeats(aligned.cluster_of)].tolist()
    for name, papers in zip(names, clusters.values(), strict=True):
        content.setdefault(due.keys[name], []).append(list(papers))
    return Submission.of(aligned, matched[1], content)
