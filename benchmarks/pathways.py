"""Pathways: whether the stimulated one comes first, and how often random contrasts select one, beside decoupler.

python benchmarks/pathways.py DATA RESOURCES [studies splits trust]

DATA holds a folder for each study, and RESOURCES holds collectri/, progeny/, gene-sets/ and identifiers/.
decoupler comes from benchmarks/peers/install.sh.
"""

import subprocess
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any
from unittest import mock

import numpy as np
import pandas as pd

import regloom
from harness import PEERS, Row, print_parts
from regloom.io.reading import read
from regloom.pipeline.goals import parse_options
from regloom.pipeline.loading import load_inputs
from regloom.pipeline.running import prepare_inputs, run
from regloom.regulons import scoring

_DECOUPLER = """
import sys, decoupler as dc, pandas as pd
t_values, sets = (pd.read_csv(path, sep="\\t", keep_default_na=False, na_values="") for path in sys.argv[1:3])
t_values = t_values.set_index("gene").dropna().T
selects = [(dc.mt.ulm(t_values, own)[1] <= 0.05).any(axis=1) for _, own in sets.groupby("collection", sort=False)]
print(selects[0].mean(), pd.concat(selects, axis=1).any(axis=1).mean())
"""
"""Its ULM of each contrast's moderated t values, with its own adjusted p-values, as its tutorial for bulk data has."""


def studies(data: Path, resources: Path) -> Iterator[Row]:
    """Study, contrast, the stimulated pathway, its rank in PROGENy, its q-value, and PROGENy's first."""

    def samples(name: str, **more: Any) -> dict[str, Any]:
        return {"expression": data / name / "expression.tsv.gz", "samples": data / name / "samples.tsv", **more}

    interferon = [f"treatment:{case}:untreated" for case in ("IFNg", "IFNg_IL4")]
    runs = {
        "p53-mouse": (samples("p53-mouse", contrast="group:p53_IR:p53_mock"), "mouse", "p53"),
        "hypoxia": ({"expression": data / "hypoxia/deseq2.tsv.gz"}, "human", "Hypoxia"),
        "androgen": ({"expression": data / "androgen/limma.tsv.gz"}, "human", "Androgen"),
        "macrophage-il4": (
            samples("macrophage-il4", contrast=interferon, id_map=resources / "identifiers/mouse.tsv.gz"),
            "mouse",
            "JAK-STAT",
        ),
        "kang-donors": (samples("kang-donors", contrast="group:stim:ctrl", by="cell_type"), "human", "JAK-STAT"),
        "kang-ifnb": (samples("kang-ifnb", contrast="group:stim:ctrl"), "human", "JAK-STAT"),
    }
    for name, (inputs, organism, stimulated) in runs.items():
        prior = resources / f"collectri/{'human' if organism == 'human' else 'mouse_by_orthology'}.tsv.gz"
        table = regloom.activity(**inputs, prior=prior, gene_sets=resources / f"progeny/{organism}.tsv.gz").pathways
        for contrast, rows in table.groupby("contrast", sort=False):
            rank = list(rows["pathway"]).index(stimulated)
            yield name, contrast, stimulated, rank + 1, rows["q_value"].iloc[rank], rows["pathway"].iloc[0]


def splits(data: Path, resources: Path, draws: int = 200, only: str = "") -> Iterator[Row]:
    """The null contrast, the draws, and the share that select a pathway: of PROGENy, and of PROGENy or Hallmark.

    regloom's two shares are from one run with both collections, as --resources makes it.
    """
    prior = pd.read_csv(resources / "collectri/human.tsv.gz", sep="\t")
    sources = {
        # The regulators play no part here, so a few will do.
        "prior": prior[prior.iloc[:, 0].isin(["MYC", "TP53", "STAT1"])],
        "gene_sets": [resources / "progeny/human.tsv.gz", resources / "gene-sets/human_hallmark_v7.0.gmt"],
    }
    for title, study, sheets in _null_studies(data, draws):
        if only not in ("", study):
            continue
        inputs = load_inputs({"expression": data / study / "expression.tsv.gz", **sources}, {}, "activity")
        ours, t_values = [], {}
        for draw, sheet in enumerate(sheets):
            tables = _scored(inputs, sheet)
            selected = tables["pathways"].frame.groupby("collection", sort=False)["selected"].any()
            ours.append((selected.iloc[0], selected.any()))
            t_values[draw] = tables["genes"].frame.set_index("gene")["t"]
        yield title, draws, *np.mean(ours, axis=0).tolist(), *_decoupler(pd.DataFrame(t_values), inputs.gene_sets)


