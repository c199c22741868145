"""A prior with a row for each edge, as most databases serve one."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

import numpy as np
import pyarrow.compute as pc

from regloom.core.arrays import Bools, Floats, Ints
from regloom.core.citations import Citations
from regloom.core.errors import InputError
from regloom.core.missing import is_missing
from regloom.core.regulons import INTERACTIONS, Claims
from regloom.core.words import counted, quoted
from regloom.io import limits
from regloom.io.readers import networks, pairs
from regloom.io.readers.edge_words import BOTH, TRUTH, effect, holds_effects
from regloom.io.readers.prior_columns import LEVELS, PriorColumns, alias_columns, find_columns, is_regulondb
from regloom.io.tables import Columns, Names
from regloom.io.text import arrow, numbers
from regloom.io.text.delimited import Delimited
from regloom.io.text.tokenizer import Block

_FAMILIES = {"AP1": r"JUN[BD]?|FOS(B|L[12])?", "NFKB": r"NFKB[12]|REL[AB]?"}
"""CollecTRI's two complexes, which OmniPath lists once for each possible pair of members."""
_LARGEST_STRENGTH = 1e30
"""Strengths are held in single precision, and summed."""


@dataclass(frozen=True)
class PriorRows:
    """The edges as the file lists them, repeats included."""

    names: Names
    claims: Claims
    format: str
    identifiers: Columns
    learned_by: str


def claims_of(regulator: Ints, target: Ints, sign: Floats, strength: Floats | None = None) -> Claims:
    """From signs of 1, -1, 0 for unknown, or `BOTH`."""
    strength = np.ones(len(sign)) if strength is None else strength
    return Claims(regulator, target, strength.astype(np.float32), sign > 0, (sign < 0) | (sign == BOTH))


def read_rows(table: Delimited) -> PriorRows:
    columns, blocks = _columns_and_blocks(table)
    meanings = columns.meanings
    if "weight" in meanings:
        table.settle(score_column=table.headings[meanings["weight"]])
    decimal = table.decimal([index for name, index in meanings.items() if name in ("sign", "weight", "coefficient")])
    ends, citations = _Ends(table, columns.ends), _CitationReader(columns)
    parts: dict[str, list[Floats]] = {meaning: [] for meaning in meanings}
    for block in blocks:
        ends.add(block)
        citations.add(block)
        for meaning, column in meanings.items():
            parts[meaning].append(_values(table, block, meaning, column, decimal))
    values = {meaning: np.concatenate(part) for meaning, part in parts.items()}
    if "sign" in values and _is_numeric(table, meanings["sign"]):
        values["sign"] = np.clip(np.nan_to_num(values["sign"]), -1, 1)
    codes, format_ = ends.codes(families="isstimulation" in meanings), _format(table, meanings)
    sign = _signs(values, len(codes))
    claims = claims_of(codes[:, 0], codes[:, 1], sign, _strengths(table, values, sign))
    keep = _used(table, values, pairs.both_named(table, codes, ends.numbering.numbers.get("", -1)), claims)
    claims = replace(claims, citations=citations.read()).take(keep)
    if "directed" in values:
        back = claims.take(values["directed"][keep] == 0)
        claims = Claims.stacked([claims, replace(back, regulator=back.target, target=back.regulator)])
    return PriorRows(ends.names(), claims, format_, ends.identifiers(), _learned_by(table, values))


def _columns_and_blocks(table: Delimited) -> tuple[PriorColumns, Iterable[Block]]:
    sign_between = table.width > 2 and holds_effects(table.first_cells(1))
    if pairs.is_sif(table) or (not table.has_header and table.width == 3 and sign_between):
        return PriorColumns((0, 2), {"sign": 1} if sign_between else {}), pairs.sif_blocks(table)
    return find_columns(table), table.blocks(limits.MAX_ROWS)


