"""The accuracy floors on real E. coli arrays."""

import runpy

import pytest

import regloom


@pytest.mark.parametrize(("method", "floor"), [("ggm", 0.13), ("pmi", 0.06)])
def test_dream5_e_coli(shared, method, floor):
    folder = shared / "data" / "dream5-3"
    inference = regloom.infer(folder / "expression.tsv.gz", method, regulators=folder / "regulators.txt", threads=1)
    assert runpy.run_path(shared / "score.py")["aupr"](inference.edges, folder)[0] >= floor
