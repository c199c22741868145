import numpy as np
import pandas as pd

from regloom.pipeline.loading import load_inputs
from regloom.prepare.settings import Preparation
from regloom.prepare.sheet import design_sheet

NAMES = ("Lib3", "Lib1", "Lib4", "Lib2")


def sheet_of(**columns):
    counts = pd.DataFrame(np.arange(40).reshape(10, 4), [f"gene{number}" for number in range(10)], list(NAMES))
    samples = pd.DataFrame({"sample": NAMES, **columns})
    return design_sheet(load_inputs({"expression": counts.assign(Lib4=0), "samples": samples}, {}), Preparation())


def test_every_sample_is_listed_in_the_files_order_whatever_preparation_would_say():
    sheet = sheet_of(time=["pre", "1h", "2h", "3h"])
    assert (sheet.samples, sheet.columns["time"]) == (NAMES, ("pre", "1h", "2h", "3h"))


def test_a_condition_is_offered_for_editing_only_if_it_was_not_made_from_another_column():
    assert set(sheet_of(genotype=list("abab")).columns) == {"genotype"}
    assert set(sheet_of(genotype=list("abab"), condition=list("xxyy")).columns) == {"genotype", "condition"}
