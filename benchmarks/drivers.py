"""Naming the driver: the weights of the score, its ranks beside decoupler's, its constants and its error rate.

python benchmarks/drivers.py DATA RESOURCES [weights perturbations constants unseen studies cell-cycle splits planted]

The perturbation signatures are split by GEO series. Weights and constants are chosen on the fitting half, and the
held-out half is only reported. RESOURCES holds collectri/, evidence/, gene-sets/, identifiers/ and progeny/.
"""

import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any
from unittest import mock

import numpy as np
import pandas as pd
from scipy.optimize import minimize
from scipy.special import logsumexp

import regloom
from activity import DECOUPLER, DECOUPLER_START, Files, process
from harness import Row, print_parts
from regloom.core.arrays import Floats
from regloom.core.context import Context
from regloom.io.reading import read
from regloom.pipeline.activity import plan_scoring
from regloom.pipeline.goals import parse_options
from regloom.prepare.history import History
from regloom.prepare.inputs import Inputs
from regloom.regulons import background, cell_cycle, libraries, own_gene, ranking, scoring
from regloom.regulons.outcome import PlannedScoring
from regloom.regulons.presence import Presence
from regloom.regulons.scoring import Changes
from regloom.regulons.targets import Targets
from regloom.resources.responses import counts, random_genome
from regloom.stats.fdr import q_values_of_tested

CHIP = ("Literature_ChIP-seq.gmt", "ReMap_ChIP-seq.gmt")
DEFAULT = (*CHIP, "ARCHS4_Coexpression.gmt", "GTEx_Coexpression.gmt")
MOTIFS = "human_promoter_motifs.tsv"
EVIDENCE = {"CollecTRI alone": (), "with ChIP": CHIP, "with ChIP and co-expression": DEFAULT}
HALVES = ("fitting", "held out")
MIN_TARGETS, FDR = 5, 0.05
RIDGE = 2.0
PATHWAY_DRIVERS = {
    "Androgen": ("AR",),
    "Estrogen": ("ESR1",),
    "Hypoxia": ("HIF1A", "EPAS1"),
    "JAK-STAT": ("STAT1", "STAT2", "IRF9", "IRF1"),
    "NFkB": ("RELA", "NFKB1", "NFKB", "REL"),
    "TGFb": ("SMAD2", "SMAD3", "SMAD4"),
    "TNFa": ("RELA", "NFKB1", "NFKB", "REL"),
    "p53": ("TP53",),
}
CYCLE_DRIVERS = ("E2F1", "E2F2", "E2F3", "E2F4", "E2F7", "FOXM1", "MYBL2", "TFDP1")
VARIANTS: dict[str, Sequence[tuple[Any, dict[str, Any]]]] = {
    "as released": (),
    "no programmes removed": [(background, {"PROGRAMMES": 0})],
    "no allowance for the cell cycle": [(cell_cycle, {"MARKERS": frozenset()})],
    "neither": [(background, {"PROGRAMMES": 0}), (cell_cycle, {"MARKERS": frozenset()})],
    "genes of the cell cycle at full weight": [(background, {"CELL_CYCLE_WEIGHT": 1})],
    "nothing from the cell cycle alone": [(ranking, {"MOST_GENERIC": 1e-6})],
    "small regulons count as large ones": [(libraries, {"SMALL_REGULON": 0})],
    "shared targets count in full": [(scoring, {"SHARED_TARGET_POWER": 0})],
    "no credit for the regulator's own change": [(own_gene, {"OWN_CHANGE_WEIGHT": 0})],
    "no doubt of a faintly expressed regulator": [(own_gene, {"FAINT_WEIGHT": 0})],
}
_DECOUPLER_SIGNATURES = """
signatures = pd.read_csv(sys.argv[1], sep="\\t", index_col=0, keep_default_na=False)
dc.mt.ulm(signatures.T.astype(float), net)[0].to_csv(sys.argv[2])
"""


@contextmanager
def varied(variant: str) -> Iterator[None]:
    with ExitStack() as stack:
        for module, constants in VARIANTS[variant]:
            stack.enter_context(mock.patch.dict(vars(module), constants))
        yield


@cache
def loaded(path: Path, kind: Any) -> Any:
    return read(path, kind)


def evidence_files(files: Files, names: Sequence[str]) -> list[Path]:
    return [files.resources / "evidence" / f"{name}.gz" for name in names]


def planned(
    files: Files, expression: Any, evidence: Sequence[str], sheet: Any = None, **settings: Any
) -> PlannedScoring:
    inputs = Inputs(
        expression,
        samples=sheet,
        prior=(loaded(files.prior(), "prior"),),
        evidence=tuple(loaded(path, "evidence") for path in evidence_files(files, evidence)),
    )
    return plan_scoring(inputs, parse_options(method="activity", settings=settings), History())


