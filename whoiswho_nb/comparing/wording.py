"""A comparison in words: the verdict first, then the tables behind it."""

from typing import Any

import pandas as pd

from whoiswho_nb.comparing.pairs import (
    SIGNIFICANCE,
    Compared,
    from_to,
    leaderboard,
    units_for_a_verdict,
)
from whoiswho_nb.core.phrases import counted, quote
from whoiswho_nb.views import markup, summary


def verdict(compared: Compared) -> str:
    """One sentence on the highest-scoring model, taken from the p-values alone."""
    units = counted(len(compared.by_unit), compared.unit)
    if len(compared.by_unit) < (needed := units_for_a_verdict(len(compared.pairs))):
        return f"No verdict from only {units}: a comparison needs at least {needed}."
    best = max(
        compared.models, key=lambda model: compared.models[model].metrics[compared.about.headline]
    )
    rivals: dict[str, Any] = {
        pair["b" if pair["a"] == best else "a"]: pair
        for pair in compared.pairs.to_dict("records")
        if best in (pair["a"], pair["b"])
    }
    closest = max(rivals, key=lambda rival: rivals[rival]["p_value"])
    p_value, lead = rivals[closest]["p_value"], abs(rivals[closest]["difference"])
    many = len(rivals) > 1
    evidence = f"{'Holm-adjusted ' if many else ''}p = {markup.p_text(p_value)}, {units}"
    if p_value < SIGNIFICANCE and many:
        return f"{quote(best)} is better than every other model (largest {evidence})."
    if p_value < SIGNIFICANCE:
        by = f"by {100 * lead:.2f} points"
        return f"{quote(best)} is better than {quote(closest)}, {by} ({evidence})."
    if lead == 0:
        return f"No clear win: {quote(best)} and {quote(closest)} score the same ({evidence})."
    return (
        f"No clear win: {quote(best)} leads {quote(closest)} by {100 * lead:.2f} points, "
        f"which chance could explain ({evidence})."
    )


def heading(compared: Compared) -> str:
    """The metric that is compared, with its conditions."""
    return summary.title(compared.about) + summary.conditions(*compared.models.values())


def _tables(compared: Compared) -> list[pd.DataFrame]:
    board = leaderboard(compared)
    if (board["covered_papers"] == board["total_papers"]).all():
        board = board.drop(columns=["covered_papers", "total_papers"])
    if len(compared.models) > 2:
        return [board]
    return [
        board.drop(columns=["rank", "p_value"]),
        pd.DataFrame([from_to(compared, *compared.models)]),
    ]


def _legend(compared: Compared) -> str:
    own = "A model's 95% bootstrap interval runs between from and to."
    if len(compared.models) > 2:
        return f"{own} Its p-value is against the best model, Holm-adjusted over all pairs."
    before, after = map(quote, compared.models)
    return (
        f"{own} The change is {after} minus {before}, with its interval from low to high, and the "
        f"{compared.unit}s that {after} fixed and broke."
    )


def _remarks(compared: Compared, inputs: summary.Inputs) -> list[str]:
    reading = summary.reading_if_notable(compared.first, inputs)
    return [_legend(compared), summary.sources_line(inputs), *reading]


def as_text(compared: Compared, inputs: summary.Inputs) -> str:
    """The comparison for a terminal, with its doubts above it."""
    tables = map(markup.readable, _tables(compared))
    parts = [
        f"{summary.doubts_text(compared.notes)}{heading(compared)}\n{verdict(compared)}",
        *(table.to_string(index=False) for table in tables),
        "\n".join(_remarks(compared, inputs) + summary.notes_text(compared.notes)),
    ]
    return "\n\n".join(parts)


def as_html(compared: Compared, inputs: summary.Inputs) -> str:
    """The comparison alone: doubts go above it."""
    return markup.box(
        f"<div>{heading(compared)}</div><div><b>{markup.escape(verdict(compared))}</b></div>"
        + "".join(map(markup.table, _tables(compared)))
        + "".join(map(markup.muted, _remarks(compared, inputs)))
        + summary.notes_html(compared.notes)
    )
