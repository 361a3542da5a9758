"""Still pictures for the lessons. Each takes what the lesson has computed, and only draws it."""

import html
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import comb
from string import ascii_uppercase
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.patches import FancyBboxPatch, Rectangle

from whoiswho_nb.showing import colours, markup
from whoiswho_nb.showing.canvas import Picture, drawable, label_axes, literal
from whoiswho_nb.showing.close_ups import CLASSES
from whoiswho_nb.words import counted, percent

Groups = Sequence[Sequence[str]]

_SERIES = ((colours.HEADLINE, ""), (colours.NEUTRAL, "///"), ("white", "..."))


def grouping(authors: Groups, clusters: Groups) -> Picture:
    """One name's papers in a box for each author, and again in a box for each cluster."""
    author_of = {p: a for a, own in zip(ascii_uppercase, authors, strict=False) for p in own}
    rows = {
        "truth": {f"author {a}": own for a, own in zip(ascii_uppercase, authors, strict=False)},
        "prediction": {f"cluster {number}": own for number, own in enumerate(clusters, 1)},
    }
    told = (f"{label} has {', '.join(own)}" for row in rows.values() for label, own in row.items())
    picture = Picture(f"Papers in boxes: {'; '.join(told)}.", 2.3)
    axes = picture.subplots()
    for y, (side, row) in zip((1.5, 0.0), rows.items(), strict=True):
        axes.text(-1, y, side, ha="right", va="center", weight="bold")
        x = 0.0
        for label, own in row.items():
            corner, size = (x - 0.45, y - 0.35), (len(own) - 0.1, 0.7)
            axes.add_patch(FancyBboxPatch(corner, *size, "round,pad=0.06", color=colours.NEUTRAL))
            axes.text(x - 0.45, y + 0.52, label, fontsize=9)
            for place, paper in enumerate(own):
                axes.text(x + place, y, drawable(paper, 3), **literal(ha="center", fontsize=12))
                by = f"by {author_of[paper]}"
                axes.text(x + place, y - 0.28, by, ha="center", fontsize=8)
            x += len(own) + 0.6
    width = len(author_of) + 0.6 * max(len(authors), len(clusters))
    axes.set(xlim=(-1 - width / 5, width - 0.5), ylim=(-0.55, 2.3))
    axes.set_axis_off()
    return picture


def contingency(table: pd.DataFrame) -> Picture:
    """A table of authors against clusters with its totals, and the pairs within every count."""
    cells = table.to_numpy()
    height, width = cells.shape
    parts: dict[str, tuple[str, Iterable[Any]]] = {
        "cells: {} correct pairs": (colours.CORRECT, np.ndenumerate(cells)),
        "column totals: {} predicted pairs": (
            colours.PRECISION,
            (((height + 0.15, column), n) for column, n in enumerate(cells.sum(axis=0))),
        ),
        "row totals: {} true pairs": (
            colours.RECALL,
            (((row, width + 0.1), n) for row, n in enumerate(cells.sum(axis=1))),
        ),
    }
    picture = Picture(height=1.2 + 0.55 * height)
    axes, legend = picture.subplots(), {}
    for meaning, (colour, counts) in parts.items():
        pairs = 0
        for (y, x), papers in counts:
            box = Rectangle((x - 0.48, y - 0.46), 0.96, 0.92, facecolor=colour, alpha=0.3)
            axes.add_patch(box)
            axes.text(x, y - 0.03, str(papers), ha="center", fontsize=12, weight="bold")
            axes.text(x, y + 0.3, counted(comb(papers, 2), "pair"), ha="center", fontsize=9)
            pairs += comb(papers, 2)
        legend[meaning.format(pairs)] = box
    axes.set_xticks([*range(width), width + 0.1], [*table.columns, "total"], **literal())
    axes.set_yticks([*range(height), height + 0.15], [*table.index, "total"], **literal())
    axes.set(xlim=(-0.5, width + 0.6), ylim=(height + 0.65, -0.5), frame_on=False)
    axes.tick_params(length=0, labeltop=True, labelbottom=False)
    picture.legend(legend.values(), list(legend), loc="outside right center", frameon=False)
    picture.alt = f"Authors against clusters, with totals. {'; '.join(legend).capitalize()}."
    return picture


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
        style: dict[str, Any] = {"color": colour, "hatch": hatch, "edgecolor": colours.HEADLINE}
        drawn = axes.barh(places, column, thickness, label=str(name), **style)
        axes.bar_label(drawn, list(map(percent, column)), padding=4, fontsize=9)
    axes.set_yticks(range(len(shares)), list(map(str, shares.index)), **literal())
    axes.set(xlim=(0, 1.12), xticks=np.linspace(0, 1, 5))
    axes.invert_yaxis()
    label_axes(axes, label, "", "x")
    picture.legend(loc="outside right center", frameon=False)
    return picture


def profiles(truth: Mapping[str, Any], prediction: Mapping[str, Mapping[str, float]]) -> Picture:
    """Each author's papers on one axis of scores. Tied papers are stacked."""
    picture = Picture(height=1.0 + 0.75 * len(truth))
    axes, told, legend = picture.subplots(), [], {}
    for row, (author, profile) in enumerate(truth.items()):
        axes.axhline(row, color=colours.NEUTRAL, zorder=0)
        scores = prediction[author]
        papers = sorted(profile["normal_data"] + profile["outliers"], key=scores.__getitem__)
        for paper in papers:
            meaning, colour, marker = CLASSES[paper in profile["outliers"]]
            tied = [other for other in papers if scores[other] == scores[paper]]
            y = row + (tied.index(paper) - (len(tied) - 1) / 2) * min(0.25, 0.8 / len(tied))
            legend[meaning] = axes.scatter(scores[paper], y, 70, color=colour, marker=marker)
            beside = literal(textcoords="offset points", va="center", fontsize=9)
            axes.annotate(drawable(paper, 4), (scores[paper], y), (7, 0), **beside)
        told.append(f"{author}: {', '.join(papers)} (outliers {', '.join(profile['outliers'])})")
    axes.set_yticks(range(len(truth)), list(map(drawable, truth)), **literal())
    axes.set_ylim(len(truth) - 0.45, -0.55)
    label_axes(axes, "score (most suspicious on the left)", "")
    picture.legend(legend.values(), list(legend), loc="outside right center", frameon=False)
    picture.alt = f"Papers on an axis of scores, from the lowest. {'; '.join(told)}."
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


@dataclass(frozen=True, repr=False)
class Folded:
    """An output that stays shut until it is clicked, so that a question can stand above it."""

    content: Any
    label: str = "Answer the question first, then click here"

    def __repr__(self) -> str:
        return f"{self.label}:\n{self.content!r}"

    def _repr_html_(self) -> str:
        if isinstance(self.content, Picture):
            inner = self.content.as_html()
        elif hasattr(self.content, "_repr_html_"):
            inner = self.content._repr_html_()
        else:
            inner = markup.box(f"<pre>{html.escape(str(self.content))}</pre>")
        return f"<details><summary>{markup.escape(self.label)}</summary>{inner}</details>"
