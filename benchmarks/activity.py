"""Regulator activity: cell types, error rates in cells, and speed beside decoupler. drivers.py has the ranking.

python benchmarks/activity.py DATA RESOURCES [cell-types donors limma speed atlas]

DATA holds a folder for each study, and RESOURCES holds collectri/, dorothea/ and identifiers/. decoupler comes from
benchmarks/peers/install.sh, and limma from the Rscript on the path (Debian: r-bioc-limma).
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import anndata
import h5py
import numpy as np
import pandas as pd
from scipy import sparse

import regloom
from harness import ONE_THREAD, PEERS, Row, measure, print_parts
from regloom.io.reading import read
from regloom.resources.responses import counts, random_genome

DECOUPLER = PEERS / "decoupler/bin/python"
LINEAGES = {
    "B": ("PAX5", "SPIB", "EBF1"),
    "CD14+ Mono": ("SPI1", "CEBPB", "CEBPA"),
    "NK": ("TBX21", "EOMES"),
    "Naive CD4 T": ("LEF1", "TCF7"),
}
MARKERS = {
    "B": ("MS4A1", "CD79A", "CD74"),
    "CD14+ Mono": ("CD14", "LYZ", "S100A8", "S100A9", "CCL2"),
    "FCGR3A+ Mono": ("FCGR3A", "MS4A7", "VMO1"),
    "NK": ("GNLY", "NKG7", "GZMB"),
    "Naive CD4 T": ("CCR7", "SELL", "LTB", "CD3D", "GIMAP7"),
    "CD8 T": ("CD8A", "CD3D", "CCL5"),
}
"""None is a regulator. They label the cells of kang-ifnb, which come without types."""
_MEASURED = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print("", usage.ru_utime + usage.ru_stime, usage.ru_maxrss, sep="\\t")
"""
"""A child's peak memory starts at its parent's, so a small process stands between."""
DECOUPLER_START = """
import sys, time, decoupler as dc, pandas as pd
net = pd.read_csv(sys.argv[3], sep="\\t").set_axis(["source", "target", "weight"], axis=1)
"""
_DECOUPLER_CELLS = """
import scanpy as sc
data = sc.read_h5ad(sys.argv[1])
sc.pp.normalize_total(data, target_sum=1e4)
sc.pp.log1p(data)
start = time.process_time()
dc.mt.ulm(data, net)
print(time.process_time() - start)
data.write_h5ad(sys.argv[2])
"""
_LIMMA = """
x <- read.delim(commandArgs(TRUE)[1], row.names = 1); s <- read.delim(commandArgs(TRUE)[2])
design <- model.matrix(~ donor + group, s)
best <- function(fit) limma::topTable(fit, "grouptreated", Inf, sort.by = "none")
steady <- log(x[apply(x > 0, 1, all), ])
logged <- log2(t(t(x) / exp(apply(steady - rowMeans(steady), 2, median))) + 1)
write.csv(cbind(trend = best(limma::eBayes(limma::lmFit(logged, design), trend = TRUE)),
                voom = best(limma::eBayes(limma::lmFit(limma::voom(x, design), design)))), stdout())
"""


@dataclass(frozen=True)
class Files:
    data: Path
    resources: Path

    def prior(self, name: str = "collectri/human") -> Path:
        return self.resources / f"{name}.tsv.gz"

    def study(self, name: str, matrix: str = "expression") -> dict[str, Any]:
        return {"expression": self.data / name / f"{matrix}.tsv.gz", "samples": self.data / name / "samples.tsv"}

    def frame(self, name: str) -> pd.DataFrame:
        matrix: Any = read(self.data / name / "expression.tsv.gz", "expression")
        return pd.DataFrame(matrix.values, list(matrix.genes), list(matrix.samples))


def process(*command: object) -> tuple[float, float, str]:
    """The CPU seconds, the peak MB and the output of a program on one thread."""
    words = [sys.executable, "-c", _MEASURED, *map(str, command)]
    done = subprocess.run(words, env=os.environ | ONE_THREAD, stdout=subprocess.PIPE, text=True, check=True)
    output, seconds, kilobytes = done.stdout.rsplit("\t", 2)
    return float(seconds), int(kilobytes) / 1024, output


