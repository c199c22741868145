"""Check the genes, groups and edges that the user named, and turn them into indices."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from graphlib import CycleError, TopologicalSorter

import numpy as np

from regloom.core.arrays import Ints
from regloom.core.errors import InputError
from regloom.core.problem import Problem
from regloom.engines.bayes.settings import BayesSettings

MAX_GROUPED_GENES = 200_000
"""A gene is copied for each group that holds it, so this bounds the memory that overlapping groups take."""


@dataclass(frozen=True)
class Constraints:
    groups: Mapping[str, Ints]
    """The sorted genes of each network to fit. Without phase groups there is one, with an empty name."""
    required: Ints
    """(n, 2) rows of (regulator, target); likewise `forbidden`."""
    forbidden: Ints


def resolve(problem: Problem, settings: BayesSettings) -> Constraints:
    """The settings' names as indices. Raises InputError if no acyclic graph can satisfy them."""
    names = _Names(problem.genes)
    genes = np.unique([names.find(name, "genes") for name in settings.genes] or np.arange(problem.n_genes))
    groups = _groups(problem, genes)
    required = {names.edge(text, "required"): text for text in settings.required}
    forbidden = {names.edge(text, "forbidden") for text in settings.forbidden}
    for (regulator, target), text in required.items():
        if (regulator, target) in forbidden:
            raise InputError(f"The edge {text} is both required and forbidden. Remove it from one of the two settings.")
        if regulator not in problem.regulators:
            raise InputError(f"The required edge {text} starts at a gene that is not in the regulator list.")
        if not any(regulator in group and target in group for group in groups.values()):
            raise InputError(
                f"The required edge {text} joins genes that are not fitted together: see genes and groups."
            )
    _check_graph(problem, list(required), settings.max_parents)
    return Constraints(groups, *(np.array(sorted(e), dtype=np.int64).reshape(-1, 2) for e in (required, forbidden)))


def _groups(problem: Problem, genes: Ints) -> dict[str, Ints]:
    """The groups in which an edge is possible."""
    groups = {name: np.intersect1d(problem.groups[name], genes) for name in sorted(problem.groups)} or {"": genes}
    usable = {name: g for name, g in groups.items() if len(g) > 1 and np.isin(g, problem.regulators).any()}
    if not usable:
        where = "no group holds" if problem.groups else "the genes to fit do not hold"
        raise InputError(f"A Bayesian network needs a regulator and at least one other gene, but {where} both.")
    total = sum(map(len, usable.values()))
    if total > MAX_GROUPED_GENES:
        raise InputError(
            f"The networks to fit hold {total:,} genes in all, and the limit is {MAX_GROUPED_GENES:,}. "
            "Give fewer groups or genes."
        )
    return usable


def _check_graph(problem: Problem, required: list[tuple[int, int]], max_parents: int) -> None:
    for target, count in Counter(target for _, target in required).items():
        if count > max_parents:
            raise InputError(
                f"{problem.genes[target]} has {count} required parents, but max_parents is {max_parents}. "
                "Raise it, or require fewer edges."
            )
    graph = TopologicalSorter[str]()
    for regulator, target in required:
        graph.add(problem.genes[target], problem.genes[regulator])
    try:
        graph.prepare()
    except CycleError as error:
        cycle = " > ".join(error.args[1])
        raise InputError(f"The required edges form a cycle, which a Bayesian network cannot hold: {cycle}.") from None


@dataclass(frozen=True)
class _Names:
    genes: tuple[str, ...]

    @cached_property
    def index(self) -> dict[str, int]:
        """An id as written, or in lower case where that names one gene only."""
        spellings = Counter(gene.casefold() for gene in self.genes)
        folded = {gene.casefold(): i for i, gene in enumerate(self.genes) if spellings[gene.casefold()] == 1}
        return folded | {gene: i for i, gene in enumerate(self.genes)}

    def find(self, name: str, setting: str) -> int:
        name = name.strip()
        found = self.index.get(name, self.index.get(name.casefold()))
        if found is None:
            raise InputError(
                f"The setting {setting} names {name!r}, which is not among the analysed genes. "
                f"Use the matrix's own ids, such as {self.genes[0]}, and check that the gene was not filtered out."
            )
        return found

    def edge(self, text: str, setting: str) -> tuple[int, int]:
        ends = re.split("-?>|→", text)
        if len(ends) != 2:
            raise InputError(f"The setting {setting} holds {text!r}. Write each edge as REGULATOR>TARGET.")
        regulator, target = (self.find(end, setting) for end in ends)
        if regulator == target:
            raise InputError(f"The setting {setting} holds {text!r}, but a gene cannot be its own parent.")
        return regulator, target
