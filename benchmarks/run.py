"""Run every speed benchmark in turn, and print their tables as Markdown. Each script also runs alone."""

import argparse
import os
import platform
import subprocess
import sys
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
    "readers.py",
    "analyses.py",
    "explorer.py",
    "activity_pages.py",
    "load.py",
)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public data sets")
    data = parser.parse_args().data
    memory = psutil.virtual_memory().total / 1e9
    print(f"{platform.machine()}, {os.cpu_count()} cores, {memory:.0f} GB, Python {platform.python_version()}")
    failed = []
    for command in COMMANDS:
        script, *words = (word.format(data=data) for word in command.split())
        print(f"\n## {command.format(data='DATA')}", flush=True)
        if subprocess.run([sys.executable, Path(__file__).with_name(script), *words]).returncode:
            failed.append(script)
    print(f"\nFailed: {', '.join(failed)}" if failed else "")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())
