import anndata
import numpy as np
import pandas as pd
import pytest

from regloom.pipeline.loading import load_inputs
from regloom.pipeline.questions import answerable
from regloom.prepare.settings import Preparation
from regloom.resources.example import write_example


def test_cells_in_a_plain_table_are_offered_the_questions_of_cells(tmp_path):
    found = answerable(load_inputs(write_example(tmp_path, "cells"), {}), Preparation())
    assert [one.name for one in found] == ["response", "cell_types", "network"]
    assert found[0].settings == {"contrasts": ["condition"], "by": "cell_type"}


@pytest.mark.parametrize(("depth", "first"), [(0.5, "cell_types"), (500, "network")])
def test_an_anndata_object_holds_cells_only_if_its_values_look_like_it(depth, first):
    counts = np.random.default_rng(0).poisson(depth, (120, 30)).astype(np.float32)
    cells = pd.DataFrame({"cell_type": ["B", "T", "NK"] * 40}, [f"cell{n}" for n in range(120)])
    data = anndata.AnnData(counts, cells, pd.DataFrame(index=[f"gene{n}" for n in range(30)]))
    assert answerable(load_inputs({"expression": data}, {}), Preparation())[0].name == first


def test_cells_of_a_factorial_design_are_offered_the_contrasts_that_the_run_would_choose():
    counts = np.random.default_rng(0).poisson(0.5, (120, 30)).astype(np.float32)
    design = {"genotype": ["WT", "KO"] * 60, "treatment": ["veh"] * 60 + ["dex"] * 60}
    data = anndata.AnnData(
        counts, pd.DataFrame(design).rename(index="cell{}".format), pd.DataFrame(index=[f"g{n}" for n in range(30)])
    )
    first = answerable(load_inputs({"expression": data}, {}), Preparation())[0]
    assert (first.reason, first.settings) == ("Compares WT: dex vs veh, and 3 more.", {})
