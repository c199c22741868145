"""Figures over REST: of a stored run, and of numbers that the request brings."""

import io
from xml.etree import ElementTree

import pandas as pd
import pytest


def words_of(response):
    assert response.status_code == 200, response.text
    return set(ElementTree.fromstring(response.content).itertext())


def table_of(response):
    return pd.read_csv(io.BytesIO(response.content), sep="\t")


@pytest.fixture
def client(lab):
    return lab.user("ann")


def test_an_activity_figure_comes_as_a_specification_and_as_files(lab, client):
    network = lab.network(client, "activity", method="activity")["network"]
    path, query = f"/networks/{network}/figures/bars", {"contrast": "4h vs 0h", "count": 3}
    drawing = client.call("GET", path, params=query)
    assert (drawing["title"], "title" in drawing["specification"]) == ("Regulator activity in 4h vs 0h", False)
    svg, tsv = (client.http.get(path, params=query | {"format": format}) for format in ("svg", "tsv"))
    first = client.table(network, contrast="4h vs 0h").iloc[0]
    assert {drawing["title"], first["regulator"]} <= words_of(svg)
    assert table_of(tsv)["score"][0] == pytest.approx(first["score"])

    assert client.http.get(f"/networks/{network}/figures/pathways").json() is None
    refused = [{"contrast": "other"}, {"colour": "red"}, {"width": 10**6}]
    assert [client.http.get(path, params=each).status_code for each in refused] == [422] * 3
    assert client.http.get(f"/networks/{network}/figures/other").status_code == 404
    assert "<h1>For Dr Who</h1>" in client.http.get(f"/networks/{network}/report", params={"title": "For Dr Who"}).text


def test_a_networks_figures_hold_its_measurements(lab, client):
    network = lab.network(client, "timecourse")["network"]

    def figure(name, format="svg", **query):
        return client.http.get(f"/networks/{network}/figures/{name}", params=query | {"format": format})

    card = client.call("GET", f"/networks/{network}/gene", params={"id": "TF01"})["expression"]
    points = table_of(figure("edge", "tsv", gene=["TF01", "G001"], column="series"))
    assert points["TF01"].tolist() == pytest.approx(card["values"], rel=1e-5)
    assert points["series"].tolist() == card["annotations"]["series"]
    assert table_of(figure("expression", "tsv", gene="TF01"))["samples"].sum() == card["total"]
    assert {"C1", "C8"} <= words_of(figure("expression", gene="TF01", column="series"))
    assert {"TF01", "G001", "Time (min)"} <= words_of(figure("expression_over_time", gene=["TF01", "G001"]))
    assert {"TF01", "G001", "C1"} <= words_of(figure("expression_heat_map", gene=["TF01", "G001"], column="series"))
    assert [figure(name).status_code for name in ("edge", "bars")] == [422, 404]


def test_numbers_that_no_run_stores_are_drawn_from_the_request(client):
    curves = {"recall": [0, 0.5, 1], "precision": [1, 1, 0.2], "false_positive_rate": [0, 0, 1]}
    plot = {"figure": "precision_recall", "methods": [{"method": "mine", "curves": curves}], "chance": 0.2}
    assert {"mine", "Chance"} <= words_of(client.http.post("/figures", params={"format": "svg"}, json=plot))
    assert table_of(client.http.post("/figures", params={"format": "tsv"}, json=plot))["precision"].tolist() == [
        1,
        1,
        0.2,
    ]
    # A specification of the caller's own could name an address.
    assert client.http.post("/figures", json=plot | {"data": {"url": "data.json"}}).status_code == 422
