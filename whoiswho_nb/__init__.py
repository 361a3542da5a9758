"""Learn, check and use the three metrics of the WhoIsWho name-disambiguation benchmark.

Each metric's definition is the `metric.py` in its task's folder: `snd`, `rnd` or `ind`.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import os

    from whoiswho_nb.api import (
        InputError,
        ScoreWarning,
        audit,
        check_submission,
        compare,
        ind_score,
        ind_scorer,
        rnd_score,
        score,
        snd_score,
    )
    from whoiswho_nb.inputs.documents import Source
    from whoiswho_nb.widgets.workbench import Workbench

__all__ = [
    "InputError",
    "ScoreWarning",
    "audit",
    "check_submission",
    "compare",
    "ind_score",
    "ind_scorer",
    "rnd_score",
    "score",
    "snd_score",
    "workbench",
]


def __getattr__(name: str) -> Any:
    # pandas loads on first use, so that the command is ready for Ctrl-C before it does.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from whoiswho_nb import api

    return getattr(api, name)


def __dir__() -> list[str]:
    return __all__


def workbench(
    truth: Source | None = None,
    prediction: Source | None = None,
    *,
    metadata: Source | None = None,
    remember: str | os.PathLike[str] | None = None,
    **options: Any,
) -> Workbench:
    """The scoring widget, for a notebook. Its `result` and `comparison` are what it shows.

    Parameters
    ----------
    truth, prediction : path, dict or DataFrame, optional
        With neither, it opens on what it remembers, or else on the bundled sample.
    remember : path, optional
        A file that keeps the paths, pasted text and options between runs.
    metadata, **options
        As for `score`.
    """
    from whoiswho_nb.course.samples import sample_files, sample_papers
    from whoiswho_nb.widgets.workbench import Workbench

    given = {"truth": truth, "prediction": prediction, "metadata": metadata}
    return Workbench(sample_files, sample_papers, given, remember, options)