@dataclass(frozen=True)
class Perturbations:
    """The signatures whose regulator has enough targets in CollecTRI, so that decoupler could name it too."""

    signatures: pd.DataFrame
    answers: pd.DataFrame

    @classmethod
    @cache
    def of(cls, files: Files, half: str) -> "Perturbations":
        answers = pd.read_csv(files.data / "perturbations/answers.tsv", sep="\t", index_col=0)
        signatures = pd.read_csv(
            files.data / "perturbations/signatures.tsv.gz", sep="\t", index_col=0, keep_default_na=False
        )
        prior = pd.read_csv(files.prior(), sep="\t")
        sizes = prior[prior["target"].isin(signatures.index)]["regulator"].value_counts()
        answers = answers[answers["geo"].rank(method="dense") % 2 == HALVES.index(half)]
        answers = answers[answers["regulator"].map(sizes) >= MIN_TARGETS]
        return cls(signatures[answers.index].astype(float), answers)

    def rates(self, scores: pd.DataFrame) -> tuple[float, float, float]:
        """Of (signatures, regulators) scores, direction not given: first, in the best ten, and that with the labels
        shuffled, averaged over every way to shuffle them."""
        ranks = scores.abs().rank(axis=1, ascending=False, method="max").reindex(columns=self.answers["regulator"])
        own = np.diag(ranks.loc[self.answers.index])
        return float(np.mean(own == 1)), float(np.mean(own <= 10)), float(np.mean(ranks.to_numpy() <= 10))


def matched(files: Files, signatures: pd.DataFrame, evidence: Sequence[str]) -> tuple[Targets, list[Changes]]:
    targets = planned(files, read(signatures.iloc[:, :2], "expression"), evidence, signatures=True).targets
    return targets, [Changes.of(column) for column in signatures.loc[list(targets.genes)].to_numpy().T]


def scores_of(files: Files, signatures: pd.DataFrame, evidence: Sequence[str]) -> pd.DataFrame:
    targets, changes = matched(files, signatures, evidence)
    scores = [one.score for one in ranking.ranked_finished(targets, changes, MIN_TARGETS)]
    return pd.DataFrame(scores, signatures.columns, list(targets.regulators))


def fitted_weights(files: Files, evidence: Sequence[str]) -> dict[Any, tuple[float, float]]:
    """Maximum likelihood of a softmax over regulators and directions. A series counts once for each regulator."""
    known = Perturbations.of(files, "fitting")
    targets, changes = matched(files, known.signatures, evidence)
    found = ranking.features(targets, targets.backgrounds.adjusted or targets.backgrounds.plain, changes, MIN_TARGETS)
    kinds = list(dict.fromkeys(one.kind for one in targets.sources))
    shares = np.array(
        [
            [(one.kind == kind) * one.share * libraries.reliability(one.sizes) for one in targets.sources]
            for kind in kinds
        ]
    )
    signed, unsigned = (np.einsum("klr,lrc->krc", shares, part) for part in (found.signed, found.unsigned))
    true = pd.Index(targets.regulators).get_indexer(pd.Index(known.answers["regulator"])), np.arange(len(changes))
    counted = 1 / known.answers.groupby(["geo", "regulator"])["sign"].transform("size").to_numpy()

    def loss(weights: Floats) -> float:
        along, size = np.tensordot(weights[: len(kinds)], signed, 1), np.tensordot(weights[len(kinds) :], unsigned, 1)
        chosen = size[true] + known.answers["sign"].to_numpy() * along[true]
        return float(RIDGE * weights @ weights - counted @ (chosen - logsumexp(size + np.logaddexp(along, -along), 0)))

    best = minimize(loss, np.full(2 * len(kinds), 0.2), method="L-BFGS-B").x.reshape(2, -1)
    return {kind: (float(best[0, place]), float(best[1, place])) for place, kind in enumerate(kinds)}


def weights(files: Files) -> Iterator[Row]:
    for kind, fitted in fitted_weights(files, DEFAULT).items():
        yield kind, *fitted, *libraries.WEIGHTS[kind]


def perturbations(files: Files) -> Iterator[Row]:
    for half in HALVES:
        known = Perturbations.of(files, half)
        with tempfile.TemporaryDirectory() as scratch:
            given, out = Path(scratch, "signatures.tsv"), Path(scratch, "scores.csv")
            known.signatures.to_csv(given, sep="\t")
            process(DECOUPLER, "-c", DECOUPLER_START + _DECOUPLER_SIGNATURES, given, out, files.prior())
            yield half, len(known.answers), "decoupler's ULM", *known.rates(pd.read_csv(out, index_col=0))
        for title, evidence in EVIDENCE.items():
            yield half, len(known.answers), title, *known.rates(scores_of(files, known.signatures, evidence))


