"""Rebuild the accuracy tables in docs/performance.md: python benchmarks/accuracy.py FOLDER [METHOD...]

FOLDER has a folder for each set, with expression.tsv.gz, gold.tsv and perhaps regulators.txt and samples.tsv. Given
some methods, it runs only those and the default, and the others keep the figures that the page has.
"""

import argparse
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from regloom.analysis.evaluation import Evaluation
from regloom.api.inference import Inference
from regloom.engines.registry import DEFAULT_METHOD, ENGINES
from regloom.engines.statespace.engine import FEWEST_TRANSITIONS
from regloom.pipeline.goals import parse_options
from regloom.pipeline.inference import plan_inference
from regloom.pipeline.running import prepare_files, run

PAGE = Path(__file__).parents[1] / "docs/performance.md"
START, END = "<!-- accuracy -->", "<!-- /accuracy -->"
NOTES = """\
Average precision over directed pairs, with default settings, from expression and the regulator list unless a sample
sheet is named. DREAM4 networks are fully known, so all their pairs count; elsewhere, known regulators against the genes
of the known network. Bold is the best in its row. Peers were run apart from this command, and a star marks a published
figure that was not rerun. "Tuned" says whether the set helped to choose the consensus recipe: those figures are
optimistic. The others decided nothing. Early precision is the share of known edges among as many best pairs
as are known, as a multiple of chance. `benchmarks/accuracy.py FOLDER` rebuilds these tables."""


@dataclass(frozen=True)
class Benchmark:
    title: str
    folders: str
    """A pattern. The figure is the mean over the folders that match."""
    tuned: bool
    sheet: bool = False
    peers: Mapping[str, float] = field(default_factory=dict)
    early: bool = False
    """The figure is the early precision over chance, which suits a very incomplete known network."""


BENCHMARKS = (
    Benchmark(
        "*E. coli* (DREAM5)", "dream5-3", True,
        peers={"GRNBoost2*": 0.122, "PORTIA": 0.120, "GENIE3*": 0.094, "DREAM5 community*": 0.091, "GRNBoost2": 0.073},
    ),
    Benchmark("*E. coli*, with knockouts", "dream5-3", True, sheet=True),
    Benchmark("*B. subtilis*", "bsubtilis", True, peers={"PORTIA": 0.120, "GRNBoost2": 0.100}),
    Benchmark("*B. subtilis*, with times", "bsubtilis", True, sheet=True),
    Benchmark("Human leukaemia, early precision", "leukemia", True, peers={"GRNBoost2": 1.48}, early=True),
    Benchmark("Mouse dendritic cells, early precision", "beeline-mDC", True, peers={"GRNBoost2": 1.97}, early=True),
    Benchmark("Mouse stem cells, early precision", "scode-mESC", False, early=True),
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
    Benchmark("BEELINE simulated cells", "beeline-[GH]*", True),
)  # fmt: skip


def evaluate_methods(folder: Path, names: Iterable[str], *, sheet: bool) -> dict[str, Evaluation]:
    files = {"expression": "expression.tsv.gz", "regulators": "regulators.txt"} | (
        {"samples": "samples.tsv"} if sheet else {}
    )
    sources = {role: folder / name for role, name in files.items() if (folder / name).exists()}
    study = prepare_files(sources, {}, parse_options()).study
    timed = study.problem.design.n_transitions >= FEWEST_TRANSITIONS
    methods = [name for name in names if ENGINES[name].needs != "time" or timed]
    pairs = "all" if folder.name.startswith("dream4") else "known"
    chosen = (parse_options(method=name) for name in methods)
    inferences = ((one.method, Inference(run(plan_inference(study, one), one), study)) for one in chosen)
    return {name: inference.evaluate(folder / "gold.tsv", pairs=pairs) for name, inference in inferences}


def markdown(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows))


def published(page: str, title: str) -> dict[str, float]:
    """The methods' figures in the page's first row of this title."""
    row = next((line for line in page.splitlines() if line.startswith(f"| {title} |")), "")
    cells = zip(ENGINES, (cell.strip("* ") for cell in row.split("|")[4:]), strict=False)
    return {name: float(cell) for name, cell in cells if cell}


def tables(data: Path, methods: Iterable[str], page: str) -> str:
    rankings, selections = [], []
    for benchmark in BENCHMARKS:
        folders = sorted(data.glob(benchmark.folders))
        found = [evaluate_methods(folder, methods, sheet=benchmark.sheet) for folder in folders]
        if not found:
            continue
        ours, digits = published(page, benchmark.title), 2 if benchmark.early else 3
        for name in found[0]:
            each_set = [
                each[name].early_precision / each[name].chance if benchmark.early else each[name].aupr for each in found
            ]
            ours[name] = round(float(np.mean(each_set)), digits)
        chance = float(np.mean([each[DEFAULT_METHOD].chance for each in found]))
        figures = {name.replace("*", r"\*"): value for name, value in benchmark.peers.items()} | ours
        best = max(figures, key=lambda name: (figures[name], name == DEFAULT_METHOD))
        cells = {
            name: f"**{value:.{digits}f}**" if value == figures[best] else f"{value:.{digits}f}"
            for name, value in figures.items()
        }
        peers = "; ".join(f"{name} {cell}" for name, cell in cells.items() if name not in ours)
        tuned = "yes" if benchmark.tuned else "no"
        rankings.append([benchmark.title, tuned, f"{chance:.3f}", *(cells.get(name, "") for name in ENGINES), peers])
        print(*rankings[-1], sep=" | ", flush=True)
        selected = [selection for each in found if (selection := each[DEFAULT_METHOD].selected)]
        pairs, correct = sum(each.pairs for each in selected), sum(each.correct for each in selected)
        lift = f"{correct / pairs / chance:.1f}" if pairs else ""
        selections.append([benchmark.title, f"{pairs:,}", f"{correct:,}", lift])
    print("\nThe default's selected edges that lie among the scored pairs:\n")
    print(markdown(("Set", "Selected", "Known", "Precision over chance"), selections))
    return NOTES + "\n\n" + markdown(("Set", "Tuned", "Chance", *ENGINES, "Peers"), rankings)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public data sets")
    parser.add_argument("methods", nargs="*", default=list(ENGINES), help="default: all")
    options = parser.parse_args()
    section = f"{START}\n{tables(options.data, {DEFAULT_METHOD, *options.methods}, PAGE.read_text())}\n{END}"
    PAGE.write_text(re.sub(f"(?s){START}.*{END}", lambda _: section, PAGE.read_text()))
