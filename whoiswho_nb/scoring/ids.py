"""Whether the two sides spell their ids alike, and the two differences that are bridged."""

import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from typing import Any
from unicodedata import normalize

import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow import compute

from whoiswho_nb.errors import InputError
from whoiswho_nb.notes import note_on
from whoiswho_nb.reading.side import Side
from whoiswho_nb.reading.values import NUMBER, as_arrow_ids, categorical, codes, whole, wholes
from whoiswho_nb.words import EXAMPLES, quote

# Each gives one form to ids that differ only in that way, or None where it does not apply.
_NEAR_MISSES: dict[str, Callable[[str], str | None]] = {
    "letter case, and ids are case-sensitive": str.casefold,
    "their kind of spaces": lambda id_: " ".join(words) if len(words := id_.split()) > 1 else None,
    "full-width letters or a final dot": lambda id_: normalize("NFKC", id_).rstrip("."),
    "leading zeros or a trailing .0, so keep ids as text": (
        lambda id_: re.sub(r"^0+|[.,]0+$", "", n) if NUMBER.fullmatch(n := whole(id_)) else None
    ),
}


def near_miss(unmatched: Iterable[str], others: Collection[str]) -> str:
    """A sentence on why two ids that look the same do not match, or "".

    >>> near_miss(["7"], ["007"])
    '"7" and "007" differ only in leading zeros or a trailing .0, so keep ids as text.'
    """
    unmatched = list(unmatched)
    for difference, fold in _NEAR_MISSES.items():
        folded = {form: id_ for id_ in unmatched if (form := fold(id_)) is not None}
        if folded and not folded.keys().isdisjoint(map(fold, others)):
            for other in others:
                if (id_ := folded.get(fold(other), other)) != other:  # type: ignore[arg-type]
                    return f"{quote(id_)} and {quote(other)} differ only in {difference}."
    return ""


def _stems(papers: Any) -> Any:
    """Each id without its `-N`, or null if it has none, as an Arrow array."""
    trimmed = compute.ascii_rtrim(papers, "0123456789")
    has_suffix = compute.and_(compute.ends_with(trimmed, "-"), compute.not_equal(trimmed, papers))
    stem = compute.utf8_slice_codeunits(compute.if_else(has_suffix, trimmed, None), 0, -1)
    return compute.if_else(compute.equal(stem, ""), None, stem)


def stems(side: Side) -> list[str]:
    """The paper ids without their `-N`, if every one has it."""
    found = _stems(side.paper_ids)
    return [] if found.null_count else list(found.to_pylist())


def _respelled(side: Side, column: str, ids: list[str]) -> Side:
    """The side with one column's floats made whole."""
    new_id = dict(zip(side.ids(column), ids, strict=True))
    changed = [old for old, new in new_id.items() if old != new]
    notes = note_on("float_ids", changed, f"They are in the {side.origin.role}.")
    if column == "paper_id":
        cells: Any = pd.arrays.ArrowStringArray(as_arrow_ids(ids))
    else:
        cells = categorical(ids).take(codes(side.papers[column]), allow_fill=True)
        side = replace(side, names={new_id.get(a, a): name for a, name in side.names.items()})
    return replace(side, papers=side.papers.assign(**{column: cells}), notes=(*side.notes, *notes))


def _undo_floats(side: Side, other: Side) -> Side:
    """pandas turns integers into floats where a column has gaps."""
    for column in ("name", "author_id", "paper_id"):
        # Papers change only if all are floats, so the first can rule that out.
        ids = side.paper_ids[:1].to_pylist() if column == "paper_id" else side.ids(column)
        if wholes(ids) == ids:
            continue
        ids, known = side.ids(column), set(other.ids(column))
        integers = wholes(ids)
        all_floats = all(map(str.__ne__, ids, integers))
        if all_floats and known.isdisjoint(ids) and not known.isdisjoint(integers):
            side = _respelled(side, column, integers)
        elif column != "paper_id":  # as a label, 1.0 is the 1 of either side
            known.update(ids)
            side = _respelled(side, column, [whole(i) if whole(i) in known else i for i in ids])
    return side


def _undo_suffix(side: Side, other: Side) -> Side:
    """Strip a `-N` that only this side has. `written` keeps it, for the metadata."""
    papers, known = side.paper_ids, other.paper_ids
    if b"-" not in bytes(papers.buffers()[2]):  # the text of all the ids, end to end
        return side
    stem = _stems(papers)
    if not (stem.null_count or _stems(known[:1]).null_count or _stems(known).null_count):
        return side  # both have it throughout
    is_known = compute.is_in(pa.chunked_array([papers, stem]), known)
    matches, stem_matches = np.asarray(is_known).reshape(2, -1)
    if not (only_without := stem_matches & ~matches).any():
        return side
    if stem.null_count or matches.any():
        raise InputError(
            f"{side.origin}: {quote(papers[only_without.argmax()].as_py())} matches the "
            f"{other.origin.role} only without its -N suffix, but only some ids differ in this "
            "way. Write the suffix on all of a file's papers, or on none."
        )
    examples, remark = papers[:EXAMPLES].to_pylist(), f"They are in the {side.origin.role}."
    notes = note_on("suffix_stripped", examples, remark, count=len(papers))
    bare = pd.arrays.ArrowStringArray(stem)
    rows = side.papers.assign(paper_id=bare, written=side.papers["paper_id"])
    return replace(side, papers=rows, notes=(*side.notes, *notes))


def match_ids(truth: Side, prediction: Side) -> tuple[Side, Side]:
    """Both sides, with ids that became floats made whole, and a `-N` of one side only removed."""
    for undo in (_undo_floats, _undo_suffix):
        truth = undo(truth, prediction)
        prediction = undo(prediction, truth)
    return truth, prediction
