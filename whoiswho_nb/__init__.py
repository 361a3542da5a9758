"""Learn, check and use the three metrics of the WhoIsWho name-disambiguation benchmark."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from whoiswho_nb.api import audit, compare, score
from whoiswho_nb.messages import InputError

if TYPE_CHECKING:
    from whoiswho_nb.inputs import Source
    from whoiswho_nb.widgets.workbench import Workbench

__all__ = ["InputError", "audit", "compare", "score", "workbench"]


def workbench(
    truth: Source | None = None, prediction: Source | None = None, **options: Any
) -> Workbench:
    """The scoring widget, for a notebook. Its `result` and `comparison` are what it shows.

    Parameters
    ----------
    truth, prediction : path, dict or DataFrame, optional
        With neither, it opens on the bundled sample.
    **options
        `task`, `missing`, `official` and `high_score`, as for `score`.
    """
    from whoiswho_nb.course.samples import sample_files
    from whoiswho_nb.widgets.workbench import Workbench

    return Workbench(sample_files, truth, prediction, **options)
