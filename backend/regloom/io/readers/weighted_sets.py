"""Gene sets whose members have weights, such as the genes that respond to each of PROGENy's pathways."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from regloom.core.arrays import Floats
from regloom.core.errors import InputError
from regloom.core.words import counted, quoted
from regloom.io import limits
from regloom.io.options import ReadOptions
from regloom.io.readers import genes
from regloom.io.tables import GeneSets, Names
from regloom.io.text import names, numbers
from regloom.io.text.delimited import Delimited
from regloom.io.text.tokenizer import Text

MOST_RESPONSIVE = 500
"""Where a table gives p-values, a set keeps this many genes. It is the number that PROGENy's authors use."""
_P_VALUE = r"p(val(ue)?)?|padj"


def read(text: Text, options: ReadOptions) -> GeneSets:
    """Gene sets in any layout, with their weights if a column is headed so."""
    table = Delimited(text, options, genes.is_gene_header)
    if _is_annotations(table):
        return _from_annotations(table)
    weight = table.named(options.score_column) if options.score_column else table.find("weight")
    group = table.named(options.group_column) if options.group_column else table.find(names.GROUP, "source")
    gene = table.named(options.id_column) if options.id_column else table.find(names.GENE, names.TARGET)
    if weight is None or group is None or gene is None:
        return genes.read_sets(text, options)
    measures = [weight, *(column for column in [table.find(_P_VALUE)] if column is not None)]
    decimal = table.decimal(measures)
    values = np.vstack([table.numbers(block, measures, decimal) for block in table.blocks(limits.MAX_ROWS)])
    table.settle(group_column=table.headings[group], id_column=table.headings[gene])
    sets, members = table.columns([group, gene])
    return _weighted(table, sets, members, values[:, 0], values[:, 1] if measures[1:] else None)


def is_weighted(table: Delimited) -> bool:
    """Whether the headings are those of PROGENy's tables."""
    headed = all(table.find(heading) is not None for heading in ("pathway", "weight", names.GENE))
    return headed or _is_annotations(table)


def _is_annotations(table: Delimited) -> bool:
    """OmniPath's long form, in which the rows of one record each give one of its fields."""
    return {"genesymbol", "label", "value", "recordid"} <= set(table.keys)


def _from_annotations(table: Delimited) -> GeneSets:
    wanted = [table.keys.index(key) for key in ("recordid", "genesymbol", "label", "value")]
    records: dict[tuple[str, str], dict[str, str]] = {}
    for record, gene, label, value in zip(*table.columns(wanted), strict=True):
        records.setdefault((record, gene), {})[label] = value
    if not all("pathway" in fields and "weight" in fields for fields in records.values()):
        raise InputError("It holds OmniPath's annotations, but not a pathway and a weight for each gene.")

    def measure(label: str) -> Floats:
        cells = [fields.get(label, "") for fields in records.values()]
        if word := next(filter(numbers.is_word, cells), None):
            raise InputError(f"The {label} {quoted(word)} is not a number.")
        return np.array([float(cell.replace(",", ".")) if numbers.is_number(cell) else np.nan for cell in cells])

    sets = tuple(fields["pathway"] for fields in records.values())
    return _weighted(table, sets, tuple(gene for _, gene in records), measure("weight"), measure("p_value"))


def _weighted(table: Delimited, sets: Names, members: Names, weights: Floats, p_values: Floats | None) -> GeneSets:
    found: dict[str, dict[str, float]] = {}
    most = len(members) if p_values is None else MOST_RESPONSIVE
    order = np.arange(len(members)) if p_values is None else np.argsort(p_values, kind="stable")
    for row in order[np.isfinite(weights[order]) & (weights[order] != 0)].tolist():
        if sets[row] and members[row] and len(own := found.setdefault(sets[row], {})) < most:
            own.setdefault(members[row], float(weights[row]))
    if not found:
        raise InputError("No gene has both a set and a weight.")
    if unweighted := int((~np.isfinite(weights)).sum()):
        table.tell("rows_left_out", f"{counted(unweighted, 'row')} without a weight had to be left out.", warn=True)
    if p_values is not None and any(len(own) == most for own in found.values()):
        table.tell("most_responsive", f"Each set keeps its {MOST_RESPONSIVE} genes of least p-value.")
    return replace(_of(found), notices=table.notices, understood=table.options, choices=table.choices)


def _of(found: Mapping[str, Mapping[str, float]]) -> GeneSets:
    ordered = sorted(found.items())
    return GeneSets(
        {name: tuple(own) for name, own in ordered}, weights={name: tuple(own.values()) for name, own in ordered}
    )
