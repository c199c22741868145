"""The linear model of a contrast: which samples are its replicates, and which columns are its blocks."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from regloom.core.arrays import Bools, Floats, Ints
from regloom.core.errors import InputError
from regloom.core.words import counted, examples, quoted
from regloom.regulons.contrasts import Contrast
from regloom.regulons.variables import Variable
from regloom.stats.design import groups_of, n_levels, nested
from regloom.stats.linear_models import Fit, estimable, fit
from regloom.stats.permutation import codes

MIN_CELLS = 10
"""The sum of fewer cells than this is too noisy to be a replicate."""
_MOST_INFLATION = 1.5
"""A column that raises the contrast's variance more than this nearly restates it."""


class UnsupportedContrast(InputError):
    """The design cannot tell the groups apart."""


class TooFewSamples(UnsupportedContrast):
    """A side of a bulk contrast has one sample."""


@dataclass(frozen=True)
class Replication:
    """What relates the samples, besides the contrast."""

    donor: Variable | None
    """Samples of one donor and group are one replicate."""
    blocks: Sequence[Variable]
    """The columns that may be adjusted for."""
    insisted: bool
    """The user named the blocks, so they are not second-guessed."""
    cells: Ints | None = None
    """(n_samples,) how many cells each sample sums, if the data is of single cells."""


@dataclass(frozen=True, eq=False)
class ContrastModel:
    contrast: Contrast
    units: Ints
    """(n_samples,) the replicate that each sample is a part of, or -1."""
    design: Floats
    """(n_units, n_terms) indicators of the contrast's groups, and then of the blocks."""
    blocks: tuple[str, ...]
    sizes: tuple[int, int]
    """How many replicates the case and the control have."""
    untested: str
    """Why it has no error rate, or "" if it has one."""
    joined_by: str = ""
    """The column by which several samples became one replicate."""
    weights: Floats | None = None
    """(n_units,) how much each replicate counts, if they do not count alike."""

    @property
    def vector(self) -> Floats:
        """(n_terms,) the contrast's weight on each term."""
        return _padded(self.contrast.weights, self.design)


def with_weights(comparisons: Sequence[ContrastModel], sample_weights: Floats) -> list[ContrastModel]:
    """The same models, in which each replicate has the mean of its samples' positive weights."""

    def of_units(units: Ints) -> Floats:
        return np.bincount(units + 1, sample_weights)[1:] / np.bincount(units + 1)[1:]

    return [replace(one, weights=of_units(one.units)) for one in comparisons]


def fit_contrasts(values: Floats, comparisons: Sequence[ContrastModel]) -> Fit:
    """Fit (n_rows, n_units) values, for contrasts that share a model."""
    first = comparisons[0]
    return fit(values, first.design, np.column_stack([one.vector for one in comparisons]), first.weights)


def compare(contrast: Contrast, replication: Replication) -> ContrastModel:
    """Raises InputError for a bulk contrast that the design cannot support. One of cells is ranked without a test."""
    donor, of_cells = replication.donor, replication.cells is not None
    if of_cells and donor is None:
        return _pooled(contrast, "no column names the donors, and cells are not replicates")
    groups = _with_enough_cells(contrast.groups, replication)
    present = np.isin(np.arange(len(contrast.weights)), groups)
    if contrast.kind == "marker" and (rest := present & (contrast.weights < 0)).any():
        contrast = replace(contrast, weights=np.where(contrast.weights > 0, 1, rest / -rest.sum()))
    if not present[contrast.weights != 0].all():
        return _pooled(contrast, f"a side has no donor with {MIN_CELLS} cells")
    model = _Model(groups, contrast.weights)
    paired = donor is not None and model.is_paired(donor) and (not replication.insisted or donor in replication.blocks)
    if donor is not None and paired:
        model.blocks.append(donor)
    for block in replication.blocks:
        if block is replication.donor or model.adjusts_for(block, insisted=replication.insisted):
            continue
        if (block.meaning == "batch" or replication.insisted) and model.is_confounded_with(block):
            if min(len(block.present(contrast.side(sign))) for sign in (1, -1)) > 1 and not replication.insisted:
                # Several batches on each side are themselves replicates.
                donor = block if donor is None or len(block.levels) < len(donor.levels) else donor
            elif of_cells:
                return _pooled(contrast, f"it is confounded with {quoted(block.name)}")
            else:
                raise _confounded(contrast, block)
    if donor is not None and not paired and not nested(groups_of(donor.codes)[model.used], groups[model.used]):
        # A donor's samples in other groups, such as at other times, would count as new evidence of the variance.
        model.groups = np.where(model.involved, groups, -1)
    return _replicated(contrast, model, donor, of_cells=of_cells)


def _with_enough_cells(groups: Ints, replication: Replication) -> Ints:
    if replication.cells is None or replication.donor is None:
        return groups
    pools = codes(groups, replication.donor.codes)
    enough = np.bincount(pools, replication.cells)[pools] >= MIN_CELLS
    return np.where(enough & (replication.donor.codes >= 0), groups, -1)