def constants(files: Files) -> Iterator[Row]:
    """The signatures have their own regulator's gene set to 0, so they can only show what its credit costs."""
    for variant in VARIANTS:
        with varied(variant):
            halves = [Perturbations.of(files, half) for half in HALVES]
            rates = [one.rates(scores_of(files, one.signatures, DEFAULT))[:2] for one in halves]
        yield variant, *rates[0], *rates[1]


def unseen(files: Files) -> Iterator[Row]:
    """A library takes the weights that the others of its kind were given, on the held-out half."""
    known = Perturbations.of(files, "held out")
    for name in (*DEFAULT, MOTIFS):
        others = [other for other in DEFAULT if other != name]
        with mock.patch.dict(libraries.WEIGHTS, fitted_weights(files, others)):
            rates = [known.rates(scores_of(files, known.signatures, used))[:2] for used in (others, [*others, name])]
        kind = libraries.kind_of_evidence(loaded(evidence_files(files, [name])[0], "evidence"))
        yield name, kind, *rates[0], *rates[1]


def studies(files: Files) -> Iterator[Row]:
    """With the default resources, from the mirror that REGLOOM_RESOURCES_URL names."""
    interferon = ("STAT1", "STAT2", "IRF9")
    runs: Mapping[str, tuple[dict[str, Any], dict[str, Sequence[str]]]] = {
        "airway": (files.study("airway", "expression_ensembl"), {"": ["NR3C1"]}),
        "p53-mouse": (files.study("p53-mouse") | {"resources": "mouse"}, {"p53_IR": ["Trp53"], "inter": ["Trp53"]}),
        "macrophage-il4": (
            files.study("macrophage-il4") | {"resources": "mouse"},
            {"IL4:": ["Stat6"], "IFNg:": ["Stat1", "Irf1"]},
        ),
        "hypoxia": ({"expression": files.data / "hypoxia/deseq2.tsv.gz"}, {"": ["HIF1A"]}),
        "androgen": ({"expression": files.data / "androgen/limma.tsv.gz"}, {"": ["AR"]}),
        "foxa2": (files.study("foxa2"), {"": ["FOXA2"]}),
        "kang-ifnb": (files.study("kang-ifnb") | {"contrast": "group:stim:ctrl"}, {"": interferon}),
        "kang-donors": (
            files.study("kang-donors") | {"contrast": "group:stim:ctrl", "by": "cell_type"},
            {"": interferon},
        ),
    }
    for name, (inputs, drivers) in runs.items():
        table = regloom.activity(**{"resources": "human", **inputs}).table
        for contrast, rows in table.groupby("contrast", sort=False):
            for wanted in (wanted for start, wanted in drivers.items() if str(contrast).startswith(start)):
                place = int(np.argmax(rows["regulator"].isin(wanted)))
                best, findings = rows.iloc[place], rows["group"][rows["selected"]].nunique()
                yield name, contrast, best["regulator"], place + 1, best["q_value"], rows["selected"].sum(), findings


def cycling_signatures(files: Files, strength: float) -> pd.DataFrame:
    """PROGENy's responses, plus noise, plus Hallmark's genes of the cell cycle at so many times the response's size."""
    genes = Perturbations.of(files, "fitting").signatures.index
    responses = pd.read_csv(files.resources / "progeny/human.tsv.gz", sep="\t").sort_values("p_value")
    responses = responses.groupby("pathway").head(500).pivot_table("weight", "gene", "pathway")
    responses = responses[list(PATHWAY_DRIVERS)].reindex(genes).fillna(0)
    sets = loaded(files.resources / "gene-sets/human_hallmark_v7.0.gmt", "gene_sets").sets
    rng = np.random.default_rng(0)
    cycle = sum(genes.isin(sets[f"HALLMARK_{name}"]) * 1.0 for name in ("E2F_TARGETS", "G2M_CHECKPOINT"))
    cycle *= rng.lognormal(0, 0.5, len(genes))
    responses = (responses / np.linalg.norm(responses, axis=0)).assign(**{"cell cycle": 0.0})
    arrests = np.where(responses.columns.isin(["p53", "TGFb"]), -1, 1)
    noise = rng.normal(0, 0.7 / np.sqrt(len(genes)), responses.shape)
    return responses + noise + np.outer(strength * cycle / np.linalg.norm(cycle), arrests)


