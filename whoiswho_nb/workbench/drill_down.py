"""One name or author: its formulas and picture for each model, then its mistakes and papers."""

from collections.abc import Callable, Mapping

import ipywidgets as widgets
import pandas as pd

from whoiswho_nb.words import quote, shorten
from whoiswho_nb.result import Result
from whoiswho_nb.results.report import ABOUT_GAINS
from whoiswho_nb.showing import markup
from whoiswho_nb.showing.canvas import Picture
from whoiswho_nb.workbench.data_table import DataTable
from whoiswho_nb.workbench.parts import button, row, show

METADATA_NOTES = ("no_metadata", "blank_metadata")
_KINDS = (
    "Split: the author's papers are in several clusters. Merged: they share a cluster with "
    "someone else's. Both: split and merged."
)
# Runs an action, and then brings the element with the given CSS class into view.
Act = Callable[[Callable[[], object], str], None]


class DrillDown(widgets.VBox):  # type: ignore[misc]
    """The close view of one name or author. What differs by task is in the task's `close_up`."""

    def __init__(self, act: Act) -> None:
        self._pictures: dict[str, Picture] = {}
        self._detail = widgets.HTML().add_class("wnb-detail")
        self.mistakes = DataTable("mistakes", lambda a: act(lambda: self._list(a), "wnb-papers"))
        self._confusions, self._papers = DataTable("confusions"), DataTable("papers")
        self._all = row(button("Show all the name's papers", lambda: act(self._list, "wnb-papers")))
        super().__init__([self._detail, self.mistakes, self._papers, self._all, self._confusions])

    def draw(self, key: str, models: Mapping[str, Result], model: str) -> None:
        """Show `key` in each of `models`, one under the other, and list the papers of `model`."""
        self._result, self._key, several = models[model], key, len(models) > 1
        self._of = f" in {quote(model)}" if several else ""
        has_authors = self._result._task.close_up.clusters is not None
        mistakes = self._result.mistakes(key).iloc[:, 1:] if has_authors else pd.DataFrame()
        title = f"Authors of {quote(key)} with a mistake{self._of}"
        remark = f"{_KINDS} {ABOUT_GAINS} Open a row for that author's clusters."
        self.mistakes.fill(mistakes, title, remark)
        self._list(mistakes["author"].iloc[0] if len(mistakes) else None)
        # The picture comes last, so that the browser builds the tables while it is drawn.
        self._detail.value = (_side_by_side(key, models) if several else "") + "".join(
            (markup.section(f"Model {quote(name)}") if several else "")
            + result.explain(key).as_html()
            + self._picture_html(result, key)
            for name, result in models.items()
        )

    def _picture_html(self, result: Result, key: str) -> str:
        picture = result.plot(key, ax=self._pictures.get(result.task))
        if result._task.close_up.redraws:
            self._pictures[result.task] = picture
        return picture.as_html()

    def _list(self, author: str | None = None) -> None:
        """List the key's papers. With `author`, list each cluster that has a paper of theirs."""
        result, key, close_up = self._result, self._key, self._result._task.close_up
        scored, position = result._scored, result._position[key]
        papers, title = result.papers(key), f"Papers of {quote(key)}"
        if author is not None and close_up.clusters:
            cluster = pd.Series(close_up.clusters(scored, position))
            papers = papers[cluster.isin(cluster[papers["author"] == author])]
            papers = papers.sort_values("author", key=lambda a: a == author, kind="stable")
            title = f"Every paper in the clusters of {quote(author)}"
        notes = " ".join(str(note) for note in result.notes if note.code in METADATA_NOTES)
        remark = f"{close_up.outcomes} {ABOUT_GAINS if 'gain' in papers else ''} {notes}"
        papers = _for_a_narrow_screen(close_up.worst_first(papers))
        self._papers.fill(papers, f"{title}{self._of}, worst first", remark)
        show(self._all, author is not None)

        confused = close_up.confusions(scored, position) if close_up.confusions else pd.DataFrame()
        if involved := author if close_up.clusters else key:
            confused = confused[(confused.iloc[:, :2] == involved).any(axis="columns")]
        self._confusions.fill(confused, f"Whom {quote(author or key)} was confused with{self._of}")


def _side_by_side(key: str, models: Mapping[str, Result]) -> str:
    rows = {
        model: result.table.loc[key].filter(list(result.metrics))
        for model, result in models.items()
    }
    shares = pd.DataFrame(rows).T.astype(float).rename_axis("model")
    return markup.section(f"The models on {quote(key)}") + markup.table(shares)


def _for_a_narrow_screen(papers: pd.DataFrame) -> pd.DataFrame:
    """With titles there is no room for the counts of pairs, and the rest becomes one cell."""
    if "title" not in papers:
        return papers
    about = [column for column in ("year", "venue", "org", "authors") if column in papers]
    texts = papers[about].astype("string").fillna("").to_numpy()
    details = [shorten(" · ".join(filter(None, cells)), 120) for cells in texts]
    counts = [column for column in papers if str(column).endswith("_pairs")]
    return papers.drop(columns=about + counts).assign(**{", ".join(about): details})
