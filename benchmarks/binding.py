"""`regloom binding`: its speed and scores beside other scanners, its memory, and the worth of its defaults.

RESOURCES is a folder with motifs/, genomes/ and peaks/, and DATA one of public studies.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pandas as pd
from sklearn.metrics import average_precision_score

import regloom
from harness import ONE_THREAD, PEERS, Row, print_table
from regloom.cistrome import motif_targets, peak_targets, places, scanner
from regloom.core.context import Context
from regloom.io.containers.source import Scratch, from_path
from regloom.io.readers.genomic import annotation, peaks
from regloom.io.readers.genomic import motifs as motif_reader
from regloom.io.readers.genomic.motifs import Motif

PEER = PEERS / "scanners/bin/python"
VERTEBRATES = "motifs/JASPAR2024_CORE_vertebrates.jaspar.gz"
YEAST = {
    "motifs": "motifs/JASPAR2024_CORE_fungi.jaspar.gz",
    "genome": "genomes/yeast.fa.gz",
    "annotation": "genomes/yeast.gtf.gz",
}
HEAT_SHOCK_FACTORS = {"AT3G24520", "AT5G16820", "AT5G62020", "AT3G22830", "AT5G43840", "AT3G02990", "AT4G18880"}
"""HSFC1, HSFA1B, HSFB2A, HSFA6B, HSFA6A, HSFA1E and HSFA4A."""
LETTERS = np.frombuffer(b"ACGT", dtype=np.uint8)
# Both peers find the sites with p < 1e-4 on both strands, and write nothing.
MEMELITE = "from memelite import fimo; fimo('motifs.meme', 'promoters.fa')"
_MOODS_START = """
import json, MOODS.scan, MOODS.tools
matrices = json.load(open("log_odds.json"))
matrices += [MOODS.tools.reverse_complement(matrix) for matrix in matrices]
sequences = open("promoters.fa").read().split()[1::2]
"""
MOODS = f"""{_MOODS_START}
background = MOODS.tools.flat_bg(4)
scanner = MOODS.scan.Scanner(7)
scanner.set_motifs(matrices, background, [MOODS.tools.threshold_from_p(m, background, 1e-4) for m in matrices])
for sequence in sequences:
    scanner.scan(sequence)
"""
MOODS_SUMS = f"""{_MOODS_START}
import math
# Its fast scanner passes over the last window of a motif that is shorter than its own filter.
found = ([MOODS.scan.naive_scan_dna(each, matrix, -1e9) for matrix in matrices] for each in sequences)
json.dump([[sum(math.exp(hit.score) for hit in hits) for hits in each] for each in found], open("sums.json", "w"))
"""


def read_motifs(path: Path) -> Sequence[Motif]:
    with Scratch() as stack:
        return motif_reader.read(from_path(path, stack), path.name).motifs


def write_inputs(folder: Path, motifs: Sequence[Motif], letters: np.ndarray) -> None:
    (folder / "promoters.fa").write_bytes(b"".join(b">g%d\n%s\n" % (n, row.tobytes()) for n, row in enumerate(letters)))
    odds = [motif_targets.odds_of(motif, np.full(4, 0.25)) for motif in motifs]
    (folder / "log_odds.json").write_text(json.dumps([np.log(matrix).T.tolist() for matrix in odds]))
    with (folder / "motifs.meme").open("w") as file:
        file.write("MEME version 4\n\nALPHABET= ACGT\n\n")
        for motif in motifs:
            file.write(f"MOTIF {motif.id} {motif.name}\nletter-probability matrix: alength= 4 ")
            file.write(f"w= {len(motif.frequencies)} nsites= {motif.sites:.0f} E= 0\n")
            np.savetxt(file, motif.frequencies, fmt="%.6f")
            file.write("\n")


def process(command: Sequence[object], folder: Path) -> tuple[float, float, float]:
    """The CPU seconds, wall seconds and peak GB of a whole process on one thread. The peak is never below our own."""
    start, environment = time.perf_counter(), os.environ | ONE_THREAD | {"NUMBA_NUM_THREADS": "1"}
    child = subprocess.Popen(list(map(str, command)), cwd=folder, env=environment)
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        raise SystemExit(f"{command[0]} failed. benchmarks/peers/install.sh installs the peers.")
    return usage.ru_utime + usage.ru_stime, time.perf_counter() - start, usage.ru_maxrss / 1e6


def ours(*arguments: object) -> list[object]:
    return [sys.executable, "-m", "regloom", "binding", *arguments, "--threads", 1, "-q", "-o", "binding.tsv"]


def speed(args: argparse.Namespace, folder: Path) -> None:
    motifs, rng = read_motifs(args.resources / VERTEBRATES), np.random.default_rng(0)
    commands = {
        "regloom": ours("--motifs", "motifs.meme", "--promoters", "promoters.fa"),
        "memelite": [PEER.absolute(), "-c", MEMELITE],
        "MOODS": [PEER.absolute(), "-c", MOODS],
    }
    commands = {name: command for name, command in commands.items() if name in (args.only or commands)}
    write_inputs(folder, motifs[:8], LETTERS[rng.integers(4, size=(10, 1000))])
    for command in commands.values():  # So that each has compiled its kernels.
        process(command, folder)
    write_inputs(folder, motifs, LETTERS[rng.integers(4, size=(20_000, 1000))])
    rows = ((name, *min(process(each, folder) for _ in range(args.repeats))[:2]) for name, each in commands.items())
    print_table((f"20,000 promoters of 1 kb, {len(motifs)} motifs", "CPU s", "Wall s"), rows)


def scores(args: argparse.Namespace, folder: Path) -> None:
    """The summed odds of every window, with some unknown bases, against the sum of MOODS's scores."""
    motifs, rng = read_motifs(args.resources / VERTEBRATES), np.random.default_rng(0)
    letters = LETTERS[rng.integers(4, size=(10, 300))]
    letters[rng.random(letters.shape) < 0.005] = ord("N")
    write_inputs(folder, motifs, letters)
    process([PEER.absolute(), "-c", MOODS_SUMS], folder)
    theirs = np.array(json.loads((folder / "sums.json").read_text())).reshape(len(letters), 2, -1).sum(axis=1).T
    text = b"".join(row.tobytes() + b"N" for row in letters).translate(scanner.encoding(skip_masked=False))
    sequences = scanner.Sequences(np.frombuffer(text, dtype=np.uint8), np.arange(len(letters) + 1) * 301)
    odds = [motif_targets.odds_of(motif, np.full(4, 0.25)) for motif in motifs]
    sums = scanner.summed_odds(odds, sequences, lambda _, row: row, Context())
    difference = np.abs(np.log(sums) - np.log(theirs))
    print_table(("Sums compared with MOODS", "Greatest difference of logs"), [(difference.size, difference.max())])


