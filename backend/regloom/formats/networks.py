"""Networks from elsewhere: known references and ranked predictions, as lists of edges or as matrices."""

import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pyarrow.compute as pc

from regloom.core.arrays import Floats
from regloom.core.errors import InputError
from regloom.core.record import Notice
from regloom.formats import expression, limits, names, numbers, pairs
from regloom.formats.delimited import Delimited
from regloom.formats.options import ReadOptions
from regloom.formats.tables import EdgeList, Names, Reference
from regloom.formats.text import Block, Text
from regloom.formats.wording import counted, listed, plain, quoted

_TRUTH = {"true": 1.0, "yes": 1.0, "false": 0.0, "no": 0.0}
_SIGNS = {"+": 1.0, "activation": 1.0, "-": -1.0, "repression": -1.0, "inhibition": -1.0}
_P_VALUE = r"p(val|value)?|q(val|value)|fdr|padj"


def read_edges(text: Text, options: ReadOptions) -> EdgeList:
    table = Delimited(text, options, pairs.is_header)
    edges = _matrix(table, "rows") if is_matrix(table) else _listed(table)
    columns = dict(edges.columns)
    count = len(edges.regulators)
    notices = list(edges.notices)
    if "score" not in columns:
        rank = next((name for name in columns if re.fullmatch(f"{_P_VALUE}|rank", plain(name))), None)
        columns["score"] = -columns[rank] if rank else np.arange(count, 0, -1, dtype=float)
        order = f"by {quoted(rank)}, lowest first" if rank else "in the order of the file"
        notices.append(Notice(code="no_score", message=f"No column is a score, so edges are ranked {order}."))
    if (unscored := np.isnan(columns["score"])).any():
        row = int(unscored.argmax())
        raise InputError(f"The edge from {quoted(edges.regulators[row])} to {quoted(edges.targets[row])} has no score.")
    directed = np.nan_to_num(columns.pop("directed", np.ones(count)), nan=1.0)
    return replace(
        edges, columns={"score": columns.pop("score"), "directed": directed, **columns}, notices=tuple(notices)
    )


def read_reference(text: Text, options: ReadOptions) -> Reference:
    table = Delimited(text, options, pairs.is_header)
    edges = _matrix(table, "columns") if is_matrix(table) else _listed(table)
    notices = list(edges.notices)
    listed_edges = list(zip(edges.regulators, edges.targets, strict=True))
    flags = (values for name, values in edges.columns.items() if name not in ("directed", "sign"))
    flag = edges.columns.get("selected", edges.columns.get("score", next(flags, None) if table.width == 3 else None))
    if flag is not None and (absent := flag == 0).any():
        listed_edges = [edge for edge, is_absent in zip(listed_edges, absent.tolist(), strict=True) if not is_absent]
        message = f"{counted(int(absent.sum()), 'row')} marked 0 or false name pairs that are not edges."
        notices.append(Notice(code="non_edges", message=message))
    distinct = dict.fromkeys(listed_edges)
    if not distinct:
        raise InputError("It holds no edge: every pair is marked 0 or false.")
    if repeats := len(listed_edges) - len(distinct):
        notices.append(Notice(code="repeated_edges", message=f"{counted(repeats, 'repeated edge')} counted once."))
    regulators, targets = zip(*distinct, strict=True)
    return Reference(regulators, targets, tuple(notices), understood=edges.understood, choices=edges.choices)


def is_matrix(table: Delimited) -> bool:
    if table.options.regulators_in:
        return True
    if table.options.pair_columns or not table.has_header or table.width < 3:
        return False
    has_ends = table.find(names.TARGET, names.SECOND_END) not in (None, 0) and table.find(r"(gene|g|v)3") is None
    return not has_ends and all(
        numbers.all_numbers(table.first_cells(index)) for index in range(1, min(table.width, 20))
    )


def _matrix(table: Delimited, usual: str) -> EdgeList:
    """Inferelator's references have regulators in columns; GENIE3's weights have them in rows."""
    grid, understood = expression.read_grid(table.text, table.options)
    rows, columns = set(grid.rows.names), set(grid.columns.names)
    side, certain = table.options.regulators_in, True
    if side is None and re.fullmatch(f"{names.REGULATOR}|{names.TARGET}", plain(grid.rows.heading)):
        side = "rows" if re.fullmatch(names.REGULATOR, plain(grid.rows.heading)) else "columns"
    elif side is None:
        # Regulators are genes too, so they are the side whose names mostly recur on the other.
        certain = len(rows) != len(columns) and 2 * len(rows & columns) > min(len(rows), len(columns))
        side = "rows" if len(rows) < len(columns) or (len(rows) == len(columns) and usual == "rows") else "columns"
    values, regulators, targets = grid.values, grid.rows.names, grid.columns.names
    if side == "columns":
        values, regulators, targets = values.T, targets, regulators
    sources, ends = np.nonzero(np.nan_to_num(values))
    if not len(sources):
        raise InputError("It is a matrix that holds only zeros, so there is no edge.")
    limits.check_count(len(sources), limits.MAX_ROWS, "edges")
    message = (
        f"Read as a matrix with regulators in {side} ({listed(regulators, 3)}), where a value other than 0 is an edge."
    )
    advice = "" if certain else " The names do not settle this: if it is wrong, set the option 'regulators_in'."
    return EdgeList(
        tuple(regulators[index] for index in sources.tolist()),
        tuple(targets[index] for index in ends.tolist()),
        {"score": np.abs(values[sources, ends])},
        (
            *grid.notices,
            Notice(code="network_matrix", message=message + advice, level="info" if certain else "warning"),
        ),
        understood=understood.model_copy(update={"regulators_in": side}),
    )


