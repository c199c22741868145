"""Prior networks: regulators with their known targets, as the databases and other programs write them."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from regloom.core.arrays import Ints
from regloom.core.errors import InputError
from regloom.core.missing import DASHES
from regloom.core.record import Notice
from regloom.core.regulons import GMT_KNOWN, GMT_REPRESSED, Claims, LearnedFrom
from regloom.core.words import counted, quoted
from regloom.io import limits
from regloom.io.options import ReadOptions, Separator
from regloom.io.readers import genes, networks, pairs
from regloom.io.readers.edge_words import holds_effects
from regloom.io.readers.prior_columns import SIGN
from regloom.io.readers.prior_table import claims_of, read_rows
from regloom.io.tables import Columns, Prior
from regloom.io.text import names, numbers
from regloom.io.text.dates import date_notices
from regloom.io.text.delimited import Delimited, Row
from regloom.io.text.headings import plain
from regloom.io.text.tokenizer import Text

if TYPE_CHECKING:  # It brings pandas, which takes longer to load than most files take to read.
    from regloom.core.network import Network

_SCENIC_NAME = re.compile(r"(.+?)(?:_extended)?(?:[ _]?\(([-+])\))?(?: ?\(\d+g\))?")
"""As in 'SOX2(+)' or 'SOX2_extended (25g)'."""
_SCENIC_TARGET = re.compile(r"""\((?:np\.str_\()?u?['"]([^'"]+)['"]""")
"""The name in ('TERT', 0.8) or (np.str_('TERT'), 0.8)."""


def read(text: Text, options: ReadOptions) -> Prior:
    if is_scenic(text):
        return _from_regulons(_scenic_regulons(text), "SCENIC")
    if next(iter(text.head.values())).lstrip().startswith("{"):
        return _from_regulons(_json_regulons(text), "JSON")
    table = Delimited(text, options, is_header)
    if table.width > 2 and (regulons := genes.sets_in_columns(table)):
        return _from_regulons(regulons.items(), "columns")
    if is_gmt(table):
        return _from_gmt(table)
    if networks.is_matrix(table):
        return _from_matrix(table)
    return _from_rows(table)


def from_network(network: "Network", quantiles: tuple[float, ...] = ()) -> Prior:
    """A finished network's `prior_rows`. An edge without a direction counts both ways round."""
    pairs = network.edges.both_ways(prior_rows(network))
    claims = claims_of(pairs.regulator, pairs.target, network.edges.sign[pairs.row].astype(float))
    identifiers = {"symbol": network.symbols} if any(network.symbols) else {}
    prior = _prior(network.genes, claims, "regloom network", identifiers=identifiers)
    return replace(prior, learned_by="regloom", learned_from=LearnedFrom.of(network.record, quantiles))


def prior_rows(network: "Network") -> Ints:
    """The selected edges, and those that hold between groups such as cell types."""
    edges = network.edges
    # An activity run also links its regulators to pathways and to each other, without a direction.
    regulates = edges.directed | ("activity" not in edges.extra)
    rows = np.flatnonzero((edges.selected | edges.flag("between_groups")) & regulates)
    if not len(rows):
        raise InputError("The network has no selected edge, so it cannot serve as a prior.")
    return rows


def is_scenic(text: Text) -> bool:
    """pySCENIC's table of enriched motifs has three rows of headings."""
    return any("TargetGenes" in line and "RankAtMax" in line for line in list(text.head.values())[:2])


def is_database(table: Delimited) -> bool:
    """Whether the headings are those of CollecTRI, DoRothEA or OmniPath, which no other kind of file has."""
    return table.find(names.TARGET) is not None and table.find("mor|tfmode|isstimulation|signdecision") is not None


def is_header(row: Row, below: Sequence[Row]) -> bool:
    """The first set of a GMT file may hold a gene that reads as a heading, as MT-TF does."""
    if genes.are_long_lists([row]) and genes.are_long_lists([row, *below]):
        return False
    return pairs.is_header(row, below) or any(re.fullmatch(SIGN, plain(cell)) for cell in row[2:3])


def _prior(
    written: Sequence[str],
    claims: Claims,
    format_: str,
    notices: Iterable[Notice] = (),
    identifiers: Columns | None = None,
) -> Prior:
    """With each pair once, and only the names that an edge uses."""
    if not len(claims):
        raise InputError("It holds no edge from a regulator to a target.")
    edges = claims.distinct()
    told = list(notices)
    if repeats := len(claims) - len(edges):
        message = f"{counted(repeats, 'repeated edge')} counted once, with the sign that most of the rows give."
        told.append(Notice(code="repeated_edges", message=message))
    if both := int(edges.both_ways.sum()):
        message = f"{counted(both, 'edge')} said to activate as often as to repress, and so left out of activities."
        told.append(Notice(code="conflicting_signs", message=message))
    if unsigned := int((~edges.activates & ~edges.represses).sum()):
        message = f"{counted(unsigned, 'edge')} of {len(edges):,} without a sign, and taken to activate."
        told.append(Notice(code="unsigned_edges", message=message))
    used = np.zeros(len(written), dtype=bool)
    used[edges.regulator] = used[edges.target] = True
    place, rows = np.cumsum(used, dtype=np.int32) - 1, np.flatnonzero(used).tolist()
    kept = tuple(written[row] for row in rows)
    return Prior(
        kept,
        replace(edges, regulator=place[edges.regulator], target=place[edges.target]),
        format_,
        {column: tuple(cells[row] for row in rows) for column, cells in (identifiers or {}).items()},
        (*told, *date_notices(kept)),
    )


def _from_regulons(regulons: Iterable[tuple[str, Iterable[str]]], format_: str) -> Prior:
    """A regulon's name may end as SCENIC's do, in (+), (-), _extended or its size. If most do, they are its."""
    number: dict[str, int] = {}
    regulators: list[int] = []
    targets: list[int] = []
    signs: list[float] = []
    marked = []
    for name, members in regulons:
        found = _SCENIC_NAME.fullmatch(name)
        if found is None:
            continue
        marked.append(found[1] != name)
        added = [number.setdefault(member, len(number)) for member in members if member]
        targets += added
        regulators += [number.setdefault(found[1], len(number))] * len(added)
        signs += [{"+": 1.0, "-": -1.0}.get(found[2], 0.0)] * len(added)
        limits.check_count(len(targets), limits.MAX_ROWS, "edges")
    regulator, target = np.array([regulators, targets], dtype=np.int32)
    prior = _prior(tuple(number), claims_of(regulator, target, np.array(signs)), format_)
    return replace(prior, learned_by="SCENIC" if 2 * sum(marked) > len(marked) else "")


def _scenic_regulons(text: Text) -> Iterator[tuple[str, Iterable[str]]]:
    """A regulon is the union of the targets of its motifs."""
    separator: Separator = "tab" if "\t" in next(iter(text.head.values())) else "comma"
    regulons: dict[str, dict[str, None]] = {}
    for block in text.blocks(separator):
        for row in map(block.row, range(len(block))):
            if listed := next((cell for cell in reversed(row) if cell.startswith("[(")), ""):
                name = row[0] + ("(-)" if any("'repressing'" in cell for cell in row) else "(+)")
                regulons.setdefault(name, {}).update(dict.fromkeys(_SCENIC_TARGET.findall(listed)))
    yield from regulons.items()


def _json_regulons(text: Text) -> Iterator[tuple[str, Iterable[str]]]:
    try:
        regulons = json.loads(text.whole(limits.MAX_WORKBOOK_BYTES))
    except (ValueError, RecursionError) as error:
        raise InputError(f"It starts like JSON, but is not ({error}).") from None
    for name, members in regulons.items():
        if not isinstance(members, list | dict) or not all(isinstance(member, str) for member in members):
            raise InputError(
                f"A prior in JSON gives each regulator a list of targets, but {quoted(name)} has none. "
                "Give a network as its edge table."
            )
        yield name, members


def is_gmt(table: Delimited) -> bool:
    """Rows of regulator, target, sign and evidence look like short sets, but for what is in their third column."""
    if table.options.header or table.options.pair_columns or table.options.sign_column or not genes.is_gmt(table):
        return False
    dashes_describe = table.width > 3 and set(table.first_cells(1)) <= DASHES and genes.is_ragged(table)
    if dashes_describe or genes.long_lists(table):
        return True
    return not _is_table_of_edges(table)


def _is_table_of_edges(table: Delimited) -> bool:
    headed = table.find(names.REGULATOR, names.FIRST_END) is not None and table.find(names.TARGET, "gene") is not None
    after_first = [table.first_cells(column) for column in (1, 2) if table.width > 2]
    signed = any(map(holds_effects, after_first)) and all(map(any, after_first))
    weighted = 2 < table.width <= 4 and numbers.all_numbers(table.first_cells(2))
    firsts = table.first_cells(0)
    return headed or signed or weighted or pairs.is_sif(table) or len(set(firsts)) < len(firsts) / 2


def _from_gmt(table: Delimited) -> Prior:
    regulons: list[tuple[str, list[str]]] = []
    ours = learned = False
    for name, description, *cells in (row for row in table.rows(min(table.text.head)) if len(row) > 2):
        members = [cell.split(",")[0] for cell in cells]  # Enrichr writes a weight after each gene.
        if description.startswith(GMT_REPRESSED):
            ours = True
            learned |= not description.endswith(GMT_KNOWN)
            repressed = set(description.removeprefix(GMT_REPRESSED).removesuffix(GMT_KNOWN).split(";"))
            regulons.append((f"{name}(+)", [member for member in members if member not in repressed]))
            regulons.append((f"{name}(-)", [member for member in members if member in repressed]))
        else:
            regulons.append((name, members))
    prior = _from_regulons(regulons, "GMT")
    return replace(prior, learned_by="regloom" if learned else "") if ours else prior


def _from_rows(table: Delimited) -> Prior:
    rows = read_rows(table)
    prior = _prior(rows.names, rows.claims, rows.format, table.notices, rows.identifiers)
    return replace(prior, learned_by=rows.learned_by, understood=table.options, choices=table.choices)


def _from_matrix(table: Delimited) -> Prior:
    listed = networks.read_matrix(table, "columns")
    number: dict[str, int] = {}
    regulator, target = (
        np.array([number.setdefault(name, len(number)) for name in end], dtype=np.int32)
        for end in (listed.regulators, listed.targets)
    )
    weight = listed.columns["score"]
    sign = np.sign(weight) * (weight < 0).any()
    prior = _prior(tuple(number), claims_of(regulator, target, sign, np.abs(weight)), "matrix", listed.notices)
    return replace(prior, understood=listed.understood)
