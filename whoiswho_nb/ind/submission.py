"""Holds an IND prediction against the unlabelled input, {author: {"papers": [paper]}}."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from whoiswho_nb.core.aligned import Options
from whoiswho_nb.core.notes import note_on
from whoiswho_nb.core.spelling import match_ids
from whoiswho_nb.core.task import Submission
from whoiswho_nb.ind.align import align
from whoiswho_nb.ind.read import Profiles, read_prediction
from whoiswho_nb.inputs.documents import Document
from whoiswho_nb.inputs.nested import unlabelled_side
from whoiswho_nb.inputs.values import as_scores_or_nan


def check(
    unlabelled: Document, prediction: Document, profiles: Document | None, options: Options
) -> Submission:
    """Find what the prediction lacks, and write it as {author: {paper: score}}."""
    layout = '{author: {"papers": [paper]}}'
    due = unlabelled_side(unlabelled.origin, unlabelled.content, layout, field="papers")
    given = read_prediction(prediction, as_scores_or_nan)
    # With no outliers it can be lined up as any truth is.
    as_truth = Profiles(**due.fields(), is_outlier=np.zeros(len(due.papers), bool))
    matched = match_ids(as_truth, replace(given, scores=np.nan_to_num(given.scores)))
    aligned = align(*matched, options)
    scores = aligned.score_of.tolist()
    content = {
        author: dict(zip(due.papers[start:end], scores[start:end], strict=True))
        for author, (start, end) in zip(due.keys, pairwise(due.bounds), strict=True)
    }
    found = Submission.of(aligned, given, content)
    found.problems.extend(given.note_papers("bad_scores", np.isnan(given.scores)))
    if options.high_score == "outlier":
        found.notes.extend(note_on("scores_negated", count=len(given.papers)))
    if not found.problems:
        constant = [a for a, own in content.items() if len(own) > 1 and len(set(own.values())) == 1]
        found.notes.extend(note_on("constant_scores", constant))
    return found
