"""Which task a pair of inputs is for, and the mix-ups that their shapes give away."""

from collections.abc import Mapping
from typing import Any

from whoiswho_nb.core.advice import SOME_HEADING, ByCaller, Fix, Text
from whoiswho_nb.core.errors import InputError, UnlabelledError
from whoiswho_nb.core.phrases import describe, mid_sentence
from whoiswho_nb.inputs.documents import ONE_LABEL_EACH, Document
from whoiswho_nb.inputs.forms import FLAT, LISTS, NESTED, NO_NAME, VALUES, shape_of_first_list
from whoiswho_nb.inputs.labels import as_labels, wholes
from whoiswho_nb.inputs.tables import Table
from whoiswho_nb.inputs.values import is_list
from whoiswho_nb.scoring.tasks import TASKS, task_name

PAPERS_BY_NAME = "the benchmark's unlabelled SND input (each name's papers, with no authors)"
BARE_LIST = "the benchmark's unlabelled RND input (a bare list of papers)"
UNLABELLED = "the benchmark's unlabelled IND input (each author's papers, with no outliers marked)"
PROFILES = "the benchmark's RND profile file (each author's known papers, under pubs)"
METADATA = "the benchmark's paper metadata (titles, authors, venues)"
EMPTY = "empty"


def detect_task(truth: Document, prediction: Document, task: str | None = None) -> str:
    """The task to score. Where one is named or implied, its reader reports any misfit."""
    wanted = set(TASKS) if task is None else {task_name(task)}
    _refuse_unlabelled(truth, prediction)
    for_truth = _tasks(truth, "truth") & wanted
    fitting = for_truth & _tasks(prediction, "prediction")
    swapped = _tasks(prediction, "truth") & _tasks(truth, "prediction") & wanted
    # Two IND tables hold RND's columns whichever way round they are.
    if (swapped and not fitting) or ("ind" in swapped - fitting and _columns(truth)):
        raise InputError(
            f"{truth.origin} is shaped like a prediction ({shape(truth)}), and "
            f"{mid_sentence(prediction.origin)} like a truth. They look swapped: "
            "give the truth first."
        )
    if task is not None:
        return wanted.pop()
    if not fitting and len(for_truth) != 1:
        raise _no_task_fits(truth, prediction, for_truth)
    fitting = _narrow_by_columns(fitting or for_truth, truth, prediction)
    if len(fitting) > 1:
        first, *others = (Fix("task", name) for name in TASKS if name in fitting)
        raise InputError(
            f"{truth.origin} and {mid_sentence(prediction.origin)} fit more than one task. ",
            ["To choose, ", first, *([" or ", other] for other in others), "."],
        )
    return fitting.pop()


def _columns(document: Document) -> set[str]:
    return set(document.content.columns) if isinstance(document.content, Table) else set()


def _lacks_names(document: Document) -> bool:
    columns = _columns(document)
    return "name" not in columns if columns else shape(document) == FLAT


def _narrow_by_columns(fitting: set[str], truth: Document, prediction: Document) -> set[str]:
    """RND's columns are in nearly every table, so more telling columns overrule it."""
    true, predicted = _columns(truth), _columns(prediction)
    as_snd, as_rnd = Fix("task", "snd"), Fix("task", "rnd")
    like_ind = (true | predicted) & {"label", "is_outlier"} or (
        true and "score" in true | predicted
    )
    if "ind" in fitting and (like_ind or "score" in predicted):
        return {"ind"}
    settled = truth.content.vocabulary.settled if isinstance(truth.content, Table) else ()
    if "cluster" in predicted and _lacks_names(truth) and "name" not in settled:
        choose: Text = [", or ", Fix("truth_columns", {"name": SOME_HEADING})] if true else ""
        raise InputError(
            f"{truth.origin} has no name column, though a cluster column points to SND. Add the ",
            ["names", choose, "; or, if all is one name, ", as_snd, "; or ", as_rnd, "."],
        )
    if "snd" in fitting and "cluster" in predicted:
        return {"snd"}
    # Without names or a cluster column, SND is read only where nothing else fits.
    if _lacks_names(truth) or (_lacks_names(prediction) and len(fitting) > 1):
        fitting = fitting - {"snd"}
    if not fitting or (fitting == {"rnd"} and like_ind):
        has_labels = "ind" in _tasks(truth, "truth")
        lacking, column = (prediction, "score") if has_labels else (truth, "label")
        raise InputError(
            f"{lacking.origin} has no {column} column, though other columns point to IND. Add it, ",
            ["or ", Fix(f"{lacking.role}_columns", {column: SOME_HEADING})],
            ["; or, if it is another task, ", as_rnd, " or ", as_snd, "."],
        )
    return fitting


