"""Simulated studies with the structure of real ones, whose sheets may hide it or use headings in no word list."""

from dataclasses import dataclass, field

import anndata
import numpy as np
import pandas as pd
from scipy import sparse

from regloom.resources.responses import random_genome

N_REGULATORS = 30
GENOME = random_genome(1000, N_REGULATORS, np.random.default_rng(1))
PRIOR = GENOME.prior
DRIVER = "TF05"


@dataclass
class Design:
    sheet: dict
    """What the user gives."""
    response: np.ndarray
    """The driver's activity in each sample, for an effect of 1."""
    shared: list = field(default_factory=list)
    """(codes, spread): each level has activities and gene levels of its own."""
    truth: dict = field(default_factory=dict)
    """The settings that state the true design."""
    hidden: dict = field(default_factory=dict)
    """Columns that only the true design is given."""
    asked: dict = field(default_factory=dict)
    """Settings that both runs are given."""
    offset: np.ndarray | float = 0.0
    """(n_regulators, n_samples) activities that are no effect of the contrast."""
    effect: float = 1.0
    """Small enough that even the true design sometimes misses the driver, so that a loss of power shows."""
    noise: np.ndarray | float = 0.15
    depth: np.ndarray | float = 4e5
    cells: bool = False


def labels(prefix, codes):
    return [f"{prefix}{code + 1}" for code in codes]


def words(names, codes):
    return np.array(names.split())[codes]


def acting(regulator, values):
    return np.outer(np.arange(N_REGULATORS) == regulator, values)


def two_groups(n, effect, heading="group", names="control treated"):
    side = np.repeat([0, 1], n)
    return Design({heading: words(names, side)}, side, truth={"design": f"~ {heading}"}, effect=effect)


def aliquots(subjects, each, heading, spread=0.25, effect=1.0, restart=False, groups=("group", "control case")):
    design, subject = two_groups(subjects * each, effect, *groups), np.arange(2 * subjects * each) // each
    if heading:
        design.sheet[heading] = subject % subjects + 1 if restart else labels("K", subject)
    design.shared, design.hidden = [(subject, spread)], {"truth": labels("S", subject)}
    design.truth |= {"donor": "truth"}
    design.truth |= {"roles": {heading: "unused"}} if heading else {}
    return design


def pairs(n, heading, each=1, effect=0.55):
    side, subject = np.tile(np.repeat([0, 1], each), n), np.arange(2 * n * each) // (2 * each)
    sheet = {"group": words("control treated", side), heading: labels("R", subject)}
    shared = [(subject, 0.3), *([(2 * subject + side, 0.2)] if each > 1 else [])]
    return Design(sheet, side, shared, {"design": f"~ {heading} + group", "donor": heading}, effect=effect)


def uneven_batches(rng):
    design, batch = two_groups(8, 0.4), np.array([0] * 6 + [1] * 2 + [0] * 2 + [1] * 6)
    design.sheet["Charge"] = labels("C", batch)
    design.shared, design.truth = [(batch, 0.3)], {"design": "~ Charge + group"}
    return design


def confounder(n, rng, effect, acts=True):
    design = two_groups(n, effect, names="normal tumour")
    purity = 0.75 - 0.2 * design.response + rng.normal(0, 0.12, 2 * n)
    design.sheet["pureza"] = purity.round(2)
    if acts:
        design.offset, design.truth = acting(8, -5 * purity), {"design": "~ pureza + group"}
    return design


def subtypes(rng, named, both=False):
    design = two_groups(8, 0.35, names="normal tumour")
    kind = np.repeat([0, 3 * both, 1, 2], 4)
    design.offset = acting(8, np.array([0, 1, -1, 0])[kind]) + acting(9, np.array([1, 0, 0, -1])[kind] * both)
    if named:
        design.sheet["Subtyp"] = words("ductal luminal basaloid lobular", kind)
        design.truth |= {"roles": {"Subtyp": "unused"}}
    return design


def with_irrelevant(design, rng, numbers=4, groups=3):
    n = len(design.response)
    extra = {f"x{column}": rng.normal(50, 10, n).round(1) for column in range(numbers)}
    extra |= {f"k{column}": labels("L", rng.permutation(n) % (2 + column)) for column in range(groups)}
    design.sheet |= extra
    design.truth["roles"] = design.truth.get("roles", {}) | dict.fromkeys(extra, "unused")
    return design


