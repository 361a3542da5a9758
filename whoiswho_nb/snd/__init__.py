"""SND: cluster the papers of each name. `metric.py` is the definition."""

from importlib import import_module

from whoiswho_nb.core.task import CloseUp, Task
from whoiswho_nb.snd import align, analysis, formulas, measure, read, submission

TASK = Task(
    about=align.AlignedNames.about,
    forms=read.FORMS,
    aliases=read.ALIASES,
    read_truth=read.read,
    read_prediction=read.read,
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
    key_formulas=formulas.for_key_in_full,
    figures=lambda: import_module("whoiswho_nb.snd.figures"),
    close_up=CloseUp(
        "Split: outside its author's largest cluster. Merged: in a cluster that is mostly "
        "someone else's, the cluster author's. Both: split and merged.",
        confusions=lambda scored, index: analysis.confusions(scored, index).drop(columns="name"),
        clusters=lambda scored, index: scored.aligned.cluster[scored.aligned.span(index)],
    ),
    check=submission.check,
)
