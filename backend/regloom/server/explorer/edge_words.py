"""An edge's columns, put into sentences."""

from collections.abc import Iterator
from itertools import chain

from regloom.analysis.indexed import IndexedNetwork
from regloom.core.record import Model
from regloom.core.roles import role_of
from regloom.core.words import joined
from regloom.pipeline.evidence_text import evidence_summary, predicts
from regloom.server.explorer.listing import Edge

Said = Iterator[tuple[str, str]]
"""Topics, each with its sentence."""


class Statement(Model):
    topic: str
    """The column that it puts into words."""
    text: str


def inferred_edge_words(indexed: IndexedNetwork, edge: Edge, correlation: float | None) -> list[Statement]:
    """`correlation` is that of the two genes over all samples."""
    said = chain(
        _selection(indexed, edge),
        _sign(edge, correlation),
        _prior(edge),
        _evidence(indexed, edge),
        _prediction(indexed, edge),
        _strength(indexed, edge),
        _context(indexed, edge),
    )
    return [Statement(topic=topic, text=text) for topic, text in said]


def prior_edge_words(indexed: IndexedNetwork, edge: Edge, contrast: str | None) -> list[Statement]:
    """For an activity run, whose edges were given to it and carry their regulator's numbers in one contrast."""
    roles = {role_of(each.role).name for each in indexed.network.record.inputs}
    source = "prior" if "evidence" not in roles else "prior or the evidence" if "prior" in roles else "evidence"
    regulator, where = edge.regulator_label, f" in {contrast}" if contrast else ""
    acts = "represses" if edge.sign == -1 else "activates, or does not say how it acts on,"
    said = {
        "selected": _rank(indexed, edge),
        "sign": f"The {source} says that {regulator} {acts} {edge.target_label}. The link itself was not tested.",
        "q_value": f"It is that of the change in the activity of {regulator}{where}, and not of this link.",
    }
    if edge.flags.get("pathway"):
        said["sign"] = (
            f"The targets of {regulator} carry genes of the pathway {edge.target_label}{where}. "
            "The data do not say which acts on the other."
        )
    elif not edge.directed:
        said["sign"] = f"{regulator} and {edge.target_label} both stand out{where}, and their proteins interact."
    return [Statement(topic=topic, text=text) for topic, text in said.items()]


def _rank(indexed: IndexedNetwork, edge: Edge) -> str:
    standing = "passes" if edge.selected else "does not pass"
    cut_off = f" and {standing} the cut-off" if indexed.has_cut_off else ""
    return f"It ranks {edge.rank:,} of {len(indexed.network.edges):,}{cut_off}."


def _selection(indexed: IndexedNetwork, edge: Edge) -> Said:
    yield "selected", _rank(indexed, edge)
    if indexed.has_cut_off and not edge.selected:
        rule = indexed.network.record.columns.get("selected")
        unmet = f"It does not meet the rule for selection: {rule}" if rule else "It lies below the method's cut-off."
        yield "not_selected", " ".join(_faults(indexed, edge)) or unmet


def _faults(indexed: IndexedNetwork, edge: Edge) -> Iterator[str]:
    """What its own columns show to have kept an edge from being selected."""
    network = indexed.network
    if edge.flags.get("indirect"):
        yield (
            "It is probably indirect: the genes depend on each other, but not clearly once the target's other "
            "regulators and broad programmes are held fixed."
        )
    if edge.flags.get("between_groups"):
        yield "It holds only between groups of samples."
    fdr, least_stability = (network.record.settings.get(name) for name in ("fdr", "min_stability"))
    if edge.q_value is not None and isinstance(fdr, float) and edge.q_value > fdr:
        yield f"Its q-value is above {fdr:g}, so it could be chance."
    if edge.stability is not None and isinstance(least_stability, float) and edge.stability < least_stability:
        yield f"Its stability is below {least_stability:.0%}, so it may rest on a few samples."
    edges, row = network.edges, edge.rank - 1
    if (edges.selected & (edges.regulator == edges.target[row]) & (edges.target == edges.regulator[row])).any():
        yield f"The pair is selected the other way round, from {edge.target_label} to {edge.regulator_label}."


def _sign(edge: Edge, correlation: float | None) -> Said:
    yield "sign", _sign_words(edge, correlation)
    if edge.flags.get("by_perturbation") and (effect := edge.values.get("perturbation_effect")) is not None:
        change, target = f"{abs(effect):.2f} {'higher' if effect > 0 else 'lower'}", edge.target_label
        yield "perturbation", f"In the clearest experiment, {target} is {change} than in the controls, as prepared."
    if not edge.directed:
        yield "directed", "The data do not say which gene acts on the other."


