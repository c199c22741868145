"""What a run chose from the data or measured: the types of `Record.fitted`.

It stays a dictionary, as users know it. A key is present only where it applies, and an engine may add its own.
"""

from typing import Any, Literal

from pydantic import ConfigDict, JsonValue, with_config
from typing_extensions import TypedDict


class _Association(TypedDict, total=False):
    bins: int
    max_order: int
    """The most regulators that a test of `pmi` holds fixed."""


class _Graphical(TypedDict, total=False):
    penalty: float
    raised: bool
    """Whether the lasso's penalty had to be raised for the fit to stay in memory."""
    nonzero_pairs: int
    last_change: float
    shrinkage: float
    analytic_shrinkage: float
    unshrunk_test: bool


class GroupFit(TypedDict):
    genes: int
    selected: int


class InteractionEffect(TypedDict):
    """The edges of the networks from expression, from interactions and from both, and those gained and lost."""

    expression_only: int
    ppi_only: int
    both: int
    gained: int
    lost: int


class _Bayesian(TypedDict, total=False):
    resamples: int
    resampled_units: str
    samples_used: int
    effective_samples: float
    best_graph_edges: int
    log_odds_cutoff: float | None
    splines: int
    ppi_strength: float
    prior_strength: float
    groups: dict[str, GroupFit]
    comparison: InteractionEffect


class _StateSpace(TypedDict, total=False):
    series: int
    transitions: int
    interval: float
    switch_time: float | None
    state_genes: int
    shuffles: int
    iterations: int
    converged: bool
    held_out_error: float | None
    baseline_error: float | None
    process_noise: float
    measurement_noise: float


class _Consensus(TypedDict, total=False):
    members: list[str]
    weights: dict[str, float]
    programme_size: float
    regulator_enrichment: float
    directness: float
    regulator_noise: float
    simultaneity: float
    lagged: bool
    recipe: dict[str, Any]
    """The fields of the consensus's `Recipe` in the release that ran."""
    delay_tested: bool
    statespace_tested: bool
    perturbations_tested: bool
    known_edges: dict[str, JsonValue]
    """A `PriorSummary`, for any method that was given a prior."""
    evidence: dict[str, JsonValue]
    """An `EvidenceSummary`, for any method that was given evidence."""


class _Combination(TypedDict, total=False):
    rule: str
    sources: list[str]
    pairs: int
    covariance: float


class ActivityFacts(TypedDict, total=False):
    unit: Literal["samples", "cells", "signatures"]
    contrasts: list[dict[str, JsonValue]]
    """Each is a `ContrastSummary`."""
    leading_contrast: str
    """The one that the verdict is about."""
    selected_regulators: int
    libraries: dict[str, str]
    """The kind of the prior and of each library of evidence, by title. Absent before they were joined."""
    allowed_for: list[str]
    """What the signatures were regressed on before they were scored. Absent if no score was joined."""
    collections: dict[str, int]
    """How many gene sets of each were scored."""
    selected_pathways: int
    """Absent where there is no error rate."""
    group_column: str | None
    """The sample column by which activities are summed up and drawn."""
    embedding: str | None
    timed: bool
    time_unit: str
    pseudotime: str
    pseudotime_blocks: list[str]
    donor: str
    """The column of replicates."""
    averaged: str
    """The column within whose levels bulk samples were averaged."""
    explained_away: dict[str, list[str]]
    """By contrast, the regulators that would be selected but for a column that differs between its sides."""
    summed: Literal["counts", "recovered counts", "values"]
    """What was pooled over each replicate's cells."""
    program: str
    """The one that wrote a table of differential expression."""
    gene_list: str
    """What was listed, if the input was a list of genes."""
    learned_regulons: bool
    """Whether the regulons were inferred from expression."""


@with_config(ConfigDict(extra="allow", use_attribute_docstrings=True))
class Fitted(_Association, _Graphical, _Bayesian, _StateSpace, _Consensus, _Combination, ActivityFacts, total=False):
    bayes: "Fitted"
    """In a consensus, what that member found; likewise `statespace`."""
    statespace: "Fitted"
