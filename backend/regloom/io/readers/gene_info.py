"""NCBI's gene_info files, as identifier maps."""

import re

from regloom.core.errors import InputError
from regloom.io import limits
from regloom.io.tables import IdMap
from regloom.io.text import arrow
from regloom.io.text.delimited import Delimited

_HEADINGS = ("Entrez id", "symbol", "accession", "locus tag", "synonyms")
_ACCESSION = re.compile(r"(?i)(?:^|\|)(?:Ensembl|FlyBase|WormBase):([^|]+)")
"""Among the cross-references, the ids by which Ensembl knows a gene."""


def is_gene_info(table: Delimited) -> bool:
    return table.width >= 11 and table.keys[:6] == ["taxid", "geneid", "symbol", "locustag", "synonyms", "dbxrefs"]


def read(table: Delimited) -> IdMap:
    """A row for each gene and accession. The naming authority's symbol, such as MT-ND1, goes before NCBI's ND1."""
    rows = []
    for whole in table.blocks(limits.MAX_NAMES, complete=True):
        # Most rows of the human file are enhancers and other regions, which no matrix measures.
        block = whole[~arrow.equal(whole.take([9]), "biological-region")]
        columns = (block.take([column]).to_pylist() for column in (1, 2, 3, 4, 5, 10))
        for gene, symbol, tag, synonyms, references, official in zip(*columns, strict=True):
            if official not in ("-", symbol):
                symbol, synonyms = official, f"{symbol}|{synonyms}".removesuffix("|-")
            if symbol != "NEWENTRY":
                tag, synonyms = ("" if cell == "-" else cell for cell in (tag, synonyms))
                rows += [(gene, symbol, id_, tag, synonyms) for id_ in _ACCESSION.findall(references) or [""]]
    if not rows:
        raise InputError("It lists no gene.")
    filled = {name: cells for name, cells in zip(_HEADINGS, zip(*rows, strict=True), strict=True) if any(cells)}
    return IdMap(filled, "symbol", table.notices, understood=table.options)
