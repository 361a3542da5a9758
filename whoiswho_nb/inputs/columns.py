"""Which headings stand for which columns."""

import re
from collections.abc import Iterable, Mapping
from itertools import chain

from whoiswho_nb.core.advice import Fix, Option
from whoiswho_nb.core.errors import InputError

# The columns that every task has. A task adds its own.
SHARED_ALIASES = {
    "name": ("author_name", "block"),
    "author_id": ("aid", "author", "person_id"),
    "paper_id": ("pid", "paper", "pub_id", "publication_id"),
}


def bare(heading: object) -> str:
    """A heading without case, spaces and punctuation, so that "Paper ID" is "paperid"."""
    return re.sub(r"[\s_.#\ufeff-]", "", heading).lower() if isinstance(heading, str) else ""


class Vocabulary:
    """The headings that each of our columns may have, and those that the caller chose.

    The caller gives `named` as the `option`. Of it, `named` keeps each column that was given a
    heading. `settled` also holds those that were given None, which says that there is none.
    `absent` holds the labels that the caller declared to mean "none".
    """

    def __init__(
        self,
        aliases: Mapping[str, Iterable[str]],
        named: object = None,
        option: str = "",
        absent: frozenset[str] = frozenset(),
    ) -> None:
        self._meaning = {bare(word): name for name in aliases for word in (name, *aliases[name])}
        named = {} if named is None else named
        if not isinstance(named, Mapping) or not named.keys() <= aliases.keys():
            raise InputError(
                Option(option),
                f" leads from our columns ({', '.join(aliases)}) to a table's headings. ",
                ["For example, ", Fix(option, {"paper_id": "mention"}), "."],
            )
        self.named = {column: str(h).strip() for column, h in named.items() if h is not None}
        self.settled = frozenset(named)
        self.option, self.absent = option, absent

    def meaning(self, heading: object) -> str | None:
        """The column that has this heading as its name or as an alias, if any."""
        return self._meaning.get(bare(heading))

    def find(self, header: Iterable[object]) -> dict[str, list[int]]:
        """For each of our columns in this header, the positions of the headings that could be it.

        A heading that the caller named comes first, then the column's own name, then its aliases.
        """
        header, named = list(header), {}
        for column, wanted in self.named.items():
            texts = [str(heading).strip() for heading in header]
            as_typed = [index for index, text in enumerate(texts) if text == wanted]
            alike = [index for index, text in enumerate(texts) if bare(text) == bare(wanted) != ""]
            if as_typed or alike:
                named[column] = as_typed or alike
        taken = set(chain(*named.values()))
        exact: dict[str, list[int]] = {}
        aliased: dict[str, list[int]] = {}
        for index, heading in enumerate(header):
            if (name := self.meaning(heading)) and name not in self.settled and index not in taken:
                found = exact if bare(heading) == bare(name) else aliased
                found.setdefault(name, []).append(index)
        return aliased | exact | named

    def is_header(self, cells: Iterable[object]) -> bool:
        """Whether a row has headings for two or more of our columns."""
        return len(self.find(cells)) >= 2