def hidden_by_cell_cycle(files: Files) -> Iterator[Row]:
    drivers = PATHWAY_DRIVERS | {"cell cycle": CYCLE_DRIVERS}
    for strength in (1, 2):
        signatures = cycling_signatures(files, strength)
        for title, variant in (*((title, "as released") for title in EVIDENCE), (list(EVIDENCE)[-1], "neither")):
            with varied(variant):
                ranks = scores_of(files, signatures, EVIDENCE[title]).abs().rank(axis=1, ascending=False)
            yield strength, title, variant, *(int(ranks.loc[name, list(own)].min()) for name, own in drivers.items())


def splits(files: Files, draws: int = 200) -> Iterator[Row]:
    """Random patients, with every default library. Names are matched once, for all the splits."""
    sheet = pd.read_csv(files.data / "leukemia/samples.tsv", sep="\t", dtype=str)
    patients = files.frame("leukemia")[sheet["sample"][sheet["group"] == "B"]]
    for size, trust in ((4, scoring.TRUST), (2, scoring.TRUST), (10, scoring.TRUST), (4, np.inf)):
        first = patients.iloc[:, : 2 * size]
        groups = pd.DataFrame({"sample": first.columns, "condition": ["control"] * size + ["case"] * size})
        with mock.patch.object(scoring, "GeneFit", wraps=scoring.GeneFit) as fitted:
            work = planned(files, read(first, "expression"), DEFAULT, read(groups, "samples"), sample_weights="equal")
            work.compute(Context())
        models, targets = fitted.call_args.args[0], work.targets
        values, rng, found = patients.loc[list(targets.genes)].to_numpy(), np.random.default_rng(0), []
        for _ in range(draws):
            genes = scoring.fit_genes(values[:, rng.choice(values.shape[1], 2 * size, replace=False)], models)
            with mock.patch.dict(vars(scoring), TRUST=trust):
                tested = scoring.score_sets(targets.joined, genes, MIN_TARGETS, backgrounds=targets.backgrounds.terms)
            unknown = [Presence.unknown(len(targets.regulators))]
            scores = scoring.with_q_values(ranking.ranked(targets, tested, unknown, MIN_TARGETS))[0]
            by_ulm = scoring.score_changes(targets.sources[0].weights, genes.changes[0], MIN_TARGETS)
            found.append((scores.selected(FDR).any(), q_values_of_tested(by_ulm.p_targets[by_ulm.scored]).min() <= FDR))
        yield size, trust, draws, *np.mean(found, axis=0).tolist()


def planted(_: Files, draws: int = 40) -> Iterator[Row]:
    """Three active regulators with five known targets each, 3 against 3: the share that pass both tests, and that are
    selected, which they are not if they rest on one gene."""
    for effect in (0.5, 1.0, 2.0):
        passed, selected = [], []
        for seed in range(draws):
            rng = np.random.default_rng(seed)
            genome = random_genome(3000, 100, rng)
            activity = np.outer(np.arange(100) < 3, [0, 0, 0, effect, effect, effect])
            samples = [f"{group}_{number}" for group in ("control", "treated") for number in (1, 2, 3)]
            values = counts(genome, activity, np.arange(6), np.full(6, 3e6), rng)
            prior = pd.DataFrame(genome.prior)
            prior = prior.sample(frac=1, random_state=seed).groupby("regulator").head(5)
            table = regloom.activity(pd.DataFrame(values, list(genome.genes), samples), prior).table
            own = table[table["regulator"].isin(genome.genes[:3])]
            passed += (own["q_value"] <= FDR).tolist()
            selected += own["selected"].tolist()
        yield effect, len(passed), np.mean(passed), np.mean(selected), sum(selected) / max(sum(passed), 1)


_RATES = ("First", "Best ten")
PARTS = {
    "weights": (weights, ("Kind", "Signed, fitted", "Unsigned, fitted", "Signed, in use", "Unsigned, in use")),
    "perturbations": (perturbations, ("Half", "Signatures", "Method", *_RATES, "Best ten, labels shuffled")),
    "constants": (constants, ("Variant", *(f"{rate}, {half}" for half in HALVES for rate in _RATES))),
    "unseen": (unseen, ("Library", "Kind", *(f"{rate} {it}" for it in ("without it", "with it") for rate in _RATES))),
    "studies": (studies, ("Study", "Contrast", "Driver", "Row", "q", "Selected", "Findings")),
    "cell-cycle": (hidden_by_cell_cycle, ("Cell cycle", "Evidence", "Variant", *PATHWAY_DRIVERS, "Nothing else")),
    "splits": (splits, ("Patients a side", "Limit", "Splits", "Select anything", "By ULM's p-values")),
    "planted": (planted, ("Effect", "Regulons", "Pass both tests", "Selected", "Power kept")),
}


if __name__ == "__main__":
    print_parts(__doc__, PARTS, lambda data, resources: [Files(data, resources)])
