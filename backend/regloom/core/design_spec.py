"""The design of an activity run as plain data: it is shown, edited, recorded and run again.

It names sample columns and their labels, and holds no matrix. `regulons.proposal` writes it, and `regulons.resolution`
turns it into linear models without a guess.
"""

from typing import Literal, Self

from pydantic import Field, model_validator

from regloom.core.model import Model

Kind = Literal["groups", "interaction", "time", "slope", "marker", "pseudotime", "given"]
ColumnType = Literal["groups", "numbers", "times", "doses", "identifiers", "text", "constant"]
Role = Literal["contrast", "by", "replicate", "block", "covariate", "pseudotime", "unused"]
"""What a column does: it is compared, the contrasts are made within its levels, it names the replicates, it is adjusted
for as groups or as a straight line, it orders the cells, or nothing."""


class ColumnAccount(Model):
    """What was made of one sample column."""

    name: str
    type: ColumnType
    role: Role
    reason: str
    """A sentence that says why it has that role."""
    chosen: bool = False
    """Whether the user gave it that role."""
    from_values: bool = False
    """Whether the expression values decided that it is used."""
    levels: int
    """How many different values it holds."""
    missing: int = 0
    """How many samples have no value, those of `odd_cells` included."""
    odd_cells: tuple[str, ...] = ()
    """The first few cells that are no number or time, though the others are, each with its sample."""
    caution: str = ""
    """A sentence for the verdict, if the column limits what the result can mean."""


class DerivedColumn(Model):
    """A column that the sheet does not have, such as the mouse within each genotype, or the logarithm of the dose."""

    name: str
    sources: tuple[str, ...] = ()
    """The columns that it is made from. Without any, it is made from the samples' names."""
    labels: dict[str, str] = {}  # noqa: RUF012
    """Its label for the sources' labels, joined by " / ". Without any, each combination is a level."""
    cuts: tuple[float, ...] | None = Field(None, min_length=2, max_length=2)
    """In place of labels: it is "low" up to the first of these numbers, and "high" from the second."""


class GroupWeight(Model):
    levels: tuple[str, ...]
    """A label for each of the model's factors."""
    weight: float = Field(allow_inf_nan=False)


class ContrastLabels(Model):
    """What a contrast compares, in the words of the sample sheet."""

    name: str
    kind: Kind
    column: str = ""
    case: str = ""
    control: str = ""
    level: str = ""
    """The level of another column within which it is made. In a time course, that is the course."""
    within: str = ""
    """That column."""


class ContrastSpec(ContrastLabels):
    """A weighted sum of the means of a model's groups or, if the model has a slope, of their slopes."""

    times: tuple[float, ...] | None = Field(None, min_length=2, max_length=2)
    """Of the control and of the case, in a time course."""
    groups: tuple[GroupWeight, ...]
    """A marker lists only its own group, which is compared with the mean of the others."""
    model: int = Field(0, ge=0)
    """Its place in the design's `models`."""


class ModelSpec(Model):
    """A linear model, which several contrasts may share."""

    factors: tuple[str, ...] = ()
    """The columns whose combinations are the groups."""
    slope: str = ""
    """A column of numbers that has a slope in each group."""
    where: dict[str, tuple[str, ...]] = {}  # noqa: RUF012
    """Only the samples with one of these labels in each of these columns are used."""
    only_compared: bool = False
    """Whether the groups outside its contrasts are left out. Otherwise they add to the estimate of the variance."""
    replicate: str = ""
    """Samples of one group that share a label in this column are one replicate."""
    blocks: tuple[str, ...] = ()
    covariates: tuple[str, ...] = ()
    interactions: tuple[tuple[str, ...], ...] = ()
    """Further terms to adjust for. A column in them is numbers if it is among the covariates."""
    tracking: tuple[str, ...] = ()
    """The blocks and covariates that differ between the compared groups, and so may explain a regulator away."""
    screen: bool = False
    """Whether its groups are the guides of a pooled screen. A replicate then counts by its number of cells, and one is
    enough for a guide if the controls have several."""
    untested: str = ""
    """Why its contrasts are ranked with no error rate, if that is so whatever the number of replicates."""
    formula: str = ""
    """The same model as R would write it. It is only shown."""


class DesignSpec(Model):
    contrasts: tuple[ContrastSpec, ...] = ()
    models: tuple[ModelSpec, ...] = ()
    derived: tuple[DerivedColumn, ...] = ()
    """Each may be made from those before it."""
    shown_by: str = ""
    """The column by which activities are summed up and drawn."""
    pseudotime: str = ""
    pseudotime_blocks: tuple[str, ...] = ()
    time_unit: str = ""
    """Of every time in the results: "min", or "" for times that were given as plain numbers."""
    columns: tuple[ColumnAccount, ...] = ()
    """Every sample column, in the sheet's order, and then the groups that no column names."""

    @property
    def is_screen(self) -> bool:
        return any(model.screen for model in self.models)

    @model_validator(mode="after")
    def _check(self) -> Self:
        if len({contrast.name for contrast in self.contrasts}) < len(self.contrasts):
            raise ValueError("each contrast needs a name of its own")
        for contrast in self.contrasts:
            if contrast.model >= len(self.models):
                raise ValueError(f"there is no model {contrast.model} for the contrast {contrast.name!r}")
            model, weights = self.models[contrast.model], [group.weight for group in contrast.groups]
            if any(len(group.levels) != len(model.factors) for group in contrast.groups):
                raise ValueError(f"each group of {contrast.name!r} needs a level for each factor of its model")
            if (
                not weights
                or not all(weights)
                or not (model.slope or contrast.kind == "marker" or abs(sum(weights)) < 1e-9)
            ):
                raise ValueError(f"the groups of {contrast.name!r} need weights that are not 0 and add up to 0")
        return self
