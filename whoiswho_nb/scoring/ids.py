"""Whether the two sides spell their ids alike, and the two differences that are bridged."""

import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from typing import Any

import pandas as pd

from whoiswho_nb.errors import InputError
from whoiswho_nb.notes import note_on
from whoiswho_nb.reading.side import Side
from whoiswho_nb.reading.values import NUMBER, categorical, codes, whole, wholes
from whoiswho_nb.words import quote

_SUFFIXED = re.compile(r"(.+)-[0-9]+", re.DOTALL)
# Each gives one form to ids that differ only in that way, or None where it does not apply.
_NEAR_MISSES: dict[str, Callable[[str], str | None]] = {
    "letter case, and ids are case-sensitive": str.casefold,
    "their kind of spaces": lambda id_: " ".join(words) if len(words := id_.split()) > 1 else None,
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


def stems(papers: list[str]) -> list[str]:
    """The ids without their `-N`, if every one has it."""
    if not papers or not _SUFFIXED.fullmatch(papers[0]):
        return []
    # One split of all the ids is three times as fast as a match on each. No id holds a NUL.
    *found, rest = re.split("-[0-9]+\0", "\0".join([*papers, ""]))
    return found if not rest and len(found) == len(papers) and all(found) else []


def _respelled(side: Side, column: str, ids: list[str], code: str) -> Side:
    """The side with new ids in one column. It keeps any `-N` in `written`, for the metadata."""
    old = side.ids(column)
    if column != "paper_id":
        new: dict[str, Any] = {
            column: categorical(ids).take(codes(side.papers[column]), allow_fill=True)
        }
        names = {id_: side.names[o] for o, id_ in zip(old, ids, strict=True) if o in side.names}
        side = replace(side, names=names)
    else:
        new = {column: pd.Series(ids, dtype=object)}
        new |= {"written": side.papers[column]} if code == "suffix_stripped" else {}
    changed = [id_ for id_, spelled in zip(old, ids, strict=True) if id_ != spelled]
    changed = list(dict.fromkeys(changed)) if code == "float_ids" else changed
    notes = note_on(code, changed, f"They are in the {side.origin.role}.")
    return replace(side, papers=side.papers.assign(**new), notes=(*side.notes, *notes))


def _undo_floats(side: Side, other: Side) -> Side:
    """pandas turns integers into floats where a column has gaps."""
    for column in ("name", "author_id", "paper_id"):
        ids = side.ids(column)
        # Papers change only if all are floats, so the first can rule that out.
        telling = ids[:1] if column == "paper_id" else ids
        if wholes(telling) == telling:
            continue
        integers, known = wholes(ids), set(other.ids(column))
        all_floats = all(map(str.__ne__, ids, integers))
        if all_floats and known.isdisjoint(ids) and not known.isdisjoint(integers):
            side = _respelled(side, column, integers, "float_ids")
        elif column != "paper_id":  # as a label, 1.0 is the 1 of either side
            known.update(ids)
            merged = [whole(id_) if whole(id_) in known else id_ for id_ in ids]
            side = _respelled(side, column, merged, "float_ids")
    return side


def match_ids(truth: Side, prediction: Side) -> tuple[Side, Side]:
    """Both sides, with ids that became floats made whole, and a `-N` of one side only removed."""
    truth = _undo_floats(truth, prediction)
    sides = [truth, _undo_floats(prediction, truth)]
    papers = [side.ids("paper_id") for side in sides]
    stripped = list(map(stems, papers))
    if all(stripped):
        return sides[0], sides[1]
    for own, other in ((0, 1), (1, 0)):
        if "-" not in "".join(papers[own]):
            continue
        known = set(papers[other])
        if stripped[own] and known.isdisjoint(papers[own]) and not known.isdisjoint(stripped[own]):
            sides[own] = _respelled(sides[own], "paper_id", stripped[own], "suffix_stripped")
            papers[own] = stripped[own]
        for paper in papers[own] if "-" in "".join(papers[own]) else ():
            if paper not in known and (match := _SUFFIXED.fullmatch(paper)) and match[1] in known:
                raise InputError(
                    f"{sides[own].origin}: {quote(paper)} matches the {sides[other].origin.role} "
                    "only without its -N suffix, but only some ids differ in this way. Write the "
                    "suffix on all of a file's papers, or on none."
                )
    return sides[0], sides[1]
