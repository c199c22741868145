import pytest

from support.lab import open_lab
from support.world import World


@pytest.fixture
def lab(tmp_path):
    with open_lab(tmp_path / "data") as lab:
        yield lab


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request):
    return request.getfixturevalue("postgres").new_database() if request.param == "postgresql" else None


@pytest.fixture
def either_lab(tmp_path, database_url):
    with open_lab(tmp_path / "data", database_url=database_url) as lab:
        yield lab


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def world(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("world")
    url = request.getfixturevalue("postgres").new_database() if request.param == "postgresql" else None
    with open_lab(folder / "data", database_url=url) as lab:
        yield World(lab, folder)
