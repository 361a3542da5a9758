"""Times and memory beside those of the last release, for `tools.benchmark`."""

import json
import os
import subprocess
import sys
import tempfile
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from subprocess import PIPE
from typing import Any

import pandas as pd

import whoiswho_nb as wnb
from tools import simulate

RELEASE = "85422bf"
ROOT = Path(__file__).parents[1]


def released_package(folder: Path) -> Path:
    """A new folder that holds the release's package, from the git history."""
    release = Path(tempfile.mkdtemp(dir=folder))
    archive = subprocess.check_output(["git", "archive", RELEASE, "whoiswho_nb"], cwd=ROOT)
    subprocess.run(["tar", "x"], input=archive, cwd=release, check=True)
    return release


def _jobs(files: dict[str, list[str]]) -> dict[str, Callable[[], object]]:
    def fresh(pair: list[str], member: str) -> object:
        return getattr(wnb.score(*pair), member)()

    def checked(unlabelled: Any, prediction: str) -> object:
        return wnb.check_submission(unlabelled, prediction).to_json()

    jobs: dict[str, Callable[[], object]] = {}
    for task in simulate.SIMULATORS:
        truth, prediction = pair = files[task]
        unlabelled = simulate.UNLABELLED[task](json.loads(Path(truth).read_bytes()))
        jobs[f"{task} score"] = partial(wnb.score, *pair)
        jobs[f"{task} compare"] = partial(wnb.compare, truth, {"a": prediction, "b": prediction})
        jobs[f"{task} score and papers"] = partial(fresh, pair, "papers")
        jobs[f"{task} check"] = partial(checked, unlabelled, prediction)
    jobs["ind from CSV"] = partial(wnb.score, *files["tables"])
    jobs["ind from DataFrames"] = partial(wnb.score, *map(pd.read_csv, files["tables"]))
    group, author, cluster, is_normal, scores = simulate.vectors(10**6, 5000)
    jobs["snd_score"] = partial(wnb.snd_score, author, cluster, groups=group)
    jobs["ind_score"] = partial(wnb.ind_score, is_normal, scores, groups=group, outlier_label=False)
    return jobs


def _serve(files: dict[str, list[str]]) -> None:
    """Print the jobs' names, and then measure each job that a line of the input asks for."""
    from tools.benchmark import medians

    jobs = _jobs(files)
    print(json.dumps(list(jobs)), flush=True)
    for name, what in map(json.loads, sys.stdin):
        if what == "time":
            print(medians(1, job=jobs[name])["job"], flush=True)
        else:  # the peak of what Python and NumPy allocate
            tracemalloc.start()
            jobs[name]()
            print(tracemalloc.get_traced_memory()[1], flush=True)
            tracemalloc.stop()


def _ask(server: Any, name: str, what: str) -> float:
    print(json.dumps([name, what]), file=server.stdin, flush=True)
    return float(server.stdout.readline())


def against_release(files: dict[str, tuple[Path, ...]], folder: Path, runs: int = 9) -> None:
    """The two versions take turns, each in a process of its own."""
    tables = folder / "truth.csv", folder / "prediction.csv"
    frames = simulate.ind_frames(*(json.loads(path.read_bytes()) for path in files["ind"]))
    for frame, path in zip(frames, tables, strict=True):
        frame.to_csv(path, index=False)
    command = [sys.executable, "-m", __name__, json.dumps(files | {"tables": tables}, default=str)]
    # A module that is run finds the package in the working folder first.
    env = os.environ | {"PYTHONPATH": str(ROOT)}
    start = partial(subprocess.Popen, command, env=env, stdin=PIPE, stdout=PIPE, text=True)
    with start(cwd=ROOT) as now, start(cwd=released_package(folder)) as then:
        names, _ = (json.loads(server.stdout.readline()) for server in (now, then))
        for name in names:
            time, memory = (
                median(_ask(now, name, what) / _ask(then, name, what) for _ in range(times))
                for what, times in (("time", runs), ("memory", 1))
            )
            print(f"{name:<22} over the release: time {time:.2f}, memory {memory:.2f}", flush=True)


if __name__ == "__main__":
    _serve(json.loads(sys.argv[1]))
