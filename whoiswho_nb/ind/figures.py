"""IND pictures."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from whoiswho_nb.core.phrases import percent, quote
from whoiswho_nb.ind.analysis import curves
from whoiswho_nb.ind.measure import ScoredProfiles
from whoiswho_nb.views import colours
from whoiswho_nb.views.canvas import Picture, drawable, drawing_on, label_axes, literal, steps
from whoiswho_nb.views.skyline import skyline

# is_outlier: (label, colour, marker)
CLASSES = {False: ("normal", colours.NORMAL, "o"), True: ("outlier", colours.OUTLIER, "v")}
# With its height given, a title is placed without measuring every tick.
_TITLE: dict[str, Any] = {"fontsize": 10, "y": 1.0}


def overview(scored: ScoredProfiles, ax: object) -> Picture:
    """The total, as one bar for each author. `ax` is as in `Result.plot`."""
    average_precision = ("map", "AP (outliers as positives)", colours.PRECISION)
    return skyline(scored, [("auc", "AUC", colours.HEADLINE), average_precision], ax)


def draw_curves(roc: Axes, precision_recall: Axes, scored: ScoredProfiles, index: int) -> None:
    """Both curves, shaded so that the areas are the AUC and the average precision."""
    points, rankings = curves(scored, index), scored.rankings
    false_alarms, recall = np.append(0, points.false_alarm_rate), np.append(0, points.recall)
    for axes, line, colour in (
        (roc, (false_alarms, recall), colours.HEADLINE),
        (precision_recall, steps(recall, points.precision), colours.PRECISION),
    ):
        axes.fill_between(*line, color=colour, alpha=0.2, linewidth=0)
        axes.plot(*line, color=colour)
        axes.set(xlim=(-0.04, 1.04), ylim=(-0.05, 1.06), xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])
    roc.plot([0, 1], [0, 1], color=colours.HEADLINE, linestyle=":", linewidth=1)
    roc.set_title(f"ROC curve: AUC {percent(rankings.auc[index])}", **_TITLE)
    label_axes(roc, "normal papers flagged", "outliers flagged (recall)", "xy")
    precision_recall.set_title(
        f"Precision-recall curve: AP {percent(rankings.map[index])}", fontsize=10
    )
    label_axes(precision_recall, "outliers flagged (recall)", "precision", "xy")


def _blank(has_auc: bool) -> Picture:
    # Fixed margins draw twice as fast, and the labels here never change.
    picture = Picture("", 4.8 if has_auc else 2, layout=None)
    mosaic: Any = [["ranking"] * 2, ["roc", "pr"]] if has_auc else [["ranking"]]
    margins = {"left": 0.11, "right": 0.97, "hspace": 0.5, "wspace": 0.3}
    margins |= {"top": 0.93, "bottom": 0.11} if has_auc else {"top": 0.84, "bottom": 0.26}
    picture.subplot_mosaic(mosaic, height_ratios=[1, 2.6][: len(mosaic)], gridspec_kw=margins)
    return picture


def _wiped(picture: Picture) -> Picture:
    marks = [mark for axes in picture.axes for mark in (*axes.lines, *axes.collections)]
    for mark in (*marks, *picture.texts):
        mark.remove()
    return picture


def detail(scored: ScoredProfiles, index: int, ax: object) -> Picture:
    """One author's ranking, with its ROC and precision-recall curves.

    `ax` can be an earlier picture of this kind, to draw on: building axes takes half of the time.
    """
    aligned = scored.aligned
    key, own, has_auc = scored.keys[index], aligned.span(index), scored.weight[index] > 0
    is_outlier, scores = aligned.is_outlier[own], aligned.scores[own]
    size = f"{(~is_outlier).sum():,} normal, {is_outlier.sum():,} outlying"
    alt = (
        f"The ranking of the papers of {quote(key)} ({size}), with its ROC and "
        "precision-recall curves."
    )
    order = ["roc", "pr", "ranking"] if has_auc else ["ranking"]
    earlier, ax = (ax, None) if isinstance(ax, Picture) else (None, ax)
    picture = _wiped(earlier) if earlier and len(earlier.axes) == len(order) else _blank(has_auc)
    picture.alt, own_axes = alt, {panel.get_label(): panel for panel in picture.axes}
    picture, panels = drawing_on(ax, picture, [own_axes[panel] for panel in order])
    axes = dict(zip(order, panels, strict=True))

    # Tied papers share their mean rank, so that the picture claims no order among them.
    ranks, absent = pd.Series(scores).rank(), np.isinf(scores)
    for flag, (_, colour, marker) in CLASSES.items():
        x = ranks[is_outlier == flag]
        shape, area = (marker, 45) if len(ranks) <= 80 else ("|", 250)
        axes["ranking"].scatter(x, np.full(len(x), int(flag)), area, color=colour, marker=shape)
    axes["ranking"].set_yticks([0, 1], [label for label, _, _ in CLASSES.values()])
    axes["ranking"].set(ylim=(-0.6, 1.6), xlim=(0.5 - len(ranks) / 50, 0.5 + 1.02 * len(ranks)))
    axes["ranking"].locator_params(axis="x", integer=True, nbins=5)
    penalized = f", {absent.sum():,} absent and penalized" if absent.any() else ""
    axes["ranking"].set_title(
        f"{drawable(key, 30)}: {size}{penalized}", **literal(**_TITLE | {"fontsize": 11})
    )
    label_axes(axes["ranking"], "rank (1 = most suspicious; tied papers share a rank)", "truth")
    if has_auc:
        draw_curves(axes["roc"], axes["pr"], scored, index)
    return picture
