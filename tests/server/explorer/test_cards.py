from dataclasses import replace

import numpy as np
import pytest

import regloom
from regloom.analysis.indexed import IndexedNetwork
from regloom.analysis.profiles import HeatmapRequest, heatmap
from regloom.core.errors import InputError
from regloom.core.problem import KnownEdges
from regloom.server.explorer.cards import GeneCardQuery, edge_card, gene_card
from support.networks import indexed_of, written
from support.problems import make_problem, noise, series_design
from support.responses import PRIOR, bulk

A, B, C, D = (f"G0000{gene}" for gene in range(4))


def test_an_indirect_edge_shows_the_gene_between():
    values = noise(4, 3000).values.copy()
    values[1] += values[0]
    values[2] -= values[1]
    values[0, 0] = np.nan
    study = {"annotations": {"cell": tuple(map(str, range(3000)))}}
    network = indexed_of([(A, B), (A, C)], make_problem(values), study, sign=[1, -1], q_value=0.034, stability=0.8)
    card = edge_card(network, 1)
    assert (card.rival.id, card.rival.explains, edge_card(network, 0).rival.explains) == (B, True, False)
    scatter = card.scatter
    assert (len(scatter.x), scatter.total) == (2000, 3000)
    assert scatter.y == pytest.approx(values[2, [int(cell) for cell in scatter.annotations["cell"]]].tolist())
    assert scatter.correlation == pytest.approx(np.corrcoef(values[0, 1:], values[2, 1:])[0, 1], abs=1e-5)
    words = {statement.topic: statement.text for statement in card.words}
    assert ("repression" in words["sign"], "3.4%" in words["q_value"], "80%" in words["stability"]) == (True,) * 3


def test_time_curves_average_replicates_and_keep_series_apart():
    design = replace(series_design(2, 4), time=np.array([5.0, 0, 0, 5] * 2))
    values = np.array([[4, 0, 2, np.nan, 8, 1, 1, 6], np.arange(8)])
    card = gene_card(indexed_of([(A, B)], make_problem(values, design=design)), GeneCardQuery(id=A))
    first, second = card.courses.courses
    assert (first.times, first.values) == ([0, 0, 5, 5], [0, 2, 4, None])
    assert (first.means, second.means, second.series) == ([1, 4], [1, 7], "series1")


def test_cards_without_data_say_so():
    network = indexed_of(written("ab ca ad"), directed=[True, True, False])
    card = gene_card(network, GeneCardQuery(id="a"))
    assert [group.edges[0].rank for group in (card.targets, card.regulators, card.partners)] == [1, 2, 3]
    assert (card.expression, edge_card(network, 0).scatter, card.notices[0].code) == (None, None, "no_expression")
    with pytest.raises(InputError, match="no expression data for a heat map"):
        heatmap(network, HeatmapRequest(genes=["a"]))


def test_a_heat_map_keeps_like_genes_and_sample_groups_together():
    treated = np.arange(1001) % 2
    values = np.outer([1, -1, 1, 1], treated) + 0.1 * noise(4, 1001).values
    study = {"annotations": {"drug": tuple(np.where(treated, "yes", "no").tolist())}}
    result = heatmap(
        indexed_of([(A, B)], make_problem(values), study), HeatmapRequest(genes=[A, B, C, D], group_by="drug")
    )
    assert (result.genes[-1].id, result.groups) == (B, ["no"] * 84 + ["yes"] * 84)
    assert max(result.values[0][:84]) < 0 < min(result.values[0][84:])
    assert result.notices[0].code == "samples_averaged"


def test_a_sign_from_a_knockout_says_so_and_shows_its_samples():
    values = noise(2, 50).values.copy()
    values[1] += 2 * values[0]
    problem = make_problem(values)
    problem = replace(problem, design=replace(problem.design, deleted=np.array([[3, 0], [4, 0], [9, 1]])))
    network = indexed_of(
        [(A, B), (B, A)], problem, sign=-1, by_perturbation=[True, False], perturbation_effect=[1.5, np.nan]
    )
    card, other = edge_card(network, 0), edge_card(network, 1)
    words = {statement.topic: statement.text for statement in card.words}
    assert f"from perturbing {A}" in words["sign"]
    assert "correlate the other way" in words["sign"]
    assert "1.50 higher" in words["perturbation"]
    [knockout] = card.perturbations
    assert (knockout.kind, knockout.samples, knockout.controls) == ("deleted", ["s3", "s4"], 47)
    assert knockout.change == pytest.approx(values[1, 3:5].mean() - np.delete(values[1], [3, 4, 9]).mean())
    assert not other.perturbations
    assert "goes with less" not in " ".join(statement.text for statement in other.words)


