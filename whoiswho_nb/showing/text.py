"""A score in words, and a table's cells as people read them."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from whoiswho_nb.reading.side import Side
from whoiswho_nb.scoring.scored import Scored
from whoiswho_nb.words import counted, percent, points, printable

SHARES = {"precision", "recall", "f1", "auc", "map", "map_normal", "ceiling"}
SHARES |= {"before", "after", "from", "to"}
POINTS = {"gain", "difference", "low", "high", "change"}
LABELS = {"map": "MAP (outliers as positives)", "map_normal": "MAP (normal papers as positives)"}
ABOUT_GAINS = (
    "A gain is the rise in the headline from that one repair. Gains need not add up, "
    "though in SND those under different names do."
)


def title(scored: Scored, metric: str = "") -> str:
    """A metric in words, such as "RND weighted F1". By default, the headline."""
    is_headline = metric in ("", scored.module.HEADLINE)
    name = scored.module.TITLE if is_headline else LABELS.get(metric, metric)
    return f"{scored.task.upper()} {name}"


def coverage(scored: Scored) -> str:
    """How many names or authors and papers the prediction covers."""
    groups, papers = scored.coverage.values()
    keys = counted(groups[1], scored.module.KEY)
    return f"{groups[0]:,} of {keys}, {papers[0]:,} of {counted(papers[1], 'paper')}"


def conditions(*models: Scored) -> str:
    """What must stand beside the score wherever it is shown; "" for a plain, complete run."""
    scored, parts = models[0], []
    covered, total = scored.coverage["papers"]
    if scored.subset:
        size = (
            (total, "paper") if scored.subset == "papers" else (len(scored.keys), scored.module.KEY)
        )
        parts.append(f"a subset of {counted(*size)}")
    # Only penalized models differ in coverage. The table of models gives each one's.
    if scored.task != "rnd" and any(model.coverage != scored.coverage for model in models):
        parts.append("absent papers penalized")
    elif scored.task != "rnd" and covered < total:
        rest = "skipped" if scored.skips else "penalized"
        parts.append(f"covers {coverage(scored)}; the rest {rest}")
    if scored.options.official:
        parts.append("official arithmetic")
    turned = [model.options.high_score == "outlier" for model in models]
    if any(turned) and scored.task == "ind":
        parts.append("high score = outlier" if all(turned) else "high score = outlier in some")
    return f" ({'; '.join(parts)})" if parts else ""


def headline(scored: Scored) -> str:
    """The score in one line, with its conditions."""
    return f"{title(scored)}: {percent(scored.value)}{conditions(scored)}"


def other_metrics(scored: Scored) -> str:
    """The two metrics beside the headline."""
    others = [metric for metric in scored.metrics if metric != scored.module.HEADLINE]
    return ", ".join(f"{LABELS.get(m, m)} {percent(scored.metrics[m])}" for m in others)


def reading(task: str, sides: Mapping[str, Side]) -> str:
    """The task, and which heading of each table served as which column."""
    each = [f"{role}: {side.reading}" for role, side in sides.items()]
    return f"Read as {task.upper()}; {'; '.join(each)}"


def sources(task: str, sides: Mapping[str, Side]) -> list[str]:
    """What was scored, and its reading wherever an alias served or a column went unread."""
    labels = "; ".join(f"{role}: {side.origin.label}" for role, side in sides.items())
    is_plain = all(side.is_plain for side in sides.values())
    return [labels] if is_plain else [labels, reading(task, sides)]


def p_text(p_value: float) -> str:
    """A p-value, with more digits where it is small."""
    return f"{p_value:.4f}" if p_value < 0.1 else f"{p_value:.2f}"


def _cell(column: str, value: Any) -> str:
    if not isinstance(value, float):
        is_count = isinstance(value, int) and column != "year"
        return f"{value:,}" if is_count else "" if value is pd.NA else printable(str(value))
    if value != value:
        return "–"
    if column in SHARES | POINTS:
        as_points = f"{100 * value:+.4f}" if column == "gain" else points(value)
        return percent(value) if column in SHARES else as_points
    if column == "score":  # rounded scores would look tied where they are not
        return repr(value)
    return p_text(value) if column == "p_value" else f"{value:.4g}"


def heading_of(column: str) -> str:
    """A column's heading, with its unit where that is points."""
    return f"{column} (points)" if column in POINTS else column


def readable(frame: pd.DataFrame) -> pd.DataFrame:
    """The frame as text to show: shares in percent, and differences in points."""
    frame = frame.reset_index() if frame.index.name else frame
    cells = {c: [_cell(c, value) for value in frame[c].tolist()] for c in frame.columns}
    return pd.DataFrame(cells).rename(columns=heading_of)
