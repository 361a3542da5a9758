"""Print the speed and memory ratios of docs/performance.md: medians of interleaved runs.

Times are the main thread's CPU time, which other work disturbs less than it does the clock.
"""

import argparse
import gc
import json
import multiprocessing
import re
import subprocess
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any, TypeVar

import pandas as pd

import whoiswho_nb as wnb
from tools import simulate
from tools.simulate import SIMULATORS
from whoiswho_nb.result import Result

T = TypeVar("T")
Files = tuple[Path, Path]

REAL = Path(__file__).parents[2] / "shared" / "real"
REAL_PREDICTIONS = {"snd": "snd_simulated_a", "rnd": "rnd_simulated", "ind": "ind_simulated"}
PAPERS_IN_REAL_FILES = {"snd": 41_052, "rnd": 17_681, "ind": 148_309}


def floor(files: Files) -> list[Any]:
    loaded = []
    for path in files:
        with path.open(encoding="utf-8") as stream:
            loaded.append(json.load(stream))
    return loaded


def score(files: Files) -> float:
    return wnb.score(*files).value


def medians(runs: int, **jobs: Callable[[], object]) -> dict[str, float]:
    seconds: dict[str, list[float]] = {name: [] for name in jobs}
    for _ in range(runs):
        for name, job in jobs.items():
            gc.collect()
            start = time.thread_time()
            job()
            seconds[name].append(time.thread_time() - start)
    return {name: median(values) for name, values in seconds.items()}


def in_new_process(function: Callable[..., T], *arguments: object) -> T:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def write_simulated(folder: Path, task: str, papers: int, one_name: bool = False) -> Files:
    truth, prediction = SIMULATORS[task](papers, one_name=one_name)
    files = folder / f"truth_{one_name}.json", folder / f"prediction_{one_name}.json"
    # The benchmark's truths are indented, and submissions mostly are not.
    files[0].write_text(json.dumps(truth, indent=4))
    files[1].write_text(json.dumps(prediction, separators=(",", ":")))
    return files


def peak_memory(job: Callable[[Files], object], files: Files) -> int:
    """The growth of the peak resident size, in kB. Linux only."""

    def peak() -> int:
        return int(re.findall(r"VmHWM:\s+(\d+)", Path("/proc/self/status").read_text())[0])

    before = peak()
    job(files)
    return peak() - before


def second_model(task: str, files: Files, folder: Path) -> Path:
    """The prediction with a change in every name or author, so that no unit ties."""
    change = {
        "snd": lambda groups: [part for g in groups for part in (g[1:], g[:1]) if part],
        "rnd": lambda papers: papers[1:],
        "ind": lambda scores: {paper: round(value, 1) for paper, value in scores.items()},
    }[task]
    path = folder / "second.json"
    path.write_text(json.dumps({key: change(entry) for key, entry in floor(files)[1].items()}))
    return path


def measure_files(task: str, source: str, files: Files, folder: Path) -> None:
    from tools.sklearn_loops import LOOPS

    second = second_model(task, files, folder)
    took = medians(
        15,
        floor=lambda: floor(files),
        score=lambda: score(files),
        loop=lambda: LOOPS[task](*floor(files)),
        compare=lambda: wnb.compare(files[0], [files[1], second]),
    )
    print(
        f"{task} {source:<9} floor {1000 * took['floor']:5.1f} ms | over the floor: "
        f"score {took['score'] / took['floor']:.1f}, scikit-learn loop "
        f"{took['loop'] / took['floor']:.1f} | over score: "
        f"compare {took['compare'] / took['score']:.1f}"
    )


def files_at_real_size(task: str, folder: Path) -> Files:
    real = REAL / f"{task}_truth.json", REAL / f"{REAL_PREDICTIONS[task]}.json"
    return real if real[0].exists() else write_simulated(folder, task, PAPERS_IN_REAL_FILES[task])


def bench_files(folder: Path) -> None:
    for task in SIMULATORS:
        files = files_at_real_size(task, folder)
        measure_files(task, "real" if files[0].parent == REAL else "simulated", files, folder)


