"""Reads a number as people type it: 0,875, 87.5 percent, 24 pairs, 15+6+3 or 14/16 = 0.875."""

import ast
import re
import unicodedata
from decimal import Decimal
from fractions import Fraction
from operator import add, mul, sub, truediv
from typing import NamedTuple

MOST_CHARACTERS = 200
MOST_PLACES = 4
_NUMBER = re.compile(r"((?:[0-9]+(?:[.,][0-9]*)?|[.,][0-9]+)(?:e[+-]?[0-9]{1,2})?) ?(%?)")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(?:,[0-9]{3})+")
# What is written, and how it is read, in this order.
_SPELLINGS = {
    r"[≈~]|\b(about|approx\.?|approximately|roughly) ": "=",
    r"^(f1|[a-z /])*[=:][ =]*": "",  # a label, as in "F1 = 0.5"
    r"( ?((true|correct|predicted) )?(pair|paper)s?)?\.?$": "",
    r"per ?cent": "%",
    r"^([0-9]+) (?:out )?of ([0-9]+)$": r"\1/\2",
    r"÷": "/",
    r"[×·x]": "*",
    r"−": "-",
}
# No powers, so a short text cannot ask for a huge number.
_OPERATIONS = {ast.Add: add, ast.Sub: sub, ast.Mult: mul, ast.Div: truediv}


class Typed(NamedTuple):
    """A number as it was given. `places` counts the decimal places of `value`, so 52% has two.

    Arithmetic on whole numbers, such as 34/66, is not rounded and has 0. Other arithmetic, such as
    0.78 * 3/5, may be rounded anywhere and has MOST_PLACES.
    """

    value: Fraction
    places: int


def read_number(answer: object, is_share: bool) -> Typed | None:
    """The one number that an answer plainly means, or None.

    A share may be a percentage, even without its sign. A count may group its thousands.

    >>> [float(read_number(text, True).value) for text in (0.25, "25%", "1 / 4", "0,25", 25)]
    [0.25, 0.25, 0.25, 0.25, 0.25]
    >>> [read_number(text, False) for text in ("1,225", "2 4", "2400%")]
    [Typed(value=Fraction(1225, 1), places=0), None, None]
    """
    try:
        sides = [_read_side(side.strip(), is_share) for side in _tidy(str(answer)).split("=")]
    except (ValueError, SyntaxError, ZeroDivisionError):
        return None
    # In "7/9 = 0.78" the most exact side is the answer, and the others must be roundings of it.
    best = min(sides, key=_last_place)
    return best if all(_is_short_for(side, best.value) for side in sides) else None


def _is_short_for(typed: Typed, value: Fraction) -> bool:
    """Whether it is the value itself, or the value rounded or cut off."""
    unit = _last_place(typed)
    return typed.value == value or -unit / 2 <= value - typed.value < unit


def _last_place(typed: Typed) -> Fraction:
    return Fraction(10) ** -typed.places if typed.places else Fraction(0)


def _tidy(text: str) -> str:
    # "No" is the category of ² and ½, which would be normalised into digits of their neighbour.
    if len(text) > MOST_CHARACTERS or "No" in map(unicodedata.category, text):
        raise ValueError("too long, or not in plain digits")
    text = " ".join(unicodedata.normalize("NFKC", text).lower().split())
    for written, read in _SPELLINGS.items():
        text = re.sub(written, read, text)
    return text


def _read_side(text: str, is_share: bool) -> Typed:
    if not is_share and _THOUSANDS.fullmatch(text):
        text = text.replace(",", "")
    if "%" in text and (not is_share or re.search(r"/[0-9., ]+%", text)):
        raise ValueError("a count has no percent sign, and 34/66% has two readings")
    exact = _NUMBER.sub(lambda number: f"({Fraction(_decimal(number))})", text)
    if not re.fullmatch(r"[0-9+\-*/() ]+", exact):
        raise ValueError("more than arithmetic")
    value = _calculate(ast.parse(exact, mode="eval").body)
    alone = _NUMBER.fullmatch(text.lstrip("+-"))
    if value < 0 and not alone:
        raise ValueError("a range, such as 50-60")
    places = MOST_PLACES if re.search("[.,%]", text) else 0
    if alone:
        places = max(0, -int(_decimal(alone).as_tuple().exponent))
    # The slack keeps a perfect score with a float's error from being read as 1%.
    if is_share and "%" not in text and value > Fraction("1.0001"):
        return Typed(value / 100, places + 2 if alone else places)
    return Typed(value, places)


def _decimal(number: re.Match[str]) -> Decimal:
    return Decimal(number[1].replace(",", ".")).scaleb(-2 if number[2] else 0)


def _calculate(node: ast.expr) -> Fraction:
    match node:
        case ast.Constant(int(whole)):
            return Fraction(whole)
        case ast.UnaryOp(sign, operand):
            return -_calculate(operand) if isinstance(sign, ast.USub) else _calculate(operand)
        case ast.BinOp(left, operation, right) if type(operation) in _OPERATIONS:
            return Fraction(_OPERATIONS[type(operation)](_calculate(left), _calculate(right)))
    raise ValueError("more than + - * /")
