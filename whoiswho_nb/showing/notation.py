"""Equations written once, and set as text, LaTeX or HTML. Ids stay out of them, in the heading."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from whoiswho_nb.reading.values import Floats
from whoiswho_nb.showing import markup
from whoiswho_nb.words import percent

TERMS_SHOWN = 3
_LONGEST_SIDE = 20
_WORDS = re.compile(r"[A-Za-z][A-Za-z0-9]*(?: [A-Za-z][A-Za-z0-9]*)*")
_LATEX = str.maketrans({"%": r"\%", "×": r"\times ", "…": r"\cdots ", "Σ": r"\sum "})


class Over(NamedTuple):
    """A fraction."""

    top: object
    bottom: object


# The sides of one chain of equalities.
Equation = Sequence[str | Over]


def sum_of(term: Callable[..., str], *columns: Any) -> str:
    """A sum with one term for each row of the columns. A long one loses its middle.

    >>> sum_of(str, [1, 2]), sum_of(str, [1, 2, 3, 4, 5])
    ('1 + 2', '1 + 2 + … + 5')
    """
    count = len(columns[0])
    rows = range(count) if count <= TERMS_SHOWN else [*range(TERMS_SHOWN - 1), None, -1]
    return " + ".join("…" if row is None else term(*(c[row] for c in columns)) for row in rows)


def weight_text(weight: float) -> str:
    """A weight to four significant digits, with no exponent.

    >>> weight_text(0.12), weight_text(1 / 17285)
    ('0.12', '0.00005785')
    """
    return np.format_float_positional(weight, precision=4, fractional=False, trim="-")


def weighted_sum(name: str, part: str, values: Floats, weights: Floats, total: float) -> Equation:
    """The equation `name` = Σ `part` × weight = its terms = the total."""

    def product(value: float, weight: float) -> str:
        return f"{percent(value)} × {weight_text(weight)}"

    terms = sum_of(product, values[weights > 0], weights[weights > 0])
    return [name, f"Σ {part} × weight", terms, percent(total)]


def harmonic(name: str, precision: float, recall: float, f1: float) -> Equation:
    """The equation of an F1, from its precision and recall."""
    p, r = percent(precision), percent(recall)
    return [name, Over("2 × P × R", "P + R"), Over(f"2 × {p} × {r}", f"{p} + {r}"), percent(f1)]


def _text(side: str | Over) -> str:
    if isinstance(side, str):
        return side
    top, bottom = (f"({part})" if re.search("[+×/]", part) else part for part in map(str, side))
    return f"{top} / {bottom}" if " " in top + bottom else f"{top}/{bottom}"


def _latex(side: object) -> str:
    if isinstance(side, Over):
        return rf"\frac{{{_latex(side.top)}}}{{{_latex(side.bottom)}}}"
    return _WORDS.sub(r"\\text{\g<0>}", str(side)).translate(_LATEX)


def _markdown_literal(text: str) -> str:
    # Entities hide punctuation from Markdown, and <code> hides it from MathJax.
    hidden = re.sub(r"[!-/:-@\[-`{-~]", lambda match: f"&#{ord(match[0])};", text)
    return f"<code>{hidden}</code>"


@dataclass(frozen=True, repr=False)
class Explanation:
    """Filled-in formulas: LaTeX in a notebook, plain text through `str`."""

    heading: str
    equations: list[Equation]
    remark: str = ""

    def __repr__(self) -> str:
        lines = [" = ".join(map(_text, equation)) for equation in self.equations]
        return "\n  ".join(filter(None, [self.heading, *lines, self.remark]))

    def _repr_latex_(self) -> str:
        rows = []
        for name, general, *filled in self.equations:
            # A long sum goes on a line of its own, since MathJax does not wrap.
            is_long = any(isinstance(side, str) and len(side) > _LONGEST_SIDE for side in filled)
            rest = "".join(f" = {_latex(side)}" for side in filled)
            rows.append(
                f"{_latex(name)} &= {_latex(general)}" + (r" \\ &" if is_long else "") + rest
            )
        return "$\\displaystyle\\begin{aligned}\n" + " \\\\[6pt]\n".join(rows) + "\n\\end{aligned}$"

    def _repr_markdown_(self) -> str:
        heading = re.sub(r'".*"', lambda match: _markdown_literal(match[0][1:-1]), self.heading)
        return f"**{heading}**\n\n{self._repr_latex_()}\n\n{self.remark}".rstrip()

    def as_html(self) -> str:
        """Needs no MathJax, so it is quick in a widget and works in an offline report."""
        return markup.part("explanation", self.heading, self.equations, self.remark)
