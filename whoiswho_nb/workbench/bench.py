"""The workbench. Every control only proposes a new `State`, and `_draw` shows what comes of it."""

import os
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import chain
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets

from whoiswho_nb.core.advice import SOME_HEADING, Fix, Text, worded
from whoiswho_nb.core.aligned import Options
from whoiswho_nb.errors import InputError
from whoiswho_nb.words import quote
from whoiswho_nb.reading.sources import Source, Upload
from whoiswho_nb.results import Comparison, Result
from whoiswho_nb.results.exports import refuse_inputs
from whoiswho_nb.scoring.reading import Reading
from whoiswho_nb.scoring.tasks import TASKS, aliases, task_name
from whoiswho_nb.showing import colours, markup
from whoiswho_nb.workbench.input_slot import InputSlot, upload_advice
from whoiswho_nb.workbench.memory import Memory
from whoiswho_nb.workbench.option_controls import OptionControls
from whoiswho_nb.workbench.outcome import CachingScorer, Outcome
from whoiswho_nb.workbench.parts import Panel, button, row, row_title
from whoiswho_nb.workbench.python_call import python_call
from whoiswho_nb.workbench.result_view import ResultView
from whoiswho_nb.workbench.shapes import expected_shapes
from whoiswho_nb.workbench.state import EXTRAS, ROLES, Slot, State

# Each step may hold an upload in memory.
UNDO_STEPS = 20
_BUSY = '<div role="status" class="wnb-busy"><i class="fa fa-spinner fa-spin"></i> Working…</div>'
_FOLD = "Options, metadata and the sample"
_TITLES = "sample_titles"
_WHICH_NAMES: Text = [
    ["All papers were scored as those of one name. If a column holds the names, "],
    [Fix("truth_columns", {"name": SOME_HEADING}), ". If none does, "],
    [Fix("truth_columns", {"name": None}), "."],
]


def _line(text: str) -> Any:
    return widgets.HTML(markup.box(markup.escape(text)))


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
        self._earlier: deque[State] = deque(maxlen=UNDO_STEPS)
        self._typing = ""
        self.options = OptionControls(self._change)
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
        self._undo = button("Undo", self._take_back, icon="undo")
        add = button("Add a model", lambda: self._become(self._state.with_model(Slot())))
        buttons = row(score, add, self._undo)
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
                # To assign it would send it back, over whatever has been typed since.
                control.set_state({"value": typed[control.model_id]})
        self._scorer.forget_paths()
        self._typing = ""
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
        for role, source in given.items():
            if source is not None:
                place = state.predictions[0] if role == "prediction" else role
                state = state.with_slot(place, Slot.holding(source))
        for name, value in options.items():
            value = task if name == "task" else bool(value) if name == "official" else value
            if name.endswith("_columns"):  # in place of all that were remembered
                value = dict.fromkeys(aliases(), "") | dict(options[name] or {})
            state = state.with_option(name, value)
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
        self._become(self._with_sample(task))

    def _add_second_sample(self) -> None:
        task = self._state.slots["truth"].name.split("_")[1]
        self._become(self._state.with_model(self._sample_slot(self._samples(task)[2].name)))

    def _give(self, place: str, slot: Slot | None, typing: bool = False) -> None:
        state = self._state
        if place in state.slots:  # else its row was on its way out
            state = state.cleared(place) if slot is None else state.with_slot(place, slot)
            self._become(state, place if typing else "")

    def _change(self, change: Callable[[State], State], typing: str) -> None:
        self._become(change(self._state), typing)

    def _become(self, state: State, typing: str = "") -> None:
        """`typing` names the box that is being typed in. A run of typing is one step to undo."""
        if not typing or typing != self._typing:
            self._earlier.append(self._state)
        self._enter(state, typing)

    def _take_back(self) -> None:
        if self._earlier:
            self._enter(self._earlier.pop())

    def _enter(self, state: State, typing: str = "") -> None:
        self._state, self._typing = state, typing
        self._memory.keep(state)
        self._draw()

    # The screen

    def _controls(self) -> list[Any]:
        slots = (self.slots[place] for place in self._state.slots)
        return [
            *(box for slot in slots for box in (slot.path, slot.text)),
            *self.options.controls(),
        ]

    def _draw(self) -> None:
        self._outcome, self._messages.children = Outcome(tables=self._outcome.tables), []
        self.view.draw(self._outcome)
        self._draw_controls()
        if self._typing:
            self._status.value = markup.box("The inputs have changed. Press <b>Score</b>.")
        else:
            self._act(self._draw_outcome, "")
            traits = ((c, "index" if hasattr(c, "index") else "value") for c in self._controls())
            self._watch.drawn = [[c.model_id, trait, getattr(c, trait)] for c, trait in traits]

    def _draw_controls(self) -> None:
        state = self._state
        for place, slot in state.slots.items():
            if place not in self.slots:
                self.slots[place] = InputSlot(place, self._give)
            self.slots[place].draw(slot)
        self._inputs.children = [self.slots[place] for place in ("truth", *state.predictions)]
        self._more_inputs.children = [self.slots[place] for place in EXTRAS]
        self.options.draw(state, self._outcome.tables)
        self._second_sample.disabled = state.slots["truth"].kind != "sample"
        self._undo.disabled = not self._earlier
        options = (self._outcome.arguments(state, place).items() for place in state.predictions)
        in_force = ", ".join(dict.fromkeys(f"{k}={value}" for k, value in chain(*options)))
        self._more.titles = [f"{_FOLD} ({in_force})" if in_force else _FOLD]

    def _draw_outcome(self) -> None:
        self._outcome = outcome = self._scorer.outcome(self._state)
        self._draw_controls()  # again, now that the tables' headings are known
        self._messages.children = self._message_rows(outcome)
        if outcome.results or outcome.checked:
            self.view.draw(outcome, python_call(self._state, outcome))

    def _message_rows(self, outcome: Outcome) -> list[Any]:
        """All that stands above the score, each with the controls that settle it."""
        lines, slots = [self._memory.message], self._state.slots
        if outcome.lacking:
            lines.append(f"Add a {outcome.lacking} to get a score.")
        rows = [_line(line) for line in lines if line]
        if outcome.error:
            text = outcome.error.text if isinstance(outcome.error, InputError) else ""
            problem = widgets.HTML(markup.problem(outcome.error))
            return [*rows, problem, *self.options.settling(text, [])]
        kinds = [slots[place].kind for place in ("truth", *outcome.places.values())]
        if outcome.places and "sample" in kinds:
            partly = "" if set(kinds) == {"sample"} else "partly "
            line = f"This is <b>{partly}the bundled sample</b>."
            rows.append(widgets.HTML(markup.box(line, colours.MUTED)))
        for place, error in outcome.unused.items():
            rows.append(_line(f"Left out the {place}. {worded(error.text, 'workbench')}"))
            rows.append(row(button(f"Clear the {place}", partial(self._give, place, None))))
        for doubt, models in outcome.doubts().items():
            whose = "" if len(models) == len(outcome.places) else ", ".join(map(quote, models))
            shown = replace(doubt, message=f"Model {whose}: {doubt}") if whose else doubt
            rows.append(widgets.HTML(markup.doubts([shown])))
            rows += self.options.settling(doubt.text, [outcome.places[model] for model in models])
        if outcome.pools_names():
            rows.append(_line(worded(_WHICH_NAMES, "workbench")))
            rows += self.options.settling(_WHICH_NAMES, [])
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
