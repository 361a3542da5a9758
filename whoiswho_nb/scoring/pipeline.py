"""From sources to scores: source -> table -> questions -> joined table -> counts -> metrics."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from math import nan
from typing import Any

import pandas as pd

from whoiswho_nb.errors import InputError
from whoiswho_nb.notes import note_on
from whoiswho_nb.reading.metadata import read_metadata
from whoiswho_nb.reading.nested import from_nested
from whoiswho_nb.reading.side import Side, read_side
from whoiswho_nb.reading.sources import Source, load
from whoiswho_nb.reading.table import Headings, Table
from whoiswho_nb.scoring import detect, ind, joining, questions
from whoiswho_nb.scoring.ids import match_ids
from whoiswho_nb.scoring.options import Options
from whoiswho_nb.scoring.scored import TASKS, Scored


def score_models(
    truth: Source, predictions: Mapping[str, Any], options: Options, metadata: Any = None
) -> dict[str, Scored]:
    """Score each model's prediction against the truth. A lone model has the name ""."""
    task, true, sides = _read(truth, predictions, options)
    if len(sides) > 1:  # all models must meet the truth spelled alike
        for side in sides.values():
            true = match_ids(true, side)[0]
    models = {}
    for model, side in sides.items():
        models[model] = scored = score_sides(task, *match_ids(true, side), options)
        if task == "ind" and options.high_score is None:
            questions.which_direction(_auc_of_covered(scored), side.origin)
    if metadata is None:
        return models
    papers = pd.concat([scored.joined["written"] for scored in models.values()]).unique()
    found = read_metadata(metadata, papers.tolist())
    return {model: replace(scored, metadata=found) for model, scored in models.items()}


def _auc_of_covered(scored: Scored) -> float:
    """Penalized papers lower the AUC, but say nothing of which way the scores run."""
    covered = scored.papers["in_prediction"]
    if covered.all():
        return scored.value
    return ind.count(scored.papers[covered]).weighted("auc") if covered.any() else nan


def _read(
    truth: Source, predictions: Mapping[str, Any], options: Options
) -> tuple[str, Side, dict[str, Side]]:
    """The task, the truth and each prediction. The parsed files are let go on return."""
    true_table = load(truth, "truth", options.headings("truth"))
    is_ind = "ind" in detect.fitting_tasks(true_table, "truth", options.headings("truth"))
    tables = {
        model: load_prediction(source, options, is_ind, model)
        for model, source in predictions.items()
    }
    require_a_table([true_table], options.truth_columns)
    require_a_table(list(tables.values()), options.prediction_columns)
    task, *others = {detect.detect_task(true_table, table, options) for table in tables.values()}
    if others:
        raise InputError(
            "The predictions are shaped for different tasks.", *detect.AS_TASK.values()
        )
    true = read_as(task, true_table, options)
    sides = {model: read_as(task, table, options) for model, table in tables.items()}

    if task == "rnd" or options.task == "snd":
        for side in sides.values():
            questions.which_task(true, side, options)
    if task != "ind":
        clusters = [(side, "cluster") for side in sides.values() if task == "snd"]
        questions.does_it_mean_none([(true, "author_id"), *clusters], options)
    return task, true, sides


def load_prediction(source: Any, options: Options, is_ind: bool, model: str = "") -> Table:
    """The table in a prediction's source."""
    read_nested = partial(from_nested, is_ind=is_ind)
    return load(
        source, "prediction", options.headings("prediction"), model, read_nested=read_nested
    )


def require_a_table(tables: list[Table], named: Mapping[str, Any]) -> None:
    """Named headings hold for every table among the inputs, and there must be one."""
    if named and all(table.shape for table in tables):
        raise InputError(f"{tables[0].origin} is not a table, so it has no headings to name.")


def read_as(task: str, table: Table, options: Options, keep_bad_scores: bool = False) -> Side:
    """A truth or a prediction, under the caller's headings and absent labels."""
    role = table.origin.role
    detect.require_shape(table, task)
    headings: Headings = options.headings(role)
    return read_side(table, task, headings, options.na_values.get(role, set()), keep_bad_scores)


def labelled(task: str, side: Side) -> Side:
    """The side less its rows with no author or class. A name left with no row goes too."""
    rows = side.papers
    lacking = pd.isna(rows["author_id"].array)
    lacking |= pd.isna(rows["label"].array) if task == "ind" else False
    if not lacking.any():
        return side
    kept, papers = rows[~lacking].reset_index(drop=True), tuple(rows["paper_id"][lacking])
    for key in rows.columns.intersection(["name", "author_id"]):
        emptied = set(rows[key][lacking].dropna()).difference(kept[key].unique())
        remaining = [own for own in side.ids(key) if own not in emptied]
        kept[key] = kept[key].cat.set_categories(pd.Index(remaining, dtype=object))
    notes = note_on("unlabelled_papers", papers) if side.origin.role == "truth" else []
    return replace(side, papers=kept, unlabelled=papers, notes=(*side.notes, *notes))


def score_sides(task: str, truth: Side, prediction: Side, options: Options) -> Scored:
    """Join two sides whose ids are spelled alike, under the task's rules."""
    truth = labelled(task, truth)
    if task == "rnd":
        prediction = labelled(task, prediction)
    if task == "snd":
        questions.which_names(truth, options)
    if options.official and prediction.shape:
        questions.would_the_organisers_read_it(truth, prediction, task)
    joined, notes = TASKS[task].join(truth, prediction, options)
    joining.refuse_absent(notes, joined, prediction)
    notes = [*truth.notes, *prediction.notes, *notes]
    # Of the prediction, a result needs only where it came from and how it was read.
    prediction = replace(prediction, papers=pd.DataFrame(), names={}, unlabelled=())
    return Scored(task, joined, truth, prediction, options, notes)
