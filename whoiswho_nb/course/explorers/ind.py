"""The IND explorers: a ranking to reorder, and a threshold along its two curves."""

from collections.abc import Collection
from typing import Any

import ipywidgets as widgets
import traitlets

from whoiswho_nb.course.explorers.panel import Explorer, View, slider, with_dots
from whoiswho_nb.course.pictures.ind import Scores, order_of, read_profile, thresholds
from whoiswho_nb.course.templates import render
from whoiswho_nb.scoring import ind
from whoiswho_nb.showing.canvas import Picture
from whoiswho_nb.showing.close_ups import draw_curves
from whoiswho_nb.showing.explain import ind_author
from whoiswho_nb.showing.notation import Equation, Explanation, Over
from whoiswho_nb.words import percent
from whoiswho_nb.workbench.parts import button, dropdown, row

# From the most suspicious papers to the least. The papers of one inner list tie.
Ranking = list[list[str]]


class _Order(traitlets.HasTraits):
    """A ranking that an explorer can watch and reset, as it does a control."""

    value: Any = traitlets.List()


def _ranking(scores: Scores) -> Ranking:
    return [[p for p in scores if scores[p] == score] for score in sorted(set(scores.values()))]


def _strip(caption: str, ranking: Ranking, outliers: Scores, shaded: Collection[int]) -> str:
    """The papers in a row. Those that tie share a column."""
    kinds = [{"outlier" if paper in outliers else "normal" for paper in tied} for tied in ranking]
    rows = [(k, [k if k in own else "" for own in kinds]) for k in ("outlier", "normal")]
    return render("grid", caption, map(" = ".join, ranking), rows, shaded)


def moved(ranking: Ranking, paper: str, step: int) -> Ranking:
    """The ranking with `paper` a step of -1 or 1 further: out of its tie, or else past a neighbour.

    >>> moved([["a", "x"], ["b"]], "x", 1), moved([["a", "x"], ["b"]], "b", -1)
    ([['a'], ['x'], ['b']], [['b'], ['a', 'x']])
    """
    places: dict[str, float] = {p: place for place, tied in enumerate(ranking) for p in tied}
    places[paper] += step * (1.5 if [paper] in ranking else 0.5)
    return _ranking(places)


def ranking_explorer(normal: Scores, outliers: Scores) -> Explorer:
    """Reorder one author's papers, given as {paper: score}, and watch AUC and AP."""
    normal, outliers = read_profile(normal, outliers)
    order = _Order(value=_ranking({**normal, **outliers}))
    in_hand = dropdown("Paper", [*normal, *outliers], value=next(iter(outliers)))

    def view() -> View:
        place = {paper: place for place, tied in enumerate(order.value) for paper in tied}
        steps = thresholds({p: place[p] for p in normal}, {p: place[p] for p in outliers})
        metrics, equations = ind.metrics(ind.rank(steps)), ind_author(steps, len(outliers))[0][:2]
        pairs = [(o, [order_of(place[n], place[o]) for n in normal]) for o in outliers]
        picture = _strip("Most suspicious first", order.value, outliers, [place[in_hand.value]])
        picture += render("grid", "Each outlier against each normal paper", normal, pairs)
        shares = {"AUC": metrics["auc"], "average precision": metrics["map"]}
        return View(shares, Explanation("", equations), picture)

    def move(step: int) -> None:
        order.value = moved(order.value, in_hand.value, step)

    controls = row(
        in_hand,
        button("← More suspicious", lambda: move(-1)),
        button("Less suspicious →", lambda: move(1)),
        button("Reverse all", lambda: setattr(order, "value", order.value[::-1])),
    )
    return Explorer(view, [order, in_hand], controls)


def curve_explorer(normal: Scores, outliers: Scores) -> Explorer:
    """Move a threshold along the ROC and precision-recall curves of one author's scores."""
    normal, outliers = read_profile(normal, outliers)
    scores, steps = {**normal, **outliers}, thresholds(normal, outliers)
    chart = Picture("The ROC curve, and the precision-recall curve.", 2.3)
    roc, precision_recall = chart.subplots(1, 2)
    draw_curves(roc, precision_recall, steps)
    options = [(f"{score:.15g}", n) for n, score in enumerate(sorted(set(scores.values())))]
    bar, image = slider("Threshold", widgets.SelectionSlider, options=options), chart.as_html()

    def view() -> View:
        caught, false_alarms = steps.outliers_up_to[bar.value], steps.normal_up_to[bar.value]
        rate, recall, precision = (curve[bar.value] for curve in ind.curves(steps))
        equations: list[Equation] = [
            ["Outliers flagged (recall)", Over(caught, len(outliers)), percent(recall)],
            ["Normal papers flagged", Over(false_alarms, len(normal)), percent(rate)],
            ["Precision", Over(caught, caught + false_alarms), percent(precision)],
        ]
        heading = f"Flagging every paper that scores {options[bar.value][0]} or less"
        caption = "Lowest score first. Papers in the shade are flagged"
        picture = _strip(caption, _ranking(scores), outliers, range(bar.value + 1))
        picture += with_dots(image, [(roc, rate, recall), (precision_recall, recall, precision)])
        shares = {"recall": recall, "precision": precision}
        return View(shares, Explanation(heading, equations), picture)

    return Explorer(view, [bar], bar)
