"""IND: find the wrongly assigned papers of each author. `metric.py` is the definition."""

from typing import TYPE_CHECKING

from whoiswho_nb.core.task import CloseUp, Task
from whoiswho_nb.ind import align, analysis, formulas, measure, read, submission

if TYPE_CHECKING:
    from whoiswho_nb.views.canvas import Picture


def _plot(scored: measure.ScoredProfiles, index: int | None, ax: object) -> "Picture":
    from whoiswho_nb.ind import figures  # loads matplotlib

    return figures.overview(scored, ax) if index is None else figures.detail(scored, index, ax)


TASK = Task(
    about=align.AlignedProfiles.about,
    forms=read.FORMS,
    aliases=read.ALIASES,
    read_truth=read.read_truth,
    read_prediction=read.read_prediction,
    align=align.align,
    measure=measure.measure,
    mistakes=analysis.mistakes,
    papers=analysis.papers,
    confusions=analysis.confusions,
    losses=analysis.losses,
    look_alikes=analysis.LOOK_ALIKES,
    alternatives=analysis.alternatives,
    baselines=analysis.baselines,
    parts=analysis.parts,
    total_formulas=formulas.for_total,
    key_formulas=formulas.for_key,
    plot=_plot,
    close_up=CloseUp(
        "Misranked: it ties with or passes a paper of the other class. Absent: the prediction "
        "has no score for it, and it is penalized.",
        worst_first=lambda papers: papers.assign(
            outcome=papers["outcome"].mask(papers["score"].isna(), "absent")
        ).sort_values("gain", ascending=False, kind="stable"),
        redraws=True,
    ),
    check=submission.check,
)
