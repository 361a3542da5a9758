"""The questions that stand in place of guesses. Each raises an InputError until it is answered.

"Which heading?" is asked where a table is read, and the first part of "Which task?" in detect.py.
"""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import filterfalse, islice

import numpy as np
import pandas as pd

from whoiswho_nb.errors import HEADING, Answer, InputError
from whoiswho_nb.reading import nested
from whoiswho_nb.reading.side import Side
from whoiswho_nb.reading.sources import ONE_LABEL_EACH
from whoiswho_nb.reading.values import NUMBER, Ints, codes, wholes
from whoiswho_nb.scoring.detect import AS_IND, AS_TASK
from whoiswho_nb.scoring.ids import near_miss
from whoiswho_nb.scoring.joining import within
from whoiswho_nb.scoring.options import Options
from whoiswho_nb.words import counted, percent, quote, quoted

# DBSCAN's noise, and HDBSCAN's infinite and missing data.
NOISE = ("-1", "-2", "-3")
# What pandas reads as missing, what database dumps write, and a spreadsheet's errors.
_MISSING = frozenset(
    {"NA", "N/A", "n/a", "<NA>", "#NA", "#N/A", "#N/A N/A", "NULL", "null", "\\N"}
    | {"NaN", "-NaN", "nan", "-nan", "1.#IND", "-1.#IND", "1.#QNAN", "-1.#QNAN"}
    | {"#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!"}
)
_WORDS_FOR_NONE = frozenset({"nil", "noise", "none", "unknown", "unassigned"})


def _unread(side: Side) -> str:
    return quoted(side.unread, 12)


def _a_heading(side: Side) -> str:
    return side.unread[0] if len(side.unread) == 1 else HEADING


def which_task(truth: Side, prediction: Side, options: Options) -> None:
    """RND's shape is so plain that clusters, IND tables and lists of labels all fit it."""
    if truth.shape == prediction.shape == nested.FLAT and options.task != "rnd":
        column = "cluster" if options.task else "author_id"
        sizes = Counter(truth.papers["author_id"]), Counter(prediction.papers[column])
        if sizes[0] == sizes[1] and 3 * truth.papers.duplicated().sum() > len(truth.papers):
            raise InputError(
                f"{truth.origin} seems to hold one label per paper, and not the papers' ids: over "
                f"a third of its entries are repeats. {ONE_LABEL_EACH}",
                Answer("if they are papers", "task", "rnd"),
            )
    if options.task:
        return
    if truth.unread and prediction.unread:
        raise InputError(
            f"{truth.origin} and the prediction fit RND, but leave columns unread: "
            f"{_unread(truth)} in the truth, and {_unread(prediction)} in the prediction.",
            *AS_TASK.values(),
            AS_IND,
        )
    authors = wholes(truth.ids("author_id"))
    prefixes = (re.subn(r"-?[0-9]+$", "", author) for author in authors)
    first = next(prefixes, ("", 0))
    if first[1] and not truth.names and all(other == first for other in prefixes):
        raise InputError(
            f"{truth.origin} has no names, and its authors are numbered as clusters would be: "
            f"{quoted(authors)}.",
            *AS_TASK.values(),
        )


def which_column_is_the_models(prediction: Side, options: Options) -> None:
    """Asked of a prediction that agrees with the truth on every paper that both have."""
    answers = prediction.read.keys() - {"name", "paper_id"}
    if prediction.unread and not any(options.prediction_columns.get(c) for c in answers):
        heading = prediction.read[answers.pop()]
        column = "cluster" if "cluster" in prediction.papers else "author_id"
        raise InputError(
            f"{prediction.origin} agrees with the truth on every paper under {quote(heading)}, "
            f"and has more columns: {_unread(prediction)}. Which one is the model's?",
            Answer("if it is another", "prediction_columns", {column: _a_heading(prediction)}),
            Answer("if the model is that good", "prediction_columns", {column: heading}),
        )


def which_names(truth: Side, options: Options) -> None:
    """SND is scored name by name, so the wrong column, or none, gives another number."""
    if truth.shape or "name" in options.truth_columns:
        return
    no_names = Answer("if all papers are of one name", "truth_columns", {"name": None})
    if "name" not in truth.papers:
        if truth.unread:
            raise InputError(
                f"{truth.origin} has no name column, but has the unread {_unread(truth)}.",
                Answer("if one holds the names", "truth_columns", {"name": _a_heading(truth)}),
                no_names,
            )
        return
    rows = truth.papers.drop_duplicates(["name", "author_id", "paper_id"])
    with_a_pair = rows["name"][rows.duplicated(["name", "author_id"])].nunique()
    if 2 * with_a_pair < (names := rows["name"].nunique()):
        heading = truth.read["name"]
        seen = (
            f"{truth.origin} has no two papers of one author under {names - with_a_pair:,} of the "
            f"{counted(names, 'name')} in {quote(heading)}, so that may be each record's own "
            "spelling."
        )
        answers = [Answer("if it does hold the names", "truth_columns", {"name": heading})]
        if truth.unread:
            seen += f" It also has the unread {_unread(truth)}."
            answers.append(Answer("if another does", "truth_columns", {"name": _a_heading(truth)}))
        raise InputError(seen, *answers, no_names)


