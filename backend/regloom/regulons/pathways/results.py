"""Add the pathways, their links and the regulators' interactions to a finished activity run."""

from dataclasses import replace

import numpy as np

from regloom.core.context import Context
from regloom.core.network import Network
from regloom.regulons.headline import leading_contrast
from regloom.regulons.outcome import Outcome, PlannedScoring
from regloom.regulons.pathways.complexes import interaction_tables
from regloom.regulons.pathways.leading import findings_of
from regloom.regulons.pathways.links import Link, link_table, pathway_links
from regloom.regulons.pathways.network import with_links
from regloom.regulons.pathways.tables import pathway_tables
from regloom.regulons.pathways.wording import extended_verdict
from regloom.regulons.scoring import Changes, score_each
from regloom.regulons.settings import ActivitySettings
from regloom.stats.activity import Weights


def with_pathways(
    network: Network, work: PlannedScoring, outcome: Outcome, settings: ActivitySettings, context: Context
) -> Network:
    if work.unit == "signatures":
        scored = [_of_finished(weights, outcome, settings.min_targets) for weights in work.targets.libraries[1:]]
        outcome = replace(outcome, collections=scored)
    tables = {**network.tables, **pathway_tables(work, outcome, settings.fdr, context)}
    fitted, links = network.record.fitted.copy(), list[Link]()
    if work.targets.collections:
        pathways = tables["pathways"].frame
        links = pathway_links(work, outcome, findings_of(tables["activity"]), pathways, settings.fdr)
        tables["pathway_links"] = link_table(work, links)
        fitted["collections"] = {collection.title: len(collection.names) for collection in work.targets.collections}
        if pathways["q_value"].notna().any():
            fitted["selected_pathways"] = len(pathways[pathways["selected"]].groupby(["collection", "pathway"]))
    if work.targets.interactions:
        tables |= interaction_tables(work.targets, tables["activity"].frame)
    verdict = network.record.verdict
    if work.contrasts:
        fitted["leading_contrast"] = _main_contrast(work, outcome, settings.fdr)
        verdict = extended_verdict(verdict, tables, fitted["leading_contrast"], settings.fdr)
    record = network.record.model_copy(update={"fitted": fitted, "verdict": verdict})
    return with_links(replace(network, tables=tables, record=record), work, outcome, links)


def _of_finished(weights: Weights, outcome: Outcome, min_genes: int) -> Outcome:
    """Finished contrasts have no samples, so their genes' changes are all that a collection is scored from."""
    return Outcome(score_each(weights, [_among_members(one.changes, weights) for one in outcome.scores], min_genes))


def _among_members(changes: Changes, weights: Weights) -> Changes:
    """Given only the genes that changed, a set is compared with its own collection's genes."""
    if changes.among is None:
        return changes
    return replace(changes, among=np.isin(np.arange(weights.shape[1]), weights.indices))


def _main_contrast(work: PlannedScoring, outcome: Outcome, fdr: float) -> str:
    """The headline's or, where no regulator is selected, the first that selects a pathway."""
    if work.design and work.design.is_screen:
        return work.contrasts[0].name
    best = leading_contrast(work.contrasts, outcome.scores, fdr)
    if not outcome.scores[best].selected(fdr).any():
        numbers = range(len(work.contrasts))
        best = next(
            (at for at in numbers if any(own.scores[at].selected(fdr).any() for own in outcome.collections)), best
        )
    return work.contrasts[best].name
