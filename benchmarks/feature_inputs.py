"""The inputs of features.py: for each kind of run a usual one, a large public one, and ten times the usual."""

import gzip
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import activity
from activity_scale import PRIOR, Simulator, guides
from binding import LETTERS, VERTEBRATES, YEAST

SIZES = USUAL, LARGE, TENFOLD = "usual", "large", "tenfold"
Files = dict[str, Path | list[Path]]
HUMAN: dict[str, Any] = {"resources": "human"}
PEAKS = ("NR3C1_A549_dex_hg38.bed", "ESR1_GSE117941_hg38.bed", "GATA1_ENCFF657CTC_hg38.narrowPeak")
PEAKS += ("MYC_ENCFF608CXN_hg38.narrowPeak",)


@dataclass(frozen=True)
class Study:
    feature: str
    size: str
    about: str
    command: str
    files: Files
    options: dict[str, Any] = field(default_factory=dict)
    """As Python's keyword arguments."""


@dataclass(frozen=True)
class Studies:
    data: Path
    resources: Path
    mirror: Path
    folder: Path
    """Where generated files are kept."""

    def __iter__(self) -> Iterator[Study]:
        for part in (self.bulk, self.tables, self.lists, self.cells, self.motifs, self.peaks, self.networks):
            yield from part()

    def made(self, name: str, write: Callable[[Path], object]) -> Path:
        if not (path := self.folder / name).exists():
            write(draft := path.with_name(f"draft-{name}"))
            draft.rename(path)
        return path

    def public(self, name: str) -> Files:
        return {"expression": self.data / name / "expression.tsv.gz", "samples": self.data / name / "samples.tsv"}

    def saved(self, name: str, table: Callable[[], pd.DataFrame]) -> Path:
        return self.made(name, lambda path: table().to_csv(path, sep="\t"))

    def read(self, name: str) -> pd.DataFrame:
        return pd.read_csv(self.data / name, sep="\t", index_col=0)

    def many_samples(self, copies: int = 30) -> Files:
        """Airway's four pairs again and again, as new donors with their own noise."""
        counts, rng = self.read("airway/expression.tsv.gz"), np.random.default_rng(0)
        one = self.read("airway/samples.tsv").loc[counts.columns, ["group", "donor"]]
        sheet = pd.concat(one.assign(donor=one["donor"] + f"_{copy}") for copy in range(copies))
        sheet.index = pd.Index([f"S{row:03}" for row in range(len(sheet))], name="sample")

        def drawn() -> pd.DataFrame:
            means = np.tile(counts, copies) * rng.lognormal(0, 0.2, (len(counts), len(sheet)))
            return pd.DataFrame(rng.poisson(means), counts.index, sheet.index)

        return {"expression": self.saved("counts.tsv", drawn), "samples": self.saved("samples.tsv", lambda: sheet)}

    def bulk(self) -> Iterator[Study]:
        study = partial(Study, "Bulk activity", command="activity", options=HUMAN)
        yield study(USUAL, "airway, 8 samples", files=self.public("airway"))
        yield study(LARGE, "T cells over time, 44 samples", files=self.public("tcell-course"))
        yield study(TENFOLD, "240 samples", files=self.many_samples())

    def tables(self) -> Iterator[Study]:
        def ten() -> pd.DataFrame:
            changes = self.read("hypoxia/deseq2.tsv.gz")["log2FoldChange"].dropna()
            noise = np.random.default_rng(0).normal(0, 0.2, (10, len(changes)))
            return pd.DataFrame({f"drug{number}_log2FC": changes + own for number, own in enumerate(noise)}).round(4)

        study = partial(Study, "A differential table")
        yield study(USUAL, "hypoxia", "activity", {"expression": self.data / "hypoxia/deseq2.tsv.gz"}, HUMAN)
        signatures, options = self.data / "perturbations/signatures.tsv.gz", HUMAN | {"signatures": True}
        yield study(LARGE, "447 signatures", "activity", {"expression": signatures}, options)
        yield study(TENFOLD, "10 contrasts", "activity", {"expression": self.saved("changes.tsv", ten)}, HUMAN)

    def lists(self) -> Iterator[Study]:
        genes = self.read("androgen/limma.tsv.gz").index.dropna().unique()
        for size, count in ((USUAL, 100), (LARGE, 3000), (TENFOLD, 1000)):
            path = self.made(f"genes_{count}.txt", lambda path, count=count: path.write_text("\n".join(genes[:count])))
            yield Study("A gene list", size, f"{count:,} genes", "activity", {"expression": path}, HUMAN)

    def cells(self) -> Iterator[Study]:
        options = HUMAN | {"by": "cell_type"}
        for size, copies in ((USUAL, 1), (TENFOLD, 10)):
            write = partial(activity.write_copies, activity.Files(self.data, self.resources), copies=copies)
            files: Files = {"expression": self.made(f"cells_{copies}.h5ad", write)}
            yield Study("Cells by type", size, f"{2700 * copies:,} blood cells", "activity", files, options)
        simulator = Simulator(self.mirror, 12_000)
        for size, count in ((USUAL, 200), (TENFOLD, 2000)):
            parts = guides(simulator, count, count // 20)
            files = {"expression": self.made(f"screen_{count}.h5ad", partial(simulator.write, parts=parts))}
            yield Study("A screen", size, f"{count:,} guides", "activity", files, HUMAN)

    def motifs(self) -> Iterator[Study]:
        def write_promoters(path: Path) -> None:
            letters = LETTERS[np.random.default_rng(0).integers(4, size=(66_000, 600))]
            path.write_bytes(b"".join(b">g%d\n%s\n" % (number, row.tobytes()) for number, row in enumerate(letters)))

        study = partial(Study, "Binding from motifs", command="binding")
        yeast = {role: self.resources / name for role, name in YEAST.items()}
        fungi, vertebrates = {"motifs": [yeast["motifs"]]}, {"motifs": [self.resources / VERTEBRATES]}
        yield study(USUAL, "yeast", files=yeast | fungi)
        yield study(LARGE, "yeast, with 879 motifs", files=yeast | vertebrates)
        yield study(
            TENFOLD, "66,000 promoters", files=fungi | {"promoters": self.made("promoters.fa", write_promoters)}
        )

    def peaks(self) -> Iterator[Study]:
        """A file's name begins with its regulator."""
        public = [self.resources / "peaks" / f"{name}.gz" for name in PEAKS]
        copies = [
            self.made(f"TF{copy}{one.stem}", lambda path, one=one: path.write_bytes(gzip.decompress(one.read_bytes())))
            for copy in range(10)
            for one in public
        ]
        for size, files in ((USUAL, public[:1]), (LARGE, public), (TENFOLD, copies)):
            given: Files = {"peaks": files, "annotation": self.resources / "genomes/hg38.gtf.gz"}
            yield Study("Binding from peaks", size, f"{len(files)} of human", "binding", given)

    def networks(self) -> Iterator[Study]:
        sheet = self.read("leukemia/samples.tsv").groupby("group").head(12)
        few: Files = {
            "expression": self.saved("arrays.tsv", lambda: self.read("leukemia/expression.tsv.gz")[sheet.index]),
            "samples": self.saved("patients.tsv", lambda: sheet),
        }
        study, prior = partial(Study, "A network with a prior"), {"prior": self.mirror / PRIOR}
        yield study(USUAL, "24 leukaemia arrays", "infer", few | prior)
        yield study(LARGE, "128 leukaemia arrays", "infer", self.public("leukemia") | prior)
        yield study(TENFOLD, "240 samples, a million edges", "infer", self.many_samples() | prior, {"max_edges": 10**6})
        study, evidence = partial(Study, "A network with evidence"), {"evidence": [self.mirror / "ReMap_ChIP-seq.gmt"]}
        yield study(USUAL, "airway, 8 samples", "infer", self.public("airway") | evidence)
        yield study(LARGE, "T cells, 44 samples", "infer", self.public("tcell-course") | evidence)
        yield study(TENFOLD, "240 samples", "infer", self.many_samples() | evidence)
