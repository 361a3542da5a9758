"""One name or author: its formulas and picture for each model, then its mistakes and papers."""

from collections.abc import Callable, Mapping

import ipywidgets as widgets
import pandas as pd

from whoiswho_nb.core.phrases import quote, shorten
from whoiswho_nb.results import Result
from whoiswho_nb.results.report import ABOUT_GAINS
from whoiswho_nb.views import markup
from whoiswho_nb.views.canvas import Picture
from whoiswho_nb.widgets.data_table import DataTable
from whoiswho_nb.widgets.parts import button, row, show

METADATA_NOTES = ("no_metadata", "blank_metadata")
_KINDS = (
    "Split: the author's papers are in several clusters. Merged: they share a cluster with "
    "someone else's. Both: split and merged."
)
_OUTCOMES = {
    "snd": "Split: outside its author's largest cluster. Merged: in a cluster that is mostly "
    "someone else's, the cluster author's. Both: split and merged.",
    "rnd": "Missed: the author's, but not given to them. Extra: given to them, but not theirs.",
    "ind": "Misranked: it ties with or passes a paper of the other class. Absent: the prediction "
    f"has no score for it, and it is penalized. {ABOUT_GAINS}",
}

Act = Callable[[Callable[[], object], str], None]


class DrillDown(widgets.VBox):  # type: ignore[misc]
    """`act` runs an action, and then brings the element with the given class into view."""

    def __init__(self, act: Act) -> None:
        self._ind_picture: Picture | None = None
        self._detail = widgets.HTML().add_class("wnb-detail")
        self.mistakes = DataTable("mistakes", lambda a: act(lambda: self._list(a), "wnb-papers"))
        self._confusions, self._papers = DataTable("confusions"), DataTable("papers")
        self._all = row(button("Show all the name's papers", lambda: act(self._list, "wnb-papers")))
        super().__init__([self._detail, self.mistakes, self._papers, self._all, self._confusions])

    def draw(self, key: str, models: Mapping[str, Result], model: str) -> None:
        """`models` are shown one under the other. Only the papers of `model` are listed."""
        self._result, self._key = models[model], key
        self._of = f" in {quote(model)}" * (len(models) > 1)
        mistakes = self._result.mistakes(key) if self._result.task == "snd" else pd.DataFrame()
        title = f"Authors of {quote(key)} with a mistake{self._of}"
        remark = f"{_KINDS} {ABOUT_GAINS} Open a row for that author's clusters."
        self.mistakes.fill(
            mistakes.iloc[:, 1:] if len(mistakes) else pd.DataFrame({"": []}), title, remark
        )
        self._list(mistakes["author"].iloc[0] if len(mistakes) else None)
        # The picture comes last, so that the browser builds the tables while it is drawn.
        several = len(models) > 1
        self._detail.value = (_side_by_side(key, models) if several else "") + "".join(
            markup.section(f"Model {quote(name)}") * several
            + result.explain(key).as_html()
            + self._picture_html(result, key)
            for name, result in models.items()
        )

    def _picture_html(self, result: Result, key: str) -> str:
        if result.task != "ind":
            return result.plot(key).as_html()
        self._ind_picture = result.plot(key, ax=self._ind_picture)
        return self._ind_picture.as_html()

    def _list(self, author: str | None = None) -> None:
        """The key's papers. With an SND `author`, all of each cluster that has one of theirs."""
        result, key = self._result, self._key
        papers, title = result.papers(key), f"Papers of {quote(key)}"
        if author is not None:
            cluster = pd.Series(result._scored.cluster[result._scored.span(result._position[key])])  # type: ignore[attr-defined]
            papers = papers[cluster.isin(cluster[papers["author"] == author])]
            papers = papers.sort_values("author", key=lambda a: a == author, kind="stable")
            title = f"Every paper in the clusters of {quote(author)}"
        if result.task == "ind":
            papers = papers.assign(outcome=papers["outcome"].mask(papers["score"].isna(), "absent"))
            papers = papers.sort_values("gain", ascending=False, kind="stable")
        else:
            papers = papers.sort_values("outcome", key=lambda o: o == "correct", kind="stable")
        notes = " ".join(str(note) for note in result.notes if note.code in METADATA_NOTES)
        remark = f"{_OUTCOMES[result.task]} {notes}"
        self._papers.fill(_for_a_narrow_screen(papers), f"{title}{self._of}, worst first", remark)
        show(self._all, author is not None)

        confusions = pd.DataFrame({"": []})
        if result.task != "ind":
            confusions = (
                result.confusions(key).iloc[:, 1:] if result.task == "snd" else result.confusions()
            )
            if involved := key if result.task == "rnd" else author:
                confusions = confusions[(confusions.iloc[:, :2] == involved).any(axis="columns")]
        self._confusions.fill(
            confusions, f"Whom {quote(author or key)} was confused with{self._of}"
        )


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
