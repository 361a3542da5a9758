"""IND pictures."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from whoiswho_nb.analysis.ind import Curves, curves, given_scores
from whoiswho_nb.messages import percent, quote
from whoiswho_nb.metrics.ind import Author, Ranking
from whoiswho_nb.metrics.scored import Scored
from whoiswho_nb.views import colours
from whoiswho_nb.views.figures.canvas import Picture, drawable, label_axes, literal
from whoiswho_nb.views.figures.skyline import skyline

# is_outlier: (label, colour, marker)
CLASSES = {False: ("normal", colours.NORMAL, "o"), True: ("outlier", colours.OUTLIER, "v")}


def overview(scored: Scored[Author]) -> Picture:
    average_precision = ("map", "AP (outliers as positives)", colours.PRECISION)
    return skyline(scored, [("auc", "AUC", colours.HEADLINE), average_precision])


def draw_curves(roc: Axes, precision_recall: Axes, points: Curves, ranking: Ranking) -> None:
    """Both curves, shaded so that the areas are the AUC and the average precision."""
    false_alarms, recall = np.append(0, points.false_alarm_rate), np.append(0, points.recall)
    steps = np.repeat(recall, 2)[1:-1], np.repeat(points.precision, 2)
    for axes, line, colour in (
        (roc, (false_alarms, recall), colours.HEADLINE),
        (precision_recall, steps, colours.PRECISION),
    ):
        axes.fill_between(*line, color=colour, alpha=0.2, linewidth=0)
        axes.plot(*line, color=colour)
        axes.set(xlim=(-0.04, 1.04), ylim=(-0.05, 1.06), xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])
    roc.plot([0, 1], [0, 1], color=colours.HEADLINE, linestyle=":", linewidth=1)
    roc.set_title(f"ROC curve: AUC {percent(ranking.auc)}", fontsize=10)
    label_axes(roc, "normal papers flagged", "outliers flagged (recall)", "xy")
    precision_recall.set_title(f"Precision-recall curve: AP {percent(ranking.map)}", fontsize=10)
    label_axes(precision_recall, "outliers flagged (recall)", "precision", "xy")


def detail(scored: Scored[Author], key: str) -> Picture:
    author = scored.groups[key]
    ranking = author.ranking
    size = f"{ranking.normal:,} normal, {ranking.outliers:,} outlying"
    picture = Picture(
        f"The ranking of the papers of {quote(key)} ({size}), with its ROC and "
        "precision-recall curves.",
        4.8 if ranking.weight else 2,
    )
    mosaic: Any = [["ranking"] * 2, ["roc", "pr"]] if ranking.weight else [["ranking"]]
    axes = picture.subplot_mosaic(mosaic, height_ratios=[1, 2.6][: len(mosaic)])

    # Tied papers share their mean rank, so that the picture claims no order among them.
    ordered = np.sort(author.scores)
    ranks = sum(ordered.searchsorted(author.scores, side) for side in ("left", "right")) / 2 + 0.5
    absent = np.isnan(given_scores(scored, author))
    for flag, (_, colour, marker) in CLASSES.items():
        own = np.asarray(ranks)[author.is_outlier == flag]
        shape, area = (marker, 45) if len(ordered) <= 80 else ("|", 250)
        axes["ranking"].scatter(own, np.full(len(own), int(flag)), area, color=colour, marker=shape)
    axes["ranking"].set_yticks([0, 1], [label for label, _, _ in CLASSES.values()])
    axes["ranking"].set_ylim(-0.6, 1.6)
    axes["ranking"].locator_params(axis="x", integer=True)
    penalized = f", {absent.sum():,} absent and penalized" if absent.any() else ""
    axes["ranking"].set_title(f"{drawable(key, 30)}: {size}{penalized}", **literal(fontsize=11))
    label_axes(axes["ranking"], "rank (1 = most suspicious; tied papers share a rank)", "truth")
    if ranking.weight:
        draw_curves(axes["roc"], axes["pr"], curves(author.is_outlier, author.scores), ranking)
    return picture
