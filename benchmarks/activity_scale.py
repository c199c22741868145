"""Activity at the sizes that are slowest, beside another release: resources, many groups, a screen and many samples.

python benchmarks/activity_scale.py DATA MIRROR OTHER_PYTHON [--inputs FOLDER] [resources cells groups samples screen]
python benchmarks/activity_scale.py DATA MIRROR OTHER_PYTHON chance

`chance` gives the error rate of a screen, on real cells whose guides are drawn at random.

DATA holds a folder for each study, MIRROR the resources as docs/resources.md describes, and OTHER_PYTHON is the Python
in which the other release is installed. The other inputs are simulated on CollecTRI's genes, and kept in FOLDER.
"""

import argparse
import gzip
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import anndata
import h5py
import numpy as np
import pandas as pd
from scipy import sparse

import regloom
from harness import Measurement, Row, print_table, run_regloom

ORTHOLOGS = "ORTHOLOGY-ALLIANCE_COMBINED.tsv.gz"
PRIOR = "CollecTRI_regulons.csv"
GENE_NAMES = {"Homo_sapiens.gene_info.gz": (66_000, 194_000), "Mus_musculus.gene_info.gz": (74_000, 112_000)}
"""The genes and the rows to which each of NCBI's tables is padded. The other rows are enhancers and such regions."""
Cells = tuple[sparse.csr_array, pd.DataFrame]


@dataclass(frozen=True)
class Simulator:
    """Counts of real genes, in which a regulator's known targets follow it."""

    mirror: Path
    n_genes: int

    @cached_property
    def prior(self) -> pd.DataFrame:
        return pd.read_csv(self.mirror / PRIOR).iloc[:, :3].set_axis(["regulator", "target", "weight"], axis=1)

    @cached_property
    def genes(self) -> pd.Index:
        symbols = pd.read_csv(self.mirror / "Homo_sapiens.gene_info.gz", sep="\t", usecols=["Symbol"])["Symbol"]
        regulators = self.prior["regulator"][self.prior["regulator"].isin(symbols)]
        return pd.Index(pd.concat([regulators, self.prior["target"], symbols]).unique()[: self.n_genes])

    @cached_property
    def shares(self) -> np.ndarray:
        levels = np.random.default_rng(0).lognormal(0, 1.5, self.n_genes)
        return np.asarray(levels / levels.sum())

    @cached_property
    def drivers(self) -> list[str]:
        """The regulators that have 30 targets or more."""
        sizes = self.prior["regulator"].value_counts()
        return sorted(set(sizes.index[sizes >= 30]) & set(self.genes))

    def response(self, regulator: str, rng: np.random.Generator) -> np.ndarray:
        """(n_genes,) the log change when it rises: half of its known targets follow, with as many unknown ones."""
        own = self.prior[self.prior["regulator"] == regulator]
        own = own[rng.random(len(own)) < 0.5]
        change = np.zeros(self.n_genes)
        change[rng.choice(self.n_genes, len(own))] = rng.normal(0, 0.6, len(own))
        change[self.genes.get_indexer(own["target"])] = own["weight"] * rng.gamma(2, 0.3, len(own))
        return change

    def cells(self, change: np.ndarray, count: int, rng: np.random.Generator, depth: int = 2500) -> sparse.csr_array:
        """(count, n_genes) of uneven depth. Each gene's reads are drawn for all the cells, and then dealt out."""
        genes = np.repeat(np.arange(self.n_genes), rng.poisson(count * depth * self.shares * np.exp(change)))
        tickets = np.repeat(np.arange(count), 1 + rng.poisson(rng.lognormal(3, 0.4, count)))
        reads = np.ones(len(genes), dtype=np.float32), (tickets[rng.integers(len(tickets), size=len(genes))], genes)
        return sparse.csr_array(reads, shape=(count, self.n_genes))

    def write(self, path: Path, parts: Iterable[Cells]) -> None:
        """An h5ad file, a part at a time."""
        columns = []
        with h5py.File(path, "w") as file:
            for values, own in parts:
                values.indices, values.indptr = values.indices.astype(np.int32), values.indptr.astype(np.int64)
                if columns:
                    anndata.io.sparse_dataset(file["X"]).append(values)
                else:
                    anndata.io.write_elem(file, "X", values)
                columns.append(own)
            obs = pd.concat(columns)
            obs = obs.astype(dict.fromkeys(obs.select_dtypes(exclude="number"), "category"))
            obs.index = pd.Index([f"cell{row}" for row in range(len(obs))], dtype=object)
            anndata.io.write_elem(file, "obs", obs)
            anndata.io.write_elem(file, "var", pd.DataFrame(index=self.genes.astype(object)))
            file.attrs.update({"encoding-type": "anndata", "encoding-version": "0.1.0"})


