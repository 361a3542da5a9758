"""Joins the two sides into one table, on the key and the paper.

The key is what a task's score is divided by: the name in SND, and the author in RND and IND.
"""

from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from whoiswho_nb.errors import Answer, InputError
from whoiswho_nb.notes import Note, note_on
from whoiswho_nb.reading.side import Side
from whoiswho_nb.reading.values import Flags, Ints, codes
from whoiswho_nb.scoring.ids import near_miss
from whoiswho_nb.words import EXAMPLES, counted, quote

NOUNS = {"name": "name", "author_id": "author"}


def within(outer: Ints, inner: Ints) -> Ints:
    """One number for each distinct pair of the two, in the order in which the pairs come.

    >>> within(np.array([0, 0, 1, 0]), np.array([5, 7, 5, 5])).tolist()
    [0, 1, 2, 0]
    """
    return np.asarray(pd.factorize(outer * (inner.max(initial=0) + 2) + inner)[0])


def differs(group: Ints, values: Any) -> Flags:
    """For each row, whether the rows of its group hold more than one value."""
    last = np.empty(group.max(initial=-1) + 1, values.dtype)
    last[group] = values
    return (np.bincount(group, last[group] != values) > 0)[group]


def is_repeat(numbers: Ints) -> Flags:
    """For numbers such as `within` gives, whether each has come before."""
    return np.asarray(np.diff(np.maximum.accumulate(numbers), prepend=-1) == 0)


def repeats(rows: pd.DataFrame, size: int, answer: Any) -> tuple[Flags, Flags]:
    """For each row of a stack, whether its own side repeats its pair, and with another `answer`.

    The first `size` rows are the truth's.
    """
    pair = rows["pair"].to_numpy()
    sides = slice(size), slice(size, None)
    repeated = [(np.bincount(pair[side]) > 1)[pair[side]] for side in sides]
    several = [differs(pair[side], answer[side]) for side in sides]
    return np.concatenate(repeated), np.concatenate(several)


def stack(truth: Side, prediction: Side, key: str, *hint: Answer) -> pd.DataFrame:
    """The truth's rows, and then the prediction's, numbered so that they can be matched.

    `number` stands for a paper's id, and `pair` for that paper under its key. The categories of
    `key` are the truth's, and then those that only the prediction has. `last` is the last row with
    that pair, which is the prediction's if it has one. Raises InputError on the wrong file.
    """
    true, predicted = truth.papers, prediction.papers
    if not len(true):
        raise InputError(f"{truth.origin} holds no labelled papers, so there is nothing to score.")
    keys = pd.api.types.union_categoricals([true[key].array, predicted[key].array])
    papers = pd.concat([true["paper_id"], predicted["paper_id"]], ignore_index=True)
    number, size = pd.factorize(papers)[0], len(true)
    pa.default_memory_pool().release_unused()  # NumPy cannot use what Arrow keeps for later
    if len(predicted):
        shares_key = not set(truth.ids(key)).isdisjoint(prediction.ids(key))
        shares_paper = number[size:].min() <= number[:size].max()
        shares = {"paper_id": shares_paper, key: shares_key}
        unshared = [column for column in shares if not shares[column]]
        _refuse_wrong_file(truth, prediction, unshared, hint if shares_paper else ())

    pair = within(keys.codes.astype(np.intp), number)
    last = np.empty(pair.max() + 1, np.intp)
    last[pair] = np.arange(len(pair))
    last = last[pair]
    columns = {
        "key": keys,
        "paper": papers.array,
        "number": number,
        "pair": pair,
        "last": last,
        "in_truth": pair <= pair[:size].max(),
        "in_prediction": last >= size,
    }
    if "written" in true:
        columns["written"] = pd.concat([true["written"], predicted["paper_id"]]).array
    elif "written" in predicted:
        columns["written"] = pd.concat([true["paper_id"], predicted["written"]]).array.take(last)
    return pd.DataFrame(columns, copy=False)