def bench_causes(folder: Path, runs: int = 5) -> None:
    """Each on a fresh result, so that nothing is served from an earlier call."""
    for task in SIMULATORS:
        files = files_at_real_size(task, folder)
        unlabelled, paper_file = folder / "unlabelled.json", folder / "papers.json"
        unlabelled.write_text(json.dumps(simulate.UNLABELLED[task](floor(files)[0])))
        plain = wnb.score(*files)
        papers = plain.papers()["paper"].tolist()
        paper_file.write_text(json.dumps(simulate.metadata(papers)))
        titled, keys = wnb.score(*files, metadata=paper_file), plain.table.index

        def on(result: Any, member: str, *arguments: object) -> Callable[[], object]:
            fresh = [Result(replace(result._scored)) for _ in range(runs)]
            return lambda: getattr(fresh.pop(), member)(*arguments)

        jobs = {
            "mistakes": on(plain, "mistakes"),
            "papers": on(plain, "papers"),
            "papers with titles": on(titled, "papers"),
            **({} if task == "ind" else {"confusions": on(plain, "confusions")}),
            "subset": on(plain, "subset", keys[::2]),
            "by year": on(titled, "by", "year"),
            "by a dict": on(plain, "by", {paper: n % 30 for n, paper in enumerate(papers)}),
            "explain": on(plain, "explain", keys[0]),
            "check and to_json": partial(checked_json, unlabelled, files[1]),
            "to_csv": on(plain, "to_csv"),
            "interval": on(plain, "interval"),
            "score with metadata": partial(wnb.score, *files, metadata=paper_file),
        }
        took = medians(runs, score=partial(score, files), **jobs)
        ratios = ", ".join(f"{name} {took[name] / took['score']:.2f}" for name in jobs)
        print(f"{task} over score: {ratios} ({paper_file.stat().st_size / 1e6:.0f} MB)")


def checked_json(unlabelled: Path, prediction: Path) -> str | None:
    return wnb.check_submission(unlabelled, prediction).to_json()


def bench_tables(folder: Path) -> None:
    files = files_at_real_size("ind", folder)
    paths = folder / "truth.csv", folder / "prediction.csv"
    for frame, path in zip(simulate.ind_frames(*floor(files)), paths, strict=True):
        frame.to_csv(path, index=False)
    frames = [pd.read_csv(path) for path in paths]
    took = medians(
        11,
        floor=lambda: [pd.read_csv(path, dtype=str) for path in paths],
        files=lambda: score(paths),
        frames=lambda: wnb.score(*frames),
    )
    print(
        f"ind as tables: read_csv {1000 * took['floor']:.0f} ms | over it: CSV files "
        f"{took['files'] / took['floor']:.1f}, DataFrames {took['frames'] / took['floor']:.1f}"
    )


def bench_arrays(folder: Path) -> None:
    from tools.sklearn_loops import ARRAY_LOOPS

    group, author, cluster, is_normal, scores = simulate.vectors(10**6, 5000)
    for task, ours, arguments in (
        ("snd", wnb.snd_score, (author, cluster)),
        ("ind", partial(wnb.ind_score, outlier_label=False), (is_normal, scores)),
    ):
        jobs = {"ours": ours, "loop": ARRAY_LOOPS[task]}
        took = medians(3, **{n: partial(job, *arguments, groups=group) for n, job in jobs.items()})
        print(
            f"{task}_score, 1,000,000 papers in 5,000 groups: {1000 * took['ours']:.0f} ms, "
            f"{took['loop'] / took['ours']:.0f} x as fast as the loop"
        )


def write_json(folder: Path, *sides: object) -> Files:
    files = folder / "truth.json", folder / "prediction.json"
    for path, side in zip(files, sides, strict=True):
        path.write_text(json.dumps(side, separators=(",", ":")))
    return files


def every_authors_papers(files: Files) -> None:
    result = wnb.score(*files)
    for author in result.table.index:
        result.papers(author)


def piped(files: Files) -> None:
    with subprocess.Popen(["cat", files[1]], stdout=subprocess.PIPE) as cat:
        assert cat.stdout
        tracemalloc.start()
        wnb.score(files[0], f"/dev/fd/{cat.stdout.fileno()}")
        print(f"a small piped file: {tracemalloc.get_traced_memory()[1] / 2**20:.1f} MiB allocated")
        tracemalloc.stop()