def donors(simulator: Simulator, n_cells: int) -> Iterator[Cells]:
    """20 donors in 4 batches, half of them treated, with three ways of dividing the cells into groups."""
    rng = np.random.default_rng(1)
    treated, batches = simulator.response("STAT1", rng), rng.normal(0, 0.15, (4, simulator.n_genes))
    for donor in range(20):
        change = rng.normal(0, 0.1, simulator.n_genes) + batches[donor // 5] + treated * (donor % 2)
        columns = {"donor": f"D{donor}", "batch": f"B{donor // 5}", "condition": ("control", "treated")[donor % 2]}
        groups = {f"cluster_{n}": [f"c{one}" for one in rng.integers(n, size=n_cells // 20)] for n in (50, 200, 500)}
        yield simulator.cells(change, n_cells // 20, rng), pd.DataFrame(columns | groups)


def planted(simulator: Simulator) -> list[str]:
    """The regulators whose knockdown changes their targets in the screen."""
    return simulator.drivers[::6][:50]


def guides(simulator: Simulator, n_guides: int = 2000, n_controls: int = 100) -> Iterator[Cells]:
    """About 95 cells a guide, in 8 lanes. A gene has 4 guides, and most knockdowns lower only that gene."""
    rng = np.random.default_rng(2)
    others = [gene for gene in simulator.genes[::5] if gene not in simulator.drivers]
    effective = planted(simulator)
    for gene in [*(effective + others)[: n_guides // 4], "non-targeting"]:
        change = -simulator.response(gene, rng) if gene in effective else np.zeros(simulator.n_genes)
        change[simulator.genes == gene] = np.log(0.2)
        for number in range(1, 1 + (n_controls if gene == "non-targeting" else 4)):
            count = int(10 + rng.gamma(4, 21.4))
            columns = {"guide": f"{gene}_{number}", "lane": rng.integers(1, 9, count)}
            yield simulator.cells(change * rng.uniform(0.6, 1), count, rng), pd.DataFrame(columns)


def write_samples(simulator: Simulator, path: Path, n_groups: int) -> None:
    """1,200 samples, as a table of counts with its sheet beside it."""
    rng = np.random.default_rng(3)
    groups = np.arange(1200) % n_groups
    drivers = rng.choice(simulator.drivers, n_groups - 1)
    changes = np.array([np.zeros(simulator.n_genes), *(simulator.response(one, rng) for one in drivers)])
    means = 2e7 * simulator.shares * np.exp(changes[groups] + rng.normal(0, 0.2, (1200, simulator.n_genes)))
    names = [f"S{row:04d}" for row in range(1200)]
    conditions = [f"drug{group}" if group else "control" for group in groups]
    pd.DataFrame({"sample": names, "condition": conditions}).to_csv(path.with_suffix(".csv"), index=False)
    rows = (
        f"{gene}\t" + "\t".join(map(str, rng.poisson(row).tolist()))
        for gene, row in zip(simulator.genes, means.T, strict=True)
    )
    path.write_text("\n".join(["\t".join(["gene", *names]), *rows]) + "\n")


def write_orthologs(mirror: Path, path: Path, n_rows: int = 1_000_000) -> None:
    """The mirror's table, made as long as the published one with pairs of six other species if it is an excerpt."""
    lines = gzip.decompress((mirror / ORTHOLOGS).read_bytes()).decode().splitlines()
    rng = np.random.default_rng(4)
    count = max(n_rows - len(lines), 0)
    for species, genes in zip(
        rng.integers(6, size=count).tolist(), rng.integers(16_000, size=(count, 2)).tolist(), strict=True
    ):
        ends = zip((species, (species + 1 + genes[0] % 5) % 6), genes, strict=True)
        cells = (f"ID:{gene}\tg{kind}x{gene}\tNCBITaxon:{kind}\tSpecies {kind}" for kind, gene in ends)
        lines.append("\t".join([*cells, "PANTHER|OMA\t9\t10", ("Yes", "No")[genes[1] % 2], "No"]))
    path.write_bytes(gzip.compress("\n".join(lines).encode(), 1))


def write_gene_names(mirror: Path, path: Path, name: str) -> None:
    """The mirror's table, with invented genes and regions if it is an excerpt. Half of the genes have synonyms."""
    lines = gzip.decompress((mirror / name).read_bytes()).decode().splitlines()
    n_genes, n_rows = GENE_NAMES[name]
    for row in range(len(lines), n_rows):
        gene, is_gene = 900_000_000 + row, row < n_genes
        synonyms, references = (f"OLD{row}|OLD-{row}B", f"Ensembl:ENSG9{row:010d}") if is_gene and row % 2 else "--"
        kind = "ncRNA" if is_gene else "biological-region"
        cells = ["0", str(gene), f"LOC{gene}", "-", synonyms, references, "1", "1p36", f"uncharacterized {gene}", kind]
        lines.append("\t".join(cells + ["-"] * 6))
    path.write_bytes(gzip.compress("\n".join(lines).encode(), 1))


@dataclass(frozen=True)
class Bench:
    data: Path
    mirror: Path
    other: Path
    inputs: Path
    report: bool = True
    output: str = "activity.tsv"

    def made(self, name: str, write: Callable[[Path], object]) -> Path:
        if not (path := self.inputs / name).exists():
            write(draft := path.with_suffix(".draft"))
            draft.rename(path)
        return path

    def run(self, python: str | Path, *arguments: object) -> Measurement:
        folder = self.inputs / ("this" if python == sys.executable else "other")
        if not folder.exists():
            shutil.copytree(self.mirror, folder / "resources")
            shutil.copy(self.made(ORTHOLOGS, lambda path: write_orthologs(self.mirror, path)), folder / "resources")
            for name in GENE_NAMES:
                write_gene_names(self.mirror, folder / "resources" / name, name)
        environment = {"REGLOOM_DATA_DIR": str(folder), "REGLOOM_RESOURCES_URL": str(self.mirror)}
        outputs = ["-o", folder / self.output, *(["--report", folder / "report.html"] if self.report else [])]
        return run_regloom(python, "activity", *arguments, *outputs, most_cpu=120, environment=environment)

    def least(self, python: str | Path, *arguments: object, repeats: int = 1) -> Measurement:
        """With repeats, the least time: the first run prepares the resources and compiles."""
        return min((self.run(python, *arguments) for _ in range(repeats)), key=lambda one: one.cpu)

    def with_each_prior(self, name: str, *arguments: object, repeats: int = 1) -> Iterator[Row]:
        """The other release is timed with CollecTRI alone, since it may lack the evidence and the pathways."""
        alone = *arguments, "--prior", self.mirror / PRIOR
        other = self.least(self.other, *alone, repeats=repeats)
        yield _row(f"{name}, CollecTRI", self.least(sys.executable, *alone, repeats=repeats), other)
        every = self.least(sys.executable, *arguments, "--resources", "human", repeats=repeats)
        yield _row(f"{name}, every default resource", every, other)


def _row(name: str, this: Measurement, other: Measurement) -> Row:
    return name, *_shown(this), *_shown(other), "" if this.value or other.value else this.cpu / other.cpu


def _shown(one: Measurement) -> Row:
    if one.value:
        is_stopped = one.timed_out or one.value == "stopped"
        return f"over {one.cpu:.0f}" if is_stopped else f"refused: {one.value[16:70]}", ""
    return one.cpu, one.peak_bytes / 1e9


def resources(bench: Bench) -> Iterator[Row]:
    for study, organism in (("airway", "human"), ("p53-mouse", "mouse")):
        files = bench.data / study / "expression.tsv.gz", "--samples", bench.data / study / "samples.tsv"
        both = (
            bench.least(python, *files, "--resources", organism, repeats=3) for python in (sys.executable, bench.other)
        )
        yield _row(f"{study}, every default resource", *both)


def groups(bench: Bench) -> Iterator[Row]:
    simulator = Simulator(bench.mirror, 12_000)
    path = bench.made("donors.h5ad", lambda path: simulator.write(path, donors(simulator, 20_000)))
    for count in (50, 200, 500):
        yield from bench.with_each_prior(f"20,000 cells by {count} groups", path, "--by", f"cluster_{count}")


def screen(bench: Bench) -> Iterator[Row]:
    simulator = Simulator(bench.mirror, 12_000)
    path = bench.made("screen.h5ad", lambda path: simulator.write(path, guides(simulator)))
    for row in bench.with_each_prior("2,000 guides in 200,000 cells", path):
        table = pd.read_csv(bench.inputs / "this/activity.tsv", sep="\t", usecols=["contrast", "regulator", "selected"])
        guide = table.groupby("contrast").agg(first=("regulator", "first"), selects=("selected", "any"))
        genes = guide.index.str.extract(r"^(.+)_\d+ vs", expand=False)
        works, named = genes.isin(planted(simulator)), guide["first"] == genes
        found = (
            f"of {works.sum()} planted guides, {named[works].sum()} rank their gene first and "
            f"{guide['selects'][works].sum()} select something; of the others, {guide['selects'][~works].sum()} do"
        )
        yield f"{row[0]}: {found}", *row[1:]


def samples(bench: Bench) -> Iterator[Row]:
    simulator = Simulator(bench.mirror, 20_000)
    for count in (2, 500):
        path = bench.made(f"samples_{count}.tsv", lambda path, count=count: write_samples(simulator, path, count))
        name = f"1,200 samples, {count - 1} contrast{'s' * (count > 2)}"
        yield from bench.with_each_prior(name, path, "--samples", path.with_suffix(".csv"))
        # As Python always does, this keeps the matrix as it was read.
        with_input = replace(bench, output="activity.h5ad")
        one = with_input.run(sys.executable, path, "--samples", path.with_suffix(".csv"), "--resources", "human")
        yield f"{name}, every default resource, to h5ad", *_shown(one), "", "", ""


def cells(bench: Bench) -> Iterator[Row]:
    simulator = Simulator(bench.mirror, 12_000)
    parts = ((values, columns[["donor", "condition"]]) for values, columns in donors(simulator, 27_000))
    path = bench.made("cells.h5ad", lambda path: simulator.write(path, parts))
    yield from replace(bench, report=False).with_each_prior("27,000 cells, no report", path, repeats=3)


def chance(bench: Bench, draws: int = 10) -> Iterator[Row]:
    """No guide does anything. Cells of many types, and guides of uneven size, are the hardest case for the weights."""
    rng = np.random.default_rng(5)
    for study in ("pbmc3k", "kang-ifnb"):
        counts = pd.read_csv(bench.data / study / "expression.tsv.gz", sep="\t", index_col=0)
        data = anndata.AnnData(sparse.csr_matrix(counts.to_numpy(np.float32).T), var=counts[[]])
        for n_controls in (5, 20):
            labels = [f"NT_{number}" for number in range(n_controls)] + [f"sg{number}" for number in range(40)]
            tables = []
            for _ in range(draws):
                data.obs["guide"] = rng.choice(labels, len(data), p=rng.dirichlet(np.full(len(labels), 4)))
                tables.append(regloom.activity(data, bench.mirror / PRIOR).tables["contrasts"])
            selecting = [np.count_nonzero(table["selected"]) for table in tables]
            tested = sum(table["tested"].sum() for table in tables)
            yield study, n_controls, f"{np.count_nonzero(selecting)} of {draws}", f"{sum(selecting)} of {tested}"


def main() -> None:
    parts = {part.__name__: part for part in (resources, cells, groups, samples, screen)}
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("data", "mirror", "other"):
        parser.add_argument(name, type=Path)
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--inputs", type=Path)
    args = parser.parse_intermixed_args()
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(args.data, args.mirror.absolute(), args.other, args.inputs or Path(scratch))
        if args.parts == ["chance"]:
            print_table(("Cells", "Control guides", "Runs that select any", "Guides that do"), chance(bench))
            return
        rows = (row for name in args.parts for row in parts[name](bench))
        print_table(("With the report", "CPU s", "GB", "Other: CPU s", "Other: GB", "Ratio of times"), rows)


if __name__ == "__main__":
    main()
