"""Which columns each task needs, and which of a table's headings serve as them."""

from whoiswho_nb.errors import HEADING, Answer, InputError
from whoiswho_nb.reading.table import Headings, Table
from whoiswho_nb.words import quote, quoted

# The columns that each side needs. Of several, the first that is there serves. SND and RND also
# read a name. The first column is the answer: what the side says of each paper.
NEEDED = {
    ("snd", "truth"): (("author_id",), ("paper_id",)),
    ("snd", "prediction"): (("cluster", "author_id", "label"), ("paper_id",)),
    ("snd", "input"): (("name",), ("paper_id",)),
    ("rnd", "truth"): (("author_id",), ("paper_id",)),
    ("rnd", "prediction"): (("author_id",), ("paper_id",)),
    ("rnd", "input"): (("paper_id",),),
    ("ind", "truth"): (("is_outlier", "is_normal", "label"), ("author_id",), ("paper_id",)),
    ("ind", "prediction"): (("score",), ("author_id",), ("paper_id",)),
    ("ind", "input"): (("author_id",), ("paper_id",)),
}
# For each column of an IND truth, the words for an outlier and those for a normal paper.
CLASSES = {
    "label": (("outlier", "outliers"), ("normal", "normal_data")),
    "is_outlier": (("true", "yes", "1"), ("false", "no", "0")),
    "is_normal": (("false", "no", "0", "-1"), ("true", "yes", "1")),
}


def columns_of(table: Table, headings: Headings) -> dict[str, list[int]]:
    """Our columns in a table. The caller's headings do not hold for nested data."""
    return (Headings() if table.shape else headings).find(table.header)


def choose_columns(table: Table, task: str, role: str, headings: Headings) -> dict[str, int]:
    """The position in the header of each column that serves."""
    found, option, header = columns_of(table, headings), f"{role}_columns", table.header
    named = {} if table.shape else {c: h for c, h in headings.named.items() if h is not None}
    among = f"among {quoted(header, 12) or 'none'}"
    for column, heading in named.items():
        if column not in found:
            raise InputError(f"there is no heading {quote(heading)} {among} to read as {column}.")
        if (other := next(c for c in named if found[c] == found[column])) != column:
            raise InputError(f"the heading {quote(heading)} cannot be both {other} and {column}.")
    serving = ["name"] if task != "ind" and "name" in found else []
    lacking = []
    for choices in NEEDED[task, role]:
        if present := [column for column in choices if column in found]:
            serving.append(max(present, key=named.__contains__))
        else:
            lacking.append(choices[-1] if task == "ind" else choices[0])
    if lacking:
        raise InputError(
            f"the header has no {' and no '.join(lacking)} column {among}, "
            f"as {task.upper()} needs.",
            Answer("to say which heading is which", option, dict.fromkeys(lacking, HEADING)),
        )
    if unused := sorted(named.keys() - serving):
        raise InputError(
            f"as {task.upper()}, it is read by {', '.join(serving)}, so nothing would use the "
            f"{unused[0]} column that was named. Take that option back, or name another task."
        )
    if (task, role) == ("ind", "truth") and not named.keys() & CLASSES:
        serving += sorted(found.keys() & CLASSES.keys() - serving)  # they must then agree
    for column in serving:
        if len(rivals := [header[at] for at in found[column]]) > 1:
            raise InputError(
                f"in the header, {' and '.join(map(quote, rivals[:3]))} could each be {column}.",
                *(Answer(f"to read {quote(h)}", option, {column: h}) for h in rivals[:3]),
            )
    return {column: found[column][0] for column in serving}
