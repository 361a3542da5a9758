"""RND scenes: one author's four counts, and a threshold on a model's confidence."""

from collections.abc import Mapping, Sequence
from math import ceil, floor, sqrt
from typing import Any, NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from whoiswho_nb.course.pictures.sweep import METRIC_STYLES
from whoiswho_nb.result import score
from whoiswho_nb.scoring.rnd import PaperCounts, metrics
from whoiswho_nb.showing import colours
from whoiswho_nb.showing.canvas import WIDTH, label_axes, steps
from whoiswho_nb.showing.explain import rnd_author, rnd_total
from whoiswho_nb.showing.notation import Explanation
from whoiswho_nb.words import percent

# A paper, the author to whom a model gives it, and its confidence.
Guess = tuple[str, str, float]

MOST_PAPERS = 10_000
# The grid of papers has at least this many rows and columns.
_ROWS, _COLUMNS = 8, 15
_NOBODY = "(unassigned)"
_OUTCOMES = {
    "correct": (colours.CORRECT, "s"),
    "missed": (colours.MISSED, "o"),
    "wrongly given": (colours.WRONG, "X"),
    "not involved": (colours.MUTED, "."),
}


class Counts(NamedTuple):
    """One author's papers: all new ones, truly theirs, given to them, and given rightly."""

    total: int
    true: int
    given: int
    correct: int

    def possible_correct(self) -> tuple[int, int]:
        """The least and the most that `correct` can be, with the other three counts as they are.

        It has a least value because wrongly given papers must be other authors' papers.
        """
        return max(0, self.true + self.given - self.total), min(self.true, self.given)

    def of_two_authors(self) -> PaperCounts:
        """The counts of this author, and of one other who wrote the rest and was given nothing."""
        true = [self.true, self.total - self.true]
        return PaperCounts(*np.array([true, [self.given, 0], [self.correct, 0]]))


class FourCounts:
    """A scene of what became of each new paper, for one author. Its state is a `PaperCounts`.

    It has `room` for at least `total` papers.
    """

    size = WIDTH, 2.3
    alt = "One mark per new paper, by its outcome for one author, and bars of the three shares."

    def __init__(self, total: int) -> None:
        self.room = max(total, _ROWS * _COLUMNS)
        self.columns = ceil(sqrt(self.room * _COLUMNS / _ROWS))

    def frame(self, figure: Figure) -> tuple[Axes, Axes]:
        papers = figure.add_axes((0.02, 0.16, 0.52, 0.74))
        papers.set(
            xlim=(-0.6, self.columns - 0.4), ylim=(ceil(self.room / self.columns) - 0.4, -0.6)
        )
        papers.set_title("one mark for each new paper", fontsize=10)
        papers.set_axis_off()
        legend = [
            Line2D([], [], linestyle="", marker=marker, color=colour, markersize=9, label=outcome)
            for outcome, (colour, marker) in _OUTCOMES.items()
        ]
        spacing: dict[str, Any] = {"columnspacing": 0.8, "handletextpad": 0.1}
        figure.legend(handles=legend, loc="lower left", ncols=4, frameon=False, **spacing)
        bars = figure.add_axes((0.68, 0.22, 0.28, 0.7))
        bars.set_yticks(range(3), ["precision", "recall", "weight"])
        bars.set(xlim=(0, 1), ylim=(2.6, -0.6), xticks=[0, 0.5, 1])
        label_axes(bars, "share, for this author", "", "x")
        return papers, bars

    def draw(self, axes: tuple[Axes, Axes], state: PaperCounts) -> list[Artist]:
        true, given, correct = (count[0] for count in state)
        ends = [correct, true, true + given - correct]
        marks: list[Artist] = []
        outcomes = zip(np.split(np.arange(state.true.sum()), ends), _OUTCOMES.values(), strict=True)
        for spots, (colour, marker) in outcomes:
            x, y = spots % self.columns, spots // self.columns
            marks += axes[0].plot(x, y, marker, color=colour, ms=11 * _COLUMNS / self.columns)
        shades = colours.PRECISION, colours.RECALL, colours.HEADLINE
        shares = list(self.shares(state).values())
        return [*marks, *axes[1].barh(range(3), shares, color=shades, height=0.6)]

    def explain(self, state: PaperCounts) -> Explanation:
        return Explanation("", *rnd_author(state))

    def shares(self, state: PaperCounts) -> dict[str, float]:
        return {
            "Precision": state.precision[0],
            "Recall": state.recall[0],
            "Weight": state.weight[0],
        }


