"""The `whoiswho-nb` command."""

import argparse
import io
import json
import os
import sys
import warnings
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from whoiswho_nb.core.advice import worded
from whoiswho_nb.core.errors import InputError, ScoreWarning
from whoiswho_nb.core.notes import Note

PROBLEMS, BAD_INPUT = 1, 2
# As a shell reports a program that SIGINT or SIGPIPE has ended.
INTERRUPTED, PIPE_CLOSED = 130, 141
_OPTIONS = ("task", "missing", "official", "high_score", "na_values")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="whoiswho-nb", description="Learn, check and use the WhoIsWho benchmark's metrics."
    )
    commands = parser.add_subparsers(dest="command", required=True)
    lab = commands.add_parser(
        "lab",
        help="copy the course to a folder and open it in JupyterLab",
        usage="%(prog)s [FOLDER] [--upgrade] [-- JupyterLab's options]",
        description="Copy the course to a folder, keeping any file already there, and open it.",
    )
    lab.add_argument("folder", nargs="?", default="whoiswho-course", help="default: %(default)s")
    about = "put newer lessons in, and move your copies of them to FOLDER/before-upgrade-N"
    lab.add_argument("--upgrade", action="store_true", help=about)
    for name, summary, how_many in (
        ("score", "score a prediction against the truth", 1),
        ("compare", "compare two or more predictions on one truth", "+"),
    ):
        command = commands.add_parser(name, help=summary, description=summary.capitalize() + ".")
        command.add_argument("truth", metavar="TRUTH", help="a file, or - for standard input")
        command.add_argument("predictions", metavar="PREDICTION", nargs=how_many)
        _add_reading_flags(command, "truth", "prediction")
        _add_scoring_flags(command)
        if name == "score":
            about = "also print the formulas, of the total or of one name or author"
            command.add_argument("--explain", nargs="?", const="", metavar="KEY", help=about)
        else:
            command.add_argument("--metric", help="another metric than the headline, such as map")
    summary = "check a submission against the unlabelled input"
    check = commands.add_parser("check", help=summary, description=summary.capitalize() + ".")
    check.add_argument("unlabelled", metavar="UNLABELLED")
    check.add_argument("prediction", metavar="PREDICTION")
    _add_reading_flags(check, "prediction")
    check.add_argument("--profiles", metavar="FILE", help="RND's known authors")
    check.add_argument(
        "--write", metavar="FILE", help="write it as the organisers' scorers read it"
    )
    return parser


def _add_reading_flags(command: argparse.ArgumentParser, *roles: str) -> None:
    add = command.add_argument
    add("--task", help="snd, rnd (or cnd) or ind; detected where not given")
    for role in roles:
        about = f"the heading of a {role} table to read as a column; can be repeated"
        add(f"--{role}-column", action="append", metavar="COLUMN=HEADING", help=about)
    about = "a label that means none; can be repeated. With '', no label does"
    add("--na-value", action="append", dest="na_values", metavar="TEXT", help=about)
    about = "what a high IND score means; where not given, normal"
    add("--high-score", choices=("normal", "outlier"), help=about)
    add("--strict", action="store_true", help="refuse input that raises a doubt")
    add("--json", action="store_true", help="print JSON and nothing else")


