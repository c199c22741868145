"""Several networks over one list of genes."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from regloom.core.arrays import Ints
from regloom.core.errors import InputError
from regloom.core.network import DirectedPairs, Network
from regloom.core.record import Notice
from regloom.core.words import counted, examples
from regloom.prepare.matching import GeneIndex


@dataclass(frozen=True)
class Alignment:
    genes: tuple[str, ...]
    """The first network's genes in their order, then those that only later ones have."""
    symbols: tuple[str, ...]
    places: tuple[Ints, ...]
    """For each network, where each of its genes is in `genes`."""
    notices: tuple[Notice, ...]

    def pairs(self, which: int, network: Network, rows: Ints) -> "pd.Series[int]":
        """The best row for each ordered pair, indexed by the pair's key. An undirected edge gives both orders."""
        pairs, place = network.edges.both_ways(rows), self.places[which]
        pairs = DirectedPairs(place[pairs.regulator], place[pairs.target], pairs.row)
        pairs = pairs.take(~pd.Index(pairs.keys).duplicated() & (pairs.regulator != pairs.target))
        return pd.Series(pairs.row, index=pairs.keys)


def align(networks: Sequence[Network], names: Sequence[str]) -> Alignment:
    """Ids decide. Symbols and looser spellings are tried only when most ids differ, since they can join two genes."""
    genes: list[str] = []
    symbols: list[str] = []
    places, notices = [], []
    for network, name in zip(networks, names, strict=True):
        place: Ints = pd.Index(genes, dtype=object).get_indexer(pd.Index(network.genes, dtype=object))
        if 2 * np.count_nonzero(place >= 0) < min(len(genes), len(place)):
            index = GeneIndex(tuple(genes), {"symbol": tuple(symbols)})
            match = index.match(network.genes, f"network {name}", {"symbol": network.symbols})
            place = match.index
            notices += [notice for notice in match.notices if notice.code != "unmatched_names"]
        new = np.flatnonzero(place < 0)
        if genes and len(new) == len(place):
            raise InputError(
                f"No gene of {name} is in {names[0]}. It has names such as {examples(network.genes)}; "
                f"{names[0]} has {examples(genes)}. Both need the same kind of identifier."
            )
        if genes and (len(new) or len(place) < len(genes)):
            shared = counted(len(place) - len(new), "gene")
            message = f"Of the {len(place):,} in {name}, {shared} can be found among the {len(genes):,} of {names[0]}."
            notices.append(Notice(code="different_genes", message=message))
        place[new] = len(genes) + np.arange(len(new))
        genes += [network.genes[gene] for gene in new]
        symbols += [""] * len(new)
        for gene, symbol in zip(place.tolist(), network.symbols, strict=True):
            symbols[gene] = symbols[gene] or symbol
        places.append(place)
    return Alignment(tuple(genes), tuple(symbols), tuple(places), tuple(notices))


def rows_of(pairs: "pd.Series[int]", keys: Ints) -> Ints:
    """The row of each pair, or -1."""
    return np.append(pairs.to_numpy(), -1)[pairs.index.get_indexer(pd.Index(keys))]
