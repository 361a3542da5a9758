"""RND input: each author's papers and, where the input has them, each author's name."""

from collections.abc import Iterable, Mapping

from whoiswho_nb.inputs.documents import Document
from whoiswho_nb.inputs.nested import Walker
from whoiswho_nb.inputs.sides import Block, Side
from whoiswho_nb.inputs.tables import Table, rows_by
from whoiswho_nb.inputs.values import is_list
from whoiswho_nb.messages import InputError, option, quote
from whoiswho_nb.notes import Tally


def read(document: Document) -> Side:
    if isinstance(document.content, Table):
        return _from_table(document.content, document.role)
    walker = Walker(document.origin, "rnd", document.role)
    entries = walker.entries(document.content)
    first_filled = next((v for _, v in entries if not is_list(v) or len(v)), None)
    if not isinstance(first_filled, Mapping):
        blocks = {author: Block(walker.papers(papers, author)) for author, papers in entries}
        return Side(document.origin, blocks)
    rows = [
        (name, author, papers)
        for name, authors in entries
        if not is_list(authors) or len(authors)
        for author, papers in walker.entries(authors, name)
    ]
    blocks = {author: Block(walker.papers(papers, name, author)) for name, author, papers in rows}
    return Side(document.origin, blocks, _one_name_each(document.origin, (r[:2] for r in rows)))


def _from_table(table: Table, role: str) -> Side:
    table.require("rnd", role)
    read_ids = table.ids if role == "truth" else table.optional_ids
    authors, papers = read_ids("author_id"), table.ids("paper_id")
    blocks = {
        author: Block([papers[row] for row in rows])
        for author, rows in rows_by(authors).items()
        if author
    }
    name_of_author = {}
    if "name" in table.columns and any(name != "" for name in table.raw("name")):
        named = zip(read_ids("name"), authors, strict=True)
        name_of_author = _one_name_each(table.origin, filter(all, named))
    notes = table.notes
    if role == "prediction" and "score" in table.columns:
        notes += (Tally(sum(map(bool, authors))).note("ignored_scores"),)
    return Side(table.origin, blocks, name_of_author, notes)


def _one_name_each(origin: str, names_and_authors: Iterable[tuple[str, str]]) -> dict[str, str]:
    name_of_author: dict[str, str] = {}
    for name, author in names_and_authors:
        if name_of_author.setdefault(author, name) != name:
            raise InputError(
                f"{origin}: the author {quote(author)} is under two names, "
                f"{quote(name_of_author[author])} and {quote(name)}. Give each author a unique id; "
                f"or, if these are cluster labels, pass {option('task', 'snd')}."
            )
    return name_of_author
