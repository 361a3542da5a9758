"""An audit in words."""

from pprint import pformat
from textwrap import fill, indent

from whoiswho_nb.auditing.trials import TOLERANCE, Audited
from whoiswho_nb.scoring.tasks import TASKS
from whoiswho_nb.views.summary import title


def as_text(audited: Audited) -> str:
    metric = title(TASKS[audited.task].about)
    if audited.counterexample is None:
        return f"Passed: it gives the {metric} on all {audited.cases} cases, within {TOLERANCE}."
    lines = [f"Failed: it misses the {metric} on {audited.failures} of {audited.cases} cases."]
    if key := audited.looks_like:
        lines.append(f'It matches the look-alike "{key}": {TASKS[audited.task].look_alikes[key]}.')
    if audited.passes_as_percent:
        lines.append("It returns a percentage. Return a fraction of 1.")
    if audited.wrapper:
        swapped = ["with its arguments swapped"] * ("(prediction" in audited.wrapper)
        first = ["on the first number that it returns"] * audited.wrapper.endswith("[0]")
        lines.append(f"It passes {' and '.join(swapped + first)}.")
    wrap = [f"Audit this: lambda truth, prediction: {audited.wrapper}"] * bool(audited.wrapper)
    lines = [fill(line, 96) for line in lines] + [*wrap, "The smallest case that shows it:"]
    for role, data in zip(("truth", "prediction"), audited.counterexample, strict=True):
        shown = indent(pformat(data, width=80, sort_dicts=False, compact=True), " " * 15)
        lines.append(f"  {role:<10} = {shown.lstrip()}")
    if audited.error is None:
        outcome = f"it returned {audited.returned:.4f}"
    else:
        outcome = f"it raised {type(audited.error).__name__}: {audited.error}"
    return "\n".join([*lines, f"The right value is {audited.expected:.4f}; {outcome}"])
