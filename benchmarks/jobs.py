"""The CPU time of each job of a run on the server, which a busy machine does not distort.

`sharing` replays a run's jobs on one worker and on two, which shows what keeps two from being twice as fast. It
leaves out the second worker's own loading of the study, and the time that messages take. The wall times with real
Celery workers are in `interfaces.py --only sharing`. `estimates` sets the server's and the command line's estimates
beside the times that they estimate.
"""

import argparse
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from sqlalchemy import select

from harness import SHAPES, Shape, print_table
from interfaces import FOLDER, REGLOOM, command, watch, write_files
from regloom.engines.registry import DEFAULT_METHOD, ENGINES
from regloom.server.models import ENGINE_JOBS, Job, JobOrder, Worker
from regloom_worker.warm_up import warm_up

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from support.lab import open_lab

SHORT = (Shape(100, 24), Shape(100, 100), Shape(600, 60, 60), Shape(2_000, 24, 200), Shape(2_000, 300, 200))


@dataclass(frozen=True)
class Timed:
    id: str
    kind: str
    tasks: list[str]
    after: set[str]
    expected: float
    seconds: float


def timed_jobs(shape: Shape, method: str, workers: int) -> tuple[list[Timed], float | None]:
    """A run's jobs as it is split for so many workers, in the order that they were taken, and its estimate."""
    files, jobs = write_files(shape, timed=ENGINES[method].needs == "time"), []
    with tempfile.TemporaryDirectory() as folder, open_lab(Path(folder)) as lab:
        user = lab.user("user")
        with lab.here.sessions.begin() as session:
            session.add(Worker(name="any", slots=workers, threads=1, memory=0, warm=True, seen=time.time() + 86400))
        datasets = {
            role: user.call("POST", "/datasets", data={"kind": role}, files={"file": (path.name, path.read_bytes())})[
                "id"
            ]
            for role, path in files.items()
        }
        run = user.call("POST", "/runs", json=datasets | {"method": method})["id"]
        while claim := lab.claim():
            start = time.process_time()
            lab.do(claim)
            seconds = time.process_time() - start
            with lab.here.sessions() as session:
                job = session.get_one(Job, claim.job_id)
                after = set(session.scalars(select(JobOrder.after_id).filter_by(job_id=job.id)))
                # The job that prepares a run adds the others.
                after |= {each.id for each in jobs if each.kind == "prepare"}
                jobs.append(Timed(job.id, job.kind, job.payload.get("tasks", []), after, job.seconds, seconds))
        ended = user.call("GET", f"/runs/{run}")
    return jobs, ended["estimate"]["seconds"] if ended["state"] == "succeeded" else None


def replay(jobs: list[Timed], workers: int) -> float:
    """When the last job ends, if a free worker always takes the ready job that is expected to be longest."""
    free, ends, waiting = [0.0] * workers, dict[str, float](), list(jobs)
    while waiting:
        ready = {job.id: max([min(free), *map(ends.get, job.after)]) for job in waiting if job.after <= ends.keys()}
        job = min((job for job in waiting if job.id in ready), key=lambda job: (ready[job.id], -job.expected))
        ends[job.id] = free[free.index(min(free))] = ready[job.id] + job.seconds
        waiting.remove(job)
    return max(free)


def sharing(shape: Shape) -> None:
    jobs, _ = timed_jobs(shape, DEFAULT_METHOD, workers=2)
    rows = [(job.kind, ", ".join(job.tasks), job.expected, job.seconds) for job in jobs]
    print_table(["Job", "Tasks", "Expected", "CPU s"], rows)
    # One worker does not cut a run of this size into jobs, and so has none of their overhead.
    alone, _ = timed_jobs(shape, DEFAULT_METHOD, workers=1)
    rows = []
    for start, kinds in {"upload": ("read", "prepare", *ENGINE_JOBS), "prepared study": ENGINE_JOBS}.items():
        one, two = replay(_only(alone, kinds), 1), replay(_only(jobs, kinds), 2)
        rows.append((f"Replayed from the {start}", one, two, one / two))
    print_table([f"The default run on {shape}", "One worker", "Two", "Ratio"], rows)


def _only(jobs: list[Timed], kinds: tuple[str, ...]) -> list[Timed]:
    kept = {job.id for job in jobs if job.kind in kinds}
    return [replace(job, after=job.after & kept) for job in jobs if job.id in kept]


def estimates(methods: list[str]) -> Iterator[tuple[object, ...]]:
    for method in methods:
        timed_jobs(SHORT[0], method, workers=1)  # It loads the kernels, as a warm process has.
        for shape in SHORT:
            jobs, estimate = timed_jobs(shape, method, workers=1)
            if estimate:
                seconds = sum(job.seconds for job in jobs if job.kind in ENGINE_JOBS)
                yield shape, method, estimate, seconds, estimate / seconds


def command_estimates() -> Iterator[tuple[object, ...]]:
    for shape in SHORT:
        files = dict(write_files(shape, timed=False))
        words = [REGLOOM, "infer", files.pop("expression"), "--threads=1", *(f"--{k}={v}" for k, v in files.items())]
        said = subprocess.run([*words, "--dry-run"], capture_output=True, text=True, check=True).stdout
        estimate = float(re.findall(r"Expect about (\d+)", said)[0])
        seconds = watch(partial(command, *words, "-qo", Path(FOLDER.name) / "edges.tsv")).cpu
        yield shape, "the default, by `--dry-run`", estimate, seconds, estimate / seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["sharing", "estimates"])
    parser.add_argument("--methods", nargs="+", choices=ENGINES, default=list(ENGINES))
    args = parser.parse_args()
    warm_up("default method")
    if args.only != "estimates":
        sharing(SHAPES[3])
    if args.only != "sharing":
        header = ["Genes x samples, regulators", "Method", "Estimate", "CPU s", "Ratio"]
        print_table(header, estimates(args.methods))
        print_table(header, command_estimates())


if __name__ == "__main__":
    with FOLDER:
        main()
