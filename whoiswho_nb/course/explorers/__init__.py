"""The course's five explorers."""

from collections.abc import Mapping, Sequence
from typing import Any

import ipywidgets as widgets
import traitlets

from whoiswho_nb.course.explorers import ind_scenes as ind
from whoiswho_nb.course.explorers import rnd_scenes as rnd
from whoiswho_nb.course.explorers import snd_scenes as snd
from whoiswho_nb.course.explorers.panel import Explorer
from whoiswho_nb.widgets.parts import button, dropdown, row

_ALONE = "alone"


class _Order(traitlets.HasTraits):
    """A list of papers that an explorer can watch and reset, as it does a control."""

    value: Any = traitlets.List()


def _slider(label: str, kind: Any = widgets.IntSlider, **options: Any) -> Any:
    layout, style = {"width": "min(100%, 400px)"}, {"description_width": "140px"}
    return kind(description=label, layout=layout, style=style, **options)


def pair_explorer(authors: snd.Groups, clusters: snd.Groups) -> Explorer:
    """Move one name's papers between clusters, and watch the pairs and the formulas."""
    snd.score_name(authors, clusters)  # refuses bad input while an error can still be raised
    labels = [str(number + 1) for number in range(max(len(clusters), len(authors)) + 2)]
    start = {paper: labels[index] for index, papers in enumerate(clusters) for paper in papers}
    menus = {p: dropdown(str(p), [*labels, _ALONE], value=start[p]) for own in authors for p in own}

    def read() -> object:
        groups = [[p for p, menu in menus.items() if menu.value == label] for label in labels]
        groups += [[paper] for paper, menu in menus.items() if menu.value == _ALONE]
        return snd.score_name(authors, groups)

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
    sliders = [
        _slider("All new papers", value=total, min=1, max=rnd.MOST_PAPERS),
        _slider("Truly the author's", value=true, min=1, max=rnd.MOST_PAPERS),
        _slider("Given to the author", value=given, max=rnd.MOST_PAPERS),
        _slider("Given and correct", value=correct, max=rnd.MOST_PAPERS),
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
    for slider in sliders:
        slider.observe(moved, "value")
    explorer = Explorer(rnd.FourCounts(), sliders, row(*sliders), lambda: counts().scored())
    return explorer


def threshold_explorer(
    truth: Mapping[str, Sequence[str]], guesses: Sequence[tuple[str, str, float]]
) -> Explorer:
    """Leave RND guesses, each (paper, author, confidence from 0 to 1), unassigned below a bar."""
    slider = _slider("Least confidence", widgets.FloatSlider, max=1, step=0.05)
    scene = rnd.AssignmentThreshold(truth, guesses)

    def read() -> object:
        # Steps add up with float error, which must not drop a guess just at the threshold.
        threshold = round(slider.value, 6)
        return threshold, scene.scored(threshold)

    return Explorer(scene, [slider], slider, read)


def ranking_explorer(normal: ind.Scores, outliers: ind.Scores) -> Explorer:
    """Reorder one author's papers, given as {paper: score}, and watch AUC and AP."""
    scores = {**normal, **outliers}
    order = _Order(value=sorted(scores, key=scores.__getitem__))
    in_hand = dropdown("Paper", list(scores), value=next(iter(outliers)))

    def move(step: int) -> None:
        others = [paper for paper in order.value if paper != in_hand.value]
        place = max(0, order.value.index(in_hand.value) + step)
        order.value = [*others[:place], in_hand.value, *others[place:]]

    controls = row(
        in_hand,
        button("← More suspicious", lambda: move(-1)),
        button("Less suspicious →", lambda: move(1)),
        button("Reverse all", lambda: setattr(order, "value", order.value[::-1])),
    )
    scene = ind.Reordering(normal, outliers)
    return Explorer(scene, [order, in_hand], controls, lambda: (order.value, in_hand.value))


def curve_explorer(normal: ind.Scores, outliers: ind.Scores) -> Explorer:
    """Move a threshold along the ROC and precision-recall curves of one author's scores."""
    scene = ind.CurveThreshold(normal, outliers)
    options = [(f"{threshold:g}", index) for index, threshold in enumerate(scene.thresholds)]
    slider = _slider("Threshold", widgets.SelectionSlider, options=options)
    return Explorer(scene, [slider], slider, lambda: slider.value)
