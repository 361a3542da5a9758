"""Holds an RND prediction against the unlabelled input, ["paper-N"], and the authors' profiles."""

from collections import Counter
from dataclasses import replace
from itertools import chain

import numpy as np

from whoiswho_nb.core.aligned import Options
from whoiswho_nb.core.notes import note_on
from whoiswho_nb.core.spelling import match_ids, near_miss, without_suffix
from whoiswho_nb.core.task import Submission
from whoiswho_nb.inputs.documents import Document
from whoiswho_nb.inputs.labels import wholes
from whoiswho_nb.inputs.nested import Walker, unlabelled_side
from whoiswho_nb.rnd.read import FORMS, read


def check(
    unlabelled: Document, prediction: Document, profiles: Document | None, options: Options
) -> Submission:
    """Find papers and authors that do not belong, and write it as {author: [paper]}."""
    due, given = unlabelled_side(unlabelled.origin, unlabelled.content, "[paper]"), read(prediction)
    authors = Walker(profiles.origin, FORMS["truth"]).keys(profiles.content) if profiles else []
    # The authors stand among the keys, with no papers, so that their ids are matched too.
    keys = due.keys + (authors or wholes(given.keys))
    due = replace(due, keys=keys, sizes=np.pad(due.sizes, (0, len(keys) - 1)))
    due, given = match_ids(due, given)

    known, assigned = dict.fromkeys(due.papers), dict.fromkeys(given.papers)
    unknown = [paper for paper in assigned if paper not in known]
    left_out = [paper for paper in known if paper not in assigned]
    problems = note_on("not_in_input", unknown, near_miss(unknown, left_out))
    if profiles:
        outside = [author for author in given.keys if author not in due.position]
        problems += note_on("not_in_profiles", outside, near_miss(outside, authors))

    if not assigned:
        problems += note_on("assigns_nothing", count=len(known))

    notes, stems = list(given.notes), without_suffix(due, "input")
    # An author's position tells few ids apart. In "paper-1", "paper-2", the number is the id.
    if stems and 2 * len(set(stems.papers)) <= len(known):
        notes, stems = notes + note_on("suffix_kept", list(known)), None
    bare = (stems and without_suffix(given, "prediction")) or given
    content = {author: list(dict.fromkeys(bare.papers_of(author))) for author in bare.keys}

    # A paper with two positions in the input may rightly go to two authors.
    places = Counter((stems or due).papers)
    times = Counter(chain.from_iterable(content.values()))
    shared = [paper for paper, count in times.items() if count > max(places[paper], 1)]
    if 2 * len(shared) > len(places):
        problems += note_on("assigns_to_many", shared)
    else:
        notes += note_on("several_authors", shared)
    notes += [
        *note_on("suffix_left_out", () if bare is given else given.papers),
        *note_on("unassigned_papers", left_out if assigned else ()),
        *note_on("no_profiles", count=0 if profiles else len(given.keys)),
    ]
    return Submission(given, problems, notes, content)
