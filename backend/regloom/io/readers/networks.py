"""Networks from elsewhere: known references and ranked predictions, as lists of edges or as matrices."""

import re
from dataclasses import replace

import numpy as np

from regloom.core.arrays import Floats, Ints
from regloom.core.errors import InputError
from regloom.core.missing import MISSING
from regloom.core.record import Notice
from regloom.core.words import counted, listed, quoted
from regloom.io import limits
from regloom.io.options import ReadOptions
from regloom.io.readers import pairs
from regloom.io.readers.edge_words import BOTH, TRUTH, effect, holds_effects
from regloom.io.readers.expression import text_table
from regloom.io.tables import EdgeList, Reference
from regloom.io.text import arrow, names, numbers
from regloom.io.text.delimited import Delimited
from regloom.io.text.headings import plain
from regloom.io.text.tokenizer import Block, Text

_STANDARD = {
    "score": "score",
    "directed": "directed",
    "selected": "(is)?selected",
    "sign": "sign",
    "p_value": "p(val|value)?",
    "q_value": "q(val|value)|fdr|padj",
    "rank": "rank",
}
"""The edge table's own columns, with the plain headings that other tools give them: 'pval', 'FDR'."""


def read_edges(text: Text, options: ReadOptions) -> EdgeList:
    table = Delimited(text, options, pairs.is_header)
    edges = read_matrix(table, "rows") if is_matrix(table) else _listed(table)
    columns = {"score": np.abs(edges.columns["score"])} if edges.understood.regulators_in else dict(edges.columns)
    count = len(edges.regulators)
    notices = list(edges.notices)
    if "score" not in columns:
        rank = next((name for name in ("rank", "p_value", "q_value") if name in columns), None)
        columns["score"] = -columns[rank] if rank else np.arange(count, 0, -1, dtype=float)
        order = f"by {quoted(rank)}, lowest first" if rank else "in the order of the file"
        notices.append(Notice(code="no_score", message=f"No column is a score, so edges are ranked {order}."))
    if (unscored := np.isnan(columns["score"])).any():
        row = int(unscored.argmax())
        raise InputError(f"The edge from {quoted(edges.regulators[row])} to {quoted(edges.targets[row])} has no score.")
    if "sign" not in columns and columns["score"].min() < 0 < columns["score"].max():
        notices.append(_split_sign(columns))
    directed = np.nan_to_num(columns.pop("directed", np.ones(count)), nan=1.0)
    return replace(
        edges, columns={"score": columns.pop("score"), "directed": directed, **columns}, notices=tuple(notices)
    )


def _split_sign(columns: dict[str, Floats]) -> Notice:
    """Correlations, and scores that the file orders by size, are strong when far below zero."""
    score = columns["score"]
    size = np.abs(score)
    if size.max() > 1 and ((size[1:] > size[:-1]).any() or (score[1:] <= score[:-1]).all()):
        message = "Some scores are negative, and rank last. If they mean repression, give their absolute values."
        return Notice(code="negative_scores", message=message, level="warning")
    columns |= {"score": size, "sign": np.sign(score)}
    return Notice(code="signed_scores", message="The scores have signs, so edges are ranked by their absolute value.")


def read_reference(text: Text, options: ReadOptions) -> Reference:
    table = Delimited(text, options, pairs.is_header)
    edges = read_matrix(table, "columns") if is_matrix(table) else _listed(table)
    notices = list(edges.notices)
    listed_edges = list(zip(edges.regulators, edges.targets, strict=True))
    flags = (values for name, values in edges.columns.items() if name not in _STANDARD)
    flag = edges.columns.get("selected", edges.columns.get("score", next(flags, None) if table.width == 3 else None))
    if flag is not None and (absent := flag == 0).any():
        if np.isnan(flag).any() and np.isin(flag[~np.isnan(flag)], (0, 1)).all():
            regulator, target = listed_edges[int(np.isnan(flag).argmax())]
            raise InputError(f"The pair {listed([regulator, target])} is marked neither 1 nor 0, unlike the others.")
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
    if table.width == 3 and table.written[0] and all(cell.isdecimal() for cell in table.first_cells(0)):
        return False
    has_ends = table.find(names.TARGET, names.SECOND_END) not in (None, 0) and table.find(r"(gene|g|v)3") is None
    return not has_ends and all(
        numbers.all_numbers(table.first_cells(index)) for index in range(1, min(table.width, 20))
    )


def read_matrix(table: Delimited, usual: str) -> EdgeList:
    """Inferelator's references have regulators in columns; GENIE3's weights have them in rows."""
    grid, understood = text_table.read_grid(table.text, table.options)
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
        {"score": values[sources, ends]},
        (
            *grid.notices,
            Notice(code="network_matrix", message=message + advice, level="info" if certain else "warning"),
        ),
        understood=understood.model_copy(update={"regulators_in": side}),
    )


