"""An edge table from a file, as a network."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from regloom import __version__
from regloom.core.arrays import Floats, Ints, ordered_keys, pair_keys
from regloom.core.errors import InputError
from regloom.core.network import GENE_COLUMNS, STANDARD_COLUMNS, Edges, Network
from regloom.core.record import InputFile, Notice, Record, Verdict
from regloom.core.words import counted
from regloom.io.tables import EdgeList

_RESERVED = {*STANDARD_COLUMNS, *GENE_COLUMNS, "complex", "interaction", "source", "regulator_symbol", "target_symbol"}


def imported(table: EdgeList, inputs: Sequence[InputFile] = ()) -> Network:
    """Edges go best first, and in the file's order where they tie."""
    codes, genes = pd.factorize(np.array(table.regulators + table.targets, dtype=object), sort=True)
    regulator, target = codes.astype(np.int32).reshape(2, -1)
    columns, empty = table.columns, np.full(len(regulator), np.nan)
    for name in ("p_value", "q_value"):
        if ((columns.get(name, empty) < 0) | (columns.get(name, empty) > 1)).any():
            raise InputError(f"The column {name} of the edge table has values outside 0 to 1.")
    edges = Edges(
        regulator=regulator,
        target=target,
        score=columns["score"],
        sign=np.sign(np.nan_to_num(columns.get("sign", empty))).astype(np.int8),
        directed=columns["directed"] != 0,
        selected=columns.get("selected", empty) == 1,
        p_value=columns.get("p_value", empty),
        q_value=columns.get("q_value", empty),
        extra={name: _typed(name, column) for name, column in columns.items() if name not in _RESERVED},
    )
    usable = np.flatnonzero((regulator != target) & np.isfinite(edges.score))
    edges = edges.take(usable[np.argsort(-edges.score[usable], stable=True)])
    ends = edges.regulator, edges.target
    edges = edges.take(~pd.Index(np.where(edges.directed, ordered_keys(*ends), -pair_keys(*ends))).duplicated())

    notices = list(table.notices)
    if dropped := len(regulator) - len(edges):
        message = f"Left out {counted(dropped, 'row')} with a repeated pair, a gene on itself or no finite score."
        notices.append(Notice(code="edges_dropped", message=message))
    regulators = np.union1d(edges.regulator, edges.target[~edges.directed])
    verdict = Verdict(
        level="unrated",
        headline=f"An uploaded network of {counted(len(edges), 'edge')}.",
        detail="Its scores are as the file gives them. Without the expression data, regloom cannot judge them.",
    )
    record = derived_record("imported", edges, len(genes), regulators, verdict).model_copy(
        update={
            "inputs": tuple(inputs),
            "notices": tuple(notices),
            "columns": dict.fromkeys((name for name in columns if name in edges.columns), "As in the uploaded file."),
        }
    )
    return Network(tuple(genes), ("",) * len(genes), regulators, edges, record)


def derived_record(method: str, edges: Edges, n_genes: int, regulators: Ints, verdict: Verdict) -> Record:
    """The record of a network that was not inferred from samples."""
    return Record(
        version=__version__,
        method=method,
        settings={},
        seed=0,
        max_edges=len(edges),
        genes=n_genes,
        samples=0,
        regulators=len(regulators),
        edges=len(edges),
        selected=int(edges.selected.sum()),
        verdict=verdict,
    )


def _typed(name: str, column: Floats) -> NDArray[Any]:
    if name.startswith("rank_"):
        return np.where(np.abs(column) < 2**53, column.round(), np.nan)
    is_flag = name not in ("stability", "direction_support", "ppi_score") and np.isin(column, (0, 1)).all()
    return column == 1 if is_flag else column
