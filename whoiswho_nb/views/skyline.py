"""A weighted mean as an area: one bar per name or author, as wide as its weight."""

from collections.abc import Sequence
from textwrap import fill

import numpy as np
from matplotlib.axes import Axes

from whoiswho_nb.core.phrases import percent
from whoiswho_nb.core.scored import Scored
from whoiswho_nb.views import colours, summary
from whoiswho_nb.views.canvas import Picture, drawable, drawing_on, label_axes, literal, steps

_NARROWEST_LABELLED = 0.019
_CHARACTER_WIDTH = 0.014
_MOST_DIVIDED = 120


def skyline(scored: Scored, panels: Sequence[tuple[str, str, str]], ax: object) -> Picture:
    """One panel per (metric, its label, its colour). On a single Axes, they lie over each other."""
    group, headline = scored.about.key_noun, summary.headline(scored)
    picture = Picture(f"{headline}. One bar per {group}, as wide as its weight, lowest first.", 3.8)
    picture.suptitle(fill(headline, 90), fontsize=11)
    table = scored.table().query("weight > 0")
    picture, grid = drawing_on(ax, picture, picture.subplots(1, len(panels), squeeze=False)[0])
    overlaid = len(panels) > 1 and isinstance(ax, Axes)
    grid = grid[:1] * len(panels) if overlaid else grid
    for axes, (metric, label, colour) in zip(grid, panels, strict=True):
        rows = table.sort_values(metric, kind="stable")
        edges = np.append(0, rows["weight"].cumsum())
        outline = steps(edges, rows[metric])
        axes.fill_between(*outline, color=colour, alpha=0.4, linewidth=0)
        axes.plot(
            *outline, color=colour, linewidth=1, label=f"{label} {percent(scored.metrics[metric])}"
        )
        if len(rows) <= _MOST_DIVIDED and not overlaid:
            axes.vlines(edges[1:-1], 0, rows[metric].iloc[:-1], color="white", linewidth=0.8)
        wide = rows.assign(left=edges[:-1])[rows["weight"] >= _NARROWEST_LABELLED * len(panels)]
        wide = wide[:0] if overlaid else wide
        for key, left, weight in zip(wide.index, wide["left"], wide["weight"], strict=True):
            text = drawable(key)
            lies_flat = weight >= _CHARACTER_WIDTH * len(panels) * (len(text) + 1)
            turn = {"fontsize": 10} if lies_flat else {"fontsize": 8, "rotation": 90}
            axes.text(left + weight / 2, 0.02, text, **literal(ha="center", va="bottom", **turn))
        value = scored.metrics[metric]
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
