import errno
import gzip
import inspect
import io
import json
import os
import signal
import subprocess
import sys

import networkx as nx
import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from ndex2.cx2 import RawCX2NetworkFactory

from regloom.core.errors import InputError
from regloom.core.record import Complex
from regloom.io import writers
from regloom.io.output_files import write_file
from regloom.io.writers import excel, excerpt
from support.networks import network_of, random_pairs

IMAGE = '<img src="x" onerror=alert(1)>&'
NETWORK = network_of(
    [("=1+1", IMAGE), ("0012", "=1+1"), ("0012", "NA")],
    genes=["0012", "=1+1", IMAGE, "NA", "alone"],
    symbols=["lexA", "", "", "@sum", ""],
    complexes=(Complex(name="C1", members=("0012", "NA"), loadings=(1, 1), variance_explained=0.9, targets=()),),
    score=np.float32([0.9, 0.1, 1e-7]),
    sign=[1, -1, 0],
    directed=[True, True, False],
    selected=[True, False, False],
    p_value=[1e-300, 0.5, np.nan],
    rank_ggm=[2, np.nan, 1],
    ppi=[True, False, False],
    complex=[-1, 0, -1],
)


def exported(format, network=NETWORK, rows=None, positions=None):
    return b"".join(writers.stream(network, format, rows, positions))


def test_tsv_is_the_documented_edge_table():
    file = io.BytesIO()
    file.writelines(writers.stream(NETWORK, "tsv"))
    assert file.getvalue().decode().replace("\t", "|").splitlines() == [
        "regulator|target|score|sign|directed|selected|p_value|q_value|rank_ggm|ppi|complex|regulator_symbol|target_symbol",
        '\'=1+1|"<img src=""x"" onerror=alert(1)>&"|0.9|1|true|true|1e-300||2|true|||',
        "0012|'=1+1|0.1|-1|true|false|0.5|||false|C1|lexA|",
        "0012|NA|1e-7||false|false|||1|false||lexA|'@sum",
    ]


@given(st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=1, max_size=5))
def test_numbers_read_back_exactly(scores):
    network = network_of(random_pairs(0, 5, len(scores)), score=scores)
    assert pd.read_csv(io.BytesIO(exported("tsv", network)), sep="\t", dtype=str).score.map(float).tolist() == scores


def test_graphml_opens_in_networkx_with_its_attributes():
    graph = nx.read_graphml(io.BytesIO(exported("graphml")))
    assert set(graph) == {"0012", "=1+1", IMAGE, "NA"}
    assert graph.nodes["0012"] == {"name": "0012", "label": "lexA", "is_regulator": True}
    assert graph.edges["=1+1", IMAGE] == {
        "score": 0.9,
        "sign": 1,
        "directed": True,
        "is_selected": True,
        "p_value": 1e-300,
        "rank_ggm": 2,
        "ppi": True,
        "interaction": "activates",
    }
    assert graph.edges["0012", "NA"]["directed"] is False
    assert not nx.read_graphml(io.BytesIO(exported("graphml", rows=np.array([2])))).is_directed()


@given(st.lists(st.text(min_size=1).filter(lambda name: "\0" not in name), min_size=2, max_size=2, unique=True))
def test_any_name_leaves_the_files_well_formed(names):
    network = network_of([tuple(names)])
    assert nx.read_graphml(io.BytesIO(exported("graphml", network))).number_of_nodes() == 2
    assert json.loads(exported("cyjs", network))["elements"]["edges"][0]["data"]["source"] == names[0]
    assert exported("sif", network).count(b"\t") == 2


def test_cx2_opens_in_ndex2_with_its_attributes():
    cx = RawCX2NetworkFactory().get_cx2network(json.loads(exported("cx2", positions={0: (1.0, 2.0), 4: (3.0, 4.0)})))
    nodes = cx.get_nodes()
    assert [node["v"]["name"] for node in nodes.values()] == list(NETWORK.genes)
    assert (nodes[4]["x"], nodes[4]["y"]) == (3, 4)
    edge = cx.get_edge(2)
    assert (edge["s"], edge["t"]) == (0, 1)
    assert edge["v"] == {
        "regulator": "0012",
        "target": "=1+1",
        "score": 0.1,
        "sign": -1,
        "directed": True,
        "is_selected": False,
        "p_value": 0.5,
        "ppi": False,
        "complex": "C1",
        "regulator_symbol": "lexA",
        "interaction": "represses",
    }


def test_cytoscape_json_opens_in_networkx():
    data = json.loads(exported("cyjs", positions={0: (1.0, 2.0)}))
    assert data["elements"]["nodes"][0]["position"] == {"x": 1, "y": 2}
    assert nx.cytoscape_graph(data).edges["=1+1", IMAGE]["score"] == 0.9


def test_sif_names_direction_and_sign():
    assert exported("sif", rows=np.array([1, 2])) == b"0012\trepresses\t=1+1\n0012\tassociates\tNA\n"