class _Ends:
    """Numbers the regulator and the target of each row, and keeps their other names."""

    def __init__(self, table: Delimited, columns: tuple[int, int]) -> None:
        self.numbering = pairs.Numbering()
        self._columns, self._aliases = columns, alias_columns(table, columns)
        self._accessions = table.find("source", besides=columns)
        self._alias_numbering = pairs.Numbering()
        self._alias_of: dict[int, int] = {}
        self._codes: list[Ints] = []
        self._of_complex: list[Bools] = []

    def add(self, block: Block) -> None:
        codes = np.column_stack([self.numbering(block.take([column])) for column in self._columns])
        self._codes.append(codes)
        for side, column in self._aliases.items():
            named, firsts = np.unique(codes[:, side], return_index=True)
            aliases = self._alias_numbering(block.take([column]))[firsts]
            self._alias_of |= zip(named.tolist(), aliases.tolist(), strict=True)
        if self._accessions is not None:
            self._of_complex.append(arrow.booleans(pc.starts_with(block.take([self._accessions]), "COMPLEX:")))

    def codes(self, *, families: bool) -> Ints:
        """(n_rows, 2). With `families`, the dimers of a family, such as FOS_JUN and JUN_JUNB, are one regulator.

        OmniPath gives a homodimer its member's symbol, so only an accession such as COMPLEX:P05412 tells it from JUN.
        """
        codes, number = np.concatenate(self._codes), self.numbering.numbers
        of_complex = np.concatenate(self._of_complex) if self._of_complex else np.zeros(len(codes), dtype=bool)
        for family, member in _FAMILIES.items() if families or of_complex.any() else ():
            is_made_of_members = re.compile(f"({member})(_({member}))*", re.IGNORECASE).fullmatch
            members = {code: name for name, code in number.items() if is_made_of_members(name)}
            dimers = np.isin(codes[:, 0], [code for code, name in members.items() if "_" in name])
            dimers |= of_complex & np.isin(codes[:, 0], list(members))
            codes[dimers, 0] = number.setdefault(family, len(number))
        return codes

    def names(self) -> Names:
        return tuple(map(networks.unguarded, self.numbering.numbers))

    def identifiers(self) -> Columns:
        if not self._aliases:
            return {}
        aliases = (*self._alias_numbering.numbers, "")
        return {"symbol": tuple(aliases[self._alias_of.get(code, -1)] for code in self.numbering.numbers.values())}


class _CitationReader:
    """Numbers the different combinations of sources and references, which are far fewer than a large file's rows."""

    def __init__(self, columns: PriorColumns) -> None:
        self._columns, self._n_sources = (*columns.sources, *columns.references), len(columns.sources)
        self._numbering = pairs.Numbering(limits.MAX_ROWS)
        self._codes: list[Ints] = []

    def add(self, block: Block) -> None:
        if self._columns:
            cells = [block.take([column]) for column in self._columns]
            self._codes.append(self._numbering(pc.binary_join_element_wise(*cells, arrow.strings(["\0"])[0])))

    def read(self) -> Citations | None:
        if not self._columns:
            return None
        rows = (joined.split("\0") for joined in self._numbering.numbers)
        texts = tuple(Citations.text(cells[: self._n_sources], cells[self._n_sources :]) for cells in rows)
        return Citations(texts, np.concatenate(self._codes))


def _is_numeric(table: Delimited, column: int) -> bool:
    return numbers.all_numbers(table.first_cells(column))


def _values(table: Delimited, block: Block, meaning: str, column: int, decimal: numbers.Decimal) -> Floats:
    if meaning in ("weight", "coefficient") or (meaning == "sign" and _is_numeric(table, column)):
        return table.numbers(block, [column], decimal)[:, 0]
    cells, places = arrow.distinct(block.take([column]))
    if meaning == "level":
        best = [min((LEVELS.index(letter) for letter in cell if letter in LEVELS), default=0) for cell in cells]
        return np.asarray(1 / (1 + np.array(best, dtype=float)[places]))
    if meaning != "sign":
        return np.array([TRUTH.get(cell.lower(), float(cell in ("1", "1.0"))) for cell in cells])[places]
    signs = _written_signs(cells, table.first_cells(column))
    if None in signs:
        row = int(np.argmax(places == signs.index(None)))
        raise InputError(
            f"Line {block.lines[row]:,}, column {quoted(table.headings[column])}: {quoted(cells[places[row]])} is "
            "not a sign. Write 1 or -1, + or -, activation or repression, or leave the cell empty."
        )
    return np.array(signs, dtype=float)[places]


def _written_signs(cells: Sequence[str], first_cells: Sequence[str]) -> list[float | None]:
    """None for a cell that is no sign. Among words such as Activation, and with no +, a dash stands for nothing."""
    in_words = "+" not in first_cells and any(cell.isalpha() and effect(cell) for cell in first_cells)

    def sign(cell: str) -> float | None:
        if re.fullmatch(r"[-+]?\d+(\.\d*)?", cell):
            return float(np.sign(float(cell)))
        return 0.0 if is_missing(cell) and (cell != "-" or in_words) else effect(cell)

    return list(map(sign, cells))