def _tasks(document: Document, role: str) -> set[str]:
    forms = {name: task.forms[role] for name, task in TASKS.items()}
    if isinstance(document.content, Table):
        return {name for name, form in forms.items() if document.content.fits(form)}
    found = shape(document)
    return {name for name, form in forms.items() if found in (EMPTY, form.name, *form.shapes)}


def shape(document: Document) -> str:
    """Judged from the first entry that holds anything; the task's reader checks the rest."""
    if isinstance(document.content, Table):
        return f"a table with the header {document.content.headings()}"
    for key, value in document.content.items():
        if not isinstance(value, Mapping) and not is_list(value):
            return f"a dict with {describe(value)} under {describe(key).removeprefix('the text ')}"
        if len(value):
            found = shape_of_first_list({key: value}) or _shape_of_entry(value)
            return BARE_LIST if found == FLAT and key is NO_NAME else found
    return EMPTY


def _shape_of_entry(entry: Any) -> str:
    for form in (form for task in TASKS.values() for form in task.forms.values()):
        if any(field in entry for field in form.fields):
            return form.name
    if isinstance(entry.get("title"), str) and ("authors" in entry or "id" in entry):
        return METADATA
    for field, meaning in (("papers", UNLABELLED), ("pubs", PROFILES)):
        if is_list(entry.get(field)) and (isinstance(entry.get("name"), str) or len(entry) == 1):
            return meaning
    return NESTED if is_list(next(iter(entry.values()))) else VALUES


def _refuse_unlabelled(truth: Document, prediction: Document) -> None:
    for document, other in ((truth, prediction), (prediction, truth)):
        found = shape(document)
        if found == FLAT and _is_keyed_by_names(document, other):
            found = PAPERS_BY_NAME
        if found in (PROFILES, METADATA, PAPERS_BY_NAME, BARE_LIST, UNLABELLED):
            message = f"{document.origin} is {found}. Give the {document.role} instead."
            if document is truth and found not in (PROFILES, METADATA):
                check = ByCaller("check_submission", "whoiswho-nb check")
                message += " To check a submission against it, use "
                arrays = ONE_LABEL_EACH if found == BARE_LIST else ""
                raise UnlabelledError(message, check, ".", arrays)
            raise InputError(message)


def _is_keyed_by_names(flat: Document, other: Document) -> bool:
    """Whether a flat dict's keys are the other side's names, where authors should be."""
    if isinstance(flat.content, Table):
        return False
    keys = set(map(str, flat.content))
    if isinstance(table := other.content, Table):
        names, authors = (
            set(wholes(table.read(column, as_labels)))
            if len(table.columns.get(column, ())) == 1
            else set()
            for column in ("name", "author_id")
        )
    elif shape(other) in (LISTS, NESTED):
        names = set(map(str, table))
        entries = (entry for entry in table.values() if isinstance(entry, Mapping))
        authors = {str(key) for entry in entries for key in entry} if keys & names else set()
    else:
        return False
    return bool(keys & names) and not keys & authors


def _no_task_fits(truth: Document, prediction: Document, for_truth: set[str]) -> InputError:
    misfit = prediction if for_truth else truth
    table = misfit.content if isinstance(misfit.content, Table) else None
    forms = [
        f"for {name.upper()}, {form.column_list() if table else form.layout}"
        for name, form in ((name, task.forms[misfit.role]) for name, task in TASKS.items())
        if name in for_truth or not for_truth
    ]
    column = "author_id" if table and "paper_id" in table.columns else "paper_id"
    return InputError(
        f"{misfit.origin} is {shape(misfit)}, which fits no task here. "
        f"Give a {misfit.role} of one of these forms: {'; '.join(forms)}.",
        [" To say which heading is which, ", table.how_to_name(column), "."] if table else "",
    )
