"""Which genes of two or more species are orthologs, as the Alliance, MGI, BioMart or OrthoFinder list them."""

import re
from collections.abc import Sequence

import numpy as np

from regloom.core.arrays import Bools, Ints, factorise
from regloom.core.errors import InputError
from regloom.core.missing import MISSING_NAMES
from regloom.core.words import listed
from regloom.io import limits
from regloom.io.options import ReadOptions
from regloom.io.readers import pairs
from regloom.io.tables import Names, OrthologGenes, Orthologs
from regloom.io.text import names, numbers
from regloom.io.text.delimited import Delimited, headed_by
from regloom.io.text.tokenizer import Text

_GROUP = r"dbclasskey|homologeneid|hid|orthogroup(id)?|(ortholog|homolog)y?group(id)?|group(id)?"
"""Heads the column that joins a gene's row to its orthologs' rows, such as MGI's 'DB Class Key'."""
_SPECIES = r"commonorganismname|(species|organism)(name)?|(ncbi)?tax(on)?(omy)?id"
_SAYS_ORTHOLOGS = r"\w*(ortholog|homolog|orthogroup)\w*|dbclasskey|isbestscore"
"""As in 'Mouse homology type' or 'mmusculus_homolog_ensembl_gene'."""
_SPECIES_WORD = re.compile(
    r"(human|mouse|rat|zebrafish|fly|worm|yeast|hgnc|mgi|rgd|zfin)(gene|symbol|name|ensembl|entrez|id)*"
)
"""As in 'mouse', 'mgi_symbol' or 'Human gene name'."""
_SEVERAL = re.compile(r"\s*[,;|]\s*")
"""OrthoFinder lists all of a species' genes in one cell: 'Ins1, Ins2'."""
_MOST_COLUMNS = 200
_is_header = headed_by(names.GENE, names.NAME, _GROUP, _SAYS_ORTHOLOGS, _SPECIES_WORD.pattern)


def is_orthologs(text: Text, options: ReadOptions) -> bool:
    """Whether the headings speak of orthologs, or of the genes of two species, and of no regulation."""
    table = Delimited(text, options, _is_header)
    species = {found[1] for key in table.keys if (found := _SPECIES_WORD.fullmatch(key))}
    regulation = table.find(names.TARGET, names.TARGET_NAME) is not None
    named = sum(numbers.mostly_words(table.first_cells(index)) for index in table.content()[:_MOST_COLUMNS])
    says_so = table.find(_SAYS_ORTHOLOGS) is not None or (len(species) > 1 and table.width <= 6)
    return (
        table.has_header and says_so and not regulation and named > 1 and 2 * named >= min(table.width, _MOST_COLUMNS)
    )


def read(text: Text, options: ReadOptions) -> Orthologs:
    table = Delimited(text, options, _is_header)
    if table.find("gene1symbol") is not None and table.find("gene1speciesname") is not None:
        species = _from_alliance(table)
    elif None not in (columns := (table.find(_GROUP), table.find(_SPECIES), table.find(names.SYMBOL, names.GENE))):
        species = _from_gene_rows(*table.columns([column or 0 for column in columns]))
    else:
        species = _from_columns(table)
    if len(species) < 2:
        raise InputError(
            "A table of orthologs needs the genes of two species, as a rule in a column each. Its columns are "
            f"{listed(table.headings, 12)}."
        )
    return Orthologs(species, table.notices, understood=table.options, choices=table.choices)


def _from_alliance(table: Delimited) -> dict[str, OrthologGenes]:
    """A row for each pair. One is kept if either gene is the other's best match, which keeps one-to-many pairs."""
    genes, species, answers = pairs.Numbering(), pairs.Numbering(), pairs.Numbering()
    wanted = [
        *((genes, table.named(f"Gene{side}Symbol")) for side in (1, 2)),
        *((species, table.named(f"Gene{side}SpeciesName")) for side in (1, 2)),
        *((answers, table.named(heading)) for heading in ("IsBestScore", "IsBestRevScore")),
    ]
    blocks = table.blocks(limits.MAX_ROWS)
    rows = np.hstack([np.array([number(block.take([column])) for number, column in wanted]) for block in blocks])
    is_yes: Bools = np.array([answer.lower().startswith("y") for answer in answers.numbers])
    rows = rows[:, is_yes[rows[4:]].any(axis=0)]
    pair = np.tile(np.arange(rows.shape[1]), 2)
    return _by_species(tuple(genes.numbers), rows[:2].ravel(), pair, tuple(species.numbers), rows[2:4].ravel())


def _from_gene_rows(groups: Names, species: Names, genes: Names) -> dict[str, OrthologGenes]:
    """A row for each gene, with its group and its species."""
    gene_names, species_names = tuple(dict.fromkeys(genes)), tuple(dict.fromkeys(species))
    group = factorise(cell or None for cell in groups)
    return _by_species(gene_names, factorise(genes), group, species_names, factorise(species))


def _from_columns(table: Delimited) -> dict[str, OrthologGenes]:
    """A column for each species, or for each kind of name that it has. The genes of one row are orthologs."""
    if table.options.pair_columns:
        wanted = list(pairs.end_columns(table))
    else:
        content = [index for index in table.content()[:_MOST_COLUMNS] if not re.fullmatch(_GROUP, table.keys[index])]
        wanted = content if len(content) == 2 else [index for index in content if _holds_genes(table, index)]
    found = {}
    for index, cells in zip(wanted, table.columns(wanted), strict=True):
        entries = [(row, name) for row, cell in enumerate(cells) for name in _SEVERAL.split(cell)]
        genes = [name for _, name in entries]
        own = _genes(tuple(dict.fromkeys(genes)), factorise(genes), np.array([row for row, _ in entries]))
        if own.names:
            found[table.headings[index]] = own
    return found


def _holds_genes(table: Delimited, index: int) -> bool:
    """Not percentages, confidences or kinds of homology. The first rows of a sparse column may all be empty."""
    cells = [cell for cell in table.first_cells(index) if cell not in MISSING_NAMES]
    is_measure = any(map(numbers.is_fraction, cells)) or any(cell.startswith("ortholog_") for cell in cells)
    return not is_measure and not set(cells) <= {"0", "1"} if cells else True


def _by_species(
    gene_names: Names, gene: Ints, group: Ints, species_names: Names, species: Ints
) -> dict[str, OrthologGenes]:
    rows = {name: (species == code) & (group >= 0) for code, name in enumerate(species_names) if name}
    return {name: _genes(gene_names, gene[own], group[own]) for name, own in rows.items() if own.any()}


def _genes(gene_names: Sequence[str], gene: Ints, group: Ints) -> OrthologGenes:
    named = np.array([name not in MISSING_NAMES for name in gene_names])[gene]
    used, place = np.unique(gene[named], return_inverse=True)
    own = tuple(gene_names[code] for code in used.tolist())
    return OrthologGenes(own, place.astype(np.int32), group[named].astype(np.int32))