def _sign_words(edge: Edge, correlation: float | None) -> str:
    """What the sign says and where it came from. It claims no trend that the scatter plot would belie."""
    if edge.sign is None:
        return "The method gives this link no sign."
    regulator, target = edge.regulator_label, edge.target_label
    way, kind = ("more", "activation") if edge.sign > 0 else ("less", "repression")
    disagrees = correlation is not None and correlation * edge.sign < 0
    overall = f" Over all samples the two correlate the other way, at {correlation:.2f}." if disagrees else ""
    if edge.flags.get("by_perturbation"):
        return f"It comes from perturbing {regulator}, to which {target} responds as in {kind}.{overall}"
    if disagrees:
        return f"It is the method's own, and not that of the plain correlation.{overall}"
    return f"More {regulator} goes with {way} {target}" + (f", as in {kind}." if edge.directed else ".")


def _prior(edge: Edge) -> Said:
    if edge.flags.get("known"):
        yield "known", f"The prior lists it. {_support_words(edge)}".strip()
    elif "known" in edge.flags:
        yield "known", "The prior does not list it."


def _evidence(indexed: IndexedNetwork, edge: Edge) -> Said:
    summary = evidence_summary(indexed.network.record.fitted)
    if summary is None:
        return
    names = [each.name for each in summary.libraries]
    columns = [f"evidence_{number}" for number in range(1, len(names) + 1)] if names[1:] else ["evidence"]
    strengths = zip(names, map(edge.values.get, columns), strict=True)
    found = [f"{name} (strength {own:.2g})" for name, own in strengths if own]
    if found:
        usual = f"A usual candidate target of {edge.regulator_label} has a strength of 1"
        yield "evidence", f"The pair is in {joined(found)}. {usual}."
    else:
        yield "evidence", f"The pair has no evidence in {joined(names)}."


def _prediction(indexed: IndexedNetwork, edge: Edge) -> Said:
    if edge.flags.get("predicted"):
        source = "evidence" if predicts(indexed.network.record.fitted) else "prior"
        yield "predicted", f"The {source} and the data together rank it high. That is a prediction, and not a test."


def _support_words(edge: Edge) -> str:
    """Support asks about the regulator's activity and selection about its expression, so the two can differ."""
    regulator, target = edge.regulator_label, edge.target_label
    activity = f"the activity of {regulator}, as measured on its other known targets"
    if edge.support == "supported":
        return f"Here {target} follows {activity}."
    if edge.support == "contradicted":
        return f"Here {target} follows the activity of {regulator}, but with the opposite sign to the prior's."
    if edge.support == "not_seen" and edge.selected:
        return f"It is selected because {target} follows the expression of {regulator}. It does not follow {activity}."
    if edge.support == "not_seen":
        caveat = "That does not make it false: the condition may not have been studied."
        return f"Here {target} does not follow {activity}. {caveat}"
    return ""


def _strength(indexed: IndexedNetwork, edge: Edge) -> Said:
    if edge.q_value is not None:
        places = 0 if edge.q_value >= 0.1 else 1
        share = "under 0.1%" if edge.q_value < 0.001 else f"about {edge.q_value:.{places}%}"
        limit = "This measures dependence, and does not prove regulation."
        yield "q_value", f"Of the edges at least this significant, {share} are expected by chance. {limit}"
    if edge.stability is not None:
        yield "stability", f"It was found again in {edge.stability:.0%} of the refits on resampled data."
    if edge.ranks:
        agreeing = sum(rank is not None and rank <= indexed.method_top for rank in edge.ranks.values())
        yield "ranks", f"It is among the best {indexed.method_top:,} for {agreeing} of the {len(edge.ranks)} methods."


def _context(indexed: IndexedNetwork, edge: Edge) -> Said:
    if edge.flags.get("between_groups"):
        yield (
            "between_groups",
            "The two differ together between groups of samples, but show no link within the groups. "
            "It may be real, but any two markers of a group would look the same, so it is not selected.",
        )
    if edge.flags.get("ppi"):
        scored = "" if (score := edge.values.get("ppi_score")) is None else f", with a score of {score:.2f}"
        yield "ppi", f"The interaction file lists their proteins{scored}. An interaction is not itself regulation."
    elif "ppi" in edge.flags:
        yield "ppi", "The interaction file does not list their proteins, as is usual for a regulator and its target."
    if edge.flags.get("needs_ppi"):
        yield "needs_ppi", "The Bayesian network selects this edge only when it is given the interaction file."
    if edge.complex:
        yield "complex", f"{edge.regulator_label} acts here as a member of the complex {edge.complex}."
    if edge.rival:
        rival = indexed.name(indexed.gene(edge.rival)).label
        yield "rival", f"The method finds that the link may instead run through {rival}."
