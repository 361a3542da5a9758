"""The options of `score`, checked and in one form."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from whoiswho_nb.errors import Answer, InputError, require_choice
from whoiswho_nb.reading import values
from whoiswho_nb.reading.table import COLUMNS, Headings
from whoiswho_nb.words import describe

ROLES = ("truth", "prediction")
MISSING = ("error", "skip", "penalize")
DIRECTIONS = ("normal", "outlier")


def task_name(task: object) -> str:
    """What a user typed, such as "CND", as "snd", "rnd" or "ind"."""
    name = task.strip().lower() if isinstance(task, str) else task
    require_choice("task", name, ("snd", "rnd", "cnd", "ind"))
    return str(name).replace("cnd", "rnd")


def named_columns(option: str, named: object) -> dict[str, str | None]:
    """An option such as `truth_columns`, with each heading as text."""
    if named is None:
        return {}
    if not isinstance(named, Mapping) or not named.keys() <= COLUMNS.keys():
        raise InputError(
            f"A heading is named for one of our columns: {', '.join(COLUMNS)}.",
            Answer("for example", option, {"paper_id": "mention"}),
        )
    return {column: None if h is None else str(h).strip() for column, h in named.items()}


def absent_labels(na_values: Any) -> dict[str, frozenset[str]]:
    """The labels that mean "none", for each side that `na_values` speaks of."""
    if not isinstance(na_values, Mapping):
        is_iterator = hasattr(na_values, "__next__")
        na_values = dict.fromkeys(ROLES, list(na_values) if is_iterator else na_values)
    if not na_values.keys() <= set(ROLES):
        raise InputError('na_values as a dict has the keys "truth" and "prediction".')
    try:
        lists = {r: v if values.is_list(v) else [v] for r, v in na_values.items() if v is not None}
        ids = {role: values.as_ids(values.as_list(own)) for role, own in lists.items()}
    except values.BadValue as problem:
        raise InputError(f"Among the labels that mean none, {problem}") from None
    return {role: frozenset(values.wholes(own)) - {""} for role, own in ids.items()}


@dataclass
class Options:
    """The arguments of `score` that have these names. A wrong value raises InputError."""

    task: str | None = None
    missing: str = "error"
    official: bool = False
    high_score: str | None = None
    truth_columns: Any = None
    prediction_columns: Any = None
    na_values: Any = None

    def __post_init__(self) -> None:
        self.task = None if self.task is None else task_name(self.task)
        require_choice("missing", self.missing, MISSING)
        if not isinstance(self.official, int | np.bool_):
            raise InputError(f"official must be True or False, not {describe(self.official)}.")
        if self.high_score is not None:
            require_choice("high_score", self.high_score, DIRECTIONS)
        self.truth_columns = named_columns("truth_columns", self.truth_columns)
        self.prediction_columns = named_columns("prediction_columns", self.prediction_columns)
        self.na_values = absent_labels(self.na_values)

    def headings(self, role: str) -> Headings:
        """The headings to look for. A truth with no names means a prediction with none."""
        if role == "truth":
            return Headings(self.truth_columns)
        no_names = {"name": None} if self.truth_columns.get("name", "") is None else {}
        return Headings(no_names | self.prediction_columns)
