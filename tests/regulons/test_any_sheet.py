"""Whatever a sheet holds, its design is either refused by its cause or accounts for every column."""

import numpy as np
import pytest

from regloom.core.errors import InputError
from regloom.prepare.history import History
from regloom.prepare.sample_table import SampleTable
from regloom.regulons.comparisons import fit_contrasts, sharing_models
from regloom.regulons.design.planning import plan_design
from regloom.regulons.design.probe import Probe
from regloom.regulons.settings import ActivitySettings

HEADINGS = ["condition", "donor", "batch", "time", "dose", "cell_type", "genotype", "qa", "qb", "qc"]
LABELS = ["ctrl a b c", "WT KO", "1 2 3 4 5 6", "0h 2h 1d", "0 1 10 100", "P1 P2 P3 P4", "yes no", "0.5 1.7 2.2 3.9 >4"]
ROLES = ["contrast", "by", "replicate", "block", "covariate", "unused"]


def random_study(seed):
    rng = np.random.default_rng(seed)
    of_cells = seed % 4 == 0
    n, columns = 240 if of_cells else rng.choice([4, 8, 12, 24]), {}
    for heading in rng.choice(HEADINGS, rng.integers(1, 5), replace=False).tolist():
        labels = np.array(rng.choice(LABELS).split(), dtype=object)
        codes = rng.permutation(n) if rng.random() < 0.3 else np.arange(n) // rng.choice([1, 2, n // 4, n // 2])
        cells = np.where(rng.random(n) < rng.choice([0, 0, 0.15]), "", labels[codes % len(labels)])
        columns[heading] = tuple(cells.tolist())
    one, other = rng.choice(list(columns), 2).tolist()
    asked = [
        {},
        {},
        {"contrasts": [one]},
        {"roles": {one: rng.choice(ROLES).item()}},
        {"contrasts": [one], "by": other},
    ]
    asked += [{"design": f"~ {one} + {other}"}, {"design": f"~ {one} * {other}"}]
    values = rng.normal(size=(60, n)) + rng.normal(size=(60, n))[:, np.arange(n) // 2] * rng.choice([0, 3])
    probe = Probe(lambda pools: values if pools is None else values @ np.eye(pools.max() + 1)[pools], unlogged=False)
    return SampleTable.of(tuple(map(str, range(n))), columns), probe, asked[rng.integers(len(asked))], of_cells


@pytest.mark.parametrize("first", range(0, 100, 25))
def test_any_sheet_gives_a_design_that_runs_again_or_a_refusal(first):
    for seed in range(first, first + 25):
        check(seed)


def check(seed):
    table, probe, settings, of_cells = random_study(seed)
    try:
        design = plan_design(table, probe, ActivitySettings(**settings), History(), of_cells=of_cells)
    except InputError:
        return
    assert set(table) - set(table.made) <= {one.name for one in design.spec.columns}
    for alike in sharing_models(design.comparisons):
        assert not np.isnan(fit_contrasts(np.ones((1, len(alike[0].model.groups))), alike).effects).any()
    again = plan_design(table, probe, ActivitySettings(spec=design.spec.model_dump()), History(), of_cells=of_cells)
    assert [(one.sizes, one.blocks) for one in again.comparisons] == [
        (one.sizes, one.blocks) for one in design.comparisons
    ]
