"""The design of a run: proposed or given, resolved, and announced."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from regloom.core.arrays import Floats, Ints
from regloom.core.design_spec import DesignSpec
from regloom.core.errors import InputError
from regloom.core.fitted import ActivityFacts
from regloom.core.words import counted, examples, joined, listed, quoted
from regloom.prepare.history import History
from regloom.prepare.sample_table import Column, SampleTable
from regloom.regulons.comparisons import ContrastModel, TooFewSamples, UnsupportedContrast
from regloom.regulons.design import accounts
from regloom.regulons.design.formulas import written
from regloom.regulons.design.probe import Probe
from regloom.regulons.design.proposal import Proposal, pools_of, propose
from regloom.regulons.design.resolution import indicator_terms, linear_terms, model_columns, resolve, with_derived
from regloom.regulons.settings import ActivitySettings

_MOST_NAMED = 8


@dataclass(frozen=True)
class Pseudotime:
    name: str
    times: Floats
    """(n_samples,) NaN off the trajectory."""
    blocks: Sequence[Column]


@dataclass(frozen=True)
class StudyDesign:
    """Cells that are alike in every column of the design form a pool. A bulk sample is a pool of its own."""

    spec: DesignSpec
    table: SampleTable
    """With the columns that the design derives."""
    pools: Ints
    """(n_samples,) each one's pool. The comparisons' samples are the pools."""
    comparisons: list[ContrastModel]
    of_cells: bool
    weights: Floats | None = None
    """(n_samples,) how much each counts within its replicate, if they do not count alike."""

    @property
    def shown_by(self) -> Column | None:
        """The column by which activities are summed up and drawn."""
        return self.table.named(self.spec.shown_by, "show") if self.spec.shown_by else None

    @property
    def pseudotime(self) -> Pseudotime | None:
        if not self.spec.pseudotime:
            return None
        column = self.table.named(self.spec.pseudotime, "order the cells by")
        blocks = [self.table.named(name, "adjust for") for name in self.spec.pseudotime_blocks]
        return Pseudotime(column.name, column.values, blocks)

    @property
    def terms(self) -> Floats:
        """(n_samples, n_terms) all that any model fits besides its groups."""
        models, table = self.spec.models, self.table
        blocks = dict.fromkeys(name for model in models for name in model.blocks)
        lines = dict.fromkeys(name for model in models for name in (*model.covariates, model.slope) if name)
        terms = [indicator_terms(table.named(name, "adjust for").codes) for name in blocks]
        terms += [linear_terms(table.named(name, "adjust for").values) for name in lines]
        return np.hstack([np.empty((len(table.samples), 0)), *terms])

    @property
    def facts(self) -> ActivityFacts:
        facts: ActivityFacts = {}
        if donor := next((model.replicate for model in self.spec.models if model.replicate), ""):
            facts["donor"] = donor
        if not self.of_cells and (joined_by := next((one.joined_by for one in self.comparisons if one.joined_by), "")):
            facts["averaged"] = joined_by
        if any(one.times for one in self.spec.contrasts):
            facts["time_unit"] = self.spec.time_unit
        return facts


def plan_design(
    table: SampleTable, probe: Probe, settings: ActivitySettings, history: History, *, of_cells: bool
) -> StudyDesign:
    """Raises InputError if the design cannot support a contrast that was asked for, or any that was not."""
    if settings.spec:
        table = with_derived(table, settings.spec)
        proposal = Proposal(_as_it_stands(settings.spec, table), {})
    else:
        proposal = propose(table, probe, settings, history, of_cells=of_cells)
        table = with_derived(table, proposal.spec)
    spec = proposal.spec
    if of_cells:
        names = (name for model in spec.models for name in model_columns(model))
        pools = pools_of(table, list(names))
        resolved = resolve(spec, table.take(np.unique(pools, return_index=True)[1]), np.bincount(pools))
    else:
        pools, resolved = np.arange(len(table.samples)), resolve(spec, table)
    results = dict(zip((one.name for one in spec.contrasts), resolved, strict=True))
    comparisons = [one for one in resolved if isinstance(one, ContrastModel)]
    refused = proposal.refused | {name: one for name, one in results.items() if isinstance(one, UnsupportedContrast)}
    _leave_out(refused, history, strict=bool(settings.contrasts and not settings.by), any_left=bool(comparisons))
    spec = spec.model_copy(update={"contrasts": tuple(one for one in spec.contrasts if one.name not in refused)})
    if of_cells:
        _check_markers(comparisons)
    design = StudyDesign(spec, table, pools, comparisons, of_cells)
    _announce(design, settings, history)
    return design


def _as_it_stands(spec: DesignSpec, table: SampleTable) -> DesignSpec:
    """A design that the user may have edited, with what it says of itself brought up to date."""
    for name in (name for model in spec.models for name in model_columns(model)):
        if name not in table:
            raise InputError(f"The design uses a column {quoted(name)}. The columns are {examples(table, 20)}.")
    models = tuple(model.model_copy(update={"formula": written(model, table)}) for model in spec.models)
    return spec.model_copy(update={"models": models, "columns": accounts.brought_up_to_date(spec, table)})


def _check_markers(comparisons: Sequence[ContrastModel]) -> None:
    """A cell type's specificity is against all the other cells."""
    marked = [
        int(one.contrast.members[one.contrast.weights.argmax()]) for one in comparisons if one.contrast.kind == "marker"
    ]
    first = [one.contrast.kind for one in comparisons[: len(marked)]]
    if marked and (set(first) != {"marker"} or marked != list(range(comparisons[0].model.n_groups))):
        raise InputError("Among cells, a design's markers must come first: one for each level, in the levels' order.")


