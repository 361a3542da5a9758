"""Reads a number as people type it."""

import re
import unicodedata
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

_NUMBER = r"[+-]?(?:[0-9]{1,30}(?:[.,][0-9]{0,30})?|[.,][0-9]{1,30})(?:[eE][+-]?[0-9]{1,2})?"
_ANSWER = re.compile(rf"({_NUMBER})(?:\s*/\s*({_NUMBER})|\s*(%))?")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(?:,[0-9]{3})+")


class Typed(NamedTuple):
    """`places` counts the decimal places of the value. A fraction is not rounded, and has none."""

    value: Fraction
    places: int | None


def read_number(answer: object, is_share: bool) -> Typed | None:
    """A share may be a percentage, even without its sign. A count may group its thousands.

    >>> [float(read_number(text, True).value) for text in (0.25, "25%", "1 / 4", "0,25", 25)]
    [0.25, 0.25, 0.25, 0.25, 0.25]
    >>> [read_number(text, False) for text in ("1,225", "2 4", "2400%")]
    [Typed(value=Fraction(1225, 1), places=0), None, None]
    """
    text = unicodedata.normalize("NFKC", str(answer)).strip().replace("−", "-")
    if not is_share and _THOUSANDS.fullmatch(text):
        text = text.replace(",", "")
    if not (match := _ANSWER.fullmatch(text)) or (match[3] and not is_share):
        return None
    top, bottom = (Decimal((part or "1").replace(",", ".")) for part in match.group(1, 2))
    if match[2]:
        return Typed(Fraction(top) / Fraction(bottom), None) if bottom else None
    places = -int(top.as_tuple().exponent)
    # The slack keeps a perfect score with a float's error from being read as 1%.
    if match[3] or (is_share and top > Decimal("1.0001")):
        return Typed(Fraction(top) / 100, places + 2)
    return Typed(Fraction(top), places)
