"""Twenty users browse while fifty runs drain, on a lab server with two workers that this script starts itself."""

import random
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from threading import Event

import numpy as np

from harness import Shape, print_table
from interfaces import FOLDER, watch, write_files
from regloom.client import Client

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from support.services import deploy, run_postgres

SHAPE = Shape(500, 100, 50)
USERS, RUNS = 20, 50
SECONDS_BETWEEN_CLICKS = 2.0


def browse(client: Client, network: str, stop: Event, seed: int) -> tuple[list[float], int]:
    """The time of each answer, and the number of errors."""
    rng, url, times, errors = random.Random(seed), f"/networks/{network}", [], 0
    while not stop.wait(rng.expovariate(1 / SECONDS_BETWEEN_CLICKS)):
        gene = f"G{rng.randrange(SHAPE.genes):05d}"
        pages = ["/runs", "/datasets", url, f"{url}/edges?selected=true&offset={rng.randrange(500)}"]
        pages += [f"{url}/gene?id={gene}", f"{url}/search?q={gene[:5]}", f"{url}/edges/{rng.randrange(1, 1000)}"]
        start = time.perf_counter()
        errors += not client.http.get(rng.choice(pages)).is_success
        times.append(time.perf_counter() - start)
    return times, errors


def main(folder: Path) -> None:
    with run_postgres() as postgres, deploy(folder, postgres=postgres, workers=2, threads=1, auth="accounts") as site:
        admin = site.administrator()
        users = [site.invite(admin, f"user{number}") for number in range(USERS)]
        project = admin.call("POST", "/projects", json={"name": "Shared"})["id"]
        for number in range(USERS):
            admin.call("PUT", f"/projects/{project}/members", json={"user": f"user{number}", "role": "viewer"})
        inputs = {role: admin.upload(path, role) for role, path in write_files(SHAPE, timed=False).items()}
        site.wait_until_warm(admin)
        while watch(lambda: time.sleep(1)).cpu > 0.3:
            pass
        network = admin.wait(admin.submit(**inputs, project=project))["network"]

        def row(label: str, meanwhile: Callable[[], int]) -> list[object]:
            stop, start = Event(), time.perf_counter()
            with ThreadPoolExecutor(USERS) as pool, ExitStack() as stack:
                stack.callback(stop.set)
                browsers = [pool.submit(browse, user, network, stop, seed) for seed, user in enumerate(users)]
                runs = meanwhile()
            times, errors = zip(*(browser.result() for browser in browsers), strict=True)
            every = 1000 * np.concatenate(times)
            return [label, time.perf_counter() - start, len(every), sum(errors), *np.percentile(every, [50, 95]), runs]

        def rest() -> int:
            time.sleep(20)
            return 0

        def drain() -> int:
            runs = [admin.submit(**inputs, seed=seed) for seed in range(RUNS)]
            return len({admin.wait(run)["network"] for run in runs})

        for page in ("", "/edges/1", "/search?q=G", "/gene?id=G00001"):
            admin.call("GET", f"/networks/{network}{page}")
        header = [f"{USERS} users", "Seconds", "Reads", "Errors", "Median ms", "p95 ms", "Runs finished"]
        print_table(header, [row("Idle", rest), row(f"While {RUNS} runs of {SHAPE} drain", drain)])


if __name__ == "__main__":
    with FOLDER, tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
