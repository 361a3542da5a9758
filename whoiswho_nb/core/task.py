"""What a task's folder provides."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

import pandas as pd

from whoiswho_nb.core.aligned import About, Aligned, Options
from whoiswho_nb.core.notes import Note
from whoiswho_nb.core.scored import Scored
from whoiswho_nb.core.sides import Floats, Ints, Side

if TYPE_CHECKING:  # only names of types: nothing here runs code of a later layer
    from whoiswho_nb.inputs.documents import Document
    from whoiswho_nb.inputs.forms import Form
    from whoiswho_nb.views.notation import Equation

Truth = TypeVar("Truth", bound=Side)
Prediction = TypeVar("Prediction", bound=Side)
TaskAligned = TypeVar("TaskAligned", bound=Aligned)
TaskScored = TypeVar("TaskScored", bound=Scored)


class Submission(NamedTuple):
    """A checked prediction. `content` is it in the shape that the organisers' scorer reads."""

    prediction: Side
    problems: list[Note]
    notes: list[Note]
    content: dict[str, Any]

    @classmethod
    def of(cls, aligned: Aligned, prediction: Side, content: dict[str, Any]) -> Submission:
        """From a prediction aligned with the unlabelled input. What it lacks is a problem."""
        problems = [note for absent in aligned.absent for note in absent.note("absent")]
        notes = [note for note in aligned.input_notes if note.code != "repeated_in_truth"]
        return cls(prediction, problems, notes, content)


class CloseUp(NamedTuple):
    """How the workbench shows one name or author. The functions take a `Scored` and a position.

    `outcomes` explains the words in the `outcome` column of the papers. `worst_first` puts the
    papers in the order to show. `confusions` gives rows that start with two authors. `clusters`
    gives each paper's cluster, where a key holds several authors: their mistakes are then listed.
    With `redraws`, the task's `plot` takes its earlier picture as `ax`, and draws over it.
    """

    outcomes: str
    worst_first: Callable[[pd.DataFrame], pd.DataFrame] = lambda papers: papers.sort_values(
        "outcome", key=lambda outcome: outcome == "correct", kind="stable"
    )
    confusions: Callable[[Any, int], pd.DataFrame] | None = None
    clusters: Callable[[Any, int], Ints] | None = None
    redraws: bool = False


@dataclass(frozen=True, kw_only=True)
class Task(Generic[Truth, Prediction, TaskAligned, TaskScored]):
    """All that the shared code needs of one task. The task's `__init__.py` fills it in.

    The comments name the file that each function comes from. An `int` argument is the position
    of one name or author in `Scored.keys`, and None in its place means the total.
    """

    about: About
    # read.py
    forms: Mapping[str, Form]
    aliases: Mapping[str, tuple[str, ...]]
    read_truth: Callable[[Document], Truth]
    read_prediction: Callable[[Document], Prediction]
    # align.py and measure.py
    align: Callable[[Truth, Prediction, Options], TaskAligned]
    measure: Callable[[TaskAligned], TaskScored]
    # analysis.py. The first column of `mistakes` and of `papers` is the key.
    mistakes: Callable[[TaskScored], pd.DataFrame]
    papers: Callable[[TaskScored], pd.DataFrame]
    confusions: Callable[[TaskScored, int | None], pd.DataFrame]
    losses: Callable[[TaskScored], Floats]
    look_alikes: Mapping[str, str]
    alternatives: Callable[[TaskScored], dict[str, float]]
    baselines: Callable[[TaskScored], dict[str, float]]
    # A row per unit, whose sums over any units give a metric through `resampling.from_sums`.
    parts: Callable[[TaskScored, str], pd.DataFrame]
    # formulas.py and figures.py
    total_formulas: Callable[[TaskScored], tuple[list[Equation], str]]
    key_formulas: Callable[[TaskScored, int], tuple[list[Equation], str]]
    figures: Callable[[], Any]  # imports the module, and with it matplotlib, on first use
    close_up: CloseUp
    # submission.py, from the unlabelled input, the prediction and any profiles.
    check: Callable[[Document, Document, Document | None, Options], Submission]
