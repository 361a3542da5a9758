"""RND (or CND): give new papers to known authors. `metric.py` is the definition."""

from importlib import import_module

from whoiswho_nb.core.task import CloseUp, Task
from whoiswho_nb.rnd import align, analysis, formulas, measure, read, submission

TASK = Task(
    about=align.AlignedAuthors.about,
    forms=read.FORMS,
    aliases={},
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
    key_formulas=formulas.for_key,
    figures=lambda: import_module("whoiswho_nb.rnd.figures"),
    close_up=CloseUp(
        "Missed: the author's, but not given to them. Extra: given to them, but not theirs.",
        # Of all authors, since others' papers may have gone to this one.
        confusions=lambda scored, _index: analysis.confusions(scored, None),
    ),
    check=submission.check,
)
