"""The files of typical studies, made from a simulated cell whose network is known."""

import anndata
import numpy as np
import pandas as pd
from scipy import sparse

from regloom.resources.simulator import random_cell, steady_states, time_courses


def write(path, table, **options):
    table.to_csv(path, **{"sep": "\t", "index": False} | options)
    return path


def regulator_list(folder, cell):
    (path := folder / "regulators.txt").write_text("\n".join(cell.genes[: cell.n_regulators]))
    return path


def bulk_counts(folder):
    """Raw counts of 24 libraries, with most rows empty, a regulator list and a STRING download."""
    rng = np.random.default_rng(0)
    cell = random_cell(150, 8, rng)
    quiet = rng.uniform(6, 11, (150, 1)) + rng.normal(scale=0.2, size=(150, 24))
    levels = np.vstack([steady_states(cell, 24, rng), quiet, np.full((5000, 24), -5)])
    genes = [*cell.genes, *(f"HK{row}" for row in range(150)), *(f"SILENT{row}" for row in range(5000))]
    counts = pd.DataFrame(rng.poisson(2**levels * rng.uniform(0.5, 2, 24)), pd.Index(genes, name="gene"))
    pairs = [rng.choice(cell.genes, 2, replace=False) for _ in range(60)] + [("TF01", "G001")]
    links = [(f"9606.{one}", f"9606.{other}", 900) for pair in pairs for one, other in (pair, pair[::-1])]
    string = pd.DataFrame(links, columns=["protein1", "protein2", "combined_score"])
    return cell, [
        write(folder / "counts.tsv", counts.add_prefix("library"), index=True),
        regulator_list(folder, cell),
        write(folder / "9606.protein.physical.links.v12.0.txt.gz", string, sep=" "),
    ]


def two_genotypes(folder):
    """Two genotypes at six uneven times in three replicates, with one library lost."""
    rng = np.random.default_rng(0)
    cell, times = random_cell(20, 4, rng), ["0", "15min", "30min", "1h", "2h", "6h"]
    rows = [(genotype, time, copy) for genotype in ("wild type", "mutant") for time in times for copy in (1, 2, 3)]
    sheet = pd.DataFrame(rows, columns=["condition", "time", "replicate"])
    sheet.insert(0, "sample", [f"lib{number}" for number in sheet.index])
    values = time_courses(cell, 2, len(times), rng).repeat(3, axis=1) + rng.normal(scale=0.1, size=(20, len(sheet)))
    matrix = pd.DataFrame(values.round(3), pd.Index(cell.genes, name="gene"), sheet["sample"]).drop(columns="lib7")
    return cell, [
        write(folder / "course.tsv", matrix, index=True),
        write(folder / "samples.tsv", sheet),
        regulator_list(folder, cell),
    ]


def single_cells(folder):
    """An h5ad of two cell types, whose X is z-scaled and whose counts are in `raw`."""
    rng = np.random.default_rng(0)
    cell = random_cell(60, 6, rng)
    counts = rng.poisson(2 ** (steady_states(cell, 3000, rng).T - 8)).astype(np.float32)
    cells = pd.DataFrame({"cell_type": ["T cell"] * 2400 + ["B cell"] * 600}, [f"cell{row}" for row in range(3000)])
    data = anndata.AnnData(sparse.csr_matrix(counts), cells, pd.DataFrame(index=list(cell.genes)))
    data.raw = data
    data.X = (counts - counts.mean(axis=0)) / counts.std(axis=0)
    data.write_h5ad(folder / "cells.h5ad")
    return cell, [folder / "cells.h5ad", regulator_list(folder, cell)]


def steady_study(folder, names=None):
    """100 genes in 90 control and 30 treated samples, by kind of file. When treated, G004 ignores its regulator.

    `names` renames some genes.
    """
    rng = np.random.default_rng(0)
    cell = random_cell(100, 10, rng)
    genes = [(names or {}).get(gene, gene) for gene in cell.genes]
    values, samples = steady_states(cell, 120, rng), [f"S{number}" for number in range(120)]
    freed = cell.genes.index("G004")
    values[freed, 90:] = rng.normal(cell.baseline[freed], 0.5, 30)
    tables = {
        "expression": pd.DataFrame(values.round(3), pd.Index(genes, name="gene"), samples).reset_index(),
        "samples": pd.DataFrame({"sample": samples, "treatment": ["control"] * 90 + ["treated"] * 30}),
        "regulators": pd.DataFrame({"regulator": genes[: cell.n_regulators]}),
        "reference": pd.DataFrame(np.array(genes)[cell.edges], columns=["regulator", "target"]),
        "gene_table": pd.DataFrame({"gene": genes, "log2FC": rng.normal(size=len(genes)).round(2)}),
    }
    files = {kind: write(folder / f"{kind}.tsv", table) for kind, table in tables.items()}
    regulons = tables["reference"].groupby("regulator").target
    files["gene_sets"] = folder / "regulons.gmt"
    files["gene_sets"].write_text("".join("\t".join([f"{name} regulon", "-", *own]) + "\n" for name, own in regulons))
    return genes, files
