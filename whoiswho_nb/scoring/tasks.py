"""The only table that leads from a task's name to its code."""

from collections.abc import Mapping
from typing import Any

from whoiswho_nb import ind, rnd, snd
from whoiswho_nb.core.advice import Option
from whoiswho_nb.core.aligned import Options
from whoiswho_nb.core.errors import InputError
from whoiswho_nb.core.phrases import describe
from whoiswho_nb.core.spelling import match_ids
from whoiswho_nb.core.task import Task
from whoiswho_nb.inputs.columns import SHARED_ALIASES
from whoiswho_nb.inputs.documents import Document

AnyTask = Task[Any, Any, Any, Any]

TASKS: dict[str, AnyTask] = {"snd": snd.TASK, "rnd": rnd.TASK, "ind": ind.TASK}


def task_name(task: object) -> str:
    """The key in `TASKS` for what a user typed, such as "CND", or an InputError."""
    name = task.strip().lower().replace("cnd", "rnd") if isinstance(task, str) else None
    if name not in TASKS:
        choices = '"snd", "rnd" (or "cnd") or "ind"'
        raise InputError(Option("task"), f" must be {choices}, not {describe(task)}.")
    return name


def aliases() -> dict[str, tuple[str, ...]]:
    """Every column of every task, with its other headings."""
    return SHARED_ALIASES | {c: words for t in TASKS.values() for c, words in t.aliases.items()}


def score_dicts(name: str, truth: Mapping[str, Any], prediction: Mapping[str, Any]) -> Any:
    """The task's own kind of `Scored`, for code that makes up its cases."""
    task = TASKS[name]
    true = task.read_truth(Document("truth", "The truth", "", truth))
    predicted = task.read_prediction(Document("prediction", "The prediction", "", prediction))
    return task.measure(task.align(*match_ids(true, predicted), Options()))
