"""From sources to scores: load, detect, read, align, measure and doubt. `run` is the whole way."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from whoiswho_nb.core.advice import Fix
from whoiswho_nb.core.aligned import Options
from whoiswho_nb.core.errors import InputError
from whoiswho_nb.core.scored import Scored
from whoiswho_nb.core.sides import Side
from whoiswho_nb.core.spelling import match_ids
from whoiswho_nb.inputs.documents import Document, Source
from whoiswho_nb.inputs.forms import FLAT
from whoiswho_nb.inputs.metadata import Metadata
from whoiswho_nb.inputs.tables import Table
from whoiswho_nb.scoring.detect import detect_task, shape
from whoiswho_nb.scoring.doubts import SCORE_LABELS, doubts, holds_label_vectors
from whoiswho_nb.scoring.reading import Reading
from whoiswho_nb.scoring.rivals import Evidence
from whoiswho_nb.scoring.tasks import TASKS, AnyTask
from whoiswho_nb.scoring.titles import Titles
from whoiswho_nb.views.summary import Input


class Run(NamedTuple):
    """What `run` gives: each model's score, where the inputs came from, and any metadata."""

    truth: Input
    predictions: dict[str, Input]
    models: dict[str, Scored]
    titles: Titles | None
    reading: Reading

    def inputs(self, model: str) -> dict[str, Input]:
        """The two inputs of one model's score."""
        return {"truth": self.truth, "prediction": self.predictions[model]}

    @property
    def paths(self) -> list[Path]:
        """The files that were read, which no export may replace."""
        paths = [given.path for given in (self.truth, *self.predictions.values())]
        return list(filter(None, [*paths, self.titles.metadata.path if self.titles else None]))


def run(
    truth: Source,
    predictions: Mapping[str, Source],
    reading: Reading,
    options: Options,
    metadata: Source | Metadata | None = None,
) -> Run:
    """Score each model's prediction against the truth. A lone model has the name ""."""
    # Load: any source becomes a document, which holds nested data or a table.
    true, given = reading.load("truth", {"": truth})[""], reading.load("prediction", predictions)

    # Detect: the documents' shapes say which task they are for.
    task = _one_task(true, given, reading)

    # Read: each document becomes a side, which is flat arrays of keys and papers.
    true_side, sides = task.read_truth(true), {m: task.read_prediction(d) for m, d in given.items()}
    truth_input = Input(true.label, true.path, true_side.headings)
    inputs = {m: Input(d.label, d.path, sides[m].headings) for m, d in given.items()}
    true_table = true if isinstance(true.content, Table) else None
    del true, given  # frees the parsed files, which lowers the peak
    written = [] if metadata is None else [side.papers for side in (true_side, *sides.values())]
    true_side, sides = _spelled_alike(true_side, sides)

    models = {}
    for model, side in sides.items():
        # Align: the scoring rules say which papers count, and what each one's answer is.
        aligned = task.align(true_side, side, options)
        # Measure: the task's metric.py computes the score.
        models[model] = task.measure(aligned)
        # Doubt: was the input meant as it was read? Kept with the input, doubts reach any subset.
        aligned.input_notes.extend(doubts(Evidence(models[model], side, reading, true_table)))

    as_written = zip((true_side, *sides.values()), written, strict=False)
    titles = None if metadata is None else Titles(metadata, as_written)
    return Run(truth_input, inputs, models, titles, reading)


def _one_task(truth: Document, predictions: Mapping[str, Document], reading: Reading) -> AnyTask:
    name, *others = {detect_task(truth, given, reading.task) for given in predictions.values()}
    if others:
        raise InputError(
            "The predictions are shaped for different tasks. Check the files, or name the task: ",
            [Fix("task", "snd"), "."],
        )
    if name == "snd":
        _refuse_label_vectors(truth, predictions)
    return TASKS[name]


def _refuse_label_vectors(truth: Document, predictions: Mapping[str, Document]) -> None:
    """Read as one name's clusters, these would have nothing to do with what they mean."""
    read = TASKS["rnd"].read_truth
    for prediction in predictions.values():
        if shape(truth) == shape(prediction) == FLAT and holds_label_vectors(
            read(truth), read(prediction)
        ):
            raise InputError(
                f"{truth.origin} seems to hold one label per paper, and not the papers' ids. ",
                [SCORE_LABELS, "."],
            )


def _spelled_alike(truth: Side, predictions: dict[str, Side]) -> tuple[Side, dict[str, Side]]:
    """Where one model needs the truth's ids respelled, all meet that same truth."""
    matched: dict[str, Side] = {}
    for model, prediction in predictions.items():
        respelled, side = match_ids(truth, prediction)
        if matched and respelled is not truth:
            return _spelled_alike(respelled, predictions)
        truth, matched[model] = respelled, side
    return truth, matched