def test_excel_keeps_names_as_text_and_continues_on_further_sheets(monkeypatch):
    monkeypatch.setattr(excel, "SHEET_ROWS", 2)
    book = openpyxl.load_workbook(io.BytesIO(exported("xlsx")))
    assert book.sheetnames == ["Edges", "Edges 2", "Genes", "About"]
    first = book["Edges"][2]
    assert (first[0].value, first[0].data_type) == ("=1+1", "s")
    assert [cell.value for cell in first[2:8]] == [0.9, 1, True, True, 1e-300, None]
    assert book["Edges 2"]["A2"].value == "0012"


@pytest.mark.parametrize("shape", [(1, 16_385), (40_000, 1_000)])
def test_a_table_too_large_for_excel_is_refused_before_any_byte(shape):
    with pytest.raises(InputError, match="Take it as TSV"):
        excel.table_xlsx(pd.DataFrame(np.zeros(shape, dtype=bool)))


@pytest.mark.parametrize("format", ["tsv", "graphml", "sif", "cx2", "cyjs"])
def test_the_size_of_the_pieces_does_not_matter(format, monkeypatch):
    whole = exported(format)
    monkeypatch.setattr(excerpt, "BLOCK_ROWS", 1)
    assert exported(format) == whole


def test_a_network_without_edges_still_opens():
    none = np.arange(0)
    assert exported("tsv", rows=none).count(b"\n") == 1
    assert len(nx.read_graphml(io.BytesIO(exported("graphml", rows=none)))) == 0
    assert RawCX2NetworkFactory().get_cx2network(json.loads(exported("cx2", rows=none))).get_edges() == {}
    assert json.loads(exported("cyjs", rows=none))["elements"] == {"nodes": [], "edges": []}
    assert openpyxl.load_workbook(io.BytesIO(exported("xlsx", rows=none)))["Edges"].max_row == 1


def test_sif_holds_only_selected_edges_unless_asked(tmp_path):
    assert writers.save(NETWORK, tmp_path / "a.sif") == 1
    assert (tmp_path / "a.sif").read_text() == f"=1+1\tactivates\t{IMAGE}\n"
    assert writers.save(NETWORK, tmp_path / "a.sif", selected_only=False) == 3
    assert writers.save(NETWORK, tmp_path / "a.csv.gz", selected_only=True) == 1
    assert pd.read_csv(tmp_path / "a.csv.gz").selected.tolist() == [True]


@pytest.mark.parametrize("name", ["a.png", "a.html", "a.pdf.gz", "a.xls", "a.json"])
def test_a_suffix_that_names_no_format_is_refused(tmp_path, name):
    with pytest.raises(InputError, match="suffix must name the format"):
        writers.save(NETWORK, tmp_path / name)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["a", "a.txt", "a.TSV", "a.1.tab"])
def test_plain_names_are_tsv(tmp_path, name):
    writers.save(NETWORK, tmp_path / name)
    assert (tmp_path / name).read_bytes() == exported("tsv")


def test_a_failed_write_leaves_the_previous_file(tmp_path):
    def until_full():
        yield b"half"
        raise OSError(errno.ENOSPC, "No space left on device")

    path = tmp_path / "edges.tsv"
    path.write_text("before")
    with pytest.raises(OSError, match=r"No space.*edges\.tsv"):
        write_file(path, until_full())
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"edges.tsv": "before"}


@pytest.mark.skipif(os.name == "nt", reason="needs links and modes")
def test_a_replaced_file_keeps_its_link_and_mode(tmp_path):
    real, link = tmp_path / "real.gz", tmp_path / "link.gz"
    real.touch(0o640)
    link.symlink_to(real)
    write_file(link, [b"new"])
    assert (link.is_symlink(), real.stat().st_mode & 0o777, gzip.decompress(real.read_bytes())) == (True, 0o640, b"new")


def test_missing_values_of_any_type_are_empty_cells(tmp_path):
    types = {"string": "a", "object": "b", "category": "c", "boolean": True, "Int64": 3, "Float64": 0.5, "float32": 0.9}
    table = pd.DataFrame({dtype: pd.Series([value, None], dtype=dtype) for dtype, value in types.items()})
    table["nan"] = ["d", np.nan]
    writers.save_table(table, tmp_path / "a.csv")
    writers.save_table(table, tmp_path / "a.xlsx")
    assert (tmp_path / "a.csv").read_text().splitlines()[1:] == ["a,b,c,true,3,0.5,0.9,d", ",,,,,,,"]
    assert list(openpyxl.load_workbook(tmp_path / "a.xlsx")["Table"].values)[1:] == [(*types.values(), "d")]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows ends a process without a signal that it can handle")
def test_a_process_that_is_told_to_stop_leaves_no_partial_file(tmp_path):
    script = (
        "import pathlib, runpy, signal, sys\n"
        "with runpy.run_path(sys.argv[1])['replacing'](pathlib.Path('out.tsv')) as draft:\n"
        "    draft.write_text('half'); signal.raise_signal(signal.SIGTERM)"
    )
    ended = subprocess.run([sys.executable, "-c", script, inspect.getfile(write_file)], cwd=tmp_path, check=False)
    assert (ended.returncode, list(tmp_path.iterdir())) == (-signal.SIGTERM, [])
