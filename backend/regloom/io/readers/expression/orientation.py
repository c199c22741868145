"""Which way round a matrix is, judged by its names and never by its shape."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from regloom.io.cell_rows import loaded
from regloom.io.options import Orientation
from regloom.io.readers.expression.name_checks import NAME_NOTICES, with_name_checks
from regloom.io.tables import Expression
from regloom.io.text import names
from regloom.io.text.headings import plain

TURNED = "orientation_from_other_files"
"""The code of the notice that a run transposed the matrix as it was read."""

_ACCESSION = re.compile(
    r"ENS[A-Z]*[GTP]\d{6}|FB(gn|tr)\d|WBGene\d|Y[A-P][LR]\d{3}[WC]|AT[1-5CM]G\d{5}|BSU_?\d{5}|b\d{4}$|Rv\d{4}|LOC\d{5}"
    r"|[NX][MR]_\d|ILMN_\d|A_\d\d_P\d|\S+_at$|SP[ABC][CP]\w+\.\d|(hsa|mmu)-(mir|let)|(gene|tf|probe)[-_ ]?\d+$"
    r"|[A-Z][\w.-]+( \(\d{3,}\)|\|\d+)$",
    re.IGNORECASE,
)
"""How genes' ids start: ENSG00000141510, FBgn0003996, YMR037C, 1007_s_at, 'TP53 (7157)'."""
_SYMBOL = re.compile(
    r"(M?RP[LS]\d+[A-Z]?|ZNF\d+|ZFP\d+|SLC\d+A\d+|TMEM\d+\w?|COL\d+A\d|CYP\d+[A-Z]\d+"
    r"|(SOX|KLF|IRF|GATA|STAT|SMAD|PAX|E2F)\d+|(FOX|HOX)[A-S]\d+"
    r"|ABC[A-G]\d+|NDUF[ABSV]\d+|EIF\d\w+|CDKN?\d\w?|ACTB|GAPDH|TP53|MYC|JUN|FOS|EGFR|A1BG|A2M"
    r"|(rp[lsom]|dna|rec|lex|uvr|sig|fli|his|trp|lac|ara)(?-i:[A-Z]))",
    re.IGNORECASE,
)
"""Large families and household names, some of which any list of symbols holds: RPL13A, ZNF281, GAPDH, recA."""
_SAMPLE = re.compile(
    r"^(GSM|[SED]R[RXS])\d{4}|^TCGA-|^ACH-\d|^GTEX-|[ACGT]{12}|\.(bam|cel|fastq)|\(-/-\)|sample"
    r"|^(cell|array|patient|donor)[-_ ]?\d"
    r"|(?<![a-z])(rep(licate)?[-_ .]?\d|(ctrl|control|mock|treated|untreated|dmso|wt|ko)(?![a-z])|t\d+(?![a-z\d]))"
    r"|(?<![a-z])\d+ ?(h|hr|min)(?![a-z\d])",
    re.IGNORECASE,
)
"""Parts of samples' names: GSM1275862, TCGA-02-0001, a barcode, WT_rep1, 30min."""
LEANING = 0.3
"""Evidence from which one way round is the likelier. Short of it, genes are in rows, as they usually are."""
_CORNER_WEIGHT = 0.6
"""A corner such as 'gene' settles it alone, but names that are all samples' or all genes' overrule it."""
_SURE = 0.55
"""Just under the weight of a corner."""


def gene_likeness(labels: Sequence[str]) -> float:
    """From -1, if these are surely names of samples, to 1, if they are surely names of genes."""
    some = sorted(labels)[:: max(1, len(labels) // 2000)]

    def share(pattern: re.Pattern[str] | str) -> float:
        return sum(bool(re.match(pattern, label)) for label in some) / max(len(some), 1)

    # Any list of symbols holds a few of the large families. Samples are named after one or two genes at most.
    symbols = {label.upper() for label in some if _SYMBOL.fullmatch(label)}
    if len(symbols) >= max(3, len(some) // 100):
        return 1.0
    samples = sum(bool(_SAMPLE.search(label)) for label in some) / max(len(some), 1)
    # G1 may be a gene or a group, and so settles nothing alone. S1 is a sample far more often than not.
    numbered_genes, numbered_samples = share(r"[Gg]_?\d+$"), share(r"[Ss]_?\d+$")
    return share(_ACCESSION) + 0.4 * numbered_genes - samples - 0.6 * numbered_samples


def judge(corner: str, rows: Sequence[str], columns: Sequence[str]) -> tuple[Orientation, bool]:
    """The likelier orientation, and whether it is certain. Names outweigh a corner left behind by transposing."""
    evidence = gene_likeness(rows) - gene_likeness(columns)
    if re.fullmatch(names.GENE, plain(corner)):
        evidence += _CORNER_WEIGHT
    elif re.fullmatch(rf"{names.SAMPLE}|time\w*|condition|experiment", plain(corner)):
        evidence -= _CORNER_WEIGHT
    return "samples_in_rows" if evidence < -LEANING else "genes_in_rows", abs(evidence) >= _SURE


def transposed(expression: Expression) -> Expression:
    """The same file read the other way round, now for certain."""
    flipped: Orientation = "samples_in_rows" if expression.layout.orientation == "genes_in_rows" else "genes_in_rows"
    values = loaded(expression.values).T
    return with_name_checks(
        replace(
            expression,
            values=np.ascontiguousarray(values) if isinstance(values, np.ndarray) else values.tocsr(),
            genes=expression.written_samples or expression.samples,
            samples=expression.genes,
            written_samples=(),
            identifiers=expression.annotations,
            annotations=expression.identifiers,
            layout=expression.layout.model_copy(update={"orientation": flipped, "orientation_certain": True}),
            understood=expression.understood.model_copy(update={"orientation": flipped}),
            notices=tuple(notice for notice in expression.notices if notice.code not in NAME_NOTICES),
        )
    )
