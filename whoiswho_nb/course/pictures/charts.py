"""Charts that suit any task: bars, equally likely outcomes, and metrics against a setting."""

from collections.abc import Iterable, Mapping
from itertools import cycle

import numpy as np
import pandas as pd

from whoiswho_nb.course.pictures.text import Html
from whoiswho_nb.course.templates import render
from whoiswho_nb.errors import InputError
from whoiswho_nb.showing import colours
from whoiswho_nb.showing.canvas import Picture, drawing_on, label_axes
from whoiswho_nb.words import percent

# Each metric's label, colour and line.
_CURVES = {
    "precision": ("precision", colours.PRECISION, "--"),
    "recall": ("recall", colours.RECALL, "-."),
    "f1": ("F1", colours.HEADLINE, "-"),
    "map": ("MAP", colours.PRECISION, "--"),
    "map_normal": ("MAP (normal papers)", colours.NORMAL, "-."),
    "auc": ("AUC", colours.HEADLINE, "-"),
}


def bars(shares: pd.DataFrame, label: str = "score") -> Html:
    """A group of bars for each row, with one bar for each of up to three columns."""
    rows = shares.astype(float).to_dict("index")
    told = [f"{name}, {of}: {percent(v)}" for name, row in rows.items() for of, v in row.items()]
    return Html(f"Bars of the {label}. {'; '.join(told)}.", render("bars", label, rows))


def outcomes(values: Iterable[float], label: str, marks: Mapping[str, float]) -> Picture:
    """A dot for each equally likely outcome, piled up where they are close, and named lines."""
    ordered = np.sort(np.array(list(values), float))
    lines = ", ".join(f"{name} at {float(value):.3g}" for name, value in marks.items())
    picture = Picture(f"{len(ordered)} outcomes of the {label}. Lines mark {lines}.", 2.5)
    axes, piles = picture.subplots(), np.round(ordered * 50 / (np.ptp(ordered) or 1))
    heights = 1 + np.arange(len(piles)) - np.searchsorted(piles, piles)
    axes.scatter(ordered, heights, 45, color=colours.HEADLINE, zorder=3)
    for (name, value), style in zip(marks.items(), cycle(["--", ":", "-."])):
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
    axes.legend(loc="center left", bbox_to_anchor=(1, 0.5), frameon=False)
    return picture
