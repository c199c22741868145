import numpy as np
import pytest

from regloom.analysis.filtering import EdgeFilter, describe, matching_rows
from regloom.core.errors import InputError
from regloom.server.explorer.counts import count
from support.networks import indexed_of, written

NETWORK = indexed_of(
    written("ab ac bc cd da"),
    symbols=["lexA", "", "", ""],
    score=np.float32([0.9, 0.8, 0.7, 0.6, 0.5]),
    sign=[1, -1, 1, 0, -1],
    directed=[True, True, False, True, True],
    selected=[True, True, False, False, False],
    q_value=np.float32([0.001, 0.05, 0.2, np.nan, 1]),
    stability=np.float32([1, 0.7, 0.9, 0.1, np.nan]),
    rank_ggm=[1, 3, 2, np.nan, 4],
    rank_pmi=[2, 1, 9, 3, np.nan],
    ppi=[False, True, True, False, False],
)


@pytest.mark.parametrize(
    ("where", "rows"),
    [
        ({}, [0, 1, 2, 3, 4]),
        ({"selected": False}, [2, 3, 4]),
        ({"top": 3, "sign": "positive"}, [0, 2]),
        ({"min_score": 0.7}, [0, 1, 2]),
        ({"max_q": 0.05}, [0, 1]),
        ({"min_stability": 0.9}, [0, 2]),
        ({"methods": ["ggm"]}, [0, 2]),
        ({"min_methods": 2}, [0]),
        ({"min_methods": 2, "method_top": 3}, [0, 1]),
        ({"flags": ["ppi", "directed"]}, [1]),
        ({"without": ["ppi"]}, [0, 3, 4]),
        ({"flags": ["ppi"], "without": ["ppi"]}, []),
        ({"genes": ["LEXA"]}, [0, 1, 4]),
        ({"genes": ["a", "b"], "role": "both"}, [0]),
        ({"genes": ["c"], "role": "regulator"}, [2, 3]),
        ({"genes": ["b"], "role": "target"}, [0, 2]),
    ],
)
def test_each_condition(where, rows):
    assert matching_rows(NETWORK, EdgeFilter(**where)).tolist() == rows


def test_a_facet_is_counted_without_its_own_condition():
    counts = count(NETWORK, EdgeFilter(sign="negative", min_score=0.7))
    assert (counts.edges, counts.genes, counts.total) == (1, 2, 5)
    assert (counts.positive, counts.negative) == (2, 1)
    assert (counts.flags, counts.methods) == ({"directed": 1, "ppi": 1}, {"ggm": 0, "pmi": 1})
    assert counts.agreeing == [0, 1, 0]
    assert {name: sum(bins.counts) for name, bins in counts.histograms.items()} == {
        "score": 2,
        "q_value": 1,
        "stability": 1,
    }


@pytest.mark.parametrize(
    ("where", "message"),
    [({"flags": ["score"]}, "Choose from directed, ppi"), ({"methods": ["x"]}, "ggm, pmi"), ({"genes": ["z"]}, "'z'")],
)
def test_an_unknown_name_is_refused(where, message):
    with pytest.raises(InputError, match=message):
        matching_rows(NETWORK, EdgeFilter(**where))


def test_the_filter_in_words():
    assert describe(EdgeFilter(selected=True, max_q=0)) == "the selected edges with a q-value of at most 0"
