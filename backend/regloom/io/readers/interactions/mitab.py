"""PSI-MITAB 2.5 to 2.7, as IntAct, MINT and BioGRID write it."""

import re
from collections.abc import Callable, Iterator, Mapping

import pyarrow.compute as pc

from regloom.io import limits
from regloom.io.readers.interactions.rows import NOT_PHYSICAL, Rows, fits
from regloom.io.text import arrow
from regloom.io.text.arrow import Cells
from regloom.io.text.delimited import Delimited
from regloom.io.text.tokenizer import Block

_NAMES = {
    "accession": r"^[^:|]*:\"?([^|(\"]+)",
    "gene name": r":\"?([^|:()\"]+)\"?\(gene name\)",
    "locus name": r":\"?([^|:()\"]+)\"?\((?:locus|orf) name\)",
    "Ensembl gene": r"(ENS[A-Z]*G\d+)",
    "Entrez symbol": r"locuslink:([A-Za-z][^|(\t]*)(?:[|\t]|$)",
}
"""Each takes a name from a cell such as 'uniprotkb:P04637' or 'uniprotkb:TP53(gene name)'."""


def is_mitab(table: Delimited) -> bool:
    first = table.sample[0] if table.sample else []
    return len(first) >= 15 and bool(re.match(r"taxid:|-$", first[9])) and ":" in first[0]


def rows(table: Delimited) -> Iterator[Rows]:
    """The columns are fixed by the standard, and their headings are optional."""

    def names_in(block: Block) -> Callable[[int, int], Mapping[str, str]]:
        def other_names(row: int, end: int) -> Mapping[str, str]:
            text = "\t".join(block.row(row)[end:6:2])
            found = {name: re.search(pattern, text) for name, pattern in _NAMES.items()}
            return {name: match[1].split("\t")[0] for name, match in found.items() if match}

        return other_names

    def organism(block: Block, end: int) -> Cells:
        return pc.replace_substring_regex(
            block.take([9 + end]), r'^taxid:(-?\d+)(?:.*\|taxid:-?\d+)?\(?"?(.*?)"?\)?$', r"\1 \2"
        )

    for block in table.blocks(limits.MAX_INTERACTION_ROWS, complete=True):
        first, second = block.take([0]), block.take([1])
        # A bare 'score' is each paper's own statistic, on any scale and in either direction.
        score = pc.extract_regex(
            block.take([14]), r"(?:mi|mint-|mentha-)score:(?P<score>0(?:\.[0-9]+)?|1(?:\.0*)?)(?:$|[|(])"
        )
        yield Rows(
            # A molecule that acts on itself has '-' as its partner.
            (arrow.replaced(first, ["-"], second), arrow.replaced(second, ["-"], first)),
            score=arrow.floats(pc.struct_field(score, "score")),
            physical=~fits(block.take([11]), NOT_PHYSICAL),
            refuted=fits(block.take([35]), "(?i)^true$"),
            organisms=(organism(block, 0), organism(block, 1)),
            other_names=names_in(block),
        )
