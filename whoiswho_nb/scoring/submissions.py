"""Holds a prediction against the benchmark's unlabelled input, which needs no truth."""

from collections.abc import Iterable, Mapping
from numbers import Integral
from typing import Any

from whoiswho_nb.core.advice import Option
from whoiswho_nb.core.aligned import Options
from whoiswho_nb.core.errors import InputError
from whoiswho_nb.core.phrases import quote
from whoiswho_nb.core.task import Submission
from whoiswho_nb.inputs.documents import Document, Source
from whoiswho_nb.inputs.forms import FLAT
from whoiswho_nb.inputs.values import as_id, as_list, clean_ids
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
    found = found._replace(content=_as_written(found.content, due, known))
    if "prediction" not in reading.absent:
        found.notes.extend(placeholder_labels(found.prediction))
    return task, found, [document for document in (due, given, known) if document]


def _as_written(content: dict[str, Any], unlabelled: Any, profiles: Any) -> dict[str, Any]:
    """Spell ids as the benchmark's files do. To its scorers, 7, "7" and "7 " are three ids."""
    entries = unlabelled.content.values()
    keys = _spellings([(profiles or unlabelled).content])
    papers = _spellings(own["papers"] if isinstance(own, Mapping) else own for own in entries)

    def restored(entry: Any) -> Any:
        if isinstance(entry, dict):
            return {str(papers.get(paper, paper)): score for paper, score in entry.items()}
        return list(map(restored, entry)) if isinstance(entry, list) else papers.get(entry, entry)

    return {str(keys.get(k, k)): restored(own) if papers else own for k, own in content.items()}


def _spellings(lists: Iterable[Any]) -> dict[str, str | int]:
    """Each id with the text or the integer that it was read from, unless all were plain text."""
    given = [id_ for own in lists for id_ in as_list(own)]
    if clean_ids(given) is given:
        return {}
    spellings: dict[str, str | int] = {}
    for id_ in given:
        if isinstance(id_, str | Integral):
            written = id_ if isinstance(id_, str) else int(id_)
            if str(other := spellings.setdefault(as_id(id_), written)) != str(written):
                both = f"{quote(str(other))} and {quote(str(written))}"
                raise InputError(f"The benchmark's file spells one id as {both}. Spell it one way.")
    return spellings
