"""The options that say how input is read, and loading sources under them."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from whoiswho_nb.core.advice import Option
from whoiswho_nb.core.errors import InputError
from whoiswho_nb.core.notes import examples
from whoiswho_nb.inputs.columns import Vocabulary
from whoiswho_nb.inputs.documents import Document, Source, load
from whoiswho_nb.inputs.labels import absent_by_role
from whoiswho_nb.inputs.tables import Table
from whoiswho_nb.scoring.tasks import aliases


@dataclass(frozen=True)
class Reading:
    """The arguments of `score` that have these names, as the caller gave them."""

    task: str | None = None
    truth_columns: object = None
    prediction_columns: object = None
    na_values: object = None

    def words(self, role: str) -> Vocabulary:
        """The headings that are known in the "truth" or the "prediction"."""
        option, absent = f"{role}_columns", self.absent.get(role, frozenset())
        return Vocabulary(aliases(), getattr(self, option, None), option, absent)

    @cached_property
    def absent(self) -> dict[str, frozenset[str]]:
        """The labels that mean "none", for each side that `na_values` speaks of."""
        return absent_by_role(self.na_values)

    def load(self, role: str, sources: Mapping[str, Source]) -> dict[str, Document]:
        """Load each model's source. Named columns hold for every table, and there must be one."""
        words = self.words(role)
        documents = {m: load(s, role, words, m) for m, s in sources.items()}
        tables = [d.content for d in documents.values() if isinstance(d.content, Table)]
        if words.settled and not tables:
            first = next(iter(documents.values()))
            keys = [str(key) for key in first.content if isinstance(key, str)]  # type: ignore[union-attr]
            raise InputError(
                f"{first.origin} is not a table with the headings of ",
                Option(words.option),
                f": its keys are {examples(keys, len(keys))}.",
                " Correct that option, or leave it out.",
            )
        for table in tables:
            table.require_named()
        return documents
