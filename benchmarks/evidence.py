"""Inference with evidence: motifs in yeast and E. coli, and ChIP-seq with motifs in human and mouse cells.

evidence.py accuracy DATA RESOURCES    without evidence, with it, the evidence alone, and with it shuffled in three ways
evidence.py weights DATA RESOURCES     the score's weights, as each set alone would fit them

The weights were chosen on Spellman, yeast-stress and leukemia. That of coherence was chosen with dream5-3 in view too.
"""

import argparse
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score

import regloom
from harness import Row, print_table
from regloom.core.arrays import Bools, Floats
from regloom.core.context import Context
from regloom.core.network import Edges
from regloom.core.problem import KnownEdges, Problem
from regloom.engines.base import Result
from regloom.pipeline.evidence import library_strengths
from regloom.pipeline.inference import with_knowledge
from regloom.pipeline.reranking import rank_scores
from regloom.stats.evidence_model import WEIGHTS, EvidenceFeatures, expression_weight
from regloom.stats.prior_features import Similarity

GENOMES = {
    "yeast": ("JASPAR2024_CORE_fungi.jaspar.gz", "yeast.fa.gz", "yeast.gtf.gz"),
    "ecoli": ("regulonDB_2025-05.tf.gz", "ecoli.fna.gz", "ecoli.gff.gz"),
}
MAMMAL = ("ReMap_ChIP-seq.gmt.gz", "Literature_ChIP-seq.gmt.gz", "human_promoter_motifs.tsv.gz")
SETS = {
    "spellman": ("yeast", "yeast-stress"),
    "yeast-stress": ("yeast", "yeast-stress"),
    "leukemia": ("mammal", "leukemia"),
    "dream5-3": ("ecoli", "dream5-3"),
    "beeline-mDC": ("mammal", "beeline-mDC"),
}
"""Each set's evidence, and the set whose known network it is scored against."""


@dataclass(frozen=True)
class Benchmark:
    problem: Problem
    plain: Edges
    """Without evidence."""
    truth: Bools
    scored: Bools
    """(n_genes, n_regulators) the known network's regulators against its genes, as in DREAM5."""

    def accuracy(self, scores: Floats) -> tuple[float, float]:
        """AUPR, and early precision over chance. Ties are broken at random."""
        truth = self.truth[self.scored]
        values = scores[self.scored] + 1e-9 * np.random.default_rng(0).random(len(truth))
        return average_precision_score(truth, values), truth[np.argsort(-values)[: truth.sum()]].mean() / truth.mean()

    def grid(self, edges: Edges) -> Floats:
        return rank_scores(self.problem, edges.best(len(edges))).toarray().astype(float)

    def row(self, evidence: dict[str, KnownEdges]) -> Row:
        problem = replace(self.problem, evidence=evidence)
        edges = with_knowledge(problem, Result(self.plain, {}), 0.05, Context(), ranks=True).edges
        predicted = self.grid(edges.take(edges.flag("predicted"))) > 0
        precision = self.truth[predicted & self.scored].mean() if (predicted & self.scored).any() else np.nan
        return *self.accuracy(self.grid(edges)), int(predicted.sum()), precision / self.truth[self.scored].mean()


def benchmarks(data: Path, resources: Path) -> Iterator[tuple[str, Benchmark]]:
    with tempfile.TemporaryDirectory() as scratch:
        files = {"mammal": [resources / "evidence" / name for name in MAMMAL]}
        for organism, (motifs, genome, annotation) in GENOMES.items():
            files[organism] = [Path(scratch, f"{organism}.tsv")]
            places = {"genome": resources / "genomes" / genome, "annotation": resources / "genomes" / annotation}
            regloom.binding(motifs=resources / "motifs" / motifs, **places).write(files[organism][0])
        for name, (evidence, gold) in SETS.items():
            given = {"samples": "samples.tsv", "id_map": "gene_ids.tsv"}
            given |= {} if evidence == "yeast" else {"regulators": "regulators.txt"}
            inputs = {role: data / name / file for role, file in given.items() if (data / name / file).exists()}
            problem = regloom.infer(data / name / "expression.tsv.gz", evidence=files[evidence], **inputs).study.problem
            inputs["regulators"] = [problem.genes[gene] for gene in problem.regulators]
            plain = regloom.infer(data / name / "expression.tsv.gz", **inputs).network.edges
            yield name, Benchmark(problem, plain, *known_network(problem, data / gold / "gold.tsv"))


def known_network(problem: Problem, path: Path) -> tuple[Bools, Bools]:
    gold = pd.read_csv(path, sep="\t", dtype=str)
    regulator, target = (pd.Index(problem.genes).get_indexer(gold[end]) for end in ("regulator", "target"))
    kept = np.isin(regulator, problem.regulators) & (target >= 0) & (target != regulator)
    column = problem.regulators.searchsorted(regulator[kept])
    truth, scored = np.zeros((2, problem.n_genes, len(problem.regulators)), dtype=bool)
    truth[target[kept], column] = True
    scored[np.ix_(np.union1d(regulator[kept], target[kept]), np.unique(column))] = True
    scored[problem.regulators, np.arange(len(problem.regulators))] = False
    return truth, scored


def shuffled(library: KnownEdges, how: str, n_genes: int, rng: np.random.Generator) -> KnownEdges:
    regulators, place = np.unique(library.regulator, return_inverse=True)
    changes = {
        "targets shuffled among the rows": {"target": rng.permutation(library.target)},
        "genes renamed": {"target": rng.permutation(n_genes)[library.target]},
        "regulators renamed": {"regulator": rng.permutation(regulators)[place]},
    }
    return replace(library, **changes[how])


def accuracy(data: Path, resources: Path) -> Iterator[Row]:
    rng = np.random.default_rng(0)
    for name, each in benchmarks(data, resources):
        evidence = dict(each.problem.evidence)
        yield name, "none", *each.row({})
        yield name, "alone", *each.accuracy(sum(library_strengths(each.problem).values()).toarray()), 0, np.nan
        yield name, "with the expression", *each.row(evidence)
        for how in ("targets shuffled among the rows", "genes renamed", "regulators renamed"):
            false = {title: shuffled(library, how, each.problem.n_genes, rng) for title, library in evidence.items()}
            yield name, how, *each.row(false)


def weights(data: Path, resources: Path) -> Iterator[Row]:
    rng = np.random.default_rng(0)
    yield "in use", *WEIGHTS.values(), np.nan, np.nan
    for name, each in benchmarks(data, resources):
        evidence, expression = sum(library_strengths(each.problem).values()), rank_scores(each.problem, each.plain)
        features = EvidenceFeatures(Similarity.of(each.problem.standardised, Context()), evidence)
        drawn = each.scored & (each.truth | (rng.random(each.scored.shape) < 50_000 / each.scored.sum()))
        rows = np.vstack([features(np.arange(each.problem.n_genes))[:, drawn], expression.toarray()[drawn]])
        fitted = LogisticRegression(max_iter=500).fit(rows.T, each.truth[drawn]).coef_[0].astype(float)
        yield name, *fitted, expression_weight(evidence, expression)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("what", choices=("accuracy", "weights"))
    parser.add_argument("data", type=Path)
    parser.add_argument("resources", type=Path)
    args = parser.parse_args()
    if args.what == "accuracy":
        header = "Set", "Evidence", "AUPR", "Early precision over chance", "Predicted", "Their precision over chance"
        print_table(header, accuracy(args.data, args.resources))
    else:
        print_table(("Set", *WEIGHTS, "expression", "as measured in the run"), weights(args.data, args.resources))


if __name__ == "__main__":
    main()
