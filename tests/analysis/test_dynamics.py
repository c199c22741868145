"""Trajectories and what-if predictions, on a chain A -> B -| C beside a lone gene D."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import regloom
from regloom.analysis.dynamics import Clamp, has_dynamics, trajectories, trajectory_table, what_if
from regloom.core.errors import InputError

TRANSITION = np.array([[0.7, 0, 0, 0], [0.8, 0.5, 0, 0], [0, -0.6, 0.5, 0], [0, 0, 0, 0.6]])
REST = 8


@pytest.fixture(scope="module")
def tables():
    rng = np.random.default_rng(0)
    states = rng.normal(size=(4, 8, 20))
    for time in range(1, 20):
        states[..., time] = TRANSITION @ states[..., time - 1] + 0.4 * states[..., time]
    names = [f"s{series}_{time}" for series in range(8) for time in range(20)]
    expression = pd.DataFrame(REST + states.reshape(4, -1) + 0.1 * rng.normal(size=(4, 160)), list("ABCD"), names)
    expression.loc["B", "s0_3"] = np.nan
    sheet = pd.DataFrame({"sample": names, "series": [name[:2] for name in names]})
    return expression, sheet.assign(time=[f"{10 * int(name[3:])} min" for name in names])


@pytest.fixture(scope="module")
def fitted(tables):
    result = regloom.infer(tables[0], "statespace", samples=tables[1], regulators=["A", "B", "D"])
    return result.network, result.study.problem


def codes(prediction):
    return [notice.code for notice in prediction.notices]


def test_a_trajectory_has_the_points_and_a_band_that_widens_where_one_is_missing(tables, fitted):
    found = trajectories(*fitted, ["B"])
    curve = found.genes[0].curves[0]
    assert (found.time_unit, curve.series, len(found.genes[0].curves)) == ("min", "s0", 8)
    assert curve.times == list(range(0, 200, 10))
    assert curve.sample_times == [time for time in curve.times if time != 30]
    assert curve.sample_values == pytest.approx(tables[0].loc["B"].iloc[:20].dropna().tolist())
    assert np.delete(curve.smoothed, 3) == pytest.approx(curve.sample_values, abs=0.6)
    assert np.argmax(np.subtract(curve.upper, curve.lower)) == 3


def test_the_table_holds_the_same_curves(fitted):
    table, curve = trajectory_table(*fitted), trajectories(*fitted, ["C"]).genes[0].curves[5]
    rows = table[(table.gene == "C") & (table.series == curve.series)]
    assert len(table) == 4 * 160
    assert rows.smoothed.tolist() == pytest.approx(curve.smoothed)
    assert (rows.smoothed + 1.96 * rows.sd).tolist() == pytest.approx(curve.upper, abs=0.01)


def test_a_clamp_moves_the_genes_downstream_to_their_true_resting_levels(fitted):
    prediction = what_if(*fitted, Clamp(gene="A", kind="overexpression", level=REST + 1, series="S2"))
    responses = {response.gene: response for response in prediction.responses}
    assert responses["B"].clamped[-1] == pytest.approx(REST + 1.6, abs=0.3)
    assert responses["C"].clamped[-1] == pytest.approx(REST - 1.92, abs=0.4)
    assert responses["B"].clamped[0] == responses["B"].unclamped[0]
    assert (responses["B"].direct, responses["B"].selected, responses["C"].selected) == (True, True, False)
    assert "D" not in responses or abs(responses["D"].change) < 0.2
    assert (prediction.series, codes(prediction)) == ("s2", [])
    assert "not measured" in prediction.label


def test_a_response_has_its_path_and_a_band_that_covers_the_truth(fitted):
    prediction = what_if(*fitted, Clamp(gene="A", kind="overexpression", level=REST + 1, series="s2"))
    end = next(response for response in prediction.responses if response.gene == "C")
    assert [(step.gene, np.sign(step.effect), step.selected) for step in end.path] == [("B", 1, True), ("C", -1, True)]
    assert end.supported
    assert end.change_lower < end.change < end.change_upper < 0
    assert end.lower[-1] < REST - 1.92 < end.upper[-1]


def test_a_response_that_no_selected_edge_reaches_may_be_nothing(fitted):
    network, problem = fitted
    edges = replace(network.edges, selected=network.edges.selected & (network.edges.target != 2))
    prediction = what_if(replace(network, edges=edges), problem, Clamp(gene="A", max_genes=2))
    responses = {response.gene: response for response in prediction.responses}
    assert (responses["B"].supported, responses["C"].supported) == (True, False)
    assert responses["C"].change_lower < 0.05 < responses["C"].change <= responses["C"].change_upper
    assert "1 of these 2 responses" in prediction.notices[0].message


def test_a_knockout_and_an_overexpression_pull_opposite_ways(fitted):
    low, high = (what_if(*fitted, Clamp(gene="B", kind=kind, max_genes=1)) for kind in ("knockout", "overexpression"))
    assert low.level < REST < high.level
    assert [response.gene for response in low.responses + high.responses] == ["C", "C"]
    assert low.responses[0].change > 0 > high.responses[0].change


def test_a_prediction_says_when_it_cannot_be_trusted(fitted):
    unlisted = what_if(*fitted, Clamp(gene="C"))
    assert (unlisted.responses, codes(unlisted)) == ([], ["what_if_no_response"])
    assert "not in the list of regulators" in unlisted.notices[0].message
    for level in (100, 1e308):
        far = what_if(*fitted, Clamp(gene="A", level=level))
        assert codes(far) == ["what_if_extrapolated", "what_if_capped"]
        assert all(abs(value - REST) < 15 for response in far.responses for value in response.clamped)


def test_unknown_names_and_networks_without_dynamics_are_refused(tables, fitted):
    with pytest.raises(InputError, match="no gene 'Z'"):
        trajectories(*fitted, ["Z"])
    with pytest.raises(InputError, match=r"no series 'x'.*s0, s1"):
        what_if(*fitted, Clamp(gene="A", series="x"))
    plain = regloom.infer(tables[0], "correlation")
    assert (has_dynamics(fitted[0]), has_dynamics(plain.network)) == (True, False)
    with pytest.raises(InputError, match="no fitted dynamics"):
        trajectory_table(plain.network, plain.study.problem)
