"""The Python that gives what the workbench shows."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping
from textwrap import indent
from typing import Any

from whoiswho_nb.workbench.outcome import CHECK_OPTIONS, Outcome
from whoiswho_nb.workbench.state import Slot, State

_NEEDS = {
    "text": "import io",
    "sample": "from whoiswho_nb import course",
    "upload": "# An upload stands here by its name: put its folder in front of that.",
    "object": "# A name without quotes stands for the object that you gave the workbench.",
}


def _literal(value: object) -> str:
    is_text = isinstance(value, str) and value.isprintable()
    return json.dumps(value, ensure_ascii=False) if is_text else repr(value)


def _source(place: str, slot: Slot, files: Counter[str]) -> str:
    """The expression for one input. `files` counts the uploads and paths of each name."""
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
    if slot.kind == "upload" and files[slot.name] > 1:
        return _literal(f"FOLDER OF {place.upper()}/{slot.name}")
    return _literal(slot.name if slot.kind == "upload" else slot.source())


def _listed(opening: str, items: Iterable[str], closing: str) -> str:
    return "\n".join([opening, *(indent(f"{item},", "    ") for item in items), closing])


def python_call(state: State, outcome: Outcome) -> str:
    """A short program that gives `outcome` from the inputs and options of `state`."""
    extra = "profiles" if outcome.checked else "metadata"
    places = {"truth", extra, *outcome.places.values()} - outcome.unused.keys()
    slots = {p: state.slots[p] for p in places if state.slots[p].source() is not None}
    files = Counter(slot.source() if slot.kind == "path" else slot.name for slot in slots.values())
    sources = {place: _source(place, slot, files) for place, slot in slots.items()}

    def call(function: str, prediction: str, options: Mapping[str, Any]) -> str:
        used = CHECK_OPTIONS if outcome.checked else options
        keywords = [f"{name}={_literal(value)}" for name, value in options.items() if name in used]
        keywords += [f"{extra}={sources[extra]}"] if extra in sources else []
        return _listed(f"wnb.{function}(", [sources["truth"], prediction, *keywords], ")")

    def as_dict(models: Mapping[str, str]) -> str:
        return _listed("{", (f"{_literal(model)}: {code}" for model, code in models.items()), "}")

    name, function = ("checked", "check_submission") if outcome.checked else ("result", "score")
    models = outcome.places.items()
    alone = {model: call(function, sources[p], outcome.arguments(state, p)) for model, p in models}
    if not outcome.comparison:
        calls = [f"{name} = {code}" for code in alone.values()]
    elif (shared := outcome.shared_arguments(state)) is None:
        calls = [_listed("comparison = wnb.compare(", [sources["truth"], as_dict(alone)], ")")]
    else:
        predictions = as_dict({model: sources[place] for model, place in models})
        calls = [f"comparison = {call('compare', predictions, shared)}"]
    kinds = {slot.kind for slot in slots.values()}
    needs = [line for kind, line in _NEEDS.items() if kind in kinds]
    return "\n".join(["import whoiswho_nb as wnb", *needs, "", *calls])
