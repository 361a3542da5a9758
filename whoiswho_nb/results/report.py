"""A score or a comparison as one HTML page that needs nothing else."""

from collections.abc import Mapping

import pandas as pd

from whoiswho_nb.comparing import wording
from whoiswho_nb.comparing.pairs import Compared, changes, leaderboard
from whoiswho_nb.core.notes import Note
from whoiswho_nb.core.phrases import counted, percent
from whoiswho_nb.core.scored import Scored
from whoiswho_nb.scoring.slices import by_value
from whoiswho_nb.scoring.titles import Titles
from whoiswho_nb.views import markup, summary

MISTAKES_SHOWN = 200
ROWS_SHOWN = 5000
SLICES_SHOWN = 30
ABOUT_GAINS = (
    "A gain is the rise in the headline from that one repair. Gains need not add up, "
    "though in SND those under different names do."
)
_STYLE = """
:root { color-scheme: light dark }
body { font: 15px/1.5 system-ui, sans-serif; max-width: 1040px; margin: 2em auto; padding: 0 1em }
h2 { margin-top: 1.6em }
table { border-collapse: collapse; margin: 6px 0 }
th, td { padding: 2px 8px; white-space: normal; vertical-align: top }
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


def _table(frame: pd.DataFrame, most: int = ROWS_SHOWN) -> str:
    cut = f"These are the first {most:,} of {len(frame):,} rows. The CSV export has all."
    return (markup.muted(cut) if len(frame) > most else "") + markup.table(frame.head(most))


def score_page(
    opening: str,
    making: str,
    look_alikes: Mapping[str, tuple[float, str]],
    mistakes: pd.DataFrame,
    table: pd.DataFrame,
    wrong_papers: pd.DataFrame | None,
    slices: str,
) -> str:
    """A score's report. The texts are HTML. A look-alike has a value and a meaning."""
    shown = counted(len(mistakes), "mistake")
    if len(mistakes) > MISTAKES_SHOWN:
        shown += f", of which these are the {MISTAKES_SHOWN} costliest"
    others = [f"{key} {percent(value)}: {meaning}" for key, (value, meaning) in look_alikes.items()]
    sections = {
        "How the score is made": making,
        "Look-alikes: not the benchmark's metric": markup.bullets(others),
        **({"Slices": slices} if slices else {}),
        "Mistakes": markup.muted(f"{shown}. {ABOUT_GAINS}") + _table(mistakes.head(MISTAKES_SHOWN)),
        f"Every {table.index.name}": _table(table),
    }
    if wrong_papers is not None:
        sections["Papers that went astray"] = _table(wrong_papers, MISTAKES_SHOWN)
    return _page("WhoIsWho score", opening, sections)


def slices_html(scored: Scored, titles: Titles) -> str:
    """A picture and a table by year and by venue, where the metadata has them."""
    from whoiswho_nb.views.slice_bars import slice_bars  # loads matplotlib

    parts = []
    for field in ("year", "venue"):
        slices = by_value(scored, titles.field(field, scored.aligned), SLICES_SHOWN)
        if slices.index.notna().any():
            slices.index = slices.index.astype("string").fillna("(none)")
            remark = "The ceiling is what a perfect prediction scores on those papers."
            if slices["papers"].sum() < len(scored.aligned.rows):
                remark += f' These are the {SLICES_SHOWN} largest; result.by("{field}") has all.'
            parts += [markup.section(f"By {field}", remark), slice_bars(scored, slices).as_html()]
            parts.append(markup.table(slices))
    return "".join(parts)


def comparison_page(compared: Compared, opening: str, picture: str) -> str:
    """A comparison's report. `opening` and `picture` are HTML."""
    sections = {"Leaderboard" if len(compared.models) > 2 else f"By {compared.unit}": picture}
    # Of many models, the two best are set against each other, unless two were chosen.
    in_order = compared.pair_chosen or len(compared.models) == 2
    a, b = list(compared.models)[:2] if in_order else leaderboard(compared).index[[1, 0]]
    sections[f"From {a} (before) to {b} (after)"] = _table(changes(compared, a, b))
    return _page("WhoIsWho comparison", opening, sections)


def summary_table(scored: Scored, inputs: summary.Inputs, notes: list[Note]) -> pd.DataFrame:
    """What exported tables need beside them: the files, the score, its coverage and its notes."""
    rows: list[tuple[str, object]] = [("doubt", str(note)) for note in notes if note.doubt]
    rows += [("headline", summary.headline(scored)), *scored.metrics.items()]
    rows += [(role, given.label) for role, given in inputs.items()]
    rows += [("coverage", summary.coverage(scored))]
    rows += [("note", str(note)) for note in notes if not note.doubt]
    rows += [("reading", summary.reading(scored, inputs))]
    return pd.DataFrame(rows, columns=["item", "value"])


def verdict_table(compared: Compared, inputs: summary.Inputs) -> pd.DataFrame:
    """The same for a comparison."""
    rows = [("doubt", str(note)) for note in compared.notes if note.doubt]
    rows += [("metric", wording.heading(compared)), ("verdict", wording.verdict(compared))]
    rows += [(role, given.label) for role, given in inputs.items()]
    rows += [("note", str(note)) for note in compared.notes if not note.doubt]
    rows += [("reading", summary.reading(compared.first, inputs))]
    return pd.DataFrame(rows, columns=["item", "value"])
