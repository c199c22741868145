"""Which of the organism's genes a motif, or a file of peaks, belongs to."""

import re
from collections.abc import Iterator, Mapping, Sequence

from regloom.core.record import Notice
from regloom.core.words import examples
from regloom.io.readers.genomic.annotation import Genes
from regloom.io.readers.genomic.motifs import Motif
from regloom.io.tables import IdMap, OrthologGenes, Orthologs

_VERSION = re.compile(r"^(ENS[A-Z]*G\d+|FBgn\d+|AT[1-5CM]G\d+)\.\d+$", re.IGNORECASE)
_DECORATED = (
    r"(.+?)\.H\d+[A-Z]+\..*",  # HOCOMOCO: AHR.H12CORE.0.P.B
    r"\((.+?)\)_\(.*",  # CIS-BP, as MEME has it: (Tfap2a)_(Mus_musculus)_(DBD_0.99)
    r"[A-Z]\$([^_]+).*",  # TRANSFAC: V$MYOD_01
    r"(.+?)\(var\.\d+\)",  # JASPAR until 2020: TFAP2A(var.2)
    r"([^_]+)_.*",  # FlyFactorSurvey and others: FBgn0000014_2, or AHR_HUMAN
)
_UNIPROT_FAMILIES = {
    r"ZN(\d+[A-Z]?)": r"ZNF\1",
    r"HX([A-D]\d+)": r"HOX\1",
    r"PO(\dF\d)": r"POU\1",
    r"ZBT(\d+[A-C]?)": r"ZBTB\1",
    r"ZSCA?(\d+)": r"ZSCAN\1",
    r"NKX(\d)(\d)": r"NKX\1-\2",
    r"NFAC(\d)": r"NFATC\1",
}
"""HOCOMOCO has UniProt's names, which are cut to five letters: ZN263 for ZNF263."""
_PARTNERS = re.compile(r"::?|\+")
_SYNONYM_HEADING = re.compile(r"synonym|alias|previous", re.IGNORECASE)
_MOST_ORTHOLOGS = 4
"""A name with more stands for a family, and not for any one gene."""


class GeneFinder:
    """Looks a name up by the surest means that knows it."""

    def __init__(self, genes: Genes, id_map: IdMap | None, orthologs: Orthologs | None) -> None:
        names = [{id_, _VERSION.sub(r"\1", id_), symbol} for id_, symbol in zip(genes.ids, genes.symbols, strict=True)]
        synonyms = [set(cell.split("|")) for cell in genes.synonyms]
        symbols = list(genes.symbols)
        if id_map is not None:
            _add_mapped(id_map, names, synonyms, symbols)
        self.symbols = tuple(symbols)
        self._exact, self._synonyms = _index(names), _index(synonyms)
        self._caseless = _index([{name.casefold() for name in each} for each in names])
        self._orthologs = _through_orthologs(orthologs, self._exact) if orthologs else {}
        self.notices = []
        if orthologs and not any(self._orthologs.values()):
            message = (
                f"The table of orthologs was of no use, since it has none of these genes ({examples(genes.ids)}). "
                "Check the organism, or add an identifier map that links the two kinds of name."
            )
            self.notices.append(Notice(code="orthologs_unused", message=message, level="warning"))

    def genes(self, name: str) -> list[int]:
        """Letter case tells some genes of the fly apart, so it is ignored only where that leaves one gene.

        Synonyms are taken only as written: S. pombe's rst2 is not S. cerevisiae's RST2.
        """
        means = (
            (self._exact.get(name), _MOST_ORTHOLOGS),
            (self._orthologs.get(name), _MOST_ORTHOLOGS),
            (self._caseless.get(name.casefold()), 1),
            (self._orthologs.get(name.upper()), _MOST_ORTHOLOGS),
            (self._synonyms.get(name), 1),
        )
        return next((sorted(found) for found, most in means if found and len(found) <= most), [])

    def regulators(self, motif: Motif) -> list[int]:
        """The gene of a motif, or the genes of a dimer's."""
        labels = [label for label in (motif.name, motif.id) if not label.isdecimal()]
        for names in (motif.genes, *([spelling] for label in labels for spelling in _spellings(label))):
            if found := {gene for name in names for gene in self.genes(name) or self._partners(name)}:
                return sorted(found)
        return []

    def _partners(self, name: str) -> list[int]:
        """FOS::JUN, HOMER's Fosl2:JunB and RegulonDB's RcsB-BglJ. The hyphen of NKX2-5 joins no two genes."""
        if _PARTNERS.search(name):
            return [gene for partner in _PARTNERS.split(name) for gene in self.genes(partner)]
        partners = [self.genes(partner) if len(partner) > 2 else [] for partner in name.split("-")]
        return [gene for genes in partners for gene in genes] if all(partners) else []


def _spellings(label: str) -> Iterator[str]:
    yield label
    for pattern in _DECORATED:
        if found := re.fullmatch(pattern, label):
            yield found[1]
            for short, symbol in _UNIPROT_FAMILIES.items():
                if member := re.fullmatch(short, found[1]):
                    yield member.expand(symbol)


def _index(names: Sequence[set[str]]) -> Mapping[str, set[int]]:
    index: dict[str, set[int]] = {}
    for gene, each in enumerate(names):
        for name in each - {""}:
            index.setdefault(name, set()).add(gene)
    return index


def _add_mapped(id_map: IdMap, names: list[set[str]], synonyms: list[set[str]], symbols: list[str]) -> None:
    """Give each gene the other names in its row of the map."""
    known = _index(names)
    headings = sorted(id_map.columns, key=lambda heading: heading == id_map.symbol_column)
    for row in zip(*(id_map.columns[heading] for heading in headings), strict=True):
        cells = dict(zip(headings, row, strict=True))
        own = [_VERSION.sub(r"\1", cell) for heading, cell in cells.items() if not _SYNONYM_HEADING.search(heading)]
        for gene in next((known[name] for name in own if name in known), ()):
            names[gene].update(own)
            synonyms[gene].update(name for cell in row for name in re.split(r"\s*(?:\||///)\s*", cell))
            symbols[gene] = symbols[gene] or cells.get(id_map.symbol_column or "", "")


def _through_orthologs(orthologs: Orthologs, known: Mapping[str, set[int]]) -> Mapping[str, set[int]]:
    """The genes that each name of another species stands for."""

    def members(species: OrthologGenes) -> Iterator[tuple[str, int]]:
        return zip((species.names[gene] for gene in species.gene.tolist()), species.group.tolist(), strict=True)

    own = max(orthologs.species.values(), key=lambda species: sum(name in known for name in species.names))
    in_group: dict[int, set[int]] = {}
    for name, group in members(own):
        in_group.setdefault(group, set()).update(known.get(_VERSION.sub(r"\1", name), ()))
    found: dict[str, set[int]] = {}
    for species in orthologs.species.values():
        for name, group in members(species) if species is not own else ():
            if group in in_group:
                found.setdefault(name, set()).update(in_group[group])
    return found
