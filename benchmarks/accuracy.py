"""Rebuild the accuracy tables in docs/performance.md: python benchmarks/accuracy.py FOLDER

FOLDER has a folder for each set, with expression.tsv.gz, gold.tsv and perhaps regulators.txt and samples.tsv.
"""

import argparse
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from regloom.analysis.evaluation import Evaluation
from regloom.api import Inference, prepared
from regloom.engines.registry import DEFAULT_METHOD, ENGINES
from regloom.pipeline.options import RunOptions
from regloom.pipeline.running import run

PAGE = Path(__file__).parents[1] / "docs/performance.md"
START, END = "<!-- accuracy -->", "<!-- /accuracy -->"
NOTES = """\
Average precision over directed pairs, with default settings, from expression and the regulator list unless a sample
sheet is named. DREAM4 networks are fully known, so all their pairs count; elsewhere, known regulators against the genes
of the known network. Bold is the best in its row. Peers were run apart from this command, and a star marks a published
figure that was not rerun. "Tuned" says whether the set helped to choose the consensus recipe: those figures are
optimistic. The others decided nothing. `benchmarks/accuracy.py FOLDER` rebuilds these tables."""


@dataclass(frozen=True)
class Benchmark:
    title: str
    folders: str
    """A pattern. The figure is the mean over the folders that match."""
    tuned: bool
    sheet: bool = False
    peers: Mapping[str, float] = field(default_factory=dict)


BENCHMARKS = (
    Benchmark(
        "*E. coli* (DREAM5)", "dream5-3", True,
        peers={"GRNBoost2*": 0.122, "PORTIA": 0.120, "GENIE3*": 0.094, "DREAM5 community*": 0.091, "GRNBoost2": 0.073},
    ),
    Benchmark("*E. coli*, with knockouts", "dream5-3", True, sheet=True),
    Benchmark("*B. subtilis*", "bsubtilis", True, peers={"PORTIA": 0.120, "GRNBoost2": 0.100}),
    Benchmark("*B. subtilis*, with times", "bsubtilis", True, sheet=True),
    Benchmark("Yeast cell cycle, with times", "spellman", False, sheet=True),
    Benchmark("Yeast, 800 cycling genes, with times", "spellman-800", False, sheet=True),
    Benchmark("T cell signalling (Sachs)", "sachs", True),
    Benchmark("IRMA yeast circuit, with times", "irma-on", False, sheet=True),
    Benchmark("*E. coli* SOS, with times", "sos-ronen", False, sheet=True),
    Benchmark(
        "DREAM5 simulated", "dream5-1", True,
        peers={"ENNET*": 0.379, "PORTIA": 0.371, "GRNBoost2*": 0.356, "DREAM5 community*": 0.327, "GENIE3*": 0.291},
    ),
    Benchmark("DREAM5 simulated, with knockouts", "dream5-1", True, sheet=True, peers={"ENNET*": 0.438}),
    Benchmark(
        "DREAM4 multifactorial", "dream4-mf-[123]", True,
        peers={"ENNET*": 0.243, "GENIE3": 0.188, "PORTIA": 0.173, "GRNBoost2": 0.155},
    ),
    Benchmark("DREAM4 time courses, 100 genes", "dream4-ts100-[123]", True, sheet=True, peers={"dynGENIE3": 0.155}),
    Benchmark(
        "DREAM4 time courses, 10 genes", "dream4-ts10-[123]", True, sheet=True,
        peers={"lagged ridge": 0.556, "pykalman": 0.545, "dynGENIE3": 0.418},
    ),
    Benchmark("BEELINE simulated cells", "beeline-*", True),
)  # fmt: skip


def evaluate_methods(folder: Path, *, sheet: bool) -> dict[str, Evaluation]:
    files = {"expression": "expression.tsv.gz", "regulators": "regulators.txt"} | (
        {"samples": "samples.tsv"} if sheet else {}
    )
    sources = {role: folder / name for role, name in files.items() if (folder / name).exists()}
    study = prepared(sources, {}, RunOptions.parse())[0]
    methods = [name for name, engine in ENGINES.items() if engine.needs != "time" or study.problem.design.n_transitions]
    pairs = "all" if folder.name.startswith("dream4") else "known"
    inferences = ((name, Inference(run(study, RunOptions.parse(method=name)), study)) for name in methods)
    return {name: inference.evaluate(folder / "gold.tsv", pairs=pairs) for name, inference in inferences}


def markdown(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows))


def tables(data: Path) -> str:
    rankings, selections, losses = [], [], []
    for benchmark in BENCHMARKS:
        found = [evaluate_methods(folder, sheet=benchmark.sheet) for folder in sorted(data.glob(benchmark.folders))]
        if not found:
            continue
        ours = {name: round(float(np.mean([each[name].aupr for each in found])), 3) for name in found[0]}
        chance = float(np.mean([each[DEFAULT_METHOD].chance for each in found]))
        figures = {name.replace("*", r"\*"): value for name, value in benchmark.peers.items()} | ours
        best = max(figures, key=lambda name: (figures[name], name == DEFAULT_METHOD))
        cells = {
            name: f"**{value:.3f}**" if value == figures[best] else f"{value:.3f}" for name, value in figures.items()
        }
        peers = "; ".join(f"{name} {cell}" for name, cell in cells.items() if name not in ours)
        tuned = "yes" if benchmark.tuned else "no"
        rankings.append([benchmark.title, tuned, f"{chance:.3f}", *(cells.get(name, "") for name in ENGINES), peers])
        print(*rankings[-1], sep=" | ", flush=True)
        selected = [selection for each in found if (selection := each[DEFAULT_METHOD].selected)]
        pairs, correct = sum(each.pairs for each in selected), sum(each.correct for each in selected)
        lift = f"{correct / pairs / chance:.1f}" if pairs else ""
        selections.append([benchmark.title, f"{pairs:,}", f"{correct:,}", lift])
        if best != DEFAULT_METHOD:
            losses.append([benchmark.title, cells[DEFAULT_METHOD], f"{best} {figures[best]:.3f}"])
    parts = (
        NOTES,
        markdown(("Set", "Tuned", "Chance", *ENGINES, "Peers"), rankings),
        "Where the default loses:",
        markdown(("Set", DEFAULT_METHOD, "Best"), losses),
        "The default's selected edges that lie among the scored pairs:",
        markdown(("Set", "Selected", "Known", "Precision over chance"), selections),
    )
    return "\n\n".join(parts)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public data sets")
    section = f"{START}\n{tables(parser.parse_args().data)}\n{END}"
    page = PAGE.read_text() if PAGE.exists() else ""
    PAGE.write_text(re.sub(f"(?s){START}.*{END}", lambda _: section, page) if START in page else f"{page}{section}\n")