def _add_scoring_flags(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    about = "what to do where an SND or IND prediction lacks papers (default: error)"
    add("--missing", choices=("error", "skip", "penalize"), default="error", help=about)
    add("--official", action="store_true", help="the organisers' arithmetic")
    add("--metadata", metavar="FILE", help="the papers' titles, for the report")
    add("--html", metavar="FILE", help="also write a self-contained report")


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command on these words, or on `sys.argv`, and give its exit code."""
    words = list(sys.argv[1:] if argv is None else argv)
    lab_options: list[str] = []
    if words[:1] == ["lab"] and "--" in words:
        words, lab_options = words[: words.index("--")], words[words.index("--") + 1 :]
    arguments = _parser().parse_args(words)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A terminal that lacks a character of some id must still get the score.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        if arguments.command == "lab":
            from whoiswho_nb.course.launcher import launch

            launch(Path(arguments.folder), lab_options, arguments.upgrade)
            return 0
        with warnings.catch_warnings(action="ignore", category=ScoreWarning):
            return (_check if arguments.command == "check" else _report)(arguments)
    except InputError as error:
        print(f"whoiswho-nb: {worded(error.text, 'command')}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED


def _sources(*paths: str | None) -> list[Any]:
    if paths.count("-") > 1:
        raise InputError("Only one input can be -, the standard input.")
    if "-" in paths and sys.stdin is None:
        raise InputError("The standard input is closed. Give a file's path in place of -.")
    return [sys.stdin.buffer if path == "-" else path for path in paths]


def _columns(arguments: argparse.Namespace, role: str) -> dict[str, str | None] | None:
    named: dict[str, str | None] = {}
    for pair in getattr(arguments, f"{role}_column") or ():
        column, equals, heading = pair.partition("=")
        if not equals or named.setdefault(column.strip(), heading) != heading:
            raise InputError(f"--{role}-column takes COLUMN=HEADING, once for each column.")
    if named.get("name") == "None":  # as in Python: the table has no names
        named["name"] = None
    return named or None


def _report(arguments: argparse.Namespace) -> int:
    from whoiswho_nb import api

    options = {key: getattr(arguments, key) for key in _OPTIONS}
    options |= {f"{role}_columns": _columns(arguments, role) for role in ("truth", "prediction")}
    paths = arguments.metadata, arguments.truth, *arguments.predictions
    options["metadata"], truth, *predictions = _sources(*paths)
    outcome: api.Result | api.Comparison
    if arguments.command == "score":
        outcome = api.score(truth, predictions[0], **options)
    else:
        outcome = api.compare(truth, predictions, metric=arguments.metric, **options)
    outcome._word_for("command")
    text, fields = str(outcome), outcome.to_dict()
    if isinstance(outcome, api.Result) and arguments.explain is not None:
        fields["explain"] = str(replace(outcome.explain(arguments.explain or None), doubts=()))
        text += f"\n\n{fields['explain']}"
    _raise_doubts(outcome.notes, arguments)
    if arguments.html:
        _write("--html", arguments.html, outcome.to_html, "-" in paths)
    return _print(json.dumps(fields, indent=2) if arguments.json else text)


def _check(arguments: argparse.Namespace) -> int:
    from whoiswho_nb import api

    paths = arguments.unlabelled, arguments.prediction, arguments.profiles
    *inputs, profiles = _sources(*paths)
    checked = api.check_submission(
        *inputs,
        task=arguments.task,
        profiles=profiles,
        prediction_columns=_columns(arguments, "prediction"),
        na_values=arguments.na_values,
        high_score=arguments.high_score,
    )
    checked._word_for("command")
    _raise_doubts(checked.notes, arguments)
    if arguments.write and checked.ok:
        _write("--write", arguments.write, checked.to_json, "-" in paths)
    elif arguments.write:
        print("whoiswho-nb: nothing is written while there are problems.", file=sys.stderr)
    failed = _print(json.dumps(checked.to_dict(), indent=2) if arguments.json else str(checked))
    return failed or (0 if checked.ok else PROBLEMS)


def _raise_doubts(notes: list[Note], arguments: argparse.Namespace) -> None:
    doubts = [note for note in notes if note.doubt]
    if doubts and arguments.strict:
        raise InputError(f"--strict refuses input in doubt. {' '.join(map(str, doubts))}")
    # On a terminal, the usual text shows them already.
    if arguments.json or not (sys.stdout.isatty() and sys.stderr.isatty()):
        for doubt in doubts:
            print(f"whoiswho-nb: doubt: {doubt}", file=sys.stderr)


def _write(flag: str, path: str, write: Callable[[str], object], reads_stdin: bool) -> None:
    target = Path(path).expanduser()
    try:
        # An input that the shell redirected has no path by which `write` could know it.
        if reads_stdin and target.is_file() and os.path.samestat(target.stat(), os.fstat(0)):
            raise InputError(f'{flag} "{path}" is the standard input. Write somewhere else.')
        write(path)
    except OSError as error:
        raise InputError(f'{flag} "{path}" cannot be written ({error.strerror}).') from None


def _print(text: str) -> int:
    try:
        print(text, flush=True)
    except OSError as error:
        # Python would otherwise try again as it exits, and report that failure too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return PIPE_CLOSED
        raise InputError(f"The output cannot be written ({error.strerror}).") from None
    return 0
