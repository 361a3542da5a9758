"""Whether scores that were made one by one can be compared."""

from dataclasses import fields

import numpy as np

from whoiswho_nb.core.errors import InputError
from whoiswho_nb.core.phrases import quote
from whoiswho_nb.core.scored import Scored
from whoiswho_nb.core.sides import Side
from whoiswho_nb.core.spelling import match_ids

# What two files of one truth may differ in. SND's `label` says who wrote what, without the words.
_INCIDENTAL = {"origin", "notes", "headings", "labels"}


def _same(truth: Side, other: Side) -> bool:
    names = {field.name for field in fields(truth)} - _INCIDENTAL
    pairs = ((getattr(truth, name), getattr(other, name, ())) for name in names)
    return all(a == b if isinstance(a, list) else np.array_equal(a, b) for a, b in pairs)


def require_comparable(truth: Side, models: dict[str, Scored]) -> None:
    """Raise an InputError unless all were scored on this truth, on the same papers and alike."""
    (first_name, first), *_ = models.items()
    wanted = first.aligned
    for model, scored in models.items():
        aligned = scored.aligned
        # The papers may differ in their -N, but a comparison finds each unit by its key.
        if aligned.truth.keys != wanted.truth.keys or not _same(*match_ids(truth, aligned.truth)):
            raise InputError(
                f"The model {quote(model)} was scored on another truth, or on this one in another "
                "order or with other ids. Score every model against the truth that is given here."
            )
        alike = (aligned.skips, aligned.options.official) == (wanted.skips, wanted.options.official)
        if not (alike and np.array_equal(aligned.due, wanted.due)):
            raise InputError(
                f"The models {quote(first_name)} and {quote(model)} differ in missing=, in "
                "official=, in their subset, or in the papers that count once -N is stripped. "
                "Score both in the same way."
            )
