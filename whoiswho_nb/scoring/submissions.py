"""Holds a prediction against the benchmark's unlabelled input, which needs no truth."""

from whoiswho_nb.core.advice import Option
from whoiswho_nb.core.errors import InputError
from whoiswho_nb.core.task import Submission
from whoiswho_nb.inputs.documents import Document, Source
from whoiswho_nb.inputs.forms import FLAT
from whoiswho_nb.scoring import detect
from whoiswho_nb.scoring.doubts import placeholder_labels
from whoiswho_nb.scoring.reading import Reading
from whoiswho_nb.scoring.tasks import TASKS, task_name

_TASK_OF_SHAPE = {FLAT: "snd", detect.BARE_LIST: "rnd", detect.UNLABELLED: "ind"}


def check(
    unlabelled: Source, prediction: Source, profiles: Source | None, reading: Reading
) -> tuple[str, Submission, list[Document]]:
    """The task, what its own `check` found, and the documents that were read."""
    due = reading.load("input", {"": unlabelled})[""]
    given = reading.load("prediction", {"": prediction})[""]
    known = None if profiles is None else reading.load("profiles", {"": profiles})[""]
    task = _TASK_OF_SHAPE.get(shape := detect.shape(due))
    if task is None:
        raise InputError(
            f"{due.origin} is {shape}. Give the benchmark's unlabelled input first: {{name: "
            '[paper]} for SND, [paper] for RND, or {author: {"papers": [paper]}} for IND.'
        )
    if reading.task is not None and task_name(reading.task) != task:
        raise InputError(
            f"{due.origin} is the input of {task.upper()}. Correct ", Option("task"), "."
        )
    if known and (task != "rnd" or detect.shape(known) != detect.PROFILES):
        raise InputError(
            f"{known.origin} cannot serve: only RND has profiles, and they are "
            '{author: {"pubs": [paper]}}.'
        )
    shape = detect.shape(given)
    if shape in (detect.BARE_LIST, detect.UNLABELLED) or (
        task == "snd" and shape == FLAT and not set(due.content).isdisjoint(given.content)  # type: ignore[arg-type]
    ):
        raise InputError(f"{given.origin} is shaped like the unlabelled input. Give a prediction.")
    found = TASKS[task].check(due, given, known)
    if "prediction" not in reading.absent:
        found.notes.extend(placeholder_labels(found.prediction))
    return task, found, [document for document in (due, given, known) if document]