def bench_growth(folder: Path) -> None:
    """Inputs of an awkward shape."""
    took = time_against_floor(write_json(folder, *simulate.small_names(50_000)), 9)
    print(f"snd 50,000 names of 3 papers: {took['score'] / took['floor']:.1f} x the floor")

    files = write_json(folder, *simulate.small_names(200_000))
    result = wnb.score(*files)
    took = medians(3, score=lambda: score(files), plot=lambda: result.plot().png())
    print(
        f"snd 200,000 names: plot {took['plot']:.1f} s, {took['plot'] / took['score']:.2f} x score"
    )

    sizes = {
        size: write_json(Path(tempfile.mkdtemp(dir=folder)), *simulate.rnd(papers))
        for size, papers in (("small", 20_000), ("large", 80_000))
    }
    took = medians(3, **{size: partial(every_authors_papers, f) for size, f in sizes.items()})
    print(
        f"rnd papers(key) of every author, on 4 x the input: {took['large'] / took['small']:.1f} x"
    )

    slicings = {}
    for size, papers in ("small", 30_000), ("large", 300_000):
        result = wnb.score(*simulate.ind(papers), high_score="normal")
        venues = {paper: n % (papers // 50) for n, paper in enumerate(result.papers()["paper"])}
        slicings[size] = partial(result.by, venues)
    took = medians(3, **slicings)
    print(f"ind by(), on 10 x the papers and the values: {took['large'] / took['small']:.1f} x")

    files = write_json(folder, {"n": [["a", "b"]]}, {"n": [["a", "b"]] + [[]] * (2**23 // 3)})
    memory = [in_new_process(peak_memory, job, files) for job in (score, floor)]
    print(f"8 MiB of empty clusters: {memory[0] // 1024} MiB, {memory[0] / memory[1]:.2f} x")
    piped(write_json(folder, *simulate.small_names(3)))


def time_against_floor(files: Files, runs: int) -> dict[str, float]:
    return medians(runs, floor=lambda: floor(files), score=lambda: score(files))


def bench_scale(folder: Path, papers: int = 10**6, runs: int = 5) -> None:
    for task in SIMULATORS:
        files = in_new_process(write_simulated, folder, task, papers)
        took = in_new_process(time_against_floor, files, runs)
        memory = [in_new_process(peak_memory, job, files) for job in (score, floor)]
        print(
            f"{task} {papers:>10,} papers: {took['score']:5.2f} s, "
            f"{took['score'] / took['floor']:.1f} x the floor; peak memory "
            f"{memory[0] // 1024:,} MiB, {memory[0] / memory[1]:.2f} x"
        )


def time_one_name(many: Files, one: Files) -> float:
    took = medians(5, many=lambda: score(many), one=lambda: score(one))
    return took["one"] / took["many"]


def bench_one_name(folder: Path) -> None:
    for task in SIMULATORS:
        files = [in_new_process(write_simulated, folder, task, 10**6, one) for one in (False, True)]
        ratio = in_new_process(time_one_name, *files)
        print(f"{task} 1,000,000 papers, one name or author over many: {ratio:.2f}")


def bench_explorers(folder: Path) -> None:
    from whoiswho_nb import course

    papers = list("abcdefghijkl")
    guesses = [(paper, "AB"[index % 2], index / 12) for index, paper in enumerate(papers)]
    scores = {"a": 0.9, "b": 0.8, "c": 0.6, "d": 0.5, "e": 0.3}, {"x": 0.7, "y": 0.4, "z": 0.1}

    def one_chart() -> None:
        course.pair_web([papers[:4]], [papers[:4]]).png()

    for name, explorer in {
        "pairs": course.pair_explorer([papers], [papers[:8], papers[8:]]),
        "counts": course.counts_explorer(),
        "threshold": course.threshold_explorer({"A": papers[:8], "B": papers[8:]}, guesses),
        "ranking": course.ranking_explorer(*scores),
        "curves": course.curve_explorer(*scores),
    }.items():
        took = medians(21, update=explorer.update, chart=one_chart)
        print(
            f"{name:<9} explorer: update {1000 * took['update']:.1f} ms, "
            f"{took['update'] / took['chart']:.2f} x drawing one small chart"
        )


def bench_workbench(folder: Path) -> None:
    from tools.time_workbench import time_workbench

    time_workbench(files_at_real_size("ind", folder), folder)


def bench_audit(folder: Path) -> None:
    for task in SIMULATORS:
        print(f"{task} audit, the first in a process: {in_new_process(time_audit, task):.2f} s")


def time_audit(task: str) -> float:
    """Of a scorer that takes no time itself."""
    return medians(1, audit=partial(wnb.audit, lambda truth, prediction: 0.5, task))["audit"]


PARTS: dict[str, Callable[[Path], None]] = {
    "files": bench_files,
    "causes": bench_causes,
    "tables": bench_tables,
    "arrays": bench_arrays,
    "growth": bench_growth,
    "explorers": bench_explorers,
    "workbench": bench_workbench,
    "audit": bench_audit,
    "one-name": bench_one_name,
    "million": bench_scale,
    "ten-million": partial(bench_scale, papers=10**7, runs=1),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=list(PARTS), default=list(PARTS))
    with tempfile.TemporaryDirectory() as folder:
        for part in parser.parse_args().only:
            PARTS[part](Path(folder))


if __name__ == "__main__":
    main()
