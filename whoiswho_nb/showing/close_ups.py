"""Pictures of one name or author. `papers` has their rows of `Result.papers`."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Patch, Rectangle
from matplotlib.ticker import MaxNLocator

from whoiswho_nb.scoring import ind
from whoiswho_nb.scoring.scored import Scored
from whoiswho_nb.showing import colours
from whoiswho_nb.showing.canvas import Picture, drawable, drawing_on, label_axes, literal, steps
from whoiswho_nb.words import counted, percent, quote

MOST_AUTHORS, MOST_CLUSTERS, MOST_BARS = 14, 18, 6
_MEANINGS = {
    colours.CORRECT: "the author's main cluster",
    colours.MISSED: "split off from it",
    colours.WRONG: "merged into another author's",
}
_OUTCOMES = {"correct": colours.CORRECT, "split": colours.MISSED}
# is_outlier: (label, colour, marker)
CLASSES = {False: ("normal", colours.NORMAL, "o"), True: ("outlier", colours.OUTLIER, "v")}
# With its height given, a title is placed without measuring every tick.
_TITLE: dict[str, Any] = {"fontsize": 10, "y": 1.0}


def _axis(group: Any, label: Any, shown: Any) -> tuple[Any, list[str]]:
    """Each paper's row or column, and their labels. Groups not shown share the last one."""
    labels = [drawable(text, 14) for text in label.groupby(group).first()[shown]]
    hidden = group.nunique() - len(shown)
    return pd.Index(shown).get_indexer(group) % (len(shown) + 1), labels + [
        f"{hidden:,} more"
    ] * bool(hidden)


def snd(scored: Scored, key: str, papers: pd.DataFrame, ax: object) -> Picture:
    """One name's papers, as a grid of true authors against predicted clusters."""
    author, cluster = papers["author"], scored.papers_of(key)["cluster_number"]
    authors = author.value_counts(sort=False).nlargest(MOST_AUTHORS).index
    sizes = (
        papers.groupby([author, cluster], sort=False)
        .size()
        .sort_values(ascending=False, kind="stable")
    )
    main = sizes.reset_index().drop_duplicates("author").set_index("author")["cluster_number"]
    wanted = list(dict.fromkeys([*main[authors], *cluster.value_counts().index]))[:MOST_CLUSTERS]
    rows, row_labels = _axis(author, author, authors)
    # Clusters follow their main authors, so that a good prediction runs down the diagonal.
    main_authors = papers["cluster_author"].groupby(cluster).first()[wanted]
    owner = authors.get_indexer(pd.Index(main_authors))
    clusters = np.array(wanted)[np.argsort(owner % (len(authors) + 1), kind="stable")]
    columns, column_labels = _axis(cluster, papers["cluster"], clusters)
    cells = papers["outcome"].groupby([rows, columns]).agg(["size", "first"])

    size = f"{counted(len(papers), 'paper')}, {counted(author.nunique(), 'true author')}, "
    size += counted(cluster.nunique(), "cluster")
    alt = f"Papers of {quote(key)} by true author and predicted cluster: {size}."
    picture = Picture(alt, 1.9 + 0.27 * max(len(row_labels), 3))
    picture, (axes,) = drawing_on(ax, picture, [picture.subplots()])
    for (row, column), count, outcome in cells.itertuples():
        is_rest = row == len(authors) or column == len(clusters)
        colour = colours.MUTED if is_rest else _OUTCOMES.get(outcome, colours.WRONG)
        strength = 0.25 + 0.5 * (count / cells["size"].max()) ** 0.5
        corner = column - 0.48, row - 0.46
        axes.add_patch(Rectangle(corner, 0.96, 0.92, facecolor=colour, alpha=strength))
        axes.text(column, row, str(count), ha="center", va="center", fontsize=9)
    slanted = {"rotation": 40, "ha": "right"} if max(map(len, ["", *column_labels])) > 3 else {}
    axes.set_xticks(range(len(column_labels)), column_labels, **literal(fontsize=9, **slanted))
    axes.set_yticks(range(len(row_labels)), row_labels, **literal(fontsize=9))
    width, height = max(len(column_labels), 1), max(len(row_labels), 1)
    axes.set(xlim=(-0.5, width - 0.5), ylim=(height - 0.5, -0.5))
    axes.set_title(f"{drawable(key, 30)}: {size}", **literal(fontsize=11))
    label_axes(axes, "predicted cluster", "true author")
    keys = [Patch(color=colour, alpha=0.6, label=text) for colour, text in _MEANINGS.items()]
    if ax is None:
        picture.legend(handles=keys, loc="outside lower center", ncols=3, frameon=False, fontsize=9)
    else:
        axes.legend(handles=keys, loc="lower left", fontsize=8)
    return picture


def _bars(axes: Axes, key: str, correct: int, others: Any, colour: str) -> None:
    counts = others.value_counts(sort=False).sort_values(ascending=False, kind="stable")
    labels = [drawable(author) or "(nobody)" for author in (key, *counts.index[:MOST_BARS])]
    lengths = [correct, *counts.iloc[:MOST_BARS]]
    if len(rest := counts.iloc[MOST_BARS:]):
        labels, lengths = [*labels, f"{len(rest)} more"], [*lengths, rest.sum()]
    places, shades = range(len(labels)), [colours.CORRECT] + [colour] * (len(labels) - 1)
    axes.bar_label(axes.barh(places, lengths, color=shades, height=0.7), padding=3)
    axes.set_yticks(places, labels, **literal(fontsize=9))
    axes.set(ylim=(max(len(labels), 3) - 0.5, -0.5), xlim=(0, 1.15 * max(*lengths, 1)))
    axes.xaxis.set_major_locator(MaxNLocator(5, integer=True))


