import numpy as np
import pytest
from scipy import stats

from regloom.analysis.enrichment import EnrichmentRequest, enrichment
from regloom.core.errors import InputError
from regloom.io.tables import GeneSets
from support.networks import indexed_of, random_pairs

GENES = [f"g{gene:03}" for gene in range(200)]
PAIRS = random_pairs(0, 120, 100, n_regulators=4)
NETWORK = indexed_of(PAIRS, genes=GENES)


def request(**settings):
    return EnrichmentRequest(kind="enrichment", gene_sets="", **settings)


def test_it_matches_scipy_with_the_analysed_genes_as_background():
    rng = np.random.default_rng(0)
    targets = {gene: {target for regulator, target in PAIRS if regulator == gene} for gene in GENES[:4]}
    sets = {f"set{n}": set(rng.choice(GENES, 15, replace=False).tolist()) for n in range(10)}
    sets["regulon"] = set(sorted(targets["g002"])[:12])
    listed = {name: (*members, "not measured") for name, members in sets.items()} | {"tiny": ("g001",)}
    result = enrichment(NETWORK, request(of="targets"), GeneSets(listed))

    def exact_test(group, members):
        table = [[len(group & members), len(group - members)], [len(members - group), 200 - len(group | members)]]
        return stats.fisher_exact(table, alternative="greater").pvalue

    p_values = {(gene, name): exact_test(targets[gene], sets[name]) for gene in targets for name in sets}
    q_values = dict(zip(p_values, stats.false_discovery_control(list(p_values.values())), strict=True))
    assert len(result.rows) > 30
    for row in result.rows:
        key = (row.group, row.gene_set)
        assert (row.p_value, row.q_value) == pytest.approx((p_values[key], q_values[key]), rel=1e-9)
    assert (result.rows[0].group, result.rows[0].gene_set, result.background) == ("g002", "regulon", 200)
    assert {"unmatched_names", "small_sets"} <= {notice.code for notice in result.notices}


def test_modules_and_lists_can_be_tested():
    stars = indexed_of([(GENES[hub], gene) for hub in (0, 20) for gene in GENES[hub + 1 : hub + 10]], genes=GENES)
    sets = GeneSets({"second": tuple(GENES[20:30])})
    assert [(row.group_label, row.overlap) for row in enrichment(stars, request(), sets).rows] == [("Module 2", 10)]
    assert enrichment(stars, request(of="genes", genes=GENES[25:35]), sets).rows[0].fold == 10
    assert enrichment(stars, request(of="genes", genes=GENES[50:60]), sets).rows == []


def test_sets_of_another_organism_are_refused():
    with pytest.raises(InputError, match="TP53"):
        enrichment(NETWORK, request(), GeneSets({"apoptosis": ("TP53", "BAX")}))
