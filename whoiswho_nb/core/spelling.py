"""Whether the two sides spell their ids alike, and the two differences that are bridged."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from typing import TypeVar

from whoiswho_nb.core.advice import Text
from whoiswho_nb.core.errors import InputError
from whoiswho_nb.core.notes import Note, note_on
from whoiswho_nb.core.phrases import mid_sentence, quote
from whoiswho_nb.core.sides import Side

Truth = TypeVar("Truth", bound=Side)
Prediction = TypeVar("Prediction", bound=Side)

SUFFIXED = re.compile(r"(.+)-([0-9]+)", re.DOTALL)
_END = "\ud800"  # half a character, which no id may hold
_FLOAT = re.compile(r"-?(0|[1-9][0-9]*)\.0|-?[1-9](\.[0-9]+)?e\+[0-9]{2,3}")
_NEAR_MISSES: dict[str, Callable[[str], str]] = {
    "letter case, and ids are case-sensitive": str.casefold,
    "their kind of spaces": lambda id_: " ".join(id_.split()),
    "leading zeros or a trailing .0, so keep ids as text": (
        lambda id_: id_.removesuffix(".0").lstrip("0")
    ),
}


def match_ids(truth: Truth, prediction: Prediction) -> tuple[Truth, Prediction]:
    """Both sides, with ids that became floats made whole, and a `-N` of one side only removed."""
    truth = _undo_floats(truth, prediction, "truth")
    prediction = _undo_floats(prediction, truth, "prediction")
    truth_stems = without_suffix(truth, "truth")
    prediction_stems = without_suffix(prediction, "prediction")
    if truth_stems and prediction_stems:
        return truth, prediction
    if truth_stems or prediction_stems:
        plain_side = prediction if truth_stems else truth
        stripped = truth_stems or truth, prediction_stems or prediction
        matches_as_it_is = _has_hyphen(plain_side) and share_a_paper(truth, prediction)
        if not matches_as_it_is and share_a_paper(*stripped):
            truth, prediction = stripped
    _refuse_partial_suffix(truth, prediction)
    _refuse_partial_suffix(prediction, truth)
    return truth, prediction


def _has_hyphen(side: Side) -> bool:
    return "-" in "".join(side.papers)


def _noted(side: Side, code: str, ids: Sequence[str], role: str) -> tuple[Note, ...]:
    return (*side.notes, *note_on(code, ids, f"They are in the {role}."))


def without_suffix(side: Truth, role: str) -> Truth | None:
    """The side with every suffix stripped, or None unless all its papers have one."""
    if not side.papers or not SUFFIXED.fullmatch(side.papers[0]):
        return None
    # One split of all the ids is three times as fast as a match on each.
    stems = re.split(f"-[0-9]+{_END}", _END.join([*side.papers, ""]))
    if stems.pop() or len(stems) < len(side.papers) or not all(stems):
        return None
    return replace(side, papers=stems, notes=_noted(side, "suffix_stripped", side.papers, role))


def _refuse_partial_suffix(side: Side, other: Side) -> None:
    if not _has_hyphen(side):
        return
    known = set(other.papers)
    for row, paper in enumerate(side.papers):
        if paper not in known and (match := SUFFIXED.fullmatch(paper)) and match[1] in known:
            raise InputError(
                f"{side.origin}, under {quote(side.place(row)[0])}: {quote(paper)} matches "
                f"{mid_sentence(other.origin)} only without its -N suffix, but only some ids "
                "differ in this way. Write the suffix on all of a file's papers, or on none."
            )


def _undo_floats(side: Truth, other: Side, role: str) -> Truth:
    if keys := _whole_numbers(side.keys, other.keys, side.origin):
        side = replace(side, keys=keys, notes=_noted(side, "float_ids", side.keys, role))
    if papers := _whole_numbers(side.papers, other.papers, side.origin):
        notes = _noted(side, "float_ids", list(dict.fromkeys(side.papers)), role)
        side = replace(side, papers=papers, notes=notes)
    return side


def _whole_numbers(ids: list[str], others: list[str], origin: str) -> list[str]:
    """Each id as an integer, if all look like floats and they match `others` only that way."""
    if not ids or not all(map(_FLOAT.fullmatch, ids)) or not (known := set(others)).isdisjoint(ids):
        return []
    for id_ in ids:
        if abs(float(id_)) >= 2**53:
            raise InputError(
                f"{origin}: the id {quote(id_)} was written from a float of 2^53 or more, so it "
                "may have lost digits. Keep ids as text (in pandas, dtype=str)."
            )
    whole = [id_.removesuffix(".0") for id_ in ids]
    return [] if known.isdisjoint(whole) else whole


def share_a_paper(truth: Side, prediction: Side) -> bool:
    """Whether any paper id is on both sides, under any key."""
    # Nearly always one of the first keys settles it, which saves hashing every paper.
    for key in prediction.keys[:10]:
        if not set(prediction.papers_of(key)[:100]).isdisjoint(truth.papers_of(key)):
            return True
    return not set(prediction.papers).isdisjoint(truth.papers)


def near_miss(unmatched: Collection[str], others: Collection[str]) -> str:
    """A sentence on why ids that look the same do not match, or ""."""
    for difference, fold in _NEAR_MISSES.items():
        folded = {fold(id_): id_ for id_ in unmatched}
        for other in others if folded else ():
            if (id_ := folded.get(fold(other), other)) != other:
                return f"{quote(id_)} and {quote(other)} differ only in {difference}."
    return ""


def refuse_wrong_file(truth: Side, prediction: Side, group: str, hint: Text = "") -> None:
    """Raise an InputError if the truth is empty, or the sides share no key or no paper.

    `group` is the word for a key. `hint` is added where they share papers, but no key.
    """
    if not truth.papers:
        raise InputError(f"{truth.origin} holds no labelled papers, so there is nothing to score.")
    if not prediction.papers:
        return
    unshared = []
    if truth.position.keys().isdisjoint(prediction.keys):
        unshared.append((group, prediction.keys, truth.keys))
    if not share_a_paper(truth, prediction):
        unshared.append(("paper", prediction.papers, truth.papers))
    if unshared:
        details = [
            f"Its {noun}s are like {quote(ours[0])}, the truth's like {quote(theirs[0])}. "
            + near_miss(ours, theirs)
            for noun, ours, theirs in unshared
        ]
        raise InputError(
            f"{prediction.origin} shares no {' and no '.join(row[0] for row in unshared)} with "
            f"{mid_sentence(truth.origin)}. {' '.join(map(str.rstrip, details))} Check that it is "
            "the right file, for the same split and with the same ids.",
            hint if unshared[-1][0] == group else "",
        )
