"""A score or a comparison as one HTML page that needs nothing else, and tables as CSV."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from whoiswho_nb import analysis, metrics
from whoiswho_nb.analysis.comparison import Compared, changes
from whoiswho_nb.messages import counted, percent
from whoiswho_nb.metrics.scored import GROUP, Scored
from whoiswho_nb.views import comparison, figures, formulas, markup, summary
from whoiswho_nb.views.figures.comparison import differences

MISTAKES_SHOWN = 200
ABOUT_GAINS = "A gain is the rise in the headline from that one repair. Gains do not add up."
_STYLE = """
:root { color-scheme: light dark }
body { font: 15px/1.5 system-ui, sans-serif; max-width: 1040px; margin: 2em auto; padding: 0 1em }
h2 { margin-top: 1.6em }
tbody tr:nth-child(odd) { background: #8881 }
thead { border-bottom: 1px solid }
"""


def _page(title: str, opening: str, sections: Mapping[str, str]) -> str:
    body = "\n".join(f"<h2>{markup.escape(name)}</h2>\n{part}" for name, part in sections.items())
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{title}</title><style>{_STYLE}</style></head>\n"
        f"<body><h1>{title}</h1>\n{opening}\n{body}\n</body></html>\n"
    )


def score_page(scored: Scored[Any], sources: Mapping[str, str]) -> str:
    task = analysis.TASKS[scored.task]
    mistakes = analysis.mistakes(scored, list(scored.groups))
    shown = counted(len(mistakes), "mistake")
    if len(mistakes) > MISTAKES_SHOWN:
        shown += f", of which these are the {MISTAKES_SHOWN} costliest"
    look_alikes = [
        f"{key} {percent(value)}: {task.LOOK_ALIKES[key]}"
        for key, value in task.alternatives(scored).items()
    ]
    sections = {
        "How the score is made": formulas.explain(scored, None).as_html()
        + figures.plot(scored, None).as_html(),
        "Look-alikes: not the benchmark's metric": markup.bullets(look_alikes),
        "Mistakes": markup.muted(f"{shown}. {ABOUT_GAINS}")
        + markup.table(mistakes.head(MISTAKES_SHOWN)),
        f"Every {GROUP[scored.task]}": markup.table(metrics.TASKS[scored.task].table(scored)),
    }
    opening = summary.as_html(scored, sources, task.baselines(scored))
    return _page("WhoIsWho score", opening, sections)


def comparison_page(compared: Compared, sources: Mapping[str, str]) -> str:
    sections = {f"Differences by {compared.unit}": differences(compared).as_html()}
    for a, b in zip(compared.pairs["a"], compared.pairs["b"], strict=True):
        sections[f"From {a} (before) to {b} (after)"] = markup.table(changes(compared, a, b))
    return _page("WhoIsWho comparison", comparison.as_html(compared, sources), sections)


def summary_table(scored: Scored[Any], sources: Mapping[str, str]) -> pd.DataFrame:
    """What exported tables need beside them: the files, the score, its coverage and its notes."""
    rows = [("headline", summary.headline(scored)), *scored.metrics.items(), *sources.items()]
    rows += [("coverage", summary.coverage(scored)), *(("note", str(n)) for n in scored.notes)]
    return pd.DataFrame(rows, columns=["item", "value"])


def _inert(cell: Any) -> Any:
    """An apostrophe keeps a spreadsheet from running text as a formula."""
    risky = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if risky else cell


def csv_bytes(frame: pd.DataFrame) -> bytes:
    frame = frame.reset_index(allow_duplicates=True) if frame.index.name else frame
    # The byte-order mark makes Excel read UTF-8.
    safe = frame.map(_inert).rename(columns=_inert)
    return safe.to_csv(index=False, lineterminator="\r\n").encode("utf-8-sig")
