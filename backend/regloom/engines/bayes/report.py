"""What a fit tells its user: complexes, notices, the meaning of each column, and the methods text."""

import numpy as np

from regloom.core.arrays import Ints
from regloom.core.fitted import Fitted
from regloom.core.network import Edges
from regloom.core.problem import Problem
from regloom.core.record import Complex, Notice
from regloom.core.words import examples
from regloom.engines.bayes.complexes import MOST_OFFERED
from regloom.engines.bayes.constraints import Constraints
from regloom.engines.bayes.fit import GraphFit
from regloom.engines.bayes.nodes import Members, first_component, member_lists
from regloom.engines.bayes.null import FALSE_DISCOVERY_RATE
from regloom.engines.bayes.prior import CERTAIN
from regloom.engines.bayes.settings import BayesSettings
from regloom.engines.bayes.sizes import SearchSizes
from regloom.engines.bayes.vertices import Vertices
from regloom.stats.edge_prior import NEEDS_PRIOR_MEANING, describe_prior, prior_notice
from regloom.stats.subsampling import SHARE, subsample_units

UNLISTED_GENES = 2000
"""The second fit, for complexes without a listed regulator, costs the square of its genes, so it takes only so many."""

_COLUMNS = {
    "score": "Evidence for the pair given the target's other parents, averaged over resamples and scaled from 0 to 1, "
    "plus 1 if it is selected.",
    "selected": "In the best graph, with evidence that permuted data rarely reach "
    f"({FALSE_DISCOVERY_RATE:.0%} false discovery rate against no dependence at all).",
    "stability": "The share of resampled graphs that link the two genes, in either direction.",
    "direction_support": "Among the resampled graphs that link the two genes, the share that point this way.",
    "complex": "The complex through which the regulator acts on this target.",
    "needs_ppi": "Selected only because of the interaction list: as an interacting pair, or through a complex.",
    "needs_prior": NEEDS_PRIOR_MEANING,
    "in_expression_only": "Selected when the network is fitted without the interaction list or a prior network.",
    "in_ppi_only": "In the network of the interaction list alone: the two proteins interact.",
    "in_both": "Selected when the network is fitted to expression and interactions together.",
}


def columns(edges: Edges) -> dict[str, str]:
    """The meaning of each column that the edges have."""
    return {name: text for name, text in _COLUMNS.items() if name in edges.columns}


def found_complexes(problem: Problem, vertices: Vertices, fit: GraphFit) -> tuple[tuple[Complex, ...], Ints]:
    """The complexes with a selected target, most targets first, and each node's place among them or -1."""
    n_genes = len(vertices.regulators)
    offered = member_lists(fit.complexes)
    keys = [tuple(vertices.genes[list(members)].tolist()) for members in offered]
    targets: dict[Members, set[int]] = {}
    for target, slot in zip(*np.nonzero(fit.selected & (fit.nodes >= n_genes)), strict=True):
        targets.setdefault(keys[fit.nodes[target, slot] - n_genes], set()).add(int(vertices.genes[target]))
    places = {key: place for place, key in enumerate(sorted(targets, key=lambda key: (-len(targets[key]), key)))}
    found = []
    for key in places:
        loadings, explained = first_component(vertices.profiles[list(offered[keys.index(key)])])
        members, children = (tuple(problem.genes[gene] for gene in genes) for genes in (key, sorted(targets[key])))
        shares = tuple(loadings.round(4).tolist())
        found.append(
            Complex(name="", members=members, loadings=shares, variance_explained=round(explained, 4), targets=children)
        )
    return tuple(found), np.array([-1] * n_genes + [places.get(key, -1) for key in keys])


def apart(found: tuple[Complex, ...], others: tuple[Complex, ...]) -> tuple[Complex, ...]:
    """The complexes of `found` that share no gene with the `others`."""
    taken = {member for other in others for member in other.members}
    return tuple(one for one in found if taken.isdisjoint(one.members))


def numbered(found: tuple[Complex, ...]) -> tuple[Complex, ...]:
    """Name the complexes by their order."""
    return tuple(one.model_copy(update={"name": f"complex {number}"}) for number, one in enumerate(found, 1))


def fitted(vertices: Vertices, fit: GraphFit, edges: Edges, constraints: Constraints, sizes: SearchSizes) -> Fitted:
    """What the run chose from the data, for its record."""
    values: Fitted = {
        "resamples": sizes.resamples,
        "samples_used": sizes.n_samples,
        "effective_samples": round(vertices.weight * sizes.n_samples, 1),
        "best_graph_edges": int(fit.chosen.sum()),
        "log_odds_cutoff": round(fit.cutoff, 2) if fit.cutoff < CERTAIN / 2 else None,
        "resampled_units": subsample_units(vertices.design)[0],
    }
    if sizes.splines > 2:
        values["splines"] = sizes.splines
    if vertices.interactions.nnz:
        values["ppi_strength"] = fit.strengths.ppi
    if vertices.known.nnz:
        values["prior_strength"] = fit.strengths.known
    if "" not in constraints.groups:
        selected = np.bincount(vertices.group, fit.selected.sum(axis=1))
        values["groups"] = {
            name: {"genes": len(genes), "selected": int(count)}
            for (name, genes), count in zip(constraints.groups.items(), selected, strict=True)
        }
    if "in_both" in edges.extra:
        alone, listed, both = (edges.extra[f"in_{name}"] for name in ("expression_only", "ppi_only", "both"))
        values["comparison"] = {
            "expression_only": int(alone.sum()),
            "ppi_only": int(listed.sum()),
            "both": int(both.sum()),
            "gained": int((both & ~alone).sum()),
            "lost": int((alone & ~both).sum()),
        }
    return values


