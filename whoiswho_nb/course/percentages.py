"""Shares as percentages, for the lessons' tables."""

import re
from collections.abc import Mapping
from numbers import Real
from typing import Any

import pandas as pd

from whoiswho_nb.words import percent

_NO_SHARE = re.compile(
    "((true|predicted|correct|tied|wrong|missed|normal|covered|total)_)?(papers|pairs)"
    "|authors|clusters|outliers|missed|extra|wins|ties|losses|rank|year|p_value|score"
)


def _shown(value: Any, *labels: object) -> Any:
    if not isinstance(value, Real) or value != value:
        return value
    if abs(number := float(value)) > 1.001 or any(_NO_SHARE.fullmatch(str(x)) for x in labels):
        return int(number) if number.is_integer() else value
    return percent(number)


def _column(values: "pd.Series[Any]") -> "pd.Series[Any]":
    cells = [_shown(value, row, values.name) for row, value in values.items()]
    shown = pd.Series(cells, values.index, object).infer_objects()
    return values if values.dtype.kind in "iub" else shown


def as_percent(shares: Any) -> pd.DataFrame:
    """A Series, a DataFrame or a dict, with each share of 1 written as a percentage.

    Text stays, and so do integer columns, a result's counts and IND scores, and anything well
    above 1.
    """
    if isinstance(shares, Mapping) and all(isinstance(share, Real) for share in shares.values()):
        shares = pd.Series(shares)
    if isinstance(shares, pd.Series):
        return pd.DataFrame({"value": _column(shares)})
    return pd.DataFrame(shares).apply(_column)
