"""An outcome on screen: the score or the comparison, its tables, its downloads and its Python."""

import hashlib
import html
import re
from collections.abc import Callable, Mapping

import ipywidgets as widgets

from whoiswho_nb.comparing import wording
from whoiswho_nb.words import quote
from whoiswho_nb.result import Result
from whoiswho_nb.showing import markup, summary
from whoiswho_nb.workbench.data_table import DataTable
from whoiswho_nb.workbench.drill_down import METADATA_NOTES, Act, DrillDown
from whoiswho_nb.workbench.outcome import Outcome
from whoiswho_nb.workbench.parts import button, dropdown, row, show

_NO_SLICES = markup.muted("The metadata gives none of these papers a year or a venue.")
_COPY = '<button class="jupyter-widgets jupyter-button wnb-copy">Copy</button>'


def _downloads(model: str, files: Mapping[str, bytes]) -> str:
    """Each name starts with the model's and a digest, so that runs do not overwrite each other."""
    digest = hashlib.sha256(b"".join(files.values())).hexdigest()[:6]
    stem = re.sub(r"\W+", "_", model)[:40].strip("_")
    return "Download: " + markup.download_links(files, f"{stem}-{digest}-")


class ResultView(widgets.VBox):  # type: ignore[misc]
    """All that stands below the messages. It does slow work through `act`, which shows the wait."""

    def __init__(self, act: Act) -> None:
        self._act, self._outcome, self._call, self._key = act, Outcome(), "", ""
        self._verdict, self._chart = widgets.HTML().add_class("wnb-comparison"), widgets.HTML()
        self._changes = DataTable(
            "changes", lambda u: act(lambda: self._choose_unit(u), "wnb-detail")
        )
        self.before, self.after = dropdown("Before", []), dropdown("After", [])
        self.model = dropdown("Look into the model", [])
        for menu in (self.before, self.after):
            menu.observe(lambda _: self._when_drawn(self._draw_pair), "value")
        self.model.observe(lambda _: self._when_drawn(self._draw_model), "value")
        self._pair = row(self.before, self.after)
        self._compared = widgets.VBox([self._pair, self._chart, self._changes, self.model])
        self._summary = widgets.HTML().add_class("wnb-summary")
        self.slices = widgets.Accordion([widgets.HTML()], titles=["The score by year and by venue"])
        self.slices.add_class("wnb-slices")
        self.slices.observe(lambda _: self._when_drawn(self._draw_slices), "selected_index")
        self._groups = DataTable("groups", lambda key: act(lambda: self.choose(key), "wnb-detail"))
        self.drill_down = DrillDown(act)
        self._links = widgets.HTML().add_class("wnb-links")
        self._python = widgets.HTML().add_class("wnb-python")
        self._export = button(
            "Export", lambda: act(self._offer_files, "wnb-links"), icon="download"
        )
        python = button("Python call", lambda: act(self._show_call, "wnb-python"), icon="code")
        self._actions = widgets.VBox([row(self._export, python), self._links, self._python])
        scores = [self._verdict, self._compared, self._summary]
        super().__init__([*scores, self._actions, self.slices, self._groups, self.drill_down])
        self.add_class("wnb-results")
        self.choosable = self._changes, self._groups, self.drill_down.mistakes

    @property
    def result(self) -> Result | None:
        """The result of the model that is being looked into, if there is one."""
        return self._outcome.results.get(self.model.value)

    def draw(self, outcome: Outcome, call: str = "") -> None:
        """Show `outcome`, or nothing if it is empty. `call` is the Python that gives it."""
        self._outcome, self._key = Outcome(), ""  # keeps the menus quiet while they are set
        for part in (self, self.drill_down, self.slices, self._groups, self._compared):
            show(part, False)
        for text in (self._verdict, self._chart, self._summary, self._links, self._python):
            text.value = ""
        if not outcome.results and not outcome.checked:
            return
        models = list(outcome.results)
        for menu, index in ((self.before, 0), (self.after, 1), (self.model, 0)):
            menu.options = models
            menu.value = models[index] if index < len(models) else None
        self._outcome, self._call = outcome, call
        show(self._export, models)
        for model, checked in outcome.checked.items():
            self._summary.value += checked._html()
            if checked.ok:
                submission = (checked.to_json() or "").encode()
                self._summary.value += _downloads(model, {"submission.json": submission})
        if comparison := outcome.comparison:
            self._verdict.value = wording.as_html(comparison._compared, comparison._inputs)
            self._verdict.value += comparison.plot().as_html() if len(models) > 2 else ""
            show(self._pair, len(models) > 2)
            self._draw_pair()
            show(self._compared, True)
        if models:
            self._draw_model()
        show(self, True)

    def _when_drawn(self, draw: Callable[[], None]) -> None:
        if self._outcome.results:
            self._act(draw, "")

    def _draw_pair(self) -> None:
        before, after, comparison = self.before.value, self.after.value, self._outcome.comparison
        assert comparison
        self._key = self._links.value = ""
        show(self.drill_down, False)
        if before == after:
            self._chart.value = markup.muted("Choose two different models.")
            show(self._changes, False)
            return
        self._chart.value = comparison.plot(before, after).as_html()
        self._changes.fill(
            comparison.changes(before, after),
            f"What {quote(after)} fixed and broke",
            f"Before is {quote(before)}. Open a row to see both models there.",
        )

    def _draw_model(self) -> None:
        result = self._outcome.results[self.model.value]
        more = result._context_lines()
        notes = [note for note in result.notes if note.code not in METADATA_NOTES]
        self._summary.value = summary.as_html(result._scored, result._inputs, notes, more)
        self._links.value, losses = "", result.losses()
        self._groups.fill(
            result.table.loc[losses.index].assign(gain=losses),
            f"Every {losses.index.name}, largest loss first",
            "The gain is what a perfect answer there would add. Open a row with a click or Enter.",
        )
        self._draw_slices()
        if self._key:
            self.choose(self._key)

    def _draw_slices(self) -> None:
        """Their pictures take a while, so they are drawn only while the fold is open."""
        result, is_open = self._outcome.results[self.model.value], self.slices.selected_index == 0
        self.slices.children[0].value = (result._slices_html() or _NO_SLICES) if is_open else ""
        show(self.slices, result._titles)

    def choose(self, key: str) -> None:
        """Open the close view of one name or author."""
        if self.result:
            shown = [menu.value for menu in (self.before, self.after, self.model) if menu.value]
            self._key, models = key, {model: self._outcome.results[model] for model in shown}
            self.drill_down.draw(key, models, self.model.value)
            show(self.drill_down, True)

    def _choose_unit(self, unit: str) -> None:
        if self.result and (comparison := self._outcome.comparison):
            if self.result.table.index.name != comparison._compared.unit:
                # RND is compared by name and explained by author: take the one who changed most.
                before = comparison.results[self.before.value].table
                after, shares = comparison.results[self.after.value].table, ["precision", "recall"]
                moved = (after[shares] - before[shares]).abs().sum(axis=1)
                unit = str((moved * after["weight"])[after["name"] == unit].idxmax())
            self.choose(unit)

    def _offer_files(self) -> None:
        files: dict[str, bytes] = {}
        comparison = self._outcome.comparison
        about_pair = comparison and comparison._about_pair(self.before.value, self.after.value)
        for page, outcome in (("report", self.result), ("comparison", about_pair)):
            if outcome:
                files[f"{page}.html"] = (outcome.to_html() or "").encode()
                files |= outcome.to_csv() or {}
        self._links.value = _downloads(self.model.value, files) if files else ""

    def _show_call(self) -> None:
        code = f'<pre class="tex2jax_ignore mathjax_ignore">{html.escape(self._call)}</pre>'
        self._python.value = "" if self._python.value else code + _COPY
