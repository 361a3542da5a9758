"""The controls of the options, and the buttons that take a message's advice."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any

import ipywidgets as widgets

from whoiswho_nb.core.advice import CONTROLS, Fix, Option, Text, pieces
from whoiswho_nb.core.aligned import CHOICES
from whoiswho_nb.words import printable, quote
from whoiswho_nb.scoring.scored import TASKS
from whoiswho_nb.workbench.outcome import Columns
from whoiswho_nb.workbench.parts import button, dropdown, row, row_title
from whoiswho_nb.workbench.state import ROLES, State

# A menu cannot hold None, and no heading is a tuple.
_NO_COLUMN = ()
_BUTTONS = {
    "skip": "Skip what is missing",
    "penalize": "Penalize what is missing",
    "normal": "A high score means normal",
    "outlier": "A high score means outlier",
}

# Takes a function from the present state to the next, and the text box that is still typed in.
Change = Callable[[Callable[[State], State], str], None]


def _checkbox(label: str) -> Any:
    layout = {"width": "max-content", "margin": "2px 12px 2px 2px"}
    return widgets.Checkbox(description=label, indent=False, layout=layout)


def _labels_box(label: str) -> Any:
    style, layout = {"description_width": "auto"}, {"width": "230px", "margin": "2px 12px 2px 2px"}
    box = widgets.Text(description=label, placeholder="such as NA, -1", style=style, layout=layout)
    return box.add_class("wnb-typed")


def _columns_of(role: str) -> list[str]:
    forms = [task.forms[role] for task in TASKS.values()]
    best = (c for form in forms for choices in (form.optional, *form.columns) for c in choices[:2])
    return list(dict.fromkeys(best))


class OptionControls(widgets.VBox):  # type: ignore[misc]
    """The controls of `Settings` by field, in `plain`, and those of `FileSettings` by place.

    Each model has a menu in `directions`, and each table one per column in `menus`.
    """

    def __init__(self, change: Change) -> None:
        self._change, self._drawing = change, False
        tasks = [("detect", ""), *((name.upper(), name) for name in TASKS)]
        self.plain = {
            "task": dropdown(CONTROLS["task"], tasks),
            "missing": dropdown(CONTROLS["missing"], CHOICES["missing"]),
            "official": _checkbox("Official arithmetic"),
            **{f"absent_in_{role}": _labels_box(f"in the {role}") for role in ROLES},
            "keep_placeholders": _checkbox("Labels such as NA are real"),
        }
        for name, control in self.plain.items():
            control.observe(partial(self._changed, name), "value")
        self.directions: dict[str, Any] = {}
        self.menus: dict[str, dict[str, Any]] = {}
        self._menu_rows: dict[str, Any] = {}
        controls, self._direction_row, self._tables = list(self.plain.values()), row(), row()
        absent = row(row_title(CONTROLS["na_values"]), *controls[3:])
        self._title = row_title(CONTROLS["high_score"])
        super().__init__([row(*controls[:3]), absent, self._direction_row, self._tables])

    def controls(self) -> Iterator[Any]:
        """Every menu, checkbox and text box."""
        for group in (self.plain, self.directions, *self.menus.values()):
            yield from group.values()

    def _add_file(self, place: str) -> None:
        role, directions = place.split()[0], [("not given", ""), ("normal",) * 2, ("outlier",) * 2]
        if role == "prediction":
            self.directions[place] = dropdown(f"for {place}", directions)
            self.directions[place].observe(partial(self._chosen, "high_score", place, ""), "value")
        self.menus[place] = {column: dropdown(column, [""]) for column in _columns_of(role)}
        for column, menu in self.menus[place].items():
            menu.observe(partial(self._chosen, f"{role}_columns", place, column), "value")
        menus = row(row_title(f"{place.capitalize()} columns"), *self.menus[place].values())
        self._menu_rows[place] = menus.add_class(f"wnb-{place.replace(' ', '-')}-columns")

    def draw(self, state: State, tables: Mapping[str, Columns]) -> None:
        """Show the options of `state`, with column menus for each place that is in `tables`."""
        self._drawing = True
        try:
            for name, control in self.plain.items():
                control.value = getattr(state.settings, name)
            for place in ("truth", *state.predictions):
                if place not in self.menus:
                    self._add_file(place)
                if place in tables:
                    self._draw_menus(self.menus[place], tables[place])
                if place in self.directions:
                    self.directions[place].value = state.slots[place].own.high_score
        finally:
            self._drawing = False
        self._direction_row.children = [self._title, *map(self.directions.get, state.predictions)]
        self._tables.children = [self._menu_rows[p] for p in state.slots if p in tables]

    def _draw_menus(self, menus: Mapping[str, Any], table: Columns) -> None:
        headings = dict.fromkeys(filter(None, [*table.headings, *table.chosen.values()]))
        for column, menu in menus.items():
            chosen = table.chosen.get(column, "")
            none = [("none", _NO_COLUMN)] if column == "name" or chosen is None else []
            options = (("automatic", ""), *((printable(h), h) for h in headings), *none)
            if menu.options != options:
                menu.options = options
            menu.value = _NO_COLUMN if chosen is None else chosen

    def _changed(self, name: str, change: Any) -> None:
        if not self._drawing:
            typing = name if name.startswith("absent_in") else ""
            self._change(lambda state: state.choosing(name, change.new), typing)

    def _chosen(self, option: str, place: str, column: str, change: Any) -> None:
        if not self._drawing:
            chosen = None if change.new == _NO_COLUMN else change.new
            value = {column: chosen} if column else chosen
            self._change(lambda state: state.with_option(option, value, [place]), "")

    def settling(self, text: Text, models: list[str]) -> list[Any]:
        """Rows with a button for each fix in `text`, and the column menus if it speaks of them.

        A fix for a prediction is made at the places `models`, or at all if there are none.
        """

        def take(fix: Fix) -> None:
            self._change(lambda state: state.with_option(fix.name, fix.value, models, True), "")

        options = [piece for piece in pieces(text, "workbench") if isinstance(piece, Option)]
        fixes = [fix for fix in options if isinstance(fix, Fix) and fix.is_whole]
        buttons = [button(_label(fix.name, fix.value), partial(take, fix)) for fix in fixes]
        of_columns = any(option.name.endswith("_columns") for option in options)
        return [row(*buttons), *(self._tables.children if of_columns else ())]


def _label(name: str, value: Any) -> str:
    if name == "task":
        return f"Score as {value.upper()}"
    if name == "na_values":
        return f"Treat {', '.join(map(quote, value))} as absent" if value else "Keep it as a label"
    if name == "official":
        return "Turn off the official arithmetic"
    if isinstance(value, Mapping):
        return ", ".join(
            f"There is no {column} column" if h is None else f"Read {quote(h)} as {column}"
            for column, h in value.items()
        )
    return _BUTTONS.get(value, f"Set {CONTROLS.get(name, name)} to {value}")
