"""The workbench. Every control only proposes a new `State`, and `_draw` shows what comes of it."""

import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets

from whoiswho_nb.core.advice import Text
from whoiswho_nb.core.aligned import Options
from whoiswho_nb.core.errors import InputError
from whoiswho_nb.inputs.documents import Source, Upload
from whoiswho_nb.results import Comparison, Result
from whoiswho_nb.results.exports import refuse_inputs
from whoiswho_nb.scoring.reading import Reading
from whoiswho_nb.scoring.tasks import TASKS, task_name
from whoiswho_nb.views import colours, markup
from whoiswho_nb.widgets.input_slot import InputSlot, upload_advice
from whoiswho_nb.widgets.memory import Memory
from whoiswho_nb.widgets.option_controls import OptionControls
from whoiswho_nb.widgets.outcome import CachingScorer, Outcome
from whoiswho_nb.widgets.parts import Panel, button, row, row_title
from whoiswho_nb.widgets.python_call import python_call
from whoiswho_nb.widgets.result_view import ResultView
from whoiswho_nb.widgets.shapes import expected_shapes
from whoiswho_nb.widgets.state import ROLES, Slot, State

_BUSY = '<div role="status" class="wnb-busy"><i class="fa fa-spinner fa-spin"></i> Working…</div>'
_NOT_FLIPPED = (
    "In an IND submission a high score means normal, and the download has your scores as they "
    "are. If yours are high for outliers, negate them first."
)
_FOLD = "Options, metadata and the sample"
_TITLES = "sample_titles"


class Watch(anywidget.AnyWidget):  # type: ignore[misc]
    """Runs watch.js. `drawn` lists each control with the value that the outcome was drawn from."""

    _esm = Path(__file__).with_name("watch.js").read_text(encoding="utf-8")
    _css = Path(__file__).with_name("workbench.css").read_text(encoding="utf-8")
    drawn: Any = traitlets.List().tag(sync=True)