class AssignmentThreshold:
    """A scene of (paper, author, confidence) guesses, and of the score at each threshold.

    Its state is the least confidence at which a guess is kept, and `counts` of that. `span` is the
    range of thresholds: 0 to 1, or wider if the confidences are.
    """

    size = WIDTH, 2.7
    alt = (
        "A model's right and wrong guesses by confidence, above the weighted precision, recall "
        "and F1 at every threshold."
    )

    def __init__(self, truth: Mapping[str, Any], guesses: Sequence[Guess]) -> None:
        self.guesses = [(paper, str(author), float(sure)) for paper, author, sure in guesses]
        self.truth, self._counted = truth, dict[int, PaperCounts]()
        confidences = [0, 1, *(confidence for _, _, confidence in self.guesses)]
        self.span = floor(min(confidences)), ceil(max(confidences))

    def _keeping(self, kept: Sequence[Guess]) -> PaperCounts:
        # Every author and paper stays in the prediction, or a few wrong guesses on their own would
        # be refused as the wrong file. What goes to an author whom the truth lacks costs nothing.
        prediction: dict[str, list[str]] = {author: [] for _, author, _ in self.guesses}
        prediction[_NOBODY] = [paper for paper, _, _ in self.guesses]
        for paper, author, _ in kept:
            prediction[author].append(paper)
        result = score(self.truth, prediction, task="rnd", missing="penalize", na_values=[])
        return PaperCounts(*result._scored.counts)

    def counts(self, threshold: float) -> PaperCounts:
        """Each author's papers, from the guesses whose confidence is at least `threshold`."""
        kept = [guess for guess in self.guesses if guess[2] >= threshold]
        if len(kept) not in self._counted:  # drawing the frame fills this, so the slider is quick
            self._counted[len(kept)] = self._keeping(kept)
        return self._counted[len(kept)]

    def frame(self, figure: Figure) -> tuple[Axes, Axes]:
        guesses = figure.add_axes((0.11, 0.8, 0.68, 0.19))
        hits = [self._keeping([guess]).correct.any() for guess in self.guesses]
        for is_right, outcome in ((False, "wrongly given"), (True, "correct")):
            colour, marker = _OUTCOMES[outcome]
            own = [c for (_, _, c), hit in zip(self.guesses, hits, strict=True) if hit == is_right]
            guesses.plot(own, [int(is_right)] * len(own), marker, color=colour, markersize=8)
        guesses.set_yticks([0, 1], ["wrong", "right"], fontsize=9)
        low, high = self.span
        limits = low - 0.02 * (high - low), high + 0.02 * (high - low)
        guesses.set(xlim=limits, ylim=(-0.7, 1.7), xticklabels=[])
        label_axes(guesses, "", "guess")
        curves = figure.add_axes((0.11, 0.18, 0.68, 0.57))
        # A score changes only where the threshold passes a guess.
        edges = sorted({low, high, *(confidence for _, _, confidence in self.guesses)})
        runs = [metrics(self.counts(threshold)) for threshold in edges[1:]]
        for metric, (colour, style) in METRIC_STYLES.items():
            line = steps(edges, [run[metric] for run in runs])
            curves.plot(*line, style, color=colour, label=metric.replace("f1", "F1"))
        curves.set(xlim=limits, ylim=(-0.04, 1.04))
        curves.legend(
            title="weighted", loc="center left", bbox_to_anchor=(1.02, 0.5), frameon=False
        )
        label_axes(curves, "confidence (guesses in the shade are left unassigned)", "score", "y")
        return guesses, curves

    def draw(self, axes: tuple[Axes, Axes], state: tuple[float, PaperCounts]) -> list[Artist]:
        left = axes[0].get_xlim()[0]
        marks: list[Artist] = [a.axvspan(left, state[0], color="black", alpha=0.1) for a in axes]
        for metric, value in metrics(state[1]).items():
            marks += axes[1].plot(
                state[0], value, "o", color=METRIC_STYLES[metric][0], markersize=9
            )
        return marks

    def explain(self, state: tuple[float, PaperCounts]) -> Explanation:
        threshold, counts = state
        kept = sum(confidence >= threshold for _, _, confidence in self.guesses)
        heading = (
            f"Threshold {threshold:.2f}: {kept} of {len(self.guesses)} papers assigned, "
            f"weighted F1 {percent(metrics(counts)['f1'])}"
        )
        return Explanation(heading, *rnd_total(counts))

    def shares(self, state: tuple[float, PaperCounts]) -> dict[str, float]:
        return dict(zip(("Precision", "Recall", "F1"), metrics(state[1]).values(), strict=True))
