"""How a task describes the input that it takes."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from whoiswho_nb.inputs.values import is_list

NESTED = "{key: {key: [id]}}"
LISTS = "{key: [[id]]}"
FLAT = "{key: [id]}"
VALUES = "{key: {key: value}}"

# Stands for the name, in an input that has none.
NO_NAME = "(one name)"


class Form(NamedTuple):
    """A task's truth or prediction, such as "an SND truth".

    A dict has this form if it has one of the `shapes`, or an entry with one of the `fields`.
    A table has it if it has one column out of each tuple of `columns`; the first one serves,
    unless the caller named another. The `optional` columns are read where they are present.
    """

    name: str
    layout: str
    example: Mapping[str, Any]
    columns: tuple[tuple[str, ...], ...]
    shapes: tuple[str, ...] = ()
    fields: tuple[str, ...] = ()
    optional: tuple[str, ...] = ()

    def column_list(self) -> str:
        """The columns that a table of this form has, listed for a message."""
        needed = ", ".join(" or ".join(choices[:2]) for choices in self.columns)
        return needed + "".join(f", optionally {column}" for column in self.optional)


def shape_of_first_list(content: Mapping[Any, Any]) -> str | None:
    """LISTS or FLAT, if the first entry that holds anything is a list."""
    first = next((value for value in content.values() if not is_list(value) or len(value)), None)
    if first is None or not is_list(first):
        return None
    return LISTS if is_list(next(iter(first))) else FLAT