def test_a_new_edge_shows_the_known_targets_that_it_resembles():
    values = noise(4, 200).values.copy()
    values[3] += 2 * values[2] + values[1]
    prior = KnownEdges(np.array([0, 0]), np.array([1, 2]), np.ones(2), np.ones(2, dtype=bool))
    network = indexed_of(
        [(A, D), (A, B)], replace(make_problem(values), prior=prior), known=[False, True], support=[0, -1]
    )
    new, known = edge_card(network, 0), edge_card(network, 1)
    assert [gene.id for gene in new.resembles] == [C, B]
    assert new.resembles[0].correlation == pytest.approx(np.corrcoef(values[2:])[0, 1], abs=1e-5)
    assert (new.edge.support, known.edge.support, known.resembles) == (None, "contradicted", [])


def test_an_activity_runs_edge_is_said_to_be_the_priors():
    indexed = indexed_of([(A, B)], noise(3, 20), q_value=0.01)
    network = replace(indexed.network, record=indexed.network.record.model_copy(update={"method": "activity"}))
    card = edge_card(replace(indexed, network=network), 0)
    words = " ".join(statement.text for statement in card.words)
    assert ("The prior says" in words, "dependence" in words, card.rival) == (True, False, None)


def said(card, topic):
    return next((statement.text for statement in card.words if statement.topic == topic), None)


def test_a_rejected_edge_gives_its_reason_and_an_indirect_one_is_not_cleared():
    values = noise(4, 500).values.copy()
    values[1] += values[0]
    indexed = indexed_of(
        [(A, B), (A, C), (D, A), (A, D), (B, C)],
        make_problem(values),
        selected=[False, False, False, True, False],
        indirect=[True, False, False, False, False],
        q_value=[0.001, 0.3, 0.001, 0.001, 0.001],
    )
    record = indexed.network.record.model_copy(update={"settings": {"fdr": 0.05}, "columns": {"selected": "The rule."}})
    indexed = replace(indexed, network=replace(indexed.network, record=record))
    cards = [edge_card(indexed, row) for row in range(5)]
    reasons = [said(card, "not_selected") for card in cards]
    assert reasons.pop(3) is None
    for reason, words in zip(reasons, ["indirect", "above 0.05", "other way round", "The rule."], strict=True):
        assert words in reason
    assert (cards[0].rival.explains, cards[0].rival.answer) == (False, "probably")
    assert "No other" not in cards[0].rival.words


def test_a_selected_edge_that_its_regulon_does_not_support_says_how_both_hold():
    card = edge_card(indexed_of([(A, B)], noise(3, 20), selected=True, known=True, support=0), 0)
    assert f"selected because {B} follows the expression of {A}" in said(card, "known")


def test_an_activity_networks_edge_names_the_contrast_of_its_numbers(lab):
    ann = lab.user("ann")
    network = lab.network(ann, "activity", method="activity")["network"]
    named = set()
    for edge in list(ann.items(f"/networks/{network}/edges"))[::8]:
        card = ann.call("GET", f"/networks/{network}/edges/{edge['rank']}")
        own, *others = card["contrasts"]
        assert (own["score"], own["log2_fold_change"]) == pytest.approx(
            (edge["values"]["activity"], edge["values"]["log2_fold_change"]), abs=1e-4
        )
        assert (len(others), any(own["contrast"] in statement["text"] for statement in card["words"])) == (3, True)
        named.add(own["contrast"])
    assert len(named) > 1


def test_an_edge_that_evidence_predicts_names_its_libraries_and_no_prior():
    columns = {"evidence": [1.5, 0], "evidence_1": [0.0, 0], "evidence_2": [1.5, 0], "predicted": [True, False]}
    network = indexed_of([(A, B), (A, C)], **columns).network
    libraries = [{"name": name, "edges": 1, "p_value": 0.001, "used": True} for name in ("motifs", "peaks")]
    fitted = {"evidence": {"libraries": libraries, "predicted": 1, "expression_weight": 0.5}}
    indexed = IndexedNetwork(replace(network, record=network.record.model_copy(update={"fitted": fitted})))
    listed, unlisted = edge_card(indexed, 0), edge_card(indexed, 1)
    assert said(listed, "evidence").startswith("The pair is in peaks (strength 1.5). A usual candidate target")
    assert said(listed, "predicted").startswith("The evidence and the data")
    assert said(unlisted, "evidence") == "The pair has no evidence in motifs and peaks."
    assert said(unlisted, "predicted") is None


def test_an_activity_run_on_evidence_alone_speaks_of_no_prior():
    inputs = bulk([0, 1.5] * 3, condition="control treated " * 3) | {"prior": None, "evidence": PRIOR.iloc[:, :2]}
    card = edge_card(IndexedNetwork(regloom.activity(**inputs).network), 0)
    assert said(card, "sign").startswith("The evidence says that TF05")