def _is_adjacency(table: Delimited) -> bool:
    """ARACNE's .adj: a gene, then each neighbour with its mutual information."""
    rows = [[cell for cell in row if cell] for row in table.sample]
    paired = all(
        len(row) % 2 and all(map(numbers.is_number, row[2::2])) and not any(map(numbers.is_number, row[1::2]))
        for row in rows
    )
    marked = any(line.startswith(">") for line in table.text.comments.values())
    return not table.has_header and (marked or (paired and len({len(row) for row in rows}) > 1 and table.width > 3))


def _adjacency_blocks(table: Delimited) -> Iterator[Block]:
    for block in table.blocks(limits.MAX_ROWS):
        yield pairs.fanned_out(block, shared=1, each=2)


def _listed(table: Delimited) -> EdgeList:
    ends, score, blocks = (0, 1), None, table.blocks(limits.MAX_ROWS)
    measured: dict[str, int] = {}
    worded: dict[str, int] = {}
    adjacency = _is_adjacency(table)
    if pairs.is_sif(table):
        ends, blocks = (0, 2), pairs.sif_blocks(table)
    elif adjacency:
        measured, blocks = {"score": 2}, _adjacency_blocks(table)
    else:
        ends = pairs.end_columns(table)
        score = pairs.score_column(table, ends)
        measured, worded = _value_columns(table, ends, score)
    decimal = table.decimal([index for index in measured.values() if index < table.width])
    numbering = pairs.Numbering()
    codes, parts = [], []
    for block in blocks:
        first, second = (numbering(block.take([end])) for end in ends)
        pairs.refuse_unnamed(block, first, second, numbering)
        codes.append(np.column_stack([first, second]))
        words = [_worded(block, index, _SIGNS if name == "sign" else _TRUTH) for name, index in worded.items()]
        parts.append(np.column_stack([table.numbers(block, list(measured.values()), decimal), *words]))
    genes = np.array([_unguarded(name) for name in numbering.numbers], dtype=object)
    edges, values = np.concatenate(codes), np.concatenate(parts)
    if not len(edges):
        raise InputError("It lists no edge.")
    columns = {name: values[:, place].copy() for place, name in enumerate([*measured, *worded])}
    if adjacency:
        columns["directed"] = np.zeros(len(edges))
    regulators: Names = tuple(genes[edges[:, 0]])
    return EdgeList(
        regulators, tuple(genes[edges[:, 1]]), columns, table.notices, understood=table.options, choices=table.choices
    )


def _value_columns(table: Delimited, ends: tuple[int, int], score: int | None) -> tuple[dict[str, int], dict[str, int]]:
    """The columns of numbers, and those of words that stand for numbers, by the names that they get."""
    measured = {} if score is None else {"score": score}
    worded = {}
    for index in table.content():
        cells, key = table.first_cells(index), table.keys[index]
        name = key if key in ("directed", "selected", "sign") else table.headings[index]
        if index in (*ends, score) or name in measured or re.search("symbol|name|^complex$|rival", key):
            continue
        filled = {cell.lower() for cell in cells if cell}
        if filled and filled <= _TRUTH.keys():
            worded[name] = index
        elif filled and filled <= _SIGNS.keys():
            worded["sign"] = index
        elif numbers.all_numbers(cells) or (not filled and re.fullmatch(f"sign|{_P_VALUE}", key)):
            measured[name] = index
    unnamed = [name for name in measured if not re.fullmatch(f"{_P_VALUE}|rank|sign|directed|selected", plain(name))]
    if score is None and len(unnamed) == 1 and table.has_header:
        table.settle(score_column=unnamed[0])
        measured["score"] = measured.pop(unnamed[0])
    return measured, worded


def _worded(block: Block, column: int, meanings: dict[str, float]) -> Floats:
    encoded = pc.ascii_lower(block.take([column])).dictionary_encode()
    values = np.array([meanings.get(word, np.nan) for word in encoded.dictionary.to_pylist()])
    return np.asarray(values[encoded.indices.to_numpy()])


def _unguarded(name: str) -> str:
    """Our exports put an apostrophe before a name that a spreadsheet would take for a formula."""
    return name[1:] if re.match(r"'+[-=+@\t\r]", name) else name
