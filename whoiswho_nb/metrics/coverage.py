"""How much of the truth an SND or IND prediction covers, and what `missing=` makes of the rest."""

from whoiswho_nb.inputs import Side
from whoiswho_nb.messages import CoverageError, InputError, counted, mid_sentence, option
from whoiswho_nb.metrics.matching import near_miss
from whoiswho_nb.notes import Findings, Tally


class Coverage:
    def __init__(self, truth: Side, prediction: Side, group: str) -> None:
        self.truth, self.prediction, self.group = truth, prediction, group
        self.absent_groups, self.absent_papers = Tally(), Tally()
        self.counts = {"groups": [0, 0], "papers": [0, 0]}

    def add(self, key: str, papers: int, absent: list[str]) -> None:
        """Record one name or author of the truth, which has this many papers to score."""
        if key in self.prediction.blocks:
            self.absent_papers.add(absent, under=key)
        else:
            self.absent_groups.add([key])
        self.counts["groups"][0] += len(absent) < papers
        self.counts["groups"][1] += 1
        self.counts["papers"][0] += papers - len(absent)
        self.counts["papers"][1] += papers

    def settle(self, findings: Findings, missing: str, *, skip_groups: bool = False) -> None:
        """Refuse what is absent or note it, and note the groups that the truth lacks."""
        extra = [key for key in self.prediction.blocks if key not in self.truth.blocks]
        findings.add(f"extra_{self.group}s", extra)
        absences = {self.group: self.absent_groups, "paper": self.absent_papers}
        absences = {noun: tally for noun, tally in absences.items() if tally.count}
        refused = {n: t for n, t in absences.items() if n == "paper" or not skip_groups}
        if missing == "error" and refused:
            raise self._refusal(refused)
        for noun, tally in absences.items():
            code = f"{'penalized' if missing == 'penalize' else 'skipped'}_{noun}s"
            findings.tallies[code] = tally
            findings.advice[code] = self._near_miss(noun)

    def _near_miss(self, noun: str) -> str:
        if noun != "paper":
            true, predicted = self.truth.blocks, self.prediction.blocks
            return near_miss(
                [key for key in true if key not in predicted],
                [key for key in predicted if key not in true],
            )
        for paper, key in self.absent_papers.examples:
            if hint := near_miss([paper], self.prediction.blocks[key or ""].papers):
                return hint
        return ""

    def _refusal(self, absences: dict[str, Tally]) -> CoverageError:
        lacks = " and ".join(f"{counted(t.count, noun)} ({t})" for noun, t in absences.items())
        hints = "".join(f" {hint}" for hint in map(self._near_miss, absences) if hint)
        covered, total = self.counts["papers"]
        return CoverageError(
            f"{self.prediction.origin} covers {covered:,} of the {counted(total, 'paper')} in "
            f"{mid_sentence(self.truth.origin)}. It lacks {lacks}.{hints} Complete it, or pass "
            f"{option('missing', 'skip')} to score only what it covers, or "
            f"{option('missing', 'penalize')} to count the rest against it."
        )

    def nothing_left(self, needed: str) -> InputError:
        covered, total = self.counts["papers"]
        if covered < total:
            return InputError(
                f"{self.prediction.origin} leaves nothing to score: among the papers that it "
                f"covers ({covered:,} of {total:,}) there is no {needed}. Cover more of the truth."
            )
        return InputError(
            f"{self.truth.origin} leaves nothing to score: it has no {needed}. "
            "Check that it is the labelled file."
        )
