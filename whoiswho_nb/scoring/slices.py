"""Scores on some of the papers: those that a caller lists, or those that share a value."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd

from whoiswho_nb.core.aligned import Aligned
from whoiswho_nb.core.errors import InputError
from whoiswho_nb.core.phrases import quote
from whoiswho_nb.core.scored import Scored
from whoiswho_nb.core.sides import Side
from whoiswho_nb.core.spelling import match_ids, refuse_wrong_file
from whoiswho_nb.inputs.values import BadValue, as_ids
from whoiswho_nb.scoring.tasks import TASKS


def spread(values: "pd.Series[Any]", aligned: Aligned) -> "pd.Series[Any]":
    """A caller's values by paper id, as one for each of `all_papers`; NaN where there is none.

    Ids are matched as those of a prediction are, so "p-0" finds "p", and 7 finds "7".
    """

    def side(origin: str, papers: list[str]) -> Side:
        return Side(origin=origin, keys=[""], sizes=np.array([len(papers)]), papers=papers)

    try:
        given = side("The slice", as_ids(values.index.tolist()))
    except BadValue as problem:
        raise InputError(f"The slice, paper {problem.index + 1}: ", problem.text) from None
    ours, given = match_ids(side(aligned.truth.origin, aligned.all_papers), given)
    refuse_wrong_file(ours, given, "paper")
    values = values.set_axis(pd.Index(given.papers, dtype=object))
    if not values.index.is_unique:
        values = values[~pd.MultiIndex.from_arrays([values.index, values]).duplicated()]
    if (twice := values.index.duplicated()).any():
        raise InputError(f"The paper {quote(values.index[twice][0])} has two values. Keep one.")
    return values.convert_dtypes().reindex(pd.Index(ours.papers, dtype=object))


def among(papers: Iterable[object], aligned: Aligned) -> Aligned:
    """Both sides, cut to the papers with these ids."""
    listed = pd.Series(True, pd.Index(list(papers), dtype=object))
    return aligned.only_papers(spread(listed, aligned).notna().to_numpy())


def by_value(scored: Scored, values: "pd.Series[Any]", most: int | None = None) -> pd.DataFrame:
    """A row for each value, in order, or for the `most` largest. `values` follows `all_papers`."""
    aligned, measure = scored.aligned, TASKS[scored.about.task].measure
    try:
        values = values.mask(values.isin([""]))
        value_of, distinct = pd.factorize(values, sort=True, use_na_sentinel=False)
    except TypeError:
        raise InputError("Each paper needs one plain value, such as a text or a number.") from None
    sizes = np.bincount(value_of[: len(aligned.due)][aligned.due])
    shown = np.sort(np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)][:most])
    rows = []
    for number in shown:
        cut = aligned.only_papers(value_of == number)
        row: dict[str, float] = {"papers": len(cut.rows)}
        with suppress(InputError):  # a slice that cannot be scored keeps NaN
            part = measure(cut)
            row |= part.metrics | {"ceiling": part.ceiling}
        rows.append(row)
    index = pd.Index(distinct, name=values.name or "value")[shown]
    return pd.DataFrame(rows, index, ["papers", *scored.metrics, "ceiling"])
