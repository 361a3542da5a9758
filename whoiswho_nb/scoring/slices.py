"""Scores on some of the papers, and each paper's metadata."""

from typing import Any

import numpy as np
import pandas as pd

from whoiswho_nb.errors import InputError
from whoiswho_nb.notes import Note, note_on
from whoiswho_nb.reading import values
from whoiswho_nb.reading.metadata import FIELDS, HEADINGS
from whoiswho_nb.reading.side import Side
from whoiswho_nb.reading.table import Origin, bare
from whoiswho_nb.scoring import rnd
from whoiswho_nb.scoring.ids import match_ids, near_miss
from whoiswho_nb.scoring.joining import within
from whoiswho_nb.scoring.scored import Scored
from whoiswho_nb.words import quote, quoted


def spread(given: "pd.Series[Any]", scored: Scored) -> "pd.Series[Any]":
    """A caller's values by paper id, as one for each row of the joined table, or NaN.

    Ids are matched as those of a prediction are, so "p-0" finds "p", and 7 finds "7".
    """
    try:
        ids = values.as_ids(given.index.tolist())
    except values.BadValue as problem:
        raise InputError(f"In the slice, at paper {problem.index + 1}, {problem}") from None
    if not all(ids):
        raise InputError(f"In the slice, paper {ids.index('') + 1} has no id.")
    listed = pd.arrays.ArrowStringArray(values.as_arrow_ids(ids))
    sides = (
        Side(Origin(role, f"The {role}"), pd.DataFrame({"paper_id": own}))
        for role, own in (("result", scored.joined["paper"].array), ("slice", listed))
    )
    ours, ids = (side.ids("paper_id") for side in match_ids(*sides))
    if ids and set(ids).isdisjoint(ours):
        unshared = f"The slice shares no paper with the result: it has {quoted(ids)}."
        raise InputError(f"{unshared} {near_miss(ids, ours)}".rstrip())
    given = given.set_axis(pd.Index(ids, dtype=object))
    if not given.index.is_unique:
        given = given[~pd.MultiIndex.from_arrays([given.index, given]).duplicated()]
    if (twice := given.index.duplicated()).any():
        raise InputError(f"The paper {quote(given.index[twice][0])} has two values. Keep one.")
    return given.convert_dtypes().reindex(pd.Index(ours, dtype=object))


def by_value(scored: Scored, given: "pd.Series[Any]") -> pd.DataFrame:
    """A row for each of the values, of which each row of the joined table has one.

    Each key within each slice becomes a key of its own, so the formula runs once for all slices.
    """
    try:
        value, distinct = pd.factorize(given.mask(given.isin([""])), True, use_na_sentinel=False)
    except TypeError:
        raise InputError("Each paper needs one plain value, such as a text or a number.") from None
    rows = scored.joined.assign(value=value)[scored.joined["key"].notna()]
    shown = np.unique(rows["value"][rows["in_truth"]])
    rows = rows[rows["in_prediction"]] if scored.skips else rows
    key = within(rows["value"].to_numpy(), values.codes(rows["key"]))
    counts = scored.module.count(rows.assign(key=pd.Categorical(key)))
    value_of_key = rows["value"].groupby(key).first().to_numpy()

    weight = pd.Series(scored.module.weights(counts))
    total = weight.groupby(value_of_key).transform("sum")
    counted = counted_weight(scored, weight, total)
    if scored.task == "rnd":
        shares = pd.DataFrame(rnd.shares(counts, scored.options.official))
    else:
        shares = pd.DataFrame({metric: getattr(counts, metric) for metric in scored.metrics})
    shares["ceiling"] = counts.true > 0 if scored.task == "snd" else 1
    means = shares.mul(counted, axis=0).groupby(value_of_key).sum()
    means = means.div(weight.groupby(value_of_key).sum(), axis=0)
    if scored.task == "rnd":
        means["f1"] = rnd.harmonic_mean(means["precision"].to_numpy(), means["recall"].to_numpy())
    means["papers"] = rows["in_truth"].groupby(rows["value"]).sum()
    means = means.reindex(shown, columns=["papers", *scored.metrics, "ceiling"]).astype(float)
    means = means.fillna({"papers": 0}).astype({"papers": int})
    return means.set_axis(pd.Index(distinct, name=given.name or "value")[shown])


def counted_weight(scored: Scored, weight: Any, total: Any) -> Any:
    """What each key's metrics are multiplied by. In RND, the organisers round its share."""
    if scored.task == "rnd" and scored.options.official:
        return rnd.rounded(np.asarray(weight / np.maximum(total, 1))) * total
    return weight


def with_titles(scored: Scored, frame: pd.DataFrame) -> pd.DataFrame:
    """A frame of papers, which has the joined table's index, with their metadata beside them."""
    if not scored.metadata or "paper" not in frame:
        return frame
    known = scored.metadata.rows
    fields = [*FIELDS, "org"] if (known["org"] != "").any() else FIELDS
    found = known[fields].reindex(scored.joined["written"].loc[frame.index])
    columns = {field: found[field].to_numpy(object, na_value="") for field in fields}
    return frame.assign(**columns | {"year": pd.array(found["year"].to_numpy(), "Int64")})


def field_of(scored: Scored, heading: str) -> "pd.Series[Any]":
    """One column of the metadata, by its heading or an alias, for each row of the joined table."""
    assert scored.metadata
    fields = scored.metadata.rows.columns
    fitting = [field for field in fields if bare(field) == bare(heading)]
    if not (field := next(iter([*fitting, *HEADINGS.find([heading]).keys() & fields]), None)):
        raise InputError(
            f"The metadata has no {quote(heading)}. Choose among {quoted(fields, 12)}."
        )
    known = scored.metadata.rows[field]
    if bad := next(filter(values.NOT_TEXT.search, map(str, known.unique())), None):
        raise InputError(f"{scored.metadata.origin}: {quote(bad)} {values.NOT_UTF8}")
    return (
        known.mask(known == "").convert_dtypes().reindex(scored.joined["written"]).rename(heading)
    )


def usual_fields(scored: Scored) -> list[str]:
    """What to slice by unasked: the year and the venue, or failing both any other column."""
    if not scored.metadata:
        return []
    known = scored.metadata.rows.drop(columns=["title", "authors"])
    texts = {field: "".join(map(str, known[field].dropna().unique())) for field in known.columns}
    fields = [field for field, text in texts.items() if text and not values.NOT_TEXT.search(text)]
    return [field for field in ("year", "venue") if field in fields] or fields


def metadata_notes(scored: Scored) -> list[Note]:
    """Notes on the scored papers whose metadata is absent or partly blank."""
    if not scored.metadata:
        return []
    rows = scored.papers[scored.papers["in_truth"] & scored.papers["key"].notna()]
    known = scored.metadata.rows[FIELDS]
    blank = (known.isna() | (known == "")).reindex(rows["written"], fill_value=False)
    absent = rows["paper"][known.index.get_indexer(pd.Index(rows["written"])) < 0].unique().tolist()
    partial = rows["paper"][blank.any(axis="columns").to_numpy()].unique().tolist()
    fields = f"Fields: {', '.join(blank.columns[blank.any()])}."
    return note_on("no_metadata", absent) + note_on("blank_metadata", partial, fields)
