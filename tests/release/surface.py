"""What a program or a learner can see of the package, as plain data.

Each release has a folder here, named after its commit, which never changes. Its `released.json`
holds what these functions gave at that commit, as far as the release had the names.
"""

import inspect
import json
import re
from pathlib import Path

import pytest

import whoiswho_nb as wnb
from tests import support
from whoiswho_nb import course

HERE = Path(__file__).parent
RELEASES = {
    path.parent.name: json.loads(path.read_bytes()) for path in sorted(HERE.glob("*/released.json"))
}
# At the first release, the RND pair had an author called NA, which is now a reason for doubt.
PAIRS = support.PAIRS | {
    "rnd": (
        {"wáng": {"NA": ["007", "7", "null"], "B": ["1E5"]}},
        {"NA": ["007"], "B": ["7", "null", "1E5"]},
    )
}
SETTLED = {"na_values": []}
UNLABELLED = {
    "snd": {"x": ["007", "7", "NA", "null"], "wáng": ["1E5", "f", "g"]},
    "rnd": ["007-0", "7-1", "null-0", "1E5-2"],
    "ind": {"wáng": {"papers": ["007", "7", "NA", "1E5"]}},
}


def released(part):
    """A test's parameters: each (key, value) that a release holds under `part`."""
    return [
        pytest.param(key, value, id=f"{release}-{key}")
        for release, held in RELEASES.items()
        for key, value in held.get(part, {}).items()
    ]


def parameters(function):
    return [
        [p.name, p.kind.name, "required" if p.default is p.empty else repr(p.default)]
        for p in inspect.signature(function).parameters.values()
    ]


def member(holder, name):
    """The parameters of a function or of a class that users call, and None for anything else."""
    value = getattr(holder, name)
    is_called = inspect.isroutine(value) or name in ("SelfTest", "JudgementTest", "Folded")
    return parameters(value) if is_called else None


def comparison(task):
    truth, prediction = PAIRS[task]
    return wnb.compare(truth, {"a": prediction, "b": prediction}, **SETTLED)


def submission(task):
    return wnb.check_submission(UNLABELLED[task], PAIRS[task][1], **SETTLED)


HOLDERS = {
    "wnb": lambda: wnb,
    "course": lambda: course,
    "pictures": lambda: course.pictures,
    "result": lambda: wnb.score(*PAIRS["snd"]),
    "comparison": lambda: comparison("snd"),
    "submission": lambda: submission("snd"),
    "note": lambda: submission("rnd").notes[0],
    "audit": lambda: wnb.audit(lambda truth, prediction: 0, "snd"),
    "workbench": lambda: wnb.workbench(*PAIRS["snd"]),
    "self-test": course.SelfTest,
    "judgement-test": course.JudgementTest,
    "marks": lambda: course.SelfTest().mark({}),
    "reply": lambda: course.hint("warm-up"),
    "progress": course.progress,
}


def frames(task):
    result, compared = wnb.score(*PAIRS[task], **SETTLED), comparison(task)
    found = {
        "table": result.table,
        "mistakes": result.mistakes(),
        "papers": result.papers(result.table.index[0]),
        "losses": result.losses().to_frame(),
        "alternatives": result.alternatives().to_frame("value"),
        "baselines": result.baselines().to_frame("value"),
        "models": compared.table,
        "pairs": compared.pairs,
        "changes": compared.changes(),
        "all papers": result.papers(),
        "subset": result.subset(result.table.index[:1]).table,
        "leaderboard": compared.leaderboard,
    }
    if task != "ind":
        found["confusions"] = result.confusions()
    return {name: frame.to_csv(float_format="%.12g") for name, frame in found.items()}


def exports(task):
    result, compared = wnb.score(*PAIRS[task], **SETTLED), comparison(task)
    files = result.to_csv() | compared.to_csv()
    return {
        "csv": {name: content.decode() for name, content in files.items()},
        "json": {"score": result.to_dict(), "compare": compared.to_dict()},
        "submission": json.loads(submission(task).to_json()),
    }


def numbers(text):
    return re.findall(r"\d+(?:\.\d+)?", text)


def self_test(seed):
    questions = course.SelfTest(seed).questions.values()
    return [[" ".join(numbers(question.text)), str(question.answer)] for question in questions]
