"""Which task two inputs are for, and the mix-ups that their shapes give away."""

from whoiswho_nb.errors import HEADING, Answer, InputError, UnlabelledError
from whoiswho_nb.reading import nested
from whoiswho_nb.reading.columns import CLASSES, NEEDED, columns_of
from whoiswho_nb.reading.sources import ONE_LABEL_EACH
from whoiswho_nb.reading.table import Headings, Table
from whoiswho_nb.reading.values import as_list, wholes
from whoiswho_nb.scoring.options import Options
from whoiswho_nb.words import quoted

SHAPES = {
    ("snd", "truth"): (nested.NESTED, nested.LISTS, nested.CLUSTERS, nested.FLAT),
    ("snd", "prediction"): (nested.LISTS, nested.NESTED, nested.CLUSTERS, nested.FLAT),
    ("rnd", "truth"): (nested.NESTED, nested.FLAT),
    ("rnd", "prediction"): (nested.FLAT, nested.NESTED),
    ("ind", "truth"): (nested.LABELLED,),
    ("ind", "prediction"): (nested.SCORES,),
}
# The task of each shape of unlabelled input.
INPUT_TASKS = {nested.FLAT: "snd", nested.PAPER_LIST: "rnd", nested.UNLABELLED: "ind"}
_BY_NAME = "the benchmark's unlabelled SND input (each name's papers, with no authors)"
AS_TASK = {
    "snd": Answer("to score clusters, whose labels do not matter", "task", "snd"),
    "rnd": Answer("to score papers given to known authors", "task", "rnd"),
}
AS_IND = Answer("to score how well outliers are found", "task", "ind")


def fitting_tasks(table: Table, role: str, headings: Headings) -> set[str]:
    """The tasks for which a table could be the truth, or the prediction."""
    tasks = {task for task, _ in SHAPES}
    if table.shape:
        return {task for task in tasks if table.shape in (nested.EMPTY, *SHAPES[task, role])}
    found = columns_of(table, headings).keys()
    return {task for task in tasks if all(found & choices for choices in NEEDED[task, role])}


def require_shape(table: Table, task: str) -> None:
    """Refuse nested data that is not shaped for this task."""
    role = table.origin.role
    if table.shape and task not in fitting_tasks(table, role, Headings()):
        raise InputError(
            f"{table.origin} is shaped as {table.shape}, but an {task.upper()} {role} is "
            f"{' or '.join(SHAPES[task, role][:2])}."
        )


def is_keyed_by_names(flat: Table, other: Table, headings: Headings) -> bool:
    """Whether a flat dict's keys are the other side's names, where authors should be."""
    found = columns_of(other, headings)
    if flat.shape != nested.FLAT or "name" not in found:
        return False

    def ids(table: Table, positions: list[int]) -> set[str]:
        cells = (cell for at in positions for cell in as_list(table.column(at)))
        return set(wholes([str(cell) for cell in cells if isinstance(cell, (str, int, float))]))

    keys = ids(flat, [0])
    authors = [] if other.shape == nested.LISTS else found.get("author_id", [])
    return bool(keys & ids(other, found["name"])) and not keys & ids(other, authors)


def _refuse_unlabelled(table: Table, other: Table, headings: Headings) -> None:
    shape = _BY_NAME if is_keyed_by_names(table, other, headings) else table.shape
    if shape in (_BY_NAME, nested.PAPER_LIST, nested.UNLABELLED, nested.PROFILES):
        message = f"{table.origin} is {shape}. Give the {table.origin.role} instead."
        if table.origin.role != "truth" or shape == nested.PROFILES:
            raise InputError(message)
        message += " To check a submission against it, use check_submission or `whoiswho-nb check`."
        raise UnlabelledError(
            f"{message} {ONE_LABEL_EACH}" if shape == nested.PAPER_LIST else message
        )


def detect_task(truth: Table, prediction: Table, options: Options) -> str:
    """The task to score. Where one is named or implied, reading the tables reports any misfit."""
    true_headings, headings = options.headings("truth"), options.headings("prediction")
    _refuse_unlabelled(truth, prediction, headings)
    _refuse_unlabelled(prediction, truth, true_headings)
    for_truth = fitting_tasks(truth, "truth", true_headings)
    for_prediction = fitting_tasks(prediction, "prediction", headings)
    fitting = for_truth & for_prediction
    swapped = fitting_tasks(prediction, "truth", headings)
    swapped &= fitting_tasks(truth, "prediction", true_headings)
    true, predicted = columns_of(truth, true_headings), columns_of(prediction, headings)
    # Nearly every table has the columns of RND, whichever way round the two are.
    if (swapped and not fitting) or (options.task in (None, "ind") and "ind" in swapped - fitting):
        raise InputError(
            f"{truth.origin} is shaped like a prediction, and the prediction like a truth. They "
            "look swapped: give the truth first."
        )
    if options.task or "ind" in fitting:
        return options.task or "ind"
    if not fitting:
        # Take the task that one side speaks for, and let the other's error say what it lacks.
        if "ind" in for_truth or ("ind" in for_prediction and not truth.shape):
            return "ind"
        return (
            "rnd"
            if "rnd" in (for_truth or for_prediction) and "cluster" not in predicted
            else "snd"
        )

    if fitting == {"snd"} or "cluster" in predicted:
        has_names = "name" in {*true, *true_headings.named} or truth.shape == nested.CLUSTERS
        has_more_columns = len(truth.header) > 2  # then the question is which holds the names
        if has_names or has_more_columns:
            return "snd"
        raise InputError(
            f"{truth.origin} has no name column, though the prediction holds clusters.",
            Answer("if all papers are of one name", "task", "snd"),
            *([AS_TASK["rnd"]] if "rnd" in fitting else []),
        )
    if "snd" in fitting and "name" in true and "name" in predicted:
        raise InputError(f"{truth.origin} and the prediction fit two tasks.", *AS_TASK.values())
    tables = [found for table, found in ((truth, true), (prediction, predicted)) if not table.shape]
    if any(found.keys() & CLASSES or ("score" in found and not truth.shape) for found in tables):
        lacking, column = (prediction, "score") if "ind" in for_truth else (truth, "label")
        raise InputError(
            f"{lacking.origin} has no {column} column among {quoted(lacking.header, 12)}, though "
            "other columns point to IND.",
            Answer("for IND", f"{lacking.origin.role}_columns", {column: HEADING}),
            *AS_TASK.values(),
        )
    return "rnd"
