"""A comparison's pictures: two models unit by unit, or many on one scale."""

from textwrap import fill

import numpy as np
from matplotlib.ticker import PercentFormatter

from whoiswho_nb.comparing.pairs import Compared, changes, from_to, leaderboard
from whoiswho_nb.comparing.wording import heading, verdict
from whoiswho_nb.core.phrases import percent, points, quote
from whoiswho_nb.views import colours
from whoiswho_nb.views.canvas import Picture, drawable, drawing_on, label_axes, literal, steps

MOST_LABELLED = 30


def differences(compared: Compared, before: str, after: str, ax: object) -> Picture:
    """The change from one model to another on each unit, sorted."""
    pair, unit = from_to(compared, before, after), compared.unit
    picture = Picture(
        f"The change from {quote(before)} to {quote(after)} on each {unit}, sorted. Overall it is "
        f"{points(pair['change'])} points. {verdict(compared)}",
        3.6,
    )
    picture, (axes,) = drawing_on(ax, picture, [picture.subplots()])
    change = 100 * changes(compared, before, after)["change"]
    if len(change) <= MOST_LABELLED:
        axes.bar(range(len(change)), change, color=colours.HEADLINE)
        style = literal(rotation=60, ha="right", rotation_mode="anchor", fontsize=8)
        axes.set_xticks(range(len(change)), [drawable(key, 12) for key in change.index], **style)
    else:
        axes.fill_between(*steps(np.arange(len(change) + 1), change), color=colours.HEADLINE, lw=0)
    axes.axhline(0, color=colours.INK, linewidth=0.8)
    overall = f"overall {points(pair['change'])}"
    axes.axhline(100 * pair["change"], color=colours.INK, linestyle="--", label=overall)
    if np.isfinite(pair["low"]):
        interval = f"95% interval {points(pair['low'])} to {points(pair['high'])}"
        low, high = 100 * pair["low"], 100 * pair["high"]
        axes.axhspan(low, high, color=colours.NEUTRAL, zorder=0, label=interval)
    axes.legend(loc="best", fontsize=9, framealpha=0.9)
    sides = f"above 0: {drawable(after, 24)} is better; below 0: {drawable(before, 24)}"
    axes.set_title(f"{fill(heading(compared), 90)}\n{sides}", **literal(fontsize=10))
    label_axes(axes, f"{unit}s, sorted by change", "change (points)")
    return picture


def dot_plot(compared: Compared, ax: object) -> Picture:
    """Each model's score with its interval, best first."""
    board, about = leaderboard(compared), compared.about
    scores, rows = board[about.headline], range(len(board))
    alt = f"Each model's score with its 95% interval, best first. {verdict(compared)}"
    picture = Picture(alt, 1.3 + 0.26 * len(board))
    picture, (axes,) = drawing_on(ax, picture, [picture.subplots()])
    axes.hlines(rows, board["from"], board["to"], color=colours.MUTED, linewidth=3)
    axes.plot(scores, rows, "o", color=colours.HEADLINE)
    labels = [f"{drawable(str(model), 28)}  {percent(score)}" for model, score in scores.items()]
    axes.set_yticks(rows, labels, **literal(fontsize=9))
    axes.set_ylim(len(board) - 0.4, -0.6)
    axes.set_title(fill(heading(compared), 70), fontsize=10)
    label_axes(axes, f"{about.title}, with its 95% interval", "model, best first")
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    return picture
