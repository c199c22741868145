"""What a view holds of its network."""

from contextlib import suppress

import numpy as np
import pandas as pd
from pydantic import ValidationError

from regloom.analysis.graph import Graph
from regloom.analysis.indexed import IndexedNetwork
from regloom.analysis.subnetwork import (
    MAX_DRAWN_EDGES,
    MAX_DRAWN_GENES,
    OPENING_EDGES,
    OPENING_GENES,
    SubgraphRequest,
    Subnetwork,
    subnetwork,
)
from regloom.core.arrays import Ints
from regloom.io.writers.excerpt import Positions
from regloom.report.network_figure import MAX_LAID_OUT
from regloom.server.models import Json
from regloom.server.networks.views.schemas import OwnValues, ViewState


def checked_state(network: IndexedNetwork, state: ViewState) -> Json:
    """The state as it is stored. An unknown gene or column is refused now, and not when the view is next opened."""
    view_rows(network, state)
    view_positions(network, state)
    return state.model_dump(mode="json", exclude_defaults=True)


def view_rows(network: IndexedNetwork, state: ViewState) -> Ints:
    return Graph(network, state.filter).rows_among(_shown(network, state))


def view_positions(network: IndexedNetwork, state: ViewState) -> Positions:
    shown = network.among(_shown(network, state))
    genes = network.genes(list(state.positions)).tolist()
    return {gene: point for gene, point in zip(genes, state.positions.values(), strict=True) if shown[gene]}


def view_figure(network: IndexedNetwork, state: ViewState) -> Subnetwork:
    genes = state.genes or tuple(state.positions)
    placed = set(genes) - set(state.hidden) <= state.positions.keys()
    request = SubgraphRequest(
        filter=state.filter,
        genes=genes,
        hidden=state.hidden,
        max_genes=(MAX_DRAWN_GENES if placed else MAX_LAID_OUT) if genes else OPENING_GENES,
        max_edges=MAX_DRAWN_EDGES if genes else OPENING_EDGES,
    )
    return subnetwork(network, request)


def _shown(network: IndexedNetwork, state: ViewState) -> Ints:
    genes = network.genes(state.genes or tuple(state.positions) or network.network.genes)
    return genes[~network.among(network.genes(state.hidden))[genes]]


def saved_values(state: ViewState) -> OwnValues | None:
    """The uploaded values that the explorer keeps in a view's style. Another client may keep anything there."""
    with suppress(ValidationError):
        return OwnValues.model_validate(state.style.get("table"))
    return None


def gene_values(network: IndexedNetwork, values: OwnValues | None) -> pd.DataFrame:
    """The values, indexed by their genes' places in the network."""
    if values is None:
        return pd.DataFrame()
    columns = {column.name: column.labels or np.array(column.numbers or (), dtype=float) for column in values.columns}
    table = pd.DataFrame(columns, index=network.genes(values.genes))
    return table[~table.index.duplicated()]
