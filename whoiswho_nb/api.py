"""The public functions. They and their results only delegate."""

import os
import warnings
from collections.abc import Iterable, Mapping, Set
from pathlib import Path
from typing import Any

from whoiswho_nb.auditing import trials
from whoiswho_nb.comparing import pairs
from whoiswho_nb.core.advice import ByCaller
from whoiswho_nb.core.aligned import Options
from whoiswho_nb.core.errors import InputError, ScoreWarning, require_seed
from whoiswho_nb.core.notes import Note
from whoiswho_nb.core.phrases import describe, printable
from whoiswho_nb.ind.arrays import ind_score, ind_scorer
from whoiswho_nb.inputs.documents import Source, locate
from whoiswho_nb.inputs.values import is_table
from whoiswho_nb.results import Audit, Checked, Comparison, Result
from whoiswho_nb.results.comparison import as_results
from whoiswho_nb.rnd.arrays import rnd_score
from whoiswho_nb.scoring.pipeline import run
from whoiswho_nb.scoring.reading import Reading
from whoiswho_nb.scoring.submissions import check
from whoiswho_nb.scoring.tasks import task_name
from whoiswho_nb.snd.arrays import snd_score

__all__ = [
    "Comparison",
    "InputError",
    "Result",
    "ScoreWarning",
    "audit",
    "check_submission",
    "compare",
    "ind_score",
    "ind_scorer",
    "rnd_score",
    "score",
    "snd_score",
]


def score(
    truth: Source,
    prediction: Source,
    *,
    task: str | None = None,
    missing: str = "error",
    official: bool = False,
    high_score: str | None = None,
    truth_columns: Mapping[str, Any] | None = None,
    prediction_columns: Mapping[str, Any] | None = None,
    na_values: Iterable[Any] | None = None,
    metadata: Source | None = None,
) -> Result:
    """Score a prediction against the truth.

    Parameters
    ----------
    truth, prediction : path, dict or DataFrame
        A file (a `str` is always a path), a dict in the benchmark's shape, or a table.
        Neither is changed.
    task : {"snd", "rnd", "cnd", "ind"}, optional
        Detected from the two shapes where not given.
    missing : {"error", "skip", "penalize"}
        What to do where an SND or IND prediction lacks part of the truth.
    official : bool
        Reproduce the organisers' arithmetic where it departs from the definition.
    high_score : {"normal", "outlier"}, optional
        What a high IND score means. Where not given it means normal, and an AUC far below 0.5
        raises a doubt.
    truth_columns, prediction_columns : dict, optional
        A table's heading for some of our columns, as in `{"score": "y_pred"}`. None in a
        heading's place says that there is no such column.
    na_values : list or dict, optional
        Labels that mean "none", besides an empty one, None and NaN. A list holds for both sides,
        and `{"prediction": [0]}` or `{"truth": [0]}` for one.
    metadata : path, dict or DataFrame, optional
        The benchmark's paper file, or a table, whose titles then stand beside the papers' ids.

    Returns
    -------
    Result

    Raises
    ------
    InputError
        Where the input is broken or ambiguous. The message names the place and the fix.

    Warns
    -----
    ScoreWarning
        Where the input can be scored, but was probably not meant as it was read.

    Examples
    --------
    >>> papers = list("abcdefghijkl")
    >>> result = score({"n": {"alpha": papers}}, {"n": [papers[:8], papers[8:]]})
    >>> result.task, result.value, result.metrics["recall"] == 34 / 66
    ('snd', 0.68, True)
    """
    options = Options(missing, official, high_score)
    reading = Reading(task, truth_columns, prediction_columns, na_values)
    done = run(truth, {"": prediction}, reading, options, metadata)
    result = Result(done.models[""], done)
    _warn(result.notes)
    return result


def _warn(notes: list[Note]) -> None:
    for note in notes:
        if note.doubt:
            warnings.warn(note.message, ScoreWarning, stacklevel=3)


