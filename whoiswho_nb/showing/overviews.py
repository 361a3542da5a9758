"""Pictures of a whole score: by name or author, by slice, and beside other models."""

from __future__ import annotations

from textwrap import fill
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from whoiswho_nb.scoring.scored import Scored
from whoiswho_nb.showing import colours, text
from whoiswho_nb.showing.canvas import Picture, drawable, drawing_on, label_axes, literal, steps
from whoiswho_nb.words import percent, points, quote

if TYPE_CHECKING:
    from whoiswho_nb.comparison import Comparison

# For each task, its panels as (metric, label, colour).
_PANELS = {
    "snd": [("f1", "pairwise F1", colours.HEADLINE)],
    "rnd": [("precision", "precision", colours.PRECISION), ("recall", "recall", colours.RECALL)],
    "ind": [
        ("auc", "AUC", colours.HEADLINE),
        ("map", "AP (outliers as positives)", colours.PRECISION),
    ],
}
MOST_LABELLED = 30
_NARROWEST_LABELLED, _CHARACTER_WIDTH, _MOST_DIVIDED = 0.019, 0.014, 120


def skyline(scored: Scored, ax: object) -> Picture:
    """A weighted mean as an area: one bar for each name or author, as wide as its weight.

    On a single Axes, the panels lie over each other.
    """
    group, headline, panels = scored.module.KEY, text.headline(scored), _PANELS[scored.task]
    picture = Picture(f"{headline}. One bar per {group}, as wide as its weight, lowest first.", 3.8)
    picture.suptitle(fill(headline, 90), fontsize=11)
    picture, grid = drawing_on(ax, picture, picture.subplots(1, len(panels), squeeze=False)[0])
    overlaid = len(panels) > 1 and isinstance(ax, Axes)
    grid = grid[:1] * len(panels) if overlaid else grid
    for axes, (metric, label, colour) in zip(grid, panels, strict=True):
        rows = scored.table.query("weight > 0").sort_values(metric, kind="stable")
        edges, value = np.append(0, rows["weight"].cumsum()), scored.metrics[metric]
        outline = steps(edges, rows[metric])
        axes.fill_between(*outline, color=colour, alpha=0.4, linewidth=0)
        axes.plot(*outline, color=colour, linewidth=1, label=f"{label} {percent(value)}")
        if len(rows) <= _MOST_DIVIDED and not overlaid:
            axes.vlines(edges[1:-1], 0, rows[metric].iloc[:-1], color="white", linewidth=0.8)
        wide = np.flatnonzero(rows["weight"] >= _NARROWEST_LABELLED * len(panels))
        for at in () if overlaid else wide.tolist():
            key, (left, right) = drawable(rows.index[at]), edges[at : at + 2]
            lies_flat = right - left >= _CHARACTER_WIDTH * len(panels) * (len(key) + 1)
            turn = {"fontsize": 10} if lies_flat else {"fontsize": 8, "rotation": 90}
            axes.text((left + right) / 2, 0.02, key, **literal(ha="center", va="bottom", **turn))
        axes.axhline(value, color=colours.INK, linestyle="--", linewidth=1)
        axes.set_title(f"shaded area = dashed line = {percent(value)}", fontsize=9)
        axes.set(xlim=(0, 1), ylim=(0, 1.03))
        label_axes(axes, f"{group}s, each as wide as its weight", label, "xy")
    if overlaid:
        grid[0].set_ylabel("score")
        grid[0].legend(loc="lower right")
    if ax is not None:
        grid[0].set_title(fill(headline, 50), fontsize=10)
    return picture


def slice_bars(scored: Scored, slices: pd.DataFrame) -> Picture:
    """A bar for each of the largest rows of `Result.by`, whose index is text here."""
    slices = slices[slices["papers"].rank(method="first", ascending=False) <= MOST_LABELLED]
    task, field, places = scored.module, str(slices.index.name), range(len(slices))
    picture = Picture(f"The {task.TITLE} for each {field}, with its ceiling.", 3.8)
    axes = picture.subplots()
    axes.bar(places, slices[task.HEADLINE], color=colours.MUTED)
    axes.plot(places, slices["ceiling"], "_", color=colours.CORRECT, ms=12, mew=2, label="ceiling")
    axes.axhline(scored.value, color=colours.INK, ls="--", label=f"all: {percent(scored.value)}")
    labels = [f"{drawable(str(value))} ({papers:,})" for value, papers in slices["papers"].items()]
    slanted = literal(rotation=50, ha="right", rotation_mode="anchor", fontsize=8)
    axes.set_xticks(places, labels, **slanted)
    axes.set_ylim(0, 1.04)
    label_axes(axes, f"{field} (papers)", task.TITLE, "y")
    picture.legend(loc="outside upper right", ncols=2, frameon=False, fontsize=9)
    return picture


def differences(comparison: Comparison, before: str, after: str, ax: object) -> Picture:
    """The change from one model to another on each unit, sorted."""
    change, pair = (
        100 * comparison.changes(before, after)["change"],
        comparison._step(before, after),
    )
    overall, low, high = (pair[figure] for figure in ("change", "low", "high"))
    picture = Picture(
        f"The change from {quote(before)} to {quote(after)} on each {change.index.name}, sorted. "
        f"Overall it is {points(overall)} points. {comparison.verdict}",
        3.6,
    )
    picture, (axes,) = drawing_on(ax, picture, [picture.subplots()])
    if len(change) <= MOST_LABELLED:
        axes.bar(range(len(change)), change, color=colours.HEADLINE)
        style = literal(rotation=60, ha="right", rotation_mode="anchor", fontsize=8)
        axes.set_xticks(range(len(change)), [drawable(key, 12) for key in change.index], **style)
    else:
        axes.fill_between(*steps(np.arange(len(change) + 1), change), color=colours.HEADLINE, lw=0)
    axes.axhline(0, color=colours.INK, linewidth=0.8)
    axes.axhline(100 * overall, color=colours.INK, ls="--", label=f"overall {points(overall)}")
    if np.isfinite(low):
        interval = f"95% interval {points(low)} to {points(high)}"
        axes.axhspan(100 * low, 100 * high, color=colours.NEUTRAL, zorder=0, label=interval)
    axes.legend(loc="best", fontsize=9, framealpha=0.9)
    sides = f"above 0: {drawable(after, 24)} is better; below 0: {drawable(before, 24)}"
    axes.set_title(f"{fill(comparison._heading, 90)}\n{sides}", **literal(fontsize=10))
    label_axes(axes, f"{change.index.name}s, sorted by change", "change (points)")
    return picture


def dot_plot(comparison: Comparison, ax: object) -> Picture:
    """Each model's score with its interval, best first."""
    board = comparison.leaderboard
    scores, rows = board[comparison.metric], range(len(board))
    alt = f"Each model's score with its 95% interval, best first. {comparison.verdict}"
    picture = Picture(alt, 1.3 + 0.26 * len(board))
    picture, (axes,) = drawing_on(ax, picture, [picture.subplots()])
    axes.hlines(rows, board["from"], board["to"], color=colours.MUTED, linewidth=3)
    axes.plot(scores, rows, "o", color=colours.HEADLINE)
    labels = [f"{drawable(str(model), 28)}  {percent(score)}" for model, score in scores.items()]
    axes.set_yticks(rows, labels, **literal(fontsize=9))
    axes.set_ylim(len(board) - 0.4, -0.6)
    axes.set_title(fill(comparison._heading, 70), **literal(fontsize=10))
    label_axes(axes, "score, with its 95% interval", "model, best first")
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    return picture