def command(*words: object) -> tuple[float, float]:
    return process(sys.executable, "-m", "regloom", "activity", *words, "--threads", 1, "-q")[:2]


def cell_types(files: Files) -> Iterator[Row]:
    """Cells, textbook regulators in their type's best ten by activity alone, by own expression alone, by the score."""
    cells = files.frame("kang-ifnb")
    logged = np.log1p(cells / cells.sum() * 1e4)
    scaled = logged.sub(logged.mean(axis=1), axis=0).div(logged.std(axis=1), axis=0)
    marked = pd.DataFrame({kind: scaled.reindex(list(genes)).mean() for kind, genes in MARKERS.items()})
    labels = pd.DataFrame({"sample": cells.columns, "cell_type": marked.idxmax(axis=1).to_numpy()})
    for name, inputs in {
        "pbmc3k": files.study("pbmc3k"),
        "kang-ifnb": {"expression": cells, "samples": labels},
    }.items():
        table = regloom.activity(**inputs, prior=files.prior(), by="cell_type").table
        found = [
            sum(
                table[table["contrast"] == kind].nlargest(10, column)["regulator"].isin(wanted).sum()
                for kind, wanted in LINEAGES.items()
            )
            for column in ("activity", "own_expression", "score")
        ]
        yield name, *found


def donors(_: Files, draws: int = 20) -> Iterator[Row]:
    """Simulated cells with no treatment effect: design, runs, share that select anything."""
    for design, n_donors, paired, uneven in (
        ("4 paired donors", 4, True, False),
        ("3 donors a side", 6, False, False),
        ("4 donors a side, the treated with a third of the cells at half the depth", 8, False, True),
    ):
        found = []
        for seed in range(draws):
            rng = np.random.default_rng(seed)
            genome, n_libraries = random_genome(1000, 60, rng), n_donors * (1 + paired)
            shares = rng.uniform(0.5, 1.5, n_libraries) / (1 + 2 * uneven * (np.arange(n_libraries) % 2))
            library, kind = rng.choice(n_libraries, 2000, p=shares / shares.sum()), rng.choice(4, 2000)
            donor, treated = library // (1 + paired), library % 2
            activity = 2.0 * (np.arange(60)[:, None] == kind + 3)
            depths = rng.lognormal(6.5, 0.4, 2000) / (1 + uneven * treated)
            obs = pd.DataFrame({"donor": donor, "cell_type": kind, "condition": treated}).astype(str).rename(index=str)
            values = sparse.csr_matrix(counts(genome, activity, donor, depths, rng, library).T)
            cells = anndata.AnnData(values, obs, pd.DataFrame(index=list(genome.genes)))
            found.append(
                len(regloom.activity(cells, genome.prior, contrast="condition:1:0", by="cell_type").selected) > 0
            )
        yield design, draws, float(np.mean(found))


def limma(files: Files) -> Iterator[Row]:
    """On airway's genes: limma's pipeline, correlation of log fold changes, of t, and the largest difference in t."""
    inputs = files.study("airway")
    ours = regloom.activity(**inputs, prior=files.prior()).tables["genes"].set_index("gene")
    with tempfile.TemporaryDirectory() as scratch:
        files.frame("airway").loc[ours.index].to_csv(Path(scratch, "counts.tsv"), sep="\t", index_label="gene")
        Path(scratch, "limma.R").write_text(_LIMMA)
        Path(scratch, "out.csv").write_text(
            process("Rscript", Path(scratch, "limma.R"), Path(scratch, "counts.tsv"), inputs["samples"])[2]
        )
        theirs = pd.read_csv(Path(scratch, "out.csv"), index_col=0, keep_default_na=False)
    for name in ("trend", "voom"):
        t, change = theirs[f"{name}.t"], theirs[f"{name}.logFC"]
        yield (
            name,
            f"{ours['log2_fold_change'].corr(change):.5f}",
            f"{ours['t'].corr(t):.5f}",
            (ours["t"] - t).abs().max(),
        )


