"""An audit in words."""

from pprint import pformat
from textwrap import fill, indent

from whoiswho_nb.auditing.trials import EXCUSED, TOLERANCE, Audited
from whoiswho_nb.scoring.tasks import TASKS
from whoiswho_nb.views.summary import title


def as_text(audited: Audited) -> str:
    """The verdict, and for a failure its likely cause and the smallest case that shows it."""
    metric = title(TASKS[audited.task].about)
    if audited.counterexample is None:
        passed = f"Passed: it gives the {metric} on all {audited.cases} cases, within {TOLERANCE}."
        return f"{passed}\n{fill(EXCUSED, 96)}" if audited.was_excused else passed
    lines = [f"Failed: it misses the {metric} on {audited.failures} of {audited.cases} cases."]
    if key := audited.looks_like:
        lines.append(f'It matches the look-alike "{key}": {TASKS[audited.task].look_alikes[key]}.')
    if audited.passes_as_percent:
        lines.append("It returns a percentage. Return a fraction of 1.")
    lines = [fill(line, 96) for line in lines]
    if audited.wrapper:
        call, in_words = audited.wrapper
        lines += [f"It passes {in_words}.", f"Audit this: lambda truth, prediction: {call}"]
    lines.append("The smallest case that shows it:")
    for role, data in zip(("truth", "prediction"), audited.counterexample, strict=True):
        shown = indent(pformat(data, width=80, sort_dicts=False, compact=True), " " * 15)
        lines.append(f"  {role:<10} = {shown.lstrip()}")
    if audited.error is None:
        outcome = f"it returned {audited.returned:.4f}"
    else:
        outcome = f"it raised {type(audited.error).__name__}: {audited.error}"
    return "\n".join([*lines, f"The right value is {audited.expected:.4f}; {outcome}"])
