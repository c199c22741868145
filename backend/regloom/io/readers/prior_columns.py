"""What the columns of a prior's table say of its edges.

Many columns look like signs and are none: a peak's strand, or a dash for 'no ortholog'. So a column gives a sign only
under a heading that says so, or where a known format has it. Patterns are matched against whole plain headings.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from regloom.core.missing import DASHES, is_missing
from regloom.core.words import quoted
from regloom.io.readers import pairs
from regloom.io.readers.edge_words import effect, holds_effects
from regloom.io.text import names, numbers
from regloom.io.text.delimited import Delimited

LEVELS = "ABCDE"
"""DoRothEA's confidence levels, best first."""
_SIGN = r"(edge|interaction|regulation|regulatory)?sign|mor"
"""As in 'sign', 'edge_sign' or decoupler's 'mor' (mode of regulation)."""
SIGN = (
    rf"{_SIGN}|(tf|regulatory|regulation)?(mode|effect|function|direction|role|action)(type)?(of(regulation|action))?"
    r"|(regulation|interaction|relation(ship)?|edge|reg)(type)?|type(of(regulation|interaction))?|effectontarget"
    r"|(activat|repress|inhibit)[a-z]+(activat|repress|inhibit)[a-z]+|up(or)?down(orunknown)?"
)
"""Those, and headings that may stand above signs or above other things: 'Effect', 'type', 'Activator/Repressor'."""
_WEIGHT = r"weight|likelihood|(coex|edge)weight"
"""As in VIPER's 'likelihood' or BEELINE's 'EdgeWeight'."""
_COEFFICIENT = r"(mean|pearson|spearman|partial)?(cor(r|relation)?|rho|coef(ficient)?|beta)(mean|signsum)?|estimate"
"""Numbers whose sign is the edge's: CellOracle's 'coef_mean', Pando's 'estimate', Inferelator's 'beta.sign.sum'."""
_OTHER_WEIGHT = rf"strength|value|{_COEFFICIENT}"
"""Tried only if no column is a weight or a score."""
_SOURCES = r"(re)?sources?|(source|data)?(database|db)s?|datasources?|which(curated|chipseq|inferred|tfbs)\w*"
"""As in CollecTRI's 'resources', TFLink's 'Source.database' or DoRothEA's 'which_curated'."""
_REFERENCES = r"\w*(pmid|pubmed)\w*|references?|refs?|citations?|publications?|literature"
"""As in 'PMIDs', 'PubmedID' or OmniPath's 'references'."""
_FLAGS = (
    "selected",
    "directed",
    "betweengroups",
    "learned",
    "isstimulation",
    "isinhibition",
    "consensusstimulation",
    "consensusinhibition",
)
"""The yes-or-no columns of regloom's own tables and of OmniPath's."""
_MOST_COLUMNS = 100
"""That are looked at. No database has nearly as many."""


@dataclass(frozen=True)
class PriorColumns:
    ends: tuple[int, int]
    meanings: dict[str, int]
    """The columns with a value for each edge: `sign`, `coefficient`, `weight`, `level`, and those of `_FLAGS`."""
    sources: tuple[int, ...] = ()
    references: tuple[int, ...] = ()


def find_columns(table: Delimited) -> PriorColumns:
    ends = _ends(table)
    others = [index for index in table.content()[:_MOST_COLUMNS] if index not in ends]
    found = {name: table.find(name) for name in _FLAGS}
    found["level"] = _level(table, ends)
    found["sign"] = sign = _sign(table, ends, others)
    numeric = [index for index in others if index != sign and numbers.all_numbers(table.first_cells(index))]
    sources, references = _headed(table, _SOURCES, others), _references(table, others)
    weight = _weight(table, ends, [index for index in numeric if index not in references])
    found["weight"] = None if weight == sign else weight
    if sign is None:
        signed = _headed(table, _COEFFICIENT, numeric)
        found["coefficient"] = signed[0] if signed and weight not in signed else None
    meanings = {name: index for name, index in found.items() if index is not None}
    return PriorColumns(ends, meanings, sources, references)


def alias_columns(table: Delimited, ends: tuple[int, int]) -> dict[int, int]:
    """The column that gives the gene's name, for the regulator (0) and the target (1), where another was read."""
    found = (
        table.find("(regulator|tf|source)(gene)?symbol|regulatorgenename", besides=ends),
        table.find("target(gene)?symbol", besides=ends),
    )
    return {side: column for side, column in enumerate(found) if column is not None}


def is_regulondb(table: Delimited) -> bool:
    return table.find("regulatedname") is not None or _unheaded_regulondb(table) is not None


