"""Holds a prediction against the benchmark's unlabelled input, which needs no truth."""

from numbers import Integral
from typing import Any

from whoiswho_nb.core.advice import Option
from whoiswho_nb.core.aligned import Options
from whoiswho_nb.core.errors import InputError
from whoiswho_nb.core.task import Submission
from whoiswho_nb.inputs.documents import Document, Source
from whoiswho_nb.inputs.forms import FLAT
from whoiswho_nb.inputs.values import is_list
from whoiswho_nb.scoring import detect
from whoiswho_nb.scoring.doubts import placeholder_labels
from whoiswho_nb.scoring.reading import Reading
from whoiswho_nb.scoring.tasks import TASKS, task_name

_TASK_OF_SHAPE = {FLAT: "snd", detect.BARE_LIST: "rnd", detect.UNLABELLED: "ind"}


def check(
    unlabelled: Source,
    prediction: Source,
    profiles: Source | None,
    reading: Reading,
    high_score: str | None,
) -> tuple[str, Submission, list[Document]]:
    """The task, what its own `check` found, and the documents that were read."""
    options = Options(missing="skip", high_score=high_score)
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
    # The profiles of 2019 have "papers" for "pubs", and so look like IND's input.
    if known and (task != "rnd" or detect.shape(known) not in (detect.PROFILES, detect.UNLABELLED)):
        raise InputError(
            f"{known.origin} cannot serve: only RND has profiles, and they are "
            '{author: {"pubs": [paper]}}.'
        )
    shape = detect.shape(given)
    if shape in (detect.BARE_LIST, detect.UNLABELLED) or (
        task == "snd" and shape == FLAT and not set(due.content).isdisjoint(given.content)  # type: ignore[arg-type]
    ):
        raise InputError(f"{given.origin} is shaped like the unlabelled input. Give a prediction.")
    found = TASKS[task].check(due, given, known, options)
    found = found._replace(content=_with_integer_ids(found.content, due))
    if "prediction" not in reading.absent:
        found.notes.extend(placeholder_labels(found.prediction))
    return task, found, [document for document in (due, given, known) if document]


def _with_integer_ids(content: dict[str, Any], unlabelled: Document) -> dict[str, Any]:
    """To the organisers' scorers 7 is not "7", so a listed paper is written as the input has it."""
    lists = filter(is_list, unlabelled.content.values())  # type: ignore[union-attr]
    papers = (paper for own in lists for paper in own if not isinstance(paper, str))
    integers = {str(paper): int(paper) for paper in papers if isinstance(paper, Integral)}

    def restored(entry: Any) -> Any:
        return list(map(restored, entry)) if isinstance(entry, list) else integers.get(entry, entry)

    return {key: restored(entry) for key, entry in content.items()} if integers else content
