"""NCBI's gene_info files, as identifier maps."""

import re

from regloom.core.errors import InputError
from regloom.io import limits
from regloom.io.options import ReadOptions
from regloom.io.tables import IdMap
from regloom.io.text import arrow
from regloom.io.text.delimited import Delimited
from regloom.io.text.headings import plain
from regloom.io.text.tokenizer import Text

_COLUMNS = ("typeofgene", "geneid", "symbol", "locustag", "synonyms", "dbxrefs", "symbolfromnomenclatureauthority")
_HEADINGS = ("Entrez id", "symbol", "accession", "locus tag", "synonyms")
_ACCESSION = re.compile(r"(?i)(?:^|\|)(?:Ensembl|FlyBase|WormBase):([^|]+)")
"""Among the cross-references, the ids by which Ensembl knows a gene."""


def heading_line(text: Text) -> int | None:
    """The line of a gene_info file's headings, which start with #. None for any other file."""
    lines = [*text.comments.items(), next(iter(text.head.items()))]
    return next((number for number, line in lines if all(key in plain(line[:500]) for key in _COLUMNS)), None)


def read(text: Text, options: ReadOptions, line: int) -> IdMap:
    """A row for each gene and accession. The naming authority's symbol, such as MT-ND1, goes before NCBI's ND1."""
    table = Delimited(text, options.model_copy(update={"skip_lines": line - 1, "header": True}), lambda *_: True)
    type_, *wanted = map(table.named, _COLUMNS)
    rows = []
    for whole in table.blocks(limits.MAX_NAMES, complete=True):
        # Most rows of the human file are enhancers and other regions, which no matrix measures.
        block = whole[~arrow.equal(whole.take([type_]), "biological-region")]
        columns = (block.take([column]).to_pylist() for column in wanted)
        for gene, symbol, tag, synonyms, references, official in zip(*columns, strict=True):
            if official not in ("", "-", symbol):
                symbol, synonyms = official, f"{symbol}|{synonyms}".removesuffix("|-")
            if gene and symbol != "NEWENTRY":
                tag, synonyms = ("" if cell == "-" else cell for cell in (tag, synonyms))
                rows += [(gene, symbol, id_, tag, synonyms) for id_ in _ACCESSION.findall(references) or [""]]
    if not rows:
        raise InputError("It lists no gene.")
    filled = {name: cells for name, cells in zip(_HEADINGS, zip(*rows, strict=True), strict=True) if any(cells)}
    return IdMap(filled, "symbol", table.notices, understood=options)
