"""The figures of an activity run, by the names that the browser, the report and Python ask for."""

from collections.abc import Callable
from functools import partial

from regloom.figures.activity import dots, genes, logo, pathways, quality, ranking, samples, timing
from regloom.figures.activity.results import ActivityResults
from regloom.figures.choice import Choice
from regloom.figures.figure import Figure

OF_ACTIVITY: dict[str, Callable[[ActivityResults, Choice], Figure | None]] = {
    "bars": ranking.bars,
    "dot_plot": dots.dot_plot,
    "by_group": samples.by_group,
    "heat_map": samples.heat_map,
    "volcano": genes.target_volcano,
    "genes": genes.gene_volcano,
    "events": timing.events,
    "curves": timing.curves,
    "regulator_curves": timing.regulator_curves,
    "logo": logo.logo,
    "pathways": pathways.bars,
    "pathway_by_group": pathways.by_group,
    "pathway_dot_plot": pathways.dot_plot,
    "pathway_curves": pathways.curves,
    "components": quality.components,
    "correlations": quality.correlations,
    "depth": partial(quality.libraries, "depth"),
    "genes_detected": partial(quality.libraries, "genes_detected"),
}
"""Each gives None where the run has nothing for it to draw."""
