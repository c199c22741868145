"""Made-up resources in their publishers' layouts, and a loopback server for them."""

import gzip
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import numpy as np
import pandas as pd

from regloom.resources.catalogue import RESOURCES
from support.specimens import table

REGULATORS = ("Sox2", "Klf4", "Irf1")
TARGETS = {name: [f"Tmem{10 * place + number + 1}" for number in range(8)] for place, name in enumerate(REGULATORS)}
SYMBOLS = (*REGULATORS, *(gene for genes in TARGETS.values() for gene in genes), *(f"Zfp{n}" for n in range(1, 150)))
ENSEMBL = {symbol: f"ENSMUSG{number:011}" for number, symbol in enumerate(SYMBOLS, 1)}
_OMNIPATH = (
    "source target source_genesymbol target_genesymbol is_directed is_stimulation is_inhibition consensus_direction "
    "consensus_stimulation consensus_inhibition"
)
_GENE_INFO = (
    "#tax_id GeneID Symbol LocusTag Synonyms dbXrefs chromosome map_location description type_of_gene "
    "Symbol_from_nomenclature_authority Full_name_from_nomenclature_authority Nomenclature_status Other_designations "
    "Modification_date Feature_type"
)


def gene_info(genes):
    """Each gene is its Entrez id, symbol, synonyms and cross-references, then any type and official symbol."""

    def row(entrez, symbol, synonyms="-", references="-", type_="protein-coding", official=None):
        about = (
            "X" if entrez == 1 else 1,
            "-",
            'a "gene", or so',
            type_,
            official or symbol,
            "-",
            "O",
            "-",
            20250101,
            "-",
        )
        return (10090, entrez, symbol, "-", synonyms, references, *about)

    return gzip.compress(table([_GENE_INFO.split(), *(row(*gene) for gene in genes)]))


def mouse_files():
    """By the name of the file."""
    edges = [(regulator, target) for regulator, targets in TARGETS.items() for target in targets]
    signs = (True, True, False, True, True, False)
    sets = table((f"SET_{name}", "https://example.org/set", *targets) for name, targets in TARGETS.items())
    contents = {
        "scenic": table(zip(REGULATORS)),
        "collectri": table([_OMNIPATH.split(), *((f"P{a}", f"P{b}", a, b, *signs) for a, b in edges)]),
        "trrust": table((*edge, "Activation", "11111111;22222222") for edge in edges),
        "genes": gene_info(
            (20000 + number, symbol, f"Old{symbol}|shared", f"MGI:MGI:{number}|Ensembl:{ENSEMBL[symbol]}")
            for number, symbol in enumerate(SYMBOLS)
        ),
        **dict.fromkeys(("hallmark", "reactome", "go"), sets),
    }
    return {RESOURCES[f"mouse-{source}"].file: content for source, content in contents.items()}


def human_files():
    """What a mirror must also hold for mouse to go through the orthologs. Only the evidence knows Irf1."""
    edges = [(name.upper(), gene.upper()) for name, genes in TARGETS.items() for gene in genes]
    bound = table(
        (name.upper(), *map(str.upper, genes), f"ZFP{place + 1}") for place, (name, genes) in enumerate(TARGETS.items())
    )
    pairs = [(symbol.upper(), "Homo sapiens", symbol, "Mus musculus", "Yes", "Yes") for symbol in SYMBOLS]
    headings = "Gene1Symbol Gene1SpeciesName Gene2Symbol Gene2SpeciesName IsBestScore IsBestRevScore"
    contents = {
        "collectri": table([("source", "target", "weight"), *((*edge, 1) for edge in edges if edge[0] != "IRF1")], ","),
        **dict.fromkeys(("remap", "chip", "archs4", "gtex"), bound),
        "progeny": table([("pathway", "gene", "weight"), *((f"via {name}", gene, 2.5) for name, gene in edges)]),
        "orthologs": gzip.compress(table([headings.split(), *pairs])),
    }
    return {RESOURCES[f"human-{source}"].file: content for source, content in contents.items()}


def mouse_counts(n_each=4):
    """By Ensembl id. Sox2 and its targets rise under dex."""
    rng = np.random.default_rng(0)
    samples = [f"{group}_{number + 1}" for group in ("ctrl", "dex") for number in range(n_each)]
    means = pd.DataFrame(np.repeat(rng.lognormal(6, 0.5, (len(SYMBOLS), 1)), len(samples), axis=1), SYMBOLS, samples)
    means.loc[["Sox2", *TARGETS["Sox2"]], samples[n_each:]] *= 6
    return pd.DataFrame(rng.poisson(means), pd.Index(ENSEMBL.values(), name="gene"), samples)


class Mirror(ThreadingHTTPServer):
    """`files` can be changed. A file named in `cut` ends early, and `asked` lists the requests.

    `script` holds answers to give first, each as its status, its headers and the bytes that follow them.
    """

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/files"
        self.files, self.cut, self.asked = mouse_files(), set(), []
        self.script = []


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        name = self.path.removeprefix("/files/")
        self.server.asked.append(name)
        status, headers, body = self.server.script.pop(0) if self.server.script else self._usual(name)
        self.send_response(status)
        for header in headers.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(body)

    def _usual(self, name):
        content = self.server.files.get(name, b"")
        body = content[: len(content) // 2] if name in self.server.cut else content
        return 200 if content else 404, {"Content-Length": len(content)}, body

    def log_message(self, *_):
        pass


@contextmanager
def serving_mirror():
    with Mirror() as mirror:
        Thread(target=mirror.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield mirror
        finally:
            mirror.shutdown()