def _refuse_wrong_file(truth: Side, prediction: Side, unshared: list[str], hint: Any) -> None:
    if unshared := [column for column in unshared if prediction.ids(column)]:
        nouns = [NOUNS.get(column, "paper") for column in unshared]
        details = [
            f"Its {noun}s are like {quote(prediction.ids(column)[0])}, the truth's like "
            f"{quote(truth.ids(column)[0])}. {near_miss(prediction.ids(column), truth.ids(column))}"
            for noun, column in zip(nouns, unshared, strict=True)
        ]
        raise InputError(
            f"{prediction.origin} shares no {' and no '.join(nouns)} with the {truth.origin.role}. "
            f"{' '.join(map(str.rstrip, details))} Check that it is the right file.",
            *hint,
        )


def note_papers(code: str, rows: pd.DataFrame, flagged: Flags, remark: str = "") -> list[Note]:
    """A note on the flagged rows of a stack, in which a paper counts once under each key."""
    if not flagged.any():
        return []
    at = flagged.nonzero()[0]
    at = at[~pd.Index(rows["pair"].to_numpy()[at]).duplicated()]
    keys = [key if isinstance(key, str) else "" for key in rows["key"].array[at[:EXAMPLES]]]
    papers = [rows["paper"].array[row] for row in at[:EXAMPLES]]
    return note_on(code, papers, remark, count=len(at), under=keys)


def mismatches(
    rows: pd.DataFrame, counts: Flags, truth: Side, prediction: Side, key: str, missing: str
) -> list[Note]:
    """In SND and IND, the notes on what only one side has. `counts` marks the truth's papers."""
    verb = {"error": "absent", "skip": "skipped", "penalize": "penalized"}[missing]
    true_keys, submitted, noun = truth.ids(key), prediction.ids(key), NOUNS[key]
    position, known, given = codes(rows["key"]), set(true_keys), set(submitted)
    extra_keys = [own for own in submitted if own not in known]
    extra = ~rows["in_truth"].to_numpy() & (position < len(true_keys))
    notes = note_on(f"extra_{noun}s", extra_keys) + note_papers("extra_papers", rows, extra)
    lacking = counts & ~rows["in_prediction"].to_numpy()
    if not lacking.any():
        return notes
    is_given = np.array([own in given for own in true_keys])
    absent = [true_keys[at] for at in pd.unique(position[lacking]) if not is_given[at]]
    notes += note_on(f"{verb}_{noun}s", absent, near_miss(absent, extra_keys))
    lacking[lacking] = is_given[position[lacking]]
    hint = near_miss(rows["paper"][lacking][:EXAMPLES], rows["paper"][extra].tolist())
    return notes + note_papers(f"{verb}_papers", rows, lacking, hint)


def refuse_absent(notes: list[Note], papers: pd.DataFrame, prediction: Side) -> None:
    """Under `missing="error"`, raise an InputError if the notes say that anything is absent."""
    if absent := [note.message for note in notes if note.code.startswith("absent_")]:
        raise InputError(
            f"{prediction.origin} covers {papers['in_prediction'].sum():,} of the truth's "
            f"{counted(len(papers), 'paper')}. {' '.join(absent)}",
            Answer("to score only what it covers", "missing", "skip"),
            Answer("to count the rest against it", "missing", "penalize"),
        )


def take(rows: pd.DataFrame, kept: Flags, keys: Flags, **columns: Any) -> pd.DataFrame:
    """The joined table: the `kept` rows of a stack, key by key, with a task's own columns.

    The flagged `keys` remain as the categories. Each of `columns` starts at the stack's first row.
    """
    key = rows["key"].array
    at = kept.nonzero()[0]
    at = at[key.codes[at].argsort(kind="stable")]
    renumbered = np.append(np.where(keys, keys.cumsum() - 1, -1), -1).astype(key.codes.dtype)
    categories = key.categories[: len(keys)][keys]
    position = renumbered[np.minimum(key.codes[at], len(keys))]
    table: dict[str, Any] = {"key": pd.Categorical.from_codes(position, categories, validate=False)}
    for name in [n for n in ("paper", "written", "in_truth", "in_prediction") if n in rows]:
        table[name] = rows[name].array[: at.max(initial=0) + 1].take(at)  # else Arrow copies all
    table.setdefault("written", table["paper"])
    table |= {name: values[at] for name, values in columns.items()}
    return pd.DataFrame(table | {"row": at}, copy=False)