def plan_notices(
    problem: Problem, settings: BayesSettings, constraints: Constraints, sizes: SearchSizes
) -> tuple[Notice, ...]:
    """The samples, genes and groups that the fit will leave out."""
    notices = []
    if sizes.n_samples < problem.n_samples:
        message = (
            f"The Bayesian network uses a random {sizes.n_samples:,} of the {problem.n_samples:,} samples. "
            "Raise max_samples to use more, which takes longer."
        )
        notices.append(Notice(code="bayes_samples_limited", message=message))
    if skipped := sorted(set(problem.groups) - set(constraints.groups)):
        message = (
            f"{len(skipped):,} of the {len(problem.groups):,} groups were not fitted, since each lacks a regulator or "
            f"a second gene: {examples(skipped)}."
        )
        notices.append(Notice(code="groups_skipped", message=message, level="warning"))
    n_fitted = len(np.unique(np.concatenate(list(constraints.groups.values()))))
    if n_fitted < problem.n_genes:
        which = "that you listed" if settings.genes else "that lie in a fitted group"
        message = f"Only the {n_fitted:,} genes {which}, out of {problem.n_genes:,}, are in the Bayesian network."
        notices.append(Notice(code="bayes_genes_limited", message=message))
    return tuple(notices)


def fit_notices(
    problem: Problem, settings: BayesSettings, vertices: Vertices, fit: GraphFit, unlisted: int
) -> tuple[Notice, ...]:
    """What limited the fit. `unlisted` counts the complexes that were found without the regulator list."""
    messages = {}
    n_samples = vertices.profiles.shape[1]
    if vertices.weight < 0.9:
        messages["bayes_related_samples"] = (
            f"Samples of one donor, replicate group or series resemble each other, so the Bayesian network counts "
            f"the {n_samples:,} samples as {vertices.weight * n_samples:,.0f} independent ones."
        )
    if problem.ppi is not None and settings.ppi_strength is None and not fit.strengths.ppi:
        messages["ppi_prior_unhelpful"] = (
            "Interacting genes are not linked in these data more often than other pairs, so the interaction list "
            "does not favour any edge." + (" It is still used to look for complexes." if settings.complexes else "")
        )
    if fit.n_pairs == MOST_OFFERED:
        messages["complex_candidates_limited"] = (
            f"Many interacting pairs are co-expressed, and only the {MOST_OFFERED:,} most convincing were tried as "
            "complexes in each round."
        )
    if unlisted:
        among = f" among the {UNLISTED_GENES:,} most promising genes" if len(vertices) > UNLISTED_GENES else ""
        messages["complexes_outside_list"] = (
            f"The last {unlisted:,} complexes were found{among} by a second fit that ignores the regulator list. "
            "Their targets are the genes that they predict there; they add no edges to this network."
        )
    if full := int((fit.selected.sum(axis=1) == settings.max_parents).sum()):
        messages["bayes_parents_limited"] = (
            f"{full:,} of {len(vertices):,} genes have the most parents allowed ({settings.max_parents}). "
            "Raise max_parents to look for more."
        )
    known = [prior_notice(fit.strengths.known, fitted=settings.prior_strength is None)] if vertices.known.nnz else []
    return (*(Notice(code=code, message=message) for code, message in messages.items()), *known)


def describe(settings: BayesSettings, fitted: Fitted) -> str:
    """The sentences for a methods section."""
    link = (
        f"additive regression on {fitted.get('splines')} cubic B-splines of"
        if settings.model == "spline"
        else "linear regression on"
    )
    sentences = [
        f"A Bayesian network was fitted by greedy search (Nariai et al. 2004), with each gene modelled by {link} "
        f"each of at most {settings.max_parents} parents and scored by the exact marginal likelihood.",
        f"Edges of the best graph were selected at a {FALSE_DISCOVERY_RATE:.0%} false discovery rate against permuted "
        "data.",
    ]
    if settings.required or settings.forbidden:
        sentences.append(f"{len(settings.required)} edges were required and {len(settings.forbidden)} forbidden.")
    if "groups" in fitted:
        sentences.append("One network was fitted to each group of genes, and the networks were united.")
    if strength := fitted.get("ppi_strength"):
        source = "estimated by empirical Bayes" if settings.ppi_strength is None else "set in advance"
        sentences.append(f"A protein interaction raised an edge's prior log odds by up to {strength} ({source}).")
    elif strength is not None:
        sentences.append("The protein interactions favoured no edge.")
    if "prior_strength" in fitted:
        sentences.append(describe_prior(fitted["prior_strength"], fitted=settings.prior_strength is None))
    if settings.complexes and "ppi_strength" in fitted:
        sentences.append(
            "Interacting, co-expressed genes could act as one parent, their first principal "
            "component, where that improved the score."
        )
    if resamples := fitted.get("resamples"):
        units = f"{SHARE:.0%} of the {fitted['resampled_units']}" if "resampled_units" in fitted else "the samples"
        sentences.append(f"Support was measured on {resamples} random subsets of {units}.")
    return " ".join(sentences)