def _leave_out(refused: dict[str, UnsupportedContrast], history: History, *, strict: bool, any_left: bool) -> None:
    """Among several contrasts, one that lacks replicates is left out, as is a confounded one that nobody asked for."""
    lone = [name for name, error in refused.items() if isinstance(error, TooFewSamples)]
    confounded = [name for name in refused if name not in lone]
    if (strict and confounded) or (refused and not any_left):
        raise refused[(confounded or lone)[0]]
    if lone:
        history.warn("contrasts_left_out", f"Left out, because a group has only one sample: {examples(lone)}.")
    if confounded:
        history.warn("contrasts_left_out", f"Left out: {examples(confounded)}. {refused[confounded[0]]}")


def _announce(design: StudyDesign, settings: ActivitySettings, history: History) -> None:
    comparisons = design.comparisons
    if comparisons:
        history.tell("contrasts", _compared(comparisons, asked=settings.names_contrasts))
        _warn_of_unused_samples(design, history)
        _announce_models(design, history)
    history.notices.extend(accounts.notices(design.spec.columns))
    idle = [
        one.name for one in design.spec.columns if one.chosen and one.role == "unused" and one.reason != "As asked."
    ]
    if idle and comparisons:
        history.warn(
            "blocks_unused",
            f"Not adjusted for {listed(idle)}: a block must add to the design, and be the same throughout "
            "each replicate.",
        )


def _compared(comparisons: Sequence[ContrastModel], *, asked: bool) -> str:
    first = comparisons[0].contrast
    verb = "Comparing" if asked else "No contrast was given, so the run compares"
    if first.kind == "marker":
        return f"{verb} each level of {quoted(first.column)} with the rest. A positive score means more active in it."
    names = "; ".join(one.contrast.name for one in comparisons[:_MOST_NAMED]) + "; and others" * (
        len(comparisons) > _MOST_NAMED
    )
    sense = f"in {quoted(first.case)} than in {quoted(first.control)}"
    if first.kind == "slope":
        verb, sense = "Testing the" if asked else "No contrast was given, so the run tests the", f"at {first.case}"
    return f"{verb} {names}. A positive score means more active {sense}{', and so on' if comparisons[1:] else ''}."


def _warn_of_unused_samples(design: StudyDesign, history: History) -> None:
    groupings = {id(one.contrast.groups): one.contrast.groups for one in design.comparisons}.values()
    unused = np.flatnonzero(np.all([groups < 0 for groups in groupings], axis=0))
    if len(unused) and not design.of_cells and not design.spec.pseudotime:
        names = examples(design.table.samples[row] for row in unused.tolist())
        history.warn(
            "samples_not_compared",
            f"No contrast uses {counted(len(unused), 'sample')} that {'has' if len(unused) == 1 else 'have'} no value "
            f"({names}).",
        )


def _announce_models(design: StudyDesign, history: History) -> None:
    comparisons = design.comparisons
    if blocks := list(dict.fromkeys(name for one in comparisons for name in one.blocks)):
        history.tell(
            "blocks", f"Adjusted for {joined([quoted(name) for name in blocks])}. The setting blocks changes this."
        )
    if averaged := design.facts.get("averaged"):
        history.tell("replicates_joined", f"Samples of one group and {quoted(averaged)} count as one replicate.")
    if formulas := list(dict.fromkeys(one.formula for one in comparisons if one.formula)):
        history.tell("formula", f"The model is {', or '.join(formulas[:3])}{', among others' if formulas[3:] else ''}.")
    for reason in dict.fromkeys(one.untested for one in comparisons if one.untested):
        affected = [one.contrast.name for one in comparisons if one.untested == reason]
        history.warn("no_error_rate", f"Ranked with no error rate, because {reason}: {examples(affected)}.")
