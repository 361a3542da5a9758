"""IND scenes: a ranking to reorder, and a threshold along its two curves."""

from collections.abc import Mapping

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle

from whoiswho_nb.result import score
from whoiswho_nb.scoring import ind
from whoiswho_nb.showing import colours
from whoiswho_nb.showing.canvas import WIDTH, Picture, drawable, drawing_on, label_axes, literal
from whoiswho_nb.showing.close_ups import CLASSES, draw_curves
from whoiswho_nb.showing.explain import ind_author
from whoiswho_nb.showing.notation import Equation, Explanation, Over
from whoiswho_nb.words import percent

Scores = Mapping[str, float]
# From the most suspicious papers to the least. The papers of one inner list tie.
Ranking = list[list[str]]

_PAIR_LOOKS = {1: (colours.CORRECT, ">"), 0: (colours.HEADLINE, "="), -1: (colours.WRONG, "<")}
_PAIR_MARKS = {1: ("right order", "s"), -1: ("wrong order", "X"), 0: ("tie", "D")}


def _as_read(normal: Scores, outliers: Scores) -> tuple[Scores, Scores]:
    """The normal papers and the outliers, with text for each id and a float for each score."""
    normal, outliers = dict(normal), dict(outliers)  # a Series lists its values, not its papers
    truth = {"author": {"normal_data": list(normal), "outliers": list(outliers)}}
    rows = score(truth, {"author": normal | outliers}, high_score="normal")._scored.papers
    scores, is_outlier = rows.set_index("paper")["score"], rows["is_outlier"].to_numpy()
    return dict(scores[~is_outlier]), dict(scores[is_outlier])


def _thresholds(normal: Scores, outliers: Scores) -> ind.Thresholds:
    scores = np.array([*normal.values(), *outliers.values()], float)
    is_outlier = np.arange(len(scores)) >= len(normal)
    return ind.thresholds(np.zeros(len(scores), np.intp), is_outlier, scores)


def moved(ranking: Ranking, paper: str, step: int) -> Ranking:
    """The ranking with `paper` a step of -1 or 1 further: out of its tie, or else past a neighbour.

    >>> moved([["a", "x"], ["b"]], "x", 1), moved([["a", "x"], ["b"]], "b", -1)
    ([['a'], ['x'], ['b']], [['b'], ['a', 'x']])
    """
    (place,) = (place for place, tied in enumerate(ranking) if paper in tied)
    others = [[other for other in tied if other != paper] for tied in ranking]
    if others[place]:
        others.insert(place + max(step, 0), [paper])
    else:
        del others[place]
        others.insert(max(place + step, 0), [paper])
    return others


def _frame_classes(axes: Axes, x_label: str) -> None:
    axes.set_yticks([0, 1], [label for label, _, _ in CLASSES.values()])
    axes.set_ylim(-0.7, 1.7)
    label_axes(axes, x_label, "truth")


