"""Whether the two sides spell their ids alike, and the two differences that are bridged."""

import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from itertools import chain, count, islice

import numpy as np
from numpy.typing import NDArray

from whoiswho_nb.inputs import Side
from whoiswho_nb.messages import InputError, mid_sentence, quote
from whoiswho_nb.notes import EXAMPLES_SHOWN, Note, Tally

_SUFFIXED = re.compile(r"(.+)-[0-9]+", re.DOTALL)
_FLOAT = re.compile(r"-?(0|[1-9][0-9]*)\.0|-?[1-9](\.[0-9]+)?e\+[0-9]{2,3}")
_NEAR_MISSES: dict[str, Callable[[str], str]] = {
    "letter case, and ids are case-sensitive": str.casefold,
    "surrounding spaces": str.strip,
    "leading zeros or a trailing .0 (in pandas, read ids with dtype=str)": (
        lambda id_: id_.removesuffix(".0").lstrip("0")
    ),
}


def match_ids(truth: Side, prediction: Side) -> tuple[Side, Side]:
    """Undo ids turned to floats, and a `-N` suffix that only one side has."""
    truth = _undo_floats(truth, prediction, "truth")
    prediction = _undo_floats(prediction, truth, "prediction")
    truth_stems = _without_suffix(truth, "truth")
    prediction_stems = _without_suffix(prediction, "prediction")
    if truth_stems and prediction_stems:
        return truth, prediction
    if (truth_stems or prediction_stems) and not _share_an_id(truth, prediction, bool(truth_stems)):
        stripped = truth_stems or truth, prediction_stems or prediction
        if share_a_paper(*stripped):
            truth, prediction = stripped
    _refuse_partial_suffix(truth, prediction)
    _refuse_partial_suffix(prediction, truth)
    return truth, prediction


def _share_an_id(truth: Side, prediction: Side, truth_is_suffixed: bool) -> bool:
    plain_side = prediction if truth_is_suffixed else truth
    return _has_hyphen(plain_side) and share_a_paper(truth, prediction)


def _has_hyphen(side: Side) -> bool:
    return any("-" in "".join(block.papers) for block in side.blocks.values())


def _note(code: str, ids: Iterable[str], total: int, role: str) -> Note:
    examples: list[tuple[str, str | None]] = [(i, None) for i in islice(ids, EXAMPLES_SHOWN)]
    return Tally(total, examples).note(code, f"They are in the {role}.")


def _without_suffix(side: Side, role: str) -> Side | None:
    """The side with every suffix stripped, or None unless all its papers have one."""
    blocks = {}
    for key, block in side.blocks.items():
        stems = [match[1] for match in map(_SUFFIXED.fullmatch, block.papers) if match]
        if len(stems) < len(block.papers):
            return None
        blocks[key] = block._replace(papers=stems)
    if not (total := side.paper_count()):
        return None
    note = _note("suffix_stripped", side.papers(), total, role)
    return replace(side, blocks=blocks, notes=(*side.notes, note))


def _refuse_partial_suffix(side: Side, other: Side) -> None:
    if not _has_hyphen(side):
        return
    known = set(other.papers())
    for key, block in side.blocks.items():
        for paper in block.papers:
            if paper not in known and (match := _SUFFIXED.fullmatch(paper)) and match[1] in known:
                raise InputError(
                    f"{side.origin}, under {quote(key)}: {quote(paper)} matches "
                    f"{mid_sentence(other.origin)} only without its -N suffix, but only some ids "
                    "differ in this way. Write the suffix on all of a file's papers, or on none."
                )


