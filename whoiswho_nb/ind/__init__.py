"""IND: find the wrongly assigned papers of each author. `metric.py` is the definition."""

from importlib import import_module

from whoiswho_nb.core.task import CloseUp, Task
from whoiswho_nb.ind import align, analysis, formulas, measure, read, submission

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
    figures=lambda: import_module("whoiswho_nb.ind.figures"),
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