class Reordering:
    """A scene of one author's papers in a row, and of which pairs are in the right order.

    Its state is a `Ranking`, and the paper being moved. `start` is the ranking by the given scores.
    """

    size = WIDTH, 2.7
    alt = "Papers in order of suspicion, beside a grid of their right and wrong pairs."

    def __init__(self, normal: Scores, outliers: Scores) -> None:
        self.normal, self.outliers = _as_read(normal, outliers)
        scores = {**self.normal, **self.outliers}
        self.papers = len(scores)
        self.start = [[p for p in scores if scores[p] == s] for s in sorted(set(scores.values()))]

    def frame(self, figure: Figure) -> tuple[Axes, Axes]:
        ranking = figure.add_axes((0.11, 0.2, 0.49, 0.62))
        ranking.set(xlim=(0.4, self.papers + 0.6), xticks=range(1, self.papers + 1))
        _frame_classes(ranking, "rank (1 = lowest score, most suspicious)")
        grid = figure.add_axes((0.7, 0.2, 0.28, 0.62))
        grid.set_xticks(range(len(self.normal)), map(drawable, self.normal), **literal())
        grid.set_yticks(range(len(self.outliers)), map(drawable, self.outliers), **literal())
        grid.set(xlim=(-0.6, len(self.normal) - 0.4), ylim=(len(self.outliers) - 0.4, -0.6))
        label_axes(grid, "normal paper", "outlier")
        legend = [
            Line2D([], [], linestyle="", marker=marker, color=_PAIR_LOOKS[lead][0], label=label)
            for lead, (label, marker) in _PAIR_MARKS.items()
            if lead or len(self.start) < self.papers
        ]
        figure.legend(handles=legend, ncols=3, frameon=False, markerscale=1.5, handletextpad=0)
        return ranking, grid

    def draw(self, axes: tuple[Axes, Axes], state: tuple[Ranking, str]) -> list[Artist]:
        (ranking, grid), (ties, in_hand) = axes, state
        order = [paper for tied in ties for paper in tied]
        normal, outliers = (
            np.array([order.index(paper) + 1 for paper in papers])
            for papers in (self.normal, self.outliers)
        )
        marks: list[Artist] = []
        for ranks, (flag, (_, colour, marker)) in zip(
            (normal, outliers), CLASSES.items(), strict=True
        ):
            marks += ranking.plot(ranks, [flag] * len(ranks), marker, color=colour, markersize=16)
        for rank, paper in enumerate(order, 1):
            style = literal(ha="center", weight="bold" if paper == in_hand else "normal")
            height = 1.3 if paper in self.outliers else 0.3
            marks.append(ranking.text(rank, height, drawable(paper), **style))
        held = order.index(in_hand) + 1
        marks.append(ranking.axvspan(held - 0.45, held + 0.45, color="black", alpha=0.08))
        for tied in ties:
            if len(tied) > 1:
                first, last = order.index(tied[0]) + 1, order.index(tied[-1]) + 1
                marks += ranking.plot([first - 0.3, last + 0.3], [-0.35] * 2, c=colours.HEADLINE)
                marks.append(ranking.text((first + last) / 2, -0.62, "tie", ha="center"))
        normal_scores, outlier_scores = (list(own.values()) for own in self._scores(ties))
        leads = np.sign(np.subtract.outer(normal_scores, outlier_scores))
        for lead, (_, marker) in _PAIR_MARKS.items():
            cells = np.nonzero(leads == lead)
            marks += grid.plot(*cells, marker, color=_PAIR_LOOKS[lead][0], markersize=16)
        return marks

    def _scores(self, ranking: Ranking) -> tuple[Scores, Scores]:
        """Scores for the normal papers and for the outliers that give this ranking."""
        place = {paper: place for place, tied in enumerate(ranking) for paper in tied}
        return {p: place[p] for p in self.normal}, {p: place[p] for p in self.outliers}

    def explain(self, state: tuple[Ranking, str]) -> Explanation:
        return Explanation(
            "", ind_author(_thresholds(*self._scores(state[0])), len(self.outliers))[0][:2]
        )

    def shares(self, state: tuple[Ranking, str]) -> dict[str, float]:
        metrics = ind.metrics(ind.rank(_thresholds(*self._scores(state[0]))))
        return {"AUC": metrics["auc"], "Average precision": metrics["map"]}