class Workbench(Panel):
    """The widget that `wnb.workbench` returns.

    `samples` gives a task's sample truth and two predictions, and `titles` their metadata. `given`
    has the caller's input for each place, and `options` their arguments for `score`.
    """

    def __init__(
        self,
        samples: Callable[[str], Sequence[Upload]],
        titles: Callable[[], Source],
        given: dict[str, Source | None],
        remember: str | os.PathLike[str] | None,
        options: dict[str, Any],
    ) -> None:
        self._samples, self._titles = cache(samples), titles
        self._scorer, self._outcome = CachingScorer(), Outcome()
        self._memory = Memory(None if remember is None else Path(remember).expanduser().absolute())
        self._state = self._opening_state(given, options)
        self.slots: dict[str, InputSlot] = {}
        self.options = OptionControls(
            lambda name, value, typing: self._become(self._state.choosing(name, value), typing)
        )
        self._inputs, self._more_inputs, shapes = widgets.VBox(), widgets.VBox(), widgets.HTML()
        self._second_sample = button("Add its second model", self._add_second_sample)
        loaders = (button(task.upper(), partial(self._load_sample, task)) for task in TASKS)
        examples = widgets.Accordion([shapes], titles=["Expected shapes, and sample files"])

        def fill_shapes(_change: object) -> None:
            shapes.value = expected_shapes({task: self._samples(task) for task in TASKS})

        examples.observe(fill_shapes, "selected_index")
        folded = [
            self.options,
            self._more_inputs,
            row(row_title("Sample"), *loaders, self._second_sample),
            widgets.HTML(markup.muted(upload_advice())),
            examples,
        ]
        self._more = widgets.Accordion([widgets.VBox(folded)]).add_class("wnb-more")
        # The browser asks for the score, as only it knows all that has been typed.
        score = widgets.Button(description="Score", button_style="primary").add_class("wnb-score")
        self._status = widgets.HTML().add_class("wnb-status")
        self._messages = widgets.VBox().add_class("wnb-messages")
        self.view = ResultView(self._act)
        self._watch = Watch()
        self._watch.on_msg(lambda _watch, message, _buffers: self._hear(message))
        outcome = widgets.VBox([self._messages, self.view]).add_class("wnb-outcome")
        buttons = row(score, button("Add a model", self._add_model))
        super().__init__([self._inputs, buttons, self._more, self._status, outcome, self._watch])
        self.add_class("wnb-workbench")
        self._draw()

    @property
    def result(self) -> Result | None:
        """The result on screen; None after an error, or while an input is lacking or edited."""
        return self.view.result

    @property
    def comparison(self) -> Comparison | None:
        """The comparison on screen; None unless there are several predictions."""
        return self._outcome.comparison

    def refresh(self, typed: dict[str, str] | None = None) -> None:
        """Read the paths again, and score. `typed` is what the browser's text boxes hold."""
        for control in self._controls():
            if typed and control.model_id in typed:
                control.value = typed[control.model_id]
        self._scorer.forget_paths()
        self._draw()
        self._watch.send({"reveal": ".wnb-outcome"})

    def _hear(self, message: dict[str, Any]) -> None:
        if "typed" in message:
            self.refresh(message["typed"])
        for table in self.view.choosable:
            if self.result and table.css_class in message.get("table", ()):
                table.choose(message["key"])

    # The state, and how it changes

    def _opening_state(self, given: dict[str, Source | None], options: dict[str, Any]) -> State:
        reading = Reading(**{k: v for k, v in options.items() if k not in vars(Options())})
        Options(**{name: value for name, value in options.items() if name in vars(Options())})
        for role in ROLES:
            reading.words(role)
        paths = [Path(p).expanduser() for p in given.values() if isinstance(p, str | os.PathLike)]
        refuse_inputs(filter(None, [self._memory.path]), paths)
        task = "" if reading.task is None else task_name(reading.task)
        state = self._memory.recall(self._sample_file)
        if state is None:
            has_own = any(given[role] is not None for role in ROLES)
            state = State.empty() if has_own else self._with_sample(task or "snd")
        for place, source in given.items():
            if source is not None:
                state = state.with_slot(place, Slot.holding(source))
        for name, value in options.items():
            value = task if name == "task" else bool(value) if name == "official" else value
            state = replace(state, settings=state.settings.with_option(name, value))
        return state

    def _sample_file(self, name: str) -> Source:
        if name == _TITLES:
            return self._titles()
        return {file.name: file for file in self._samples(name.split("_")[1])}[name]

    def _sample_slot(self, name: str) -> Slot:
        return Slot("sample", name=name, held=self._sample_file(name))

    def _with_sample(self, task: str) -> State:
        truth, first, _ = (file.name for file in self._samples(task))
        names = {"truth": truth, "prediction": first, "metadata": _TITLES}
        return State({**State.empty().slots, **{p: self._sample_slot(n) for p, n in names.items()}})

    def _load_sample(self, task: str) -> None:
        sample, old = self._with_sample(task), self._state.slots
        # Pasted text stays behind the Paste button, so that a look at the sample does not lose it.
        slots = {place: replace(slot, text=old[place].text) for place, slot in sample.slots.items()}
        self._become(State(slots))

    def _add_second_sample(self) -> None:
        task = self._state.slots["truth"].name.split("_")[1]
        self._add_model(self._sample_slot(self._samples(task)[2].name))

    def _add_model(self, slot: Slot | None = None) -> None:
        state = self._state
        present = [state.slots[place] for place in state.predictions]
        self._become(state.with_predictions([*present, slot or Slot()]))

    def _give(self, place: str, slot: Slot | None, typing: bool) -> None:
        if place not in self._state.slots:
            return  # its row was on its way out
        state = self._state.with_slot(place, slot or Slot())
        if slot is None and place in state.predictions:
            state = state.with_predictions(state.slots[p] for p in state.predictions if p != place)
        self._become(state, typing)

    def _become(self, state: State, typing: bool = False) -> None:
        self._state = state
        self._memory.keep(state)
        self._draw(typing)

    # The screen

    def _controls(self) -> list[Any]:
        slots = (self.slots[place] for place in self._state.slots)
        return [
            *(box for slot in slots for box in (slot.path, slot.text)),
            *self.options.controls(),
        ]

    def _draw(self, typing: bool = False) -> None:
        headings, self._outcome, self._messages.children = self._outcome.headings, Outcome(), []
        self.view.draw(self._outcome)
        self._draw_controls(headings)
        if typing:
            self._outcome.headings = headings
            self._status.value = markup.box("The inputs have changed. Press <b>Score</b>.")
        else:
            self._act(self._draw_outcome, "")
            traits = ((c, "index" if hasattr(c, "index") else "value") for c in self._controls())
            self._watch.drawn = [[c.model_id, trait, getattr(c, trait)] for c, trait in traits]

    def _draw_controls(self, headings: dict[str, list[str]]) -> None:
        state = self._state
        for place, slot in state.slots.items():
            if place not in self.slots:
                self.slots[place] = InputSlot(place, self._give)
            self.slots[place].draw(slot)
        self._inputs.children = [self.slots[place] for place in ("truth", *state.predictions)]
        self._more_inputs.children = [self.slots["metadata"], self.slots["profiles"]]
        self.options.draw(state.settings, headings)
        self._second_sample.disabled = state.slots["truth"].kind != "sample"
        in_force = ", ".join(
            f"{name}={value}" for name, value in state.settings.arguments().items()
        )
        self._more.titles = [f"{_FOLD} ({in_force})" if in_force else _FOLD]

    def _draw_outcome(self) -> None:
        self._outcome = outcome = self._scorer.outcome(self._state)
        self.options.draw(self._state.settings, outcome.headings)
        self._messages.children = self._message_rows(outcome)
        if outcome.results or outcome.checked:
            self.view.draw(outcome, python_call(self._state, outcome))

    def _message_rows(self, outcome: Outcome) -> list[Any]:
        """All that stands above the score, each with the controls that settle it."""

        def take(name: str, value: Any) -> None:
            self._become(self._state.taking_advice(name, value))

        def settled_below(html: str, text: Text) -> list[Any]:
            return [widgets.HTML(html), *self.options.settling(text, take)]

        lines = [self._memory.message]
        if outcome.lacking:
            lines.append(f"Add a {outcome.lacking} to get a score.")
        if outcome.checked and self._state.settings.high_score == "outlier":
            lines.append(_NOT_FLIPPED)
        rows = [widgets.HTML(markup.box(markup.escape(line))) for line in lines if line]
        if outcome.error:
            text = outcome.error.text if isinstance(outcome.error, InputError) else ""
            return rows + settled_below(markup.problem(outcome.error), text)
        kinds = [self._state.slots[place].kind for place in ("truth", *outcome.places.values())]
        if outcome.places and "sample" in kinds:
            partly = "" if set(kinds) == {"sample"} else "partly "
            line = f"This is <b>{partly}the bundled sample</b>."
            rows.append(widgets.HTML(markup.box(line, colours.MUTED)))
        for doubt in (note for shown in outcome.shown() for note in shown.notes if note.doubt):
            rows += settled_below(markup.doubts([doubt]), doubt.text)
        return rows

    def _act(self, action: Callable[[], object], reveal: str) -> None:
        self._status.value = _BUSY
        try:
            action()
            self._status.value = ""
        except Exception as error:  # a callback's exception would appear nowhere
            self._outcome, self._status.value = Outcome(), markup.problem(error)
            self.view.draw(self._outcome)
        if reveal:
            self._watch.send({"reveal": f".{reveal}"})

    def without_kernel(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """A saved notebook keeps no score, which could be taken for that of the user's files."""
        return {"text/plain": "Run this cell to open the workbench."}, {}
