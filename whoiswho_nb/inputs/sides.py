"""The one typed form that every truth and prediction is read into."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from whoiswho_nb.notes import Note


class Block(NamedTuple):
    """The papers of one name (SND) or author, in input order and with any repeats.

    `values` has one entry per paper: its position in `labels` (SND), whether it is an outlier
    (IND truth) or its score (IND prediction). RND has none.
    """

    papers: list[str]
    values: NDArray[Any] = np.empty(0)
    labels: Sequence[str] = ()


@dataclass(frozen=True)
class Side:
    """A truth or a prediction. `origin` is how errors refer to it."""

    origin: str
    blocks: dict[str, Block]
    name_of_author: dict[str, str] = field(default_factory=dict)
    notes: tuple[Note, ...] = ()

    def papers(self) -> Iterator[str]:
        return chain.from_iterable(block.papers for block in self.blocks.values())

    def paper_count(self) -> int:
        return sum(len(block.papers) for block in self.blocks.values())