class CurveThreshold:
    """A scene of a threshold on one author's two curves. Its state indexes `thresholds`."""

    size = WIDTH, 3.1
    alt = "Papers by score with a threshold, and its point on the ROC and precision-recall curves."

    def __init__(self, normal: Scores, outliers: Scores) -> None:
        self.scores = normal, outliers = _as_read(normal, outliers)
        self.steps = _thresholds(normal, outliers)
        self.thresholds = np.unique([*normal.values(), *outliers.values()])
        self.rate, self.recall, self.precision = ind.curves(self.steps)

    def frame(self, figure: Figure) -> tuple[Axes, Axes, Axes]:
        strip = figure.add_axes((0.11, 0.83, 0.85, 0.16))
        for flag, (_, colour, marker) in CLASSES.items():
            own = list(self.scores[flag].values())
            strip.plot(own, [flag] * len(own), marker, color=colour, markersize=11)
        strip.set_xlim(strip.get_xlim())
        _frame_classes(strip, "score (papers in the shade are flagged as outliers)")
        roc = figure.add_axes((0.11, 0.16, 0.36, 0.42))
        precision_recall = figure.add_axes((0.6, 0.16, 0.36, 0.42))
        draw_curves(roc, precision_recall, self.steps)
        return strip, roc, precision_recall

    def draw(self, axes: tuple[Axes, Axes, Axes], state: int) -> list[Artist]:
        strip, roc, precision_recall = axes
        left, right = strip.get_xlim()
        edge = self.thresholds[state] + 0.015 * (right - left)
        rate, recall = self.rate[state], self.recall[state]
        return [
            strip.axvspan(left, edge, color="black", alpha=0.1),
            *roc.plot(rate, recall, "o", color=colours.INK, markersize=10),
            *precision_recall.plot(recall, self.precision[state], "o", color=colours.INK, ms=10),
        ]

    def explain(self, state: int) -> Explanation:
        caught, false_alarms = self.steps.outliers_up_to[state], self.steps.normal_up_to[state]
        rate, recall, precision = self.rate[state], self.recall[state], self.precision[state]
        threshold, (normal, outliers) = self.thresholds[state], map(len, self.scores)
        equations: list[Equation] = [
            ["Outliers flagged (recall)", Over(caught, outliers), percent(recall)],
            ["Normal papers flagged", Over(false_alarms, normal), percent(rate)],
            ["Precision", Over(caught, caught + false_alarms), percent(precision)],
        ]
        return Explanation(f"Flagging every paper that scores {threshold:.15g} or less", equations)

    def shares(self, state: int) -> dict[str, float]:
        return {"Recall": self.recall[state], "Precision": self.precision[state]}


def roc_grid(normal: Scores, outliers: Scores, *, ax: object = None) -> Picture:
    """Draw one author's ROC curve over a grid that has a cell for each pair of papers."""
    normal, outliers = _as_read(normal, outliers)
    steps = _thresholds(normal, outliers)
    (rate, recall, _), right = ind.curves(steps), ind.rank(steps).correct_pairs[0]
    picture = Picture(
        f"A ROC curve over a grid of {len(normal)} by {len(outliers)} pairs. The "
        f"{right} pairs in the right order are the cells under the curve.",
        figsize=(6, 3.8),
    )
    picture, (axes,) = drawing_on(ax, picture, [picture.subplots()])
    width, height = 1 / len(normal), 1 / len(outliers)
    for column, n in enumerate(sorted(normal, key=normal.__getitem__)):
        for row, o in enumerate(sorted(outliers, key=outliers.__getitem__)):
            lead = int(np.sign(normal[n] - outliers[o]))
            colour, sign = _PAIR_LOOKS[lead]
            x, y = column * width, row * height
            axes.add_patch(Rectangle((x, y), width, height, fc=(colour, 0.3), ec="white", lw=2))
            text = f"{drawable(n)} {sign} {drawable(o)}"
            axes.text(x + width / 2, y + height / 2, text, **literal(ha="center", va="center"))
    line = np.append(0, rate), np.append(0, recall)
    axes.plot(*line, "o-", color=colours.INK, linewidth=2.5, clip_on=False, zorder=3)
    axes.set(xlim=(0, 1), ylim=(0, 1))
    axes.set(xticks=np.linspace(0, 1, len(normal) + 1), yticks=np.linspace(0, 1, len(outliers) + 1))
    label_axes(axes, "normal papers flagged (false alarms)", "outliers flagged (recall)", "xy")
    return picture