def _signs(values: Mapping[str, Floats], n_rows: int) -> Floats:
    if "isstimulation" in values and "isinhibition" in values:
        up, down = values["isstimulation"], values["isinhibition"]
        agreed = values.get("consensusstimulation", np.ones(n_rows)) - values.get("consensusinhibition", 1)
        return np.where(up * down > 0, np.where(agreed == 0, BOTH, agreed), up - down)
    if "sign" in values:
        return values["sign"]
    for meaning in ("weight", "coefficient"):
        # Weights that are all positive say nothing of the sign.
        if meaning in values and (values[meaning] < 0).any():
            return np.asarray(np.sign(np.nan_to_num(values[meaning])))
    return np.zeros(n_rows)


def _strengths(table: Delimited, values: Mapping[str, Floats], sign: Floats) -> Floats:
    weight = np.abs(values.get("weight", np.ones(len(sign))))
    given = weight[weight > 0]
    weight = np.nan_to_num(weight, nan=float(np.median(given)) if len(given) else 1.0)  # A usual one where missing.
    # A mode between -1 and 1, as in VIPER's regulons, also says how sure the sign is.
    strength = weight * np.where((sign == 0) | (sign == BOTH), 1, np.abs(sign))
    if "level" in values and np.isin(strength, (0, 1)).all():
        strength = strength * values["level"]
        table.tell("confidence_levels", "Edges are weighted by their confidence: A 1, B 1/2, C 1/3, D 1/4 and E 1/5.")
    return np.asarray(np.minimum(strength, _LARGEST_STRENGTH))


def _used(table: Delimited, values: Mapping[str, Floats], named: Bools, claims: Claims) -> Bools:
    """The rows that are edges: those with a weight, and of a regloom network those that it selected."""
    keep: Bools = named & (claims.strength != 0)
    if absent := int(named.sum() - keep.sum()):
        table.tell("non_edges", f"{counted(absent, 'row')} with a weight of 0 name pairs that are not edges.")
    if "selected" in values:
        keep &= values["selected"] + values.get("betweengroups", 0) > 0
        if "directed" in values and table.find("activity") is not None:  # Its links to pathways are no targets.
            keep &= values["directed"] > 0
        if not keep.any():
            raise InputError("It is a network with no selected edge, so it cannot serve as a prior.")
        which = "are selected or hold between groups" if "betweengroups" in values else "are selected"
        table.tell("selected_edges", f"Of {counted(len(keep), 'edge')}, the {keep.sum():,} that {which} are used.")
    return keep


def _format(table: Delimited, meanings: Mapping[str, int]) -> str:
    known = {
        "regloom network": "selected" in meanings,
        "OmniPath": "isstimulation" in meanings,
        "DoRothEA": "level" in meanings,
        "RegulonDB": is_regulondb(table),
        "CollecTRI": table.find("signdecision") is not None,
        "TFLink": table.find("tftflinkortho") is not None,
        "CellOracle": table.find("coefabs") is not None,
    }
    return next((name for name, fits in known.items() if fits), "pairs")


def _learned_by(table: Delimited, values: Mapping[str, Floats]) -> str:
    """The program whose headings these are, if it infers edges from expression."""
    # An edge table is still ours after someone has kept its selected rows and dropped that column.
    our_columns = {"score", "sign", "directed", "pvalue", "qvalue", "stability"}.intersection(table.keys)
    is_ours = "selected" in values or (table.keys[:2] == ["regulator", "target"] and len(our_columns) > 2)
    like_our_sif = _is_like_our_sif(table)
    programs = {
        "regloom": is_ours or (like_our_sif and _is_in_no_order(table)) or bool(np.any(values.get("learned", 0))),
        "regloom or another tool that writes SIF": like_our_sif,
        "GRNBoost2": table.find("importance") is not None,
        "GENIE3": table.find("regulatorygene") is not None,
        "CellOracle": table.find("coefabs") is not None,
        "Inferelator": table.find("combinedconfidences") is not None,
    }
    return next((name for name, fits in programs.items() if fits), "")


def _is_like_our_sif(table: Delimited) -> bool:
    """SIF has no place for its origin, and curated networks use these words too."""
    return table.width == 3 and pairs.is_sif(table) and set(table.first_cells(1)) <= set(INTERACTIONS)


def _is_in_no_order(table: Delimited) -> bool:
    """Whether neither end's rows stand together. Ours go by score, and a curated list goes gene by gene."""
    ends = (table.first_cells(column) for column in (0, 2))
    return all(len(list(groupby(names))) > len(set(names)) for names in ends)
