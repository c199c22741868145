"""Evidence of regulation: the genes that a regulator binds, has a motif in, or is co-expressed with elsewhere."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import count
from statistics import median

import numpy as np

from regloom.core.errors import InputError
from regloom.core.logos import Logo, is_matrix
from regloom.core.missing import is_missing
from regloom.core.record import Notice
from regloom.core.regulons import Claims
from regloom.core.words import counted, quoted
from regloom.io import limits
from regloom.io.options import ReadOptions
from regloom.io.readers import networks, priors
from regloom.io.tables import EvidenceLibrary
from regloom.io.text import arrow
from regloom.io.text.delimited import Delimited, Row
from regloom.io.text.tokenizer import Text

_BETWEEN_WORDS = re.compile(r"[_\s]+")
"""As in VDR_24763502_CHIPSEQ_THP1_HUMAN, or 'FOXA1 ENCODE'."""
_GENE_NAME = re.compile(r"[^\s/]+")
"""Unlike a description or a web address."""
_RARE = 0.05
"""Where fewer genes than this have an underscore in their names, one in a set's name ends the regulator's."""
_PLENTIFUL = 100
"""Curated regulons mostly have fewer targets than this, and sets from binding or co-expression more."""
_ABOUT_SIGNS = ("unsigned_edges", "repeated_edges")
"""Notices that would be news of a prior, but are to be expected of evidence."""


def read(text: Text, options: ReadOptions) -> EvidenceLibrary:
    """A GMT file, or anything that can be a prior."""
    table = Delimited(text, options, priors.is_header)
    if not priors.is_scenic(text) and priors.is_gmt(table):
        return _from_gmt(table)
    prior = priors.read(text, options)
    notices = tuple(notice for notice in prior.notices if notice.code not in _ABOUT_SIGNS)
    return EvidenceLibrary(**vars(replace(prior, notices=notices)), logos=_logos(table))


def _logos(table: Delimited) -> dict[str, tuple[Logo, ...]]:
    """`regloom binding` writes a motif's matrix in one of its regulator's rows."""
    columns = [table.find(heading) for heading in ("regulator", "motif", "matrix")]
    if None in columns:
        return {}
    wanted = [column or 0 for column in columns]
    logos: dict[str, list[Logo]] = {}
    for block in table.blocks(limits.MAX_ROWS):
        filled = block[~arrow.equal(block.take(wanted[2:]), "")]
        for regulator, motif, matrix in zip(*(filled.take([column]).to_pylist() for column in wanted), strict=True):
            if is_matrix(matrix):
                logos.setdefault(networks.unguarded(regulator), []).append(Logo(motif=motif, matrix=matrix))
    return {regulator: tuple(dict.fromkeys(own)) for regulator, own in logos.items()}


def is_named_by_regulators(sets: Sequence[Row]) -> bool:
    """Whether rows of a GMT file are large sets whose names start with genes, as a pathway's seldom does."""
    genes = {gene for row in sets for gene in row[2:]}
    named = sum(_BETWEEN_WORDS.split(row[0])[0] in genes for row in sets)
    return 3 * named > len(sets) and median(map(len, sets)) >= _PLENTIFUL


def _from_gmt(table: Delimited) -> EvidenceLibrary:
    """A regulator may have a set from each of several experiments, which are joined.

    Every edge counts alike, since the genes that most experiments find are largely the promoters that any ChIP finds.
    """
    written: defaultdict[str, int] = defaultdict(count().__next__)
    set_names, members = [], []
    for name, second, *cells in (row for row in table.rows(min(table.text.head)) if len(row) > 2):
        # ChEA3's files have no description, so that their second cell is already a gene.
        described = not _GENE_NAME.fullmatch(second) or is_missing(second) or second == name
        set_names.append(name)
        members.append(np.fromiter(map(written.__getitem__, cells if described else [second, *cells]), np.int32))
        limits.check_count(len(written), limits.MAX_NAMES, "different names")
    number: dict[str, int] = {}
    # Some libraries write a weight after each gene, as in TP53,1.0.
    genes = np.array([number.setdefault(cell.partition(",")[0], len(number)) if cell else -1 for cell in written])
    if not number:
        raise InputError("It holds no set of genes.")
    regulators = regulators_of_sets(set_names, number.keys())
    codes = np.array([number.setdefault(name, len(number)) for name in regulators], dtype=np.int64)
    genes = genes[np.concatenate(members)]
    keys = np.sort((np.repeat(codes, list(map(len, members))) * len(number) + genes)[genes >= 0])
    distinct = keys[np.diff(keys, prepend=-1) > 0]
    regulator, target = (end.astype(np.int32) for end in np.divmod(distinct, len(number)))
    edges, notices = Claims.unsigned(regulator, target, np.ones(len(target))), []
    if changed := [(whole, name) for whole, name in zip(set_names, regulators, strict=True) if whole != name]:
        message = (
            f"{counted(len(set_names), 'set')} were credited to {counted(len(set(regulators)), 'regulator')} by "
            f"their names, as {quoted(changed[0][0])} to {changed[0][1]}."
        )
        notices.append(Notice(code="sets_credited", message=message))
    return EvidenceLibrary(tuple(number), edges, "GMT", notices=tuple(notices))


def regulators_of_sets(set_names: Sequence[str], genes: Collection[str]) -> list[str]:
    """The word of each set's name that is its regulator: at the place where most of the names have a gene."""
    if sum("_" in gene for gene in genes) > _RARE * len(genes):  # As in rice's LOC_Os01g01010.
        return [name.split()[0] if name.strip() else name for name in set_names]
    words = [_BETWEEN_WORDS.split(name.strip("_ ")) for name in set_names]
    places = Counter(place for own in words for place, word in enumerate(own) if word in genes)
    best = max(sorted(places), key=places.__getitem__, default=0)
    return [own[best] if best < len(own) else own[0] for own in words]
