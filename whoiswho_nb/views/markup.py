"""HTML pieces. Text passes through `escape`, so that an id is never markup or mathematics."""

import base64
import html
import re
from collections.abc import Iterable, Mapping
from numbers import Real
from typing import Any

import pandas as pd

from whoiswho_nb.core.advice import worded
from whoiswho_nb.core.errors import InputError
from whoiswho_nb.core.notes import Note
from whoiswho_nb.core.phrases import percent, points, printable
from whoiswho_nb.views import colours

SHARES = {"precision", "recall", "f1", "auc", "map", "map_normal", "ceiling"}
SHARES |= {"before", "after", "from", "to"}
POINTS = {"gain", "difference", "low", "high", "change"}
_NO_SHARE = re.compile(
    "((true|predicted|correct|tied|wrong|missed|normal|covered|total)_)?(papers|pairs)"
    "|authors|clusters|outliers|missed|extra|wins|ties|losses|rank|year|p_value|score"
)


def escape(text: object) -> str:
    """Any value as text that is safe inside HTML."""
    return html.escape(printable(str(text)))


def box(content: str, colour: str = colours.HEADLINE) -> str:
    """A panel that takes its text colour from the page, and so suits light and dark themes."""
    return (
        '<div class="tex2jax_ignore mathjax_ignore" style="border-left: 4px solid '
        f"{colour}; padding: 6px 12px; margin: 4px 0; line-height: 1.5; "
        f'overflow-wrap: anywhere">{content}</div>'
    )


def muted(text: str) -> str:
    """A line of small, faint text."""
    return f'<div style="opacity: 0.8; font-size: 0.92em; line-height: 1.5">{escape(text)}</div>'


def problem(error: Exception) -> str:
    """The box that stands in place of a score, worded for the workbench."""
    text = f"{type(error).__name__}: {error}"
    if isinstance(error, InputError):
        text = worded(error.text, "workbench")
    return box(f'<div role="alert"><b>No score.</b> {escape(text)}</div>', colours.WRONG)


def doubts(notes: Iterable[Note]) -> str:
    """A box for each of the notes that is a doubt."""
    found = (
        f'<div role="alert"><b>Doubt.</b> {escape(note)}</div>' for note in notes if note.doubt
    )
    return "".join(box(doubt, colours.RECALL) for doubt in found)


def section(title: str, remark: str = "") -> str:
    """A section's title, with a remark under it."""
    return f'<div style="margin-top: 12px"><b>{escape(title)}</b></div>{muted(remark)}'


def download_links(files: Mapping[str, bytes], prefix: str = "") -> str:
    """A link for each file, which holds the file's content. `prefix` opens the saved names."""
    return " · ".join(
        f'<a download="{escape(prefix + name)}" href="data:application/octet-stream;base64,'
        f'{base64.b64encode(content).decode()}">{escape(name)}</a>'
        for name, content in files.items()
    )


def bullets(items: Iterable[object]) -> str:
    """A list of the items as text, or "" if there are none."""
    rows = "".join(f"<li>{escape(item)}</li>" for item in items)
    return f'<ul style="margin: 4px 0; padding-left: 20px">{rows}</ul>' if rows else ""


def p_text(p_value: float) -> str:
    """A p-value, with more digits where it is small."""
    return f"{p_value:.4f}" if p_value < 0.1 else f"{p_value:.2f}"


def cell_text(column: str, value: Any) -> str:
    """One cell as text. Its column says whether it is a share, a difference or a count."""
    if not isinstance(value, float):
        is_count = isinstance(value, int) and column != "year"
        return f"{value:,}" if is_count else "" if value is pd.NA else printable(str(value))
    if value != value:
        return "–"
    if column in SHARES:
        return percent(value)
    if column == "gain":
        return f"{100 * value:+.4f}"
    if column in POINTS:
        return points(value)
    if column == "p_value":
        return p_text(value)
    # Rounded scores would look tied where they are not.
    return repr(value) if column == "score" else f"{value:.4g}"


def heading_text(column: str) -> str:
    """A column's heading, with its unit where that is points."""
    return f"{column} (points)" if column in POINTS else column


def readable(frame: pd.DataFrame) -> pd.DataFrame:
    """The frame as text to show: shares in percent, differences in points."""
    frame = frame.reset_index() if frame.index.name else frame
    return pd.DataFrame(
        {
            heading_text(c): [cell_text(c, value) for value in frame[c].tolist()]
            for c in frame.columns
        }
    )


def as_percent(shares: Any) -> pd.DataFrame:
    """A Series, a DataFrame or a dict, with each share of 1 written as a percentage.

    Text stays, and so do integer columns, a result's counts and IND scores, and anything well
    above 1.
    """
    if isinstance(shares, Mapping) and all(isinstance(share, Real) for share in shares.values()):
        shares = pd.Series(shares)
    if isinstance(shares, pd.Series):
        return as_percent(shares.to_frame()).set_axis(["value"], axis="columns")

    def shown(value: Any, is_count: bool, row: object) -> Any:
        if not isinstance(value, Real) or value != value:
            return value
        if abs(number := float(value)) > 1.001 or is_count or _NO_SHARE.fullmatch(str(row)):
            return int(number) if number.is_integer() else value
        return percent(number)

    def column(values: "pd.Series[Any]") -> "pd.Series[Any]":
        is_count = bool(_NO_SHARE.fullmatch(str(values.name)))
        cells = [shown(value, is_count, row) for row, value in values.items()]
        return (
            values
            if values.dtype.kind in "iub"
            else pd.Series(cells, values.index, object).infer_objects()
        )

    return pd.DataFrame(shares).apply(column)


def table(frame: pd.DataFrame) -> str:
    """A frame as an HTML table, with its cells as `readable` writes them."""
    text = readable(frame).rename(columns=lambda heading: heading.replace("_", " "))
    cells = text.to_html(index=False, border=0, justify="right")
    return f'<div style="overflow-x: auto; white-space: nowrap; text-align: right">{cells}</div>'