def memory(args: argparse.Namespace, folder: Path) -> None:
    """A genome of 3 Gb in two chromosomes, neither of which would fit."""
    rng = np.random.default_rng(0)
    lines = np.column_stack([LETTERS[rng.integers(4, size=(250_000, 60))], np.full(250_000, 10, np.uint8)]).tobytes()
    with (folder / "genome.fa").open("wb") as genome, (folder / "genes.gtf").open("w") as genes:
        for name in ("chr1", "chr2"):
            genome.write(f">{name}\n".encode())
            genome.writelines([lines] * 100)
            for start in rng.integers(1, 1_499_000_000, 30_000):
                genes.write(f'{name}\t.\tgene\t{start}\t{start + 999}\t.\t+\t.\tgene_id "{name}_{start}";\n')
    command = ours("--motifs", args.resources / VERTEBRATES, "--genome", "genome.fa", "--annotation", "genes.gtf")
    print_table(("Genome", "CPU s", "Wall s", "Peak GB"), [("3 Gb, 60,000 genes", *process(command, folder))])


def composition(args: argparse.Namespace, folder: Path) -> None:
    """Promoters of 35% to 70% GC, with 50 sites of each of the 20 motifs that are richest in G and C."""
    rng = np.random.default_rng(0)
    motifs = sorted(read_motifs(args.resources / VERTEBRATES), key=lambda m: -m.frequencies[:, 1:3].mean())[:20]
    strong = rng.uniform(0.35, 0.7, 10_000)
    is_strong = rng.random((len(strong), 500)) < strong[:, None]
    codes = np.where(is_strong, 1 + rng.integers(2, size=is_strong.shape), 3 * rng.integers(2, size=is_strong.shape))
    planted = set()
    for motif, genes in zip(motifs, rng.permutation(len(strong))[:1000].reshape(20, -1), strict=True):
        for gene in genes:
            codes[gene, 100 : 100 + len(motif.frequencies)] = [rng.choice(4, p=row) for row in motif.frequencies]
            planted.add((motif.id, f"g{gene}"))
    write_inputs(folder, motifs, LETTERS[codes])

    def row(title: str, tolerance: float) -> Row:
        with patch.object(motif_targets, "_GC_TOLERANCE", tolerance):
            table = regloom.binding(motifs=folder / "motifs.meme", promoters=folder / "promoters.fa").table
        found = len(planted & set(zip(table.motif, table.target, strict=True)))
        return title, strong[table.target.str[1:].astype(int)].mean(), found / len(planted)

    rows = (row("Each promoter's own GC", motif_targets._GC_TOLERANCE), row("That of all promoters", 1))
    print_table(("Background", f"GC of the targets (all: {strong.mean():.3f})", "Planted sites found"), rows)