def trust(data: Path, resources: Path) -> Iterator[Row]:
    """The T cells' splits, with no limit on the prior degrees of freedom of the sets' variances.

    The limit was chosen on other draws of the leukemia patients and on simulations, and not on these.
    """
    with mock.patch.object(scoring, "SETS_PRIOR_DEGREES_OF_FREEDOM", np.inf):
        yield from splits(data, resources, only="tcell-course")


def _null_studies(data: Path, draws: int) -> Iterator[tuple[str, str, list[pd.DataFrame]]]:
    """Real samples under labels that mean nothing: patients of one disease, and RNA-seq libraries of one group."""
    rng = np.random.default_rng(0)
    sheet = pd.read_csv(data / "leukemia/samples.tsv", sep="\t", dtype=str)
    patients = sheet["sample"][sheet["group"] == "B"].to_numpy()
    for size in (2, 4, 10):
        drawn = (rng.choice(patients, 2 * size, replace=False) for _ in range(draws))
        sheets = [pd.DataFrame({"sample": some, "arm": ["a", "b"] * size}) for some in drawn]
        yield f"leukemia, {size} patients a side", "leukemia", sheets
    sheet = pd.read_csv(data / "tcell-course/samples.tsv", sep="\t", dtype=str)
    groups = [own["sample"].to_numpy() for _, own in sheet.groupby(["condition", "hours"]) if len(own) > 1]
    sheets = []
    for _ in range(draws):
        pairs = [rng.choice(groups[group], 2, replace=False) for group in rng.choice(len(groups), 4, replace=False)]
        sheets.append(pd.DataFrame({"sample": np.ravel(pairs), "arm": ["a", "b"] * 4, "pair": list("ppqqrrss")}))
    yield "tcell-course, 4 pairs of replicates", "tcell-course", sheets


def _scored(inputs: Any, sheet: pd.DataFrame) -> Any:
    matrix = inputs.expression
    columns = [matrix.samples.index(sample) for sample in sheet["sample"]]
    chosen = replace(matrix, values=matrix.values[:, columns], samples=tuple(sheet["sample"]), annotations={})
    blocks = ["pair" if "pair" in sheet else "none"]
    options = parse_options(method="activity", settings={"contrasts": ["arm:b:a"], "blocks": blocks})
    prepared = prepare_inputs(replace(inputs, expression=chosen, samples=read(sheet, "samples")), options)
    return run(prepared.plan(), options).tables


def _decoupler(t_values: pd.DataFrame, collections: Any) -> list[float]:
    rows = [
        (number, name, gene, weight)
        for number, collection in enumerate(collections)
        for name, genes in collection.sets.items()
        for gene, weight in zip(genes, collection.weights.get(name) or [1] * len(genes), strict=True)
    ]
    sets = pd.DataFrame(rows, columns=["collection", "source", "target", "weight"]).drop_duplicates(
        ["source", "target"]
    )
    with tempfile.TemporaryDirectory() as folder:
        paths = Path(folder) / "t.tsv", Path(folder) / "sets.tsv"
        t_values.rename_axis("gene").to_csv(paths[0], sep="\t")
        sets.to_csv(paths[1], sep="\t", index=False)
        output = subprocess.check_output([PEERS / "decoupler/bin/python", "-c", _DECOUPLER, *paths], text=True)
    return [float(share) for share in output.split()[-2:]]


_RATES = ("Null contrast", "Draws", "regloom: PROGENy", "or Hallmark", "decoupler: PROGENy", "or Hallmark")
PARTS = {
    "studies": (studies, ("Study", "Contrast", "Stimulated", "Rank", "q", "First")),
    "splits": (splits, _RATES),
    "trust": (trust, _RATES),
}


if __name__ == "__main__":
    print_parts(__doc__, PARTS)