def _is_adjacency(table: Delimited) -> bool:
    """ARACNE's .adj: a gene, then each neighbour with its mutual information."""
    rows = [line.split() for line in table.text.head.values()]
    paired = all(len(row) % 2 and all(map(numbers.is_number, row[2::2])) for row in rows)
    marked = any(line.startswith(">") for line in table.text.comments.values())
    return not table.has_header and paired and (marked or len({len(row) for row in rows} - {1}) > 1)


def _listed(table: Delimited) -> EdgeList:
    ends, blocks = (0, 1), table.blocks(limits.MAX_ROWS)
    wanted: dict[str, int] = {}
    adjacency = _is_adjacency(table)
    if pairs.is_sif(table):
        ends, blocks = (0, 2), pairs.sif_blocks(table)
    elif adjacency:
        wanted, blocks = {"score": 2}, (pairs.fanned_out(block, shared=1, each=2) for block in blocks)
    else:
        ends = pairs.end_columns(table)
        wanted = _value_columns(table, ends)
    decimal = table.decimal([index for name, index in wanted.items() if name in _STANDARD and index < table.width])
    numbering = pairs.Numbering()
    codes: list[Ints] = []
    parts: dict[str, list[Floats]] = {name: [] for name in wanted}
    for block in blocks:
        codes.append(np.column_stack([numbering(block.take([end])) for end in ends]))
        for name in list(parts):
            try:
                parts[name].append(_values(table, block, name, wanted[name], decimal))
            except InputError:
                if name in _STANDARD:
                    raise
                del parts[name]  # It only began like a column of numbers.
    edges = np.concatenate(codes)
    named = pairs.both_named(table, edges, numbering.numbers.get("", -1))
    if not named.any():
        raise InputError("No row names both ends of an edge.")
    columns = {name: np.concatenate(part)[named] for name, part in parts.items()}
    if adjacency:
        columns["directed"] = np.zeros(named.sum())
    genes = np.array([unguarded(name) for name in numbering.numbers], dtype=object)
    regulators, targets = genes[edges[named].T].tolist()
    return EdgeList(
        tuple(regulators), tuple(targets), columns, table.notices, understood=table.options, choices=table.choices
    )


def _value_columns(table: Delimited, ends: tuple[int, int]) -> dict[str, int]:
    """The columns of numbers, or of words that stand for numbers, by the names that they get."""
    score = pairs.score_column(table, ends)
    found = {} if score is None else {"score": score}
    for index in table.content()[:100]:
        key = table.keys[index]
        if index in (*ends, score) or re.search("symbol|name|^complex$|rival|^score$", key):
            continue
        if name := _value_name(table, index):
            found.setdefault(name, index)
    measures = [name for name, index in found.items() if name not in _STANDARD and _mostly_values(table, index)]
    if score is None and table.has_header and len(measures) == 1 and table.width <= 4:
        table.settle(score_column=measures[0])
        found["score"] = found.pop(measures[0])
    return found


def _value_name(table: Delimited, column: int) -> str | None:
    """What a column is called in the edge table, or None if it holds no values."""
    standard = next((name for name, pattern in _STANDARD.items() if re.fullmatch(pattern, table.keys[column])), None)
    filled = {cell.lower() for cell in table.first_cells(column) if cell and not numbers.is_error(cell)}
    if filled and filled <= {"directed", "undirected"}:
        return "directed"
    if standard:
        return standard
    if holds_effects(list(filled)) and any(map(effect, filled)):
        return "sign"
    return table.headings[column] if filled - MISSING <= TRUTH.keys() or _mostly_values(table, column) else None


def _mostly_values(table: Delimited, column: int) -> bool:
    """A bad cell among the first rows must be refused, as one further down is, and not make its column one of words."""
    cells = table.first_cells(column)
    return any(map(numbers.is_number, cells)) and 4 * sum(map(numbers.is_word, cells)) <= sum(
        map(numbers.is_number, cells)
    )


def _values(table: Delimited, block: Block, name: str, column: int, decimal: numbers.Decimal) -> Floats:
    if name not in ("score", "p_value", "q_value"):
        distinct, places = arrow.distinct(block.take([column]))
        meaning = effect if name == "sign" else TRUTH.get
        words = [word.lower() for word in distinct]
        if not any(map(numbers.is_number, words[:20])) and any(meaning(word) is not None for word in words[:20]):
            values = np.array([meaning(word) for word in words], dtype=float)
            return np.asarray(np.where(values == BOTH, 0, values)[places])
    return table.numbers(block, [column], decimal)[:, 0]


def unguarded(name: str) -> str:
    """Our exports put an apostrophe before a name that a spreadsheet would take for a formula."""
    return name[1:] if re.match(r"'+[-=+@]", name) else name
