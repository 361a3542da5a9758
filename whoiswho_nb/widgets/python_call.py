"""The Python that gives what the workbench shows."""

import json

from whoiswho_nb.widgets.outcome import CHECK_OPTIONS, Outcome
from whoiswho_nb.widgets.state import Slot, State


def _literal(value: object) -> str:
    is_text = isinstance(value, str) and value.isprintable()
    return json.dumps(value, ensure_ascii=False) if is_text else repr(value)


def _source(place: str, slot: Slot) -> str:
    if slot.kind == "sample":
        if place == "metadata":
            return "course.sample_papers()"
        _, task, part = slot.name.removesuffix(".json").split("_", 2)
        member = "truth" if part == "truth" else f"predictions[{_literal(part)}]"
        return f"course.sample({_literal(task)}).{member}"
    if slot.kind == "text":
        return f"io.StringIO({slot.text!r})"
    if slot.kind == "object":
        return place.replace(" ", "_")
    return _literal(slot.name if slot.kind == "upload" else slot.source())


def python_call(state: State, outcome: Outcome) -> str:
    """A short program that gives `outcome` from the inputs and options of `state`."""
    slots, options = state.slots, state.settings.arguments()
    truth, extra = _source("truth", slots["truth"]), "profiles" if outcome.checked else "metadata"
    models = {model: _source(place, slots[place]) for model, place in outcome.places.items()}
    used = CHECK_OPTIONS if outcome.checked else options
    keywords = [f"{name}={_literal(value)}" for name, value in options.items() if name in used]
    if slots[extra].source() is not None:
        keywords.append(f"{extra}={_source(extra, slots[extra])}")
    if outcome.comparison:
        entries = "".join(f"        {_literal(m)}: {given},\n" for m, given in models.items())
        calls = [("comparison = wnb.compare", f"{{\n{entries}    }}")]
    else:
        function = "checked = wnb.check_submission" if outcome.checked else "result = wnb.score"
        calls = [(function, given) for given in models.values()]

    kinds = {slots[place].kind for place in ("truth", extra, *outcome.places.values())}
    needs = {
        "text": "import io",
        "sample": "from whoiswho_nb import course",
        "upload": "# An upload stands here by its name: put its folder in front of that.",
        "object": "# A name without quotes stands for the object that you gave the workbench.",
    }
    lines = ["import whoiswho_nb as wnb", *(needs[kind] for kind in needs if kind in kinds), ""]
    for function, given in calls:
        arguments = [f"    {argument}," for argument in (truth, given, *keywords)]
        lines += [f"{function}(", *arguments, ")"]
    return "\n".join(lines)