def compare(
    truth: Source,
    predictions: Mapping[str, Source | Result] | Iterable[str | os.PathLike[str]],
    *,
    seed: int = 0,
    metric: str | None = None,
    task: str | None = None,
    missing: str = "error",
    official: bool = False,
    high_score: str | None = None,
    truth_columns: Mapping[str, Any] | None = None,
    prediction_columns: Mapping[str, Any] | None = None,
    na_values: Iterable[Any] | None = None,
    metadata: Source | None = None,
) -> Comparison:
    """Compare two or more models on one truth.

    Parameters
    ----------
    truth : path, dict or DataFrame
    predictions : dict or iterable
        Each model's name and prediction, or paths, which are named after their files. A
        prediction may be a `Result` on the same truth, which keeps the options that it had.
    seed : int
        Seeds the bootstrap and the permutation test.
    metric : str, optional
        One of the task's metrics, such as "map". By default, the headline.
    task, missing, official, high_score, truth_columns, prediction_columns, na_values, metadata
        As for `score`.

    Returns
    -------
    Comparison

    Examples
    --------
    >>> truth = {f"name{i}": [["a", "b", "c"]] for i in range(8)}
    >>> split = {name: [["a", "b"], ["c"]] for name in truth}
    >>> compare(truth, {"whole": truth, "split": split}).verdict
    '"whole" is better than "split", by 50.00 points (p = 0.0078, 8 names).'
    """
    options = Options(missing, official, high_score)
    require_seed(seed)
    reading = Reading(task, truth_columns, prediction_columns, na_values)
    results = as_results(truth, _named(predictions), reading, options, metadata)
    models = {model: result._scored for model, result in results.items()}
    comparison = Comparison(pairs.compare(models, seed, metric), results)
    _warn(comparison.notes)
    return comparison


def model_names(paths: list[str]) -> list[str]:
    """Each file's name, with as much more as it takes to tell them apart."""
    stems = [printable(Path(path).stem) for path in paths]
    for names in (stems, list(map(printable, paths))):
        if len(set(names)) == len(paths):
            return names
    return [f"{stem} ({number})" for number, stem in enumerate(stems, 1)]


def _named(predictions: object) -> dict[str, Source | Result]:
    named: dict[str, Source | Result] = {}
    if isinstance(predictions, Mapping):
        named = {printable(str(model)): source for model, source in predictions.items()}
        if len(named) < len(predictions):
            raise InputError("Two models have the same name as text. Give each its own.")
    elif isinstance(predictions, Iterable) and not (
        isinstance(predictions, str) or is_table(predictions)
    ):
        files = sorted(predictions, key=str) if isinstance(predictions, Set) else list(predictions)
        if all(isinstance(file, str | os.PathLike) or hasattr(file, "read") for file in files):
            named = dict(zip(model_names([locate(f, "")[0] for f in files]), files, strict=True))
    if len(named) < 2:
        how = ByCaller(': pass {"a": first, "b": second}, or a list of paths')
        raise InputError("A comparison needs two or more predictions", how, ".")
    return named


def check_submission(
    unlabelled: Source,
    prediction: Source,
    *,
    task: str | None = None,
    profiles: Source | None = None,
    prediction_columns: Mapping[str, Any] | None = None,
    na_values: Iterable[Any] | None = None,
    high_score: str | None = None,
) -> Checked:
    """Hold a prediction against the benchmark's unlabelled input. No truth is needed.

    Parameters
    ----------
    unlabelled : path, dict or list
        `{name: [paper]}` (SND), `[paper]` (RND) or `{author: {"papers": [paper]}}` (IND).
    prediction : path, dict or DataFrame
    profiles : path or dict, optional
        RND's known authors, `{author: {"pubs": [paper]}}`. Without it, authors are not checked.
    task, prediction_columns, na_values, high_score
        As for `score`. In the written file, a high IND score always means normal.

    Returns
    -------
    Checked

    Examples
    --------
    >>> check_submission({"n": ["a", "b", "c"]}, {"n": {0: ["a"], -1: ["b", "c"]}}).to_json()
    '{"n": [["a"], ["b"], ["c"]]}'
    """
    reading = Reading(task, None, prediction_columns, na_values)
    checked = Checked(*check(unlabelled, prediction, profiles, reading, high_score))
    _warn(checked.notes)
    return checked


def audit(function: trials.ScoringFunction, task: str) -> Audit:
    """Check a scorer against this package, on clean seeded cases.

    Parameters
    ----------
    function : callable
        Takes `(truth, prediction)` as dicts in the benchmark's shapes, and returns the headline
        as a fraction of 1. The organisers' functions take `(prediction, truth)`, and their IND
        one returns `(auc, map)`: wrap it as `lambda t, p: function(p, t)[0]`.
    task : {"snd", "rnd", "cnd", "ind"}

    Returns
    -------
    Audit

    Examples
    --------
    >>> verdict = audit(lambda t, p: score(t, p).alternatives()["pooled"], "ind")
    >>> verdict.passed, verdict.looks_like
    (False, 'pooled')
    """
    if not callable(function):
        raise InputError(f"audit takes a function and a task, but got {describe(function)} first.")
    return Audit(trials.audit(function, task_name(task)))