def rnd(scored: Scored, key: str, papers: pd.DataFrame, ax: object) -> Picture:
    """Where one author's papers went, and whose papers they were given."""
    correct = int((papers["outcome"] == "correct").sum())
    went_to = papers.loc[papers["outcome"] == "missed", "predicted_author"]
    came_from = papers.loc[papers["outcome"] == "extra", "true_author"]
    alt = f"Papers of {quote(key)}: {correct} correct, {len(went_to)} missed and {len(came_from)} "
    picture = Picture(f"{alt}extra, with where they went and came from.", 2.8)
    picture, (left, right) = drawing_on(ax, picture, picture.subplots(1, 2))
    _bars(left, key, correct, went_to, colours.MISSED)
    left.set_title(f"Where the true papers ({correct + len(went_to):,}) went", fontsize=10)
    label_axes(left, "papers", "given to")
    _bars(right, key, correct, came_from, colours.WRONG)
    right.set_title(f"Whose the given papers ({correct + len(came_from):,}) are", fontsize=10)
    label_axes(right, "papers", "written by")
    return picture


def draw_curves(roc: Axes, precision_recall: Axes, thresholds: ind.Thresholds) -> None:
    """One author's two curves, shaded so that the areas are the AUC and the average precision."""
    (false_alarms, recall, precision), rankings = ind.curves(thresholds), ind.rank(thresholds)
    for axes, line, colour in (
        (roc, (np.append(0, false_alarms), np.append(0, recall)), colours.HEADLINE),
        (precision_recall, steps(np.append(0, recall), precision), colours.PRECISION),
    ):
        axes.fill_between(*line, color=colour, alpha=0.2, linewidth=0)
        axes.plot(*line, color=colour)
        axes.set(xlim=(-0.04, 1.04), ylim=(-0.05, 1.06), xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])
    roc.plot([0, 1], [0, 1], color=colours.HEADLINE, linestyle=":", linewidth=1)
    roc.set_title(f"ROC curve: AUC {percent(rankings.auc[0])}", **_TITLE)
    label_axes(roc, "normal papers flagged", "outliers flagged (recall)", "xy")
    precision_recall.set_title(f"Precision-recall curve: AP {percent(rankings.map[0])}", **_TITLE)
    label_axes(precision_recall, "outliers flagged (recall)", "precision", "xy")


def _panels(has_auc: bool, earlier: Picture | None) -> Picture:
    """Building the axes takes half of the time, so an earlier picture's are wiped and used."""
    if earlier and (len(earlier.axes) > 1) == has_auc:
        for mark in [mark for axes in earlier.axes for mark in (*axes.lines, *axes.collections)]:
            mark.remove()
        return earlier
    # Fixed margins draw twice as fast, and the labels here never change.
    picture = Picture("", 4.8 if has_auc else 2, layout=None)
    mosaic: Any = [["ranking"] * 2, ["roc", "pr"]] if has_auc else [["ranking"]]
    margins = {"left": 0.11, "right": 0.97, "hspace": 0.5, "wspace": 0.3}
    margins |= {"top": 0.93, "bottom": 0.11} if has_auc else {"top": 0.84, "bottom": 0.26}
    picture.subplot_mosaic(mosaic, height_ratios=[1, 2.6][: len(mosaic)], gridspec_kw=margins)
    return picture


def ranking(scored: Scored, key: str, papers: pd.DataFrame, ax: object) -> Picture:
    """One IND author's ranking, with its two curves. `ax` can be an earlier such picture."""
    is_outlier, scores = scored.papers_of(key)[["is_outlier", "normality"]].to_numpy(float).T
    size = f"{(is_outlier == 0).sum():,} normal, {(is_outlier == 1).sum():,} outlying"
    earlier, ax = (ax, None) if isinstance(ax, Picture) else (None, ax)
    picture = _panels(0 < is_outlier.mean() < 1, earlier)
    picture.alt = f"The ranking of the papers of {quote(key)} ({size}), with its ROC and "
    picture.alt += "precision-recall curves."
    picture, (*curves, strip) = drawing_on(ax, picture, [*picture.axes[1:], picture.axes[0]])
    # Tied papers share their mean rank, so that the picture claims no order among them.
    ranks, absent = pd.Series(scores).rank(), np.isinf(scores).sum()
    for flag, (_, colour, marker) in CLASSES.items():
        x, (shape, area) = (
            ranks[is_outlier == flag],
            (marker, 45) if len(ranks) <= 80 else ("|", 250),
        )
        strip.scatter(x, np.full(len(x), int(flag)), area, color=colour, marker=shape)
    strip.set_yticks([0, 1], [label for label, _, _ in CLASSES.values()])
    strip.set(ylim=(-0.6, 1.6), xlim=(0.5 - len(ranks) / 50, 0.5 + 1.02 * len(ranks)))
    strip.locator_params(axis="x", integer=True, nbins=5)
    penalized = f", {absent:,} absent and penalized" if absent else ""
    strip.set_title(
        f"{drawable(key, 30)}: {size}{penalized}", **literal(**_TITLE | {"fontsize": 11})
    )
    label_axes(strip, "rank (1 = most suspicious; tied papers share a rank)", "truth")
    if curves:
        draw_curves(curves[0], curves[1], ind.steps_of_one(scored, key))
    return picture


BY_TASK = {"snd": snd, "rnd": rnd, "ind": ranking}
