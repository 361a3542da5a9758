"""SND pictures."""

import numpy as np
from matplotlib.patches import Patch, Rectangle

from whoiswho_nb.core.phrases import counted, quote
from whoiswho_nb.core.sides import Ints
from whoiswho_nb.snd.align import ALONE
from whoiswho_nb.snd.analysis import largest_partner
from whoiswho_nb.snd.measure import ScoredNames
from whoiswho_nb.snd.metric import contingency
from whoiswho_nb.views import colours
from whoiswho_nb.views.canvas import Picture, drawable, drawing_on, label_axes, literal
from whoiswho_nb.views.skyline import skyline

MOST_AUTHORS = 14
MOST_CLUSTERS = 18
_MEANINGS = {
    colours.CORRECT: "the author's main cluster",
    colours.MISSED: "split off from it",
    colours.WRONG: "merged into another author's",
}


def overview(scored: ScoredNames, ax: object) -> Picture:
    """The total, as one bar for each name. `ax` is as in `Result.plot`."""
    return skyline(scored, [("f1", "pairwise F1", colours.HEADLINE)], ax)


def _largest(groups: Ints, most: int) -> list[int]:
    return list(map(int, np.argsort(-np.bincount(groups), kind="stable")[:most]))


def _axis(groups: Ints, shown: list[int], names: list[str]) -> tuple[Ints, list[str]]:
    """Each paper's row or column, and their labels. Groups not shown share the last one."""
    slot = np.full(len(names), len(shown))
    slot[shown] = np.arange(len(shown))
    hidden = len(names) - len(shown)
    labels = [drawable(names[group], 14) for group in shown]
    return slot[groups], labels + ([f"{hidden:,} more"] if hidden else [])


def detail(scored: ScoredNames, index: int, ax: object) -> Picture:
    """One name's papers, as a grid of true authors against predicted clusters."""
    aligned = scored.aligned
    key, own, labels = scored.keys[index], aligned.span(index), aligned.cluster_labels
    author_numbers, author_of = np.unique(aligned.author[own], return_inverse=True)
    cluster_numbers, cluster_of = np.unique(aligned.cluster[own], return_inverse=True)
    author, cluster, sizes = contingency(author_of, cluster_of)
    main_cluster = largest_partner(author, cluster, sizes)
    main_author = largest_partner(cluster, author, sizes)
    authors = _largest(author_of, MOST_AUTHORS)
    row_of = {group: row for row, group in enumerate(authors)}
    wanted = main_cluster[authors].tolist() + _largest(cluster_of, MOST_CLUSTERS)
    # Clusters follow their main authors, so that a good prediction runs down the diagonal.
    clusters = sorted(
        list(dict.fromkeys(wanted))[:MOST_CLUSTERS],
        key=lambda group: row_of.get(int(main_author[group]), len(authors)),
    )
    rows, row_labels = _axis(author_of, authors, [aligned.truth.labels[a] for a in author_numbers])
    columns, column_labels = _axis(
        cluster_of, clusters, [labels[c] if c < len(labels) else ALONE for c in cluster_numbers]
    )
    grid = np.zeros((len(row_labels), len(column_labels)), int)
    np.add.at(grid, (rows, columns), 1)

    size = (
        f"{counted(len(author_of), 'paper')}, {counted(len(author_numbers), 'true author')}, "
        f"{counted(len(cluster_numbers), 'cluster')}"
    )
    alt = f"Papers of {quote(key)} by true author and predicted cluster: {size}."
    picture = Picture(alt, 1.9 + 0.27 * max(len(row_labels), 3))
    picture, (axes,) = drawing_on(ax, picture, [picture.subplots()])
    for row, column in np.argwhere(grid).tolist():
        if row == len(authors) or column == len(clusters):
            colour = colours.MUTED
        elif main_author[clusters[column]] != authors[row]:
            colour = colours.WRONG
        else:
            at_home = main_cluster[authors[row]] == clusters[column]
            colour = colours.CORRECT if at_home else colours.MISSED
        strength = 0.25 + 0.5 * float(np.sqrt(grid[row, column] / grid.max()))
        corner = column - 0.48, row - 0.46
        axes.add_patch(Rectangle(corner, 0.96, 0.92, facecolor=colour, alpha=strength))
        axes.text(column, row, str(grid[row, column]), ha="center", va="center", fontsize=9)
    slanted = {"rotation": 40, "ha": "right"} if max(map(len, ["", *column_labels])) > 3 else {}
    axes.set_xticks(range(len(column_labels)), column_labels, **literal(fontsize=9, **slanted))
    axes.set_yticks(range(len(row_labels)), row_labels, **literal(fontsize=9))
    axes.set(xlim=(-0.5, max(grid.shape[1], 1) - 0.5), ylim=(max(grid.shape[0], 1) - 0.5, -0.5))
    axes.set_title(f"{drawable(key, 30)}: {size}", **literal(fontsize=11))
    label_axes(axes, "predicted cluster", "true author")
    legend = [Patch(color=colour, alpha=0.6, label=text) for colour, text in _MEANINGS.items()]
    if ax is None:
        picture.legend(
            handles=legend, loc="outside lower center", ncols=3, frameon=False, fontsize=9
        )
    else:
        axes.legend(handles=legend, loc="lower left", fontsize=8)
    return picture
