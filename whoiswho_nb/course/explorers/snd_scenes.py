"""SND scenes: every pair of one name's papers, as a grid and as a web."""

from collections.abc import Callable, Sequence
from itertools import combinations, groupby
from string import ascii_uppercase
from typing import NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Arc, Polygon

from whoiswho_nb.reading.values import Ints
from whoiswho_nb.result import score
from whoiswho_nb.scoring.snd import PairCounts, count_pairs, metrics
from whoiswho_nb.showing import colours
from whoiswho_nb.showing.canvas import Picture, drawable, drawing_on, label_axes, literal
from whoiswho_nb.showing.explain import snd_name
from whoiswho_nb.showing.notation import Explanation

Groups = Sequence[Sequence[str]]

# (same author, same cluster): (meaning, colour, marker, line style)
PAIR_KINDS = {
    (True, True): ("correct: same author, same cluster", colours.CORRECT, "s", "-"),
    (True, False): ("missed: same author, kept apart", colours.MISSED, "o", ":"),
    (False, True): ("wrong: two authors, one cluster", colours.WRONG, "X", "--"),
    (False, False): ("rightly apart: never counted", colours.MUTED, ".", ""),
}


def letter(author: int) -> str:
    """The letter that stands for an author in the pictures: A for 0, B for 1."""
    return ascii_uppercase[author % len(ascii_uppercase)]


class Name(NamedTuple):
    """One name's papers, each with the number of its true author and of its predicted cluster."""

    papers: list[str]
    author: Ints
    cluster: Ints

    @property
    def pairs(self) -> PairCounts:
        return count_pairs(0 * self.author, self.author, self.cluster)


def read_name(authors: Groups, clusters: Groups) -> Name:
    """The papers as the scoring rules leave them, from two lists of lists."""
    rows = score({"name": authors}, {"name": clusters}, task="snd")._scored.papers
    numbers = (rows[f"{group}_number"].factorize(sort=True)[0] for group in ("author", "cluster"))
    return Name(rows["paper"].tolist(), *numbers)


def pairs_by_kind(name: Name) -> dict[tuple[bool, bool], list[tuple[int, int]]]:
    """Every pair of a name's papers, by their places, under its (same author, same cluster)."""
    kinds: dict[tuple[bool, bool], list[tuple[int, int]]] = {kind: [] for kind in PAIR_KINDS}
    author, cluster = name.author, name.cluster
    for i, j in combinations(range(len(author)), 2):
        kinds[author[i] == author[j], cluster[i] == cluster[j]].append((i, j))
    return kinds


class PairGrid:
    """A scene with a mark for each pair of one name's papers. Its state is a `Name`."""

    size = 3.9, 3.6
    alt = (
        "A triangular grid with one mark for each pair of papers: correct, missed, wrong or apart."
    )

    def __init__(self, authors: Groups) -> None:
        self.authors = authors

    def frame(self, figure: Figure) -> Axes:
        labels = [drawable(paper, 6) for papers in self.authors for paper in papers]
        axes, last = figure.add_axes((0.14, 0.13, 0.81, 0.79)), len(labels) - 1
        axes.set_xticks(range(last), labels[:-1], **literal(fontsize=9))
        axes.set_yticks(range(1, last + 1), labels[1:], **literal(fontsize=9))
        axes.set(xlim=(-0.6, last - 0.4), ylim=(last + 0.6, 0.4))
        label_axes(axes, "one paper of the pair", "the other paper")
        first = 0
        for author, papers in enumerate(self.authors):
            left, bottom = first - 0.5, first + len(papers) - 0.5
            if len(papers) > 1:
                corners = [(left, first - 0.5), (left, bottom), (bottom, bottom)]
                axes.add_patch(Polygon(corners, color=colours.NEUTRAL, zorder=0, clip_on=False))
                middle = (left + bottom) / 2
                axes.text(middle + 0.1, middle - 0.1, f"by {letter(author)}", weight="bold")
            first += len(papers)
        legend = [
            Line2D([], [], linestyle="", marker=marker, color=colour, label=meaning.split(":")[0])
            for meaning, colour, marker, _ in PAIR_KINDS.values()
        ]
        figure.legend(handles=legend, loc="upper right", frameon=False, markerscale=1.6)
        return axes

    def draw(self, axes: Axes, state: Name) -> list[Artist]:
        size = min(20, 165 / len(state.papers))
        marks: list[Artist] = []
        for kind, pairs in pairs_by_kind(state).items():
            _, colour, marker, _ = PAIR_KINDS[kind]
            x, y = np.reshape(pairs, (-1, 2)).T
            marks += axes.plot(x, y, marker, color=colour, markersize=size)
        return marks

    def explain(self, state: Name) -> Explanation:
        return Explanation("", *snd_name(state.pairs))

    def shares(self, state: Name) -> dict[str, float]:
        return dict(zip(("Precision", "Recall", "F1"), metrics(state.pairs).values(), strict=True))


def _mark_groups(axes: Axes, group_of: Ints, names: Callable[[int], str]) -> None:
    """An arc outside the ring for each run of neighbours that share a group."""
    step, first = 360 / len(group_of), 0
    for group, run in groupby(group_of.tolist()):
        last = first + len(list(run)) - 1
        start, end = 90 - step * (last + 0.38), 90 - step * (first - 0.38)
        axes.add_patch(Arc((0, 0), 2.5, 2.5, theta1=start, theta2=end, color=colours.MUTED, lw=4))
        middle = np.radians((start + end) / 2)
        x, y = 1.42 * np.cos(middle), 1.42 * np.sin(middle)
        axes.text(x, y, names(group), ha="center", va="center", weight="bold")
        first = last + 1


def pair_web(authors: Groups, clusters: Groups, *, ax: object = None) -> Picture:
    """Draw one name's papers in a ring, with a line for every true and every predicted pair."""
    name = read_name(authors, clusters)
    correct, predicted, true = (count[0] for count in name.pairs)
    picture = Picture(
        f"{len(name.papers)} papers in a ring, twice: joined by the {true} true pairs, and "
        f"by the {predicted} predicted pairs. {correct} pairs are in both.",
        4,
    )
    angles = np.linspace(0, 2 * np.pi, len(name.papers), endpoint=False)
    spots, kinds = np.column_stack([np.sin(angles), np.cos(angles)]), pairs_by_kind(name)
    legend = {}
    titles = f"True authors: {true} pairs", f"Predicted clusters: {predicted} pairs"
    groups = (name.author, letter), (name.cluster, lambda cluster: str(cluster + 1))
    shown, panels = drawing_on(ax, picture, picture.subplots(1, 2))
    for side, (axes, title) in enumerate(zip(panels, titles, strict=True)):
        for kind, (meaning, colour, _, style) in PAIR_KINDS.items():
            if kind[side] and kinds[kind]:
                ends = [spots[list(pair)] for pair in kinds[kind]]
                legend[meaning] = axes.add_collection(LineCollection(ends, color=colour, ls=style))
        axes.scatter(
            spots[:, 0], spots[:, 1], s=400, color="white", edgecolor=colours.INK, zorder=3
        )
        for (x, y), paper in zip(spots, name.papers, strict=True):
            axes.text(x, y, drawable(paper, 4), **literal(ha="center", va="center", fontsize=9))
        _mark_groups(axes, *groups[side])
        axes.set(title=title, aspect="equal", xlim=(-1.55, 1.55), ylim=(-1.55, 1.55))
        axes.set_axis_off()
    picture.legend(
        legend.values(), legend, loc="outside lower center", ncols=3, frameon=False, fontsize=9
    )
    return shown
