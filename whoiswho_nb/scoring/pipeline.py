"""From sources to scores: load, detect the task, read, match the ids, score and doubt."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from whoiswho_nb.core.advice import (
    Fix,
    Option,
)
from whoiswho_nb.core.errors import InputError
from whoiswho_nb.core.notes import examples
from whoiswho_nb.core.scored import Options, Scored
from whoiswho_nb.core.sides import Side
from whoiswho_nb.core.spelling import match_ids
from whoiswho_nb.inputs.columns import Vocabulary
from whoiswho_nb.inputs.documents import Document, Source, load
from whoiswho_nb.inputs.forms import FLAT
from whoiswho_nb.inputs.labels import absent_by_role
from whoiswho_nb.inputs.metadata import Metadata
from whoiswho_nb.inputs.tables import Table
from whoiswho_nb.scoring.detect import detect_task, shape
from whoiswho_nb.scoring.doubts import SCORE_LABELS, doubts, holds_label_vectors
from whoiswho_nb.scoring.tasks import TASKS, aliases
from whoiswho_nb.scoring.titles import Titles
from whoiswho_nb.views.summary import Input


@dataclass(frozen=True)
class Reading:
    """The options that say how input is read."""

    task: str | None = None
    truth_columns: object = None
    prediction_columns: object = None
    na_values: object = None

    def words(self, role: str) -> Vocabulary:
        option = f"{role}_columns"
        return Vocabulary(aliases(), getattr(self, option, None), option)

    @property
    def absent(self) -> dict[str, frozenset[str]]:
        """The labels that mean "none", for each side that `na_values` speaks of."""
        return absent_by_role(self.na_values)

    def load(self, role: str, sources: Mapping[str, Source]) -> dict[str, Document]:
        """Named columns hold for every table among the sources, and there must be one."""
        words, absent = self.words(role), self.absent.get(role, frozenset())
        documents = {m: load(s, role, words, m)._replace(absent=absent) for m, s in sources.items()}
        tables = [d.content for d in documents.values() if isinstance(d.content, Table)]
        if words.settled and not tables:
            first = next(iter(documents.values()))
            keys = [str(key) for key in first.content if isinstance(key, str)]  # type: ignore[union-attr]
            raise InputError(
                f"{first.origin} is not a table with the headings of ",
                Option(words.option),
                f": its keys are {examples(keys, len(keys))}.",
                " Correct that option, or leave it out.",
            )
        for table in tables:
            table.require_named()
        return documents


class Run(NamedTuple):
    truth: Input
    predictions: dict[str, Input]
    models: dict[str, Scored]
    titles: Titles | None

    def inputs(self, model: str) -> dict[str, Input]:
        return {"truth": self.truth, "prediction": self.predictions[model]}

    @property
    def paths(self) -> list[Path]:
        paths = [given.path for given in (self.truth, *self.predictions.values())]
        return list(filter(None, [*paths, self.titles.metadata.path if self.titles else None]))


def run(
    truth: Source,
    predictions: Mapping[str, Source],
    reading: Reading,
    options: Options,
    metadata: Source | Metadata | None = None,
) -> Run:
    true, given = reading.load("truth", {"": truth})[""], reading.load("prediction", predictions)
    name, *others = {detect_task(true, document, reading.task) for document in given.values()}
    if others:
        raise InputError(
            "The predictions are shaped for different tasks. Check the files, or name the task: ",
            [Fix("task", "snd"), "."],
        )
    if name == "snd":
        _refuse_label_vectors(true, given)
    task = TASKS[name]
    true_side, sides = task.read_truth(true), {m: task.read_prediction(d) for m, d in given.items()}
    truth_input = Input(true.label, true.path, true_side.headings)
    inputs = {m: Input(d.label, d.path, sides[m].headings) for m, d in given.items()}
    del true, given  # frees the parsed files, which lowers the peak
    written = [] if metadata is None else [side.papers for side in (true_side, *sides.values())]
    true_side, sides = _spelled_alike(true_side, sides)
    models = {model: task.align(true_side, side, options) for model, side in sides.items()}
    for model, scored in models.items():
        scored.input_notes.extend(
            doubts(scored, sides[model], detected=reading.task is None, na_given=reading.absent)
        )
    as_written = zip((true_side, *sides.values()), written, strict=False)
    titles = None if metadata is None else Titles(metadata, as_written)
    return Run(truth_input, inputs, models, titles)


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
