"""Run the benchmarks in turn, and print their tables as Markdown. Each script also runs alone."""

import argparse
import os
import platform
import subprocess
import sys
import time
from pathlib import Path

import psutil

COMMANDS = (
    "interfaces.py",
    "consensus.py --data {data}",
    "classic.py peers --data {data}/dream5-3",
    "classic.py shapes",
    "classic.py scaling",
    "classic.py screening --data {data}/bsubtilis",
    "bayes.py peer",
    "bayes.py shapes",
    "bayes.py genome --data {data}/spellman",
    "statespace.py {data}",
    "searches.py screening {data}",
    "searches.py prior {data}",
    "searches.py threads",
    "activity.py {data} {data}/../resources",
    "drivers.py {data} {data}/../resources",
    "designs.py",
    "quality.py {data}",
    "pathways.py {data} {data}/../resources",
    "binding.py {data} {data}/../resources",
    "calibration.py --data {data}",
    "prior.py accuracy {data}",
    "prior.py peer {data}",
    "prior.py cost",
    "evidence.py accuracy {data} {data}/../resources",
    "jobs.py",
    "readers.py",
    "analyses.py",
    "explorer.py",
    "activity_pages.py",
    "load.py",
)
QUICK = (
    "interfaces.py --only starts",
    "interfaces.py --only interfaces --shapes 0 1 2",
    "consensus.py threads",
    "searches.py threads",
    "calibration.py --runs 1",
    "readers.py --only Counts quoted",
    "analyses.py --only requests",
)
"""These need no peer and no public data."""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    mode = parser.add_mutually_exclusive_group(required=True)
    mode.add_argument("data", type=Path, nargs="?", help="the folder of public data sets, for the full run of hours")
    mode.add_argument("--quick", action="store_true", help="only small generated inputs, in under 15 minutes")
    data, started = parser.parse_args().data, time.monotonic()
    memory = psutil.virtual_memory().total / 1e9
    print(f"{platform.machine()}, {os.cpu_count()} cores, {memory:.0f} GB, Python {platform.python_version()}")
    failed = []
    for command in COMMANDS if data else QUICK:
        script, *words = (word.format(data=data) for word in command.split())
        print(f"\n## {command.format(data='DATA')}", flush=True)
        if subprocess.run([sys.executable, Path(__file__).with_name(script), *words]).returncode:
            failed.append(script)
    print(f"\nTook {time.monotonic() - started:.0f} s." + f" Failed: {', '.join(failed)}" * bool(failed))
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())