class _Model:
    """The groups of a contrast with the blocks that have been accepted so far."""

    def __init__(self, groups: Ints, weights: Floats) -> None:
        self.groups, self.weights = groups, weights
        self.blocks: list[Variable] = []

    @property
    def used(self) -> Bools:
        return self.groups >= 0

    @property
    def involved(self) -> Bools:
        return np.asarray(np.append(self.weights, 0)[self.groups] != 0)

    def design(self, rows: Ints | Bools, blocks: Sequence[Variable]) -> Floats:
        own = np.eye(len(self.weights))[self.groups[rows]]
        return np.hstack([own, *(block.terms(rows) for block in blocks)])

    def is_confounded_with(self, block: Variable) -> bool:
        design = self.design(self.used, [*self.blocks, block])
        return not self.names_each_sample(block) and not estimable(design, _padded(self.weights, design)[:, None])[0]

    def names_each_sample(self, block: Variable) -> bool:
        return block.amounts is None and n_levels(block.codes[self.used]) == self.used.sum()

    def is_paired(self, donor: Variable) -> bool:
        """Whether most donors are on both sides. Blocks would discard the others, so a few pairs are ignored."""
        rows = self.involved & (donor.codes >= 0)
        owners = donor.codes[rows][np.unique(codes(donor.codes[rows], self.groups[rows]), return_index=True)[1]]
        counts = np.unique(owners, return_counts=True)[1]
        complete = (donor.codes[self.used] >= 0).all()
        return bool(complete and 2 * (counts > 1).sum() >= len(counts) > 0 and not self.is_confounded_with(donor))

    def adjusts_for(self, block: Variable, *, insisted: bool) -> bool:
        """Accept a block that says something new and leaves the contrast determined.

        One that is not known to matter must be balanced across the groups, or else cost little precision.
        """
        used, rows = self.used, self.involved
        restates = nested(self.groups[used], block.codes[used])
        if restates or self.names_each_sample(block) or self.is_confounded_with(block):
            return False
        plain, before, after = (self.design(used, blocks) for blocks in ([], self.blocks, [*self.blocks, block]))
        freedom = _freedom(after)
        combinations = n_levels(codes(block.codes[rows], self.groups[rows]))
        balanced = combinations == np.count_nonzero(self.weights) * len(np.unique(block.codes[rows]))
        cheap = 4 * freedom >= 3 * _freedom(plain) and self._variance(after) <= _MOST_INFLATION * self._variance(before)
        if freedom == _freedom(before) or not (
            insisted or (freedom and (balanced or cheap or block.meaning == "batch"))
        ):
            return False
        self.blocks.append(block)
        return True

    def _variance(self, design: Floats) -> float:
        """Of the contrast, for a residual variance of 1."""
        vector = _padded(self.weights, design)
        return float(vector @ np.linalg.pinv(design.T @ design, 1e-9, hermitian=True) @ vector)


def _freedom(design: Floats) -> int:
    return len(design) - int(np.linalg.matrix_rank(design.T @ design, hermitian=True))


def _padded(weights: Floats, design: Floats) -> Floats:
    return np.pad(weights, (0, design.shape[1] - len(weights)))


def _replicated(contrast: Contrast, model: _Model, donor: Variable | None, *, of_cells: bool) -> ContrastModel:
    used = np.flatnonzero(model.used)
    units = np.full(len(model.groups), -1)
    units[used] = codes(model.groups[used], used if donor is None else groups_of(donor.codes)[used])
    firsts = used[np.unique(units[used], return_index=True)[1]]
    # What varies within a replicate is averaged over.
    blocks = [block for block in model.blocks if nested(units[used], block.codes[used])]
    design = model.design(firsts, blocks)
    signs, per_group = np.sign(model.weights), np.bincount(model.groups[firsts], minlength=len(model.weights))
    sizes = int(per_group[signs > 0].sum()), int(per_group[signs < 0].sum())
    fewest = min(sizes) if contrast.kind == "marker" else per_group[signs != 0].min()
    untested = ""
    if fewest < 2 and (contrast.kind != "time" or max(sizes) < 2):
        untested = f"a side has only one {donor.name if donor else 'sample'}"
        samples = np.bincount(model.groups[used], minlength=len(signs))[signs != 0]
        if not of_cells and contrast.kind != "time" and (samples.min() < 2 or donor is None):
            raise TooFewSamples(
                f"The contrast {quoted(contrast.name)} has {counted(int(contrast.side(1).sum()), 'sample')} against "
                f"{int(contrast.side(-1).sum()):,}. One sample in a group cannot show whether replicates agree: each "
                "needs at least 2. To rank regulators with no error rate, give the log fold changes with --signatures."
            )
    elif blocks and _freedom(design) < 1:
        untested = "the blocks leave no degree of freedom"
    if untested and of_cells:
        return _pooled(contrast, untested)
    joined_by = donor.name if donor and len(firsts) < len(used) else ""
    return ContrastModel(contrast, units, design, tuple(block.name for block in blocks), sizes, untested, joined_by)


def _pooled(contrast: Contrast, untested: str) -> ContrastModel:
    """One sum of cells for each group."""
    involved = np.flatnonzero(contrast.weights)
    units = np.where(np.isin(contrast.groups, involved), np.searchsorted(involved, contrast.groups), -1)
    return ContrastModel(contrast, units, np.eye(len(contrast.weights))[involved], (), (1, 1), untested)


def _confounded(contrast: Contrast, block: Variable) -> InputError:
    case, control = (examples(block.levels[code] for code in block.present(contrast.side(sign))) for sign in (1, -1))
    return UnsupportedContrast(
        f"The contrast {quoted(contrast.name)} is confounded with {quoted(block.name)}: the case is in {case} and the "
        f"control in {control}, so the effect of one cannot be told from that of the other. Add samples that share a "
        f"{block.name}. To compare the groups anyway, set blocks to none (--blocks none)."
    )