def yeast(args: argparse.Namespace, _: Path) -> None:
    """Motifs alone against the known edges of the regulators that have one."""
    gold = pd.read_csv(args.data / "yeast-stress/gold.tsv", sep="\t")

    def row(settings: dict[str, int]) -> Row:
        table = regloom.binding(**{role: args.resources / name for role, name in YEAST.items()}, **settings).table
        known = gold[gold.regulator.isin(table.regulator)]
        truth = pd.crosstab(known.target, known.regulator).reindex(sorted({*gold.target, *gold.regulator})) > 0
        weights = table.pivot(index="target", columns="regulator", values="weight").reindex_like(truth).fillna(0)
        each = np.mean([average_precision_score(truth[name], weights[name]) for name in truth])
        together = average_precision_score(truth.to_numpy().ravel(), weights.to_numpy().ravel())
        return settings or "Defaults", together, each, truth.to_numpy().mean()

    tried = [{}, {"upstream": 300}, {"upstream": 1000}, {"targets": 100}, {"targets": 300}, {"targets": 1000}]
    print_table(("Yeast", "AUPR", "Mean AUPR of a regulator", "Chance"), map(row, tried))


def builds(args: argparse.Namespace, _: Path) -> None:
    def rows() -> Iterator[Row]:
        with Scratch() as stack:
            genes = [annotation.read(*from_path(args.resources / f"genomes/hg{n}.gtf.gz", stack)) for n in (19, 38)]
            for path in sorted(args.resources.glob("peaks/*.gz")):
                found = peaks.read(*from_path(path, stack))
                counts = [peak_targets.start_site_counts(places.placed(found, each, "", []), each) for each in genes]
                yield path.name, *(near / far for near, far in counts)

    print_table(("Peaks at start sites, for each one 5 kb away", "hg19", "hg38"), rows())


def drivers(args: argparse.Namespace, _: Path) -> None:
    """Where activity puts the known driver, given only motifs or peaks."""
    data, resources = args.data, args.resources

    def of_build(build: str) -> regloom.Binding:
        files = {path.name.partition("_")[0]: path for path in resources.glob(f"peaks/*_{build}.*")}
        return regloom.binding(peaks=files, annotation=resources / f"genomes/{build}.gtf.gz")

    def scored(study: str, evidence: object, **more: object) -> pd.DataFrame:
        matrix = min((data / study).glob("*.tsv.gz"), key=lambda path: path.name != "expression.tsv.gz")
        sheet = data / study / "samples.tsv"
        return regloom.activity(matrix, samples=sheet if sheet.exists() else None, evidence=evidence, **more).table

    def row(title: str, table: pd.DataFrame, driver: str) -> Row:
        place = table.regulator.tolist().index(driver)
        return title, table.regulator.iloc[0], place + 1, len(table), table.group.iloc[place] == table.group.iloc[0]

    def rows() -> Iterator[Row]:
        table = scored("yeast-stress", regloom.binding(**{role: resources / name for role, name in YEAST.items()}))
        for driver, strain in (("MSN2", "msn24"), ("YAP1", "yap1"), ("SKN7", "skn7")):
            yield row(f"{driver} in its deletion", table[table.contrast == f"{strain} vs WT"], driver)
        table = scored("arabidopsis-heat", resources / "evidence/arabidopsis_dapseq.tsv.gz", contrasts=["heat:yes:no"])
        yield row(
            "The first HSF under heat", table, next(name for name in table.regulator if name in HEAT_SHOCK_FACTORS)
        )
        names = resources / "identifiers/human.tsv.gz"
        for driver, study, build in (
            ("NR3C1", "airway", "hg38"),
            ("AR", "androgen", "hg19"),
            ("ARNT", "hypoxia", "hg19"),
        ):
            yield row(f"{driver} in {study}", scored(study, of_build(build), id_map=names), driver)

    print_table(("Driver", "Named first", "Its place", "Of", "In the first finding"), rows())


PARTS = {part.__name__: part for part in (speed, scores, memory, composition, yeast, builds, drivers)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("resources", type=lambda path: Path(path).resolve(), metavar="RESOURCES")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--only", nargs="+", choices=("regloom", "memelite", "MOODS"), help="of the scanners to time")
    parser.add_argument("--repeats", type=int, default=3)
    args = parser.parse_args()
    for part in args.parts:
        with tempfile.TemporaryDirectory() as folder:
            PARTS[part](args, Path(folder))


if __name__ == "__main__":
    main()
