import shutil
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from regloom.core import codec
from regloom.io.reading import read
from regloom.pipeline.loading import checksum
from regloom.resources import parsed
from regloom.resources.catalogue import RESOURCES
from support.mirror import human_files, mouse_files


@pytest.fixture
def prior(tmp_path):
    path = tmp_path / "prior.tsv"
    path.write_text("source\ttarget\tweight\nTP53\tMDM2\t1\nTP53\tBCL2\t-1\n")
    return path


def load(path):
    return parsed.read_resource(path, "prior", checksum(path))


def copies(path):
    return list((path.parent / parsed.FOLDER).iterdir())


def test_every_kind_of_resource_comes_back_as_it_was_read_without_being_parsed_again(tmp_path, monkeypatch):
    files = human_files() | mouse_files()
    kinds = {one.file: one.kind for one in RESOURCES.values() if one.file in files}
    assert {"prior", "evidence", "id_map", "gene_sets", "orthologs", "regulators"} <= set(kinds.values())
    for name, kind in kinds.items():
        (tmp_path / name).write_bytes(files[name])
        parsed.read_resource(tmp_path / name, kind, "sum")
    monkeypatch.delattr(parsed, "read")
    for name, kind in kinds.items():
        again, first = parsed.read_resource(tmp_path / name, kind, "sum"), read(tmp_path / name, kind)
        assert type(again) is type(first)
        np.testing.assert_equal(codec.pack(again), codec.pack(first))


def test_a_changed_file_or_release_replaces_the_copy(prior, monkeypatch):
    load(prior)
    prior.write_text(prior.read_text() + "MYC\tNCL\t1\n")
    assert len(load(prior).edges) == 3
    (before,) = copies(prior)
    monkeypatch.setattr(parsed, "_readers", lambda: "another release")
    load(prior)
    (after,) = copies(prior)
    assert after != before


@pytest.mark.parametrize(
    "damage", [lambda whole: b"", lambda whole: whole[:-40], lambda b: b.replace(b"MDM2", b"MDM4")]
)
def test_a_damaged_copy_is_made_again(prior, damage):
    names = load(prior).names
    (copy,) = copies(prior)
    copy.write_bytes(damaged := damage(copy.read_bytes()))
    assert load(prior).names == names
    assert copy.read_bytes() != damaged


def test_runs_at_the_same_time_and_a_folder_that_cannot_be_written_only_cost_time(prior):
    with ThreadPoolExecutor(6) as pool:
        assert {len(table.edges) for table in pool.map(load, [prior] * 12)} == {2}
    shutil.rmtree(prior.parent / parsed.FOLDER)
    (prior.parent / parsed.FOLDER).touch()  # Unlike a folder's permissions, this stops an administrator too.
    assert len(load(prior).edges) == 2
