"""Notes: the record of everything that was dropped, merged or reinterpreted."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from whoiswho_nb.words import EXAMPLES, counted, listed, quote

# code: (what is counted, the sentence). The codes are public. Notes are shown in this order.
WORDING = {
    "skipped_lines": ("line", "Skipped {} with no data (a title, a rule, a header or a total)"),
    "ignored_scores": ("row", "Ignored the score column, and read {} as assigned"),
    "unlabelled_papers": ("paper", "Left out {} with no label in the truth"),
    "float_ids": ("id", "Read {} like 12.0 as whole numbers, to match the other side"),
    "suffix_stripped": ("paper id", "Stripped the -N suffix from {}, to match the other side"),
    "repeated_in_truth": ("paper", "Merged the repeats of {} within one true author"),
    "repeated_in_prediction": ("paper", "Merged the repeats of {} within one predicted list"),
    "repeats_kept": ("paper", "Counted every repeat of {} in the truth, as the organisers do"),
    "extra_names": ("name", "Ignored {} found only in the prediction"),
    "extra_authors": ("author", "Ignored {} found only in the prediction"),
    "extra_papers": ("paper", "Ignored {} found only in the prediction"),
    "skipped_names": ("name", "Skipped {} absent from the prediction"),
    "skipped_authors": ("author", "Skipped {} absent from the prediction"),
    "skipped_papers": ("paper", "Skipped {} absent from the prediction"),
    "penalized_names": ("name", "Penalized {} absent from the prediction"),
    "penalized_authors": ("author", "Penalized {} absent from the prediction"),
    "penalized_papers": ("paper", "Penalized {} absent from the prediction"),
    "empty_names": ("name", "Left out {} with no papers in the truth"),
    "empty_names_scored": ("name", "Gave 0 to {} with no true papers, as the organisers do"),
    "no_true_pairs": ("name", "Gave 0 to {} with no true pair to find"),
    "several_true_authors": ("paper", "Left out {} listed under two true authors of one name"),
    "several_clusters": ("paper", "Kept only the last cluster of {} predicted in several"),
    "noise_label": ("paper", "Left {} alone, for having no cluster or a noise label (-1, -2, -3)"),
    "unknown_papers": ("paper", "Counted {} unknown to the truth against precision"),
    "several_authors": ("paper", "Counted {} given to several authors once for each"),
    "nothing_assigned": ("true author", "The prediction assigns no paper, which gives 0 to {}"),
    "empty_authors": ("author", "Gave weight 0 to {} with no papers in the truth"),
    "no_outliers": ("author", "Gave weight 0 to {} with no outliers"),
    "no_normal_papers": ("author", "Left out {} with no normal papers, and so no AUC"),
    "labelled_both_ways": ("paper", "Counted {} as both normal and outlier, as the organisers do"),
    "subset": ("key", "Scored only {}, weighted anew. Notes on the input are about all of it"),
    "no_metadata": ("paper", "Found no metadata for {}"),
    "blank_metadata": ("paper", "Left blank what the metadata lacks for {}"),
    "absent_names": ("name", "The prediction lacks {}"),
    "absent_authors": ("author", "The prediction lacks {}"),
    "absent_papers": ("paper", "The prediction lacks {}"),
    "bad_scores": ("paper", "The score is not a finite number for {}"),
    "not_in_input": ("paper", "The prediction assigns {} that the input does not have"),
    "not_in_profiles": ("author", "The prediction has {} that the profiles do not"),
    "assigns_nothing": ("paper", "The prediction assigns none of the input's {}"),
    "assigns_to_many": ("paper", "The prediction gives most papers to several authors, {} in all"),
    "scores_negated": ("paper", "Negated the scores of {}, as a high one must mean normal"),
    "suffix_kept": ("paper id", "Kept the -N on {}, since most would be the same without it"),
    "unassigned_papers": ("paper", "The prediction leaves {} unassigned, which is legal"),
    "constant_scores": ("author", "All papers have the same score under {}"),
    "suffix_left_out": ("paper id", "Took the -N suffix off {}, as a submission has none"),
    "no_profiles": ("author", "Did not check {}, for want of the profile file"),
    "common_papers": ("paper", "The models cover different parts: compared on the {} in all"),
    "too_few_units": ("unit", "No verdict: chance cannot be ruled out with only {}"),
    "rough_interval": ("unit", "The interval is rough, and likely too narrow, with only {}"),
}


@dataclass(frozen=True)
class Note:
    """One thing to know about a score: a stable `code`, a `count` and a few example ids."""

    code: str
    count: int
    examples: tuple[str, ...]
    message: str

    def __str__(self) -> str:
        return self.message


def note_on(
    code: str,
    ids: Sequence[str] = (),
    remark: str = "",
    *,
    count: int | None = None,
    under: Sequence[str] = (),
    noun: str = "",
) -> list[Note]:
    """The note on these ids, or none if there are none. With `count`, they are only examples.

    >>> print(*note_on("extra_papers", ["a", "b"], count=5, under=["x", "y"]))
    Ignored 5 papers found only in the prediction: "a" under "x", "b" under "y" and 3 more.
    """
    count = len(ids) if count is None else count
    if not count:
        return []
    usual_noun, sentence = WORDING[code]
    message, examples = sentence.format(counted(count, noun or usual_noun)), tuple(ids[:EXAMPLES])
    places = zip_longest(examples, under[:EXAMPLES])
    if shown := [quote(id_) + (f" under {quote(key)}" if key else "") for id_, key in places]:
        message += f": {listed(shown, count)}"
    return [Note(code, count, examples, f"{message}. {remark}".rstrip())]


def in_order(notes: Iterable[Note]) -> list[Note]:
    """The notes in the order of `WORDING`."""
    return sorted(notes, key=lambda note: list(WORDING).index(note.code))
