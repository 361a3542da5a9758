"""Metrics against one setting of a model."""

import pandas as pd

from whoiswho_nb.errors import InputError
from whoiswho_nb.showing import colours
from whoiswho_nb.showing.canvas import Picture, drawing_on, label_axes
from whoiswho_nb.words import percent

METRIC_STYLES = {
    "precision": (colours.PRECISION, "--"),
    "recall": (colours.RECALL, "-."),
    "f1": (colours.HEADLINE, "-"),
}
_IND_STYLES = {
    "map": (colours.PRECISION, "--"),
    "map_normal": (colours.NORMAL, "-."),
    "auc": (colours.HEADLINE, "-"),
}
_LABELS = {"f1": "F1", "auc": "AUC", "map": "MAP", "map_normal": "MAP (normal papers)"}


def sweep_chart(
    runs: pd.DataFrame, setting: str, baseline: float | None = None, *, ax: object = None
) -> Picture:
    """Draw a task's metrics (the columns) against a setting (the index)."""
    headline, styles = ("auc", _IND_STYLES) if "auc" in runs else ("f1", METRIC_STYLES)
    if headline not in runs:
        raise InputError("runs needs a row for each setting, and the column f1 or auc.")
    labels = {metric: _LABELS.get(metric, metric) for metric in styles if metric in runs}
    picture = Picture(
        f"The scores ({', '.join(labels.values())}) against the {setting}. {labels[headline]} "
        f"peaks at {percent(runs[headline].max())}, at {runs[headline].idxmax()}."
    )
    picture, (axes,) = drawing_on(ax, picture, [picture.subplots()])
    for metric, label in labels.items():
        colour, style = styles[metric]
        axes.plot(runs.index, runs[metric], style, marker=".", color=colour, label=label)
    if baseline is not None:
        label = f"{labels[headline]} of the baseline"
        axes.axhline(baseline, color=colours.HEADLINE, linestyle=":", label=label)
    axes.set_ylim(0, 1.03)
    label_axes(axes, setting, "score", "y")
    if ax is None:
        picture.legend(loc="outside right center", frameon=False)
    else:
        axes.legend()
    return picture
