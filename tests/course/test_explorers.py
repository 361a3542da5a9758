import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import press
from whoiswho_nb import course

GROUPS = [list("abc"), list("de")], [list("ab"), list("cde")]
SCORES = {"a": 0.9, "b": 0.4}, {"x": 0.5, "y": 0.1}
GUESSES = {"A": list("abc")}, [("a", "A", 0.93), ("z", "A", 0.42), ("b", "A", 0.17)]


def shown(explorer):
    parts = [*explorer.inputs, explorer.readout, explorer.picture, explorer.formulas]
    return [part.value for part in parts]


@pytest.mark.slow
@settings(max_examples=15)
@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 120)), max_size=6))
def test_impossible_counts_cannot_be_set_and_reset_undoes_any(moves):
    explorer = course.counts_explorer()
    start = shown(explorer)
    for index, value in moves:
        explorer.inputs[index].value = value
        total, true, given_papers, correct = (slider.value for slider in explorer.inputs)
        assert correct <= min(true, given_papers) and true + given_papers - correct <= total
        assert f"{correct / true:.2%}" in explorer.formulas.value
    press(explorer, "Reset")
    assert shown(explorer) == start


@pytest.mark.parametrize(
    ("make", "arguments", "values", "readout"),
    [
        (course.pair_explorer, GROUPS, ["1"] * 5, "Recall <b>100.00%</b> (up from 50.00%)"),
        (course.threshold_explorer, GUESSES, [0.5], "Recall <b>33.33%</b> (down from 66.67%)"),
        (course.ranking_explorer, SCORES, [list("xyab"), "b"], "AUC <b>100.00%</b> (up from 75"),
        (course.curve_explorer, SCORES, [2], "Precision <b>66.67%</b> (down from 100.00%)"),
    ],
)
def test_the_readout_follows_and_reset_restores_everything(make, arguments, values, readout):
    explorer = make(*arguments)
    start = shown(explorer)
    for control, value in zip(explorer.inputs, values, strict=True):
        control.value = value
    assert readout in explorer.readout.value and explorer.picture.value not in start
    press(explorer, "Reset")
    assert shown(explorer) == start


def test_the_threshold_curves_are_steps_at_the_guesses():
    curves = course.threshold_explorer(*GUESSES).live.figure.axes[1]
    (recall,) = (line for line in curves.lines if line.get_label() == "recall")
    assert recall.get_xdata().tolist() == [0, 0.17, 0.17, 0.42, 0.42, 0.93, 0.93, 1]
    assert recall.get_ydata() == pytest.approx(np.repeat([2, 1, 1, 0], 2) / 3)


def test_groups_are_marked():
    def labels(axes):
        return [text.get_text() for text in axes.texts if text.get_weight() == "bold"]

    authors, clusters = course.pair_web(GROUPS[0], [list("ac"), list("bde")]).axes
    assert (labels(authors), labels(clusters)) == (["A", "B"], ["1", "2", "1", "2"])
    assert labels(course.pair_explorer(*GROUPS).live.figure.axes[0]) == ["by A", "by B"]


def test_a_sweep_names_the_first_setting_at_which_the_headline_metric_peaks():
    runs = pd.DataFrame({"recall": [0.9, 0.5, 0.4, 0.1], "f1": [0.2, 0.6, 0.6, 0.1]}, [5, 6, 7, 8])
    assert "F1 peaks at 60.00%, at 6." in course.sweep_chart(runs, "depth").alt
