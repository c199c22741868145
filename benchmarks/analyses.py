"""Time the explorer's requests, and two analyses beside networkx, on 20,000 genes and a million edges.

Requests go through the whole application in this process, from the stored network to the JSON.
features.py times every analysis and export.
"""

import argparse
import tempfile
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

import networkx as nx
import numpy as np
from fastapi.testclient import TestClient

from harness import Row, Shape, generate, measure, print_table
from regloom.analysis.importing import derived_record
from regloom.analysis.indexed import IndexedNetwork
from regloom.analysis.structure import CentralityRequest, ModulesRequest, centrality, modules
from regloom.core.network import Edges, Network
from regloom.core.record import Verdict
from regloom.prepare.study import Study
from regloom.server.app import create_app
from regloom.server.installation import Installation
from regloom.server.migrate import migrate
from regloom.server.models import FIRST_USER, User
from regloom.server.results import Placement, save_network
from regloom.server.settings import Settings

SHAPE, EDGES, SELECTED = Shape(20_000, 500, 1_600), 1_000_000, 10_000


def generated() -> IndexedNetwork:
    """A consensus ranking whose regulators have from a few to thousands of targets."""
    problem, rng = generate(SHAPE), np.random.default_rng(0)
    appeal = 1 / np.arange(10, 10 + len(problem.regulators))
    regulator = rng.choice(problem.regulators, 2 * EDGES, p=appeal / appeal.sum())
    target = (regulator + rng.integers(1, SHAPE.genes, 2 * EDGES)) % SHAPE.genes
    rows = np.sort(np.unique(regulator * SHAPE.genes + target, return_index=True)[1])[:EDGES]
    share = np.arange(EDGES) / EDGES
    ranks = {f"rank_{name}": (share + 0.01 * rng.random(EDGES)).argsort().argsort() + 1.0 for name in ("a", "b", "c")}
    edges = Edges(
        regulator=regulator[rows].astype(np.int32),
        target=target[rows].astype(np.int32),
        score=-np.log(share + 1e-9).astype(np.float32),
        sign=rng.choice(np.int8([-1, 1]), EDGES),
        directed=~np.isin(target[rows], problem.regulators),
        selected=np.arange(EDGES) < SELECTED,
        p_value=share**2 / 30,
        q_value=share,
        extra=ranks | {"stability": rng.random(EDGES, np.float32), "ppi": rng.random(EDGES) < 0.02},
    )
    symbols = tuple(f"sym{gene}" for gene in rng.permutation(SHAPE.genes))
    verdict = Verdict(level="strong", headline="Generated.", detail="")
    record = derived_record("imported", edges, SHAPE.genes, problem.regulators, verdict)
    samples = tuple(f"S{sample}" for sample in range(SHAPE.samples))
    study = Study(problem, samples, symbols, {"condition": ("a", "b") * (SHAPE.samples // 2)}, {"symbol": symbols})
    return IndexedNetwork(Network(problem.genes, symbols, problem.regulators, edges, record), study)


def store(here: Installation, indexed: IndexedNetwork) -> str:
    """Put the network into a new installation, and give its id."""
    migrate(here)
    with here.store.scratch() as scratch:
        indexed.data("").save(scratch / "study")
        staged = here.store.stage(scratch / "study")
        with here.sessions.begin() as session:
            home = session.get_one(User, FIRST_USER).home_id
            placement = Placement(home, FIRST_USER, "generated", here.store.keep(session, staged))
            return save_network(session, indexed.network, placement).id


def requests(indexed: IndexedNetwork, folder: Path) -> Iterator[Row]:
    network = indexed.network
    hub = network.genes[np.bincount(network.edges.regulator).argmax()]
    many = "max_q=0.5&min_stability=0.3&sign=positive&min_methods=2"
    asked: dict[str, tuple[str, dict[str, Any] | None]] = {
        "first view": ("", None),
        "search": ("/search?q=sym12", None),
        "search, one letter": ("/search?q=s", None),
        "pasted list of 40": ("/match", {"text": " ".join(network.symbols[:40]).upper()}),
        "counts, no filter": ("/counts", None),
        "counts, four conditions": (f"/counts?{many}", None),
        "edge page": ("/edges", None),
        "edge page, sorted by stability, half way": ("/edges?sort=stability&offset=500000", None),
        "edge page, sorted by regulator": ("/edges?sort=regulator", None),
        "gene page": ("/genes", None),
        "redraw, no filter": ("/subgraph", {"max_genes": 60, "max_edges": 100}),
        "neighbours of a hub": ("/subgraph", {"expand": [hub]}),
        "2,000 genes to draw": ("/subgraph", {"filter": {"selected": True}, "max_genes": 2000}),
        "edge card": ("/edges/1", None),
        "gene card of a hub": (f"/gene?id={hub}", None),
        "paths, no filter": (f"/paths?source={network.genes[1]}&target={network.genes[2]}&directed=false", None),
        "ranked regulators": ("/regulators?limit=50", None),
        "closeness, selected edges": ("/closeness", {"genes": network.genes[:40]}),
        "heat map of 100 genes": ("/heatmap", {"genes": network.genes[:100]}),
        "report": ("/report", None),
    }
    with closing(Installation(Settings(data_dir=folder, auth="local"))) as here:
        network_id = store(here, indexed)
        client = TestClient(create_app(here, dispatcher=None), "http://localhost", client=("127.0.0.1", 0))
        client.get("/api/v1/health")

        def send(path: str, body: dict[str, Any] | None) -> None:
            url = f"/api/v1/networks/{network_id}{path}"
            client.request("POST" if body else "GET", url, json=body).raise_for_status()

        for name, request in asked.items():
            first, again = measure(partial(send, *request)), measure(partial(send, *request), repeats=3)
            yield name, 1000 * first.cpu, 1000 * again.cpu


def peers(indexed: IndexedNetwork) -> Iterator[Row]:
    table = indexed.network.to_frame(slice(SELECTED))
    graph = nx.Graph(zip(table.regulator, table.target, strict=True))
    ours = measure(partial(centrality, indexed, CentralityRequest(kind="centrality")), repeats=2).cpu
    sampled = measure(lambda: nx.betweenness_centrality(graph, k=50, seed=0)).cpu * len(graph) / 50
    yield "centrality", ours, f"{sampled:.0f} (scaled from 50 sources)"
    ours = measure(partial(modules, indexed, ModulesRequest(kind="modules")), repeats=2).cpu
    yield "modules", ours, measure(lambda: nx.community.louvain_communities(graph, seed=0)).cpu


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["requests", "peers"])
    only, indexed = parser.parse_args().only, generated()
    if only in (None, "requests"):
        with tempfile.TemporaryDirectory() as folder:
            print_table(["Request", "First, CPU ms", "Again, CPU ms"], requests(indexed, Path(folder)))
    if only in (None, "peers"):
        print_table([f"Analysis, {SELECTED:,} selected edges", "CPU s", "networkx, CPU s"], peers(indexed))


if __name__ == "__main__":
    main()
