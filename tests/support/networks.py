"""Networks made by hand or at random."""

import numpy as np

from regloom.analysis.indexed import IndexedNetwork
from regloom.core.network import Edges, Network
from regloom.core.record import Record, Verdict
from regloom.prepare.study import Study


def network_of(pairs, *, genes=None, symbols=None, regulators=None, complexes=(), **columns):
    """A network of (regulator, target) names, best first. Keywords set or add edge columns."""
    genes = tuple(genes or sorted({gene for pair in pairs for gene in pair}))
    place, count = {gene: index for index, gene in enumerate(genes)}, len(pairs)
    table = {
        "regulator": np.array([place[regulator] for regulator, _ in pairs], dtype=np.int32),
        "target": np.array([place[target] for _, target in pairs], dtype=np.int32),
        "score": np.arange(count, 0, -1, dtype=np.float32),
        "sign": np.ones(count, dtype=np.int8),
        "directed": np.ones(count, dtype=bool),
        "selected": np.ones(count, dtype=bool),
        "p_value": np.full(count, np.nan),
        "q_value": np.full(count, np.nan),
    } | {name: np.array(np.broadcast_to(values, count)) for name, values in columns.items()}
    allowed = np.array([place[gene] for gene in regulators or genes], dtype=np.int64)
    record = Record(
        version="0",
        method="ggm",
        settings={},
        seed=0,
        max_edges=100_000,
        genes=len(genes),
        samples=50,
        regulators=len(allowed),
        edges=count,
        selected=int(table["selected"].sum()),
        verdict=Verdict(level="strong", headline="Made up.", detail="Made for a test."),
        complexes=complexes,
    )
    return Network(genes, tuple(symbols or [""] * len(genes)), allowed, Edges.from_columns(table), record)


def random_pairs(seed, n_genes, n_edges, n_regulators=None):
    rng = np.random.default_rng(seed)
    cells = rng.permutation((n_regulators or n_genes) * n_genes)
    pairs = [(f"g{cell // n_genes:03}", f"g{cell % n_genes:03}") for cell in cells[: n_edges + n_genes]]
    return [pair for pair in pairs if pair[0] != pair[1]][:n_edges]


def indexed_of(pairs, problem=None, study=None, **columns):
    """The network opened for questions. With a `problem` it has data, and `study` sets the study's other fields."""
    if problem is None:
        return IndexedNetwork(network_of(pairs, **columns))
    regulators = [problem.genes[gene] for gene in problem.regulators]
    network = network_of(pairs, genes=problem.genes, regulators=regulators, **columns)
    samples = tuple(f"s{sample}" for sample in range(problem.n_samples))
    return IndexedNetwork(network, Study(problem, samples, network.symbols, **study or {}))


def written(text):
    """Pairs from "ab bc": a regulates b, and b regulates c."""
    return [tuple(word) for word in text.split()]