def _headed(table: Delimited, pattern: str, among: Sequence[int]) -> tuple[int, ...]:
    return tuple(index for index in among if re.fullmatch(pattern, table.keys[index]))


def _ends(table: Delimited) -> tuple[int, int]:
    """RegulonDB's regulator is a protein, and SCENIC heads its targets 'gene'."""
    regulator = table.find("regulatorname") if table.find("regulatedname") is not None else table.find("tf|regulator")
    target = table.find("regulatedname") or (table.find("gene") if table.find(names.TARGET) is None else None)
    if table.options.pair_columns or regulator is None or target is None:
        return _unheaded_regulondb(table) or pairs.end_columns(table)
    table.settle(pair_columns=(table.headings[regulator], table.headings[target]))
    return regulator, target


def _unheaded_regulondb(table: Delimited) -> tuple[int, int] | None:
    """Releases 10 and 11 put an accession, such as ECK120011190, before each name."""
    if table.has_header or table.options.pair_columns:
        return None
    is_accession = re.compile(r"ECK\d{9}|RDBECOLI\w+").fullmatch
    first_columns = range(min(table.width - 1, 4))
    accessions = [column for column in first_columns if all(map(is_accession, table.first_cells(column)))]
    return (accessions[0] + 1, accessions[1] + 1) if len(accessions) == 2 else None


def _level(table: Delimited, ends: tuple[int, int]) -> int | None:
    column = table.find("confidence|dorothealevel", besides=ends)
    if column is None or not all(re.fullmatch(f"[{LEVELS};, ]*", cell) for cell in table.first_cells(column)):
        return None
    return column


def _sign(table: Delimited, ends: tuple[int, int], others: Sequence[int]) -> int | None:
    if table.options.sign_column:
        return table.named(table.options.sign_column)
    if table.has_header:
        fitting = (*_headed(table, _SIGN, others), *(i for i in _headed(table, SIGN, others) if _holds_signs(table, i)))
    else:  # TRRUST and RegulonDB have the sign straight after the target.
        fitting = tuple(i for i in others if i == max(ends) + 1 and holds_effects(table.first_cells(i)))
    if fitting:
        table.settle(sign_column=table.headings[fitting[0]])
        return fitting[0]
    for index in others:
        cells = table.first_cells(index)
        if holds_effects(cells) and any(effect(cell) for cell in set(cells) - DASHES):
            unused = f"{quoted(table.headings[index])} was not read as the sign, since no heading says that it is one."
            in_words = any(cell.isalpha() and effect(cell) for cell in cells)
            table.tell("column_unused", f"{unused} The option 'sign_column' does that.", warn=in_words)
    return None


def _holds_signs(table: Delimited, column: int) -> bool:
    """Under a heading that could mean other things. There, nothing but dashes means that nothing is known."""
    cells = table.first_cells(column)
    if all(map(is_missing, cells)):
        return is_regulondb(table) or bool(re.search("mode|effect|regulation", table.keys[column]))
    if numbers.all_numbers(cells):  # Kinds of edge may be numbered too.
        return "type" not in table.keys[column] or any(re.match(r"-\d", cell) for cell in cells)
    return 2 * sum(effect(cell) is not None or numbers.is_number(cell) for cell in cells) > len(cells)


def _weight(table: Delimited, ends: tuple[int, int], numeric: Sequence[int]) -> int | None:
    named = table.find(_WEIGHT, besides=ends)
    # A regloom network's scores rank its edges, and are not in proportion to their effects.
    if not table.options.score_column and (named is not None or table.find("selected") is not None):
        return named
    scored = pairs.score_column(table, ends)
    if scored is not None:
        return scored
    if other := _headed(table, _OTHER_WEIGHT, numeric):
        return other[0]
    if len(numeric) == 1 and table.has_header:
        unused = quoted(table.headings[numeric[0]])
        table.tell("column_unused", f"{unused} was not read as a weight. The option 'score_column' does that.")
    return None


def _references(table: Delimited, others: Sequence[int]) -> tuple[int, ...]:
    """Without headings, as in TRRUST, they are known by their seven or eight digits: 22909821;17157788."""
    if table.has_header:
        counts = _headed(table, r"n(um(ber)?)?(of)?(pmid|pubmed)\w*|\w*counts?", others)
        return tuple(index for index in _headed(table, _REFERENCES, others) if index not in counts)
    cites = re.compile(r"\d{7,8}([;,] ?\d{5,8})*").fullmatch
    return tuple(i for i in others if 2 * sum(map(bool, map(cites, table.first_cells(i)))) > len(table.sample))
