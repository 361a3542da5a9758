"""Charts that suit any task: bars, equally likely outcomes, and metrics against a setting."""

from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd

from whoiswho_nb.errors import InputError
from whoiswho_nb.showing import colours
from whoiswho_nb.showing.canvas import Picture, drawing_on, label_axes, literal
from whoiswho_nb.words import percent

_SERIES = ((colours.HEADLINE, ""), (colours.NEUTRAL, "///"), ("white", "..."))
# Each metric's label, colour and line.
_CURVES = {
    "precision": ("precision", colours.PRECISION, "--"),
    "recall": ("recall", colours.RECALL, "-."),
    "f1": ("F1", colours.HEADLINE, "-"),
    "map": ("MAP", colours.PRECISION, "--"),
    "map_normal": ("MAP (normal papers)", colours.NORMAL, "-."),
    "auc": ("AUC", colours.HEADLINE, "-"),
}


def bars(shares: pd.DataFrame, label: str = "score") -> Picture:
    """A group of bars for each row, with one bar for each of up to three columns."""
    told = (
        f"{name}: {', '.join(f'{column} {percent(float(v))}' for column, v in row.items())}"
        for name, row in shares.iterrows()
    )
    picture = Picture(f"Bars of the {label}. {'; '.join(told)}.", 0.9 + 0.27 * shares.size)
    axes, thickness = picture.subplots(), 0.8 / shares.shape[1]
    for index, (name, column) in enumerate(shares.astype(float).items()):
        colour, hatch = _SERIES[index]
        places = np.arange(len(shares)) - 0.4 + (index + 0.5) * thickness
        drawn = axes.barh(places, column, thickness, fc=colour, hatch=hatch, ec=colours.HEADLINE)
        drawn.set_label(str(name))
        axes.bar_label(drawn, list(map(percent, column)), padding=4, fontsize=9)
    axes.set_yticks(range(len(shares)), list(map(str, shares.index)), **literal())
    axes.set(xlim=(0, 1.12), xticks=np.linspace(0, 1, 5))
    axes.invert_yaxis()
    label_axes(axes, label, "", "x")
    picture.legend(loc="outside right center", frameon=False)
    return picture


def outcomes(values: Iterable[float], label: str, marks: Mapping[str, float]) -> Picture:
    """A dot for each equally likely outcome, piled up where they are close, and named lines."""
    ordered = np.sort(np.array(list(values), float))
    lines = ", ".join(f"{name} at {float(value):.3g}" for name, value in marks.items())
    picture = Picture(
        f"{len(ordered)} outcomes of the {label}, from {ordered[0]:.3g} to {ordered[-1]:.3g}. "
        f"Lines mark {lines}.",
        2.5,
    )
    axes, dot_width = picture.subplots(), np.ptp(ordered) / 70
    heights: list[int] = []
    for value in ordered:
        taken = {h for h, x in zip(heights, ordered, strict=False) if value - x <= dot_width}
        heights.append(min(set(range(1, len(taken) + 2)) - taken))
    axes.scatter(ordered, heights, 45, color=colours.HEADLINE, zorder=3)
    for index, (name, value) in enumerate(marks.items()):
        style = ("--", ":", "-.")[index % 3]
        axes.axvline(float(value), color=colours.INK, linestyle=style, linewidth=1.2, label=name)
    axes.set(ylim=(0.3, max(heights) + 1), yticks=[])
    label_axes(axes, label, "")
    axes.spines["left"].set_visible(False)
    picture.legend(loc="outside upper center", ncols=3, frameon=False)
    return picture


def sweep_chart(
    runs: pd.DataFrame, setting: str, baseline: float | None = None, *, ax: object = None
) -> Picture:
    """Draw a task's metrics (the columns) against a setting (the index)."""
    if (headline := "auc" if "auc" in runs else "f1") not in runs:
        raise InputError("runs needs a row for each setting, and the column f1 or auc.")
    name, best = _CURVES[headline][0], runs[headline]
    peak = f"{name} peaks at {percent(best.max())}, at {best.idxmax()}."
    picture = Picture(f"The scores against the {setting}. {peak}")
    picture, (axes,) = drawing_on(ax, picture, [picture.subplots()])
    for metric, (label, colour, style) in _CURVES.items():
        if metric in runs:
            axes.plot(runs.index, runs[metric], style, marker=".", color=colour, label=label)
    if baseline is not None:
        axes.axhline(baseline, color=colours.HEADLINE, ls=":", label=f"{name} of the baseline")
    axes.set_ylim(0, 1.03)
    label_axes(axes, setting, "score", "y")
    if ax is None:
        picture.legend(loc="outside right center", frameon=False)
    else:
        axes.legend()
    return picture
