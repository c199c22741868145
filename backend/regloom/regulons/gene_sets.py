"""Files of gene sets, matched to the analysed genes, and the error rate that they share."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from regloom.core.errors import InputError
from regloom.core.words import counted, examples
from regloom.io.tables import GeneSets, Names
from regloom.prepare.history import History
from regloom.prepare.inputs import Inputs
from regloom.prepare.libraries import as_prior, titles
from regloom.prepare.matching import GeneIndex
from regloom.prepare.priors import Regulons
from regloom.regulons.scoring import Scores, regulon_weights, with_q_values
from regloom.stats.activity import Weights
from regloom.stats.fdr import q_values_of_tested


@dataclass(frozen=True)
class Collection:
    """The sets of one file that have enough genes among those analysed."""

    title: str
    names: Names
    weights: Weights
    """(n_sets, n_genes), made as the regulators' are."""


def match_collections(inputs: Inputs, index: GeneIndex, min_genes: int, history: History) -> Iterator[Collection]:
    """Collections with weights come first, since they are made to name a stimulus.

    A file that fits nothing is refused. A public collection is left out instead, since it may have come unasked.
    """
    is_public = [file.resource is not None for file in inputs.files if file.role == "gene_sets"]
    named = titles(inputs, "gene_sets")
    for place in sorted(range(len(named)), key=lambda place: not inputs.gene_sets[place].weights):
        title, sets = named[place], inputs.gene_sets[place]
        history.notices += [one.model_copy(update={"message": f"{title}: {one.message}"}) for one in sets.notices]
        weights = _weights(sets, title, index, history)
        kept = np.flatnonzero(np.diff(weights.indptr) >= min_genes)
        if len(kept):
            history.tell(
                "gene_sets_scored",
                f"{len(kept):,} of the {counted(len(sets.sets), 'set')} of {title} have at least {min_genes} measured "
                "genes.",
            )
            names = tuple(sets.sets)
            yield Collection(title, tuple(names[row] for row in kept.tolist()), weights[kept])
            continue
        cause = (
            f"No set of {title} has {min_genes} genes among the {len(index.genes):,} analysed. It has names such as "
            f"{examples(next(iter(sets.sets.values())))}; the matrix has {examples(index.genes)}."
        )
        if not any(is_public[place : place + 1]):
            raise InputError(f"{cause} Check the organism, add an identifier map or orthologs, or lower min_targets.")
        history.warn("gene_sets_unused", f"{cause} It is left out.")


def _weights(sets: GeneSets, title: str, index: GeneIndex, history: History) -> Weights:
    """Unlike a regulator's, a set's name is no gene: the pathway EGFR keeps the gene EGFR among its members."""
    listed = as_prior(sets)
    members, places = np.unique(listed.edges.target, return_inverse=True)
    match = index.match([listed.names[row] for row in members.tolist()], "gene_sets")
    # Much of any collection is silent in one tissue, so a low share is no cause for alarm.
    summary = match.summary.model_copy(update={"name": title})
    history.matched(summary, (one for one in match.notices if one.code != "unmatched_names"))
    genes = match.index[places]
    edges = replace(listed.edges, target=genes).take(genes >= 0)
    own_genes = np.full(len(sets.sets), -1)
    return regulon_weights(
        Regulons(tuple(sets.sets), own_genes, edges.distinct() if len(edges) else edges), len(index.genes)
    )


def with_shared_q_values(collections: Sequence[Sequence[Scores]]) -> list[list[Scores]]:
    """Each collection's q-values by contrast, raised where needed so that all collections share one error rate.

    That is Benjamini and Hochberg's procedure on weighted p-values (Genovese et al. 2006), with an equal share of the
    weight for each collection. So adding GO's thousands of sets costs PROGENy's 14 no more than adding Hallmark's 50.
    """
    own = [with_q_values(scores) for scores in collections]
    if len(own) < 2 or not own[0]:
        return own
    p_values = [np.array([np.where(one.scored, one.p_value, np.nan) for one in scores]) for scores in own]
    tests = np.array([np.count_nonzero(~np.isnan(part)) for part in p_values])
    shares = tests * np.count_nonzero(tests) / max(tests.sum(), 1)
    weighted = np.hstack([part * share for part, share in zip(p_values, shares, strict=True)])
    shared = np.split(q_values_of_tested(weighted), np.cumsum([part.shape[1] for part in p_values])[:-1], axis=1)
    return [
        [
            replace(one, q_value=np.maximum(one.q_value, q_value))
            for one, q_value in zip(scores, rows, strict=True)
            if one.q_value is not None
        ]
        for scores, rows in zip(own, shared, strict=True)
    ]