def _undo_floats(side: Side, other: Side, role: str) -> Side:
    if whole := _whole_numbers(side.blocks.keys(), other.blocks.keys(), side.origin):
        side = replace(
            side,
            blocks={whole[key]: block for key, block in side.blocks.items()},
            name_of_author={whole[key]: name for key, name in side.name_of_author.items()},
            notes=(*side.notes, _note("float_ids", whole, len(whole), role)),
        )
    if whole := _whole_numbers(side.papers(), other.papers(), side.origin):
        blocks = {
            key: block._replace(papers=[whole[paper] for paper in block.papers])
            for key, block in side.blocks.items()
        }
        note = _note("float_ids", whole, len(whole), role)
        side = replace(side, blocks=blocks, notes=(*side.notes, note))
    return side


def _whole_numbers(ids: Iterable[str], others: Iterable[str], origin: str) -> dict[str, str]:
    """Each id as an integer, if all look like floats and they match `others` only that way."""
    whole = {}
    for id_ in ids:
        if not _FLOAT.fullmatch(id_):
            return {}
        whole[id_] = id_.removesuffix(".0")
    if not whole or not (known := set(others)).isdisjoint(whole):
        return {}
    for id_ in whole:
        if abs(float(id_)) >= 2**53:
            raise InputError(
                f"{origin}: the id {quote(id_)} was written from a float of 2^53 or more, so it "
                "may have lost digits. Keep ids as text (in pandas, dtype=str)."
            )
    return {} if known.isdisjoint(whole.values()) else whole


def share_a_paper(truth: Side, prediction: Side) -> bool:
    # Nearly always the first group settles it, which saves hashing every paper.
    for key, block in prediction.blocks.items():
        if key in truth.blocks and not set(block.papers[:100]).isdisjoint(truth.blocks[key].papers):
            return True
    return not set(prediction.papers()).isdisjoint(truth.papers())


def near_miss(unmatched: Collection[str], others: Collection[str]) -> str:
    """A sentence on why ids that look the same do not match, or ""."""
    for difference, fold in _NEAR_MISSES.items():
        folded = {fold(id_): id_ for id_ in unmatched}
        for other in others:
            if (id_ := folded.get(fold(other), other)) != other:
                return f"{quote(id_)} and {quote(other)} differ only in {difference}."
    return ""


def refuse_wrong_file(truth: Side, prediction: Side, group: str) -> None:
    if not truth.paper_count():
        raise InputError(f"{truth.origin} holds no papers, so there is nothing to score.")
    if not prediction.paper_count():
        return
    unshared = []
    if truth.blocks.keys().isdisjoint(prediction.blocks):
        unshared.append((group, list(prediction.blocks), list(truth.blocks)))
    if not share_a_paper(truth, prediction):
        unshared.append(("paper", list(prediction.papers()), list(truth.papers())))
    if unshared:
        details = [
            f"Its {noun}s are like {quote(ours[0])}, the truth's like {quote(theirs[0])}. "
            + near_miss(ours, theirs)
            for noun, ours, theirs in unshared
        ]
        raise InputError(
            f"{prediction.origin} shares no {' and no '.join(row[0] for row in unshared)} with "
            f"{mid_sentence(truth.origin)}. {' '.join(map(str.rstrip, details))} Check that it is "
            "the right file, for the same split and with the same ids."
        )


def first_positions(truth: list[str], prediction: list[str]) -> tuple[NDArray[np.intp], ...]:
    """Number each paper by where it first stands in `truth + prediction`.

    One pass of hashing turns repeats, extras and absences into array comparisons.

    >>> [part.tolist() for part in first_positions(["a", "b", "a"], ["b", "z"])]
    [[0, 1, 0], [1, 4]]
    """
    seen: dict[str, int] = {}
    numbers = map(seen.setdefault, chain(truth, prediction), count())
    positions = np.fromiter(numbers, np.intp, len(truth) + len(prediction))
    return positions[: len(truth)], positions[len(truth) :]


def pick(papers: list[str], mask: NDArray[np.bool_]) -> list[str]:
    return [papers[index] for index in mask.nonzero()[0].tolist()]


def distinct(papers: list[str], mask: NDArray[np.bool_]) -> dict[str, None]:
    return dict.fromkeys(pick(papers, mask))