def write_copies(files: Files, path: Path, copies: int) -> None:
    """pbmc3k many times over, written without ever being whole in memory."""
    cells, sheet = files.frame("pbmc3k"), pd.read_csv(files.data / "pbmc3k/samples.tsv", sep="\t")
    one = sparse.csr_matrix(cells.to_numpy(np.float32).T)
    obs = pd.DataFrame({"cell_type": pd.Categorical(np.tile(sheet["cell_type"], copies))})
    obs.index = pd.Index([f"{cell}-{copy}" for copy in range(copies) for cell in cells.columns])
    anndata.AnnData(None, obs, pd.DataFrame(index=cells.index)).write_h5ad(path)
    with h5py.File(path, "r+") as file:
        group = file.create_group("X")
        group.attrs.update(
            {"encoding-type": "csr_matrix", "encoding-version": "0.1.0", "shape": (len(obs), one.shape[1])}
        )
        group["indptr"] = np.append(0, np.cumsum(np.tile(np.diff(one.indptr), copies), dtype=np.int64))
        for name, part in (("data", one.data), ("indices", one.indices)):
            stored = group.create_dataset(name, (copies * one.nnz,), part.dtype)
            for copy in range(copies):
                stored[copy * one.nnz : (copy + 1) * one.nnz] = part


def speed(files: Files) -> Iterator[Row]:
    """Task, program, CPU seconds, peak MB."""
    prior, airway = files.prior(), files.study("airway", "expression_ensembl")
    with tempfile.TemporaryDirectory() as scratch:
        cells, out, table = (Path(scratch, name) for name in ("cells.h5ad", "out.h5ad", "out.tsv"))
        mapped = ("--samples", airway["samples"], "--id-map", files.prior("identifiers/human"))
        yield (
            "airway, from Ensembl ids",
            "regloom",
            *min(command(airway["expression"], *mapped, "--prior", prior, "-o", table) for _ in range(3)),
        )
        write_copies(files, cells, 10)
        yield (
            "27,000 cells, h5ad to h5ad",
            "regloom",
            *min(command(cells, "--prior", prior, "-o", out) for _ in range(2)),
        )
        seconds, peak, computing = process(DECOUPLER, "-c", DECOUPLER_START + _DECOUPLER_CELLS, cells, out, prior)
        yield "27,000 cells, h5ad to h5ad", "decoupler", seconds, peak
        held = anndata.read_h5ad(cells)
        held.X = sparse.csr_matrix(sparse.diags(1e4 / np.ravel(held.X.sum(axis=1))) @ held.X).log1p().astype(np.float32)
        net = pd.read_csv(prior, sep="\t")
        called = measure(lambda: regloom.activity(held, net, contrast="none", threads=1), repeats=3)
        yield "the call alone, on logged cells in memory", "regloom", called.cpu, ""
        yield "the call alone, on logged cells in memory", "decoupler", float(computing.split()[-1]), ""


def atlas(files: Files) -> Iterator[Row]:
    """Cells, CPU seconds from h5ad to h5ad, peak MB. It needs 17 GB of temporary disk."""
    for copies in (37, 371):
        with tempfile.TemporaryDirectory() as scratch:
            write_copies(files, cells := Path(scratch, "cells.h5ad"), copies)
            yield f"{2700 * copies:,}", *command(cells, "--prior", files.prior(), "-o", Path(scratch, "out.h5ad"))


PARTS = {
    "cell-types": (cell_types, ("Cells", "By activity", "By own expression", "By the score")),
    "donors": (donors, ("Design", "Runs", "Select anything")),
    "limma": (limma, ("limma", "r of fold changes", "r of t", "Largest difference in t")),
    "speed": (speed, ("Task", "Program", "CPU s", "Peak MB")),
    "atlas": (atlas, ("Cells", "CPU s", "Peak MB")),
}


if __name__ == "__main__":
    print_parts(__doc__, PARTS, lambda data, resources: [Files(data, resources)])
