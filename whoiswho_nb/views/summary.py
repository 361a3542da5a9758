"""A score in a few lines, for a terminal and for a page."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from whoiswho_nb.core.aligned import About
from whoiswho_nb.core.notes import Note
from whoiswho_nb.core.phrases import counted, percent
from whoiswho_nb.core.scored import Scored
from whoiswho_nb.core.sides import Headings
from whoiswho_nb.views import markup


class Input(NamedTuple):
    """Where one input came from, and how it was read."""

    label: str
    path: Path | None
    headings: Headings | None = None


Inputs = Mapping[str, Input]


def title(about: About) -> str:
    """The headline metric in words, such as "RND weighted F1"."""
    return f"{about.task.upper()} {about.title}"


def coverage(scored: Scored) -> str:
    """How many keys and papers the prediction covers, in words."""
    groups, papers = scored.aligned.coverage["groups"], scored.aligned.coverage["papers"]
    return (
        f"{groups[0]:,} of {counted(groups[1], scored.about.key_noun)}, "
        f"{papers[0]:,} of {counted(papers[1], 'paper')}"
    )


def conditions(*models: Scored) -> str:
    """What must stand beside the score wherever it is shown; "" for a plain, complete run."""
    scored, aligned = models[0], models[0].aligned
    codes = dict.fromkeys(note.code for model in models for note in model.doubts)
    parts = [f"in doubt: {code.replace('_', ' ')}" for code in codes]
    if aligned.chosen_papers is not None:
        parts.append(f"a subset of {counted(int(aligned.due.sum()), 'paper')}")
    elif aligned.chosen is not None:
        parts.append(f"a subset of {counted(len(scored.keys), scored.about.key_noun)}")
    covered, total = aligned.coverage["papers"]
    # Only penalized models differ in coverage. The table of models gives each one's.
    one_coverage = all(model.aligned.coverage == aligned.coverage for model in models)
    if "missing" in scored.about.options and not one_coverage:
        parts.append("absent papers penalized")
    elif "missing" in scored.about.options and covered < total:
        rest = "penalized" if aligned.options.missing == "penalize" else "skipped"
        parts.append(f"covers {coverage(scored)}; the rest {rest}")
    if aligned.options.official:
        parts.append("official arithmetic")
    turned = [model.aligned.options.high_score == "outlier" for model in models]
    if any(turned) and "high_score" in scored.about.options:
        parts.append("high score = outlier" if all(turned) else "high score = outlier in some")
    return f" ({'; '.join(parts)})" if parts else ""


def headline(scored: Scored) -> str:
    """The score in one line, with its conditions."""
    return f"{title(scored.about)}: {percent(scored.value)}{conditions(scored)}"


def sources_line(inputs: Inputs) -> str:
    """Which files or objects were scored."""
    return "; ".join(f"{role}: {given.label}" for role, given in inputs.items())


def reading(scored: Scored, inputs: Inputs) -> str:
    """The task, and which heading of each table served as which column."""
    sides = [f"{role}: {given.headings or 'no table'}" for role, given in inputs.items()]
    return f"Read as {scored.about.task.upper()}; {'; '.join(sides)}"


def reading_if_notable(scored: Scored, inputs: Inputs) -> list[str]:
    """The reading, wherever an alias served or a column went unread."""
    notable = any(given.headings and not given.headings.plain for given in inputs.values())
    return [reading(scored, inputs)] if notable else []


def doubts_text(notes: Iterable[Note]) -> str:
    """A line for each doubt, to stand above the score."""
    return "".join(f"DOUBT: {note}\n" for note in notes if note.doubt)


def notes_text(notes: Iterable[Note]) -> list[str]:
    """A line for each note that is no doubt."""
    return [f"note: {note}" for note in notes if not note.doubt]


def notes_html(notes: Iterable[Note]) -> str:
    """A list of the notes that are no doubts."""
    return markup.bullets(note for note in notes if not note.doubt)


def baselines_line(baselines: Mapping[str, float]) -> str:
    """The trivial baselines in one line."""
    shown = [f"{key.replace('_', ' ')} {percent(value)}" for key, value in baselines.items()]
    return "Trivial baselines: " + (", ".join(shown) or "none, as the truth has no names")


def _other_metrics(scored: Scored) -> str:
    return ", ".join(
        f"{scored.about.metric_labels.get(metric, metric)} {percent(value)}"
        for metric, value in scored.metrics.items()
        if metric != scored.about.headline
    )


def as_text(scored: Scored, inputs: Inputs, notes: list[Note]) -> str:
    """The score for a terminal, with its doubts above it and its notes below."""
    details = [_other_metrics(scored), f"covers {coverage(scored)}", sources_line(inputs)]
    details += reading_if_notable(scored, inputs) + notes_text(notes)
    return doubts_text(notes) + "\n  ".join([headline(scored), *details])


def as_html(scored: Scored, inputs: Inputs, notes: list[Note], more: Iterable[str] = ()) -> str:
    """The score alone: doubts go above it. `more` holds lines to put under the metrics."""
    remarks = [
        f"Covers {coverage(scored)}",
        sources_line(inputs),
        *reading_if_notable(scored, inputs),
    ]
    return markup.box(
        f'<div>{title(scored.about)}: <b style="font-size: 1.5em">{percent(scored.value)}</b>'
        f"{conditions(scored)}</div>"
        + "".join(f"<div>{markup.escape(line)}</div>" for line in (_other_metrics(scored), *more))
        + "".join(map(markup.muted, remarks))
        + notes_html(notes)
    )
