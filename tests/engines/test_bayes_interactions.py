"""The interaction prior and complexes."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import regloom
from regloom.core.errors import InputError
from regloom.engines.bayes.engine import ENGINE
from support.curved import interactions, planted_complexes, planted_curves, random_pairs
from support.problems import planted, recovery, run_engine, selected_pairs


def fit(problem, resamples=0, **settings):
    return run_engine(ENGINE, problem, resamples=resamples, **settings)


def f1(result, truth):
    precision, recall = recovery(result.edges, truth)
    return 2 * precision * recall / (precision + recall)


def flagged(edges, column):
    return selected_pairs(replace(edges, selected=edges.extra[column]))


def named(problem, genes):
    return tuple(problem.genes[gene] for gene in genes)


@pytest.mark.parametrize("generator", [planted, planted_curves])
def test_a_true_list_helps_few_samples_and_a_random_one_does_no_harm(generator):
    gains = []
    for seed in range(3):
        problem, truth = generator(40, 30, seed=seed)
        half = sorted(truth)[::2]
        alone = f1(fit(problem), truth)
        lists = half, random_pairs(40, len(half), np.random.default_rng(seed))
        gains.append([f1(fit(replace(problem, ppi=interactions(pairs))), truth) - alone for pairs in lists])
    true, random = np.mean(gains, axis=0)
    assert true >= 0.05
    assert random >= -0.02


def test_scores_tell_the_good_interactions_from_the_bad():
    problem, truth = planted(40, 30)
    junk = random_pairs(40, 150, np.random.default_rng(0))
    pairs, scores = [*truth, *junk], [0.95] * len(truth) + [0.2] * len(junk)
    plain, scored = (fit(replace(problem, ppi=interactions(pairs, given))) for given in (None, scores))
    assert f1(scored, truth) > f1(plain, truth) + 0.05


def test_one_run_gives_the_three_networks_and_marks_what_the_list_added():
    problem, truth = planted(40, 30)
    listed = sorted(truth)[::2]
    result = fit(replace(problem, ppi=interactions(listed)), compare_ppi=True, complexes=False)
    alone, both = selected_pairs(fit(problem).edges), selected_pairs(result.edges)
    assert flagged(result.edges, "in_expression_only") == alone
    assert flagged(result.edges, "in_ppi_only") == set(map(frozenset, listed))
    assert flagged(result.edges, "in_both") == both
    assert flagged(result.edges, "needs_ppi") == (both - alone) & set(map(frozenset, listed)) != set()
    assert result.fitted["comparison"]["gained"] == len(both - alone)
    assert set(result.columns) >= set(result.edges.extra)


@pytest.mark.parametrize("seed", range(2))
def test_planted_complexes_are_found_whole(seed):
    problem, truth = planted_complexes(seed=seed)
    result = fit(problem, resamples=2)
    reported = [found.members for found in result.complexes]
    # A decoy may join two targets of one complex, and they are then interacting and co-expressed too.
    assert len(reported) <= len(truth) + 1
    for members in truth:
        index = reported.index(named(problem, members))
        found = result.complexes[index]
        variances, axes = np.linalg.eigh(np.corrcoef(problem.values[list(members)]))
        assert found.loadings == pytest.approx(np.abs(axes[:, -1]), abs=1e-3)
        assert found.variance_explained == pytest.approx(variances[-1] / len(members), abs=1e-3)
        assert set(found.targets) & set(named(problem, truth[members]))
        rows = result.edges.take(result.edges.extra["complex"] == index)
        pairs = set(zip(named(problem, rows.regulator), named(problem, rows.target), strict=True))
        assert pairs == {(member, target) for member in found.members for target in found.targets}


def test_no_complex_forms_where_one_member_acts_alone():
    problem, truth = planted_complexes(sizes=(2,), n_samples=300)
    ((members, targets),) = truth.items()
    scatter = np.random.default_rng(0).normal(size=(len(targets), 300))
    problem.values[list(targets)] = problem.values[members[0]] + scatter
    assert fit(problem).complexes == ()


def test_a_regulator_list_keeps_other_members_out_of_the_edges():
    problem, truth = planted_complexes()
    listed = next(iter(truth))[0]
    result = fit(replace(problem, regulators=np.array([listed])))
    assert set(result.edges.regulator) == {listed}
    assert {found.members for found in result.complexes} >= {named(problem, members) for members in truth}
    assert "complexes_outside_list" in {notice.code for notice in result.notices}


def test_interactions_that_match_no_gene_are_refused_with_both_kinds_of_name():
    expression = pd.DataFrame(np.random.default_rng(0).normal(size=(3, 20)), index=["YAL1", "YAL2", "YAL3"])
    ppi = pd.DataFrame({"protein_a": ["TP53"], "protein_b": ["MDM2"]})
    with pytest.raises(InputError, match=r"(?s)(?=.*TP53)(?=.*YAL1)"):
        regloom.infer(expression.add_prefix("sample"), "bayes", ppi=ppi)


def test_yeast_complexes_agree_with_the_catalogue(shared):
    folder = shared / "data/spellman-800"
    files = {"ppi": folder / "ppi.tsv", "samples": folder / "samples.tsv"}
    found = regloom.infer(folder / "expression.tsv.gz", "bayes", settings={"resamples": 0}, **files)
    known = pd.read_csv(shared / "data/yeast/complexes_cyc2008.tsv", sep="\t").groupby("complex").gene.agg(set)
    hits = [any(len(genes & set(one.members)) > 1 for genes in known) for one in found.record.complexes]
    assert len(hits) >= 8
    assert np.mean(hits) >= 0.45


def test_a_few_strong_edges_and_a_complex_are_found_in_a_whole_genome():
    problem, truth = planted_complexes(sizes=(3,), n_others=12_000, n_samples=80, scatter=0.4)
    ((members, targets),) = truth.items()
    problem = replace(problem, regulators=np.union1d(members, np.arange(30)))
    result = fit(problem, model="linear", resamples=1)
    assert result.complexes[0].members == named(problem, members)
    assert len(set(result.complexes[0].targets) & set(named(problem, targets))) >= 3
    assert len(selected_pairs(result.edges)) <= len(members) * (len(targets) + 1) + 1
