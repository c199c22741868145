"""Damages the specimen files at random and reads them as every kind. Only an InputError may come of it.

From the tests folder: python -m support.fuzzing --minutes 10
"""

import argparse
import gzip
import io
import random
import time
import traceback
import warnings
import zipfile
from collections import Counter
from pathlib import Path

from regloom.core.errors import InputError
from regloom.io.inspection import summarise
from regloom.io.options import ReadOptions
from regloom.io.reading import read, recognise
from support.specimens import SPECIMENS, zipped

FILES = [(kind, data) for kind, files in SPECIMENS.items() for data in files.values()]
TOKENS = (
    *(bytes([byte]) for byte in b"\t\n\r ,;|\"'#!>%.-:0\0\xff"),
    *(word.encode() for word in ("NA", "inf", "1e999", "1,234", "9" * 30, "gene", "Time", "sample", "score", "pp")),
    *(word.encode() for word in ("²", "٣", "\u2212", "\u2028", "\x0c", "\t" * 9, "\n\n", '""', "#1.3\n", "Total")),
)
OPTIONS = {
    "orientation": ("genes_in_rows", "samples_in_rows"),
    "id_column": ("1", "2", "4", "gene", "nothing"),
    "header": (True, False),
    "skip_lines": (0, 1, 2, 50),
    "set_aside": (("ctrl_1",), ("gene",), ("TP53",)),
    "keep": (("Total",), ("gene",), ("Length",)),
    "sheet": ("1", "2", "Counts"),
    "layer": ("X", "raw", "tpm", "1"),
    "separator": ("tab", "comma", "semicolon", "space", "pipe"),
    "decimal": ("point", "comma"),
    "pair_columns": (("1", "2"), ("3", "1"), ("2",)),
    "score_column": ("1", "3"),
    "regulators_in": ("rows", "columns"),
    "organism": ("9606", "mouse"),
    "min_score": (0, 0.65, 900),
    "physical_only": (False,),
    "group_column": ("1", "2"),
}


def damage(data, rng):
    if data.startswith(b"\x1f\x8b") and rng.random() < 0.8:
        return gzip.compress(damage(gzip.decompress(data), rng))
    if data.startswith(b"PK") and rng.random() < 0.8:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            files = {name: archive.read(name) for name in archive.namelist()}
        name = rng.choice(list(files))
        return zipped(files | {name: damage(files[name], rng)})
    keeps_length = b"\0\0\0" in data  # Binary files are full of offsets, which an insertion would spoil at once.
    for _ in range(rng.choice((1, 1, 2, 4, 10))):
        start = rng.randrange(len(data) + 1)
        end = start + rng.choice((0, 1, 1, 2, 5, 30))
        lines = data.split(b"\n")
        changes = [data[:start] + rng.randbytes(1) + data[start + 1 :]]
        if not keeps_length or rng.random() < 0.05:
            changes += [
                data[:start],
                data[:start] + data[end:],
                *[data[:start] + rng.choice(TOKENS) + data[end:]] * 4,
                data.replace(rng.choice(TOKENS), rng.choice(TOKENS)),
                data[:start] + rng.choice(FILES)[1][:200] + data[end:],
                b"\n".join(rng.choices(lines, k=len(lines))),
            ]
        data = rng.choice(changes)
    return data


def case(seed):
    rng = random.Random(seed)
    kind, data = rng.choice(FILES)
    names = rng.sample(list(OPTIONS), rng.choice((0, 0, 0, 1, 3)))
    options = ReadOptions(**{name: rng.choice(OPTIONS[name]) for name in names})
    return damage(data, rng), rng.choice((kind, kind, None, rng.choice(list(SPECIMENS)))), options


def outcome(seed):
    data, kind, options = case(seed)
    try:
        summarise(read(data, kind or recognise(data), options)).model_dump_json()
    except InputError:
        return "refused"
    return "read"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=10, help="of CPU time")
    parser.add_argument("--seed", type=int, default=0, help="the first case")
    parser.add_argument("--trace", type=Path, help="a file that always holds the current seed, in case of a hard crash")
    args = parser.parse_args()
    warnings.simplefilter("error")
    counts, faults, slowest = Counter(), set(), (0.0, 0)
    seed, end = args.seed, time.process_time() + 60 * args.minutes
    while time.process_time() < end:
        if args.trace:
            args.trace.write_text(str(seed))
        start = time.process_time()
        try:
            counts[outcome(seed)] += 1
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # A panic in a Rust library is not an Exception.
            counts["crashed"] += 1
            frames = [frame for frame in traceback.extract_tb(error.__traceback__) if "regloom" in frame.filename]
            place = f"{Path(frames[-1].filename).name}:{frames[-1].lineno} {frames[-1].line}"
            if place not in faults:
                faults.add(place)
                print(f"seed {seed}: {error!r:.150} at {place}", flush=True)
        slowest = max(slowest, (time.process_time() - start, seed))
        seed += 1
        if seed % 5000 == 0:
            print(f"{dict(counts)} after {time.process_time():.0f} s", flush=True)
    print(f"{dict(counts)}; the slowest took {slowest[0]:.2f} s (seed {slowest[1]})")
    raise SystemExit(bool(faults))


if __name__ == "__main__":
    main()
