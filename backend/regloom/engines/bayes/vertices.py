"""The data of a fit, laid out as vertices.

A vertex is a gene within one group, so a gene in two phase groups is two vertices. No edge crosses groups, and one
search over all the vertices therefore fits one network for each group.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from regloom.core.arrays import Bools, Floats, Ints
from regloom.core.problem import Design, Problem, standardise
from regloom.engines.bayes.constraints import Constraints
from regloom.stats.edge_prior import known_edges
from regloom.stats.effective_samples import EffectiveSamples


@dataclass(frozen=True)
class Vertices:
    genes: Ints
    """(n_vertices,) each vertex's gene. Vertices are sorted by group, then gene."""
    group: Ints
    regulators: Ints
    """The vertices that may be parents."""
    profiles: Floats
    """(n_vertices, n_samples) standardised, NaN where missing."""
    targets: Floats
    """The profiles, also NaN where the gene was deleted or overexpressed and so did not follow its parents."""
    design: Design
    weight: float
    """What one sample is worth, as a share of an independent one."""
    interactions: sparse.csr_array
    """Symmetric (n_vertices, n_vertices) confidence, above 0 and up to 1."""
    known: sparse.csr_array
    """(target, regulator) confidence of the prior network's edges. `required` and `forbidden` lie the same way."""
    required: sparse.csr_array
    forbidden: sparse.csr_array

    def __len__(self) -> int:
        return len(self.genes)

    @property
    def effective_samples(self) -> float:
        return float(self.weight * self.profiles.shape[1])

    @cached_property
    def filled(self) -> Floats:
        """The profiles with a missing value at the gene's mean."""
        return np.nan_to_num(self.profiles)

    @cached_property
    def perturbed(self) -> Bools:
        """The vertices that were deleted or overexpressed in some sample."""
        return np.asarray((np.isnan(self.targets) & ~np.isnan(self.profiles)).any(axis=1))

    @cached_property
    def listed(self) -> Bools:
        """(n_vertices + 1,) whether a vertex may be a parent. The last entry is for the padding index, -1."""
        return np.isin(np.arange(len(self) + 1), self.regulators)


def build_vertices(problem: Problem, constraints: Constraints, samples: Ints) -> Vertices:
    """A vertex for each gene of each group, measured in `samples`."""
    groups = list(constraints.groups.values())
    genes = np.concatenate(groups)
    values = problem.values[np.ix_(genes, samples)]
    profiles = standardise(values)
    profiles[np.isnan(values)] = np.nan

    def links(rows: Ints, columns: Ints, strength: Floats | None = None) -> sparse.csr_array:
        strength = np.ones(len(rows)) if strength is None else strength
        matrix = sparse.csr_array((strength, (rows, columns)), shape=(problem.n_genes,) * 2)
        return sparse.csr_array(sparse.block_diag([matrix[group][:, group] for group in groups]))

    design, known = problem.design.take(samples), known_edges(problem).tocoo()
    ppi, nothing = problem.ppi, np.empty(0, dtype=np.int64)
    interactions = links(nothing, nothing) if ppi is None else links(ppi.first, ppi.second, _confidence(ppi.score))
    return Vertices(
        genes=genes,
        group=np.repeat(np.arange(len(groups)), [len(group) for group in groups]),
        regulators=np.flatnonzero(np.isin(genes, problem.regulators)),
        profiles=profiles,
        targets=_without_interventions(profiles, design, genes),
        design=design,
        weight=sample_weight(profiles, design),
        interactions=interactions + interactions.T,
        known=links(known.row, known.col, known.data),
        required=links(*constraints.required.T[::-1]),
        forbidden=links(*constraints.forbidden.T[::-1]),
    )


def sample_weight(profiles: Floats, design: Design) -> float:
    """Effective samples over samples. Related ones are no fresh evidence, and would fill the graph if they were."""
    problem = Problem(profiles, (), np.empty(0, dtype=np.int64), design)
    return EffectiveSamples(problem, np.nan_to_num(profiles)).typical / problem.n_samples


def _confidence(score: Floats | None) -> Floats | None:
    # A sparse matrix would lose a listed pair whose score is 0.
    return None if score is None else np.clip(np.nan_to_num(score.astype(np.float64), nan=1), 1e-3, 1)


def _without_interventions(profiles: Floats, design: Design, genes: Ints) -> Floats:
    interventions = design.perturbed
    if not len(interventions):
        return profiles
    targets = profiles.copy()
    for gene in np.unique(interventions[:, 1]):
        targets[np.ix_(genes == gene, interventions[interventions[:, 1] == gene, 0])] = np.nan
    return targets
