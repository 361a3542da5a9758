"""Labels: a cluster, an author or a class. Unlike other ids, a label may be absent."""

import re
from collections.abc import Iterable, Mapping, Set
from decimal import Decimal
from typing import Any

from whoiswho_nb.core.advice import Option
from whoiswho_nb.core.errors import InputError
from whoiswho_nb.core.phrases import describe
from whoiswho_nb.inputs.values import BadValue, as_id, as_list, clean_ids, convert_each, plain

# 1.0, 1,0 and 1.0e+00, but not 01, 1E5 or 1,000, which may be meant as they are typed.
_FLOAT = re.compile(r"-?(0|[1-9][0-9]*)(\.0+|,(?!000$)0+)|-?[0-9]([.,][0-9]+)?[eE]\+[0-9]{1,3}")
_NUMBER = re.compile(r"-?[0-9]+([.,][0-9]+)?")
# Full-width digits and signs, as an East Asian keyboard types them, and the printer's minus.
_TO_ASCII = {code: code - 0xFEE0 for code in range(0xFF0C, 0xFF1A)} | {0x2212: ord("-")}
# What pandas reads as missing, what database dumps write, and a spreadsheet's errors.
_PLACEHOLDERS = frozenset(
    {"NA", "N/A", "n/a", "<NA>", "#NA", "#N/A", "#N/A N/A", "NULL", "null", "None", "\\N"}
    | {"NaN", "-NaN", "nan", "-nan", "1.#IND", "-1.#IND", "1.#QNAN", "-1.#QNAN"}
    | {"#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!"}
)


def as_labels(values: list[Any], absent: Set[str] = frozenset()) -> list[str]:
    """Each value as an id, or "" where it is empty or declared `absent`. Types may be mixed."""
    if (labels := clean_ids(values)) is None:
        labels = convert_each(lambda value: as_id(value) if plain(value) != "" else "", values)
    return ["" if as_whole(label) in absent else label for label in labels] if absent else labels


def as_whole(label: str) -> str:
    """A whole number that was written as a float, in plain digits. Any other label stays.

    >>> [as_whole(label) for label in ("1.0", "-1,0", "1.2e+01", "1E5", "01", "1,000", "1.5e+00")]
    ['1', '-1', '12', '1E5', '01', '1,000', '1.5e+00']
    """
    if not label.isascii() and _NUMBER.fullmatch(digits := label.translate(_TO_ASCII)):
        label = digits
    if not _FLOAT.fullmatch(label):
        return label
    number = Decimal(label.replace(",", "."))
    return str(int(number)) if abs(number) < 2**53 and number == int(number) else label


def wholes(labels: list[str]) -> list[str]:
    """Each label as `as_whole` gives it."""
    text = "".join(labels)
    is_clean = text.isascii() and not any(sign in text for sign in ".,+")
    return labels if is_clean else list(map(as_whole, labels))


def declared_absent(na_values: object) -> frozenset[str]:
    """The `na_values` option as ids. One value needs no list around it."""
    is_many = isinstance(na_values, Iterable) and not isinstance(na_values, str | bytes | dict)
    given = as_list(na_values) if is_many else [na_values]
    try:
        return frozenset(wholes(as_labels(given))) - {""}
    except BadValue as problem:
        found = describe(given[problem.index])
        raise InputError(Option("na_values"), f" must list labels, not {found}.") from None


def absent_by_role(na_values: object) -> dict[str, frozenset[str]]:
    """The `na_values` option for each side that it speaks of. A list speaks of both."""
    roles = ("truth", "prediction")
    if not isinstance(na_values, Mapping):
        return {} if na_values is None else dict.fromkeys(roles, declared_absent(na_values))
    if not na_values.keys() <= set(roles):
        raise InputError(Option("na_values"), ' as a dict has the keys "truth" and "prediction".')
    return {role: declared_absent(own) for role, own in na_values.items() if own is not None}


def placeholders(labels: Iterable[str], in_truth: bool) -> set[str]:
    """The labels that look as if they stood for "none".

    These are the usual spellings of a missing value, -1 in a truth, and the only word among three
    or more numbers.
    """
    distinct = set(labels) - {""}
    words = (label for label in distinct if not label.isdigit() and not _NUMBER.fullmatch(label))
    word, another = next(words, None), next(words, None)
    found = distinct & (_PLACEHOLDERS | ({"-1", "-1.0"} if in_truth else set()))
    return found | {word} if word and not another and len(distinct) > 3 else found