def idle_cages(rng):
    design = two_groups(6, 0.4)
    design.sheet["Kaefig"], design.truth["roles"] = labels("K", np.arange(12) // 3), {"Kaefig": "unused"}
    return design


def biopsies(rng):
    disease, subject = np.repeat([0, 1, 2], [10, 10, 5]), np.append(np.arange(20) // 2, np.arange(10, 15))
    lesion = np.append(np.arange(20) % 2, np.zeros(5, dtype=int))
    sheet = {"disease": words("AD PSO healthy", disease), "Nr": subject % 5 + 1}
    sheet["biopsy"] = words("non_lesional lesional", lesion)
    truth = {"donor": "truth", "roles": {"Nr": "unused"}}
    return Design(sheet, lesion, [(subject, 0.25)], truth, {"truth": labels("S", subject)}, effect=0.45)


def course(rng):
    time, mouse = np.tile(np.arange(4), 6), np.arange(24) // 4
    sheet = {"genotype": words("WT KO", mouse // 3), "Zeit": words("0h 30min 2h 1d", time), "Tier": labels("M", mouse)}
    return Design(sheet, time / 3, [(mouse, 0.25)], {"donor": "Tier"}, effect=0.7)


def factorial(rng):
    genotype, treated, day = np.arange(12) // 6, np.arange(12) // 3 % 2, np.arange(12) % 3
    sheet = {"genotype": words("WT KO", genotype), "treatment": words("mock IR", treated), "Versuch": day + 1}
    return Design(sheet, treated, [(day, 0.25)], {"blocks": ["Versuch"]}, effect=0.55)


def doses(each, rng):
    dose = np.repeat(np.arange(12 // each), each)
    amounts = np.array([0, 0.3, 1, 3, 10, 30, 100, 300, 1e3, 3e3, 1e4, 3e4])[dose]
    return Design({"Menge": amounts}, dose / dose.max(), truth={"blocks": ["none"]}, effect=0.6)


def ages(rng, each=1):
    subject = np.arange(24) // each
    age = rng.choice(np.arange(20, 80), 24, replace=False)[subject]
    design = Design({"Alter": age}, age / 60, [(subject, 0.2)], asked={"contrasts": ["Alter"]}, effect=0.7 * each**0.5)
    design.truth = {"blocks": ["none"], "donor": "Fall" if each > 1 else None}
    design.sheet |= {"Fall": labels("F", subject)} if each > 1 else {}
    return design


def survival(rng):
    design = two_groups(15, 0.25, names="control case")
    design.sheet |= {"time": rng.integers(1, 9, 30), "status": rng.integers(0, 2, 30)}
    design.truth |= {"roles": {"time": "unused", "status": "unused"}}
    return design


def faulty(rng, noise=1.0, depth=1.0):
    design, bad = two_groups(4, 0.65), np.arange(8) == rng.integers(8)
    design.noise, design.depth = np.where(bad, 0.15 * noise, 0.15), np.where(bad, 4e5 * depth, 4e5)
    return design


def cells(rng, paired):
    library = np.arange(640) % 8
    side, donor = library % 2, library // 2 if paired else library
    sheet = {"condition": words("ctrl stim", side), "Probe": labels("Q", donor)}
    sheet["cell_type"] = words("B T", rng.integers(0, 2, 640))
    shared = [(donor, 0.25), (library, 0.1)]
    return Design(
        sheet, side, shared, {"donor": "Probe"}, effect=0.6 if paired else 1.0, noise=0, depth=600, cells=True
    )


DESIGNS = {
    "3 against 3": lambda rng: two_groups(3, 0.6),
    "4 against 4, in German": lambda rng: two_groups(4, 0.5, "Gruppe", "Kontrolle behandelt"),
    "4 against 4, 7 irrelevant columns": lambda rng: with_irrelevant(two_groups(4, 0.5), rng),
    "12 against 12, 25 irrelevant columns": lambda rng: with_irrelevant(two_groups(12, 0.28), rng, 20, 5),
    "cages with no effect": idle_cages,
    "6 patients x 4 aliquots": lambda rng: aliquots(3, 4, "case_id"),
    "4 patients x 5 aliquots": lambda rng: aliquots(2, 5, "zzq", effect=1.6),
    "10 patients x 2 aliquots, weakly alike": lambda rng: aliquots(5, 2, "Fall", 0.1, 0.45),
    "aliquots, 7 irrelevant columns": lambda rng: with_irrelevant(aliquots(4, 3, "zzq", effect=0.85), rng),
    "unlabelled aliquots": lambda rng: aliquots(3, 4, ""),
    "unlabelled duplicates": lambda rng: aliquots(4, 2, "", effect=0.85),
    "mice numbered in each genotype": lambda rng: aliquots(4, 3, "mouse", 0.25, 0.85, True, ("genotype", "WT KO")),
    "the same in Spanish": lambda rng: aliquots(4, 3, "raton", 0.25, 0.85, True, ("linea", "silvestre mutante")),
    "3 experiments, each with both groups": lambda rng: pairs(3, "replicate", effect=0.7),
    "5 pairs, 7 irrelevant columns": lambda rng: with_irrelevant(pairs(5, "Spender", effect=0.45), rng),
    "4 pairs x 3 aliquots": lambda rng: pairs(4, "zzq", 3, 0.8),
    "uneven batches": uneven_batches,
    "a confounder, 20 against 20": lambda rng: confounder(20, rng, 0.3),
    "a confounder, 8 against 8": lambda rng: confounder(8, rng, 0.5),
    "a column that only differs": lambda rng: confounder(5, rng, 0.45, acts=False),
    "subtypes of the tumours": lambda rng: subtypes(rng, named=True),
    "subtypes on both sides": lambda rng: subtypes(rng, named=True, both=True),
    "unlabelled subtypes": lambda rng: subtypes(rng, named=False),
    "two biopsies a patient, numbered in each disease": biopsies,
    "mice followed over time": course,
    "a factorial design in 3 experiments": factorial,
    "12 doses": lambda rng: doses(1, rng),
    "4 doses x 3": lambda rng: doses(3, rng),
    "a slope with age": ages,
    "a slope with age, 3 aliquots each": lambda rng: ages(rng, 3),
    "survival times": survival,
    "a degraded library": lambda rng: faulty(rng, noise=5),
    "a shallow library": lambda rng: faulty(rng, depth=0.02),
    "cells of 8 donors": lambda rng: cells(rng, paired=False),
    "cells of 4 paired donors": lambda rng: cells(rng, paired=True),
}


def simulate(name, seed, effect=0.0):
    """The design, and the inputs of a run. `effect` multiplies the design's own."""
    rng = np.random.default_rng([seed, sum(name.encode())])
    design = DESIGNS[name](rng)
    n, (n_genes, _) = len(design.response), GENOME.effects.shape
    activity = acting(4, effect * design.effect * design.response) + design.offset
    logged = GENOME.abundance[:, None] + GENOME.effects @ activity
    for codes, spread in (*design.shared, (np.arange(n), design.noise)):
        count = codes.max() + 1
        own = GENOME.effects @ rng.normal(size=(N_REGULATORS, count)) + rng.normal(size=(n_genes, count))
        logged = logged + (spread * own)[:, codes]
    depths = design.depth * rng.lognormal(0, 0.25, n)
    values = rng.poisson(2**logged / np.sum(2**logged, axis=0) * depths)
    names = [f"s{number:03}x" for number in range(n)]
    sheet = pd.DataFrame({"sample": names, **design.sheet}).astype(str)
    if design.cells:
        genes = pd.DataFrame(index=list(GENOME.genes))
        matrix = anndata.AnnData(sparse.csr_matrix(values.T, dtype=np.float32), pd.DataFrame(index=names), genes)
    else:
        matrix = pd.DataFrame(values, list(GENOME.genes), names)
    return design, {"expression": matrix, "prior": PRIOR, "samples": sheet, "settings": design.asked, "threads": 1}


def with_truth(design, inputs):
    return inputs | {"samples": inputs["samples"].assign(**design.hidden), "settings": design.asked | design.truth}
