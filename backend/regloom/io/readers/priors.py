"""Prior networks: regulators with their known targets, as the databases and other programs write them."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from regloom.core.arrays import Floats, Ints
from regloom.core.errors import InputError
from regloom.core.missing import DASHES
from regloom.core.record import Notice
from regloom.core.regulons import Claims
from regloom.core.words import counted, quoted
from regloom.io import limits
from regloom.io.options import ReadOptions, Separator
from regloom.io.readers import genes, networks, pairs
from regloom.io.readers.edge_words import BOTH, TRUTH, effect, holds_effects
from regloom.io.tables import Columns, Names, Prior
from regloom.io.text import arrow, names, numbers
from regloom.io.text.dates import date_notices
from regloom.io.text.delimited import Delimited, Row
from regloom.io.text.headings import plain
from regloom.io.text.tokenizer import Block, Text

if TYPE_CHECKING:  # It brings pandas, which takes longer to load than most files take to read.
    from regloom.core.network import Network

_SIGN = r"sign|mor|(tf)?mode(ofregulation)?|effect|function|direction|(regulation|interaction)(type)?|regulatoryeffect"
_WEIGHT = r"weight|likelihood|(coex|edge)weight"
_OTHER_WEIGHT = r"strength|value|cor(r|relation)?|rho|coef(ficient)?|beta"
_LEVEL = r"confidence|dorothealevel"
_LEVELS = "ABCDE"
_SCENIC_NAME = re.compile(r"(.+?)(?:_extended)?(?:[ _]?\(([-+])\))?(?: ?\(\d+g\))?")
_SCENIC_TARGET = re.compile(r"""\((?:np\.str_\()?u?['"]([^'"]+)['"]""")
_FAMILIES = {"AP1": r"JUN[BD]?|FOS(B|L[12])?", "NFKB": r"NFKB[12]|REL[AB]?"}
"""CollecTRI's two complexes, which OmniPath lists once for each possible pair of members."""


def read(text: Text, options: ReadOptions) -> Prior:
    if is_scenic(text):
        return _from_regulons(_scenic_regulons(text), "SCENIC")
    if next(iter(text.head.values())).lstrip().startswith("{"):
        return _from_regulons(_json_regulons(text), "JSON")
    table = Delimited(text, options, _is_header)
    if table.width > 2 and (regulons := genes.sets_in_columns(table)):
        return _from_regulons(regulons.items(), "columns")
    if is_gmt(table):
        return _from_regulons(_gmt_regulons(table), "GMT")
    if networks.is_matrix(table):
        return _from_matrix(table)
    return _from_rows(table)


def from_network(network: "Network") -> Prior:
    """A finished network's `prior_rows`. An edge without a direction counts both ways round."""
    pairs = network.edges.both_ways(prior_rows(network))
    claims = _claims(pairs.regulator, pairs.target, network.edges.sign[pairs.row].astype(float))
    identifiers = {"symbol": network.symbols} if any(network.symbols) else {}
    return _prior(network.genes, claims, "regloom network", identifiers=identifiers)


def prior_rows(network: "Network") -> Ints:
    """The selected edges, and those that hold between groups such as cell types."""
    rows = np.flatnonzero(network.edges.selected | network.edges.flag("between_groups"))
    if not len(rows):
        raise InputError("The network has no selected edge, so it cannot serve as a prior.")
    return rows


def is_scenic(text: Text) -> bool:
    """pySCENIC's table of enriched motifs has three rows of headings."""
    return any("TargetGenes" in line and "RankAtMax" in line for line in list(text.head.values())[:2])


def is_database(table: Delimited) -> bool:
    """Whether the headings are those of CollecTRI, DoRothEA or OmniPath, which no other kind of file has."""
    return table.find(names.TARGET) is not None and table.find("mor|tfmode|isstimulation|signdecision") is not None


def _is_header(row: Row, below: Sequence[Row]) -> bool:
    return pairs.is_header(row, below) or any(re.fullmatch(_SIGN, plain(cell)) for cell in row[2:3])


def _claims(regulator: Ints, target: Ints, sign: Floats, strength: Floats | None = None) -> Claims:
    strength = np.ones(len(sign)) if strength is None else strength
    return Claims(regulator, target, strength.astype(np.float32), sign > 0, (sign < 0) | (sign == BOTH))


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
    """A regulon's name may end as SCENIC's do, in (+), (-), _extended or its size."""
    number: dict[str, int] = {}
    regulators: list[int] = []
    targets: list[int] = []
    signs: list[float] = []
    for name, members in regulons:
        found = _SCENIC_NAME.fullmatch(name)
        if found is None:
            continue
        added = [number.setdefault(member, len(number)) for member in members if member]
        targets += added
        regulators += [number.setdefault(found[1], len(number))] * len(added)
        signs += [{"+": 1.0, "-": -1.0}.get(found[2], 0.0)] * len(added)
        limits.check_count(len(targets), limits.MAX_ROWS, "edges")
    regulator, target = np.array([regulators, targets], dtype=np.int32)
    return _prior(tuple(number), _claims(regulator, target, np.array(signs)), format_)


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
    if table.options.header or table.options.pair_columns or not genes.is_gmt(table):
        return False
    dashes_describe = table.width > 3 and set(table.first_cells(1)) <= DASHES and genes.is_ragged(table)
    if dashes_describe or genes.long_lists(table):
        return True
    headed = table.find(names.REGULATOR, names.FIRST_END) is not None and table.find(names.TARGET, "gene") is not None
    relation = table.width > 2 and any(holds_effects(table.first_cells(column)) for column in (1, 2))
    filled = table.width > 2 and any(table.first_cells(1)) and any(table.first_cells(2))
    firsts = table.first_cells(0)
    numeric = table.width <= 4 and table.width > 2 and numbers.all_numbers(table.first_cells(2))
    return not (headed or (relation and filled) or pairs.is_sif(table) or numeric or len(set(firsts)) < len(firsts) / 2)


def _gmt_regulons(table: Delimited) -> Iterator[tuple[str, Iterable[str]]]:
    for name, description, *cells in (row for row in table.rows(min(table.text.head)) if len(row) > 2):
        members = [cell.split(",")[0] for cell in cells]  # Enrichr writes a weight after each gene.
        if description.startswith("repressed="):  # As we write it.
            repressed = set(description.removeprefix("repressed=").split(";"))
            yield f"{name}(+)", [member for member in members if member not in repressed]
            yield f"{name}(-)", [member for member in members if member in repressed]
        else:
            yield name, members


def _from_matrix(table: Delimited) -> Prior:
    listed = networks.read_matrix(table, "columns")
    number: dict[str, int] = {}
    regulator, target = (
        np.array([number.setdefault(name, len(number)) for name in end], dtype=np.int32)
        for end in (listed.regulators, listed.targets)
    )
    weight = listed.columns["score"]
    sign = np.sign(weight) * (weight < 0).any()
    prior = _prior(tuple(number), _claims(regulator, target, sign, np.abs(weight)), "matrix", listed.notices)
    return replace(prior, understood=listed.understood)


def _ends(table: Delimited) -> tuple[int, int]:
    """RegulonDB's regulator is a protein, and SCENIC heads its targets 'gene'."""
    regulator = table.find("regulatorname") if table.find("regulatedname") is not None else table.find("tf|regulator")
    target = table.find("regulatedname") or (table.find("gene") if table.find(names.TARGET) is None else None)
    if table.options.pair_columns or regulator is None or target is None:
        return _unheaded_regulondb(table) or pairs.end_columns(table)
    table.settle(pair_columns=(table.headings[regulator], table.headings[target]))
    return regulator, target


def _unheaded_regulondb(table: Delimited) -> tuple[int, int] | None:
    """Releases 10 and 11 put an accession before each name."""
    is_accession = re.compile(r"ECK\d{9}|RDBECOLI\w+").fullmatch
    accessions = [
        column for column in range(min(table.width - 1, 4)) if all(map(is_accession, table.first_cells(column)))
    ]
    unnamed = not table.has_header and not table.options.pair_columns
    return (accessions[0] + 1, accessions[1] + 1) if unnamed and len(accessions) == 2 else None


def _meanings(table: Delimited, ends: tuple[int, int]) -> dict[str, int]:
    """The columns that say something of an edge, by what they say."""
    others = [index for index in table.content()[:100] if index not in ends]
    found = {
        "sign": table.find(_SIGN, besides=ends),
        "level": table.find(_LEVEL, besides=ends),
        "weight": table.find(_WEIGHT, besides=ends),
        **{name: table.find(name) for name in ("selected", "directed", "isstimulation", "isinhibition")},
        **{name: table.find(name) for name in ("betweengroups", "consensusstimulation", "consensusinhibition")},
    }
    if found["level"] is not None and not all(re.fullmatch("[A-E;, ]*", c) for c in table.first_cells(found["level"])):
        found["level"] = None
    if found["sign"] is not None and not re.fullmatch("sign|mor", table.keys[found["sign"]]):
        cells = table.first_cells(found["sign"])
        known = sum(effect(cell) is not None or numbers.is_number(cell) for cell in cells)
        found["sign"] = found["sign"] if 2 * known > len(cells) else None
    if found["sign"] is None:
        found["sign"] = next((index for index in others if holds_effects(table.first_cells(index))), None)
    # A regloom network's scores rank its edges, and are not in proportion to their effects.
    if table.options.score_column or (found["weight"] is None and found["selected"] is None):
        found["weight"] = pairs.score_column(table, ends)
        if found["weight"] is None:
            numeric = [index for index in others if index != found["sign"] and _numeric(table, index)]
            found["weight"] = next((i for i in numeric if re.fullmatch(_OTHER_WEIGHT, table.keys[i])), None)
            if found["weight"] is None and len(numeric) == 1 and table.has_header:
                unused = quoted(table.headings[numeric[0]])
                table.tell("column_unused", f"{unused} was not read as a weight. The option 'score_column' does that.")
    if found["weight"] == found["sign"]:
        found["weight"] = None
    return {name: index for name, index in found.items() if index is not None}


def _values(table: Delimited, block: Block, meaning: str, column: int, decimal: numbers.Decimal) -> Floats:
    if meaning == "weight" or (
        meaning == "sign" and not any(map(effect, table.first_cells(column))) and _numeric(table, column)
    ):
        return table.numbers(block, [column], decimal)[:, 0]
    cells, places = arrow.distinct(block.take([column]))
    if meaning == "level":
        values = [1 / (1 + min((_LEVELS.index(c) for c in cell if c in _LEVELS), default=0)) for cell in cells]
    elif meaning == "sign":
        effects = [
            float(np.sign(float(cell))) if re.fullmatch(r"[-+]?\d+(\.\d*)?", cell) else effect(cell) for cell in cells
        ]
        if None in effects:
            row = int(np.argmax(places == effects.index(None)))
            raise InputError(
                f"Line {block.lines[row]:,}, column {quoted(table.headings[column])}: {quoted(cells[places[row]])} is "
                "not a sign. Write 1 or -1, + or -, activation or repression, or leave the cell empty."
            )
        values = [sign or 0.0 for sign in effects]
    else:
        values = [TRUTH.get(cell.lower(), float(cell in ("1", "1.0"))) for cell in cells]
    return np.array(values)[places]


def _numeric(table: Delimited, column: int) -> bool:
    return numbers.all_numbers(table.first_cells(column))


def _from_rows(table: Delimited) -> Prior:
    if pairs.is_sif(table) or (not table.has_header and table.width == 3 and holds_effects(table.first_cells(1))):
        ends, blocks = (0, 2), pairs.sif_blocks(table)
        meanings = {"sign": 1} if holds_effects(table.first_cells(1)) else {}
    else:
        ends, blocks = _ends(table), table.blocks(limits.MAX_ROWS)
        meanings = _meanings(table, ends)
    if "weight" in meanings:
        table.settle(score_column=table.headings[meanings["weight"]])
    aliases = _alias_columns(table, ends)
    decimal = table.decimal([index for name, index in meanings.items() if name in ("sign", "weight")])
    numbering, other_names = pairs.Numbering(), pairs.Numbering()
    codes: list[Ints] = []
    alias_of: dict[int, int] = {}
    parts: dict[str, list[Floats]] = {meaning: [] for meaning in meanings}
    for block in blocks:
        codes.append(np.column_stack([numbering(block.take([end])) for end in ends]))
        for side, column in aliases.items():
            named, firsts = np.unique(codes[-1][:, side], return_index=True)
            alias_of |= zip(named.tolist(), other_names(block.take([column]))[firsts].tolist(), strict=True)
        for meaning, column in meanings.items():
            parts[meaning].append(_values(table, block, meaning, column, decimal))
    written = tuple(map(networks.unguarded, numbering.numbers))
    columns = {meaning: np.concatenate(part) for meaning, part in parts.items()}
    if "sign" in columns and _numeric(table, meanings["sign"]):
        columns["sign"] = np.clip(np.nan_to_num(columns["sign"]), -1, 1)
    claims = _row_claims(table, np.concatenate(codes), columns, numbering.numbers.get("", -1))
    format_ = _format(table, meanings)
    if format_ == "OmniPath":
        written, claims = _with_families(written, claims)
    others = tuple(other_names.numbers)
    identifiers = {"symbol": tuple(others[alias_of[code]] if code in alias_of else "" for code in range(len(written)))}
    prior = _prior(written, claims, format_, table.notices, identifiers if aliases else None)
    return replace(prior, understood=table.options, choices=table.choices)


def _alias_columns(table: Delimited, ends: tuple[int, int]) -> dict[int, int]:
    """The column that gives the gene's name, for the regulator (0) and the target (1), where another was read."""
    found = (
        table.find("(regulator|tf|source)(gene)?symbol|regulatorgenename", besides=ends),
        table.find("target(gene)?symbol", besides=ends),
    )
    return {side: column for side, column in enumerate(found) if column is not None}


def _row_claims(table: Delimited, ends: Ints, columns: Mapping[str, Floats], unnamed: int) -> Claims:
    ones = np.ones(len(ends))
    written = columns.get("weight", ones)
    # An edge without a weight is a usual one, of unknown sign.
    given = np.abs(written[np.abs(written) > 0])
    weight = np.nan_to_num(written, nan=float(np.median(given)) if len(given) else 1.0)
    sign = columns.get("sign", np.sign(np.nan_to_num(written)) * (weight < 0).any())
    if "isstimulation" in columns and "isinhibition" in columns:
        up, down = columns["isstimulation"], columns["isinhibition"]
        agreed = columns.get("consensusstimulation", ones) - columns.get("consensusinhibition", ones)
        sign = np.where(up * down > 0, np.where(agreed == 0, BOTH, agreed), up - down)
    # A mode between -1 and 1, as in VIPER's regulons, also says how sure the sign is.
    graded = np.where((sign == 0) | (sign == BOTH), 1, np.abs(sign))
    strength = np.abs(weight) * graded
    if "level" in columns and np.isin(strength, (0, 1)).all():
        strength = strength * columns["level"]
        table.tell("confidence_levels", "Edges are weighted by their confidence: A 1, B 1/2, C 1/3, D 1/4 and E 1/5.")
    keep = pairs.both_named(table, ends, unnamed)
    if (absent := keep & (strength.astype(np.float32) == 0)).any():
        table.tell(
            "non_edges", f"{counted(int(absent.sum()), 'row')} with a weight of 0 name pairs that are not edges."
        )
    keep &= ~absent
    if "selected" in columns:
        keep &= columns["selected"] + columns.get("betweengroups", 0) > 0
        if not keep.any():
            raise InputError("It is a network with no selected edge, so it cannot serve as a prior.")
        which = "are selected or hold between groups" if "betweengroups" in columns else "are selected"
        table.tell("selected_edges", f"Of {counted(len(keep), 'edge')}, the {keep.sum():,} that {which} are used.")
    claims = _claims(ends[:, 0], ends[:, 1], sign, np.minimum(strength, 1e30)).take(keep)
    back = claims.take(columns.get("directed", ones)[keep] == 0)
    return Claims.stacked([claims, replace(back, regulator=back.target, target=back.regulator)])


def _format(table: Delimited, meanings: Mapping[str, int]) -> str:
    known = {
        "regloom network": "selected" in meanings,
        "OmniPath": "isstimulation" in meanings,
        "DoRothEA": "level" in meanings,
        "RegulonDB": table.find("regulatedname") is not None or _unheaded_regulondb(table) is not None,
        "CollecTRI": table.find("signdecision") is not None,
    }
    return next((name for name, fits in known.items() if fits), "pairs")


def _with_families(written: Names, claims: Claims) -> tuple[Names, Claims]:
    """Join the dimers of a family, such as FOS_JUN and JUN_JUNB, into one regulator."""
    number = {name: code for code, name in enumerate(written)}
    renamed = np.arange(len(written), dtype=np.int32)
    for code, name in enumerate(written):
        for family, member in _FAMILIES.items():
            if re.fullmatch(f"({member})(_({member}))+", name, re.IGNORECASE):
                renamed[code] = number.setdefault(family, len(number))
    return tuple(number), replace(claims, regulator=renamed[claims.regulator])
