"""The course's five explorers."""

import warnings
from collections.abc import Mapping, Sequence
from typing import Any

import ipywidgets as widgets
import numpy as np
import traitlets

from whoiswho_nb.course.explorers import ind_scenes as ind
from whoiswho_nb.course.explorers import rnd_scenes as rnd
from whoiswho_nb.course.explorers import snd_scenes as snd
from whoiswho_nb.course.explorers.panel import Explorer
from whoiswho_nb.errors import InputError
from whoiswho_nb.workbench.parts import button, dropdown, row

_ALONE = "alone"


class _Order(traitlets.HasTraits):
    """A ranking that an explorer can watch and reset, as it does a control."""

    value: Any = traitlets.List()


def _slider(label: str, kind: Any = widgets.IntSlider, **options: Any) -> Any:
    layout, style = {"width": "min(100%, 400px)"}, {"description_width": "140px"}
    return kind(description=label, layout=layout, style=style, **options)


def pair_explorer(authors: snd.Groups, clusters: snd.Groups) -> Explorer:
    """Move one name's papers between clusters, and watch the pairs and the formulas."""
    name = snd.read_name(authors, clusters)
    authors = [np.array(name.papers)[name.author == n].tolist() for n in np.unique(name.author)]
    labels = [str(n + 1) for n in range(max(name.cluster.max() + 1, len(authors)) + 2)]
    starts = zip(name.papers, name.cluster, strict=True)
    menus = {paper: dropdown(paper, [*labels, _ALONE], value=labels[n]) for paper, n in starts}

    def read() -> object:
        chosen = np.array([menu.index for menu in menus.values()])
        # The last choice leaves a paper alone, in a cluster of its own.
        return name._replace(cluster=chosen + (chosen == len(labels)) * np.arange(len(chosen)))

    def put_all(label: str) -> None:
        with explorer.one_update():
            for menu in menus.values():
                menu.value = label

    by_author = [
        row(widgets.HTML(f"<b>By {snd.letter(author)}</b>&emsp;"), *(menus[paper] for paper in own))
        for author, own in enumerate(authors)
    ]
    presets = row(
        widgets.HTML("Choose each paper's predicted cluster, or try:"),
        button("One cluster", lambda: put_all(labels[0])),
        button("All alone", lambda: put_all(_ALONE)),
    )
    controls = widgets.VBox([presets, row(*by_author)])
    explorer = Explorer(snd.PairGrid(authors), list(menus.values()), controls, read)
    return explorer


def counts_explorer(
    total: int = 100, true: int = 12, given: int = 10, correct: int = 8
) -> Explorer:
    """Set one RND author's four counts. Each slider ends where the others make it impossible."""
    if total > rnd.MOST_PAPERS:
        raise InputError(f"This explorer draws at most {rnd.MOST_PAPERS:,} papers, not {total:,}.")
    scene = rnd.FourCounts(total)
    sliders = [
        _slider("All new papers", value=total, min=1, max=scene.room),
        _slider("Truly the author's", value=true, min=1, max=scene.room),
        _slider("Given to the author", value=given, max=scene.room),
        _slider("Given and correct", value=correct, max=scene.room),
    ]

    def counts() -> rnd.Counts:
        return rnd.Counts(*(slider.value for slider in sliders))

    def keep_possible(_change: object = None) -> None:
        sliders[1].max = sliders[2].max = sliders[0].value
        low, high = counts().possible_correct()
        if low <= high:  # else a slider above is still on its way, and calls again
            sliders[3].min = min(low, sliders[3].min)
            sliders[3].max, sliders[3].min = high, low

    def moved(_change: object) -> None:
        with explorer.one_update():
            keep_possible()

    keep_possible()
    if counts() != (total, true, given, correct):
        changed = ", ".join(f"{name}={count}" for name, count in counts()._asdict().items())
        warnings.warn(f"Those counts cannot all hold. The explorer has {changed}.", stacklevel=2)
    for slider in sliders:
        slider.observe(moved, "value")
    explorer = Explorer(scene, sliders, row(*sliders), lambda: counts().of_two_authors())
    return explorer


def threshold_explorer(truth: Mapping[str, Any], guesses: Sequence[rnd.Guess]) -> Explorer:
    """Leave RND guesses, each (paper, author, confidence), unassigned below a bar."""
    scene = rnd.AssignmentThreshold(truth, guesses)
    low, high = scene.span
    slider = _slider(
        "Least confidence",
        widgets.FloatSlider,
        value=low,
        min=low,
        max=high,
        step=(high - low) / 20,
    )

    def read() -> object:
        # Steps add up with float error, which must not drop a guess just at the threshold.
        threshold = round(slider.value, 6)
        return threshold, scene.counts(threshold)

    return Explorer(scene, [slider], slider, read)


def ranking_explorer(normal: ind.Scores, outliers: ind.Scores) -> Explorer:
    """Reorder one author's papers, given as {paper: score}, and watch AUC and AP."""
    scene = ind.Reordering(normal, outliers)
    order = _Order(value=scene.start)
    in_hand = dropdown("Paper", [*scene.normal, *scene.outliers], value=next(iter(scene.outliers)))

    def move(step: int) -> None:
        order.value = ind.moved(order.value, in_hand.value, step)

    controls = row(
        in_hand,
        button("← More suspicious", lambda: move(-1)),
        button("Less suspicious →", lambda: move(1)),
        button("Reverse all", lambda: setattr(order, "value", order.value[::-1])),
    )
    return Explorer(scene, [order, in_hand], controls, lambda: (order.value, in_hand.value))


def curve_explorer(normal: ind.Scores, outliers: ind.Scores) -> Explorer:
    """Move a threshold along the ROC and precision-recall curves of one author's scores."""
    scene = ind.CurveThreshold(normal, outliers)
    options = [(f"{threshold:.15g}", index) for index, threshold in enumerate(scene.thresholds)]
    slider = _slider("Threshold", widgets.SelectionSlider, options=options)
    return Explorer(scene, [slider], slider, lambda: slider.value)
