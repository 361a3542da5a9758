"""Notes: the record of everything that was dropped, merged or reinterpreted."""

from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import islice

from whoiswho_nb.messages import counted, listed, quote

EXAMPLES_SHOWN = 3

# code: (what is counted, the sentence). The codes are public.
WORDING = {
    "skipped_lines": ("line", "Skipped {} with no data (a title, a code fence or a header)"),
    "ignored_scores": ("row", "Ignored the score column, and read {} as assigned"),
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
    "noise_label": ("paper", "Read cluster -1 as noise, which leaves {} alone"),
    "unknown_papers": ("paper", "Counted {} unknown to the truth against precision"),
    "several_authors": ("paper", "Counted {} given to several authors once for each"),
    "nothing_assigned": ("true author", "The prediction assigns no paper, which gives 0 to {}"),
    "empty_authors": ("author", "Gave weight 0 to {} with no papers in the truth"),
    "no_outliers": ("author", "Gave weight 0 to {} with no outliers"),
    "no_normal_papers": ("author", "Left out {} with no normal papers, and so no AUC"),
    "labelled_both_ways": ("paper", "Counted {} as both normal and outlier, as the organisers do"),
    "looks_reversed": ("author", "The AUC of the covered papers is below 50%, as it is for {}"),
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


@dataclass
class Tally:
    """Counts ids, and keeps the first few with the name or author that they stand under."""

    count: int = 0
    examples: list[tuple[str, str | None]] = field(default_factory=list)

    def add(self, ids: Collection[str], under: str | None = None) -> None:
        self.count += len(ids)
        room = EXAMPLES_SHOWN - len(self.examples)
        self.examples += [(str(id_), under) for id_ in islice(ids, room)]

    def __str__(self) -> str:
        shown = [
            quote(id_) + (f" under {quote(under)}" if under else "") for id_, under in self.examples
        ]
        return listed(shown, self.count)

    def note(self, code: str, advice: str = "", noun: str = "") -> Note:
        usual_noun, sentence = WORDING[code]
        message = sentence.format(counted(self.count, noun or usual_noun))
        message += f": {self}." if self.examples else "."
        examples = tuple(id_ for id_, _ in self.examples)
        return Note(code, self.count, examples, f"{message} {advice}".rstrip())


class Findings:
    """Gathers what one scoring run notices into one note per code."""

    def __init__(self) -> None:
        self.tallies: dict[str, Tally] = {}
        self.advice: dict[str, str] = {}

    def add(self, code: str, ids: Collection[str], under: str | None = None) -> None:
        if ids:
            self.tallies.setdefault(code, Tally()).add(ids, under)

    def notes(self) -> list[Note]:
        return [
            self.tallies[code].note(code, self.advice.get(code, ""))
            for code in WORDING
            if code in self.tallies
        ]
