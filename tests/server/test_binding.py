"""Evidence is made by a job, of uploaded files or of the catalogue's."""

import gzip

import pytest

import regloom
from regloom.resources.catalogue import RESOURCES
from support import genomes
from support.mirror import gene_info

GENOME = genomes.made_up()


@pytest.fixture
def uploads(lab, tmp_path):
    ann, files = lab.user("ann"), GENOME.files(tmp_path)
    return ann, files, {role: lab.upload(ann, path.read_bytes(), filename=role) for role, path in files.items()}


def request(datasets):
    ids = {role: dataset["id"] for role, dataset in datasets.items()}
    return ids | {"motifs": [ids["motifs"]]}


def test_the_server_makes_the_table_that_python_does(lab, uploads):
    ann, files, datasets = uploads
    kinds = [(each["kind"], each["rows"]) for each in datasets.values()]
    assert kinds == [("motifs", 3), ("sequences", 2), ("annotation", genomes.N_GENES)]
    started = ann.call("POST", "/binding", json=request(datasets) | {"settings": {"targets": 30}})
    assert (started["state"], started["kind"], started["progress"]) == ("reading", "evidence", 0)
    lab.drain()
    made = ann.call("GET", f"/datasets/{started['id']}")
    assert (made["state"], made["regulators"], made["notices"][0]["code"]) == ("ready", 3, "binding")
    assert ann.http.get(f"/datasets/{made['id']}/file").content == bytes(regloom.binding(**files, targets=30))


def test_bad_requests_and_lost_files_are_explained(lab, uploads):
    ann, _, datasets = uploads
    body = request(datasets)
    assert lab.user("bob").http.post("/binding", json=body).status_code == 404
    assert "Missing here: genome" in ann.http.post("/binding", json=body | {"genome": None}).json()["detail"]
    swapped = ann.http.post("/binding", json=body | {"genome": body["annotation"]})
    assert "was read as annotation" in swapped.json()["detail"]
    started = ann.call("POST", "/binding", json=body)
    ann.call("DELETE", f"/datasets/{body['genome']}")
    lab.drain()
    assert "genome has been deleted" in ann.call("GET", f"/datasets/{started['id']}")["error"]


def fill_mirror(folder, organism, genome):
    made_from = RESOURCES[f"{organism}-motifs"].made_from
    contents = {
        made_from.motifs: genomes.jaspar().encode(),
        made_from.genome: gzip.compress(genomes.fasta(genome.chromosomes).encode()),
        made_from.annotation: gzip.compress(genome.gtf().encode()),
        made_from.id_map: gene_info(
            (n + 7000, symbol, "-", f"Ensembl:{id_}") for n, (id_, symbol) in enumerate(genome.genes.symbol.items())
        ),
    }
    for name, content in contents.items():
        (folder / RESOURCES[name].file).write_bytes(content)


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    (folder := tmp_path / "mirror").mkdir()
    monkeypatch.setenv("REGLOOM_RESOURCES_URL", str(folder))
    monkeypatch.setenv("REGLOOM_DATA_DIR", str(tmp_path / "own"))
    return folder


IDS = {"arabidopsis": "AT1G{:05}", "fly": "FBgn{:07}", "worm": "WBGene{:08}", "zebrafish": "ENSDARG{:011}"}


@pytest.mark.parametrize("organism", IDS)
def test_an_organisms_name_leads_from_counts_to_its_regulator(mirror, organism):
    genome = genomes.made_up(IDS[organism])
    fill_mirror(mirror, organism, genome)
    # Zebrafish's resources also bring human ones, which this mirror lacks.
    inputs = {"evidence": "zebrafish-motifs"} if organism == "zebrafish" else {"resources": organism}
    result = regloom.activity(genome.counts("Beta"), **inputs)
    assert (result.table.regulator[0], result.table.selected[0]) == ("BETA", True)


def test_the_catalogues_scan_is_done_once_for_everyone(lab, mirror):
    fill_mirror(mirror, "yeast", GENOME)
    for name in ("ann", "bob"):
        user = lab.user(name)
        counts = lab.upload(user, GENOME.counts().to_csv().encode())
        run = user.submit(expression=counts["id"], resources="yeast", method="activity")
        lab.drain()
        assert user.table(user.wait(run)["network"]).regulator[0] == "ALPHA"
        for file in [*mirror.iterdir(), *(lab.here.settings.data_dir / "resources").iterdir()]:
            file.unlink()


def test_a_genome_that_the_mirror_lacks_only_warns(mirror):
    fill_mirror(mirror, "yeast", GENOME)
    (mirror / RESOURCES["yeast-genome"].file).unlink()
    prior = [("ALPHA", target) for target in GENOME.targets["Alpha"]]
    notices = regloom.activity(GENOME.counts(), prior=prior, resources="yeast").record.notices
    assert any(notice.level == "warning" and "Could not get yeast-genome" in notice.message for notice in notices)
    with pytest.raises(regloom.InputError, match="Could not get yeast-genome"):
        regloom.activity(GENOME.counts(), resources="yeast")
