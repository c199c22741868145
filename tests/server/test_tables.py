import io

import numpy as np
import pandas as pd
import pytest

from regloom.client import ServerError
from support.lab import open_lab


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    """A client, the address of a table, and the table as it downloads."""
    with open_lab(tmp_path_factory.mktemp("tables")) as lab:
        ann = lab.user("ann")
        url = f"/networks/{lab.network(ann, 'timecourse', method='statespace')['network']}/tables/trajectories"
        yield ann, url, pd.read_csv(io.BytesIO(ann.http.get(f"{url}/export").content), sep="\t")


def test_pages_filters_columns_and_exports_show_the_same_table(course):
    ann, url, whole = course
    [listed] = ann.call("GET", url.rpartition("/")[0])
    assert (listed["rows"], [column["name"] for column in listed["columns"]]) == (len(whole), list(whole))
    query = {"where": ["gene=TF01", "gene=TF02"], "sort": "smoothed", "descending": True, "column": ["gene", "sd"]}
    wanted = whole[whole.gene.isin(["TF01", "TF02"])].sort_values("smoothed", ascending=False, kind="stable")
    paged = pd.DataFrame(ann.items(url, **query))
    exported = pd.read_excel(
        io.BytesIO(ann.http.get(f"{url}/export", params=query | {"format": "xlsx"}).content), engine="openpyxl"
    )
    for found in (paged, exported):
        assert (list(found), found.gene.tolist()) == (["gene", "sd"], wanted.gene.tolist())
        assert found.sd.tolist() == pytest.approx(wanted.sd.tolist())
    codes = np.frombuffer(ann.http.get(f"{url}/values", params={"column": "gene"}).content, "<f4")
    assert [listed["columns"][0]["levels"][int(code)] for code in codes] == whole.gene.tolist()


@pytest.mark.parametrize(
    ("ending", "query", "cause"),
    [
        ("x", {}, "table"),
        ("", {"sort": "size"}, "no column 'size'. It has 'gene'"),
        ("", {"where": "gene"}, "COLUMN=VALUE"),
        ("", {"where": "time=late"}, "cannot hold 'late'"),
        ("/values", {"column": "size"}, "no column 'size'"),
    ],
)
def test_a_wrong_question_names_its_cause(course, ending, query, cause):
    ann, url, _ = course
    with pytest.raises(ServerError, match=cause):
        ann.call("GET", url + ending, params=query)