def may_mean_none(labels: list[str], label: Ints, name: Ints, in_truth: bool) -> list[str]:
    """The labels that look as if they meant "none", and that two papers of one name share.

    For each paper, `label` is a position in `labels` or -1, and `name` is its name's number.
    """
    labels = wholes(labels)
    odd = [
        at
        for at, text in enumerate(labels)
        if text in _MISSING or text.lower() in _WORDS_FOR_NONE or text.endswith("_-1")
    ]
    words = list(islice(filterfalse(NUMBER.fullmatch, filterfalse(str.isdigit, labels)), 2))
    odd += [labels.index(words[0])] if len(words) == 1 and len(labels) > 3 else []
    negative = NOISE if "-4" in labels else NOISE[:1] if in_truth else ()
    odd += [labels.index(text) for text in negative if text in labels]
    if not odd:
        return []
    rows = np.isin(label, odd)
    group = within(name[rows], label[rows])
    return [labels[at] for at in pd.unique(label[rows][np.bincount(group)[group] > 1])]


def does_it_mean_none(sides: Iterable[tuple[Side, str]], options: Options) -> None:
    """Each side comes with its column of labels. `na_values` settles all that it speaks of."""
    found: dict[str, str] = {}
    for side, column in sides:
        if (role := side.origin.role) not in options.na_values:
            label = codes(side.papers[column])
            name = codes(side.papers["name"]) if "name" in side.papers else 0 * label
            for text in may_mean_none(side.ids(column), label, name, role == "truth"):
                found.setdefault(text, str(side.origin))
    if found:
        where = " and ".join(dict.fromkeys(found.values())).replace("and The", "and the")
        raise InputError(
            f"{where}: several papers share {quoted(found, 12)}, which may mean that they have no "
            "author or cluster.",
            Answer("if so", "na_values", list(found)[:12]),
            Answer("to score it as a real label", "na_values", []),
        )


def which_direction(auc: float, subject: object) -> None:
    """Asked where `high_score` was not given."""
    if auc < 0.5 - 1e-12:
        raise InputError(
            f"{subject} ranks the papers worse than chance if a high score means normal: the AUC "
            f"is {percent(auc)}. Which way do its scores run?",
            *DIRECTIONS,
        )


DIRECTIONS = (
    Answer("if a high score means outlier", "high_score", "outlier"),
    Answer("if it means normal", "high_score", "normal"),
)


def which_cluster_counts(prediction: Side, in_several: Iterable[str], is_scored: bool) -> None:
    """In SND, about the papers that the truth lists once, and that are in several clusters."""
    if papers := dict.fromkeys(in_several):
        unread = f", and has the unread {_unread(prediction)}" if prediction.unread else ""
        keep_last = Answer("to keep the last, as the organisers do", "official", True)
        raise InputError(
            f"{prediction.origin} puts {counted(len(papers), 'paper')} in several clusters "
            f"({quoted(papers)}){unread}. Keep one cluster for each, as from one run.",
            *([keep_last] if is_scored else []),
        )


def which_author_counts(truth: Side, prediction: Side) -> None:
    """In RND, a table may list every candidate with its score, or the answers of several seeds."""
    if not prediction.unread:
        return
    rows = Counter([*prediction.ids("paper_id"), *prediction.unlabelled])
    due = Counter(truth.ids("paper_id"))
    several = [paper for paper, count in rows.items() if count > max(due[paper], 1)]
    if 2 * len(several) > len(rows):
        raise InputError(
            f"{prediction.origin} has several rows for {len(several):,} of its "
            f"{counted(len(rows), 'paper')} ({quoted(several)}), and the unread "
            f"{_unread(prediction)}. Every row would count as assigned, so keep only the one "
            "answer for each paper."
        )


def are_these_the_same_ids(
    truth: Side, prediction: Side, strangers: list[str], unknown: list[str]
) -> None:
    """In RND, an author or a paper that the truth lacks is no error, so a slip would go unseen."""
    unknown = list(dict.fromkeys(unknown).keys() - truth.unlabelled)
    slip = near_miss(strangers, truth.ids("author_id"))
    if unknown and not slip:
        slip = near_miss(sorted(unknown), [*truth.ids("paper_id"), *truth.unlabelled])
    if slip:
        raise InputError(
            f"{prediction.origin} has an id that the truth spells otherwise: {slip} If they are "
            "the same, spell them alike; if not, rename one."
        )


def is_this_the_truth(truth: Side, prediction: Side, given: Ints, unknown: list[str]) -> None:
    """In RND, `given` has the number of each paper given to a true author.

    Those that the truth lacks are `unknown`, and each would cost precision.
    """
    outside = sorted(set(unknown).difference(truth.unlabelled))
    if outside and 2 * len(outside) > (total := len(pd.unique(given))):
        raise InputError(
            f"{prediction.origin} gives true authors {counted(total, 'paper')}, of which "
            f"{len(outside):,} are nowhere in the truth ({quoted(outside)}). If the truth is only "
            "a part, such as one fold, cut the prediction in the same way.",
            Answer("if they belong to no known author", "missing", "penalize"),
        )


def would_the_organisers_read_it(truth: Side, prediction: Side, task: str) -> None:
    """Their code matches ids as they stand. An RND submission has bare ids by convention."""
    if "written" in prediction.papers or ("written" in truth.papers and task != "rnd"):
        cause = "does not strip the -N suffix"
    elif task == "rnd" and prediction.shape == nested.NESTED:
        cause = "does not look for authors under names"
    else:
        return
    raise InputError(
        f"{prediction.origin} would not match in the organisers' code, which {cause}. Write it "
        "for them with check_submission(...).to_json or `whoiswho-nb check --write`.",
        Answer("to score it by the definition", "official", False),
    )
