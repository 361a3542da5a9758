"""The controls of the options, and the buttons that take a message's advice."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any

import ipywidgets as widgets

from whoiswho_nb.core.advice import CONTROLS, Fix, Option, Text, pieces
from whoiswho_nb.core.aligned import CHOICES
from whoiswho_nb.core.phrases import printable, quote
from whoiswho_nb.scoring.tasks import TASKS
from whoiswho_nb.widgets.parts import button, dropdown, row, row_title, show
from whoiswho_nb.widgets.state import ROLES, Settings

_BUTTONS = {
    "skip": "Skip what is missing",
    "penalize": "Penalize what is missing",
    "normal": "A high score means normal",
    "outlier": "A high score means outlier",
}


def _checkbox(label: str) -> Any:
    layout = {"width": "max-content", "margin": "2px 12px 2px 2px"}
    return widgets.Checkbox(description=label, indent=False, layout=layout)


def _columns_of(role: str) -> list[str]:
    forms = [task.forms[role] for task in TASKS.values()]
    best = (c for form in forms for choices in (form.optional, *form.columns) for c in choices[:2])
    return list(dict.fromkeys(best))


class OptionControls(widgets.VBox):  # type: ignore[misc]
    """A control for each field of `Settings`.

    It calls `choose` with the field's name, its new value, and whether the user is still typing.
    """

    def __init__(self, choose: Callable[[str, object, bool], None]) -> None:
        self._choose, self._settings, self._drawing = choose, Settings(), False
        tasks = [("detect", ""), *((name.upper(), name) for name in TASKS)]
        self.plain = {
            "task": dropdown(CONTROLS["task"], tasks),
            **{name: dropdown(CONTROLS[name], values) for name, values in CHOICES.items()},
            "official": _checkbox("Official arithmetic"),
            "absent_labels": widgets.Text(
                description=CONTROLS["na_values"],
                placeholder="such as NA, -1",
                style={"description_width": "auto"},
            ).add_class("wnb-typed"),
            "keep_placeholders": _checkbox("Labels such as NA are real"),
        }
        for name, control in self.plain.items():
            control.observe(partial(self._changed, name), "value")
        self.menus = {role: {c: dropdown(c, [""]) for c in _columns_of(role)} for role in ROLES}
        self._menu_rows = {}
        for role, menus in self.menus.items():
            for column, menu in menus.items():
                menu.observe(partial(self._column_chosen, role, column), "value")
            title = row_title(CONTROLS[f"{role}_columns"])
            self._menu_rows[role] = row(title, *menus.values()).add_class(f"wnb-{role}-columns")
        controls = list(self.plain.values())
        super().__init__([row(*controls[:4]), row(*controls[4:]), *self._menu_rows.values()])

    def controls(self) -> Iterator[Any]:
        """Every menu, checkbox and text box."""
        yield from self.plain.values()
        yield from (menu for menus in self.menus.values() for menu in menus.values())

    def draw(self, settings: Settings, headings: Mapping[str, list[str]]) -> None:
        """Show `settings`. `headings` has the headings of each role's tables, for the menus."""
        self._settings, self._drawing = settings, True
        try:
            for name, control in self.plain.items():
                control.value = getattr(settings, name)
            for role, menus in self.menus.items():
                named = getattr(settings, f"{role}_columns")
                own = dict.fromkeys([*headings.get(role, ()), *named.values()])
                options = (("automatic", ""), *((printable(heading), heading) for heading in own))
                for column, menu in menus.items():
                    if menu.options != options:
                        menu.options = options
                    menu.value = named.get(column, "")
                show(self._menu_rows[role], own)
        finally:
            self._drawing = False

    def _changed(self, name: str, change: Any) -> None:
        if not self._drawing:
            self._choose(name, change.new, name == "absent_labels")

    def _column_chosen(self, role: str, column: str, change: Any) -> None:
        if not self._drawing:
            named = {**getattr(self._settings, f"{role}_columns"), column: change.new}
            self._choose(f"{role}_columns", {c: h for c, h in named.items() if h}, False)

    def settling(self, text: Text, take: Callable[[str, Any], None]) -> list[Any]:
        """Rows with a button for each fix in `text`, and the column menus if it speaks of them.

        A button calls `take` with the option's name and value.
        """
        options = [piece for piece in pieces(text, "workbench") if isinstance(piece, Option)]
        fixes = [(fix.name, fix.value) for fix in options if isinstance(fix, Fix) and fix.is_whole]
        buttons = [button(_label(*fix), partial(take, *fix)) for fix in fixes]
        of_columns = any(option.name.endswith("_columns") for option in options)
        return [row(*buttons), *(self._menu_rows.values() if of_columns else ())]


def _label(name: str, value: Any) -> str:
    if name == "task":
        return f"Score as {value.upper()}"
    if name == "na_values":
        return f"Treat {', '.join(map(quote, value))} as absent" if value else "Keep it as a label"
    if name == "official":
        return "Turn off the official arithmetic"
    if isinstance(value, Mapping):
        return ", ".join(f"Read {quote(heading)} as {column}" for column, heading in value.items())
    return _BUTTONS[value]
